//! The counts of a batch.

use std::ops::AddAssign;

use super::batch::next_piece;
use super::piece_counts::{Source, fetch};
#[cfg(feature = "files")]
use super::scratch::Scratch;
#[cfg(feature = "files")]
use crate::job::Watch;
use crate::{Census, Context, Counts, Job, Pair, Result};

/// What a batch adds up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The sum of the pairs' counts.
    pub counts: Counts,
    /// What the normaliser met.
    pub census: Census,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.counts += other.counts;
        self.census += other.census;
    }
}

impl Summary {
    fn merge(&mut self, other: Self) -> Result<()> {
        *self += other;
        Ok(())
    }
}

impl Context {
    /// Scores the `length` pairs that `pair` gives by index, on the context's threads.
    ///
    /// `each`, if given, receives every pair's counts. An error names the first item at fault.
    pub fn score_batch<'a>(
        &self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<Summary> {
        self.run_pieces(
            length,
            &|start| next_piece(start..length, &pair),
            each,
            job,
            &|piece, total, watch| {
                let source = Source {
                    pair: &pair,
                    block: &|items, block| fetch(items, &pair, block),
                };
                self.count_piece(piece, source, &mut total.census, watch)
                    .map(|counts| total.counts += counts)
            },
            &Summary::merge,
        )
    }

    /// The same where `own` gives the context of each item that names its language.
    #[cfg(feature = "files")]
    pub(crate) fn score_batch_by_language<'a>(
        &self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
        own: impl Fn(usize) -> Result<Option<std::sync::Arc<Self>>> + Sync,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<Summary> {
        let score = |item, total: &mut Summary, scratch: &mut Scratch, watch: &mut Watch| {
            let own = own(item)?;
            let context = own.as_deref().unwrap_or(self);
            let counts = context.count(pair(item)?, scratch, &mut total.census, watch)?;
            total.counts += counts;
            Ok(counts)
        };
        self.run_batch(length, &pair, each, job, score, Summary::merge)
    }
}
