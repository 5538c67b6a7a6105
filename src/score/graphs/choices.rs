//! The options under which a pair may have more than one right answer.

use super::markup::Syntax;
use crate::{Config, Convention, Error, ErrorKind, Pair, Preset, Punctuation, Result, Tags, Unit};

pub(in crate::score) struct Choices {
    pub(super) syntax: Syntax,
    pub(super) compounds: bool,
    /// Whether a compound may be of several words with digits, as on the Open ASR Leaderboard.
    pub(super) joins_numbers: bool,
    /// Whether any of the options is set.
    pub are_read: bool,
}

impl Config {
    /// Refuses the options that contradict the rest.
    pub(in crate::score) fn choices(&self) -> Result<Choices> {
        let is_sclite = self.convention == Convention::Sclite;
        let is_kaldi = self.convention == Convention::Kaldi;
        let counts_parts = matches!(self.unit(), Unit::Char | Unit::Grapheme);
        let options = [
            ("alternatives", self.alternatives, is_kaldi, false),
            ("optional_words", self.optional_words, is_kaldi, false),
            (
                "reference_separator",
                self.reference_separator.is_some(),
                is_kaldi,
                false,
            ),
            ("fragments", self.fragments, is_kaldi, counts_parts),
            ("compounds", self.compounds, false, counts_parts),
        ];
        let invalid = |cause| {
            Err(Error::new(
                ErrorKind::InvalidConfig,
                format!("config: {cause}"),
            ))
        };
        let mut is_needed = false;
        for (name, _, by_convention, by_unit) in options.into_iter().filter(|option| option.1) {
            if by_convention {
                return invalid(format!(
                    "the convention kaldi has no {name}; use standard or sclite"
                ));
            }
            if by_unit || self.aspect().is_some() {
                return invalid(format!("the unit {} has no {name}", self.unit()));
            }
            is_needed = true;
        }
        if self.reference_separator.as_deref() == Some("") {
            return invalid("reference_separator is empty".into());
        }
        if (is_needed || is_sclite)
            && let Err(error) = crate::features::lattices()
        {
            return invalid(error.cause().into());
        }
        let steps = self.steps();
        let is_whisper = self.preset.is_whisper();
        let syntax = Syntax {
            alternatives: self.alternatives,
            optional_words: self.optional_words,
            fragments: self.fragments,
            separator: self.reference_separator.clone(),
            sclite: is_sclite,
            skips_tags: steps.tags == Tags::Remove,
            skips_brackets: is_whisper,
            skips_marks: is_whisper || steps.punctuation == Punctuation::Remove,
        };
        Ok(Choices {
            syntax,
            compounds: self.compounds,
            joins_numbers: self.preset == Preset::OpenAsrEn,
            are_read: is_needed,
        })
    }
}

impl Choices {
    /// Whether the options can change the counts of `pair`. It may say so when they do not.
    #[inline(never)]
    pub(super) fn apply_to(&self, pair: Pair) -> bool {
        match pair {
            Pair::Marked(_, _, [_, ..]) => true,
            Pair::Text(a, b) | Pair::Marked(a, b, []) => {
                self.compounds && a != b || self.syntax.may_mark(a) || self.syntax.may_mark(b)
            }
            Pair::Tokens(a, b) => {
                self.compounds && a != b
                    || a.iter()
                        .chain(b)
                        .any(|token| self.syntax.may_be_markup(token))
            }
            Pair::Ids(..) => false,
        }
    }
}
