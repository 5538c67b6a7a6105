//! Bit vectors for the table of two chains of [`Positions`], over a stripe of 512 columns.
//!
//! A cell is a *gain*: what pairing tokens saves over leaving out every required position. Gaps
//! then add nothing, whether required or not, and a cell is the most of its left neighbour, the one
//! above, and the diagonal one plus the pair's weight:
//!
//! ```text
//! required     unit costs        sclite's, halved                 a  b  c
//! positions    equal  unequal    equal  unequal                0  0  0  0
//! both           2       1         3       1               a   0  2  2  2
//! one            1       0         2       0              (x)  0  2  2  2
//! neither        0       0         0       0               c   0  2  3  4
//! ```
//!
//! On the right, `a (x) c` against `a b c` has 5 required positions and gains 4, so it costs 1.
//! sclite's weight for one required position is 1.5 rounded up, which keeps the cost a lower bound.
//!
//! Neighbours differ by 0 to `LEVELS`, the largest weight. Plane `k` of a row has a bit where it rises
//! by more than `k`, and each plane takes one addition a row, as in BitPAl (Loving, Hernandez and
//! Benson, 2014). Each of eight lanes holds 64 columns, and runs a block of rows behind the lane
//! whose carries it needs.

use std::mem::replace;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::positions::{Positions, WILDCARD};
use crate::Result;
use crate::memory::Grow;

pub(super) const LANES: usize = 8;
/// Columns in a stripe.
pub(super) const STRIPE: usize = 64 * LANES;
/// The most rows in a block.
pub(super) const BLOCK: usize = 16;
/// The largest weight under any costs.
const MOST_LEVELS: usize = 3;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([u64; LANES]);

/// Some rows that are filled together.
pub(super) struct Block {
    pub rows: Range<usize>,
    /// A bit for each row that is required.
    pub required: u64,
    /// The planes of how the last filled column rises down these rows.
    pub rises: [u16; MOST_LEVELS],
    /// Which of the kept rows is its last, if any.
    pub stop: Option<usize>,
}

impl Block {
    /// What the last filled column gains over these rows.
    pub(super) fn gain(&self) -> i64 {
        let planes = self.rises.iter();
        planes.map(|plane| i64::from(plane.count_ones())).sum()
    }
}

/// Which columns of the stripe hold each key.
#[derive(Default)]
pub(super) struct Stripe {
    /// By key: its place in `masks`, or 0 if no column has it.
    slots: Vec<u32>,
    masks: Vec<Lanes>,
    /// The keys that have a slot.
    keys: Vec<u32>,
    wildcards: Lanes,
    required: Lanes,
}

impl Stripe {
    /// Takes `range` of `columns`.
    pub(super) fn load(&mut self, columns: &Positions, range: Range<usize>) -> Result<()> {
        let extras = columns.extras_from(range.start);
        let extras = &extras[..extras.len() - columns.extras_from(range.end).len()];
        self.slots.grow_to(WILDCARD as usize + 1, 0)?;
        for key in self.keys.drain(..) {
            self.slots[key as usize] = 0;
        }
        // Slot 0 matches no column, and slot 1 every one.
        self.masks.clear();
        self.masks
            .grow_to(range.len() + extras.len() + 2, Lanes::default())?;
        (self.slots[WILDCARD as usize], self.masks[1]) = (1, Lanes([!0; LANES]));
        self.wildcards = Lanes::default();
        self.keys.try_reserve(range.len() + extras.len())?;
        let firsts = range
            .clone()
            .zip(columns.keys[range.clone()].iter().copied());
        let others = extras
            .iter()
            .map(|extra| (extra.position as usize, extra.key));
        let mut used = 1;
        firsts.chain(others).for_each(|(position, key)| {
            let mask = if key == WILDCARD {
                &mut self.wildcards
            } else {
                self.keys.push(key);
                let slot = &mut self.slots[key as usize];
                used += u32::from(*slot == 0);
                *slot = std::hint::select_unpredictable(*slot == 0, used, *slot);
                &mut self.masks[*slot as usize]
            };
            mask.0[position / 64 % LANES] |= 1 << (position % 64);
        });
        for (lane, required) in self.required.0.iter_mut().enumerate() {
            let start = range.end.min(range.start + 64 * lane);
            *required = columns.required_bits(start..range.end.min(start + 64));
        }
        Ok(())
    }

