//! Case, Unicode form, brackets, and which characters survive.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use icu_properties::props::{GeneralCategory as Gc, GeneralCategoryGroup as Group};

use super::edit::{Edit, char_at, is_lead, places};
use super::money::is_currency;
use super::python::{self, category, is_digit, is_space};
use crate::text::normal_forms::Equivalence::Compatible;
use crate::text::normal_forms::{Sequence, combines_backwards, combining_class, decompose};

const KNOWN: u8 = 1;
const UPPER: u8 = 2;
const DECOMPOSES: u8 = 4;
/// It may combine with what comes before it, or change places with it.
const JOINS: u8 = 8;
/// White space, a mark, a symbol or punctuation.
const PARTS_WORDS: u8 = 16;

/// Worked out on first sight. Racing threads store the same value.
#[inline]
fn flags(c: char) -> u8 {
    static SEEN: [AtomicU8; 0x20000] = [const { AtomicU8::new(0) }; 0x20000];
    #[cold]
    fn work_out(c: char) -> u8 {
        let mut first = None;
        decompose(c, Compatible, &mut |part| first = first.or(Some(part)));
        let first = first.unwrap_or(c);
        let joins = combining_class(first) != 0 || combines_backwards(first);
        let parting = Group::Mark.union(Group::Symbol).union(Group::Punctuation);
        let flag = |set: bool, bit: u8| if set { bit } else { 0 };
        let flags = KNOWN
            | flag(python::lower(c) != c, UPPER)
            | flag(first != c, DECOMPOSES)
            | flag(joins, JOINS)
            | flag(is_space(c) || parting.contains(category(c)), PARTS_WORDS);
        if let Some(slot) = SEEN.get(c as usize) {
            slot.store(flags, Relaxed);
        }
        flags
    }
    match SEEN.get(c as usize).map(|slot| slot.load(Relaxed)) {
        Some(flags) if flags != 0 => flags,
        _ => work_out(c),
    }
}

fn beyond_ascii(text: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    places(text, |_, byte| is_lead(byte)).map(|at| char_at(text, at))
}

/// Every character but ASCII letters, ASCII digits and single spaces after the first word.
fn unusual(text: &str) -> impl Iterator<Item = usize> {
    places(text, |previous, byte| {
        let usual = byte.is_ascii_alphanumeric() | (byte == b' ') & (previous != b' ');
        !usual & (byte.is_ascii() | is_lead(byte))
    })
}

pub(super) fn lower(edit: &mut Edit) {
    let text = edit.text;
    for (c, range) in beyond_ascii(text) {
        match c {
            _ if flags(c) & UPPER == 0 => {}
            'İ' => edit.replace(range, "i\u{307}"),
            'Σ' if python::is_final_sigma(&text[..range.start], &text[range.end..]) => {
                edit.replace(range, "ς");
            }
            _ => edit.replace_char(range, python::lower(c)),
        }
    }
    edit.keep(text.len());
    edit.out.make_ascii_lowercase();
}

/// Either of `[` and `<` is closed by either of `]` and `>`.
pub(super) fn drop_brackets(edit: &mut Edit) {
    let text = edit.text;
    let mut open = None;
    for at in places(text, |_, byte| matches!(byte, b'[' | b'<' | b']' | b'>')) {
        if matches!(text.as_bytes()[at], b'[' | b'<') {
            open = open.or(Some(at));
        } else if let Some(start) = open.take() {
            edit.replace(start..at + 1, "");
        }
    }
}

/// An empty pair stays, and so parts words.
pub(super) fn drop_parentheses(edit: &mut Edit) {
    let text = edit.text;
    let mut open = None;
    for at in places(text, |_, byte| matches!(byte, b'(' | b')')) {
        if text.as_bytes()[at] == b'(' {
            open = open.or(Some(at));
        } else if let Some(start) = open.take().filter(|start| start + 1 < at) {
            edit.replace(start..at + 1, "");
        }
    }
}

/// NFKC, a character and those that join it at a time.
pub(super) fn compose(edit: &mut Edit) {
    let text = edit.text;
    for (c, range) in beyond_ascii(text) {
        if flags(c) & (DECOMPOSES | JOINS) == 0 || edit.has_passed(range.start) {
            continue;
        }
        let base = text[..range.start].chars().next_back();
        let base = base.filter(|_| flags(c) & JOINS != 0);
        let rest = text[range.end..].trim_start_matches(|c| flags(c) & JOINS != 0);
        let segment = range.start - base.map_or(0, char::len_utf8)..text.len() - rest.len();
        if !edit.out.admits(&segment) {
            return;
        }
        for c in Sequence::decomposed(text[segment.clone()].chars(), Compatible).composed() {
            edit.replace_char(segment.clone(), c);
        }
    }
}

/// Every mark, symbol and punctuation mark parts words.
pub(super) fn basic(edit: &mut Edit) {
    let text = edit.text;
    for at in unusual(text) {
        let (c, range) = char_at(text, at);
        if flags(c) & PARTS_WORDS != 0 && !edit.has_passed(at) {
            edit.gap(range);
        }
    }
}

/// The same after NFKD, but accents vanish and the signs of numbers stay.
pub(super) fn english(edit: &mut Edit) {
    let text = edit.text;
    // Whisper's matches do not overlap: the character after a dropped comma or stop cannot begin
    // another match, so `1,2,3` gives `12 3` and the second stop of `..` stays.
    let (mut spent_digit_end, mut spent_stop) = (None, None);
    for at in unusual(text) {
        if edit.has_passed(at) {
            continue;
        }
        let (c, range) = char_at(text, at);
        let after = &text[range.end..];
        match c {
            ',' if after.starts_with(is_digit)
                && text[..at].ends_with(is_digit)
                && spent_digit_end != Some(at) =>
            {
                spent_digit_end = Some(char_at(text, range.end).1.end);
                edit.replace(range, "");
            }
            '.' if spent_stop != Some(at) && !after.starts_with(|c: char| c.is_ascii_digit()) => {
                spent_stop = Some(range.end);
                edit.gap(range);
            }
            _ if flags(c) & (DECOMPOSES | PARTS_WORDS) == 0 && plain_letters(c).is_none() => {}
            _ => {
                edit.replace(range.clone(), "");
                decompose(c, Compatible, &mut |part| match plain_letters(part) {
                    Some(letters) => edit.replace(range.clone(), letters),
                    None if flags(part) & PARTS_WORDS == 0
                        || matches!(part, '.' | '%')
                        || is_currency(part) =>
                    {
                        edit.replace_char(range.clone(), part);
                    }
                    None if category(part) == Gc::NonspacingMark => {}
                    None => edit.out.end_word(),
                });
                edit.close_up();
            }
        }
    }
}

/// For letters that have no decomposition. Capitals can come from one, as `Æ` does from `ᴭ`.
#[inline]
fn plain_letters(c: char) -> Option<&'static str> {
    Some(match c {
        'æ' => "ae",
        'Æ' => "AE",
        'ð' | 'đ' => "d",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'þ' => "th",
        _ => return None,
    })
}
