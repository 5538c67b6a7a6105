//! One side's words as the steps leave them, with where each came from and what is said for it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::flags::Flags;
use super::grammar::Grammar;
use super::scan::word_length;
use crate::memory::Grow;
use crate::simd::{low_bits, portable};
use crate::text::chars::{Class, class};
use crate::text::rewrite::Rewrite;
use crate::text::rules::{part, resume};
use crate::text::units::{grapheme_length, has_unspaced};
use crate::text::{Origin, Stages};
use crate::{Result, Span};

/// A word in capitals that is longer than this is shouted, not an acronym.
const MAX_ACRONYM_LETTERS: usize = 4;

/// Follows each stretch, so that its last word too can be read as a whole vector.
const END: &str = "\0               ";

/// What is said for a word and those after it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    /// How many words it stands for; 0 if the word is said as it stands.
    pub words: u32,
    /// Of the transcript's `said`.
    pub text: Span,
}

/// Text that is normalised by itself: a whole side, a speaker's turn, or what lies between markup.
pub(super) struct Stretch {
    /// The address and length of the caller's text, by which it is known again.
    identity: (usize, usize),
    words: Range<usize>,
    text: Range<usize>,
    pub tags: u64,
}

/// Here a word is also each character of a script written without spaces.
#[derive(Default)]
pub(crate) struct Transcript {
    text: String,
    /// The caller's text, with [`END`] after each stretch.
    original: String,
    spans: Vec<Span>,
    sources: Vec<Span>,
    pub flags: Vec<Flags>,
    /// By word. Those inside an earlier word's reading mean nothing.
    pub readings: Vec<Reading>,
    pub said: String,
    stretches: Vec<Stretch>,
    /// Stretches are mostly asked for in order.
    next_stretch: usize,
}

fn identity(text: &str) -> (usize, usize) {
    let text = text.trim();
    (text.as_ptr().addr(), text.len())
}

impl Transcript {
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.original.clear();
        self.spans.clear();
        self.sources.clear();
        self.flags.clear();
        self.readings.clear();
        self.said.clear();
        self.stretches.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn word(&self, at: usize) -> &str {
        &self.text[self.spans[at].range()]
    }

    /// The text from a word on, and the word's length.
    #[inline]
    pub(crate) fn bytes_from(&self, at: usize) -> (&[u8], usize) {
        let span = self.spans[at].range();
        (&self.text.as_bytes()[span.start..], span.len())
    }

    /// The original of the words that the reading at `at` stands for.
    pub(crate) fn written(&self, at: usize) -> &str {
        let last = at + (self.readings[at].words as usize).saturating_sub(1);
        let range = self.sources[at].start as usize..self.sources[last].end as usize;
        self.original.get(range).unwrap_or_default()
    }

    #[inline]
    pub(super) fn source(&self, at: usize) -> &str {
        self.original
            .get(self.sources[at].range())
            .unwrap_or_default()
    }

    /// The spaces and punctuation that followed a word in the original.
    #[inline]
    pub(super) fn gap_after(&self, at: usize) -> &str {
        let start = self.sources[at].end as usize;
        if self.flags[at].any(Flags::LAST) {
            let rest = self.original.get(start..).unwrap_or_default();
            return &rest[..memchr::memchr(0, rest.as_bytes()).unwrap_or(0)];
        }
        // Words that came from one source, such as a user's replacement, overlap.
        (self
            .original
            .get(start..self.sources[at + 1].start as usize))
        .unwrap_or(" ")
    }

    /// Whether a form that begins at an earlier one of `words` could reach the last.
    pub(crate) fn may_end_form(&self, words: Range<usize>) -> bool {
        let before = self.flags[words.start..words.end - 1].iter().rev();
        (before.take_while(|flags| flags.any(Flags::LEADS_ON)))
            .any(|flags| flags.any(Flags::BEGINS_FORM | Flags::HAS_READINGS))
    }

    pub(crate) fn add_markup(&mut self, kind: Flags) -> Result<()> {
        self.spans.try_push(Span::default())?;
        self.sources.try_push(Span::default())?;
        self.readings.try_push(Reading::default())?;
        self.flags.try_push(kind | Flags::LAST)
    }

