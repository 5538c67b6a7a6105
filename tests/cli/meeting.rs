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
            "m A 0 1 good 0.9 lex x\nm B 1 1 morning NA lex x\nm A 3 1 there <NA> lex y\n",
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
        (r#"{"id": "m", "text": "x"}"#, ["hyp.txt", "--join-by"]),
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

const TWO_SPEAKERS: &str = "m 1 ann 0.0 2.0 good morning\nm 1 bob 2.0 4.0 hi\n";

#[test]
fn a_ctm_that_names_no_speakers_is_one_speaker() {
    let (first, second) = (
        "m A 0.0 1 good 1 lex NA\nm A 1.0 1 morning\n",
        "m B 2.0 1 hi 1 lex NA\n",
    );
    let folder = files(TWO_SPEAKERS, format!("{first}{second}"))
        .with("each/a.ctm", first)
        .with("each/b.ctm", second);
    let joined = folder.run("meeting ref.txt hyp.txt --json");
    assert_eq!(joined.sdin(), [0, 1, 1, 3]);
    assert!(
        joined.stderr.contains("hyp.txt is one speaker"),
        "{joined:?}"
    );
    for hypothesis in ["each", "each/a.ctm each/b.ctm"] {
        let parted = folder.run(&format!("meeting ref.txt {hypothesis} --json"));
        assert_eq!((parted.sdin(), &*parted.stderr), ([0, 0, 0, 3], ""));
    }
}

#[test]
fn the_options_that_messages_name_put_things_right() {
    let table = "call,speaker,start,end,text\nm,x,0,2,good morning\nm,y,2,4,hi\n";
    let folder = files(
        TWO_SPEAKERS,
        b"m 1 x 0.0 2.0 good morning\nm 1 y 2.0 4.0 h\xe9\n",
    )
    .with("hyp.csv", table)
    .with("named.stm", TWO_SPEAKERS.replace("m 1", "m.wav 1"))
    .with("merged.stm", "m.1 1 x 0 1 a\nm.2 1 x 0 1 b\n")
    .with("stm.csv", TWO_SPEAKERS);
    let run = |arguments: &str| folder.run(&format!("meeting ref.txt {arguments} --json"));
    run("hyp.txt").refuses(&["--hyp-encoding"]);
    assert_eq!(run("hyp.txt --hyp-encoding latin1").sdin(), [1, 0, 0, 3]);
    run("hyp.csv").refuses(&["--join-by"]);
    for arguments in [
        "hyp.csv --join-by call",
        "named.stm --id-pattern ^[a-z]+",
        "stm.csv --hyp-format stm",
    ] {
        assert_eq!(run(arguments).sdin(), [0, 0, 0, 3], "{arguments}");
    }
    run("merged.stm --id-pattern ^m").refuses(&["both get the id \"m\""]);
}

#[test]
fn tags_that_were_cut_are_told() {
    let outcome = files("m 1 s 0.0 1.0 a;x\n", "m 1 s 0.0 1.0 a\n").run("meeting ref.txt hyp.txt");
    assert!(
        outcome.stderr.contains("without their ;tag: 1"),
        "{outcome:?}"
    );
}

#[test]
fn a_segment_may_have_a_duration_for_its_end() {
    let table = "call,speaker,start,duration,text\nm,x,0,2,good morning\nm,y,2,2,hi\n";
    let folder = files(TWO_SPEAKERS, "").with("hyp.csv", table);
    let arguments = "meeting ref.txt hyp.csv --join-by call --metric tcp --collar 0 --json";
    assert_eq!(folder.run(arguments).sdin(), [0, 0, 0, 3]);
}

#[test]
fn a_slash_in_a_ctm_block_is_not_taken_for_a_branch() {
    let ctm =
        "m 1 * * <ALT_BEGIN>\nm 1 0.0 1 and/or\nm 1 * * <ALT>\nm 1 0.0 1 nor\nm 1 * * <ALT_END>\n";
    for (said, errors) in [("and/or", 0), ("nor", 0), ("or", 1)] {
        let outcome = files(format!("m 1 s 0.0 1.0 {said}\n"), ctm)
            .run("meeting ref.txt hyp.txt --preset raw --json");
        assert_eq!(outcome.sdin(), [errors, 0, 0, 1], "{said}");
    }
}

/// `x` has the words of both speakers. By speaker, `hi` is inserted there and `bye` stands for it.
const TWO_STREAMS: &str = "m 1 x 0 4 good morning hi\nm 1 y 9 10 <b>bye\n";

#[test]
fn segments_go_to_their_best_streams() {
    let folder = files(TWO_SPEAKERS, TWO_STREAMS);
    let run = |metric| folder.run(&format!("meeting ref.txt hyp.txt --json --metric {metric}"));
    assert_eq!(run("cp").sdin(), [1, 0, 1, 3]);
    for metric in ["orc", "tcorc --collar 1"] {
        assert_eq!(run(metric).sdin(), [0, 0, 1, 3], "{metric}");
    }
}

#[test]
fn errors_from_wrong_speakers_are_told_apart() {
    // With nobody told apart, only `bye` is wrong: one error of the two goes away.
    let report = files(TWO_SPEAKERS, TWO_STREAMS).run("meeting ref.txt hyp.txt --json");
    assert_eq!(report.json()["speaker_error_share"], 0.5);
}

#[test]
fn long_segments_are_joined_word_by_word() {
    // The words fall at 25, 75 and 50 seconds: all are right and in time, and `a` has the wrong speaker.
    let reference = "m 1 ann 20 30 a\nm 1 ann 45 55 b\nm 1 bob 70 80 c\n";
    let report = files(reference, "m 1 x 0 100 a c\nm 1 y 0 100 b\n")
        .run("meeting ref.txt hyp.txt --json --metric tcp");
    assert_eq!(report.sdin(), [0, 1, 1, 3]);
    assert_eq!(report.json()["speaker_error_share"], 1.0);
}

#[test]
fn too_many_streams_are_refused_with_the_way_out() {
    let words = "a b c d e f g h i j ".repeat(100);
    let streams = String::from_iter((0..6).map(|at| format!("m 1 s{at} 0 1000 {words}\n")));
    files(format!("m 1 ann 0 1 {words}\n"), streams)
        .run("meeting ref.txt hyp.txt --metric orc")
        .refuses(&["6 streams", "tcorc"]);
}

#[test]
fn the_page_has_each_alignment_as_text() {
    let folder = files(TWO_SPEAKERS, "m 1 x 0 2 good evening\nm 1 y 2 4 hi a<b>\n");
    let arguments = "meeting ref.txt hyp.txt --preset raw";
    let with_page = folder.run(&format!("{arguments} --html page.html"));
    assert_eq!(with_page.text(), folder.run(arguments).text());
    let page = folder.read("page.html");
    assert!(page.contains("evening") && page.contains("a&#60;b&#62;"));
}
