//! Partial hypotheses, many n-best lists and all pairs, against plain scoring.

use std::cmp::Reverse;
use std::sync::Arc;

use rand::prelude::*;
use werscore::{
    Config, Context, Counts, ErrorKind, Hypotheses, Job, NbestLists, Pair, Result, Stream,
    StreamTimes,
};

use crate::{context, sdin};

fn partial(context: &Context, reference: &str, hypothesis: &str) -> Result<Counts> {
    context.score_partial(
        Pair::Text(reference.as_bytes(), hypothesis.as_bytes()),
        None,
    )
}

fn all_pairs(context: &Context, list: &[&str]) -> Result<Vec<u32>> {
    let texts: Vec<_> = list.iter().map(|text| text.as_bytes()).collect();
    let mut errors = vec![0; list.len() * list.len()];
    context.all_pairs(Hypotheses::Text(&texts), &mut errors, None)?;
    Ok(errors)
}

fn sentence(rng: &mut StdRng, most: usize) -> String {
    let words = [
        "a",
        "B,",
        "ab",
        "é",
        "你好",
        "[noise]",
        "internationalisation",
    ];
    let length = rng.random_range(0..=most);
    let chosen: Vec<_> = (0..length).map(|_| *words.choose(rng).unwrap()).collect();
    chosen.join(" ")
}

fn ids(rng: &mut StdRng, most: usize) -> Vec<i32> {
    let length = rng.random_range(0..=most);
    (0..length).map(|_| rng.random_range(-1..4)).collect()
}

#[test]
fn ties_between_prefixes_go_to_most_hits_and_then_to_the_longest() {
    let context = context("{}");
    for (reference, hypothesis, expected) in [
        ("Call mum and then call dad.", "call dad", [1, 0, 0, 2]),
        ("call my sister now", "call sister", [0, 1, 0, 3]),
        ("a b a", "b a x", [0, 1, 1, 3]),
        ("call", "call dad", [0, 0, 1, 1]),
        ("call mum", "", [0, 0, 0, 0]),
        ("", "call", [0, 0, 1, 0]),
    ] {
        let counts = partial(&context, reference, hypothesis).unwrap();
        assert_eq!(sdin(counts), expected, "{reference} / {hypothesis}");
    }
}

