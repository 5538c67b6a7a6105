//! Recordings that are aligned whole and sliced by the fields of their reference segments.

use std::sync::Arc;

use rand::prelude::*;
use serde_json::{Value, json};
use werscore::{Analysis, Counts, ErrorKind, Evaluation, Metadata, Report};

use crate::context;

struct Recording {
    reference: String,
    hypothesis: String,
    metadata: Value,
}

/// Joins turns, each a speaker and a text.
fn recording(id: &str, turns: &[(&str, &str)], hypothesis: &str) -> Recording {
    let (mut reference, mut segments) = (String::new(), Vec::new());
    for (speaker, text) in turns {
        reference += text;
        segments.push(json!({"end": reference.len(), "fields": {"speaker": speaker}}));
        reference += " ";
    }
    Recording {
        reference,
        hypothesis: hypothesis.to_owned(),
        metadata: json!({"id": id, "segments": segments}),
    }
}

fn add(evaluation: &Evaluation, recording: &Recording) -> werscore::Result<Counts> {
    let metadata = recording.metadata.to_string();
    let metadata = Metadata::from_json(&metadata)?;
    evaluation.add(&recording.reference, &recording.hypothesis, metadata)
}

fn evaluate(config: &str, analysis: &Value, recordings: &[Recording]) -> Evaluation {
    let analysis = Analysis::from_json(&analysis.to_string()).unwrap();
    let evaluation = Evaluation::new(Arc::new(context(config)), analysis).unwrap();
    for recording in recordings {
        add(&evaluation, recording).unwrap();
    }
    evaluation
}

fn hsdi(counts: Counts) -> [u64; 4] {
    [
        counts.hits,
        counts.substitutions,
        counts.deletions,
        counts.insertions,
    ]
}

/// Each slice's value, its H, S, D and I, and its utterances.
fn speakers(report: &Report) -> Vec<(Option<&str>, [u64; 4], u64)> {
    let slices = report.slices["speaker"].iter();
    slices
        .map(|slice| {
            (
                slice.value.as_deref(),
                hsdi(slice.counts),
                slice.counts.utterances,
            )
        })
        .collect()
}

const TURNS: [(&str, &str); 4] = [
    ("ann", "Good morning."),
    ("bob", "Hello, café Noël?"),
    ("", "hmm"),
    ("ann", "Take ten pills"),
];
const HEARD: &str = "Oh, good morning all! \"Hello, cafe Noël?\" hmm take pills.";

#[test]
fn errors_go_to_their_segments_and_the_rest_is_inherited() {
    let mut first = recording("a", &TURNS, HEARD);
    first.metadata["fields"] = json!({"speaker": "cy"});
    let second = recording("b", &[("bob", "yes"), ("", "no")], "yes");
    let mut plain = recording("c", &[("", "one two")], "one too");
    plain.metadata = json!({"fields": {"speaker": "ann"}});
    let evaluation = evaluate(
        "{}",
        &json!({"slices": ["speaker", "length"]}),
        &[first, second, plain],
    );
    let report = evaluation.report(None).unwrap();
    let expected = [
        (Some("ann"), [5, 1, 1, 2], 2),
        (Some("bob"), [3, 1, 0, 0], 2),
        (Some("cy"), [1, 0, 0, 0], 1),
        (None, [0, 0, 1, 0], 1),
    ];
    assert_eq!(speakers(&report), expected);
    let bob = &report.slices["speaker"][1];
    assert_eq!(
        (bob.counts.wrong_utterances, bob.uncertainty.blocks),
        (1, 2)
    );
    assert_eq!(
        (&*report.uncertainty.by, report.uncertainty.blocks),
        ("utterance", 3)
    );
    let by_length = report.slices["length"].iter().map(|slice| slice.counts);
    assert_eq!(by_length.sum::<Counts>(), report.totals);
}

