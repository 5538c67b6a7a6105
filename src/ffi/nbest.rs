//! Scoring one reference against a list of hypotheses.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, guard};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::view::{self, Str, array, required, side_array};
use crate::{Counts, Pair, Result, Side};

/// # Safety
/// As for [`view::each`].
unsafe fn nbest<'a>(
    context: Option<&ContextHandle>,
    count: usize,
    pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
    job: Option<&JobHandle>,
    each: *mut Counts,
    oracle: Option<&mut MaybeUninit<usize>>,
) -> Result<()> {
    let (context, oracle) = (open(context)?, required(oracle, "oracle")?);
    let mut unwanted = Vec::new();
    // SAFETY: the caller's promise.
    let each = unsafe { view::each_or_spare(each, count, &mut unwanted) }?;
    oracle.write(context.score_nbest(count, pair, each, watch(job))?);
    Ok(())
}

/// Scores each of `count` hypotheses against one reference. `oracle` gets the index of the one
/// with the fewest errors, the first on a tie. `each` is NULL, or has room for `count` counts.
/// An empty list has no oracle and is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_nbest(
    context: Option<&ContextHandle>,
    reference: Str,
    hypotheses: *const Str,
    count: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    oracle: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        let reference = reference.of(Side::Reference)?;
        let hypotheses = array(hypotheses, count, "hypotheses")?;
        let pair = |i: usize| Ok(Pair::Text(reference, hypotheses[i].of(Side::Hypothesis)?));
        nbest(context, count, pair, job, each, oracle)
    })
}

/// As `werscore_score_nbest`, for ids. Hypothesis k is `ids` from `offsets[k]` up to
/// `offsets[k + 1]`, so there are `count + 1` offsets. They may not decrease or pass `length`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_nbest_ids(
    context: Option<&ContextHandle>,
    reference: *const i32,
    reference_length: usize,
    ids: *const i32,
    length: usize,
    offsets: *const u64,
    count: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    oracle: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        let reference = side_array(reference, reference_length, Side::Reference)?;
        let hypotheses = Packed::new(array(ids, length, "ids")?, offsets, count)?;
        let pair = |i: usize| Ok(Pair::Ids(reference, hypotheses.get(i)?));
        nbest(context, count, pair, job, each, oracle)
    })
}
