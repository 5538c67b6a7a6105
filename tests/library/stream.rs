//! Streaming figures against cases worked out by hand.

use std::sync::Arc;

use werscore::{Delay, Stream, StreamTimes};

use crate::{context, sdin};

fn stream(config: &str) -> Stream {
    Stream::new(Arc::new(context(config)))
}

/// Pushes the results of one utterance, of which the last is final.
fn play(stream: &Stream, id: &str, results: &[(f64, &str)]) {
    for (index, &(seconds, text)) in results.iter().enumerate() {
        stream
            .push(id, text, seconds, index + 1 == results.len())
            .unwrap();
    }
}

fn ends(word_ends: &[f64]) -> StreamTimes {
    StreamTimes {
        word_ends: word_ends.to_vec(),
        ..StreamTimes::default()
    }
}

fn figures(delay: Option<Delay>) -> (u64, [f64; 4]) {
    let delay = delay.unwrap();
    (delay.count, [delay.mean, delay.p50, delay.p90, delay.max])
}

#[test]
fn a_change_withdraws_every_word_from_there_on() {
    let stream = stream("{}");
    let results = [
        (0.25, ""),
        (0.5, "wreck"),
        (1.0, "wreck a nice"),
        (1.5, "recognise"), // withdraws 3
        (2.0, "recognise peach now"),
        (2.5, "recognise speech now"), // withdraws 2, though "now" comes back
        (3.0, "Recognise speech."),    // withdraws 1
    ];
    play(&stream, "a", &results);
    play(&stream, "b", &[(1.0, "good"), (2.0, "Good day!")]);
    let report = stream.report(None).unwrap();
    let all = report.stability;
    assert_eq!(
        [
            all.utterances,
            all.updates,
            all.revisions,
            all.withdrawn_words,
            all.final_words
        ],
        [2, 9, 3, 6, 4]
    );
    assert_eq!(
        (all.withdrawn_rate, all.revisions_per_utterance),
        (Some(1.5), Some(1.5))
    );
    assert_eq!(
        figures(report.delays.first_word),
        (2, [0.75, 0.5, 1.0, 1.0])
    );
    assert_eq!(
        figures(report.delays.final_result),
        (2, [2.5, 2.0, 3.0, 3.0])
    );
    assert_eq!(
        (report.rate, report.delays.word, report.timing),
        (None, None, None)
    );
    assert_eq!(report.without_reference, ["a", "b"]);
}

