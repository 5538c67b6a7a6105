//! Scoring each lattice of an archive as it is read, on the context's threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::chunks::{Chunk, Chunks};
use super::labels::{EPSILON, UNLISTED, Vocabulary};
use super::syntax::{Line, Parser};
use crate::corpus::transcript::IdPattern;
use crate::corpus::{Transcript, fault};
use crate::memory::{Grow, own};
use crate::{Context, Counts, Error, ErrorKind, Lattice, LatticeArc, Result};

/// One lattice of the archive.
#[derive(Default)]
pub(super) struct Entry {
    pub id: String,
    /// The line of its id.
    pub line: usize,
    /// Whether it has no states, as Kaldi writes when decoding fails.
    pub is_empty: bool,
    /// `None` if no reference has its id.
    pub score: Option<Score>,
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub counts: Counts,
    /// The reference's words that the symbol table lacks.
    pub unlisted: u64,
}

pub(super) struct Scorer<'a> {
    pub context: &'a Context,
    pub references: &'a Transcript,
    /// The row of each reference's id.
    pub rows: HashMap<&'a str, usize>,
    pub vocabulary: &'a Vocabulary<'a>,
    pub pattern: Option<IdPattern>,
    /// What messages call the archive.
    pub name: &'a str,
}

/// What the threads share.
struct Shared {
    chunks: Chunks,
    entries: Vec<Entry>,
    /// The error of the earliest chunk with that chunk's line, so that threads do not change it.
    failure: Option<(usize, Error)>,
}

/// One thread's lattice in the making, and those that it has scored.
#[derive(Default)]
struct Worker {
    parser: Parser,
    entry: Entry,
    start: Option<i32>,
    arcs: Vec<LatticeArc>,
    finals: Vec<i32>,
    reference: Vec<i32>,
    scored: Vec<Entry>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scorer<'_> {
    /// Every lattice, in the archive's order.
    pub fn score_all(&self, chunks: Chunks) -> Result<Vec<Entry>> {
        let shared = Mutex::new(Shared {
            chunks,
            entries: Vec::new(),
            failure: None,
        });
        self.context.pool.share(self.references.len(), &|| {
            let mut chunk = Chunk::default();
            if let Err(error) = self.work(&shared, &mut chunk) {
                let failure = &mut lock(&shared).failure;
                failure.take_if(|(line, _)| *line > chunk.line);
                failure.get_or_insert((chunk.line, error));
            }
        });
        let mut shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, error)) = shared.failure {
            return Err(error);
        }
        shared.entries.sort_unstable_by_key(|entry| entry.line);
        Ok(shared.entries)
    }

    fn work(&self, shared: &Mutex<Shared>, chunk: &mut Chunk) -> Result<()> {
        let mut worker = Worker::default();
        loop {
            let mut held = lock(shared);
            held.entries.try_extend(worker.scored.drain(..))?;
            // The lock is kept until a chunk is closed, so that one thread has all of a lattice.
            loop {
                if held.failure.is_some() || !held.chunks.next(chunk)? {
                    return Ok(());
                }
                if chunk.is_closed {
                    break;
                }
                self.read(chunk, &mut worker)?;
            }
            drop(held);
            self.read(chunk, &mut worker)?;
        }
    }

    fn read(&self, chunk: &Chunk, worker: &mut Worker) -> Result<()> {
        for (number, line) in chunk.lines() {
            let place = || format!("{}, line {number}", self.name);
            let parsed = worker.parser.read(line);
            match parsed.map_err(|cause| fault(format!("{}: {cause}", place())))? {
                Line::Nothing => {}
                Line::Id(id) => {
                    let pattern = self.pattern.as_ref();
                    worker.entry.id = own(pattern.map_or(Ok(id), |it| it.find(id, place))?)?;
                    worker.entry.line = number;
                }
                Line::Arc {
                    source,
                    target,
                    label,
                } => {
                    let word = Lattice::check_size(worker.arcs.len() + 1)
                        .and_then(|()| self.vocabulary.label(label))
                        .map_err(|error| placed(&error, &place()))?;
                    worker.start.get_or_insert(source);
                    worker.arcs.try_push(LatticeArc {
                        source,
                        target,
                        word,
                    })?;
                }
                Line::Final(state) => {
                    Lattice::check_size(worker.finals.len() + 1)
                        .map_err(|error| placed(&error, &place()))?;
                    worker.start.get_or_insert(state);
                    worker.finals.try_push(state)?;
                }
                Line::Impossible(state) => {
                    worker.start.get_or_insert(state);
                }
                Line::End => self.finish(worker)?,
            }
        }
        Ok(())
    }

    fn finish(&self, worker: &mut Worker) -> Result<()> {
        let (mut entry, start) = (std::mem::take(&mut worker.entry), worker.start.take());
        entry.is_empty = start.is_none();
        if let Some(&row) = self.rows.get(&*entry.id) {
            let place = |error: Error| {
                let (name, Entry { line, id, .. }) = (self.name, &entry);
                placed(&error, &format!("{name}, line {line}, lattice \"{id}\""))
            };
            let lattice = match start {
                Some(start) => Lattice::new(&worker.arcs, start, &worker.finals, EPSILON),
                None => nothing_heard(),
            };
            let lattice = lattice.map_err(place)?;
            self.load_reference(row, &mut worker.reference)?;
            let score = self.score(&worker.reference, &lattice).map_err(place)?;
            entry.score = Some(score);
        }
        worker.arcs.clear();
        worker.finals.clear();
        worker.scored.try_push(entry)
    }

    /// The score of a reference that has no lattice.
    pub fn score_as_empty(&self, row: usize) -> Result<Score> {
        let mut reference = Vec::new();
        self.load_reference(row, &mut reference)?;
        self.score(&reference, &nothing_heard()?)
    }

    fn load_reference(&self, row: usize, ids: &mut Vec<i32>) -> Result<()> {
        let loaded = self.vocabulary.reference(self.references.text(row), ids);
        loaded.map_err(|error| placed(&error, &self.references.place(row)))
    }

    fn score(&self, reference: &[i32], lattice: &Lattice) -> Result<Score> {
        Ok(Score {
            counts: self.context.score_lattice(reference, lattice, None)?,
            unlisted: reference.iter().filter(|&&id| id == UNLISTED).count() as u64,
        })
    }
}

/// The lattice whose one path has no words.
fn nothing_heard() -> Result<Lattice> {
    Lattice::new(&[], 0, &[0], EPSILON)
}

#[cold]
fn placed(error: &Error, place: &str) -> Error {
    let kind = match error.kind() {
        ErrorKind::InvalidArgument => ErrorKind::InvalidFile,
        kind => kind,
    };
    Error::new(kind, format!("{place}: {}", error.cause()))
}
