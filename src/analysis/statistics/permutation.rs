//! The paired permutation test.
//!
//! If two systems are equal, each block's pair of results could as well have come the other way
//! round, which flips the sign of its difference. The p-value is the share of all such flips whose
//! sum is as far from 0 as the one seen. Four blocks that are each one word better reach a sum of 4
//! in two of sixteen ways: p = 0.125.

use super::{Block, Repeated, quantiles};
use crate::Result;
use crate::memory::{Grow, collect, copy};

/// Flips are counted while so many blocks differ at most. A float holds 2 to this power.
const MAX_COUNTED: usize = 1000;
/// Bounds on counting: the blocks times the sum of their differences, and that sum alone.
const MAX_WORK: usize = 1 << 24;
const MAX_SUM: usize = 1 << 20;
/// So many of the largest differences are left out of the normal approximation.
const OUTLIERS: usize = 8;
/// The normal tail is lost in rounding below this.
const LEAST_APPROXIMATE: f64 = 1e-14;

/// The two-sided p-value for paired `blocks`, which add up to `total`.
pub(in crate::analysis) fn p_value(
    total: Block,
    blocks: impl Iterator<Item = Repeated>,
) -> Result<f64> {
    // With alternatives, the systems' references differ in length, and a further token is worth the
    // errors that the pooled rate expects of it. No flip changes that rate, so the test stays exact,
    // and the differences add up to a positive multiple of the difference in rates.
    let pooled =
        (total.errors + total.base_errors) as f64 / (total.length + total.base_length) as f64;
    let difference = |block: &Block| {
        let longer = block.length as f64 - block.base_length as f64;
        block.errors as f64 - block.base_errors as f64 - pooled * longer
    };
    let mut differences = Vec::new();
    for (block, times) in blocks {
        for _ in 0..times {
            differences.try_push(difference(&block))?;
        }
    }
    differences.retain(|&difference| difference != 0.0);
    let are_whole = (differences.iter()).all(|&size| size as i64 as f64 == size);
    let tail = if differences.len() <= MAX_COUNTED {
        counted_tail(&differences, are_whole)?
    } else {
        approximate_tail(&differences, are_whole)?
    };
    Ok((2.0 * tail).min(1.0))
}

/// The share of flips that leave no more on one given side than the lighter side has now.
///
/// Differences that are fractions or huge are rounded to a grid. Their signs play no part in
/// choosing it, so this is still an exact test, of all but the same sum.
fn counted_tail(differences: &[f64], are_whole: bool) -> Result<f64> {
    let sum: f64 = differences.iter().map(|difference| difference.abs()).sum();
    let room = (MAX_WORK / differences.len().max(1)).min(MAX_SUM) as f64;
    // A power of two keeps whole numbers whole, and so keeps their ties.
    let mut scale = if are_whole { 1.0 } else { MAX_SUM as f64 };
    while sum * scale > room {
        scale /= 2.0;
    }
    let size = |difference: &f64| (difference.abs() * scale + 0.5) as usize;
    let all: usize = differences.iter().map(size).sum();
    let worse: usize = differences.iter().filter(|&&by| by > 0.0).map(size).sum();
    let lighter = worse.min(all - worse);

    // `ways[s]` is the number of subsets of the blocks so far whose sizes add up to `s`.
    let mut ways = collect((0..=lighter).map(|sum| if sum == 0 { 1.0 } else { 0.0 }))?;
    // Two buffers take turns, which lets the additions run as vectors.
    let mut next = copy(&ways)?;
    let (mut flips, mut reached) = (1.0, 1);
    for size in differences.iter().map(size) {
        reached = ways.len().min(reached + size);
        let (without, either) = next[..reached].split_at_mut(size.min(reached));
        let (smaller, larger) = ways.split_at(without.len());
        without.copy_from_slice(smaller);
        for ((sum, without), with) in either.iter_mut().zip(larger).zip(&ways) {
            *sum = without + with;
        }
        std::mem::swap(&mut ways, &mut next);
        flips *= 2.0;
    }
    Ok(ways.iter().sum::<f64>() / flips)
}

/// The same share, where the sum of all but the largest few differences is as good as normal.
///
/// One looping hypothesis can outweigh thousands of small differences, so those few are flipped.
fn approximate_tail(differences: &[f64], are_whole: bool) -> Result<f64> {
    let mut sizes = collect(differences.iter().map(|difference| difference.abs()))?;
    let small = sizes.len() - OUTLIERS;
    // Squares of whole numbers add up alike in any order. Others need one that cannot change.
    match are_whole {
        true => drop(sizes.select_nth_unstable_by(small, f64::total_cmp)),
        false => sizes.sort_unstable_by(f64::total_cmp),
    }
    let (small, large) = sizes.split_at(small);
    let deviation = small.iter().map(|size| size * size).sum::<f64>().sqrt();
    // A flip moves the sum by twice a difference. The correction for continuity is half that step.
    let correction = if are_whole {
        (sizes.iter()).fold(0, |step, &size| common_divisor(step, size as u64)) as f64
    } else {
        0.0
    };
    let seen = differences.iter().sum::<f64>().abs() - correction;
    let mut sums: [f64; 1 << OUTLIERS] = std::array::from_fn(|flips| {
        let signed = |(at, &size): (usize, &f64)| if flips >> at & 1 == 1 { -size } else { size };
        large.iter().enumerate().map(signed).sum()
    });
    // Many flips have the same sum, and a tail is slow to work out.
    sums.sort_unstable_by(f64::total_cmp);
    let tails = sums.chunk_by(|a, b| a == b).map(|alike| {
        let z = (seen - alike[0]) / deviation;
        let beyond = quantiles::normal_tail(z.abs());
        alike.len() as f64 * if z < 0.0 { 1.0 - beyond } else { beyond }
    });
    Ok((tails.sum::<f64>() / sums.len() as f64).max(LEAST_APPROXIMATE))
}

