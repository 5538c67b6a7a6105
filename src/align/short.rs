//! Pairs with few errors: a band of the table, one anti-diagonal to a vector.
//!
//! With `L` lanes the band holds the diagonals `-L..L`, the even ones on even anti-diagonals and
//! the odd ones on odd. A path that leaves it has at least `2L - |length difference|` errors, so
//! a smaller result is exact, ties included.
//!
//! A cell is `errors * ERROR + substitutions`: its minimum has fewest errors, then most hits.
//!
//! Here is `a b c` against `b c d`, with each cell as errors and substitutions:
//!
//! ```text
//!       -    b    c    d
//! -    0,0  1,0  2,0  3,0
//! a    1,0  1,1  2,1  3,1
//! b    2,0  1,0  2,1  3,1
//! c    3,0  2,0  1,0  2,0
//! ```
//!
//! A cell needs its left, upper and upper left neighbours. These lie on the two anti-diagonals before
//! its own, so `2,0  1,1  2,0` is one vector step. The last cell says two errors and no substitution.
//! The lengths are equal, so they are one deletion and one insertion, and no walk back is needed.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

use super::{Errors, Op, TieBreak};
use crate::Result;
use crate::memory::Grow;
use crate::simd::{Level, with_simd};

const ERROR: u32 = 1 << 12;
/// Under Kaldi's rule, two bits above the substitutions rank the moves into a cell.
const RANK: u32 = 1 << 10;
const UNREACHABLE: u32 = 1 << 30;
/// Longer pairs seldom fit the band. This also keeps every cell below `UNREACHABLE`.
const MAX_LENGTH: usize = 4096;
const WIDEST: usize = 16;
/// Up to this length a band of half that width is tried first. Longer pairs too often try it in vain.
const NARROW_LENGTH: usize = 48;

/// What a gap and a substitution add to a cell.
#[derive(Clone, Copy)]
struct Costs {
    gap: u32,
    substitution: u32,
}

const UNIT: Costs = Costs {
    gap: ERROR,
    substitution: ERROR + 1,
};
/// These cells hold no count, so only the path gives the errors.
const SCLITE: Costs = Costs {
    gap: 3,
    substitution: 4,
};

/// A token as 32-bit parts, which are compared each in a vector of its own.
pub(crate) trait Token: Copy {
    const PARTS: usize;
    fn part(&self, part: usize) -> u32;
}

impl Token for u32 {
    const PARTS: usize = 1;
    #[inline(always)]
    fn part(&self, _: usize) -> u32 {
        *self
    }
}

/// A token spelled out in 16 bytes. For a few words, comparing these is quicker than numbering them.
impl Token for [u32; 4] {
    const PARTS: usize = 4;
    #[inline(always)]
    fn part(&self, part: usize) -> u32 {
        self[part]
    }
}

/// The errors of the best path, if it lies inside the band.
#[inline(always)]
pub(crate) fn count<S: Simd, T: Token>(
    simd: S,
    tie: TieBreak,
    reference: &[T],
    hypothesis: &[T],
) -> Option<Errors> {
    #[inline(always)]
    fn widening<S: Simd, T: Token, const KALDI: bool>(simd: S, a: &[T], b: &[T]) -> Option<u32> {
        // Where a register has four lanes, the parts of eight tokens a side do not fit in them all.
        if S::u32s::LEN == 4
            && T::PARTS > 1
            && let Some(cell) = fill::<S, u32x4<S>, T, KALDI>(simd, a, b, UNIT, |_, _| ())
        {
            return Some(cell);
        }
        if a.len() <= NARROW_LENGTH
            && let Some(cell) = fill::<S, u32x8<S>, T, KALDI>(simd, a, b, UNIT, |_, _| ())
        {
            return Some(cell);
        }
        fill::<S, u32x16<S>, T, KALDI>(simd, a, b, UNIT, |_, _| ())
    }
    let (n, m) = (reference.len(), hypothesis.len());
    if n.min(m) == 0 {
        return Some(Errors::split(n + m, 0, n, m));
    }
    let cell = match tie {
        TieBreak::MostHits => widening::<S, T, false>(simd, reference, hypothesis),
        TieBreak::Kaldi => widening::<S, T, true>(simd, reference, hypothesis),
        TieBreak::Nemo | TieBreak::Sclite => None,
    }?;
    Some(Errors::split(
        (cell / ERROR) as usize,
        (cell % ERROR) as usize,
        n,
        m,
    ))
}

