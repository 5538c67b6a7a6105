//! The recurrence: one cell by the whole rule, or a run of plain words by its quick form.
//!
//! The cell of two words is the cheapest of three moves. For `a b` against `a` at sclite's costs, 3 for
//! a gap and 4 for a substitution:
//!
//! ```text
//!        a        into the last cell    from           costs
//!     0  3        a substitution        above left     3 + 4 = 7
//! a   3  0        a deletion            above          0 + 3 = 3     the best
//! b   6  3        an insertion          the left       6 + 3 = 9
//! ```
//!
//! In a graph, "above" and "left" are the nodes that these follow, which need not be their neighbours.
//! A join takes the cheaper of its two branches for nothing, and a compound adds one more diagonal
//! move, over all its words.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::costs::{Cost, Costs};
use super::nodes::{Graph, Kind};
use super::{Matching, Step};
use crate::Op;

/// The cells of a row that lie in the band.
#[derive(Clone, Default)]
pub(super) struct BandRow<C> {
    /// The column of `cells[0]`.
    pub offset: usize,
    /// The columns that a path within the bound can cross.
    pub live: Range<usize>,
    pub cells: Vec<C>,
}

impl<C: Cost> BandRow<C> {
    #[inline(always)]
    pub(super) fn get(&self, column: usize) -> C {
        let cell = self.cells.get(column.wrapping_sub(self.offset));
        cell.copied().unwrap_or(C::NEVER)
    }

    #[inline(always)]
    pub(super) fn slice(&self, columns: Range<usize>) -> &[C] {
        &self.cells[columns.start - self.offset..columns.end - self.offset]
    }
}

/// The best way into a cell.
#[derive(Clone, Copy)]
pub(super) struct Move<C> {
    pub cost: C,
    /// The cell that it comes from.
    pub from: [usize; 2],
    /// Nothing for a move that takes no token.
    pub op: Option<Op>,
}

impl<C: Cost> Move<C> {
    /// The cheaper of two; on a tie, this one.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// A pair to align. Its rows are the reference.
pub(super) struct Problem<'a, C> {
    pub sides: [&'a Graph; 2],
    pub costs: Costs<C>,
    pub matching: Matching<'a>,
}

impl<C: Cost> Problem<'_, C> {
    /// The best move into column `j` of row `i`, given the cost of each `earlier` cell.
    #[inline(always)]
    pub(super) fn best(&self, earlier: impl Fn([usize; 2]) -> C, [i, j]: [usize; 2]) -> Move<C> {
        let [reference, hypothesis] = self.sides;
        let (left, right) = (&reference.nodes[i], &hypothesis.nodes[j]);
        let (up, back) = (left.from as usize, right.from as usize);
        let from = |from: [usize; 2], (cost, op): (C, Option<Op>)| {
            let cost = earlier(from) + cost;
            Move { cost, from, op }
        };
        let free = (C::default(), None);
        if left.kind == Kind::Join {
            return from([up, j], free).or(from([left.other as usize, j], free));
        }
        if right.kind == Kind::Join {
            return from([i, back], free).or(from([i, right.other as usize], free));
        }
        let insertion = from([i, back], self.skip(right.kind, Op::Insertion));
        let deletion = from([up, j], self.skip(left.kind, Op::Deletion));
        if i == 0 || j == 0 {
            return if i == 0 { insertion } else { deletion };
        }
        let diagonal = from([up, back], self.pair(i, j));
        let mut best = if self.costs.gaps_first {
            insertion.or(deletion).or(diagonal)
        } else {
            diagonal.or(insertion).or(deletion)
        };
        for compound in reference.compounds(i) {
            if compound.id == hypothesis.ids[j] {
                let hits = (self.costs.hit.times(compound.words), Some(Op::Hit));
                best = best.or(from([i - compound.words as usize, back], hits));
            }
        }
        for compound in hypothesis.compounds(j) {
            if compound.id == reference.ids[i] {
                let hit = (self.costs.hit, Some(Op::Hit));
                best = best.or(from([up, j - compound.words as usize], hit));
            }
        }
        best
    }

