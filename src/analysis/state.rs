//! The envelope and the primitives of a saved state, which src/analysis/README.md lays out.
//!
//! Each part of a state is written field by field, so that a change to a Rust type cannot change
//! the format unnoticed. The checksum finds damage. It does not stop forgery, so readers also check
//! whatever a report relies on.

use xxhash_rust::xxh3::xxh3_64;

use super::row::fields_of;
use crate::memory::own;
use crate::{Counts, Error, ErrorKind, Result};

/// The version of the format of saved states.
pub const STATE_FORMAT: u32 = 1;

/// As in PNG, the high byte and the line ends show when a state was handled as text.
const MAGIC: &[u8; 8] = b"\x89WER\r\n\x1a\n";
/// The magic, the format, the kind and the length.
const HEAD: usize = 8 + 4 + 4 + 8;
const CHECKSUM: usize = 8;
/// No count in a state is larger, so thousands of them can be added without overflow.
pub(super) const MAX_COUNT: u64 = 1 << 48;

/// What a state holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StateKind {
    Evaluation,
    Stream,
}

impl StateKind {
    fn tag(self) -> [u8; 4] {
        match self {
            Self::Evaluation => *b"eval",
            Self::Stream => *b"strm",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Evaluation => "an evaluation",
            Self::Stream => "a stream",
        }
    }
}

/// Writes a state. If memory runs out, [`Self::finish`] says so.
pub(super) struct StateWriter {
    bytes: Vec<u8>,
    is_exhausted: bool,
}

impl StateWriter {
    pub(super) fn new(kind: StateKind) -> Self {
        let head = [
            &MAGIC[..],
            &STATE_FORMAT.to_le_bytes(),
            &kind.tag(),
            &[0; 8],
        ];
        Self::after(head.concat())
    }

    /// Goes on from `bytes` with no envelope, for a part that is kept in its saved form.
    pub(super) fn after(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            is_exhausted: false,
        }
    }

    #[inline]
    fn has_room(&mut self, more: usize) -> bool {
        // Rust 1.95's optimiser loses a bool that is both stored and returned from here.
        if self.bytes.try_reserve(more).is_err() {
            self.is_exhausted = true;
        }
        !self.is_exhausted
    }

    /// Bytes whose number the reader knows.
    #[inline]
    pub(super) fn raw(&mut self, bytes: &[u8]) {
        if self.has_room(bytes.len()) {
            self.bytes.extend_from_slice(bytes);
        }
    }

    /// Seven bits to a byte, the lowest first (LEB128).
    #[inline]
    pub(super) fn number(&mut self, mut number: u64) {
        if self.has_room(10) {
            while number >= 0x80 {
                self.bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
    }

    #[inline]
    pub(super) fn length(&mut self, length: usize) {
        self.number(length as u64);
    }

    #[inline]
    pub(super) fn wide(&mut self, number: u128) {
        self.raw(&number.to_le_bytes());
    }

    #[inline]
    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.length(bytes.len());
        self.raw(bytes);
    }

    #[inline]
    pub(super) fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline]
    pub(super) fn counts(&mut self, counts: &Counts) {
        for count in fields_of(counts) {
            self.number(count);
        }
    }

    /// What was written, with no envelope.
    pub(super) fn into_part(self) -> Result<Vec<u8>> {
        match self.is_exhausted {
            true => Err(Error::out_of_memory()),
            false => Ok(self.bytes),
        }
    }

    /// The whole state.
    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        let length = (self.bytes.len() + CHECKSUM) as u64;
        self.bytes[HEAD - 8..HEAD].copy_from_slice(&length.to_le_bytes());
        self.raw(&xxh3_64(&self.bytes).to_le_bytes());
        self.into_part()
    }
}

/// Reads what a [`StateWriter`] wrote, in the same order.
pub(super) struct StateReader<'a>(&'a [u8]);

#[cold]
fn refusal(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidState, cause)
}

/// Refuses a state whose checksum is right, but for which `holds` is not.
#[inline]
pub(super) fn ensure(holds: bool) -> Result<()> {
    holds.then_some(()).ok_or_else(inconsistent)
}

