//! Intervals and verdicts against simulated truth. `--nocapture` prints the figures.

use rand::prelude::*;

use super::*;
use crate::Config;

pub(super) fn pair(errors: u64, base_errors: u64, length: u64) -> Block {
    Block {
        errors,
        length,
        base_errors,
        base_length: length,
    }
}

pub(super) fn single(errors: u64, length: u64) -> Block {
    Block {
        errors,
        length,
        ..Block::default()
    }
}

/// Each utterance as a block of its own.
pub(super) fn blocks_of(utterances: &[Block], paired: bool) -> Blocks {
    let mut builder = BlockBuilder::new(paired);
    for &utterance in utterances {
        builder.add(utterance, 1, None).unwrap();
    }
    builder.finish()
}

#[derive(Clone, Copy, Debug)]
enum Lengths {
    Five,
    /// From 3 to 30, evenly.
    Varied,
    /// Mostly short, with a long tail: geometric, with a mean of 12.
    Skewed,
}

#[derive(Clone, Copy, Debug)]
enum Errors {
    Independent,
    /// Each utterance has a rate of its own, exponentially distributed.
    UnevenRates,
    /// An utterance is either right, or wrong in half its words.
    Bursts,
    /// An utterance is either right or wholly wrong.
    Failures,
    /// Half the errors are independent, and half come from wholly wrong utterances.
    Mixed,
}

impl Lengths {
    fn draw(self, random: &mut StdRng) -> u64 {
        match self {
            Self::Five => 5,
            Self::Varied => random.random_range(3..=30),
            Self::Skewed => 1 + (-11.5 * random.random::<f64>().ln()) as u64,
        }
    }
}

impl Errors {
    /// The errors in `length` words, `rate` to the word on average.
    fn draw(self, rate: f64, length: u64, random: &mut StdRng) -> u64 {
        let luck: f64 = random.random();
        let own = match self {
            Self::Independent => rate,
            Self::UnevenRates => -rate * luck.ln(),
            Self::Bursts if luck < 2.0 * rate => 0.5,
            Self::Failures if luck < rate => 1.0,
            Self::Bursts | Self::Failures => 0.0,
            Self::Mixed if luck < rate / 2.0 => 1.0,
            Self::Mixed => rate / (2.0 - rate),
        };
        // A rate above 1 is insertions.
        own as u64 * length + binomial(length, own.fract(), random)
    }
}

