//! Myers' bit vectors (1999) over a stripe of 512 rows.
//!
//! Each of eight lanes holds 64 rows and runs two columns behind the lane above, whose last
//! horizontal delta it needs. One column would do, but would put a slow shuffle in every step's
//! chain of dependencies.
//!
//! ```text
//! step      0  1  2  3  4  5        the column that each lane is at
//! lane 0    1  2  3  4  5  6        rows   1 to  64
//! lane 1    .  .  1  2  3  4        rows  65 to 128
//! lane 2    .  .  .  .  1  2        rows 129 to 192
//! ```
//!
//! Neighbouring cells differ by at most one, so a column is two sets of bits: `pv` where it rises
//! going down, and `mv` where it falls. `ph` and `mh` say the same from left to right. For `a b c`
//! against `b c`:
//!
//! ```text
//!     cells            pv               mv
//!        b  c
//!     0  1  2
//! a   1  1  2          1  0  0          0  0  0
//! b   2  1  2          1  0  0          0  0  0
//! c   3  2  1          1  1  0          0  0  1
//! ```
//!
//! The last cell is the top one plus the rises, less the falls: 2 + 0 - 1 = 1. One step makes the next
//! column from this one and `eq`, the rows that hold the column's token.

use std::mem::replace;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::delta_row::{CHUNK, DeltaRow, Deltas};
use crate::Result;
use crate::memory::Grow;
use crate::simd::{Level, bitwise, low_bits, with_simd};

const LANES: usize = 8;
/// Steps by which a lane trails the one above.
const LAG: usize = 2;
/// Steps from a column entering the top lane to its deltas leaving the bottom one.
const DRAIN: usize = LAG * LANES;
/// Steps run in one pass of the loop, which the longest delay line must divide.
const UNROLL: usize = 8;
/// Rows in a stripe.
pub(super) const STRIPE: usize = 64 * LANES;
/// Column ids must run this far past the last column, for the lanes that lag.
pub(super) const PADDING: usize = CHUNK + DRAIN + UNROLL;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([u64; LANES]);

/// For 64 cells of a column: the moves into each that lie on a cheapest path to it.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    pub vertical: u64,
    pub horizontal: u64,
    pub diagonal: u64,
}

/// The moves into every cell of a stripe, over some columns.
#[derive(Default)]
pub(super) struct Tile {
    /// The column at the left edge, which only vertical moves enter.
    pub start: usize,
    pub height: usize,
    steps: Vec<[Lanes; 3]>,
    /// Where columns fall going down, for the latest steps.
    falls: [Lanes; 2 * DRAIN],
}

impl Tile {
    #[inline(always)]
    pub(super) fn moves(&self, lane: usize, column: usize) -> Moves {
        if column == self.start {
            return Moves {
                vertical: u64::MAX,
                horizontal: 0,
                diagonal: 0,
            };
        }
        let [vertical, horizontal, diagonal] = &self.steps[column - 1 - self.start + LAG * lane];
        let lane = lane % LANES;
        Moves {
            vertical: vertical.0[lane],
            horizontal: horizontal.0[lane],
            diagonal: diagonal.0[lane],
        }
    }

    /// The moves into one cell, each 0 or 1. Rows count from 1.
    #[inline(always)]
    pub(super) fn moves_into(&self, row: usize, column: usize) -> Moves {
        let (all, bit) = (self.moves((row - 1) / 64, column), (row - 1) % 64);
        Moves {
            vertical: all.vertical >> bit & 1,
            horizontal: all.horizontal >> bit & 1,
            diagonal: all.diagonal >> bit & 1,
        }
    }

    /// How much the last recorded column rises from the top row to the bottom.
    pub(super) fn rise(&self, column: usize) -> i64 {
        let lane_rise = |lane: usize| {
            let rows = low_bits(self.height - 64 * lane);
            let falls =
                self.falls[(column - 1 - self.start + LAG * lane) % self.falls.len()].0[lane];
            let rises = self.moves(lane, column).vertical;
            i64::from((rises & rows).count_ones()) - i64::from((falls & rows).count_ones())
        };
        (0..self.height.div_ceil(64)).map(lane_rise).sum()
    }
}

