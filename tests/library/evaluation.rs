//! Evaluations, on cases small enough to work out.

use std::sync::Arc;

use rand::prelude::*;
use serde_json::{Value, json};
use werscore::{Analysis, Counts, Evaluation, Metadata, Report};

use crate::corpora::{data, utterances};
use crate::{context, sdin};

pub type Row = (String, String, Value);

pub fn row(reference: &str, hypothesis: &str, metadata: Value) -> Row {
    (reference.to_owned(), hypothesis.to_owned(), metadata)
}

pub fn evaluate(config: &str, analysis: &Value, rows: &[Row]) -> Evaluation {
    let analysis = Analysis::from_json(&analysis.to_string()).unwrap();
    let evaluation = Evaluation::new(Arc::new(context(config)), analysis).unwrap();
    let metadata: Vec<String> = rows.iter().map(|row| row.2.to_string()).collect();
    let texts = |at: usize| Ok([rows[at].0.as_bytes(), rows[at].1.as_bytes()]);
    evaluation
        .add_batch(
            rows.len(),
            texts,
            |at| Metadata::from_json(&metadata[at]),
            None,
            None,
        )
        .unwrap();
    evaluation
}

fn report(config: &str, analysis: Value, rows: &[Row]) -> Report {
    evaluate(config, &analysis, rows).report(None).unwrap()
}

pub fn random_rows(seed: u64, count: usize) -> Vec<Row> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut text = || {
        let words = (0..rng.random_range(0..14))
            .map(|_| *["no", "on", "5", "five", "go", "[x]"].choose(rng).unwrap());
        words.collect::<Vec<_>>().join(" ")
    };
    let row = |at: usize| {
        let fields =
            json!({"speaker": format!("{}", at % 30), "noise": (["low", "high", ""][at % 7 % 3])});
        let seconds = 0.1 * (at % 13) as f64;
        (
            text(),
            text(),
            json!({"id": format!("u{at}"), "fields": fields, "audio_seconds": seconds, "processing_seconds": 0.07}),
        )
    };
    (0..count).map(row).collect()
}

#[test]
fn keeping_only_sums_changes_no_figure() {
    let rows = random_rows(7, 3000);
    let others: Vec<Row> = (rows.iter().zip(random_rows(8, 3000)))
        .map(|(row, other)| (row.0.clone(), other.1, row.2.clone()))
        .collect();
    for slices in [json!(["noise"]), json!(["speaker", "length"])] {
        let [kept, summed] = [1, 0].map(|top| {
            let analysis = json!({"slices": slices, "draws": 0, "top": top});
            let merged = evaluate("{}", &analysis, &rows[1000..]);
            merged
                .merge(&evaluate("{}", &analysis, &rows[..1000]))
                .unwrap();
            let other = evaluate("{}", &analysis, &others);
            let report = json!(merged.report(None).unwrap());
            let comparison = Evaluation::compare(&[&merged, &other], None).unwrap();
            let difference = &comparison.differences[0];
            let figures =
                ["totals", "slices", "test_set", "uncertainty"].map(|key| report.get(key).cloned());
            json!([figures, difference.overall, difference.slices])
        });
        assert_eq!(summed, kept);
    }
}

