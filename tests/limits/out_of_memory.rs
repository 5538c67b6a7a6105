//! Each large allocation of each kind of call fails in turn. One that cannot fail aborts the test;
//! `RUST_BACKTRACE=1` then shows where it is.

use std::thread;

use werscore::{Config, Context, Counts, ErrorKind, Pair};

use crate::abi::{self, OUT_OF_MEMORY, Outcome, Rows, Text};
use crate::allocator::failing;
use crate::{listed, words};

/// Runs `attempt` for each `k` until it says that no allocation failed. Each has a new thread,
/// which has no buffers left from an earlier call.
fn for_each_allocation(attempt: impl Fn(usize) -> bool + Sync) {
    let has_failed = |k| thread::scope(|scope| scope.spawn(|| attempt(k)).join().unwrap());
    let failures = (0..).take_while(|&k| has_failed(k)).count();
    assert!(
        failures > 0,
        "the input is too small to need a large buffer"
    );
}

/// `call` gives its answer or runs out of memory, and then gives its answer on the same thread.
fn survives<T: PartialEq + Sync>(call: impl Fn() -> werscore::Result<T> + Sync) {
    let expected = call().unwrap();
    for_each_allocation(|k| {
        let (result, has_failed) = failing(k, &call);
        let answer = result.unwrap_or_else(|error| {
            assert_eq!((error.kind(), has_failed), (ErrorKind::OutOfMemory, true));
            call().unwrap()
        });
        assert!(answer == expected, "allocation {k}");
        has_failed
    });
}

/// The same through the C ABI, for a `call` that may change what `prepare` made. Failing must leave
/// that as it was, or the second try would not give what `read` sees after one alone.
fn handle_survives<H, T>(
    prepare: impl Fn() -> H + Sync,
    call: impl Fn(&H) -> Outcome<T> + Sync,
    read: impl Fn(&H, T) -> Text + Sync,
) {
    let handle = prepare();
    let expected = read(&handle, call(&handle).unwrap()).digest();
    for_each_allocation(|k| {
        let handle = prepare();
        let (result, has_failed) = failing(k, || call(&handle));
        let answer = result.unwrap_or_else(|(status, message)| {
            assert_eq!((status, has_failed), (OUT_OF_MEMORY, true), "{message}");
            call(&handle).unwrap()
        });
        assert_eq!(read(&handle, answer).digest(), expected, "allocation {k}");
        has_failed
    });
}

fn context(config: &str) -> Context {
    Context::with_threads(Config::from_json(config).unwrap(), 1).unwrap()
}

fn scores_and_aligns(config: &str, pair: Pair) {
    let context = context(config);
    survives(|| context.score_pair(pair, None));
    survives(|| context.align_pair(pair, None));
}

fn text<'a>(a: &'a str, b: &'a str) -> Pair<'a> {
    Pair::Text(a.as_bytes(), b.as_bytes())
}

