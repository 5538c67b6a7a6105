//! How English reads years, times, dates, ranges and spelled letters.

use super::Parts;
use super::digit_strings::{each_run, is_digits};
use super::lexicon::{Kind, Lexicon};
use super::passage::{Gap, Passage};

pub(super) fn ordinal_mark(value: u128) -> &'static str {
    match (value % 100 / 10, value % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    }
}

pub(super) fn is_letter(word: &str) -> bool {
    word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic()
}

/// `b b c` is `bbc`. `a` and `i` are words too, so they need more company.
pub(super) fn join_letters(from: &Passage, to: &mut Passage) {
    each_run(from, to, is_letter, |run, to| {
        let words = run
            .clone()
            .filter(|&at| matches!(from.word(at), "a" | "i"))
            .count();
        let on_digits = from.words[run.start].gap == Gap::Glued;
        if words < run.len() && (words == 0 || run.len() > 2) && !on_digits {
            to.merge(from, run)
        } else {
            to.keep(from, run)
        }
    });
}

/// `pre-clinical` and `pre clinical` are `preclinical`.
pub(super) fn join_prefixes(from: &Passage, parts: Parts, to: &mut Passage) {
    let roles = |at: usize| from.roles(at);
    let mut at = 0;
    while at < from.len() {
        let joins = roles(at).is_some_and(|roles| roles.prefix)
            && !(parts.split_clitics && from.word(at) == "re")
            && from.word(at + 1).len() > 2
            && from
                .word(at + 1)
                .bytes()
                .all(|byte| byte.is_ascii_alphabetic())
            && roles(at + 1)
                .is_none_or(|roles| roles.numeral.is_none() && !roles.prefix && !roles.joiner);
        let end = at + 1 + usize::from(joins);
        to.merge(from, at..end);
        at = end;
    }
}

/// `oh` is a zero among digits, and `double` says the next one twice.
pub(super) fn spell_digits(from: &Passage, lexicon: &'static Lexicon, to: &mut Passage) {
    let roles = |word: &str| lexicon.get(word).map(|entry| &entry.roles);
    let value = |word: &str| match roles(word).and_then(|roles| roles.numeral) {
        Some(numeral) => Some(numeral.value).filter(|_| numeral.kind == Kind::Cardinal),
        None => word.parse().ok(),
    };
    let is_oh = |at: usize| matches!(from.word(at), "oh" | "o") && from.words[at].gap != Gap::Glued;
    let is_digit = |at: usize| is_oh(at) || value(from.word(at)).is_some_and(|value| value < 10);
    let mut times = 1;
    for at in 0..from.len() {
        let before = to.word(to.len().wrapping_sub(1));
        let in_number = roles(before).is_some_and(|roles| roles.point) || before == "zero";
        let repeat = roles(from.word(at)).and_then(|roles| roles.repeat);
        if let Some(repeat) =
            repeat.filter(|_| is_digit(at + 1) && (value(before).is_some() || is_digit(at + 2)))
        {
            times = repeat;
            continue;
        }
        let ends_in_digit = || {
            (at + 1..at + 4)
                .find(|&at| !is_oh(at))
                .is_some_and(is_digit)
        };
        let is_zero = is_oh(at)
            && (in_number && from.words[at].gap != Gap::Pause
                || times > 1
                || ends_in_digit() && (value(before).is_some() || is_digit(at + 2)));
        let first = at - usize::from(times > 1);
        for _ in 0..std::mem::replace(&mut times, 1) {
            to.replace(
                if is_zero { "zero" } else { from.word(at) },
                from,
                first..at + 1,
            );
        }
    }
}

/// A decimal number, whose fields are in the order that compares two by value.
#[derive(PartialEq, PartialOrd)]
struct Magnitude<'a> {
    places: usize,
    whole: &'a str,
    fraction: &'a str,
}

fn magnitude(number: &str) -> Option<Magnitude<'_>> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (whole, fraction) = (
        whole.trim_start_matches('0'),
        fraction.trim_end_matches('0'),
    );
    let mut digits = whole.bytes().chain(fraction.bytes());
    digits
        .all(|digit| digit.is_ascii_digit())
        .then_some(Magnitude {
            places: whole.len(),
            whole,
            fraction,
        })
}

