//! Timed partial and final results: how right, how steady and how prompt a recogniser is.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::partial_results::{END, NumberedReference, PartialResults, Revision, score_texts};
use super::timing::Durations;
use super::{ReportKind, SCHEMA, Timing};
use crate::job::Watch;
use crate::memory::{Grow, collect, own};
use crate::{
    Alignment, Config, Context, Counts, Error, ErrorKind, Job, Mark, Op, Pair, Result, Side,
};

/// About 30 years. It keeps sums finite, and catches clock readings given for offsets.
const MAX_SECONDS: f64 = 1e9;
const LONG_PAIR_BYTES: usize = 1 << 18;

/// The times that go with a reference, in seconds. All are optional.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct StreamTimes {
    /// When each white-space word of the reference ends, since the audio began; or empty.
    #[serde(deserialize_with = "crate::json::list")]
    pub word_ends: Vec<f64>,
    /// The length of the audio.
    pub audio_seconds: Option<f64>,
    /// The time that recognising it took.
    pub processing_seconds: Option<f64>,
}

impl StreamTimes {
    /// Reads a JSON object. Empty text is no times.
    pub fn from_json(json: &str) -> Result<Self> {
        if json.is_empty() {
            return Ok(Self::default());
        }
        crate::json::object(json, ErrorKind::InvalidArgument, "times")
    }
}

/// All that a [`Stream`] found. Its JSON is a stored format: keys may be added, never changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StreamReport {
    /// The version of the JSON layout.
    pub schema: u32,
    /// Always `stream`.
    #[serde(default = "ReportKind::stream")]
    pub kind: ReportKind,
    /// Names the config and the versions of its rules. Rates compare only under one signature.
    pub signature: String,
    /// How text was scored.
    pub config: Config,
    /// The pooled counts of each reference against its last result.
    pub totals: Counts,
    /// The headline's name, such as `WER`.
    pub metric: String,
    /// The headline.
    pub rate: Option<f64>,
    /// The version of werscore.
    pub version: String,
    /// How right the results before the final one were.
    #[serde(default)]
    pub partials: PartialResults,
    /// How much was shown and then taken back.
    pub stability: Stability,
    /// How long results took.
    pub delays: Delays,
    /// Processing time over audio time, for the utterances that have both.
    pub timing: Option<Timing>,
    /// The ids with results but no final one. The last partial result is scored.
    pub without_final: Vec<String>,
    /// The ids with a reference but no result. Their words count as deleted.
    pub without_results: Vec<String>,
    /// The ids with no reference. They count in everything but `totals` and `rate`.
    pub without_reference: Vec<String>,
}

/// A result withdraws each token of the one before, from the first at which they differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stability {
    /// The utterances with a result.
    pub utterances: u64,
    /// Their results, partial and final.
    pub updates: u64,
    /// The results that withdrew a token.
    pub revisions: u64,
    /// The tokens withdrawn.
    pub withdrawn_words: u64,
    /// The tokens of each utterance's last result.
    pub final_words: u64,
    /// `withdrawn_words` over `final_words`.
    pub withdrawn_rate: Option<f64>,
    /// `revisions` over `utterances`.
    pub revisions_per_utterance: Option<f64>,
}

/// Each is absent if nothing had the times that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Delays {
    /// From the start of the audio to the first result with a token.
    pub first_word: Option<Delay>,
    /// From the start of the audio to the final result.
    pub final_result: Option<Delay>,
    /// From the end of the audio to the final result.
    pub final_after_audio: Option<Delay>,
    /// From the end of the last reference word to the final result.
    pub final_after_speech: Option<Delay>,
    /// For each hit, from the end of its reference word until it was shown for good.
    pub word: Option<Delay>,
}

/// Delays of one kind, in seconds. Percentiles are by nearest rank, so each is a delay that occurred.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Delay {
    /// How many were measured.
    pub count: u64,
    /// Their mean.
    pub mean: f64,
    /// The 50th percentile.
    pub p50: f64,
    /// The 90th percentile.
    pub p90: f64,
    /// The longest.
    pub max: f64,
}

