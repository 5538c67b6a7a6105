//! Evaluations as bytes: they come back whole, and bad bytes are refused.

use std::fs;
use std::sync::Arc;

use rand::prelude::*;
use serde_json::json;
use werscore::{Analysis, ErrorKind, Evaluation, Metadata, Stream};
use xxhash_rust::xxh3::xxh3_64;

use crate::evaluation::{evaluate, random_rows, row};
use crate::{context, sdin};

const FIXTURE: &str = "tests/data/state-1";

fn fixture_rows() -> Evaluation {
    let read = |name: &str| fs::read_to_string(format!("{FIXTURE}/{name}")).unwrap();
    let analysis = Analysis::from_json(&read("analysis.json")).unwrap();
    let evaluation = Evaluation::new(Arc::new(context("{}")), analysis).unwrap();
    for line in read("rows.tsv").lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let fields = json!({"tenant": cells[2], "model": cells[3]});
        let metadata = json!({"id": cells[0], "lang": cells[1], "fields": fields}).to_string();
        let metadata = Metadata::from_json(&metadata).unwrap();
        evaluation.add(cells[4], cells[5], metadata).unwrap();
    }
    evaluation
}

/// Gives changed bytes a right checksum.
fn seal(state: &mut [u8]) {
    let (checked, checksum) = state.split_at_mut(state.len() - 8);
    checksum.copy_from_slice(&xxh3_64(checked).to_le_bytes());
}

fn refusal(state: &[u8]) -> String {
    let error = Evaluation::load(state, 1).err().expect("a refusal");
    assert_eq!(error.kind(), ErrorKind::InvalidState, "{error}");
    error.to_string()
}

#[test]
fn the_state_of_format_1_opens_whole() {
    let path = format!("{FIXTURE}/evaluation.state");
    if std::env::var_os("WERSCORE_UPDATE_FIXTURES").is_some() {
        fs::write(&path, fixture_rows().save().unwrap()).unwrap();
    }
    let state = fs::read(path).unwrap();
    let report = Evaluation::load(&state, 1).unwrap().report(None).unwrap();
    // Worked out from rows.tsv, where a Han character is a token.
    assert_eq!(sdin(report.totals), [4, 5, 9, 41]);
    assert_eq!(report.keywords["drugs"].recall, Some(0.5));
    // These two hold while the rules and the format do. A change to either needs a further fixture.
    assert_eq!(report, fixture_rows().report(None).unwrap());
    assert_eq!(fixture_rows().save().unwrap(), state);
}

fn analyses() -> [serde_json::Value; 4] {
    let slices = json!(["noise", "length", "speaker+noise"]);
    [
        json!({"slices": slices, "draws": 100, "long_run": 2, "top": 3, "keywords": {"k": ["no", "go on"]}, "weights": {"5": 2.5}}),
        json!({"slices": slices, "draws": 0, "top": 4, "long_run": 3, "repeats": "first", "keywords": {"k": ["no"]}}),
        json!({"slices": slices, "draws": 0, "top": 0, "notes": {"set": "v3"}}),
        json!({"slices": ["noise"], "draws": 0, "top": 0}),
    ]
}

/// Some have a language of their own, and some have segments.
fn varied_rows(count: usize) -> Vec<crate::evaluation::Row> {
    let mut rows = random_rows(5, count);
    for (at, (reference, _, metadata)) in rows.iter_mut().enumerate() {
        metadata["lang"] = json!(["", "de", "tr"][at % 3]);
        if at % 5 == 0 {
            let loud = json!({"end": reference.len() / 2, "fields": {"noise": "loud"}});
            metadata["segments"] = json!([loud, {"end": reference.len()}]);
        }
    }
    rows
}

