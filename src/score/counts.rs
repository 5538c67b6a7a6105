//! Counts, and the rates that follow from them.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use crate::align::Errors;

/// The outcome of one pair or many. Counts add, so any split of a corpus merges to the same totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(into = "CountsJson", try_from = "CountsJson")]
#[repr(C)]
pub struct Counts {
    /// H: reference tokens that the hypothesis has too.
    pub hits: u64,
    /// S: reference tokens replaced by another.
    pub substitutions: u64,
    /// D: reference tokens left out.
    pub deletions: u64,
    /// I: hypothesis tokens with no reference token.
    pub insertions: u64,
    /// The pairs counted.
    pub utterances: u64,
    /// The pairs with at least one error.
    pub wrong_utterances: u64,
}

/// A rate that follows from counts. N is H + S + D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum Metric {
    /// (S + D + I) / N, never capped: WER or CER, by the unit.
    ErrorRate = 0,
    /// Word recognition rate: (H - I) / N.
    Wrr = 1,
    /// Sentence error rate: the share of utterances with an error.
    Ser = 2,
    /// Match error rate: (S + D + I) / (N + I).
    Mer = 3,
    /// Word information lost: 1 - WIP.
    Wil = 4,
    /// Word information preserved: (H / N) (H / (H + S + I)), or 0 with no hits.
    Wip = 5,
}

impl Metric {
    /// Every metric, in the order of its number.
    pub const ALL: [Metric; 6] = [
        Metric::ErrorRate,
        Metric::Wrr,
        Metric::Ser,
        Metric::Mer,
        Metric::Wil,
        Metric::Wip,
    ];
}

impl Counts {
    /// The counts of one pair whose reference has `length` tokens.
    #[inline(always)]
    pub(crate) fn of_pair(length: usize, errors: Errors) -> Self {
        let Errors {
            substitutions,
            deletions,
            insertions,
        } = errors;
        Self {
            hits: (length - substitutions - deletions) as u64,
            substitutions: substitutions as u64,
            deletions: deletions as u64,
            insertions: insertions as u64,
            utterances: 1,
            wrong_utterances: u64::from(substitutions + deletions + insertions > 0),
        }
    }

    /// N: the tokens of the reference.
    pub fn reference_length(&self) -> u64 {
        self.hits + self.substitutions + self.deletions
    }

    /// The tokens of the hypothesis.
    pub fn hypothesis_length(&self) -> u64 {
        self.hits + self.substitutions + self.insertions
    }

    /// S + D + I.
    pub fn errors(&self) -> u64 {
        self.substitutions + self.deletions + self.insertions
    }

    /// The rate as a fraction, or `None` where its denominator is 0.
    pub fn rate(&self, metric: Metric) -> Option<f64> {
        let ratio = |part: f64, whole: u64| (whole > 0).then(|| part / whole as f64);
        let (hits, errors, length) = (
            self.hits as f64,
            self.errors() as f64,
            self.reference_length(),
        );
        match metric {
            Metric::ErrorRate => ratio(errors, length),
            Metric::Wrr => ratio(hits - self.insertions as f64, length),
            Metric::Ser => ratio(self.wrong_utterances as f64, self.utterances),
            Metric::Mer => ratio(errors, length + self.insertions),
            Metric::Wil => self.rate(Metric::Wip).map(|wip| 1.0 - wip),
            Metric::Wip => {
                Some(ratio(hits, length)? * ratio(hits, self.hypothesis_length()).unwrap_or(0.0))
            }
        }
    }
}

impl AddAssign for Counts {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.hits += other.hits;
        self.substitutions += other.substitutions;
        self.deletions += other.deletions;
        self.insertions += other.insertions;
        self.utterances += other.utterances;
        self.wrong_utterances += other.wrong_utterances;
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

/// Counts as JSON has them, with all that follows from them.
// What follows is always written but never needed, and a binding's own `Counts` may leave it out.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CountsJson {
    /// The pairs counted.
    utterances: u64,
    /// N: the tokens of the reference, which are H + S + D.
    #[serde(default)]
    #[cfg_attr(test, schemars(!default))]
    reference_length: u64,
    /// H: reference tokens that the hypothesis has too.
    hits: u64,
    /// S: reference tokens replaced by another.
    substitutions: u64,
    /// D: reference tokens left out.
    deletions: u64,
    /// I: hypothesis tokens with no reference token.
    insertions: u64,
    /// S + D + I.
    #[serde(default)]
    #[cfg_attr(test, schemars(!default))]
    errors: u64,
    /// (S + D + I) / N, never capped. Each rate is `None` where its denominator is 0.
    error_rate: Option<f64>,
    /// Word recognition rate: (H - I) / N.
    wrr: Option<f64>,
    /// Sentence error rate: the share of utterances with an error.
    ser: Option<f64>,
    /// Match error rate: (S + D + I) / (N + I).
    mer: Option<f64>,
    /// Word information lost: 1 - WIP.
    wil: Option<f64>,
    /// Word information preserved: (H / N) (H / (H + S + I)).
    wip: Option<f64>,
    /// The pairs with at least one error.
    wrong_utterances: u64,
}

impl From<Counts> for CountsJson {
    fn from(counts: Counts) -> Self {
        Self {
            utterances: counts.utterances,
            reference_length: counts.reference_length(),
            hits: counts.hits,
            substitutions: counts.substitutions,
            deletions: counts.deletions,
            insertions: counts.insertions,
            errors: counts.errors(),
            error_rate: counts.rate(Metric::ErrorRate),
            wrr: counts.rate(Metric::Wrr),
            ser: counts.rate(Metric::Ser),
            mer: counts.rate(Metric::Mer),
            wil: counts.rate(Metric::Wil),
            wip: counts.rate(Metric::Wip),
            wrong_utterances: counts.wrong_utterances,
        }
    }
}

impl TryFrom<CountsJson> for Counts {
    type Error = &'static str;

    fn try_from(json: CountsJson) -> Result<Self, Self::Error> {
        let edits = [json.substitutions, json.deletions, json.insertions];
        let sum = edits.into_iter().try_fold(json.hits, u64::checked_add);
        sum.ok_or("the counts are too large to add up")?;
        Ok(Self {
            hits: json.hits,
            substitutions: json.substitutions,
            deletions: json.deletions,
            insertions: json.insertions,
            utterances: json.utterances,
            wrong_utterances: json.wrong_utterances,
        })
    }
}
