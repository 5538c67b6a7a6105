//! What is counted, and what each unit asks of the rest of the config.

use super::aspect::Aspect;
use crate::choice::choice;
use crate::text::{Pieces, Unspaced, is_word_character};
use crate::{Case, Config, Error, ErrorKind, Preset, Punctuation, Result};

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
        /// Words, found by dictionary in Chinese, Japanese, Thai, Lao, Khmer and Burmese
        Segment,
        /// Words, cut at the morpheme marker
        Morpheme,
        /// Punctuation marks, for NeMo's punctuation error rate
        Punctuation,
        /// Words that match but for case, for the case error rate
        Case,
    }
}

/// NeMo's marks.
const DEFAULT_MARKS: &str = ",.?";

fn invalid<T>(cause: impl std::fmt::Display) -> Result<T> {
    Err(Error::new(
        ErrorKind::InvalidConfig,
        format!("config: {cause}"),
    ))
}

impl Config {
    /// Refuses what would leave the unit nothing to count, and clears the options of other units.
    pub(super) fn resolve_unit(&mut self) -> Result<()> {
        let (unit, steps) = (self.unit(), self.steps());
        self.unit = Some(unit);
        self.count_spaces |= !matches!(unit, Unit::Char | Unit::Grapheme);
        if self.aspect().is_some() && !matches!(self.preset, Preset::Raw | Preset::Basic) {
            let preset = self.preset;
            return invalid(format!(
                "the preset {preset} removes {unit}; count it under raw or basic"
            ));
        }
        if unit == Unit::Case && steps.case != Case::Keep
            || unit == Unit::Punctuation && steps.punctuation != Punctuation::Keep
        {
            return invalid(format!("the unit {unit} needs the step {unit} to be keep"));
        }
        if self.morpheme_marker.is_some() && unit != Unit::Morpheme {
            return invalid("morpheme_marker needs the unit morpheme");
        }
        if self.punctuation_marks.is_some() && unit != Unit::Punctuation {
            return invalid("punctuation_marks needs the unit punctuation");
        }
        if unit == Unit::Punctuation {
            let marks = self.punctuation_marks.as_deref().unwrap_or(DEFAULT_MARKS);
            self.punctuation_marks = Some(self.normal_marks(marks)?);
        }
        Ok(())
    }

    /// `marks` in order, in the form that the steps leave them: `basic` makes `,` of `，`.
    fn normal_marks(&self, marks: &str) -> Result<String> {
        const MAX_MARK_BYTES: usize = 256;
        if marks.len() > MAX_MARK_BYTES {
            let cause =
                format!("config: punctuation_marks is past the limit of {MAX_MARK_BYTES} bytes");
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        let mut marks: Vec<char> = self.steps().fold(marks).chars().collect();
        marks.retain(|c| !c.is_whitespace());
        crate::memory::sort_distinct(&mut marks);
        match marks.iter().find(|&&c| is_word_character(c)) {
            Some(c) => invalid(format!(
                "punctuation_marks has {c:?}, which is part of a word"
            )),
            None if marks.is_empty() => invalid("punctuation_marks has no mark"),
            None => Ok(String::from_iter(marks)),
        }
    }

    /// The unit's own stage, for a resolved config.
    pub(super) fn pieces(&self) -> Result<Option<Pieces>> {
        Ok(match self.unit() {
            Unit::Morpheme => match &self.morpheme_marker {
                Some(marker) if !marker.is_empty() => Some(Pieces::Morphemes(marker.clone())),
                _ => return invalid("the unit morpheme needs a morpheme_marker, such as \"+\""),
            },
            #[cfg(feature = "segment")]
            Unit::Segment => Some(Pieces::Segments),
            #[cfg(not(feature = "segment"))]
            Unit::Segment => {
                return invalid(
                    "the unit segment needs a build with the Cargo feature segment, as in -DWERSCORE_FEATURES=\"languages;lattices;reports;threads;segment\"",
                );
            }
            _ => self.punctuation_marks.clone().map(Pieces::Marks),
        })
    }

    pub(super) fn unspaced(&self) -> Unspaced {
        let is_ours = matches!(self.preset, Preset::Basic | Preset::Spoken);
        match self.unit() {
            Unit::Mixed => Unspaced::SpacedOut,
            Unit::Char | Unit::Grapheme if is_ours && self.count_spaces => Unspaced::ClosedUp,
            _ => Unspaced::AsWritten,
        }
    }

    pub(super) fn aspect(&self) -> Option<Aspect> {
        match self.unit() {
            Unit::Punctuation => Some(Aspect::Punctuation),
            Unit::Case => Some(Aspect::Case),
            _ => None,
        }
    }
}
