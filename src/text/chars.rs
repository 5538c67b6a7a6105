//! What the normaliser needs to know of a character, worked out on first sight and remembered.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory as Gc, GeneralCategoryGroup};

use super::fold::Folder;
use super::normal_forms::Equivalence::Compatible;
use super::normal_forms::{combines_backwards, combining_class, decompose, is_always_composed};
use super::properties::{graphemes, is_invisible, keeps_its_form, narrow_bracket};
use super::scripts::is_unspaced;
use super::steps::Steps;

/// A character's part in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    /// Also whatever Unicode does not know, so that it is never dropped.
    Letter,
    /// A letter of a script written without spaces.
    Unspaced,
    Mark,
    /// Digits, powers and fractions.
    Digit,
    Space,
    Apostrophe,
    Hyphen,
    Currency,
    /// Percent, per mille and degree: read after a number.
    Suffix,
    /// Read aloud wherever it stands.
    Symbol,
    /// Punctuation, and pictures and controls, which are not heard either.
    Silent,
}

impl Class {
    const ALL: [Class; 11] = {
        use Class::*;
        [
            Letter, Unspaced, Mark, Digit, Space, Apostrophe, Hyphen, Currency, Suffix, Symbol,
            Silent,
        ]
    };

    #[inline(always)]
    pub(super) fn is_word(self) -> bool {
        self <= Class::Digit
    }
}

#[derive(Clone, Copy)]
pub(super) struct Traits(u64);

const FOLDED: u64 = (1 << 21) - 1;
const CLASS_SHIFT: u32 = 21;
const KNOWN: u64 = 1 << 25;
const BEGINS_SEGMENT: u64 = 1 << 26;
const INERT: u64 = 1 << 27;
const STANDS_ALONE: u64 = 1 << 28;
const EXTENDS: u64 = 1 << 29;
const SIMPLY_CUT: u64 = 1 << 30;
const COMBINING_SHIFT: u32 = 32;

/// Zero until first used, so untouched pages cost nothing. Racing threads store the same value.
static SEEN: [AtomicU64; 0x30000] = [const { AtomicU64::new(0) }; 0x30000];

impl Traits {
    #[inline(always)]
    pub(super) fn of(c: char) -> Self {
        match SEEN.get(c as usize).map(|slot| slot.load(Relaxed)) {
            Some(bits) if bits != 0 => Self(bits),
            _ => Self::work_out(c),
        }
    }

    #[cold]
    fn work_out(c: char) -> Self {
        let mut folder = Folder::default();
        let mut folded = folder
            .fold(c.encode_utf8(&mut [0; 4]), &Steps::BASIC)
            .chars();
        let folded = folded.next().filter(|_| folded.next().is_none());
        let mut first = None;
        decompose(c, Compatible, &mut |part| first = first.or(Some(part)));
        let first = first.filter(|_| !keeps_its_form(c)).unwrap_or(c);
        let normal =
            keeps_its_form(c) || narrow_bracket(c).is_some() || is_always_composed(c, Compatible);
        let begins_segment =
            combining_class(first) == 0 && !combines_backwards(first) && !is_invisible(c);
        // Between these, a character shows whether it joins what is before it, after it, or itself.
        let count = |around: char| graphemes(&String::from_iter([around, c, c, around])).count();
        let splits_after = |around: char| {
            let probe = String::from_iter([around, c, around]);
            graphemes(&probe).nth(1) == Some(&probe[..around.len_utf8()]) && count(around) == 2
        };
        let flag = |set: bool, bit: u64| if set { bit } else { 0 };
        let class = classify(c);
        let is_inert = c.is_ascii() || (normal && folded == Some(c));
        let stands_alone = count('क') == 4 && count('\u{301}') == 3;
        let is_simple = class == Class::Unspaced && stands_alone && c.len_utf8() == 3;
        let bits = KNOWN
            | folded.map_or(0, u64::from)
            | (class as u64) << CLASS_SHIFT
            | u64::from(combining_class(c)) << COMBINING_SHIFT
            | flag(begins_segment, BEGINS_SEGMENT)
            | flag(is_inert, INERT)
            | flag(stands_alone, STANDS_ALONE)
            | flag(is_simple, SIMPLY_CUT)
            | flag(
                class == Class::Mark && splits_after('क') && splits_after('🙂'),
                EXTENDS,
            );
        if let Some(slot) = SEEN.get(c as usize) {
            slot.store(bits, Relaxed);
        }
        Self(bits)
    }

