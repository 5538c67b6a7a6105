//! Facts about characters that folding itself needs, and that so cannot come from [`chars`](super::chars).

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory as Gc};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_segmentation::UnicodeSegmentation;

use super::normal_forms::Equivalence::Canonical;
use super::normal_forms::is_always_composed;

/// The ASCII form of a full-width or small bracket of the kinds that tags have.
#[inline]
pub(super) fn narrow_bracket(c: char) -> Option<&'static str> {
    match c {
        '［' | '﹇' => Some("["),
        '］' | '﹈' => Some("]"),
        '＜' | '﹤' => Some("<"),
        '＞' | '﹥' => Some(">"),
        _ => None,
    }
}

/// Soft hyphens, joiners, direction marks, byte order marks and their like.
// It is seldom asked, but from many places.
#[inline(never)]
pub(super) fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// Characters whose compatibility form would change a value (`10²` to `102`), add a word (`™` to
/// `tm`), or split one Thai or Lao letter in two.
pub(super) fn keeps_its_form(c: char) -> bool {
    let category = CodePointMapData::<Gc>::new().get(c);
    matches!(c, '⁺'..='⁾' | '₊'..='₎' | '™' | '℠' | '№' | '″' | '\u{e33}' | '\u{eb3}')
        || category == Gc::OtherNumber
        || (category == Gc::ModifierSymbol && is_always_composed(c, Canonical))
}

/// The extended grapheme clusters of `text`.
pub(super) fn graphemes(mut text: &str) -> impl Iterator<Item = &str> {
    // Out of line, so that the library holds the rules once.
    #[inline(never)]
    fn first(text: &str) -> Option<&str> {
        text.graphemes(true).next()
    }
    std::iter::from_fn(move || first(text).inspect(|grapheme| text = &text[grapheme.len()..]))
}
