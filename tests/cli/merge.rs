//! `score --save-state` and `merge`, and slices by several fields.

use serde_json::json;

use crate::run::{Folder, cells, files, value_of};

const HEADER: &str = "id,tenant,model,reference,hypothesis\n";
const SHARDS: [&str; 2] = [
    "a,x,old,one two three,one too\nb,x,new,four five,four five\n",
    "c,y,old,six two,six too seven\nd,x,old,eight,ate\n",
];

/// Both shards, scored with `options` and saved as `0.state` and `1.state`.
fn saved(options: &str) -> Folder {
    let mut folder = files("", "").with("all.csv", [HEADER, SHARDS[0], SHARDS[1]].concat());
    for (index, rows) in SHARDS.into_iter().enumerate() {
        folder = folder.with("shard.csv", [HEADER, rows].concat());
        let command = format!("score shard.csv --save-state {index}.state {options}");
        folder.run(&command).text();
    }
    folder
}

#[test]
fn shards_merge_in_any_order_to_the_report_of_one_run() {
    let options = "--slice tenant+model --slice tenant";
    let folder = saved(options);
    let mut whole = folder
        .run(&format!("score all.csv --json {options}"))
        .json();
    let keys = whole.as_object_mut().unwrap();
    keys.retain(|key, _| key != "format" && key != "unpaired");
    let merged = folder.run("merge 1.state 0.state --json --save-state all.state");
    assert_eq!(merged.sdin(), [3, 1, 1, 8]);
    assert_eq!(merged.json(), whole);
    assert_eq!(folder.run("merge all.state --json").json(), whole);

    let summary = folder.run("merge 0.state 1.state --report r.json --top 1");
    assert_eq!(folder.read("r.json"), merged.stdout);
    assert_eq!(cells(summary.text(), "x + old"), ["2", "4", "3", "75.00%"]);
    assert_eq!(cells(summary.text(), "two"), ["too", "2"]);
    assert!(!summary.text().contains("eight"), "{summary:?}");
}

#[test]
fn gates_apply_to_the_merged_report() {
    let folder = saved("");
    folder.run("score all.csv --report base.json").text();
    let merge = |gate| folder.run(&format!("merge 0.state 1.state {gate}")).code;
    assert_eq!(merge("--max-wer 62.5% --baseline base.json"), Some(0));
    assert_eq!(merge("--max-wer 62%"), Some(1));
}

#[test]
fn a_shard_given_twice_counts_as_the_analysis_says() {
    let twice = "merge 0.state 1.state 0.state --json";
    saved("--draws 0 --top 0")
        .run(twice)
        .refuses(&["0.state", "twice"]);
    assert_eq!(saved("--repeats first").run(twice).sdin(), [3, 1, 1, 8]);
    assert_eq!(saved("--repeats both").run(twice).sdin(), [4, 2, 1, 13]);

    let folder = saved("");
    folder.run("score all.csv --save-state all.state").text();
    let overlap = folder.run("merge 0.state all.state");
    overlap.refuses(&["all.state", "id"]);
}

#[test]
fn row_numbers_are_not_repeated_ids() {
    let folder = files("a b\nc\n", "a x\nc\n").with("other.txt", "a b\nz\n");
    for (hypothesis, state) in [("hyp.txt", 0), ("other.txt", 1)] {
        let command = format!("score ref.txt {hypothesis} --format lines --save-state {state}");
        folder.run(&command).text();
    }
    assert_eq!(folder.run("merge 0 1 --json").sdin(), [2, 0, 0, 6]);
}

#[test]
fn a_failure_names_its_file_and_no_input_is_overwritten() {
    let folder = saved("");
    folder
        .run("score shard.csv --preset raw --save-state raw.state")
        .text();
    let state = std::fs::read(folder.0.path().join("1.state")).unwrap();
    let folder = folder.with("cut.state", &state[..state.len() - 1]);
    for (command, parts) in [
        ("merge 0.state cut.state", ["cut.state", "cut short"]),
        ("merge all.csv 0.state", ["all.csv", "not a saved state"]),
        ("merge 0.state raw.state", ["raw.state", "preset"]),
        ("merge 0.state --save-state 0.state", ["0.state", "input"]),
        ("score all.csv --save-state all.csv", ["all.csv", "input"]),
    ] {
        folder.run(command).refuses(&parts);
    }
}

#[test]
fn streams_merge_too() {
    let state = include_bytes!("../data/state-1/stream.state");
    let folder = saved("").with("s.state", state);
    let summary = folder.run("merge s.state");
    assert_eq!(value_of(summary.text(), "Updates"), "6");
    folder
        .run("merge s.state s.state")
        .refuses(&["s.state", "both streams"]);
    folder
        .run("merge s.state 0.state")
        .refuses(&["0.state", "not of a stream"]);
    folder.run("merge s.state --max-wer 5%").refuses(&["gates"]);
}

#[test]
fn a_column_named_with_a_plus_is_that_column() {
    let folder = files("", "").with("t.csv", "a,b,a+b,ba,reference,hypothesis\n1,2,3,4,x,y\n");
    let report = folder
        .run("score t.csv --json --slice a+b --slice b+a")
        .json();
    assert_eq!(report["slices"]["a+b"][0]["value"], "3");
    assert_eq!(report["slices"]["b+a"][0]["values"], json!(["2", "1"]));
    folder
        .run("score t.csv --slice a+c")
        .refuses(&["no field \"c\""]);
}
