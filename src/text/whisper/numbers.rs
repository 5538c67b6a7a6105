//! Number words become digits.

use std::ops::Range;

use super::decimal::Decimal;
use super::edit::{Edit, places, runs, words};
use super::number_words::{NUMBER_WORDS, Term, Word};
use super::python::{begins_word, ends_word};
use crate::Result;

pub(super) const HALF: &str = "and a half";

/// After a cardinal, [`HALF`] becomes `point five`. With no word since the last one, it is lost.
pub(super) fn halves(edit: &mut Edit) {
    let text = edit.text;
    let mut since = 0;
    for (start, _) in text.match_indices(HALF) {
        let half = start..start + HALF.len();
        if !begins_word(text, start) || !ends_word(text, half.end) {
            continue;
        }
        edit.gap(half.clone());
        if let Some(last) = text[since..start].rsplit(' ').find(|word| !word.is_empty()) {
            match NUMBER_WORDS.classify(last, 0..last.len()) {
                Word::Zero | Word::Cardinal(_) => edit.out.put("point five", half.clone()),
                _ => edit.out.copy(text, half.clone()),
            }
            edit.out.end_word();
        }
        since = half.end;
    }
}

/// Parts digits from letters, but joins them to a suffix, even across a space.
pub(super) fn part_from_letters(edit: &mut Edit) {
    let text = edit.text;
    let is_letter = |c: char| c.is_ascii_lowercase();
    for Range { start, end } in runs(text, |byte| byte.is_ascii_digit()) {
        if text[..start].ends_with(is_letter) {
            edit.gap(start..start);
        }
        let next = end + usize::from(text[end..].starts_with(' '));
        let rest = text[next..].trim_start_matches(is_letter);
        let letters = &text[next..text.len() - rest.len()];
        let is_suffix = matches!(letters, "st" | "nd" | "rd" | "th" | "s")
            && (ends_word(rest, 0) || rest.starts_with(|c: char| c.is_ascii_digit()));
        if is_suffix {
            edit.replace(end..next, "");
        } else if next == end && !letters.is_empty() {
            edit.gap(end..end);
        }
    }
}

/// `1` and `1s` are spelled out again, even in `$1` and `1.5`.
pub(super) fn spell_one(edit: &mut Edit) {
    let text = edit.text;
    for at in places(text, |_, byte| byte == b'1') {
        let plural = text[at + 1..].starts_with('s');
        if begins_word(text, at) && ends_word(text, at + 1 + usize::from(plural)) {
            edit.replace(at..at + 1, "one");
        }
    }
}

pub(super) fn read(edit: &mut Edit) -> Result<()> {
    let (text, lexicon) = (edit.text, &*NUMBER_WORDS);
    let mut reader = NumberReader {
        edit,
        value: Decimal::default(),
        prefix: "",
        span: None,
    };
    let mut previous = Word::Other;
    for range in words(text) {
        let word = lexicon.classify(text, range.clone());
        if matches!(word, Word::Other) {
            reader.flush();
        } else if !reader.edit.has_passed(range.start) {
            reader.take(previous, word, range)?;
        }
        previous = word;
    }
    reader.flush();
    Ok(())
}

struct NumberReader<'a, 'b> {
    edit: &'a mut Edit<'b>,
    value: Decimal,
    /// A sign for whatever is written next, number or not.
    prefix: &'b str,
    /// The words behind `prefix` and `value`.
    span: Option<Range<usize>>,
}

