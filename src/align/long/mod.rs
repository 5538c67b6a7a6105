//! Long or dissimilar pairs: banded bit vectors, in stripes of rows.
//!
//! The forward pass ([`band`]) keeps only the rows between stripes. The way back recomputes, for
//! each stripe, the few columns that cheapest paths can cross, and breaks ties there ([`sweep`]).
//! The shape follows A*PA2 (Groot Koerkamp, 2024).
//!
//! ```text
//! row    0  ======
//!           ######         stripe 0        # filled, and forgotten
//! row  512    =======                      = kept, at two bits a column
//!             #######      stripe 1
//! row 1024       =======
//!                #######   stripe 2, which the way back finds still filled
//! ```
//!
//! Rows are the longer side, so a path has as many vertical moves as horizontal ones, plus the
//! difference in length. With 1,300 rows, 1,290 columns and a distance of 100, a path with 20
//! horizontal moves has 30 vertical ones, and so 50 substitutions.

mod band;
mod delta_row;
mod last_row;
mod myers;
mod sweep;

use self::band::{Band, PROGRESS, StripedTable};
use self::delta_row::{CHUNK, DeltaRow};
use self::myers::{PADDING, STRIPE, Stripe, Tile};
use self::sweep::{Crossing, Frontier, Run, Sweep};
use super::{Errors, Op, TieBreak};
use crate::Result;
use crate::hash::HashMap;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::Level;

/// A move in the table, whose rows may be either side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Diagonal,
    Vertical,
    Horizontal,
}

pub(super) struct Engine {
    /// Past this many bytes of checkpoints, only some are kept and the rest are recomputed.
    pub(super) checkpoint_bytes: usize,
    /// A guess for the next pair, which spares the scout, or 0. A wrong one costs only time.
    pub(super) expected_errors: usize,
    rows: Vec<u32>,
    columns: Vec<u32>,
    stripe: Stripe,
    tile: Tile,
    sweep: Sweep,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            checkpoint_bytes: 48 << 20,
            expected_errors: 0,
            rows: Vec::new(),
            columns: Vec::new(),
            stripe: Stripe::default(),
            tile: Tile::default(),
            sweep: Sweep::default(),
        }
    }
}

impl Engine {
    /// The errors of the best path, which is appended to `path` if given. Neither side is empty.
    #[inline(never)]
    pub(super) fn align(
        &mut self,
        level: Level,
        tie: TieBreak,
        reference: &[u32],
        hypothesis: &[u32],
        path: Option<&mut Vec<Op>>,
        watch: &mut Watch,
    ) -> Result<Errors> {
        let (n, m) = (reference.len(), hypothesis.len());
        let (insertion, [rows, columns]) = if n >= m {
            (Direction::Horizontal, [reference, hypothesis])
        } else {
            (Direction::Vertical, [hypothesis, reference])
        };
        self.load(rows, columns)?;
        let mut steps = Vec::new();
        if path.is_some() {
            steps.try_reserve(n + m)?;
        }
        let wanted = path.is_some().then_some(&mut steps);
        let (distance, horizontal) = self.solve(level, tie, insertion, wanted, watch)?;
        if let Some(path) = path {
            let (mut i, mut j) = (0, 0);
            path.try_extend(steps.into_iter().map(|step| {
                let op = match step {
                    Direction::Diagonal => Op::diagonal(reference[i] == hypothesis[j]),
                    gap if gap == insertion => Op::Insertion,
                    _ => Op::Deletion,
                };
                i += usize::from(op != Op::Insertion);
                j += usize::from(op != Op::Deletion);
                op
            }))?;
        }
        Ok(Errors::split(
            distance,
            distance - 2 * horizontal - n.abs_diff(m),
            n,
            m,
        ))
    }

