//! The oracle of a lattice.

use werscore::{Config, Context, Counts, ErrorKind, Job, Lattice, LatticeArc, Pair, Result, Side};

/// Each arc is a source, a target and a word. The start is the first arc's source.
fn lattice(arcs: &[[i32; 3]], finals: &[i32], epsilon: i32) -> Result<Lattice> {
    let arcs = Vec::from_iter(arcs.iter().map(|&[source, target, word]| LatticeArc {
        source,
        target,
        word,
    }));
    Lattice::new(&arcs, arcs[0].source, finals, epsilon)
}

fn chain(words: &[i32]) -> Lattice {
    let arcs = Vec::from_iter((0..).zip(words).map(|(at, &word)| [at, at + 1, word]));
    lattice(&arcs, &[words.len() as i32], 0).unwrap()
}

fn context(config: &str) -> Context {
    Context::new(Config::from_json(config).unwrap()).unwrap()
}

fn hsdi(counts: Counts) -> [u64; 4] {
    [
        counts.hits,
        counts.substitutions,
        counts.deletions,
        counts.insertions,
    ]
}

#[test]
fn ties_go_to_more_hits_and_then_to_fewer_deletions() {
    let context = context("{}");
    // Against 1 2, the path 3 4 has two substitutions, and 2 5 a deletion, a hit and an insertion.
    let two = lattice(&[[0, 1, 3], [1, 3, 4], [0, 2, 2], [2, 3, 5]], &[3], 0).unwrap();
    let best = context.oracle_path(&[1, 2], &two, None).unwrap();
    assert_eq!((hsdi(best.counts), best.arcs), ([1, 0, 1, 1], vec![2, 3]));
    for arcs in [[[0, 1, 0], [0, 1, 7]], [[0, 1, 7], [0, 1, 0]]] {
        let counts = context.score_lattice(&[1], &lattice(&arcs, &[1], 0).unwrap(), None);
        assert_eq!(hsdi(counts.unwrap()), [0, 1, 0, 0]);
    }
}

#[test]
fn ignored_ids_leave_both_sides_and_epsilon_is_never_dropped_silently() {
    let noisy = chain(&[9, 1, 0, 2, -1]);
    let best = context(r#"{"ignore_ids": [9, -1, 0]}"#).oracle_path(&[1, 9, 0, 2], &noisy, None);
    let best = best.unwrap();
    assert_eq!((hsdi(best.counts), best.arcs.len()), ([2, 0, 0, 0], 5));

    let error = context("{}")
        .score_lattice(&[1, 0], &noisy, None)
        .unwrap_err();
    assert_eq!(error.side(), Some(Side::Reference));
    let zero_is_a_word = lattice(&[[0, 1, 0], [1, 2, -1]], &[2], -1).unwrap();
    let counts = context("{}").score_lattice(&[0], &zero_is_a_word, None);
    assert_eq!(hsdi(counts.unwrap()), [1, 0, 0, 0]);
}

#[test]
fn kaldi_splits_the_best_path_as_a_pair_and_sclite_is_refused() {
    let kaldi = context(r#"{"convention": "kaldi"}"#);
    let mut differing = 0;
    for code in 0..729 {
        let words = Vec::from_iter((0..6).map(|place| code / 3_i32.pow(place) % 3 + 1));
        let (reference, hypothesis) = words.split_at(2 + code as usize % 2);
        let counts = kaldi.score_lattice(reference, &chain(hypothesis), None);
        let pair = Pair::Ids(reference, hypothesis);
        let expected = kaldi.score_pair(pair, None).unwrap();
        assert_eq!(counts.unwrap(), expected);
        differing += usize::from(context("{}").score_pair(pair, None).unwrap() != expected);
    }
    assert!(differing > 0);
    let refused = context(r#"{"convention": "sclite"}"#).score_lattice(&[1], &chain(&[1]), None);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidConfig);
}

#[test]
fn faults_say_where_they_are() {
    let error = lattice(&[[5, 6, 1], [6, 7, 1], [7, 7, 0]], &[6], 0).unwrap_err();
    let message = "item 2: the arc from state 7 to state 7 is on a cycle";
    assert_eq!(error.to_string(), message);
    let error = lattice(&[[5, 6, 1], [6, 70, 1], [8, 9, 1]], &[9], 0).unwrap_err();
    assert!(error.cause().contains("state 5,") && error.cause().contains("state 70,"));
}

#[test]
fn a_call_can_be_cancelled_and_too_large_a_one_is_refused() {
    let (context, job, long) = (context("{}"), Job::new(), chain(&vec![1; 100_001]));
    context.oracle_path(&[1; 40], &long, Some(&job)).unwrap();
    assert_eq!(job.progress(), 1.0);
    job.cancel();
    let cancelled = context.score_lattice(&[1], &long, Some(&job));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    for (words, lattice) in [(1_000_000, &long), (1_000_001, &chain(&[1]))] {
        let refused = context.score_lattice(&vec![1; words], lattice, None);
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::LimitExceeded);
    }
}
