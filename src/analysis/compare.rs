//! Systems on one test set: their ranking, and each one's paired difference from the first.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::error_lists::keep_top;
use super::keywords::keyword_changes;
use super::ranking::rank;
use super::row::{Extent, Folding, ScoredRow};
use super::slices::{Sample, Slicer};
use super::snapshot::Snapshot;
use super::{Comparison, Difference, Evaluation, Mover, Movers, Report, SCHEMA, SliceChange};
use crate::error::utf8;
use crate::hash::RandomState;
use crate::job::Watch;
use crate::memory::{Grow, collect, map, own};
use crate::{Error, ErrorKind, Job, Result};

impl Evaluation {
    /// Ranks two or more systems, and compares each with the first.
    ///
    /// They must have the same signature, the same analysis but for its notes and the order of its lists, and the same ids and
    /// references, in any order. Utterances that repeat both are paired in the order that they came.
    /// Where segments carry a field to slice by, an utterance must have the same values in each system.
    pub fn compare(systems: &[&Evaluation], job: Option<&Job>) -> Result<Comparison> {
        let systems = map(systems, |system| system.snapshot())?;
        let [first, _, ..] = &systems[..] else {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "a comparison takes two evaluations or more",
            ));
        };
        // The bootstrap shares out its own work, so only the steps without it run side by side.
        let pool = &first.plan.default.context.pool;
        let systems = pool.map(&collect(&systems)?, |snapshot| Sorted::new(snapshot))?;
        let base = &systems[0];
        for (at, system) in systems.iter().enumerate().skip(1) {
            system
                .check_alike(base)
                .map_err(|error| error.in_item(at))?;
        }
        Watch::whole(job, |watch| {
            let (mut reports, mut differences) = (Vec::new(), Vec::new());
            let moved = pool.map(&systems[1..], |system| {
                watch.check().and_then(|()| system.moved(base))
            })?;
            reports.try_push(base.snapshot.report(job)?)?;
            for (at, moved) in (1..).zip(moved) {
                let (system, report) = (&systems[at], systems[at].snapshot.report(job)?);
                differences.try_push(system.difference(at, base, &report, moved, job)?)?;
                reports.try_push(report)?;
                watch.reach(at as f64 / systems.len() as f64)?;
            }
            let rates = collect(reports.iter().map(|report| report.rate))?;
            let rows = collect(systems.iter().map(|system| &system.rows[..]))?;
            Ok(Comparison {
                schema: SCHEMA,
                kind: crate::ReportKind::Comparison,
                ranking: rank(base.snapshot, &rates, &rows, job)?,
                systems: reports,
                differences,
            })
        })
    }
}

/// A system whose rows and shares are in the order of their keys, in which all systems' pair up.
struct Sorted<'a> {
    snapshot: &'a Snapshot,
    rows: Vec<&'a ScoredRow>,
    shares: Vec<&'a ScoredRow>,
}

