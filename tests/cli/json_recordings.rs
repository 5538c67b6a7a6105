//! The JSON that recognisers write for one recording.

use serde_json::{Value, json};

use crate::run::{Outcome, files};

fn score(reference: &str, hypothesis: &Value) -> Outcome {
    let compact = files(reference, "").with("h.json", hypothesis.to_string());
    let indented = files(reference, "").with("h.out", format!("{hypothesis:#}"));
    let outcome = compact.run("score ref.txt h.json --json");
    let other = indented.run("score ref.txt h.out --json");
    assert_eq!(outcome.code, other.code, "{outcome:?} {other:?}");
    if outcome.code == Some(0) {
        assert_eq!(outcome.sdin(), other.sdin());
    }
    outcome
}

fn segment(start: f64, text: &str) -> Value {
    json!({"id": 0, "seek": 0, "start": start, "end": start + 1.0, "text": text, "tokens": [1]})
}

#[test]
fn whispers_text_and_segments_count_once() {
    let segments = [segment(0.0, " Open the"), segment(1.0, " gate \"now\".")];
    for whisper in [
        json!({"text": " Open the gate \"now\".", "segments": segments, "language": "en"}),
        json!({"task": "transcribe", "duration": 2.0, "text": "Open the gate now.", "segments": null}),
        json!({"text": "Open the gate now.", "usage": {"type": "duration", "seconds": 2}}),
        json!({"text": "Open the gate now."}),
        json!({"segments": segments}),
        json!(segments),
    ] {
        assert_eq!(
            score("open a gate\nnow\n", &whisper).sdin(),
            [1, 0, 0, 4],
            "{whisper}"
        );
    }
}

#[test]
fn the_order_of_the_text_wins_over_stray_times() {
    let segments = [segment(5.0, " Open"), segment(1.0, " up")];
    let whisper = json!({"text": " Open up", "segments": segments});
    assert_eq!(score("open up", &whisper).sdin(), [0, 0, 0, 2]);
}

#[test]
fn a_word_that_two_segments_share_stays_whole() {
    let parts = [" Open the ga", "te", "", " now"];
    let whisper = json!({"text": parts.concat(), "segments": parts.map(|text| segment(0.0, text))});
    let cpp = parts.map(|text| json!({"offsets": {"from": 0, "to": 10}, "text": text}));
    let stripped = ["Open the", "gate now"].map(|text| json!({"text": text}));
    for output in [
        whisper,
        json!({"transcription": cpp}),
        json!({"transcription": stripped}),
    ] {
        assert_eq!(
            score("open the gate now", &output).sdin(),
            [0, 0, 0, 4],
            "{output}"
        );
    }
}

#[test]
fn segments_that_differ_from_the_text_are_noted() {
    let whisper = json!({"text": "open up", "segments": [segment(0.0, "open")]});
    let outcome = score("open up", &whisper);
    assert_eq!(outcome.sdin(), [0, 0, 0, 2]);
    assert!(
        outcome.stderr.contains("the whole text is scored"),
        "{outcome:?}"
    );
}

#[test]
fn whisperx_has_speakers() {
    let whisperx = json!({
        "segments": [
            {"start": 0, "end": 1, "text": " Open up.", "speaker": "A", "words": [{"word": "Open"}]},
            {"start": 1, "end": 2, "text": "Not now.", "speaker": "B"},
        ],
        "word_segments": [{"word": "Open"}],
    });
    let folder = files("", "open up not yet").with("r.json", whisperx.to_string());
    let outcome = folder.run("score r.json hyp.txt --slice speaker --json");
    assert_eq!(outcome.sdin(), [1, 0, 0, 4]);
    let report = outcome.json();
    let slices = report["slices"]["speaker"].as_array().unwrap();
    let wrong = |name: &str| {
        &slices.iter().find(|slice| slice["value"] == name).unwrap()["counts"]["substitutions"]
    };
    assert_eq!([wrong("A"), wrong("B")], [0, 1]);
}

#[test]
fn deepgrams_channels_take_turns_and_only_the_first_alternative_counts() {
    let channel = |words: &[(&str, f64)]| {
        let transcript: Vec<_> = words.iter().map(|&(word, _)| word).collect();
        let word = |&(word, start): &(&str, f64)| json!({"word": "x", "punctuated_word": word, "start": start, "end": start + 0.2});
        let words: Vec<_> = words.iter().map(word).collect();
        json!({"alternatives": [{"transcript": transcript.join(" "), "words": words}, {"transcript": "wrong"}]})
    };
    let channels = [
        channel(&[("Open", 0.0), ("up.", 0.5), ("Thanks.", 3.0)]),
        channel(&[("Yes,", 0.3), ("sir.", 0.6)]),
        channel(&[]),
    ];
    let results = json!({"channels": channels, "utterances": [{"transcript": "Open up."}]});
    let deepgram = json!({"metadata": {"channels": 3}, "results": results});
    assert_eq!(
        score("open up yes sir thanks", &deepgram).sdin(),
        [0, 0, 0, 5]
    );
}

#[test]
fn assemblyais_job_id_is_no_utterance_id() {
    let part = |text, start: u32| json!({"text": text, "start": start, "end": start + 400, "speaker": "A"});
    for utterances in [Value::Null, json!([part("Open up.", 0)])] {
        let transcript = json!({
            "id": "5551722-f677", "status": "completed", "audio_url": "a.wav", "error": null,
            "text": "Open up.", "words": [part("Open", 0), part("up.", 400)], "utterances": utterances,
        });
        assert_eq!(score("open it up", &transcript).sdin(), [0, 1, 0, 3]);
    }
}

#[test]
fn silence_is_a_transcript_but_a_failure_is_none() {
    for silence in [
        json!({"text": "", "segments": []}),
        json!({"segments": [], "word_segments": []}),
        json!({"result": {"language": "en"}, "transcription": []}),
        json!({"id": "j", "status": "completed", "audio_url": "a.wav", "text": "", "words": []}),
    ] {
        assert_eq!(score("open up", &silence).sdin(), [0, 2, 0, 2], "{silence}");
    }
    for failure in [
        json!({"id": "j", "status": "error", "audio_url": "a.wav", "text": "", "error": "no audio"}),
        json!({"id": "j", "status": "queued", "audio_url": "a.wav", "text": null}),
        json!({"id": "j", "status": "processing"}),
        json!({"err_code": "Bad Request", "err_msg": "corrupt data", "request_id": "r"}),
        json!({"request_id": "r"}),
        json!({"error": {"message": "too large", "type": "invalid_request_error"}}),
        json!({"error": "failed to read audio"}),
        json!({"metadata": {}, "results": {"channels": []}}),
    ] {
        score("open up", &failure).refuses(&["h.json", "no transcript"]);
    }
}
