use rand::prelude::*;
use werscore::{
    Config, Context, Counts, ErrorKind, Job, MAX_TEXT_BYTES, MAX_TOKENS, Measure, Pair, Side,
};

use crate::context;

fn sentence(rng: &mut StdRng, words: usize) -> Vec<u8> {
    (0..words)
        .flat_map(|_| [rng.random_range(b'a'..b'e'), b' '])
        .collect()
}

/// Short pairs with a few long ones among them.
fn corpus() -> Vec<[Vec<u8>; 2]> {
    let rng = &mut StdRng::seed_from_u64(1);
    let words = |item: usize| {
        if item % 2500 == 999 {
            40_000 / (1 + item / 1000)
        } else {
            item % 30
        }
    };
    (0..8000)
        .map(|item| {
            [
                sentence(rng, words(item)),
                sentence(rng, words(item) / 2 + item % 7),
            ]
        })
        .collect()
}

#[test]
fn counts_do_not_depend_on_threads() {
    let corpus = corpus();
    let pair = |item: usize| Ok(Pair::Text(&corpus[item][0], &corpus[item][1]));
    let single = context("{}");
    let expected: Vec<Counts> = (0..corpus.len())
        .map(|item| single.score_pair(pair(item).unwrap(), None).unwrap())
        .collect();
    for threads in [1, 2, 7] {
        let (context, job) = (
            Context::with_threads(Config::default(), threads).unwrap(),
            Job::new(),
        );
        let mut each = vec![Counts::default(); corpus.len()];
        let total = context
            .score_batch(corpus.len(), pair, Some(&mut each), Some(&job))
            .unwrap();
        assert_eq!(each, expected);
        assert_eq!(total.counts, expected.iter().copied().sum());
        assert_eq!(job.progress(), 1.0);
    }
}

#[test]
fn the_first_bad_item_is_named_on_any_threads() {
    let mut corpus = corpus();
    corpus[3100][1] = b"ok \xff".to_vec();
    corpus[3499][0].push(0xc3);
    for threads in [1, 5] {
        let context = Context::with_threads(Config::default(), threads).unwrap();
        let pair = |item: usize| Ok(Pair::Text(&corpus[item][0], &corpus[item][1]));
        let error = context
            .score_batch(corpus.len(), pair, None, None)
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            "item 3100, hypothesis, byte 3: text is not valid UTF-8"
        );
        assert_eq!(context.score("a b", "a").unwrap().deletions, 1);
    }
}

#[test]
fn input_past_a_limit_is_refused_and_input_at_it_is_scored() {
    let words = "a ".repeat(MAX_TOKENS + 1);
    for config in [
        "{}",
        r#"{"unit":"char"}"#,
        r#"{"unit":"grapheme","count_spaces":false}"#,
    ] {
        for error in [
            context(config).score("a", &words).unwrap_err(),
            context(config).align("a", &words).unwrap_err(),
        ] {
            assert_eq!(
                (error.kind(), error.side()),
                (ErrorKind::LimitExceeded, Some(Side::Hypothesis))
            );
            assert!(error.cause().contains("4000000"));
        }
    }
    assert_eq!(
        context("{}").score("a", &words[2..]).unwrap().insertions,
        MAX_TOKENS as u64 - 1
    );
    let error = context("{}")
        .score(&"a".repeat(MAX_TEXT_BYTES + 1), "")
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
}

#[test]
fn another_thread_cancels_a_long_pair_that_shows_progress() {
    let (a, b): (Vec<i32>, Vec<i32>) = (
        (0..2_000_000).collect(),
        (1..2_000_000).map(|id| -id).collect(),
    );
    let job = Job::new();
    let result = std::thread::scope(|scope| {
        scope.spawn(|| {
            while job.progress() == 0.0 {
                std::thread::yield_now();
            }
            job.cancel();
        });
        context("{}").score_pair(Pair::Ids(&a, &b), Some(&job))
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(job.progress() < 1.0);
}

#[test]
fn the_oracle_is_the_first_with_fewest_errors() {
    let list = ["a x y", "a b", "a b d", "x"];
    let mut each = [Counts::default(); 4];
    let pair = |item: usize| Ok(Pair::Text(b"a b c", list[item].as_bytes()));
    assert_eq!(
        context("{}").score_nbest(4, pair, &mut each, None).unwrap(),
        1
    );
    assert_eq!(each.map(|counts| counts.errors()), [2, 1, 1, 3]);
    assert!(context("{}").score_nbest(0, pair, &mut [], None).is_err());
}

#[test]
fn the_rate_is_named_by_what_was_counted() {
    let context = context("{}");
    let census = |text: &str| {
        let pair = |_| Ok(Pair::Text(text.as_bytes(), text.as_bytes()));
        context.score_batch(1, pair, None, None).unwrap().census
    };
    assert_eq!(context.measure(&census("open it")), Measure::Word);
    assert_eq!(context.measure(&census("打开文件")), Measure::Character);
    assert_eq!(context.measure(&census("打开 pdf")), Measure::Mixed);
    assert!(census("打开 这个 文件").looks_segmented());
    assert!(
        !census("打开这个文件").looks_segmented() && !census("打 开 这 个 文 件").looks_segmented()
    );
    assert_eq!(census("a [noise] <sil> <unk>").tags, 4);
}

#[test]
fn lists_of_unequal_length_are_refused() {
    assert_eq!(
        context("{}")
            .score_all(&["a", "b"], &["a", "c"])
            .unwrap()
            .errors(),
        1
    );
    assert!(context("{}").score_all(&["a", "b"], &["a"]).is_err());
}
