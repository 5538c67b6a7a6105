//! The words that Whisper reads as parts of numbers.

use std::ops::Range;
use std::sync::LazyLock;

use super::edit::is_lead;
use super::money::is_currency;
use super::python::is_digit;
use crate::text::word_table::WordTable;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term {
    /// Up to nineteen.
    Small(u8),
    Tens(u8),
    /// Ten to this power.
    Power(u8),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    /// Digits, perhaps with a fraction, after a currency sign of this many bytes.
    Digits(u8),
    Zero,
    Cardinal(Term),
    /// A plural or an ordinal, which ends its number.
    Suffixed(Term, &'static str),
    Sign(&'static str),
    Currency(&'static str),
    Per,
    Percent,
    And,
    Repeat(u8),
    Point,
    Other,
}

/// Cardinal, plural and ordinal. Whisper knows `nineth`, and not `ninth`.
const SMALL: &str = "one ones first two twos second three threes third four fours fourth \
    five fives fifth six sixes sixth seven sevens seventh eight eights eighth nine nines nineth \
    ten tens tenth eleven elevens eleventh twelve twelves twelfth thirteen thirteens thirteenth \
    fourteen fourteens fourteenth fifteen fifteens fifteenth sixteen sixteens sixteenth \
    seventeen seventeens seventeenth eighteen eighteens eighteenth nineteen nineteens nineteenth";
const TENS: &str = "twenty twenties twentieth thirty thirties thirtieth forty forties fortieth \
    fifty fifties fiftieth sixty sixties sixtieth seventy seventies seventieth \
    eighty eighties eightieth ninety nineties ninetieth";
const POWERS: &str = "hundred hundreds hundredth thousand thousands thousandth \
    million millions millionth billion billions billionth trillion trillions trillionth \
    quadrillion quadrillions quadrillionth quintillion quintillions quintillionth \
    sextillion sextillions sextillionth septillion septillions septillionth \
    octillion octillions octillionth nonillion nonillions nonillionth \
    decillion decillions decillionth";

const OTHERS: [(&str, Word); 14] = [
    ("o oh zero", Word::Zero),
    ("zeroth", Word::Suffixed(Term::Small(0), "th")),
    ("minus negative", Word::Sign("-")),
    ("plus positive", Word::Sign("+")),
    ("cent cents", Word::Currency("¢")),
    ("dollar dollars", Word::Currency("$")),
    ("euro euros", Word::Currency("€")),
    ("pound pounds", Word::Currency("£")),
    ("per", Word::Per),
    ("percent", Word::Percent),
    ("and", Word::And),
    ("double", Word::Repeat(2)),
    ("triple", Word::Repeat(3)),
    ("point", Word::Point),
];

pub(super) static NUMBER_WORDS: LazyLock<WordTable<Word>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    let mut add = |names: &'static str, term: fn(u8) -> Term| {
        for (at, name) in (0..).zip(names.split(' ')) {
            let term = term(at / 3);
            let word = match (at % 3, term) {
                (0, _) => Word::Cardinal(term),
                (1, _) => Word::Suffixed(term, "s"),
                (_, Term::Small(1)) => Word::Suffixed(term, "st"),
                (_, Term::Small(2)) => Word::Suffixed(term, "nd"),
                (_, Term::Small(3)) => Word::Suffixed(term, "rd"),
                _ => Word::Suffixed(term, "th"),
            };
            entries.push((name, word));
        }
    };
    add(SMALL, |row| Term::Small(row + 1));
    add(TENS, |row| Term::Tens(10 * (row + 2)));
    add(POWERS, |row| Term::Power((3 * row).max(2)));
    for (names, word) in OTHERS {
        entries.extend(names.split(' ').map(|name| (name, word)));
    }
    WordTable::new(entries)
});

impl WordTable<Word> {
    /// What `text[word]`, which is not empty, is to a number.
    #[inline(always)]
    pub(super) fn classify(&self, text: &str, word: Range<usize>) -> Word {
        let first = text.as_bytes()[word.start];
        if first <= b'9' || is_lead(first) {
            return digits(&text[word]);
        }
        self.get(text, word).unwrap_or(Word::Other)
    }
}

fn digits(word: &str) -> Word {
    fn skip_digits(text: &str) -> Option<&str> {
        Some(text.strip_prefix(is_digit)?.trim_start_matches(is_digit))
    }
    let number = word.strip_prefix(is_currency).unwrap_or(word);
    match skip_digits(number).map(|rest| rest.strip_prefix('.').map_or(Some(rest), skip_digits)) {
        Some(Some("")) => Word::Digits((word.len() - number.len()) as u8),
        _ => Word::Other,
    }
}
