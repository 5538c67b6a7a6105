//! The evaluation handle: utterances in, reports and comparisons out.

use std::borrow::Cow;
use std::mem::MaybeUninit;

use super::alignment::AlignmentHandle;
use super::context::{ContextHandle, release_reporter, share};
use super::error::{ErrorHandle, Status, create, guard};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::pair::text_pair;
use super::state::StateHandle;
use super::text::TextHandle;
use super::view::{self, Str, array, required};
use crate::error::utf8;
use crate::features::reports;
use crate::{Analysis, Counts, Error, Evaluation, Metadata, Pair, Result, Side};

/// Gathers utterances for a report. Threads may share it, and none waits for another's scoring,
/// report or save. A call that fails changes nothing. Release it with `werscore_evaluation_free`.
pub struct EvaluationHandle(Evaluation);

pub(super) fn open(handle: Option<&EvaluationHandle>) -> Result<&Evaluation> {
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
        Evaluation::new(share(context)?, analysis).map(EvaluationHandle)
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
        let pair = text_pair(reference, hypothesis)?;
        let metadata = Metadata::from_json(metadata_json.text("metadata_json")?)?;
        add_one(evaluation, pair, &metadata, job, each)
    })
}

/// # Safety
/// As for [`view::each`].
#[inline]
pub(super) unsafe fn add_one(
    evaluation: Option<&EvaluationHandle>,
    pair: Pair,
    metadata: &Metadata,
    job: Option<&JobHandle>,
    each: *mut Counts,
) -> Result<()> {
    // SAFETY: the caller's promise.
    let each = unsafe { view::each(each, 1) }?;
    let counts = open(evaluation)?.add_pair(pair, metadata, watch(job))?;
    each.into_iter().for_each(|each| each[0] = counts);
    Ok(())
}

/// As `werscore_evaluation_add`, but quicker, with the commonest metadata in place of JSON.
/// `labels` holds the id, the lang, and then the name and the value of each of `fields` fields, cut
/// as in `werscore_score_packed` by `2 * fields + 3` offsets. Each duration may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_fields(
    evaluation: Option<&EvaluationHandle>,
    reference: Str,
    hypothesis: Str,
    labels: Str,
    offsets: *const u64,
    fields: usize,
    audio_seconds: Option<&f64>,
    processing_seconds: Option<&f64>,
    job: Option<&JobHandle>,
    each: *mut Counts,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let pair = text_pair(reference, hypothesis)?;
        let count = fields.saturating_mul(2).saturating_add(2);
        let bytes = labels.bytes("labels")?;
        let (labels, is_ascii) = (Packed::new(bytes, offsets, count)?, bytes.is_ascii());
        let label = |at: usize| match labels.get(at)? {
            // Any part of ASCII is UTF-8.
            label if is_ascii => Ok(Cow::Borrowed(str::from_utf8_unchecked(label))),
            label => (utf8(label).map(Cow::Borrowed))
                .map_err(|error| Error::new(error.kind(), format!("label {at}: {error}"))),
        };
        let field = |at: usize| Ok((label(2 * at + 2)?, label(2 * at + 3)?));
        let metadata = Metadata {
            id: label(0)?,
            lang: label(1)?,
            fields: crate::memory::map(0..fields, field)?.into(),
            audio_seconds: audio_seconds.copied(),
            processing_seconds: processing_seconds.copied(),
            ..Metadata::default()
        };
        add_one(evaluation, pair, &metadata, job, each)
    })
}

/// As `werscore_evaluation_add`, and gives the alignment that was counted, as `werscore_align` would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_add_aligned(
    evaluation: Option<&EvaluationHandle>,
    reference: Str,
    hypothesis: Str,
    metadata_json: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        reports()?;
        let (reference, hypothesis) = (
            reference.side(Side::Reference)?,
            hypothesis.side(Side::Hypothesis)?,
        );
        let metadata = Metadata::from_json(metadata_json.text("metadata_json")?)?;
        AlignmentHandle::new(open(evaluation)?.add_aligned(
            reference,
            hypothesis,
            &metadata,
            watch(job),
        )?)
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
        open(evaluation)?.add_batch(rows, texts, metadata, each, watch(job))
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
        open(evaluation)?.skip(rows);
        Ok(())
    })
}

/// Adds all that `from` holds to `into`, leaving `from` as it is. They must be two evaluations
/// with the same signature and, but for notes and the order of lists, the same analysis. The order
/// of merging changes no report. An id that both have is treated as the analysis's "repeats" says.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_merge(
    into: Option<&EvaluationHandle>,
    from: Option<&EvaluationHandle>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        required(into, "into")?.0.merge(&required(from, "from")?.0)
    })
}

/// Moves all that was added into a new evaluation, and leaves `evaluation` empty, in one step.
/// What other threads add meanwhile is in exactly one of the two.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_take(
    evaluation: Option<&EvaluationHandle>,
    out: Option<&mut MaybeUninit<Option<Box<EvaluationHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        open(evaluation)?.take().map(EvaluationHandle)
    })
}

/// Gives the pooled counts so far, at no cost.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_totals(
    evaluation: Option<&EvaluationHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        required(out, "out")?.write(open(evaluation)?.totals()?);
        Ok(())
    })
}

/// Gives all that an evaluation holds, with its config and analysis, as bytes that
/// `werscore_evaluation_load` reads on any platform and in any later version.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_save(
    evaluation: Option<&EvaluationHandle>,
    out: Option<&mut MaybeUninit<Option<Box<StateHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        open(evaluation)?.save().map(StateHandle)
    })
}

/// Makes the evaluation that was saved as `bytes`. `threads` is as in `werscore_context_new`.
/// Bytes that are cut, altered or foreign give `WERSCORE_STATUS_INVALID_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_evaluation_load(
    bytes: Str,
    threads: usize,
    out: Option<&mut MaybeUninit<Option<Box<EvaluationHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        // SAFETY: the header's rule on arrays.
        Evaluation::load(unsafe { bytes.bytes("bytes") }?, threads).map(EvaluationHandle)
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
        let report = open(evaluation)?.report(watch(job))?;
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
        TextHandle::json(&Evaluation::compare(&systems, watch(job))?)
    })
}

/// Releases an evaluation.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_free(evaluation: Option<Box<EvaluationHandle>>) {
    release_reporter(evaluation);
}
