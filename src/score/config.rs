//! All that can change a score, as one value that round-trips through JSON.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smart_default::SmartDefault;

use crate::choice::choice;
use crate::json::{self, Sink};
use crate::memory::{copy, own_all, sort_distinct};
use crate::text::{
    Language, Parts, Reader, RuleTexts, Spelling, Steps, Transliteration, WhisperVariant,
};
use crate::{
    Apostrophes, Case, Diacritics, Error, ErrorKind, Form, Hyphens, Punctuation, Result, Script,
    Tags, Unit,
};

choice! {
    /// A normaliser and a unit.
    #[derive(Default)]
    Preset {
        /// Split on white space, nothing else
        Raw,
        /// Remove what cannot be heard; keep letters, marks and values
        #[default]
        Basic,
        /// As basic, and numbers, abbreviations, fillers and spellings of the language
        Spoken,
        /// The English normaliser of openai-whisper 20250625, faults included
        WhisperEn,
        /// Its basic normaliser
        WhisperBasic,
        /// The Open ASR Leaderboard's English normaliser, with compounds and the convention kaldi
        OpenAsrEn,
    }
}

impl Preset {
    /// Whether it is one of Whisper's normalisers, or built on one.
    pub(super) fn is_whisper(self) -> bool {
        matches!(self, Self::WhisperEn | Self::WhisperBasic | Self::OpenAsrEn)
    }

    fn convention(self) -> Convention {
        match self {
            Self::OpenAsrEn => Convention::Kaldi,
            _ => Convention::Standard,
        }
    }

    fn has_compounds(self) -> bool {
        self == Self::OpenAsrEn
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
        /// By sclite's costs and tie-break
        Sclite,
    }
}

choice! {
    /// What `spoken` does with abbreviations, contractions and spelling variants.
    Wording {
        /// Leave them as written
        Keep,
        /// Match each with the ways of saying it
        Unify,
    }
}

choice! {
    /// What `spoken` does with numbers.
    Numbers {
        /// Leave them as written
        Keep,
        /// Match digits with the ways of saying them
        Unify,
    }
}

/// How text is normalised and scored.
#[derive(Clone, Debug, SmartDefault, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(!remote))]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Config {
    /// The normaliser.
    pub preset: Preset,
    /// The language, as a BCP 47 tag such as `en` or `pt-BR`; `mul` if each row names its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<String>,
    /// What is counted; by default the preset's unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
    /// How errors are split; by default `standard`, but `kaldi` under `open-asr-en`. Of the keys
    /// that allow more than one right answer, `kaldi` takes only `compounds`.
    #[cfg_attr(test, schemars(extend("default" = null)))]
    pub convention: Convention,
    /// Whether the `char` and `grapheme` units count the space between two words.
    #[default = true]
    pub count_spaces: bool,
    /// What becomes of capital letters; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<Case>,
    /// What becomes of punctuation and symbols; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub punctuation: Option<Punctuation>,
    /// What becomes of an apostrophe inside a word; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apostrophes: Option<Apostrophes>,
    /// What becomes of a hyphen inside a word; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hyphens: Option<Hyphens>,
    /// What becomes of tags in angle or square brackets; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tags: Option<Tags>,
    /// The Unicode form; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<Form>,
    /// What becomes of accents and optional marks; by default as the preset has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diacritics: Option<Diacritics>,
    /// Whether Chinese, Uzbek or Serbian is put in one script, which needs `lang`; by default under
    /// `spoken` alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<Script>,
    /// What `spoken` does with abbreviations, contractions and spellings; by default `unify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wording: Option<Wording>,
    /// What `spoken` does with numbers; by default `unify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Numbers>,
    /// Phrases, and what each becomes. They match whole tokens. With `ignore_words` and `fillers`
    /// there may be 100,000, of 256 bytes each.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub replace: BTreeMap<String, String>,
    /// Characters, and what each becomes wherever it stands, inside words too.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub replace_characters: BTreeMap<String, String>,
    /// Words or phrases to drop from both sides.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "json::list")]
    pub ignore_words: Vec<String>,
    /// Fillers to drop. Under `spoken` this list, even if empty, takes the place of the language's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "json::optional_list")]
    pub fillers: Option<Vec<String>>,
    /// What parts morphemes in the text, for the `morpheme` unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub morpheme_marker: Option<String>,
    /// The marks that the `punctuation` unit counts; by default `.,?`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub punctuation_marks: Option<String>,
    /// Ids to drop from both sides when ids are scored, such as epsilon and silence.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "json::list")]
    pub ignore_ids: Vec<i32>,
    /// Whether `{ a / b c / @ }` is a choice of `a`, `b c` or nothing.
    #[serde(skip_serializing_if = "Not::not")]
    pub alternatives: bool,
    /// Whether `(word)` may be left out.
    #[serde(skip_serializing_if = "Not::not")]
    pub optional_words: bool,
    /// Whether `th-` matches any word that starts so, and `-ing` any that ends so.
    #[serde(skip_serializing_if = "Not::not")]
    pub fragments: bool,
    /// What parts several references in one reference text. The one that fits best counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_separator: Option<String>,
    /// Whether `note book` matches `notebook`; by default under `open-asr-en` alone.
    #[cfg_attr(test, schemars(extend("default" = null)))]
    #[serde(skip_serializing_if = "Not::not")]
    pub compounds: bool,
}

