//! Intervals and verdicts: on real recogniser output against other tools, and on worked examples.

use std::path::Path;
use std::sync::Arc;

use werscore::{Analysis, Change, Evaluation, Metadata, Verdict};

use crate::context;
use crate::corpora::{data, utterances};

/// Checks each end, in percent, allowing for the chance in both tools' draws.
#[track_caller]
fn assert_interval(folder: &Path, block: &str, expected: [f64; 2]) {
    let analysis = Analysis {
        block: Some(block.to_owned()),
        draws: 10_000,
        top: 0,
        ..Analysis::default()
    };
    let context = Arc::new(context(r#"{"preset":"raw"}"#));
    let evaluation = Evaluation::new(context, analysis).unwrap();
    let hypotheses = utterances(&folder.join("hyp.txt"));
    for (id, reference) in &utterances(&folder.join("ref.txt")) {
        let (speaker, _) = id.split_once('-').unwrap();
        let metadata = Metadata {
            fields: [("speaker".into(), speaker.into())].into(),
            ..Metadata::default()
        };
        evaluation
            .add(reference, &hypotheses[id], metadata)
            .unwrap();
    }
    let interval = evaluation
        .report(None)
        .unwrap()
        .uncertainty
        .interval
        .unwrap();
    println!("{} by {block}: {interval:?}", folder.display());
    for (end, wanted) in [interval.low, interval.high].into_iter().zip(expected) {
        let allowed = (expected[1] - expected[0]) * 0.05;
        assert!((end * 100.0 - wanted).abs() < allowed, "{interval:?}");
    }
    let width = (interval.high - interval.low) * 100.0;
    assert!(width < 1.1 * (expected[1] - expected[0]), "{interval:?}");
}

#[test]
fn intervals_by_utterance_agree_with_compute_wer_bootci() {
    let Some(data) = data() else { return };
    for (set, kaldi) in [("dev_other", [16.16, 17.37]), ("test_clean", [6.13, 6.71])] {
        assert_interval(&data.join("librispeech").join(set), "utterance", kaldi);
    }
}

#[test]
fn the_interval_by_speaker_is_five_times_as_wide() {
    let Some(data) = data() else { return };
    assert_interval(&data.join("librispeech/dev_other"), "speaker", [13.8, 20.2]);
}

fn evaluation(analysis: &str) -> Evaluation {
    let analysis = Analysis::from_json(analysis).unwrap();
    Evaluation::new(Arc::new(context("{}")), analysis).unwrap()
}

/// The change when the first `fixed` of 100 utterances lose their one error.
fn change(fixed: usize, confidence: f64) -> Change {
    let [old, new] = [fixed, 0].map(|wrong| {
        let system = evaluation(&format!(r#"{{"confidence": {confidence}}}"#));
        for at in 0..100 {
            let hypothesis = if at < wrong { "no" } else { "go" };
            system.add("go", hypothesis, Metadata::default()).unwrap();
        }
        system
    });
    let mut comparison = Evaluation::compare(&[&old, &new], None).unwrap();
    comparison.differences.remove(0).overall
}

#[test]
fn the_verdict_follows_the_exact_p_value_at_any_confidence() {
    for (confidence, least) in [(0.8, 4), (0.95, 6), (0.99, 8), (0.999, 11), (0.99999, 18)] {
        for fixed in 0..20 {
            let change = change(fixed, confidence);
            assert_eq!(change.p_value, Some((2.0 / f64::from(1 << fixed)).min(1.0)));
            let interval = change.uncertainty.interval.unwrap();
            assert!(interval.low < interval.high);
            if fixed < least {
                assert_eq!(change.verdict, Some(Verdict::Unclear));
                assert!(interval.low <= 0.0 && interval.high >= 0.0);
            } else {
                assert_eq!(change.verdict, Some(Verdict::Better));
            }
        }
    }
}

fn in_room(room: &str) -> Metadata<'_> {
    Metadata {
        fields: [("room".into(), room.into())].into(),
        ..Metadata::default()
    }
}

#[test]
fn an_utterance_without_its_block_is_refused_and_nothing_is_lost() {
    let evaluation = evaluation(r#"{"block": "room"}"#);
    evaluation.add("a b", "a", in_room("hall")).unwrap();
    let before = evaluation.report(None).unwrap();
    for metadata in [Metadata::default(), in_room("")] {
        let error = evaluation.add("c", "d", metadata).unwrap_err();
        assert!(error.to_string().contains(r#"no "room""#), "{error}");
    }
    let texts = |_| Ok([&b"c"[..], &b"d"[..]]);
    let metadata = |at| Ok(in_room(if at == 4321 { "" } else { "car" }));
    let refused = evaluation.add_batch(5000, texts, metadata, None, None);
    assert_eq!(refused.unwrap_err().item(), Some(4321));
    assert_eq!(evaluation.report(None).unwrap(), before);
}

#[test]
fn a_slice_by_a_field_that_no_utterance_has_is_an_error() {
    let [first, second] = [(); 2].map(|()| evaluation(r#"{"slices": ["length", "room"]}"#));
    assert!(first.report(None).is_ok());
    first.add("a b", "a", Metadata::default()).unwrap();
    let compared = Evaluation::compare(&[&first, &first], None);
    for error in [first.report(None).unwrap_err(), compared.unwrap_err()] {
        assert!(error.to_string().contains(r#"a field "room""#), "{error}");
    }
    second.add("c", "c", in_room("")).unwrap();
    first.merge(&second).unwrap();
    let slices = &first.report(None).unwrap().slices["room"];
    assert_eq!((&slices[0].value, slices[0].counts.utterances), (&None, 2));
}