#[test]
fn each_segment_gets_its_stretch_of_the_hypothesis() {
    let scores = |config, reference, ends: &[usize], hypothesis| {
        let alignment = context(config).align(reference, hypothesis).unwrap();
        let scores = alignment.by_segment(ends, hypothesis)?.into_iter();
        werscore::Result::Ok(Vec::from_iter(
            scores.map(|score| (hsdi(score.counts), score.hypothesis)),
        ))
    };
    let Recording { reference, .. } = recording("a", &TURNS, HEARD);
    let expected = [
        ([2, 0, 0, 2], "Oh, good morning all!"),
        ([2, 1, 0, 0], "\"Hello, cafe Noël?\""),
        ([1, 0, 0, 0], "hmm"),
        ([2, 0, 1, 0], "take pills."),
    ];
    assert_eq!(
        scores("{}", &reference, &[13, 33, 37, 52], HEARD).unwrap(),
        expected
    );
    let expected = [([0, 0, 0, 1], "x"), ([0, 0, 0, 0], ""), ([1, 0, 0, 0], "a")];
    assert_eq!(scores("{}", "a", &[0, 0, 1], "x a").unwrap(), expected);
    // One word of the hypothesis stands for words of two segments.
    let expected = [([1, 0, 0, 0], "icecream"), ([2, 0, 0, 0], "van")];
    let compounds = r#"{"compounds": true}"#;
    assert_eq!(
        scores(compounds, "ice cream van", &[3, 13], "icecream van").unwrap(),
        expected
    );
    for ends in [&[][..], &[3, 1], &[1]] {
        assert_eq!(
            scores("{}", "a b", ends, "a").unwrap_err().kind(),
            ErrorKind::InvalidArgument
        );
    }
}

fn random_recordings(hypothesis_seed: u64, count: usize) -> Vec<Recording> {
    const WORDS: [&str; 14] = [
        "No,",
        "no",
        "twenty",
        "five",
        "25",
        "[x]",
        "it's",
        "ice",
        "cream",
        "icecream",
        "Café.",
        "你好",
        "(uh)",
        "{ a / @ }",
    ];
    let text = |rng: &mut StdRng, most| {
        let words = (0..rng.random_range(0..most)).map(|_| *WORDS.choose(rng).unwrap());
        words.collect::<Vec<_>>().join(" ")
    };
    let [mut said, mut heard] = [0, hypothesis_seed].map(StdRng::seed_from_u64);
    let mut one = |at: usize| {
        let texts: Vec<String> = (0..1 + at % 5).map(|_| text(&mut said, 4)).collect();
        let speaker = |text| (*["ann", "bob", ""].choose(&mut said).unwrap(), text);
        let turns: Vec<_> = texts.iter().map(String::as_str).map(speaker).collect();
        let mut recording = recording(&format!("r{at}"), &turns, &text(&mut heard, 9));
        recording.metadata["fields"] = json!({"room": format!("{}", at % 12)});
        recording
    };
    (0..count).map(&mut one).collect()
}

#[test]
fn segments_change_nothing_but_their_slices() {
    let (cut, mut whole) = (random_recordings(1, 60), random_recordings(1, 60));
    for recording in &mut whole {
        recording.metadata["segments"] = json!([]);
        recording.metadata["fields"]["speaker"] = json!("");
    }
    for config in [
        json!({}),
        json!({"preset": "spoken", "lang": "en"}),
        json!({"preset": "whisper-en"}),
        json!({"unit": "char"}),
        json!({"unit": "grapheme"}),
        json!({"unit": "punctuation"}),
        json!({"unit": "case"}),
        json!({"convention": "kaldi"}),
        json!({"convention": "sclite", "alternatives": true, "optional_words": true}),
        json!({"alternatives": true, "optional_words": true, "compounds": true}),
        json!({"alternatives": true, "unit": "char"}),
    ] {
        let config = config.to_string();
        for top in [0, 20] {
            let analysis =
                json!({"slices": ["speaker", "room", "length"], "top": top, "draws": 100});
            let [mut cut, mut whole] =
                [&cut, &whole].map(|all| evaluate(&config, &analysis, all).report(None).unwrap());
            let shares = cut.slices.remove("speaker").unwrap();
            let sum = shares.iter().map(|slice| slice.counts).sum();
            assert_eq!(hsdi(sum), hsdi(whole.totals), "{config}");
            whole.slices.remove("speaker");
            assert_eq!(cut, whole, "{config}");
        }

        let (context, mut ann) = (context(&config), Counts::default());
        for Recording {
            reference,
            hypothesis,
            metadata,
        } in &cut
        {
            let segments = metadata["segments"].as_array().unwrap();
            let ends = Vec::from_iter(
                segments
                    .iter()
                    .map(|segment| segment["end"].as_u64().unwrap() as usize),
            );
            let alignment = context.align(reference, hypothesis).unwrap();
            let scores = alignment.by_segment(&ends, hypothesis).unwrap();
            let stretches: String = scores.iter().map(|score| score.hypothesis).collect();
            assert_eq!(
                stretches.replace(' ', ""),
                hypothesis.replace(' ', ""),
                "{config}"
            );
            for (segment, score) in segments.iter().zip(scores) {
                if segment["fields"]["speaker"] == "ann" {
                    ann += score.counts;
                }
            }
        }
        let report =
            evaluate(&config, &json!({"slices": ["speaker"], "draws": 0}), &cut).report(None);
        assert_eq!(speakers(&report.unwrap())[0].1, hsdi(ann), "{config}");
    }
}

