//! Stored reports: repeating a run, and gates.

use std::process::Stdio;

use serde_json::Value;

use crate::analysis::speakers;
use crate::run::{Folder, Outcome, files};

/// A report as version 0.1.0 stored it. It must always open, so never write it anew.
const SCHEMA_1: &str = include_str!("../data/report-schema-1.json");

fn example() -> Folder {
    let reference = include_str!("../../examples/data/ref.txt");
    files(reference, include_str!("../../examples/data/hyp.txt"))
}

#[track_caller]
fn assert_fails_gate(outcome: &Outcome, part: &str) {
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains(part), "{outcome:?}");
}

#[test]
fn a_report_repeats_its_run() {
    let folder = speakers(30)
        .with("k.txt", "d\n")
        .with("w.txt", "d 0.1234567890123457\n");
    let options =
        "--preset raw --slice length --seed 9 --keywords k.txt --weights w.txt --note a=b";
    let first = folder.score(&format!("{options} --report r.json"));
    assert_eq!(folder.read("r.json"), first.text());
    let again = folder.score("--config r.json");
    assert_eq!((again.text(), &*again.stderr), (first.text(), ""));

    let changed = folder.score("--config r.json --seed 1 --unit char");
    assert_eq!(changed.json()["analysis"]["seed"], 1);
    assert!(changed.stderr.contains("signature"));
    let folder = folder.with_copy("hyp.txt", "ref.txt");
    assert!(
        folder
            .score("--config r.json")
            .stderr
            .contains("another test set")
    );
}

#[test]
fn a_comparison_repeats_too() {
    let folder = speakers(30);
    let compare =
        |options| folder.run(&format!("compare ref.txt hyp.txt ref.txt --json {options}"));
    let first = compare("--seed 4 --preset raw --report c.json");
    assert_eq!(compare("--config c.json").text(), first.text());
    folder.score("--baseline c.json").refuses(&["one system"]);
}

#[test]
fn a_changed_rule_is_named() {
    let mut old = example().score("").json();
    old["rules"]["steps"] = "0".into();
    old["signature"] = "older".into();
    let folder = example().with("old.json", old.to_string());
    let repeated = folder.score("--config old.json");
    assert_eq!(repeated.json()["totals"], old["totals"]);
    assert!(repeated.stderr.contains("steps from 0 to"), "{repeated:?}");
    folder
        .score("--baseline old.json")
        .refuses(&["steps from 0 to"]);
    old["schema"] = 99.into();
    let folder = folder.with("new.json", old.to_string());
    folder
        .score("--config new.json")
        .refuses(&["new.json", "newer"]);
}

#[test]
fn a_baseline_of_the_first_release_is_refused_with_the_rule_that_changed() {
    let folder = example().with("r.json", SCHEMA_1);
    folder
        .score("--lang en --baseline r.json")
        .refuses(&["steps from 1 to", "score the baseline again"]);

    // That release kept `arb` as it was written, and gave it no rules.
    let mut old: Value = serde_json::from_str(SCHEMA_1).unwrap();
    old["config"]["lang"] = "arb".into();
    old["analysis"] = serde_json::json!({});
    let folder = folder.with("arb.json", old.to_string());
    folder
        .score("--config arb.json --baseline arb.json")
        .refuses(&["spelling from none to ar."]);
}

#[test]
fn a_report_names_the_rules_of_its_own_language_alone() {
    let rules = |options| example().score(options).json()["rules"].take();
    let [english, polish] = ["--preset spoken --lang en", "--preset spoken --lang pl"].map(rules);
    let digest = |rules: &Value| Some(rules["spoken"].as_str()?.rsplit_once('.')?.1.to_owned());
    assert_ne!(digest(&english).unwrap(), digest(&polish).unwrap());
    assert!(polish["spoken"].as_str().unwrap().starts_with("pl."));
    let russian = rules("--lang rus");
    assert!(russian["spelling"].as_str().unwrap().starts_with("ru."));
    assert_eq!(rules("")["spelling"], Value::Null);
}

