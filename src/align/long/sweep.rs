//! The most-hits tie-break: a sweep back over the cells that lie on some cheapest path.
//!
//! Among paths with equal errors, more hits means more horizontal moves, so each cell's *gain* is
//! the most of those between it and the end. Rows are the longer side: the forced gaps are then
//! vertical, and the wide ties that they cause share one gain. Such cells move 64 at a time.
//!
//! For `a b` against `b c`:
//!
//! ```text
//!     cells            gains, on the cheapest paths alone
//!        b  c
//!     0  1  2          1  .  .
//! a   1  1  2          1  0  .
//! b   2  1  2          .  1  0
//! ```
//!
//! Two paths have 2 errors. The diagonal one has two substitutions and gains nothing. The other goes
//! down, takes the hit `b` and goes right. It gains 1, so it is the one that is taken.

use std::hint::select_unpredictable;

use super::Direction;
use super::myers::Tile;
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;

/// Neighbouring cells of a row that have one gain.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: u32,
    pub last: u32,
    pub gain: u32,
}

/// The cells at which cheapest paths leave a row downwards, from right to left.
pub(super) type Frontier = Vec<Run>;

/// Where a path meets the row between two stripes, and its gain there.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub column: usize,
    pub gain: u32,
}

/// Cells of one lane of a column that have one gain.
#[derive(Clone, Copy)]
struct Group {
    lane: u32,
    gain: u32,
    cells: u64,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// The groups of the column just done, by falling lane and then falling gain.
    right: Vec<Group>,
    here: Vec<Group>,
    /// For [`Self::walk`]: every column's groups, right to left, and where each column's begin.
    log: Vec<Group>,
    log_starts: Vec<usize>,
}

impl Sweep {
    /// The frontier on the tile's top row, from the one on its bottom row.
    pub(super) fn climb<const LOG: bool>(
        &mut self,
        tile: &Tile,
        bottom: &[Run],
        watch: &Watch,
    ) -> Result<Frontier> {
        let mut top = Frontier::new();
        let mut seeds = bottom;
        let mut column = bottom[0].last as usize;
        self.right.clear();
        self.log.clear();
        self.log_starts.clear();
        loop {
            let seed = seeds
                .first()
                .filter(|run| run.last as usize >= column)
                .copied();
            if seed.is_some_and(|run| run.first as usize == column) {
                seeds = &seeds[1..];
            }
            if let Some(gain) = self.step_left(tile, column, seed.map(|run| run.gain)) {
                let at = column as u32;
                match top.last_mut() {
                    Some(run) if run.first == at + 1 && run.gain == gain => run.first = at,
                    _ => top.try_push(Run {
                        first: at,
                        last: at,
                        gain,
                    })?,
                }
            }
            if LOG {
                self.log_starts.try_push(self.log.len())?;
                self.log.try_extend(self.right.iter().copied())?;
            } else if let ([], [only]) = (seeds, &mut self.right[..]) {
                column = follow_diagonal(tile, only, column);
            }
            if column == tile.start || (self.right.is_empty() && seeds.is_empty()) {
                return Ok(top);
            }
            column -= 1;
            if column.is_multiple_of(1024) {
                watch.check()?;
            }
        }
    }

