//! The `spoken` preset: one written form for all the ways of writing what is said alike.
//!
//! Most words mean nothing to any rule and are copied. Each run of the others is a passage, which
//! the rules rewrite until it stops changing; that is why a second pass changes nothing.

mod amount;
mod cardinal;
mod digit_strings;
mod english;
mod languages;
mod lexicon;
mod numbers;
mod passage;
mod wording;

use std::ops::Range;

use self::cardinal::{Item, split_compound};
use self::lexicon::Lexicon;
use self::passage::{Gap, Passage};
use super::chars::{Class, class};
use super::rewrite::Rewrite;
use super::words::{HYPHEN, PAUSE};
use crate::{Result, Span};

/// A passage ends here whatever follows, which bounds its memory.
const MAX_WORDS: usize = 4096;
/// No rule has a longer word.
const MAX_WORD_BYTES: usize = 256;
const MAX_ROUNDS: usize = 8;

/// Which parts of `spoken` run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub fillers: bool,
    /// Abbreviations, contractions and spellings.
    pub wording: bool,
    pub numbers: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Spoken {
    lexicon: &'static Lexicon,
    parts: Parts,
}

/// Reusable memory for passages.
#[derive(Default)]
pub(super) struct Buffers {
    passage: Passage,
    previous: Passage,
    spare: Passage,
    items: Vec<Item>,
}

/// What a word can mean to the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interest {
    None,
    /// Something only beside a stronger word.
    Context,
    /// Something if another word of interest follows.
    Start,
    Strong,
    /// Strong, and the next plain word belongs to the passage too.
    Prefix,
}

impl Spoken {
    pub(crate) fn new(language: &str, parts: Parts) -> Result<Self> {
        Ok(Self {
            lexicon: languages::lexicon(language)?,
            parts,
        })
    }

    /// Rewrites words that are joined by single spaces, and drops the marks among them.
    pub(super) fn rewrite(&self, text: &str, buffers: &mut Buffers, out: &mut Rewrite) {
        // The text before `copied` is written. A passage begins at `start`, if one is open.
        let (mut copied, mut start, mut at) = (0, None, 0);
        let (mut active, mut prefixed, mut last, mut count) = (false, false, Interest::None, 0);
        while at < text.len() {
            let end = self.word_end(text, at);
            let word = &text[at..end];
            let is_mark = word == PAUSE || word == HYPHEN;
            let mut interest = if is_mark {
                last
            } else {
                self.interest(word, &mut buffers.items)
            };
            if interest == Interest::None
                && std::mem::take(&mut prefixed)
                && word.len() <= MAX_WORD_BYTES
            {
                interest = Interest::Context;
            }
            // Spelled letters may turn out to be a prefix too.
            prefixed |=
                interest == Interest::Prefix || last == Interest::Start && english::is_letter(word);
            if (interest == Interest::None || count == MAX_WORDS)
                && let Some(start) = start.take()
            {
                if std::mem::take(&mut active) {
                    copy_words(text, copied..start, out);
                    self.rewrite_passage(text, start..at, buffers, out);
                    copied = at;
                }
                count = 0;
            }
            if interest != Interest::None {
                start.get_or_insert(at);
                active |= !is_mark
                    && (prefixed || interest == Interest::Strong || last == Interest::Start);
                count += 1;
            }
            last = interest;
            at = end + usize::from(text.as_bytes().get(end) == Some(&b' '));
        }
        let start = start.filter(|_| active).unwrap_or(text.len());
        copy_words(text, copied..start, out);
        if active {
            self.rewrite_passage(text, start..text.len(), buffers, out);
        }
    }

    /// Where the word at `start` ends. In an unspaced language each such character is a word.
    #[inline]
    fn word_end(&self, text: &str, start: usize) -> usize {
        let rest = &text[start..];
        let length = if self.lexicon.options.unspaced {
            match rest
                .char_indices()
                .find(|&(_, c)| c == ' ' || class(c) == Class::Unspaced)
            {
                Some((0, c)) => Some(c.len_utf8()),
                found => found.map(|(at, _)| at),
            }
        } else {
            // A word's length is unpredictable, so eight bytes are searched without a branch.
            let spaces = rest.as_bytes().first_chunk().map_or(0, |&bytes| {
                let zeroed = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([b' '; 8]);
                zeroed.wrapping_sub(u64::from_le_bytes([1; 8]))
                    & !zeroed
                    & u64::from_le_bytes([0x80; 8])
            });
            match spaces {
                0 => rest.bytes().position(|byte| byte == b' '),
                _ => Some(spaces.trailing_zeros() as usize / 8),
            }
        };
        start + length.unwrap_or(rest.len())
    }

    #[inline]
    fn interest(&self, word: &str, items: &mut Vec<Item>) -> Interest {
        let lexicon = self.lexicon;
        let is_letter = lexicon.options.english && english::is_letter(word);
        match lexicon.get(word) {
            Some(entry) if entry.roles.prefix => Interest::Prefix,
            Some(entry) if entry.roles.acts_alone() => Interest::Strong,
            Some(entry) if entry.longer.is_empty() && !is_letter => Interest::Context,
            Some(_) => Interest::Start,
            None if word.len() > MAX_WORD_BYTES => Interest::None,
            None if is_letter => Interest::Start,
            // The letters after digits may be a prefix.
            None if word.bytes().any(|byte| byte.is_ascii_digit()) => {
                if word.ends_with(char::is_alphabetic) {
                    Interest::Prefix
                } else {
                    Interest::Strong
                }
            }
            None if lexicon.has_morphemes() => {
                items.clear();
                match split_compound(word, lexicon, &numbers::plain_item(0, Gap::Space), items) {
                    true => Interest::Strong,
                    false if lexicon.options.hyphen_ordinal => Interest::Context,
                    false => Interest::None,
                }
            }
            None => Interest::None,
        }
    }