/// Which rows of the stripe hold each token. Only the stripe's own tokens get a mask, so the masks
/// stay in cache whatever the vocabulary.
#[derive(Default)]
pub(super) struct Stripe {
    /// By token id: its place in `masks`. All zero between runs.
    slots: Vec<u16>,
    /// Slot 0 stays empty. All zero between runs.
    masks: Vec<Lanes>,
}

impl Stripe {
    /// Makes room for ids below `alphabet`.
    pub(super) fn prepare(&mut self, alphabet: usize) -> Result<()> {
        self.slots.grow_to(alphabet, 0)?;
        self.masks.grow_to(STRIPE + 1, Lanes::default())
    }

    /// The row under a full stripe of `rows`, over `chunks`.
    pub(super) fn advance(
        &mut self,
        level: Level,
        [rows, columns]: [&[u32]; 2],
        top: &DeltaRow,
        chunks: Range<usize>,
    ) -> Result<DeltaRow> {
        let start = chunks.start * CHUNK;
        let columns = &columns[start..chunks.end * CHUNK + DRAIN];
        let mut deltas = Vec::new();
        deltas.try_reserve_exact(chunks.len() + 1)?;
        self.with_masks(rows, |stripe| {
            with_simd!(level, simd => {
                stripe.run(simd, columns, top, chunks.start, |_, _, _| (), |word| deltas.push(word));
            });
        });
        // The last lane lags, so each word begins with the end of the chunk before.
        let join = |word: u64, next: u64| word << DRAIN | next >> (CHUNK - DRAIN);
        for at in 0..chunks.len() {
            let (word, next) = (deltas[at], deltas[at + 1]);
            deltas[at] = Deltas {
                plus: join(word.plus, next.plus),
                minus: join(word.minus, next.minus),
            };
        }
        deltas.pop();
        Ok(DeltaRow {
            first: chunks.start,
            value: top.cell(start) + STRIPE as i64,
            deltas,
        })
    }

    /// Fills `tile` for `rows`, from the start of chunk `first` to column `last`.
    pub(super) fn record(
        &mut self,
        level: Level,
        [rows, columns]: [&[u32]; 2],
        top: &DeltaRow,
        first: usize,
        last: usize,
        tile: &mut Tile,
    ) -> Result<()> {
        (tile.start, tile.height) = (first * CHUNK, rows.len());
        let steps = (last - tile.start + LAG * ((rows.len() - 1) / 64)).next_multiple_of(UNROLL);
        let columns = &columns[tile.start..][..steps];
        tile.steps.grow_to(steps, Default::default())?;
        let (steps, falls) = (&mut tile.steps[..], &mut tile.falls);
        self.with_masks(rows, |stripe| {
            with_simd!(level, simd => stripe.run(
                simd,
                columns,
                top,
                first,
                #[inline(always)]
                |step, moves, fall| (steps[step], falls[step % (2 * DRAIN)]) = (moves, fall),
                |_| (),
            ));
        });
        Ok(())
    }

    fn with_masks(&mut self, rows: &[u32], work: impl FnOnce(&Self)) {
        let (slots, masks) = (&mut self.slots[..], &mut self.masks[..]);
        let mut used = 0;
        for (row, &id) in rows.iter().enumerate() {
            let slot = &mut slots[id as usize];
            let fresh = *slot == 0;
            used += u16::from(fresh);
            *slot = std::hint::select_unpredictable(fresh, used, *slot);
            masks[usize::from(*slot)].0[row / 64 % LANES] |= 1 << (row % 64);
        }
        work(self);
        self.masks[..=usize::from(used)].fill(Lanes::default());
        for &id in rows {
            self.slots[id as usize] = 0;
        }
    }