fn pair<'a>(rows: &[&'a ScoredRow], base: &[&'a ScoredRow]) -> Result<Vec<Sample<'a>>> {
    collect(rows.iter().zip(base).map(|(&row, &base)| Sample {
        row,
        base: Some(base),
    }))
}

impl<'a> Sorted<'a> {
    fn new(snapshot: &'a Snapshot) -> Result<Self> {
        let sorted = |rows: &'a [ScoredRow]| {
            let mut rows = collect(rows)?;
            rows.sort_unstable_by_key(|row| (row.key, row.order));
            Ok::<_, Error>(rows)
        };
        Ok(Self {
            snapshot,
            rows: sorted(&snapshot.tally.table.rows)?,
            shares: sorted(&snapshot.tally.table.shares)?,
        })
    }

    fn check_alike(&self, base: &Self) -> Result<()> {
        let (ours, theirs) = (self.snapshot, base.snapshot);
        theirs.plan.check_alike(&ours.plan, "compared")?;
        for (tag, provenance) in &ours.tally.languages.0 {
            theirs.tally.languages.check(tag, provenance)?;
        }
        self.check_paired(base, Extent::Whole)?;
        self.check_paired(base, Extent::Share)
    }

    /// Fails if either system has a row of this `extent` that the other lacks.
    fn check_paired(&self, base: &Self, extent: Extent) -> Result<()> {
        let (rows, base_rows) = match extent {
            Extent::Whole => (&self.rows, &base.rows),
            Extent::Share => (&self.shares, &base.shares),
        };
        let pairs = rows.iter().zip(base_rows);
        let same = pairs.take_while(|(a, b)| a.key == b.key).count();
        let odd = [(self, rows.get(same)), (base, base_rows.get(same))];
        if let Some((owner, row)) = odd
            .into_iter()
            .filter_map(|(owner, row)| Some((owner, row?)))
            .min_by_key(|odd| odd.1.key)
        {
            let id = owner.snapshot.tally.table.id(row);
            let what = match extent {
                Extent::Whole => "test sets",
                Extent::Share => "segments' fields",
            };
            let fault = match self.snapshot.plan.folding {
                Folding::None => format!("differ, as in utterance {id:?}"),
                _ => "or their slices differ; with `top` or `draws` over 0, utterances are kept and paired".into(),
            };
            let cause = format!("the evaluations cannot be compared: their {what} {fault}");
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        Ok(())
    }

    /// The words and the utterances whose errors changed.
    fn moved(&self, base: &Self) -> Result<[Movers; 2]> {
        let own = self.snapshot;
        let mut words = HashMap::<&[u8], [u64; 2], RandomState>::default();
        for (side, evaluation) in [base.snapshot, own].into_iter().enumerate() {
            for (word, errors) in evaluation.tally.errors.faulty_words() {
                words.try_reserve(1)?;
                words.entry(word).or_default()[side] += errors;
            }
        }
        let mut utterances = base.rows.iter().zip(&self.rows).map(|(before, after)| {
            let id = own.tally.table.id(after).as_bytes();
            (id, [before, after].map(|row| row.counts().errors()))
        });
        let top = own.plan.analysis.top;
        Ok([
            movers(&mut words.into_iter(), top)?,
            movers(&mut utterances, top)?,
        ])
    }

    /// `report` is its own, and `system` its place in the comparison.
    fn difference(
        &self,
        system: usize,
        base: &Self,
        report: &Report,
        [words, utterances]: [Movers; 2],
        job: Option<&Job>,
    ) -> Result<Difference> {
        let (samples, shares) = (
            pair(&self.rows, &base.rows)?,
            pair(&self.shares, &base.shares)?,
        );
        let (own, base) = (self.snapshot, base.snapshot);
        let slicer = Slicer::new(own, job)?;
        let slices = slicer.each_slice(&samples, &shares, |name, samples, blocking| {
            let (value, change) = (name.value, slicer.change(samples, blocking)?);
            Ok(SliceChange { value, change })
        })?;

        Ok(Difference {
            system,
            overall: slicer.change(&samples, slicer.blocking())?,
            slices,
            keywords: keyword_changes(&report.keywords, [own, base], &slicer, &samples)?,
            words,
            utterances,
        })
    }
}

/// From each name with its errors before and after.
fn movers(all: &mut dyn Iterator<Item = (&[u8], [u64; 2])>, top: usize) -> Result<Movers> {
    let mut moved = [Vec::new(), Vec::new()];
    for (name, [before, after]) in all.filter(|(_, [before, after])| before != after) {
        moved[usize::from(after > before)].try_push((
            Reverse(before.abs_diff(after)),
            name,
            before,
            after,
        ))?;
    }
    let [better, worse] = moved.each_ref().map(|moved| moved.len() as u64);
    let [most_improved, most_regressed] = moved.map(|mut moved| {
        keep_top(&mut moved, top, Ord::cmp);
        map(moved, |(_, name, before, after)| {
            let name = own(utf8(name)?)?;
            Ok(Mover {
                name,
                before,
                after,
            })
        })
    });
    Ok(Movers {
        better,
        worse,
        most_improved: most_improved?,
        most_regressed: most_regressed?,
    })
}
