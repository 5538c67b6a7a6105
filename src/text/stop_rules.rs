//! What the stages would do to a character of [prose](super::prose), where its two neighbours settle that.

use super::chars::{Class, Traits};
use super::encodings::is_pair;
use super::fold_segments::is_special;
use super::normal_forms::Equivalence::Canonical;
use super::normal_forms::{compose, decompose};
use super::quotes::is_hebrew;
use super::steps::{Apostrophes, Form, Hyphens, Punctuation, Steps};

/// What becomes of the character at a stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// It is written as another.
    Into(char),
    /// It goes, and ends the word.
    Boundary,
}

/// `None` if only the stages can tell. The neighbours are as written, or spaces at the ends.
#[inline(never)]
pub(super) fn change_at_stop(before: char, c: char, after: char, steps: &Steps) -> Option<Change> {
    let is_letter = |c| Traits::of(c).class() == Class::Letter;
    let removes = steps.punctuation == Punctuation::Remove;
    let is_boundary = match c {
        ' ' | '\t' | '\n' | '\r' => true,
        '\'' if is_letter(before) && is_letter(after) => return Some(Change::None),
        '’' if steps.apostrophes == Apostrophes::Unify => {
            return (is_letter(before) && is_letter(after)).then_some(Change::Into('\''));
        }
        '-' => removes && steps.hyphens == Hyphens::Split && is_letter(before),
        // Before a digit these may be part of a number, and a stop before a letter of initials.
        '.' => removes && after.is_ascii() && !after.is_ascii_alphanumeric(),
        ',' | ':' | '，' | '：' => removes && !after.is_ascii_digit(),
        // After a digit these may be inches, and before a Hebrew letter part of an acronym.
        '"' | '“' | '”' => {
            removes
                && !before.is_ascii_digit()
                && !Traits::of(after).folded().is_some_and(is_hebrew)
        }
        '?' | '!' | ';' | '(' | ')' | '_' => removes,
        '¡' | '«' | '»' | '¿' | '،' | '؛' | '؟' | '।' | '॥' | '—' | '„' | '…' => {
            removes
        }
        '、' | '。' | '〈'..='】' | '・' | '！' | '（' | '）' | '；' | '？' => removes,
        _ if c.is_ascii() => false,
        _ => return change_of_letter(before, c, after, steps),
    };
    is_boundary.then_some(Change::Boundary)
}

/// The rule for a character beyond ASCII that is no mark of punctuation.
fn change_of_letter(before: char, c: char, after: char, steps: &Steps) -> Option<Change> {
    let traits = Traits::of(c);
    let folded = traits.folded()?;
    // Digits of other scripts would change what the marks beside them do.
    if traits.class() >= Class::Digit || is_special(c, steps) || is_special(folded, steps) {
        return None;
    }
    let before = Traits::of(before).folded().unwrap_or(before);
    let [earlier_class, class] = [before, c].map(|c| Traits::of(c).combining_class());
    if is_pair(before, folded, steps.spelling) || is_pair(folded, after, steps.spelling) {
        return None;
    }
    if traits.is_inert() {
        return (class == 0 || class >= earlier_class).then_some(Change::None);
    }
    if folded != c {
        let is_simple = steps.form == Form::Nfkc
            && traits.begins_segment()
            && Traits::of(folded).is_inert()
            && Traits::of(folded).class() == traits.class()
            && !folded.is_ascii()
            && folded.len_utf8() <= c.len_utf8();
        return is_simple.then_some(Change::Into(folded));
    }
    // A nukta and some Indic vowel signs compose with a few letters, and stay after the others.
    let is_whole = |c: char| {
        let mut is_whole = true;
        decompose(c, Canonical, &mut |part| is_whole &= part == c);
        is_whole
    };
    let is_indic = ('\u{900}'..='\u{dff}').contains(&c);
    let stays = is_indic && earlier_class == 0 && is_whole(before) && is_whole(c);
    (stays && compose(before, c).is_none()).then_some(Change::None)
}