impl NumberReader<'_, '_> {
    #[inline(never)]
    fn take(&mut self, previous: Word, word: Word, range: Range<usize>) -> Result<()> {
        let text = self.edit.text;
        let start = text.len().min(range.end + 1);
        let ahead = start..start + text[start..].bytes().take_while(|&b| b != b' ').count();
        let next = match ahead.is_empty() {
            true => Word::Other,
            false => NUMBER_WORDS.classify(text, ahead.clone()),
        };
        let number_may_follow = !matches!(next, Word::Other | Word::Digits(1..));
        let has_value = !self.value.is_empty();
        match (word, next) {
            (Word::Digits(sign), _) => self.digits(sign.into(), range)?,
            (Word::Zero, _) => self.extend(range, "0")?,
            (Word::Cardinal(term), _) => self.term(previous, term, range)?,
            (Word::Suffixed(term, suffix), _) => {
                self.term(previous, term, range)?;
                self.write(suffix);
            }
            (Word::Sign(sign), _) if number_may_follow => {
                self.flush();
                self.absorb(range)?;
                self.prefix = sign;
            }
            (Word::Currency(sign), _) if has_value => {
                self.absorb(range)?;
                self.prefix = sign;
                self.write("");
            }
            (Word::Percent, _) if has_value => {
                self.absorb(range)?;
                self.write("%");
            }
            (Word::Per, _) if has_value && &text[ahead.clone()] == "cent" => {
                self.absorb(range.start..ahead.end)?;
                self.write("%");
            }
            (Word::And, _)
                if number_may_follow && matches!(previous, Word::Cardinal(Term::Power(_))) =>
            {
                self.edit.gap(range);
            }
            (Word::Repeat(times), Word::Zero | Word::Cardinal(Term::Small(_))) => {
                self.extend(range.start..ahead.end, "")?;
                for _ in 0..times {
                    self.value.append_number(match next {
                        Word::Cardinal(Term::Small(number)) => number,
                        _ => 0,
                    });
                }
            }
            (
                Word::Point,
                Word::Zero | Word::Digits(0) | Word::Cardinal(Term::Small(_) | Term::Tens(_)),
            ) => self.extend(range, ".")?,
            (Word::Point, _) if number_may_follow => self.edit.gap(range),
            _ => {
                self.flush();
                if !self.prefix.is_empty() {
                    self.absorb(range.clone())?;
                    self.write(&text[range]);
                }
            }
        }
        Ok(())
    }

    fn digits(&mut self, sign: usize, range: Range<usize>) -> Result<()> {
        let (sign, digits) = self.edit.text[range.clone()].split_at(sign);
        if self.value.awaits_fraction() {
            return self.extend(range, digits);
        }
        self.flush();
        self.extend(range, digits)?;
        self.value.make_integer(0);
        if !sign.is_empty() {
            self.prefix = sign;
        }
        Ok(())
    }

    fn term(&mut self, previous: Word, term: Term, range: Range<usize>) -> Result<()> {
        self.value.reserve(0)?;
        let value = &mut self.value;
        match (previous, term) {
            (_, Term::Power(power)) => {
                if value.is_empty() || !value.multiply(power) {
                    self.flush();
                    self.value.add(1, power);
                }
            }
            (_, Term::Small(number) | Term::Tens(number)) if value.is_empty() => {
                value.add(number.into(), 0);
            }
            (Word::Cardinal(Term::Small(_)), Term::Small(number)) => value.append_number(number),
            (Word::Cardinal(Term::Tens(_)), Term::Small(digit @ ..10)) if !value.is_integer() => {
                value.fill_last(digit);
            }
            (_, Term::Small(number) | Term::Tens(number)) => match value.has_room_for(number) {
                true => value.add(number.into(), 0),
                false => value.append_number(number),
            },
        }
        self.absorb(range)
    }

    /// Appends `digits` for the words in `range`.
    fn extend(&mut self, range: Range<usize>, digits: &str) -> Result<()> {
        self.absorb(range)?;
        self.value.forget_zero();
        self.value.append(digits);
        Ok(())
    }

    /// Takes words out of the text and into the number.
    fn absorb(&mut self, range: Range<usize>) -> Result<()> {
        self.edit.gap(range.clone());
        self.span.get_or_insert(range.clone()).end = range.end;
        self.value.reserve(range.len())
    }

    #[inline]
    fn flush(&mut self) {
        if !self.value.is_empty() {
            self.write("");
        }
    }

    fn write(&mut self, suffix: &str) {
        let span = self.span.take().unwrap_or_default();
        for part in [self.prefix, self.value.text(), suffix] {
            self.edit.out.put(part, span.clone());
        }
        self.edit.out.end_word();
        self.prefix = "";
        self.value.clear();
    }
}
