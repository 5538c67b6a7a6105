//! The band of the table, and the walk back through it in bounded memory.
//!
//! It serves times, and the pairs that have no narrow corridor, such as those with very long branches.
//!
//! A cell stays in the band while its rank, with the gaps that it still needs to reach the target,
//! is within a bound that some real path meets. So the band holds every cheapest path, and the
//! tie-break is that of the whole table.
//!
//! For `a { b c / @ } d` against `a d`, at one for each error:
//!
//! ```text
//!          cells         tokens to come     with the gaps to come     within a bound of 1
//!             a  d
//! start    0  1  2          2 to 4                0  2  4                  #  .  .
//! a        1  0  1          1 to 3                1  0  2                  #  #  .
//! b        2  1  1          2                     2  2  3                  .  .  .
//! c        3  2  2          1                     4  2  3                  .  .  .
//! @        1  0  1          1                     2  0  2                  .  #  .
//! join     1  0  1          1                     2  0  2                  .  #  .
//! d        2  1  0          0                     4  2  0                  .  .  #
//! ```
//!
//! After `b` two tokens must come. In the column of `a` the hypothesis has one left, so that cell's 1
//! counts as 2, and the whole branch drops out.

use std::ops::Range;

use super::costs::Cost;
use super::nodes::Kind;
use super::recurrence::{BandRow, Problem};
use super::{Matching, Step};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;

/// A pass that cannot keep all its rows keeps the edges of this many blocks.
const BLOCKS: usize = 32;
/// After a row of more cells than this, the job is always asked whether to go on.
const WIDE: usize = 4096;

/// The cell that paths must reach, and the highest rank at which they may.
#[derive(Clone, Copy)]
struct Target {
    cell: [usize; 2],
    bound: i64,
}

#[derive(Default)]
pub(super) struct BandRows<C> {
    rows: Vec<BandRow<C>>,
    /// The rows of this pass that may yet be given up.
    held: Vec<u32>,
}

/// One alignment under way.
pub(super) struct BandSearch<'a, 'w, C> {
    pub problem: &'a Problem<'a, C>,
    pub table: &'a mut BandRows<C>,
    /// The most cells that one pass keeps in full.
    pub budget: usize,
    pub watch: &'a mut Watch<'w>,
}

impl<C: Cost> BandSearch<'_, '_, C> {
    /// Appends the steps of the best path, last first. Its rank is at most `bound`.
    pub(super) fn solve(mut self, bound: i64, steps: &mut Vec<Step>) -> Result<()> {
        let cell = self.problem.sides.map(|side| side.end());
        self.table.rows.grow_to(cell[0] + 1, BandRow::default())?;
        self.descend(0, Target { cell, bound }, steps).map(drop)
    }

    /// Walks back from the target to the first cell above row `start`, or to the origin. The rows
    /// before `start` that later ones follow must be in the table.
    fn descend(
        &mut self,
        start: usize,
        target: Target,
        steps: &mut Vec<Step>,
    ) -> Result<[usize; 2]> {
        let mut cell = target.cell;
        let block = (cell[0] + 1 - start).div_ceil(BLOCKS);
        let is_whole = self.fill(start, target, block)?;
        while cell[0] >= start && cell != [0, 0] {
            let rows = &mut self.table.rows;
            if is_whole {
                let best = self.problem.best(|[i, j]| rows[i].get(j), cell);
                if let Some(op) = best.op {
                    steps.try_push(self.problem.step(op, best.from, cell))?;
                }
                cell = best.from;
            } else {
                let bound = self.problem.costs.rank(rows[cell[0]].get(cell[1]));
                let (first, last) = (cell[0] - (cell[0] - start) % block, cell[0]);
                cell = self.descend(first, Target { cell, bound }, steps)?;
                self.table.rows[first..=last].fill(BandRow::default());
            }
        }
        Ok(cell)
    }

    /// Fills the rows from `start` to the target's. Returns whether all were kept; if not, those that
    /// a later `block` of rows follows were.
    fn fill(&mut self, start: usize, target: Target, block: usize) -> Result<bool> {
        let (last, outlooks) = (target.cell[0], &self.problem.sides[0].outlooks);
        let (mut cells, mut is_whole) = (0, true);
        self.table.held.clear();
        for i in start..=last {
            let mut row = std::mem::take(&mut self.table.rows[i]);
            self.fill_row(i, &mut row, target)?;
            let width = row.cells.len();
            cells += width;
            let BandRows { rows, held } = &mut *self.table;
            rows[i] = row;
            let last_use = outlooks[i].last_use as usize;
            // Blocks of one row would only repeat this pass.
            if block > 1 && i < last && last_use - start < ((i - start) / block + 1) * block {
                held.try_push(i as u32)?;
            }
            if cells > self.budget && block > 1 {
                is_whole = false;
                held.retain(|&row| {
                    let is_needed = outlooks[row as usize].last_use as usize > i;
                    if !is_needed {
                        rows[row as usize] = BandRow::default();
                    }
                    is_needed
                });
            }
            if i % 64 == 63 || width > WIDE {
                self.watch
                    .reach((i - start) as f64 / outlooks.len() as f64)?;
            }
        }
        Ok(is_whole)
    }

