//! Scores one utterance into an entry: all that it adds to a tally. No lock is held meanwhile.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use super::error_lists::OwnErrors;
use super::keywords::{KeywordFinder, KeywordTally};
use super::mean_rate::Rates;
use super::options::UTTERANCE;
use super::plan::{Language, Plan};
use super::removed_tags::TagTally;
use super::row::{END, NO_SLICE, NewRow};
use super::row_key::row_key;
use super::slicing::Labels;
use super::state::{StateReader, StateWriter, ensure};
use super::sums::Sums;
use super::timing::Durations;
use super::{Metadata, Repeats};
use crate::error::utf8;
use crate::hash::RandomState;
use crate::job::Watch;
use crate::memory::{Grow, collect, copy, map};
use crate::score::{Detail, Scratch};
use crate::{Alignment, Counts, Error, ErrorKind, Pair, Result};

#[derive(Default)]
pub(super) struct Entry {
    pub id: String,
    /// See [`Metadata::is_numbered`].
    pub is_numbered: bool,
    pub row: NewRow,
    pub shares: Vec<NewRow>,
    pub sums: Sums,
    pub errors: OwnErrors,
    pub keywords: KeywordTally,
    pub tags: TagTally,
}

/// One thread's latest entry, and the buffers that it is made with.
#[derive(Default)]
pub(super) struct Desk {
    pub entry: Entry,
    /// Under `repeats: first`, the entry as it is saved.
    pub saved: Vec<u8>,
    /// The entry's language, if it named one. The next often names the same, in the same `tag`.
    pub language: Option<Arc<Language>>,
    tag: String,
    finder: KeywordFinder,
}

thread_local! {
    static SPARE: Cell<Option<Box<Desk>>> = const { Cell::new(None) };
}

impl Desk {
    /// Lends this thread's desk to `work`, as [`Scratch::with`] lends its scratch.
    #[inline]
    pub(super) fn with<T>(weight: usize, work: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        /// The buffers of a heavier pair are not kept.
        const KEEP_BELOW: usize = 1 << 14;
        let spare = SPARE.try_with(Cell::take).ok().flatten();
        let mut desk = spare.unwrap_or_default();
        let result = work(&mut desk)?;
        // The next call may be for another evaluation.
        desk.language = None;
        if weight < KEEP_BELOW {
            let _ = SPARE.try_with(|spare| spare.set(Some(desk)));
        }
        Ok(result)
    }

    /// Makes the entry of an utterance and, if there is a place for it, its `alignment`.
    pub(super) fn enter(
        &mut self,
        plan: &Plan,
        pair: Pair,
        metadata: &Metadata,
        alignment: Option<&mut Alignment>,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        metadata.check_segments(pair)?;
        self.choose_language(plan, metadata.lang.trim())?;
        let (language, entry) = (
            self.language.as_deref().unwrap_or(&plan.default),
            &mut self.entry,
        );
        let Language { context, lists, .. } = language;
        entry.start(metadata)?;

        let own = lists.own(metadata, context, scratch)?;
        let is_listed = !lists.is_empty() || own.is_some();
        let is_divided = plan.slicings.iter().any(|by| by.divides(metadata));
        let detail = if is_divided || alignment.is_some() {
            Some(Detail::Spans)
        } else if is_listed {
            Some(Detail::Tokens)
        } else {
            // A copy has no error to list.
            let is_copy = || matches!(pair, Pair::Text(a, b) if a == b && context.is_plain(pair));
            (plan.analysis.top > 0 && !is_copy()).then_some(Detail::Errors)
        };
        let (census, mut by_segment) = (&mut entry.sums.census, Vec::new());
        if let Some(detail) = detail {
            let trace = context.trace_spelled(pair, detail, scratch, census, watch)?;
            if is_listed {
                let own = own.as_ref();
                self.finder
                    .find(&trace, lists, own, &mut entry.keywords, watch)?;
                if plan.analysis.top > 0 {
                    self.finder
                        .note_terms(&trace, lists, own, &mut entry.keywords)?;
                }
            }
            if plan.analysis.top > 0 {
                entry.errors.note(&trace, plan.analysis.long_run)?;
            }
            if is_divided {
                let ends = collect(metadata.segments.iter().map(|segment| segment.end))?;
                by_segment = trace.counts_by_segment(&ends)?;
            }
            if let Some(alignment) = alignment {
                *alignment = context.alignment_along(&trace)?;
            }
            entry.row.counts = trace.counts;
        } else {
            entry.row.counts = context.count(pair, scratch, census, watch)?;
        }

        entry.sums.rates = Rates::of(context.measure(census).rate(&entry.row.counts));
        entry.note_what_was_removed(pair)?;
        // The config's own language is no part of the key, so naming it leaves the test set the same.
        let named = self.language.as_ref().map(|language| language.tag());
        let other_lang = named.filter(|&tag| tag != plan.default.tag());
        entry.row.key = row_key(&metadata.id, other_lang, pair, context.config())?;
        let labels = Labels {
            metadata,
            lang: language.tag(),
            reference_length: entry.row.counts.reference_length(),
        };
        entry.label(plan, labels, &by_segment)?;
        if plan.repeats() == Repeats::First {
            self.saved.clear();
            let mut state = StateWriter::after(std::mem::take(&mut self.saved));
            entry.save(&mut state)?;
            self.saved = state.into_part()?;
        }
        Ok(entry.row.counts)
    }

