//! The memory that scoring reuses, one set to a thread.

use std::cell::Cell;

use super::graphs::CompoundFinder;
use super::id_queue::IdQueue;
use super::prepared::Prepared;
use super::readings::Picking;
use super::word_queue::WordQueue;
use crate::align::Aligner;
use crate::text::{Stages, Vocabulary};
use crate::{Op, Result};

/// After a pair heavier than this the memory is given back, not kept for the thread's life.
const KEEP_BELOW: usize = 1 << 18;

#[derive(Default)]
pub(crate) struct Scratch {
    /// The reference and the hypothesis.
    pub sides: [Prepared; 2],
    pub work: Workspace,
}

/// What preparing and aligning work in. Only the vocabulary means anything between two calls: the
/// sides that are compared must have had their numbers from it, with no clearing in between.
#[derive(Default)]
pub(crate) struct Workspace {
    pub stages: Stages,
    pub vocabulary: Vocabulary,
    pub aligner: Aligner,
    /// What a [`Trace`](super::Trace) borrows its path from.
    pub path: Vec<Op>,
    pub(super) compounds: CompoundFinder,
    pub(super) picking: Option<Box<Picking>>,
    pub(super) text: Vec<u8>,
    /// The sides of a block of pairs. A thread that scores no batch never makes them.
    pub(super) block: Vec<[Prepared; 2]>,
    pub(super) word_queue: WordQueue,
    pub(super) id_queue: IdQueue,
}

thread_local! {
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    /// Lends this thread's scratch to `work`, whose heaviest pair has `weight`.
    ///
    /// It is taken out for the call, so a failure half-way drops it rather than leave it dirty.
    #[inline(always)]
    pub(crate) fn with<T>(
        weight: usize,
        work: impl FnOnce(&mut Scratch) -> Result<T>,
    ) -> Result<T> {
        // The thread's slot is gone when a caller's own thread-exit code scores.
        let mut scratch = SPARE
            .try_with(Cell::take)
            .ok()
            .flatten()
            .unwrap_or_else(Self::fresh);
        let result = work(&mut scratch)?;
        if weight < KEEP_BELOW {
            let _ = SPARE.try_with(|spare| spare.set(Some(scratch)));
        }
        Ok(result)
    }

    #[cold]
    fn fresh() -> Box<Self> {
        Box::default()
    }
}
