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
mod signs;
mod wording;

use std::hint::select_unpredictable;
use std::ops::Range;

use self::cardinal::{Item, split_compound};
pub(crate) use self::languages::digest;
use self::passage::{Gap, Passage};
use self::signs::{Index, Meaning, Signs};
use super::chars::{Class, Traits, class};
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
    /// The steps part words at apostrophes, so `re` may be the end of `we're`.
    pub split_clitics: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Spoken {
    index: &'static Index,
    parts: Parts,
    /// The text in hand may hold a script written without spaces.
    unspaced: bool,
}

/// Reusable memory for passages.
#[derive(Default)]
pub(super) struct Buffers {
    passage: Passage,
    previous: String,
    spare: Passage,
    items: Vec<Item>,
}

impl Spoken {
    pub(crate) fn new(language: &str, parts: Parts) -> Result<Self> {
        Ok(Self {
            index: languages::index(language)?,
            parts,
            unspaced: false,
        })
    }

    /// Rewrites words that are joined by single spaces, and drops the marks among them.
    pub(super) fn rewrite(mut self, text: &str, buffers: &mut Buffers, out: &mut Rewrite) {
        // Such scripts take three bytes or more to a character.
        self.unspaced = text.bytes().fold(0, u8::max) >= 0xE0;
        // The text before `copied` is written. A passage begins at `start`, if one is open.
        let (mut copied, mut start, mut at) = (0, 0, 0);
        let (mut active, mut count, mut last) = (false, 0, Meaning::default());
        // After a prefix, the next plain word belongs to the passage too.
        let mut prefixed = false;
        while at < text.len() {
            let end = self.word_end(text, at);
            let word = at..end;
            at = end + usize::from(text.as_bytes().get(end) == Some(&b' '));
            if matches!(&text.as_bytes()[word.clone()], [mark] if [PAUSE, HYPHEN].iter().any(|known| known.as_bytes()[0] == *mark))
            {
                continue;
            }
            let meaning = self.meaning(text, word.clone(), &mut buffers.items);
            let signs = meaning.signs;
            let belongs = word.len() <= MAX_WORD_BYTES
                && (signs != Signs::default() || std::mem::take(&mut prefixed));
            if active && (!belongs || count >= MAX_WORDS) {
                copy_words(text, copied..start, out);
                self.rewrite_passage(text, start..word.start, buffers, out);
                (copied, active, count) = (word.start, false, 0);
            }
            // Plain and known words alternate unpredictably, so this much takes no branch.
            count = select_unpredictable(belongs && count < MAX_WORDS, count + 1, 0);
            start = select_unpredictable(count == 1, word.start, start);
            let spelled = signs.any(Signs::LETTER) & last.signs.any(Signs::LETTER);
            let strong =
                signs.any(Signs::DIGITS | Signs::NUMERAL | Signs::REWRITTEN | Signs::PREFIX);
            let continues = signs.any(Signs::KNOWN) & last.signs.any(Signs::BEGINS);
            if (strong | spelled | continues) & (count > 0) {
                let word = &text[word];
                active |= strong
                    || spelled
                    || last
                        .entry
                        .is_some_and(|entry| entry.longer.iter().any(|form| form.0[0] == word));
                // Spelled letters, or those after digits, may turn out to be a prefix too.
                prefixed |= signs.any(Signs::PREFIX)
                    || spelled
                    || signs.any(Signs::DIGITS) && word.ends_with(char::is_alphabetic);
            }
            last = meaning;
        }
        let start = if active { start } else { text.len() };
        copy_words(text, copied..start, out);
        if active {
            self.rewrite_passage(text, start..text.len(), buffers, out);
        }
    }

