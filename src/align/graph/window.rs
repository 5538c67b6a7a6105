//! A rectangle of the table, filled whole in one piece of memory, and the walk back through it.
//!
//! ```text
//!                   a   c          `a { b / @ } c` against `a c`, at one for each error.
//! 0 start   -   0   1   2          A word follows the row of its source, which is row 1 for
//! 1 a       -   1   0   1          both `b` and `@`. A join is the lesser of two rows.
//! 2 b       -   2   1   1          The column of dashes is out of reach, so that the first
//! 3 @       -   1   0   1          real column needs no rule of its own.
//! 4 join    -   1   0   1
//! 5 c       -   2   1   0
//! ```

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Step;
use super::cells::Problem;
use super::costs::Cost;
use super::nodes::Kind;
use crate::memory::Grow;
use crate::{Op, Result};

/// No path may leave its top row for a later one except through it, and pairs have no times.
#[derive(Clone)]
pub(super) struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// Whether paths start in its first cell. If not, they come from its top row, which is given.
    pub has_origin: bool,
}

impl Window {
    fn stride(&self) -> usize {
        self.columns.len() + 1
    }

    /// How many cells it takes.
    pub(super) fn area(&self) -> usize {
        self.rows.len().saturating_mul(self.stride())
    }

    #[inline(always)]
    fn index(&self, [i, j]: [usize; 2]) -> usize {
        (i - self.rows.start) * self.stride() + j + 1 - self.columns.start
    }

    #[inline(always)]
    fn get<C: Cost>(&self, cells: &[C], cell @ [i, j]: [usize; 2]) -> C {
        if i < self.rows.start || j < self.columns.start {
            return C::NEVER;
        }
        cells[self.index(cell)]
    }

    pub(super) fn last_row<'a, C>(&self, cells: &'a [C]) -> &'a [C] {
        &cells[self.area() - self.columns.len()..self.area()]
    }

    /// Fills `cells`, under a row that begins with `top`. `runs` is memory to reuse.
    pub(super) fn fill<C: Cost>(
        &self,
        problem: &Problem<C>,
        top: &[C],
        cells: &mut [C],
        runs: &mut Vec<Range<usize>>,
    ) -> Result<()> {
        let ([reference, hypothesis], stride) = (problem.sides, self.stride());
        // Each run of plain words, which may be empty, ends at a column of another kind or at the edge.
        runs.clear();
        let mut start = self.columns.start;
        for j in self.columns.clone().filter(|&j| !hypothesis.is_plain(j)) {
            runs.try_push(std::mem::replace(&mut start, j + 1)..j)?;
        }
        runs.try_push(start..self.columns.end)?;

        let top = &top[..top.len().min(self.columns.len())];
        cells[..stride].fill(C::NEVER);
        cells[1..=top.len()].copy_from_slice(top);
        if self.has_origin {
            let columns = self.columns.start + 1..self.columns.end;
            self.fill_by_rule(problem, self.rows.start, columns, cells);
        }
        for i in self.rows.start + 1..self.rows.end {
            let node = &reference.nodes[i];
            let start = |row: usize| (row - self.rows.start) * stride;
            let (before, row) = cells.split_at_mut(start(i));
            let (above, row) = (
                &before[start(node.from as usize)..][..stride],
                &mut row[..stride],
            );
            row[0] = C::NEVER;
            if node.kind == Kind::Join {
                let other = &before[start(node.other as usize)..];
                for ((cell, &first), &second) in row.iter_mut().zip(above).zip(other) {
                    *cell = first.least(second);
                }
            } else if problem.has_runs(i) {
                self.fill_by_runs(problem, i, runs, cells);
            } else {
                self.fill_by_rule(problem, i, self.columns.clone(), cells);
            }
        }
        Ok(())
    }

    /// Fills row `i`, whose node is a word or a null that matches by its id alone.
    #[inline(always)]
    fn fill_by_runs<C: Cost>(
        &self,
        problem: &Problem<C>,
        i: usize,
        runs: &[Range<usize>],
        cells: &mut [C],
    ) {
        let ([reference, hypothesis], costs) = (problem.sides, &problem.costs);
        let (node, id) = (&reference.nodes[i], reference.ids[i]);
        let (hit, miss) = problem.pair_costs(node.kind);
        let deletion = problem.skip(node.kind, Op::Deletion).0;
        let place = |j: usize| (j + 1).saturating_sub(self.columns.start);
        let start = |row: usize| (row - self.rows.start) * self.stride();
        for run in runs {
            let (before, row) = cells.split_at_mut(start(i));
            let above = &before[start(node.from as usize)..];
            let (first, end) = (place(run.start), place(run.end));
            let (mut left, mut diagonal) = (row[first - 1], above[first - 1]);
            let sources = above[first..end].iter().zip(&hypothesis.ids[run.clone()]);
            for (cell, (&up, &other)) in row[first..end].iter_mut().zip(sources) {
                let pair = diagonal + select_unpredictable(other == id, hit, miss);
                left = pair.least(up + deletion).least(left + costs.insertion);
                (*cell, diagonal) = (left, up);
            }
            let j = run.end;
            if j == self.columns.end {
                break;
            }
            let column = &hypothesis.nodes[j];
            let back = place(column.from as usize);
            if column.kind == Kind::Start {
                row[end] = above[end] + deletion;
            } else if column.kind == Kind::Join {
                row[end] = row[back].least(row[place(column.other as usize)]);
            } else if column.fragment || !hypothesis.compounds(j).is_empty() {
                self.fill_by_rule(problem, i, j..j + 1, cells);
            } else {
                let pair = match column.kind {
                    Kind::Null => costs.barred,
                    _ => select_unpredictable(hypothesis.ids[j] == id, hit, miss),
                };
                let insertion = row[back] + problem.skip(column.kind, Op::Insertion).0;
                row[end] = (above[back] + pair)
                    .least(above[end] + deletion)
                    .least(insertion);
            }
        }
    }

    #[inline(never)]
    fn fill_by_rule<C: Cost>(
        &self,
        problem: &Problem<C>,
        i: usize,
        columns: Range<usize>,
        cells: &mut [C],
    ) {
        for j in columns {
            cells[self.index([i, j])] = problem.best(|cell| self.get(cells, cell), [i, j]).cost;
        }
    }

    /// Appends the steps back from `cell` to the origin or else the top row, and gives the cell there.
    pub(super) fn walk<C: Cost>(
        &self,
        problem: &Problem<C>,
        cells: &[C],
        mut cell: [usize; 2],
        steps: &mut Vec<Step>,
    ) -> Result<[usize; 2]> {
        let ([reference, hypothesis], costs) = (problem.sides, &problem.costs);
        while cell[0] > self.rows.start || self.has_origin && cell[1] > self.columns.start {
            let [i, j] = cell;
            // Most steps are plain hits, which win every tie unless gaps come first.
            if reference.ids[i] == hypothesis.ids[j]
                && reference.is_plain(i)
                && hypothesis.is_plain(j)
                && !costs.gaps_first
                && self.get(cells, [i - 1, j - 1]) + costs.hit == cells[self.index(cell)]
            {
                let (op, last) = (Op::Hit, cell.map(|node| node as u32));
                steps.try_push(Step {
                    op,
                    last,
                    words: [1; 2],
                })?;
                cell = [i - 1, j - 1];
                continue;
            }
            let best = problem.best(|cell| self.get(cells, cell), cell);
            if let Some(op) = best.op {
                steps.try_push(problem.step(op, best.from, cell))?;
            }
            cell = best.from;
        }
        Ok(cell)
    }
}
