//! From text to tokens. Nothing here knows alignment.
//!
//! The normaliser is a chain of stages. Each rewrites the whole text and, when asked, remembers
//! where its output came from. The last leaves words joined by single spaces.

mod around;
mod byte_words;
mod characters;
mod chars;
mod encodings;
mod fold;
mod fold_segments;
mod line;
mod normal_forms;
mod pages;
mod phrases;
mod pieces;
mod properties;
mod prose;
mod punctuation;
mod quotes;
mod rewrite;
mod rules;
mod scripts;
#[cfg(feature = "segment")]
mod segment;
mod spoken;
mod steps;
mod stop_rules;
mod stops;
mod tags;
#[cfg(test)]
mod tests;
mod transliteration;
mod units;
mod vocabulary;
mod whisper;
mod word_lanes;
mod word_table;
mod words;

use fearless_simd::Simd;

pub(crate) use self::byte_words::byte_words;
#[cfg(feature = "files")]
pub use self::byte_words::is_space;
pub(crate) use self::line::Line;
pub use self::phrases::MAX_PHRASE_BYTES;
pub(crate) use self::phrases::{Phrases, check_phrases};
pub(crate) use self::pieces::{Pieces, is_word_character};
use self::rewrite::Rewrite;
pub use self::rewrite::Span;
pub use self::rules::MAX_RULES;
pub(crate) use self::rules::RuleTexts;
pub use self::spoken::MAX_LISTED_READINGS;
pub(crate) use self::spoken::{
    Flags, FormFinder, FormKind, Language, NumberWords, Parts, Reading, ReadingArc, ReadingGraph,
    Readings, Spoken, Transcript, append_word, digest as spoken_digest, split as split_words,
};
pub use self::steps::{Apostrophes, Case, Diacritics, Form, Hyphens, Punctuation, Script, Tags};
pub(crate) use self::steps::{Spelling, Steps, Transliteration};
pub(crate) use self::tags::{removed_tags, tag_at};
pub use self::units::Census;
pub(crate) use self::units::{Cut, Unspaced, is_unspaced_token};
pub(crate) use self::vocabulary::Vocabulary;
pub(crate) use self::whisper::Variant as WhisperVariant;
pub(crate) use self::word_lanes::read_words;
use crate::error::utf8;
use crate::{Error, ErrorKind, Result, Side};

/// The most bytes that one text may have.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

/// The most tokens that one side of a pair may have, and the most words that a text may have as written.
pub const MAX_TOKENS: usize = 4_000_000;

/// The normaliser of a context.
pub(crate) struct Normalizer {
    steps: Steps,
    reader: Reader,
    /// Under `spoken`, once [`Self::with_spoken`] has loaded it.
    spoken: Option<Box<Spoken>>,
    unspaced: Unspaced,
    shortcut: Shortcut,
    pages: pages::Pages,
    characters: Option<Box<characters::CharacterRules>>,
    rules: Option<rules::Rules>,
    pieces: Option<Pieces>,
}

/// What a preset does after its steps.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    None,
    Spoken(Language, Parts),
    Whisper {
        variant: WhisperVariant,
    },
    /// The rules depend on a language that each row is to name, so no text can be normalised.
    AwaitsLanguage,
}

/// The text that one scan can pass as normalised.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shortcut {
    Never,
    /// Any words joined by single spaces.
    Spaced,
    /// Words that need no change once their ASCII is lower-cased, and ordinary [`prose`].
    Lowered,
    /// The same as `Spaced`, in any encoding. The stages never run.
    Bytes,
}

/// The reusable output of each stage.
#[derive(Default)]
pub(crate) struct Stages {
    outputs: Vec<Rewrite>,
    done: usize,
    tracking: bool,
    folder: fold::Folder,
    pub readings: Option<Box<Readings>>,
    /// Whose picked readings the next text gets, if any are picked.
    pub side: Option<Side>,
    prose: prose::Buffers,
    window: rules::Window,
    respaced: Vec<u8>,
}

impl Stages {
    /// Runs one more stage, on the last one's output or else on `input`.
    fn run(
        &mut self,
        input: &str,
        stage: impl FnOnce(&str, &mut Rewrite, &mut fold::Folder),
    ) -> Result<()> {
        let (text, out, folder) = self.begin_stage(input);
        stage(text, out, folder);
        out.finish()
    }

