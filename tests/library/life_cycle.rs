//! An evaluation in a service: windows, repeats, languages, and many threads.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};
use werscore::{Counts, ErrorKind, Evaluation, Metadata, Result};

use crate::evaluation::{evaluate, random_rows, row};
use crate::{context, sdin};

fn add(
    evaluation: &Evaluation,
    reference: &str,
    hypothesis: &str,
    metadata: Value,
) -> Result<Counts> {
    evaluation.add(
        reference,
        hypothesis,
        Metadata::from_json(&metadata.to_string())?,
    )
}

#[test]
fn a_repeated_id_is_refused_and_changes_nothing() {
    let rows = random_rows(1, 9000);
    let evaluation = evaluate("{}", &json!({"draws": 0}), &rows[..100]);
    let before = evaluation.report(None).unwrap();
    let retry = add(&evaluation, "other", "words", json!({"id": "u7"})).unwrap_err();
    assert_eq!(retry.kind(), ErrorKind::RepeatedId);
    assert!(retry.cause().contains("\"u7\""));
    let shard = evaluate("{}", &json!({"draws": 0}), &rows[99..]);
    assert_eq!(
        evaluation.merge(&shard).unwrap_err().kind(),
        ErrorKind::RepeatedId
    );
    // In a batch that threads share, the item is the first that repeats an earlier one.
    let id = |at: usize| format!("u{}", 100 + at % 8000);
    let metadata = |at| {
        Ok(Metadata {
            id: id(at).into(),
            ..Metadata::default()
        })
    };
    let texts = |at: usize| Ok([rows[at].0.as_bytes(), rows[at].1.as_bytes()]);
    let error = evaluation
        .add_batch(9000, texts, metadata, None, None)
        .unwrap_err();
    assert_eq!(error.item(), Some(8000));
    assert_eq!(evaluation.report(None).unwrap(), before);
    // The ids of the calls that failed are free again, and those of a loaded state are not.
    evaluation
        .add_batch(8000, texts, metadata, None, None)
        .unwrap();
    let loaded = Evaluation::load(&evaluation.save().unwrap(), 1).unwrap();
    assert!(add(&loaded, "a", "a", json!({"id": "u8099"})).is_err());
}

#[test]
fn what_is_no_repeat() {
    let twice = [
        row("a", "b", json!({"id": "u"})),
        row("a", "b", json!({"id": "u"})),
    ];
    for analysis in [json!({"repeats": "both"}), json!({"draws": 0, "top": 0})] {
        assert_eq!(
            evaluate("{}", &analysis, &twice)
                .totals()
                .unwrap()
                .utterances,
            2
        );
    }
    let evaluation = evaluate("{}", &json!({}), &[]);
    for is_numbered in [true, true, false] {
        let numbered = Metadata {
            id: "1".into(),
            is_numbered,
            ..Metadata::default()
        };
        evaluation.add("a", "b", numbered).unwrap();
        evaluation.add("a", "b", Metadata::default()).unwrap();
    }
    let loaded = Evaluation::load(&evaluation.save().unwrap(), 1).unwrap();
    assert_eq!(loaded.totals().unwrap().utterances, 6);
}

#[test]
fn keeping_the_first_equals_never_having_seen_the_rest() {
    let analysis = json!({"repeats": "first", "slices": ["noise"], "draws": 100, "long_run": 2, "keywords": {"k": ["no"]}});
    let (rows, mut retries) = (random_rows(1, 400), random_rows(2, 400));
    // The retries have the ids of the first 300, with other words.
    retries[300..].clone_from_slice(&rows[300..]);
    let mut expected = evaluate("{}", &analysis, &rows).report(None).unwrap();
    expected.rows.repeated = 300;

    let merged = evaluate("{}", &analysis, &rows[..300]);
    let replica = evaluate("{}", &analysis, &retries).save().unwrap();
    merged
        .merge(&Evaluation::load(&replica, 1).unwrap())
        .unwrap();
    let batched = evaluate("{}", &analysis, &[&rows[..300], &retries].concat());
    let singly = evaluate("{}", &analysis, &rows[..300]);
    for (reference, hypothesis, metadata) in retries {
        add(&singly, &reference, &hypothesis, metadata).unwrap();
    }
    for evaluation in [merged, batched, singly] {
        assert_eq!(evaluation.totals().unwrap(), expected.totals);
        assert_eq!(evaluation.report(None).unwrap(), expected);
    }
}

