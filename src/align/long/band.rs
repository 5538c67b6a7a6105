//! The forward pass: the distance, inside a band that widens until it holds every cheapest path.
//!
//! A cell is worth filling while it, plus the gaps that the remaining lengths force, is within a
//! bound (Ukkonen, 1985). For `a b c d` against `a c d`:
//!
//! ```text
//!     cells                 with the gaps to come      within a bound of 2
//!        a  c  d
//!     0  1  2  3            1  3  5  7                 #  .  .  .
//! a   1  0  1  2            1  1  3  5                 #  #  .  .
//! b   2  1  1  2            3  1  2  4                 .  #  #  .
//! c   3  2  1  2            5  3  1  3                 .  .  #  .
//! d   4  3  2  1            7  5  3  1                 .  .  .  #
//! ```
//!
//! That bound is the one gap that the lengths force, plus a *slack* of 1. The last cell is within it,
//! so it is the distance. Had some row had no cell within it, the pass would start again with more
//! slack. The real band is cut only between stripes, and in whole chunks of 64 columns.

use super::delta_row::{CHUNK, DeltaRow};
use super::myers::{STRIPE, Stripe, Tile};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::Level;

/// The share of a pair's progress that this pass stands for.
pub(super) const PROGRESS: f64 = 0.8;

/// The table of one pair, whose rows are the longer side.
pub(super) struct StripedTable<'a> {
    pub level: Level,
    pub rows: &'a [u32],
    /// Runs past `width`, as the kernel needs.
    pub columns: &'a [u32],
    pub width: usize,
    pub stripe: &'a mut Stripe,
    pub tile: &'a mut Tile,
}

/// What a finished forward pass leaves. The table's tile then holds the last stripe.
pub(super) struct Band {
    pub distance: usize,
    /// The top rows of every `stride`th stripe before the last.
    pub checkpoints: Vec<DeltaRow>,
    pub stride: usize,
    pub last_top: DeltaRow,
}

impl<'a> StripedTable<'a> {
    pub(super) fn last_stripe(&self) -> usize {
        (self.rows.len() - 1) / STRIPE
    }

    fn tokens(&self, stripe: usize) -> [&'a [u32]; 2] {
        let rows = &self.rows[stripe * STRIPE..];
        [&rows[..rows.len().min(STRIPE)], self.columns]
    }

    /// The row under `stripe`, over the chunks `first..end`.
    pub(super) fn advance(
        &mut self,
        stripe: usize,
        top: &DeltaRow,
        first: usize,
        end: usize,
    ) -> Result<DeltaRow> {
        self.stripe
            .advance(self.level, self.tokens(stripe), top, first..end)
    }

    /// Fills the tile for `stripe`, from chunk `first` to column `last`.
    pub(super) fn record(
        &mut self,
        stripe: usize,
        top: &DeltaRow,
        first: usize,
        last: usize,
    ) -> Result<()> {
        self.stripe
            .record(self.level, self.tokens(stripe), top, first, last, self.tile)
    }

    /// Finds the distance, keeping about `memory` bytes of checkpoints. `expected` is a guess at it, or 0.
    pub(super) fn find_band(
        &mut self,
        expected: usize,
        memory: usize,
        watch: &mut Watch,
    ) -> Result<Band> {
        // The slack is the errors allowed beyond the forced gaps. No pair needs more than `width`.
        let (mut slack, mut enough) = (self.width, self.width);
        if expected > 0 {
            slack = 2 * expected;
        } else if self.last_stripe() > 1 {
            let (cost, lost) = self.scout(watch)?;
            enough = enough.min(cost - (self.rows.len() - self.width));
            // Where the scout lost its way, the cheapest path may cost far less.
            slack = STRIPE + (cost - lost) * 3 / 2;
        }
        loop {
            let guess = match self.try_band(slack.min(enough), memory, watch)? {
                Ok(band) => return Ok(band),
                Err(guess) => guess,
            };
            // A guess from a small part is unsure: test it with a pass that costs little.
            slack = if guess <= 16 * slack {
                guess
            } else {
                (guess / 8).min(16 * slack)
            };
        }
    }

