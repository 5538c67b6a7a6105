//! The evaluation handle: takes utterances with their metadata, merges, and reports.
//!
//! Threads share it, and none waits for another's scoring, report or save:
//!
//! ```text
//! score, with no lock -> intake (a short lock) -> settled (a reader's lock) -> snapshot (no lock)
//! ```

use std::sync::{Arc, Mutex, MutexGuard};

use super::entry::Desk;
use super::intake::Intake;
use super::plan::Plan;
use super::snapshot::Snapshot;
use super::tally::Tally;
use super::{Analysis, Metadata, Report};
use crate::job::Watch;
use crate::score::Scratch;
use crate::{Alignment, Context, Counts, Error, ErrorKind, Job, Pair, Result};

/// Gathers utterances and reports on them. Threads may share it, and a call that fails changes nothing.
pub struct Evaluation {
    plan: Arc<Plan>,
    /// A call that holds both locks takes this one first.
    settled: Mutex<Settled>,
    intake: Mutex<Intake>,
}

/// All that has left the intake.
#[derive(Default)]
struct Settled {
    /// Reports in progress share it, so it is copied if it must grow meanwhile.
    tally: Arc<Tally>,
    /// What is still to be added to it, which outlasts a call only if memory ran out.
    arriving: Tally,
}

impl Settled {
    fn absorb_arrivals(&mut self, plan: &Plan) -> Result<()> {
        if self.arriving.is_empty() {
            return Ok(());
        }
        if self.tally.is_empty() {
            self.tally = Arc::new(std::mem::take(&mut self.arriving));
            return Ok(());
        }
        if let Some(tally) = Arc::get_mut(&mut self.tally) {
            tally.append(&self.arriving, plan)?;
        } else {
            let mut tally = Tally::default();
            tally.append(&self.tally, plan)?;
            tally.append(&self.arriving, plan)?;
            self.tally = Arc::new(tally);
        }
        self.arriving = Tally::default();
        Ok(())
    }
}

/// A panic under a lock may have left a part of its rows behind, and a report of those would be wrong.
fn lock<T>(mutex: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    let cause = "an earlier call on this evaluation met a bug in werscore";
    (mutex.lock()).map_err(|_| Error::new(ErrorKind::Internal, cause))
}

impl Evaluation {
    /// An evaluation with no utterances yet.
    pub fn new(context: Arc<Context>, analysis: Analysis) -> Result<Self> {
        Plan::new(context, analysis).map(Self::empty)
    }

    /// The same, for a report alone: it cannot be merged, saved or compared, and keeps no ids.
    ///
    /// The report is the same, but memory follows the number of distinct counts, not of utterances.
    pub fn standalone(context: Arc<Context>, analysis: Analysis) -> Result<Self> {
        Plan::new(context, analysis).map(|plan| Self::empty(plan.standalone()))
    }

    fn empty(plan: Plan) -> Self {
        Self {
            plan: Arc::new(plan),
            settled: Mutex::default(),
            intake: Mutex::default(),
        }
    }

    /// What scores the utterances that name no language of their own.
    pub fn context(&self) -> &Context {
        &self.plan.default.context
    }

    /// What the report will hold.
    pub fn analysis(&self) -> &Analysis {
        &self.plan.analysis
    }

    /// Adds one utterance and gives its counts.
    pub fn add(&self, reference: &str, hypothesis: &str, metadata: Metadata) -> Result<Counts> {
        let pair = Pair::Text(reference.as_bytes(), hypothesis.as_bytes());
        self.add_pair(pair, &metadata, None)
    }

    /// The same for a pair of any kind. Error lists show an id in decimal, and keywords name it so.
    pub fn add_pair(&self, pair: Pair, metadata: &Metadata, job: Option<&Job>) -> Result<Counts> {
        self.add_one(pair, metadata, None, job)
    }

    /// Adds one utterance and gives its alignment, which is found only once.
    pub fn add_aligned(
        &self,
        reference: &str,
        hypothesis: &str,
        metadata: &Metadata,
        job: Option<&Job>,
    ) -> Result<Alignment> {
        let pair = Pair::Text(reference.as_bytes(), hypothesis.as_bytes());
        let mut alignment = Alignment::empty();
        self.add_one(pair, metadata, Some(&mut alignment), job)?;
        Ok(alignment)
    }

    fn add_one(
        &self,
        pair: Pair,
        metadata: &Metadata,
        alignment: Option<&mut Alignment>,
        job: Option<&Job>,
    ) -> Result<Counts> {
        self.plan.check_open()?;
        Desk::with(pair.weight(), |desk| {
            let counts = Watch::whole(job, |watch| {
                Scratch::with(pair.weight(), |scratch| {
                    desk.enter(&self.plan, pair, metadata, alignment, scratch, watch)
                })
            })?;
            lock(&self.intake)?.admit_one(desk, &self.plan)?;
            Ok(counts)
        })
    }