#[test]
fn windows_taken_while_threads_add_and_report_lose_no_row() {
    let (rows, analysis) = (
        random_rows(3, 4000),
        json!({"slices": ["speaker"], "draws": 0}),
    );
    let (live, all) = (
        evaluate("{}", &analysis, &[]),
        evaluate("{}", &analysis, &[]),
    );
    let start = Barrier::new(6);
    thread::scope(|scope| {
        for rows in rows.chunks(1000) {
            scope.spawn(|| {
                start.wait();
                for (reference, hypothesis, metadata) in rows.iter() {
                    add(&live, reference, hypothesis, metadata.clone()).unwrap();
                }
            });
        }
        scope.spawn(|| {
            start.wait();
            (0..50).for_each(|_| drop((live.report(None).unwrap(), all.save().unwrap())));
        });
        start.wait();
        while all.totals().unwrap().utterances < 4000 {
            all.merge(&live.take().unwrap()).unwrap();
            thread::yield_now();
        }
    });
    assert_eq!(live.totals().unwrap(), Counts::default());
    assert_eq!(
        all.report(None).unwrap(),
        evaluate("{}", &analysis, &rows).report(None).unwrap()
    );
}

#[test]
fn adding_gives_the_alignment_that_was_counted() {
    for config in [
        "{}",
        r#"{"unit": "char"}"#,
        r#"{"preset": "spoken", "lang": "en"}"#,
    ] {
        let (aligned, rows) = (evaluate(config, &json!({}), &[]), random_rows(4, 50));
        for (reference, hypothesis, metadata) in &rows {
            let metadata = metadata.to_string();
            let alignment = aligned.add_aligned(
                reference,
                hypothesis,
                &Metadata::from_json(&metadata).unwrap(),
                None,
            );
            assert_eq!(
                alignment.unwrap(),
                aligned.context().align(reference, hypothesis).unwrap()
            );
        }
        assert_eq!(
            aligned.report(None).unwrap(),
            evaluate(config, &json!({}), &rows).report(None).unwrap()
        );
    }
}

#[test]
fn each_row_is_scored_by_the_rules_of_its_language() {
    let rows = [
        row("I have 2 cats", "i have two cats", json!({})),
        row("21 cats", "twenty one bats", json!({"lang": "EN"})),
        row(
            "21 Katzen",
            "einundzwanzig katzen",
            json!({"lang": " deu "}),
        ),
        row("我有2只猫", "我有二只狗", json!({"lang": "zh"})),
    ];
    let config = r#"{"preset": "spoken", "lang": "en"}"#;
    let evaluation = evaluate(config, &json!({"slices": ["lang"]}), &rows);
    let report = evaluation.report(None).unwrap();
    let languages = report.languages.iter();
    let languages: Vec<_> = languages
        .map(|it| (it.lang.as_deref().unwrap(), &*it.metric, it.counts.errors()))
        .collect();
    assert_eq!(
        languages,
        [("de", "WER", 0), ("en", "WER", 1), ("zh", "CER", 1)]
    );
    assert_eq!(report.metric, "Mixed error rate");
    assert_eq!(
        report.languages[0].signature,
        context(r#"{"preset": "spoken", "lang": "de"}"#).signature()
    );
    for (slice, language) in report.slices["lang"].iter().zip(&report.languages) {
        assert_eq!(
            (&slice.value, &slice.metric, slice.counts),
            (&language.lang, &language.metric, language.counts)
        );
    }
    let error = add(&evaluation, "a", "a", json!({"lang": "English!"})).unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidArgument && error.cause().contains("BCP 47"));
}

