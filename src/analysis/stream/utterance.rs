//! An utterance that is still open. A change makes a new one, which shares the texts of the old.

use std::sync::Arc;

use super::partial_results::{END, NumberedReference, PartialResults, Revision, score_texts};
use super::sorted_runs::SortedRuns;
use super::times::{check_seconds, check_word_ends};
use super::{Stability, invalid};
use crate::memory::{Grow, collect, own};
use crate::{Alignment, Context, Job, Mark, Op, Pair, Result, Side};

const LONG_PAIR_BYTES: usize = 1 << 18;

#[derive(Clone, Default)]
pub(super) struct Utterance {
    pub id: Arc<String>,
    pub reference: Option<Arc<Reference>>,
    pub latest: Option<Arc<Shown>>,
    pub audio_seconds: Option<f64>,
    pub processing_seconds: Option<f64>,
    /// When the first result with a token came.
    pub first_word: Option<f64>,
    /// Its results, those that withdrew a token, and the tokens withdrawn.
    pub updates: u64,
    pub revisions: u64,
    pub withdrawn_words: u64,
    pub partials: PartialResults,
    /// The partial results that came before the reference.
    pub waiting: SortedRuns<Arc<Revision>>,
    /// The reference, from the first partial result that needs it until the final result.
    pub numbered: Option<Arc<NumberedReference>>,
}

pub(super) struct Reference {
    pub text: String,
    pub marks: Vec<Mark>,
    pub word_ends: Vec<f64>,
}

/// A result, and when it came.
pub(super) struct Shown {
    pub text: String,
    pub seconds: f64,
    /// Its tokens, if a later result may still withdraw them. Each ends with [`END`].
    pub partial: Option<Vec<u8>>,
    /// For each token, since when it has stood.
    pub since: Vec<f64>,
}

impl Utterance {
    pub(super) fn push(
        &mut self,
        context: &Context,
        text: &str,
        seconds: f64,
        is_final: bool,
    ) -> Result<()> {
        self.check_next(seconds)?;
        let result = cut(context, text, Side::Hypothesis)?;
        let (length, tokens) = (result.edits.len(), tokens(&result)?);
        let before = self.latest.as_ref().and_then(|one| one.partial.as_ref());
        let equal = before.into_iter().flatten().zip(&tokens);
        let equal = equal.take_while(|(a, b)| a == b);
        let kept = equal.filter(|(byte, _)| **byte == END).count();
        if is_final {
            self.numbered = None;
        } else {
            let counted = self.score_partial(context, text, &tokens, kept)?;
            self.partials += counted;
        }
        let (shown, mut since) = (self.shown_since().len(), Vec::new());
        since.try_reserve_exact(length)?;
        since.extend(&self.shown_since()[..kept]);
        since.resize(length, seconds);
        self.updates += 1;
        self.revisions += u64::from(kept < shown);
        self.withdrawn_words += (shown - kept) as u64;
        self.first_word = self.first_word.or((length > 0).then_some(seconds));
        self.latest = Some(Arc::new(Shown {
            text: own(text)?,
            seconds,
            partial: (!is_final).then_some(tokens),
            since,
        }));
        Ok(())
    }

    pub(super) fn set_reference(
        &mut self,
        context: &Context,
        reference: &Arc<Reference>,
    ) -> Result<()> {
        if self.reference.is_some() {
            return Err(invalid(&self.id, "it already has a reference"));
        }
        let text = &reference.text;
        check_word_ends(&self.id, text, &reference.word_ends)?;
        // A reference past a limit fails here, so that it cannot spoil every later report.
        let words = cut(context, text, Side::Reference)?;
        let waiting = std::mem::take(&mut self.waiting).sorted()?;
        if waiting.is_empty() || !context.is_one_sequence(text, &reference.marks) {
            self.partials.unscored += waiting.len() as u64;
        } else if context.has_readings() {
            self.partials += score_texts(context, text, &waiting)?;
        } else {
            self.partials += NumberedReference::new(&tokens(&words)?)?.score(context, &waiting)?;
        }
        self.reference = Some(Arc::clone(reference));
        Ok(())
    }

    pub(super) fn set_durations(
        &mut self,
        audio_seconds: Option<f64>,
        processing_seconds: Option<f64>,
    ) -> Result<()> {
        check_seconds(&self.id, "audio_seconds", audio_seconds)?;
        check_seconds(&self.id, "processing_seconds", processing_seconds)?;
        self.audio_seconds = audio_seconds.or(self.audio_seconds);
        self.processing_seconds = processing_seconds.or(self.processing_seconds);
        Ok(())
    }

    /// When the final result came.
    pub(super) fn final_seconds(&self) -> Option<f64> {
        let latest = self.latest.as_ref()?;
        latest.partial.is_none().then_some(latest.seconds)
    }

    /// When the last word of the reference ends.
    pub(super) fn speech_seconds(&self) -> Option<f64> {
        self.reference.as_ref()?.word_ends.last().copied()
    }

