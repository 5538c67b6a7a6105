//! What utterances add up to besides their rows and lists.

use std::ops::AddAssign;

use super::mean_rate::Rates;
use super::state::{StateReader, StateWriter};
use super::timing::Durations;
use crate::{Census, Result};

/// The plain sums of one utterance or many.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub census: Census,
    /// The references and the hypotheses of nothing but white space.
    pub empty: [u64; 2],
    /// Those of which normalisation left nothing.
    pub emptied: [u64; 2],
    pub durations: Durations,
    pub rates: Rates,
    /// A bit for each field to slice by that some utterance has named, if only with an empty value.
    pub named: u128,
}

impl AddAssign for Sums {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.census += other.census;
        for side in 0..2 {
            self.empty[side] += other.empty[side];
            self.emptied[side] += other.emptied[side];
        }
        self.durations += other.durations;
        self.rates += other.rates;
        self.named |= other.named;
    }
}

impl Sums {
    pub(super) fn save(&self, state: &mut StateWriter) {
        let Census {
            tags,
            tokens,
            unspaced,
            gaps,
        } = self.census;
        let sums = [[tags, tokens], [unspaced, gaps], self.empty, self.emptied];
        sums.into_iter().flatten().for_each(|sum| state.number(sum));
        self.durations.save(state);
        self.rates.save(state);
        state.wide(self.named);
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        Ok(Self {
            census: Census {
                tags: state.number()?,
                tokens: state.number()?,
                unspaced: state.number()?,
                gaps: state.number()?,
            },
            empty: [state.number()?, state.number()?],
            emptied: [state.number()?, state.number()?],
            durations: Durations::load(state)?,
            rates: Rates::load(state)?,
            named: state.wide()?,
        })
    }
}
