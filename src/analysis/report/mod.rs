//! The reports, whose JSON is a stored format: keys may be added, never changed.

mod comparison;
mod keywords;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::comparison::*;
pub use self::keywords::*;
use super::{Analysis, Interval};
use crate::choice::choice;
use crate::{Config, Counts, json};

/// The version of the JSON layout.
pub const SCHEMA: u32 = 1;

choice! {
    /// What a report is about.
    ReportKind {
        /// One system on a test set
        Evaluation,
        /// Several systems on one test set
        Comparison,
        /// Timed partial and final results
        Stream,
        /// Sessions with several speakers
        Meeting,
        /// The best paths through lattices
        Oracle,
        /// Several systems on several test sets
        Leaderboard,
    }
}

/// For `serde(default)`: the first reports did not say their kind.
impl ReportKind {
    pub(super) fn evaluation() -> Self {
        Self::Evaluation
    }

    pub(super) fn comparison() -> Self {
        Self::Comparison
    }

    pub(super) fn stream() -> Self {
        Self::Stream
    }

    pub(super) fn meeting() -> Self {
        Self::Meeting
    }
}

/// All that an evaluation found. The order in which utterances came changes none of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON layout.
    pub schema: u32,
    /// Always `evaluation`.
    #[serde(default = "ReportKind::evaluation")]
    pub kind: ReportKind,
    /// Names the config and the versions of its rules. Rates compare only under one signature.
    pub signature: String,
    /// How text was scored.
    pub config: Config,
    /// The pooled counts.
    pub totals: Counts,
    /// The headline's name, such as `WER`.
    pub metric: String,
    /// The headline, pooled over all utterances.
    pub rate: Option<f64>,
    /// How sure the headline is.
    pub uncertainty: Uncertainty,
    /// The mean of the utterances' own rates, leaving out those whose reference is empty. Unlike the
    /// headline, it weighs a short utterance as much as a long one.
    #[serde(default)]
    pub mean_utterance_rate: Option<f64>,
    /// The customary name for such a rate, if every token was a word.
    pub band: Option<String>,
    /// The version of werscore.
    pub version: String,
    /// The version of each set of rules, and of Unicode, that the signature covers.
    pub rules: BTreeMap<String, String>,
    /// A digest of the ids and references, in any order.
    pub test_set: String,
    /// What was asked for, with the notes.
    pub analysis: Analysis,
    /// What became of the rows.
    pub rows: Rows,
    /// Tags that the normaliser removed.
    pub tags_removed: u64,
    /// The ten commonest of them.
    #[serde(default, deserialize_with = "json::list")]
    pub commonest_tags: Vec<RemovedTag>,
    /// Whether unspaced text seems to have come split into words, which `mixed` ignores.
    pub looks_segmented: bool,
    /// Processing time over audio time, for the utterances that have both.
    pub timing: Option<Timing>,
    /// Each language, if any utterance names its own. They add up to the totals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "json::list")]
    pub languages: Vec<LanguageScore>,
    /// By field: each value's share. Those of one field add up to the totals.
    #[serde(deserialize_with = "json::lists")]
    pub slices: BTreeMap<String, Vec<Slice>>,
    /// Absent if `top` is 0.
    pub errors: Option<ErrorLists>,
    /// By list or class.
    #[serde(default)]
    pub keywords: BTreeMap<String, KeywordScores>,
    /// Up to ten keywords and weighted words of which normalisation left nothing to match.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "json::list")]
    pub emptied_keywords: Vec<String>,
    /// The error rate with each word at its weight, if any is given.
    pub weighted_error_rate: Option<f64>,
}

/// A confidence interval, and the blocks that it rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Uncertainty {
    /// What was resampled: `utterance`, or a field.
    pub by: String,
    /// How many of those there were.
    pub blocks: u64,
    /// The interval, if there is one.
    pub interval: Option<Interval>,
    /// Otherwise, why not.
    pub reason: Option<String>,
}

