//! The alignments of many pairs, as runs of equal steps in flat arrays.

use super::bare_path::BarePath;
use super::detail::Detail;
use super::places::Places;
use super::scratch::Scratch;
use crate::align::Errors;
use crate::job::Watch;
use crate::memory::{Grow, copy};
use crate::{Census, Context, Counts, Job, Op, Pair, Result, Span};

/// Steps in a row with the same op. A side that has no token in them has an empty span, at the end
/// of that side's token before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Run {
    /// What happened.
    pub op: Op,
    /// The number of steps.
    pub length: u32,
    /// The indices of the caller's tokens or ids, with any ignored ids between them. For text, the
    /// numbers of its tokens as scored, from 0; or, if spans were asked for, its original bytes.
    pub reference: Span,
    /// The same for the hypothesis.
    pub hypothesis: Span,
}

/// What to give of a batch's alignments. The default is every run, by token numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RunOptions {
    /// Leave out the runs of hits.
    pub errors_only: bool,
    /// Place the runs of texts by the bytes of the original texts.
    pub spans: bool,
}

/// The runs of every pair of a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchAlignment {
    /// The runs of pair 0 in order, then those of pair 1, and so on.
    pub runs: Vec<Run>,
    /// Pair `k` has the runs from `row_splits[k]` up to `row_splits[k + 1]`.
    pub row_splits: Vec<u64>,
    /// The counts of every pair, hits included.
    pub each: Vec<Counts>,
    /// Their sum.
    pub total: Counts,
}

impl BatchAlignment {
    /// The runs of one pair.
    pub fn runs_of(&self, pair: usize) -> &[Run] {
        &self.runs[self.row_splits[pair] as usize..self.row_splits[pair + 1] as usize]
    }
}

/// The runs that threads have found, in the order in which they took the pairs.
#[derive(Default)]
struct Found {
    runs: Vec<Run>,
    rows: Vec<Row>,
    total: Counts,
}

/// The next `runs` runs belong to the pair `item`.
struct Row {
    item: usize,
    runs: usize,
}

impl Found {
    fn merge(&mut self, other: Self) -> Result<()> {
        self.total += other.total;
        self.runs.try_extend(other.runs)?;
        self.rows.try_extend(other.rows)
    }

    fn into_batch(self, each: Vec<Counts>) -> Result<BatchAlignment> {
        let mut row_splits = Vec::new();
        row_splits.grow_to(each.len() + 1, 0)?;
        for row in &self.rows {
            row_splits[row.item + 1] = row.runs as u64;
        }
        for item in 0..each.len() {
            row_splits[item + 1] += row_splits[item];
        }
        let mut runs = self.runs;
        if !self.rows.is_sorted_by_key(|row| row.item) {
            let found = copy(&runs)?;
            let mut next = 0;
            for row in &self.rows {
                let place = &mut runs[row_splits[row.item] as usize..][..row.runs];
                place.copy_from_slice(&found[next..][..row.runs]);
                next += row.runs;
            }
        }
        Ok(BatchAlignment {
            runs,
            row_splits,
            each,
            total: self.total,
        })
    }
}

impl Context {
    /// Aligns the `length` pairs that `pair` gives by index, on the context's threads.
    ///
    /// Each takes the path that [`Self::align_pair`] gives. An error names the first item at fault.
    pub fn align_batch<'a>(
        &self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
        options: RunOptions,
        job: Option<&Job>,
    ) -> Result<BatchAlignment> {
        self.align_all(length, &pair, options, job)
    }

    /// One copy serves every kind of input.
    fn align_all<'a>(
        &self,
        length: usize,
        pair: &(dyn Fn(usize) -> Result<Pair<'a>> + Sync),
        options: RunOptions,
        job: Option<&Job>,
    ) -> Result<BatchAlignment> {
        let align = |item, found: &mut Found, scratch: &mut Scratch, watch: &mut Watch| {
            let before = found.runs.len();
            let counts = self.add_runs(pair(item)?, options, &mut found.runs, scratch, watch)?;
            let runs = found.runs.len() - before;
            found.rows.try_push(Row { item, runs })?;
            found.total += counts;
            Ok(counts)
        };
        let mut each = Vec::new();
        each.grow_to(length, Counts::default())?;
        let found = self.run_batch(length, pair, Some(&mut each), job, align, Found::merge)?;
        found.into_batch(each)
    }

    /// Appends the runs of one pair, and gives its counts.
    fn add_runs(
        &self,
        pair: Pair,
        options: RunOptions,
        runs: &mut Vec<Run>,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let needs_places = match pair {
            Pair::Tokens(..) => false,
            Pair::Ids(..) => !self.config.ignore_ids.is_empty(),
            _ => options.spans,
        };
        if !needs_places {
            let path = self.bare_path(pair, scratch, watch)?;
            return add_numbered_runs(&path, options, runs);
        }
        let trace = self.trace(pair, Detail::Spans, scratch, &mut Census::default(), watch)?;
        let first = runs.len();
        let counts = add_numbered_runs(&BarePath::of(&trace), options, runs)?;
        let [reference, hypothesis] = trace.places;
        for run in &mut runs[first..] {
            run.reference = covering(reference, run.reference);
            run.hypothesis = covering(hypothesis, run.hypothesis);
        }
        Ok(counts)
    }
}

