//! Counts of pairs with up to 254 errors, and paths with up to 30: the band of
//! [`short`](super::short) in 16-bit cells, as wide as the errors need.
//!
//! The band of `L` lanes lies about the middle of the first and last cell's diagonals. A path that
//! leaves it has `2L - 1` errors or more, so a smaller result is exact.
//!
//! A path costs `errors * ERROR - insertions`, so the cheapest has fewest errors, then most hits. A
//! cell holds what the path gains over one of gaps alone. Gaps then add nothing, and a step waits on
//! the one before only for a shift and a maximum.
//!
//! Here is `a b c` against `b c d`. A hit gains 255 and a substitution 127:
//!
//! ```text
//!      -    b    c    d
//! -    0    0    0    0
//! a    0  127  127  127      the best of left, above, and above left plus the gain
//! b    0  255  255  255
//! c    0  255  510  510
//! ```
//!
//! Three deletions and three insertions cost `6 * 128 - 3`. Less the 510 gained, that is
//! `2 * 128 - 1`: two errors, of which one is an insertion.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x32};

use super::{Errors, Id, Op, short};
use crate::Result;
use crate::memory::Grow;
use crate::simd::{Level, WINDOW, load_padded, with_simd};

/// More than the insertions by which two paths to a cell can differ, which is half their errors.
const ERROR: i16 = 128;
const HIT: i16 = 2 * ERROR - 1;
const SUBSTITUTION: i16 = ERROR - 1;
/// The first cell. It is more than the cost of 256 errors above `UNREACHABLE`.
const START: i16 = 1024;
const UNREACHABLE: i16 = i16::MIN;
/// After this many pairs of anti-diagonals, as many hits are taken off every cell, to keep it in range.
const ROUND: usize = 32;
const WIDEST: usize = 128;
const WIDEST_PATH: usize = 16;
const PADDING: usize = 2 * WIDEST;
/// Longer pairs seldom fit the band.
const MAX_LENGTH: usize = 8192;

/// The exact errors, or else a guess at their number, which is 0 if there is none.
pub(super) type Outcome = std::result::Result<Errors, usize>;

/// The ids in 16 bits: the reference backwards, and the hypothesis.
#[derive(Default)]
pub(super) struct Kernel {
    rows: Vec<i16>,
    columns: Vec<i16>,
    /// For a path, every anti-diagonal of the band in turn.
    cells: Vec<i16>,
}

impl Kernel {
    /// Looks for the path with most hits inside the widest band.
    #[inline(always)]
    pub(super) fn count<S: Simd, T: Id>(
        &mut self,
        level: Level,
        simd: S,
        sides: [&[T]; 2],
    ) -> Result<Outcome> {
        if !self.load(simd, sides)? {
            return Ok(Err(0));
        }
        Ok(self.widen(level, sides.map(<[T]>::len)))
    }

    /// Appends the path with most hits and returns true, if it lies inside a band for paths.
    ///
    /// It takes only pairs that [`short::path`] would, and is a quicker way to the same path. The
    /// long engine breaks ties otherwise, and a path must not depend on the size of the ids.
    pub(super) fn path<T: Id>(
        &mut self,
        level: Level,
        sides: [&[T]; 2],
        path: &mut Vec<Op>,
    ) -> Result<bool> {
        // The smallest build has no room for this.
        if !cfg!(feature = "reports") || !with_simd!(level, simd => self.load(simd, sides))? {
            return Ok(false);
        }
        let lengths @ [n, m] = sides.map(<[T]>::len);
        let mut cells = std::mem::take(&mut self.cells);
        cells.grow_to((n + m + 2) * WIDEST_PATH, 0)?;
        let band = self.record(level, lengths, &mut cells);
        let band = band.filter(|(_, errors)| short::holds(lengths, *errors));
        if let Some((width, errors)) = band {
            let start = path.len();
            path.grow_to(start + n + errors.insertions, Op::Hit)?;
            walk_back(&cells, width, sides, &mut path[start..]);
        }
        self.cells = cells;
        Ok(band.is_some())
    }

    /// Fills `cells` from the first band that is wide enough. Returns its width, and the errors.
    #[inline(never)]
    fn record(
        &self,
        level: Level,
        lengths: [usize; 2],
        cells: &mut [i16],
    ) -> Option<(usize, Errors)> {
        with_simd!(level, simd => {
            let mut expected = first_guess(lengths);
            loop {
                let cells = Some(&mut *cells);
                let (width, outcome) = match expected {
                    ..15 => (8, self.fill::<_, i16x8<_>, 1>(simd, lengths, cells)),
                    15..31 => (WIDEST_PATH, self.fill::<_, i16x8<_>, 2>(simd, lengths, cells)),
                    _ => return None,
                };
                match outcome {
                    Ok(errors) => return Some((width, errors)),
                    Err(more) => expected = more,
                }
            }
        })
    }