impl Delay {
    fn of(mut seconds: Vec<f64>) -> Option<Self> {
        seconds.sort_unstable_by(f64::total_cmp);
        let max = *seconds.last()?;
        let percentile = |percent: usize| seconds[(seconds.len() * percent).div_ceil(100) - 1];
        Some(Self {
            count: seconds.len() as u64,
            mean: seconds.iter().sum::<f64>() / seconds.len() as f64,
            p50: percentile(50),
            p90: percentile(90),
            max,
        })
    }
}

/// Takes a streaming recogniser's results as they come. A call that fails changes nothing.
pub struct Stream {
    context: Arc<Context>,
    /// Ordered, so that the way utterances interleave changes no sum of floats.
    utterances: BTreeMap<String, Utterance>,
    stability: Stability,
    partials: PartialResults,
}

#[derive(Default)]
struct Utterance {
    reference: Option<String>,
    marks: Vec<Mark>,
    times: StreamTimes,
    /// The latest result, and when it came.
    text: String,
    latest: Option<f64>,
    /// The tokens of `text`, while a later result may still withdraw them. Each ends with [`END`].
    partial: Option<Vec<u8>>,
    /// For each token of `text`, since when it has stood.
    shown_since: Vec<f64>,
    first_word: Option<f64>,
    /// The partial results that came before the reference.
    waiting: Vec<Revision>,
    /// The reference, from the first partial result that needs it until the final result.
    numbered: Option<NumberedReference>,
}

impl Stream {
    /// A stream with no utterances.
    pub fn new(context: Arc<Context>) -> Self {
        Self {
            context,
            utterances: BTreeMap::new(),
            stability: Stability::default(),
            partials: PartialResults::default(),
        }
    }

    /// Takes a result: the whole `text` so far, `seconds` after the utterance's audio began.
    ///
    /// Utterances may interleave, but each one's results come in order and end with its final one.
    pub fn push(&mut self, id: &str, text: &str, seconds: f64, is_final: bool) -> Result<()> {
        check_seconds(id, "the time of a result", [seconds])?;
        if let Some(known) = self.utterances.get(id) {
            known.check_next(id, seconds)?;
        }
        let result = cut(&self.context, text, Side::Hypothesis)?;
        let (text, length) = (own(text)?, result.edits.len());
        let (result, mut shown_since) = (tokens(&result)?, Vec::new());
        shown_since.try_reserve_exact(length)?;
        let utterance = self.utterances.entry(own(id)?).or_default();
        let shown = utterance.shown_since.len();

        let kept = utterance.partial.as_ref().map_or(0, |before| {
            let equal = before.iter().zip(&result).take_while(|(a, b)| a == b);
            equal.filter(|(byte, _)| **byte == END).count()
        });
        if is_final {
            utterance.numbered = None;
        } else {
            self.partials += utterance.score_partial(&self.context, &text, &result, kept)?;
        }
        self.stability.updates += 1;
        self.stability.revisions += u64::from(kept < shown);
        self.stability.withdrawn_words += (shown - kept) as u64;
        shown_since.extend(&utterance.shown_since[..kept]);
        shown_since.resize(length, seconds);
        utterance.shown_since = shown_since;
        utterance.first_word = utterance.first_word.or((length > 0).then_some(seconds));
        utterance.partial = (!is_final).then_some(result);
        (utterance.text, utterance.latest) = (text, Some(seconds));
        Ok(())
    }

    /// Gives an utterance its reference, once, before or after its results.
    pub fn set_reference(&mut self, id: &str, text: &str, times: StreamTimes) -> Result<()> {
        self.set_marked_reference(id, text, Vec::new(), times)
    }

