//! Scoring many pairs in one call.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, guard};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::pair::text_pair;
use super::view::{self, Str, array, required};
use crate::{Counts, Pair, Result};

/// # Safety
/// As for [`view::each`].
unsafe fn batch<'a>(
    context: Option<&ContextHandle>,
    pairs: usize,
    pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
    job: Option<&JobHandle>,
    each: *mut Counts,
    total: Option<&mut MaybeUninit<Counts>>,
) -> Result<()> {
    let (context, total) = (open(context)?, required(total, "total")?);
    // SAFETY: the caller's promise.
    let each = unsafe { view::each(each, pairs) }?;
    total.write(context.score_batch(pairs, pair, each, watch(job))?.counts);
    Ok(())
}

/// Scores `hypotheses[i]` against `references[i]` for each of `pairs` pairs, on the context's
/// threads. `total` gets the sum. `each` is NULL, or has room for the counts of every pair.
/// One bad pair fails the call, and `werscore_error_item` gives its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_batch(
    context: Option<&ContextHandle>,
    references: *const Str,
    hypotheses: *const Str,
    pairs: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    total: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        let references = array(references, pairs, "references")?;
        let hypotheses = array(hypotheses, pairs, "hypotheses")?;
        let pair = |i: usize| text_pair(references[i], hypotheses[i]);
        batch(context, pairs, pair, job, each, total)
    })
}

/// As `werscore_score_batch`, with all texts in one buffer: reference 0, hypothesis 0,
/// reference 1 and so on. Text k is the bytes from `offsets[k]` up to `offsets[k + 1]`, so there
/// are `2 * pairs + 1` offsets. They may not decrease or pass the end of `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_packed(
    context: Option<&ContextHandle>,
    bytes: Str,
    offsets: *const u64,
    pairs: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    total: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        let texts = Packed::new(bytes.bytes("bytes")?, offsets, pairs.saturating_mul(2))?;
        let pair = |i| texts.pair(i, Pair::Text);
        batch(context, pairs, pair, job, each, total)
    })
}

/// As `werscore_score_packed`, for ids. `length` and the offsets count ids, not bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_packed_ids(
    context: Option<&ContextHandle>,
    ids: *const i32,
    length: usize,
    offsets: *const u64,
    pairs: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    total: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        let ids = Packed::new(array(ids, length, "ids")?, offsets, pairs.saturating_mul(2))?;
        let pair = |i| ids.pair(i, Pair::Ids);
        batch(context, pairs, pair, job, each, total)
    })
}