    /// Takes the ids in, unless they are too many or too wide.
    #[inline(always)]
    fn load<S: Simd, T: Id>(
        &mut self,
        simd: S,
        [reference, hypothesis]: [&[T]; 2],
    ) -> Result<bool> {
        let (n, m) = (reference.len(), hypothesis.len());
        let bits = |ids: &[T]| ids.iter().fold(0, |bits, &id| bits | id.into());
        if n.max(m) > MAX_LENGTH || (bits(reference) | bits(hypothesis)) >> 16 != 0 {
            return Ok(false);
        }
        // Cells past either end never flow back into the table, so any id serves there.
        self.rows.grow_to(n + 2 * PADDING, 0)?;
        self.columns.grow_to(m + 2 * PADDING, 0)?;
        let count = WINDOW / size_of::<T>();
        for at in (0..n).step_by(count) {
            let slots = &mut self.rows[PADDING + n - at - count..][..count];
            narrow(simd, &reference[at..], slots.iter_mut().rev());
        }
        for at in (0..m).step_by(count) {
            let slots = &mut self.columns[PADDING + at..][..count];
            narrow(simd, &hypothesis[at..], slots.iter_mut());
        }
        Ok(true)
    }

    /// Tries bands that are wide enough for the errors that the one before leads us to expect.
    #[inline(never)]
    fn widen(&self, level: Level, lengths: [usize; 2]) -> Outcome {
        with_simd!(level, simd => {
            let mut expected = first_guess(lengths);
            loop {
                let outcome = match expected {
                    ..15 => self.fill::<_, i16x8<_>, 1>(simd, lengths, None),
                    15..31 => self.fill::<_, i16x8<_>, 2>(simd, lengths, None),
                    31..63 => self.fill::<_, i16x32<_>, 1>(simd, lengths, None),
                    63..127 => self.fill::<_, i16x32<_>, 2>(simd, lengths, None),
                    127..255 => self.fill::<_, i16x32<_>, 4>(simd, lengths, None),
                    _ => return Err(expected),
                };
                match outcome {
                    Ok(errors) => return Ok(errors),
                    Err(more) => expected = more,
                }
            }
        })
    }

    /// A guess is always too many for this band. The lengths differ by less than `2L - 3`.
    ///
    /// `kept` gets every cell. What rounds took off is put back, so these wrap around.
    #[inline(always)]
    fn fill<S: Simd, V: SimdInt<S, Element = i16>, const VECTORS: usize>(
        &self,
        simd: S,
        [n, m]: [usize; 2],
        mut kept: Option<&mut [i16]>,
    ) -> Outcome {
        let (width, steps) = (VECTORS * V::LEN, (n + m).div_ceil(2));
        let limit = 2 * width - 1;
        // Lane `l` of anti-diagonal `2s` is the cell `(s + origin - l, s - origin + l)`.
        let origin = origin(width, [n, m]);
        let never = V::splat(simd, UNREACHABLE);
        let (mut even, mut odd) = ([never; VECTORS], [never; VECTORS]);
        for (at, cells) in even.iter_mut().enumerate() {
            let lanes = V::from_fn(simd, |lane| (at * V::LEN + lane) as i16);
            *cells = lanes
                .simd_eq(origin as i16)
                .select(V::splat(simd, START), never);
        }
        let mut done = 0;
        keep(&mut kept, &even, 0);
        loop {
            let taken_off = (done as i16).wrapping_mul(HIT);
            let round = ROUND.min(steps - done);
            let rows = &self.rows[PADDING + n - origin - done - round..][..round + width];
            let columns = &self.columns[PADDING + done - origin..][..round + width];
            for (rows, columns) in rows
                .windows(width + 1)
                .rev()
                .zip(columns.windows(width + 1))
            {
                for at in 0..VECTORS {
                    let next = if at + 1 < VECTORS {
                        even[at + 1]
                    } else {
                        never
                    };
                    let tokens = [&rows[at * V::LEN + 1..], &columns[at * V::LEN..]];
                    odd[at] = relax(simd, odd[at], tokens, [even[at], even[at].slide::<1>(next)]);
                }
                for at in 0..VECTORS {
                    let before = if at > 0 { odd[at - 1] } else { never };
                    let shifted = if V::LEN == 8 {
                        before.slide::<7>(odd[at])
                    } else {
                        before.slide::<31>(odd[at])
                    };
                    let tokens = [&rows[at * V::LEN..], &columns[at * V::LEN..]];
                    even[at] = relax(simd, even[at], tokens, [odd[at], shifted]);
                }
                keep(&mut kept, &odd, taken_off);
                keep(&mut kept, &even, taken_off);
            }
            if done + round == steps {
                break;
            }
            done += ROUND;
            let mut best = never;
            for at in 0..VECTORS {
                even[at] = even[at].saturating_sub(ROUND as i16 * HIT);
                odd[at] = odd[at].saturating_sub(ROUND as i16 * HIT);
                best = best.max(even[at]);
            }
            // Giving up is always safe. Do so once errors at this rate would pass the limit well.
            let errors = (START.abs_diff(best.reduce_max()) / ERROR as u16) as usize;
            let sure = errors.saturating_sub(2 + errors.isqrt());
            if sure * steps >= limit * done {
                return Err(sure * steps / done);
            }
        }
        let lane = (m + 2 * origin - n) / 2;
        let last = if (n + m) % 2 == 0 { even } else { odd };
        let cell = last[lane / V::LEN].to_array().as_ref()[lane % V::LEN];
        let gain = i64::from(cell) - i64::from(START) + done as i64 * i64::from(HIT);
        // Without the insertions that the lengths force, the cost is `errors * ERROR - pairs`.
        let gaps = (n + m) * ERROR as usize - n.min(m);
        let cost = (gaps as i64 - gain) as usize;
        let errors = cost.div_ceil(ERROR as usize);
        if errors >= limit {
            return Err(errors);
        }
        let pairs = errors * ERROR as usize - cost;
        Ok(Errors::split(
            errors,
            errors - 2 * pairs - n.abs_diff(m),
            n,
            m,
        ))
    }
}