#[test]
fn slices_of_segments_merge_fold_and_compare() {
    let [old, new] = [1, 2].map(|seed| random_recordings(seed, 200));
    for (draws, block) in [(0, "utterance"), (100, "utterance"), (100, "room")] {
        let analysis =
            json!({"slices": ["speaker", "length"], "top": 0, "draws": draws, "block": block});
        let [before, after] = [&old, &new].map(|all| evaluate("{}", &analysis, all));
        let merged = evaluate("{}", &analysis, &new[70..]);
        merged
            .merge(&evaluate("{}", &analysis, &new[..70]))
            .unwrap();
        let report = after.report(None).unwrap();
        assert_eq!(merged.report(None).unwrap(), report);

        let standalone =
            Evaluation::standalone(Arc::new(context("{}")), report.analysis.clone()).unwrap();
        for recording in &new {
            add(&standalone, recording).unwrap();
        }
        assert_eq!(standalone.report(None).unwrap(), report);

        let comparison = Evaluation::compare(&[&before, &merged], None).unwrap();
        let changes = &comparison.differences[0].slices["speaker"];
        assert_eq!(changes.len(), 3);
        for (at, change) in changes.iter().map(|slice| &slice.change).enumerate() {
            let [was, is] = [0, 1].map(|system| &comparison.systems[system].slices["speaker"][at]);
            assert_eq!(
                change.difference,
                Some(is.rate.unwrap() - was.rate.unwrap())
            );
            let blocks = if block == "room" {
                12
            } else {
                is.counts.utterances
            };
            assert_eq!(
                (change.uncertainty.blocks, is.uncertainty.blocks),
                (blocks, blocks)
            );
            assert_eq!(change.p_value.is_some(), draws > 0);
        }
    }
}

#[test]
fn systems_whose_segments_have_other_values_are_not_compared() {
    let [ann, bob] = ["ann", "bob"].map(|speaker| {
        let call = recording("call", &[(speaker, "a"), ("cy", "b")], "a b");
        evaluate("{}", &json!({"slices": ["speaker"]}), &[call])
    });
    let error = Evaluation::compare(&[&ann, &bob], None)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains(r#"segments' fields differ, as in utterance "call""#),
        "{error}"
    );
}

#[test]
fn ends_that_do_not_cover_the_reference_are_refused() {
    let evaluation = evaluate("{}", &json!({}), &[]);
    for (ends, fault) in [
        ([5, 4], "before the one before it"),
        ([5, 9], "past the end"),
        ([4, 8], "inside a character"),
        ([3, 7], "the reference goes on"),
    ] {
        let mut call = recording("call", &[], "");
        call.reference = "café ok".into();
        call.metadata["segments"] = json!(ends.map(|end| json!({"end": end})));
        let error = add(&evaluation, &call).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
    assert_eq!(evaluation.report(None).unwrap().rows.scored, 0);
}
