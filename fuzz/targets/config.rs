//! Each line of the input as each kind of JSON that the library reads, and then in use. A config
//! must come back from its JSON with the same signature.

#![no_main]

use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use werscore::{
    Analysis, Evaluation, MeetingOptions, Metadata, Pair, Segment, Stream, StreamTimes,
};
use werscore_fuzz::{accepted, context, score_and_align};

const TEXTS: [&str; 2] = [
    "The { a / b } note book isn't $2.5, (uh) 金额 ev+ler.",
    "the notebook is not two five [noise] 金 ev",
];

/// The first line that `read` accepts, other than the empty object.
fn first<'a, T>(lines: &[&'a str], read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
    let lines = lines.iter().filter(|line| line.len() > 2);
    lines.chain(&["{}"]).find_map(|line| read(line))
}

fuzz_target!(|input: &str| {
    let lines: Vec<&str> = input.lines().take(8).collect();
    let scorer = Arc::new(first(&lines, context).unwrap());
    let again = context(&scorer.config().to_json()).unwrap();
    assert_eq!(scorer.config(), again.config());
    assert_eq!(scorer.signature(), again.signature());
    let [reference, hypothesis] = TEXTS;
    score_and_align(
        &scorer,
        Pair::Text(reference.as_bytes(), hypothesis.as_bytes()),
    );

    let mut analysis = first(&lines, |line| accepted(Analysis::from_json(line))).unwrap();
    analysis.draws = analysis.draws.min(100);
    if let Some(evaluation) = accepted(Evaluation::new(Arc::clone(&scorer), analysis)) {
        for line in &lines {
            let metadata = accepted(Metadata::from_json(line)).unwrap_or_default();
            accepted(evaluation.add(reference, line, metadata));
        }
        accepted(evaluation.report(None));
        accepted(Evaluation::compare(&[&evaluation; 2], None));
    }

    let stream = Stream::new(Arc::clone(&scorer));
    let times = first(&lines, |line| accepted(StreamTimes::from_json(line))).unwrap();
    accepted(stream.set_reference("u", "a b c", times));
    accepted(stream.push("u", "a", 1.0, false));
    accepted(stream.push("u", "a x c", 2.0, true));
    accepted(stream.report(None));

    let options = first(&lines, |line| accepted(MeetingOptions::from_json(line))).unwrap();
    let mut sides = lines
        .iter()
        .filter_map(|line| accepted(Segment::from_seglst(line)));
    if let Some((left, right)) = sides.next().zip(sides.next()) {
        accepted(scorer.score_meetings(&left, &right, &options, None));
    }
});