    fn fill_row(&self, i: usize, row: &mut BandRow<C>, target: Target) -> Result<()> {
        let (problem, rows) = (self.problem, &self.table.rows[..]);
        let [reference, hypothesis] = problem.sides;
        let mut allowed = 0..target.cell[1] + 1;
        if let Matching::Times { windows, .. } = problem.matching {
            allowed = windows[i].start..windows[i].end.min(allowed.end);
        }
        // Just past the columns that follow those before `end`.
        let reach = |end: usize| {
            allowed
                .end
                .min(hypothesis.outlooks[end - 1].reach as usize + 1)
        };
        let sources = reference.sources(i).map(|source| &rows[source].live);
        let hull = sources
            .filter(|live| !live.is_empty())
            .cloned()
            .reduce(|hull, live| hull.start.min(live.start)..hull.end.max(live.end))
            .unwrap_or(if i == 0 {
                0..1
            } else {
                allowed.end..allowed.end
            });
        row.cells.clear();
        (row.offset, row.live) = (hull.start.max(allowed.start), 0..0);
        if row.offset >= allowed.end {
            return Ok(());
        }
        let is_live = self.judge(i, target);
        let mut columns = row.offset..reach(hull.end).max(row.offset + 1);
        let mut live_end = row.offset;
        if i == 0 {
            row.cells.try_push(C::default())?;
            (columns.start, live_end) = (1, 1);
        }
        // Insertions can carry a path past all that the rows above reach.
        while !columns.is_empty() {
            self.extend_row(i, row, columns.clone())?;
            let last = columns.clone().rfind(|&j| is_live(j, row.get(j)));
            live_end = last.map_or(live_end, |last| last + 1);
            columns = columns.end..last.map_or(0, |last| reach(last + 1));
        }
        let first = (row.offset..live_end).find(|&j| is_live(j, row.get(j)));
        row.live = first.map_or(0..0, |first| first..live_end);
        Ok(())
    }

    /// Tells whether a cell of row `i` can be on a path within the bound.
    #[inline(always)]
    fn judge(&self, i: usize, target: Target) -> impl Fn(usize, C) -> bool {
        let Problem { sides, costs, .. } = self.problem;
        // By the triangle inequality these bound the tokens between a node and the target's.
        let ahead = move |side: usize, node: usize| {
            let outlooks = &sides[side].outlooks;
            let (here, there) = (outlooks[node], outlooks[target.cell[side]]);
            (here.fewest - there.fewest, here.most - there.most)
        };
        let (fewest, most) = ahead(0, i);
        move |j, cost| {
            let (other_fewest, other_most) = ahead(1, j);
            let gaps = (fewest - other_most).max(other_fewest - most).max(0);
            costs.rank(cost) + i64::from(gaps) * costs.ranks[0] <= target.bound
        }
    }

    /// Appends `columns` to row `i`.
    fn extend_row(&self, i: usize, row: &mut BandRow<C>, columns: Range<usize>) -> Result<()> {
        let (problem, rows) = (self.problem, &self.table.rows[..]);
        let node = &problem.sides[0].nodes[i];
        let above = &rows[node.from as usize];
        if row.cells.capacity() < row.cells.len() + columns.len() {
            // With room for the few cells that insertions add.
            row.cells.try_reserve(columns.len() + 16)?;
        }
        if node.kind == Kind::Join {
            let other = &rows[node.other as usize];
            row.cells
                .extend(columns.map(|j| above.get(j).least(other.get(j))));
            return Ok(());
        }
        let mut quick = above.live.start + 1..above.live.end.min(columns.end);
        if !problem.has_runs(i) {
            quick = 0..0;
        }
        let mut j = columns.start;
        while j < columns.end {
            let run = problem.sides[1].run_at(j, quick.end);
            if j >= quick.start && !run.is_empty() {
                let left = row.get(j - 1);
                j = run.end;
                problem.run(i, run, above, left, &mut row.cells);
            } else {
                let earlier = |[at, j]: [usize; 2]| if at == i { &*row } else { &rows[at] }.get(j);
                let cost = problem.best(earlier, [i, j]).cost;
                row.cells.push(cost);
                j += 1;
            }
        }
        Ok(())
    }
}