fn common_divisor(a: u64, b: u64) -> u64 {
    match a {
        0 => b,
        1 => 1,
        _ => common_divisor(b % a, a),
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::super::simulations::{blocks_of, pair};
    use super::*;

    fn p_of(blocks: &[Block]) -> f64 {
        blocks_of(blocks, true).p_value().unwrap()
    }

    /// The blocks, with the systems swapped in those whose bit is set.
    fn swapped(blocks: &[Block], flips: u32) -> Vec<Block> {
        let swap = |(at, &block): (usize, &Block)| match flips >> at & 1 {
            0 => block,
            _ => Block {
                errors: block.base_errors,
                length: block.base_length,
                base_errors: block.errors,
                base_length: block.length,
            },
        };
        blocks.iter().enumerate().map(swap).collect()
    }

    /// The naive twin: tries every flip.
    fn enumerated(blocks: &[Block]) -> f64 {
        let gap = |flips| blocks_of(&swapped(blocks, flips), true).estimate().unwrap();
        let all = 1 << blocks.len();
        let as_far = (0..all).filter(|&flips| gap(flips).abs() >= gap(0).abs() - 1e-12);
        as_far.count() as f64 / f64::from(all)
    }

    #[test]
    fn blocks_that_are_all_better_halve_the_p_value() {
        for (better, p) in [(0, 1.0), (1, 1.0), (4, 0.125), (11, 1.0 / 1024.0)] {
            let blocks = [vec![pair(0, 1, 5); better], vec![pair(2, 2, 5); 30]].concat();
            assert_eq!(p_of(&blocks), p);
        }
    }

    #[test]
    fn counting_equals_trying_every_flip() {
        let random = &mut StdRng::seed_from_u64(1);
        for round in 0..200 {
            let most = [3, 30, 5000][round % 3];
            let mut errors = || random.random_range(0..most);
            let blocks: Vec<_> = (0..=round % 10)
                .map(|_| pair(errors(), errors(), 9000))
                .collect();
            assert_eq!(p_of(&blocks), enumerated(&blocks), "{blocks:?}");
        }
    }

    #[test]
    fn lengths_that_differ_count_as_the_rates_do() {
        // The same errors in longer references are a lower rate, in all six blocks.
        let longer = Block {
            length: 12,
            ..pair(2, 2, 10)
        };
        assert_eq!(p_of(&[longer; 6]), 2.0 / 64.0);
        // More errors at the same rate are no difference.
        let doubled = Block {
            length: 20,
            ..pair(4, 2, 10)
        };
        assert_eq!(p_of(&[doubled; 6]), 1.0);
    }

    #[test]
    fn no_level_is_passed_too_often_when_lengths_differ() {
        let random = &mut StdRng::seed_from_u64(2);
        let block = |_| Block {
            length: random.random_range(8..12),
            ..pair(random.random_range(0..5), random.random_range(0..5), 10)
        };
        let blocks: Vec<_> = (0..7).map(block).collect();
        let all: Vec<_> = (0..128).map(|at| p_of(&swapped(&blocks, at))).collect();
        for &level in &all {
            assert!(all.iter().filter(|&&p| p <= level).count() as f64 <= level * 128.0);
        }
    }

    #[test]
    fn the_approximation_is_close_to_the_count() {
        let random = &mut StdRng::seed_from_u64(3);
        for round in 0..24 {
            let mut difference = |at| {
                let size = match round % 4 {
                    0 => 2,
                    1 if at < 2 => 150,
                    _ => 1 + random.random_range(0..4) * random.random_range(0..3),
                };
                f64::from(if random.random_bool(0.53) {
                    size
                } else {
                    -size
                })
            };
            let differences: Vec<_> = (0..MAX_COUNTED).map(&mut difference).collect();
            let exact = counted_tail(&differences, true).unwrap();
            let found = approximate_tail(&differences, true).unwrap();
            let allowed = (0.02 * exact).max(2e-5);
            assert!((found - exact).abs() < allowed, "{found}, not {exact}");
        }
        assert_eq!(p_of(&[pair(0, 1, 5); 5000]), 2.0 * LEAST_APPROXIMATE);
    }
}
