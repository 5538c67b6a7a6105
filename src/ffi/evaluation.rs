//! The evaluation handle: utterances in, reports and comparisons out.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, share};
use super::error::{ErrorHandle, Status, create, guard, invalid};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::shared::{Shared, release, reports};
use super::text::TextHandle;
use super::view::{self, Str, array, required};
use crate::error::utf8;
use crate::{Analysis, Counts, Error, Evaluation, Metadata, Result, Side};

/// Gathers utterances for a report. Threads may share it: calls that change it take turns, and
/// one that fails changes nothing. Release it with `werscore_evaluation_free`.
pub struct EvaluationHandle(Shared<Evaluation>);

pub(super) fn open(handle: Option<&EvaluationHandle>) -> Result<&Shared<Evaluation>> {
    Ok(&required(handle, "evaluation")?.0)
}

/// Makes an empty evaluation that scores with `context`, which may be freed first.
/// `analysis_json` is empty, or a JSON object such as {"slices": ["speaker"]}. Its keys are those
/// of Analysis, at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_new(
    context: Option<&ContextHandle>,
    analysis_json: Str,
    out: Option<&mut MaybeUninit<Option<Box<EvaluationHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        // SAFETY: the header's rule on arrays.
        let analysis = Analysis::from_json(unsafe { analysis_json.object("analysis_json") }?)?;
        let evaluation = Evaluation::new(share(context)?, analysis)?;
        Ok(EvaluationHandle(Shared::new(evaluation)))
    })
}

/// Scores one utterance and adds it. `each` is NULL, or gets its counts.
/// `metadata_json` is empty, or a JSON object such as {"id": "u1", "fields": {"speaker": "ann"}}.
/// Its keys are those of Metadata, at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add(
    evaluation: Option<&EvaluationHandle>,
    reference: Str,
    hypothesis: Str,
    metadata_json: Str,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let texts = [
            reference.of(Side::Reference)?,
            hypothesis.of(Side::Hypothesis)?,
        ];
        let metadata = |_| Metadata::from_json(metadata_json.text("metadata_json")?);
        let each = view::each(each, 1)?;
        let mut evaluation = open(evaluation)?.write()?;
        let added = evaluation.add_batch(1, |_| Ok(texts), metadata, each, watch(job));
        added.map_err(Error::alone)
    })
}

/// Adds `rows` utterances, on the context's threads. `bytes` holds the reference, the hypothesis
/// and the metadata of each in turn, cut as in `werscore_score_packed` by `3 * rows + 1` offsets.
/// `each` is NULL, or has room for the counts of every row. One bad row fails the call, so that
/// none is added, and `werscore_error_item` gives its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_packed(
    evaluation: Option<&EvaluationHandle>,
    bytes: Str,
    offsets: *const u64,
    rows: usize,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let packed = Packed::new(bytes.bytes("bytes")?, offsets, rows.saturating_mul(3))?;
        let each = view::each(each, rows)?;
        let texts = |i: usize| Ok([packed.get(3 * i)?, packed.get(3 * i + 1)?]);
        let metadata = |i: usize| Metadata::from_json(utf8(packed.get(3 * i + 2)?)?);
        let mut evaluation = open(evaluation)?.write()?;
        evaluation.add_batch(rows, texts, metadata, each, watch(job))
    })
}

/// Records that the caller left out `rows` more rows, which the report then says.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_skip(
    evaluation: Option<&EvaluationHandle>,
    rows: u64,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        open(evaluation)?.write()?.skip(rows);
        Ok(())
    })
}

/// Adds all that `from` holds to `into`, leaving `from` as it is. They must be two evaluations
/// with the same signature and analysis. The order of merging changes no report.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_merge(
    into: Option<&EvaluationHandle>,
    from: Option<&EvaluationHandle>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        let (into, from) = (&required(into, "into")?.0, &required(from, "from")?.0);
        if std::ptr::eq(into, from) {
            return Err(invalid(format_args!(
                "merging an evaluation into itself would count each utterance twice"
            )));
        }
        into.write_from(from, Evaluation::merge)
    })
}

/// Gives the report on all that was added so far, as JSON. More may be added afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_report(
    evaluation: Option<&EvaluationHandle>,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        let report = open(evaluation)?.read()?.report(watch(job))?;
        TextHandle::json(&report)
    })
}

/// Compares each of `count` systems, two or more, with the first. Gives their reports and the
/// paired differences as JSON. They must have the same signature and test set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_compare(
    evaluations: *const Option<&EvaluationHandle>,
    count: usize,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        // SAFETY: the header's rule on arrays.
        let handles = unsafe { array(evaluations, count, "evaluations") }?;
        let systems = (handles.iter().enumerate())
            .map(|(index, &handle)| open(handle).map_err(|e| e.in_item(index)))
            .collect::<Result<Vec<_>>>()?;
        let comparison = Shared::read_all(&systems, |all| Evaluation::compare(all, watch(job)))?;
        TextHandle::json(&comparison)
    })
}

/// Releases an evaluation.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_free(evaluation: Option<Box<EvaluationHandle>>) {
    release(evaluation);
}
