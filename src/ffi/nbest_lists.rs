//! Scoring many n-best lists in one call.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, guard};
use super::job::{JobHandle, watch};
use super::view::{self, array, output};
use crate::{Counts, NbestLists};

/// Scores `lists` n-best lists of ids, with `count` hypotheses in all, on the context's threads.
/// Row k of some splits runs from `splits[k]` up to `splits[k + 1]`. Splits start at 0, never
/// decrease, and end at the length of what they cut:
///
/// ```text
/// reference_splits   lists + 1 numbers   cut `references` into one row for each list
/// hypothesis_splits  count + 1 numbers   cut `hypotheses` into one row for each hypothesis
/// list_splits        lists + 1 numbers   cut those rows into lists
/// ```
///
/// `each` is NULL, or has room for `count` counts. `oracles` has room for `lists` numbers. It gets
/// the place in each list of its first hypothesis with the fewest errors, or -1 for an empty list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_nbest_lists(
    context: Option<&ContextHandle>,
    references: *const i32,
    references_length: usize,
    reference_splits: *const u64,
    hypotheses: *const i32,
    hypotheses_length: usize,
    hypothesis_splits: *const u64,
    count: usize,
    list_splits: *const u64,
    lists: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    oracles: *mut i64,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        let context = open(context)?;
        let splits = |splits, rows: usize, name| array(splits, rows.saturating_add(1), name);
        let batch = NbestLists {
            references: array(references, references_length, "references")?,
            reference_splits: splits(reference_splits, lists, "reference_splits")?,
            hypotheses: array(hypotheses, hypotheses_length, "hypotheses")?,
            hypothesis_splits: splits(hypothesis_splits, count, "hypothesis_splits")?,
            list_splits: splits(list_splits, lists, "list_splits")?,
        };
        let oracles = output(oracles, lists, "oracles")?;
        let mut unwanted = Vec::new();
        let each = view::each_or_spare(each, count, &mut unwanted)?;
        let found = context.score_nbest_lists(batch, each, watch(job))?;
        for (oracle, place) in oracles.iter_mut().zip(found) {
            *oracle = place.map_or(-1, |place| place as i64);
        }
        Ok(())
    })
}