#[test]
fn the_same_rows_in_other_languages_are_another_test_set() {
    let [turkish, german] = ["tr", "de"].map(|lang| {
        evaluate(
            "{}",
            &json!({}),
            &[row("IŞIK", "ışık", json!({"id": "u", "lang": lang}))],
        )
    });
    assert_eq!(
        [&turkish, &german].map(|it| it.totals().unwrap().errors()),
        [0, 1]
    );
    assert!(Evaluation::compare(&[&turkish, &german], None).is_err());
}

#[test]
fn slices_by_several_fields() {
    let labelled = |hypothesis, tenant, model| {
        row(
            "a b",
            hypothesis,
            json!({"fields": {"tenant": tenant, "model": model}}),
        )
    };
    let rows = [
        labelled("a", "acme", "10"),
        labelled("a b", "acme", "9"),
        labelled("x y", "acme", "10"),
        labelled("a b c", "bolt", ""),
    ];
    let analysis = json!({"slices": ["tenant+model", "length + tenant"]});
    let report = evaluate("{}", &analysis, &rows).report(None).unwrap();
    let slices = report.slices["tenant+model"].iter();
    let slices: Vec<_> = slices
        .map(|it| {
            (
                json!(it.values),
                it.value.as_deref().unwrap(),
                sdin(it.counts),
            )
        })
        .collect();
    let expected = [
        (json!(["acme", "9"]), "acme + 9", [0, 0, 0, 2]),
        (json!(["acme", "10"]), "acme + 10", [2, 1, 0, 4]),
        (json!(["bolt", null]), "bolt + (none)", [0, 0, 1, 2]),
    ];
    assert_eq!(slices, expected);
    assert_eq!(
        json!(report.slices["length + tenant"][1].values),
        json!(["1-2", "bolt"])
    );

    let misspelt = evaluate("{}", &json!({"slices": ["tenant+modle"]}), &rows);
    assert!(
        misspelt
            .report(None)
            .unwrap_err()
            .cause()
            .contains("\"modle\"")
    );
    let literal = evaluate(
        "{}",
        &json!({"slices": ["a+b"]}),
        &[row("a", "a", json!({"fields": {"a+b": "yes"}}))],
    );
    assert_eq!(
        literal.report(None).unwrap().slices["a+b"][0]
            .value
            .as_deref(),
        Some("yes")
    );
}

#[test]
fn merging_ignores_the_order_of_slices_and_joins_notes() {
    let rows = random_rows(6, 200);
    let first = json!({"slices": ["noise", "speaker"], "notes": {"set": "v3", "host": "b"}});
    let second =
        json!({"slices": ["speaker", "noise"], "notes": {"set": "v3", "host": "a", "gpu": "1"}});
    let whole = evaluate("{}", &first, &rows).report(None).unwrap();
    for [ours, theirs] in [[&first, &second], [&second, &first]] {
        let merged = evaluate("{}", ours, &rows[..80]);
        merged.merge(&evaluate("{}", theirs, &rows[80..])).unwrap();
        let report = Evaluation::load(&merged.save().unwrap(), 1)
            .unwrap()
            .report(None)
            .unwrap();
        assert_eq!(report.slices, whole.slices);
        assert_eq!(
            json!(report.analysis.notes),
            json!({"gpu": "1", "host": "a; b", "set": "v3"})
        );
    }
}

#[test]
fn a_refused_merge_names_the_key() {
    let ours = evaluate("{}", &json!({}), &[]);
    for (config, analysis, key) in [
        ("{}", json!({"top": 5}), "\"top\" (20 and 5)"),
        (
            r#"{"case": "keep"}"#,
            json!({}),
            "\"case\" (unset and \"keep\")",
        ),
    ] {
        let error = ours.merge(&evaluate(config, &analysis, &[])).unwrap_err();
        assert!(error.cause().contains(key), "{error}");
    }
}
