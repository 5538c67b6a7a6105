//! cpWER and tcpWER. The oracle tests compare many more with meeteval.

use rand::prelude::*;
use werscore::{
    Config, Context, ErrorKind, Job, MAX_SPEAKERS, MeetingOptions, MeetingReport, Result, Segment,
    Side,
};

use crate::{context, sdin};

const TCP: &str = r#"{"metric": "tcp", "collar": 0}"#;

fn says<'a>(speaker: &'a str, words: &'a str) -> Segment<'a> {
    Segment::new("s", speaker, words)
}

fn score(config: &str, options: &str, a: &[Segment], b: &[Segment]) -> Result<MeetingReport> {
    context(config).score_meetings(a, b, &MeetingOptions::from_json(options)?, None)
}

#[test]
fn speakers_are_paired_and_the_rest_are_missed_or_false_alarms() {
    let three = [says("ann", "a b c"), says("bob", "d e"), says("eve", "f")];
    let two = [says("1", "D, e!"), says("2", "a x c")];
    let report = score("{}", "", &three, &two).unwrap();
    let pairs = report.sessions[0].pairs.iter();
    let partners: Vec<_> = pairs.map(|pair| pair.hypothesis.as_deref()).collect();
    assert_eq!(partners, [Some("2"), Some("1"), None]);
    assert_eq!(sdin(report.totals), [1, 1, 0, 6]);
    assert_eq!((report.speakers.scored, report.speakers.missed), (3, 1));
    assert_eq!((&*report.metric, report.totals.utterances), ("cpWER", 1));

    let report = score("{}", "", &two, &three).unwrap();
    assert_eq!(sdin(report.totals), [1, 0, 1, 5]);
    assert_eq!(
        (report.speakers.missed, report.speakers.false_alarms),
        (0, 1)
    );
}

#[test]
fn pairings_that_tie_go_by_hits_whatever_their_names() {
    // Both pairings have 4 errors, but only "a b" with "b z" has a hit.
    for [x, y] in [["1", "2"], ["2", "1"]] {
        let reference = [says("ann", "a b"), says("bob", "c d")];
        let hypothesis = [says(x, "b z"), says(y, "y y")];
        let report = score("{}", "", &reference, &hypothesis).unwrap();
        assert_eq!(sdin(report.totals), [2, 1, 1, 4]);
    }
}

#[test]
fn the_pairing_is_the_best_even_where_word_counts_mislead() {
    // Every speaker has the same words, so no pair can be ruled out without aligning it.
    let mut random = StdRng::seed_from_u64(1);
    let mut words: Vec<String> = (0..30).map(|word| word.to_string()).collect();
    let mut shuffled = |_| {
        words.shuffle(&mut random);
        words.join(" ")
    };
    let texts: Vec<String> = (0..40).map(&mut shuffled).collect();
    let names: Vec<String> = (0..40).map(|name| name.to_string()).collect();
    let side = |shift: usize| {
        Vec::from_iter((0..40).map(|at| says(&names[at], &texts[(at + shift) % 40])))
    };
    let report = score("{}", "", &side(0), &side(17)).unwrap();
    assert_eq!(sdin(report.totals), [0, 0, 0, 1200]);
}

