//! The output of one stage of the normaliser, with the way back to its input.

use std::ops::Range;

use serde::Serialize;

use crate::memory::Grow;
use crate::{Error, ErrorKind, Result};

/// The most bytes that a text may grow to while it is normalised.
const MAX_NORMALIZED_BYTES: usize = 128 << 20;
/// The most bytes in a character with its combining marks, where they need normalising.
const MAX_CLUSTER_BYTES: usize = 4 << 20;
/// Past this many bytes, sorting its marks is a large allocation.
const LARGE_CLUSTER_BYTES: usize = 16 << 10;

/// The half-open range `start..end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[repr(C)]
pub struct Span {
    /// The first position inside.
    pub start: u32,
    /// The first position past the end.
    pub end: u32,
}

impl Span {
    /// The span as a range, to slice with.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The limit on a text's length keeps every position within 32 bits.
    pub(crate) fn of(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }
}

/// Where some output came from. Output between pieces is a space that the stage put in.
struct Piece {
    output: Span,
    input: Span,
    /// The bytes correspond one to one; otherwise any of them stands for all of the input.
    copied: bool,
}

#[derive(Default)]
pub(super) struct Rewrite {
    text: String,
    pieces: Vec<Piece>,
    tracking: bool,
    /// The first failure, which [`Self::finish`] reports, so that stages need not check.
    fault: Option<Error>,
}

