//! Timed partial and final results: how right, how steady and how prompt a recogniser is.

mod contents;
mod partial_results;
mod report;
mod saving;
mod sorted_runs;
mod sums;
mod times;
mod utterance;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::contents::Contents;
pub use self::partial_results::PartialResults;
pub use self::report::{Delay, Delays, Stability, StreamReport};
use self::sums::Sums;
pub use self::times::StreamTimes;
use self::utterance::{Reference, Utterance};
use super::provenance::{Method, Provenance};
use crate::memory::own;
use crate::{Context, Counts, Error, ErrorKind, Job, Mark, Result};

/// Takes a streaming recogniser's results as they come. A call that fails changes nothing.
///
/// Threads may share it. No call waits while another scores, reports or saves.
pub struct Stream {
    context: Arc<Context>,
    contents: Mutex<Contents>,
}

impl Stream {
    /// A stream with no utterances.
    pub fn new(context: Arc<Context>) -> Self {
        let contents = Mutex::new(Contents::new(Provenance::of(&context)));
        Self { context, contents }
    }

    /// Takes a result: the whole `text` so far, `seconds` after the utterance's audio began.
    ///
    /// Utterances may interleave, but each one's results come in order and end with its final one.
    pub fn push(&self, id: &str, text: &str, seconds: f64, is_final: bool) -> Result<()> {
        self.change(id, |one| one.push(&self.context, text, seconds, is_final))
    }

    /// Gives an utterance its reference, once, before or after its results.
    pub fn set_reference(&self, id: &str, text: &str, times: StreamTimes) -> Result<()> {
        self.set_marked_reference(id, text, Vec::new(), times)
    }

    /// The same for a reference with `marks`, as in [`Pair::Marked`](crate::Pair::Marked).
    pub fn set_marked_reference(
        &self,
        id: &str,
        text: &str,
        marks: Vec<Mark>,
        times: StreamTimes,
    ) -> Result<()> {
        let reference = Arc::new(Reference {
            text: own(text)?,
            marks,
            word_ends: times.word_ends,
        });
        self.change(id, |one| {
            one.set_reference(&self.context, &reference)?;
            one.set_durations(times.audio_seconds, times.processing_seconds)
        })
    }

    /// Sets the length of an utterance's audio, its processing time, or both, with no reference.
    pub fn set_durations(
        &self,
        id: &str,
        audio_seconds: Option<f64>,
        processing_seconds: Option<f64>,
    ) -> Result<()> {
        self.change(id, |one| {
            one.set_durations(audio_seconds, processing_seconds)
        })
    }

    /// Adds an utterance, as it stands, to the sums and frees its texts. No report changes.
    ///
    /// Any later call with its id is an error of the kind [`ErrorKind::RepeatedId`].
    pub fn finish(&self, id: &str, job: Option<&Job>) -> Result<()> {
        let add_up = |known: Option<&Utterance>| match known {
            Some(one) => Sums::of(&self.context, &[one], job),
            None => Err(invalid(id, "the stream has no such utterance to finish")),
        };
        self.update(id, add_up, |contents, sums| contents.finish(id, &sums))
    }

    /// The `totals` of a report. Only the utterances that are not finished need scoring.
    pub fn totals(&self) -> Result<Counts> {
        let contents = self.snapshot();
        let open = sums::score(&self.context, &contents.open()?, None)?;
        Ok(contents.sums.summary.counts + open.counts)
    }

    /// The figures so far. More results may follow.
    pub fn report(&self, job: Option<&Job>) -> Result<StreamReport> {
        let contents = self.snapshot();
        let open = Sums::of(&self.context, &contents.open()?, job)?;
        let signature = &contents.provenance.signature;
        contents.sums.plus(&open)?.report(&self.context, signature)
    }

    /// Moves every utterance, finished or not, into a new stream, and starts afresh, in one step.
    #[must_use]
    pub fn take(&self) -> Self {
        let mut taken = Self::new(Arc::clone(&self.context));
        let fresh = taken.contents.get_mut();
        std::mem::swap(
            fresh.unwrap_or_else(PoisonError::into_inner),
            &mut self.lock(),
        );
        taken
    }

    /// Adds all that `other` holds. The two must have the same signature, and no id in common.
    pub fn merge(&self, other: &Self) -> Result<()> {
        let refuse = |cause: String| Err(Error::new(ErrorKind::InvalidArgument, cause));
        if std::ptr::eq(self, other) {
            return refuse("merging a stream into itself would count each utterance twice".into());
        }
        let theirs = other.snapshot();
        let mut ours = self.lock();
        let method = Method {
            config: self.context.config(),
            provenance: &ours.provenance,
        };
        let other_method = Method {
            config: other.context.config(),
            provenance: &theirs.provenance,
        };
        match method.why_unlike(other_method) {
            Some(reason) => refuse(format!("the streams cannot be merged: {reason}")),
            None => ours.merge(&theirs),
        }
    }

    /// The stream and its config as bytes, which are the same on every platform.
    pub fn save(&self) -> Result<Vec<u8>> {
        saving::save(&self.context, &self.snapshot())
    }

    /// The stream that [`Self::save`] gave, with `threads` as in [`Context::with_threads`].
    ///
    /// If its rules have changed since, all its utterances are finished as they stood. It reports
    /// under the signature that it had, and takes no more.
    pub fn load(state: &[u8], threads: usize) -> Result<Self> {
        let (context, contents) = saving::load(state, threads)?;
        Ok(Self {
            context: Arc::new(context),
            contents: Mutex::new(contents),
        })
    }

    /// Each change is worked out before it is stored, so a panic leaves the contents whole.
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn snapshot(&self) -> Contents {
        self.lock().clone()
    }

    /// Replaces the utterance `id`, which may be new, with a copy that `edit` has changed.
    fn change(&self, id: &str, edit: impl Fn(&mut Utterance) -> Result<()>) -> Result<()> {
        let edited = |known: Option<&Utterance>| {
            let mut one = match known {
                Some(known) => known.clone(),
                None => Utterance {
                    id: Arc::new(own(id)?),
                    ..Utterance::default()
                },
            };
            edit(&mut one).map(|()| Arc::new(one))
        };
        self.update(id, edited, |contents, one| {
            contents.put(one);
            Ok(())
        })
    }

    /// Does `work` on the utterance `id` outside the lock, and then `store`s what it gave. If
    /// another thread changed that utterance meanwhile, the work is done again.
    fn update<T>(
        &self,
        id: &str,
        work: impl Fn(Option<&Utterance>) -> Result<T>,
        store: impl FnOnce(&mut Contents, T) -> Result<()>,
    ) -> Result<()> {
        let find = |contents: &Contents| {
            contents.provenance.check_current(&self.context)?;
            contents.find(id).map(Option::<&_>::cloned)
        };
        let mut known = find(&self.lock())?;
        loop {
            let outcome = work(known.as_deref())?;
            let mut contents = self.lock();
            let now = find(&contents)?;
            if now.as_ref().map(Arc::as_ptr) == known.as_ref().map(Arc::as_ptr) {
                return store(&mut contents, outcome);
            }
            known = now;
        }
    }
}

fn invalid(id: &str, cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("id \"{id}\": {cause}"))
}
