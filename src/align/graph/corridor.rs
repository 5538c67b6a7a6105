//! The exact table along the cheapest paths alone: a chain of [`Window`]s from stop to stop.
//!
//! ```text
//! the start   o.......                 . filled
//!             ........                 o live: its cost and its [`Bound`] are within the limit
//! stop 1      .....oo.......
//!                  .........           A window begins at the first live cell of its top row, and
//! stop 0           ......ooo......     ends where not even a run of hits could leave a cell of its
//!                        .........     last row live.
//! the end                ........o
//! ```
//!
//! The first pass keeps what is within a margin of each stop's best cell. If the pair's bound is 100
//! and the margin 2, and that pass ends at 102 or less, no cheapest path was lost. If it ends at 107,
//! that is a real path's cost, and a second pass with the limit 107 loses none.

use std::ops::Range;

use super::Step;
use super::bound::{Bound, OUTSIDE, PROGRESS};
use super::costs::Cost;
use super::recurrence::Problem;
use super::window::{Column, Window};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;

/// The margin of the first pass, in gaps.
const MARGIN: i64 = 2;
/// One window, or all the top rows, may take this many times the budget.
const OVERDRAFT: usize = 4;

struct Section {
    window: Window,
    /// Its top row, in `tops`.
    top: Range<usize>,
    /// Where it was filled in `cells`.
    offset: usize,
}

/// Which cells a pass keeps live.
#[derive(Clone, Copy)]
struct Limits {
    /// None that leads to a dearer path than this.
    ceiling: i64,
    /// None that is dearer than the best of its row by more than this.
    margin: i64,
}

enum Outcome {
    /// The path that was found is the best.
    Exact,
    /// The margin may have cut off the best path, which costs at most this.
    AtMost(i64),
    TooWide,
}

#[derive(Default)]
pub(super) struct Corridor<C> {
    sections: Vec<Section>,
    /// The sections before this one have been overwritten.
    first_whole: usize,
    cells: Vec<C>,
    tops: Vec<C>,
    columns: Vec<Column>,
    /// By position of the hypothesis: the last node at it or before it.
    last_nodes: Vec<u32>,
    /// Of a stop's row: the gains, and then what a path through each cell costs at least.
    gains: Vec<i64>,
    totals: Vec<i64>,
}

/// A pair with its bound.
pub(super) struct Bounded<'a, C> {
    pub problem: &'a Problem<'a, C>,
    pub bound: &'a Bound,
    /// A cost that the cheapest path does not pass.
    pub ceiling: i64,
    /// Past this many cells, windows are overwritten, and the walk back fills them again.
    pub budget: usize,
}

impl<C: Cost> Corridor<C> {
    /// Appends the steps of the best path through one window with an origin, last first.
    pub(super) fn solve_window(
        &mut self,
        problem: &Problem<C>,
        window: &Window,
        steps: &mut Vec<Step>,
    ) -> Result<()> {
        self.cells.grow_to(window.area(), C::NEVER)?;
        window.fill(problem, &[C::default()], &mut self.cells, &mut self.columns)?;
        let last = [window.rows.end - 1, window.columns.end - 1];
        window.walk(problem, &self.cells, last, steps).map(drop)
    }

    /// Appends the steps of the best path, last first. Gives false, and none, if the windows are too large.
    pub(super) fn solve(
        &mut self,
        pair: &Bounded<C>,
        steps: &mut Vec<Step>,
        watch: &mut Watch,
    ) -> Result<bool> {
        let hypothesis = pair.problem.sides[1];
        self.last_nodes.clear();
        self.last_nodes.try_reserve(hypothesis.position(0) + 1)?;
        for node in (0..=hypothesis.end()).rev() {
            while self.last_nodes.len() <= hypothesis.position(node) {
                self.last_nodes.push(node as u32);
            }
        }
        let (ceiling, margin) = (pair.ceiling, MARGIN * pair.bound.scale.gap);
        let mut outcome = self.pass(pair, Limits { ceiling, margin }, watch)?;
        if let Outcome::AtMost(ceiling) = outcome {
            let margin = -OUTSIDE;
            outcome = self.pass(pair, Limits { ceiling, margin }, watch)?;
        }
        if !matches!(outcome, Outcome::Exact) {
            return Ok(false);
        }
        let mut cell = pair.problem.sides.map(|side| side.end());
        for (at, section) in self.sections.iter_mut().enumerate().rev() {
            let (window, cells) = (&mut section.window, &mut self.cells[section.offset..]);
            if at < self.first_whole {
                watch.check()?;
                window.columns.end = cell[1] + 1;
                window.fill(
                    pair.problem,
                    &self.tops[section.top.clone()],
                    cells,
                    &mut self.columns,
                )?;
            }
            cell = window.walk(pair.problem, cells, cell, steps)?;
        }
        Ok(true)
    }

