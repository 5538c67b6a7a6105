//! Joining references to hypotheses, so that no utterance is lost or doubled unnoticed.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

use super::side::Side;
use super::{Corpus, Format, InputError, Row, Source};

/// What to do with an id that only one file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Missing {
    /// Stop and name it
    Error,
    /// Score a missing hypothesis as empty, so that its words are deletions
    Empty,
    /// Leave it out, and say how many were left out
    Skip,
}

/// Pairs the nth reference with the nth hypothesis. The longer file may end in blank lines.
pub fn by_position([reference, hypothesis]: [Side<'_>; 2]) -> Result<Corpus<'_>, InputError> {
    let mut corpus = Corpus::new(reference, hypothesis);
    let rows = &mut corpus.rows;
    let mut hypotheses = hypothesis.utterances();
    let mut paired = 0;
    for (row, utterance) in rows.iter_mut().zip(&mut hypotheses) {
        row.hypothesis = Some(utterance.text);
        paired += 1;
    }
    let is_surplus = |side: Side<'_>, text: &str| side.format() == Format::Lines && text.is_empty();
    if !rows[paired..]
        .iter()
        .all(|row| is_surplus(reference, row.reference))
        || !hypotheses.all(|utterance| is_surplus(hypothesis, utterance.text))
    {
        return Err(InputError(format!(
            "utterances without ids are paired by position, but their counts differ: {} in {}, \
             {} in {}; in plain lines, give an empty utterance a blank line",
            rows.len(),
            corpus.reference.name,
            hypothesis.utterances().count(),
            corpus.hypothesis.name,
        )));
    }
    rows.truncate(paired);
    Ok(corpus)
}

/// Pairs utterances that have the same id.
pub fn by_id(
    [reference, hypothesis]: [Side<'_>; 2],
    missing: Missing,
) -> Result<Corpus<'_>, InputError> {
    let mut corpus = Corpus::new(reference, hypothesis);
    let (reference, hypothesis) = (corpus.reference, corpus.hypothesis);
    let strays = fill_hypotheses(&mut corpus)?;
    let unanswered = || corpus.rows.iter().filter(|row| row.hypothesis.is_none());
    let count = unanswered().count();

    // Both sides are named at once: an id that is spelled two ways is then plain to see.
    let mut faults = Vec::new();
    if let (Some(row), Missing::Error) = (unanswered().next(), missing) {
        faults.push(absent(reference, hypothesis, row.id, count));
    }
    if missing != Missing::Skip
        && let Some(id) = strays.iter().min_by_key(|id| id.as_ptr())
    {
        faults.push(absent(hypothesis, reference, id, strays.len()));
    }
    if !faults.is_empty() {
        let or_empty = match strays.len() {
            0 => ", or --missing empty to count their words as deleted",
            _ => "",
        };
        return Err(InputError(format!(
            "{}; pass --missing skip to leave such utterances out{or_empty}",
            faults.join("; ")
        )));
    }
    if missing == Missing::Skip {
        corpus.rows.retain(|row| row.hypothesis.is_some());
        corpus.unpaired.skipped_references = count;
        corpus.unpaired.skipped_hypotheses = strays.len();
    } else {
        corpus.unpaired.scored_as_empty = count;
    }
    if corpus.rows.is_empty() {
        return Err(InputError(format!(
            "no utterances to score: {} and {} have no id in common",
            reference.name, hypothesis.name
        )));
    }
    Ok(corpus)
}

/// Gives each row its hypothesis, and returns the ids that have no row.
///
/// Kaldi keeps its files sorted, and two sorted files with the same ids need no hashing.
fn fill_hypotheses<'a>(corpus: &mut Corpus<'a>) -> Result<HashSet<&'a str>, InputError> {
    let (reference, hypothesis) = (corpus.reference, corpus.hypothesis);
    let rows = &mut corpus.rows;
    let mut index = None;
    // Ids that strictly ascend are distinct. Otherwise, building the index checks that.
    if !rows.is_sorted_by(|a, b| a.id < b.id) {
        index = Some(Index::new(rows, reference)?);
    }
    let mut strays = HashSet::<&str>::default();
    let mut next = 0;
    for utterance in corpus.sides[1].utterances() {
        let id = utterance.id;
        if rows.get(next).is_none_or(|row| row.id != id) {
            let index = match &index {
                Some(index) => index,
                None => index.insert(Index::new(rows, reference)?),
            };
            match index.find(rows, id) {
                Some(position) => next = position,
                None => match strays.replace(id) {
                    Some(first) => return Err(repeated(hypothesis, id, first)),
                    None => continue,
                },
            }
        }
        if let Some(first) = rows[next].hypothesis.replace(utterance.text) {
            return Err(repeated(hypothesis, id, first));
        }
        next += 1;
    }
    Ok(strays)
}

/// Row positions by id. The ids stay in the rows, so this is a third the size of a map.
struct Index {
    positions: HashTable<usize>,
    hasher: RandomState,
}

impl Index {
    fn new(rows: &[Row<'_>], source: Source<'_>) -> Result<Self, InputError> {
        let hasher = RandomState::default();
        let hash = |&position: &usize| hasher.hash_one(rows[position].id);
        let mut positions = HashTable::with_capacity(rows.len());
        for (position, row) in rows.iter().enumerate() {
            match positions.entry(hash(&position), |&other| rows[other].id == row.id, hash) {
                Entry::Vacant(slot) => slot.insert(position),
                Entry::Occupied(first) => {
                    return Err(repeated(source, row.id, rows[*first.get()].id));
                }
            };
        }
        Ok(Self { positions, hasher })
    }

    fn find(&self, rows: &[Row<'_>], id: &str) -> Option<usize> {
        let hash = self.hasher.hash_one(id);
        let found = self.positions.find(hash, |&other| rows[other].id == id);
        found.copied()
    }
}

/// `first` is any part of the line that had `id` before.
pub fn repeated(source: Source<'_>, id: &str, first: &str) -> InputError {
    InputError(format!(
        "{}: id \"{id}\" is in both {} and {}",
        source.name,
        source.spot_of(first),
        source.spot_of(id)
    ))
}

/// `id` is the first of `count` ids that one file has and the other lacks.
fn absent(has: Source<'_>, lacks: Source<'_>, id: &str, count: usize) -> String {
    let others = match count {
        1 => String::new(),
        _ => format!(" (the first of {count} such ids)"),
    };
    let place = has.place_of(id);
    format!("{place}: id \"{id}\" is not in {}{others}", lacks.name)
}
