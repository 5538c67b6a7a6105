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
const SPOKEN_RULES: u32 = 3;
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
        let versions = self.versions_by_name().into_iter();
        (versions.filter_map(|(name, version)| Some((name, version?)))).collect()
    }

    /// The same with `None` for rules that are not used, in the order of their names, which a
    /// signature depends on. A map would add 5 kB to a library without reports.
    fn versions_by_name(&self) -> [(&'static str, Option<String>); 8] {
        let (language, steps_used) = (self.language(), self.steps_used());
        let of_language = |version: u32| format!("{language}.{version}");
        let has_markup = self.choices().is_ok_and(|choices| choices.are_read);
        let has_rules = self.rules().count() > 0;
        let script = self.steps().script.map(|script| script.version());
        let spelling = Spelling::version(language).filter(|_| steps_used == StepsUsed::More);
        let spoken = spoken_digest(language)
            .filter(|_| self.preset == Preset::Spoken)
            .map(|digest| format!("{language}.{SPOKEN_RULES}.{digest}"));
        let steps = match steps_used {
            StepsUsed::None => None,
            StepsUsed::CaseAlone => Some(CASE_RULES),
            StepsUsed::More => Some(STEP_RULES),
        };
        let (major, minor, _) = unicode_normalization::UNICODE_VERSION;
        let uses_unicode = steps.is_some()
            || has_rules
            || self.preset != Preset::Raw
            || !matches!(self.unit(), Unit::Word | Unit::Char | Unit::Morpheme);
        let unit_has_rules = matches!(
            self.unit(),
            Unit::Segment | Unit::Morpheme | Unit::Punctuation | Unit::Case
        );
        [
            ("markup", has_markup.then(|| MARKUP_RULES.to_string())),
            ("phrases", has_rules.then(|| PHRASE_RULES.to_string())),
            ("script", script.map(of_language)),
            ("spelling", spelling.map(of_language)),
            ("spoken", spoken),
            ("steps", steps.map(|version| version.to_string())),
            ("unicode", uses_unicode.then(|| format!("{major}.{minor}"))),
            ("unit", unit_has_rules.then(|| UNIT_RULES.to_string())),
        ]
    }

    /// The signature of a resolved config: its main choices, and a digest of it with the versions of
    /// the rules and of Unicode that it depends on.
    pub(super) fn signature(&self) -> String {
        let mut digest = Sha256::new();
        self.write(&mut |bytes| digest.update(bytes));
        for (name, version) in &self.versions_by_name() {
            if let Some(version) = version {
                digest.update(format!("{name} {version}"));
            }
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