/// Whether [`path`] takes a pair of these lengths, whose best path at unit costs has `errors`.
pub(super) fn holds([n, m]: [usize; 2], errors: Errors) -> bool {
    let total = errors.substitutions + errors.deletions + errors.insertions;
    n.abs_diff(m) < WIDEST && n.max(m) <= MAX_LENGTH && total + n.abs_diff(m) < 2 * WIDEST
}

/// Appends the best path and returns true, if it lies inside the band. Neither side is empty.
pub(super) fn path(
    level: Level,
    tie: TieBreak,
    reference: &[u32],
    hypothesis: &[u32],
    trace: &mut Vec<u32>,
    path: &mut Vec<Op>,
) -> Result<bool> {
    #[inline(always)]
    fn record<S: Simd, V: SimdInt<S, Element = u32>>(
        simd: S,
        [a, b]: [&[u32]; 2],
        costs: Costs,
        trace: &mut [u32],
    ) -> Option<usize> {
        let last = fill::<S, V, u32, false>(
            simd,
            a,
            b,
            costs,
            #[inline(always)]
            |step, cells| cells.store_slice(&mut trace[step * WIDEST..][..V::LEN]),
        );
        last.map(|_| V::LEN)
    }
    let (mut i, mut j) = (reference.len(), hypothesis.len());
    trace.grow_to(((i + j).min(2 * MAX_LENGTH) + 2) * WIDEST, 0)?;
    let costs = if tie == TieBreak::Sclite {
        SCLITE
    } else {
        UNIT
    };
    let sides = [reference, hypothesis];
    let lanes = with_simd!(level, simd => {
        if i <= NARROW_LENGTH && let Some(lanes) = record::<_, u32x8<_>>(simd, sides, costs, trace) {
            return Some(lanes);
        }
        record::<_, u32x16<_>>(simd, sides, costs, trace)
    });
    let Some(lanes) = lanes else {
        return Ok(false);
    };
    // Kaldi's walk sees errors alone, which the tie-break of the fill does not change.
    let seen = if tie == TieBreak::Kaldi {
        !(ERROR - 1)
    } else {
        !0
    };
    let cell = |i: usize, j: usize| match (j + lanes).checked_sub(i) {
        Some(diagonal) if diagonal < 2 * lanes => trace[(i + j) * WIDEST + diagonal / 2] & seen,
        _ => UNREACHABLE,
    };
    let start = path.len();
    while i + j > 0 {
        let diagonal = || Op::diagonal(reference[i - 1] == hypothesis[j - 1]);
        let added = |op| if op == Op::Hit { 0 } else { costs.substitution };
        let op = if tie == TieBreak::Sclite
            && i.min(j) > 0
            && cell(i - 1, j - 1) + added(diagonal()) == cell(i, j)
        {
            diagonal()
        } else if j > 0 && cell(i, j - 1) + costs.gap == cell(i, j) {
            Op::Insertion
        } else if i > 0 && cell(i - 1, j) + costs.gap == cell(i, j) {
            Op::Deletion
        } else {
            diagonal()
        };
        i -= usize::from(op != Op::Insertion);
        j -= usize::from(op != Op::Deletion);
        path.push(op);
    }
    path[start..].reverse();
    Ok(true)
}