/// Appends the runs of `path`, placed by token numbers, and gives its counts.
fn add_numbered_runs(path: &BarePath, options: RunOptions, runs: &mut Vec<Run>) -> Result<Counts> {
    /// The steps that are searched at a time for the ends of runs.
    const CHUNK: usize = 64;
    let mut writer = RunWriter {
        runs,
        options,
        steps: [0; 4],
        taken: 0,
        reference: 0,
        hypothesis: 0,
    };
    let mut op = Op::Hit;
    let mut done = path.ends.leading;
    for chunk in path.steps.chunks(CHUNK) {
        // No branch here, since nobody could predict where runs end.
        let (mut changes, mut count, mut before) = ([0_u8; CHUNK], 0, op);
        for (at, &step) in chunk.iter().enumerate() {
            changes[count % CHUNK] = at as u8;
            count += usize::from(step != before);
            before = step;
        }
        for &at in &changes[..count] {
            writer.end_run(op, done + usize::from(at))?;
            op = chunk[usize::from(at)];
        }
        done += chunk.len();
    }
    // The hits that the path leaves out join those at its ends.
    if op != Op::Hit {
        writer.end_run(op, done)?;
    }
    writer.end_run(Op::Hit, done + path.ends.trailing)?;
    let [_, substitutions, deletions, insertions] = writer.steps;
    let errors = Errors {
        substitutions,
        deletions,
        insertions,
    };
    Ok(Counts::of_pair(writer.reference, errors))
}

/// Writes the runs of one pair in order.
struct RunWriter<'a> {
    runs: &'a mut Vec<Run>,
    options: RunOptions,
    /// The steps so far: of each op, and in all.
    steps: [usize; 4],
    taken: usize,
    /// The tokens so far on each side.
    reference: usize,
    hypothesis: usize,
}

impl RunWriter<'_> {
    /// Adds a run of `op` that lasts until step `end`, unless it is empty or not wanted.
    #[inline(always)]
    fn end_run(&mut self, op: Op, end: usize) -> Result<()> {
        let (length, i, j) = (end - self.taken, self.reference, self.hypothesis);
        let [down, across] = op.takes();
        self.taken = end;
        self.steps[op as usize] += length;
        self.reference += length * usize::from(down);
        self.hypothesis += length * usize::from(across);
        self.runs.try_push(Run {
            op,
            length: length as u32,
            reference: Span::of(i..self.reference),
            hypothesis: Span::of(j..self.hypothesis),
        })?;
        // Taking it back needs no branch.
        let is_unwanted = (length == 0) | (self.options.errors_only & (op == Op::Hit));
        self.runs
            .truncate(self.runs.len() - usize::from(is_unwanted));
        Ok(())
    }
}

/// The part of the caller's input that holds the `tokens`. A normaliser may have reordered them.
fn covering(places: &Places, tokens: Span) -> Span {
    let spans = places.originals()[tokens.range()].iter().copied();
    let all = spans.reduce(|all, next| Span {
        start: all.start.min(next.start),
        end: all.end.max(next.end),
    });
    all.unwrap_or_else(|| {
        let end = places.original(tokens.start as usize).end;
        Span { start: end, end }
    })
}
