//! The best pair of paths through two small graphs whose arcs have ranks: the one with fewest errors,
//! and of those the one with the least rank.
//!
//! It is the usual table of edit distance, with a row or a column for each node:
//!
//! ```text
//! 0 ──two──▶ 1 ──hundred──▶ 2 ──sixty──▶ 3        against `two sixty`
//!            └──────sixty (rank 1)───────▶
//!
//! errors/rank           two    sixty
//! node 0         0/0    1/0    2/0
//! node 1         1/0    0/0    1/0
//! node 2         2/0    1/0    1/0
//! node 3         2/1    1/1    0/1
//! ```
//!
//! By the upper path the last cell would be 1/0. The lower one has no error, so its rank does not
//! count against it.

use crate::Result;
use crate::memory::Grow;

/// The token of an arc that is passed for nothing.
pub(crate) const SILENT: u32 = u32::MAX;
/// A token that equals none, not even itself.
pub(crate) const UNKNOWN: u32 = u32::MAX - 1;

/// A cost is its errors times this, plus its rank.
const ERROR: u64 = 1 << 32;
const NEVER: u64 = 1 << 60;

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub from: u32,
    pub to: u32,
    pub token: u32,
    pub rank: u32,
    /// Equal tokens are no hit if both have a tag other than 0, and these differ.
    pub tag: u64,
    /// Whether it may be passed only as a hit.
    pub must_hit: bool,
}

impl Arc {
    #[inline(always)]
    pub(crate) fn hits(&self, other: &Arc) -> bool {
        self.token == other.token
            && self.token < UNKNOWN
            && (self.tag == other.tag || self.tag == 0 || other.tag == 0)
    }

    /// Stands for its token in a small set, which can only say that a token is not in it.
    #[inline(always)]
    fn token_bit(&self) -> u128 {
        u128::from(self.token < UNKNOWN) << (self.token % 128)
    }

    /// The cost of passing it with no partner.
    #[inline(always)]
    fn alone(&self) -> u64 {
        u64::from(self.rank)
            + match self.token {
                SILENT => 0,
                _ if self.must_hit => NEVER,
                _ => ERROR,
            }
    }

    /// The same, once the other graph may have ended.
    #[inline(always)]
    fn left_over(&self, is_free: bool) -> u64 {
        if is_free && !self.must_hit {
            self.rank.into()
        } else {
            self.alone()
        }
    }

    #[inline(always)]
    fn paired(&self, other: &Arc) -> u64 {
        let is_barred =
            self.must_hit | other.must_hit | (self.token == SILENT) | (other.token == SILENT);
        let miss = if is_barred { NEVER } else { ERROR };
        u64::from(self.rank + other.rank) + if self.hits(other) { 0 } else { miss }
    }
}

/// Node 0 is the start and the last is the end. Arcs lead to later nodes, and are in order of `from`.
#[derive(Default)]
pub(crate) struct Graph {
    pub arcs: Vec<Arc>,
    nodes: usize,
    /// By node, the last arc into it; by arc, the one before it into the same node.
    last_into: Vec<Option<u32>>,
    earlier_into: Vec<Option<u32>>,
    /// The arcs again, as the table's inner loop wants them.
    moves: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    alone: u64,
    /// The same, or never if it cannot be half of a substitution.
    substituted: u64,
}

impl Graph {
    /// Starts afresh, with so many nodes.
    pub(crate) fn clear(&mut self, nodes: usize) -> Result<()> {
        self.nodes = nodes;
        self.arcs.clear();
        self.earlier_into.clear();
        self.moves.clear();
        self.last_into.clear();
        self.last_into.grow_to(nodes, None)
    }

    #[inline]
    pub(crate) fn push(&mut self, arc: Arc) -> Result<()> {
        let earlier = self.last_into[arc.to as usize].replace(self.arcs.len() as u32);
        self.earlier_into.try_push(earlier)?;
        self.moves.try_push(Move {
            from: arc.from,
            to: arc.to,
            alone: arc.alone(),
            substituted: if arc.token == SILENT {
                NEVER
            } else {
                arc.alone()
            },
        })?;
        self.arcs.try_push(arc)
    }

