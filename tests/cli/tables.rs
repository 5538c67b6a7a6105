//! CSV, TSV, JSON Lines and folders.

use crate::run::{Folder, Outcome, files};

const TABLE: &str = "id,speaker,reference,hypothesis
u1,ann,the café is open,the café was open
u2,bob,lights on,lights on now
u3,ann,play some jazz,play jazz
";
const KALDI: &str = "u3 play jazz\nu1 the café was open\nu2 lights on now\n";
const SDIN: [u64; 4] = [1, 1, 1, 9];

/// Scores one file, or two, given by name and contents.
fn score(named: &[(&str, &str)], options: &str) -> Outcome {
    let add = |folder: Folder, &(name, text): &(&str, &str)| folder.with(name, text);
    let names: Vec<&str> = named.iter().map(|file| file.0).collect();
    let arguments = format!("score {} --json {options}", names.join(" "));
    named.iter().fold(files("", ""), add).run(&arguments)
}

fn csv(text: &str, options: &str) -> Outcome {
    score(&[("t.csv", text)], options)
}

#[test]
fn the_way_a_table_was_saved_does_not_change_the_result() {
    let (header, rows) = TABLE.split_once('\n').unwrap();
    let quoted = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\""));
    let saved = [
        TABLE.to_owned(),
        format!("\u{feff}{TABLE}"),
        format!("Results, March\n\n{TABLE}"),
        format!("Transcript,,,\n,,,\n{TABLE}"),
        format!("\"An open quote\n{TABLE}"),
        format!("sep=,\n{TABLE}"),
        format!("{}\n{rows}", header.to_uppercase()),
        format!("Utterance ID,Speaker,Ground Truth,Pred-Text\n{rows}"),
        format!("{header},\n{rows}"),
        format!("{header}\n{}", rows.replace('\n', ",\n")),
        format!("{header}\n\u{feff}{TABLE}"),
        TABLE.replace('\n', "\n\n,,,\n"),
        TABLE.replace('\n', "\r\n"),
        TABLE.replace('\n', "\r"),
        TABLE.replace(',', " , "),
        TABLE.lines().map(quoted).collect(),
        TABLE.lines().map(|line| format!(",{line}\n")).collect(),
    ];
    let clean = csv(TABLE, "").json();
    for (text, delimiter) in saved
        .iter()
        .flat_map(|text| [",", ";", "\t"].map(|delimiter| (text, delimiter)))
    {
        let text = text.replace(',', delimiter);
        for name in ["t.csv", "t.txt"] {
            let outcome = score(&[(name, &text)], "");
            assert_eq!(outcome.sdin(), SDIN, "{text:?}");
            assert_eq!(outcome.json()["test_set"], clean["test_set"], "{text:?}");
        }
    }
}

#[test]
fn quoted_cells_hold_delimiters_quotes_and_line_breaks() {
    let table = "id,ref,hyp\nu1,\"a, \"\"b\"\"\nc\",\"a, b c\"\n";
    assert_eq!(csv(table, "--preset raw").sdin(), [1, 0, 0, 3]);
    csv(&format!("{table}\nu2,d\n"), "").refuses(&["t.csv, line 5"]);
}

#[test]
fn a_stray_quote_never_swallows_rows() {
    let table = "id,ref,hyp\nu1,a,\"a\nu2,b,b\nu3,c,c\"d\n";
    csv(table, "").refuses(&["t.csv, line 2", "quote"]);
    csv("id,ref,hyp\nu1,a,\"a\nu2,b,b\n", "").refuses(&["t.csv, line 2", "quote"]);
    let corpus = "id\tref\thyp\nu1\t\"a\ta\nu2\tb\"\tb\n";
    assert_eq!(
        score(&[("t.tsv", corpus)], "--preset raw").sdin(),
        [2, 0, 0, 2]
    );
}

#[test]
fn a_ragged_row_is_an_error() {
    for row in ["u4,ann,a", "u4,ann,a, b,c", "u4,ann,a, b,"] {
        csv(&format!("Title\n{TABLE}{row}\n"), "").refuses(&["t.csv, line 6", "header has 4"]);
    }
}

#[test]
fn a_row_of_totals_is_not_an_utterance() {
    csv(&format!("{TABLE}Total,2,,\n"), "").refuses(&["t.csv, line 5", "total"]);
    assert_eq!(csv("ref,hyp\ntotal,\n", "").sdin(), [0, 1, 0, 1]);
}