#[test]
fn tokens_are_those_of_the_config() {
    for (config, before, after, withdrawn) in [
        ("{}", "good day", "Good day", 0),
        (r#"{"preset":"raw"}"#, "good day", "Good day", 2),
        ("{}", "今天天汽", "今天天气很好", 1),
        (r#"{"unit":"char"}"#, "cart", "cat", 2),
    ] {
        let stream = stream(config);
        play(&stream, "a", &[(1.0, before), (2.0, after)]);
        assert_eq!(
            stream.report(None).unwrap().stability.withdrawn_words,
            withdrawn,
            "{after}"
        );
    }
}

#[test]
fn a_word_is_timed_from_its_end_until_it_stands() {
    let stream = stream("{}");
    let times = StreamTimes {
        audio_seconds: Some(4.0),
        processing_seconds: Some(1.0),
        ..ends(&[0.5, 0.75, 1.5, 2.0, 2.5, 3.0])
    };
    stream
        .set_reference("a", "a [noise] well-known red fox ran", times)
        .unwrap();
    let results = [
        (0.25, "a"),
        (1.75, "a well gnome"),
        (2.5, "a well known bed"),
        (4.5, "a well known bed um fox"),
    ];
    play(&stream, "a", &results);
    let report = stream.report(None).unwrap();
    // "bed um fox" for "red fox ran" keeps the hit, at the same three errors.
    assert_eq!(sdin(report.totals), [1, 1, 1, 6]);
    // a: -0.25; well: 0.25; known: 1; fox: 2.
    assert_eq!(figures(report.delays.word), (4, [0.75, 0.25, 2.0, 2.0]));
    assert_eq!(figures(report.delays.final_after_audio), (1, [0.5; 4]));
    assert_eq!(figures(report.delays.final_after_speech), (1, [1.5; 4]));
    assert_eq!(report.timing.unwrap().real_time_factor, Some(0.25));
}

#[test]
fn a_number_ends_with_its_last_word() {
    let stream = stream(r#"{"preset":"spoken","lang":"en"}"#);
    stream
        .set_reference("a", "25 cats", ends(&[1.0, 1.5]))
        .unwrap();
    play(&stream, "a", &[(2.0, "twenty five dogs")]);
    let (_, delays) = figures(stream.report(None).unwrap().delays.word);
    assert_eq!(delays, [1.0; 4]);
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let stream = stream("{}");
    for second in 1..=20 {
        play(&stream, &second.to_string(), &[(f64::from(second), "hi")]);
    }
    assert_eq!(
        figures(stream.report(None).unwrap().delays.first_word),
        (20, [10.5, 10.0, 18.0, 20.0])
    );
}

#[test]
fn interleaving_and_late_references_change_nothing() {
    let (apart, mixed) = (stream("{}"), stream("{}"));
    apart.set_reference("a", "x y", ends(&[0.1, 0.2])).unwrap();
    play(&apart, "a", &[(0.3, "z"), (0.7, "x y")]);
    play(&apart, "b", &[(0.1, "p"), (0.9, "p q")]);
    mixed.push("b", "p", 0.1, false).unwrap();
    mixed.push("a", "z", 0.3, false).unwrap();
    mixed.push("b", "p q", 0.9, true).unwrap();
    mixed.report(None).unwrap();
    mixed.push("a", "x y", 0.7, true).unwrap();
    mixed.set_reference("a", "x y", ends(&[0.1, 0.2])).unwrap();
    assert_eq!(mixed.report(None).unwrap(), apart.report(None).unwrap());
}

#[test]
fn incomplete_utterances_are_named() {
    let stream = stream("{}");
    stream.set_reference("cut", "one two", ends(&[])).unwrap();
    stream.push("cut", "one", 1.0, false).unwrap();
    stream
        .set_reference("lost", "three four five", ends(&[]))
        .unwrap();
    play(&stream, "stray", &[(1.0, "six")]);
    let report = stream.report(None).unwrap();
    assert_eq!(sdin(report.totals), [0, 4, 0, 5]);
    assert_eq!(report.without_final, ["cut"]);
    assert_eq!(report.without_results, ["lost"]);
    assert_eq!(report.without_reference, ["stray"]);
    assert_eq!(report.delays.final_result.unwrap().count, 1);
}

#[test]
fn a_refused_call_changes_nothing() {
    let stream = stream("{}");
    stream.push("open", "a", 2.0, false).unwrap();
    play(&stream, "done", &[(1.0, "a")]);
    stream.set_reference("done", "a", ends(&[])).unwrap();
    let before = stream.report(None).unwrap();
    let negative = StreamTimes::from_json(r#"{"audio_seconds":-1}"#).unwrap();
    for (outcome, cause) in [
        (
            stream.push("open", "b", 1.0, false),
            "at 1 s follows one at 2 s",
        ),
        (stream.push("done", "b", 3.0, true), "after the final one"),
        (stream.push("new", "b", f64::NAN, true), "not NaN"),
        (stream.push("new", "b", 1.8e9, true), "not 1800000000"),
        (stream.set_reference("done", "b", ends(&[])), "already has"),
        (
            stream.set_reference("new", "a b", ends(&[1.0])),
            "1 word_ends",
        ),
        (
            stream.set_reference("new", "a b", ends(&[2.0, 1.0])),
            "back in time",
        ),
        (stream.set_reference("new", "a", negative), "audio_seconds"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
    assert_eq!(stream.report(None).unwrap(), before);
    assert_eq!(StreamTimes::from_json("").unwrap(), StreamTimes::default());
    assert!(StreamTimes::from_json(r#"{"ends":[]}"#).is_err());
}
