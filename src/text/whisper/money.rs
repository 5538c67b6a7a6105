//! Cents, and the signs that are left with no number.

use std::ops::Range;

use super::edit::{Edit, char_at, places};
use super::python::ends_word;

pub(super) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '£' | '€' | '¢')
}

/// Whether `byte` may begin a currency sign.
#[inline]
pub(super) fn may_be_currency(byte: u8) -> bool {
    (byte == b'$') | (byte == "£".as_bytes()[0]) | (byte == "€".as_bytes()[0])
}

/// The signs of whole units of money.
fn units(text: &str) -> impl Iterator<Item = Range<usize>> {
    let signs = places(text, |_, byte| may_be_currency(byte)).map(|at| char_at(text, at));
    signs.filter_map(|(c, range)| (is_currency(c) && c != '¢').then_some(range))
}

fn digits_at(text: &str, at: usize) -> Range<usize> {
    at..at + text[at..].bytes().take_while(u8::is_ascii_digit).count()
}

/// One or two digits that end a word.
fn cents_at(text: &str, at: usize) -> Option<Range<usize>> {
    Some(digits_at(text, at)).filter(|it| matches!(it.len(), 1 | 2) && ends_word(text, it.end))
}

/// `$2 and ¢7` becomes `$2.07`.
pub(super) fn join_cents(edit: &mut Edit) {
    let text = edit.text;
    for sign in units(text) {
        let whole = digits_at(text, sign.end);
        let rest = &text[whole.end..];
        if let Some(rest) = rest.strip_prefix(" ¢").or(rest.strip_prefix(" and ¢"))
            && let Some(cents) = cents_at(text, text.len() - rest.len())
            && !whole.is_empty()
        {
            edit.replace(whole.end..cents.start, &".0"[..3 - cents.len()]);
        }
    }
}

/// `$0.07` becomes `¢7`. Any character passes for the point.
pub(super) fn only_cents(edit: &mut Edit) {
    let text = edit.text;
    for sign in units(text) {
        if let Some(rest) = text[sign.end..].strip_prefix('0')
            && let Some(rest) = rest.strip_prefix(|_| true)
            && let Some(cents) = cents_at(text, text.len() - rest.len())
            && !edit.has_passed(sign.start)
        {
            let padded = cents.len() == 2 && rest.starts_with('0');
            edit.replace(sign.start..cents.start + usize::from(padded), "¢");
        }
    }
}

/// Drops a stop or a currency sign before anything but a digit, and `%` after anything but one.
/// At the end of the text the first kind stays, and at its start the second.
pub(super) fn drop_stray_signs(edit: &mut Edit) {
    let text = edit.text;
    let is_other = |c: char| !c.is_ascii_digit();
    // The character after a dropped sign is spent, and cannot begin a match of the same kind.
    let (mut after_prefix, mut after_percent) = (None, None);
    for at in places(text, |_, byte| {
        (byte == b'.') | (byte == b'%') | may_be_currency(byte)
    }) {
        let (c, range) = char_at(text, at);
        let (is_stray, spent) = match c {
            '%' => (text[..at].ends_with(is_other), &mut after_percent),
            _ if c == '.' || is_currency(c) => {
                (text[range.end..].starts_with(is_other), &mut after_prefix)
            }
            _ => continue,
        };
        if is_stray && *spent != Some(at) {
            *spent = Some(range.end);
            edit.gap(range);
        }
    }
}
