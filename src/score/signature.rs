//! What tells whether two scores are comparable: a config, and the versions of the rules it uses.
//!
//! Raise a version here with any change to shared code that can move a score. What belongs to one
//! language is versioned apart, so that it changes no other language's signatures: see
//! `LANGUAGE_RULES` in `text/steps.rs`, `version` in `text/transliteration.rs`, and `digest` in
//! `text/spoken/languages`.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::{Config, Preset, Unit};
use crate::Case;
use crate::text::{Spelling, Steps, spoken_digest};

const STEP_RULES: u32 = 2;
/// The last version of the steps that changed how case is folded, in any language.
const CASE_RULES: u32 = 1;
const PHRASE_RULES: u32 = 1;
/// Covers the dictionaries of icu_segmenter too.
const UNIT_RULES: u32 = 1;
const SPOKEN_RULES: u32 = 2;
/// Covers compounds too.
const MARKUP_RULES: u32 = 1;

/// How much of the normaliser's steps a config depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepsUsed {
    None,
    CaseAlone,
    More,
}

impl Config {
    pub(super) fn steps_used(&self) -> StepsUsed {
        let steps = self.steps();
        let others = Steps {
            case: Case::Keep,
            spelling: Spelling::Common,
            ..steps
        };
        match steps.case {
            _ if others != Steps::RAW
                || self.unifies_script()
                || matches!(self.preset, Preset::Basic | Preset::Spoken) =>
            {
                StepsUsed::More
            }
            Case::Fold => StepsUsed::CaseAlone,
            Case::Keep => StepsUsed::None,
        }
    }

    /// The version of each set of rules, and of Unicode, that a resolved config depends on.
    pub(crate) fn rule_versions(&self) -> BTreeMap<&'static str, String> {
        let mut versions = BTreeMap::new();
        let language = self.language();
        let has_steps = self.steps_used() != StepsUsed::None;
        match self.steps_used() {
            StepsUsed::None => {}
            StepsUsed::CaseAlone => {
                versions.insert("steps", CASE_RULES.to_string());
            }
            StepsUsed::More => {
                versions.insert("steps", STEP_RULES.to_string());
                if let Some(version) = Spelling::version(language) {
                    versions.insert("spelling", format!("{language}.{version}"));
                }
            }
        }
        if let Some(script) = self.steps().script {
            versions.insert("script", format!("{language}.{}", script.version()));
        }
        if self.preset == Preset::Spoken
            && let Some(digest) = spoken_digest(language)
        {
            versions.insert("spoken", format!("{language}.{SPOKEN_RULES}.{digest}"));
        }
        if self.choices().is_ok_and(|choices| choices.are_read) {
            versions.insert("markup", MARKUP_RULES.to_string());
        }
        let has_rules = self.rules().count() > 0;
        if has_rules {
            versions.insert("phrases", PHRASE_RULES.to_string());
        }
        if matches!(
            self.unit(),
            Unit::Segment | Unit::Morpheme | Unit::Punctuation | Unit::Case
        ) {
            versions.insert("unit", UNIT_RULES.to_string());
        }
        if has_steps
            || has_rules
            || self.preset != Preset::Raw
            || !matches!(self.unit(), Unit::Word | Unit::Char | Unit::Morpheme)
        {
            let (major, minor, _) = unicode_normalization::UNICODE_VERSION;
            versions.insert("unicode", format!("{major}.{minor}"));
        }
        versions
    }

    /// The signature of a resolved config: its main choices, and a digest of it with the versions of
    /// the rules and of Unicode that it depends on.
    pub(super) fn signature(&self) -> String {
        let mut digest = Sha256::new();
        self.write(&mut |bytes| digest.update(bytes));
        for (name, version) in self.rule_versions() {
            digest.update(format!("{name} {version}"));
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