    fn arcs_into(&self, node: u32) -> impl Iterator<Item = (usize, &Arc)> {
        let arcs = std::iter::successors(self.last_into[node as usize], |&arc| {
            self.earlier_into[arc as usize]
        });
        arcs.map(|arc| (arc as usize, &self.arcs[arc as usize]))
    }
}

/// The arc that a step takes on each side, if any.
pub(crate) type Step = [Option<usize>; 2];

/// Gives the errors, and leaves the `steps`. Each graph needs a path without `must_hit` arcs.
/// If it `is_open_ended`, what is left of the first graph after the second's end has no errors.
pub(crate) fn align(
    [a, b]: [&Graph; 2],
    is_open_ended: bool,
    table: &mut Vec<u64>,
    steps: &mut Vec<Step>,
) -> Result<usize> {
    let width = b.nodes;
    table.clear();
    // One more row holds, for the node in hand, the cost up to each column of half a substitution.
    table.grow_to((a.nodes + 1).saturating_mul(width), NEVER)?;
    table[0] = 0;
    let (cells, substituted) = table.split_at_mut(a.nodes * width);
    let tokens = b
        .arcs
        .iter()
        .fold(0, |tokens, arc| tokens | arc.token_bit());
    let mut arcs = a.arcs.iter().peekable();
    for node in 0..a.nodes {
        let (row, later) = cells[node * width..].split_at_mut(width);
        substituted.fill(NEVER);
        for step in &b.moves {
            let (to, before) = (step.to as usize, row[step.from as usize]);
            row[to] = row[to].min(before + step.alone);
            substituted[to] = substituted[to].min(before + step.substituted);
        }
        while let Some(arc) = arcs.next_if(|arc| arc.from as usize == node) {
            let next = &mut later[(arc.to as usize - node - 1) * width..][..width];
            let alone = arc.alone();
            let paired = if arc.token == SILENT || arc.must_hit {
                NEVER
            } else {
                arc.rank.into()
            };
            for ((next, cost), half) in next.iter_mut().zip(&*row).zip(&*substituted) {
                *next = (cost + alone).min(half + paired).min(*next);
            }
            next[width - 1] = next[width - 1].min(row[width - 1] + arc.left_over(is_open_ended));
            if tokens & arc.token_bit() != 0 {
                for other in b.arcs.iter().filter(|other| other.token == arc.token) {
                    let cost = row[other.from as usize] + arc.paired(other);
                    next[other.to as usize] = cost.min(next[other.to as usize]);
                }
            }
        }
    }
    trace([a, b], is_open_ended, table, steps)?;
    Ok((table[a.nodes * width - 1] / ERROR) as usize)
}

