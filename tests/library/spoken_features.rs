//! Readings are picked wherever a pair is scored. `260` is commonly `two hundred sixty`, so it matches
//! `two sixty` only where that is so.

use std::sync::Arc;

use werscore::{
    Analysis, Evaluation, Hypotheses, MeetingOptions, Metadata, Pair, Segment, Stream, StreamTimes,
};

use crate::{context, sdin};

fn with(options: &str) -> werscore::Context {
    context(&format!(r#"{{"preset":"spoken","lang":"en"{options}}}"#))
}

#[test]
fn under_every_unit_and_convention() {
    for (options, length) in [
        (r#","unit":"word""#, 3),
        (r#","unit":"char""#, 14),
        (r#","unit":"grapheme","count_spaces":false"#, 12),
        (r#","unit":"morpheme","morpheme_marker":"+""#, 3),
        (r#","convention":"kaldi""#, 3),
        (r#","convention":"sclite""#, 3),
        (r#","compounds":true"#, 3),
        (r#","replace":{"suite":"room"}"#, 3),
    ] {
        let context = with(options);
        let counts = context.score("Room 260", "room two sixty").unwrap();
        assert_eq!(sdin(counts), [0, 0, 0, length], "{options}");
        assert_eq!(
            context.align("Room 260", "room two sixty").unwrap().counts,
            counts
        );
    }
}

#[test]
fn inside_and_between_markup() {
    let context = with(
        r#","alternatives":true,"optional_words":true,"fragments":true,"reference_separator":"||""#,
    );
    for (reference, hypothesis, expected) in [
        ("{ room / suite } 260", "suite two sixty", [0, 0, 0, 3]),
        (
            "room { 250 / 260 / @ } now",
            "room two sixty now",
            [0, 0, 0, 4],
        ),
        (
            "{ a { 250 / 260 } / b } 270",
            "a two sixty two seventy",
            [0, 0, 0, 5],
        ),
        ("room two sixty", "room { 250 / 260 }", [0, 0, 0, 3]),
        ("th- (the) 260", "that two sixty", [0, 0, 0, 3]),
        (
            "hall 250 || room 260 || bay 270",
            "room two sixty",
            [0, 0, 0, 3],
        ),
        (
            "hall two hundred sixty one || { room / bay } two sixty",
            "bay 260",
            [0, 0, 0, 3],
        ),
    ] {
        let counts = context.score(reference, hypothesis).unwrap();
        assert_eq!(sdin(counts), expected, "{reference}");
        assert_eq!(context.align(reference, hypothesis).unwrap().counts, counts);
    }
    assert!(
        context
            .score("{ 260", "two sixty")
            .unwrap_err()
            .cause()
            .contains("never closed")
    );
}

#[test]
fn a_pick_does_not_outlive_its_pair() {
    let (context, text) = (with(""), "260");
    assert_eq!(
        context.score(text, "two sixty").unwrap().reference_length(),
        2
    );
    assert_eq!(context.normalize(text).unwrap(), "two hundred sixty");
    assert_eq!(context.score(text, text).unwrap().reference_length(), 3);
}

#[test]
fn in_partial_results_and_all_pairs() {
    let context = with("");
    for (heard, covered) in [
        ("room two sixty", 3),
        ("room two hundred and", 4),
        ("room 260 is", 5),
    ] {
        let pair = Pair::Text(b"room 260 is free until 10:30", heard.as_bytes());
        assert_eq!(
            sdin(context.score_partial(pair, None).unwrap()),
            [0, 0, 0, covered],
            "{heard}"
        );
    }
    let (list, mut errors): ([&[u8]; 3], _) =
        ([b"260", b"two sixty", b"two hundred sixty"], [9; 9]);
    context
        .all_pairs(Hypotheses::Text(&list), &mut errors, None)
        .unwrap();
    assert_eq!(errors, [0, 0, 0, 0, 0, 1, 0, 1, 0]);
}

#[test]
fn in_meetings() {
    let timed = |speaker, words, start| Segment {
        start_time: Some(start),
        end_time: Some(start + 1.0),
        ..Segment::new("s", speaker, words)
    };
    let reference = [
        timed("ann", "room 260", 0.0),
        timed("bob", "it's 10:30", 1.0),
        timed("ann", "or 270", 2.0),
    ];
    let hypothesis = [
        timed("1", "room two sixty", 0.0),
        timed("2", "it is half past ten", 1.0),
        timed("1", "or two eighty", 2.0),
    ];
    for options in ["{}", r#"{"metric": "tcp", "collar": 1}"#] {
        let options = MeetingOptions::from_json(options).unwrap();
        let report = with("")
            .score_meetings(&reference, &hypothesis, &options, None)
            .unwrap();
        assert_eq!(sdin(report.totals), [1, 0, 0, 11]);
    }
}

#[test]
fn in_streams() {
    let stream = Stream::new(Arc::new(with("")));
    stream.push("a", "room", 1.0, false).unwrap();
    stream.push("a", "room 260", 2.0, false).unwrap();
    let times = StreamTimes {
        word_ends: vec![0.5, 1.0, 1.5, 2.0],
        ..StreamTimes::default()
    };
    stream
        .set_reference("a", "room two sixty now", times)
        .unwrap();
    stream.push("a", "room 260", 2.5, false).unwrap();
    stream.push("a", "room 260 now", 4.0, true).unwrap();
    let report = stream.report(None).unwrap();
    assert_eq!(sdin(report.totals), [0, 0, 0, 4]);
    assert_eq!(sdin(report.partials.totals), [0, 0, 0, 1 + 3 + 3]);
    assert_eq!(
        report.delays.word.unwrap().mean,
        (0.5 + 1.0 + 0.5 + 2.0) / 4.0
    );
}

#[test]
fn in_keywords_and_classes() {
    let analysis = Analysis::from_json(
        r#"{"keywords": {"rooms": ["room 260"]}, "classes": ["numbers", "negations"]}"#,
    );
    let evaluation = Evaluation::new(Arc::new(with("")), analysis.unwrap()).unwrap();
    let reference = "room 260 and a hall aren't free";
    let hypothesis = "room two sixty and a hall are free";
    evaluation
        .add(reference, hypothesis, Metadata::default())
        .unwrap();
    let report = evaluation.report(None).unwrap();
    let figures = ["rooms", "numbers", "negations"].map(|name| {
        let list = &report.keywords[name];
        (list.in_reference, list.correct)
    });
    assert_eq!(figures, [(1, 1), (2, 2), (1, 0)]);
}