#[test]
fn pairs() {
    let (a, b) = (words(9000, 11), words(9000, 13));
    scores_and_aligns("{}", text(&a, &b));
    scores_and_aligns(r#"{"convention": "kaldi"}"#, text(&a, &b));
    let tokens = [&a, &b].map(|side| Vec::from_iter(side.split(' ').map(str::as_bytes)));
    scores_and_aligns("{}", Pair::Tokens(&tokens[0], &tokens[1]));
    let ids = [11, 13].map(|period| Vec::from_iter((0..9000).map(|at| at * (at % period).min(1))));
    scores_and_aligns("{}", Pair::Ids(&ids[0], &ids[1]));
    scores_and_aligns(r#"{"ignore_ids": [7]}"#, Pair::Ids(&ids[0], &ids[1]));
}

#[test]
fn units() {
    let [a, b] =
        ["Été, 天气 ok. ", "été 天 Ok? "].map(|end| "Déjà vu, 今天很好. ".repeat(900) + end);
    let (a, b) = (format!("{a}{a}"), format!("{b}{b}"));
    for unit in ["char", "grapheme", "segment", "punctuation", "case"] {
        if unit != "segment" || cfg!(feature = "segment") {
            scores_and_aligns(&format!(r#"{{"unit": "{unit}"}}"#), text(&a, &b));
        }
    }
}

#[test]
fn presets() {
    let sentence =
        "Dr. Müller's ﬁve (big) [noise] CAFÉS cost $2.50, uh, twenty one and a half 今天 ";
    let long = sentence.repeat(500) + &"É".repeat(20_000) + " " + &"7".repeat(40_000);
    for preset in [
        "raw",
        "basic",
        "spoken",
        "whisper-en",
        "whisper-basic",
        "open-asr-en",
    ] {
        let config = format!(r#"{{"preset": "{preset}", "lang": "en", "ignore_words": ["big"]}}"#);
        let context = context(&config);
        survives(|| context.normalize(&long));
        survives(|| context.align(&long, sentence));
    }
}

#[test]
fn rules() {
    let phrases = listed(3000, |at| format!(r#""w{at} w{}""#, at + 1));
    let replaced = listed(2000, |at| format!(r#""x{at}": "y{at}""#));
    let ids = listed(9000, |at| at.to_string());
    let config = format!(
        r#"{{"ignore_words": [{phrases}], "fillers": [{phrases}], "replace": {{{replaced}}}, "ignore_ids": [{ids}]}}"#
    );
    let long = words(9000, 7);
    survives(|| Context::with_threads(Config::from_json(&config)?, 1)?.normalize(&long));
}

#[test]
fn lattices() {
    let (plain, heard) = (words(4500, 211), words(4500, 199));
    scores_and_aligns(r#"{"convention": "sclite"}"#, text(&plain, &heard));
    let marked = plain.replace("x2", "{ a / b c / @ } (uh) th- x2");
    let markup = r#"{"alternatives": true, "optional_words": true, "fragments": true}"#;
    scores_and_aligns(markup, text(&marked, &heard));
    scores_and_aligns(
        r#"{"compounds": true}"#,
        text(&plain.replace("x", "w "), &heard),
    );
}

#[test]
fn batches_and_nbest() {
    let texts = [
        words(9000, 11),
        words(9000, 13),
        words(9000, 17),
        words(9, 2),
    ];
    let pair = |at: usize| Ok(text(&texts[0], &texts[at + 1]));
    for threads in [1, 2] {
        let context = Context::with_threads(Config::default(), threads).unwrap();
        survives(|| context.score_batch(3, pair, None, None));
        survives(|| {
            let mut each = [Counts::default(); 3];
            Ok((context.score_nbest(3, pair, &mut each, None)?, each))
        });
    }
}

fn analysis() -> String {
    let (phrases, weights) = (
        listed(1500, |at| format!(r#""w{at} and""#)),
        listed(900, |at| format!(r#""x{at}": {at}"#)),
    );
    format!(
        r#"{{"slices": ["speaker", "length"], "draws": 100, "top": 5000, "long_run": 2, "classes": ["numbers"],
            "keywords": {{"names": [{phrases}]}}, "weights": {{{weights}}}}}"#
    )
}

fn rows(error: &str) -> Rows {
    Rows::new(2100, |at| {
        let metadata = format!(r#"{{"id": "u{at}", "fields": {{"speaker": "s{at}"}}}}"#);
        [format!("w{at} and"), format!("x{at} and{error}"), metadata]
    })
}

fn evaluation(analysis: &str) -> abi::Evaluation {
    let words = listed(1500, |at| format!(r#""z{at}""#));
    let context = abi::Context::new(&format!(r#"{{"lang": "en", "ignore_words": [{words}]}}"#));
    let evaluation = context.unwrap().evaluation(analysis).unwrap();
    evaluation
        .add("a b", "a c", r#"{"fields": {"speaker": "first"}}"#)
        .unwrap();
    evaluation
}

const LISTS: &str =
    r#"{"slices": ["speaker", "length"], "draws": 100, "top": 5000, "long_run": 2}"#;

#[test]
fn making_an_evaluation() {
    let analysis = analysis();
    handle_survives(
        || abi::Context::new(r#"{"lang": "en"}"#).unwrap(),
        |context| context.evaluation(&analysis),
        |_, evaluation| {
            let metadata = r#"{"fields": {"speaker": "first"}}"#;
            evaluation.add("w7 and x8", "w7 and", metadata).unwrap();
            evaluation.report().unwrap()
        },
    );
}

#[test]
fn adding_and_merging() {
    let (analysis, rows) = (analysis(), rows(" so on"));
    let report = |evaluation: &abi::Evaluation, ()| evaluation.report().unwrap();
    for analysis in [LISTS, r#"{"slices": ["speaker"], "draws": 0, "top": 0}"#] {
        handle_survives(|| evaluation(analysis), |it| it.add_rows(&rows), report);
    }
    let huge = "é".repeat(20_000);
    let (a, b) = (
        format!("e\u{301}  {huge} {}", words(4500, 2)),
        words(4500, 3),
    );
    let own = listed(1500, |at| format!(r#""w{at}""#));
    let metadata = format!(r#"{{"id": "{huge}", "keywords": {{"own": [{own}]}}}}"#);
    handle_survives(
        || evaluation(&analysis),
        |it| it.add(&a, &b, &metadata),
        report,
    );
    let both = || {
        let other = evaluation(LISTS);
        other.add_rows(&rows).and(other.add(&huge, "", "")).unwrap();
        (evaluation(LISTS), other)
    };
    handle_survives(both, |it| it.0.merge(&it.1), |it, ()| report(&it.0, ()));
}

#[test]
fn reports_and_comparisons() {
    // The handles are only read, so one pair serves all attempts.
    struct Systems([abi::Evaluation; 2]);
    // SAFETY: the header lets threads share an evaluation.
    unsafe impl Sync for Systems {}
    let systems = Systems(["", " so on"].map(|error| {
        let evaluation = evaluation(&analysis());
        evaluation.add_rows(&rows(error)).unwrap();
        evaluation
    }));
    handle_survives(|| &systems, |it| it.0[1].report(), |_, text| text);
    handle_survives(|| &systems, |it| it.0[0].compare(&it.0[1]), |_, text| text);
}

#[test]
fn streams() {
    let (said, heard) = (words(4500, 11), words(4500, 13));
    let times = format!(
        r#"{{"word_ends": [{}]}}"#,
        listed(4500, |at| at.to_string())
    );
    let begun = || {
        let stream = abi::Context::new("").unwrap().stream();
        stream.push("u", &said[..900], 1.0, false).unwrap();
        stream
    };
    let report = |stream: &abi::Stream, ()| stream.report().unwrap();
    handle_survives(begun, |it| it.push("u", &heard, 2.0, false), report);
    handle_survives(begun, |it| it.set_reference("u", &said, &times), report);
    let full = || {
        let stream = begun();
        stream.push("u", &heard, 2.0, true).unwrap();
        stream.set_reference("u", &said, &times).unwrap();
        (0..1500).for_each(|id| stream.push(&id.to_string(), "a", 1.0, false).unwrap());
        stream
    };
    handle_survives(full, |it| it.report(), |_, text| text);
}

#[test]
fn meetings() {
    let segment = |session: usize, speaker: usize, words: &str| {
        format!(
            r#"{{"session_id": {session}, "speaker": {speaker}, "words": "{words}", "start_time": 0, "end_time": 900}}"#
        )
    };
    let [a, b] = [11, 13].map(|period| {
        let long = segment(0, 0, &words(6000, period).replace(' ', "\\n"));
        let many = listed(70, |at| segment(1, at, &format!("w{at} x{period}")));
        format!(
            "[{long},{many},{}]",
            listed(400, |at| segment(2 + at, 0, "a"))
        )
    });
    for options in ["", r#"{"metric": "tcp"}"#] {
        let context = || abi::Context::new("").unwrap();
        handle_survives(context, |it| it.meeting(&a, &b, options), |_, text| text);
    }
}
