//! Cuts normalised text into the tokens that are counted.

use std::ops::{AddAssign, Range};

use super::chars::{Class, Traits, class, ends_unspaced};
use super::properties::graphemes;
use super::rewrite::Rewrite;

/// What the normaliser met, on both sides together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Tags that were removed.
    pub tags: u64,
    /// Tokens of any kind.
    pub tokens: u64,
    /// Tokens that the `mixed` unit cut from text written without spaces.
    pub unspaced: u64,
    /// Spaces found between two such tokens.
    pub gaps: u64,
}

impl Census {
    /// Whether text of an unspaced script seems to have come split into words, which `mixed` ignores.
    pub fn looks_segmented(&self) -> bool {
        // Words run to a few characters; phrases to dozens; one each is a split into characters.
        self.gaps * 10 > self.unspaced && self.gaps * 10 < self.unspaced * 8
    }
}

impl AddAssign for Census {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.tags += other.tags;
        self.tokens += other.tokens;
        self.unspaced += other.unspaced;
        self.gaps += other.gaps;
    }
}

/// What becomes of the spaces in and around text of a script written without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unspaced {
    AsWritten,
    /// Each grapheme becomes a word.
    SpacedOut,
    /// No space is left beside one: it was a comma, or a tool's idea of a word.
    ClosedUp,
}

/// How normalised text, whose words are joined by single spaces, is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    Words,
    Chars { spaces: bool },
    Graphemes { spaces: bool },
}

impl Cut {
    /// The tokens of `text`.
    pub(crate) fn tokens(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let spaces = matches!(
            self,
            Cut::Chars { spaces: true } | Cut::Graphemes { spaces: true }
        );
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end + usize::from(!spaces && text[end..].starts_with(' '));
            let rest = &text[start..];
            let first = rest.chars().next()?;
            end = start
                + match self {
                    Cut::Words => rest
                        .bytes()
                        .position(|byte| byte == b' ')
                        .unwrap_or(rest.len()),
                    Cut::Chars { .. } => first.len_utf8(),
                    Cut::Graphemes { .. } => grapheme_length(first, rest),
                };
            Some(start..end)
        })
    }
}

/// The length of the grapheme that `first` begins in `text`. A space is never part of another.
#[inline]
pub(super) fn grapheme_length(first: char, text: &str) -> usize {
    if first == ' ' {
        return 1;
    }
    if Traits::of(first).stands_alone() {
        let mut after = text
            .char_indices()
            .skip(1)
            .map(|(at, c)| (at, Traits::of(c)));
        match after.find(|(_, traits)| !traits.extends()) {
            Some((at, next)) if next.stands_alone() => return at,
            Some(_) => {}
            None => return text.len(),
        }
    }
    let grapheme = graphemes(text).next().unwrap_or(text);
    grapheme.find(' ').unwrap_or(grapheme.len())
}

pub(super) fn has_unspaced(text: &str) -> bool {
    // Thai, the first such script, starts at U+0E00, which is 0xE0 0xB8 0x80.
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let highest = pairs.fold(0, |highest, (&lead, &next)| {
        highest.max(u16::from_be_bytes([lead, next]))
    });
    highest >= 0xe0b8
        && text
            .chars()
            .any(|c| Traits::of(c).class() == Class::Unspaced)
}

/// Whether a space before `token`, or after it, goes in text that is closed up.
pub(crate) fn is_unspaced_token(token: &[u8]) -> bool {
    str::from_utf8(token).is_ok_and(|token| {
        // Under the unit `char` a Thai tone mark is a token by itself.
        token.starts_with(|c| class(c) == Class::Unspaced || is_unspaced_mark(c))
    })
}

fn is_unspaced_mark(c: char) -> bool {
    class(c) == Class::Mark && matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// Closes `text` up or spaces it out, as `unspaced` says.
#[inline(never)]
pub(super) fn respace(unspaced: Unspaced, text: &str, out: &mut Rewrite, census: &mut Census) {
    match unspaced {
        Unspaced::ClosedUp => close_up(text, out),
        _ => space_out(text, out, census),
    }
}

/// Drops each space that stands beside a character of a script written without spaces.
fn close_up(text: &str, out: &mut Rewrite) {
    let mut copied = 0;
    for at in memchr::memchr_iter(b' ', text.as_bytes()) {
        let next = text[at + 1..].chars().next().map(class);
        // A stray mark would join the character before the space.
        if next == Some(Class::Unspaced) || next != Some(Class::Mark) && ends_unspaced(&text[..at])
        {
            out.copy(text, copied..at);
            copied = at + 1;
        }
    }
    out.copy(text, copied..text.len());
}

/// Makes a word of each grapheme of the scripts written without spaces.
fn space_out(text: &str, out: &mut Rewrite, census: &mut Census) {
    let (mut copied, mut at) = (0, 0);
    while let Some(c) = text[at..].chars().next() {
        if Traits::of(c).class() != Class::Unspaced {
            at += c.len_utf8();
            continue;
        }
        census.gaps += u64::from(&text[copied..at] == " ");
        census.unspaced += 1;
        if at > copied {
            out.copy(
                text,
                copied + usize::from(text[copied..].starts_with(' '))..at,
            );
        }
        copied = at + grapheme_length(c, &text[at..]);
        out.copy_word(text, at..copied);
        at = copied;
    }
    out.copy(
        text,
        copied + usize::from(text[copied..].starts_with(' '))..at,
    );
}
