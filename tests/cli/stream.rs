//! `werscore stream`. The log is `hyp.txt`.

use serde_json::json;

use crate::run::{files, value_of};

const EXAMPLE: &str = include_str!("../../examples/data/stream.jsonl");
const RESULTS: &str = r#"{"id": 1, "time": 1, "text": "a x", "confidence": 0.5}
{"id": 2, "time": 1, "text": "c", "is_final": true, "audio_seconds": 4, "processing_seconds": 1}
{"id": 1, "time": 2, "text": "a b", "final": true}
"#;

#[test]
fn a_log_may_be_saved_in_any_usual_way() {
    let clean = files("", EXAMPLE).run("stream hyp.txt --json");
    assert_eq!(clean.sdin(), [1, 0, 0, 7]);
    let saved = format!("\u{feff}{}", EXAMPLE.replace('\n', " \r\n\r\n"));
    assert_eq!(files("", saved).run("stream - --json").json(), clean.json());
}

#[test]
fn references_may_come_from_a_file_or_not_at_all() {
    let folder = files("2 c d\n1 a b\n", RESULTS);
    assert_eq!(
        folder.run("stream hyp.txt ref.txt --json").sdin(),
        [0, 1, 0, 4]
    );
    let report = folder.run("stream hyp.txt --json").json();
    assert_eq!(report["rate"], json!(null));
    assert_eq!(report["without_reference"], json!(["1", "2"]));
    assert_eq!(report["stability"]["withdrawn_words"], 1);
    assert_eq!(report["timing"]["real_time_factor"], 0.25);
}

#[test]
fn no_utterance_is_dropped_unasked() {
    let folder = files("1 a b\n2 c\n3 e f\n", RESULTS);
    let run = |options: &str| folder.run(&format!("stream hyp.txt ref.txt {options}"));
    run("").refuses(&["ref.txt, line 3", "\"3\" has no results"]);
    assert_eq!(run("--missing empty --json").sdin(), [0, 2, 0, 5]);
    assert_eq!(run("--missing skip --json").json()["skipped"], json!(["3"]));

    let folder = files(
        "1 a b\n",
        RESULTS.replace("\"final\": true", "\"final\": false"),
    );
    folder
        .run("stream hyp.txt ref.txt")
        .refuses(&["hyp.txt, line 2", "\"2\" has no reference"]);
    let outcome = folder.run("stream hyp.txt ref.txt --missing skip");
    assert_eq!(value_of(outcome.text(), "No reference, not scored"), "1");
    assert_eq!(value_of(outcome.text(), "No final, last one used"), "1");
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("[1]", "JSON object"),
        (r#"{"id": 3, "text": "a""#, "EOF"),
        (r#"{"time": 1, "text": "a"}"#, "missing field `id`"),
        (r#"{"id": 3, "text": "a"}"#, "\"time\""),
        (r#"{"id": 3, "transcript": "a"}"#, "\"text\""),
        (r#"{"id": 3, "time": -1, "text": "a"}"#, "not -1"),
        (
            r#"{"id": 1, "time": 3, "text": "a"}"#,
            "after the final one",
        ),
        (r#"{"id": 2, "audio_seconds": 5}"#, "audio_seconds differs"),
        (r#"{"id": 1, "word_ends": [1]}"#, "no reference"),
        (
            r#"{"id": 1, "reference": "a b", "word_ends": [1]}"#,
            "2 words",
        ),
        (
            r#"{"id": "\u001b[2J", "time": -1, "text": ""}"#,
            "\\u001b[2J",
        ),
    ] {
        let folder = files("", format!("{RESULTS}{line}"));
        folder
            .run("stream hyp.txt")
            .refuses(&["hyp.txt, line 4", cause]);
    }
    files("", "\n")
        .run("stream hyp.txt")
        .refuses(&["has no results"]);
    files("", "").run("stream - -").refuses(&["standard input"]);
}

#[test]
fn references_come_in_any_format_that_has_ids() {
    let log = r#"{"id": "u1", "time": 1, "text": "a b x", "final": true}"#;
    let folder = files("u1 a b c d\n", log)
        .with("ref.csv", "id,speaker,text\nu1,ann,a b c d\n")
        .with("ref.jsonl", r#"{"id": "u1", "text": "a b c d"}"#)
        .with("ref.trn", "a b c d (u1)\n")
        .with("ref.stm", "u1 A ann 2.0 3.0 c d\nu1 A ann 0.5 2.0 a b\n")
        .with("bare.csv", "text\na b c d\n");
    for reference in ["ref.txt", "ref.csv", "ref.jsonl", "ref.trn", "ref.stm"] {
        let outcome = folder.run(&format!("stream hyp.txt {reference} --json"));
        assert_eq!(outcome.sdin(), [1, 1, 0, 4], "{reference}");
    }
    folder
        .run("stream hyp.txt bare.csv")
        .refuses(&["bare.csv has no ids"]);
}

#[test]
fn times_may_be_quoted_and_an_unknown_duration_may_be_nan() {
    let log = |time: &str, more: &str| {
        let line = format!(r#"{{"id": "u1", "text": "a", "final": true, "time": {time}{more}}}"#);
        files("", line).run("stream hyp.txt --json")
    };
    let plain = log("1.5", "").json();
    assert_eq!(plain["delays"]["final_result"]["mean"], 1.5);
    assert_eq!(log("\"1.5\"", r#", "audio_seconds": NaN"#).json(), plain);
    log("\"n/a\"", "").refuses(&["line 1", "seconds", "\"n/a\""]);
    log("1.5", r#", "word_ends": [NaN]"#).refuses(&["line 1", "NaN"]);
}

#[test]
fn the_options_that_messages_name_put_things_right() {
    let log = b"{\"id\": \"u1\", \"time\": 1, \"text\": \"caf\xe9 noir\", \"final\": true}";
    let table = "clip,start,text\nu1.wav,1,noir\nu1.wav,0,café\n";
    let folder = files("u1.wav café noir\n", log).with("ref.csv", table);
    let run = |arguments: &str| folder.run(&format!("stream hyp.txt {arguments} --json"));
    run("ref.txt").refuses(&["--hyp-encoding"]);
    run("ref.txt --hyp-format csv").refuses(&["always JSON Lines"]);
    for reference in ["ref.txt --format kaldi", "ref.csv --join-by clip"] {
        let arguments = format!("{reference} --hyp-encoding latin1 --id-pattern ^u[0-9]+");
        assert_eq!(run(&arguments).sdin(), [0, 0, 0, 2], "{arguments}");
    }
}
