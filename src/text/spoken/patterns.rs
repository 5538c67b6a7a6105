//! Matches a grammar's patterns against a surface, in every way that they fit.
//!
//! It backtracks, and remembers what each class gave at each place, so that the many rules which
//! begin with the same class share that work.

use std::ops::Range;

use super::grammar::{ClassId, Element, FORMS, Grammar, MAX_CAPTURES, Notation, Wanted};
use super::prefilter::first_character;
use super::scan::{self, TOO_LARGE};
use super::surface::Surface;
use super::transcript::Transcript;
use crate::memory::Grow;
use crate::text::chars::{Class, class};
use crate::{Error, Result, Span};

/// What one `<…>` of a pattern took.
#[derive(Clone, Copy, Default)]
pub(super) enum Capture {
    #[default]
    Nothing,
    /// Of the surface.
    Text(Span),
    /// Its value, and where its digits are in the surface unless they are the value's own.
    Number(u64, Span),
    /// The matches of a class that end at one place, the commonest first.
    Class(Span),
}

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub class: ClassId,
    pub rule: usize,
    pub text: Span,
    /// Its range of the matcher's captures.
    pub captures: Span,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    pub has_number: bool,
    /// It took something other than literals in small letters, so capitals are no surprise.
    pub expects_capitals: bool,
    /// One of the rule's own literals has capitals.
    has_cased_literal: bool,
}

#[derive(Default)]
pub(super) struct Matcher {
    pub surface: Surface,
    pub matches: Vec<Match>,
    pub captures: Vec<Capture>,
    /// Matches of the classes in progress, the innermost last.
    unsorted: Vec<Match>,
    /// By place and class: the search that it is of, and its range of `matches`.
    known: Vec<(u64, Span)>,
    search: u64,
    /// Memory ran out, so some matches are missing.
    has_failed: bool,
}

/// One rule's way through its pattern.
struct Attempt {
    class: ClassId,
    rule: usize,
    start: usize,
    captures: [Capture; MAX_CAPTURES],
    /// How many of those are in use.
    used: usize,
}

/// The `<…>` that a pattern has come to, and the elements after it.
struct NextCapture<'a> {
    slot: usize,
    wanted: &'a Wanted,
    rest: &'a [Element],
}

impl Matcher {
    /// Takes the surface that `words` begin with, and forgets all about the last.
    pub(super) fn begin(
        &mut self,
        grammar: &Grammar,
        transcript: &Transcript,
        words: Range<usize>,
    ) -> Result<()> {
        self.surface.load(transcript, words, grammar.decimal_mark);
        self.matches.clear();
        self.captures.clear();
        (self.search, self.has_failed) = (self.search + 1, false);
        let places = (self.surface.text.len() + 1) * grammar.classes.len();
        self.known.grow_to(places, (0, Span::default()))
    }

    /// The matches of a `class` at the surface's start: the longer first, then in the order of their
    /// rules. `with_extra` says whether the forms that only add readings are wanted.
    pub(super) fn forms(
        &mut self,
        grammar: &Grammar,
        class: ClassId,
        with_extra: bool,
    ) -> Result<Range<usize>> {
        let found = self.find(grammar, class, 0, with_extra);
        match self.has_failed {
            true => Err(Error::out_of_memory()),
            false => Ok(found),
        }
    }

    /// The same at any place.
    #[inline]
    fn find(
        &mut self,
        grammar: &Grammar,
        class: ClassId,
        at: usize,
        with_extra: bool,
    ) -> Range<usize> {
        let first = first_character(&self.surface.text.as_bytes()[at..]);
        if !grammar.classes[class]
            .index
            .admits(first, self.surface.characters)
        {
            return 0..0;
        }
        let place = at * grammar.classes.len() + class;
        if self.known[place].0 != self.search {
            // A class that begins with itself finds nothing there.
            self.known[place] = (self.search, Span::default());
            self.known[place].1 = Span::of(self.try_rules(grammar, class, at, with_extra));
        }
        self.known[place].1.range()
    }