impl Rewrite {
    /// Starts afresh. Only with `tracking` can spans be traced back.
    pub(super) fn begin(&mut self, tracking: bool) {
        self.text.clear();
        self.pieces.clear();
        (self.tracking, self.fault) = (tracking, None);
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Appends `input[range]` as it is.
    #[inline]
    pub(super) fn copy(&mut self, input: &str, range: Range<usize>) {
        self.append(&input[range.clone()], range, true);
    }

    /// Appends `text` in place of the input's `range`.
    // Rarer than `copy`, and called from so many places that inlining it would swell the library.
    #[inline(never)]
    pub(super) fn put(&mut self, text: &str, range: Range<usize>) {
        self.append(text, range, false);
    }

    /// Whether the next output would continue a word.
    #[inline]
    pub(super) fn in_word(&self) -> bool {
        self.text
            .as_bytes()
            .last()
            .is_some_and(|&byte| byte != b' ')
    }

    /// Ends the current word, if there is one.
    #[inline]
    pub(super) fn end_word(&mut self) {
        if self.in_word() && self.reserve(1) {
            self.text.push(' ');
        }
    }

    /// Appends `input[range]` as a word of its own.
    #[inline(never)]
    pub(super) fn copy_word(&mut self, input: &str, range: Range<usize>) {
        self.end_word();
        self.copy(input, range);
        self.end_word();
    }

    /// Appends `text` as a word of its own, in place of the input's `range`.
    #[inline(never)]
    pub(super) fn put_word(&mut self, text: &str, range: Range<usize>) {
        self.end_word();
        self.put(text, range);
        self.end_word();
    }

    /// Takes back the space after the last word, so that the next output continues it.
    pub(super) fn resume_word(&mut self) {
        if !self.text.ends_with(' ') {
            return;
        }
        self.text.pop();
        let length = self.text.len() as u32;
        if let Some(last) = self.pieces.last_mut()
            && last.output.end > length
        {
            last.output.end = length;
            last.input.end -= u32::from(last.copied);
        }
    }

    pub(super) fn make_ascii_lowercase(&mut self) {
        self.text.make_ascii_lowercase();
    }

    /// Drops the space after the last word.
    #[inline(never)]
    pub(super) fn finish(&mut self) -> Result<()> {
        if self.text.ends_with(' ') {
            self.text.pop();
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Whether more output is of no use.
    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// Makes the stage fail, unless it has already.
    #[cold]
    pub(super) fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// Whether the input's `cluster` may be normalised. If not, the stage fails.
    #[inline]
    pub(super) fn admits(&mut self, cluster: &Range<usize>) -> bool {
        if cluster.len() > LARGE_CLUSTER_BYTES {
            self.check_large_cluster(cluster.len());
        }
        !self.has_failed()
    }

    /// The sort's memory cannot be reserved, so this only makes sure that as much is free.
    #[cold]
    fn check_large_cluster(&mut self, bytes: usize) {
        let mut room = Vec::<u8>::new();
        if bytes > MAX_CLUSTER_BYTES {
            self.exceed("a character with its marks", MAX_CLUSTER_BYTES);
        } else if room.try_reserve_exact(64 * bytes).is_err() {
            self.fail(Error::out_of_memory());
        }
        std::hint::black_box(room);
    }

    #[cold]
    fn exceed(&mut self, what: &str, limit: usize) {
        let cause = format!("{what} is past the limit of {limit} bytes");
        self.fail(Error::new(ErrorKind::LimitExceeded, cause));
    }

    #[inline]
    fn reserve(&mut self, bytes: usize) -> bool {
        !self.has_failed() && (self.text.capacity() - self.text.len() >= bytes || self.grow(bytes))
    }

    /// The capacity never passes the limit, so only here can a text reach it.
    #[cold]
    fn grow(&mut self, bytes: usize) -> bool {
        let length = self.text.len();
        let capacity = (length + bytes).max(2 * length + 64);
        let more = capacity.min(MAX_NORMALIZED_BYTES) - length;
        if more < bytes {
            self.exceed("once normalised, the text", MAX_NORMALIZED_BYTES);
        } else if let Err(error) = self.text.try_reserve_exact(more) {
            self.fail(error.into());
        }
        !self.has_failed()
    }

    #[inline]
    fn append(&mut self, text: &str, input: Range<usize>, copied: bool) {
        if text.is_empty() || !self.reserve(text.len()) {
            return;
        }
        self.text.push_str(text);
        if self.tracking {
            self.track(text.len(), Span::of(input), copied);
        }
    }

    #[inline(never)]
    fn track(&mut self, length: usize, input: Span, copied: bool) {
        let output = Span::of(self.text.len() - length..self.text.len());
        match self.pieces.last_mut() {
            // A gap of one byte on both sides is a space that stands for a space.
            Some(last)
                if copied
                    && last.copied
                    && output.start - last.output.end <= 1
                    && last.input.end + (output.start - last.output.end) == input.start =>
            {
                (last.output.end, last.input.end) = (output.end, input.end);
            }
            _ => {
                let piece = Piece {
                    output,
                    input,
                    copied,
                };
                if let Err(error) = self.pieces.try_push(piece) {
                    self.fail(error);
                }
            }
        }
    }

    /// Turns non-empty spans of the output, in order, into spans of the input.
    pub(super) fn trace_back(&self, spans: &mut [Span]) {
        let pieces = &self.pieces[..];
        let mut cursor = 0;
        // The input behind one byte of output.
        let mut source = |at: u32| {
            while cursor + 1 < pieces.len() && pieces[cursor + 1].output.start <= at {
                cursor += 1;
            }
            while cursor > 0 && pieces[cursor].output.start > at {
                cursor -= 1;
            }
            let piece = &pieces[cursor];
            if at >= piece.output.end {
                let next = pieces
                    .get(cursor + 1)
                    .map_or(piece.input.end, |next| next.input.start);
                Span {
                    start: piece.input.end.min(next),
                    end: piece.input.end.max(next),
                }
            } else if piece.copied {
                let start = piece.input.start + (at - piece.output.start);
                Span {
                    start,
                    end: start + 1,
                }
            } else {
                piece.input
            }
        };
        for span in spans {
            let (first, last) = (source(span.start), source(span.end.max(span.start + 1) - 1));
            let end = if span.start == span.end {
                first.start
            } else {
                last.end
            };
            *span = Span {
                start: first.start,
                end: end.max(first.start),
            };
        }
    }
}
