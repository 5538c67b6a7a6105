//! Refuses a pair whose table would take many minutes, before any of it is filled.

use super::nodes::Graph;
use crate::memory::Grow;
use crate::{Error, ErrorKind, Result};

/// The most cells in the band of one pair under `sclite`, or with markup, compounds or times.
pub(super) const MAX_LATTICE_CELLS: u64 = 50_000_000_000;

pub(super) fn check_cells(cells: u64) -> Result<()> {
    if cells <= MAX_LATTICE_CELLS {
        return Ok(());
    }
    let cause = format!(
        "the pair's length times its errors is past the limit of {MAX_LATTICE_CELLS} cells for sclite, markup, compounds and times; split it"
    );
    Err(Error::new(ErrorKind::LimitExceeded, cause))
}

/// The cells in the band of two surveyed graphs whose first paths have `errors`. Each node that a
/// path can avoid may widen it by one, as an error does.
pub(super) fn band(sides: [&Graph; 2], errors: usize) -> u64 {
    let avoidable = |side: &Graph| side.end() - side.outlooks[0].fewest as usize;
    let width = (errors + avoidable(sides[0]) + avoidable(sides[1])).min(sides[1].end());
    sides[0].end() as u64 * width as u64
}

/// A lower bound on the errors, in linear time: an error breaks at most `length` of a side's runs of
/// that many tokens (Ukkonen, 1992). Runs that share a slot only lower it.
pub(super) fn fewest_errors(paths: &[Vec<u32>; 2], length: usize) -> Result<usize> {
    const BITS: u32 = 22;
    let mut surplus = Vec::<i32>::new();
    surplus.grow_to(1 << BITS, 0)?;
    let mix = |hash: u64, &id: &u32| {
        (hash.rotate_left(32) ^ u64::from(id)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    for (path, sign) in paths.iter().zip([1, -1]) {
        for run in path.windows(length) {
            surplus[(run.iter().fold(1, mix) >> (64 - BITS)) as usize] += sign;
        }
    }
    let broken: u32 = surplus.iter().map(|count| count.unsigned_abs()).sum();
    Ok(broken as usize / (2 * length))
}