    #[inline]
    fn choose_language(&mut self, plan: &Plan, tag: &str) -> Result<()> {
        if tag.is_empty() {
            self.language = None;
        } else if self.language.is_none() || self.tag != tag {
            self.language = Some(plan.language(tag)?);
            self.tag.clear();
            self.tag.push_str(tag);
        }
        Ok(())
    }
}

impl Entry {
    #[inline]
    fn start(&mut self, metadata: &Metadata) -> Result<()> {
        self.id.clear();
        self.id.try_reserve(metadata.id.len())?;
        self.id.push_str(&metadata.id);
        self.is_numbered = metadata.is_numbered;
        self.sums = Sums {
            durations: Durations::of(metadata.audio_seconds, metadata.processing_seconds)?,
            ..Sums::default()
        };
        self.shares.clear();
        self.errors.clear();
        self.keywords.clear();
        self.tags.clear();
        Ok(())
    }

    /// The id by which a repeat would be known, if it has one.
    #[inline]
    pub(super) fn own_id(&self) -> Option<&str> {
        Some(&*self.id).filter(|id| !id.is_empty() && !self.is_numbered)
    }

    #[inline]
    fn note_what_was_removed(&mut self, pair: Pair) -> Result<()> {
        if self.sums.census.tags > 0 {
            for text in pair.texts().into_iter().flatten() {
                self.tags.note(utf8(text)?)?;
            }
        }
        let counts = &self.row.counts;
        let lengths = [counts.reference_length(), counts.hypothesis_length()];
        for side in (0..2).filter(|&side| lengths[side] == 0) {
            match pair.inputs()[side].is_blank() {
                true => self.sums.empty[side] = 1,
                false => self.sums.emptied[side] = 1,
            }
        }
        Ok(())
    }

    /// Gives the row its group and, for each slicing that divides it, its shares.
    #[inline]
    fn label(&mut self, plan: &Plan, labels: Labels, by_segment: &[Counts]) -> Result<()> {
        let group = &mut self.row.group;
        group.clear();
        for slicing in &plan.slicings {
            match slicing.divides(labels.metadata) {
                true => group.try_push(NO_SLICE)?,
                false => self.sums.named |= slicing.write_value(labels, None, group)?,
            }
            group.try_push(END)?;
        }
        let after_slicings = group.len();
        let block = plan.block.as_ref().and_then(|field| labels.get(field));
        let block = block.unwrap_or_default();
        if block.is_empty() {
            check_unblocked(plan)?;
        }
        for value in [block, labels.lang] {
            group.try_extend(value.bytes())?;
            group.try_push(END)?;
        }
        // Only intervals need each row's keywords. Without them, rows that differ in those still fold.
        if plan.analysis.draws > 0 {
            self.keywords.write_row_counts(group)?;
        }
        group.try_push(END)?;
        for (at, slicing) in plan.slicings.iter().enumerate() {
            if slicing.divides(labels.metadata) {
                self.share_out(plan, at, after_slicings, labels, by_segment)?;
            }
        }
        Ok(())
    }