/// Asserts that `now` holds all that `then` does. It may have more keys.
fn assert_extends(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(keys) => keys.iter().for_each(|(key, then)| {
            let now = now.get(key).unwrap_or_else(|| panic!("no {path}/{key}"));
            assert_extends(now, then, &format!("{path}/{key}"));
        }),
        Value::Array(items) => items.iter().enumerate().for_each(|(index, then)| {
            assert_extends(&now[index], then, &format!("{path}/{index}"));
        }),
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn a_report_of_schema_1_always_opens() {
    let now = example()
        .with("r.json", SCHEMA_1)
        .score("--config r.json")
        .json();
    let mut then: Value = serde_json::from_str(SCHEMA_1).unwrap();
    for key in ["version", "rules", "signature"] {
        then[key] = now[key].clone();
    }
    assert_extends(&now, &then, "");
}

#[test]
fn max_wer_fails_only_above_the_limit() {
    // 7 errors in 100 words: 0.07 is not 7 * 0.01 in binary.
    let folder = files("a ".repeat(100), "a ".repeat(93));
    for limit in ["7%", "7", "7.5%", "150%"] {
        assert_eq!(folder.score(&format!("--max-wer {limit}")).stderr, "");
    }
    for limit in ["6.999%", "0.5%", "0"] {
        let outcome = folder.score(&format!("--max-wer {limit} --report r.json"));
        assert_fails_gate(&outcome, "is above --max-wer");
        assert_eq!(folder.read("r.json"), outcome.stdout);
    }
    folder
        .score("--max-wer 0.125")
        .refuses(&["12.5% or 0.125%"]);
    folder.score("--max-wer 1").refuses(&["100% or 1%"]);
    for limit in ["nan", "inf%", "-1%", "12,5%"] {
        folder
            .score(&format!("--max-wer={limit}"))
            .refuses(&["12.5%"]);
    }
    assert_fails_gate(&files("u1\n", "u1 a\n").score("--max-wer 5%"), "undefined");
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_gate() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = example();
    let mut command = folder.command("score ref.txt hyp.txt --max-wer 2%");
    assert_fails_gate(&Outcome::of(command.stdout(Stdio::from(writer))), "above");
}

#[test]
fn a_baseline_fails_a_regression_and_refuses_what_is_not_comparable() {
    let folder = files("u1 a b c\nu2 d\n", "u1 a b x\nu2 d\n");
    folder.score("--report base.json").text();
    let gate = |folder: &Folder| folder.score("--baseline base.json");
    assert_eq!(gate(&folder).code, Some(0));
    let other_settings = folder.score("--baseline base.json --preset raw");
    other_settings.refuses(&["another signature", "--config base.json"]);
    let folder = folder.with_copy("ref.txt", "hyp.txt");
    assert_eq!(gate(&folder).code, Some(0));
    let folder = folder.with("hyp.txt", "u1 a x x\nu2 d\n");
    assert_fails_gate(&gate(&folder), "50.00% (2 errors) is above the 25.00% (1)");
    let folder = folder.with("ref.txt", "u1 a x x\nu2 d\n");
    gate(&folder).refuses(&["another test set"]);
    gate(&folder.with("base.json", "{}")).refuses(&["base.json"]);
}

#[test]
fn json_that_is_not_unicode_does_not_suggest_an_option_that_cannot_help() {
    for bytes in [&b"{\"lang\": \"\xe9\"}"[..], b"{\0}\0", b"\xff\xfe{"] {
        let folder = files("a\n", "a\n").with("c.json", bytes);
        for option in ["--config", "--baseline"] {
            let outcome = folder.score(&format!("{option} c.json"));
            outcome.refuses(&["c.json, line 1", "save it as UTF-8"]);
            assert!(!outcome.stderr.contains("--encoding"));
        }
    }
}

#[test]
fn a_repeat_that_lacks_a_keyword_list_says_so() {
    let folder = files("u1 a b\n", "u1 a\n").with("rare.txt", "u1 b\n");
    folder
        .score("--utterance-keywords rare.txt --report r.json")
        .text();
    assert!(folder.score("--config r.json").stderr.contains("\"rare\""));
    assert_eq!(
        folder
            .score("--config r.json --utterance-keywords rare.txt")
            .stderr,
        ""
    );
}