    /// Adds `original`, which has just been through the steps with tracking. Gives its words.
    pub(super) fn add_stretch(
        &mut self,
        original: &str,
        stages: &Stages,
        tags: u64,
        grammar: &Grammar,
    ) -> Result<Range<usize>> {
        let (text, first) = (stages.text(), self.len());
        split(text, &mut self.spans)?;
        let words = first..self.len();
        self.sources
            .try_extend(self.spans[first..].iter().copied())?;
        stages.trace_back(Origin::Stages, &mut self.sources[first..]);
        let start = self.text.len();
        for (spans, whole, part) in [
            (&mut self.spans, &mut self.text, text),
            (&mut self.sources, &mut self.original, original),
        ] {
            let offset = whole.len();
            crate::text::check_total(offset + part.len())?;
            for span in spans[first..].iter_mut().filter(|_| offset > 0) {
                *span = Span::of(span.start as usize + offset..span.end as usize + offset);
            }
            whole.try_reserve(part.len() + END.len())?;
            whole.push_str(part);
            whole.push_str(END);
        }
        self.readings.grow_to(words.end, Reading::default())?;
        self.flags.grow_to(words.end, Flags::default())?;
        self.stretches.try_push(Stretch {
            identity: identity(original),
            words: words.clone(),
            text: start..start + text.len(),
            tags,
        })?;
        self.set_flags(words.clone(), original, grammar);
        Ok(words)
    }

    #[inline(never)]
    fn set_flags(&mut self, words: Range<usize>, original: &str, grammar: &Grammar) {
        let is_small =
            |c: char| matches!(class(c), Class::Letter | Class::Unspaced) && !c.is_uppercase();
        // In a text that is all in capitals they say nothing, unless it is a number with one word.
        let is_cased = original.contains(is_small)
            || words.len() == 2 && original.contains(|c: char| c.is_ascii_digit());
        let mut is_tied = false;
        for at in words.clone().rev() {
            let (span, source) = (self.spans[at], self.sources[at]);
            let mut flags = grammar.words.get(
                &self.text.as_bytes()[span.start as usize..],
                span.range().len(),
            );
            let written = &self.original.as_bytes()[source.start as usize..];
            let length = source.range().len();
            if !(is_ordinary(written, length) && span.range().len() == length) {
                flags |= self.shape(at, is_cased, words.len(), grammar);
            }
            if at + 1 == words.end {
                flags |= Flags::LAST;
            } else if written.get(length) == Some(&b' ')
                && span.range().len() > 1 + usize::from(written[0] >> 7)
            {
                is_tied = false;
            } else {
                flags |= self.link(at, &mut is_tied);
            }
            self.flags[at] = flags;
        }
    }

    /// What a word's digits, symbols and capitals suggest. Its stretch has so many `words`.
    #[inline(never)]
    fn shape(&self, at: usize, is_cased: bool, words: usize, grammar: &Grammar) -> Flags {
        let (word, source) = (self.word(at), self.source(at));
        let mut flags = Flags::default();
        if word_length(word) < word.len() {
            flags |= Flags::UNUSUAL;
            if word.contains(|c| class(c) == Class::Digit) {
                flags |= Flags::DIGITS;
            }
        } else if source.len() > word.len() && source.contains('.') {
            flags |= Flags::UNUSUAL;
        } else if source != word && is_capitals(source) {
            if is_cased || words <= 2 || is_roman(word) {
                flags |= grammar.capitals;
            }
            if is_cased
                && (2..=MAX_ACRONYM_LETTERS).contains(&word.chars().count())
                && !word.contains('\'')
            {
                flags |= Flags::ACRONYM;
            }
        } else if word.len() > 1 && is_roman(word) {
            flags |= grammar.capitals;
        }
        flags
    }

    /// What the way from a word to the next suggests. `is_tied` holds of the next, and is set for this.
    #[inline(never)]
    fn link(&mut self, at: usize, is_tied: &mut bool) -> Flags {
        let (word, gap, next) = (self.word(at), self.gap_after(at), self.word(at + 1));
        let mut flags = Flags::default();
        if is_letter(word) && is_letter(next) {
            flags |= Flags::HAS_READINGS | Flags::LEADS_ON | Flags::TRIES_ALL_RULES;
        }
        // The parts of an address, back to the first, even past a hyphen.
        *is_tied = !gap.ends_with(' ') && (*is_tied && gap == "-" || ties(word, gap, next));
        if *is_tied {
            flags |= Flags::UNUSUAL;
        }
        // The `re` of `we're` begins nothing, though the steps may split it off.
        if gap == "'" && !self.flags[at + 1].any(Flags::DIGITS) {
            self.flags[at + 1].remove(Flags::BEGINS_FORM | Flags::HAS_READINGS);
        }
        flags
    }

