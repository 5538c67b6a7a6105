//! A box of numbers with one axis for each stream.

use crate::Result;
use crate::memory::{Grow, collect};

/// The first and the last position on one axis.
pub(super) type Bounds = [usize; 2];

/// How many positions `bounds` has.
pub(super) fn extent([low, high]: Bounds) -> usize {
    high - low + 1
}

/// The last axis varies fastest. A position past the box has the value of the nearest one in it.
pub(super) struct GainTable {
    pub bounds: Vec<Bounds>,
    pub values: Vec<i32>,
}

impl GainTable {
    pub(super) fn zeros(bounds: Vec<Bounds>) -> Result<Self> {
        let mut values = Vec::new();
        values.grow_to(bounds.iter().copied().map(extent).product(), 0)?;
        Ok(Self { bounds, values })
    }

    pub(super) fn at(&self, position: &[usize]) -> i32 {
        self.values[self.index(position)]
    }

    fn index(&self, position: &[usize]) -> usize {
        let axes = self.bounds.iter().zip(position);
        axes.fold(0, |index, (&[low, high], &at)| {
            index * extent([low, high]) + at.min(high) - low
        })
    }

    /// Visits each run along the last axis, with the position of its first cell.
    pub(super) fn each_row(&mut self, mut visit: impl FnMut(&[usize], &mut [i32])) -> Result<()> {
        let mut position = collect(self.bounds.iter().map(|&[low, _]| low))?;
        let (&last, others) = self.bounds.split_last().expect("there are streams");
        for row in self.values.chunks_exact_mut(extent(last)) {
            visit(&position, row);
            for (at, &[low, high]) in position.iter_mut().zip(others).rev() {
                *at = if *at < high { *at + 1 } else { low };
                if *at != low {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Raises each value to that of `other`, whose box starts nowhere later than this one.
    pub(super) fn raise_to(&mut self, other: &Self) -> Result<()> {
        let high = other.bounds[other.bounds.len() - 1][1];
        self.each_row(|first, row| {
            let known = (high + 1).saturating_sub(first[first.len() - 1]).max(1);
            let source = &other.values[other.index(first)..][..known];
            let (inside, past) = row.split_at_mut(known.min(row.len()));
            for (value, &raised) in inside.iter_mut().zip(source) {
                *value = raised.max(*value);
            }
            for value in past {
                *value = source[known - 1].max(*value);
            }
        })
    }
}