/// Counts of rows. Empty rows are scored too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rows {
    /// Those in the totals.
    pub scored: u64,
    /// Those that the caller left out.
    pub skipped: u64,
    /// Those left out under `repeats: first`, since their id was added before. Absent if 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub repeated: u64,
    /// With a reference of nothing but white space.
    pub empty_references: u64,
    /// Likewise for the hypothesis.
    pub empty_hypotheses: u64,
    /// With a reference of which normalisation left nothing.
    pub emptied_references: u64,
    /// Likewise for the hypothesis.
    pub emptied_hypotheses: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// What became of the ids that only one side has.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unpaired {
    /// References whose hypothesis was taken to be empty.
    pub scored_as_empty: usize,
    /// References that were left out.
    pub skipped_references: usize,
    /// Hypotheses that were left out.
    pub skipped_hypotheses: usize,
}

/// The utterances of one language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LanguageScore {
    /// The tag, as a config spells it. Utterances that name none have the config's, if it has one.
    pub lang: Option<String>,
    /// That of the config with this `lang`.
    pub signature: String,
    /// The name of their rate, such as `CER`.
    pub metric: String,
    /// Their counts.
    pub counts: Counts,
    /// Their rate.
    pub rate: Option<f64>,
    /// How sure that is.
    pub uncertainty: Uncertainty,
}

/// A tag that the normaliser removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RemovedTag {
    /// As it was written, but with `#` for each digit.
    pub tag: String,
    /// How often, on both sides together.
    pub count: u64,
}

/// How fast the recogniser ran.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Timing {
    /// The utterances that have both durations.
    pub utterances: u64,
    /// Their audio.
    pub audio_seconds: f64,
    /// Their processing.
    pub processing_seconds: f64,
    /// Under 1 is faster than real time.
    pub real_time_factor: Option<f64>,
}

/// The utterances, or reference segments, that share one value of a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Slice {
    /// `None` for those without the field. For several fields, their values with ` + ` between.
    pub value: Option<String>,
    /// For a slice by several fields, the value of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "json::list")]
    pub values: Vec<Option<String>>,
    /// Their counts. The segments of one utterance count as one utterance.
    pub counts: Counts,
    /// The name of its rate, which can differ from the headline's. Empty in reports that lack it.
    #[serde(default)]
    pub metric: String,
    /// Their headline rate.
    pub rate: Option<f64>,
    /// How sure that is.
    pub uncertainty: Uncertainty,
}

/// Where the errors are. Each list is cut to `top`, worst first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ErrorLists {
    /// The commonest substitutions.
    #[serde(deserialize_with = "json::list")]
    pub substitutions: Vec<Confusion>,
    /// The commonest deletions, with an empty hypothesis.
    #[serde(deserialize_with = "json::list")]
    pub deletions: Vec<Confusion>,
    /// The commonest insertions, with an empty reference.
    #[serde(deserialize_with = "json::list")]
    pub insertions: Vec<Confusion>,
    /// The commonest runs of 2 to 8 errors between hits, each as a whole.
    #[serde(default, deserialize_with = "json::list")]
    pub phrases: Vec<Confusion>,
    /// The utterances with most errors.
    #[serde(deserialize_with = "json::list")]
    pub worst_utterances: Vec<UtteranceCounts>,
    /// Long runs of insertions, as when a recogniser loops.
    pub insertion_runs: Excerpts,
    /// Long runs of deletions, as when it skips a passage.
    pub deletion_runs: Excerpts,
    /// Output where the reference has no token.
    pub silent_clips: Excerpts,
}

/// One error, and how often it was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Confusion {
    /// The normalised reference token, or phrase.
    pub reference: String,
    /// The normalised hypothesis token, or phrase.
    pub hypothesis: String,
    /// How often.
    pub count: u64,
}

/// One utterance's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct UtteranceCounts {
    /// Its id.
    pub id: String,
    /// Its counts.
    pub counts: Counts,
}

/// Stretches of text of one kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Excerpts {
    /// How many there were.
    pub count: u64,
    /// Their tokens in all.
    pub tokens: u64,
    /// The longest.
    #[serde(deserialize_with = "json::list")]
    pub longest: Vec<Excerpt>,
}

/// A stretch of normalised text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Excerpt {
    /// Its utterance.
    pub id: String,
    /// Its length.
    pub tokens: u64,
    /// Its beginning.
    pub text: String,
}
