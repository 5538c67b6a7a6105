//! A reference in segments against a hypothesis in one piece.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::real_data::{data, run_in};
use crate::run::{Folder, files};

const KINDS: [&str; 4] = ["hits", "substitutions", "deletions", "insertions"];

fn hsdi(counts: &Value) -> [u64; 4] {
    KINDS.map(|kind| counts[kind].as_u64().unwrap())
}

/// Each slice's value, its H, S, D and I, and its recordings.
fn slices(report: &Value, field: &str) -> Value {
    let slices = report["slices"][field].as_array().unwrap().iter();
    let figures = |slice: &Value| {
        json!([
            slice["value"],
            hsdi(&slice["counts"]),
            slice["counts"]["utterances"]
        ])
    };
    slices.map(figures).collect()
}

fn records(folder: &Folder) -> Vec<Value> {
    let lines = folder.read("out.jsonl");
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn calls() -> Folder {
    let turn = |call, speaker, start: f64, end: f64, words| json!({"session_id": call, "speaker": speaker, "start_time": start, "end_time": end, "words": words});
    let turns = json!([
        turn("call", "bob", 2.5, 4.0, "Café at ten?"),
        turn("call", "ann", 0.0, 2.0, "Good morning."),
        turn("call", "ann", 4.0, 5.0, "Yes"),
        turn("call", "bob", 4.0, 5.0, "please"),
        turn("note", "ann", 0.0, 1.0, "Call back"),
    ]);
    files(
        "",
        "call Good morning all. Café at two? Yes!\nnote call back\n",
    )
    .with("ref.json", turns.to_string())
}

#[test]
fn each_speaker_gets_the_errors_of_their_turns() {
    let report = calls()
        .run("score ref.json hyp.txt --json --slice speaker")
        .json();
    let expected = json!([["ann", [5, 0, 0, 1], 2], ["bob", [2, 1, 1, 0], 1]]);
    assert_eq!(slices(&report, "speaker"), expected);
    let whole = calls().run("score ref.json hyp.txt --json").json();
    for key in ["totals", "uncertainty", "errors", "test_set"] {
        assert_eq!(report[key], whole[key], "{key}");
    }
    assert_eq!(report["uncertainty"]["by"], "utterance");
    calls()
        .run("score ref.json hyp.txt --block speaker")
        .refuses(&["changes within a recording"]);
    calls()
        .run("score ref.json hyp.txt --slice accent")
        .refuses(&["accent", "speaker"]);
    let further = calls().run("score ref.json hyp.txt --slice speaker --also-ref hyp.txt");
    further.refuses(&["changes within a recording", "--also-ref"]);
}

#[test]
fn a_table_of_speakers_describes_their_segments() {
    let folder = calls().with("people.csv", "speaker,role\nann,agent\ncy,caller\n");
    let outcome = folder.run("score ref.json hyp.txt --json --metadata people.csv --slice role");
    let expected = json!([["agent", [5, 0, 0, 1], 2], [null, [2, 1, 1, 0], 1]]);
    assert_eq!(slices(&outcome.json(), "role"), expected);
    assert!(
        outcome.stderr.contains("nothing for 2 of the 5 segments"),
        "{outcome:?}"
    );
}

#[test]
fn the_file_of_utterances_has_a_record_for_each_segment() {
    let folder = calls();
    folder
        .run("score ref.json hyp.txt --utterances out.jsonl")
        .text();
    let brief = |record: &Value| {
        let fields = &record["fields"];
        json!([
            record["id"],
            fields["recording"],
            fields["speaker"],
            record["reference"],
            record["hypothesis"],
            hsdi(&record["counts"])
        ])
    };
    let expected = json!([
        [
            "call_0-2",
            "call",
            "ann",
            "Good morning.",
            "Good morning all.",
            [2, 0, 0, 1]
        ],
        [
            "call_2.5-4",
            "call",
            "bob",
            "Café at ten?",
            "Café at two?",
            [2, 1, 0, 0]
        ],
        ["call_4-5_ann", "call", "ann", "Yes", "Yes!", [1, 0, 0, 0]],
        ["call_4-5_bob", "call", "bob", "please", "", [0, 0, 1, 0]],
        [
            "note_0-1",
            "note",
            "ann",
            "Call back",
            "call back",
            [2, 0, 0, 0]
        ],
    ]);
    assert_eq!(
        records(&folder).iter().map(brief).collect::<Value>(),
        expected
    );
    folder
        .run("score ref.json hyp.txt --utterances out.tsv")
        .text();
    let table = folder.read("out.tsv");
    assert!(
        table.starts_with("id\trecording\tspeaker\treference_length\t"),
        "{table}"
    );
    assert!(
        table.contains("\ncall_2.5-4\tcall\tbob\t3\t2\t1\t"),
        "{table}"
    );
}

#[test]
fn rows_that_are_joined_keep_their_fields_in_a_comparison() {
    let table = "call,spk,entity,text\na,ann,,\" pay \"\na,ann,MONEY,ten euros\nb,cy,,\nb,cy,DATE,monday\na,bob,,thanks\n";
    let folder = files(
        "a pay ten euros thanks\nb monday\n",
        "a pay two euros\nb on monday\n",
    )
    .with("ref.csv", table);
    let options = "--json --join-by call --slice entity --slice speaker";
    let report = folder
        .run(&format!(
            "score ref.csv hyp.txt {options} --utterances out.jsonl"
        ))
        .json();
    let expected = json!([
        ["DATE", [1, 0, 0, 0], 1],
        ["MONEY", [1, 1, 0, 0], 1],
        [null, [1, 0, 1, 1], 2]
    ]);
    assert_eq!(slices(&report, "entity"), expected);
    let ids: Value = records(&folder)
        .iter()
        .map(|record| record["id"].clone())
        .collect();
    assert_eq!(ids, json!(["a_1", "a_2", "a_3", "b_1", "b_2"]));

    let comparison = folder
        .run(&format!("compare ref.csv ref.txt hyp.txt {options}"))
        .json();
    let changes = comparison["differences"][0]["slices"]["speaker"]
        .as_array()
        .unwrap()
        .iter();
    let changes: Value = changes
        .map(|slice| json!([slice["value"], slice["change"]["difference"]]))
        .collect();
    assert_eq!(
        changes,
        json!([["ann", 1.0 / 3.0], ["bob", 1.0], ["cy", 1.0]])
    );
}

/// The attribution is made again here, from the turns and the alignment of each whole recording.
#[test]
fn primock57_gives_each_speakers_rate_without_diarised_output() {
    let Some(folder) = data().map(|data| data.join("primock57")) else {
        return;
    };
    let turns = std::fs::read(folder.join("ref.seglst.json")).unwrap();
    let mut turns: Vec<Value> = serde_json::from_slice(&turns).unwrap();
    let start = |turn: &Value| turn["start_time"].as_f64().unwrap();
    turns.sort_by(|a, b| start(a).total_cmp(&start(b)));
    for system in ["whisper", "parakeet", "granite"] {
        let aligned = run_in(
            &folder,
            &format!("align ref.seglst.json hyp.{system}.txt --json"),
        )
        .json();
        let mut expected = BTreeMap::<&str, [u64; 4]>::new();
        for alignment in aligned["alignments"].as_array().unwrap() {
            let (mut speaker_of_byte, mut texts) = (Vec::new(), Vec::new());
            for turn in turns
                .iter()
                .filter(|turn| turn["session_id"] == alignment["id"])
            {
                let [speaker, words] = ["speaker", "words"].map(|key| turn[key].as_str().unwrap());
                if !words.is_empty() {
                    speaker_of_byte.extend(std::iter::repeat_n(speaker, words.len() + 1));
                    texts.push(words);
                }
            }
            assert_eq!(alignment["reference"], texts.join(" "));
            let mut speaker = speaker_of_byte[0];
            for edit in alignment["edits"].as_array().unwrap() {
                let op = edit["op"].as_str().unwrap();
                if op != "insertion" {
                    speaker =
                        speaker_of_byte[edit["reference_span"]["start"].as_u64().unwrap() as usize];
                }
                let kind = KINDS.iter().position(|kind| kind.starts_with(op)).unwrap();
                expected.entry(speaker).or_default()[kind] += 1;
            }
        }
        let arguments = format!("score ref.seglst.json hyp.{system}.txt --json --slice speaker");
        let report = run_in(&folder, &arguments).json();
        let plain = run_in(&folder, &format!("score ref.txt hyp.{system}.txt --json")).json();
        assert_eq!(report["totals"], plain["totals"]);
        let expected = ["doctor", "patient"].map(|speaker| json!([speaker, expected[speaker], 24]));
        assert_eq!(slices(&report, "speaker"), json!(expected), "{system}");
        assert!(report["slices"]["speaker"][0]["uncertainty"]["interval"].is_object());
    }
}