    /// The next stage's input and its empty output. Out of line, so that all stages share one copy.
    #[inline(never)]
    fn begin_stage<'a>(
        &'a mut self,
        input: &'a str,
    ) -> (&'a str, &'a mut Rewrite, &'a mut fold::Folder) {
        if self.outputs.len() == self.done {
            self.outputs.push(Rewrite::default());
        }
        let (earlier, rest) = self.outputs.split_at_mut(self.done);
        self.done += 1;
        rest[0].begin(self.tracking);
        let text = earlier.last().map_or(input, Rewrite::text);
        (text, &mut rest[0], &mut self.folder)
    }

    /// The normalised text.
    pub(crate) fn text(&self) -> &str {
        self.outputs[self.done - 1].text()
    }

    /// The same, or `input` if no stage has run.
    fn text_or<'a>(&'a self, input: &'a str) -> &'a str {
        self.outputs[..self.done]
            .last()
            .map_or(input, Rewrite::text)
    }

    /// Turns spans of the normalised text, in order, into spans of the original.
    pub(crate) fn trace_back(&self, origin: Origin, spans: &mut [Span]) {
        if let Origin::Offset(offset) = origin {
            for span in spans {
                *span = Span {
                    start: span.start + offset,
                    end: span.end + offset,
                };
            }
            return;
        }
        for output in self.outputs[..self.done].iter().rev() {
            output.trace_back(spans);
        }
    }
}

impl Normalizer {
    pub(crate) fn new(steps: Steps, reader: Reader, unspaced: Unspaced) -> Self {
        let shortcut = match reader {
            _ if steps.script.is_some() => Shortcut::Never,
            Reader::None if !steps.folds() && !steps.finds_words() => Shortcut::Spaced,
            Reader::None if steps.only_lowers_ascii() => Shortcut::Lowered,
            _ => Shortcut::Never,
        };
        Self {
            steps,
            reader,
            spoken: None,
            unspaced,
            shortcut,
            pages: pages::Pages::default(),
            characters: None,
            rules: None,
            pieces: None,
        }
    }

