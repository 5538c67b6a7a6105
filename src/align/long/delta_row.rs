//! A row of the table between two stripes, at two bits a column.
//!
//! The last row of `a b c` against `a x c c`:
//!
//! ```text
//!             a  x  c  c
//! cells    3  2  2  1  2        `value` is the first, 3
//! plus        0  0  0  1
//! minus       1  0  1  0
//! ```
//!
//! A cell is `value` plus the bits of `plus` up to it, less those of `minus`: in column 3, 3 + 0 - 2 = 1.

use std::ops::Range;

use crate::Result;
use crate::memory::collect;

/// Columns in one word of deltas.
pub(super) const CHUNK: usize = 64;

/// Where a row rises and falls by one over a chunk. The top bit is the first column.
#[derive(Clone, Copy)]
pub(super) struct Deltas {
    pub plus: u64,
    pub minus: u64,
}

impl Deltas {
    fn sum(self, mask: u64) -> i64 {
        i64::from((self.plus & mask).count_ones()) - i64::from((self.minus & mask).count_ones())
    }
}

/// The part of a row inside the band. Past it the row rises by one a column, as real paths do, so
/// every value is an upper bound. The default is row 0.
#[derive(Default)]
pub(super) struct DeltaRow {
    /// The first chunk held.
    pub first: usize,
    /// The cell in column `first * CHUNK`.
    pub value: i64,
    pub deltas: Vec<Deltas>,
}

impl DeltaRow {
    pub(super) fn chunk(&self, chunk: usize) -> Deltas {
        let rising = Deltas {
            plus: u64::MAX,
            minus: 0,
        };
        self.deltas
            .get(chunk - self.first)
            .copied()
            .unwrap_or(rising)
    }

    /// The column and cell at each chunk boundary, without end.
    fn boundaries(&self) -> impl Iterator<Item = (i64, i64)> {
        (self.first..).scan(self.value, |value, chunk| {
            let here = *value;
            *value += self.chunk(chunk).sum(u64::MAX);
            Some(((chunk * CHUNK) as i64, here))
        })
    }

    pub(super) fn cell(&self, column: usize) -> i64 {
        let chunks = self.first..column / CHUNK;
        let rest = self.chunk(chunks.end).sum(!(u64::MAX >> (column % CHUNK)));
        self.value
            + chunks
                .map(|chunk| self.chunk(chunk).sum(u64::MAX))
                .sum::<i64>()
            + rest
    }

    /// The first chunk from which a path can reach `column`, `height` rows down, at `cost` or less.
    ///
    /// A path from column `j` has `column - j - height` gaps at least, and `cell(j) - j` never rises.
    pub(super) fn first_chunk_to(&self, height: usize, column: usize, cost: i64) -> usize {
        let (column, most) = (column as i64, cost + height as i64 - column as i64);
        let too_far = |&(j, cell): &(i64, i64)| j < column && cell - j > most;
        self.first + self.boundaries().skip(1).take_while(too_far).count()
    }

    /// The end of the chunks from which such a path can start; here `cell(j) + j` never falls.
    pub(super) fn end_chunk_to(&self, height: usize, column: usize, cost: i64) -> usize {
        let (column, most) = (column as i64, cost + column as i64 - height as i64);
        let near = |&(j, cell): &(i64, i64)| j < column && cell + j <= most;
        self.first + self.boundaries().take_while(near).count()
    }

    /// The chunk that begins with the cheapest cell before column `width`, and that cell.
    pub(super) fn cheapest_boundary(&self, width: usize) -> (usize, i64) {
        let held = self.boundaries().take(self.deltas.len() + 1);
        let held = held.take_while(|&(column, _)| column < width as i64);
        // Of equals the last, which has least left to go.
        let best = held.max_by_key(|&(_, cell)| -cell);
        best.map_or((self.first, self.value), |(column, cell)| {
            (column as usize / CHUNK, cell)
        })
    }

    /// A copy of `chunks` alone.
    pub(super) fn slice(&self, chunks: Range<usize>) -> Result<DeltaRow> {
        let (first, value) = (chunks.start, self.cell(chunks.start * CHUNK));
        Ok(DeltaRow {
            first,
            value,
            deltas: collect(chunks.map(|chunk| self.chunk(chunk)))?,
        })
    }
}