    /// The errors of a path that is near the best, in linear time. Nothing for a pair that is short,
    /// or in which the scout loses its way.
    pub(super) fn estimate(
        &mut self,
        level: Level,
        reference: &[u32],
        hypothesis: &[u32],
        watch: &mut Watch,
    ) -> Result<Option<usize>> {
        let (rows, columns) = if reference.len() >= hypothesis.len() {
            (reference, hypothesis)
        } else {
            (hypothesis, reference)
        };
        if columns.len() <= 2 * STRIPE {
            return Ok(None);
        }
        self.load(rows, columns)?;
        let mut table = StripedTable {
            level,
            rows: &self.rows,
            columns: &self.columns,
            width: columns.len(),
            stripe: &mut self.stripe,
            tile: &mut self.tile,
        };
        let (errors, lost) = table.scout(watch)?;
        Ok((lost <= errors / 2).then_some(errors))
    }

    /// Copies the ids, renumbered if they are too sparse to index a table.
    fn load(&mut self, rows: &[u32], columns: &[u32]) -> Result<()> {
        let mut largest = 0;
        for (copy, ids) in [(&mut self.rows, rows), (&mut self.columns, columns)] {
            copy.clear();
            copy.try_extend(ids.iter().copied())?;
            largest = copy.iter().copied().fold(largest, u32::max);
        }
        if largest as usize > (1 << 17) + 4 * rows.len() {
            let mut numbers = HashMap::<u32, u32>::default();
            for id in self.rows.iter_mut().chain(&mut self.columns) {
                numbers.try_reserve(1)?;
                let next = numbers.len() as u32;
                *id = *numbers.entry(*id).or_insert(next);
            }
            largest = numbers.len() as u32;
        }
        // Columns past the last never flow back into the table, so any id serves there.
        self.columns.try_extend([0; PADDING])?;
        self.stripe.prepare(largest as usize + 1)
    }

    /// The distance, and the best path's horizontal moves.
    fn solve(
        &mut self,
        level: Level,
        tie: TieBreak,
        insertion: Direction,
        steps: Option<&mut Vec<Direction>>,
        watch: &mut Watch,
    ) -> Result<(usize, usize)> {
        let Self {
            rows,
            columns,
            stripe,
            tile,
            sweep,
            ..
        } = self;
        let width = columns.len() - PADDING;
        let mut table = StripedTable {
            level,
            rows,
            columns,
            width,
            stripe,
            tile,
        };
        let expected = std::mem::take(&mut self.expected_errors);
        let band = table.find_band(expected, self.checkpoint_bytes, watch)?;
        let distance = band.distance;
        let horizontal = match (tie, steps) {
            // A horizontal move costs an error and forces one more vertical move.
            (_, None) if distance < rows.len() - width + 2 => 0,
            (_, None) if rows.len() - width > STRIPE && !may_gain_hits(&table, distance)? => 0,
            (TieBreak::MostHits, steps) => most_hits(&mut table, band, sweep, steps, watch)?,
            (_, steps) => walk_back(&mut table, band, tie, insertion, steps, watch)?,
        };
        Ok((distance, horizontal))
    }
}

/// Whether the sides have more tokens in common than a path with no horizontal move has hits. If
/// not, there is no other split, however wide the ties that unequal lengths cause.
fn may_gain_hits(table: &StripedTable, distance: usize) -> Result<bool> {
    let mut unpaired = Vec::<u32>::new();
    let columns = &table.columns[..table.width];
    let largest = table.rows.iter().chain(columns).copied().fold(0, u32::max);
    unpaired.grow_to(largest as usize + 1, 0)?;
    table.rows.iter().for_each(|&id| unpaired[id as usize] += 1);
    let mut common = 0;
    for &id in columns {
        let left = &mut unpaired[id as usize];
        common += usize::from(*left > 0);
        *left = left.saturating_sub(1);
    }
    Ok(common + distance > table.rows.len())
}

/// Called once a stripe, so `dyn` costs nothing and one copy of [`climb`] serves every tie-break.
type Visit<'a> = dyn FnMut(&Tile, &DeltaRow, &Watch) -> Result<(usize, usize)> + 'a;

