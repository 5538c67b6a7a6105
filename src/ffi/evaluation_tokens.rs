//! Adding the caller's own tokens and ids to an evaluation.

use std::mem::MaybeUninit;

use super::error::{ErrorHandle, Status, guard};
use super::evaluation::{EvaluationHandle, add_one, open};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::pair::{id_pair, with_token_pair};
use super::view::{self, Str, array, token_list};
use crate::features::reports;
use crate::{Counts, Metadata, Pair, Result};

/// # Safety
/// As for [`view::each`], and for [`array`] with `metadata_json` unless it is NULL.
unsafe fn add<'a>(
    evaluation: Option<&EvaluationHandle>,
    rows: usize,
    pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
    metadata_json: *const Str,
    job: Option<&JobHandle>,
    each: *mut Counts,
) -> Result<()> {
    let described = if metadata_json.is_null() { 0 } else { rows };
    // SAFETY: the caller's promise.
    unsafe {
        let texts = array(metadata_json, described, "metadata_json")?;
        let metadata = |row: usize| {
            let json = texts.get(row).unwrap_or(&Str::EMPTY);
            Metadata::from_json(json.text("metadata_json")?)
        };
        let each = view::each(each, rows)?;
        open(evaluation)?.add_pairs(rows, pair, metadata, each, watch(job))
    }
}

/// As `werscore_evaluation_add`, for the caller's own tokens, which are not normalised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_tokens(
    evaluation: Option<&EvaluationHandle>,
    reference: *const Str,
    reference_length: usize,
    hypothesis: *const Str,
    hypothesis_length: usize,
    metadata_json: Str,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let metadata = Metadata::from_json(metadata_json.text("metadata_json")?)?;
        with_token_pair(
            reference,
            reference_length,
            hypothesis,
            hypothesis_length,
            |pair| add_one(evaluation, pair, &metadata, job, each),
        )
    })
}

/// As `werscore_evaluation_add`, for ids. Those in "ignore_ids" are skipped on both sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_ids(
    evaluation: Option<&EvaluationHandle>,
    reference: *const i32,
    reference_length: usize,
    hypothesis: *const i32,
    hypothesis_length: usize,
    metadata_json: Str,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let metadata = Metadata::from_json(metadata_json.text("metadata_json")?)?;
        let pair = id_pair(reference, reference_length, hypothesis, hypothesis_length)?;
        add_one(evaluation, pair, &metadata, job, each)
    })
}

/// As `werscore_evaluation_add_packed`, for the caller's own tokens. `tokens` holds the reference
/// and the hypothesis of each row in turn, cut by `2 * rows + 1` offsets that count tokens.
/// `metadata_json` is NULL, or has a text for every row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_packed_tokens(
    evaluation: Option<&EvaluationHandle>,
    tokens: *const Str,
    length: usize,
    offsets: *const u64,
    metadata_json: *const Str,
    rows: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let tokens = token_list(tokens, length)?;
        let sides = Packed::new(&tokens, offsets, rows.saturating_mul(2))?;
        let pair = |i| sides.pair(i, Pair::Tokens);
        add(evaluation, rows, pair, metadata_json, job, each)
    })
}

/// As `werscore_evaluation_add_packed_tokens`, for ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_packed_ids(
    evaluation: Option<&EvaluationHandle>,
    ids: *const i32,
    length: usize,
    offsets: *const u64,
    metadata_json: *const Str,
    rows: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let sides = Packed::new(array(ids, length, "ids")?, offsets, rows.saturating_mul(2))?;
        let pair = |i| sides.pair(i, Pair::Ids);
        add(evaluation, rows, pair, metadata_json, job, each)
    })
}