/// `10-15` is read `10 to 15`, and `9 o'clock` is `9:00`.
pub(super) fn ranges_and_hours(from: &Passage, to: &mut Passage) {
    let number = |at: usize| {
        let digits = from
            .word(at)
            .trim_start_matches(['$', '€', '£'])
            .trim_end_matches('%');
        magnitude(digits).filter(|_| {
            digits.starts_with(|c: char| c.is_ascii_digit())
                && (!digits.starts_with('0') || !is_digits(digits) || digits == "0")
        })
    };
    let hyphenated = |at: usize| {
        from.words
            .get(at)
            .is_some_and(|word| word.gap == Gap::Hyphen)
            && number(at).is_some()
    };
    let mut at = 0;
    while at < from.len() {
        if at > 0
            && hyphenated(at)
            && !hyphenated(at - 1)
            && !hyphenated(at + 1)
            && number(at - 1).is_some_and(|low| Some(low) < number(at))
        {
            let (start, end) = (from.words[at - 1].source.end, from.words[at].source.start);
            to.push(
                "to",
                crate::Span {
                    start: start.min(end),
                    end: start.max(end),
                },
                Gap::Space,
            );
        }
        let end = at + 1 + usize::from(from.word(at + 1) == "o'clock" && is_digits(from.word(at)));
        to.replace(from.word(at), from, at..end);
        at = end;
    }
}

/// A year or a time is said as two numbers: `nineteen eighty-four`, `ten thirty`. Pairs are taken
/// from the right, since a day or a quarter may come before a year.
pub(super) fn join_pairs(from: &Passage, to: &mut Passage) {
    let is_pair = |at: usize| {
        let (left, right) = (from.word(at), from.word(at + 1));
        let (Ok(high), Some(Ok(low))) = (left.parse::<u8>(), right.get(..2).map(str::parse::<u8>))
        else {
            return false;
        };
        let year = (10..=20).contains(&high);
        !left.starts_with('0')
            && (right.len() == 2 && (year || high <= 24 && low < 60) || year && &right[2..] == "s")
    };
    each_run(
        from,
        to,
        |word| is_digits(word.strip_suffix('s').unwrap_or(word)),
        |run, to| {
            let mut at = run.start;
            while at < run.end {
                // Of a chain of overlapping pairs, the last is joined.
                let chain = (at..run.end - 1).take_while(|&at| is_pair(at)).count();
                let odd = usize::from(chain % 2 == 0);
                to.keep(from, at..at + odd);
                for pair in (at + odd..at + chain).step_by(2) {
                    to.merge(from, pair..pair + 2);
                }
                at += chain + 1;
            }
        },
    );
}

/// A day beside its month is a plain number: `March the 12th`, `the twelfth of March`.
pub(super) fn dates(from: &Passage, to: &mut Passage) {
    let is_month = |at: usize| from.roles(at).is_some_and(|roles| roles.month);
    let day = |at: usize| {
        let digits = from
            .word(at)
            .trim_end_matches(|c: char| c.is_ascii_lowercase());
        let value = digits
            .parse::<u128>()
            .ok()
            .filter(|day| (1..=31).contains(day))?;
        let mark = &from.word(at)[digits.len()..];
        (mark.is_empty() || mark == ordinal_mark(value)).then_some(value)
    };
    let mut at = 0;
    while at < from.len() {
        let number = at + usize::from(from.word(at) == "the");
        let has_of = from.word(number + 1) == "of";
        let month = number + 1 + usize::from(has_of);
        // In `the first may be`, there is no month.
        let is_verb = !has_of
            && matches!(from.word(month), "may" | "march")
            && matches!(day(number), Some(1..=3))
            && !is_digits(from.word(month + 1));
        match day(number) {
            Some(day) if at > 0 && is_month(at - 1) => {
                to.replace(day, from, at..number + 1);
                at = number + 1;
            }
            Some(day) if is_month(month) && !is_verb => {
                to.replace(day, from, at..month);
                at = month;
            }
            _ => {
                to.keep(from, at..at + 1);
                at += 1;
            }
        }
    }
}