/// Visits the stripes from the last to the first, with the tile filled for each.
///
/// `visit` gets the stripe's top row, and gives the first and last column in which the paths that it
/// follows meet that row.
fn climb(table: &mut StripedTable, band: Band, watch: &mut Watch, visit: &mut Visit) -> Result<()> {
    let Band {
        mut checkpoints,
        stride,
        last_top,
        ..
    } = band;
    let (mut left, mut right) = visit(table.tile, &last_top, watch)?;
    let mut cost = last_top.cell(left);
    let mut tops = Vec::new();
    let last = table.last_stripe();
    for stripe in (0..last).rev() {
        watch.reach(1.0 - (1.0 - PROGRESS) * stripe as f64 / last as f64)?;
        if tops.is_empty() {
            tops.extend(checkpoints.pop());
            let skipped = stripe % stride;
            let first = tops[0].first_chunk_to((skipped + 1) * STRIPE, left, cost);
            for at in 0..skipped {
                let end = right / CHUNK + 1;
                let bottom = table.advance(stripe - skipped + at, &tops[at], first, end)?;
                tops.try_push(bottom)?;
            }
        }
        let top = tops.pop().unwrap_or_default();
        table.record(stripe, &top, top.first_chunk_to(STRIPE, left, cost), right)?;
        (left, right) = visit(table.tile, &top, watch)?;
        cost = top.cell(left);
    }
    Ok(())
}

/// The horizontal moves of the path with most hits.
fn most_hits(
    table: &mut StripedTable,
    band: Band,
    sweep: &mut Sweep,
    steps: Option<&mut Vec<Direction>>,
    watch: &mut Watch,
) -> Result<usize> {
    let end = table.width as u32;
    let mut frontier = vec![Run {
        first: end,
        last: end,
        gain: 0,
    }];
    // A path is only known once the sweep reaches row 0, so each tile's edges wait for the walk down.
    let mut edges: Vec<(DeltaRow, Frontier)> = Vec::new();
    climb(table, band, watch, &mut |tile, top, watch| {
        let above = sweep.climb::<false>(tile, &frontier, watch)?;
        let below = std::mem::replace(&mut frontier, above);
        if steps.is_some() {
            let chunks = tile.start / CHUNK..below[0].last as usize / CHUNK + 1;
            edges.try_push((top.slice(chunks)?, below))?;
        }
        Ok((
            frontier[frontier.len() - 1].first as usize,
            frontier[0].last as usize,
        ))
    })?;
    // Row 0 is reached by horizontal moves alone.
    let best = frontier
        .iter()
        .max_by_key(|run| run.last + run.gain)
        .unwrap_or(&frontier[0]);
    if let Some(steps) = steps {
        let mut at = Crossing {
            column: best.last as usize,
            gain: best.gain,
        };
        steps.resize(at.column, Direction::Horizontal);
        for (stripe, (top, below)) in edges.into_iter().rev().enumerate() {
            watch.check()?;
            // The sweep ended with the first stripe in the tile.
            if stripe > 0 {
                table.record(stripe, &top, top.first, below[0].last as usize)?;
            }
            sweep.climb::<true>(table.tile, &below, watch)?;
            at = sweep.walk(table.tile, &below, at, |step| steps.push(step));
        }
    }
    Ok((best.last + best.gain) as usize)
}

/// The horizontal moves of Kaldi's or NeMo's path.
fn walk_back(
    table: &mut StripedTable,
    band: Band,
    tie: TieBreak,
    insertion: Direction,
    mut steps: Option<&mut Vec<Direction>>,
    watch: &mut Watch,
) -> Result<usize> {
    let (mut column, mut horizontal) = (table.width, 0);
    climb(table, band, watch, &mut |tile, _, _| {
        let mut row = tile.height;
        while row > 0 {
            let moves = tile.moves_into(row, column);
            let step = match (moves.horizontal, moves.vertical) {
                _ if tie == TieBreak::Nemo && moves.diagonal != 0 => Direction::Diagonal,
                (0, 0) => Direction::Diagonal,
                (0, _) => Direction::Vertical,
                (_, 0) => Direction::Horizontal,
                _ => insertion,
            };
            row -= usize::from(step != Direction::Horizontal);
            column -= usize::from(step != Direction::Vertical);
            horizontal += usize::from(step == Direction::Horizontal);
            if let Some(steps) = &mut steps {
                steps.push(step);
            }
        }
        Ok((column, column))
    })?;
    if let Some(steps) = steps {
        steps.resize(steps.len() + column, Direction::Horizontal);
        steps.reverse();
    }
    Ok(horizontal + column)
}
