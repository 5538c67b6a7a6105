//! Joining references to hypotheses, so that no utterance is lost or doubled unnoticed.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

use super::{Format, InputError, Source};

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

/// A reference with its hypothesis.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Empty in a format without ids.
    pub id: &'a str,
    pub reference: &'a str,
    /// `None` when the hypothesis file lacks the id.
    pub hypothesis: Option<&'a str>,
}

/// What became of the ids that only one file has.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Unpaired {
    pub scored_as_empty: usize,
    pub skipped_references: usize,
    pub skipped_hypotheses: usize,
}

/// Two files, paired. There is at least one row, and rows are in the order of the references.
pub struct Corpus<'a> {
    pub reference: Source<'a>,
    pub hypothesis: Source<'a>,
    pub format: Format,
    pub rows: Vec<Row<'a>>,
    pub unpaired: Unpaired,
    fields: Vec<(&'a str, Vec<&'a str>)>,
}

impl<'a> Corpus<'a> {
    /// A row's id or, where it has none, its number.
    pub fn id(&self, row: usize) -> Cow<'a, str> {
        match self.rows[row].id {
            "" => (row + 1).to_string().into(),
            id => id.into(),
        }
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.fields
            .iter()
            .any(|field| field.0.eq_ignore_ascii_case(name))
    }

    pub fn field_names(&self) -> Vec<&str> {
        self.fields.iter().map(|field| field.0).collect()
    }

    pub fn field(&self, row: usize, name: &str) -> Option<&'a str> {
        let field = self
            .fields
            .iter()
            .find(|field| field.0.eq_ignore_ascii_case(name))?;
        Some(field.1[row])
    }

    /// How the files were read, for the summary.
    pub fn description(&self) -> String {
        match self.format {
            Format::Kaldi => "kaldi (the first word of each line is its id)",
            Format::Lines => "lines (no ids; paired by line number)",
        }
        .to_owned()
    }

    /// The references alone, each still waiting for its hypothesis.
    fn new(reference: Source<'a>, hypothesis: Source<'a>, format: Format) -> Self {
        let rows = format.utterances(reference).map(|utterance| Row {
            id: utterance.id,
            reference: utterance.text,
            hypothesis: None,
        });
        Self {
            reference,
            hypothesis,
            format,
            rows: rows.collect(),
            unpaired: Unpaired::default(),
            fields: Vec::new(),
        }
    }
}

/// Pairs the nth reference with the nth hypothesis. The longer file may end in blank lines.
pub fn by_position<'a>(
    reference: Source<'a>,
    hypothesis: Source<'a>,
    format: Format,
) -> Result<Corpus<'a>, InputError> {
    let mut corpus = Corpus::new(reference, hypothesis, format);
    let rows = &mut corpus.rows;
    let mut hypotheses = format.utterances(hypothesis);
    let mut paired = 0;
    for (row, utterance) in rows.iter_mut().zip(&mut hypotheses) {
        row.hypothesis = Some(utterance.text);
        paired += 1;
    }
    if rows[paired..].iter().any(|row| !row.reference.is_empty())
        || hypotheses.any(|utterance| !utterance.text.is_empty())
    {
        return Err(InputError(format!(
            "plain lines are paired by position, but the line counts differ: {} in {}, {} in {}; \
             give an empty utterance a blank line",
            rows.len(),
            reference.name,
            format.utterances(hypothesis).count(),
            hypothesis.name,
        )));
    }
    rows.truncate(paired);
    Ok(corpus)
}

/// Pairs utterances that have the same id.
pub fn by_id<'a>(
    reference: Source<'a>,
    hypothesis: Source<'a>,
    format: Format,
    missing: Missing,
) -> Result<Corpus<'a>, InputError> {
    let mut corpus = Corpus::new(reference, hypothesis, format);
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
    for utterance in corpus.format.utterances(hypothesis) {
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
fn repeated(source: Source<'_>, id: &str, first: &str) -> InputError {
    InputError(format!(
        "{}: id \"{id}\" is on both line {} and line {}",
        source.name,
        source.line_of(first),
        source.line_of(id)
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