    /// The stretch that was made of this very `text`.
    pub(super) fn find_stretch(&mut self, text: &str) -> Option<usize> {
        let (identity, count) = (identity(text), self.stretches.len());
        let mut order = (0..count).map(|step| (self.next_stretch + step) % count);
        let found = order.find(|&at| self.stretches[at].identity == identity);
        debug_assert!(
            found.is_some() || count == 0 || identity.1 == 0,
            "{text:?} was not read"
        );
        self.next_stretch = found? + 1;
        found
    }

    pub(super) fn stretch(&self, at: usize) -> &Stretch {
        &self.stretches[at]
    }

    /// Writes a stretch with its readings in place. Positions are those of the steps' output.
    pub(super) fn write(&self, stretch: usize, out: &mut Rewrite) {
        let Stretch { words, text, .. } = &self.stretches[stretch];
        let (offset, text) = (text.start, &self.text[text.clone()]);
        let (mut copied, mut at) = (0, words.start);
        while at < words.end {
            let reading = self.readings[at];
            if reading.words > 0 {
                let last = at + reading.words as usize - 1;
                let written =
                    self.spans[at].start as usize - offset..self.spans[last].end as usize - offset;
                let said = &self.said[reading.text.range()];
                resume(text, copied..written.start, out);
                part(said, out);
                copied = written.end;
                out.put(said, written);
                at = last;
            }
            at += 1;
        }
        resume(text, copied..text.len(), out);
    }
}

/// Appends the words of normalised `text`.
pub(crate) fn split(text: &str, spans: &mut Vec<Span>) -> Result<()> {
    let mut start = 0;
    if !has_unspaced(text) {
        let spaces = text.bytes().filter(|&byte| byte == b' ').count();
        let first = spans.len();
        spans.grow_to(first + spaces + 1, Span::default())?;
        // Words end unpredictably, so each byte writes its word's span and only a space moves on.
        let (words, mut word) = (&mut spans[first..], 0);
        for (at, byte) in text.bytes().enumerate() {
            words[word] = Span::of(start..at);
            word += usize::from(byte == b' ');
            start = std::hint::select_unpredictable(byte == b' ', at + 1, start);
        }
        words[word] = Span::of(start..text.len());
        spans.truncate(if text.is_empty() { first } else { spans.len() });
        return Ok(());
    }
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match class(first) {
            Class::Unspaced => grapheme_length(first, rest),
            _ => (rest.find(|c| c == ' ' || class(c) == Class::Unspaced)).unwrap_or(rest.len()),
        };
        if length > 0 {
            spans.try_push(Span::of(start..start + length))?;
        }
        start += length.max(1);
    }
    Ok(())
}

/// Whether the `length` bytes that `text` begins with are surely small ASCII letters, and no numeral.
#[inline(always)]
fn is_ordinary(text: &[u8], length: usize) -> bool {
    // A word's length is unpredictable, so its bytes are tested all at once.
    text.first_chunk::<16>().is_some_and(|&bytes| {
        let bytes = u8x16::simd_from(portable(), bytes);
        let word = low_bits(length.min(17));
        let numerals =
            (bytes.simd_eq(b'i') | bytes.simd_eq(b'v') | bytes.simd_eq(b'x')).to_bitmask();
        ((bytes - b'a').simd_lt(26).to_bitmask() & word == word) & (numerals & word != word)
    })
}

fn is_capitals(source: &str) -> bool {
    let mut letters = source.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.next_back().is_none_or(char::is_uppercase)
}

/// Only small numerals are worth a look: larger ones are words as often as not.
fn is_roman(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'i' | b'v' | b'x'))
}

#[inline]
fn is_letter(word: &str) -> bool {
    let mut letters = word.chars();
    word.len() <= 2 && letters.next().map(class) == Some(Class::Letter) && letters.next().is_none()
}

/// Whether `gap` is a mark that may be read aloud, as in an address or a range.
fn ties(word: &str, gap: &str, next: &str) -> bool {
    let is_address = word.is_ascii() && next.is_ascii() && !gap.starts_with("..");
    !gap.contains(char::is_whitespace)
        && (gap.starts_with(['/', '~', '〜', '～'])
            || is_address && (gap.is_empty() || gap.starts_with(['.', '_', ':', '?', '\\'])))
}