#[test]
fn merging_in_any_order_gives_one_report_whose_slices_add_up() {
    let analysis = json!({
        "slices": ["speaker", "noise", "length"], "draws": 200, "keywords": {"k": ["go on"]},
        "classes": ["numbers"], "weights": {"no": 2.7, "@numbers": 0.3},
    });
    let (config, mut rows) = (r#"{"lang":"en"}"#, random_rows(1, 4000));
    let whole = report(config, analysis.clone(), &rows);
    let (references, hypotheses): (Vec<_>, Vec<_>) =
        rows.iter().map(|row| (&row.0, &row.1)).unzip();
    assert_eq!(
        whole.totals,
        context(config).score_all(&references, &hypotheses).unwrap()
    );
    for slices in whole.slices.values() {
        assert_eq!(
            slices.iter().map(|slice| slice.counts).sum::<Counts>(),
            whole.totals
        );
    }
    let noise: Vec<_> = whole.slices["noise"]
        .iter()
        .map(|slice| slice.value.as_deref())
        .collect();
    assert_eq!(noise, [Some("high"), Some("low"), None]);
    assert_eq!(
        (&whole.uncertainty.by[..], whole.uncertainty.blocks),
        ("speaker", 30)
    );
    assert_eq!(whole.slices["speaker"][0].uncertainty.by, "utterance");
    for seed in 0..3 {
        rows.shuffle(&mut StdRng::seed_from_u64(seed));
        let merged = evaluate(config, &analysis, &[]);
        for part in rows.chunks(700 + 900 * seed as usize) {
            merged.merge(&evaluate(config, &analysis, part)).unwrap();
        }
        assert_eq!(merged.report(None).unwrap(), whole);
    }
}

#[test]
fn error_lists_are_those_of_the_alignments() {
    let rows = random_rows(2, 500);
    for config in ["{}", r#"{"convention":"kaldi"}"#, r#"{"unit":"char"}"#] {
        let mut expected = std::collections::BTreeMap::new();
        for (reference, hypothesis, _) in &rows {
            let alignment = context(config).align(reference, hypothesis).unwrap();
            for edit in alignment
                .edits
                .iter()
                .filter(|edit| edit.op != werscore::Op::Hit)
            {
                let left = alignment.reference[edit.reference_token.range()].to_owned();
                *expected
                    .entry((
                        left,
                        alignment.hypothesis[edit.hypothesis_token.range()].to_owned(),
                    ))
                    .or_insert(0) += 1;
            }
        }
        let lists = report(config, json!({"top": 1000}), &rows).errors.unwrap();
        assert!(lists.substitutions.is_sorted_by(|a, b| a.count >= b.count));
        let all = [lists.substitutions, lists.deletions, lists.insertions].concat();
        assert_eq!(
            all.into_iter()
                .map(|c| ((c.reference, c.hypothesis), c.count))
                .collect::<std::collections::BTreeMap<_, _>>(),
            expected
        );
    }
}

#[test]
fn runs_silent_clips_empty_rows_and_timing() {
    let rows = [
        row(
            "go home",
            "go la la la home",
            json!({"id": "loop", "audio_seconds": 3, "processing_seconds": 1}),
        ),
        row(
            "a b c d e f",
            "a f",
            json!({"id": "skip", "audio_seconds": 5, "processing_seconds": 1}),
        ),
        row(
            "[music]",
            "thanks",
            json!({"id": "music", "audio_seconds": 9}),
        ),
        row(" ", "", json!({"id": "quiet"})),
    ];
    let evaluation = evaluate("{}", &json!({"long_run": 3, "top": 2}), &rows);
    evaluation.skip(2);
    let report = serde_json::to_value(evaluation.report(None).unwrap()).unwrap();
    let errors = &report["errors"];
    assert_eq!(
        errors["insertion_runs"]["longest"],
        json!([{"id": "loop", "tokens": 3, "text": "la la la"}])
    );
    assert_eq!(
        errors["deletion_runs"]["longest"],
        json!([{"id": "skip", "tokens": 4, "text": "b c d e"}])
    );
    assert_eq!(
        errors["silent_clips"]["longest"],
        json!([{"id": "music", "tokens": 1, "text": "thanks"}])
    );
    assert_eq!(
        [0, 1].map(|at| &errors["worst_utterances"][at]["id"]),
        ["skip", "loop"]
    );
    let rows = json!({
        "scored": 4, "skipped": 2, "empty_references": 1, "empty_hypotheses": 1, "emptied_references": 1, "emptied_hypotheses": 0,
    });
    assert_eq!(report["rows"], rows);
    assert_eq!(
        (&report["timing"]["real_time_factor"], &report["band"]),
        (&json!(0.25), &json!("poor"))
    );
    assert!(
        report["uncertainty"]["reason"]
            .as_str()
            .unwrap()
            .contains("only 4")
    );
}

#[test]
fn keywords_classes_and_weights() {
    let rows = [
        row(
            "fly to New York not Paris",
            "fly to new yolk paris paris",
            json!({}),
        ),
        row(
            "take fifty mg",
            "take fifteen mg of aspirin",
            json!({"keywords": {"own": ["Aspirin"]}}),
        ),
    ];
    let analysis = json!({
        "keywords": {"cities": ["New York", "paris"]}, "classes": ["numbers", "negations"], "weights": {"@numbers": 10, "of": 0},
    });
    let report = report(r#"{"lang":"en"}"#, analysis, &rows);
    // york/yolk, not/paris and fifty/fifteen are substituted; of and aspirin are inserted.
    assert_eq!(sdin(report.totals), [3, 0, 2, 9]);
    let cities = &report.keywords["cities"];
    assert_eq!(
        (cities.in_reference, cities.in_hypothesis, cities.correct),
        (2, 2, 1)
    );
    assert_eq!(
        [
            cities.precision,
            cities.recall,
            cities.f1,
            cities.error_rate
        ],
        [Some(0.5); 4]
    );
    assert_eq!(
        (cities.biased.error_rate, cities.unbiased.error_rate),
        (Some(1.0 / 3.0), Some(4.0 / 6.0))
    );
    assert_eq!(
        (
            report.keywords["numbers"].in_hypothesis,
            report.keywords["numbers"].recall
        ),
        (1, Some(0.0))
    );
    assert_eq!(report.keywords["negations"].biased.substitutions, 1);
    assert_eq!(report.keywords["own"].biased.insertions, 1);
    assert_eq!(
        report.weighted_error_rate,
        Some((1.0 + 1.0 + 10.0 + 0.0 + 1.0) / 18.0)
    );
}

#[test]
fn a_comparison_pairs_utterances_in_any_order() {
    let system = |wrong: fn(usize) -> &'static str| -> Vec<Row> {
        (0..40)
            .map(|at| row("turn it off", wrong(at), json!({"id": format!("u{at:02}")})))
            .collect()
    };
    let analysis = json!({"slices": ["length"]});
    let old = evaluate(
        "{}",
        &analysis,
        &system(|at| if at < 30 { "turn it of" } else { "turn it off" }),
    );
    let mut rows = system(|at| if at == 39 { "turn off" } else { "turn it off" });
    rows.reverse();
    let comparison =
        Evaluation::compare(&[&old, &evaluate("{}", &analysis, &rows), &old], None).unwrap();
    let [new, same] = &comparison.differences[..] else {
        panic!()
    };
    assert!((new.overall.difference.unwrap() + 29.0 / 120.0).abs() < 1e-12);
    assert!(
        new.overall.uncertainty.interval.unwrap().high < 0.0 && new.overall.p_value.unwrap() < 0.01
    );
    assert_eq!(new.slices["length"][0].value.as_deref(), Some("3-5"));
    assert_eq!(
        (
            new.utterances.better,
            new.utterances.worse,
            &new.utterances.most_regressed[0].name[..]
        ),
        (30, 1, "u39")
    );
    let word = &new.words.most_improved[0];
    assert_eq!((&word.name[..], word.before, word.after), ("off", 30, 0));
    assert_eq!(
        (same.overall.difference, same.overall.p_value),
        (Some(0.0), Some(1.0))
    );
    assert_eq!(
        comparison.systems[0].test_set,
        comparison.systems[1].test_set
    );

    let refusal = |other: Evaluation| {
        Evaluation::compare(&[&old, &other], None)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(evaluate("{}", &analysis, &rows[1..])).contains("u39"));
    assert!(
        refusal(evaluate(r#"{"preset":"raw"}"#, &analysis, &rows)).contains("signatures differ")
    );
}

#[test]
fn a_batch_that_fails_adds_nothing() {
    let evaluation = evaluate("{}", &json!({}), &random_rows(3, 10));
    let before = evaluation.report(None).unwrap();
    let texts = |at: usize| Ok([&b"a"[..], if at == 4000 { b"\xff" } else { b"b" }]);
    let error = evaluation
        .add_batch(5000, texts, |_| Ok(Metadata::default()), None, None)
        .unwrap_err();
    assert_eq!(error.item(), Some(4000));
    assert!(
        evaluation
            .add(
                "a",
                "a",
                Metadata {
                    audio_seconds: Some(f64::NAN),
                    ..Metadata::default()
                }
            )
            .is_err()
    );
    assert!(
        evaluation
            .merge(&evaluate("{}", &json!({"top": 1}), &[]))
            .is_err()
    );
    assert_eq!(evaluation.report(None).unwrap(), before);
}

/// Against the figures published by Le et al. (2021).
#[test]
fn biased_and_unbiased_rates_equal_the_published_ones() {
    let Some(folder) = data().map(|data| data.join("biasing")) else {
        return;
    };
    let (references, rare) = (
        utterances(&folder.join("ref.txt")),
        utterances(&folder.join("rare_words.txt")),
    );
    for system in ["b1", "s3", "s4", "s5"] {
        let hypotheses = utterances(&folder.join(format!("hyp.{system}.txt")));
        let row = |(id, text): (&String, &String)| {
            row(
                text,
                &hypotheses[id],
                json!({"keywords": {"rare": rare[id].split_whitespace().collect::<Vec<_>>()}}),
            )
        };
        let report = report(
            r#"{"preset":"raw"}"#,
            json!({}),
            &references.iter().map(row).collect::<Vec<_>>(),
        );
        let parts = |part: werscore::WordErrors| {
            [
                part.substitutions,
                part.deletions,
                part.insertions,
                part.reference_length,
            ]
        };
        let ours = [
            sdin(report.totals),
            parts(report.keywords["rare"].unbiased),
            parts(report.keywords["rare"].biased),
        ];
        let published =
            std::fs::read_to_string(folder.join(format!("published.{system}.txt"))).unwrap();
        for (line, [s, d, i, n]) in published.lines().zip(ours) {
            let figure = |name: &str| {
                line.split([' ', ','])
                    .find_map(|cell| cell.strip_prefix(name))
                    .unwrap()
                    .parse::<u64>()
                    .unwrap()
            };
            assert_eq!(
                (s + d + i, n),
                (
                    figure("subs=") + figure("dels=") + figure("ins="),
                    figure("ref_words=")
                ),
                "{system}: {line}"
            );
        }
    }
}

#[test]
fn the_test_set_digest_follows_the_words_and_not_how_they_were_saved() {
    let digest = |id: &str, text: &str| {
        report("{}", json!({}), &[row(text, "", json!({"id": id}))]).test_set
    };
    assert_eq!(
        digest("a", "un café noir"),
        digest("a", " un  cafe\u{301}\u{a0}noir\r")
    );
    assert_eq!(digest("a", "go on"), digest("a", "go\ton"));
    assert_ne!(digest("a", "go on"), digest("a", "go in"));
    assert_ne!(digest("a", "go on"), digest("b", "go on"));
}

#[test]
fn a_standalone_evaluation_gives_the_same_report() {
    let rows = random_rows(7, 6000);
    let context = Arc::new(context("{}"));
    for block in ["speaker", "utterance"] {
        let analysis = json!({"slices": ["noise", "length"], "draws": 100, "block": block});
        let kept = evaluate("{}", &analysis, &rows);
        let analysis = Analysis::from_json(&analysis.to_string()).unwrap();
        let alone = Evaluation::standalone(Arc::clone(&context), analysis).unwrap();
        for (reference, hypothesis, metadata) in &rows {
            let metadata = metadata.to_string();
            let metadata = Metadata::from_json(&metadata).unwrap();
            alone.add(reference, hypothesis, metadata).unwrap();
        }
        assert_eq!(
            json!(alone.report(None).unwrap()),
            json!(kept.report(None).unwrap())
        );
        let refusal = Evaluation::compare(&[&kept, &alone], None).unwrap_err();
        assert!(refusal.to_string().contains("standalone"), "{refusal}");
    }
}
