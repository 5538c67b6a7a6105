//! Any bytes as a saved evaluation or stream. The length and the checksum are put right first, so
//! that a mutation reaches the contents. What loads must save and load again to the same bytes,
//! and finishing an utterance must change no report.

#![no_main]

use libfuzzer_sys::fuzz_target;
use werscore::{Evaluation, Metadata, Stream, StreamTimes};
use werscore_fuzz::accepted;
use xxhash_rust::xxh3::xxh3_64;

/// Where a state has its length.
const LENGTH: std::ops::Range<usize> = 16..24;
/// A state that asks for more is sound, but slow to report on.
const MAX_DRAWS: u32 = 2000;

fn sealed(input: &[u8]) -> Option<Vec<u8>> {
    let mut state = input.to_vec();
    let (contents, checksum) = state.split_last_chunk_mut()?;
    let length = (input.len() as u64).to_le_bytes();
    contents.get_mut(LENGTH)?.copy_from_slice(&length);
    *checksum = xxh3_64(contents).to_le_bytes();
    Some(state)
}

fn use_evaluation(evaluation: &Evaluation) {
    let saved = evaluation.save().unwrap();
    let again = Evaluation::load(&saved, 1).unwrap();
    assert_eq!(again.save().unwrap(), saved);
    accepted(again.merge(evaluation));
    accepted(again.add("a b", "a c", Metadata::default()));
    if evaluation.analysis().draws <= MAX_DRAWS {
        accepted(evaluation.report(None));
        accepted(again.report(None));
    }
}

fn use_stream(stream: &Stream) {
    let saved = stream.save().unwrap();
    let again = Stream::load(&saved, 1).unwrap();
    assert_eq!(again.save().unwrap(), saved);
    accepted(again.merge(stream));
    let report = accepted(stream.report(None));
    // The seed has these open.
    for id in ["b", "early"] {
        accepted(stream.finish(id, None));
        accepted(again.push(id, "all my good", 9.0, false));
        accepted(again.set_reference(id, "good night", StreamTimes::default()));
    }
    assert_eq!(accepted(stream.report(None)), report);
    accepted(again.report(None));
}

fuzz_target!(|input: &[u8]| {
    let Some(state) = sealed(input) else { return };
    if let Some(evaluation) = accepted(Evaluation::load(&state, 1)) {
        use_evaluation(&evaluation);
    }
    if let Some(stream) = accepted(Stream::load(&state, 1)) {
        use_stream(&stream);
    }
});
