//! The alignment handle.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, create};
use super::job::{JobHandle, watch};
use super::pair::{id_pair, text_pair, with_token_pair};
use super::text::TextHandle;
use super::view::{Str, Terminated, lend, required};
use crate::{Alignment, AlignmentJson, Counts, Edit, Pair, Result, Side};

/// The edits that turn a reference into a hypothesis. Immutable, and independent of the context
/// and the input that it came from. Release it with `werscore_alignment_free`.
pub struct AlignmentHandle {
    edits: Vec<Edit>,
    counts: Counts,
    reference: Terminated,
    hypothesis: Terminated,
}

fn align(
    context: Option<&ContextHandle>,
    pair: Pair<'_>,
    job: Option<&JobHandle>,
) -> Result<AlignmentHandle> {
    AlignmentHandle::new(open(context)?.align_pair(pair, watch(job))?)
}

impl AlignmentHandle {
    pub(super) fn new(alignment: Alignment) -> Result<Self> {
        Ok(Self {
            edits: alignment.edits,
            counts: alignment.counts,
            reference: Terminated::new(alignment.reference)?,
            hypothesis: Terminated::new(alignment.hypothesis)?,
        })
    }
}

/// Aligns two texts. The `reference` and `hypothesis` spans of an edit are bytes of these texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align(
    context: Option<&ContextHandle>,
    reference: Str,
    hypothesis: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        // SAFETY: the header's rule on arrays.
        let pair = unsafe { text_pair(reference, hypothesis) }?;
        align(context, pair, job)
    })
}

/// Aligns the caller's own tokens, as `werscore_score_tokens` scores them.
/// The `reference` and `hypothesis` spans of an edit are indices of these arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align_tokens(
    context: Option<&ContextHandle>,
    reference: *const Str,
    reference_length: usize,
    hypothesis: *const Str,
    hypothesis_length: usize,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    create(out, error, || unsafe {
        with_token_pair(
            reference,
            reference_length,
            hypothesis,
            hypothesis_length,
            |pair| align(context, pair, job),
        )
    })
}

/// Aligns ids, as `werscore_score_ids` scores them. The `reference` and `hypothesis` spans of an
/// edit are indices of these arrays. Ignored ids keep their indices and are in no edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_align_ids(
    context: Option<&ContextHandle>,
    reference: *const i32,
    reference_length: usize,
    hypothesis: *const i32,
    hypothesis_length: usize,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        // SAFETY: the header's rule on arrays.
        let pair = unsafe { id_pair(reference, reference_length, hypothesis, hypothesis_length) }?;
        align(context, pair, job)
    })
}

/// The edits in order, hits included; NULL when there are none. `count`, unless it is NULL, gets
/// their number. Borrowed from `alignment`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_alignment_edits(
    alignment: Option<&AlignmentHandle>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const Edit {
    let edits = alignment.map_or(&[][..], |alignment| &alignment.edits);
    if let Some(count) = count {
        count.write(edits.len());
    }
    lend(edits)
}

/// The counts of the edits. They equal what scoring the same pair gives.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_alignment_counts(alignment: Option<&AlignmentHandle>) -> Counts {
    alignment.map_or_else(Counts::default, |alignment| alignment.counts)
}

/// The normalised reference, which `reference_token` spans index. Empty for tokens and ids.
/// Borrowed from `alignment`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_alignment_reference(alignment: Option<&AlignmentHandle>) -> Str {
    alignment.map_or(Str::EMPTY, |alignment| alignment.reference.view())
}

/// The normalised hypothesis, which `hypothesis_token` spans index. Empty for tokens and ids.
/// Borrowed from `alignment`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_alignment_hypothesis(alignment: Option<&AlignmentHandle>) -> Str {
    alignment.map_or(Str::EMPTY, |alignment| alignment.hypothesis.view())
}

/// Gives the alignment as JSON, which is the same in every language: "counts", "edits" (each with
/// its "op", its two spans and its two tokens), the normalised "reference" and "hypothesis", and
/// "reference_text" and "hypothesis_text". Pass the texts that were aligned, or empty ones for
/// tokens and ids. A text in which the spans do not fit gives `WERSCORE_STATUS_INVALID_ARGUMENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_alignment_json(
    alignment: Option<&AlignmentHandle>,
    reference: Str,
    hypothesis: Str,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        crate::features::alignment_json()?;
        let alignment = required(alignment, "alignment")?;
        // SAFETY: the header's rule on arrays.
        let texts = unsafe {
            [
                reference.side(Side::Reference)?,
                hypothesis.side(Side::Hypothesis)?,
            ]
        };
        let normalised = [alignment.reference.text(), alignment.hypothesis.text()];
        TextHandle::json(&AlignmentJson::new(
            &alignment.edits,
            alignment.counts,
            normalised,
            texts,
        )?)
    })
}

/// Releases an alignment.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_alignment_free(alignment: Option<Box<AlignmentHandle>>) {
    drop(alignment);
}