    /// The same for a reference with `marks`, as in [`Pair::Marked`].
    pub fn set_marked_reference(
        &mut self,
        id: &str,
        text: &str,
        marks: Vec<Mark>,
        times: StreamTimes,
    ) -> Result<()> {
        let known = self.utterances.get(id);
        if known.is_some_and(|known| known.reference.is_some()) {
            return Err(invalid(id, "it already has a reference"));
        }
        let (ends, words) = (times.word_ends.len(), text.split_whitespace().count());
        if ends != 0 && ends != words {
            let cause = format!("{ends} word_ends for a reference of {words} words");
            return Err(invalid(id, &cause));
        }
        check_seconds(id, "each of word_ends", times.word_ends.iter().copied())?;
        if !times.word_ends.is_sorted() {
            return Err(invalid(id, "word_ends go back in time"));
        }
        // A reference past a limit fails here, so that it cannot spoil every later report.
        let reference = cut(&self.context, text, Side::Reference)?;
        let waiting = known.map_or(&[][..], |known| &known.waiting);
        let mut partials = PartialResults::default();
        if waiting.is_empty() || !self.context.is_one_sequence(text, &marks) {
            partials.unscored = waiting.len() as u64;
        } else if self.context.has_readings() {
            partials = score_texts(&self.context, text, waiting)?;
        } else {
            partials =
                NumberedReference::new(&tokens(&reference)?)?.score(&self.context, waiting)?;
        }
        let (key, text) = (own(id)?, own(text)?);
        self.set_durations(id, times.audio_seconds, times.processing_seconds)?;
        let utterance = self.utterances.entry(key).or_default();
        (utterance.reference, utterance.times.word_ends) = (Some(text), times.word_ends);
        utterance.marks = marks;
        utterance.waiting = Vec::new();
        self.partials += partials;
        Ok(())
    }

    /// Sets the length of an utterance's audio, its processing time, or both, with no reference.
    pub fn set_durations(
        &mut self,
        id: &str,
        audio_seconds: Option<f64>,
        processing_seconds: Option<f64>,
    ) -> Result<()> {
        check_seconds(id, "audio_seconds", audio_seconds)?;
        check_seconds(id, "processing_seconds", processing_seconds)?;
        let times = &mut self.utterances.entry(own(id)?).or_default().times;
        times.audio_seconds = audio_seconds.or(times.audio_seconds);
        times.processing_seconds = processing_seconds.or(times.processing_seconds);
        Ok(())
    }

    /// The figures so far. More results may follow.
    pub fn report(&self, job: Option<&Job>) -> Result<StreamReport> {
        let context = &self.context;
        let pairs = collect(self.utterances.values().filter_map(Utterance::pair))?;
        let summary = context.score_batch(pairs.len(), |index| Ok(pairs[index]), None, job)?;
        let measure = context.measure(&summary.census);
        Ok(StreamReport {
            schema: SCHEMA,
            kind: ReportKind::Stream,
            signature: context.signature().to_owned(),
            config: context.config().try_clone()?,
            totals: summary.counts,
            metric: measure.name().into(),
            rate: measure.rate(&summary.counts),
            version: env!("CARGO_PKG_VERSION").into(),
            partials: self.partials(),
            stability: self.stability(),
            delays: self.delays(job)?,
            timing: self.timing()?,
            without_final: self.ids(|one| one.partial.is_some())?,
            without_results: self.ids(|one| one.latest.is_none() && one.reference.is_some())?,
            without_reference: self.ids(|one| one.reference.is_none())?,
        })
    }

    fn partials(&self) -> PartialResults {
        let mut all = self.partials;
        for utterance in self.utterances.values() {
            all.unscored += utterance.waiting.len() as u64;
        }
        all
    }

    fn ids(&self, wanted: fn(&Utterance) -> bool) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for (id, _) in self.utterances.iter().filter(|(_, one)| wanted(one)) {
            ids.try_push(own(id)?)?;
        }
        Ok(ids)
    }

    fn stability(&self) -> Stability {
        let mut all = self.stability;
        for utterance in self.utterances.values() {
            all.utterances += u64::from(utterance.latest.is_some());
            all.final_words += utterance.shown_since.len() as u64;
        }
        let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        all.withdrawn_rate = ratio(all.withdrawn_words, all.final_words);
        all.revisions_per_utterance = ratio(all.revisions, all.utterances);
        all
    }

    fn delays(&self, job: Option<&Job>) -> Result<Delays> {
        let each = |delay: fn(&Utterance) -> Option<f64>| {
            collect(self.utterances.values().filter_map(delay)).map(Delay::of)
        };
        let mut words = Vec::new();
        for utterance in self.utterances.values() {
            Watch::new(job, 0).check()?;
            utterance.word_delays(&self.context, job, &mut words)?;
        }
        Ok(Delays {
            first_word: each(|one| one.first_word)?,
            final_result: each(Utterance::finished)?,
            final_after_audio: each(|one| Some(one.finished()? - one.times.audio_seconds?))?,
            final_after_speech: each(|one| Some(one.finished()? - one.times.word_ends.last()?))?,
            word: Delay::of(words),
        })
    }

    fn timing(&self) -> Result<Option<Timing>> {
        let mut sum = Durations::default();
        for Utterance { times, .. } in self.utterances.values() {
            sum += Durations::of(times.audio_seconds, times.processing_seconds)?;
        }
        Ok(sum.timing())
    }
}

