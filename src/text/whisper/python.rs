//! Characters as Python 3.11 sees them, with Unicode 14's view of those that have changed since.

use icu_casemap::CaseMapper;
use icu_properties::props::{CaseIgnorable, Cased, GeneralCategory as Gc, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

/// A spacing mark since Unicode 16.
const AHOM_MEDIAL_RA: char = '\u{1171e}';

pub(super) fn category(c: char) -> Gc {
    match c {
        AHOM_MEDIAL_RA => Gc::NonspacingMark,
        _ => CodePointMapData::<Gc>::new().get(c),
    }
}

/// `\s`, which takes in the four ASCII separators.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

/// `\d`.
#[inline]
pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || !c.is_ascii() && category(c) == Gc::DecimalNumber
}

/// The ASCII form of a `\d`. Unicode lays digits out in runs from zero to nine.
pub(super) fn ascii_digit(digit: char) -> u8 {
    let below = ('\0'..digit).rev().take_while(|&c| is_digit(c)).count();
    b'0' + (below % 10) as u8
}

/// `\w`, which leaves out marks.
pub(super) fn is_word(c: char) -> bool {
    let group = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number);
    c == '_' || group.contains(category(c))
}

/// `\b` before a word.
pub(super) fn begins_word(text: &str, at: usize) -> bool {
    !text[..at].ends_with(is_word)
}

/// `\b` after a word.
pub(super) fn ends_word(text: &str, at: usize) -> bool {
    !text[at..].starts_with(is_word)
}

/// `str.lower` for all but `İ` and a final `Σ`.
pub(super) fn lower(c: char) -> char {
    CaseMapper::new().simple_lowercase(c)
}

/// Whether a sigma between these texts takes its final form.
pub(super) fn is_final_sigma(before: &str, after: &str) -> bool {
    // One copy for both directions.
    #[inline(never)]
    fn meets_cased(mut chars: &mut dyn Iterator<Item = char>) -> bool {
        let counts = |&c: &char| {
            c != AHOM_MEDIAL_RA && !CodePointSetData::new::<CaseIgnorable>().contains(c)
        };
        // `ʕ` was a lower-case letter until Unicode 17.
        let is_cased = |c| c == 'ʕ' || CodePointSetData::new::<Cased>().contains(c);
        Iterator::find(&mut chars, counts).is_some_and(is_cased)
    }
    meets_cased(&mut before.chars().rev()) && !meets_cased(&mut after.chars())
}
