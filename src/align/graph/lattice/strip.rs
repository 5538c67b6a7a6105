//! The table of a lattice against a reference, filled a strip of columns at a time.
//!
//! Cell (s, j) is the least cost of reaching state s with j words of the reference used, less the
//! cost of j deletions. A deletion is then free, so a row never rises from left to right.
//!
//! ```text
//!              strip 0      strip 1
//!   j        0  1  2  3 | 3  4  5  6      One vector holds a state's row of one strip. Its first
//!   state 0  .  .  .  a | a  .  .  .      lane repeats the last lane of the strip before, so that
//!   state 1  .  .  .  b | b  .  .  .      column is all that one strip needs of another.
//! ```
//!
//! Whole rows would take 4 kB or more for each state that a later arc still needs, and a lattice may
//! need all its states to the end. A strip takes 64 bytes a state, whatever the shape.
//!
//! Counting errors alone, for the paths `a b` (states 0, 1, 2) and `c` (0, 2) against `a c`:
//!
//! ```text
//!                                   a   c
//! state 0                       0   0   0
//! state 1, by a from 0          1  -1  -1
//!     by b from 1               2   0  -1
//!     by c from 0               1   0  -1
//! state 2, the least of those   1   0  -1      with its 2 deletions added again, 1 error
//! ```

use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, i32x16, i64x8};

use super::Lattice;
use crate::simd::{Level, with_simd};

/// The type of a cell.
pub(super) trait Cell: SimdIntElement + Ord + Add<Output = Self> + Into<i64> {
    type Lanes: Copy + Default + AsRef<[Self]> + AsMut<[Self]>;
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    const LANES: usize = size_of::<Self::Lanes>() / size_of::<Self>();
    /// Above any real cell. Only what is negative may be added to it.
    const NEVER: Self;

    /// `value` must fit.
    fn of(value: i64) -> Self;
}

impl Cell for i32 {
    type Lanes = [i32; 16];
    type Vector<S: Simd> = i32x16<S>;
    const NEVER: Self = i32::MAX;

    #[inline(always)]
    fn of(value: i64) -> Self {
        value as i32
    }
}

impl Cell for i64 {
    type Lanes = [i64; 8];
    type Vector<S: Simd> = i64x8<S>;
    const NEVER: Self = i64::MAX;

    #[inline(always)]
    fn of(value: i64) -> Self {
        value
    }
}

/// One state's cells of a strip, on one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct StateCells<Lanes>(pub Lanes);

/// What each move along an arc with a word adds to a cell. Only an insertion adds more than 0.
#[derive(Clone, Copy)]
pub(super) struct Moves<C> {
    pub hit: C,
    pub substitution: C,
    pub insertion: C,
}

pub(super) struct Strip<'a, C: Cell> {
    pub lattice: &'a Lattice,
    /// The word of each arc.
    pub words: &'a [i32],
    /// The reference's word that leads into each column.
    pub reference: C::Lanes,
    pub moves: Moves<C>,
}

impl<C: Cell> Strip<'_, C> {
    /// Fills the rows of as many states as `column` has. That goes in as the strip's first column,
    /// and comes out as its last.
    #[inline(never)]
    pub(super) fn fill(&self, level: Level, column: &mut [C], rows: &mut [StateCells<C::Lanes>]) {
        with_simd!(level, simd => self.fill_with(simd, column, rows));
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&self, simd: S, column: &mut [C], rows: &mut [StateCells<C::Lanes>]) {
        let (lattice, moves) = (self.lattice, self.moves);
        let reference = C::Vector::<S>::from_slice(simd, self.reference.as_ref());
        let hit = C::Vector::<S>::splat(simd, moves.hit);
        let substitution = C::Vector::<S>::splat(simd, moves.substitution);
        let insertion = C::Vector::<S>::splat(simd, moves.insertion);
        for (state, edge) in column.iter_mut().enumerate() {
            let mut row = C::Vector::<S>::splat(simd, *edge);
            let mut has_hit = false;
            let arcs = lattice.arcs_into(state);
            for (&source, &word) in lattice.sources[arcs.clone()].iter().zip(&self.words[arcs]) {
                let above = C::Vector::<S>::from_slice(simd, rows[source as usize].0.as_ref());
                if word == lattice.epsilon {
                    row = row.min(above);
                    continue;
                }
                let is_hit = reference.simd_eq(C::Vector::<S>::splat(simd, C::of(word.into())));
                has_hit |= is_hit.any_true();
                let diagonal = above.shift_elements_right::<1>(C::NEVER);
                let paired = diagonal + is_hit.select(hit, substitution);
                row = row.min(paired.min(above + insertion));
            }
            // Deletions carry a low cell to the right. Without a hit, the row falls already.
            if has_hit {
                row = row.min(row.shift_elements_right::<1>(C::NEVER));
                row = row.min(row.shift_elements_right::<2>(C::NEVER));
                row = row.min(row.shift_elements_right::<4>(C::NEVER));
                if C::LANES > 8 {
                    row = row.min(row.shift_elements_right::<8>(C::NEVER));
                }
            }
            let cells = rows[state].0.as_mut();
            row.store_slice(cells);
            *edge = cells[C::LANES - 1];
        }
    }
}
