//! Reads the two sides of a table's rule: the written pattern and the spoken template.

use super::grammar::{
    Element, Limits, MAX_CAPTURES, Manner, Notation, Say, Source, Template, Wanted,
};
use super::table_reader::{Brackets, TableReader};
use crate::text::chars::{Class, class};
use crate::text::units::grapheme_length;

type Pattern = Vec<Element>;

/// Takes text up to the first of `stops`. A backslash makes text of the character after it.
#[inline(never)]
fn take_text(rest: &mut &str, stops: &str) -> String {
    let (mut text, mut chars) = (String::new(), rest.chars());
    while let Some(c) = chars.next().filter(|&c| !stops.contains(c)) {
        text.extend(if c == '\\' { chars.next() } else { Some(c) });
        *rest = chars.as_str();
    }
    text
}

/// Takes the inside of the `<…>` that `rest` begins with.
fn take_bracketed<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let inside;
    (inside, *rest) = rest[1..].split_once('>')?;
    Some(inside)
}

impl<'a> TableReader<'a> {
    /// Every pattern that `text` stands for, and what each capture wants.
    pub(super) fn patterns(&mut self, mut text: &'a str) -> Option<(Vec<Pattern>, Vec<Wanted>)> {
        let mut captures = Vec::new();
        let choices = self.pattern_choices(&mut text, &mut captures)?;
        let patterns = choices
            .into_iter()
            .map(|choice| self.tidy(choice))
            .collect();
        (text.is_empty() && captures.len() <= MAX_CAPTURES).then_some((patterns, captures))
    }

    /// Expands choices up to a closing brace or the end.
    fn pattern_choices(
        &mut self,
        rest: &mut &'a str,
        captures: &mut Vec<Wanted>,
    ) -> Option<Vec<Pattern>> {
        let (mut finished, mut open) = (Vec::new(), vec![Vec::new()]);
        loop {
            let next = match rest.bytes().next() {
                None | Some(b'}') => break,
                Some(b'|') => {
                    *rest = &rest[1..];
                    finished.append(&mut open);
                    open.push(Vec::new());
                    continue;
                }
                Some(b'{') => {
                    *rest = &rest[1..];
                    let inner = self.pattern_choices(rest, captures)?;
                    *rest = rest.strip_prefix('}')?;
                    inner
                }
                Some(b' ') => {
                    *rest = &rest[1..];
                    vec![vec![Element::Gap]]
                }
                Some(b'<') => {
                    let wanted = self.wanted(take_bracketed(rest)?)?;
                    captures.push(wanted.clone());
                    vec![vec![Element::Capture(captures.len() - 1, wanted)]]
                }
                _ => vec![vec![Element::Literal(
                    take_text(rest, "{|} <").into(),
                    None,
                )]],
            };
            for head in std::mem::take(&mut open) {
                for tail in &next {
                    open.push(head.iter().chain(tail).cloned().collect());
                }
            }
        }
        finished.append(&mut open);
        Some(finished)
    }

    /// Joins neighbouring literals and normalises them, and drops needless gaps.
    fn tidy(&self, elements: Pattern) -> Pattern {
        let mut pattern = Vec::new();
        for element in elements {
            match (pattern.last_mut(), element) {
                (None | Some(Element::Gap), Element::Gap) => {}
                (Some(Element::Literal(text, _)), Element::Literal(more, _)) => {
                    *text = [&**text, &more].concat().into();
                }
                (_, element) => pattern.push(element),
            }
        }
        pattern.pop_if(|last| matches!(last, Element::Gap));
        for element in &mut pattern {
            if let Element::Literal(text, cased) = element {
                let written = std::mem::replace(text, (self.fold)(text, false).into());
                *cased = written.contains(char::is_uppercase).then_some(written);
            }
        }
        pattern
    }

    fn wanted(&mut self, text: &'a str) -> Option<Wanted> {
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let notation = match name {
            "has" => return Some(Wanted::Has(rest.into())),
            "start" => return Some(Wanted::ClauseStart),
            "end" => return Some(Wanted::ClauseEnd),
            "word" => return Some(Wanted::Word),
            "ACRONYM" => return Some(Wanted::Acronym),
            "letter" => return Some(Wanted::Letter),
            "symbol" => return Some(Wanted::Symbol),
            "point" => return Some(Wanted::Point),
            "amount" => return Some(Wanted::Amount(self.class(rest))),
            "digits" => Notation::Digits,
            "integer" => Notation::Integer,
            "other-integer" => Notation::OtherInteger,
            "decimals" => Notation::Decimals,
            "roman" => Notation::Roman,
            "ROMAN" => Notation::CapitalRoman,
            _ if name.contains("..") => {
                let mut limits = limits(text)?;
                limits.digits = 1..=u64::from(limits.values.end().max(&10).ilog10()) + 1;
                return Some(Wanted::Number(Notation::Digits, limits));
            }
            _ => {
                return Some(match name.split_at_checked(1) {
                    Some((sign @ ("&" | "!"), name)) => {
                        Wanted::Ahead(self.class(name), sign == "&")
                    }
                    _ => Wanted::Class(self.class(name)),
                });
            }
        };
        Some(Wanted::Number(notation, limits(rest)?))
    }