    #[inline(never)]
    fn try_rules(
        &mut self,
        grammar: &Grammar,
        class: ClassId,
        at: usize,
        with_extra: bool,
    ) -> Range<usize> {
        let rules = &grammar.classes[class];
        let outer = self.unsorted.len();
        let mut attempt = Attempt {
            class,
            rule: 0,
            start: at,
            captures: Default::default(),
            used: 0,
        };
        let is_open = class != FORMS || self.surface.tries_all_rules;
        let first = first_character(&self.surface.text.as_bytes()[at..]);
        for candidate in rules.index.candidates(first, self.surface.characters) {
            if (is_open | candidate.begins_with_literal) & (with_extra | !candidate.is_extra) {
                attempt.rule = candidate.rule as usize;
                self.advance(
                    grammar,
                    &rules.rules[attempt.rule].pattern,
                    at,
                    &mut attempt,
                    Evidence::default(),
                );
            }
        }
        let start = self.matches.len();
        if self
            .matches
            .try_reserve(self.unsorted.len() - outer)
            .is_err()
        {
            self.has_failed = true;
            self.unsorted.truncate(outer);
        }
        for at in outer..self.unsorted.len() {
            let found = self.unsorted[at];
            // `MW` is no milliwatt where the class has a megawatt.
            let yields =
                |other: &Match| other.evidence.has_cased_literal && other.text == found.text;
            if class != FORMS
                && !found.evidence.has_cased_literal
                && self.unsorted[outer..].iter().any(yields)
            {
                continue;
            }
            // The rules were tried in order, so it goes after all that are as long.
            let shorter = self.matches[start..]
                .iter()
                .rev()
                .take_while(|other| other.text.end < found.text.end);
            let place = self.matches.len() - shorter.count();
            self.matches.insert(place, found);
        }
        self.unsorted.truncate(outer);
        start..self.matches.len()
    }

    /// Follows the rest of a `pattern` from `at`.
    fn advance(
        &mut self,
        grammar: &Grammar,
        mut pattern: &[Element],
        mut at: usize,
        attempt: &mut Attempt,
        mut evidence: Evidence,
    ) {
        while let [element, rest @ ..] = pattern {
            let text = &self.surface.text[at..];
            match element {
                Element::Literal(literal, cased) => {
                    let has_case =
                        |cased: &str| self.surface.cased[at..].starts_with(cased.as_bytes());
                    if !(begins_with(text, literal) && cased.as_deref().is_none_or(has_case)) {
                        return;
                    }
                    evidence.has_cased_literal |= cased.is_some();
                    evidence.expects_capitals |= cased.is_some();
                    at += literal.len();
                }
                Element::Gap => at += gap_length(text),
                Element::Capture(slot, wanted) => {
                    let next = NextCapture {
                        slot: *slot,
                        wanted,
                        rest,
                    };
                    return self.capture(grammar, next, at, attempt, evidence);
                }
            }
            pattern = rest;
        }
        if self
            .captures
            .try_reserve(attempt.used)
            .and(self.unsorted.try_reserve(1))
            .is_err()
        {
            self.has_failed = true;
            return;
        }
        let first = self.captures.len();
        self.captures
            .extend_from_slice(&attempt.captures[..attempt.used]);
        self.unsorted.push(Match {
            class: attempt.class,
            rule: attempt.rule,
            text: Span::of(attempt.start..at),
            captures: Span::of(first..self.captures.len()),
            evidence,
        });
    }

