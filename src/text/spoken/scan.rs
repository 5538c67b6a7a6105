//! Finds the words and numbers that patterns ask for, in written text.

use super::grammar::{Limits, Notation};
use crate::text::chars::{Class, class};
use crate::text::units::grapheme_length;

/// The value of a run of digits that is too long to have one.
pub(super) const TOO_LARGE: u64 = u64::MAX;

/// The length of the word that `text` begins with: letters with any apostrophes between them, or one
/// character of an unspaced script. 0 if there is none.
pub(super) fn word_length(text: &str) -> usize {
    let mut length = 0;
    for (at, c) in text.char_indices() {
        match class(c) {
            Class::Unspaced if at == 0 => return grapheme_length(c, text),
            Class::Letter | Class::Mark => length = at + c.len_utf8(),
            Class::Apostrophe if at > 0 && at == length => {}
            _ => break,
        }
    }
    length
}

pub(super) fn digit_run(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The value of the digits in `text`, whatever else it has.
pub(super) fn value(text: &[u8]) -> u64 {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    digits.fold(0, |value: u64, digit| {
        value
            .saturating_mul(10)
            .saturating_add(u64::from(digit - b'0'))
    })
}

/// A number at the start of some text.
#[derive(Clone, Copy)]
pub(super) struct Numeral {
    pub value: u64,
    /// The bytes that it takes.
    pub length: usize,
    /// The bytes that hold the digits to read one by one; 0 if those are the value's.
    pub digits: usize,
}

/// Each way to take a number in `notation` from the start of `text`. `cased` is its original.
pub(super) fn numerals(
    text: &str,
    cased: &[u8],
    notation: Notation,
    limits: &Limits,
    decimal_mark: u8,
) -> [Option<Numeral>; 2] {
    let bytes = text.as_bytes();
    let run = digit_run(bytes);
    let digits = |length| Numeral {
        value: value(&bytes[..length]),
        length,
        digits: length,
    };
    let fits = limits.digits.contains(&(run as u64));
    let found = match notation {
        Notation::Roman | Notation::CapitalRoman => {
            let length = word_length(text);
            let has_case =
                notation == Notation::Roman || cased[..length].iter().all(u8::is_ascii_uppercase);
            let value = roman(&bytes[..length]).filter(|_| has_case);
            [
                value.map(|value| Numeral {
                    value,
                    length,
                    digits: 0,
                }),
                None,
            ]
        }
        _ if run == 0 => return [None; 2],
        Notation::Digits => [fits.then(|| digits(run)), None],
        Notation::Integer => [
            (fits && (run == 1 || bytes[0] != b'0')).then(|| digits(run)),
            grouped(bytes, decimal_mark).map(digits),
        ],
        Notation::OtherInteger => [grouped(bytes, other_mark(decimal_mark)).map(digits), None],
        Notation::Decimals => [decimals(&bytes[..run], *limits.digits.end()), None],
    };
    found.map(|numeral| {
        let numeral = numeral.filter(|numeral| limits.values.contains(&numeral.value))?;
        Some(Numeral {
            value: numeral.value.checked_sub(limits.less)?,
            ..numeral
        })
    })
}

/// The digits after a point, less the zeros at their end. With `places`, their value in so many.
fn decimals(run: &[u8], places: u64) -> Option<Numeral> {
    let digits = run.iter().rposition(|&digit| digit != b'0')? + 1;
    let mut numeral = Numeral {
        value: value(&run[..digits]),
        length: run.len(),
        digits,
    };
    if places != u64::MAX {
        numeral.value *= 10_u64.pow(places.checked_sub(digits as u64)? as u32);
        numeral.digits = 0;
    }
    Some(numeral)
}

/// The length of the longest integer that `text` begins with.
pub(super) fn integer_length(text: &[u8], decimal_mark: u8) -> Option<usize> {
    let run = digit_run(text);
    (run == 1 || run > 1 && text[0] != b'0').then(|| grouped(text, decimal_mark).unwrap_or(run))
}

/// The length of an integer whose thousands are parted, as in `1,234,567` or India's `12,34,567`.
fn grouped(text: &[u8], decimal_mark: u8) -> Option<usize> {
    let mut end = digit_run(text);
    let separator = *text.get(end).filter(|byte| b",.' ".contains(byte))?;
    if end > 3 || text[0] == b'0' {
        return None;
    }
    let group =
        |end: usize| (text.get(end) == Some(&separator)).then(|| digit_run(&text[end + 1..]));
    let first = end;
    while separator == b',' && first < 3 && group(end) == Some(2) {
        end += 3;
    }
    let mut groups = (end - first) / 3;
    group(end).filter(|&digits| digits == 3)?;
    while group(end) == Some(3) {
        (end, groups) = (end + 4, groups + 1);
    }
    let is_followed_by = |mark| text.get(end) == Some(&mark) && digit_run(&text[end + 1..]) > 0;
    let is_grouped = match separator {
        // Where a comma parts thousands, `2 500` is two numbers.
        b' ' => decimal_mark == b',' || groups > 1 || text[..end].ends_with(b"000"),
        _ if is_followed_by(separator) => false,
        _ => separator != decimal_mark || groups > 1 || is_followed_by(other_mark(separator)),
    };
    is_grouped.then_some(end)
}

/// Whether `text[at]` is a decimal point: the region's, or the other where it cannot part thousands.
pub(super) fn is_point(text: &[u8], at: usize, decimal_mark: u8) -> bool {
    let Some(&mark @ (b'.' | b',')) = text.get(at) else {
        return false;
    };
    let places = digit_run(&text[at + 1..]);
    let whole = text[..at]
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let follows_group =
        matches!(text[..at - whole], [.., b'0'..=b'9', before] if before == other_mark(mark));
    let may_group =
        places == 3 && (1..=3).contains(&whole) && text[at - whole] != b'0' && !follows_group;
    places > 0 && (mark == decimal_mark || !may_group)
}

/// The value of a Roman numeral in its usual spelling and small letters.
fn roman(mut word: &[u8]) -> Option<u64> {
    const PLACES: [(u64, [u8; 3]); 4] =
        [(1000, *b"m  "), (100, *b"cdm"), (10, *b"xlc"), (1, *b"ivx")];
    let mut total = 0;
    for (unit, [one, five, ten]) in PLACES {
        let (digit, length) = match *word {
            [a, b, ..] if [a, b] == [one, ten] => (9, 2),
            [a, b, ..] if [a, b] == [one, five] => (4, 2),
            _ => {
                let fives = usize::from(word.first() == Some(&five));
                let ones = word[fives..]
                    .iter()
                    .take(3)
                    .take_while(|&&letter| letter == one)
                    .count();
                (5 * fives + ones, fives + ones)
            }
        };
        total += unit * digit as u64;
        word = &word[length..];
    }
    (word.is_empty() && total > 0).then_some(total)
}

/// The one of `.` and `,` that is not the decimal mark.
pub(super) fn other_mark(decimal_mark: u8) -> u8 {
    if decimal_mark == b'.' { b',' } else { b'.' }
}