    /// Finds the groups of `column` from those to its right and the gain of its bottom cell, if that
    /// is on the frontier. Returns the gain of its cell in the top row, if that is reached.
    #[inline(always)]
    fn step_left(&mut self, tile: &Tile, column: usize, mut seed: Option<u32>) -> Option<u32> {
        let here = &mut self.here;
        here.clear();
        let mut right = &self.right[..];
        let mut seed_cell = 1 << ((tile.height - 1) % 64);
        let mut lane = ((tile.height - 1) / 64) as u32;
        loop {
            if seed.is_none() {
                let Some(group) = right.first() else { break };
                (lane, seed_cell) = (group.lane, 1 << 63);
            }
            let vertical = tile.moves(lane as usize, column).vertical;
            let (mut taken, mut carry) = (0, None);
            // Cells arrive by falling gain, so the first to take a cell has its best.
            let mut take = |gain: u32, cells: u64, carry: &mut Option<u32>| {
                if cells & !taken == 0 {
                    return;
                }
                let cells = spread_up(cells, vertical) & !taken;
                taken |= cells;
                if cells & vertical & 1 != 0 {
                    *carry = (*carry).max(Some(gain));
                }
                match here.last_mut() {
                    Some(last) if (last.lane, last.gain) == (lane, gain) => last.cells |= cells,
                    _ => here.push(Group { lane, gain, cells }),
                }
            };
            while let Some((group, rest)) = right.split_first().filter(|(g, _)| g.lane == lane) {
                right = rest;
                let moves = tile.moves(lane as usize, column + 1);
                if let Some(gain) = seed.take_if(|gain| *gain > group.gain) {
                    take(gain, seed_cell, &mut carry);
                }
                take(group.gain + 1, group.cells & moves.horizontal, &mut carry);
                let diagonal = group.cells & moves.diagonal;
                let joins = seed.take_if(|gain| *gain == group.gain).is_some();
                take(
                    group.gain,
                    diagonal >> 1 | select_unpredictable(joins, seed_cell, 0),
                    &mut carry,
                );
                if diagonal & 1 != 0 {
                    carry = carry.max(Some(group.gain));
                }
            }
            if let Some(gain) = seed {
                take(gain, seed_cell, &mut carry);
            }
            (seed, seed_cell) = (carry, 1 << 63);
            if lane == 0 {
                break;
            }
            lane -= 1;
        }
        std::mem::swap(&mut self.right, &mut self.here);
        seed
    }

    /// Walks down from `entry`, on the top row, to `bottom`, along the cells that a logging
    /// [`Self::climb`] found. Returns where it leaves.
    pub(super) fn walk(
        &self,
        tile: &Tile,
        bottom: &[Run],
        entry: Crossing,
        mut take: impl FnMut(Direction),
    ) -> Crossing {
        let Crossing {
            mut column,
            mut gain,
        } = entry;
        let last = bottom[0].last as usize;
        let holds = |row: usize, column: usize, gain: u32| {
            let from = self.log_starts[last - column];
            let to = self
                .log_starts
                .get(last - column + 1)
                .copied()
                .unwrap_or(self.log.len());
            let (lane, bit) = (((row - 1) / 64) as u32, (row - 1) % 64);
            let is_it = |g: &Group| (g.lane, g.gain) == (lane, gain) && g.cells >> bit & 1 != 0;
            self.log[from..to].iter().any(is_it)
        };
        let mut row = 0;
        loop {
            let step = if row == tile.height {
                let at = column as u32;
                let run = bottom.get(bottom.partition_point(|run| run.first > at));
                if run.is_some_and(|run| run.last >= at && run.gain == gain) {
                    return Crossing { column, gain };
                }
                Direction::Horizontal
            } else if column < last
                && tile.moves_into(row + 1, column + 1).diagonal != 0
                && holds(row + 1, column + 1, gain)
            {
                Direction::Diagonal
            } else if tile.moves_into(row + 1, column).vertical != 0 && holds(row + 1, column, gain)
            {
                Direction::Vertical
            } else {
                Direction::Horizontal
            };
            row += usize::from(step != Direction::Horizontal);
            column += usize::from(step != Direction::Vertical);
            gain -= u32::from(step == Direction::Horizontal);
            take(step);
        }
    }
}

/// Adds the cells from which vertical moves lead to `cells`, doubling the reach each round.
#[inline(always)]
fn spread_up(mut cells: u64, mut vertical: u64) -> u64 {
    if (cells & vertical) >> 1 & !cells == 0 {
        return cells;
    }
    for reach in [1, 2, 4, 8, 16, 32] {
        cells |= (cells & vertical) >> reach;
        vertical &= vertical << reach;
    }
    cells
}

/// Most of a real alignment has no ties. Moves `group` up its diagonal, within its lane, while no
/// gap leads into its cells, and returns the column reached.
#[inline(always)]
fn follow_diagonal(tile: &Tile, group: &mut Group, mut column: usize) -> usize {
    let lane = group.lane as usize;
    while column > tile.start && group.cells & 1 == 0 {
        let (moves, next) = (tile.moves(lane, column), (group.cells >> 1));
        let tied = group.cells & (moves.horizontal | !moves.diagonal);
        if tied | (next & tile.moves(lane, column - 1).vertical) != 0 {
            break;
        }
        (group.cells, column) = (next, column - 1);
    }
    column
}
