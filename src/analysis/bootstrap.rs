//! The seeded percentile bootstrap.
//!
//! An interval must repeat on any machine and in any year. So the generator is written out here,
//! each draw has its own seed, and floats meet only operations that IEEE 754 rounds exactly.

use std::sync::Mutex;

use serde::Serialize;

use crate::job::Watch;
use crate::memory::{Grow, collect};
use crate::{Context, Error, ErrorKind, Job, Result};

/// With fewer blocks a percentile interval is much too narrow.
pub(super) const MIN_BLOCKS: usize = 20;
/// With fewer draws the ends of an interval are little more than the extremes.
const MIN_DRAWS: u32 = 100;
const MAX_DRAWS: u32 = 1_000_000;
/// Random numbers in one thread's turn: enough to be worth waking it for.
const TURN: usize = 1 << 17;

/// Errors and length, then the same for the system compared against, if any.
type Block = [u64; 4];

/// A confidence interval, in the unit of its rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// How to resample.
pub(super) struct Resampling {
    pub draws: u32,
    pub seed: u64,
    pub confidence: f64,
}

impl Resampling {
    pub(super) fn check(&self) -> Result<()> {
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

/// The interval of the pooled rate, less the base's, and the two-sided p-value for its being 0.
///
/// A draw with no length has no rate and is left out; `None` if all are so.
pub(super) fn resample(
    blocks: &mut [Block],
    resampling: &Resampling,
    context: &Context,
    job: Option<&Job>,
) -> Result<Option<(Interval, f64)>> {
    blocks.sort_unstable();
    let paired = blocks.iter().any(|block| block[2..] != [0, 0]);
    let urn = Urn::new(blocks)?;
    let seed = Random(resampling.seed).next();
    let watch = Watch::new(job, 0);

    let mut rates = collect((0..resampling.draws).map(|_| f64::NAN))?;
    let turn = TURN.div_ceil(urn.cost().max(1));
    let turns = rates.len().div_ceil(turn);
    let queue = Mutex::new(rates.chunks_mut(turn).enumerate());
    let take = || watch.check().ok().and_then(|()| queue.lock().ok()?.next());
    context.pool.share(turns, &|| {
        while let Some((index, rates)) = take() {
            for (draw, rate) in (index * turn..).zip(rates) {
                let random = Random(Random(seed.wrapping_add(draw as u64)).next());
                let [errors, length, base_errors, base_length] =
                    urn.draw(random).map(|sum| sum as f64);
                *rate = errors / length;
                if paired {
                    *rate -= base_errors / base_length;
                }
            }
        }
    });
    watch.check()?;
    rates.retain(|rate| rate.is_finite());
    Ok(percentiles(&mut rates, resampling.confidence))
}

/// Both figures count the sample as one more draw, so that the p-value is never 0, and is at most
/// `1 - confidence` just when the interval leaves out 0.
fn percentiles(rates: &mut [f64], confidence: f64) -> Option<(Interval, f64)> {
    rates.sort_unstable_by(f64::total_cmp);
    let draws = rates.len();
    let rank = (((draws + 1) as f64 * (1.0 - confidence) / 2.0) as usize).max(1);
    let interval = Interval {
        low: *rates.get(rank - 1)?,
        high: rates[draws - rank],
    };
    let at_most = rates.partition_point(|&rate| rate <= 0.0);
    let at_least = draws - rates.partition_point(|&rate| rate < 0.0);
    let tail = (at_most.min(at_least) + 1) as f64 / (draws + 1) as f64;
    Some((interval, (2.0 * tail).min(1.0)))
}

/// Draws as many blocks as it holds, with replacement, without picking each one.
///
/// Independent Poisson counts, given their total, are multinomial. So each kind of block gets one
/// such count, with means that add up to a little under the size, and single picks make up the
/// rest. A total past the size starts again. The result is an ordinary bootstrap sample.
struct Urn<'a> {
    blocks: &'a [Block],
    /// The kinds of block, grouped by how often they occur. Empty if too few repeat to gain by it.
    kinds: Vec<(Poisson, Vec<Block>)>,
}

impl<'a> Urn<'a> {
    /// `blocks` must be sorted.
    fn new(blocks: &'a [Block]) -> Result<Self> {
        let size = blocks.len();
        let margin = size.isqrt() * 3 / 2;
        let runs = || blocks.chunk_by(|a, b| a == b);
        let mut kinds = Vec::new();
        if 2 * (runs().count() + margin) < size {
            let share = (size - margin) as f64 / size as f64;
            let mut frequencies = Vec::new();
            for run in runs() {
                let known = frequencies.iter().position(|&known| known == run.len());
                let group = known.unwrap_or(kinds.len());
                if known.is_none() {
                    frequencies.try_push(run.len())?;
                    kinds.try_push((Poisson::new(run.len() as f64 * share)?, Vec::new()))?;
                }
                kinds[group].1.try_push(run[0])?;
            }
        }
        Ok(Self { blocks, kinds })
    }

