//! Choices that the caller marks, several whole references, and evaluations of ids and tokens.

use std::sync::Arc;

use rand::prelude::*;
use werscore::MarkKind::{Close, NextReference, Null, Open, Or};
use werscore::{Analysis, ErrorKind, Evaluation, Mark, MarkKind, Metadata, Pair, Side};

use crate::{context, sdin};

/// A mark on each of `(`, `|`, `)`, `_` and `#` in `text`.
fn marks(text: &str, side: Side) -> Vec<Mark> {
    let kinds: [(char, MarkKind); 5] = [
        ('(', Open),
        ('|', Or),
        (')', Close),
        ('_', Null),
        ('#', NextReference),
    ];
    let mark = |(at, c)| {
        Some(Mark::new(
            side,
            kinds.iter().find(|kind| kind.0 == c)?.1,
            at..at + 1,
        ))
    };
    text.char_indices().filter_map(mark).collect()
}

#[test]
fn marked_choices_need_no_option_and_hold_any_word() {
    for config in [
        "{}",
        r#"{"alternatives":true}"#,
        r#"{"convention":"sclite"}"#,
    ] {
        let context = context(config);
        for (reference, hypothesis, counts) in [
            ("it is (7/10|seven}|_) now", "it is 7/10 now", [0, 0, 0, 4]),
            ("it is (7/10|seven}|_) now", "it is now", [0, 0, 0, 3]),
            ("a b", "a (x|b) c", [0, 0, 1, 2]),
            ("a b c#x (y|z)", "x z", [0, 0, 0, 2]),
            ("a b c#x y", "x z", [1, 0, 0, 2]),
        ] {
            let marks = [
                marks(reference, Side::Reference),
                marks(hypothesis, Side::Hypothesis),
            ]
            .concat();
            let pair = Pair::Marked(reference.as_bytes(), hypothesis.as_bytes(), &marks);
            assert_eq!(sdin(context.score_pair(pair, None).unwrap()), counts);
            assert_eq!(sdin(context.align_pair(pair, None).unwrap().counts), counts);
        }
    }
}

#[test]
fn marks_that_make_no_graph_are_refused() {
    let refusal = |config, marks: &[Mark]| {
        let pair = Pair::Marked("(é|b)".as_bytes(), b"", marks);
        context(config).score_pair(pair, None).unwrap_err().kind()
    };
    let sound = marks("(é|b)", Side::Reference);
    let inside = Mark::new(Side::Reference, NextReference, 2..3);
    let beyond = Mark::new(Side::Reference, NextReference, 9..usize::MAX);
    for marks in [
        &sound[..2],
        &sound[1..],
        &[sound[0], sound[2], sound[1]],
        &[beyond],
        &[sound[0], inside],
    ] {
        assert_eq!(refusal("{}", marks), ErrorKind::InvalidMarkup, "{marks:?}");
    }
    assert_eq!(
        refusal(r#"{"convention":"kaldi"}"#, &sound),
        ErrorKind::InvalidConfig
    );
}

/// Written as one choice, the references go through the graph engine, which is the oracle here.
#[test]
fn whole_references_count_as_a_choice_of_them_does() {
    let random = &mut StdRng::seed_from_u64(1);
    for more in [
        "",
        r#","convention":"sclite""#,
        r#","compounds":true"#,
        r#","unit":"char""#,
    ] {
        let apart = context(&format!(r#"{{"reference_separator":"%%"{more}}}"#));
        let chosen = context(&format!(r#"{{"alternatives":true{more}}}"#));
        for _ in 0..500 {
            let mut text = |fewest| {
                let length = random.random_range(fewest..6);
                let words = (0..length).map(|_| *["a", "b", "ab", "c"].choose(random).unwrap());
                words.collect::<Vec<_>>().join(" ")
            };
            let (references, hypothesis) = ([text(1), text(1), text(1)], text(0));
            let (joined, choice) = (
                references.join(" %% "),
                format!("{{ {} }}", references.join(" / ")),
            );
            let counts = chosen.score(&choice, &hypothesis).unwrap();
            assert_eq!(
                apart.score(&joined, &hypothesis).unwrap(),
                counts,
                "{joined}: {hypothesis}"
            );
            let alignment = apart.align(&joined, &hypothesis).unwrap();
            assert_eq!(alignment.counts, counts);
            for edit in alignment.edits {
                let token = &alignment.reference[edit.reference_token.range()];
                assert_eq!(&joined[edit.reference.range()], token);
            }
        }
    }
}

#[test]
fn an_evaluation_of_ids_or_tokens_reports_as_that_of_their_text() {
    let context = Arc::new(context(r#"{"preset":"raw","ignore_ids":[0]}"#));
    let analysis = Analysis::from_json(r#"{"keywords":{"rare":["12 3"]}}"#).unwrap();
    let report = |pair: Pair| {
        let evaluation = Evaluation::new(context.clone(), analysis.clone()).unwrap();
        let metadata = |_| Ok(Metadata::default());
        evaluation
            .add_pairs(25, |_| Ok(pair), metadata, None, None)
            .unwrap();
        let report = evaluation.report(None).unwrap();
        (
            report.totals,
            report.uncertainty,
            report.errors,
            report.keywords,
        )
    };
    let text = report(Pair::Text(b"1 12 3 4", b"1 12 -7 4 5"));
    assert_eq!(
        (sdin(text.0), text.3["rare"].in_reference),
        ([25, 0, 25, 100], 25)
    );
    assert_eq!(
        report(Pair::Ids(&[1, 12, 0, 3, 4], &[1, 12, -7, 4, 5, 0])),
        text
    );
    assert_eq!(
        report(Pair::Tokens(
            &[b"1", b"12", b"3", b"4"],
            &[b"1", b"12", b"-7", b"4", b"5"]
        )),
        text
    );
}