    #[inline(always)]
    pub(super) fn class(self) -> Class {
        Class::ALL[((self.0 >> CLASS_SHIFT & 15) as usize).min(Class::ALL.len() - 1)]
    }

    /// Nothing before the character can combine with it or with what follows it.
    #[inline(always)]
    pub(super) fn begins_segment(self) -> bool {
        self.0 & BEGINS_SEGMENT != 0
    }

    /// Folding leaves the character as it is, ASCII case aside.
    #[inline(always)]
    pub(super) fn is_inert(self) -> bool {
        self.0 & INERT != 0
    }

    /// Two such characters never share a grapheme, and each takes the marks that follow it.
    #[inline(always)]
    pub(super) fn stands_alone(self) -> bool {
        self.0 & STANDS_ALONE != 0
    }

    /// A mark that joins the grapheme before it and never the character after it.
    #[inline(always)]
    pub(super) fn extends(self) -> bool {
        self.0 & EXTENDS != 0
    }

    /// Three bytes of a script written without spaces, which stand alone.
    pub(super) fn is_simply_cut(self) -> bool {
        self.0 & SIMPLY_CUT != 0
    }

    #[inline(always)]
    pub(super) fn combining_class(self) -> u8 {
        (self.0 >> COMBINING_SHIFT) as u8
    }

    /// What `basic` folds the character to on its own, if that is one character.
    #[inline(always)]
    pub(super) fn folded(self) -> Option<char> {
        char::from_u32((self.0 & FOLDED) as u32).filter(|&c| c != '\0')
    }
}

/// Out of line, since the rules for marks ask in dozens of places. Loops over whole texts use [`Traits`].
#[inline(never)]
pub(super) fn class(c: char) -> Class {
    Traits::of(c).class()
}

/// Whether the last letter of `text` is of a script written without spaces.
#[inline(never)]
pub(super) fn ends_unspaced(text: &str) -> bool {
    text.chars()
        .rev()
        .map(class)
        .find(|&class| class != Class::Mark)
        == Some(Class::Unspaced)
}

fn classify(c: char) -> Class {
    const LETTERS: GeneralCategoryGroup =
        GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::LetterNumber);
    match c {
        _ if c.is_whitespace() => return Class::Space,
        '\'' | '’' | '‘' | '‛' | 'ʼ' | 'ʻ' | 'ʹ' | 'ʽ' | '`' | '´' | '′' | '＇' | '｀' | '׳'
        | '՚' => {
            return Class::Apostrophe;
        }
        '-' | '‐' | '‑' | '־' => return Class::Hyphen,
        '%' | '‰' | '‱' | '°' | '٪' => return Class::Suffix,
        '&' | '@' | '#' | '§' | '¶' | '№' | '♭' | '♮' | '𝄪' | '𝄫' | '⌀' | '✕' | '✖' | '➕'
        | '➖' | '➗' => return Class::Symbol,
        '⁺'..='⁾' | '₊'..='₎' => return Class::Digit,
        '|' | '~' | '▷' | '◁' => return Class::Silent,
        'ー' | 'ｰ' | '〆' => return Class::Unspaced,
        char::REPLACEMENT_CHARACTER => return Class::Letter,
        _ => {}
    }
    match CodePointMapData::<Gc>::new().get(c) {
        Gc::NonspacingMark | Gc::SpacingMark | Gc::EnclosingMark | Gc::Format => Class::Mark,
        Gc::DecimalNumber | Gc::OtherNumber => Class::Digit,
        Gc::CurrencySymbol => Class::Currency,
        Gc::MathSymbol => Class::Symbol,
        Gc::Unassigned | Gc::PrivateUse => Class::Letter,
        Gc::OtherSymbol => Class::Silent,
        category if !LETTERS.contains(category) => Class::Silent,
        _ if is_unspaced(c) => Class::Unspaced,
        _ => Class::Letter,
    }
}