    /// About how many random numbers a draw takes.
    fn cost(&self) -> usize {
        match self.kinds.iter().map(|(_, kinds)| kinds.len()).sum() {
            0 => self.blocks.len(),
            kinds => kinds + self.blocks.len().isqrt() * 2,
        }
    }

    /// The sum of one sample.
    fn draw(&self, mut random: Random) -> Block {
        let size = self.blocks.len() as u64;
        loop {
            let (mut sum, mut taken) = ([0; 4], 0);
            let mut add = |block: &Block, count: u64| {
                sum = std::array::from_fn(|field| sum[field] + block[field] * count);
            };
            for (poisson, kinds) in &self.kinds {
                for kind in kinds {
                    let count = poisson.sample(random.next());
                    add(kind, count);
                    taken += count;
                }
            }
            if taken <= size {
                for _ in taken..size {
                    add(&self.blocks[below(random.next(), self.blocks.len())], 1);
                }
                return sum;
            }
        }
    }
}

/// A Poisson distribution as Walker's alias table, cut where its tails are under 2^-32.
struct Poisson {
    first: u64,
    /// The chance in 2^32 that a slot stands for itself, and the slot it stands for otherwise.
    slots: Vec<(u32, u32)>,
}

impl Poisson {
    fn new(mean: f64) -> Result<Self> {
        let mode = mean as usize;
        let reach = 7 * mode.isqrt() + 14;
        let first = mode.saturating_sub(reach);
        // Ratios to the mode need no `exp`, whose last bit differs between platforms.
        let mut weights = collect((first..mode + reach).map(|_| 1.0))?;
        for count in mode + 1..mode + reach {
            weights[count - first] = weights[count - first - 1] * mean / count as f64;
        }
        for count in (first..mode).rev() {
            weights[count - first] = weights[count - first + 1] * (count + 1) as f64 / mean;
        }
        let full = weights.iter().sum::<f64>() / weights.len() as f64;

        let mut slots = collect((0..weights.len() as u32).map(|slot| (0, slot)))?;
        let mut short = collect((0..weights.len()).filter(|&slot| weights[slot] < full))?;
        let mut tall = collect((0..weights.len()).filter(|&slot| weights[slot] >= full))?;
        while let (Some(slot), Some(&donor)) = (short.pop(), tall.last()) {
            slots[slot] = (
                (weights[slot] / full * 4_294_967_296.0) as u32,
                donor as u32,
            );
            weights[donor] -= full - weights[slot];
            if weights[donor] < full {
                tall.pop();
                short.push(donor);
            }
        }
        Ok(Self {
            first: first as u64,
            slots,
        })
    }

    /// The high bits of `bits` choose the slot, and the low ones toss its coin.
    #[inline(always)]
    fn sample(&self, bits: u64) -> u64 {
        let slot = below(bits, self.slots.len());
        let (own, alias) = self.slots[slot];
        let offset = std::hint::select_unpredictable((bits as u32) < own, slot as u32, alias);
        self.first + u64::from(offset)
    }
}

/// Scales random `bits` to a number under `end`.
#[inline(always)]
fn below(bits: u64, end: usize) -> usize {
    ((u128::from(bits) * end as u128) >> 64) as usize
}

/// SplitMix64 (Steele, Lea and Flood, 2014).
struct Random(u64);

impl Random {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}
