//! Scoring every pair, and aligning it if a report shows more than its counts.

use std::borrow::Cow;
use std::iter::Flatten;
use std::vec::IntoIter;

use werscore::{Context, Counts, Error, Op, Pair, RunOptions, Side};

use super::arguments::Arguments;
use super::columns::{EMPTY_WORD, PlacedColumn};
use super::corpus::Corpus;
use super::marked_words;

/// Gives every utterance its counts and, where they are wanted, its columns and its likelihood.
pub fn align(context: &Context, corpus: &mut Corpus, args: &Arguments) -> Result<(), Error> {
    read_words(context, corpus, args)?;
    if corpus.has_confidences() || args.shows_words() {
        find_columns(context, corpus, args)?;
    } else {
        let mut each = vec![Counts::default(); corpus.utterances.len()];
        let pair = |at: usize| Ok(corpus.utterances[at].pair());
        let scored = context.score_batch(each.len(), pair, Some(&mut each), None);
        scored.map_err(|error| corpus.locate_item(error))?;
        corpus.batch.each = each;
    }
    if corpus.has_confidences() {
        for (at, sum) in for_some(context, corpus, |at| Ok(likelihood(corpus, at)))? {
            corpus.utterances[at]
                .extras
                .get_or_insert_default()
                .likelihood = Some(sum);
        }
    }
    Ok(())
}

/// Values, each with the index of its utterance.
type Indexed<T> = Flatten<IntoIter<Vec<(usize, T)>>>;

/// What `make` gives for the utterances that it gives anything for, on all threads.
fn for_some<T: Send + Sync>(
    context: &Context,
    corpus: &Corpus,
    make: impl Fn(usize) -> Result<Option<T>, Error> + Sync,
) -> Result<Indexed<T>, Error> {
    const SHARES: usize = 256;
    let length = corpus.utterances.len();
    let share = length.div_ceil(SHARES).max(1);
    let starts: Vec<usize> = (0..length).step_by(share).collect();
    let shares = context.map(&starts, |&start| {
        let each = (start..length.min(start + share))
            .filter_map(|at| Some(make(at).transpose()?.map(|made| (at, made))));
        each.collect::<Result<Vec<_>, _>>()
    })?;
    let shares: Vec<Vec<_>> = shares.into_iter().collect::<Result<_, _>>()?;
    Ok(shares.into_iter().flatten())
}

/// Replaces each text that is still as written, and is more than plain words, with its words and marks.
fn read_words(context: &Context, corpus: &mut Corpus, args: &Arguments) -> Result<(), Error> {
    for (index, side) in [Side::Reference, Side::Hypothesis].into_iter().enumerate() {
        let read = |at: usize| match corpus.utterances[at].texts[index] {
            Cow::Borrowed(written) => marked_words::of_text(written, side, args)
                .map_err(|cause| corpus.files[index].error(written, cause)),
            Cow::Owned(_) => Ok(None),
        };
        for (at, words) in for_some(context, corpus, read)? {
            corpus.utterances[at].set_words(index, words);
        }
    }
    Ok(())
}

/// A batch's runs count words, which says where they are only if every word is taken and a hit is
/// the same bytes on both sides. Any other pair needs the place of each edit.
fn find_columns(context: &Context, corpus: &mut Corpus, args: &Arguments) -> Result<(), Error> {
    let place_edits = |at: usize| {
        let utterance = &corpus.utterances[at];
        let has_empty_word =
            |text: &Cow<[u8]>| matches!(text, Cow::Owned(text) if text.contains(&EMPTY_WORD));
        if !(args.optional_words
            || args.fragments
            || !utterance.marks.is_empty()
            || utterance.texts.iter().any(has_empty_word))
        {
            return Ok(None);
        }
        let alignment = context
            .align_pair(utterance.pair(), None)
            .map_err(|error| corpus.locate(&error, at))?;
        Ok(Some((
            alignment.counts,
            PlacedColumn::all_of(&alignment.edits, utterance.texts()),
        )))
    };
    let mut placed_counts = Vec::new();
    for (at, (counts, columns)) in for_some(context, corpus, place_edits)? {
        corpus.utterances[at].placed = Some(columns);
        placed_counts.push((at, counts));
    }
    let pair = |at: usize| {
        let utterance = &corpus.utterances[at];
        Ok(if utterance.placed.is_some() {
            Pair::Text(b"", b"")
        } else {
            utterance.pair()
        })
    };
    let batch = context.align_batch(corpus.utterances.len(), pair, RunOptions::default(), None);
    corpus.batch = batch.map_err(|error| corpus.locate_item(error))?;
    for (at, counts) in placed_counts {
        corpus.batch.each[at] = counts;
    }
    Ok(())
}

/// The sum that the normalised cross entropy needs; `None` if no word was recognised.
fn likelihood(corpus: &Corpus, at: usize) -> Option<f64> {
    let (mut columns, mut steps) = (Vec::new(), Vec::new());
    corpus.add_columns(at, &mut columns);
    corpus.add_steps(at, &columns, &mut steps);
    let recognised = steps.iter().filter(|step| !step.column.words[1].is_empty());
    let each = recognised.filter_map(|step| {
        let confidence = step.notes[1]?.confidence.clamp(0.000_000_1, 0.999_999_9);
        let is_right = step.column.op == Op::Hit;
        Some(
            if is_right {
                confidence
            } else {
                1.0 - confidence
            }
            .log2(),
        )
    });
    each.reduce(|sum, term| sum + term)
}
