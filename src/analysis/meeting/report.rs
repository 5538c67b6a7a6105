//! The report on meetings, whose JSON is a stored format: keys may be added, never changed.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::MeetingOptions;
use crate::{Config, Counts, Op, ReportKind, Uncertainty, json};

/// The scores of a set of sessions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MeetingReport {
    /// The version of the JSON layout.
    pub schema: u32,
    /// Always `meeting`.
    #[serde(default = "ReportKind::meeting")]
    pub kind: ReportKind,
    /// The context's signature, then the metric and its collar.
    pub signature: String,
    /// How text was scored.
    pub config: Config,
    /// The options, with their defaults filled in.
    pub options: MeetingOptions,
    /// The headline's name, such as `cpWER`.
    pub metric: String,
    /// The headline, pooled over all sessions.
    pub rate: Option<f64>,
    /// Its 95% interval, over sessions.
    pub uncertainty: Option<Uncertainty>,
    /// The share of the errors that are `speaker_errors`, if there are errors and every session has that count.
    pub speaker_error_share: Option<f64>,
    /// The pooled counts. A session counts as one utterance.
    pub totals: Counts,
    /// The sum over the sessions.
    pub speakers: SpeakerCounts,
    /// The version of werscore.
    pub version: String,
    /// Tags that the normaliser removed.
    pub tags_removed: u64,
    /// The ten commonest of them.
    #[serde(default, deserialize_with = "json::list")]
    pub commonest_tags: Vec<crate::RemovedTag>,
    /// Sessions that only the reference has: scored as empty or skipped, as the options say.
    #[serde(deserialize_with = "json::list")]
    pub without_hypothesis: Vec<String>,
    /// Sessions that only the hypothesis has, which were skipped.
    #[serde(deserialize_with = "json::list")]
    pub without_reference: Vec<String>,
    /// In order of id.
    #[serde(deserialize_with = "json::list")]
    pub sessions: Vec<SessionReport>,
}

/// The scores of one session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SessionReport {
    /// The recording.
    pub session_id: String,
    /// The sum over `pairs`, as one utterance.
    pub counts: Counts,
    /// How many speakers there were.
    pub speakers: SpeakerCounts,
    /// Every speaker of both sides, once: the reference's in order of name, then the false alarms.
    /// For `orc` and `tcorc`, every stream.
    #[serde(deserialize_with = "json::list")]
    pub pairs: Vec<SpeakerPair>,
    /// For `cp` and `tcp`, the errors that go away when speakers are not told apart.
    pub speaker_errors: Option<u64>,
    /// For `orc` and `tcorc`, the stream of each reference segment, in the order given. Empty if there is no stream.
    #[serde(
        default,
        deserialize_with = "json::list",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub assignment: Vec<String>,
}

/// A reference speaker, and the hypothesis speaker that stands for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SpeakerPair {
    /// `None` for a false alarm, whose words are all insertions, and for a stream.
    pub reference: Option<String>,
    /// `None` for a missed speaker, whose words are all deletions.
    pub hypothesis: Option<String>,
    /// The counts of their words.
    pub counts: Counts,
    /// Their alignment, if the options ask for it.
    #[serde(
        default,
        deserialize_with = "json::list",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub alignment: Vec<TokenEdit>,
}

/// One step of two speakers' alignment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TokenEdit {
    /// What happened.
    pub op: Op,
    /// The normalised token that was said, or nothing.
    pub reference: String,
    /// The normalised token that was written, or nothing.
    pub hypothesis: String,
}

/// Counts of speakers. One whose segments have no words counts too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SpeakerCounts {
    /// Those of the reference.
    pub scored: u64,
    /// Those of the reference left without a partner.
    pub missed: u64,
    /// Those of the hypothesis left without a partner.
    pub false_alarms: u64,
}

impl AddAssign for SpeakerCounts {
    fn add_assign(&mut self, other: Self) {
        self.scored += other.scored;
        self.missed += other.missed;
        self.false_alarms += other.false_alarms;
    }
}
