//! All that can change a score, as one value that round-trips through JSON.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind, Result};

/// Declares a choice that has the same names in JSON, on the command line and in messages.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variants:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($variants)* }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    };
}

choice! {
    /// A normaliser and a unit.
    #[derive(Default)]
    Preset {
        /// Split on white space, nothing else
        Raw,
        /// Remove what cannot be heard; keep letters, marks and values
        #[default]
        Basic,
    }
}

choice! {
    /// What is counted.
    Unit {
        /// Words between spaces
        Word,
        /// Words, but each grapheme of a script written without spaces
        Mixed,
        /// Code points
        Char,
        /// Characters as a reader sees them
        Grapheme,
    }
}

choice! {
    /// How errors are split into substitutions, deletions and insertions.
    #[derive(Default)]
    Convention {
        /// Fewest errors, then most hits
        #[default]
        Standard,
        /// As Kaldi's compute-wer splits them
        Kaldi,
    }
}

/// The version of `basic`'s rules. Raise it with any change that can move a score.
const BASIC_RULES: u32 = 1;

/// How text is normalised and scored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The normaliser.
    pub preset: Preset,
    /// What is counted; by default the preset's unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
    /// How errors are split.
    pub convention: Convention,
    /// Whether the `char` and `grapheme` units count the space between two words.
    pub count_spaces: bool,
    /// Ids to drop from both sides when ids are scored, such as epsilon and silence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignore_ids: Vec<i32>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            preset: Preset::default(),
            unit: None,
            convention: Convention::default(),
            count_spaces: true,
            ignore_ids: Vec::new(),
        }
    }
}

impl Config {
    /// Reads a JSON object. Unknown keys are errors; missing ones take their defaults.
    pub fn from_json(json: &str) -> Result<Self> {
        let invalid = |cause: &dyn fmt::Display| {
            Error::new(ErrorKind::InvalidConfig, format!("config: {cause}"))
        };
        // serde would also read an array, by position.
        if !json.trim_start().starts_with('{') {
            return Err(invalid(&"expected a JSON object"));
        }
        serde_json::from_str(json).map_err(|error| invalid(&error))
    }

    /// The config as a JSON object.
    pub fn to_json(&self) -> String {
        // Only maps with other keys than strings fail to serialise.
        serde_json::to_string(self).unwrap_or_default()
    }

    pub(super) fn unit(&self) -> Unit {
        self.unit.unwrap_or(match self.preset {
            Preset::Raw => Unit::Word,
            Preset::Basic => Unit::Mixed,
        })
    }

    /// One spelling for all configs that score alike.
    pub(super) fn resolve(mut self) -> Self {
        self.unit = Some(self.unit());
        self.count_spaces |= matches!(self.unit(), Unit::Word | Unit::Mixed);
        self.ignore_ids.sort_unstable();
        self.ignore_ids.dedup();
        self
    }

    /// The signature of a resolved config: its main choices, and a digest of it with the versions of
    /// the rules and of Unicode that it depends on.
    pub(super) fn signature(&self) -> String {
        let mut digest = Sha256::new_with_prefix(self.to_json());
        if self.preset != Preset::Raw {
            digest.update(format!("basic {BASIC_RULES}"));
        }
        if self.preset != Preset::Raw || matches!(self.unit(), Unit::Mixed | Unit::Grapheme) {
            digest.update(format!(
                "unicode {:?}",
                unicode_normalization::UNICODE_VERSION
            ));
        }
        let digest = format!("{:x}", digest.finalize());
        format!(
            "{}/{}/{}/{}",
            self.preset,
            self.unit(),
            self.convention,
            &digest[..12]
        )
    }
}
