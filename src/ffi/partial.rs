//! Scoring a partial hypothesis.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, guard};
use super::job::{JobHandle, watch};
use super::pair::{id_pair, text_pair, with_token_pair};
use super::view::{Str, required};
use crate::{Counts, Pair, Result};

fn score_partial(
    context: Option<&ContextHandle>,
    pair: Pair<'_>,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
) -> Result<()> {
    let out = required(out, "out")?;
    out.write(open(context)?.score_partial(pair, watch(job))?);
    Ok(())
}

/// Scores a partial hypothesis against the best prefix of the reference: the one with the fewest
/// errors, then the most hits, then the longest. It covers hits + substitutions + deletions tokens.
/// Markup, compounds and the units "punctuation" and "case" give WERSCORE_STATUS_INVALID_CONFIG.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_partial(
    context: Option<&ContextHandle>,
    reference: Str,
    hypothesis: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        // SAFETY: the header's rule on arrays.
        let pair = unsafe { text_pair(reference, hypothesis) }?;
        score_partial(context, pair, job, out)
    })
}

/// As `werscore_score_partial`, for the caller's own tokens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_partial_tokens(
    context: Option<&ContextHandle>,
    reference: *const Str,
    reference_length: usize,
    hypothesis: *const Str,
    hypothesis_length: usize,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        with_token_pair(
            reference,
            reference_length,
            hypothesis,
            hypothesis_length,
            |pair| score_partial(context, pair, job, out),
        )
    })
}

/// As `werscore_score_partial`, for ids. Those in "ignore_ids" are not counted as covered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_partial_ids(
    context: Option<&ContextHandle>,
    reference: *const i32,
    reference_length: usize,
    hypothesis: *const i32,
    hypothesis_length: usize,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        // SAFETY: the header's rule on arrays.
        let pair = unsafe { id_pair(reference, reference_length, hypothesis, hypothesis_length) }?;
        score_partial(context, pair, job, out)
    })
}
