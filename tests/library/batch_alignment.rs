//! A batch's runs against the edits of the one-pair call.

use rand::prelude::*;
use werscore::{Config, Context, Edit, ErrorKind, Job, Op, Pair, Run, RunOptions, Span};

use crate::context;

const WORDS: [&str; 12] = [
    "a", "the", "then", "Cat,", "cats", "note", "book", "notebook", "$5", "café", "你好", "你们",
];

/// Indices of words. Every third pair has no word beyond ASCII, and one is heavy.
fn pairs(count: usize) -> Vec<[Vec<i32>; 2]> {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut pair = |item: usize| {
        let words = if item.is_multiple_of(3) { 9 } else { 12 };
        let length = if item == 1500 { 20_000 } else { item % 30 };
        let reference: Vec<i32> = (0..length).map(|_| rng.random_range(0..words)).collect();
        let mut hypothesis = reference.clone();
        for _ in 0..item % 7 {
            let start = rng.random_range(0..=hypothesis.len());
            let end = hypothesis.len().min(start + rng.random_range(0..3));
            let added = (0..rng.random_range(0..3)).map(|_| rng.random_range(0..words));
            hypothesis.splice(start..end, added);
        }
        [reference, hypothesis]
    };
    (0..count).map(&mut pair).collect()
}

fn words(ids: &[i32]) -> Vec<&'static [u8]> {
    ids.iter()
        .map(|&id| WORDS[id as usize].as_bytes())
        .collect()
}

/// Joins equal neighbours. With `numbered`, spans count tokens.
fn runs_of(edits: &[Edit], numbered: bool) -> Vec<Run> {
    let (mut runs, mut i, mut j) = (Vec::<Run>::new(), 0, 0);
    for edit in edits {
        let (mut reference, mut hypothesis) = (edit.reference, edit.hypothesis);
        if numbered {
            reference = Span {
                start: i,
                end: i + u32::from(edit.op != Op::Insertion),
            };
            hypothesis = Span {
                start: j,
                end: j + u32::from(edit.op != Op::Deletion),
            };
            (i, j) = (reference.end, hypothesis.end);
        }
        match runs.last_mut() {
            Some(run) if run.op == edit.op => {
                run.length += 1;
                (run.reference.end, run.hypothesis.end) = (reference.end, hypothesis.end);
            }
            _ => runs.push(Run {
                op: edit.op,
                length: 1,
                reference,
                hypothesis,
            }),
        }
    }
    runs
}

fn check(context: &Context, pairs: &[Pair]) {
    let alone: Vec<_> = pairs
        .iter()
        .map(|&pair| context.align_pair(pair, None).unwrap())
        .collect();
    let pair = |item: usize| Ok(pairs[item]);
    let total = context
        .score_batch(pairs.len(), pair, None, None)
        .unwrap()
        .counts;
    for (errors_only, spans) in [(false, false), (true, false), (false, true), (true, true)] {
        let options = RunOptions { errors_only, spans };
        let batch = context
            .align_batch(pairs.len(), pair, options, None)
            .unwrap();
        assert_eq!(
            (batch.total, batch.row_splits.len()),
            (total, pairs.len() + 1)
        );
        for (item, alignment) in alone.iter().enumerate() {
            let is_text = matches!(pairs[item], Pair::Text(..));
            let mut expected = runs_of(&alignment.edits, is_text && !spans);
            expected.retain(|run| !errors_only || run.op != Op::Hit);
            let case = context.signature();
            assert_eq!(
                batch.runs_of(item),
                expected,
                "{case}, {options:?}, pair {item}"
            );
            assert_eq!(batch.each[item], alignment.counts);
        }
    }
}

#[test]
fn texts_take_the_path_of_one_pair() {
    let texts = pairs(200)
        .into_iter()
        .map(|pair| pair.map(|ids| words(&ids).join(&b' ')));
    let mut texts: Vec<_> = texts.collect();
    texts.push([b"x { a / b c } (uh) d".to_vec(), b"x b c e".to_vec()]);
    let pairs: Vec<_> = texts.iter().map(|[a, b]| Pair::Text(a, b)).collect();
    for convention in ["standard", "kaldi", "sclite"] {
        for unit in ["word", "char", "grapheme", "mixed"] {
            let config = format!(r#"{{"convention": "{convention}", "unit": "{unit}"}}"#);
            check(&context(&config), &pairs);
        }
    }
    for config in [
        r#"{"unit": "char", "count_spaces": false}"#,
        r#"{"unit": "punctuation"}"#,
        r#"{"unit": "case"}"#,
        r#"{"compounds": true}"#,
        r#"{"alternatives": true, "optional_words": true}"#,
        r#"{"preset": "spoken", "lang": "en"}"#,
    ] {
        check(&context(config), &pairs);
    }
}

#[test]
fn tokens_and_ids_take_the_path_of_one_pair() {
    let ids = pairs(200);
    let tokens: Vec<_> = ids.iter().map(|[a, b]| [words(a), words(b)]).collect();
    let mut pairs: Vec<_> = ids.iter().map(|[a, b]| Pair::Ids(a, b)).collect();
    pairs.extend(tokens.iter().map(|[a, b]| Pair::Tokens(a, b)));
    for config in [
        "{}",
        r#"{"ignore_ids": [0, 3]}"#,
        r#"{"convention": "kaldi"}"#,
        r#"{"convention": "sclite"}"#,
    ] {
        check(&context(config), &pairs);
    }
    check(&context("{}"), &[]);
}

#[test]
fn threads_keep_the_order_of_the_pairs() {
    let ids = pairs(3000);
    let pairs: Vec<_> = ids.iter().map(|[a, b]| Pair::Ids(a, b)).collect();
    for threads in [1, 3] {
        check(
            &Context::with_threads(Config::default(), threads).unwrap(),
            &pairs,
        );
    }
}

#[test]
fn a_bad_pair_or_a_cancelled_job_fails_the_call() {
    let (context, options) = (context(r#"{"unit": "char"}"#), RunOptions::default());
    let pair = |item| Ok(Pair::Text(b"a", if item == 2 { b"\xff" } else { b"b" }));
    let error = context.align_batch(4, pair, options, None).unwrap_err();
    assert_eq!(
        (error.kind(), error.item()),
        (ErrorKind::InvalidUtf8, Some(2))
    );
    let job = Job::new();
    job.cancel();
    let error = context
        .align_batch(2, pair, options, Some(&job))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
