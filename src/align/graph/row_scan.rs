//! The standard counts of a short graph against plain words: whole rows as vectors, and no path.
//!
//! A cell is `errors * ERROR - hits * HIT + insertions`, so the least is the best, and the length of
//! the hypothesis gives the substitutions. Each cell is held less one insertion for each column.
//! Insertions then add nothing, and a row is the running minimum of its other two moves.
//!
//! ```text
//! errors alone, for the word `a` against `a x y`      a   x   y
//! the row above, less its columns                 0   0   0   0
//! the better of a deletion and the diagonal       1  -1   0   0
//! its running minimum                             1  -1  -1  -1
//! with the columns added again                    1   0   1   2
//! ```

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::PathErrors;
use super::nodes::{Graph, Kind};
use super::window::Window;
use crate::Result;
use crate::align::Errors;
use crate::memory::Grow;
use crate::simd::{Level, load_padded, with_simd};

const LANES: usize = 16;
const HIT: i32 = 1 << 10;
const ERROR: i32 = HIT * HIT;
const INSERTION: i32 = ERROR + 1;
const NEVER: i32 = 1 << 30;
/// With these, each count fits its ten bits. Longer pairs are quicker in a corridor.
const MOST_ROWS: usize = 400;
const MOST_COLUMNS: usize = 256;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes([i32; LANES]);

pub(super) fn fits(window: &Window) -> bool {
    window.rows.len() <= MOST_ROWS && window.columns.len() <= MOST_COLUMNS
}

/// The counts of a window that [`fits`]. The reference has only choices, and the hypothesis is a chain.
pub(super) fn count(
    level: Level,
    sides: [&Graph; 2],
    window: &Window,
    cells: &mut Vec<Lanes>,
) -> Result<PathErrors> {
    let ids = &sides[1].ids[window.columns.clone()];
    let (vectors, words) = (ids.len().div_ceil(LANES), ids.len() - 1);
    cells.grow_to(window.rows.len() * vectors, Lanes::default())?;
    with_simd!(level, simd => fill(simd, sides[0], window, ids, cells));
    let last = cells[window.rows.len() * vectors - 1].0[words % LANES] + words as i32 * INSERTION;
    let errors = (last + ERROR - HIT) / ERROR;
    let insertions = last.rem_euclid(HIT);
    let hits = (errors * ERROR + insertions - last) / HIT;
    let substitutions = words as i32 - hits - insertions;
    let split = Errors {
        substitutions: substitutions as usize,
        deletions: (errors - substitutions - insertions) as usize,
        insertions: insertions as usize,
    };
    Ok(PathErrors {
        reference_length: (hits + errors - insertions) as usize,
        errors: split,
    })
}

/// `ids` has one for each column, though nothing pairs with the first.
#[inline(always)]
fn fill<S: Simd>(simd: S, reference: &Graph, window: &Window, ids: &[u32], cells: &mut [Lanes]) {
    let (vectors, top) = (ids.len().div_ceil(LANES), window.rows.start);
    let never = i32x16::splat(simd, NEVER);
    let hit = i32x16::splat(simd, -HIT - INSERTION);
    let substitution = i32x16::splat(simd, ERROR - INSERTION);
    // One vector of columns at a time, so that a row seldom waits for memory.
    for (vector, ids) in ids.chunks(LANES).enumerate() {
        // Columns past the last never flow back into the table, so any id serves there.
        let ids: i32x16<S> = load_padded(simd, bytemuck::cast_slice(ids)).bitcast();
        let at = |row: usize| (row - top) * vectors + vector;
        let mut row = i32x16::splat(simd, 0);
        cells[at(top)].0 = row.to_array();
        for i in top + 1..window.rows.end {
            let node = &reference.nodes[i];
            let from = node.from as usize;
            if from + 1 != i {
                row = cells[at(from)].0.simd_into(simd);
            }
            if node.kind == Kind::Join {
                row = row.min(i32x16::load_array(simd, cells[at(node.other as usize)].0));
            } else if node.kind == Kind::Word {
                let (mut corner, mut left) = (never, never);
                if vector > 0 {
                    corner = cells[at(from) - 1].0.simd_into(simd);
                    left = i32x16::splat(simd, cells[at(i) - 1].0[LANES - 1]);
                }
                let pair = ids
                    .simd_eq(reference.ids[i] as i32)
                    .select(hit, substitution);
                row = (corner.slide::<{ LANES - 1 }>(row) + pair).min((row + ERROR).min(left));
                row = row.min(never.slide::<{ LANES - 1 }>(row));
                row = row.min(never.slide::<{ LANES - 2 }>(row));
                row = row.min(never.slide::<{ LANES - 4 }>(row));
                row = row.min(never.slide::<{ LANES - 8 }>(row));
            }
            cells[at(i)].0 = row.to_array();
        }
    }
}
