//! Says what a pattern matched: follows its template, and adds each way through it to a graph.
//!
//! Every function here says whether any way was left. A caller that gets `false` takes back what
//! was added.

use std::ops::Range;

use smallvec::SmallVec;

use super::grammar::{CARDINAL, ClassId, Element, Grammar, Manner, Say, SetId, Source, Template};
use super::graph::{Fork, ReadingGraph};
use super::patterns::{Capture, Match, Matcher};
use super::prefilter::first_character;
use super::scan::{self, TOO_LARGE};
use crate::text::chars::{Class, class};

/// Past this many arcs in one form, no rarer choice is added.
const MAX_FORM_ARCS: usize = 3000;
/// What follows a decimal agrees as it does with this number.
const DECIMAL_COUNT: u64 = 2;

pub(super) struct Speller<'a> {
    grammar: &'a Grammar,
    matcher: &'a Matcher,
    pub graph: &'a mut ReadingGraph,
    /// Whether to leave out choices that cannot be the commonest.
    pub commonest_only: bool,
    /// Whether the digits are part of a long string, whose grouping is style.
    pub in_digit_string: bool,
    /// The `number` of the arcs being added.
    number: u64,
    /// The last number said, which a noun agrees with.
    count: u64,
    first_arc: usize,
}

/// What a template's references stand for.
#[derive(Clone, Copy)]
struct Scope<'a> {
    captures: &'a [Capture],
    /// The set that reads a number where none is named.
    set: SetId,
    number: u64,
    divisor: u64,
}

impl<'a> Speller<'a> {
    pub(super) fn new(
        grammar: &'a Grammar,
        matcher: &'a Matcher,
        graph: &'a mut ReadingGraph,
    ) -> Self {
        Self {
            grammar,
            matcher,
            first_arc: graph.arcs.len(),
            graph,
            commonest_only: false,
            in_digit_string: false,
            number: 0,
            count: 1,
        }
    }

    /// Says a match. Its numbers are read by `set` unless its template names another.
    pub(super) fn say_match(&mut self, found: &Match, set: SetId) -> bool {
        let rule = &self.grammar.classes[found.class].rules[found.rule];
        let scope = Scope {
            captures: &self.matcher.captures[found.captures.range()],
            set,
            number: self.count,
            divisor: 1,
        };
        self.say(&self.grammar.templates[rule.reading], &scope)
    }

    pub(super) fn say_number(&mut self, number: u64, set: SetId) -> bool {
        self.spell(number, set, &[])
    }

    fn say(&mut self, template: &Template, scope: &Scope) -> bool {
        template.iter().all(|say| self.say_part(say, scope))
    }

    fn say_part(&mut self, say: &Say, scope: &Scope) -> bool {
        match say {
            Say::Piece(text) => self.graph.piece(text, self.number),
            Say::Space => self.graph.space(),
            Say::Count(count) => self.count = *count,
            Say::Either(choices) => {
                return self.choose(choices.len(), &mut |speller, at| {
                    speller.say(&choices[at], scope)
                });
            }
            Say::Agreeing(choices) => {
                let agrees = self.grammar.plural(self.count).min(choices.len() - 1);
                return self.choose(choices.len(), &mut |speller, at| {
                    speller.say(&choices[(agrees + at) % choices.len()], scope)
                });
            }
            Say::ByQuotient(choices) => {
                let agrees = self.grammar.plural(scope.number / scope.divisor);
                return self.say(&choices[agrees.min(choices.len() - 1)], scope);
            }
            Say::ByRemainder(choices) => {
                let choice = choices.get(usize::from(scope.number.is_multiple_of(scope.divisor)));
                return choice.is_none_or(|choice| self.say(choice, scope));
            }
            Say::Read(source, manner) => return self.read(*source, manner, scope),
        }
        true
    }

    /// Adds those of `count` branches that can be said, less any that repeats an earlier one.
    fn choose(&mut self, count: usize, branch: &mut dyn FnMut(&mut Self, usize) -> bool) -> bool {
        if count == 1 {
            return branch(self, 0);
        }
        let (mut fork, before) = (self.graph.fork(), self.count);
        let (mut kept, mut after) = (SmallVec::<[Range<usize>; 8]>::new(), before);
        for at in 0..count {
            if fork.branches > 0
                && (self.commonest_only || self.graph.arcs.len() > self.first_arc + MAX_FORM_ARCS)
            {
                break;
            }
            let start = self.graph.begin_branch(&fork);
            self.count = before;
            let is_said = branch(self, at);
            let arcs = start.arcs..self.graph.arcs.len();
            // The dozens of cases and genders of a language spell most numbers alike.
            if !is_said
                || kept
                    .iter()
                    .any(|earlier| self.graph.say_the_same(earlier, &arcs))
            {
                self.graph.take_back(start);
                continue;
            }
            if kept.is_empty() {
                after = self.count;
            }
            kept.push(arcs);
            self.graph.keep_branch(&mut fork);
        }
        self.count = after;
        self.graph.join(fork)
    }

