//! A number of any size, held as its digits.

use super::python::ascii_digit;
use crate::Result;

/// Python refuses to read more digits than this, and Whisper then leaves a number unmultiplied.
const MAX_READ_DIGITS: usize = 4300;
/// More bytes than any one number word adds.
const ROOM: usize = 64;

/// Empty, or an integer that later words add to, or a string of digits and points that they extend.
#[derive(Default)]
pub(super) struct Decimal {
    /// UTF-8. An integer is ASCII and has no leading zero.
    bytes: Vec<u8>,
    is_integer: bool,
}

impl Decimal {
    /// Makes room for whatever a word of this length adds, so that nothing else allocates.
    pub(super) fn reserve(&mut self, length: usize) -> Result<()> {
        Ok(self.bytes.try_reserve(length + ROOM)?)
    }

    pub(super) fn text(&self) -> &str {
        std::str::from_utf8(&self.bytes).unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub(super) fn is_integer(&self) -> bool {
        self.is_integer
    }

    pub(super) fn awaits_fraction(&self) -> bool {
        self.bytes.ends_with(b".")
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.is_integer = false;
    }

    /// Whisper takes the integer zero for no number when a zero, a point or a repeat follows.
    pub(super) fn forget_zero(&mut self) {
        if self.is_integer && self.bytes == b"0" {
            self.clear();
        }
    }

    pub(super) fn append(&mut self, digits: &str) {
        self.bytes.extend_from_slice(digits.as_bytes());
        self.is_integer = false;
    }

    /// Appends the digits of a number below 100.
    pub(super) fn append_number(&mut self, number: u8) {
        let digits = [b'0' + number / 10, b'0' + number % 10];
        self.bytes
            .extend_from_slice(&digits[usize::from(number < 10)..]);
        self.is_integer = false;
    }

    /// Puts `digit` in place of the zero that a word like `twenty` left.
    pub(super) fn fill_last(&mut self, digit: u8) {
        self.bytes.pop();
        self.append_number(digit);
    }

    /// Whether a number below 100 can be added without meeting another digit.
    pub(super) fn has_room_for(&self, number: u8) -> bool {
        let places = if number < 10 { 1 } else { 2 };
        self.is_integer
            && self
                .bytes
                .iter()
                .rev()
                .take(places)
                .all(|&digit| digit == b'0')
    }

    /// Adds `number` times ten to the `power` to an integer or to nothing.
    pub(super) fn add(&mut self, number: u32, power: u8) {
        let (mut carry, mut place) = (number, usize::from(power));
        while carry > 0 {
            while self.bytes.len() <= place {
                self.bytes.insert(0, b'0');
            }
            let at = self.bytes.len() - 1 - place;
            carry += u32::from(self.bytes[at] - b'0');
            self.bytes[at] = b'0' + (carry % 10) as u8;
            (carry, place) = (carry / 10, place + 1);
        }
        if self.is_empty() {
            self.bytes.push(b'0');
        }
        self.is_integer = true;
    }

    /// Multiplies the last three digits of an integer, or the whole of a string, by ten to the
    /// `power`. Fails, changing nothing, where a string would not come to an integer.
    pub(super) fn multiply(&mut self, power: u8) -> bool {
        if !self.is_integer {
            let is_read = |part: &str| part.chars().count() <= MAX_READ_DIGITS;
            return self.text().split('.').all(is_read) && self.make_integer(power);
        }
        let start = self.bytes.len().saturating_sub(3);
        let last = self.bytes[start..].iter_mut().fold(0, |last, digit| {
            10 * last + u32::from(std::mem::replace(digit, b'0') - b'0')
        });
        self.add(last, power);
        true
    }

    /// Turns a string times ten to the `power` into an integer, if it is one.
    pub(super) fn make_integer(&mut self, power: u8) -> bool {
        let (text, power) = (self.text(), usize::from(power));
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if fraction.contains('.') || fraction.chars().skip(power).any(|c| ascii_digit(c) != b'0') {
            return false;
        }
        let point = whole.chars().count();
        let length = point + power;
        if !self.bytes.is_ascii() {
            self.make_ascii();
        }
        if point < self.bytes.len() {
            self.bytes.remove(point);
        }
        self.bytes.resize(length, b'0');
        let zeros = self
            .bytes
            .iter()
            .take_while(|&&digit| digit == b'0')
            .count();
        self.bytes.drain(..zeros.min(length - 1));
        self.is_integer = true;
        true
    }

    /// In place: each digit is written at or before the place that it was read from.
    #[cold]
    fn make_ascii(&mut self) {
        let (mut read, mut written) = (0, 0);
        while let Some(&first) = self.bytes.get(read) {
            let width = (first.leading_ones() as usize).max(1);
            self.bytes[written] = match std::str::from_utf8(&self.bytes[read..read + width]) {
                Ok(digit) if width > 1 => digit.chars().next().map_or(first, ascii_digit),
                _ => first,
            };
            (read, written) = (read + width, written + 1);
        }
        self.bytes.truncate(written);
    }
}