/// The errors to expect before any band is tried.
#[inline(always)]
fn first_guess([n, m]: [usize; 2]) -> usize {
    n.abs_diff(m).max(n.min(m) / 10) + 2
}

/// The lane of the first cell.
#[inline(always)]
fn origin(width: usize, [n, m]: [usize; 2]) -> usize {
    (2 * width + n - m) / 4
}

/// Writes an anti-diagonal, plus `added`, at the front of `kept`, which then starts after it.
#[inline(always)]
fn keep<S: Simd, V: SimdInt<S, Element = i16>>(
    kept: &mut Option<&mut [i16]>,
    vectors: &[V],
    added: i16,
) {
    for &cells in vectors {
        if let Some(slots) = kept.as_mut().and_then(|kept| kept.split_off_mut(..V::LEN)) {
            (cells + added).store_slice(slots);
        }
    }
}

/// Fills `path` from its end: an insertion, else a deletion, else the diagonal, as `short` does.
///
/// A gap gains nothing, so it is a best move where a cell equals the one that it comes from.
fn walk_back<T: Id>(
    cells: &[i16],
    width: usize,
    [reference, hypothesis]: [&[T]; 2],
    path: &mut [Op],
) {
    let (mut i, mut j, mut at) = (reference.len(), hypothesis.len(), path.len());
    let mut diagonal = j + 2 * origin(width, [i, j]) - i;
    // Once as many steps are left as tokens on each side, none of them is a gap.
    while i.min(j) > 0 && at > i.min(j) {
        // The last cell of a stretch along one diagonal, and the distance back to each neighbour.
        // At the band's edge there is only one, which then stands for both.
        let mut here = (i + j) * width + diagonal / 2;
        let lower = diagonal.checked_sub(1).unwrap_or(1);
        let higher = if diagonal + 1 < 2 * width {
            diagonal + 1
        } else {
            lower
        };
        let (left, above) = (
            width + diagonal / 2 - lower / 2,
            width + diagonal / 2 - higher / 2,
        );
        while i.min(j) > 0 {
            let cell = cells[here];
            let (from_left, from_above) = (cells[here - left] == cell, cells[here - above] == cell);
            at -= 1;
            if from_left | from_above {
                let inserts = from_left & (diagonal > 0);
                path[at] = select_unpredictable(inserts, Op::Insertion, Op::Deletion);
                (i, j) = (i - usize::from(!inserts), j - usize::from(inserts));
                diagonal = diagonal + 1 - 2 * usize::from(inserts);
                break;
            }
            (i, j, here) = (i - 1, j - 1, here - 2 * width);
            path[at] = Op::diagonal(reference[i] == hypothesis[j]);
        }
    }
    if i != j {
        path[..at].fill(if i > j { Op::Deletion } else { Op::Insertion });
        return;
    }
    for (op, (a, b)) in path[..at].iter_mut().zip(reference.iter().zip(hypothesis)) {
        *op = Op::diagonal(a == b);
    }
}

/// Fills `slots` from the first window of `ids`.
#[inline(always)]
fn narrow<'a, S: Simd, T: Id>(simd: S, ids: &[T], slots: impl Iterator<Item = &'a mut i16>) {
    let window: [u32; WINDOW / 4] =
        bytemuck::cast(load_padded(simd, bytemuck::cast_slice(ids)).to_array());
    for (slot, &id) in slots.zip(bytemuck::cast_slice::<u32, T>(&window)) {
        *slot = id.into() as i16;
    }
}

/// The best of the three moves into each cell.
#[inline(always)]
fn relax<S: Simd, V: SimdInt<S, Element = i16>>(
    simd: S,
    diagonal: V,
    [rows, columns]: [&[i16]; 2],
    [beside, shifted]: [V; 2],
) -> V {
    let equal =
        V::from_slice(simd, &rows[..V::LEN]).simd_eq(V::from_slice(simd, &columns[..V::LEN]));
    let gain = equal.select(V::splat(simd, HIT), V::splat(simd, SUBSTITUTION));
    // The shifted cells come last, so they pass through the fewest instructions.
    (diagonal + gain).max(beside).max(shifted)
}
