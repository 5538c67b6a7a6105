//! What an evaluation is asked for, and what it is told of each utterance.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::row::Folding;
use super::statistics::Resampling;
use super::{Fields, ReferenceSegment};
use crate::choice::choice;
use crate::memory::{copy, own_all};
use crate::{Error, ErrorKind, Result, json};

/// The field that intervals are blocked by, when every utterance has it.
pub(super) const SPEAKER: &str = "speaker";
/// The slice by the reference's length, which needs no metadata.
pub(super) const LENGTH: &str = "length";
/// The `block` that resamples single utterances.
pub(super) const UTTERANCE: &str = "utterance";
/// The field that an utterance's language stands for.
pub(super) const LANG: &str = "lang";

choice! {
    /// A ready-made list of words, in the config's language.
    #[derive(PartialOrd, Ord)]
    Class {
        /// Digits and number words
        Numbers,
        /// No, not, never and their like
        Negations,
    }
}

choice! {
    /// What becomes of an utterance whose id was added before, where ids are kept.
    #[derive(Default)]
    Repeats {
        /// Refuse it
        #[default]
        Error,
        /// Keep the first, and leave it out
        First,
        /// Count both
        Both,
    }
}

impl Repeats {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// What an evaluation reports beyond the totals.
#[derive(Clone, Debug, SmartDefault, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Analysis {
    /// The fields to slice by. `length` is the length of the reference, and `tenant+model` has a
    /// slice for each pair of values.
    #[serde(deserialize_with = "json::list")]
    pub slices: Vec<String>,
    /// The field whose values are resampled whole, or `utterance`. By default `speaker` if every
    /// utterance has one, else `utterance`. An utterance without a field named here is refused.
    pub block: Option<String>,
    /// Bootstrap draws, from 100 to 1,000,000; or 0 for no intervals, p-values or verdicts.
    #[default = 2000]
    pub draws: u32,
    /// The bootstrap's seed.
    pub seed: u64,
    /// The share that an interval covers. A verdict takes a p-value of 1 minus this, or less.
    #[default = 0.95]
    pub confidence: f64,
    /// The length of each error list; 0 for none, which spares the alignments.
    #[default = 20]
    pub top: usize,
    /// So many insertions or deletions in a row are a long run.
    #[default = 5]
    pub long_run: usize,
    /// Named lists of words and phrases.
    #[serde(deserialize_with = "json::lists")]
    pub keywords: BTreeMap<String, Vec<String>>,
    /// Ready-made lists, reported under their own names. They need a `lang` that `spoken` has rules
    /// for.
    #[serde(deserialize_with = "json::list")]
    pub classes: Vec<Class>,
    /// What an error on a word or phrase costs, from 0 to 1,000,000; `@name` stands for the words
    /// of a list or class. Others cost 1.
    pub weights: BTreeMap<String, f64>,
    /// What becomes of an id that was added before. Ids are kept if `draws` or `top` is over 0.
    #[serde(skip_serializing_if = "Repeats::is_default")]
    #[cfg_attr(test, schemars(extend("default" = Repeats::default())))]
    pub repeats: Repeats,
    /// Free-form notes, such as the version of the test set.
    pub notes: BTreeMap<String, String>,
}

impl Analysis {
    /// Reads a JSON object. Unknown keys are errors; missing ones take their defaults.
    pub fn from_json(json: &str) -> Result<Self> {
        json::object(json, ErrorKind::InvalidConfig, "analysis")
    }

    /// A copy, whose long lists are reserved fallibly.
    pub(super) fn try_clone(&self) -> Result<Self> {
        let mut keywords = BTreeMap::new();
        for (name, phrases) in &self.keywords {
            keywords.insert(name.clone(), own_all(phrases)?);
        }
        Ok(Self {
            slices: self.slices.clone(),
            block: self.block.clone(),
            keywords,
            classes: copy(&self.classes)?,
            weights: self.weights.clone(),
            notes: self.notes.clone(),
            ..*self
        })
    }

    /// Intervals and lists need each utterance. Without either, sums are enough.
    pub(super) fn folding(&self) -> Folding {
        if self.draws > 0 || self.top > 0 {
            Folding::None
        } else if self.slices.iter().any(|field| field == LENGTH) {
            Folding::ByGroupAndLength
        } else {
            Folding::ByGroup
        }
    }

    pub(super) fn resampling(&self) -> Resampling {
        Resampling {
            draws: self.draws,
            seed: self.seed,
            confidence: self.confidence,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.resampling().check()?;
        let fault = if self.long_run < 2 {
            "long_run must be 2 or more".to_owned()
        } else if let Some((word, _)) = self
            .weights
            .iter()
            .find(|(_, weight)| !(0.0..=1e6).contains(*weight))
        {
            format!("the weight of {word:?} must be from 0 to 1,000,000")
        } else {
            return Ok(());
        };
        Err(Error::new(
            ErrorKind::InvalidConfig,
            format!("analysis: {fault}"),
        ))
    }
}

/// What is known of an utterance besides its texts. All of it is optional.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Metadata<'a> {
    /// Names the utterance in reports, and pairs it in comparisons.
    #[serde(borrow)]
    pub id: Cow<'a, str>,
    /// Whether `id` is only the utterance's place in its file. Another file's utterance may have
    /// the same, and is no repeat.
    #[serde(skip)]
    pub is_numbered: bool,
    /// Its language, as a BCP 47 tag. It is scored under the config with this `lang`.
    #[serde(borrow)]
    pub lang: Cow<'a, str>,
    /// Speaker, accent, device or anything else. An empty value counts as none.
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, String>"))]
    pub fields: Fields<'a>,
    /// Words and phrases that join the named lists for this utterance alone.
    #[serde(borrow, deserialize_with = "json::lists")]
    pub keywords: BTreeMap<Cow<'a, str>, Vec<Cow<'a, str>>>,
    /// The length of the audio.
    pub audio_seconds: Option<f64>,
    /// The time that recognising it took. With `audio_seconds` it gives the real-time factor.
    pub processing_seconds: Option<f64>,
    /// The parts of the reference, in order. They change nothing but the slices by their fields, in
    /// which each part has its own share of the counts.
    #[serde(borrow, deserialize_with = "json::list")]
    pub segments: Vec<ReferenceSegment<'a>>,
}

impl<'a> Metadata<'a> {
    /// Reads a JSON object. Empty text is no metadata.
    pub fn from_json(json: &'a str) -> Result<Self> {
        if json.is_empty() {
            return Ok(Self::default());
        }
        json::object(json, ErrorKind::InvalidArgument, "metadata")
    }
}
