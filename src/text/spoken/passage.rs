//! A few words in a row that the rules may rewrite, each with the text that it came from.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::lexicon::{Entry, Lexicon, Roles};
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
}

#[derive(Default)]
pub(super) struct Passage {
    /// Each word and a space.
    text: String,
    pub words: Vec<Word>,
}

impl Passage {
    pub(super) fn clear(&mut self) {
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

    pub(super) fn has_digits(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        (0..self.len()).any(|at| self.word(at) == word)
    }

    pub(super) fn reads_like(&self, other: &Passage) -> bool {
        self.text == other.text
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
        for at in words {
            self.push(from.word(at), from.words[at].source, from.words[at].gap);
        }
    }

    #[inline]
    fn close(&mut self, start: usize, source: Span, gap: Gap) {
        self.words.push(Word {
            text: Span::of(start..self.text.len()),
            source,
            gap,
        });
        self.text.push(' ');
    }

    /// The longest form at word `at` whose roles are `wanted`, and where it ends.
    #[inline]
    pub(super) fn form(
        &self,
        at: usize,
        lexicon: &'static Lexicon,
        wanted: impl Fn(&Roles) -> bool,
    ) -> Option<(&'static Roles, usize)> {
        let Entry { roles, longer } = lexicon.get(self.word(at))?;
        let follows = |rest: &[String]| {
            rest.iter()
                .zip(at + 1..)
                .all(|(word, at)| word == self.word(at))
        };
        match longer
            .iter()
            .find(|(rest, roles)| follows(rest) && wanted(roles))
        {
            Some((rest, roles)) => Some((roles, at + 1 + rest.len())),
            None => wanted(roles).then_some((roles, at + 1)),
        }
    }
}