fn trace(
    [a, b]: [&Graph; 2],
    is_open_ended: bool,
    table: &[u64],
    steps: &mut Vec<Step>,
) -> Result<()> {
    let cost = |row: u32, column: u32| table[row as usize * b.nodes + column as usize];
    let (mut row, mut column) = (a.nodes as u32 - 1, b.nodes as u32 - 1);
    steps.clear();
    while (row, column) != (0, 0) {
        let here = cost(row, column);
        let is_free = is_open_ended && column as usize + 1 == b.nodes;
        let step = (a.arcs_into(row))
            .find_map(|(i, x)| {
                let fits = |(_, y): &(usize, &Arc)| cost(x.from, y.from) + x.paired(y) == here;
                b.arcs_into(column)
                    .find(fits)
                    .map(|(j, _)| [Some(i), Some(j)])
            })
            .or_else(|| {
                let fits =
                    |(_, x): &(usize, &Arc)| cost(x.from, column) + x.left_over(is_free) == here;
                a.arcs_into(row).find(fits).map(|(i, _)| [Some(i), None])
            })
            .or_else(|| {
                let fits = |(_, y): &(usize, &Arc)| cost(row, y.from) + y.alone() == here;
                b.arcs_into(column).find(fits).map(|(j, _)| [None, Some(j)])
            })
            .expect("some step gave each cell its cost");
        row = step[0].map_or(row, |i| a.arcs[i].from);
        column = step[1].map_or(column, |j| b.arcs[j].from);
        steps.try_push(step)?;
    }
    steps.reverse();
    Ok(())
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    /// A chain, so that there is a path, with arcs that skip along it.
    fn random_graph(rng: &mut StdRng) -> Graph {
        let nodes = rng.random_range(1..6);
        let mut graph = Graph::default();
        graph.clear(nodes as usize).unwrap();
        for from in 0..nodes - 1 {
            for extra in 0..rng.random_range(1..4) {
                graph
                    .push(Arc {
                        from,
                        to: if extra == 0 {
                            from + 1
                        } else {
                            rng.random_range(from + 1..nodes)
                        },
                        token: *[0, 1, 2, UNKNOWN, SILENT].choose(rng).unwrap(),
                        rank: rng.random_range(0..3),
                        tag: rng.random_range(0..3),
                        must_hit: extra > 0 && rng.random_bool(0.3),
                    })
                    .unwrap();
            }
        }
        graph
    }

    /// The least errors and rank, by trying every sequence of steps.
    fn naive([a, b]: [&Graph; 2], at: [u32; 2]) -> Option<(usize, u32)> {
        if at == [a.nodes as u32 - 1, b.nodes as u32 - 1] {
            return Some((0, 0));
        }
        let choices = |graph: &Graph, node| -> Vec<Option<Arc>> {
            let arcs = graph.arcs.iter().filter(|arc| arc.from == node);
            arcs.copied().map(Some).chain([None]).collect()
        };
        let mut costs = Vec::new();
        for x in choices(a, at[0]) {
            for y in choices(b, at[1]) {
                let Some((errors, rank)) = price([x, y]) else {
                    continue;
                };
                let next = [x.map_or(at[0], |x| x.to), y.map_or(at[1], |y| y.to)];
                costs.extend(naive([a, b], next).map(|rest| (errors + rest.0, rank + rest.1)));
            }
        }
        costs.into_iter().min()
    }

    fn price(step: [Option<Arc>; 2]) -> Option<(usize, u32)> {
        match step {
            [None, None] => None,
            [Some(x), None] | [None, Some(x)] if x.token == SILENT => Some((0, x.rank)),
            [Some(x), None] | [None, Some(x)] => (!x.must_hit).then_some((1, x.rank)),
            [Some(x), Some(y)] if x.token == SILENT || y.token == SILENT => None,
            [Some(x), Some(y)] => {
                let is_hit = x.token == y.token && x.token != UNKNOWN && x.tag * y.tag != 2;
                (is_hit || !(x.must_hit || y.must_hit))
                    .then_some((usize::from(!is_hit), x.rank + y.rank))
            }
        }
    }

    #[test]
    fn the_path_is_whole_and_as_cheap_as_any() {
        let rng = &mut StdRng::seed_from_u64(1);
        let (mut table, mut steps) = (Vec::new(), Vec::new());
        for _ in 0..500 {
            let sides = [&random_graph(rng), &random_graph(rng)];
            let errors = align(sides, false, &mut table, &mut steps).unwrap();
            let (mut at, mut total) = ([0, 0], (0, 0));
            for step in &steps {
                let arcs = [0, 1].map(|side| step[side].map(|arc| sides[side].arcs[arc]));
                for (node, arc) in at
                    .iter_mut()
                    .zip(arcs)
                    .filter_map(|(node, arc)| Some((node, arc?)))
                {
                    assert_eq!(std::mem::replace(node, arc.to), arc.from);
                }
                let (errors, rank) = price(arcs).unwrap();
                total = (total.0 + errors, total.1 + rank);
            }
            assert_eq!(
                at.map(|node| node as usize + 1),
                sides.map(|side| side.nodes)
            );
            assert_eq!((errors, Some(total)), (total.0, naive(sides, [0, 0])));
        }
    }
}
