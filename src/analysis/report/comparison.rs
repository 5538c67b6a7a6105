//! The report on several systems.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Report, ReportKind, Uncertainty};
use crate::json;

/// Systems on one test set: ranked, and each against the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparison {
    /// The version of the JSON layout.
    pub schema: u32,
    /// Always `comparison`.
    #[serde(default = "ReportKind::comparison")]
    pub kind: ReportKind,
    /// Each system's own report, in the order given.
    #[serde(deserialize_with = "json::list")]
    pub systems: Vec<Report>,
    /// One for each system after the first.
    #[serde(deserialize_with = "json::list")]
    pub differences: Vec<Difference>,
    /// The systems, best first. Empty in reports that lack it.
    #[serde(default, deserialize_with = "json::list")]
    pub ranking: Vec<Standing>,
}

/// One system's place. All but its rank come from a paired test of every two systems, corrected by
/// Holm's method, and are absent if `draws` is 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Standing {
    /// Its index in `systems`.
    pub system: usize,
    /// From 1, by the headline rate. Equal rates share a rank.
    pub rank: usize,
    /// From 1. Each system is better than all in later tiers, and those that cannot be told apart share one.
    pub tier: Option<usize>,
    /// The best rank that it could have: 1, plus the systems that are shown to be better.
    pub best_rank: Option<usize>,
    /// The worst: the number of systems, less those that it is shown to be better than.
    pub worst_rank: Option<usize>,
    /// The corrected p-value of its difference from the next in the ranking.
    pub p_value: Option<f64>,
}

/// One system against the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Difference {
    /// Its index in `systems`.
    pub system: usize,
    /// Over all utterances.
    pub overall: Change,
    /// By field, in the order of the reports' slices.
    #[serde(deserialize_with = "json::lists")]
    pub slices: BTreeMap<String, Vec<SliceChange>>,
    /// By list or class. Empty where the lists have no `uncertainty`.
    #[serde(default)]
    pub keywords: BTreeMap<String, KeywordChange>,
    /// By the errors on a word: substituted, deleted or inserted. Empty if `top` is 0.
    pub words: Movers,
    /// By an utterance's errors, named by its id.
    pub utterances: Movers,
}

/// The changes in the rates of one list of keywords.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KeywordChange {
    /// In the share of its phrases that were missed.
    pub error_rate: Change,
    /// In B-WER.
    pub biased: Change,
    /// In U-WER.
    pub unbiased: Change,
}

/// A paired difference in a rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Change {
    /// This system's rate minus the first's: below 0 is better.
    pub difference: Option<f64>,
    /// The difference's interval.
    pub uncertainty: Uncertainty,
    /// From a two-sided paired permutation test over the blocks, however few they are.
    pub p_value: Option<f64>,
    /// What `p_value` says at the analysis's confidence.
    pub verdict: Option<Verdict>,
}

/// Whether a system differs from the first by more than chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Its rate is lower.
    Better,
    /// Its rate is higher.
    Worse,
    /// The test set cannot tell, which does not show that the systems are equal.
    Unclear,
}

impl Verdict {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Unclear => "unclear",
        }
    }
}

/// The change within one slice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SliceChange {
    /// As in [`Slice`](super::Slice).
    pub value: Option<String>,
    /// The change.
    pub change: Change,
}

/// The words or utterances whose errors changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Movers {
    /// How many have fewer errors.
    pub better: u64,
    /// How many have more.
    pub worse: u64,
    /// Those that gained most, cut to `top`.
    #[serde(deserialize_with = "json::list")]
    pub most_improved: Vec<Mover>,
    /// Those that lost most.
    #[serde(deserialize_with = "json::list")]
    pub most_regressed: Vec<Mover>,
}

/// A word or an utterance, with its errors in both systems.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mover {
    /// The word, or the id.
    pub name: String,
    /// In the first system.
    pub before: u64,
    /// In this one.
    pub after: u64,
}