    /// Where the word at `start` ends. Each character of an unspaced script is a word, in any language.
    #[inline(always)]
    fn word_end(&self, text: &str, start: usize) -> usize {
        let rest = &text[start..];
        let length = if self.unspaced {
            match rest
                .char_indices()
                .find(|&(_, c)| c == ' ' || Traits::of(c).class() == Class::Unspaced)
            {
                // With its marks.
                Some((0, _)) => rest
                    .char_indices()
                    .skip(1)
                    .find_map(|(at, c)| (class(c) != Class::Mark).then_some(at)),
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

    #[inline(always)]
    fn meaning(&self, text: &str, word: Range<usize>, items: &mut Vec<Item>) -> Meaning {
        let (lexicon, mut meaning) = (self.index.lexicon, self.index.get(text, word.clone()));
        if lexicon.has_morphemes() && !meaning.signs.any(Signs::NUMERAL | Signs::DIGITS) {
            items.clear();
            if split_compound(
                &text[word],
                lexicon,
                &numbers::plain_item(0, Gap::Space),
                items,
            ) {
                meaning.signs |= Signs::NUMERAL;
            } else if lexicon.options.hyphen_ordinal {
                meaning.signs |= Signs::KNOWN;
            }
        }
        meaning
    }

    fn rewrite_passage(
        &self,
        text: &str,
        range: Range<usize>,
        buffers: &mut Buffers,
        out: &mut Rewrite,
    ) {
        buffers.passage.begin(self.index);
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
                _ if self.is_stutter(text, at..end, &buffers.passage) => gap,
                word => {
                    buffers.passage.push(word, Span::of(at..end), gap);
                    gap_at(next)
                }
            };
            at = next;
        }
        for _ in 0..MAX_ROUNDS {
            buffers.previous.clear();
            buffers.previous.push_str(buffers.passage.text());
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
            if !had_marks && buffers.passage.text() == buffers.previous {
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

    /// Whether `word` is the second of `we had uh uh a good year`. With a hyphen between the two, or
    /// a pause or an end of the text beside them, they may be an answer.
    #[inline]
    fn is_stutter(&self, text: &str, word: Range<usize>, passage: &Passage) -> bool {
        let last = passage.len().wrapping_sub(1);
        if !self.parts.fillers || !passage.roles(last).is_some_and(|roles| roles.stutter) {
            return false;
        }
        let (before, after) = (text[..word.start].trim_end(), text[word.end..].trim_start());
        let earlier = before.strip_suffix(&text[word.clone()]).map(str::trim_end);
        passage.word(last) == &text[word]
            && earlier.is_some_and(|earlier| !earlier.is_empty() && !earlier.ends_with(PAUSE))
            && !after.is_empty()
            && !after.starts_with(PAUSE)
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
        let (Self { index, parts, .. }, lexicon) = (*self, self.index.lexicon);
        let english = lexicon.options.english;
        // A rule runs if it is wanted and the passage shows one of its signs, in at least so many words.
        macro_rules! apply {
            ($wanted:expr, $signs:expr, $words:literal, $rule:expr) => {
                if $wanted && passage.signs.any($signs) && passage.len() >= $words {
                    spare.begin(index);
                    $rule(&*passage, &mut *spare);
                    std::mem::swap(passage, spare);
                }
            };
        }
        let (digits, wording) = (
            Signs::DIGITS,
            Signs::REWRITTEN | Signs::MEASURE | Signs::BEGINS,
        );
        apply!(parts.numbers, digits, 1, |from, to| wording::cut_digits(
            from, lexicon, to
        ));
        apply!(true, wording, 1, |from, to| wording::rewrite(
            from, parts, to
        ));
        apply!(parts.wording, Signs::LETTER, 2, english::join_letters);
        apply!(parts.wording, Signs::PREFIX, 2, |from, to| {
            english::join_prefixes(from, parts, to)
        });
        // Elsewhere a number may hide in a compound or in a form of several words.
        if !parts.numbers || english && !passage.signs.any(digits | Signs::NUMERAL) {
            return;
        }
        apply!(english, Signs::SPELLS, 2, |from, to| english::spell_digits(
            from, lexicon, to
        ));
        apply!(
            lexicon.options.decimal_comma,
            digits,
            2,
            digit_strings::join_thousands
        );
        spare.begin(index);
        numbers::rewrite(passage, lexicon, items, spare);
        std::mem::swap(passage, spare);
        if passage.has_neighbouring_numbers() {
            apply!(true, digits, 2, digit_strings::join_digits);
            apply!(true, digits, 2, |from, to| digit_strings::join_groups(
                from, false, to
            ));
            apply!(english, digits, 2, english::ranges_and_hours);
            apply!(english, digits, 2, english::join_pairs);
            apply!(true, digits, 2, |from, to| digit_strings::join_groups(
                from, true, to
            ));
        }
        apply!(english, Signs::MONTH, 2, english::dates);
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
