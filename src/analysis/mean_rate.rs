//! The mean of the utterances' own rates, which papers publish beside the pooled rate.

use std::ops::AddAssign;

use super::state::{StateReader, StateWriter};
use crate::Result;

/// Rates are summed as multiples of 2^-64, so that the order of utterances cannot change the sum.
const ONE: f64 = (1_u128 << 64) as f64;

/// The utterances that have a rate, and the sum of their rates.
#[derive(Clone, Copy, Default)]
pub(super) struct Rates {
    utterances: u64,
    sum: u128,
}

impl Rates {
    /// That of one utterance. An empty reference has none.
    #[inline]
    pub(super) fn of(rate: Option<f64>) -> Self {
        rate.map_or_else(Self::default, |rate| Self {
            utterances: 1,
            sum: (rate * ONE) as u128,
        })
    }

    pub(super) fn mean(self) -> Option<f64> {
        (self.utterances > 0).then(|| self.sum as f64 / ONE / self.utterances as f64)
    }

    pub(super) fn save(self, state: &mut StateWriter) {
        state.number(self.utterances);
        state.wide(self.sum);
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        Ok(Self {
            utterances: state.number()?,
            sum: state.wide()?,
        })
    }
}

impl AddAssign for Rates {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.utterances += other.utterances;
        // Only a forged state comes near the limit.
        self.sum = self.sum.saturating_add(other.sum);
    }
}