    /// Adds the `length` utterances whose reference, hypothesis and metadata are given by index, on
    /// the context's threads. If one fails, none is added.
    ///
    /// `each`, if given, receives every utterance's counts.
    pub fn add_batch<'a>(
        &self,
        length: usize,
        texts: impl Fn(usize) -> Result<[&'a [u8]; 2]> + Sync,
        metadata: impl Fn(usize) -> Result<Metadata<'a>> + Sync,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<()> {
        let pair = |item| texts(item).map(|[a, b]| Pair::Text(a, b));
        self.add_all(length, &pair, &metadata, each, job)
    }

    /// The same for pairs of any kind.
    pub fn add_pairs<'a>(
        &self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
        metadata: impl Fn(usize) -> Result<Metadata<'a>> + Sync,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<()> {
        self.add_all(length, &pair, &metadata, each, job)
    }

    fn add_all<'a>(
        &self,
        length: usize,
        pair: &(dyn Fn(usize) -> Result<Pair<'a>> + Sync),
        metadata: &(dyn Fn(usize) -> Result<Metadata<'a>> + Sync),
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<()> {
        let plan = &*self.plan;
        plan.check_open()?;
        let (_, batch) = self.context().run_batch(
            length,
            pair,
            each,
            job,
            |item, (desk, tally): &mut (Desk, Tally), scratch, watch| {
                let counts =
                    desk.enter(plan, pair(item)?, &metadata(item)?, None, scratch, watch)?;
                tally.add(desk, item as u64, plan)?;
                Ok(counts)
            },
            |(_, tally), (_, other)| tally.interleave(&other, plan),
        )?;
        lock(&self.intake)?.admit_batch(batch, plan)
    }

    /// Counts `rows` that the caller leaves out, so that the report says so.
    pub fn skip(&self, rows: u64) {
        // A spoiled evaluation says so at its next report.
        if let Ok(mut intake) = lock(&self.intake) {
            intake.recent.skipped = intake.recent.skipped.saturating_add(rows);
        }
    }

    /// Adds all of `other`, which must have the same signature and, but for its notes and the order
    /// of its lists, the same analysis.
    pub fn merge(&self, other: &Evaluation) -> Result<()> {
        if std::ptr::eq(self, other) {
            let cause = "merging an evaluation into itself would count each utterance twice";
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        self.plan.check_alike(&other.plan, "merged")?;
        let Snapshot { plan, tally } = other.snapshot()?;
        let mut intake = lock(&self.intake)?;
        intake.admit(&tally, &self.plan).map_err(Error::alone)?;
        intake.recent.keep_notes(&plan.analysis.notes);
        Ok(())
    }

    /// Moves all that was added into a new evaluation, and leaves this one empty, ids and all.
    /// Whatever other threads add meanwhile is in exactly one of the two.
    pub fn take(&self) -> Result<Self> {
        let (mut settled, mut intake) = (lock(&self.settled)?, lock(&self.intake)?);
        Ok(Self {
            plan: Arc::clone(&self.plan),
            settled: Mutex::new(std::mem::take(&mut settled)),
            intake: Mutex::new(std::mem::take(&mut intake)),
        })
    }

    /// The pooled counts so far. They are kept up to date, so this takes no time.
    pub fn totals(&self) -> Result<Counts> {
        Ok(lock(&self.intake)?.totals)
    }

    /// The report on all utterances so far. It fails while none of them has a field to slice by.
    pub fn report(&self, job: Option<&Job>) -> Result<Report> {
        Watch::whole(job, |_| self.snapshot()?.report(job))
    }

    /// All that it holds, with its config and analysis, as bytes that [`Self::load`] reads on any
    /// platform and in any later version.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.snapshot()?.save()
    }

    /// The evaluation that [`Self::save`] gave `state` for. `threads` are as in [`Context::with_threads`].
    pub fn load(state: &[u8], threads: usize) -> Result<Self> {
        let Snapshot { plan, tally } = Snapshot::load(state, threads)?;
        Ok(Self {
            intake: Mutex::new(Intake::after(&tally, &plan)?),
            settled: Mutex::new(Settled {
                tally,
                arriving: Tally::default(),
            }),
            plan,
        })
    }

    pub(super) fn snapshot(&self) -> Result<Snapshot> {
        let mut settled = lock(&self.settled)?;
        settled.absorb_arrivals(&self.plan)?;
        settled.arriving = std::mem::take(&mut lock(&self.intake)?.recent);
        settled.absorb_arrivals(&self.plan)?;
        Ok(Snapshot {
            plan: Arc::clone(&self.plan),
            tally: Arc::clone(&settled.tally),
        })
    }
}
