//! What utterances add up to: all that a report needs of them, without their texts.

use std::sync::Arc;

use super::sorted_runs::SortedRuns;
use super::utterance::Utterance;
use super::{Delay, Delays, PartialResults, Stability, StreamReport};
use crate::analysis::timing::Durations;
use crate::job::Watch;
use crate::memory::{Grow, collect, map, own};
use crate::{Context, Job, ReportKind, Result, SCHEMA, Summary};

/// A delay, as bits that sort as the number does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Seconds(i64);

impl Seconds {
    pub(super) fn new(seconds: f64) -> Self {
        Self(Self::mirror_negative(seconds.to_bits() as i64))
    }

    pub(super) fn get(self) -> f64 {
        f64::from_bits(Self::mirror_negative(self.0) as u64)
    }

    fn mirror_negative(bits: i64) -> i64 {
        if bits < 0 { bits ^ i64::MAX } else { bits }
    }
}

/// Nothing here depends on the order in which utterances were added.
#[derive(Clone, Default)]
pub(super) struct Sums {
    pub summary: Summary,
    pub partials: PartialResults,
    /// Its counts alone. A report works out the ratios.
    pub stability: Stability,
    pub durations: Durations,
    /// Every delay, since percentiles are exact. The kinds are in the order of [`Delays`].
    pub delays: [SortedRuns<Seconds>; 5],
    /// The ids without a final result, without any result, and without a reference.
    pub incomplete: [SortedRuns<Arc<String>>; 3],
}

/// Scores each reference against its latest result.
pub(super) fn score(
    context: &Context,
    utterances: &[&Utterance],
    job: Option<&Job>,
) -> Result<Summary> {
    let pairs = collect(utterances.iter().filter_map(|one| one.pair()))?;
    context.score_batch(pairs.len(), |index| Ok(pairs[index]), None, job)
}

impl Sums {
    pub(super) fn of(
        context: &Context,
        utterances: &[&Utterance],
        job: Option<&Job>,
    ) -> Result<Self> {
        let mut sums = Self {
            summary: score(context, utterances, job)?,
            ..Self::default()
        };
        let mut words = Vec::new();
        for one in utterances {
            Watch::new(job, 0).check()?;
            sums.partials += one.partials;
            sums.partials.unscored += one.waiting.len() as u64;
            sums.add_stability(one.stability());
            sums.durations += Durations::of(one.audio_seconds, one.processing_seconds)?;
            words.try_extend(one.word_delays(context, job)?.into_iter().map(Seconds::new))?;
        }
        let delays = |delay: fn(&Utterance) -> Option<f64>| {
            let delays = utterances.iter().filter_map(|one| delay(one));
            collect(delays.map(Seconds::new)).map(SortedRuns::of)
        };
        sums.delays = [
            delays(|one| one.first_word)?,
            delays(Utterance::final_seconds)?,
            delays(|one| Some(one.final_seconds()? - one.audio_seconds?))?,
            delays(|one| Some(one.final_seconds()? - one.speech_seconds()?))?,
            SortedRuns::of(words),
        ];
        let ids = |is_wanted: fn(&Utterance) -> bool| {
            let wanted = utterances.iter().filter(|one| is_wanted(one));
            map(wanted, |one| Ok(Arc::clone(&one.id))).map(SortedRuns::of)
        };
        sums.incomplete = [
            ids(|one| one.latest.is_some() && one.final_seconds().is_none())?,
            ids(|one| one.latest.is_none() && one.reference.is_some())?,
            ids(|one| one.reference.is_none())?,
        ];
        Ok(sums)
    }

    pub(super) fn plus(&self, other: &Self) -> Result<Self> {
        let mut sums = self.clone();
        sums.summary += other.summary;
        sums.partials += other.partials;
        sums.add_stability(other.stability);
        sums.durations += other.durations;
        for (ours, theirs) in sums.delays.iter_mut().zip(&other.delays) {
            *ours = ours.plus(theirs)?;
        }
        for (ours, theirs) in sums.incomplete.iter_mut().zip(&other.incomplete) {
            *ours = ours.plus(theirs)?;
        }
        Ok(sums)
    }

    fn add_stability(&mut self, other: Stability) {
        self.stability.utterances += other.utterances;
        self.stability.updates += other.updates;
        self.stability.revisions += other.revisions;
        self.stability.withdrawn_words += other.withdrawn_words;
        self.stability.final_words += other.final_words;
    }

    pub(super) fn report(&self, context: &Context, signature: &str) -> Result<StreamReport> {
        let measure = context.measure(&self.summary.census);
        let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let delay = |delays: &SortedRuns<Seconds>| {
            let seconds = collect(delays.sorted()?.into_iter().map(Seconds::get));
            seconds.map(|seconds| Delay::of_sorted(&seconds))
        };
        let ids = |ids: &SortedRuns<Arc<String>>| map(ids.sorted()?, |id| own(&id));
        let [first_word, final_result, after_audio, after_speech, word] = &self.delays;
        let [without_final, without_results, without_reference] = &self.incomplete;
        let stability = self.stability;
        Ok(StreamReport {
            schema: SCHEMA,
            kind: ReportKind::Stream,
            signature: signature.to_owned(),
            config: context.config().try_clone()?,
            totals: self.summary.counts,
            metric: measure.name().into(),
            rate: measure.rate(&self.summary.counts),
            version: env!("CARGO_PKG_VERSION").into(),
            partials: self.partials,
            stability: Stability {
                withdrawn_rate: ratio(stability.withdrawn_words, stability.final_words),
                revisions_per_utterance: ratio(stability.revisions, stability.utterances),
                ..stability
            },
            delays: Delays {
                first_word: delay(first_word)?,
                final_result: delay(final_result)?,
                final_after_audio: delay(after_audio)?,
                final_after_speech: delay(after_speech)?,
                word: delay(word)?,
            },
            timing: self.durations.timing(),
            without_final: ids(without_final)?,
            without_results: ids(without_results)?,
            without_reference: ids(without_reference)?,
        })
    }
}
