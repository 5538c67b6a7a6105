//! The seeded percentile bootstrap.
//!
//! The generator is written out here and each draw has its own seed, so that neither a library's
//! version nor the number of threads changes an interval.

mod sampler;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use self::sampler::{Random, Sampler};
use super::{Blocks, Interval, quantiles};
use crate::job::Watch;
use crate::memory::collect;
use crate::{Context, Error, ErrorKind, Job, Result};

/// With fewer draws the ends of an interval are little more than the extremes.
const MIN_DRAWS: u32 = 100;
const MAX_DRAWS: u32 = 1_000_000;
/// Random numbers in one thread's turn: enough to be worth waking it for.
const TURN: usize = 1 << 17;

/// How to resample.
pub(crate) struct Resampling {
    pub draws: u32,
    pub seed: u64,
    pub confidence: f64,
}

impl Resampling {
    pub(crate) fn check(&self) -> Result<()> {
        let fault = if self.draws != 0 && !(MIN_DRAWS..=MAX_DRAWS).contains(&self.draws) {
            format!("analysis: draws must be 0, or from {MIN_DRAWS} to {MAX_DRAWS}")
        } else if !(self.confidence > 0.0 && self.confidence < 1.0) {
            "analysis: confidence must be between 0 and 1, such as 0.95".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::InvalidConfig, fault))
    }
}

/// A draw with no length has no rate and is left out; `None` if all are so.
pub(super) fn interval(
    blocks: &Blocks,
    resampling: &Resampling,
    context: &Context,
    job: Option<&Job>,
) -> Result<Option<Interval>> {
    let sampler = Sampler::new(&blocks.kinds)?;
    let seed = Random(resampling.seed).next();
    let watch = Watch::new(job, 0);

    let mut rates = collect((0..resampling.draws).map(|_| f64::NAN))?;
    let turn = TURN.div_ceil(sampler.cost().max(1));
    let turns = rates.len().div_ceil(turn);
    let queue = Mutex::new(rates.chunks_mut(turn).enumerate());
    let take = || watch.check().ok().and_then(|()| queue.lock().ok()?.next());
    context.pool.share(turns, &|| {
        while let Some((index, rates)) = take() {
            for (draw, rate) in (index * turn..).zip(rates) {
                let random = Random(Random(seed.wrapping_add(draw as u64)).next());
                *rate = sampler.draw(random).estimate(blocks.paired);
            }
        }
    });
    watch.check()?;
    rates.retain(|rate| rate.is_finite());
    Ok(percentiles(
        &mut rates,
        sampler.size(),
        resampling.confidence,
    ))
}

/// The ranks count the sample as one more draw.
fn percentiles(rates: &mut [f64], blocks: usize, confidence: f64) -> Option<Interval> {
    rates.sort_unstable_by(f64::total_cmp);
    let draws = rates.len();
    let beyond = quantiles::of_draws((1.0 - confidence) / 2.0, blocks);
    let rank = (((draws + 1) as f64 * beyond) as usize).max(1);
    Some(Interval {
        low: *rates.get(rank - 1)?,
        high: rates[draws - rank],
    })
}
