//! The times that a stream is given, and their limits.

use serde::Deserialize;

use super::invalid;
use crate::{ErrorKind, Result};

/// About 30 years. It keeps sums finite, and catches clock readings given for offsets.
pub(super) const MAX_SECONDS: f64 = 1e9;

/// The times that go with a reference, in seconds. All are optional.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct StreamTimes {
    /// When each white-space word of the reference ends, since the audio began; or empty.
    #[serde(deserialize_with = "crate::json::list")]
    pub word_ends: Vec<f64>,
    /// The length of the audio.
    pub audio_seconds: Option<f64>,
    /// The time that recognising it took.
    pub processing_seconds: Option<f64>,
}

impl StreamTimes {
    /// Reads a JSON object. Empty text is no times.
    pub fn from_json(json: &str) -> Result<Self> {
        if json.is_empty() {
            return Ok(Self::default());
        }
        crate::json::object(json, ErrorKind::InvalidArgument, "times")
    }
}

pub(super) fn check_seconds(
    id: &str,
    what: &str,
    seconds: impl IntoIterator<Item = f64>,
) -> Result<()> {
    let mut seconds = seconds.into_iter();
    match seconds.find(|value| !(0.0..=MAX_SECONDS).contains(value)) {
        Some(value) => Err(invalid(
            id,
            &format!("{what} must be from 0 to {MAX_SECONDS} seconds, not {value}"),
        )),
        None => Ok(()),
    }
}

/// Word ends are in order, and there is one for each word of `reference`, or none at all.
pub(super) fn check_word_ends(id: &str, reference: &str, word_ends: &[f64]) -> Result<()> {
    let (ends, words) = (word_ends.len(), reference.split_whitespace().count());
    if ends != 0 && ends != words {
        let cause = format!("{ends} word_ends for a reference of {words} words");
        return Err(invalid(id, &cause));
    }
    check_seconds(id, "each of word_ends", word_ends.iter().copied())?;
    match word_ends.is_sorted() {
        true => Ok(()),
        false => Err(invalid(id, "word_ends go back in time")),
    }
}
