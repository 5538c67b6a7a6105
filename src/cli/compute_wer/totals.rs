//! Pairing two archives by their ids, and scoring them as one batch.

use werscore::{Context, Counts, Pair};

use super::archive::Archive;
use super::options::Mode;
use crate::cli::failure::Failure;

/// The references whose hypotheses one thread looks for at a time.
const BLOCK: usize = 4096;

#[derive(Clone, Copy)]
pub struct Totals {
    pub counts: Counts,
    /// References with no hypothesis, scored or not.
    pub absent: usize,
}

impl Totals {
    pub fn of(
        context: &Context,
        references: &Archive,
        hypotheses: &Archive,
        mode: Mode,
    ) -> Result<Self, Failure> {
        let length = references.len();
        let blocks: Vec<_> = (0..length)
            .step_by(BLOCK)
            .map(|start| start..length.min(start + BLOCK))
            .collect();
        let moved = context.map(&blocks, |block| {
            hypotheses.moved_texts(references, block.clone())
        })?;
        let hypothesis = |position: usize| match &moved[position / BLOCK] {
            Some(texts) => texts[position % BLOCK],
            None => Some(hypotheses.text(position)),
        };
        let absent = moved
            .iter()
            .flatten()
            .flatten()
            .filter(|text| text.is_none())
            .count();
        if absent > 0
            && matches!(mode, Mode::Strict)
            && let Some(position) = (0..length).find(|&position| hypothesis(position).is_none())
        {
            return Err(Failure::Message(format!(
                "{} is not in {}; pass --mode=present to leave such utterances out, or \
                 --mode=all to count their words as deleted",
                references.place(position),
                hypotheses.name
            )));
        }
        let leaves_out = matches!(mode, Mode::Present);
        let pair = |position| {
            Ok(match hypothesis(position) {
                None if leaves_out => Pair::Text(b"", b""),
                text => Pair::Text(references.text(position), text.unwrap_or_default()),
            })
        };
        let summary = context
            .score_batch(length, pair, None, None)
            .map_err(|error| match error.item() {
                Some(position) => {
                    Failure::Message(format!("{}: {}", references.place(position), error.cause()))
                }
                None => error.into(),
            })?;
        let mut counts = summary.counts;
        // An empty pair has added to no other count.
        if leaves_out {
            counts.utterances -= absent as u64;
        }
        Ok(Self { counts, absent })
    }
}
