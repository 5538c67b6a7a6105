//! The cheapest cells of the table's last row: the prefixes of the columns nearest to all the rows.
//!
//! For the hypothesis `a b` and the reference `a x y`, the prefixes of 1 and of 2 tokens tie:
//!
//! ```text
//!        a  x  y
//!     0  1  2  3
//! a   1  0  1  2
//! b   2  1  1  2
//!        ^  ^
//! ```

use super::Engine;
use super::delta_row::{CHUNK, DeltaRow};
use super::myers::{PADDING, STRIPE};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::Level;

impl Engine {
    /// The lengths, in order, of the prefixes of `reference` with fewest errors against `hypothesis`.
    pub(in crate::align) fn nearest_prefixes(
        &mut self,
        level: Level,
        reference: &[u32],
        hypothesis: &[u32],
        watch: &Watch,
    ) -> Result<Vec<usize>> {
        self.load(hypothesis, reference)?;
        // Only whole stripes give their bottom row. An equal start on both sides costs nothing.
        let lead = hypothesis.len().next_multiple_of(STRIPE) - hypothesis.len();
        for ids in [&mut self.rows, &mut self.columns] {
            ids.try_extend(std::iter::repeat_n(0, lead))?;
            ids.rotate_right(lead);
        }
        // A path with `reach` errors stays that near the main diagonal.
        let mut reach = hypothesis.len().saturating_sub(reference.len()) + hypothesis.len() / 4;
        loop {
            let row = self.last_row(level, reach, watch)?;
            let (mut fewest, mut lengths) = (i64::MAX, Vec::new());
            let first = row.first * CHUNK;
            let mut cell = row.value;
            for column in first..=lead + reference.len() {
                if column >= lead && cell <= fewest {
                    if cell < fewest {
                        lengths.clear();
                    }
                    fewest = cell;
                    lengths.try_push(column - lead)?;
                }
                let (deltas, bit) = (row.chunk(column / CHUNK), CHUNK - 1 - column % CHUNK);
                cell += (deltas.plus >> bit & 1) as i64 - (deltas.minus >> bit & 1) as i64;
            }
            if fewest as usize <= reach {
                return Ok(lengths);
            }
            // That is the cost of a real path, so the next band holds every cheapest one.
            reach = fewest as usize;
        }
    }

    /// The last row, where paths may stray `reach` columns from the main diagonal.
    fn last_row(&mut self, level: Level, reach: usize, watch: &Watch) -> Result<DeltaRow> {
        let chunks = (self.columns.len() - PADDING).div_ceil(CHUNK);
        let mut row = DeltaRow::default();
        for (stripe, rows) in self.rows.chunks(STRIPE).enumerate() {
            watch.check()?;
            let top = stripe * STRIPE;
            let end = chunks.min((top + STRIPE + reach).div_ceil(CHUNK));
            let first = top.saturating_sub(reach) / CHUNK;
            row = (self.stripe).advance(level, [rows, &self.columns], &row, first..end)?;
        }
        Ok(row)
    }
}
