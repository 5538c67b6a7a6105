//! The evaluation handle: takes utterances with their metadata, merges, and reports.

use std::borrow::Cow;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

use super::error_lists::ErrorTally;
use super::keywords::{KeywordTally, Lists};
use super::options::{LENGTH, SPEAKER, UTTERANCE};
use super::removed_tags::TagTally;
use super::row_key::row_key;
use super::slices::{Sample, Slicer, total};
use super::table::{Column, Extent, Folding, Table};
use super::timing::Durations;
use super::{Analysis, Metadata, Report, Rows, SCHEMA, Slice};
use crate::error::utf8;
use crate::job::Watch;
use crate::memory::collect;
use crate::score::{Detail, Scratch};
use crate::{Census, Context, Counts, Error, ErrorKind, Job, Measure, Pair, Result};

/// The customary bands of WER, each with the rate that it stays under.
const BANDS: [(f64, &str); 4] = [
    (0.05, "excellent"),
    (0.10, "very good"),
    (0.20, "acceptable"),
    (0.30, "fair"),
];

/// Gathers utterances and reports on them.
pub struct Evaluation {
    context: Arc<Context>,
    pub(super) analysis: Analysis,
    lists: Lists,
    /// The fields to slice by whose values each row keeps.
    fields: Vec<String>,
    /// The field to block by. Each row keeps the utterance's own value of it, after the others.
    pub(super) block: Option<String>,
    folding: Folding,
    is_standalone: bool,
    pub(super) tally: Tally,
}

/// What some utterances add up to.
#[derive(Default)]
pub(super) struct Tally {
    pub table: Table,
    pub census: Census,
    pub errors: ErrorTally,
    keywords: KeywordTally,
    tags: TagTally,
    /// Rows skipped; then for the reference and the hypothesis, rows empty, and rows emptied.
    rows: [u64; 5],
    durations: Durations,
    /// A bit for each field to slice by that some utterance has named, if only with an empty value.
    named_slices: u128,
}

impl Tally {
    /// Adds `other`, whose rows came after `after` others. If it fails, nothing has changed.
    fn merge(&mut self, other: &Tally, after: u64, (folding, top): (Folding, usize)) -> Result<()> {
        let copies = self.errors.reserve(&other.errors)?;
        self.tags.reserve(&other.tags)?;
        self.table.append(&other.table, after, folding)?;
        self.errors.merge(&other.errors, copies, top);
        self.keywords.merge(&other.keywords);
        self.tags.merge(&other.tags);
        self.census += other.census;
        self.rows
            .iter_mut()
            .zip(other.rows)
            .for_each(|(sum, rows)| *sum = sum.saturating_add(rows));
        self.durations += other.durations;
        self.named_slices |= other.named_slices;
        Ok(())
    }
}

impl Evaluation {
    /// An evaluation with no utterances yet.
    pub fn new(context: Arc<Context>, analysis: Analysis) -> Result<Self> {
        analysis.check()?;
        let block = analysis.block.as_deref().unwrap_or(SPEAKER);
        let block = (block != UTTERANCE).then(|| block.to_owned());
        let sliced = analysis.slices.iter().filter(|&field| field != LENGTH);
        let fields = sliced.cloned().collect();
        Ok(Self {
            lists: Lists::new(&analysis, &context)?,
            context,
            folding: analysis.folding(),
            analysis,
            fields,
            block,
            is_standalone: false,
            tally: Tally::default(),
        })
    }

    /// The same, for a report alone: it cannot be merged or compared.
    ///
    /// The report is the same, but memory follows the number of distinct counts, not of utterances.
    pub fn standalone(context: Arc<Context>, analysis: Analysis) -> Result<Self> {
        let mut evaluation = Self::new(context, analysis)?;
        if evaluation.folding == Folding::None {
            evaluation.folding = Folding::ByGroupAndCounts;
        }
        evaluation.is_standalone = true;
        Ok(evaluation)
    }