    /// Follows the cheapest cell of each row in a narrow band. Gives the cost of that real path,
    /// which on real output is the distance or near it, and how much of it arose where nothing matched.
    pub(super) fn scout(&mut self, watch: &mut Watch) -> Result<(usize, usize)> {
        let (last, chunks) = (self.last_stripe(), self.width.div_ceil(CHUNK));
        let mut top = DeltaRow::default();
        let (mut best, mut cost, mut lost, mut margin) = (0, 0, 0, 1);
        for stripe in 0..last {
            watch.reach(PROGRESS / 16.0 * stripe as f64 / last as f64)?;
            let first = usize::saturating_sub(best, margin).max(top.first);
            top = self.advance(
                stripe,
                &top,
                first,
                chunks.min(best + STRIPE / CHUNK + margin + 1),
            )?;
            let before = cost;
            (best, cost) = top.cheapest_boundary(self.width);
            let added = (cost - before).max(0) as usize;
            if added > STRIPE * 3 / 4 {
                (lost, margin) = (lost + added, (2 * margin).min(16 + chunks / 32));
            } else {
                margin = 1;
            }
        }
        let right = self.width - best * CHUNK;
        let total = if right > 4 * STRIPE {
            lost += right;
            cost as usize + right
        } else {
            self.finish(&top, best.saturating_sub(1).max(top.first))?
        };
        Ok((total, lost.min(total)))
    }

    /// Fills the tile for the last stripe from chunk `first` on, and gives the last cell.
    fn finish(&mut self, top: &DeltaRow, first: usize) -> Result<usize> {
        self.record(self.last_stripe(), top, first, self.width)?;
        Ok((top.cell(self.width) + self.tile.rise(self.width)) as usize)
    }

    /// One pass over the cells that a path with `slack` can cross (Ukkonen's cut-off, with the gaps
    /// still to come counted in). If there is no such path, gives a larger slack to try.
    fn try_band(
        &mut self,
        slack: usize,
        memory: usize,
        watch: &mut Watch,
    ) -> Result<std::result::Result<Band, usize>> {
        let (height, width, last) = (self.rows.len(), self.width, self.last_stripe());
        let bound = (height - width + slack) as i64;
        let row_bytes = (bound as usize + 2 * STRIPE).min(width) / 4;
        let stride = last.saturating_mul(row_bytes).div_ceil(memory).max(1);
        let mut checkpoints = Vec::new();
        let mut top = DeltaRow::default();
        for stripe in 0..last {
            watch.reach(PROGRESS * stripe as f64 / last as f64)?;
            let below = height - stripe * STRIPE;
            // The row's most promising cell is the one nearest the last cell's diagonal.
            let nearest = width.saturating_sub(below);
            if nearest < top.first * CHUNK
                || top.cell(nearest) + (below + nearest - width) as i64 > bound
            {
                let at_this_rate = slack as f64 * height as f64 / (stripe * STRIPE) as f64;
                return Ok(Err(((1.2 * at_this_rate) as usize).max(slack + slack / 2)));
            }
            let first = top.first_chunk_to(below, width, bound);
            // Cells never fall along a diagonal, so the band's right edge moves one column a row.
            let end = top.end_chunk_to(below, width, bound) + STRIPE / CHUNK;
            let bottom = self.advance(stripe, &top, first, end.min(width.div_ceil(CHUNK)))?;
            let top = std::mem::replace(&mut top, bottom);
            if stripe % stride == 0 {
                checkpoints.try_push(top)?;
            }
        }
        let below = height - last * STRIPE;
        let by_diagonal =
            top.cell(width.saturating_sub(below).max(top.first * CHUNK)) + below as i64;
        let distance = self.finish(
            &top,
            top.first_chunk_to(below, width, bound.min(by_diagonal)),
        )?;
        if distance as i64 > bound {
            // That is the cost of a real path, so the next pass cannot fail.
            return Ok(Err(distance - (height - width)));
        }
        Ok(Ok(Band {
            distance,
            checkpoints,
            stride,
            last_top: top,
        }))
    }
}