#[test]
fn numbers_that_only_python_writes_are_passed_over() {
    let row = r#"{"wer": Infinity, "text": "a\" NaN \\", "x": [NaN], "pred_text": "a\" null \\"}"#;
    assert_eq!(
        score(&[("m.jsonl", row)], "--preset raw").sdin(),
        [1, 0, 0, 3]
    );
    score(&[("m.jsonl", r#"{"text": NaN, "pred_text": ""}"#)], "").refuses(&["line 1", "null"]);
}

#[test]
fn other_columns_are_named_by_option() {
    let table = "clip,said,whisper,parakeet\nu1,a b,a b,a\n";
    csv(table, "").refuses(&["t.csv, line 1", "--ref-column"]);
    csv(table, "--ref-column said").refuses(&["--hyp-column", "whisper, parakeet"]);
    assert_eq!(
        csv(
            table,
            "--ref-column Said --hyp-column parakeet --id-column clip"
        )
        .sdin(),
        [0, 1, 0, 2]
    );
    csv(TABLE, "--id-column clip").refuses(&["no column \"clip\""]);
}

#[test]
fn an_ambiguous_column_is_an_error() {
    csv("id,ref,hyp,prediction\nu1,a,b,c\n", "").refuses(&["line 1", "\"hyp\" or \"prediction\""]);
    csv("id,ref,hyp,HYP\nu1,a,b,c\n", "").refuses(&["line 1", "two columns"]);
    csv("id,target,transcript\nu1,a,b\n", "").refuses(&["line 1", "--ref-column"]);
    assert_eq!(csv("text,ref\na,a b\n", "").sdin(), [0, 1, 0, 2]);
}

#[test]
fn an_id_is_needed_once_in_each_row() {
    let repeated = format!("{TABLE}u1,ann,a,a\n");
    csv(&repeated, "").refuses(&["\"u1\"", "line 2 and line 5"]);
    assert_eq!(csv(&repeated, "--id-column none").sdin(), [1, 1, 1, 10]);
    csv(&format!("{TABLE},ann,a,a\n"), "").refuses(&["line 5", "\"id\""]);
}

#[test]
fn a_nemo_manifest_has_both_texts_and_segments() {
    let manifest = r#"{"audio_filepath": "a.wav", "offset": 0, "text": "caf\u00e9 open", "pred_text": "café"}

{"audio_filepath": "a.wav", "offset": 2.5, "pred_text": "hello", "text": "", "words": [{"a": 1}]}"#;
    for name in ["m.json", "m.txt"] {
        assert_eq!(score(&[(name, manifest)], "").sdin(), [0, 1, 1, 2]);
    }
    assert_eq!(
        files("", manifest).run("score - --json").sdin(),
        [0, 1, 1, 2]
    );
    assert_eq!(files(manifest, manifest).score("").sdin(), [0, 1, 1, 2]);
}

#[test]
fn a_json_row_without_its_text_is_an_error() {
    for (row, cause) in [
        (r#"{"text": "a", "pred_text": null}"#, "\"pred_text\""),
        (r#"{"pred_text": "a"}"#, "\"text\""),
        (r#"{"text": 2.50, "pred_text": "a"}"#, "not a string"),
        (r#"{"text": ["a"], "pred_text": "a"}"#, "not a string"),
        (r#"{"text": "a", "text": "b", "pred_text": "a"}"#, "twice"),
        (r#"{"text": "a", "pred_"#, "whole object"),
    ] {
        let manifest = format!("{{\"text\": \"a\", \"pred_text\": \"a\"}}\n\n{row}\n");
        score(&[("m.jsonl", &manifest)], "").refuses(&["m.jsonl, line 3", cause]);
    }
}

#[test]
fn two_files_may_differ_in_format() {
    let json = r#"{"id": "u2", "text": "lights on now"}
{"id": "u3", "text": "play jazz"}
{"id": "u1", "text": "the café was open"}"#;
    for hypothesis in [("h.jsonl", json), ("h.txt", KALDI)] {
        assert_eq!(score(&[("r.csv", TABLE), hypothesis], "").sdin(), SDIN);
    }
    let plain = [
        ("r.csv", TABLE),
        ("h.txt", "the café was open\nlights on now\nplay jazz\n"),
    ];
    score(&plain, "").refuses(&["--hyp-format lines"]);
    assert_eq!(score(&plain, "--hyp-format lines").sdin(), SDIN);
    score(&[("r.csv", TABLE), ("h.csv", "id,text\nu1,a\n")], "")
        .refuses(&["r.csv, line 3", "\"u2\""]);
}

#[test]
fn tables_are_paired_by_the_ids_that_both_have_or_by_position() {
    let reference = ("r.csv", "id,path,text\n1,a.wav,a\n2,b.wav,b\n");
    assert_eq!(
        score(&[reference, ("h.csv", "path,text\nb.wav,b\na.wav,x\n")], "").sdin(),
        [1, 0, 0, 2]
    );
    let no_ids = [reference, ("h.csv", "text\na\nx\n")];
    score(&no_ids, "").refuses(&["--id-column"]);
    assert_eq!(score(&no_ids, "--id-column none").sdin(), [1, 0, 0, 2]);
    score(
        &[("r.csv", "text\na\n\nb\n"), ("h.csv", "text\n\na\nb\n")],
        "",
    )
    .refuses(&["r.csv, line 3"]);
    let explicit = [
        ("r.csv", "text\na\n\"\"\nb\n"),
        ("h.csv", "text\n\"\"\na\nb\n"),
    ];
    assert_eq!(score(&explicit, "").sdin(), [0, 1, 1, 2]);
    score(&[("r.csv", "text\na\nb\n"), ("h.csv", "text\na\n")], "")
        .refuses(&["2 in r.csv", "1 in h.csv"]);
}

#[test]
fn any_column_that_could_be_the_id_pairs_the_rows() {
    let reference = ("r.csv", "take,lang,text\nc7,en,a\nc8,en,b c\n");
    for hypothesis in [
        ("h.csv", "take,lang,text\nc8,en,b c\nc7,en,x\n"),
        ("h.csv", "name,text\nc8,b c\nc7,x\n"),
        ("h.csv", "id,text\nc8,b c\nc7,x\n"),
        ("h.csv", "score,text\n0.5,x\n0.9,b c\n"),
        ("h.txt", "c8 b c\nc7 x\n"),
    ] {
        assert_eq!(score(&[reference, hypothesis], "").sdin(), [1, 0, 0, 3]);
    }
    let indexed = ("r.csv", ",take,text\n0,c7,a\n1,c8,b\n");
    score(&[indexed, ("h.csv", ",take,text\n0,c8,b\n1,c7,a\n")], "").refuses(&["--id-column"]);
    let others = [
        ("r.csv", "call_id,text\nc7,a\n"),
        ("h.csv", "call_id,text\nc9,a\n"),
    ];
    score(&others, "").refuses(&["\"c7\"", "\"c9\""]);
    let turns = [
        ("r.csv", "call,turn,text\nc1,1,a\nc1,2,b\nc2,1,c\n"),
        ("h.csv", "call,turn,text\nc2,1,c\nc1,1,a\nc1,2,b\n"),
    ];
    score(&turns, "").refuses(&["differ in \"call\"", "--id-column"]);
    let scores = [
        ("r.csv", "score,text\n0.5,a\n0.7,b\n"),
        ("h.csv", "score,text\n0.1,a\n0.2,x\n"),
    ];
    assert_eq!(score(&scores, "").sdin(), [1, 0, 0, 2]);
}

#[test]
fn a_copy_of_the_reference_is_not_taken_for_the_hypothesis() {
    let pair = [
        ("r.csv", "id,text\nu1,a b\n"),
        ("h.csv", "id,text,whisper\nu1,a b,a\n"),
    ];
    score(&pair, "").refuses(&["\"whisper\"", "--hyp-column"]);
    assert_eq!(score(&pair, "--hyp-column whisper").sdin(), [0, 1, 0, 2]);
    assert_eq!(score(&pair, "--hyp-column text").sdin(), [0, 0, 0, 2]);
}

#[test]
fn a_table_is_never_read_as_plain_lines() {
    for table in [
        "u1,lights on\nu2,play jazz\n",
        "a.wav,lights on\nb.wav,play jazz\n",
        "1;lights on\n2;play jazz\n",
        "u1\tann\tlights on\nu2\tbob\tplay jazz\n",
        "name,text\nann,lights on\nbob,play jazz\n",
        "name,said\nu1,lights on\nu2,play jazz\n",
        "name,said\nann,lights on\nbob,play jazz\n",
    ] {
        files(table, table).score("").refuses(&["ref.txt, line"]);
    }
    let sentences = "well, lights on\ntext\nyes, play jazz\n";
    assert_eq!(files(sentences, sentences).score("").sdin(), [0, 0, 0, 7]);
}

#[test]
fn a_folder_has_one_file_for_each_recording() {
    let folder = files(
        "",
        "u3 play jazz\nu1 the café was open\nday/u2 lights on now\n",
    );
    std::fs::create_dir_all(folder.0.path().join("said/day")).unwrap();
    let folder = folder
        .with("said/u1.txt", "\u{feff}the café\r\nis open\r\n")
        .with("said/day/u2.TXT", "lights on")
        .with("said/u3.lab", "play some jazz")
        .with("said/u1.wav", [0, 1, 2])
        .with("said/._u1.txt", [0, 1, 2]);
    assert_eq!(folder.run("score said hyp.txt --json").sdin(), SDIN);
    assert_eq!(folder.run("score said said --json").sdin(), [0, 0, 0, 9]);
    folder
        .run("score said")
        .refuses(&["the hypothesis is missing"]);
    let folder = folder.with("said/u4.txt", "");
    folder
        .run("score said hyp.txt")
        .refuses(&["u4.txt", "--missing"]);
    folder
        .with("said/u3.txt", "")
        .run("score said said")
        .refuses(&["u3.lab", "u3.txt"]);
}
