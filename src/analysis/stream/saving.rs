//! A stream as bytes, which src/analysis/README.md lays out. Every list is sorted, so the bytes do
//! not depend on the order of utterances.

use std::sync::Arc;

use super::contents::Contents;
use super::partial_results::{END, Revision};
use super::sorted_runs::SortedRuns;
use super::sums::{Seconds, Sums};
use super::times::{MAX_SECONDS, check_word_ends};
use super::utterance::{Reference, Shown, Utterance};
use super::{PartialResults, Stability};
use crate::analysis::provenance::{Provenance, load_context, save_config};
use crate::analysis::state::{StateKind, StateReader, StateWriter, ensure, inconsistent};
use crate::analysis::timing::Durations;
use crate::memory::{copy, map};
use crate::{Census, Context, Mark, MarkKind, Result, Side, Span, Summary};

/// A mark's kind is saved as its place in this list.
const MARK_KINDS: [MarkKind; 5] = [
    MarkKind::Open,
    MarkKind::Or,
    MarkKind::Close,
    MarkKind::Null,
    MarkKind::NextReference,
];

pub(super) fn save(context: &Context, contents: &Contents) -> Result<Vec<u8>> {
    let mut writer = StateWriter::new(StateKind::Stream);
    let state = &mut writer;
    save_config(context, state)?;
    contents.provenance.save(state);
    let finished = contents.finished.sorted()?;
    save_list(state, &finished, |state, &key| state.wide(key));
    save_sums(state, &contents.sums)?;
    let open = contents.open()?;
    state.length(open.len());
    for utterance in &open {
        save_utterance(state, utterance)?;
    }
    // For a later version whose rules have changed, and which so cannot score them as they were.
    save_sums(state, &Sums::of(context, &open, None)?)?;
    writer.finish()
}

pub(super) fn load(bytes: &[u8], threads: usize) -> Result<(Context, Contents)> {
    let mut reader = StateReader::new(bytes, StateKind::Stream)?;
    let state = &mut reader;
    let context = load_context(state, threads)?;
    let mut contents = Contents::new(Provenance::load(state)?);
    let finished = load_list(state, StateReader::wide)?;
    ensure(finished.is_sorted_by(|a, b| a < b))?;
    contents.sums = load_sums(state, finished.len())?;
    contents.finished = SortedRuns::of(finished);
    let open = state.length()?;
    for _ in 0..open {
        let utterance = load_utterance(state)?;
        ensure(!contents.has(&utterance.id))?;
        contents.put(Arc::new(utterance));
    }
    let open_sums = load_sums(state, open)?;
    if contents.provenance.signature != context.signature() {
        contents.finish_all(&open_sums)?;
    }
    reader.finish()?;
    Ok((context, contents))
}

fn save_sums(state: &mut StateWriter, sums: &Sums) -> Result<()> {
    let (census, stability) = (sums.summary.census, sums.stability);
    state.counts(&sums.summary.counts);
    for number in [census.tags, census.tokens, census.unspaced, census.gaps] {
        state.number(number);
    }
    save_partials(state, &sums.partials);
    state.number(stability.utterances);
    state.number(stability.updates);
    state.number(stability.revisions);
    state.number(stability.withdrawn_words);
    state.number(stability.final_words);
    sums.durations.save(state);
    for delays in &sums.delays {
        save_list(state, &delays.sorted()?, |state, delay| {
            save_time(state, &delay.get());
        });
    }
    for ids in &sums.incomplete {
        save_list(state, &ids.sorted()?, |state, id| state.text(id));
    }
    Ok(())
}

fn load_sums(state: &mut StateReader, utterances: usize) -> Result<Sums> {
    let mut sums = Sums {
        summary: Summary {
            counts: state.counts()?,
            census: Census {
                tags: state.number()?,
                tokens: state.number()?,
                unspaced: state.number()?,
                gaps: state.number()?,
            },
        },
        partials: load_partials(state)?,
        stability: Stability {
            utterances: state.number()?,
            updates: state.number()?,
            revisions: state.number()?,
            withdrawn_words: state.number()?,
            final_words: state.number()?,
            ..Stability::default()
        },
        durations: Durations::load(state)?,
        ..Sums::default()
    };
    for delays in &mut sums.delays {
        *delays = SortedRuns::of(load_list(state, |state| {
            let delay = f64::from_le_bytes(state.raw()?);
            ensure(delay.abs() <= MAX_SECONDS).map(|()| Seconds::new(delay))
        })?);
    }
    for ids in &mut sums.incomplete {
        *ids = SortedRuns::of(load_list(state, |state| state.string().map(Arc::new))?);
    }
    let [_, _, without_reference] = &sums.incomplete;
    let scored = sums.summary.counts.utterances;
    ensure(scored + without_reference.len() as u64 == utterances as u64)?;
    ensure(sums.stability.utterances <= utterances as u64)?;
    Ok(sums)
}

