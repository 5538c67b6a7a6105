//! Divides utterances by a field, and gives any set of them its interval and verdict.

use std::collections::{BTreeMap, HashMap};

use super::options::{LANG, LENGTH, UTTERANCE};
use super::row::{LENGTHS, ScoredRow, Scripts};
use super::row_table::Column;
use super::slicing::{SliceName, length_name};
use super::snapshot::Snapshot;
use super::statistics::{Block, BlockBuilder, Blocks};
use super::{Change, Uncertainty, Verdict};
use crate::error::utf8;
use crate::hash::RandomState;
use crate::job::Watch;
use crate::memory::{Grow, map, own};
use crate::{Counts, Job, Measure, Result};

/// An utterance or a share of one, and in a comparison the first system's counts for it.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub row: &'a ScoredRow,
    pub base: Option<&'a ScoredRow>,
}

impl<'a> Sample<'a> {
    pub(super) fn alone(row: &'a ScoredRow) -> Self {
        Self { row, base: None }
    }
}

/// What some samples are resampled by.
#[derive(Clone, Copy)]
pub(super) enum Blocking<'a> {
    Utterance,
    /// A field, and each group's value of it.
    Field(&'a str, &'a [Option<usize>]),
}

pub(super) fn total<'a>(rows: impl Iterator<Item = &'a ScoredRow>) -> Counts {
    rows.map(ScoredRow::counts).sum()
}

/// An evaluation's way of dividing and resampling.
pub(super) struct Slicer<'a> {
    snapshot: &'a Snapshot,
    pub measure: Measure,
    /// The field to block by, and each group's block.
    block: Option<(&'a str, Vec<Option<usize>>)>,
    job: Option<&'a Job>,
}