    fn rewrite_passage(
        &self,
        text: &str,
        range: Range<usize>,
        buffers: &mut Buffers,
        out: &mut Rewrite,
    ) {
        buffers.passage.clear();
        let mut at = range.start;
        let gap_at = |at: usize| {
            if at == 0 || text.as_bytes()[at - 1] == b' ' {
                Gap::Space
            } else {
                Gap::Glued
            }
        };
        let mut gap = gap_at(at);
        while at < range.end {
            let end = self.word_end(text, at);
            let next = end + usize::from(text.as_bytes().get(end) == Some(&b' '));
            gap = match &text[at..end] {
                PAUSE => Gap::Pause,
                HYPHEN => Gap::Hyphen,
                word => {
                    buffers.passage.push(word, Span::of(at..end), gap);
                    gap_at(next)
                }
            };
            at = next;
        }
        for _ in 0..MAX_ROUNDS {
            buffers.previous.clear();
            buffers
                .previous
                .keep(&buffers.passage, 0..buffers.passage.len());
            let had_marks = buffers
                .passage
                .words
                .iter()
                .any(|word| matches!(word.gap, Gap::Pause | Gap::Hyphen));
            self.round(buffers);
            // The output keeps no marks, so it must also stand without them.
            buffers
                .passage
                .words
                .iter_mut()
                .for_each(|word| word.gap = Gap::Space);
            if !had_marks && buffers.passage.reads_like(&buffers.previous) {
                break;
            }
        }
        // Characters of an unspaced script that no rule touched stay together.
        let is_unspaced = |word: &str| word.starts_with(|c| class(c) == Class::Unspaced);
        for (at, word) in buffers.passage.words.iter().enumerate() {
            let (new, source) = (buffers.passage.word(at), word.source.range());
            if !(is_unspaced(new)
                && gap_at(source.start) == Gap::Glued
                && out.text().chars().next_back().map(class) == Some(Class::Unspaced))
            {
                out.end_word();
            }
            if text.get(source.clone()) == Some(new) {
                out.copy(text, source)
            } else {
                out.put(new, source)
            }
        }
        if gap != Gap::Glued || out.text().chars().next_back().map(class) != Some(Class::Unspaced) {
            out.end_word();
        }
    }

    /// Applies each rule once.
    fn round(
        &self,
        Buffers {
            passage,
            spare,
            items,
            ..
        }: &mut Buffers,
    ) {
        let Self { lexicon, parts } = *self;
        let english = lexicon.options.english;
        let mut apply =
            |wanted: bool, passage: &mut Passage, rule: &mut dyn FnMut(&Passage, &mut Passage)| {
                if wanted {
                    spare.clear();
                    rule(passage, spare);
                    std::mem::swap(passage, spare);
                }
            };
        let digits = |passage: &Passage| parts.numbers && passage.has_digits();
        let several = |passage: &Passage| passage.len() > 1;
        apply(digits(passage), passage, &mut |from, to| {
            wording::cut_digits(from, lexicon, to)
        });
        apply(true, passage, &mut |from, to| {
            wording::rewrite(from, lexicon, parts, to)
        });
        apply(
            english && parts.wording && several(passage),
            passage,
            &mut english::join_letters,
        );
        apply(
            english && parts.wording && several(passage),
            passage,
            &mut |from, to| english::join_prefixes(from, lexicon, to),
        );
        let is_numeral = |at: usize| {
            lexicon
                .get(passage.word(at))
                .is_some_and(|entry| entry.roles.numeral.is_some())
        };
        if !parts.numbers
            || english
                && !passage.has_digits()
                && !(0..passage.len()).any(is_numeral)
                && !passage.has_word("dollar")
        {
            return;
        }
        apply(english && several(passage), passage, &mut |from, to| {
            english::spell_digits(from, lexicon, to)
        });
        apply(
            lexicon.options.decimal_comma && digits(passage),
            passage,
            &mut digit_strings::join_thousands,
        );
        apply(true, passage, &mut |from, to| {
            numbers::rewrite(from, lexicon, items, to)
        });
        if several(passage) {
            apply(true, passage, &mut digit_strings::join_digits);
            apply(true, passage, &mut |from, to| {
                digit_strings::join_groups(from, false, to)
            });
            apply(english, passage, &mut english::ranges_and_hours);
            apply(english, passage, &mut english::join_pairs);
            apply(true, passage, &mut |from, to| {
                digit_strings::join_groups(from, true, to)
            });
            apply(english, passage, &mut |from, to| {
                english::dates(from, lexicon, to)
            });
        }
    }
}

/// Copies the words in `range`, without the marks.
fn copy_words(text: &str, range: Range<usize>, out: &mut Rewrite) {
    let mut at = range.start;
    while let Some(mark) = memchr::memchr2(
        PAUSE.as_bytes()[0],
        HYPHEN.as_bytes()[0],
        &text.as_bytes()[at..range.end],
    ) {
        out.copy(text, at..at + mark);
        at += mark + 1;
        at += usize::from(text[at..range.end].starts_with(' '));
    }
    out.copy(text, at..range.end);
}
