//! A stream's life cycle: finishing, taking, saving and merging change no report.

use std::sync::Arc;

use rand::prelude::*;
use werscore::{ErrorKind, Job, Mark, MarkKind, Side, Stream, StreamTimes};
use xxhash_rust::xxh3::xxh3_64;

use crate::{context, sdin};

const FIXTURE: &[u8] = include_bytes!("../data/state-1/stream.state");

fn stream(config: &str) -> Stream {
    Stream::new(Arc::new(context(config)))
}

fn reloaded(stream: &Stream) -> Stream {
    Stream::load(&stream.save().unwrap(), 1).unwrap()
}

/// Gives a changed state the checksum that it needs.
fn sealed(mut state: Vec<u8>) -> Vec<u8> {
    let (contents, checksum) = state.split_last_chunk_mut().unwrap();
    *checksum = xxh3_64(contents).to_le_bytes();
    state
}

/// What the fixture holds: two finished utterances, and two open ones.
fn example() -> Stream {
    let stream = stream("{}");
    let times = || StreamTimes {
        word_ends: vec![0.25, 0.75, 1.25],
        audio_seconds: Some(2.0),
        processing_seconds: Some(0.5),
    };
    stream
        .set_reference("a", "play some jazz", times())
        .unwrap();
    stream.push("a", "play sum", 1.0, false).unwrap();
    stream.push("a", "play some jazz now", 2.5, true).unwrap();
    stream.finish("a", None).unwrap();
    stream.push("stray", "hello", 0.5, false).unwrap();
    stream.finish("stray", None).unwrap();
    stream
        .set_reference("b", "call my sister", times())
        .unwrap();
    stream.push("b", "all my", 1.0, false).unwrap();
    stream.push("early", "good", 0.5, false).unwrap();
    stream.push("early", "good day", 1.5, false).unwrap();
    stream
}

enum Event {
    Result(String, f64, bool),
    Reference(String, StreamTimes),
}

impl Event {
    fn apply(&self, id: &str, stream: &Stream) {
        match self {
            Self::Result(text, seconds, is_final) => stream.push(id, text, *seconds, *is_final),
            Self::Reference(text, times) => stream.set_reference(id, text, times.clone()),
        }
        .unwrap();
    }
}

/// One utterance, which may lack a reference, results or a final result.
fn random_events(rng: &mut StdRng) -> Vec<Event> {
    let text = |rng: &mut StdRng, words: usize| {
        let words = (0..words).map(|_| *["a", "b", "two", "2", "天"].choose(rng).unwrap());
        words.collect::<Vec<_>>().join(" ")
    };
    let (results, mut seconds, mut events) = (rng.random_range(0..5), 0.0, Vec::new());
    for index in 1..=results {
        seconds += rng.random::<f64>();
        let is_final = index == results && rng.random_bool(0.8);
        events.push(Event::Result(text(rng, index), seconds, is_final));
    }
    if results == 0 || rng.random_bool(0.8) {
        let times = StreamTimes {
            word_ends: (0..4).map(|n| f64::from(n) + rng.random::<f64>()).collect(),
            audio_seconds: Some(rng.random_range(0.0..5.0)),
            processing_seconds: Some(rng.random()),
        };
        let place = rng.random_range(0..=results);
        events.insert(place, Event::Reference(text(rng, 4), times));
    }
    events
}

#[test]
fn no_order_of_finishing_saving_and_merging_changes_the_report() {
    let mut rng = StdRng::seed_from_u64(16);
    for config in ["{}", r#"{"preset":"spoken","lang":"en"}"#] {
        let (plain, mut shards) = (stream(config), [(); 3].map(|()| stream(config)));
        let ids: Vec<String> = (0..60).map(|id| id.to_string()).collect();
        let mut open = Vec::new();
        for id in &ids {
            let shard = shards.choose_mut(&mut rng).unwrap();
            for event in random_events(&mut rng) {
                event.apply(id, &plain);
                event.apply(id, shard);
                if rng.random_bool(0.2) {
                    *shard = reloaded(shard);
                }
            }
            match rng.random_bool(0.6) {
                true => shard.finish(id, None).unwrap(),
                false => open.push(id),
            }
        }
        let expected = plain.report(None).unwrap();
        ids.iter().for_each(|id| plain.finish(id, None).unwrap());
        assert_eq!(plain.report(None).unwrap(), expected);
        for _ in 0..4 {
            shards.shuffle(&mut rng);
            let all = stream(config);
            shards.iter().for_each(|shard| all.merge(shard).unwrap());
            assert_eq!(all.report(None).unwrap(), expected);
            assert_eq!(all.totals().unwrap(), expected.totals);
            open.shuffle(&mut rng);
            open.iter().for_each(|id| all.finish(id, None).unwrap());
            assert_eq!(all.save().unwrap(), plain.save().unwrap());
        }
    }
}

#[test]
fn a_state_of_format_1_opens_and_goes_on() {
    assert_eq!(example().save().unwrap(), FIXTURE);
    let stream = Stream::load(FIXTURE, 1).unwrap();
    stream.push("b", "call my sitter", 2.0, true).unwrap();
    let times = StreamTimes::default();
    stream.set_reference("early", "good night", times).unwrap();
    let report = stream.report(None).unwrap();
    assert_eq!(sdin(report.totals), [2, 0, 1, 8]);
    // "sum" and "all my" were withdrawn. Of the partial results, "hello" alone has no reference.
    assert_eq!(report.stability.withdrawn_words, 3);
    let partials = report.partials;
    assert_eq!((partials.totals.utterances, partials.unscored), (4, 1));
    assert_eq!(report.without_final, ["early", "stray"]);
}