impl Utterance {
    /// When the final result came.
    fn finished(&self) -> Option<f64> {
        self.latest.filter(|_| self.partial.is_none())
    }

    fn pair(&self) -> Option<Pair<'_>> {
        let reference = self.reference.as_ref()?;
        Some(Pair::Marked(
            reference.as_bytes(),
            self.text.as_bytes(),
            &self.marks,
        ))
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
            self.waiting.try_push(match context.has_readings() {
                true => Revision::of_text(text, &self.text, is_scorable)?,
                false => Revision::new(result, kept, is_scorable)?,
            })?;
            return Ok(PartialResults::default());
        };
        let numbered = match &mut self.numbered {
            Some(numbered) => numbered,
            None if !context.is_one_sequence(reference, &self.marks) => {
                return Ok(PartialResults {
                    unscored: 1,
                    ..PartialResults::default()
                });
            }
            None if context.has_readings() => {
                return score_texts(
                    context,
                    reference,
                    &[Revision::of_text(text, "", is_scorable)?],
                );
            }
            unset => {
                let reference = cut(context, reference, Side::Reference)?;
                unset.insert(NumberedReference::new(&tokens(&reference)?)?)
            }
        };
        numbered.score(context, &[Revision::new(result, 0, is_scorable)?])
    }

    fn check_next(&self, id: &str, seconds: f64) -> Result<()> {
        if self.finished().is_some() {
            let cause = "a result after the final one; give each segment its own id, or send the \
                         whole text so far and mark only the last result as final";
            return Err(invalid(id, cause));
        }
        match self.latest {
            Some(latest) if seconds < latest => {
                let cause = format!("a result at {seconds} s follows one at {latest} s");
                Err(invalid(id, &cause))
            }
            _ => Ok(()),
        }
    }

    fn word_delays(
        &self,
        context: &Context,
        job: Option<&Job>,
        delays: &mut Vec<f64>,
    ) -> Result<()> {
        let ends = &self.times.word_ends;
        let Some(reference) = self.reference.as_ref().filter(|_| !ends.is_empty()) else {
            return Ok(());
        };
        let offset = |word: &str| word.as_ptr().addr() - reference.as_ptr().addr();
        let starts = collect(reference.split_whitespace().map(offset))?;
        // Tokens are found by their place: under the unit `case`, an alignment leaves some out.
        let shown = context.align(&self.text, &self.text)?.edits;
        // An alignment restarts its job's progress, so only one that may take long gets the job.
        let job = job.filter(|_| reference.len() + self.text.len() > LONG_PAIR_BYTES);
        let pair = Pair::Marked(reference.as_bytes(), self.text.as_bytes(), &self.marks);
        let edits = context.align_pair(pair, job)?.edits;
        for hit in edits.iter().filter(|edit| edit.op == Op::Hit) {
            // A token made of several words, such as a number, ends with the last of them.
            let word = starts.partition_point(|&start| start < hit.reference.end as usize);
            // Picked readings may be other words than those shown, so there the written form decides.
            let token = shown.partition_point(|edit| match context.has_readings() {
                true => edit.hypothesis.start < hit.hypothesis.end,
                false => edit.hypothesis_token.start <= hit.hypothesis_token.start,
            });
            if let Some(since) = self.shown_since.get(token.saturating_sub(1)) {
                delays.try_push(since - ends[word.saturating_sub(1)])?;
            }
        }
        Ok(())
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

fn check_seconds(id: &str, what: &str, seconds: impl IntoIterator<Item = f64>) -> Result<()> {
    let mut seconds = seconds.into_iter();
    match seconds.find(|value| !(0.0..=MAX_SECONDS).contains(value)) {
        Some(value) => Err(invalid(
            id,
            &format!("{what} must be from 0 to {MAX_SECONDS} seconds, not {value}"),
        )),
        None => Ok(()),
    }
}

fn invalid(id: &str, cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("id \"{id}\": {cause}"))
}