#[cold]
pub(super) fn inconsistent() -> Error {
    refusal("the state is not one that werscore saved: its contents contradict each other")
}

impl<'a> StateReader<'a> {
    /// Checks the envelope.
    pub(super) fn new(state: &'a [u8], kind: StateKind) -> Result<Self> {
        if state.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
            return Err(refusal(match state.trim_ascii_start().first() {
                Some(b'{') => "this is JSON, such as a report, and not a saved state",
                _ => "this is not a saved state of werscore, or it was handled as text",
            }));
        }
        let has = state.len();
        if has < HEAD + CHECKSUM {
            return Err(refusal(format!("the state is cut short at {has} bytes")));
        }
        let mut head = Self(&state[MAGIC.len()..HEAD]);
        let format = u32::from_le_bytes(head.raw()?);
        let (tag, length) = (head.raw()?, u64::from_le_bytes(head.raw()?));
        if length != has as u64 {
            let fault = match length > has as u64 {
                true => "is cut short",
                false => "has more after its end",
            };
            let cause = format!("the state {fault}: it has {has} bytes, and should have {length}");
            return Err(refusal(cause));
        }
        let (checked, checksum) = state.split_at(has - CHECKSUM);
        if xxh3_64(checked).to_le_bytes() != checksum {
            return Err(refusal("the state was altered: its checksum is wrong"));
        }
        if format != STATE_FORMAT {
            let cause = format!("a state of format {format} needs a newer werscore");
            return Err(refusal(cause));
        }
        if tag != kind.tag() {
            return Err(refusal(format!("the state is not of {}", kind.name())));
        }
        Ok(Self(&checked[HEAD..]))
    }

    /// Reads what [`StateWriter::into_part`] gave.
    pub(super) fn of_part(part: &'a [u8]) -> Self {
        Self(part)
    }

    #[inline]
    pub(super) fn raw<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(inconsistent)?;
        self.0 = rest;
        Ok(*bytes)
    }

    /// At most [`MAX_COUNT`].
    #[inline]
    pub(super) fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..56).step_by(7) {
            let [byte] = self.raw()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return ensure(number <= MAX_COUNT).map(|()| number);
            }
        }
        Err(inconsistent())
    }

    /// The number of items that follow. Each takes a byte or more, which bounds what is reserved.
    #[inline]
    pub(super) fn length(&mut self) -> Result<usize> {
        self.length_of(1)
    }

    /// The same for items that take `least_bytes` each.
    #[inline]
    pub(super) fn length_of(&mut self, least_bytes: usize) -> Result<usize> {
        let length = self.number()?;
        ensure(length <= (self.0.len() / least_bytes) as u64).map(|()| length as usize)
    }

    #[inline]
    pub(super) fn wide(&mut self) -> Result<u128> {
        self.raw().map(u128::from_le_bytes)
    }

    #[inline]
    pub(super) fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.length()?;
        self.0.split_off(..length).ok_or_else(inconsistent)
    }

    #[inline]
    pub(super) fn text(&mut self) -> Result<&'a str> {
        let length = self.number()?;
        self.text_of(length)
    }

    /// Text whose length was written in another way.
    #[inline]
    pub(super) fn text_of(&mut self, length: u64) -> Result<&'a str> {
        let bytes = usize::try_from(length)
            .ok()
            .and_then(|it| self.0.split_off(..it));
        (bytes.and_then(|bytes| str::from_utf8(bytes).ok())).ok_or_else(inconsistent)
    }

    pub(super) fn string(&mut self) -> Result<String> {
        own(self.text()?)
    }

    #[inline]
    pub(super) fn counts(&mut self) -> Result<Counts> {
        Ok(Counts {
            hits: self.number()?,
            substitutions: self.number()?,
            deletions: self.number()?,
            insertions: self.number()?,
            utterances: self.number()?,
            wrong_utterances: self.number()?,
        })
    }

    /// Checks that nothing is left.
    pub(super) fn finish(self) -> Result<()> {
        ensure(self.0.is_empty())
    }
}