    pub(super) fn template(
        &mut self,
        mut text: &'a str,
        captures: &[Wanted],
        brackets: Brackets,
    ) -> Option<Template> {
        let mut choices = self.template_choices(&mut text, captures, brackets)?;
        let template = match choices.len() {
            1 => choices.pop()?,
            _ => vec![Say::Either(choices)],
        };
        text.is_empty().then_some(template)
    }

    /// Reads choices up to a closing bracket or the end.
    fn template_choices(
        &mut self,
        rest: &mut &'a str,
        captures: &[Wanted],
        brackets: Brackets,
    ) -> Option<Vec<Template>> {
        let (mut finished, mut open) = (Vec::new(), Vec::new());
        loop {
            match rest.bytes().next() {
                None | Some(b'}' | b']' | b')') => break,
                Some(b'<') => open.push(self.call(take_bracketed(rest)?, captures)?),
                Some(mark @ (b'|' | b' ' | b'_' | b'~')) => {
                    *rest = &rest[1..];
                    match mark {
                        b'|' => finished.push(std::mem::take(&mut open)),
                        b'~' => {}
                        _ => open.push(Say::Space),
                    }
                }
                Some(bracket @ (b'{' | b'[' | b'(')) => {
                    *rest = &rest[1..];
                    let choices = self.template_choices(rest, captures, brackets)?;
                    let (closing, say) = match bracket {
                        b'{' => ('}', Say::Either(choices)),
                        b'(' => (')', Say::ByRemainder(choices)),
                        _ if brackets == Brackets::ByQuotient => (']', Say::ByQuotient(choices)),
                        _ => (']', Say::Agreeing(choices)),
                    };
                    *rest = rest.strip_prefix(closing)?;
                    open.push(say);
                }
                _ => self.add_pieces(&take_text(rest, "{}[]()<| _~"), &mut open),
            }
        }
        finished.push(open);
        Some(finished)
    }

    /// Each character of an unspaced script is a word, as in a transcript.
    fn add_pieces(&self, text: &str, template: &mut Template) {
        let text = (self.fold)(text, true);
        let mut rest = &text[..];
        while let Some(first) = rest.chars().next() {
            let stands_alone = |c| c == ' ' || class(c) == Class::Unspaced;
            let length = match stands_alone(first) {
                true => grapheme_length(first, rest),
                false => rest.find(stands_alone).unwrap_or(rest.len()),
            };
            template.extend(stands_alone(first).then_some(Say::Space));
            if first != ' ' {
                template.push(Say::Piece(rest[..length].into()));
                template.extend(stands_alone(first).then_some(Say::Space));
            }
            rest = &rest[length..];
        }
    }

    /// The reading of a rule that gives none.
    pub(super) fn as_written(&self, pattern: &[Element]) -> Template {
        let mut template = Vec::new();
        for element in pattern {
            match element {
                Element::Literal(text, _) => self.add_pieces(text, &mut template),
                Element::Gap => template.push(Say::Space),
                Element::Capture(at, _) => {
                    template.push(Say::Read(Source::Capture(*at), Manner::Usual));
                }
            }
        }
        template
    }

    /// What stands between angle brackets in a template.
    fn call(&mut self, text: &'a str, captures: &[Wanted]) -> Option<Say> {
        if let Some(count) = text.strip_prefix('=') {
            return count.parse().ok().map(Say::Count);
        }
        let capture = |number: &str| {
            let at = number.parse::<usize>().ok()?.checked_sub(1)?;
            // A pattern's own template is checked; one of `[words]` takes its caller's captures.
            (at < captures.len() || captures.is_empty() && at < MAX_CAPTURES).then_some(at)
        };
        let (source, manner) = text.split_at(text.find([':', '/']).unwrap_or(text.len()));
        let source = match source {
            "" | "n" => Source::Number,
            "q" => Source::Quotient,
            "r" => Source::Remainder,
            number => Source::Capture(capture(number)?),
        };
        let is_letters = matches!(source, Source::Capture(at)
            if matches!(captures.get(at), Some(Wanted::Word | Wanted::Acronym | Wanted::Letter)));
        let manner = match manner.split_at_checked(1) {
            None => Manner::Usual,
            Some(("/", "")) => Manner::Letters(None),
            Some(("/", names)) if is_letters => Manner::Letters(Some(self.class(names))),
            Some(("/", names)) => {
                Manner::Groups(names.split('/').map(|name| self.set(name)).collect())
            }
            Some((_, name)) => match name.split_once(" ending ") {
                Some((name, ending)) => Manner::Ending(self.set(name), capture(ending)?),
                None => Manner::Set(self.set(name)),
            },
        };
        Some(Say::Read(source, manner))
    }
}

/// Reads `3`, `3-4` or `7+` as a count of digits, `1..31` as values, and `-12` as what to take off.
fn limits(text: &str) -> Option<Limits> {
    let mut limits = Limits {
        digits: 1..=u64::MAX,
        values: 0..=u64::MAX,
        less: 0,
    };
    let number = |text: &str| text.parse::<u64>().ok();
    for part in text.split(' ').filter(|part| !part.is_empty()) {
        if let Some(less) = part.strip_prefix('-') {
            limits.less = number(less)?;
        } else if let Some((least, most)) = part.split_once("..") {
            limits.values = number(least)?..=number(most)?;
        } else if let Some(least) = part.strip_suffix('+') {
            limits.digits = number(least)?..=u64::MAX;
        } else {
            let (least, most) = part.split_once('-').unwrap_or((part, part));
            limits.digits = number(least)?..=number(most)?;
        }
    }
    Some(limits)
}
