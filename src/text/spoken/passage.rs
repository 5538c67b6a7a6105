//! A few words in a row that the rules may rewrite, each with the text that it came from.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::lexicon::{Entry, Roles};
use super::signs::{Index, Meaning, Signs};
use crate::Span;

/// What stood before a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Gap {
    #[default]
    Space,
    /// It was written in one with the word before.
    Glued,
    Hyphen,
    Pause,
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    text: Span,
    pub source: Span,
    pub gap: Gap,
    meaning: Meaning,
}

#[derive(Default)]
pub(super) struct Passage {
    /// Each word and a space.
    text: String,
    pub words: Vec<Word>,
    /// Those of all the words together.
    pub signs: Signs,
    index: Option<&'static Index>,
}

impl Passage {
    pub(super) fn begin(&mut self, index: &'static Index) {
        (self.index, self.signs) = (Some(index), Signs::default());
        self.text.clear();
        self.words.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// The text of word `at`, or nothing past the end.
    #[inline]
    pub(super) fn word(&self, at: usize) -> &str {
        self.words
            .get(at)
            .map_or("", |word| &self.text[word.text.range()])
    }

    /// What word `at` can be by itself.
    #[inline]
    pub(super) fn roles(&self, at: usize) -> Option<&'static Roles> {
        Some(&self.words.get(at)?.meaning.entry?.roles)
    }

    /// Whether digits are followed by more digits, or by `o'clock`.
    pub(super) fn has_neighbouring_numbers(&self) -> bool {
        let has_digits = |at: usize| self.words[at].meaning.signs.any(Signs::DIGITS);
        (1..self.len())
            .any(|at| has_digits(at - 1) && (has_digits(at) || self.word(at) == "o'clock"))
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The source of several words.
    pub(super) fn source(&self, words: Range<usize>) -> Span {
        Span {
            start: self.words[words.start].source.start,
            end: self.words[words.end - 1].source.end,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str, source: Span, gap: Gap) {
        let start = self.text.len();
        self.text.push_str(text);
        self.close(start, source, gap);
    }

    /// Adds one word in place of `words` of another passage.
    pub(super) fn replace(&mut self, text: impl Display, from: &Passage, words: Range<usize>) {
        let start = self.text.len();
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{text}");
        self.close(
            start,
            from.source(words.clone()),
            from.words[words.start].gap,
        );
    }

    /// Adds `words` of another passage as one.
    pub(super) fn merge(&mut self, from: &Passage, words: Range<usize>) {
        if words.len() == 1 {
            return self.keep(from, words);
        }
        let start = self.text.len();
        self.text.extend(words.clone().map(|at| from.word(at)));
        self.close(
            start,
            from.source(words.clone()),
            from.words[words.start].gap,
        );
    }

    /// Adds `words` of another passage as they are.
    pub(super) fn keep(&mut self, from: &Passage, words: Range<usize>) {
        for word in &from.words[words] {
            let start = self.text.len();
            self.text
                .push_str(&from.text[word.text.start as usize..=word.text.end as usize]);
            self.words.push(Word {
                text: Span::of(start..self.text.len() - 1),
                ..*word
            });
            self.signs |= word.meaning.signs;
        }
    }

    #[inline]
    fn close(&mut self, start: usize, source: Span, gap: Gap) {
        let word = start..self.text.len();
        // With room after it, the word is looked up in whole vectors.
        self.text.push_str("                ");
        let meaning = self.index.map_or_else(Meaning::default, |index| {
            index.get(&self.text, word.clone())
        });
        self.text.truncate(word.end + 1);
        self.signs |= meaning.signs;
        self.words.push(Word {
            text: Span::of(word),
            source,
            gap,
            meaning,
        });
    }

    /// The longest form at word `at` whose roles are `wanted`, and where it ends.
    #[inline]
    pub(super) fn form(
        &self,
        at: usize,
        wanted: impl Fn(&Roles) -> bool,
    ) -> Option<(&'static Roles, usize)> {
        let Entry { roles, longer } = self.words[at].meaning.entry?;
        let follows = |rest: &[String]| {
            rest.iter()
                .zip(at + 1..)
                .all(|(word, at)| word == self.word(at))
        };
        // A pause parts `quatre, vingt` and `uh, uh`, but not the letters of an abbreviation.
        let parted = |rest: &[String], roles: &Roles| {
            let last = at + rest.len();
            let ends_in_filler = || self.roles(last).is_some_and(|roles| roles.filler);
            let is_initial = || self.word(last).chars().count() == 1;
            (self.words[at + 1..=last].iter()).any(|word| word.gap == Gap::Pause)
                && (roles.numeral.is_some() || roles.whole || ends_in_filler() && !is_initial())
        };
        match longer
            .iter()
            .find(|(rest, roles)| follows(rest) && wanted(roles) && !parted(rest, roles))
        {
            Some((rest, roles)) => Some((roles, at + 1 + rest.len())),
            None => wanted(roles).then_some((roles, at + 1)),
        }
    }
}
