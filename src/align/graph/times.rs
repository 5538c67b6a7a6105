//! The part of the table in which tokens can overlap in time.
//!
//! ```text
//!             start   0.5-1.5   3-3.5   4.5-6      the hypothesis's times
//! start         #        #        .       .
//! 0-1           #        o        .       .        o  the two words overlap
//! 1-2           #        o        #       #        #  filled, so that paths can get from one to the next
//! 4-5           .        .        #       o
//! ```
//!
//! The windows of these rows are 0..2, 0..2, 0..4 and 2..4.

use std::ops::Range;

use crate::Result;
use crate::memory::{Grow, collect};

/// For each row, the columns to fill: a staircase from corner to corner around every pair that
/// overlaps. Outside it there are only gaps, whose order changes no count.
pub(super) fn windows([reference, hypothesis]: [&[[f64; 2]]; 2]) -> Result<Vec<Range<usize>>> {
    // Times need not rise, but the latest end so far and the earliest start to come do.
    let running = |state: &mut f64, time: f64| {
        *state = state.max(time);
        Some(*state)
    };
    let ends = hypothesis.iter().map(|time| time[1]);
    let ends = collect(ends.scan(f64::NEG_INFINITY, running))?;
    let starts = hypothesis.iter().rev().map(|time| -time[0]);
    let mut starts = collect(starts.scan(f64::NEG_INFINITY, running))?;
    starts.reverse();

    let mut windows = Vec::new();
    windows.grow_to(reference.len() + 1, 0..0)?;
    let (mut first, mut last) = (hypothesis.len(), hypothesis.len());
    // The last column from which the row below is entered.
    let mut exit = hypothesis.len();
    for (row, &[start, end]) in reference.iter().enumerate().rev() {
        let earliest = partition_near(&ends, first, |other| other <= start);
        last = partition_near(&starts, last, |other| -other < end);
        let mut latest = 0;
        if earliest < last {
            (first, latest) = (first.min(earliest), last);
        }
        windows[row + 1] = first..exit.max(latest) + 1;
        exit = first.max(latest);
    }
    windows[0] = 0..exit + 1;
    for row in 1..windows.len() {
        windows[row].end = windows[row].end.max(windows[row - 1].end);
    }
    Ok(windows)
}

/// The partition point of `times`, which is most often within a few places of `guess`.
fn partition_near(times: &[f64], guess: usize, is_before: impl Fn(f64) -> bool) -> usize {
    let near = guess.saturating_sub(4)..times.len().min(guess + 4);
    let is_inside = (near.start == 0 || is_before(times[near.start - 1]))
        && times.get(near.end).is_none_or(|&time| !is_before(time));
    let range = if is_inside { near } else { 0..times.len() };
    range.start + times[range].partition_point(|&time| is_before(time))
}
