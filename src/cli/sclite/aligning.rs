//! Aligning every pair, which gives each utterance its path.

use std::borrow::Cow;

use rayon::prelude::*;
use werscore::{Config, Context, Convention, Counts, Edit, Op, Pair, Span};

use super::arguments::Arguments;
use super::corpus::{Corpus, Origin, Utterance};
use super::ends::Ends;
use super::markup::{self, LITERAL};
use super::path::{Path, Step};
use crate::cli::failure::Failure;
use werscore::Error;
use werscore::corpus::nist::Text;

/// Gives every utterance its path, on all cores.
pub fn align(corpus: &mut Corpus, args: &Arguments) -> Result<(), Failure> {
    let context = Context::new(Config {
        convention: Convention::Sclite,
        alternatives: true,
        optional_words: args.optional_words,
        fragments: args.fragments,
        ..Config::default()
    })?;
    let files = corpus.files;
    let share = (corpus.utterances.len() / 256).max(1);
    let shares = corpus.utterances.par_chunks_mut(share).with_max_len(1);
    let failure = shares.find_map_first(|share| align_share(share, files, &context, args).err());
    failure.map_or(Ok(()), |error| Err(error.into()))
}

fn align_share(
    share: &mut [Utterance],
    files: [Text; 2],
    context: &Context,
    args: &Arguments,
) -> Result<(), Error> {
    let (mut tokens, mut steps) = ([Vec::new(), Vec::new()], Vec::new());
    for Utterance {
        origin,
        texts,
        path,
    } in share
    {
        let place = match origin {
            Origin::Line(id) => (files[1], *id),
            Origin::Segment(timed) => (files[0], timed.segment.file),
        };
        for (text, file) in texts.iter_mut().zip(files) {
            if let Cow::Borrowed(written) = *text {
                *text =
                    markup::of_text(written, args).map_err(|cause| file.error(written, cause))?;
            }
        }
        let texts: &[Cow<[u8]>; 2] = texts;
        let texts = [&*texts[0], &*texts[1]];
        let mut ends = match origin {
            Origin::Line(_) if !args.optional_words && !args.fragments => Ends::shared_by(texts),
            _ => Ends::default(),
        };
        let alignment = loop {
            for (text, tokens) in texts.iter().zip(&mut tokens) {
                markup::split(ends.between(text), tokens);
            }
            let alignment = context.align_pair(Pair::Tokens(&tokens[0], &tokens[1]), None);
            let alignment = alignment.map_err(|error| place.0.error(place.1, error))?;
            if ends.head_stands(&alignment.edits, &tokens) {
                break alignment;
            }
            ends.head = &[];
        };
        let run = |end: &[u8]| (!end.is_empty()).then_some(Step::Same(end.len() as u32));
        steps.clear();
        steps.extend(run(ends.head));
        find_steps(&alignment.edits, &tokens, args, &mut steps);
        steps.extend(run(ends.tail));
        let Counts {
            hits,
            substitutions,
            deletions,
            insertions,
            ..
        } = alignment.counts;
        let hits = hits + ends.words();
        *path = Path {
            steps: steps[..].into(),
            scores: [hits, substitutions, deletions, insertions].map(|count| count as u32),
        };
        if let Origin::Segment(timed) = origin {
            timed.likelihood = likelihood(&alignment.edits, &tokens[1], &timed.confidences);
        }
    }
    Ok(())
}

fn token_of(span: Span) -> Option<usize> {
    (span.start < span.end).then_some(span.start as usize)
}

fn find_steps(edits: &[Edit], tokens: &[Vec<&[u8]>; 2], args: &Arguments, steps: &mut Vec<Step>) {
    let hits_are_equal = !args.optional_words && !args.fragments;
    let mut next = [0; 2];
    for edit in edits {
        let taken = [edit.reference, edit.hypothesis].map(token_of);
        for side in 0..2 {
            let Some(at) = taken[side] else { continue };
            if at > next[side] {
                let skipped = tokens[side][next[side]..at].iter();
                let bytes = skipped.map(|token| token.len() as u32 + 1).sum();
                steps.push(Step::Skip(side as u8, bytes));
            }
            next[side] = at + 1;
        }
        match (edit.op, taken) {
            (Op::Hit, [Some(i), Some(j)])
                if tokens[0][i][0] != LITERAL
                    && (hits_are_equal || tokens[0][i] == tokens[1][j]) =>
            {
                let bytes = tokens[0][i].len() as u32 + 1;
                match steps.last_mut() {
                    Some(Step::Same(run)) => *run += bytes,
                    _ => steps.push(Step::Same(bytes)),
                }
            }
            _ => steps.push(Step::Edit(edit.op, taken.map(|at| at.is_some()))),
        }
    }
}

/// The sum that the normalised cross entropy needs; `None` if no word was recognised.
fn likelihood(edits: &[Edit], tokens: &[&[u8]], confidences: &[f64]) -> Option<f64> {
    let each = edits.iter().filter_map(|edit| {
        let at = token_of(edit.hypothesis).filter(|&at| !markup::word(tokens[at]).is_empty())?;
        let confidence = confidences[at].clamp(0.000_000_1, 0.999_999_9);
        Some(
            if edit.op == Op::Hit {
                confidence
            } else {
                1.0 - confidence
            }
            .log2(),
        )
    });
    each.reduce(|sum, term| sum + term)
}