#[test]
fn marks_are_saved() {
    let stream = stream("{}");
    let marks = vec![Mark::new(Side::Reference, MarkKind::NextReference, 3..4)];
    let times = StreamTimes::default();
    stream
        .set_marked_reference("a", "x y\nz", marks, times)
        .unwrap();
    stream.push("a", "z", 1.0, true).unwrap();
    assert_eq!(sdin(reloaded(&stream).totals().unwrap()), [0, 0, 0, 1]);
}

#[test]
fn an_id_is_used_once() {
    let ours = example();
    let before = ours.save().unwrap();
    let other = |id: &str, is_finished: bool| {
        let other = stream("{}");
        other.push("new", "x", 1.0, true).unwrap();
        other.push(id, "x", 1.0, true).unwrap();
        if is_finished {
            other.finish(id, None).unwrap();
        }
        other
    };
    for outcome in [
        ours.push("stray", "x", 9.0, true),
        ours.set_reference("stray", "x", StreamTimes::default()),
        ours.set_durations("a", Some(1.0), None),
        ours.finish("a", None),
        ours.merge(&other("a", true)),
        ours.merge(&other("a", false)),
        ours.merge(&other("b", true)),
        ours.merge(&other("b", false)),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::RepeatedId);
    }
    let cancelled = Job::new();
    cancelled.cancel();
    for (outcome, cause) in [
        (ours.finish("b", Some(&cancelled)), "cancelled"),
        (ours.finish("unknown", None), "no such utterance"),
        (ours.merge(&ours), "into itself"),
        (ours.merge(&stream(r#"{"preset":"raw"}"#)), "config's"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
    assert_eq!(ours.save().unwrap(), before);
}

#[test]
fn windows_taken_while_threads_push_lose_no_result() {
    let (live, mut updates) = (stream("{}"), 0);
    std::thread::scope(|scope| {
        let push = || (0..300).for_each(|_| live.push("shared", "a b", 1.0, false).unwrap());
        let threads = [(); 3].map(|()| scope.spawn(push));
        while !threads.iter().all(|thread| thread.is_finished()) {
            updates += live.take().report(None).unwrap().stability.updates;
        }
    });
    assert_eq!(updates + live.report(None).unwrap().stability.updates, 900);
}

#[test]
fn a_push_does_not_wait_for_a_report() {
    let (live, job, mut rng) = (stream("{}"), Job::new(), StdRng::seed_from_u64(16));
    let mut text = || -> String {
        let words = (0..200_000).map(|_| ["a ", "b ", "c "].choose(&mut rng).unwrap());
        words.copied().collect()
    };
    live.set_reference("long", &text(), StreamTimes::default())
        .unwrap();
    live.push("long", &text(), 1.0, true).unwrap();
    std::thread::scope(|scope| {
        let report = scope.spawn(|| live.report(Some(&job)));
        while job.progress() == 0.0 && !report.is_finished() {
            std::thread::yield_now();
        }
        live.push("short", "a", 1.0, true).unwrap();
        // Had the push waited, there would be nothing left to cancel.
        job.cancel();
        let error = report.join().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    });
}

#[test]
fn under_other_rules_a_state_reports_as_it_did_and_takes_no_more() {
    let signature = context("{}").signature().to_owned();
    let is_signature = |bytes: &[u8]| bytes == signature.as_bytes();
    let start = FIXTURE.windows(signature.len()).position(is_signature);
    let mut state = FIXTURE.to_vec();
    state[start.unwrap()] = b'?';
    let state = sealed(state);
    let old = Stream::load(&state, 1).unwrap();
    let report = old.report(None).unwrap();
    assert_eq!(report.signature, format!("?{}", &signature[1..]));
    let then = example().report(None).unwrap();
    assert_eq!(
        (report.totals, report.stability, report.delays),
        (then.totals, then.stability, then.delays)
    );
    assert_eq!(report.without_final, then.without_final);
    assert_eq!(old.totals().unwrap(), report.totals);
    for outcome in [
        old.push("b", "x", 2.0, true),
        old.finish("b", None),
        stream("{}").merge(&old),
    ] {
        assert!(outcome.unwrap_err().cause().contains("signatures differ"));
    }
    assert_eq!(reloaded(&old.take()).report(None).unwrap(), report);
    old.push("b", "x", 2.0, true).unwrap();
}

#[test]
fn damage_is_refused_and_forgery_does_not_panic() {
    let kind = |state: &[u8]| Stream::load(state, 1).err().map(|error| error.kind());
    for place in 0..FIXTURE.len() {
        assert_eq!(kind(&FIXTURE[..place]), Some(ErrorKind::InvalidState));
        for change in [1, 2, 0x40, 0xff] {
            let mut state = FIXTURE.to_vec();
            state[place] ^= change;
            assert_eq!(kind(&state), Some(ErrorKind::InvalidState));
            if let Ok(forged) = Stream::load(&sealed(state), 1) {
                let _ = forged.push("b", "all my sisters", 2.0, false);
                let _ = forged.set_reference("early", "good", StreamTimes::default());
                assert_eq!(reloaded(&forged).totals().ok(), forged.totals().ok());
                let _ = forged.report(None);
            }
        }
    }
}