    /// One step for each of `columns`, a multiple of `UNROLL`. A lane that has not begun sees no match
    /// and no delta, which leaves it as it starts.
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        columns: &[u32],
        top: &DeltaRow,
        first: usize,
        mut each_step: impl FnMut(usize, [Lanes; 3], Lanes),
        mut each_chunk: impl FnMut(Deltas),
    ) {
        let (slots, masks) = (&self.slots[..], &self.masks[..]);
        let zero = u64x8::splat(simd, 0);
        let late_by_1 = mask64x8::from_bitmask(simd, 0b1010_1010);
        let late_by_2 = mask64x8::from_bitmask(simd, 0b1100_1100);
        let late_by_4 = mask64x8::from_bitmask(simd, 0b1111_0000);
        let (mut delay1, mut delay2, mut delay4) = ([zero; LAG], [zero; 2 * LAG], [zero; 4 * LAG]);
        let (mut pv, mut mv, mut horizontal) = (!zero, zero, [(zero, zero); LAG]);
        let mut step = 0;
        for (chunk, columns) in columns.chunks(CHUNK).enumerate() {
            // The last lane of these shifts the top row's deltas out as the bottom row's shift in.
            let above = top.chunk(first + chunk);
            let (mut plus, mut minus) = (
                u64x8::splat(simd, above.plus),
                u64x8::splat(simd, above.minus),
            );
            for ids in columns.as_chunks::<UNROLL>().0 {
                macro_rules! steps {
                    ($($at:expr),*) => {$(
                        // Three blends give lane `l` the mask of the token `l` lags ago.
                        let now: u64x8<S> = masks[usize::from(slots[ids[$at] as usize])].0.simd_into(simd);
                        let by_1 = late_by_1.select(replace(&mut delay1[$at % LAG], now), now);
                        let by_2 = late_by_2.select(replace(&mut delay2[$at % (2 * LAG)], by_1), by_1);
                        let eq = late_by_4.select(replace(&mut delay4[$at], by_2), by_2);

                        let (ph, mh) = horizontal[$at % LAG];
                        let plus_in = plus.slide::<{ LANES - 1 }>(ph) >> 63;
                        let minus_in = minus.slide::<{ LANES - 1 }>(mh) >> 63;
                        (plus, minus) = (plus << 1 | ph >> 63, minus << 1 | mh >> 63);

                        let (xv, eq_in) = (eq | mv, eq | minus_in);
                        // Myers' formulas, arranged so that only five operations lead from one `pv` to the next.
                        let (sum, either) = ((eq_in & pv) + pv, eq_in | pv);
                        let ph = bitwise!(simd, |mv, sum, either| mv | !(sum | either));
                        let mh = bitwise!(simd, |pv, sum, eq_in| pv & (!sum | eq_in));
                        let diagonal = eq | !((sum ^ pv) | eq_in | mv);
                        horizontal[$at % LAG] = (ph, mh);
                        let (ph_below, mh_below) = (ph << 1 | plus_in, mh << 1 | minus_in);
                        pv = bitwise!(simd, |mh_below, xv, ph_below| mh_below | !(xv | ph_below));
                        mv = ph_below & xv;
                        each_step(step + $at, [Lanes(*pv), Lanes(*ph), Lanes(*diagonal)], Lanes(*mv));
                    )*};
                }
                // Unrolled by hand where there are registers enough to be the delay lines.
                if S::u64s::LEN == LANES {
                    steps!(0, 1, 2, 3, 4, 5, 6, 7);
                } else {
                    for at in (0..UNROLL).step_by(LAG) {
                        steps!(at, at + 1);
                    }
                }
                step += UNROLL;
            }
            let unused = CHUNK - columns.len();
            each_chunk(Deltas {
                plus: plus[LANES - 1] << unused,
                minus: minus[LANES - 1] << unused,
            });
        }
    }
}
