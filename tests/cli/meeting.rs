//! `werscore meeting` and its files.

use crate::run::{files, value_of};

const STM: &str = ";; A comment\n\
    m 1 ann 0 2 <o,f0,female> good morning\n\
    m 1 bob 2 4 <unk> there\n\
    m 1 bob 4 5\n";

#[test]
fn each_format_gives_the_same_counts() {
    let seglst = r#"[
        {"session_id": "m", "speaker": 0, "start_time": "2.0", "end_time": 4, "words": "there"},
        {"session_id": "m", "speaker": 1, "start_time": 0, "end_time": 2.0, "words": "good m\u006frning", "x": []}
    ]"#;
    let folder = files(STM, seglst)
        .with("hyp.stm", "m A x 2 4 there\r\nm A y 0 2 good morning")
        .with(
            "both.ctm",
            "m A 0 1 good 0.9\nm A 1 1 morning 0.8\nm B 3 1 there 1\n",
        )
        .with("a.ctm", "m 1 1 1 morning\nm 1 0 1 good\n")
        .with("b.ctm", "m 1 3 1 there\n");
    for hypothesis in ["hyp.txt", "-", "hyp.stm", "both.ctm", "a.ctm b.ctm"] {
        for metric in ["cp", "tcp --collar 0.5"] {
            let arguments = format!("meeting ref.txt {hypothesis} --json --metric {metric}");
            assert_eq!(folder.run(&arguments).sdin(), [0, 1, 0, 4], "{arguments}");
        }
    }
}

#[test]
fn a_session_on_one_side_is_never_dropped_silently() {
    let folder = files("m 1 a 0 1 x\nn 1 a 0 1 y\n", "m 1 a 0 1 x\n");
    let run = |options| folder.run(&format!("meeting ref.txt hyp.txt {options}"));
    run("").refuses(&["session \"n\" has no hypothesis"]);
    assert_eq!(
        value_of(run("--missing skip").text(), "Skipped, only in REF"),
        "1"
    );
    assert_eq!(run("--missing empty --json").sdin(), [0, 1, 0, 2]);
}

#[test]
fn bad_input_is_refused_with_its_place() {
    for (hypothesis, parts) in [
        (
            "m 1 a 0 1 x\nm 1 a 3 2 y\n",
            ["hyp.txt, line 2", "before its start"],
        ),
        (
            "m 1 a 0 1 ignore_time_segment_in_scoring",
            ["hyp.txt, line 1", "unscored"],
        ),
        (
            r#"[{"session_id": "m", "words": ""}]"#,
            ["hyp.txt, segment 1", "no speaker"],
        ),
        (
            r#"[{"session_id": "m", "speaker": "a"}]"#,
            ["hyp.txt, segment 1", "`words`"],
        ),
        (r#"{"m": []}"#, ["hyp.txt", "JSON list"]),
    ] {
        files(STM, hypothesis)
            .run("meeting ref.txt hyp.txt")
            .refuses(&parts);
    }
    files("", STM)
        .run("meeting ref.txt hyp.txt")
        .refuses(&["no segments"]);
    files(STM, STM)
        .run("meeting ref.txt hyp.txt hyp.txt")
        .refuses(&["named twice"]);
}

#[test]
fn names_stay_text() {
    let stm = "m\u{1b}[2J 1 a\u{1b}[2J 0 1 x\n";
    let outcome = files(stm, stm).run("meeting ref.txt hyp.txt");
    assert!(outcome.text().contains("a\\u001b[2J") && !outcome.text().contains('\u{1b}'));
}

#[test]
fn a_stored_report_repeats_its_config_and_options() {
    let folder = files("m 1 ann 0.0 1.0 Yes no\n", "m 1 x 3.0 4.0 yes no\n");
    let run = |folder: &crate::run::Folder, options: &str| {
        folder.run(&format!("meeting ref.txt hyp.txt --json {options}"))
    };
    let first = run(&folder, "--preset raw --metric tcp --collar 1");
    assert_eq!(first.sdin(), [0, 2, 2, 2]);
    let folder = folder.with("stored.json", first.text());
    assert_eq!(run(&folder, "--config stored.json").text(), first.text());
    assert_eq!(
        run(&folder, "--config stored.json --metric cp").sdin(),
        [1, 0, 0, 2]
    );
}

#[test]
fn spaces_around_a_name_make_no_other_session_or_speaker() {
    let hypothesis = r#"[{"session_id": "m", "speaker": "x", "words": "yes"},
        {"session_id": " m ", "speaker": "x ", "words": "no"}]"#;
    let folder = files("m 1 ann 0.0 1.0 yes no\n", hypothesis);
    assert_eq!(
        folder.run("meeting ref.txt hyp.txt --json").sdin(),
        [0, 0, 0, 2]
    );
    let other = files("n 1 ann 0.0 1.0 yes no\n", hypothesis);
    other
        .run("meeting ref.txt hyp.txt")
        .refuses(&["pass --missing"]);
}

#[test]
fn alternatives_count_as_they_do_in_score() {
    let folder = files("", "")
        .with(
            "ref.stm",
            "m 1 ann 0 2 { good / fine } morning { uh / @ }\n",
        )
        .with("hyp.ctm", "m 1 0 1 fine\nm 1 1 1 morning\n");
    for command in ["score", "meeting"] {
        let run = |options| folder.run(&format!("{command} ref.stm hyp.ctm --json {options}"));
        run("").refuses(&["ref.stm, line 1", "{ good / fine }", "--alternatives"]);
        assert_eq!(run("--alternatives").sdin(), [0, 0, 0, 2]);
        assert_eq!(
            run("--alternatives --convention sclite").sdin(),
            [0, 0, 0, 2]
        );
        assert_eq!(
            run("--alternatives=false --preset raw").sdin(),
            [0, 9, 0, 11]
        );
    }
}

#[test]
fn meetings_and_streams_take_a_number_of_threads() {
    let log = r#"{"id": "u", "time": 1, "text": "a", "final": true, "reference": "a b"}"#;
    let folder = files(STM, STM).with("log.jsonl", log);
    for command in ["meeting ref.txt hyp.txt", "stream log.jsonl"] {
        let threaded = folder.run(&format!("{command} --threads 2"));
        assert_eq!(threaded.text(), folder.run(command).text());
    }
}