    fn read(&mut self, source: Source, manner: &Manner, scope: &Scope) -> bool {
        let capture = |at: usize| scope.captures.get(at).copied().unwrap_or_default();
        let surface = &self.matcher.surface.text;
        if let Manner::Ending(set, ending) = *manner {
            let ending = match capture(ending) {
                Capture::Text(text) => &surface[text.range()],
                Capture::Class(found) => {
                    &surface[self.matcher.matches[found.start as usize].text.range()]
                }
                _ => "",
            };
            let commonest_only = std::mem::take(&mut self.commonest_only);
            let is_said = self.read(source, &Manner::Set(set), scope);
            self.commonest_only = commonest_only;
            return is_said
                && self
                    .graph
                    .keep_paths(|piece| piece.ends_with(ending) || ending.ends_with(piece));
        }
        let set = match *manner {
            Manner::Set(set) => set,
            _ => scope.set,
        };
        let number = match source {
            Source::Number => scope.number,
            Source::Quotient => scope.number / scope.divisor,
            Source::Remainder => scope.number % scope.divisor,
            Source::Capture(at) => return self.read_capture(capture(at), manner, set, scope),
        };
        let Manner::Groups(sets) = manner else {
            return self.spell(number, set, scope.captures);
        };
        if !matches!(source, Source::Remainder) {
            return self.say_groups(number.to_string().as_bytes(), sets);
        }
        // A remainder is read as the decimals of its divisor: `5 point 05 million`.
        let places = scope.divisor.saturating_add(number).to_string();
        number > 0 && self.say_groups(places[1..].trim_end_matches('0').as_bytes(), sets)
    }

    fn read_capture(
        &mut self,
        capture: Capture,
        manner: &Manner,
        set: SetId,
        scope: &Scope,
    ) -> bool {
        let matcher = self.matcher;
        match capture {
            Capture::Nothing => true,
            Capture::Class(found) => {
                let found = &matcher.matches[found.range()];
                self.choose(found.len(), &mut |speller, at| {
                    speller.say_match(&found[at], set)
                })
            }
            Capture::Text(text) => {
                let text = &matcher.surface.text[text.range()];
                match *manner {
                    Manner::Letters(names) => return self.say_letters(text, names, scope),
                    _ => self.say_text(text),
                }
                true
            }
            Capture::Number(value, digits) => {
                let outer = std::mem::replace(&mut self.number, value.saturating_add(1));
                let is_said = match manner {
                    Manner::Groups(sets) => {
                        if self.in_digit_string {
                            self.number = 0;
                        }
                        self.count = DECIMAL_COUNT;
                        let mut digits = SmallVec::<[u8; 32]>::from_slice(
                            &matcher.surface.text.as_bytes()[digits.range()],
                        );
                        digits.retain(|byte| byte.is_ascii_digit());
                        if digits.is_empty() {
                            digits.extend_from_slice(value.to_string().as_bytes());
                        }
                        self.say_groups(&digits, sets)
                    }
                    _ => {
                        self.count = value;
                        value != TOO_LARGE && self.spell(value, set, scope.captures)
                    }
                };
                self.number = outer;
                is_said
            }
        }
    }

    fn spell(&mut self, number: u64, set: SetId, captures: &[Capture]) -> bool {
        let numbers = &self.grammar.sets[set];
        if let union @ [_, ..] = &numbers.union[..] {
            return self.choose(union.len(), &mut |speller, at| {
                speller.spell(number, union[at], captures)
            });
        }
        numbers.rule(number).is_some_and(|rule| {
            let scope = Scope {
                captures,
                set,
                number,
                divisor: rule.divisor,
            };
            (rule.reading.as_ref()).is_some_and(|reading| self.say(reading, &scope))
        })
    }

    /// Says `digits` in every grouping that `sets` can read. One by one is the commonest.
    fn say_groups(&mut self, digits: &[u8], sets: &[SetId]) -> bool {
        self.graph.space();
        if self.commonest_only || sets.len() == 1 {
            return digits.iter().all(|&digit| {
                let is_said = self.say_number(u64::from(digit - b'0'), sets[0]);
                self.graph.space();
                is_said
            });
        }
        // The nodes between digits. Each is made once all the groups that end there have been.
        let mut places = SmallVec::<[Fork; 16]>::new();
        for end in 1..=digits.len() {
            places.push(self.graph.fork());
            let mut arrivals = places[end - 1];
            for (start, &set) in (0..end).rev().zip(sets) {
                let group = &digits[start..end];
                // `20` and then `5` would be heard as `25`.
                let runs_on = group[0] != b'0'
                    && group.ends_with(b"0")
                    && digits.get(end).is_some_and(|&next| next != b'0');
                let mut fork = places[start];
                fork.branches = u32::from(group.len() > 1);
                let before = self.graph.begin_branch(&fork);
                if !runs_on && self.say_number(scan::value(group), set) {
                    self.graph.space();
                    self.graph.keep_branch(&mut arrivals);
                } else {
                    self.graph.take_back(before);
                }
            }
            if !self.graph.join(arrivals) {
                return false;
            }
        }
        true
    }

    fn say_text(&mut self, text: &str) {
        let stands_alone = text.starts_with(|c| class(c) == Class::Unspaced);
        if stands_alone {
            self.graph.space();
        }
        self.graph.piece(text, 0);
        if stands_alone {
            self.graph.space();
        }
    }

    fn say_letters(&mut self, text: &str, names: Option<ClassId>, scope: &Scope) -> bool {
        let grammar = self.grammar;
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let letter;
            (letter, rest) = rest.split_at(crate::text::units::grapheme_length(first, rest));
            let Some(names) = names.map(|names| &grammar.classes[names]) else {
                self.say_text(letter);
                continue;
            };
            let mut rules = names
                .index
                .candidates(first_character(letter.as_bytes()), u64::MAX)
                .map(|named| &names.rules[named.rule as usize]);
            self.graph.space();
            match rules.find(|rule| matches!(&rule.pattern[..], [Element::Literal(text, _)] if **text == *letter)) {
                Some(rule) if !self.say(&grammar.templates[rule.reading], &Scope { set: CARDINAL, ..*scope }) => return false,
                Some(_) => {}
                None => self.say_text(letter),
            }
            self.graph.space();
        }
        true
    }
}
