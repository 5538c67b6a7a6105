//! What a report says of its lists of keywords.

use serde::{Deserialize, Serialize};

use super::Uncertainty;
use crate::json;

/// How one list of words and phrases fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KeywordScores {
    /// B-WER: errors on listed reference words plus listed insertions, over listed reference words.
    pub biased: WordErrors,
    /// U-WER: the same for all other words.
    pub unbiased: WordErrors,
    /// Listed words and phrases in the references.
    pub in_reference: u64,
    /// And in the hypotheses.
    pub in_hypothesis: u64,
    /// Those recognised whole, in their place.
    pub correct: u64,
    /// The share of `in_reference` that was not.
    pub error_rate: Option<f64>,
    /// `correct` over `in_hypothesis`.
    pub precision: Option<f64>,
    /// `correct` over `in_reference`.
    pub recall: Option<f64>,
    /// Their harmonic mean.
    pub f1: Option<f64>,
    /// How sure its rates are. Absent if `draws` is 0, or with more than 100 lists.
    #[serde(default)]
    pub uncertainty: Option<KeywordUncertainty>,
    /// Each term that a reference or a hypothesis has, the most missed first. Empty if `top` is 0.
    #[serde(default, deserialize_with = "json::list")]
    pub terms: Vec<KeywordTerm>,
}

/// How sure the rates of a list are. Each rests on the blocks that have a part in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KeywordUncertainty {
    /// For the list's `error_rate`.
    pub error_rate: Uncertainty,
    /// For B-WER.
    pub biased: Uncertainty,
    /// For U-WER.
    pub unbiased: Uncertainty,
}

/// How one word or phrase of a list fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KeywordTerm {
    /// As it is after normalisation.
    pub term: String,
    /// How often the references have it.
    pub in_reference: u64,
    /// How often it was not recognised whole, in its place.
    pub misses: u64,
    /// How often a hypothesis has it where the reference does not.
    pub false_alarms: u64,
    /// What the hypothesis had where it was missed, whole: the commonest `top`.
    #[serde(deserialize_with = "json::list")]
    pub heard_as: Vec<TextCount>,
    /// What the reference had at its false alarms, likewise.
    #[serde(deserialize_with = "json::list")]
    pub in_place_of: Vec<TextCount>,
}

/// A stretch of normalised text, and how often it was met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TextCount {
    /// Empty where there was nothing.
    pub text: String,
    /// How often.
    pub count: u64,
}

/// The errors on some of the words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WordErrors {
    /// Those words in the references.
    pub reference_length: u64,
    /// S.
    pub substitutions: u64,
    /// D.
    pub deletions: u64,
    /// I.
    pub insertions: u64,
    /// (S + D + I) over `reference_length`.
    pub error_rate: Option<f64>,
}