    /// How rows fold, and how long the lists are.
    fn keeping(&self) -> (Folding, usize) {
        (self.folding, self.analysis.top)
    }

    /// What scores the utterances.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// What the report will hold.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Adds one utterance and gives its counts.
    pub fn add(&mut self, reference: &str, hypothesis: &str, metadata: Metadata) -> Result<Counts> {
        let mut counts = [Counts::default()];
        let pair = Pair::Text(reference.as_bytes(), hypothesis.as_bytes());
        let metadata = &|_| Ok(Cow::Borrowed(&metadata));
        self.add_all(1, &|_| Ok(pair), metadata, Some(&mut counts), None)?;
        Ok(counts[0])
    }

    /// Adds the `length` utterances whose reference, hypothesis and metadata are given by index, on
    /// the context's threads. If one fails, none is added.
    ///
    /// `each`, if given, receives every utterance's counts.
    pub fn add_batch<'a>(
        &mut self,
        length: usize,
        texts: impl Fn(usize) -> Result<[&'a [u8]; 2]> + Sync,
        metadata: impl Fn(usize) -> Result<Metadata<'a>> + Sync,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<()> {
        let pair = |item| texts(item).map(|[a, b]| Pair::Text(a, b));
        self.add_pairs(length, pair, metadata, each, job)
    }

