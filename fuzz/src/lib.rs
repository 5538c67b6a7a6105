//! What the fuzz targets hold every answer to.

#[path = "../../src/align/naive.rs"]
mod naive;

use std::collections::HashMap;
use std::hash::Hash;

use werscore::{Alignment, Config, Context, Convention, Counts, ErrorKind, Op, Pair, Result};

/// The names that the naive table shares with the kernels, which the library keeps private.
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "no convention has NeMo's rule")]
enum TieBreak {
    MostHits,
    Kaldi,
    Nemo,
    Sclite,
}

#[derive(Clone, Copy, Default)]
struct Errors {
    substitutions: usize,
    deletions: usize,
    insertions: usize,
}

pub const CONVENTIONS: [&str; 3] = ["standard", "kaldi", "sclite"];

/// The choice that `byte` stands for.
pub fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

/// The value, unless the input was refused. A refusal must not be a bug or a failed allocation.
#[track_caller]
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    if let Err(error) = &result {
        let is_fault = matches!(error.kind(), ErrorKind::Internal | ErrorKind::OutOfMemory);
        assert!(!is_fault && !error.to_string().is_empty(), "{error}");
    }
    result.ok()
}

pub fn context(json: &str) -> Option<Context> {
    accepted(Config::from_json(json).and_then(|config| Context::with_threads(config, 1)))
}

/// S, D and I.
pub fn split(counts: Counts) -> [u64; 3] {
    [counts.substitutions, counts.deletions, counts.insertions]
}

/// S, D and I from the whole table.
pub fn naive_split<T: Hash + Eq>(convention: Convention, sides: [&[T]; 2]) -> [u64; 3] {
    let tie = match convention {
        Convention::Standard => TieBreak::MostHits,
        Convention::Kaldi => TieBreak::Kaldi,
        Convention::Sclite => TieBreak::Sclite,
        other => unreachable!("{other} is not among CONVENTIONS"),
    };
    let mut numbers = HashMap::new();
    let [reference, hypothesis] = sides.map(|tokens| {
        let number = |token| {
            let next = numbers.len() as u32;
            *numbers.entry(token).or_insert(next)
        };
        tokens.iter().map(number).collect::<Vec<_>>()
    });
    let errors = naive::errors(tie, &reference, &hypothesis);
    [errors.substitutions, errors.deletions, errors.insertions].map(|count| count as u64)
}

/// Scores and aligns `pair`. The two must agree, and every span must lie on whole characters.
pub fn score_and_align(context: &Context, pair: Pair) -> Option<Alignment> {
    let counts = accepted(context.score_pair(pair, None));
    let alignment = accepted(context.align_pair(pair, None));
    assert_eq!(counts, alignment.as_ref().map(|found| found.counts));
    let (alignment, counts) = alignment.zip(counts)?;
    let edits = &alignment.edits;
    let count = |op| edits.iter().filter(|edit| edit.op == op).count() as u64;
    let errors = [Op::Substitution, Op::Deletion, Op::Insertion];
    assert_eq!(errors.map(count), split(counts));
    if let Pair::Text(reference, hypothesis) = pair {
        let [reference, hypothesis] = [reference, hypothesis].map(str::from_utf8);
        for edit in edits {
            for (text, span) in [
                (reference.unwrap(), edit.reference),
                (hypothesis.unwrap(), edit.hypothesis),
                (&alignment.reference, edit.reference_token),
                (&alignment.hypothesis, edit.hypothesis_token),
            ] {
                assert!(text.get(span.range()).is_some(), "{edit:?} in {text:?}");
            }
        }
    }
    Some(alignment)
}