/// The derived form, but `compounds` is also written where leaving it out would turn it on.
impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WithCompounds<'a> {
            #[serde(flatten, serialize_with = "Config::serialize")]
            rest: &'a Config,
            compounds: bool,
        }
        let (rest, compounds) = (self, self.compounds);
        if cfg!(feature = "lattices") && self.preset.has_compounds() && !compounds {
            return WithCompounds { rest, compounds }.serialize(serializer);
        }
        Config::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Config::deserialize(json::ObjectOnly(deserializer))
    }
}

impl Config {
    /// Reads a JSON object. Unknown keys are errors; missing ones take their defaults.
    pub fn from_json(json: &str) -> Result<Self> {
        /// The keys whose defaults are the preset's, but whose fields cannot say that they are unset.
        #[derive(Deserialize)]
        struct Given {
            convention: Option<Convention>,
            compounds: Option<bool>,
        }
        let mut config: Self = json::object(json, ErrorKind::InvalidConfig, "config")?;
        if cfg!(feature = "lattices") && config.preset == Preset::OpenAsrEn {
            let given: Given = json::object(json, ErrorKind::InvalidConfig, "config")?;
            config.convention = given.convention.unwrap_or(config.preset.convention());
            config.compounds = given.compounds.unwrap_or(config.preset.has_compounds());
        }
        Ok(config)
    }

    /// The config under another preset. Where `convention` and `compounds` are the old preset's,
    /// they become the new one's.
    #[must_use]
    pub fn with_preset(mut self, preset: Preset) -> Self {
        if self.convention == self.preset.convention() {
            self.convention = preset.convention();
        }
        if self.compounds == self.preset.has_compounds() {
            self.compounds = preset.has_compounds();
        }
        self.preset = preset;
        self
    }

