//! How sure a rate or a paired difference is: its interval, and the difference's p-value.
//!
//! Every figure must repeat on any machine and in any year. So floats meet only operations that
//! IEEE 754 rounds exactly, and sums of them run over the blocks in sorted order.

mod bootstrap;
mod holm;
mod permutation;
mod quantiles;
mod score_interval;
#[cfg(test)]
mod simulations;

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

pub(super) use self::bootstrap::Resampling;
pub(super) use self::holm::holm;
pub(super) use self::permutation::p_value;
use self::score_interval::{Events, LONGEST_BURST};
use crate::memory::Grow;
use crate::{Context, Job, Result, Uncertainty};

/// With fewer blocks, their spread is too poorly known for an interval.
pub(super) const MIN_BLOCKS: u64 = 20;

/// A confidence interval, in the unit of its rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// The terms of a rate, and in a comparison those of the system compared against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Block {
    pub errors: u64,
    pub length: u64,
    pub base_errors: u64,
    pub base_length: u64,
}

impl Block {
    #[inline]
    pub(super) fn new([errors, length]: [u64; 2], [base_errors, base_length]: [u64; 2]) -> Self {
        Self {
            errors,
            length,
            base_errors,
            base_length,
        }
    }

    #[inline(always)]
    fn times(self, count: u64) -> Self {
        Self {
            errors: self.errors * count,
            length: self.length * count,
            base_errors: self.base_errors * count,
            base_length: self.base_length * count,
        }
    }

    /// The rate, less the base's if `paired`. Not finite without a length.
    fn estimate(self, paired: bool) -> f64 {
        let rate = self.errors as f64 / self.length as f64;
        if paired {
            rate - self.base_errors as f64 / self.base_length as f64
        } else {
            rate
        }
    }
}

impl AddAssign for Block {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.errors += other.errors;
        self.length += other.length;
        self.base_errors += other.base_errors;
        self.base_length += other.base_length;
    }
}

/// A block, and how many times it occurs.
type Repeated = (Block, usize);

/// Gathers utterances into blocks.
pub(super) struct BlockBuilder(Blocks);

impl BlockBuilder {
    /// For a rate or, if `paired`, for its difference from the base's.
    pub(super) fn new(paired: bool) -> Self {
        Self(Blocks {
            paired,
            ..Blocks::default()
        })
    }

    /// Adds `times` like utterances to the block numbered `block`, or each as a block of its own.
    ///
    /// Either all calls number their blocks, from 0 and without gaps, or none does.
    pub(super) fn add(&mut self, utterance: Block, times: u64, block: Option<usize>) -> Result<()> {
        let blocks = &mut self.0;
        match block {
            Some(at) => {
                blocks.kinds.grow_to(at + 1, (Block::default(), 1))?;
                blocks.kinds[at].0 += utterance.times(times);
            }
            None => blocks.kinds.try_push((utterance, times as usize))?,
        }
        blocks.total += utterance.times(times);
        blocks.burst_tokens += utterance.length.min(LONGEST_BURST) * utterance.length * times;
        // Without a base, its errors are 0, and these are the utterance's own.
        let changed = utterance.errors.abs_diff(utterance.base_errors);
        blocks.changed.add(changed, times);
        let right = utterance.length.saturating_sub(utterance.errors);
        blocks.right.add(right, times);
        Ok(())
    }

    pub(super) fn finish(self) -> Blocks {
        let mut blocks = self.0;
        blocks.count = blocks.kinds.iter().map(|&(_, times)| times as u64).sum();
        blocks.kinds.sort_unstable();
        blocks.kinds.dedup_by(|next, kept| {
            let is_alike = next.0 == kept.0;
            // Only sums that were folded can pass 32 bits, and nothing is drawn from those.
            kept.1 = kept.1.saturating_add(if is_alike { next.1 } else { 0 });
            is_alike
        });
        blocks
    }
}

/// A test set as the statistics see it: blocks that are independent of each other.
#[derive(Default)]
pub(super) struct Blocks {
    /// Sorted and distinct, so that neither the order of rows nor their folding shows.
    kinds: Vec<Repeated>,
    count: u64,
    paired: bool,
    total: Block,
    /// The sum, over all tokens, of the length of a burst of errors that took the token's utterance.
    burst_tokens: u64,
    /// The errors or, if `paired`, the changes in their number.
    changed: Events,
    /// The tokens beyond an utterance's errors.
    right: Events,
}

impl Blocks {
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// The pooled rate or difference, unless the references are empty.
    pub(super) fn estimate(&self) -> Option<f64> {
        Some(self.total.estimate(self.paired)).filter(|estimate| estimate.is_finite())
    }

    /// The interval of the estimate, or why it has none. `by` says what a block is.
    pub(super) fn uncertainty(
        &self,
        by: &str,
        resampling: &Resampling,
        context: &Context,
        job: Option<&Job>,
    ) -> Result<Uncertainty> {
        let count = self.count;
        let reason = if resampling.draws == 0 {
            Some("no draws were asked for".to_owned())
        } else if count < MIN_BLOCKS {
            Some(format!(
                "it takes {MIN_BLOCKS} blocks, and by {by} there {} only {count}",
                if count == 1 { "is" } else { "are" }
            ))
        } else if self.estimate().is_none() {
            Some("the references are empty".to_owned())
        } else {
            None
        };
        let interval = || self.interval(resampling, context, job);
        Ok(Uncertainty {
            by: by.to_owned(),
            blocks: count,
            interval: reason.is_none().then(interval).transpose()?,
            reason,
        })
    }

    /// The interval of the estimate, which must exist and rest on [`MIN_BLOCKS`] or more.
    ///
    /// The bootstrap follows the shape of the data, but knows only of errors that it has seen. The
    /// score interval allows for the others. Each end is the further of the two.
    pub(super) fn interval(
        &self,
        resampling: &Resampling,
        context: &Context,
        job: Option<&Job>,
    ) -> Result<Interval> {
        let score = score_interval::of(self, resampling.confidence);
        let drawn = bootstrap::interval(self, resampling, context, job)?.unwrap_or(score);
        Ok(Interval {
            low: score.low.min(drawn.low),
            high: score.high.max(drawn.high),
        })
    }

    /// The two-sided p-value for the systems' being equal. The estimate must exist.
    pub(super) fn p_value(&self) -> Result<f64> {
        p_value(self.total, self.kinds.iter().copied())
    }
}