    /// Fills the windows from the start to the end.
    fn pass(&mut self, pair: &Bounded<C>, limits: Limits, watch: &mut Watch) -> Result<Outcome> {
        let Bounded {
            problem,
            bound,
            budget,
            ..
        } = *pair;
        let ([reference, hypothesis], costs) = (problem.sides, &problem.costs);
        self.sections.clear();
        self.tops.clear();
        self.tops.try_push(C::default())?;
        self.first_whole = 0;
        let mut limit = limits.ceiling.min(bound.least + limits.margin);
        let mut lowest_limit = limit;
        // The top row of the next window: its node, its live columns, and where it will be filled.
        let (mut node, mut live, mut offset) = (0, 0..1, 0);
        let mut stops = bound.stops.iter().copied().enumerate().rev();
        loop {
            watch
                .reach(PROGRESS + (1.0 - PROGRESS) * node as f64 / reference.nodes.len() as f64)?;
            let (stop, top) = (stops.next(), self.tops.len() - live.len()..self.tops.len());
            let mut window = Window {
                rows: node..stop.map_or(reference.end(), |(_, node)| node) + 1,
                columns: live.start..hypothesis.nodes.len(),
                has_origin: self.sections.is_empty(),
            };
            let mut first_position = 0;
            if let Some((stop, _)) = stop {
                first_position = self.read_gains(pair, stop, &window, top.clone(), limit)?;
                let last_position = (first_position + 1 - self.gains.len()).min(first_position);
                window.columns.end = live.end.max(self.last_nodes[last_position] as usize + 1);
            }
            if window.area().max(self.tops.len()) > budget.saturating_mul(OVERDRAFT) {
                return Ok(Outcome::TooWide);
            }
            if offset + window.area() > budget {
                (offset, self.first_whole) = (0, self.sections.len());
            }
            self.cells.grow_to(offset + window.area(), C::NEVER)?;
            let cells = &mut self.cells[offset..];
            window.fill(problem, &self.tops[top.clone()], cells, &mut self.columns)?;
            let (last_row, columns) = (window.last_row(cells), window.columns.clone());
            let area = window.area();
            node = window.rows.end - 1;
            self.sections.try_push(Section {
                window,
                top,
                offset,
            })?;
            offset += area;
            if stop.is_none() {
                let cost = costs.rank(last_row[last_row.len() - 1]);
                return Ok(if cost <= lowest_limit {
                    Outcome::Exact
                } else {
                    Outcome::AtMost(cost.min(limits.ceiling))
                });
            }

            let row = reference.position(node);
            self.totals.clear();
            self.totals
                .try_extend(columns.clone().zip(last_row).map(|(j, &cell)| {
                    let column = hypothesis.position(j);
                    let gain = self.gains.get(first_position.wrapping_sub(column));
                    costs.rank(cell) + gain.map_or(-OUTSIDE, |&gain| bound.cost(row, column, gain))
                }))?;
            let best = self.totals.iter().copied().fold(-OUTSIDE, i64::min);
            limit = limits.ceiling.min(best + limits.margin);
            lowest_limit = lowest_limit.min(limit);
            let is_live = |&total: &i64| total <= limit;
            let (Some(first), Some(last)) = (
                self.totals.iter().position(is_live),
                self.totals.iter().rposition(is_live),
            ) else {
                return Ok(Outcome::AtMost(limits.ceiling));
            };
            live = columns.start + first..columns.start + last + 1;
            self.tops
                .try_extend(last_row[first..=last].iter().copied())?;
        }
    }

    /// Reads the gains at `stop`, the last row of `window`, for the positions that a path from its
    /// `top` row can reach within `limit`. Gives the first of those positions, which is the highest.
    fn read_gains(
        &mut self,
        pair: &Bounded<C>,
        stop: usize,
        window: &Window,
        top: Range<usize>,
        limit: i64,
    ) -> Result<usize> {
        let Bounded { problem, bound, .. } = *pair;
        let [reference, hypothesis] = problem.sides;
        // A path pays a gap for each required column that it passes, less one for each row. Those
        // columns then drop out of the bound, so only the gain depends on where the path arrives.
        let (mut first, mut least) = (0, -OUTSIDE);
        let row = reference.position(window.rows.end - 1);
        for (j, &cell) in window.columns.clone().zip(&self.tops[top]) {
            let column = hypothesis.position(j);
            first = first.max(column);
            least = least.min(problem.costs.rank(cell) + bound.cost(row, column, 0));
        }
        let rows = (reference.position(window.rows.start) - row) as i64;
        let excess = least - bound.scale.gap * rows - limit;
        let needed = (excess + bound.scale.gain - 1).div_euclid(bound.scale.gain);
        bound.read(stop, first, needed, &mut self.gains)?;
        Ok(first)
    }
}
