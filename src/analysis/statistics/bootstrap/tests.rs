//! The sampler and the percentiles against exact distributions.

use super::super::Block;
use super::super::simulations::{blocks_of, pair, single};
use super::sampler::Poisson;
use super::*;
use crate::Config;

fn context(threads: usize) -> Context {
    Context::with_threads(Config::default(), threads).unwrap()
}

fn resampling(draws: u32, seed: u64) -> Resampling {
    Resampling {
        draws,
        seed,
        confidence: 0.95,
    }
}

fn run(blocks: &[Block], draws: u32, seed: u64, context: &Context) -> Option<Interval> {
    let blocks = blocks_of(blocks, blocks[0].base_length > 0);
    interval(&blocks, &resampling(draws, seed), context, None).unwrap()
}

#[test]
fn alias_tables_hold_the_poisson_distribution() {
    for mean in [0.6, 0.99, 3.9, 47.3, 12_345.6] {
        let table = Poisson::new(mean).unwrap();
        let mut chances = vec![0.0; table.first as usize + table.slots.len()];
        let slot_chance = 1.0 / table.slots.len() as f64;
        for (slot, &(own, alias)) in table.slots.iter().enumerate() {
            let own = f64::from(own) / 2f64.powi(32);
            chances[table.first as usize + slot] += own * slot_chance;
            chances[table.first as usize + alias as usize] += (1.0 - own) * slot_chance;
        }
        let mut log = -mean;
        for (count, chance) in chances.into_iter().enumerate() {
            assert!((chance - log.exp()).abs() < 1e-9, "{count} at mean {mean}");
            log += (mean / (count + 1) as f64).ln();
        }
    }
}

#[test]
fn counted_draws_are_binomial_and_of_full_size() {
    const DRAWS: u64 = 200_000;
    let sampler = Sampler::new(&[(single(0, 1), 30), (single(1, 1), 10)]).unwrap();
    assert_eq!(sampler.kinds.len(), 2);
    let mut seen = [0.0; 41];
    for seed in 0..DRAWS {
        let Block { errors, length, .. } = sampler.draw(Random(seed));
        assert_eq!(length, 40);
        seen[errors as usize] += 1.0;
    }
    let mut expected = DRAWS as f64 * 0.75f64.powi(40);
    for (errors, seen) in seen.into_iter().enumerate() {
        let gap = (seen - expected).abs();
        assert!(
            gap < 4.0 * expected.sqrt() + 2.0,
            "{errors}: {seen}, not {expected}"
        );
        expected *= (40 - errors) as f64 / (errors + 1) as f64 / 3.0;
    }
}

#[test]
fn a_million_blocks_give_the_normal_interval() {
    let blocks: Vec<Block> = (0..1_000_000)
        .map(|at| single(u64::from(at % 10 == 0), 1))
        .collect();
    let interval = run(&blocks, 10_000, 0, &context(1)).unwrap();
    // 1.96 times the root of 0.1 * 0.9 / 1,000,000.
    let half = 0.000_588;
    assert!(
        (interval.low - (0.1 - half)).abs() < 0.05 * half,
        "{interval:?}"
    );
    assert!(
        (interval.high - (0.1 + half)).abs() < 0.05 * half,
        "{interval:?}"
    );
}

#[test]
fn only_the_seed_changes_an_interval() {
    let rates: Vec<_> = (0..3000).map(|at| single(at % 5, 3 + at % 28)).collect();
    let both: Vec<_> = (0..3000)
        .map(|at| pair(at % 5, at % 3, 3 + at % 28))
        .collect();
    for mut blocks in [rates, both[..200].to_vec(), both] {
        let first = run(&blocks, 2000, 5, &context(1));
        for threads in [2, 7] {
            blocks.reverse();
            assert_eq!(run(&blocks, 2000, 5, &context(threads)), first);
        }
        assert_ne!(run(&blocks, 2000, 6, &context(1)), first);
    }
}

/// Stored reports repeat only while these hold. `tests/oracles/bootstrap.py` works them out.
#[test]
fn seeded_intervals_never_change() {
    for (size, low, high) in [
        (25, 0.08205128205128205, 0.17486338797814208),
        (1000, 0.11826609872212478, 0.13165476637855442),
    ] {
        let blocks: Vec<Block> = (0..size).map(|at| single(at % 3, 5 + at % 7)).collect();
        let interval = run(&blocks, 199, 42, &context(1)).unwrap();
        assert_eq!(interval, Interval { low, high });
    }
}

#[test]
fn ends_follow_their_ranks() {
    // With so many blocks, next to nothing is expanded. The ends are then the fifth of 219 draws
    // from each side.
    let mut rates: Vec<f64> = (-9..210).rev().map(f64::from).collect();
    let interval = percentiles(&mut rates, 1 << 30, 0.95).unwrap();
    assert_eq!((interval.low, interval.high), (-5.0, 205.0));
}

#[test]
fn draws_with_no_length_are_left_out() {
    let mut blocks = [Block::default(); 25];
    assert_eq!(run(&blocks, 100, 0, &context(1)), None);
    blocks[3] = single(1, 4);
    let interval = run(&blocks, 100, 0, &context(1)).unwrap();
    assert_eq!((interval.low, interval.high), (0.25, 0.25));
}

#[test]
fn a_cancelled_job_stops_it() {
    let job = Job::new();
    job.cancel();
    let outcome = interval(
        &blocks_of(&[single(1, 2); 30], false),
        &resampling(100, 0),
        &context(2),
        Some(&job),
    );
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn settings_past_their_limits_are_refused() {
    for (draws, valid) in [(0, true), (99, false), (100, true), (MAX_DRAWS + 1, false)] {
        assert_eq!(resampling(draws, 0).check().is_ok(), valid);
    }
    for confidence in [0.0, 1.0, 95.0, f64::NAN] {
        let settings = Resampling {
            confidence,
            ..resampling(100, 0)
        };
        assert!(settings.check().is_err());
    }
}
