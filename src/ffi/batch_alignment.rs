//! Aligning many pairs in one call, and the handle that holds their runs.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, create};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::pair::text_pair;
use super::view::{Str, array, invalid, lend, token_list};
use crate::features::reports;
use crate::{BatchAlignment, Counts, Pair, Result, Run, RunOptions};

/// The runs of every pair of a batch. Immutable, and independent of the context and the input
/// that it came from. Release it with `werscore_batch_alignment_free`.
pub struct BatchAlignmentHandle(BatchAlignment);

/// What to give of a batch's alignments. Join flags with `|`; 0 gives every run, by token numbers.
#[repr(u32)]
pub enum AlignFlag {
    /// Leave out the runs of hits.
    ErrorsOnly = 1,
    /// Place the runs of texts by the bytes of the original texts, not by token numbers.
    Spans = 2,
}

/// The arrays of a batch's alignments. An array with no items is NULL.
#[repr(C)]
pub struct BatchArrays {
    /// The number of pairs.
    pub pairs: usize,
    /// The runs of pair 0 in order, then those of pair 1, and so on.
    pub runs: *const Run,
    /// The number of runs.
    pub run_count: usize,
    /// Pair k has the runs from `row_splits[k]` up to `row_splits[k + 1]`.
    pub row_splits: *const u64,
    /// The counts of every pair, hits included. They equal what scoring it gives.
    pub each: *const Counts,
    /// Their sum.
    pub total: Counts,
}

fn align<'a>(
    context: Option<&ContextHandle>,
    pairs: usize,
    pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
    flags: u32,
    job: Option<&JobHandle>,
) -> Result<BatchAlignmentHandle> {
    const ERRORS_ONLY: u32 = AlignFlag::ErrorsOnly as u32;
    const SPANS: u32 = AlignFlag::Spans as u32;
    if flags & !(ERRORS_ONLY | SPANS) != 0 {
        return Err(invalid(format_args!("flags {flags} has an unknown flag")));
    }
    let options = RunOptions {
        errors_only: flags & ERRORS_ONLY != 0,
        spans: flags & SPANS != 0,
    };
    let aligned = open(context)?.align_batch(pairs, pair, options, watch(job));
    aligned.map(BatchAlignmentHandle)
}

/// Aligns `hypotheses[i]` with `references[i]` for each of `pairs` pairs, on the context's threads.
/// Each takes the path that `werscore_align` gives. `flags` holds `werscore_align_flag` values.
/// One bad pair fails the call, and `werscore_error_item` gives its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align_batch(
    context: Option<&ContextHandle>,
    references: *const Str,
    hypotheses: *const Str,
    pairs: usize,
    flags: u32,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<BatchAlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        reports()?;
        let references = array(references, pairs, "references")?;
        let hypotheses = array(hypotheses, pairs, "hypotheses")?;
        let pair = |i: usize| text_pair(references[i], hypotheses[i]);
        align(context, pairs, pair, flags, job)
    })
}

/// As `werscore_align_batch`, with all texts in one buffer, cut as in `werscore_score_packed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align_packed(
    context: Option<&ContextHandle>,
    bytes: Str,
    offsets: *const u64,
    pairs: usize,
    flags: u32,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<BatchAlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        reports()?;
        let texts = Packed::new(bytes.bytes("bytes")?, offsets, pairs.saturating_mul(2))?;
        let pair = |i| texts.pair(i, Pair::Text);
        align(context, pairs, pair, flags, job)
    })
}

/// As `werscore_align_packed`, for the caller's own tokens. `length` and the offsets count tokens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align_packed_tokens(
    context: Option<&ContextHandle>,
    tokens: *const Str,
    length: usize,
    offsets: *const u64,
    pairs: usize,
    flags: u32,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<BatchAlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        reports()?;
        let tokens = token_list(tokens, length)?;
        let sides = Packed::new(&tokens, offsets, pairs.saturating_mul(2))?;
        let pair = |i| sides.pair(i, Pair::Tokens);
        align(context, pairs, pair, flags, job)
    })
}

/// As `werscore_align_packed`, for ids. `length` and the offsets count ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align_packed_ids(
    context: Option<&ContextHandle>,
    ids: *const i32,
    length: usize,
    offsets: *const u64,
    pairs: usize,
    flags: u32,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<BatchAlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        reports()?;
        let sides = Packed::new(array(ids, length, "ids")?, offsets, pairs.saturating_mul(2))?;
        let pair = |i| sides.pair(i, Pair::Ids);
        align(context, pairs, pair, flags, job)
    })
}

/// The runs, row splits and counts. Borrowed from `batch`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_batch_alignment_arrays(
    batch: Option<&BatchAlignmentHandle>,
) -> BatchArrays {
    let empty = BatchAlignment::default();
    let batch = batch.map_or(&empty, |handle| &handle.0);
    BatchArrays {
        pairs: batch.each.len(),
        runs: lend(&batch.runs),
        run_count: batch.runs.len(),
        row_splits: lend(&batch.row_splits),
        each: lend(&batch.each),
        total: batch.total,
    }
}

/// Releases a batch's alignments.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_batch_alignment_free(batch: Option<Box<BatchAlignmentHandle>>) {
    drop(batch);
}