/// The last cell, if it is exact. `keep` sees each anti-diagonal with its number.
#[inline(always)]
fn fill<S: Simd, V: SimdInt<S, Element = u32>, T: Token, const KALDI: bool>(
    simd: S,
    reference: &[T],
    hypothesis: &[T],
    costs: Costs,
    mut keep: impl FnMut(usize, V),
) -> Option<u32> {
    let (n, m, half) = (reference.len(), hypothesis.len(), V::LEN / 2);
    if n.abs_diff(m) >= V::LEN || n.max(m) > MAX_LENGTH || n.min(m) == 0 {
        return None;
    }
    let limit = (2 * V::LEN - n.abs_diff(m)) as u32 * costs.gap;
    // Lane `l` of anti-diagonal `2s` is the cell `(s + half - l, s - half + l)`.
    let (mut rows, mut columns) = ([V::splat(simd, 0); 4], [V::splat(simd, 0); 4]);
    for at in 0..half {
        shift_in::<S, V, T, true>(&mut rows, reference, at);
    }
    for at in 0..half - 1 {
        shift_in::<S, V, T, false>(&mut columns, hypothesis, at);
    }
    let mut even = V::from_fn(simd, |lane| if lane == half { 0 } else { UNREACHABLE });
    let mut odd = V::splat(simd, UNREACHABLE);
    keep(0, even);
    for s in 0..(n + m).div_ceil(2) {
        shift_in::<S, V, T, false>(&mut columns, hypothesis, s + half - 1);
        let above = even.shift_elements_left::<1>(UNREACHABLE);
        odd = relax::<S, V, KALDI>(even, above, odd, equal::<S, V, T>(&rows, &columns), costs);
        keep(2 * s + 1, odd);

        shift_in::<S, V, T, true>(&mut rows, reference, s + half);
        let left = odd.shift_elements_right::<1>(UNREACHABLE);
        even = relax::<S, V, KALDI>(left, odd, even, equal::<S, V, T>(&rows, &columns), costs);
        keep(2 * s + 2, even);

        if s % 32 == 31 && even.min(odd).reduce_min() >= limit {
            return None;
        }
    }
    let last = [even.to_array(), odd.to_array()];
    let cell = last[(n + m) % 2].as_ref()[(m + V::LEN - n) / 2];
    (cell < limit).then_some(cell)
}

/// Moves the lanes up or down by one, and fills the free one with token `at`.
#[inline(always)]
fn shift_in<S: Simd, V: SimdInt<S, Element = u32>, T: Token, const UP: bool>(
    parts: &mut [V; 4],
    tokens: &[T],
    at: usize,
) {
    // Cells past either end never flow back into the table, so any token serves there.
    let token = &tokens[at.min(tokens.len() - 1)];
    for (part, lanes) in parts[..T::PARTS].iter_mut().enumerate() {
        *lanes = if UP {
            lanes.shift_elements_right::<1>(token.part(part))
        } else {
            lanes.shift_elements_left::<1>(token.part(part))
        };
    }
}

#[inline(always)]
fn equal<S: Simd, V: SimdInt<S, Element = u32>, T: Token>(
    rows: &[V; 4],
    columns: &[V; 4],
) -> V::Mask {
    let mut differ = rows[0] ^ columns[0];
    for part in 1..T::PARTS {
        differ |= rows[part] ^ columns[part];
    }
    differ.simd_eq(0)
}

/// The cheapest of the three moves into each cell.
#[inline(always)]
fn relax<S: Simd, V: SimdInt<S, Element = u32>, const KALDI: bool>(
    left: V,
    above: V,
    diagonal: V,
    equal: V::Mask,
    costs: Costs,
) -> V {
    let diagonal = equal.select(diagonal, diagonal + costs.substitution);
    if KALDI {
        (left + ERROR)
            .min(above + (ERROR + RANK))
            .min(diagonal + 2 * RANK)
            & !(3 * RANK)
    } else {
        (left.min(above) + costs.gap).min(diagonal)
    }
}
