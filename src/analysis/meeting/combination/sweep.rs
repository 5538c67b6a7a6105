//! The kernel: one segment aligned with one stream, from every position of the other streams.
//!
//! Each line of a table along the stream's axis is the first row of an ordinary alignment. With a
//! hit worth 2 and a substitution 1, the segment `b c` moves one line like this:
//!
//! ```text
//! stream   -  a  b  c
//! before   0  2  2  2      an earlier segment took `a`
//! b        0  2  4  4      the best of above, left, and above left plus the gain
//! c        0  2  4  6
//! ```
//!
//! All lines meet the same gains, so [`LANES`] of them go side by side as vector code.

use super::gain_table::{GainTable, extent};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{Level, with_simd};

const LANES: usize = 32;
/// The tokens whose gains are laid out at once.
const TOKENS: usize = 64;

/// Gives `table` moved on by `length` tokens along `axis`, which then ends at `high`.
/// `gain(token, word)` is what pairing the two is worth.
pub(super) fn sweep(
    table: &GainTable,
    axis: usize,
    high: usize,
    length: usize,
    gain: impl Fn(usize, usize) -> i32,
    level: Level,
    watch: &Watch,
) -> Result<GainTable> {
    let mut bounds = crate::memory::copy(&table.bounds)?;
    bounds[axis][1] = high;
    let (low, width) = (bounds[axis][0], extent(bounds[axis]));
    let stride: usize = bounds[axis + 1..].iter().copied().map(extent).product();
    let mut moved = GainTable::zeros(bounds)?;
    moved.raise_to(table)?;
    let lines = moved.values.len() / width;
    let (mut gains, mut block) = (Vec::new(), Vec::new());
    block.grow_to(width, [0; LANES])?;
    for first in (0..length).step_by(TOKENS).filter(|_| width > 1) {
        gains.clear();
        for token in first..length.min(first + TOKENS) {
            gains.try_extend((low..high).map(|word| gain(token, word)))?;
        }
        for line in (0..lines).step_by(LANES) {
            watch.check()?;
            // A last block that is not full repeats its last line.
            let starts: [usize; LANES] = std::array::from_fn(|lane| {
                let line = (line + lane).min(lines - 1);
                line / stride * stride * width + line % stride
            });
            let values = &mut moved.values[..];
            for (at, cells) in block.iter_mut().enumerate() {
                *cells = starts.map(|start| values[start + at * stride]);
            }
            with_simd!(level, _simd => advance(&mut block, &gains));
            for (at, cells) in block.iter().enumerate() {
                for (start, &cell) in starts.iter().zip(cells) {
                    values[start + at * stride] = cell;
                }
            }
        }
    }
    Ok(moved)
}

/// `gains` has a row for each token, one shorter than `block`.
#[inline(always)]
fn advance(block: &mut [[i32; LANES]], gains: &[i32]) {
    let (first, rest) = block.split_first_mut().expect("a line has a cell");
    for gains in gains.chunks_exact(rest.len()) {
        let (mut diagonal, mut left) = (*first, *first);
        for (cell, &gain) in rest.iter_mut().zip(gains) {
            let above = *cell;
            for lane in 0..LANES {
                left[lane] = (diagonal[lane].wrapping_add(gain).max(above[lane])).max(left[lane]);
            }
            (diagonal, *cell) = (above, left);
        }
    }
}
