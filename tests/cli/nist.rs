//! trn, stm, ctm and SegLST in `score`, `align` and `compare`.

use serde_json::{Value, json};

use crate::real_data::{data, run_in};
use crate::run::{Outcome, files};

const STM: &str = ";; a call\n\
    call A ann 0.0 2.0 <o,f> good morning\n\
    call A bob 2.5 4.0 <o,m> hello there ann\n";
const CTM: &str = "call A 0.1 0.4 good 0.9\ncall A 0.6 0.5 evening 0.4\n\
    call A 2.6 0.3 hello 1.0\ncall A 3.4 0.4 ann 1.0\n";
const SEGLST: &str = r#"[
    {"session_id": "call", "speaker": "bob", "start_time": 2.5, "end_time": 4, "words": "hello there ann"},
    {"session_id": "call", "speaker": "ann", "start_time": 0, "end_time": 2, "words": "good morning"}
]"#;
/// "evening" for "morning", and no "there".
const COUNTS: [u64; 4] = [1, 1, 0, 5];

/// Each speaker with their errors, by name.
fn speakers(outcome: &Outcome) -> Value {
    let report = outcome.json();
    let slices = report["slices"]["speaker"].as_array().unwrap().iter();
    let errors = |slice: &Value| slice["counts"]["errors"].clone();
    let named = slices.map(|slice| (slice["value"].as_str().unwrap().to_owned(), errors(slice)));
    Value::Object(named.collect())
}

#[test]
fn trn_is_paired_by_id_with_trn_or_kaldi_text() {
    let trn = ";; note\ngood morning (ann-1)\nhello there ann (bob-1)\n (bob-2)";
    for hypothesis in [
        "(bob-2)\r\nhello ann (BOB-1)\r\ngood evening (ann-1)\r\n",
        "ann-1 good evening\nbob-1 hello ann\nbob-2\n",
    ] {
        let outcome = files(trn, hypothesis).score("--slice speaker");
        assert_eq!(outcome.sdin(), COUNTS);
        assert_eq!(outcome.json()["format"], "trn");
        assert_eq!(speakers(&outcome), json!({"ann": 1, "bob": 1}));
    }
    let broken = files(trn, "a (ann-1)\nb (bob-1)\nc\n");
    broken
        .score("")
        .refuses(&["hyp.txt, line 3", "parentheses"]);
    let short = files(trn, "a (ann-1)\nb (bob-1)\n");
    short.score("").refuses(&["ref.txt, line 4", "bob-2"]);
}

#[test]
fn text_that_resembles_nist_formats_is_not_taken_for_them() {
    for (text, format) in [
        ("u1 5 12 7 9\nu2 8 3 4 6\n", "kaldi"),
        ("u1 so (laughs)\nu2 yes (coughs)\nu3 no (sighs)\n", "kaldi"),
        ("so (laughs)\nyes (uh-huh)\n", "lines"),
    ] {
        assert_eq!(files(text, text).score("").json()["format"], format);
    }
}

#[test]
fn a_hypothesis_is_shared_among_the_segments_of_the_reference() {
    let reversed = |text: &str| text.split_inclusive('\n').rev().collect::<String>();
    let same_segments = "call A x 0 2.0 good evening\ncall A y 2.50 4 hello ann\n";
    for (reference, hypothesis) in [
        (STM, CTM),
        (&reversed(STM), &reversed(CTM)),
        (STM, &CTM.replace("call A", "CALL a")),
        (STM, same_segments),
        (SEGLST, same_segments),
    ] {
        let outcome = files(reference, hypothesis).score("--slice speaker");
        assert_eq!(outcome.sdin(), COUNTS);
        assert_eq!(speakers(&outcome), json!({"ann": 1, "bob": 1}));
    }
    let aligned = files(STM, CTM).run("align ref.txt hyp.txt --id call_2.5-4");
    assert!(aligned.text().contains("HYP: hello ***** ann"));
}

#[test]
fn otherwise_each_recording_is_one_utterance() {
    let other_segments = "call A x 0.0 1.5 good\ncall A x 1.5 4.0 evening hello ann\n";
    let untimed = r#"[{"session_id": "call", "words": "good evening hello ann"}]"#;
    for (reference, hypothesis) in [
        (STM, other_segments),
        (STM, "call good evening hello ann\n"),
        (SEGLST, untimed),
        (SEGLST, CTM),
        ("call good morning hello there ann\n", CTM),
    ] {
        let outcome = files(reference, hypothesis).score("");
        assert_eq!(outcome.sdin(), COUNTS);
        let has_speakers = reference.contains("bob");
        assert_eq!(outcome.stderr.contains("one utterance"), has_speakers);
    }
    let channels = files("c-A a\nc-B b\n", "c A 0.1 0.1 a\nc B 0.1 0.1 x\n");
    assert_eq!(channels.score("").sdin(), [1, 0, 0, 2]);
}

#[test]
fn recordings_that_one_file_lacks_follow_the_missing_option() {
    let lacking = files(format!("{STM}more A cy 0.0 1.0 <o,f> bye now\n"), CTM);
    lacking.score("").refuses(&["ref.txt, line 4", "--missing"]);
    assert_eq!(lacking.score("--missing empty").sdin(), [1, 3, 0, 7]);
    let extra = files(STM, format!("{CTM}call B 0.0 1.0 bye\n"));
    extra.score("").refuses(&["hyp.txt, line 5", "call-B"]);
    assert_eq!(extra.score("--missing skip").sdin(), COUNTS);
    let silent = files(STM, "").score("--hyp-format ctm --missing empty");
    assert_eq!(silent.sdin(), [0, 5, 0, 5]);
}

