//! How sure a list's rates are, alone or against another system's.
//!
//! That takes each utterance's own counts. They are a part of the key of its row's group, so that
//! rows fold, merge and are saved as they do without them.

use std::collections::BTreeMap;
use std::io::Write;

use super::tally::KeywordTally;
use crate::analysis::row::{NEXT_PART, ScoredRow};
use crate::analysis::slices::{Sample, Slicer};
use crate::analysis::snapshot::Snapshot;
use crate::analysis::statistics::{Block, Blocks};
use crate::memory::collect;
use crate::{KeywordChange, KeywordScores, KeywordUncertainty, Result};

/// With more lists than this, none has intervals: each takes a pass over all rows.
const MAX_LISTS: usize = 100;

/// One utterance's phrases that were missed, its phrases, the errors on their tokens, and those tokens.
type RowCounts = [u32; 4];

impl KeywordTally {
    /// Appends the name and the [`RowCounts`] of each list that one utterance has met.
    #[inline]
    pub(in crate::analysis) fn write_row_counts(&self, key: &mut Vec<u8>) -> Result<()> {
        /// Four numbers with their spaces, and two separators.
        const MOST_BYTES: usize = 4 * 21 + 2;
        for (name, listed) in &self.listed {
            let (phrases, counts) = (listed.in_reference, listed.counts);
            if phrases + counts.errors() == 0 {
                continue;
            }
            key.try_reserve(name.len() + MOST_BYTES)?;
            key.extend(name.bytes().chain([NEXT_PART]));
            let (missed, errors, tokens) = (
                phrases - listed.correct,
                counts.errors(),
                counts.reference_length(),
            );
            // There is room, and writing to a `Vec` cannot fail otherwise.
            let _ = write!(key, "{missed} {phrases} {errors} {tokens}");
            key.push(NEXT_PART);
        }
        Ok(())
    }
}

/// The counts of `list` in what [`KeywordTally::write_row_counts`] wrote.
fn read_row_counts(value: &[u8], list: &str) -> Option<RowCounts> {
    let mut parts = value.split(|&byte| byte == NEXT_PART);
    loop {
        let (name, numbers) = (parts.next()?, parts.next()?);
        if name == list.as_bytes() {
            let mut numbers = str::from_utf8(numbers).ok()?.split(' ');
            let mut next = || numbers.next()?.parse().ok();
            return Some([next()?, next()?, next()?, next()?]);
        }
    }
}

#[derive(Clone, Copy)]
enum Rate {
    Missed,
    Biased,
    Unbiased,
}

/// One list's counts in each group of an evaluation.
struct ListRows(Vec<RowCounts>);

impl ListRows {
    fn new(Snapshot { plan, tally }: &Snapshot, list: &str) -> Result<Self> {
        let values = tally.table.values(plan.keyword_column())?.into_iter();
        let counts = |value| read_row_counts(value?, list);
        collect(values.map(|value| counts(value).unwrap_or_default())).map(Self)
    }

    /// The errors and the length of each utterance in `row`.
    fn terms(&self, rate: Rate, row: &ScoredRow) -> [u64; 2] {
        let [missed, phrases, errors, tokens] = self.0[row.group as usize].map(u64::from);
        let all = row.counts();
        match rate {
            Rate::Missed => [missed, phrases],
            Rate::Biased => [errors, tokens],
            Rate::Unbiased => [
                (all.errors() / all.utterances).saturating_sub(errors),
                (all.reference_length() / all.utterances).saturating_sub(tokens),
            ],
        }
    }

    /// An utterance that has no part in a rate tells nothing of it, and so is in no block.
    fn blocks(
        &self,
        rate: Rate,
        base: Option<&Self>,
        slicer: &Slicer,
        samples: &[Sample],
    ) -> Result<Blocks> {
        slicer.blocks_of(samples, slicer.blocking(), &|sample| {
            let base = base
                .zip(sample.base)
                .map(|(base, row)| base.terms(rate, row));
            let block = Block::new(self.terms(rate, sample.row), base.unwrap_or_default());
            Some(block).filter(|&block| block != Block::default())
        })
    }
}

fn are_resampled(snapshot: &Snapshot, lists: usize) -> bool {
    snapshot.plan.analysis.draws > 0 && lists <= MAX_LISTS
}

pub(in crate::analysis) fn set_keyword_intervals(
    lists: &mut BTreeMap<String, KeywordScores>,
    snapshot: &Snapshot,
    slicer: &Slicer,
    samples: &[Sample],
) -> Result<()> {
    if !are_resampled(snapshot, lists.len()) {
        return Ok(());
    }
    for (name, scores) in lists {
        let rows = ListRows::new(snapshot, name)?;
        let of = |rate| {
            slicer.uncertainty_of(
                slicer.blocking(),
                &rows.blocks(rate, None, slicer, samples)?,
            )
        };
        scores.uncertainty = Some(KeywordUncertainty {
            error_rate: of(Rate::Missed)?,
            biased: of(Rate::Biased)?,
            unbiased: of(Rate::Unbiased)?,
        });
    }
    Ok(())
}

/// How each of `lists` fared in `system` against `base`, whose rows `samples` pair.
pub(in crate::analysis) fn keyword_changes(
    lists: &BTreeMap<String, KeywordScores>,
    [system, base]: [&Snapshot; 2],
    slicer: &Slicer,
    samples: &[Sample],
) -> Result<BTreeMap<String, KeywordChange>> {
    let mut changes = BTreeMap::new();
    for name in lists.keys().filter(|_| are_resampled(system, lists.len())) {
        let (rows, base) = (ListRows::new(system, name)?, ListRows::new(base, name)?);
        let of = |rate| {
            let blocks = rows.blocks(rate, Some(&base), slicer, samples)?;
            slicer.change_of(blocks.estimate(), slicer.blocking(), &blocks)
        };
        let change = KeywordChange {
            error_rate: of(Rate::Missed)?,
            biased: of(Rate::Biased)?,
            unbiased: of(Rate::Unbiased)?,
        };
        changes.insert(name.clone(), change);
    }
    Ok(changes)
}
