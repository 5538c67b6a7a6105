//! What a stream reports.

use serde::{Deserialize, Serialize};

use super::PartialResults;
use crate::{Config, Counts, ReportKind, Timing};

/// All that a [`Stream`](super::Stream) found. Its JSON is a stored format: keys may be added, never changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StreamReport {
    /// The version of the JSON layout.
    pub schema: u32,
    /// Always `stream`.
    #[serde(default = "ReportKind::stream")]
    pub kind: ReportKind,
    /// Names the config and the versions of its rules. Rates compare only under one signature.
    pub signature: String,
    /// How text was scored.
    pub config: Config,
    /// The pooled counts of each reference against its last result.
    pub totals: Counts,
    /// The headline's name, such as `WER`.
    pub metric: String,
    /// The headline.
    pub rate: Option<f64>,
    /// The version of werscore.
    pub version: String,
    /// How right the results before the final one were.
    #[serde(default)]
    pub partials: PartialResults,
    /// How much was shown and then taken back.
    pub stability: Stability,
    /// How long results took.
    pub delays: Delays,
    /// Processing time over audio time, for the utterances that have both.
    pub timing: Option<Timing>,
    /// The ids with results but no final one. The last partial result is scored.
    pub without_final: Vec<String>,
    /// The ids with a reference but no result. Their words count as deleted.
    pub without_results: Vec<String>,
    /// The ids with no reference. They count in everything but `totals` and `rate`.
    pub without_reference: Vec<String>,
}

/// A result withdraws each token of the one before, from the first at which they differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stability {
    /// The utterances with a result.
    pub utterances: u64,
    /// Their results, partial and final.
    pub updates: u64,
    /// The results that withdrew a token.
    pub revisions: u64,
    /// The tokens withdrawn.
    pub withdrawn_words: u64,
    /// The tokens of each utterance's last result.
    pub final_words: u64,
    /// `withdrawn_words` over `final_words`.
    pub withdrawn_rate: Option<f64>,
    /// `revisions` over `utterances`.
    pub revisions_per_utterance: Option<f64>,
}

/// Each is absent if nothing had the times that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Delays {
    /// From the start of the audio to the first result with a token.
    pub first_word: Option<Delay>,
    /// From the start of the audio to the final result.
    pub final_result: Option<Delay>,
    /// From the end of the audio to the final result.
    pub final_after_audio: Option<Delay>,
    /// From the end of the last reference word to the final result.
    pub final_after_speech: Option<Delay>,
    /// For each hit, from the end of its reference word until it was shown for good.
    pub word: Option<Delay>,
}

/// Delays of one kind, in seconds. Percentiles are by nearest rank, so each is a delay that occurred.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Delay {
    /// How many were measured.
    pub count: u64,
    /// Their mean.
    pub mean: f64,
    /// The 50th percentile.
    pub p50: f64,
    /// The 90th percentile.
    pub p90: f64,
    /// The longest.
    pub max: f64,
}

impl Delay {
    /// The mean is summed in order of length, so that the order of utterances cannot change it.
    pub(super) fn of_sorted(seconds: &[f64]) -> Option<Self> {
        let max = *seconds.last()?;
        let count = seconds.len() as u64;
        let percentile = |percent: u64| seconds[(count * percent).div_ceil(100) as usize - 1];
        Some(Self {
            count,
            mean: seconds.iter().sum::<f64>() / count as f64,
            p50: percentile(50),
            p90: percentile(90),
            max,
        })
    }
}