fn save_utterance(state: &mut StateWriter, one: &Utterance) -> Result<()> {
    state.text(&one.id);
    save_option(state, one.reference.as_deref(), |state, reference| {
        state.text(&reference.text);
        save_list(state, &reference.marks, save_mark);
        save_list(state, &reference.word_ends, save_time);
    });
    save_option(state, one.latest.as_deref(), |state, shown| {
        state.text(&shown.text);
        save_time(state, &shown.seconds);
        save_option(state, shown.partial.as_deref(), StateWriter::bytes);
        save_list(state, &shown.since, save_time);
    });
    for time in [one.audio_seconds, one.processing_seconds, one.first_word] {
        save_option(state, time.as_ref(), save_time);
    }
    for number in [one.updates, one.revisions, one.withdrawn_words] {
        state.number(number);
    }
    save_partials(state, &one.partials);
    save_list(state, &one.waiting.sorted()?, |state, revision| {
        state.length(revision.kept);
        state.bytes(&revision.added);
        state.number(revision.is_scorable.into());
    });
    Ok(())
}

fn load_utterance(state: &mut StateReader) -> Result<Utterance> {
    Ok(Utterance {
        id: Arc::new(state.string()?),
        reference: load_option(state, load_reference)?.map(Arc::new),
        latest: load_option(state, load_shown)?.map(Arc::new),
        audio_seconds: load_option(state, load_time)?,
        processing_seconds: load_option(state, load_time)?,
        first_word: load_option(state, load_time)?,
        updates: state.number()?,
        revisions: state.number()?,
        withdrawn_words: state.number()?,
        partials: load_partials(state)?,
        waiting: load_waiting(state)?,
        numbered: None,
    })
}

fn load_reference(state: &mut StateReader) -> Result<Reference> {
    let reference = Reference {
        text: state.string()?,
        marks: load_list(state, load_mark)?,
        word_ends: load_list(state, load_time)?,
    };
    ensure(check_word_ends("", &reference.text, &reference.word_ends).is_ok())?;
    Ok(reference)
}

fn load_shown(state: &mut StateReader) -> Result<Shown> {
    let shown = Shown {
        text: state.string()?,
        seconds: load_time(state)?,
        partial: load_option(state, |state| copy(state.bytes()?))?,
        since: load_list(state, load_time)?,
    };
    if let Some(tokens) = &shown.partial {
        ensure(memchr::memchr_iter(END, tokens).count() == shown.since.len())?;
    }
    Ok(shown)
}

fn load_waiting(state: &mut StateReader) -> Result<SortedRuns<Arc<Revision>>> {
    let revisions = map(0..state.length()? as u64, |number| {
        Ok(Arc::new(Revision {
            number,
            kept: load_small(state)? as usize,
            added: copy(state.bytes()?)?,
            is_scorable: load_flag(state)?,
        }))
    });
    revisions.map(SortedRuns::of)
}

fn save_mark(state: &mut StateWriter, mark: &Mark) {
    state.number((mark.side == Side::Hypothesis).into());
    let earlier = MARK_KINDS.iter().take_while(|&&kind| kind != mark.kind);
    state.length(earlier.count());
    state.number(mark.span.start.into());
    state.number(mark.span.end.into());
}

/// Scoring checks marks against their text, as it does those that a caller gives.
fn load_mark(state: &mut StateReader) -> Result<Mark> {
    let side = Side::BOTH[usize::from(load_flag(state)?)];
    let kind = MARK_KINDS.get(load_small(state)? as usize);
    let (start, end) = (load_small(state)?, load_small(state)?);
    Ok(Mark {
        side,
        kind: *kind.ok_or_else(inconsistent)?,
        span: Span { start, end },
    })
}

fn save_partials(state: &mut StateWriter, partials: &PartialResults) {
    state.counts(&partials.totals);
    state.number(partials.unscored);
}

fn load_partials(state: &mut StateReader) -> Result<PartialResults> {
    // Adding works out the rate.
    let mut partials = PartialResults::default();
    partials += PartialResults {
        totals: state.counts()?,
        rate: None,
        unscored: state.number()?,
    };
    Ok(partials)
}

fn save_time(state: &mut StateWriter, seconds: &f64) {
    state.raw(&seconds.to_le_bytes());
}

fn load_time(state: &mut StateReader) -> Result<f64> {
    let seconds = f64::from_le_bytes(state.raw()?);
    ensure((0.0..=MAX_SECONDS).contains(&seconds)).map(|()| seconds)
}

fn load_small(state: &mut StateReader) -> Result<u32> {
    u32::try_from(state.number()?).map_err(|_| inconsistent())
}

fn load_flag(state: &mut StateReader) -> Result<bool> {
    let flag = state.number()?;
    ensure(flag <= 1).map(|()| flag == 1)
}

fn save_list<T>(state: &mut StateWriter, items: &[T], save: impl Fn(&mut StateWriter, &T)) {
    state.length(items.len());
    items.iter().for_each(|item| save(state, item));
}

fn load_list<'a, T>(
    state: &mut StateReader<'a>,
    load: impl Fn(&mut StateReader<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    map(0..state.length()?, |_| load(state))
}

fn save_option<T: ?Sized>(
    state: &mut StateWriter,
    item: Option<&T>,
    save: impl Fn(&mut StateWriter, &T),
) {
    state.number(item.is_some().into());
    if let Some(item) = item {
        save(state, item);
    }
}

fn load_option<'a, T>(
    state: &mut StateReader<'a>,
    load: impl Fn(&mut StateReader<'a>) -> Result<T>,
) -> Result<Option<T>> {
    load_flag(state)?.then(|| load(state)).transpose()
}
