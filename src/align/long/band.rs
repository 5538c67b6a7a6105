//! The forward pass: the distance, inside a band that widens until it holds every cheapest path.

use super::myers::{STRIPE, Stripe, Tile};
use super::row::{CHUNK, Row};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::Level;

/// The share of a pair's progress that this pass stands for.
pub(super) const PROGRESS: f64 = 0.8;

/// The table of one pair, whose rows are the longer side.
pub(super) struct Table<'a> {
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
    pub checkpoints: Vec<Row>,
    pub stride: usize,
    pub last_top: Row,
}

impl<'a> Table<'a> {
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
        top: &Row,
        first: usize,
        end: usize,
    ) -> Result<Row> {
        self.stripe
            .advance(self.level, self.tokens(stripe), top, first..end)
    }

    /// Fills the tile for `stripe`, from chunk `first` to column `last`.
    pub(super) fn record(
        &mut self,
        stripe: usize,
        top: &Row,
        first: usize,
        last: usize,
    ) -> Result<()> {
        self.stripe.record(
            self.level,
            self.tokens(stripe),
            top,
            (first, last),
            self.tile,
        )
    }

    /// Finds the distance, keeping about `memory` bytes of checkpoints.
    pub(super) fn find_band(&mut self, memory: usize, watch: &mut Watch) -> Result<Band> {
        // The slack is the errors allowed beyond the forced gaps. No pair needs more than `width`.
        let mut slack = if self.last_stripe() == 0 {
            self.width
        } else {
            STRIPE / 2
        };
        loop {
            let guess = match self.try_band(slack.min(self.width), memory, watch)? {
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
        let mut top = Row::default();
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
        self.record(
            last,
            &top,
            top.first_chunk_to(below, width, bound.min(by_diagonal)),
            width,
        )?;
        let distance = (top.cell(width) + self.tile.rise(width)) as usize;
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