#[test]
fn a_partial_hypothesis_scores_as_its_best_prefix_does() {
    let (rng, standard) = (
        &mut StdRng::seed_from_u64(1),
        context(r#"{"ignore_ids": [-1]}"#),
    );
    let kaldi = context(r#"{"ignore_ids": [-1], "convention": "kaldi"}"#);
    for _ in 0..300 {
        let (reference, hypothesis) = (ids(rng, 120), ids(rng, 90));
        let pair = |length| Pair::Ids(&reference[..length], &hypothesis);
        let best = (0..=reference.len()).min_by_key(|&length| {
            let counts = standard.score_pair(pair(length), None).unwrap();
            (counts.errors(), Reverse(counts.hits), Reverse(length))
        });
        for context in [&standard, &kaldi] {
            assert_eq!(
                context.score_partial(pair(reference.len()), None).unwrap(),
                context.score_pair(pair(best.unwrap()), None).unwrap()
            );
        }
    }
}

#[test]
fn all_pairs_have_the_errors_of_plain_scoring_in_every_unit() {
    let rng = &mut StdRng::seed_from_u64(2);
    for config in [
        "{}",
        r#"{"unit": "char"}"#,
        r#"{"unit": "grapheme"}"#,
        r#"{"preset": "raw", "unit": "char", "convention": "kaldi"}"#,
    ] {
        let context = context(config);
        for count in 0..20 {
            let list: Vec<_> = (0..count).map(|_| sentence(rng, 12)).collect();
            let list: Vec<_> = list.iter().map(String::as_str).collect();
            let pairs = list.iter().flat_map(|a| list.iter().map(move |b| (a, b)));
            let expected = pairs.map(|(a, b)| context.score(a, b).unwrap().errors() as u32);
            assert_eq!(
                all_pairs(&context, &list).unwrap(),
                expected.collect::<Vec<_>>(),
                "{config}"
            );
        }
    }
}

#[test]
fn all_pairs_skip_ignored_ids_and_can_be_cancelled() {
    let (context, mut errors) = (context(r#"{"ignore_ids": [0]}"#), [0; 4]);
    let list = Hypotheses::Ids(&[&[1, 0, 2], &[0, 0, 1, 3]]);
    context.all_pairs(list, &mut errors, None).unwrap();
    assert_eq!(errors, [0, 1, 1, 0]);
    let job = Job::new();
    job.cancel();
    let error = context
        .all_pairs(list, &mut errors, Some(&job))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn what_is_not_one_sequence_is_refused() {
    for (config, text, named) in [
        (r#"{"alternatives": true}"#, "{ a / b } c", "alternatives"),
        (r#"{"compounds": true}"#, "a c", "compounds"),
        (r#"{"unit": "case"}"#, "a c", "punctuation and case"),
    ] {
        let context = context(config);
        for error in [
            partial(&context, text, "a").unwrap_err(),
            partial(&context, "a", text).unwrap_err(),
            all_pairs(&context, &["a", text]).unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::InvalidConfig);
            assert!(error.cause().contains(named), "{error}");
        }
    }
    let plain = partial(&context(r#"{"alternatives": true}"#), "a b", "a");
    assert_eq!(sdin(plain.unwrap()), [0, 0, 0, 1]);
    let error = all_pairs(&context(r#"{"convention": "sclite"}"#), &["a"]).unwrap_err();
    assert!(error.cause().contains("sclite"));
}

#[test]
fn many_lists_score_as_each_list_does() {
    let rng = &mut StdRng::seed_from_u64(3);
    let context = Context::with_threads(Config::default(), 2).unwrap();
    let (mut references, mut hypotheses, mut expected, mut oracles) =
        (vec![], vec![], vec![], vec![]);
    let (mut reference_splits, mut hypothesis_splits, mut list_splits) =
        (vec![0], vec![0], vec![0]);
    for _ in 0..1000 {
        let (reference, first) = (ids(rng, 20), expected.len());
        for _ in 0..rng.random_range(0..8) {
            let hypothesis = ids(rng, 20);
            expected.push(
                context
                    .score_pair(Pair::Ids(&reference, &hypothesis), None)
                    .unwrap(),
            );
            hypotheses.extend(hypothesis);
            hypothesis_splits.push(hypotheses.len() as u64);
        }
        let fewest = expected[first..].iter().map(Counts::errors).min();
        oracles.push(
            expected[first..]
                .iter()
                .position(|counts| Some(counts.errors()) == fewest),
        );
        references.extend(reference);
        reference_splits.push(references.len() as u64);
        list_splits.push(expected.len() as u64);
    }
    let lists = NbestLists {
        references: &references,
        reference_splits: &reference_splits,
        hypotheses: &hypotheses,
        hypothesis_splits: &hypothesis_splits,
        list_splits: &list_splits,
    };
    let mut each = vec![Counts::default(); expected.len()];
    assert_eq!(
        context.score_nbest_lists(lists, &mut each, None).unwrap(),
        oracles
    );
    assert_eq!(each, expected);

    let all = expected.len() as u64;
    for (list_splits, cause) in [
        (&[][..], "must start with 0"),
        (&[1, all], "must start with 0"),
        (&[0, 5, 4, all], "decreases after index 1"),
        (&[0, 5], "ends at 5"),
        (&[0, all], "1000 references but 1 lists"),
    ] {
        let lists = NbestLists {
            list_splits,
            ..lists
        };
        let error = context
            .score_nbest_lists(lists, &mut each, None)
            .unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_stream_pools_its_partial_results_whenever_the_reference_comes() {
    let rng = &mut StdRng::seed_from_u64(4);
    for config in ["{}", r#"{"unit": "char"}"#] {
        let context = Arc::new(context(config));
        let (stream, mut expected) = (Stream::new(Arc::clone(&context)), Counts::default());
        for id in (0..100).map(|id| id.to_string()) {
            let (reference, reference_at) = (sentence(rng, 15), rng.random_range(0..=9));
            let mut words = Vec::new();
            for step in 0..=9 {
                if step == reference_at {
                    stream
                        .set_reference(&id, &reference, StreamTimes::default())
                        .unwrap();
                }
                words.truncate(words.len().saturating_sub(rng.random_range(0..2)));
                words.push(sentence(rng, 3));
                let text = words.join(" ");
                if step < 9 {
                    stream.push(&id, &text, f64::from(step), step == 8).unwrap();
                }
                if step < 8 {
                    expected += partial(&context, &reference, &text).unwrap();
                }
            }
        }
        let partials = stream.report(None).unwrap().partials;
        assert_eq!(
            (partials.totals, partials.unscored),
            (expected, 0),
            "{config}"
        );
        assert_eq!(partials.rate, expected.rate(werscore::Metric::ErrorRate));
    }
}

#[test]
fn a_stream_counts_the_partial_results_that_it_cannot_score() {
    let stream = Stream::new(Arc::new(context(r#"{"alternatives": true}"#)));
    stream.push("marked", "a", 1.0, false).unwrap();
    stream
        .set_reference("marked", "{ a / b } c", StreamTimes::default())
        .unwrap();
    stream.push("marked", "a c", 2.0, false).unwrap();
    stream.push("unknown", "a", 1.0, false).unwrap();
    stream.push("plain", "{ a / b }", 1.0, false).unwrap();
    stream.push("plain", "a x", 2.0, false).unwrap();
    stream
        .set_reference("plain", "a b c", StreamTimes::default())
        .unwrap();
    let partials = stream.report(None).unwrap().partials;
    assert_eq!(
        (sdin(partials.totals), partials.unscored),
        ([1, 0, 0, 2], 4)
    );
}
