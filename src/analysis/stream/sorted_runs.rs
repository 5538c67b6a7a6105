//! A collection that only grows, wastes no byte on a value, and is copied without its values.

use std::sync::Arc;

use crate::Result;
use crate::memory::Grow;

/// Runs this long are merged no further, which bounds the time and memory of one addition.
const LONG_RUN: usize = 1 << 19;

/// Values in sorted runs, which never change and which copies share. Runs of like length are
/// merged, as in a log-structured merge tree, so there are few.
#[derive(Clone)]
pub(super) struct SortedRuns<T>(Vec<Arc<Vec<T>>>);

impl<T> Default for SortedRuns<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Ord + Clone> SortedRuns<T> {
    pub(super) fn of(mut values: Vec<T>) -> Self {
        if values.is_empty() {
            return Self::default();
        }
        values.sort_unstable();
        Self(vec![Arc::new(values)])
    }

    /// The values of both.
    pub(super) fn plus(&self, other: &Self) -> Result<Self> {
        let mut runs = self.0.clone();
        for run in &other.0 {
            let mut run = Arc::clone(run);
            while let Some(last) = runs.pop_if(|last| last.len() < LONG_RUN.min(2 * run.len())) {
                run = Arc::new(merged(&last, &run)?);
            }
            runs.push(run);
        }
        Ok(Self(runs))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|run| run.len()).sum()
    }

    pub(super) fn contains(&self, value: &T) -> bool {
        self.0.iter().any(|run| run.binary_search(value).is_ok())
    }

    /// Whether both have some value.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let (few, many) = match self.len() < other.len() {
            true => (self, other),
            false => (other, self),
        };
        let mut values = few.0.iter().flat_map(|run| run.iter());
        values.any(|value| many.contains(value))
    }

    pub(super) fn sorted(&self) -> Result<Vec<T>> {
        let mut all = Vec::new();
        all.try_reserve_exact(self.len())?;
        for run in &self.0 {
            all.try_extend(run.iter().cloned())?;
        }
        all.sort_unstable();
        Ok(all)
    }
}

fn merged<T: Ord + Clone>(mut left: &[T], mut right: &[T]) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(left.len() + right.len())?;
    while let ([first, ..], [second, ..]) = (left, right) {
        if first <= second {
            all.push(first.clone());
            left = &left[1..];
        } else {
            all.push(second.clone());
            right = &right[1..];
        }
    }
    all.extend_from_slice(left);
    all.extend_from_slice(right);
    Ok(all)
}