#[test]
fn saved_shards_merge_in_any_order_to_the_report_of_one_run() {
    let (rows, rng) = (varied_rows(600), &mut StdRng::seed_from_u64(1));
    for analysis in analyses() {
        let whole = evaluate("{}", &analysis, &rows).report(None).unwrap();
        let shards = rows.chunks(130);
        let mut states: Vec<_> = shards
            .map(|rows| evaluate("{}", &analysis, rows).save().unwrap())
            .collect();
        for _ in 0..3 {
            states.shuffle(rng);
            let mut merged = Evaluation::load(&states[0], 1).unwrap();
            for state in &states[1..] {
                merged.merge(&Evaluation::load(state, 1).unwrap()).unwrap();
                merged = Evaluation::load(&merged.save().unwrap(), 1).unwrap();
            }
            assert_eq!(merged.totals().unwrap(), whole.totals);
            assert_eq!(merged.report(None).unwrap(), whole);
        }
    }
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_batches() {
    let rows = varied_rows(6000);
    for analysis in analyses() {
        let singly = evaluate("{}", &analysis, &[]);
        for (reference, hypothesis, metadata) in &rows {
            let metadata = metadata.to_string();
            singly
                .add(
                    reference,
                    hypothesis,
                    Metadata::from_json(&metadata).unwrap(),
                )
                .unwrap();
        }
        assert!(singly.save().unwrap() == evaluate("{}", &analysis, &rows).save().unwrap());
    }
}

#[test]
fn a_cut_altered_or_foreign_state_is_refused() {
    let state = fixture_rows().save().unwrap();
    for length in 0..state.len() {
        assert!(refusal(&state[..length]).contains("cut short"));
    }
    for at in 0..state.len() {
        let mut altered = state.clone();
        altered[at] ^= 1 << (at % 8);
        refusal(&altered);
    }
    assert!(refusal(&[&state[..], b"\n"].concat()).contains("more after its end"));
    assert!(refusal(b"{\"schema\": 1}").contains("JSON"));
    assert!(refusal(String::from_utf8_lossy(&state).as_bytes()).contains("handled as text"));
    let stream = Stream::new(Arc::new(context("{}"))).save().unwrap();
    assert!(refusal(&stream).contains("not of an evaluation"));
    let mut newer = state.clone();
    newer[8] = 2;
    seal(&mut newer);
    assert!(refusal(&newer).contains("format 2 needs a newer werscore"));
}

#[test]
fn a_forged_state_is_refused_or_works() {
    let (rng, mut outcomes) = (&mut StdRng::seed_from_u64(2), [0; 2]);
    for analysis in analyses() {
        let sound = evaluate("{}", &analysis, &varied_rows(8));
        let state = sound.save().unwrap();
        for _ in 0..1500 {
            let mut forged = state.clone();
            for _ in 0..rng.random_range(1..3) {
                forged[rng.random_range(24..state.len() - 8)] =
                    *[0, 1, 2, 0x7f, 0x80, 0xfd, 0xfe, 0xff].choose(rng).unwrap();
            }
            seal(&mut forged);
            let used = Evaluation::load(&forged, 1).and_then(|loaded| {
                loaded.report(None)?;
                let part = evaluate("{}", &analysis, &varied_rows(2));
                let _ = part.merge(&loaded);
                part.report(None)?;
                loaded.save()
            });
            outcomes[usize::from(used.is_ok())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

/// `state` as if the rules behind `signature` had been at version 1 of the steps.
fn under_older_rules(mut state: Vec<u8>, signature: &str) -> Vec<u8> {
    let find =
        |state: &[u8], part: &[u8]| state.windows(part.len()).position(|it| it == part).unwrap();
    let at = find(&state, signature.as_bytes());
    state[at + signature.len() - 1] = b'x';
    let steps = at + find(&state[at..], b"steps\x01");
    state[steps + 6] = b'1';
    seal(&mut state);
    state
}

#[test]
fn a_state_of_older_rules_reports_under_its_own_signature_and_mixes_with_none() {
    let new = evaluate("{}", &json!({}), &[row("a b", "a", json!({}))]);
    let state = under_older_rules(new.save().unwrap(), new.context().signature());
    let old = Evaluation::load(&state, 1).unwrap();
    let report = old.report(None).unwrap();
    assert!(
        report.signature.ends_with('x') && report.rules["steps"] == "1" && report.rate == Some(0.5)
    );
    assert_eq!(old.save().unwrap(), state);
    for error in [
        old.add("a", "a", Metadata::default()).unwrap_err(),
        old.merge(&new).unwrap_err(),
    ] {
        assert!(error.cause().contains("steps from 1 to 2"), "{error}");
    }
    old.merge(&Evaluation::load(&state, 1).unwrap()).unwrap();
}

#[test]
fn changed_rules_of_one_language_close_that_language_alone() {
    let new = evaluate("{}", &json!({}), &[row("a b", "a", json!({"lang": "de"}))]);
    let german = context(r#"{"lang": "de"}"#);
    let old = Evaluation::load(
        &under_older_rules(new.save().unwrap(), german.signature()),
        1,
    )
    .unwrap();
    let add = |metadata| old.add("a", "a", Metadata::from_json(metadata).unwrap());
    assert!(
        add(r#"{"lang": "de"}"#)
            .unwrap_err()
            .cause()
            .contains("steps from 1 to 2")
    );
    assert!(new.merge(&old).unwrap_err().cause().contains("\"de\""));
    add(r#"{"lang": "fr"}"#).unwrap();
    assert!(
        old.report(None).unwrap().languages[0]
            .signature
            .ends_with('x')
    );
}