    /// The reference and the latest result.
    pub(super) fn pair(&self) -> Option<Pair<'_>> {
        let Reference { text, marks, .. } = &**self.reference.as_ref()?;
        Some(Pair::Marked(text.as_bytes(), self.text().as_bytes(), marks))
    }

    pub(super) fn stability(&self) -> Stability {
        Stability {
            utterances: u64::from(self.latest.is_some()),
            updates: self.updates,
            revisions: self.revisions,
            withdrawn_words: self.withdrawn_words,
            final_words: self.shown_since().len() as u64,
            ..Stability::default()
        }
    }

    /// For each hit, the time from the end of its reference word until it was shown for good.
    pub(super) fn word_delays(&self, context: &Context, job: Option<&Job>) -> Result<Vec<f64>> {
        let mut delays = Vec::new();
        let timed = self.reference.as_ref();
        let timed = timed.filter(|reference| !reference.word_ends.is_empty());
        let (Some(reference), Some(pair)) = (timed, self.pair()) else {
            return Ok(delays);
        };
        let offset = |word: &str| word.as_ptr().addr() - reference.text.as_ptr().addr();
        let starts = collect(reference.text.split_whitespace().map(offset))?;
        // Tokens are found by their place: under the unit `case`, an alignment leaves some out.
        let shown = context.align(self.text(), self.text())?.edits;
        // An alignment restarts its job's progress, so only one that may take long gets the job.
        let job = job.filter(|_| reference.text.len() + self.text().len() > LONG_PAIR_BYTES);
        let edits = context.align_pair(pair, job)?.edits;
        for hit in edits.iter().filter(|edit| edit.op == Op::Hit) {
            // A token made of several words, such as a number, ends with the last of them.
            let word = starts.partition_point(|&start| start < hit.reference.end as usize);
            // Picked readings may be other words than those shown, so there the written form decides.
            let token = shown.partition_point(|edit| match context.has_readings() {
                true => edit.hypothesis.start < hit.hypothesis.end,
                false => edit.hypothesis_token.start <= hit.hypothesis_token.start,
            });
            if let Some(since) = self.shown_since().get(token.saturating_sub(1)) {
                delays.try_push(since - reference.word_ends[word.saturating_sub(1)])?;
            }
        }
        Ok(delays)
    }

    fn text(&self) -> &str {
        self.latest.as_ref().map_or("", |latest| &latest.text)
    }

    fn shown_since(&self) -> &[f64] {
        self.latest.as_ref().map_or(&[], |latest| &latest.since)
    }

    fn check_next(&self, seconds: f64) -> Result<()> {
        check_seconds(&self.id, "the time of a result", [seconds])?;
        if self.final_seconds().is_some() {
            let cause = "a result after the final one; give each segment its own id, or send the \
                         whole text so far and mark only the last result as final";
            return Err(invalid(&self.id, cause));
        }
        match self.latest.as_ref().map(|latest| latest.seconds) {
            Some(latest) if seconds < latest => {
                let cause = format!("a result at {seconds} s follows one at {latest} s");
                Err(invalid(&self.id, &cause))
            }
            _ => Ok(()),
        }
    }

    /// Scores the partial result `text`, or keeps it until there is a reference. Of its tokens,
    /// the first `kept` are those of the result before.
    fn score_partial(
        &mut self,
        context: &Context,
        text: &str,
        result: &[u8],
        kept: usize,
    ) -> Result<PartialResults> {
        let is_scorable = context.is_one_sequence(text, &[]);
        let Some(reference) = &self.reference else {
            let mut revision = match context.has_readings() {
                true => Revision::of_text(text, self.text(), is_scorable)?,
                false => Revision::new(result, kept, is_scorable)?,
            };
            revision.number = self.waiting.len() as u64;
            let revision = SortedRuns::of(vec![Arc::new(revision)]);
            self.waiting = self.waiting.plus(&revision)?;
            return Ok(PartialResults::default());
        };
        let numbered = match &mut self.numbered {
            Some(numbered) => numbered,
            None if !context.is_one_sequence(&reference.text, &reference.marks) => {
                return Ok(PartialResults {
                    unscored: 1,
                    ..PartialResults::default()
                });
            }
            None if context.has_readings() => {
                let whole = Revision::of_text(text, "", is_scorable)?;
                return score_texts(context, &reference.text, &[Arc::new(whole)]);
            }
            unset => {
                let words = cut(context, &reference.text, Side::Reference)?;
                unset.insert(Arc::new(NumberedReference::new(&tokens(&words)?)?))
            }
        };
        numbered.score(context, &[Arc::new(Revision::new(result, 0, is_scorable)?)])
    }
}

/// A text aligned with itself has one hit for each of its tokens, whatever the unit.
fn cut(context: &Context, text: &str, side: Side) -> Result<Alignment> {
    context.align(text, text).map_err(|error| error.on(side))
}

/// The tokens of a text aligned with itself, each followed by [`END`].
fn tokens(result: &Alignment) -> Result<Vec<u8>> {
    let mut tokens = Vec::new();
    tokens.try_reserve_exact(result.hypothesis.len() + result.edits.len())?;
    for edit in &result.edits {
        let token = &result.hypothesis[edit.hypothesis_token.range()];
        tokens.try_extend(token.bytes().chain([END]))?;
    }
    Ok(tokens)
}
