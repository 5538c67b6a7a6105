//! Which meeting metric to compute, and what it cannot be combined with.

use serde::{Deserialize, Serialize};

use super::word_times::MAX_SECONDS;
use crate::choice::choice;
use crate::{Config, Error, ErrorKind, Measure, Result, Unit, json};

/// That of the CHiME challenges.
const DEFAULT_COLLAR: f64 = 5.0;

choice! {
    /// How a meeting is scored.
    #[derive(Default)]
    MeetingMetric {
        /// cpWER: each speaker's words in order of time, under the best pairing of speakers
        #[default]
        Cp,
        /// tcpWER: the same, but only words that are close in time can pair
        Tcp,
        /// ORC-WER: each reference segment goes to the hypothesis's stream where it has fewest errors
        Orc,
        /// tcORC-WER: the same, but only words that are close in time can pair
        Tcorc,
    }
}

choice! {
    /// What to do with a session that only one side has.
    #[derive(Default)]
    MissingSessions {
        /// Stop and name it
        #[default]
        Error,
        /// Score a missing hypothesis as empty, so that its words are deletions
        Empty,
        /// Leave it out, and name it in the report
        Skip,
    }
}

/// How meetings are scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MeetingOptions {
    /// What to compute.
    pub metric: MeetingMetric,
    /// For `tcp` and `tcorc`, the seconds added to both ends of each hypothesis word. The default is 5.
    pub collar: Option<f64>,
    /// What to do with a session that only one side has.
    pub missing: MissingSessions,
    /// Whether each pair of speakers gets its alignment.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alignments: bool,
}

impl MeetingMetric {
    pub(super) fn name(self, measure: Measure) -> String {
        let prefix = match self {
            Self::Cp => "cp",
            Self::Tcp => "tcp",
            Self::Orc => "ORC-",
            Self::Tcorc => "tcORC-",
        };
        match measure {
            Measure::Word | Measure::Character => format!("{prefix}{}", measure.name()),
            _ => format!(
                "{} {}",
                prefix.trim_end_matches('-'),
                measure.name().to_lowercase()
            ),
        }
    }

    /// Whether the hypothesis's speakers are only streams, among which the segments are shared out.
    pub fn has_streams(self) -> bool {
        matches!(self, Self::Orc | Self::Tcorc)
    }
}

impl MeetingOptions {
    /// Reads a JSON object. Empty text gives the defaults.
    pub fn from_json(text: &str) -> Result<Self> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        json::object(text, ErrorKind::InvalidConfig, "meeting")
    }

    /// The options with a collar exactly if the metric is timed.
    pub(super) fn resolve(self, config: &Config) -> Result<Self> {
        let invalid = |cause| Error::new(ErrorKind::InvalidConfig, format!("meeting: {cause}"));
        let unsupported = [
            ("optional_words", config.optional_words),
            ("fragments", config.fragments),
            ("reference_separator", config.reference_separator.is_some()),
            ("compounds", config.compounds),
            ("the unit case", config.unit == Some(Unit::Case)),
            (
                "the unit punctuation",
                config.unit == Some(Unit::Punctuation),
            ),
        ];
        if let Some((name, _)) = unsupported.iter().find(|(_, is_set)| *is_set) {
            return Err(invalid(format!("{name} cannot be used in meetings")));
        }
        let is_timed = matches!(self.metric, MeetingMetric::Tcp | MeetingMetric::Tcorc);
        let collar = match (is_timed, self.collar) {
            (false, None) => None,
            (false, Some(_)) => {
                return Err(invalid("a collar needs the metric tcp or tcorc".to_owned()));
            }
            (true, None) => Some(DEFAULT_COLLAR),
            (_, Some(collar)) if (0.0..=MAX_SECONDS).contains(&collar) => Some(collar.abs()),
            (_, Some(collar)) => {
                let cause = format!("the collar {collar} is not from 0 to {MAX_SECONDS} seconds");
                return Err(invalid(cause));
            }
        };
        Ok(Self { collar, ..self })
    }

    /// What a meeting adds to the context's signature.
    pub(super) fn label(&self) -> String {
        match self.collar {
            Some(collar) => format!("{}-{collar}", self.metric),
            None => self.metric.to_string(),
        }
    }
}