    /// Normalises `text` into `stages`. Only with `tracking` can spans be traced back.
    pub(crate) fn run(
        &self,
        text: &[u8],
        tracking: bool,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<()> {
        check_length(text)?;
        let text = utf8(text)?;
        match &self.spoken {
            Some(spoken) => self.run_spoken(spoken, text, tracking, stages, census)?,
            None if matches!(self.reader, Reader::AwaitsLanguage) => return Err(no_language()),
            None => self.run_steps_and_rules(text, tracking, stages, census)?,
        }
        if let Reader::Whisper { variant } = self.reader {
            whisper::run(variant, text, stages)?;
        }
        if self.changes_unspaced(stages.text()) {
            stages.run(text, |text, out, _| {
                units::respace(self.unspaced, text, out, census)
            })?;
        }
        if let Some(pieces) = &self.pieces {
            pieces.run_last(text, stages)?;
        }
        Ok(())
    }

    fn changes_unspaced(&self, text: &str) -> bool {
        self.unspaced != Unspaced::AsWritten && units::has_unspaced(text)
    }

    /// Whether no space counts beside a character of an unspaced script.
    pub(crate) fn closes_up(&self) -> bool {
        self.unspaced == Unspaced::ClosedUp
    }

    fn run_steps_and_rules(
        &self,
        text: &str,
        tracking: bool,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<()> {
        check_words(text.as_bytes())?;
        self.run_steps(text, tracking, stages, census)?;
        (self.rules.as_ref()).map_or(Ok(()), |rules| rules.run(text, stages))
    }

    /// The stages before the user's rules, which the rules' own text goes through too.
    fn run_steps(
        &self,
        text: &str,
        tracking: bool,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<()> {
        (stages.done, stages.tracking) = (0, tracking);
        if let Some(pieces) = &self.pieces {
            pieces.run_first(text, stages)?;
        }
        let steps = &self.steps;
        if let Some(script) = steps.script.filter(|script| script.precedes_folding()) {
            stages.run(text, |text, out, _| script.rewrite(text, out))?;
        }
        if steps.folds() {
            stages.run(text, |text, out, folder| folder.rewrite(text, steps, out))?;
        }
        for _ in 0..encodings::MOST_PASSES {
            if steps.form == Form::Keep || !encodings::has_pair(stages.text(), steps.spelling) {
                break;
            }
            stages.run(text, |text, out, _| {
                encodings::mend_pairs(text, steps.spelling, out)
            })?;
        }
        if let Some(script) = steps.script.filter(|script| !script.precedes_folding()) {
            stages.run(text, |text, out, _| script.rewrite(text, out))?;
        }
        if let Some(characters) = &self.characters {
            stages.run(text, |text, out, _| characters.rewrite(text, out))?;
        }
        if steps.finds_words() {
            stages.run(text, |text, out, _| {
                census.tags += words::rewrite(text, steps, out)
            })?;
        } else if !matches!(self.reader, Reader::Whisper { .. }) {
            stages.run(text, |text, out, _| words::split(text, out))?;
        }
        Ok(())
    }

    /// Puts what [`Self::run`] makes of `text` into `line`, without running it where one scan shows
    /// that there is no need.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        tracking: bool,
        line: &mut Line,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<Origin> {
        check_length(text)?;
        let trimmed = text.trim_ascii();
        let is_normal = if self.shortcut == Shortcut::Lowered {
            (line.load::<S, true>(simd, trimmed)? && line.is_ascii())
                || self.normalize_prose(simd, line, !tracking, stages, census)?
        } else {
            self.shortcut != Shortcut::Never
                && line.load::<S, false>(simd, trimmed)?
                && (line.is_ascii()
                    || self.takes_bytes()
                    || match line.text() {
                        Ok(text) => {
                            !(line.has_wide_space(simd, text) || self.changes_unspaced(text))
                        }
                        Err(_) => false,
                    })
        };
        if is_normal {
            return Ok(Origin::Offset(
                (trimmed.as_ptr().addr() - text.as_ptr().addr()) as u32,
            ));
        }
        if self.takes_bytes() {
            return byte_words::load_respaced(text, line, &mut stages.respaced);
        }
        self.run(text, tracking, stages, census)?;
        line.load::<S, false>(simd, stages.text().as_bytes())?;
        Ok(Origin::Stages)
    }
}

/// How positions in a line that was loaded with tracking lead back to the original text.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// Byte for byte, from this offset on.
    Offset(u32),
    /// Through the stages.
    Stages,
    /// Word for word, to the [`byte_words()`] of the text.
    ByteWords,
}

#[cold]
fn no_language() -> Error {
    let cause = "this text has no lang, which its rules need; give its row one, or give the \
                 config another than \"mul\"";
    Error::new(ErrorKind::InvalidArgument, cause)
}

#[inline(always)]
pub(crate) fn check_length(text: &[u8]) -> Result<()> {
    #[cold]
    fn too_long(length: usize) -> Error {
        let cause = format!("{length} bytes is past the limit of {MAX_TEXT_BYTES} bytes a text");
        Error::new(ErrorKind::LimitExceeded, cause)
    }
    if text.len() > MAX_TEXT_BYTES {
        Err(too_long(text.len()))
    } else {
        Ok(())
    }
}

/// Keeps a position in a side's readings within 32 bits. Real texts come nowhere near.
pub(crate) fn check_total(bytes: usize) -> Result<()> {
    const MAX_SIDE_BYTES: usize = 1 << 30;
    if bytes > MAX_SIDE_BYTES {
        let cause =
            format!("with its readings, a side is past the limit of {MAX_SIDE_BYTES} bytes");
        return Err(Error::new(ErrorKind::LimitExceeded, cause));
    }
    Ok(())
}

/// Refuses at once what would otherwise be refused only after seconds of normalising.
fn check_words(text: &[u8]) -> Result<()> {
    let words = text.split(u8::is_ascii_whitespace);
    if text.len() > 2 * MAX_TOKENS
        && words
            .filter(|word| !word.is_empty())
            .nth(MAX_TOKENS)
            .is_some()
    {
        let cause = format!("more words than the limit of {MAX_TOKENS} a side");
        return Err(Error::new(ErrorKind::LimitExceeded, cause));
    }
    Ok(())
}
