//! The output of `align`.

use std::io::Read;
use std::process::Stdio;

use crate::run::{Outcome, files, value_of};

/// The lines before the summary.
fn alignments(reference: &str, hypothesis: &str, options: &str) -> Vec<String> {
    let outcome = files(reference, hypothesis).run(&format!("align ref.txt hyp.txt {options}"));
    let lines = outcome
        .text()
        .lines()
        .take_while(|line| !line.ends_with('%'));
    lines
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn errors_are_marked_under_their_columns() {
    assert_eq!(
        alignments(
            "u1 Turn the lights on, Ann",
            "u1 turn lights on now anna",
            ""
        ),
        [
            "u1  (H 3, S 1, D 1, I 1)",
            "REF: turn the lights on *** ann",
            "HYP: turn *** lights on now anna",
            "          D             I   S",
        ]
    );
}

#[test]
fn wide_and_combining_characters_line_up() {
    assert_eq!(
        alignments("天气 x cafe\u{301} y z", "sky x cafes y", "--preset raw")[1..],
        [
            "REF: 天气 x cafe\u{301}  y z",
            "HYP: sky  x cafes y *",
            "     S      S       D",
        ]
    );
}

#[test]
fn spaces_and_lone_marks_are_visible() {
    assert_eq!(
        alignments("x\u{301} b", "xb", "--preset raw --unit char")[1..],
        ["REF: x ◌\u{301} ␣ b", "HYP: x * * b", "       D D"]
    );
}

#[test]
fn lines_wrap_between_tokens_and_inside_overlong_ones() {
    assert_eq!(
        alignments("one two six abcdefghij", "one two six x", "--width 12")[1..],
        [
            "REF: one two",
            "HYP: one two",
            "REF: six",
            "HYP: six",
            "REF: abcdefg",
            "HYP: x",
            "     S",
            "REF: hij",
            "HYP:",
            "     S",
        ]
    );
}

#[test]
fn filters_choose_rows_and_leave_the_totals() {
    let folder = files("a\nb\nc\n", "a\nx\nc\n");
    for (options, id) in [("--errors-only", "2"), ("--id 3", "3")] {
        let report = folder.run(&format!("align ref.txt hyp.txt --json {options}"));
        assert_eq!(report.sdin(), [1, 0, 0, 3]);
        assert_eq!(report.json()["alignments"].as_array().unwrap().len(), 1);
        assert_eq!(report.json()["alignments"][0]["id"], id);
    }
    folder
        .run("align ref.txt hyp.txt --id 9")
        .refuses(&["\"9\""]);
}

#[test]
fn json_spans_point_into_the_original_text() {
    let report = files("u1 Él, VINO", "u1 él")
        .run("align ref.txt hyp.txt --json")
        .json();
    let utterance = &report["alignments"][0];
    assert_eq!(utterance["reference"], "Él, VINO");
    let edit = &utterance["edits"][1];
    assert_eq!(edit["op"], "deletion");
    assert_eq!(edit["reference"], "vino");
    assert!(edit["hypothesis"].is_null());
    assert_eq!(
        edit["reference_span"],
        serde_json::json!({"start": 5, "end": 9})
    );
}

#[test]
fn control_characters_stay_text() {
    let hostile = "\u{1b}[2J\u{9b}\u{7f}\u{202e}\u{2066}";
    let escaped = r"\u001b[2J\u009b\u007f\u202e\u2066";
    let text = format!("u1{hostile} a{hostile}");
    let folder = files(&text, &text);
    let shown = folder.run("align ref.txt hyp.txt --preset raw");
    assert_eq!(value_of(shown.text(), "REF:"), format!("a{escaped}"));
    let json = folder.run("align ref.txt hyp.txt --preset raw --json");
    assert_eq!(json.json()["alignments"][0]["id"], format!("u1{hostile}"));
    let error = files(&text, "u2 a").score("--format kaldi");
    error.refuses(&[escaped]);
    for output in [shown.stdout, json.stdout, error.stderr] {
        assert!(!output.contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}', '\u{2066}']));
    }
}

#[test]
fn colour_reaches_a_pipe_only_when_forced() {
    let folder = files("a", "b");
    let mut command = folder.command("align ref.txt hyp.txt");
    assert!(!Outcome::of(&mut command).text().contains('\u{1b}'));
    assert!(
        Outcome::of(command.env("CLICOLOR_FORCE", "1"))
            .text()
            .contains("\u{1b}[33mS")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    // More output than a pipe holds, so the command is still writing when it closes.
    let text = "some words to fill the pipe\n".repeat(20_000);
    let folder = files(&text, &text);
    for arguments in [
        "align ref.txt hyp.txt",
        "align ref.txt hyp.txt --json",
        "normalize",
    ] {
        let mut command = folder.command(arguments);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}
