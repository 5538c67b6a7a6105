//! `leaderboard`: finding the files, the table, and its styles.

use std::process::Command;

use serde_json::json;

use crate::run::{Folder, cells, files};
use crate::skips;

fn manifest(hypothesis: &str, seconds: f64) -> String {
    json!({"text": "a b c d", "pred_text": hypothesis, "duration": 10, "processing_time": seconds})
        .to_string()
}

fn results() -> Folder {
    files("", "")
        .with("out/old/dev.jsonl", manifest("a b", 1.0))
        .with("out/old/TEST.JSONL", manifest("a b c", 2.0))
        .with("out/new/dev.jsonl", manifest("a b c", 4.0))
        .with("out/new/TEST.jsonl", manifest("a b c d", 4.0))
        .with("out/half/dev.jsonl", manifest("a b c d", 1.0))
        .with("out/new/._dev.jsonl", "junk")
        .with("out/logs/run.log", "")
}

const BOARD: &str = "leaderboard out/{system}/{set}.jsonl";

#[test]
fn a_missing_cell_is_shown_and_never_averaged_away() {
    let outcome = results().run(&format!("{BOARD} --json"));
    let keys = ["name", "rank", "average", "real_time_factor", "rates"];
    let systems = outcome.json()["systems"].as_array().unwrap().clone();
    let rows = systems
        .iter()
        .map(|system| json!(keys.map(|key| &system[key])));
    assert_eq!(
        Vec::from_iter(rows),
        [
            json!(["new", 1, 0.125, 0.4, {"dev": 0.25, "TEST": 0.0}]),
            json!(["old", 2, 0.375, 0.15, {"dev": 0.5, "TEST": 0.25}]),
            json!(["half", null, null, null, {"dev": 0.0, "TEST": null}]),
        ]
    );
    assert!(outcome.stderr.contains("logs has nothing that fits"));
    let outcome = results().run(BOARD);
    assert_eq!(
        cells(outcome.text(), "1"),
        ["new", "12.50", "0.400", "0.00", "25.00"]
    );
    assert_eq!(
        cells(outcome.text(), "      half"),
        ["none", "missing", "0.00"]
    );
}

#[test]
fn references_come_from_a_pattern_that_also_settles_the_names() {
    let folder = files("", "")
        .with("all/ref_dev_clean.txt", "u1 a b\nu2 c d\n")
        .with("all/big_v2_dev_clean.txt", "u2 c d\nu1 a\n");
    let command = "leaderboard all/{system}_{set}.txt";
    folder.run(command).refuses(&["in two ways"]);
    let board = folder
        .run(&format!("{command} --ref all/ref_{{set}}.txt --json"))
        .json();
    assert_eq!(board["systems"].as_array().unwrap().len(), 1);
    assert_eq!(board["systems"][0]["name"], "big_v2");
    assert_eq!(board["systems"][0]["rates"], json!({"dev_clean": 0.25}));
}

#[test]
fn what_would_not_compare_is_refused() {
    let longer = format!("{}\n{}", manifest("a", 1.0), manifest("b", 1.0));
    let folder = results().with("out/half/dev.jsonl", longer);
    folder
        .run(BOARD)
        .refuses(&["(2 utterances)", "same references"]);
    folder
        .run("leaderboard out/new/dev.jsonl")
        .refuses(&["no {system}"]);
    folder
        .run("leaderboard in/{system}.txt")
        .refuses(&["no file fits"]);
    let folder = results().with("refs/dev.txt", "a b c d");
    (folder.run(&format!("{BOARD} --ref refs/{{set}}.txt")))
        .refuses(&["\"TEST\", which has no references"]);
    (folder.run(&format!("{BOARD} --html out/new/dev.jsonl"))).refuses(&["is the input"]);
}

const AWKWARD: &str = r"=[a]_5%&#$~^{b}<i>|\x";

fn awkward() -> Folder {
    let folder = results().with(&format!("out/{AWKWARD}/dev.jsonl"), manifest("a", 1.0));
    folder.with("out/[x]/dev_100%.jsonl", manifest("a", 1.0))
}

#[test]
fn names_stay_text_in_every_style() {
    let folder = awkward();
    let styled = |style| {
        folder
            .run(&format!("{BOARD} --style {style}"))
            .text()
            .to_owned()
    };
    assert!(styled("csv").contains(&format!("\"'{AWKWARD}\",")));
    assert!(styled("markdown").contains(r"| =\[a\]\_5%\&\#\$\~^{b}\<i\>\|\\x |"));
    folder.run(&format!("{BOARD} --html board.html")).text();
    let page = folder.read("board.html");
    assert!(page.contains("&#60;i&#62;") && !page.contains("<i>"));
}

#[test]
fn the_latex_compiles() {
    let folder = awkward();
    let table = folder.run(&format!("{BOARD} --style latex"));
    assert!(table.text().contains(r"dev\_100\%"));
    let document = format!(
        "\\documentclass{{article}}\\begin{{document}}\n{}\\end{{document}}\n",
        table.text()
    );
    let folder = folder.with("board.tex", document);
    let mut latex = Command::new("pdflatex");
    latex.args(["-halt-on-error", "-interaction=nonstopmode", "board.tex"]);
    match latex.current_dir(&folder.0).output() {
        Ok(output) => assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        ),
        Err(_) => skips::lacks("pdflatex"),
    }
}