    /// Fills the stripe for `blocks`, under a row that is flat, and moves their rises to its last
    /// column. `keep` gets a stop, a lane, and planes in which that lane is at the stop's row.
    #[inline(always)]
    pub(super) fn fill<S: Simd, const LEVELS: usize>(
        &self,
        simd: S,
        rows: &Positions,
        blocks: &mut [Block],
        mut keep: impl FnMut(usize, usize, &[[u64; LANES]; LEVELS]),
    ) {
        let zero = u64x8::splat(simd, 0);
        let late_by_1 = mask64x8::from_bitmask(simd, 0b1010_1010);
        let late_by_2 = mask64x8::from_bitmask(simd, 0b1100_1100);
        let late_by_4 = mask64x8::from_bitmask(simd, 0b1111_0000);
        let mut delay1 = [zero; BLOCK];
        let (mut delay2, mut delay4) = ([delay1; 2], [delay1; 4]);
        let wildcards: u64x8<S> = self.wildcards.0.simd_into(simd);
        let required_columns: u64x8<S> = self.required.0.simd_into(simd);
        let (slots, masks) = (&self.slots[..], &self.masks[..]);
        let mask = |key: u32| &masks[slots[key as usize] as usize].0;
        let mut extras = rows.extras_from(blocks.first().map_or(0, |block| block.rows.start));
        let (mut planes, mut carries, mut required_rows) = ([zero; LEVELS], [zero; LEVELS], zero);
        for turn in 0..blocks.len() + LANES - 1 {
            // Rows that match nothing and are not required change nothing, so they serve as padding.
            let mut matches = [zero; BLOCK];
            let (mut required, mut rises) = (0, [0; MOST_LEVELS]);
            if let Some(block) = blocks.get(turn) {
                (required, rises) = (block.required, block.rises);
                for (row, &key) in rows.keys[block.rows.clone()].iter().enumerate() {
                    matches[row] = wildcards | u64x8::load_array_ref(simd, mask(key));
                }
                while let [extra, rest @ ..] = extras
                    && (extra.position as usize) < block.rows.end
                {
                    let row = extra.position as usize - block.rows.start;
                    matches[row] |= u64x8::load_array_ref(simd, mask(extra.key));
                    extras = rest;
                }
            }
            required_rows = required_rows.shift_elements_right::<1>(required);
            for level in 0..LEVELS {
                carries[level] = carries[level].shift_elements_right::<1>(rises[level].into());
            }
            let mut required = required_rows;
            for (row, &now) in matches.iter().enumerate() {
                // Three blends give lane `l` the matches of `l` turns ago.
                let by_1 = late_by_1.select(replace(&mut delay1[row], now), now);
                let by_2 = late_by_2.select(replace(&mut delay2[turn % 2][row], by_1), by_1);
                let equal = late_by_4.select(replace(&mut delay4[turn % 4][row], by_2), by_2);

                let required_row = zero - (required & 1);
                required >>= 1;
                let both = required_row & required_columns;
                let mut weights = [equal & (required_row | required_columns); LEVELS];
                weights[LEVELS - 1] = equal & both;
                weights[0] |= both;
                advance(&mut planes, &mut carries, weights);
            }
            for carry in &mut carries {
                *carry >>= (64 - BLOCK) as u32;
            }
            let mut finished = [[0; LANES]; LEVELS];
            for level in 0..LEVELS {
                finished[level] = planes[level].to_array();
            }
            for lane in 0..LANES {
                let block = blocks.get(turn.wrapping_sub(lane));
                if let Some(stop) = block.and_then(|block| block.stop) {
                    keep(stop, lane, &finished);
                }
            }
            if let Some(block) = blocks.get_mut(turn.wrapping_sub(LANES - 1)) {
                for (level, carry) in carries.iter().enumerate() {
                    block.rises[level] = carry.to_array()[LANES - 1] as u16;
                }
            }
        }
    }
}

/// Moves `planes` down a row. The rise into each lane leaves `carries` by the lowest bit, and the
/// rise out of it enters by the highest.
#[inline(always)]
fn advance<S: Simd, const LEVELS: usize>(
    planes: &mut [u64x8<S>; LEVELS],
    carries: &mut [u64x8<S>; LEVELS],
    weights: [u64x8<S>; LEVELS],
) {
    let above = *planes;
    // How the column to the left of each cell rises into this row.
    let mut left = above;
    for level in (0..LEVELS).rev() {
        // A column rises by the larger of the weight and its left neighbour's rise, less the step
        // between the two in the row above. Where there is no step, a rise is passed on as a carry.
        let passes = !above[0];
        let mut begins = passes & weights[level];
        for step in 1..LEVELS - level {
            begins |= !above[step] & (weights[level + step] | left[level + step]);
        }
        let either = begins | passes;
        left[level] = (either + (carries[level] & 1) + begins) ^ either ^ begins;
        let rises = begins | passes & left[level];
        carries[level] = carries[level] >> 1 | rises & (1 << 63);
    }
    // The same rule, with rows and columns exchanged.
    for level in 0..LEVELS {
        planes[level] = !left[0] & (weights[level] | above[level]);
        for step in 1..LEVELS - level {
            planes[level] |= !left[step] & (weights[level + step] | above[level + step]);
        }
    }
}