#[test]
fn segments_are_joined_in_order_of_their_start() {
    let reference = [
        says("ann", "c").at(2.0, 3.0),
        says("ann", "a").at(0.0, 9.0),
        says("ann", "b").at(0.0, 1.0),
    ];
    let report = score("{}", "", &reference, &[says("1", "a b c")]).unwrap();
    assert_eq!(report.totals.errors(), 0);
    let report = score(r#"{"unit": "char"}"#, "", &reference, &[says("1", "a b c")]).unwrap();
    assert_eq!(
        (&*report.metric, sdin(report.totals)),
        ("cpCER", [0, 0, 0, 5])
    );
}

#[test]
fn words_that_only_touch_do_not_pair() {
    // The hypothesis word is the point 0.1, and 0.1 + 0.2 is past 0.3 in binary.
    let (reference, hypothesis) = (
        [says("ann", "a").at(0.3, 1.0)],
        [says("1", "a").at(0.0, 0.2)],
    );
    for (collar, errors) in [(0.2, 2), (0.200001, 0)] {
        let options = format!(r#"{{"metric": "tcp", "collar": {collar}}}"#);
        let report = score("{}", &options, &reference, &hypothesis).unwrap();
        assert_eq!(report.totals.errors(), errors);
    }
}

#[test]
fn time_is_shared_by_the_characters_of_normalised_words() {
    // "éé" has the first half of the segment, and "bb" the second.
    let reference = [says("ann", "[noise] ÉÉ!!! bb").at(0.0, 4.0)];
    for (time, counts) in [
        (1.9, [1, 1, 0, 2]),
        (2.0, [0, 2, 1, 2]),
        (2.1, [0, 1, 0, 2]),
    ] {
        let report = score("{}", TCP, &reference, &[says("1", "bb").at(time, time)]).unwrap();
        assert_eq!((sdin(report.totals), report.tags_removed), (counts, 1));
    }
}

#[test]
fn a_session_on_one_side_is_refused_or_named() {
    let (both, one) = (
        [says("a", "x"), Segment::new("t", "a", "y z")],
        [says("a", "x")],
    );
    let (empty, skip) = (r#"{"missing": "empty"}"#, r#"{"missing": "skip"}"#);
    for (options, a, b) in [
        ("", &both[..], &one[..]),
        ("", &one, &both),
        (empty, &one, &both),
    ] {
        let error = score("{}", options, a, b).unwrap_err();
        assert!(error.cause().contains("session \"t\" has no"));
    }
    let report = score("{}", empty, &both, &one).unwrap();
    assert_eq!(
        (sdin(report.totals), report.speakers.missed),
        ([0, 2, 0, 3], 1)
    );
    assert_eq!(report.without_hypothesis, ["t"]);
    let report = score("{}", skip, &one, &both).unwrap();
    assert_eq!(sdin(report.totals), [0, 0, 0, 1]);
    assert_eq!(report.without_reference, ["t"]);
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    for (config, options, name) in [
        (r#"{"optional_words": true}"#, "", "optional_words"),
        (r#"{"fragments": true}"#, "", "fragments"),
        (r#"{"compounds": true}"#, "", "compounds"),
        (r#"{"reference_separator": "|"}"#, "", "reference_separator"),
        (r#"{"unit": "case"}"#, "", "unit case"),
        ("{}", r#"{"collar": 1}"#, "needs the metric tcp"),
        ("{}", r#"{"metric": "tcp", "collar": -1}"#, "collar -1"),
        ("{}", r#"{"colar": 1}"#, "colar"),
    ] {
        let error = score(config, options, &[], &[]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidConfig);
        assert!(error.cause().contains(name), "{error}");
    }
}

#[test]
fn a_bad_segment_is_named() {
    let good = says("a", "x").at(0.0, 1.0);
    for (options, bad) in [
        (TCP, says("b", "x")),
        ("", says("a", "x")),
        ("", says("a", "x").at(2.0, 1.0)),
        ("", says("a", "x").at(f64::NAN, 1.0)),
        ("", says("a", "x").at(0.0, 1e300)),
    ] {
        let hypothesis = [good.clone(), bad];
        let error = score("{}", options, &hypothesis[..1], &hypothesis).unwrap_err();
        assert_eq!(
            (error.side(), error.item()),
            (Some(Side::Hypothesis), Some(1))
        );
    }
}

#[test]
fn the_most_speakers_are_scored_on_threads_under_a_job() {
    let names: Vec<String> = (0..=MAX_SPEAKERS).map(|name| name.to_string()).collect();
    let texts: Vec<String> = names.iter().map(|name| format!("i am {name}")).collect();
    let reference = Vec::from_iter(names.iter().zip(&texts).map(|(a, b)| says(a, b)));
    let (most, texts) = (
        &reference[..MAX_SPEAKERS],
        texts[..MAX_SPEAKERS].iter().rev(),
    );
    let hypothesis = Vec::from_iter(names.iter().zip(texts).map(|(a, b)| says(a, b)));
    let (context, job) = (
        Context::with_threads(Config::default(), 3).unwrap(),
        Job::new(),
    );
    let run = |a| context.score_meetings(a, &hypothesis, &MeetingOptions::default(), Some(&job));
    assert_eq!(sdin(run(most).unwrap().totals), [0, 0, 0, 3000]);
    assert_eq!(job.progress(), 1.0);
    assert_eq!(
        run(&reference).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
    job.cancel();
    assert_eq!(run(most).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_wrongly_typed_field_names_its_segment() {
    let good = r#"{"session_id": "s", "speaker": "a", "words": "x"}"#;
    for (bad, cause) in [
        (
            r#"{"session_id": "s", "words": null}"#,
            "words must be a string, not null",
        ),
        (
            r#"{"session_id": "s", "words": "\ud83d x"}"#,
            "half of a surrogate pair",
        ),
        (
            r#"{"session_id": [], "words": ""}"#,
            "a string or an integer",
        ),
        (
            r#"{"session_id": "s", "words": "", "end_time": true}"#,
            "a time in seconds",
        ),
        (r#"{"session_id": "s"}"#, "missing field `words`"),
        ("7", "a segment"),
    ] {
        let error = Segment::from_seglst(&format!("[{good}, {good}, {bad}, {good}]")).unwrap_err();
        assert_eq!(
            (error.kind(), error.item()),
            (ErrorKind::InvalidArgument, Some(2))
        );
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn long_escaped_words_are_read_whole() {
    let (written, meant) = (r#"\ud83d\ude00é\\u\"\u00e9\n"#, "😀é\\u\"é\n");
    for shift in 0..written.len() {
        let lead = "x".repeat(shift);
        let json = format!(
            r#"[{{"session_id": 1, "words": "{lead}{}"}}]"#,
            written.repeat(400)
        );
        let segments = Segment::from_seglst(&json).unwrap();
        assert_eq!(segments[0].words, lead + &meant.repeat(400));
    }
}

const ALTERNATIVES: &str = r#"{"alternatives": true}"#;

#[test]
fn alternatives_stay_inside_a_segment_and_have_no_times() {
    let split = [says("ann", "a"), says("ann", "{ b /"), says("ann", "c }")];
    let error = score(ALTERNATIVES, "", &split, &[says("1", "a")]).unwrap_err();
    assert_eq!(
        (error.kind(), error.item()),
        (ErrorKind::InvalidMarkup, Some(1))
    );

    let timed = |words| [says("ann", words).at(0.0, 1.0)];
    let error = score(ALTERNATIVES, TCP, &timed("{ a / b }"), &timed("a")).unwrap_err();
    assert!(error.cause().contains("metric cp"), "{error}");
    let plain = score(ALTERNATIVES, TCP, &timed("a@b"), &timed("a@b")).unwrap();
    assert_eq!(plain.totals.errors(), 0);
}

#[test]
fn alternatives_give_the_best_of_all_pairings_of_joined_texts() {
    let mut rng = StdRng::seed_from_u64(7);
    let pieces = [
        "a",
        "b",
        "c c",
        "{ a / b c }",
        "{ c / @ }",
        "{ b / { a a / @ } }",
    ];
    let orders = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let names = ["x", "y", "z"];
    for config in [ALTERNATIVES, r#"{"alternatives": true, "unit": "char"}"#] {
        let context = context(config);
        for _ in 0..300 {
            // Only the references have alternatives, so the ranking fixes all the counts.
            let [reference, hypothesis] = [&pieces[..], &pieces[..3]].map(|pieces| {
                let speakers = &names[..rng.random_range(1..=3)];
                let mut turn = || {
                    says(
                        speakers.choose(&mut rng).unwrap(),
                        pieces.choose(&mut rng).unwrap(),
                    )
                };
                [(); 6].map(|()| turn())
            });
            let joined = |side: &[Segment], speaker: usize| {
                let own = side
                    .iter()
                    .filter(|turn| turn.speaker.as_deref() == Some(names[speaker]));
                own.map(|turn| &*turn.words).collect::<Vec<_>>().join(" ")
            };
            let totals = orders.map(|order| {
                let pair = |at: usize| {
                    context.score(&joined(&reference, at), &joined(&hypothesis, order[at]))
                };
                (0..3).map(|at| pair(at).unwrap()).sum::<werscore::Counts>()
            });
            let best = totals.into_iter().min_by_key(|counts| {
                (
                    counts.errors(),
                    std::cmp::Reverse((counts.hits, counts.reference_length())),
                )
            });
            let report =
                context.score_meetings(&reference, &hypothesis, &MeetingOptions::default(), None);
            assert_eq!(
                sdin(report.unwrap().totals),
                sdin(best.unwrap()),
                "{reference:?} {hypothesis:?}"
            );
        }
    }
}
