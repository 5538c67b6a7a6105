//! Ranks and tiers.

use std::sync::Arc;

use rand::prelude::*;
use werscore::{Analysis, Evaluation, Metadata, Pair, Standing};

use crate::context;

/// Each system has, for each utterance of nine ids, so many of them deleted.
fn rank(systems: &[Vec<usize>], analysis: &str) -> Vec<Standing> {
    const SAID: [i32; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    let context = Arc::new(context("{}"));
    let evaluate = |errors: &Vec<usize>| {
        let analysis = Analysis::from_json(analysis).unwrap();
        let evaluation = Evaluation::new(Arc::clone(&context), analysis).unwrap();
        for &lost in errors {
            let pair = Pair::Ids(&SAID, &SAID[lost..]);
            evaluation
                .add_pair(pair, &Metadata::default(), None)
                .unwrap();
        }
        evaluation
    };
    let all: Vec<_> = systems.iter().map(evaluate).collect();
    Evaluation::compare(&Vec::from_iter(&all), None)
        .unwrap()
        .ranking
}

/// Twenty utterances, of which the first `wrong` have one error.
fn with_wrong(wrong: usize) -> Vec<usize> {
    (0..20).map(|at| usize::from(at < wrong)).collect()
}

#[test]
fn a_tier_ends_only_where_all_above_are_better_than_all_below() {
    // Where n utterances differ, all one way, p is 2 / 2^n. The gaps are 9, 13, 17, 4, 8 and 4.
    let ranking = rank(&[17, 0, 13, 9].map(with_wrong), "{}");
    let places = ranking
        .iter()
        .map(|it| (it.system, it.rank, it.tier.unwrap()));
    assert_eq!(
        Vec::from_iter(places),
        [(1, 1, 1), (3, 2, 2), (2, 3, 2), (0, 4, 2)]
    );
    let ranges = ranking
        .iter()
        .map(|it| it.best_rank.zip(it.worst_rank).unwrap());
    assert_eq!(Vec::from_iter(ranges), [(1, 1), (2, 3), (2, 4), (3, 4)]);
    // Of the six tests, the gap of 9 has the third smallest p, and those of 4 the last two.
    let p_values = Vec::from_iter(ranking.iter().map(|it| it.p_value));
    assert_eq!(p_values, [Some(4.0 / 256.0), Some(0.25), Some(0.25), None]);
}

#[test]
fn equal_rates_share_a_rank_and_no_draws_give_no_tiers() {
    let ranking = rank(&[3, 1, 1].map(with_wrong), r#"{"draws": 0}"#);
    let places = ranking.iter().map(|it| (it.system, it.rank, it.tier));
    assert_eq!(
        Vec::from_iter(places),
        [(1, 1, None), (2, 1, None), (0, 3, None)]
    );
}

#[test]
fn ten_equal_systems_are_seldom_split() {
    const TRIALS: usize = 400;
    let random = &mut StdRng::seed_from_u64(1);
    let (mut split, mut told_apart) = (0, 0);
    for _ in 0..TRIALS {
        // Some utterances are hard for every system.
        let hardness: Vec<f64> = (0..60)
            .map(|_| random.random::<f64>().powi(2) / 2.0)
            .collect();
        let mut errors = |&chance: &f64| (0..9).filter(|_| random.random_bool(chance)).count();
        let systems: Vec<_> = (0..10)
            .map(|_| hardness.iter().map(&mut errors).collect())
            .collect();
        let ranking = rank(&systems, r#"{"draws": 100, "top": 0}"#);
        split += usize::from(ranking[9].tier > Some(1));
        told_apart += usize::from(ranking.iter().any(|it| it.best_rank > Some(1)));
    }
    println!("of {TRIALS}: {split} were split, and in {told_apart} some two were told apart");
    assert!(split <= told_apart && told_apart <= TRIALS / 20);
}
