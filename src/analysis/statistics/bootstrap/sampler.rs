//! Sampling with replacement, at a cost that follows the kinds of block and not their number.

use super::super::{Block, Repeated};
use crate::memory::{Grow, collect};
use crate::{Error, Result};

/// Draws as many blocks as it holds, with replacement, without picking each one.
///
/// Independent Poisson counts, given their total, are multinomial. So each kind of block gets one
/// such count, with means that add up to a little under the size, and single picks make up the
/// rest. A total past the size starts again. The result is an ordinary bootstrap sample.
pub(super) struct Sampler {
    /// Every block or, if there are `places`, one of each kind.
    blocks: Vec<Block>,
    /// For each block, its place in `blocks`. Empty when `kinds` is.
    places: Vec<u32>,
    /// The kinds of block, grouped by how often they occur. Empty if too few repeat to gain by it.
    pub(super) kinds: Vec<(Poisson, Vec<Block>)>,
}

impl Sampler {
    /// The blocks in `repeated` must be sorted and distinct.
    pub(super) fn new(repeated: &[Repeated]) -> Result<Self> {
        let size = repeated.iter().map(|&(_, times)| times).sum::<usize>();
        let margin = size.isqrt() * 3 / 2;
        let (mut blocks, mut places, mut kinds) = (Vec::new(), Vec::new(), Vec::new());
        if 2 * (repeated.len() + margin) < size {
            let share = (size - margin) as f64 / size as f64;
            let mut frequencies = Vec::new();
            for &(block, times) in repeated {
                let known = frequencies.iter().position(|&known| known == times);
                let group = known.unwrap_or(kinds.len());
                if known.is_none() {
                    frequencies.try_push(times)?;
                    kinds.try_push((Poisson::new(times as f64 * share)?, Vec::new()))?;
                }
                kinds[group].1.try_push(block)?;
                let place = u32::try_from(blocks.len()).map_err(|_| Error::out_of_memory())?;
                places.grow_to(places.len() + times, place)?;
                blocks.try_push(block)?;
            }
        } else {
            for &(block, times) in repeated {
                blocks.grow_to(blocks.len() + times, block)?;
            }
        }
        Ok(Self {
            blocks,
            places,
            kinds,
        })
    }

    /// How many blocks it holds.
    pub(super) fn size(&self) -> usize {
        self.blocks.len().max(self.places.len())
    }

    /// About how many random numbers a draw takes.
    pub(super) fn cost(&self) -> usize {
        self.blocks.len() + self.places.len().isqrt() * 2
    }

    /// The sum of one sample.
    pub(super) fn draw(&self, mut random: Random) -> Block {
        let size = self.size() as u64;
        loop {
            let (mut sum, mut taken) = (Block::default(), 0);
            for (poisson, kinds) in &self.kinds {
                for kind in kinds {
                    let count = poisson.sample(random.next());
                    sum += kind.times(count);
                    taken += count;
                }
            }
            if taken <= size {
                for _ in taken..size {
                    let pick = below(random.next(), size as usize);
                    let place = self.places.get(pick).map_or(pick, |&place| place as usize);
                    sum += self.blocks[place];
                }
                return sum;
            }
        }
    }
}

/// A Poisson distribution as Walker's alias table, cut where its tails are under 2^-32.
pub(super) struct Poisson {
    pub(super) first: u64,
    /// The chance in 2^32 that a slot stands for itself, and the slot it stands for otherwise.
    pub(super) slots: Vec<(u32, u32)>,
}

impl Poisson {
    pub(super) fn new(mean: f64) -> Result<Self> {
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
pub(super) struct Random(pub(super) u64);

impl Random {
    #[inline(always)]
    pub(super) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}
