//! Reports of every kind read back into the library's types, and lose nothing on the way.

use serde_json::{Value, json, to_value};
use werscore::corpus::{FileReport, ReadOptions, score_files};
use werscore::{Analysis, Config, Context, ErrorKind, Report, Stored, StoredReport};

use crate::run::{Outcome, files, werscore};

const SCORE: &str = "score ref.txt hyp.txt --slice length --keywords keywords.txt";
const COMPARE: &str = "compare ref.txt hyp.txt hyp.new.txt --slice length";
const STREAM: &str = "stream stream.jsonl";
const MEETING: &str = "meeting meeting.stm meeting.json --metric tcp";

fn example(arguments: &str) -> Value {
    let mut command = werscore();
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data"));
    Outcome::of(command.args(arguments.split(' ')).arg("--json")).json()
}

/// `value` with none of `keys`, at any depth.
fn without(value: &Value, keys: &[&str]) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without(item, keys)).collect(),
        Value::Object(object) => (object.iter())
            .filter(|(key, _)| !keys.contains(&key.as_str()))
            .map(|(key, value)| (key, without(value, keys)))
            .collect(),
        other => other.clone(),
    }
}

fn read_and_write(report: &Value) -> Value {
    let written = match Stored::from_json(&report.to_string()).unwrap() {
        Stored::Report(report) => to_value(report),
        Stored::Comparison(report) => to_value(report),
        Stored::Stream(report) => to_value(report),
        Stored::Meeting(report) => to_value(report),
        other => panic!("{other:?}"),
    };
    written.unwrap()
}

#[test]
fn each_kind_round_trips_and_is_known_without_its_name() {
    for (arguments, kind, of_the_command) in [
        (SCORE, "evaluation", &["format", "unpaired"][..]),
        (
            COMPARE,
            "comparison",
            &["format", "unpaired", "name", "rank", "tier"],
        ),
        (STREAM, "stream", &["skipped"]),
        (MEETING, "meeting", &[]),
    ] {
        let report = example(arguments);
        assert_eq!(report["kind"], kind);
        for stored in [report.clone(), without(&report, &["kind"])] {
            assert_eq!(
                without(&read_and_write(&stored), of_the_command),
                without(&report, of_the_command)
            );
        }
        let first = without(&report, &["kind", "commonest_tags", "verdict", "partials"]);
        assert_eq!(read_and_write(&first)["kind"], kind);
    }
}

#[test]
fn a_report_of_the_first_release_reads_whole() {
    let text = include_str!("../data/report-schema-1.json");
    let report: FileReport = serde_json::from_str(text).unwrap();
    assert_eq!(report.report, Report::from_json(text).unwrap());
    let added = [
        "kind",
        "commonest_tags",
        "description",
        "metric",
        "mean_utterance_rate",
        "phrases",
        "terms",
    ];
    let mut written = without(&to_value(report).unwrap(), &added);
    written.as_object_mut().unwrap().remove("notes");
    for list in written["keywords"].as_object_mut().unwrap().values_mut() {
        list.as_object_mut().unwrap().remove("uncertainty");
    }
    assert_eq!(
        written,
        without(&serde_json::from_str(text).unwrap(), &added)
    );
}

#[test]
fn a_report_on_folders_round_trips() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("call.txt"), "a b\n").unwrap();
    let context = Context::new(Config::default()).unwrap().into();
    let (path, options) = (folder.path(), ReadOptions::default());
    let report = score_files(
        context,
        path,
        Some(path),
        &options,
        Analysis::default(),
        None,
    );
    let written = to_value(report.unwrap()).unwrap();
    assert_eq!(written["format"], "folder");
    let read: FileReport = serde_json::from_value(written.clone()).unwrap();
    assert_eq!(to_value(read).unwrap(), written);
}

#[test]
fn later_keys_are_passed_over_but_faults_are_named() {
    let report = example(SCORE);
    let read = |change: &dyn Fn(&mut Value)| {
        let mut changed = report.clone();
        change(&mut changed);
        Report::from_json(&changed.to_string())
    };
    let later = read(&|report| report["totals"]["later"] = json!([1]));
    assert_eq!(later.unwrap(), read(&|_| ()).unwrap());
    for (pointer, value, cause) in [
        ("/kind", json!("poem"), "\"poem\" needs a newer werscore"),
        (
            "/kind",
            json!("stream"),
            "not the JSON report of one system",
        ),
        ("/totals/hits", json!(u64::MAX), "too large"),
        ("/config", json!({"later": true}), "unknown field `later`"),
    ] {
        let error = read(&|it| *it.pointer_mut(pointer).unwrap() = value.clone()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_baseline_must_have_the_same_languages_under_the_same_rules() {
    let plain = files("u1 a b\n", "u1 a\n").score("").json();
    let with = |languages: &[(Option<&str>, &str)]| {
        let mut report = plain.clone();
        let score = |(lang, signature): &(Option<&str>, &str)| {
            json!({"lang": lang, "signature": signature, "metric": "WER",
                   "counts": plain["totals"], "uncertainty": plain["uncertainty"]})
        };
        report["languages"] = languages.iter().map(score).collect();
        Report::from_json(&report.to_string()).unwrap()
    };
    let (english, turkish) = ((Some("en"), "en-1"), (Some("tr"), "tr-1"));
    let baseline = StoredReport::from(with(&[english, turkish]));
    let same = with(&[turkish, english]);
    assert_eq!(same.check_baseline(&baseline).unwrap(), None);
    assert!(baseline.changes(&same).is_empty());
    for (languages, cause) in [
        (
            &[english, (Some("tr"), "tr-2")][..],
            "language tr, tr-1 against tr-2",
        ),
        (&[english], "tr was scored then"),
        (
            &[english, turkish, (Some("zh"), "zh-1")],
            "zh is scored now",
        ),
        (&[], "en was scored then"),
    ] {
        let report = with(languages);
        let error = report.check_baseline(&baseline).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert!(baseline.changes(&report)[0].contains(cause));
    }
    // Rows that name the config's own language are scored as those that name none.
    let named = with(&[(None, plain["signature"].as_str().unwrap())]);
    assert_eq!(named.check_baseline(&with(&[]).into()).unwrap(), None);
}