    /// The same for pairs of any kind. Error lists show an id in decimal, and keywords name it so.
    pub fn add_pairs<'a>(
        &mut self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
        metadata: impl Fn(usize) -> Result<Metadata<'a>> + Sync,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<()> {
        let metadata = |item| metadata(item).map(Cow::Owned);
        self.add_all(length, &pair, &metadata, each, job)
    }

    fn add_all<'a>(
        &mut self,
        length: usize,
        pair: &(dyn Fn(usize) -> Result<Pair<'a>> + Sync),
        metadata: &(dyn Fn(usize) -> Result<Cow<'a, Metadata<'a>>> + Sync),
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<()> {
        let batch = self.context.run_batch(
            (length, pair),
            each,
            job,
            |item, tally, scratch, watch| {
                self.note(
                    (item, pair(item)?, &*metadata(item)?),
                    tally,
                    scratch,
                    watch,
                )
            },
            |tally: &mut Tally, other| tally.merge(&other, 0, self.keeping()),
        )?;
        if self.tally.table.rows.is_empty() && self.tally.rows[0] == 0 {
            self.tally = batch;
            return Ok(());
        }
        self.tally
            .merge(&batch, self.tally.table.rows.len() as u64, self.keeping())
    }

    fn note(
        &self,
        (item, pair, metadata): (usize, Pair, &Metadata),
        tally: &mut Tally,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        self.check_block(metadata)?;
        metadata.check_segments(pair)?;
        for (at, field) in self.analysis.slices.iter().enumerate() {
            let is_named = field == LENGTH
                || metadata.fields.contains_key(field.as_str())
                || metadata.is_divided_by(field);
            tally.named_slices |= u128::from(is_named) << at;
        }
        let own = self.lists.own(metadata, &self.context, scratch)?;
        let listed = !self.lists.is_empty() || own.is_some();
        let tags_before = tally.census.tags;
        let is_divided = (self.fields.iter()).any(|field| metadata.is_divided_by(field));
        let mut by_segment = Vec::new();
        let counts = if listed || is_divided || self.analysis.top > 0 {
            let detail = match (is_divided, listed) {
                (true, _) => Detail::Spans,
                (_, true) => Detail::Tokens,
                _ => Detail::Errors,
            };
            let trace =
                (self.context).trace_spelled(pair, detail, scratch, &mut tally.census, watch)?;
            if listed {
                tally
                    .keywords
                    .note(&trace, (&self.lists, own.as_ref()), watch)?;
            }
            if self.analysis.top > 0 {
                tally.errors.note(&metadata.id, &trace, &self.analysis)?;
            }
            if is_divided {
                let ends = collect(metadata.segments.iter().map(|segment| segment.end))?;
                by_segment = trace.counts_by_segment(&ends)?;
            }
            trace.counts
        } else {
            self.context
                .count(pair, scratch, &mut tally.census, watch)?
        };
        if tally.census.tags > tags_before {
            for text in pair.texts().into_iter().flatten() {
                tally.tags.note(utf8(text)?)?;
            }
        }
        for (side, length) in [counts.reference_length(), counts.hypothesis_length()]
            .into_iter()
            .enumerate()
        {
            if length == 0 {
                let emptied = !pair.inputs()[side].is_blank();
                tally.rows[1 + side + 2 * usize::from(emptied)] += 1;
            }
        }
        tally.durations += Durations::of(metadata.audio_seconds, metadata.processing_seconds)?;
        let key = row_key(&metadata.id, pair, self.context.config())?;
        let values = (self.fields.iter())
            .map(|field| (!metadata.is_divided_by(field)).then(|| metadata.value(field)));
        let block = self.block.as_ref().map(|field| Some(metadata.value(field)));
        tally.table.push(
            (key, item as u64),
            Extent::Whole,
            &metadata.id,
            values.chain(block),
            &counts,
            self.folding,
        )?;
        if is_divided {
            self.note_shares(key, item as u64, metadata, &by_segment, &mut tally.table)?;
        }
        Ok(counts)
    }

    /// Adds the shares of the utterance that has this `key` and `order`, from its segments' counts.
    fn note_shares(
        &self,
        key: u128,
        order: u64,
        metadata: &Metadata,
        by_segment: &[Counts],
        table: &mut Table,
    ) -> Result<()> {
        let block = self.block.as_ref().map(|field| Some(metadata.value(field)));
        for (at, field) in self.fields.iter().enumerate() {
            if !metadata.is_divided_by(field) {
                continue;
            }
            // A comparison pairs shares by their keys: of the utterance, the field and the value.
            let seed = xxh3_64_with_seed(&key.to_le_bytes(), at as u64);
            for (value, counts) in metadata.shares(field, by_segment)? {
                let values = (0..self.fields.len()).map(|other| (other == at).then_some(value));
                table.push(
                    (xxh3_128_with_seed(value.as_bytes(), seed), order),
                    Extent::Share,
                    &metadata.id,
                    values.chain(block),
                    &counts,
                    self.folding,
                )?;
            }
        }
        Ok(())
    }

    /// Refuses an utterance that belongs to no block, since no report could be made with it.
    fn check_block(&self, metadata: &Metadata) -> Result<()> {
        match self.analysis.block.as_deref() {
            Some(field) if field != UTTERANCE && metadata.value(field).is_empty() => {
                let cause = format!(
                    "the utterance has no {field:?} to be blocked by; give it one, or block by \"utterance\""
                );
                Err(Error::new(ErrorKind::InvalidArgument, cause))
            }
            _ => Ok(()),
        }
    }

    /// Refuses to slice by a field that no utterance has, which is most likely misspelt.
    fn check_slices(&self) -> Result<()> {
        let first_unnamed = self.tally.named_slices.trailing_ones() as usize;
        match self.analysis.slices.get(first_unnamed) {
            Some(field) if !self.tally.table.rows.is_empty() => {
                let cause = format!(
                    "no utterance has a field {field:?} to slice by; fields come from each utterance's metadata"
                );
                Err(Error::new(ErrorKind::InvalidArgument, cause))
            }
            _ => Ok(()),
        }
    }

    /// Counts `rows` that the caller leaves out, so that the report says so.
    pub fn skip(&mut self, rows: u64) {
        self.tally.rows[0] = self.tally.rows[0].saturating_add(rows);
    }

    /// Adds all of `other`, which must have the same signature and analysis.
    pub fn merge(&mut self, other: &Evaluation) -> Result<()> {
        self.check_alike(other, "merged", self.analysis == other.analysis)?;
        self.tally.merge(
            &other.tally,
            self.tally.table.rows.len() as u64,
            self.keeping(),
        )
    }

    pub(super) fn check_alike(
        &self,
        other: &Evaluation,
        done: &str,
        same_analysis: bool,
    ) -> Result<()> {
        let (ours, theirs) = (self.context.signature(), other.context.signature());
        let fault = if self.is_standalone || other.is_standalone {
            "one is standalone".to_owned()
        } else if ours != theirs {
            format!("their signatures differ ({ours} and {theirs})")
        } else if !same_analysis {
            "their analyses differ".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::new(
            ErrorKind::InvalidArgument,
            format!("the evaluations cannot be {done}: {fault}"),
        ))
    }

    /// The values of a field to slice by.
    pub(super) fn column(&self, field: &str) -> Result<Column<'_>> {
        let at = self.fields.iter().position(|known| known == field);
        self.tally.table.column(at.unwrap_or(usize::MAX))
    }

    /// The values of the field to block by, whatever segments say of it.
    pub(super) fn block_column(&self) -> Result<Column<'_>> {
        self.tally.table.column(self.fields.len())
    }

    /// The report on all utterances so far. It fails while none of them has a field to slice by.
    pub fn report(&self, job: Option<&Job>) -> Result<Report> {
        Watch::whole(job, |_| self.write_report(job))
    }

    pub(super) fn write_report(&self, job: Option<&Job>) -> Result<Report> {
        self.check_slices()?;
        let Self {
            context,
            analysis,
            tally,
            ..
        } = self;
        let (slicer, rows) = (Slicer::new(self, job)?, &tally.table.rows);
        let (measure, totals) = (slicer.measure, total(rows.iter()));
        let samples = collect(rows.iter().map(|row| Sample { row, base: None }))?;
        let shares = collect((tally.table.shares.iter()).map(|row| Sample { row, base: None }))?;
        let slices = slicer.each_slice(&samples, &shares, |field, value, samples| {
            let counts = total(samples.iter().map(|sample| sample.row));
            Ok(Slice {
                value,
                values: Vec::new(),
                metric: measure.name().into(),
                counts,
                rate: measure.rate(&counts),
                uncertainty: slicer.uncertainty(samples, Some(field))?,
            })
        })?;
        let rate = measure.rate(&totals);
        let band = |rate: f64| {
            BANDS
                .iter()
                .find(|band| rate < band.0)
                .map_or("poor", |band| band.1)
        };
        let [
            skipped,
            empty_references,
            empty_hypotheses,
            emptied_references,
            emptied_hypotheses,
        ] = tally.rows;
        Ok(Report {
            schema: SCHEMA,
            kind: crate::ReportKind::Evaluation,
            signature: context.signature().to_owned(),
            config: context.config().try_clone()?,
            totals,
            metric: measure.name().into(),
            rate,
            uncertainty: slicer.uncertainty(&samples, None)?,
            band: rate
                .filter(|_| measure == Measure::Word)
                .map(band)
                .map(Into::into),
            version: env!("CARGO_PKG_VERSION").into(),
            rules: super::provenance::Provenance::of(context).rules,
            test_set: format!(
                "{:032x}",
                rows.iter()
                    .fold(0u128, |sum, row| sum.wrapping_add(row.key))
            ),
            analysis: analysis.try_clone()?,
            rows: Rows {
                scored: totals.utterances,
                skipped,
                repeated: 0,
                empty_references,
                empty_hypotheses,
                emptied_references,
                emptied_hypotheses,
            },
            languages: Vec::new(),
            tags_removed: tally.census.tags,
            commonest_tags: tally.tags.commonest()?,
            looks_segmented: tally.census.looks_segmented(),
            timing: tally.durations.timing(),
            slices,
            errors: (analysis.top > 0)
                .then(|| tally.errors.lists(analysis.top))
                .transpose()?,
            keywords: tally.keywords.scores(&self.lists, &totals),
            emptied_keywords: tally.keywords.emptied(&self.lists),
            weighted_error_rate: tally.keywords.weighted_error_rate(),
        })
    }
}