#[test]
fn ignored_segments_are_left_out_with_a_note_or_refused() {
    let stm = format!("{STM}call A gap 4.0 9.0 <o,> IGNORE_TIME_SEGMENT_IN_SCORING\n");
    let ctm = format!("{CTM}call A 5.0 0.2 la\ncall A 6.0 0.2 la\n");
    let outcome = files(&stm, ctm).score("");
    assert_eq!(outcome.sdin(), COUNTS);
    assert!(outcome.stderr.contains("1, with 2 words"), "{outcome:?}");
    assert_eq!(files(&stm, &stm).score("").sdin(), [0, 0, 0, 5]);
    let untimed = files(&stm, "call good morning la la\n").score("");
    untimed.refuses(&["ref.txt, line 4", "ignored segment"]);
}

#[test]
fn a_first_word_in_angle_brackets_is_kept_and_a_word_tag_is_not() {
    let stm = "c A s 0.0 1.0 <unk> a;noun\nc A s 1.0 2.0 <noise> b\\;c d;\nc A s 2.0 3.0 e\n";
    let outcome = files(stm, "c <unk> a <noise> b;c d; e\n").score("--preset raw");
    assert_eq!(outcome.sdin(), [0, 0, 0, 6]);
    assert!(outcome.stderr.contains("without their ;tag: 1"));
}

#[test]
fn blocks_of_alternatives_in_a_ctm_need_no_option() {
    let ctm = "c A 1.5 0.2 now\nc A * * <ALT_BEGIN>\nc A 0.1 0.2 too\nc A * * <ALT>\n\
               c A 0.1 0.2 two\nc A * * <ALT>\nc A * * <ALT_END>\n";
    let folder = files("c A s 0.0 2.0 two now\n", ctm);
    for option in ["", "--alternatives", "--alternatives=false"] {
        assert_eq!(folder.score(option).sdin(), [0, 0, 0, 2], "{option}");
    }
}

#[test]
fn broken_lines_are_named() {
    let ctm = files(STM, format!("{CTM}call A 3,9 0.1 so\n")).score("");
    ctm.refuses(&["hyp.txt, line 5", "3,9"]);
    let stm = files(format!("{STM}call A bob 2.5 4.0 again\n"), CTM).score("");
    stm.refuses(&["line 3 and line 4"]);
    let seglst = files(SEGLST.replace("words", "text"), CTM).score("");
    seglst.refuses(&["ref.txt", "words", "line 2"]);
    let half_timed = files(SEGLST.replace("2.5", "null"), CTM).score("");
    half_timed.refuses(&["segment 1 has none"]);
}

#[test]
fn systems_in_ctm_files_are_compared() {
    let folder = files(STM, CTM).with("new.ctm", CTM.replace("evening", "morning"));
    let json = folder.run("compare ref.txt hyp.txt new.ctm --json").json();
    let errors = |system: usize| json["systems"][system]["totals"]["errors"].as_u64();
    assert_eq!([errors(0), errors(1)], [Some(2), Some(1)]);
}

#[test]
fn real_files_score_as_the_same_words_in_kaldi_text() {
    let Some(data) = data() else { return };
    let calls = data.join("earnings21");
    let call = |hypothesis| {
        let options = "--id 4320211 --missing skip --json";
        let json = run_in(&calls, &format!("align ref.txt {hypothesis} {options}")).json();
        json["alignments"][0]["counts"].clone()
    };
    assert_eq!(call("4320211.rev_kaldi.ctm"), call("hyp.rev_kaldi.txt"));
    let score = |reference| {
        let command = format!("score {reference} hyp.whisper.txt --json");
        run_in(&data.join("primock57"), &command).sdin()
    };
    assert_eq!(score("ref.seglst.json"), score("ref.txt"));
}

#[test]
fn the_files_of_sctk_give_the_counts_of_sclite() {
    let Some(data) = data() else { return };
    let options = "--preset raw --case fold --convention sclite --alternatives --json";
    // From the `Sum` row of sclite 2.4.10's `rsum` report.
    for (pair, expected) in [
        ("lvc_ref.stm lvc_hyp.ctm", [540, 226, 171, 1779]),
        ("lvc_refe.stm lvc_hypc.ctm", [503, 212, 165, 1672]),
        ("lvc_refm.stm lvc_hypm.ctm", [9, 21, 33, 53]),
        ("csrnab.ref csrnab.hyp", [131, 12, 26, 1406]),
        ("tests.ref tests.hyp", [79, 48, 40, 266]),
    ] {
        let outcome = run_in(&data.join("sctk"), &format!("score {pair} {options}"));
        assert_eq!(outcome.sdin(), expected, "{pair}");
    }
}

#[test]
fn a_no_break_space_between_fields_is_named() {
    let folder = files("", "")
        .with("good.stm", "f A ann 0.5 2.0 a\n")
        .with("ref.stm", "f A ann 0.5\u{a0}2.0 a\n")
        .with("hyp.ctm", "f A 0.5 0.2 a\nf\u{a0}A 0.7 0.2 b\n");
    folder
        .run("score ref.stm good.stm")
        .refuses(&["ref.stm, line 1", "U+00A0"]);
    folder
        .run("score good.stm hyp.ctm")
        .refuses(&["hyp.ctm, line 2", "U+00A0"]);
}
