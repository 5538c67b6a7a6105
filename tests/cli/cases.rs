//! Model-labelled files as people have them, each with the right counts or the need to refuse it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::run::{Outcome, files};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_is_read_rightly_or_refused() {
    let mut wrong = Vec::new();
    for line in include_str!("../data/files.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut folder = files("", "");
        for (name, text) in case["files"].as_object().unwrap() {
            let text = text.as_str().unwrap().as_bytes();
            folder = match name.ends_with(".gz") {
                true => folder.with(name, gzip(text)),
                false => folder.with(name, text),
            };
        }
        let arguments = case["args"].as_array().unwrap().iter();
        let arguments = arguments.map(|argument| argument.as_str().unwrap());
        let outcome = Outcome::of(folder.command("score --json").args(arguments));
        let is_right = match outcome.code {
            Some(0) => {
                let totals = &outcome.json()["totals"];
                (["errors", "reference_length"].iter()).all(|key| totals[key] == case[key])
            }
            code => code == Some(2) && case["refusal"] != "wrong",
        };
        if !is_right {
            wrong.push(format!("{}: {}", case["why"], outcome.stderr));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