impl<'a> Slicer<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, job: Option<&'a Job>) -> Result<Self> {
        let (Snapshot { plan, tally }, mut block) = (snapshot, None);
        if let Some(field) = plan.block.as_deref() {
            let Column { values, index } = tally.table.column(plan.block_column())?;
            // A missing value sorts last. Only the default field can have one.
            if values.last().is_some_and(|value| !value.is_empty()) {
                block = Some((field, index));
            }
        }
        Ok(Self {
            snapshot,
            measure: plan.default.context.measure(&tally.sums.census),
            block,
            job,
        })
    }

    /// What the rate of these samples was counted in.
    pub(super) fn measure_of(&self, samples: &[Sample]) -> Measure {
        let Snapshot { plan, tally } = self.snapshot;
        let scripts = samples.iter().map(|sample| tally.table.scripts(sample.row));
        let census = scripts.fold(Scripts::default(), Scripts::and).census();
        plan.default.context.measure(&census)
    }

    /// For all utterances together.
    pub(super) fn blocking(&self) -> Blocking<'_> {
        self.blocking_within(|_| false)
    }

    pub(super) fn blocking_in_a_language(&self) -> Blocking<'_> {
        self.blocking_within(|field| field == LANG)
    }

    /// A slice of the blocking field is one block, so within it the utterances are the blocks.
    fn blocking_within(&self, is_sliced_by: impl Fn(&str) -> bool) -> Blocking<'_> {
        match &self.block {
            Some((field, index)) if !is_sliced_by(field) => Blocking::Field(field, index),
            _ => Blocking::Utterance,
        }
    }

    /// What `describe` makes of each slice that has any samples.
    pub(super) fn each_slice<T>(
        &self,
        utterances: &[Sample],
        shares: &[Sample],
        describe: impl Fn(SliceName, &[Sample], Blocking) -> Result<T>,
    ) -> Result<BTreeMap<String, Vec<T>>> {
        let (plan, mut all) = (&self.snapshot.plan, BTreeMap::new());
        let describe = |name, samples: Vec<Sample>, blocking| {
            Watch::new(self.job, 0).check()?;
            describe(name, &samples, blocking)
        };
        for (at, slicing) in plan.slicings.iter().enumerate() {
            let blocking = self.blocking_within(|field| slicing.has_field(field));
            let slices = self.by_column(at, utterances.iter().chain(shares))?;
            let slices = map(slices, |(value, samples)| {
                describe(slicing.name_of(value)?, samples, blocking)
            });
            all.insert(slicing.name.clone(), slices?);
        }
        if plan.analysis.slices.iter().any(|name| name == LENGTH) {
            let blocking = self.blocking_within(|field| field == LENGTH);
            let place = |row: &ScoredRow| Some(row.length_slice());
            let slices = map(
                divide(0..LENGTHS.len(), utterances, place)?,
                |(at, samples)| {
                    describe(SliceName::single(Some(length_name(at))), samples, blocking)
                },
            );
            all.insert(LENGTH.to_owned(), slices?);
        }
        Ok(all)
    }

    pub(super) fn by_language<'s>(
        &self,
        utterances: &[Sample<'s>],
    ) -> Result<Vec<(Option<String>, Vec<Sample<'s>>)>> {
        let languages = self.by_column(self.snapshot.plan.language_column(), utterances)?;
        map(languages, |(tag, samples)| match tag {
            [] => Ok((None, samples)),
            _ => Ok((Some(own(utf8(tag)?)?), samples)),
        })
    }

    fn by_column<'r, 's: 'r>(
        &self,
        at: usize,
        samples: impl IntoIterator<Item = &'r Sample<'s>>,
    ) -> Result<Vec<(&'a [u8], Vec<Sample<'s>>)>> {
        let Column { values, index } = self.snapshot.tally.table.column(at)?;
        divide(values, samples, |row| index[row.group as usize])
    }

    /// How sure the samples' rate is.
    pub(super) fn uncertainty(
        &self,
        samples: &[Sample],
        blocking: Blocking,
    ) -> Result<Uncertainty> {
        self.uncertainty_of(blocking, &self.blocks(samples, blocking)?)
    }

    /// How the samples' rate differs from their base's.
    pub(super) fn change(&self, samples: &[Sample], blocking: Blocking) -> Result<Change> {
        let rate = |counts| self.measure.rate(&counts);
        let after = rate(total(samples.iter().map(|sample| sample.row)));
        let before = rate(total(samples.iter().filter_map(|sample| sample.base)));
        let difference = after.zip(before).map(|(after, before)| after - before);
        self.change_of(difference, blocking, &self.blocks(samples, blocking)?)
    }

    /// The interval and the verdict of a `difference` that rests on `blocks`.
    pub(super) fn change_of(
        &self,
        difference: Option<f64>,
        blocking: Blocking,
        blocks: &Blocks,
    ) -> Result<Change> {
        let analysis = &self.snapshot.plan.analysis;
        let mut change = Change {
            difference,
            uncertainty: self.uncertainty_of(blocking, blocks)?,
            p_value: None,
            verdict: None,
        };
        let Some(difference) = blocks.estimate().filter(|_| analysis.draws > 0) else {
            return Ok(change);
        };
        let p_value = blocks.p_value()?;
        let verdict = if p_value > 1.0 - analysis.confidence {
            // An interval must not claim a difference that the test does not find.
            if let Some(interval) = &mut change.uncertainty.interval {
                interval.low = interval.low.min(0.0);
                interval.high = interval.high.max(0.0);
            }
            Verdict::Unclear
        } else if difference < 0.0 {
            Verdict::Better
        } else {
            Verdict::Worse
        };
        (change.p_value, change.verdict) = (Some(p_value), Some(verdict));
        Ok(change)
    }

    /// The blocks of the headline rate.
    fn blocks(&self, samples: &[Sample], blocking: Blocking) -> Result<Blocks> {
        // With draws, only utterances that have the same counts share a row. Without, nothing is
        // asked of the blocks but their number.
        let terms = |row: &ScoredRow| match (row.counts(), self.measure.terms(&row.counts())) {
            (Counts { utterances: 1, .. }, terms) => terms,
            (counts, terms) => terms.map(|sum| sum / counts.utterances),
        };
        self.blocks_of(samples, blocking, &|sample| {
            Some(Block::new(
                terms(sample.row),
                sample.base.map_or([0; 2], terms),
            ))
        })
    }

    /// `terms` gives those of each utterance in a sample, or `None` to leave the sample out.
    pub(super) fn blocks_of(
        &self,
        samples: &[Sample],
        blocking: Blocking,
        terms: &dyn Fn(&Sample) -> Option<Block>,
    ) -> Result<Blocks> {
        let mut builder = BlockBuilder::new(samples.iter().any(|sample| sample.base.is_some()));
        let mut numbers = HashMap::<Option<usize>, usize, RandomState>::default();
        for sample in samples {
            let Some(utterance) = terms(sample) else {
                continue;
            };
            let mut number = None;
            if let Blocking::Field(_, index) = blocking {
                numbers.try_reserve(1)?;
                let next = numbers.len();
                number = Some(
                    *numbers
                        .entry(index[sample.row.group as usize])
                        .or_insert(next),
                );
            }
            builder.add(utterance, sample.row.counts().utterances, number)?;
        }
        Ok(builder.finish())
    }

    pub(super) fn uncertainty_of(
        &self,
        blocking: Blocking,
        blocks: &Blocks,
    ) -> Result<Uncertainty> {
        let by = match blocking {
            Blocking::Utterance => UTTERANCE,
            Blocking::Field(field, _) => field,
        };
        let plan = &self.snapshot.plan;
        blocks.uncertainty(
            by,
            &plan.analysis.resampling(),
            &plan.default.context,
            self.job,
        )
    }
}

/// Each of `values` that has any samples, with them. `place` gives a row's index among the values.
fn divide<'r, 's: 'r, V>(
    values: impl IntoIterator<Item = V>,
    samples: impl IntoIterator<Item = &'r Sample<'s>>,
    place: impl Fn(&ScoredRow) -> Option<usize>,
) -> Result<Vec<(V, Vec<Sample<'s>>)>> {
    let mut slices = map(values, |value| Ok((value, Vec::new())))?;
    for &sample in samples {
        if let Some(at) = place(sample.row) {
            slices[at].1.try_push(sample)?;
        }
    }
    slices.retain(|slice| !slice.1.is_empty());
    Ok(slices)
}
