//! A score interval, which keeps its coverage when errors are few.
//!
//! As in Wilson's interval for a proportion, an end is the true value from which the estimate would
//! lie just so many standard deviations away, by the variance that *that* value would have. With the
//! end `x` errors from the estimate, it solves
//!
//! ```text
//! x² = t² (variance + growth · x) + z² · unseen(x)
//! ```
//!
//! `variance` is that of the blocks as seen, and `growth` keeps it in proportion to the errors.
//! Errors come in bursts, and a small test set may by luck hold none: `unseen` is the variance that
//! those would add. With no error in n utterances, the upper end is z² / n.

use super::{Block, Blocks, Interval, quantiles};

/// A burst takes a whole utterance, but in a long recording only a long sentence's worth of tokens.
pub(super) const LONGEST_BURST: u64 = 40;
/// Once so many utterances show how errors come, unseen bursts count half, and then fade quickly.
const ENOUGH_UTTERANCES: f64 = 50.0;

/// Tokens of some kind, and the utterances that have any.
#[derive(Clone, Copy, Default)]
pub(super) struct Events {
    tokens: u64,
    utterances: u64,
}

impl Events {
    /// Adds `times` utterances, each with so many `tokens`.
    pub(super) fn add(&mut self, tokens: u64, times: u64) {
        self.tokens += tokens * times;
        self.utterances += tokens.min(1) * times;
    }

    /// From 1 when there are none, down to 0 when there are plenty.
    fn scarcity(self) -> f64 {
        let plenty = self.utterances as f64 / ENOUGH_UTTERANCES;
        1.0 / (1.0 + plenty * plenty * plenty)
    }
}

/// What decides one end, in errors.
struct End {
    growth: f64,
    /// How far one unseen utterance would move the count towards this end.
    burst: f64,
    /// What has been seen of the events that such a burst is made of.
    seen: Events,
}

pub(super) fn of(blocks: &Blocks, confidence: f64) -> Interval {
    let (total, count) = (blocks.total, blocks.count() as usize);
    let (estimate, length) = (total.estimate(blocks.paired), total.length as f64);
    let z = quantiles::normal((1.0 - confidence) / 2.0);
    // Student's quantile, with the variance's correction for the degree of freedom that it lacks.
    let t = quantiles::widen(z, count);
    let variance = variance(blocks);
    let reach = |end: End| {
        let one_burst = z * z * end.burst * end.burst * end.seen.scarcity();
        // `unseen` is the larger of one burst, and the bursts' share of all `x` further errors.
        let per_error = one_burst / (end.seen.tokens as f64 + end.burst).max(f64::MIN_POSITIVE);
        let (constant, slope) = (t * t * variance, t * t * end.growth);
        root(slope, constant + one_burst).max(root(slope + per_error, constant)) / length
    };

    let burst = blocks.burst_tokens as f64 / length;
    let changed = (blocks.changed.tokens as f64).max(1.0);
    let (down, up) = if blocks.paired {
        // A difference can move either way by further changes, which add to the variance. Those
        // seen add up towards one end. Towards the other they count only while they are few.
        let lean = (estimate * length / changed).clamp(-1.0, 1.0);
        let end = |lean: f64| End {
            growth: lean.max(blocks.changed.scarcity()) * variance / changed,
            burst,
            seen: blocks.changed,
        };
        (reach(end(-lean)), reach(end(lean)))
    } else {
        let up = End {
            growth: variance / changed,
            burst,
            seen: blocks.changed,
        };
        // What lowers a rate is an utterance without errors.
        let down = End {
            growth: -up.growth,
            burst: burst * estimate.min(1.0),
            seen: blocks.right,
        };
        (reach(down).min(estimate), reach(up))
    };
    Interval {
        low: estimate - down,
        high: estimate + up,
    }
}

/// The variance of the estimate, as a number of errors, by the delta method.
fn variance(blocks: &Blocks) -> f64 {
    let total = blocks.total;
    let rate = total.estimate(false);
    let base_length = total.base_length.max(1) as f64;
    let base_rate = total.base_errors as f64 / base_length;
    let residual = |block: &Block| {
        let own = block.errors as f64 - rate * block.length as f64;
        let base = block.base_errors as f64 - base_rate * block.base_length as f64;
        own - base * (total.length as f64 / base_length)
    };
    (blocks.kinds.iter())
        .map(|(block, times)| *times as f64 * residual(block) * residual(block))
        .sum()
}

/// The larger solution of x² = slope · x + constant.
fn root(slope: f64, constant: f64) -> f64 {
    slope / 2.0 + (slope * slope / 4.0 + constant).sqrt()
}