    /// Takes what is `wanted` at `at` in each possible way, and goes on with the `rest`.
    fn capture(
        &mut self,
        grammar: &Grammar,
        next: NextCapture,
        at: usize,
        attempt: &mut Attempt,
        evidence: Evidence,
    ) {
        let NextCapture { slot, wanted, rest } = next;
        let mut take = |matcher: &mut Self, capture, end, more: Evidence| {
            let evidence = Evidence {
                has_number: evidence.has_number | more.has_number,
                expects_capitals: evidence.expects_capitals | more.expects_capitals,
                ..evidence
            };
            let used = std::mem::replace(&mut attempt.used, slot + 1);
            attempt.captures[slot] = capture;
            matcher.advance(grammar, rest, end, attempt, evidence);
            (attempt.captures[slot], attempt.used) = (Capture::Nothing, used);
        };
        let shown = |has_number| Evidence {
            has_number,
            expects_capitals: true,
            has_cased_literal: false,
        };
        let surface = &self.surface;
        let (text, cased) = (&surface.text[at..], &surface.cased[at..]);
        let holds = match *wanted {
            Wanted::Class(class) => {
                let mut found = self.find(grammar, class, at, true);
                while !found.is_empty() {
                    let first = self.matches[found.start];
                    let equal = self.matches[found.clone()]
                        .iter()
                        .take_while(|other| other.text == first.text);
                    let equal = found.start..found.start + equal.count();
                    found.start = equal.end;
                    take(
                        self,
                        Capture::Class(Span::of(equal)),
                        first.text.end as usize,
                        first.evidence,
                    );
                }
                return;
            }
            Wanted::Number(Notation::OtherInteger, _) if grammar.has_region => return,
            Wanted::Number(notation, ref limits) => {
                for numeral in scan::numerals(text, cased, notation, limits, grammar.decimal_mark)
                    .into_iter()
                    .flatten()
                {
                    let capture = Capture::Number(numeral.value, Span::of(at..at + numeral.digits));
                    take(self, capture, at + numeral.length, shown(true));
                }
                return;
            }
            Wanted::Amount(scales) => {
                let (mut total, mut end, mut bound) = (0, at, TOO_LARGE);
                while let Some((value, scale, next)) =
                    self.scaled_number(grammar, scales, end, total > 0)
                {
                    if value >= bound {
                        break;
                    }
                    (total, end, bound) = (value.saturating_add(total), next, scale);
                    take(
                        self,
                        Capture::Number(total, Span::default()),
                        end,
                        shown(true),
                    );
                }
                return;
            }
            Wanted::Ahead(class, is_wanted) => {
                self.find(grammar, class, at, true).is_empty() != is_wanted
            }
            Wanted::Has(ref part) => (text.char_indices().take_while(|&(_, c)| c != ' '))
                .any(|(at, _)| begins_with(&text[at..], part)),
            Wanted::ClauseStart => at == 0 && surface.begins_clause,
            Wanted::ClauseEnd => surface.ends_clause(at),
            Wanted::Point => {
                if scan::is_point(surface.text.as_bytes(), at, grammar.decimal_mark) {
                    take(self, Capture::Nothing, at + 1, Evidence::default());
                }
                return;
            }
            Wanted::Word | Wanted::Acronym | Wanted::Letter | Wanted::Symbol => {
                let length = text_length(wanted, text, cased);
                if length > 0 {
                    take(
                        self,
                        Capture::Text(Span::of(at..at + length)),
                        at + length,
                        shown(false),
                    );
                }
                return;
            }
        };
        if holds {
            take(self, Capture::Nothing, at, Evidence::default());
        }
    }

    /// The value of `3.5 million` at `at`, its scale and its end. One that `continues` an amount, as
    /// in `3万5000`, needs no scale.
    fn scaled_number(
        &mut self,
        grammar: &Grammar,
        scales: ClassId,
        at: usize,
        continues: bool,
    ) -> Option<(u64, u64, usize)> {
        let text = self.surface.text.as_bytes();
        let mut end = at + scan::integer_length(&text[at..], grammar.decimal_mark)?;
        let mut places = 0;
        if scan::is_point(text, end, grammar.decimal_mark) {
            places = scan::digit_run(&text[end + 1..]);
            end += 1 + places;
        }
        let digits = scan::value(&text[at..end]);
        let after = end + gap_length(&self.surface.text[end..]);
        let (scale, end) = match self.find(grammar, scales, after, true).next() {
            Some(found) => {
                let found = self.matches[found];
                (
                    grammar.classes[scales].rules[found.rule].value,
                    found.text.end as usize,
                )
            }
            None if continues => (1, end),
            None => return None,
        };
        let unit = 10_u64
            .checked_pow(places as u32)
            .filter(|&unit| scale.is_multiple_of(unit))?;
        Some((digits.checked_mul(scale / unit)?, scale, end))
    }
}

/// Most literals differ from the text in their first bytes, so this spares a call to compare.
#[inline(always)]
fn begins_with(text: &str, literal: &str) -> bool {
    text.len() >= literal.len() && text.bytes().zip(literal.bytes()).all(|(a, b)| a == b)
}

#[inline]
fn gap_length(text: &str) -> usize {
    match text.as_bytes().first() {
        Some(b' ') => 1,
        Some(b'-') => usize::from(
            text[1..].starts_with(|c| matches!(class(c), Class::Letter | Class::Unspaced)),
        ),
        _ => 0,
    }
}

/// The length of the word, acronym, letter or symbol that `text` begins with; 0 if it has none.
fn text_length(wanted: &Wanted, text: &str, cased: &[u8]) -> usize {
    let Some(first) = text.chars().next() else {
        return 0;
    };
    let word = scan::word_length(text);
    let is_capitals =
        || str::from_utf8(&cased[..word]).is_ok_and(|word| word.chars().all(char::is_uppercase));
    match wanted {
        Wanted::Symbol if word == 0 && first != ' ' && !first.is_ascii_digit() => first.len_utf8(),
        Wanted::Letter if word == first.len_utf8() && class(first) == Class::Letter => word,
        Wanted::Acronym if word > first.len_utf8() && is_capitals() => word,
        Wanted::Word => word,
        _ => 0,
    }
}
