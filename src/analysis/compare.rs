//! Systems on one test set: each one's paired difference from the first.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::error_lists::keep_top;
use super::row::{Extent, Folding, Row};
use super::slices::{Sample, Slicer};
use super::snapshot::Snapshot;
use super::{Comparison, Difference, Evaluation, Mover, Movers, SCHEMA, SliceChange};
use crate::error::utf8;
use crate::hash::RandomState;
use crate::job::Watch;
use crate::memory::{Grow, collect, map, own};
use crate::{Error, ErrorKind, Job, Result};

impl Evaluation {
    /// Compares each of two or more systems with the first.
    ///
    /// They must have the same signature, the same analysis but for its notes and the order of its lists, and the same ids and
    /// references, in any order. Utterances that repeat both are paired in the order that they came.
    /// Where segments carry a field to slice by, an utterance must have the same values in each system.
    pub fn compare(systems: &[&Evaluation], job: Option<&Job>) -> Result<Comparison> {
        let systems = map(systems, |system| system.snapshot())?;
        let [base, _, ..] = &systems[..] else {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "a comparison takes two evaluations or more",
            ));
        };
        Watch::whole(job, |watch| {
            let mut differences = Vec::new();
            for (at, system) in systems.iter().enumerate().skip(1) {
                differences.try_push(
                    system
                        .difference(at, base, job)
                        .map_err(|error| error.in_item(at))?,
                )?;
                watch.reach(at as f64 / (2 * systems.len()) as f64)?;
            }
            let systems = map(&systems, |system| system.report(job))?;
            Ok(Comparison {
                schema: SCHEMA,
                kind: crate::ReportKind::Comparison,
                systems,
                differences,
            })
        })
    }
}

impl Snapshot {
    fn sorted_rows(&self, extent: Extent) -> Result<Vec<&Row>> {
        let mut rows = collect(match extent {
            Extent::Whole => &self.tally.table.rows,
            Extent::Share => &self.tally.table.shares,
        })?;
        keep_top(&mut rows, usize::MAX, |a, b| {
            (a.key, a.order).cmp(&(b.key, b.order))
        });
        Ok(rows)
    }

    /// Each row of this `extent` with its like in `base`. It fails if either has one left over.
    fn paired<'a>(&'a self, base: &'a Snapshot, extent: Extent) -> Result<Vec<Sample<'a>>> {
        let (rows, base_rows) = (self.sorted_rows(extent)?, base.sorted_rows(extent)?);
        let pairs = rows.iter().zip(&base_rows);
        let same = pairs.clone().take_while(|(a, b)| a.key == b.key).count();
        let odd = [(self, rows.get(same)), (base, base_rows.get(same))];
        if let Some((owner, row)) = odd
            .into_iter()
            .filter_map(|(owner, row)| Some((owner, row?)))
            .min_by_key(|odd| odd.1.key)
        {
            let id = owner.tally.table.id(row);
            let what = match extent {
                Extent::Whole => "test sets",
                Extent::Share => "segments' fields",
            };
            let fault = match self.plan.folding {
                Folding::None => format!("differ, as in utterance {id:?}"),
                _ => "or their slices differ; with `top` or `draws` over 0, utterances are kept and paired".into(),
            };
            let cause = format!("the evaluations cannot be compared: their {what} {fault}");
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        collect(pairs.map(|(&row, &base)| Sample {
            row,
            base: Some(base),
        }))
    }

    fn difference(&self, system: usize, base: &Snapshot, job: Option<&Job>) -> Result<Difference> {
        base.plan.check_alike(&self.plan, "compared")?;
        for (tag, provenance) in &self.tally.languages.0 {
            base.tally.languages.check(tag, provenance)?;
        }
        let samples = self.paired(base, Extent::Whole)?;
        let shares = self.paired(base, Extent::Share)?;
        let slicer = Slicer::new(self, job)?;
        let slices = slicer.each_slice(&samples, &shares, |name, samples, blocking| {
            let (value, change) = (name.value, slicer.change(samples, blocking)?);
            Ok(SliceChange { value, change })
        })?;

        let mut words = HashMap::<&[u8], [u64; 2], RandomState>::default();
        for (side, evaluation) in [base, self].into_iter().enumerate() {
            for (word, errors) in evaluation.tally.errors.faulty_words() {
                words.try_reserve(1)?;
                words.entry(word).or_default()[side] += errors;
            }
        }
        let errors = |row: &Row| row.counts().errors();
        let utterances = samples.iter().map(|sample| {
            (
                self.tally.table.id(sample.row).as_bytes(),
                [sample.base.map_or(0, errors), errors(sample.row)],
            )
        });
        Ok(Difference {
            system,
            overall: slicer.change(&samples, slicer.blocking())?,
            slices,
            words: movers(&mut words.into_iter(), self.plan.analysis.top)?,
            utterances: movers(&mut { utterances }, self.plan.analysis.top)?,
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
