//! Which system is best: ranks by rate, and tiers from a paired test of every two.
//!
//! A tier ends only where each system above is better than each below, as in the rankings of the
//! WMT campaigns. So two systems that cannot be told apart always share one:
//!
//! ```text
//! rank  system  better than  tier  could be
//!   1     A       B C D        1      1
//!   2     B           D        2    2 to 3
//!   3     C                    2    2 to 4     C joins B and D, though B is better than D
//!   4     D                    2    3 to 4
//! ```

use super::Standing;
use super::row::ScoredRow;
use super::slices::{Blocking, Slicer};
use super::snapshot::Snapshot;
use super::statistics::{Block, holm, p_value};
use crate::job::Watch;
use crate::memory::{Grow, collect, map};
use crate::{Job, Result};

/// The indices of `rates`, best first, each with its rank. Equal rates share a rank and keep their
/// order. Those that have no rate come last.
pub(super) fn ranks(rates: &[Option<f64>]) -> Result<Vec<(usize, usize)>> {
    let key = |at: usize| rates[at].unwrap_or(f64::INFINITY);
    let mut order = collect(0..rates.len())?;
    order.sort_unstable_by(|&a, &b| key(a).total_cmp(&key(b)).then(a.cmp(&b)));
    let rank = |at| 1 + order.partition_point(|&other| key(other) < key(at));
    collect(order.iter().map(|&at| (at, rank(at))))
}

/// The errors and the length of each of one system's blocks, and of all.
struct BlockTerms {
    each: Vec<[u64; 2]>,
    total: [u64; 2],
}

impl BlockTerms {
    /// `rows` and `first` are the same utterances in the same order. `first` has their blocks.
    fn new(rows: &[&ScoredRow], first: &[&ScoredRow], slicer: &Slicer) -> Result<Self> {
        let (mut each, mut total) = (Vec::new(), [0; 2]);
        each.try_reserve(rows.len())?;
        for (at, (row, first)) in rows.iter().zip(first).enumerate() {
            let block = match slicer.blocking() {
                Blocking::Utterance => at,
                Blocking::Field(_, index) => index[first.group as usize].unwrap_or_default(),
            };
            each.grow_to(block + 1, [0; 2])?;
            let [errors, length] = slicer.measure.terms(&row.counts());
            for sum in [&mut each[block], &mut total] {
                *sum = [sum[0] + errors, sum[1] + length];
            }
        }
        Ok(Self { each, total })
    }

    fn p_value(&self, other: &Self) -> Result<f64> {
        if self.total[1] == 0 || other.total[1] == 0 {
            return Ok(1.0);
        }
        let blocks = self.each.iter().zip(&other.each);
        let blocks = blocks.map(|(&own, &other)| (Block::new(own, other), 1));
        p_value(Block::new(self.total, other.total), blocks)
    }
}

/// The systems best first. Each has one of `rates` and its `rows`, which are paired by their order.
pub(super) fn rank(
    first: &Snapshot,
    rates: &[Option<f64>],
    rows: &[&[&ScoredRow]],
    job: Option<&Job>,
) -> Result<Vec<Standing>> {
    let mut ranking = collect(ranks(rates)?.into_iter().map(|(system, rank)| Standing {
        system,
        rank,
        tier: None,
        best_rank: None,
        worst_rank: None,
        p_value: None,
    }))?;
    let analysis = &first.plan.analysis;
    if analysis.draws == 0 {
        return Ok(ranking);
    }
    let slicer = Slicer::new(first, job)?;
    let terms = map(&ranking, |it| {
        BlockTerms::new(rows[it.system], rows[0], &slicer)
    })?;
    let count = ranking.len();
    let pairs =
        collect((0..count).flat_map(|above| (above + 1..count).map(move |below| (above, below))))?;
    let mut p_values = first
        .plan
        .default
        .context
        .pool
        .map(&pairs, |&(above, below)| {
            Watch::new(job, 0).check()?;
            terms[above].p_value(&terms[below])
        })?;
    holm(&mut p_values)?;
    set_tiers(
        &mut ranking,
        pairs.into_iter().zip(p_values),
        1.0 - analysis.confidence,
    )?;
    Ok(ranking)
}

/// `tests` has the corrected p-value of each two places in `ranking`, the better first.
fn set_tiers(
    ranking: &mut [Standing],
    tests: impl Iterator<Item = ((usize, usize), f64)>,
    level: f64,
) -> Result<()> {
    let count = ranking.len();
    // For each place, the last one that cannot be told from it.
    let mut reach = collect(0..count)?;
    for standing in &mut *ranking {
        (standing.best_rank, standing.worst_rank) = (Some(1), Some(count));
    }
    for ((above, below), p_value) in tests {
        if below == above + 1 {
            ranking[above].p_value = Some(p_value);
        }
        if p_value > level {
            reach[above] = reach[above].max(below);
        } else {
            ranking[above].worst_rank = ranking[above].worst_rank.map(|rank| rank - 1);
            ranking[below].best_rank = ranking[below].best_rank.map(|rank| rank + 1);
        }
    }
    let (mut tier, mut last) = (1, 0);
    for (place, standing) in ranking.iter_mut().enumerate() {
        tier += usize::from(place > last);
        last = last.max(reach[place]);
        standing.tier = Some(tier);
    }
    Ok(())
}
