//! What some utterances add up to. Tallies of one plan add, in any order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Repeats;
use super::entry::{Desk, Entry};
use super::error_lists::ErrorTally;
use super::keywords::KeywordTally;
use super::plan::Plan;
use super::provenance::Provenance;
use super::removed_tags::TagTally;
use super::row_table::RowTable;
use super::state::{StateReader, StateWriter, ensure};
use super::sums::Sums;
use crate::memory::{Grow, map};
use crate::{Error, ErrorKind, MAX_LANGUAGES, Result};

/// The rules of each language that some utterance has named.
#[derive(Default)]
pub(super) struct Languages(pub BTreeMap<String, Arc<Provenance>>);

impl Languages {
    /// Refuses counts that were made under other rules than the language's so far.
    #[inline]
    pub(super) fn check(&self, tag: &str, provenance: &Arc<Provenance>) -> Result<()> {
        let known = self
            .0
            .get(tag)
            .filter(|known| !Arc::ptr_eq(known, provenance));
        match known.and_then(|known| known.difference(provenance)) {
            Some(fault) => {
                let cause = format!("the counts of lang {tag:?} cannot be added, since {fault}");
                Err(Error::new(ErrorKind::InvalidArgument, cause))
            }
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn note(&mut self, tag: &str, provenance: &Arc<Provenance>) {
        if !self.0.contains_key(tag) {
            self.0.insert(tag.to_owned(), Arc::clone(provenance));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        (other.0.iter()).for_each(|(tag, provenance)| self.note(tag, provenance));
    }
}

/// Under `repeats: first`, each row's saved entry. Sums cannot give up one utterance, so a tally
/// that has to is added up again from the entries that it keeps.
#[derive(Default)]
struct Journal {
    entries: Vec<u8>,
    /// For each row of the table.
    ends: Vec<usize>,
}

impl Journal {
    fn reserve(&mut self, rows: usize, bytes: usize) -> Result<()> {
        self.ends.try_reserve(rows)?;
        Ok(self.entries.try_reserve(bytes)?)
    }

    /// There must be room.
    fn push(&mut self, entry: &[u8]) {
        self.entries.extend_from_slice(entry);
        self.ends.push(self.entries.len());
    }

    fn get(&self, row: usize) -> &[u8] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start..self.ends[row]]
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub table: RowTable,
    pub sums: Sums,
    pub errors: ErrorTally,
    pub keywords: KeywordTally,
    pub tags: TagTally,
    pub languages: Languages,
    /// The rows that the caller left out.
    pub skipped: u64,
    /// The rows left out under `repeats: first`.
    pub repeated: u64,
    /// The keys and values of the notes of the evaluations that were merged in.
    pub notes: BTreeSet<(String, String)>,
    journal: Journal,
}

impl Tally {
    pub(super) fn is_empty(&self) -> bool {
        self.table.rows.is_empty() && self.notes.is_empty() && self.skipped | self.repeated == 0
    }

    /// Adds the entry on `desk`, as the row at the place `order`. If it fails, nothing has changed.
    #[inline]
    pub(super) fn add(&mut self, desk: &Desk, order: u64, plan: &Plan) -> Result<()> {
        self.add_entry(&desk.entry, &desk.saved, order, plan)?;
        if let Some(language) = &desk.language {
            self.languages.note(language.tag(), &language.provenance);
        }
        Ok(())
    }

    fn add_entry(&mut self, entry: &Entry, saved: &[u8], order: u64, plan: &Plan) -> Result<()> {
        let is_journalled = plan.repeats() == Repeats::First;
        if is_journalled {
            self.journal.reserve(1, saved.len())?;
        }
        self.tags.reserve(&entry.tags)?;
        self.keywords.reserve(&entry.keywords)?;
        let errors = &mut self.errors;
        self.table.add(entry, order, plan.folding, || {
            errors.add(
                &entry.id,
                entry.row.counts,
                &entry.errors,
                plan.analysis.top,
            )
        })?;
        self.keywords.merge(&entry.keywords);
        self.tags.merge(&entry.tags);
        self.sums += entry.sums;
        if is_journalled {
            self.journal.push(saved);
        }
        Ok(())
    }

    /// Adds `other`, whose rows came after these. If it fails, nothing has changed.
    pub(super) fn append(&mut self, other: &Tally, plan: &Plan) -> Result<()> {
        self.merge(other, self.table.rows.len() as u64, plan)
    }

    /// Adds the rows that another thread took from the same batch.
    pub(super) fn interleave(&mut self, other: &Tally, plan: &Plan) -> Result<()> {
        self.merge(other, 0, plan)
    }

    fn merge(&mut self, other: &Tally, after: u64, plan: &Plan) -> Result<()> {
        let copies = self.errors.reserve(&other.errors)?;
        self.tags.reserve(&other.tags)?;
        self.keywords.reserve(&other.keywords)?;
        let journalled = other.journal.ends.len();
        self.journal
            .reserve(journalled, other.journal.entries.len())?;
        self.table.append(&other.table, after, plan.folding)?;
        (0..journalled).for_each(|row| self.journal.push(other.journal.get(row)));
        self.errors.merge(&other.errors, copies, plan.analysis.top);
        self.keywords.merge(&other.keywords);
        self.tags.merge(&other.tags);
        self.sums += other.sums;
        self.merge_all_but_rows(other);
        Ok(())
    }

    fn merge_all_but_rows(&mut self, other: &Tally) {
        self.languages.merge(&other.languages);
        self.skipped = self.skipped.saturating_add(other.skipped);
        self.repeated += other.repeated;
        self.notes.extend(other.notes.iter().cloned());
    }

    pub(super) fn keep_notes(&mut self, notes: &BTreeMap<String, String>) {
        self.notes.extend(notes.clone());
    }

    /// Under `repeats: first`, the tally of the rows at these indices alone. The rest count as repeated.
    pub(super) fn only(&self, rows: &[usize], plan: &Plan) -> Result<Tally> {
        let mut kept = Tally::default();
        for (order, &row) in (0..).zip(rows) {
            let saved = self.journal.get(row);
            kept.add_entry(&Entry::load(saved, plan)?, saved, order, plan)?;
        }
        kept.merge_all_but_rows(self);
        kept.repeated += (self.table.rows.len() - rows.len()) as u64;
        Ok(kept)
    }

    /// The bytes depend on what was added and on its order, but not on threads or on batches.
    pub(super) fn save(&self, state: &mut StateWriter, plan: &Plan) -> Result<()> {
        let order = self.table.save(state, plan.folding)?;
        if plan.repeats() == Repeats::First {
            (order.iter()).for_each(|&row| state.bytes(self.journal.get(row)));
        }
        self.sums.save(state);
        self.errors.save(state, plan.analysis.top)?;
        self.keywords.save(state)?;
        self.tags.save(state)?;
        state.raw(&self.skipped.to_le_bytes());
        state.number(self.repeated);
        state.length(self.languages.0.len());
        for (tag, provenance) in &self.languages.0 {
            state.text(tag);
            provenance.save(state);
        }
        let own = &plan.analysis.notes;
        let others = (self.notes.iter()).filter(|(key, value)| own.get(key) != Some(value));
        state.length(others.clone().count());
        for (key, value) in others {
            state.text(key);
            state.text(value);
        }
        Ok(())
    }

    pub(super) fn load(state: &mut StateReader, plan: &Plan) -> Result<Self> {
        let (table, mut journal) = (RowTable::load(state, plan)?, Journal::default());
        if plan.repeats() == Repeats::First {
            for _ in &table.rows {
                journal.entries.try_extend(state.bytes()?.iter().copied())?;
                journal.ends.try_push(journal.entries.len())?;
            }
        }
        let mut tally = Self {
            sums: Sums::load(state)?,
            errors: ErrorTally::load(state)?,
            keywords: KeywordTally::load(state, &table.totals())?,
            tags: TagTally::load(state)?,
            skipped: u64::from_le_bytes(state.raw()?),
            repeated: state.number()?,
            table,
            journal,
            ..Self::default()
        };
        // Each replica of a fleet may have met other languages.
        let languages = state.length()?;
        ensure(languages <= 100 * MAX_LANGUAGES)?;
        for _ in 0..languages {
            let (tag, provenance) = (state.text()?, Provenance::load(state)?);
            tally.languages.note(tag, &Arc::new(provenance));
        }
        for note in map(0..state.length()?, |_| {
            Ok((state.string()?, state.string()?))
        })? {
            tally.notes.insert(note);
        }
        Ok(tally)
    }
}
