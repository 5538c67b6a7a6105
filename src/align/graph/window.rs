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
use super::costs::Cost;
use super::nodes::{Graph, Kind};
use super::recurrence::Problem;
use crate::memory::Grow;
use crate::{Op, Result};

/// How a column's cell follows from others, which are named by their place in a row.
#[derive(Clone, Copy)]
pub(super) enum Column {
    /// A plain word, with its id.
    Next(u32),
    /// The first word of a branch.
    Branch {
        id: u32,
        back: u32,
    },
    Null {
        back: u32,
    },
    Join {
        first: u32,
        second: u32,
    },
    /// An optional word, a fragment or the end of a compound.
    Lenient,
}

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

    #[inline(always)]
    fn column(&self, hypothesis: &Graph, j: usize) -> Column {
        let (node, id) = (&hypothesis.nodes[j], hypothesis.ids[j]);
        let place = |node: u32| (node + 1).saturating_sub(self.columns.start as u32);
        let back = place(node.from);
        match node.kind {
            _ if hypothesis.is_plain(j) => Column::Next(id),
            Kind::Start => Column::Null { back: 0 },
            Kind::Null => Column::Null { back },
            Kind::Join => Column::Join {
                first: back,
                second: place(node.other),
            },
            Kind::Word if !node.fragment && hypothesis.compounds(j).is_empty() => {
                Column::Branch { id, back }
            }
            Kind::Word | Kind::Optional => Column::Lenient,
        }
    }

    /// Fills `cells`, under a row that begins with `top`. `columns` is memory to reuse.
    pub(super) fn fill<C: Cost>(
        &self,
        problem: &Problem<C>,
        top: &[C],
        cells: &mut [C],
        columns: &mut Vec<Column>,
    ) -> Result<()> {
        let ([reference, hypothesis], stride) = (problem.sides, self.stride());
        // No move enters the first column from the left, so it does as a plain word whatever it is.
        let is_plain = self.columns.clone().skip(1).all(|j| hypothesis.is_plain(j));
        if !is_plain {
            columns.clear();
            columns.try_extend(self.columns.clone().map(|j| self.column(hypothesis, j)))?;
        }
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
                let other = &before[start(node.other as usize)..][..stride];
                for at in 0..stride {
                    row[at] = above[at].least(other[at]);
                }
            } else if problem.has_runs(i) && is_plain {
                let ids = &hypothesis.ids[self.columns.clone()];
                Word::of(problem, i).fill_plain(above, ids, row);
            } else if problem.has_runs(i) {
                self.fill_by_columns(problem, i, columns, cells);
            } else {
                self.fill_by_rule(problem, i, self.columns.clone(), cells);
            }
        }
        Ok(())
    }

    /// Fills row `i`, whose node is a [`Word`].
    #[inline(always)]
    fn fill_by_columns<C: Cost>(
        &self,
        problem: &Problem<C>,
        i: usize,
        columns: &[Column],
        cells: &mut [C],
    ) {
        let (word, stride) = (Word::of(problem, i), columns.len() + 1);
        let start = |row: usize| (row - self.rows.start) * stride;
        let mut next = 0;
        while next < columns.len() {
            let (before, row) = cells.split_at_mut(start(i));
            let above = &before[start(problem.sides[0].nodes[i].from as usize)..][..stride];
            let row = &mut row[..stride];
            let mut left = row[next];
            while next < columns.len() {
                let up = above[next + 1];
                left = match columns[next] {
                    Column::Next(id) => word.cell(id, above[next], up, left),
                    Column::Branch { id, back } => {
                        word.cell(id, above[back as usize], up, row[back as usize])
                    }
                    Column::Null { back } => {
                        (up + word.deletion).least(row[back as usize] + problem.costs.null)
                    }
                    Column::Join { first, second } => {
                        row[first as usize].least(row[second as usize])
                    }
                    Column::Lenient => break,
                };
                next += 1;
                row[next] = left;
            }
            if next < columns.len() {
                let j = self.columns.start + next;
                self.fill_by_rule(problem, i, j..j + 1, cells);
                next += 1;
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
                let (op, last) = (Op::Hit, [i as u32, j as u32]);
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

/// What the moves cost in a row whose node matches by its id alone, or is a null.
#[derive(Clone, Copy)]
struct Word<C> {
    id: u32,
    hit: C,
    miss: C,
    deletion: C,
    insertion: C,
}

impl<C: Cost> Word<C> {
    #[inline(always)]
    fn of(problem: &Problem<C>, i: usize) -> Self {
        let kind = problem.sides[0].nodes[i].kind;
        let (hit, miss) = problem.pair_costs(kind);
        Self {
            id: problem.sides[0].ids[i],
            hit,
            miss,
            deletion: problem.skip(kind, Op::Deletion).0,
            insertion: problem.costs.insertion,
        }
    }

    /// The cell in the column of the word `id`.
    #[inline(always)]
    fn cell(self, id: u32, diagonal: C, up: C, left: C) -> C {
        let pair = diagonal + select_unpredictable(id == self.id, self.hit, self.miss);
        pair.least(up + self.deletion).least(left + self.insertion)
    }

    /// Fills `row`, whose columns are the plain words `ids`.
    #[inline(always)]
    fn fill_plain(self, above: &[C], ids: &[u32], row: &mut [C]) {
        let (above, row) = (&above[..=ids.len()], &mut row[1..=ids.len()]);
        let mut left = C::NEVER;
        for at in 0..ids.len() {
            left = self.cell(ids[at], above[at], above[at + 1], left);
            row[at] = left;
        }
    }
}
