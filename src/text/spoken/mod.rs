//! The `spoken` preset: the ways to say what is not written as it is said.
//!
//! ```text
//! languages -> table_reader, notation -> grammar
//! the steps' output -> transcript -> surface -> patterns -> speller -> graph of readings
//! ```
//!
//! A text by itself gets its commonest reading. For a pair, `score::readings` first reads both
//! sides into transcripts and picks among their readings; the stage here then writes those.

mod flags;
mod forms;
mod grammar;
mod graph;
mod languages;
mod listing;
mod notation;
mod number_words;
mod patterns;
mod prefilter;
mod rule_indexing;
mod scan;
mod speller;
mod surface;
mod table_reader;
mod transcript;
mod word_flags;

pub(crate) use self::flags::Flags;
pub(crate) use self::forms::FormFinder;
use self::grammar::Grammar;
pub(crate) use self::graph::{Arc as ReadingArc, FormKind, ReadingGraph};
pub(crate) use self::languages::{Language, digest};
pub use self::listing::MAX_LISTED_READINGS;
pub(crate) use self::number_words::NumberWords;
pub(crate) use self::transcript::{Reading, Transcript, split};
use super::chars::{Class, class, ends_unspaced};
use super::{
    Apostrophes, Case, Census, Hyphens, Normalizer, Punctuation, Reader, Stages, Steps, Tags,
};
use crate::{Result, Side};

/// Which parts of `spoken` run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub fillers: bool,
    /// Abbreviations, contractions and spellings.
    pub wording: bool,
    pub numbers: bool,
}

pub(crate) struct Spoken {
    grammar: Grammar,
    parts: Parts,
}

/// The readings picked for the pair in hand, and reusable memory.
#[derive(Default)]
pub(crate) struct Readings {
    /// The reference and the hypothesis; empty if nothing is picked.
    pub sides: [Transcript; 2],
    pub finder: FormFinder,
    /// A text that is in no pair.
    alone: Transcript,
}

impl Normalizer {
    /// Under `spoken`, loads the language's grammar, with its words as the steps leave a text's.
    #[inline(never)]
    pub(crate) fn with_spoken(mut self, region: Option<&str>) -> Result<Self> {
        let Reader::Spoken(language, parts) = self.reader else {
            return Ok(self);
        };
        let steps = self.steps;
        self.steps = Steps {
            case: Case::Fold,
            punctuation: Punctuation::Keep,
            apostrophes: Apostrophes::Keep,
            hyphens: Hyphens::Keep,
            tags: Tags::Keep,
            ..steps
        };
        let stages = std::cell::RefCell::new(Stages::default());
        let fold = |text: &str, is_reading: bool| {
            let mut stages = stages.borrow_mut();
            let is_plain = self.characters.is_none()
                && text
                    .bytes()
                    .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
            let is_folded = !is_plain
                && self
                    .run_steps(text, false, &mut stages, &mut Census::default())
                    .is_ok();
            let text = if is_folded { stages.text() } else { text };
            match steps.apostrophes {
                Apostrophes::Remove if is_reading => text.replace('\'', ""),
                Apostrophes::Split if is_reading => text.replace('\'', " "),
                _ => text.to_owned(),
            }
        };
        let grammar = language.grammar(region, &fold)?;
        (self.steps, self.spoken) = (steps, Some(Box::new(Spoken { grammar, parts })));
        Ok(self)
    }

    pub(crate) fn spoken(&self) -> Option<&Spoken> {
        self.spoken.as_deref()
    }

    /// Adds `text` to a transcript, with its commonest readings.
    pub(crate) fn transcribe(
        &self,
        spoken: &Spoken,
        text: &str,
        transcript: &mut Transcript,
        finder: &mut FormFinder,
        stages: &mut Stages,
    ) -> Result<()> {
        let mut census = Census::default();
        self.run_steps_and_rules(text, true, stages, &mut census)?;
        let words = transcript.add_stretch(text, stages, census.tags, &spoken.grammar)?;
        spoken.read_commonest(transcript, words, finder)
    }

    /// Runs the steps, the rules, and the stage that puts readings in place of written forms.
    pub(super) fn run_spoken(
        &self,
        spoken: &Spoken,
        text: &str,
        tracking: bool,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<()> {
        let mut readings = stages.readings.take().unwrap_or_default();
        let Readings {
            sides,
            finder,
            alone,
        } = &mut *readings;
        let side = &mut sides[usize::from(stages.side == Some(Side::Hypothesis))];
        let (transcript, stretch) = match side.find_stretch(text) {
            // Only spans need the earlier stages.
            Some(stretch) if tracking => {
                self.run_steps_and_rules(text, true, stages, &mut Census::default())?;
                (&*side, stretch)
            }
            Some(stretch) => {
                stages.done = 0;
                (&*side, stretch)
            }
            None => {
                alone.clear();
                self.transcribe(spoken, text, alone, finder, stages)?;
                (&*alone, 0)
            }
        };
        census.tags += transcript.stretch(stretch).tags;
        stages.tracking = tracking;
        let written = stages.run(text, |_, out, _| transcript.write(stretch, out));
        stages.readings = Some(readings);
        written
    }
}

/// Adds a piece to the reading that begins at `start` of `said`. Unspaced scripts get no `space`.
pub(crate) fn append_word(said: &mut String, start: usize, space: bool, piece: &str) {
    let is_unspaced = !piece.is_ascii() && piece.starts_with(|c| class(c) == Class::Unspaced);
    if space && said.len() > start && !is_unspaced && !ends_unspaced(said) {
        said.push(' ');
    }
    said.push_str(piece);
}
