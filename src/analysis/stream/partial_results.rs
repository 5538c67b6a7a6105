//! A stream's partial results, each scored once against the best prefix of its reference.

use std::collections::HashMap;
use std::ops::AddAssign;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::job::Watch;
use crate::memory::{Grow, copy, map};
use crate::{Context, Counts, Pair, Result};

/// Ends each token of a result. UTF-8 never has this byte.
pub(super) const END: u8 = 0xff;

/// How right the results were that were not final. See [`Context::score_partial`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PartialResults {
    /// The pooled counts. Each result is an utterance, whose reference is the tokens that it covers.
    pub totals: Counts,
    /// Errors over tokens covered.
    pub rate: Option<f64>,
    /// The results left out: those with no reference, and those that `score_partial` refuses.
    pub unscored: u64,
}

impl AddAssign for PartialResults {
    fn add_assign(&mut self, other: Self) {
        self.totals += other.totals;
        self.rate = self.totals.rate(crate::Metric::ErrorRate);
        self.unscored += other.unscored;
    }
}

/// A reference whose tokens are numbered once for all of its results.
pub(super) struct NumberedReference {
    numbers: HashMap<Vec<u8>, u32, crate::hash::RandomState>,
    ids: Vec<u32>,
}

impl NumberedReference {
    pub(super) fn new(tokens: &[u8]) -> Result<Self> {
        let mut numbers = HashMap::<_, _, _>::default();
        let ids = map(each_token(tokens), |token| {
            numbers.try_reserve(1)?;
            let next = numbers.len() as u32;
            Ok(*numbers.entry(copy(token)?).or_insert(next))
        })?;
        Ok(Self { numbers, ids })
    }

    /// Appends the numbers of a result's tokens. Those that the reference lacks share one.
    fn append_numbers(&self, tokens: &[u8], ids: &mut Vec<u32>) -> Result<()> {
        let unknown = self.numbers.len() as u32;
        each_token(tokens)
            .try_for_each(|token| ids.try_push(self.numbers.get(token).copied().unwrap_or(unknown)))
    }

    /// Scores `revisions` in turn. The first keeps no token.
    pub(super) fn score(
        &self,
        context: &Context,
        revisions: &[Arc<Revision>],
    ) -> Result<PartialResults> {
        let (mut all, mut shown) = (PartialResults::default(), Vec::new());
        let mut latest = None;
        for revision in revisions {
            // Recognisers repeat a result for as long as they hear nothing new.
            if revision.kept < shown.len() || !revision.added.is_empty() {
                latest = None;
            }
            shown.truncate(revision.kept);
            self.append_numbers(&revision.added, &mut shown)?;
            if !revision.is_scorable {
                all.unscored += 1;
                continue;
            }
            let counts = match latest {
                Some(counts) => counts,
                None => context.count_partial(&self.ids, &shown, &mut Watch::new(None, 0))?,
            };
            latest = Some(counts);
            all.totals += counts;
        }
        Ok(all)
    }
}

/// Scores `revisions` of the text itself, where tokens depend on the readings picked for each pair.
pub(super) fn score_texts(
    context: &Context,
    reference: &str,
    revisions: &[Arc<Revision>],
) -> Result<PartialResults> {
    let (mut all, mut shown) = (PartialResults::default(), Vec::new());
    for revision in revisions {
        shown.truncate(revision.kept);
        shown.try_extend(revision.added.iter().copied())?;
        match revision.is_scorable {
            true => {
                all.totals +=
                    context.score_partial(Pair::Text(reference.as_bytes(), &shown), None)?
            }
            false => all.unscored += 1,
        }
    }
    Ok(all)
}

/// A partial result as a change to the one before, so that those which wait for their reference
/// take the room of their new tokens alone.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision {
    /// Its place among its utterance's results, by which revisions sort.
    pub number: u64,
    pub kept: usize,
    pub added: Vec<u8>,
    pub is_scorable: bool,
}

impl Revision {
    /// The result of these `tokens`, of which the first `kept` were there before.
    pub(super) fn new(tokens: &[u8], kept: usize, is_scorable: bool) -> Result<Self> {
        let start: usize = each_token(tokens).take(kept).map(<[u8]>::len).sum();
        Ok(Self {
            number: 0,
            kept,
            added: copy(&tokens[start..])?,
            is_scorable,
        })
    }

    /// The result `text`, counted in bytes, after one that was `before`.
    pub(super) fn of_text(text: &str, before: &str, is_scorable: bool) -> Result<Self> {
        let kept = text
            .bytes()
            .zip(before.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        Ok(Self {
            number: 0,
            kept,
            added: copy(&text.as_bytes()[kept..])?,
            is_scorable,
        })
    }
}

fn each_token(tokens: &[u8]) -> impl Iterator<Item = &[u8]> {
    tokens.split_inclusive(|&byte| byte == END)
}
