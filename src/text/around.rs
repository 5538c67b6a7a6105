//! The text around a mark, and what may become of the mark. The rules are in
//! [`punctuation`](super::punctuation) and [`quotes`](super::quotes).

use std::ops::Range;

use super::chars::{Class, class, ends_unspaced};
use super::steps::{Spelling, Steps};

/// What becomes of a character that is not part of a word by itself. Where a shape is given, it
/// stands in the character's place.
#[derive(Clone, Copy)]
pub(super) enum Action {
    /// It stays in the word.
    Keep,
    /// It stays in the word, in its usual shape.
    Unify(&'static str),
    /// The same, and the space before it goes.
    Attach(&'static str),
    /// It begins a word.
    Lead(Option<&'static str>),
    /// It ends the word.
    Trail,
    /// It is a word.
    Token(Option<&'static str>),
    /// It goes, and the word goes on.
    Join,
    /// It goes, and the word ends.
    Boundary,
}

/// The text on both sides of a character.
pub(super) struct Around<'a> {
    pub before: &'a str,
    /// From the character on.
    pub rest: &'a str,
    pub after: &'a str,
    pub previous: Class,
    pub next: Class,
    /// Whether the output has a word open.
    pub in_word: bool,
    pub quotes: OpenQuotes,
}

impl<'a> Around<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, at: Range<usize>, in_word: bool, quotes: OpenQuotes) -> Self {
        let (before, after) = (&text[..at.start], &text[at.end..]);
        Self {
            before,
            rest: &text[at.start..],
            after,
            previous: before.chars().next_back().map_or(Class::Space, class),
            next: after.chars().next().map_or(Class::Space, class),
            in_word,
            quotes,
        }
    }

    /// Whether a word comes right before. In unspaced text a number begins straight after a letter.
    pub(super) fn continues(&self, steps: &Steps) -> bool {
        self.previous.is_word() && !ends_unspaced(self.before)
            || self.previous == Class::Apostrophe
                && self.in_word
                && steps.spelling == Spelling::Uzbek
    }

    pub(super) fn is_inside(&self, steps: &Steps) -> bool {
        matches!(self.next, Class::Letter | Class::Digit) && self.continues(steps)
    }

    pub(super) fn follows_number(&self) -> bool {
        (self.before.trim_end()).ends_with(|c| class(c) == Class::Digit)
    }
}

/// Which kinds of quotation are open. A mark that closes one is nothing else.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenQuotes {
    pub single: bool,
    pub double: bool,
}

impl OpenQuotes {
    /// Takes in what became of `c`.
    #[inline]
    pub(super) fn note(&mut self, c: char, around: &Around, action: &Action) {
        let is_open = match c {
            '"' | '“' | '”' | '„' | '״' => &mut self.double,
            _ if c == '‚' || class(c) == Class::Apostrophe => &mut self.single,
            _ => return,
        };
        if matches!(action, Action::Boundary | Action::Token(None))
            || matches!(action, Action::Join) && class(c) != Class::Apostrophe
        {
            *is_open = around.next != Class::Space && !(*is_open && around.previous.is_word());
        }
    }
}

pub(super) fn skip_space(text: &str) -> &str {
    text.strip_prefix(' ').unwrap_or(text)
}
