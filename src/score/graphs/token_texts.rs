//! Tokens with nothing between them, so that words in a row are one slice.

use std::ops::Range;

use crate::Result;
use crate::memory::Grow;

/// A short token is copied as this many bytes, which is quicker than its exact length.
const COPY: usize = 16;

/// Numbered from 1, as the nodes of a graph are.
#[derive(Default)]
pub(super) struct TokenTexts {
    /// Runs on past the last token.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl TokenTexts {
    pub(super) fn clear(&mut self) -> Result<()> {
        self.ends.clear();
        self.ends.try_push(0)
    }

    /// Adds `bytes[..length]`.
    #[inline(always)]
    pub(super) fn push(&mut self, bytes: &[u8], length: usize) -> Result<()> {
        let start = self.ends[self.ends.len() - 1];
        if self.bytes.len() < start + length + COPY {
            self.bytes.grow_to(start + length + 16 * COPY, 0)?;
        }
        match bytes.first_chunk::<COPY>() {
            Some(head) if length <= COPY => self.bytes[start..start + COPY].copy_from_slice(head),
            _ => self.bytes[start..start + length].copy_from_slice(&bytes[..length]),
        }
        self.ends.try_push(start + length)
    }

    /// The bytes of tokens in a row.
    #[inline(always)]
    pub(super) fn joined(&self, tokens: Range<usize>) -> &[u8] {
        &self.bytes[self.ends[tokens.start - 1]..self.ends[tokens.end - 1]]
    }

    #[inline(always)]
    pub(super) fn token(&self, number: usize) -> &[u8] {
        self.joined(number..number + 1)
    }
}
