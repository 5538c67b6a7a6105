//! All that a stream holds. A copy shares its memory with the original, so a snapshot is cheap.

use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::sorted_runs::SortedRuns;
use super::sums::Sums;
use super::utterance::Utterance;
use crate::analysis::provenance::Provenance;
use crate::memory::collect;
use crate::{Error, ErrorKind, Result};

/// The first change after a snapshot copies the pointers of one shard, not of all open utterances.
const SHARDS: usize = 64;

/// All that is kept of a finished utterance's id.
pub(super) fn id_key(id: &str) -> u128 {
    xxh3_128(id.as_bytes())
}

#[derive(Clone)]
pub(super) struct Contents {
    pub provenance: Arc<Provenance>,
    /// The keys of the finished utterances, and what those add up to.
    pub finished: SortedRuns<u128>,
    pub sums: Sums,
    open: [Arc<BTreeMap<u128, Arc<Utterance>>>; SHARDS],
}

impl Contents {
    pub(super) fn new(provenance: Provenance) -> Self {
        let empty = Arc::default();
        Self {
            provenance: Arc::new(provenance),
            finished: SortedRuns::default(),
            sums: Sums::default(),
            open: std::array::from_fn(|_| Arc::clone(&empty)),
        }
    }

    /// The open utterance with this id, if there is one. It is an error if it was finished.
    pub(super) fn find(&self, id: &str) -> Result<Option<&Arc<Utterance>>> {
        let key = id_key(id);
        let open = self.open[key as usize % SHARDS].get(&key);
        if open.is_none() && self.finished.contains(&key) {
            let cause = format!("id \"{id}\": the utterance is already finished");
            return Err(Error::new(ErrorKind::RepeatedId, cause));
        }
        Ok(open)
    }

    /// Whether an utterance with this id is open or finished.
    pub(super) fn has(&self, id: &str) -> bool {
        !matches!(self.find(id), Ok(None))
    }

    /// Adds an open utterance, or replaces the one with its id.
    pub(super) fn put(&mut self, utterance: Arc<Utterance>) {
        let key = id_key(&utterance.id);
        Arc::make_mut(&mut self.open[key as usize % SHARDS]).insert(key, utterance);
    }

    /// Replaces an open utterance with what it adds up to.
    pub(super) fn finish(&mut self, id: &str, sums: &Sums) -> Result<()> {
        let key = id_key(id);
        (self.finished, self.sums) = (
            self.finished.plus(&SortedRuns::of(vec![key]))?,
            self.sums.plus(sums)?,
        );
        Arc::make_mut(&mut self.open[key as usize % SHARDS]).remove(&key);
        Ok(())
    }

    /// Replaces all open utterances with what they add up to.
    pub(super) fn finish_all(&mut self, sums: &Sums) -> Result<()> {
        let keys = collect(self.open.iter().flat_map(|shard| shard.keys().copied()))?;
        (self.finished, self.sums) = (
            self.finished.plus(&SortedRuns::of(keys))?,
            self.sums.plus(sums)?,
        );
        self.open.fill(Arc::default());
        Ok(())
    }

    /// The open utterances, in the order of their ids.
    pub(super) fn open(&self) -> Result<Vec<&Utterance>> {
        let mut all = collect(self.each_open().map(|one| &**one))?;
        all.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        Ok(all)
    }

    pub(super) fn merge(&mut self, other: &Self) -> Result<()> {
        let theirs = other.each_open().find(|one| self.has(&one.id));
        let shared = theirs.or_else(|| self.each_open().find(|one| other.has(&one.id)));
        if shared.is_some() || self.finished.overlaps(&other.finished) {
            let cause = match shared {
                Some(one) => format!("both streams have the id \"{}\"", one.id),
                None => "both streams have finished an utterance with the same id".to_owned(),
            };
            return Err(Error::new(ErrorKind::RepeatedId, cause));
        }
        (self.finished, self.sums) = (
            self.finished.plus(&other.finished)?,
            self.sums.plus(&other.sums)?,
        );
        other.each_open().for_each(|one| self.put(Arc::clone(one)));
        Ok(())
    }

    fn each_open(&self) -> impl Iterator<Item = &Arc<Utterance>> {
        self.open.iter().flat_map(|shard| shard.values())
    }
}
