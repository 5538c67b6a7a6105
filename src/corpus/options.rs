//! How files are read and paired, as one value that round-trips through JSON.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::file::{Encoding, EncodingOption, Encodings};
use super::format::Format;
use crate::choice::choice;
use crate::{Analysis, Config, Context, ErrorKind, MULTIPLE_LANGUAGES, Result, Side, json};

/// The record separator, which parts an utterance's references unless the config has its own mark.
pub(super) const REFERENCE_SEPARATOR: &str = "\u{1e}";

choice! {
    /// What to do with an id that only one file has.
    #[derive(Default)]
    Missing {
        /// Stop and name it
        #[default]
        Error,
        /// Score a missing hypothesis as empty, so that its words are deletions
        Empty,
        /// Leave it out, and say how many were left out
        Skip,
    }
}

/// How files are read and paired. Whatever is left out is decided from the files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// The layout of both sides.
    pub format: Option<Format>,
    /// The layout of the reference alone, with the values of `format`.
    pub ref_format: Option<Format>,
    /// The layout of the hypothesis alone, with the values of `format`.
    pub hyp_format: Option<Format>,
    /// The encoding of files that have no byte order mark; by default UTF-8.
    pub encoding: Option<Encoding>,
    /// The encoding of the reference alone.
    pub ref_encoding: Option<Encoding>,
    /// The encoding of the hypothesis alone.
    pub hyp_encoding: Option<Encoding>,
    /// The key under which a JSON file has its rows, with dots between nested keys.
    pub rows_key: Option<String>,
    /// The column or JSON key of the reference.
    pub ref_column: Option<String>,
    /// The column or JSON key of the hypothesis.
    pub hyp_column: Option<String>,
    /// The column or JSON key of the id; `none` pairs rows by position.
    pub id_column: Option<String>,
    /// The column or JSON key of the audio's length in seconds, or `none`.
    pub duration_column: Option<String>,
    /// The column or JSON key of the recogniser's time, or `none`.
    pub processing_column: Option<String>,
    /// The column, of a table of texts or of `metadata`, with each row's language. Where the rules
    /// need one, the config's `lang` may then be `mul`.
    pub lang_column: Option<String>,
    /// A regular expression. What it matches in an id or a file's name, or its first group, is the id.
    pub id_pattern: Option<String>,
    /// The column that names a row's recording. The rows of each are scored as one text.
    pub join_by: Option<String>,
    /// What to do with an id that only one side has.
    pub missing: Missing,
    /// The paths of further references. For each utterance, the one that fits best counts.
    pub also_ref: Vec<PathBuf>,
    /// The paths of tables of fields, with a row for each id or each speaker.
    pub metadata: Vec<PathBuf>,
    /// The path of a file with an id and its speaker on each line.
    pub utt2spk: Option<PathBuf>,
    /// The speaker is the id up to this text or, if that is empty, up to its first `-` or `_`.
    pub speaker_from_id: Option<String>,
    /// By the name of a list: the path of a file with an id and its keywords on each line.
    pub utterance_keywords: BTreeMap<String, PathBuf>,
    /// The columns that hold each row's keywords, as a JSON list or with spaces between. Each names a list.
    pub keyword_columns: Vec<String>,
    /// Whether `{ a / b }` is plain text. Otherwise it is an error unless the config reads it.
    pub plain_braces: bool,
}

impl ReadOptions {
    /// Reads a JSON object. Unknown keys are errors; missing ones take their defaults.
    pub fn from_json(json: &str) -> Result<Self> {
        json::object(json, ErrorKind::InvalidConfig, "options")
    }

    /// `config`, with a signature that says so if these options read several references, and with
    /// the lang `mul` if it needs one and leaves that to `lang_column`.
    pub fn adapt(&self, config: Config) -> Config {
        self.adapt_for(config, &Analysis::default())
    }

    /// The same for a config that is to serve `analysis`, whose classes need a language too.
    pub fn adapt_for(&self, mut config: Config, analysis: &Analysis) -> Config {
        if self.lang_column.is_some() && (config.needs_lang() || !analysis.classes.is_empty()) {
            (config.lang).get_or_insert_with(|| MULTIPLE_LANGUAGES.to_owned());
        }
        if !self.also_ref.is_empty() {
            (config.reference_separator).get_or_insert_with(|| REFERENCE_SEPARATOR.to_owned());
        }
        config
    }

    /// `context`, or else one whose config is so adapted.
    pub(crate) fn adapt_context(
        &self,
        context: Arc<Context>,
        analysis: &Analysis,
    ) -> Result<Arc<Context>> {
        match self.adapt_for(context.config().clone(), analysis) {
            config if config == *context.config() => Ok(context),
            config => Context::with_threads(config, context.threads()).map(Arc::new),
        }
    }

    /// The files that are read besides the reference and the hypothesis.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let lists = self.utterance_keywords.values();
        (self.also_ref.iter().chain(&self.metadata))
            .chain(&self.utt2spk)
            .chain(lists)
    }

    /// The format that was given for `side` alone.
    pub(super) fn own_format(&self, side: Side) -> Option<Format> {
        match side {
            Side::Reference => self.ref_format,
            Side::Hypothesis => self.hyp_format,
        }
    }

    pub(super) fn encodings(&self, side: Side) -> Encodings {
        Encodings {
            own: match side {
                Side::Reference => self.ref_encoding,
                Side::Hypothesis => self.hyp_encoding,
            },
            common: self.encoding,
            option: EncodingOption::Own(prefix(side)),
        }
    }

    pub(super) fn text_column(&self, side: Side) -> Option<&str> {
        match side {
            Side::Reference => self.ref_column.as_deref(),
            Side::Hypothesis => self.hyp_column.as_deref(),
        }
    }
}

/// What the keys of the options for one side begin with.
pub(super) fn prefix(side: Side) -> &'static str {
    match side {
        Side::Reference => "ref",
        Side::Hypothesis => "hyp",
    }
}
