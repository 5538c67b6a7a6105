//! Divides utterances by a field, and gives any set of them its interval and verdict.

use std::collections::{BTreeMap, HashMap};

use foldhash::fast::RandomState;

use super::options::{LENGTH, UTTERANCE};
use super::statistics::{Block, BlockBuilder, Blocks, MIN_BLOCKS};
use super::table::{Column, LENGTHS, Row};
use super::{Change, Evaluation, Uncertainty, Verdict};
use crate::job::Watch;
use crate::memory::{Grow, map, own};
use crate::{Counts, Job, Measure, Result};

/// An utterance or a share of one, and in a comparison the first system's counts for it.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub row: &'a Row,
    pub base: Option<&'a Row>,
}

pub(super) fn total<'a>(rows: impl Iterator<Item = &'a Row>) -> Counts {
    rows.map(Row::counts).sum()
}

/// An evaluation's way of dividing and resampling.
pub(super) struct Slicer<'a> {
    evaluation: &'a Evaluation,
    pub measure: Measure,
    /// The field to block by, and each group's block.
    block: Option<(&'a str, Vec<Option<usize>>)>,
    job: Option<&'a Job>,
}

impl<'a> Slicer<'a> {
    pub(super) fn new(evaluation: &'a Evaluation, job: Option<&'a Job>) -> Result<Self> {
        let mut block = None;
        if let Some(field) = evaluation.block.as_deref() {
            let Column { values, index } = evaluation.block_column()?;
            // A missing value sorts last. Only the default field can have one.
            if values.last().is_some_and(|value| !value.is_empty()) {
                block = Some((field, index));
            }
        }
        let measure = evaluation.context().measure(&evaluation.tally.census);
        Ok(Self {
            evaluation,
            measure,
            block,
            job,
        })
    }

    /// What `describe` makes of each slice, given its field, value and samples.
    pub(super) fn each_slice<T>(
        &self,
        utterances: &[Sample],
        shares: &[Sample],
        describe: impl Fn(&str, Option<String>, &[Sample]) -> Result<T>,
    ) -> Result<BTreeMap<String, Vec<T>>> {
        let mut slices = BTreeMap::new();
        for field in &self.evaluation.analysis.slices {
            let mut described = Vec::new();
            for (value, samples) in self.divide(field, utterances, shares)? {
                Watch::new(self.job, 0).check()?;
                described.try_push(describe(field, value, &samples)?)?;
            }
            slices.insert(field.clone(), described);
        }
        Ok(slices)
    }

    /// The samples of each value of `field` that has any.
    fn divide<'s>(
        &self,
        field: &str,
        utterances: &[Sample<'s>],
        shares: &[Sample<'s>],
    ) -> Result<Vec<(Option<String>, Vec<Sample<'s>>)>> {
        let (Column { values, index }, shares) = match field {
            LENGTH => Default::default(),
            _ => (self.evaluation.column(field)?, shares),
        };
        let mut slices = match field {
            LENGTH => map(0..LENGTHS.len(), |at| {
                Ok((Some(length_name(at)), Vec::new()))
            }),
            _ => map(values, |value| {
                Ok((
                    (!value.is_empty()).then(|| own(value)).transpose()?,
                    Vec::new(),
                ))
            }),
        }?;
        for &sample in utterances.iter().chain(shares) {
            let at = match field {
                LENGTH => Some(sample.row.length_slice()),
                _ => index[sample.row.group as usize],
            };
            if let Some(at) = at {
                slices[at].1.try_push(sample)?;
            }
        }
        slices.retain(|slice| !slice.1.is_empty());
        Ok(slices)
    }

    /// How sure the samples' rate is.
    pub(super) fn uncertainty(
        &self,
        samples: &[Sample],
        sliced_by: Option<&str>,
    ) -> Result<Uncertainty> {
        let (by, blocks) = self.blocks(samples, sliced_by)?;
        self.uncertainty_of(by, &blocks)
    }

    /// How the samples' rate differs from their base's.
    pub(super) fn change(&self, samples: &[Sample], sliced_by: Option<&str>) -> Result<Change> {
        let analysis = &self.evaluation.analysis;
        let rate = |counts| self.measure.rate(&counts);
        let after = rate(total(samples.iter().map(|sample| sample.row)));
        let before = rate(total(samples.iter().filter_map(|sample| sample.base)));
        let (by, blocks) = self.blocks(samples, sliced_by)?;
        let mut change = Change {
            difference: after.zip(before).map(|(after, before)| after - before),
            uncertainty: self.uncertainty_of(by, &blocks)?,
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

    /// What the samples are blocked by, and their blocks.
    ///
    /// A slice of the blocking field is one block, so within it the utterances are the blocks.
    fn blocks(&self, samples: &[Sample], sliced_by: Option<&str>) -> Result<(&str, Blocks)> {
        let field = (self.block.as_ref()).filter(|block| Some(block.0) != sliced_by);
        let mut builder = BlockBuilder::new(samples.iter().any(|sample| sample.base.is_some()));
        let mut numbers = HashMap::<Option<usize>, usize, RandomState>::default();
        for sample in samples {
            // With draws, only utterances that have the same counts share a row. Without, nothing
            // is asked of the blocks but their number.
            let times = sample.row.counts().utterances;
            let terms = |row: &Row| self.measure.terms(&row.counts()).map(|sum| sum / times);
            let [errors, length] = terms(sample.row);
            let [base_errors, base_length] = sample.base.map_or([0; 2], terms);
            let mut number = None;
            if let Some((_, index)) = field {
                numbers.try_reserve(1)?;
                let next = numbers.len();
                number = Some(
                    *numbers
                        .entry(index[sample.row.group as usize])
                        .or_insert(next),
                );
            }
            let utterance = Block {
                errors,
                length,
                base_errors,
                base_length,
            };
            builder.add(utterance, times, number)?;
        }
        Ok((field.map_or(UTTERANCE, |field| field.0), builder.finish()))
    }

    fn uncertainty_of(&self, by: &str, blocks: &Blocks) -> Result<Uncertainty> {
        let (resampling, count) = (self.evaluation.analysis.resampling(), blocks.count());
        let reason = if resampling.draws == 0 {
            Some("no draws were asked for".to_owned())
        } else if count < MIN_BLOCKS {
            Some(format!(
                "it takes {MIN_BLOCKS} blocks, and by {by} there are only {count}"
            ))
        } else if blocks.estimate().is_none() {
            Some("the references are empty".to_owned())
        } else {
            None
        };
        let interval = || blocks.interval(&resampling, self.evaluation.context(), self.job);
        Ok(Uncertainty {
            by: by.to_owned(),
            blocks: count as u64,
            interval: reason.is_none().then(interval).transpose()?,
            reason,
        })
    }
}

fn length_name(at: usize) -> String {
    match LENGTHS.get(at + 1).map(|next| next - 1) {
        Some(0) => "0".to_owned(),
        Some(most) => format!("{}-{most}", LENGTHS[at]),
        None => format!("{}+", LENGTHS[at]),
    }
}
