//! Intervals on real recogniser output, against those of other tools.

use std::path::Path;
use std::sync::Arc;

use werscore::{Analysis, Evaluation, Metadata};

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
    let mut evaluation = Evaluation::new(context, analysis).unwrap();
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
        let allowed = (expected[1] - expected[0]) * 0.03;
        assert!((end * 100.0 - wanted).abs() < allowed, "{interval:?}");
    }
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
