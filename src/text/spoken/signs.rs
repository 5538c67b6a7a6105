//! What a word tells of the rules that may apply around it, so that the others are not run.

use std::ops::{BitOr, BitOrAssign, Range};

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::lexicon::{Entry, Lexicon};
use crate::simd::{low_bits, portable};
use crate::text::word_table::WordTable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Signs(u16);

impl Signs {
    /// The table has it, if only as the neighbour of another word.
    pub(super) const KNOWN: Signs = Signs(1);
    pub(super) const DIGITS: Signs = Signs(1 << 1);
    pub(super) const NUMERAL: Signs = Signs(1 << 2);
    /// A phrase or a filler by itself.
    pub(super) const REWRITTEN: Signs = Signs(1 << 3);
    pub(super) const MEASURE: Signs = Signs(1 << 4);
    /// The first word of a longer form.
    pub(super) const BEGINS: Signs = Signs(1 << 5);
    pub(super) const LETTER: Signs = Signs(1 << 6);
    pub(super) const PREFIX: Signs = Signs(1 << 7);
    pub(super) const MONTH: Signs = Signs(1 << 8);
    /// It may stand for a digit, or repeat one.
    pub(super) const SPELLS: Signs = Signs(1 << 9);

    #[inline(always)]
    pub(super) fn any(self, of: Signs) -> bool {
        self.0 & of.0 != 0
    }

    #[inline(always)]
    fn only_if(self, holds: bool) -> Signs {
        Signs(self.0 * u16::from(holds))
    }
}

impl BitOr for Signs {
    type Output = Signs;

    #[inline(always)]
    fn bitor(self, other: Signs) -> Signs {
        Signs(self.0 | other.0)
    }
}

impl BitOrAssign for Signs {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Signs) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Meaning {
    pub entry: Option<&'static Entry>,
    pub signs: Signs,
}

/// A lexicon's words, made quick to look up.
pub(super) struct Index {
    pub lexicon: &'static Lexicon,
    table: WordTable<Meaning>,
}

impl Index {
    pub(super) fn new(lexicon: &'static Lexicon) -> Self {
        let english = lexicon.options.english;
        let meanings = lexicon.entries().map(|(word, entry)| {
            let roles = &entry.roles;
            let signs = Signs::KNOWN
                | Signs::DIGITS.only_if(word.bytes().any(|byte| byte.is_ascii_digit()))
                | Signs::NUMERAL.only_if(roles.numeral.is_some() || english && word == "dollar")
                | Signs::REWRITTEN.only_if(roles.phrase.is_some() || roles.filler)
                | Signs::MEASURE.only_if(roles.measure.is_some())
                | Signs::BEGINS.only_if(!entry.longer.is_empty())
                | Signs::LETTER.only_if(english && super::english::is_letter(word))
                | Signs::PREFIX.only_if(roles.prefix)
                | Signs::MONTH.only_if(roles.month)
                | Signs::SPELLS.only_if(roles.repeat.is_some() || matches!(word, "oh" | "o"));
            (
                word,
                Meaning {
                    entry: Some(entry),
                    signs,
                },
            )
        });
        Self {
            lexicon,
            table: WordTable::new(meanings.collect()),
        }
    }

    /// The meaning of `text[word]`.
    #[inline(always)]
    pub(super) fn get(&self, text: &str, word: Range<usize>) -> Meaning {
        if let Some(meaning) = self.table.get(text, word.clone()) {
            return meaning;
        }
        // Most words are short, and a loop over their bytes would be mispredicted at its end.
        let bytes = &text.as_bytes()[word.start..];
        let has_digits = match bytes.first_chunk::<16>() {
            Some(&head) if word.len() <= 16 => {
                let digits = (u8x16::simd_from(portable(), head) - b'0')
                    .simd_lt(10)
                    .to_bitmask();
                digits & low_bits(word.len()) != 0
            }
            _ => bytes[..word.len()].iter().any(u8::is_ascii_digit),
        };
        Meaning {
            entry: None,
            signs: Signs::DIGITS.only_if(has_digits),
        }
    }
}
