//! The options and output of `score`.

use serde_json::json;

use crate::run::{files, value_of};

#[test]
fn json_holds_the_totals() {
    let report = files("a b c d", "a x c d e").score("").json();
    assert_eq!(report["schema"], 1);
    assert_eq!(report["config"]["preset"], "basic");
    let expected = json!({
        "utterances": 1, "reference_length": 4, "hits": 3, "substitutions": 1, "deletions": 0,
        "insertions": 1, "errors": 2, "error_rate": 0.5,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&report["totals"][key], value, "{key}");
    }
}

#[test]
fn the_summary_gives_each_rate_and_the_signature() {
    let folder = files("a b c d [cough]", "a x c d e");
    let outcome = folder.run("score ref.txt hyp.txt");
    let summary = outcome.text();
    assert_eq!(value_of(summary, "WER"), "50.00%");
    // WRR (3-1)/4, MER 2/5, WIP (3/4)(3/5).
    assert_eq!(
        value_of(summary, "SER"),
        "100.00%  WRR 50.00%  MER 40.00%  WIL 55.00%  WIP 45.00%"
    );
    assert_eq!(value_of(summary, "Tags removed"), "1");
    assert_eq!(
        value_of(summary, "Signature:"),
        folder.score("").json()["signature"]
    );
    assert_eq!(outcome.stderr, "");
}

#[test]
fn with_no_reference_words_the_rate_is_undefined() {
    let folder = files("u1\n", "u1 hello\n");
    assert_eq!(folder.score("").sdin(), [0, 0, 1, 0]);
    assert!(folder.score("").json()["totals"]["error_rate"].is_null());
    assert_eq!(
        value_of(folder.run("score ref.txt hyp.txt").text(), "WER"),
        "undefined"
    );
}

#[test]
fn the_metric_is_named_by_what_was_counted() {
    for (text, options, metric) in [
        ("good day", "", "WER"),
        ("good day", "--unit char", "CER"),
        ("今天天气", "", "CER"),
        ("打开 wifi", "", "Mixed error rate"),
        ("今天 天气", "--unit word", "WER"),
    ] {
        assert_eq!(files(text, text).score(options).json()["metric"], metric);
    }
}

#[test]
fn text_already_split_into_words_gets_a_pointer() {
    let note = |text, options| files(text, text).score(options).stderr;
    let split = "今天 天气 很 好 我们 出去 散步";
    assert!(note(split, "").contains("--unit word"));
    assert_eq!(note(split, "--unit word"), "");
    assert_eq!(note("今天天气很好我们出去散步", ""), "");
}

#[test]
fn options_override_the_config_file() {
    let config = r#"{"preset": "raw", "unit": "char"}"#;
    let folder = files("Ab c", "ab c").with("c.json", format!("\u{feff}{config}"));
    let sdin = |options| folder.score(&format!("--config c.json {options}")).sdin();
    assert_eq!(sdin(""), [1, 0, 0, 4]);
    assert_eq!(sdin("--no-spaces"), [1, 0, 0, 3]);
    assert_eq!(sdin("--unit word"), [1, 0, 0, 2]);
    assert_eq!(sdin("--preset basic"), [0, 0, 0, 4]);
}

#[test]
fn the_reported_config_repeats_the_run() {
    let folder = files("Ab c", "ab d");
    let first = folder
        .score("--preset raw --unit char --no-spaces --convention kaldi")
        .json();
    let folder = folder.with("c.json", first["config"].to_string());
    assert_eq!(folder.score("--config c.json --threads 1").json(), first);
}

#[test]
fn bad_settings_are_named() {
    let folder = files("a", "a").with("c.json", r#"{"presett": "raw"}"#);
    folder
        .score("--config c.json")
        .refuses(&["c.json", "presett"]);
    folder.score("--unit syllable").refuses(&["syllable"]);
}

#[test]
fn a_pair_past_the_limit_is_named_by_file_line_and_id() {
    let long = "a ".repeat(werscore::MAX_TOKENS + 1);
    let folder = files("u1 a\nu2 b\nu3 c\n", format!("u1 a\nu3 c\nu2 {long}\n"));
    folder
        .score("--preset raw")
        .refuses(&["hyp.txt, line 3, id \"u2\""]);
}

#[test]
fn a_rate_above_100_percent_is_explained() {
    for (said, is_above) in [("x y", true), ("x", false)] {
        let log = format!(
            r#"{{"id": "u", "time": 1, "text": "{said}", "final": true, "reference": "a"}}"#
        );
        let folder = files("a\n", format!("{said}\n"))
            .with("ref.stm", "m 1 ann 0 1 a\n")
            .with("hyp.stm", format!("m 1 ann 0 1 {said}\n"))
            .with("log.jsonl", log);
        for command in [
            "score ref.txt hyp.txt",
            "compare ref.txt ref.txt hyp.txt",
            "meeting ref.stm hyp.stm",
            "stream log.jsonl",
        ] {
            let is_explained = folder.run(command).text().contains("above 100% when");
            assert_eq!(is_explained, is_above, "{command}");
        }
    }
}
