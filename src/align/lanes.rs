//! Counts of many short pairs at once, one pair to each lane of a vector.
//!
//! One short pair leaves most of a vector idle, and every loop over it ends at a place that the CPU
//! cannot guess. Here each step works out the same cell of 4 to 16 tables, and the loops are theirs
//! together.
//!
//! Rows are each pair's longer side. Past its end a side reads as a filler, and an equal ending
//! changes no count. So all tables end in the same row, each in a column of its own:
//!
//! ```text
//! lane 0: `a b c`, `b c d`       lane 1: `a b`, `b`, with the filler `.`
//!
//!      b    c    d                    b    .    .
//! a  255  255  255               a  255  255  255
//! b  512  512  512               b  512  512  512
//! c  512 1024 [1024]             .  512 [1024] 1024
//! ```
//!
//! A path costs `errors * ERROR + substitutions`, so the cheapest has fewest errors, then most hits.
//! A cell holds what its path gains over one of gaps alone: the best of left, above, and above left
//! plus 512 for a hit or 255 for a substitution. In lane 0 six gaps cost `6 * 256`. Less the 1024
//! gained, that is two errors and no substitution.
//!
//! Only a band of diagonals is filled. Any cell outside it still holds the gain of a real path, so
//! the result is never too low, and it says how wide a band is sure to hold the best path.

use fearless_simd::prelude::*;

use crate::Result;
use crate::memory::Grow;
use crate::simd::{MOST_LANES, WINDOW, lanes_at};

/// The most tokens on a side.
pub(crate) const MAX_LENGTH: usize = u8::MAX as usize;
/// More than the substitutions of any path.
const ERROR: u32 = MAX_LENGTH as u32 + 1;
const HIT: u32 = 2 * ERROR;
const SUBSTITUTION: u32 = ERROR - 1;

/// The pair of one lane. Its errors are the same whichever side is the reference.
#[derive(Clone, Copy, Default)]
pub(crate) struct LanePair {
    /// The tokens of the longer side.
    pub longer: u8,
    /// How many fewer the other has: the gaps that any path takes.
    pub forced: u8,
    /// Those of the best path, once it is counted.
    pub errors: u8,
    pub substitutions: u8,
}

/// How many diagonals are filled on each side of the main one.
#[derive(Clone, Copy, Default)]
struct Band {
    below: usize,
    above: usize,
}

#[derive(Default)]
pub(crate) struct Lanes {
    /// The tokens, and then one row of cells.
    memory: Vec<u32>,
}

impl Lanes {
    /// Counts `pairs`, which are one vector's worth at most. It is quickest if they are of like length.
    ///
    /// A token is `PARTS` numbers. `next_tokens` gives the next one of every lane, as a vector for
    /// each part: from the longer sides for 0, and from the others for 1. Past the end of any side
    /// it must always give the same token.
    #[inline(always)]
    pub(crate) fn count<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        pairs: &mut [LanePair],
        mut next_tokens: impl FnMut(usize, &mut [u32]) -> Result<()>,
    ) -> Result<()> {
        let lanes = S::u32s::LEN;
        let (height, forced) = (pairs.iter()).fold((0, 0), |(height, forced), pair| {
            (pair.longer.max(height), pair.forced.max(forced))
        });
        let (height, token) = (usize::from(height), PARTS * lanes);
        let size = 2 * height * token + (height + 1) * lanes;
        self.memory.grow_to(size + MOST_LANES, 0)?;
        // A vector that straddles two cache lines takes twice as long to load.
        let aligned = self.memory.as_ptr().align_offset(WINDOW).min(MOST_LANES);
        let (tokens, cells) = self.memory[aligned..][..size].split_at_mut(2 * height * token);
        for (at, parts) in tokens.chunks_exact_mut(token).enumerate() {
            next_tokens(at % 2, parts)?;
        }

        let spare = 2 + height / 8;
        let mut band = Band {
            below: usize::from(forced) + spare,
            above: spare,
        };
        loop {
            fill::<S, PARTS>(simd, tokens, cells, band);
            let mut needed = Band::default();
            for (lane, pair) in pairs.iter_mut().enumerate() {
                let column = height - usize::from(pair.forced);
                let cost = (height + column) as u32 * ERROR - cells[column * lanes + lane];
                // Even a narrow band holds the path that takes no gap but the forced ones.
                (pair.errors, pair.substitutions) = ((cost / ERROR) as u8, (cost % ERROR) as u8);
                // Each two gaps beyond those take a path one diagonal further out.
                let further = usize::from(pair.errors - pair.forced) / 2;
                needed.below = needed.below.max(usize::from(pair.forced) + further);
                needed.above = needed.above.max(further);
            }
            if needed.below <= band.below && needed.above <= band.above {
                return Ok(());
            }
            band = needed;
        }
    }
}

/// Leaves the last row in `cells`. In `tokens`, each row's is followed by that of the same column.
#[inline(always)]
fn fill<S: Simd, const PARTS: usize>(simd: S, tokens: &[u32], cells: &mut [u32], band: Band) {
    let lanes = S::u32s::LEN;
    let stride = 2 * PARTS * lanes;
    let height = tokens.len() / stride;
    let (hit, substitution) = (
        S::u32s::splat(simd, HIT),
        S::u32s::splat(simd, SUBSTITUTION),
    );
    cells.fill(0);
    for (at, row) in tokens.chunks_exact(stride).enumerate() {
        let (first, end) = (
            at.saturating_sub(band.below),
            height.min(at + band.above + 1),
        );
        let mut own = [hit; PARTS];
        for (part, slot) in own.iter_mut().enumerate() {
            *slot = lanes_at(simd, row, part);
        }
        let mut diagonal = lanes_at(simd, cells, first);
        let mut left = diagonal;
        let columns = tokens[first * stride..end * stride].chunks_exact(stride);
        for (column, cell) in columns.zip(cells[(first + 1) * lanes..].chunks_exact_mut(lanes)) {
            let mut differ = S::u32s::splat(simd, 0);
            for (part, &own) in own.iter().enumerate() {
                differ |= own ^ lanes_at(simd, column, PARTS + part);
            }
            let above = lanes_at(simd, cell, 0);
            left = (diagonal + differ.simd_eq(0).select(hit, substitution))
                .max(above)
                .max(left);
            left.store_slice(cell);
            diagonal = above;
        }
    }
}