    /// Adds up the segments' counts by their value in the slicing `at`. Each sum is of one utterance.
    fn share_out(
        &mut self,
        plan: &Plan,
        at: usize,
        after_slicings: usize,
        labels: Labels,
        by_segment: &[Counts],
    ) -> Result<()> {
        let mut shares = HashMap::<Vec<u8>, Counts, RandomState>::default();
        for (segment, &counts) in labels.metadata.segments.iter().zip(by_segment) {
            let mut value = Vec::new();
            self.sums.named |= plan.slicings[at].write_value(labels, Some(segment), &mut value)?;
            shares.try_reserve(1)?;
            let share = shares.entry(value).or_default();
            *share += counts;
            share.utterances = 1;
            share.wrong_utterances = share.wrong_utterances.min(1);
        }
        // A comparison pairs shares by their keys: of the utterance, the slicing and the value.
        let seed = xxh3_64_with_seed(&self.row.key.to_le_bytes(), at as u64);
        for (value, counts) in shares {
            let mut group = Vec::new();
            for other in 0..plan.slicings.len() {
                let value = if other == at { &value[..] } else { &[NO_SLICE] };
                group.try_extend(value.iter().copied().chain([END]))?;
            }
            group.try_extend(self.row.group[after_slicings..].iter().copied())?;
            let key = xxh3_128_with_seed(&value, seed);
            self.shares.try_push(NewRow { key, group, counts })?;
        }
        self.shares.sort_unstable_by_key(|share| share.key);
        Ok(())
    }

    fn save(&self, state: &mut StateWriter) -> Result<()> {
        state.text(&self.id);
        state.number(self.is_numbered.into());
        state.length(self.shares.len());
        for row in [&self.row].into_iter().chain(&self.shares) {
            state.wide(row.key);
            state.bytes(&row.group);
            state.counts(&row.counts);
        }
        self.sums.save(state);
        self.errors.save(state);
        self.keywords.save(state)?;
        self.tags.save(state)
    }

    /// Reads [`Desk::saved`].
    pub(super) fn load(saved: &[u8], plan: &Plan) -> Result<Self> {
        let state = &mut StateReader::of_part(saved);
        let (id, is_numbered, shares) = (state.string()?, state.number()? > 0, state.length()?);
        let mut read_row = |_| {
            let row = NewRow {
                key: state.wide()?,
                group: copy(state.bytes()?)?,
                counts: state.counts()?,
            };
            ensure(row.is_sound(plan)).map(|()| row)
        };
        let (row, shares) = (read_row(0)?, map(0..shares, read_row)?);
        Ok(Self {
            id,
            is_numbered,
            sums: Sums::load(state)?,
            errors: OwnErrors::load(state)?,
            keywords: KeywordTally::load(state, &row.counts)?,
            tags: TagTally::load(state)?,
            row,
            shares,
        })
    }
}

/// Refuses an utterance that belongs to no block, since no report could be made with it.
#[inline]
fn check_unblocked(plan: &Plan) -> Result<()> {
    match plan.analysis.block.as_deref() {
        Some(field) if field != UTTERANCE => {
            let cause = format!(
                "the utterance has no {field:?} to be blocked by; give it one, or block by \"utterance\""
            );
            Err(Error::new(ErrorKind::InvalidArgument, cause))
        }
        _ => Ok(()),
    }
}