    /// The config as a JSON object.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write(&mut |bytes| json.extend_from_slice(bytes));
        String::from_utf8(json).unwrap_or_default()
    }

    /// Gives `take` the JSON, a piece at a time.
    pub(super) fn write(&self, take: &mut dyn FnMut(&[u8])) {
        let mut take = |bytes: &[u8]| {
            take(bytes);
            Ok(())
        };
        // Only maps with other keys than strings fail to serialise.
        let _ = serde_json::to_writer(Sink(&mut take), self);
    }

    /// A copy, whose long lists are reserved fallibly.
    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            lang: self.lang.clone(),
            replace: self.replace.clone(),
            replace_characters: self.replace_characters.clone(),
            ignore_words: own_all(&self.ignore_words)?,
            fillers: self.fillers.as_deref().map(own_all).transpose()?,
            morpheme_marker: self.morpheme_marker.clone(),
            punctuation_marks: self.punctuation_marks.clone(),
            ignore_ids: copy(&self.ignore_ids)?,
            reference_separator: self.reference_separator.clone(),
            ..*self
        })
    }

    pub(super) fn unit(&self) -> Unit {
        self.unit.unwrap_or(match self.preset {
            Preset::Raw | Preset::WhisperEn | Preset::WhisperBasic | Preset::OpenAsrEn => {
                Unit::Word
            }
            Preset::Basic | Preset::Spoken => Unit::Mixed,
        })
    }

    /// The preset's steps, less any that would remove what the unit counts.
    fn preset_steps(&self) -> Steps {
        let steps = match self.preset {
            Preset::Basic | Preset::Spoken => Steps::BASIC,
            Preset::Raw | Preset::WhisperEn | Preset::WhisperBasic | Preset::OpenAsrEn => {
                Steps::RAW
            }
        };
        match self.unit() {
            Unit::Case => Steps {
                case: Case::Keep,
                ..steps
            },
            Unit::Punctuation => Steps {
                punctuation: Punctuation::Keep,
                hyphens: Hyphens::Keep,
                ..steps
            },
            _ => steps,
        }
    }

    /// The preset's steps, with those that are set alone. A Whisper normaliser runs after them.
    #[inline(never)]
    pub(super) fn steps(&self) -> Steps {
        let preset = self.preset_steps();
        Steps {
            case: self.case.unwrap_or(preset.case),
            punctuation: self.punctuation.unwrap_or(preset.punctuation),
            apostrophes: self.apostrophes.unwrap_or(preset.apostrophes),
            hyphens: self.hyphens.unwrap_or(preset.hyphens),
            tags: self.tags.unwrap_or(preset.tags),
            form: self.form.unwrap_or(preset.form),
            diacritics: self.diacritics.unwrap_or(preset.diacritics),
            script: Transliteration::of(self.language()).filter(|_| self.unifies_script()),
            spelling: Spelling::of(self.language()),
        }
    }

    pub(super) fn unifies_script(&self) -> bool {
        self.script
            .map_or(self.preset == Preset::Spoken, |step| step == Script::Unify)
    }

    /// The user's rules.
    pub(super) fn rules(&self) -> RuleTexts<'_> {
        RuleTexts {
            replaced: &self.replace,
            characters: &self.replace_characters,
            dropped: [
                &self.ignore_words,
                self.fillers.as_deref().unwrap_or_default(),
            ],
        }
    }

    /// What the preset does after its steps.
    pub(super) fn reader(&self) -> Result<Reader> {
        let whisper = |variant| Reader::Whisper { variant };
        Ok(match self.preset {
            _ if self.awaits_language() => Reader::AwaitsLanguage,
            Preset::Raw | Preset::Basic => Reader::None,
            Preset::Spoken => Reader::Spoken(
                Language::of(self.language())?,
                Parts {
                    fillers: self.fillers.is_none(),
                    wording: self.wording != Some(Wording::Keep),
                    numbers: self.numbers != Some(Numbers::Keep),
                },
            ),
            Preset::WhisperEn => whisper(WhisperVariant::English),
            Preset::WhisperBasic => whisper(WhisperVariant::Basic),
            Preset::OpenAsrEn => {
                crate::features::open_asr()?;
                whisper(WhisperVariant::Leaderboard)
            }
        })
    }

    /// One spelling for all configs that score alike.
    pub(super) fn resolve(mut self) -> Result<Self> {
        self.resolve_lang()?;
        let preset = self.preset_steps();
        self.case.take_if(|step| *step == preset.case);
        self.punctuation.take_if(|step| *step == preset.punctuation);
        self.apostrophes.take_if(|step| *step == preset.apostrophes);
        self.hyphens.take_if(|step| *step == preset.hyphens);
        self.tags.take_if(|step| *step == preset.tags);
        self.form.take_if(|step| *step == preset.form);
        self.diacritics.take_if(|step| *step == preset.diacritics);
        let spoken = self.preset == Preset::Spoken;
        self.script
            .take_if(|step| (*step == Script::Unify) == spoken);
        let is_unknown = Spelling::of(self.language()) == Spelling::Unknown;
        if self.script == Some(Script::Unify) && is_unknown && !self.is_multilingual() {
            let cause = "config: to unify script needs lang, such as zh, uz or sr";
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        self.wording
            .take_if(|step| (*step == Wording::Unify) == spoken);
        self.numbers
            .take_if(|step| (*step == Numbers::Unify) == spoken);
        if !spoken && (self.wording.is_some() || self.numbers.is_some()) {
            let cause = "config: only the preset spoken can unify wording or numbers";
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        self.resolve_unit()?;
        self.fillers.take_if(|list| list.is_empty() && !spoken);
        for list in self.fillers.iter_mut().chain([&mut self.ignore_words]) {
            sort_distinct(list);
        }
        sort_distinct(&mut self.ignore_ids);
        Ok(self)
    }
}