    /// The step that a move with `op` makes between two cells.
    pub(super) fn step(&self, op: Op, from: [usize; 2], to: [usize; 2]) -> Step {
        let words = |side: usize| match from[side] {
            node if node == to[side] => 0,
            node if node == self.sides[side].nodes[to[side]].from as usize => 1,
            node => (to[side] - node) as u32,
        };
        let (last, words) = ([to[0] as u32, to[1] as u32], [words(0), words(1)]);
        Step { op, last, words }
    }

    /// What pairing a node of `kind` costs, with an equal word and with another.
    #[inline(always)]
    pub(super) fn pair_costs(&self, kind: Kind) -> (C, C) {
        match kind {
            Kind::Null => (self.costs.barred, self.costs.barred),
            _ => (self.costs.hit, self.costs.substitution),
        }
    }

    #[inline(always)]
    pub(super) fn skip(&self, kind: Kind, gap: Op) -> (C, Option<Op>) {
        match kind {
            Kind::Optional => (self.costs.optional, Some(Op::Hit)),
            Kind::Null => (self.costs.null, None),
            _ if gap == Op::Deletion => (self.costs.deletion, Some(gap)),
            _ => (self.costs.insertion, Some(gap)),
        }
    }

    #[inline(always)]
    fn pair(&self, i: usize, j: usize) -> (C, Option<Op>) {
        let [reference, hypothesis] = self.sides;
        let (left, right) = (&reference.nodes[i], &hypothesis.nodes[j]);
        let equal = match self.matching {
            _ if left.kind == Kind::Null || right.kind == Kind::Null => None,
            Matching::Times { times, .. } if !overlap(times[0][i - 1], times[1][j - 1]) => None,
            Matching::Fragments(matches) if left.fragment || right.fragment => Some(matches(i, j)),
            _ => Some(reference.ids[i] == hypothesis.ids[j]),
        };
        match equal {
            Some(true) => (self.costs.hit, Some(Op::Hit)),
            Some(false) => (self.costs.substitution, Some(Op::Substitution)),
            None => (self.costs.barred, None),
        }
    }

    /// Whether [`Self::run`] can fill row `i`.
    pub(super) fn has_runs(&self, i: usize) -> bool {
        let node = &self.sides[0].nodes[i];
        i > 0 && !node.fragment && self.sides[0].compounds(i).is_empty()
    }

    /// Appends the cells of row `i` for `columns`, which are plain words. `above` holds them and the
    /// column before, and `left` is this row's cell there.
    #[inline(always)]
    pub(super) fn run(
        &self,
        i: usize,
        columns: Range<usize>,
        above: &BandRow<C>,
        left: C,
        cells: &mut Vec<C>,
    ) {
        let (kind, id) = (self.sides[0].nodes[i].kind, self.sides[0].ids[i]);
        let ((hit, miss), barred) = (self.pair_costs(kind), self.costs.barred);
        let ids = self.sides[1].ids[columns.clone()].iter();
        let pairs = ids.map(|&other| select_unpredictable(other == id, hit, miss));
        let gaps = [self.skip(kind, Op::Deletion).0, self.costs.insertion];
        let above = above.slice(columns.start - 1..columns.end);
        if let Matching::Times { times, .. } = self.matching {
            let (time, others) = (times[0][i - 1], &times[1][columns.start - 1..]);
            let pairs = pairs
                .zip(others)
                .map(|(cost, &other)| select_unpredictable(overlap(time, other), cost, barred));
            relax(above, left, pairs, gaps, cells);
        } else {
            relax(above, left, pairs, gaps, cells);
        }
    }
}

#[inline(always)]
fn relax<C: Cost>(
    above: &[C],
    mut left: C,
    pairs: impl Iterator<Item = C>,
    [deletion, insertion]: [C; 2],
    cells: &mut Vec<C>,
) {
    let moves = above.iter().zip(&above[1..]).zip(pairs);
    cells.extend(moves.map(|((&diagonal, &up), pair)| {
        left = (diagonal + pair)
            .least(up + deletion)
            .least(left + insertion);
        left
    }));
}

/// Touching is not enough.
#[inline(always)]
fn overlap([start, end]: [f64; 2], [other_start, other_end]: [f64; 2]) -> bool {
    (start < other_end) & (other_start < end)
}