/// By inversion, which takes one random number.
fn binomial(trials: u64, chance: f64, random: &mut StdRng) -> u64 {
    let (mut left, mut term) = (random.random::<f64>(), (1.0 - chance).powi(trials as i32));
    for count in 0..trials {
        left -= term;
        if left < 0.0 {
            return count;
        }
        term *= (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
    }
    trials
}

const RATES: [f64; 6] = [0.005, 0.01, 0.02, 0.05, 0.15, 0.3];

/// The share of `sets` test sets whose interval holds `truth`.
///
/// The bootstrap can only widen the score interval, so it is run just where that one misses.
fn coverage(sets: u32, truth: f64, mut test_set: impl FnMut(&mut StdRng) -> Blocks) -> f64 {
    let context = Context::with_threads(Config::default(), 1).unwrap();
    let random = &mut StdRng::seed_from_u64(truth.to_bits());
    let holds = |interval: Interval| {
        assert!(interval.low < interval.high, "{interval:?}");
        (interval.low..=interval.high).contains(&truth)
    };
    let covered = (0..sets).filter(|&seed| {
        let blocks = test_set(random);
        let resampling = Resampling {
            draws: 399,
            seed: seed.into(),
            confidence: 0.95,
        };
        holds(score_interval::of(&blocks, 0.95))
            || holds(blocks.interval(&resampling, &context, None).unwrap())
    });
    covered.count() as f64 / f64::from(sets)
}

/// Runs every model at every size and rate. `utterance` is given the model, the rate and a length;
/// the true value is `share` of the rate.
fn assert_covered(
    name: &str,
    paired: bool,
    share: f64,
    utterance: impl Fn(Errors, f64, u64, &mut StdRng) -> Block,
) {
    use Errors::*;
    for errors in [Independent, UnevenRates, Bursts, Failures, Mixed] {
        for size in [20, 50, 500] {
            let mut found = Vec::new();
            for lengths in [Lengths::Five, Lengths::Varied, Lengths::Skewed] {
                found.extend(RATES.map(|rate| {
                    coverage(1000, share * rate, |random| {
                        let draw = |_| utterance(errors, rate, lengths.draw(random), random);
                        blocks_of(&(0..size).map(draw).collect::<Vec<_>>(), paired)
                    })
                }));
            }
            let least = found.into_iter().fold(1.0, f64::min);
            println!("{name}, {errors:?}, {size} utterances: at least {least:.3}");
            // Among hundreds of utterances with only scattered errors, nothing hints at failures.
            let is_hidden = matches!(errors, Mixed) && size == 500;
            assert!(least >= if is_hidden { 0.9 } else { 0.93 });
        }
    }
}

#[test]
fn rates_are_covered() {
    assert_covered("Rate", false, 1.0, |errors, rate, length, random| {
        single(errors.draw(rate, length, random), length)
    });
}

#[test]
fn differences_between_unrelated_systems_are_covered() {
    assert_covered("Unrelated", true, -0.5, |errors, rate, length, random| {
        let own = errors.draw(rate / 2.0, length, random);
        pair(own, errors.draw(rate, length, random), length)
    });
}

#[test]
fn regressions_on_top_of_shared_errors_are_covered() {
    assert_covered("Regression", true, 1.0, |errors, rate, length, random| {
        let shared = length / 8;
        pair(shared + errors.draw(rate, length, random), shared, length)
    });
}

#[test]
fn speaker_effects_need_blocks_by_speaker() {
    // Eight utterances each, at the true rate times a log-normal factor of mean 1.
    let covered = |speakers: usize, rate: f64, by_speaker: bool| {
        coverage(2000, rate, |random| {
            let mut builder = BlockBuilder::new(false);
            for speaker in 0..speakers {
                let normal = (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
                let own = rate * (0.5 * (normal - 0.25)).exp();
                for _ in 0..8 {
                    let length = Lengths::Varied.draw(random);
                    let errors = Errors::Independent.draw(own, length, random);
                    let block = by_speaker.then_some(speaker);
                    builder.add(single(errors, length), 1, block).unwrap();
                }
            }
            builder.finish()
        })
    };
    for speakers in [20, 50] {
        let found = RATES.map(|rate| covered(speakers, rate, true));
        println!("{speakers} speakers: {found:.3?}");
        assert!(found.iter().all(|&share| share >= 0.93), "{found:?}");
    }
    let by_utterance = covered(50, 0.15, false);
    println!("50 speakers by utterance: {by_utterance:.3}");
    assert!(by_utterance < 0.85);
}

#[test]
fn without_errors_the_upper_end_is_z_squared_over_n() {
    let reach = 1.959_964 * 1.959_964 / 20.0;
    let near = |found: f64, wanted: f64| assert!((found - wanted).abs() < 1e-6, "{found}");
    let perfect = score_interval::of(&blocks_of(&[single(0, 5); 20], false), 0.95);
    near(perfect.low, 0.0);
    near(perfect.high, reach);
    let hopeless = score_interval::of(&blocks_of(&[single(5, 5); 20], false), 0.95);
    near(hopeless.low, 1.0 - reach);
    let identical = score_interval::of(&blocks_of(&[pair(1, 1, 5); 20], true), 0.95);
    near(identical.low, -reach);
    near(identical.high, reach);
}

/// Between equal systems all signs are equally likely, so the share is summed exactly.
#[test]
fn equal_systems_get_a_verdict_at_most_as_often_as_the_level() {
    let choose =
        |n: usize, k: usize| (0..k).fold(1.0, |c, at| c * (n - at) as f64 / (at + 1) as f64);
    let signed = |size, worse, all| {
        let better = vec![pair(0, size, 9); all - worse];
        [vec![pair(size, 0, 9); worse], better].concat()
    };
    let mut highest = 0f64;
    for differing in 1..=30 {
        // Some blocks differ by three words, and the others by one.
        for large in [0, differing / 4, differing / 2] {
            let small = differing - large;
            let mut alarms = 0.0;
            for (a, b) in (0..=large).flat_map(|a| (0..=small).map(move |b| (a, b))) {
                let blocks = [signed(3, a, large), signed(1, b, small)].concat();
                if blocks_of(&blocks, true).p_value().unwrap() <= 0.05 {
                    alarms += choose(large, a) * choose(small, b);
                }
            }
            highest = highest.max(alarms / f64::from(1 << differing));
        }
    }
    println!("Most false verdicts: {highest:.4}");
    assert!((0.04..=0.05).contains(&highest), "{highest}");
}
