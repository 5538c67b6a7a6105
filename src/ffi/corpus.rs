//! The corpus handle: files in, paired utterances or a report out.

// Without the feature each export is only its refusal, which uses no argument.
#![cfg_attr(not(feature = "files"), allow(unused))]

use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::Arc;

use super::alignment::AlignmentHandle;
use super::context::{ContextHandle, release, share};
use super::error::{ErrorHandle, ErrorSide, Status, create, guard};
use super::evaluation::{self, EvaluationHandle};
use super::job::{JobHandle, watch};
use super::text::TextHandle;
use super::view::{Str, Terminated, array, invalid, required};
#[cfg(feature = "files")]
use crate::corpus::{Corpus, ReadOptions, RowsJson, score_files};
use crate::features::reports;
use crate::memory::map;
use crate::{Analysis, Context, Counts, Result, json};

/// Runs `body` as `create` does. A build without `files` does not even compile it.
macro_rules! with_files {
    ($out:ident, $error:ident, $body:block) => {{
        #[cfg(feature = "files")]
        let make = || $body;
        #[cfg(not(feature = "files"))]
        let make = super::corpus::refuse;
        create($out, $error, make)
    }};
}
pub(super) use with_files;

/// One function for all exports, so that they share the code around it.
#[cfg(not(feature = "files"))]
pub(super) fn refuse<T>() -> Result<T> {
    Err(crate::features::no_files())
}

/// Utterances that were read from files and paired. Immutable. It keeps its context alive, so that
/// may be freed first. Release it with `werscore_corpus_free`.
pub struct CorpusHandle {
    #[cfg(feature = "files")]
    pub(super) corpus: Corpus,
    #[cfg(feature = "files")]
    pub(super) context: Arc<Context>,
    #[cfg(feature = "files")]
    summary: Terminated,
}

#[cfg(feature = "files")]
impl CorpusHandle {
    fn new(corpus: Corpus, context: Arc<Context>) -> Result<Self> {
        Ok(Self {
            summary: Terminated::new(json::text(&corpus.summary())?)?,
            corpus,
            context,
        })
    }
}

/// The arguments that say what to read.
#[cfg(feature = "files")]
struct Files<'a> {
    reference: &'a Path,
    hypothesis: Option<&'a Path>,
    options: ReadOptions,
}

#[cfg(feature = "files")]
impl Files<'_> {
    /// # Safety
    /// The header's rule on arrays holds for each argument.
    unsafe fn new(reference: Str, hypothesis: Str, options_json: Str) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Self {
                reference: reference.path("reference_path")?,
                hypothesis: Some(hypothesis.path("hypothesis_path")?).filter(|&path| path != ""),
                options: ReadOptions::from_json(options_json.object("options_json")?)?,
            })
        }
    }
}

/// Reads and pairs two files or folders, and gives the report on them as JSON: that of an evaluation
/// with `analysis_json`, and the keys of `werscore_corpus_summary` beside its own.
///
/// With an empty `hypothesis_path`, the reference is a table that has both texts. A path is UTF-8
/// or, on Unix, any bytes; "-" is standard input. A file that cannot be read or paired gives
/// `WERSCORE_STATUS_INVALID_FILE`. Its message names an option by its key, in backticks. The job
/// takes effect once the files are read. `options_json` is empty, or a JSON object with the keys
/// of ReadOptions, at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_files(
    context: Option<&ContextHandle>,
    reference_path: Str,
    hypothesis_path: Str,
    options_json: Str,
    analysis_json: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        reports()?;
        // SAFETY: the header's rule on arrays.
        let files = unsafe { Files::new(reference_path, hypothesis_path, options_json) }?;
        // SAFETY: the header's rule on arrays.
        let analysis = Analysis::from_json(unsafe { analysis_json.object("analysis_json") }?)?;
        TextHandle::json(&score_files(
            share(context)?,
            files.reference,
            files.hypothesis,
            &files.options,
            analysis,
            watch(job),
        )?)
    })
}

/// Reads and pairs files as `werscore_score_files` does, to look at them or to add them to an
/// evaluation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_corpus_read(
    context: Option<&ContextHandle>,
    reference_path: Str,
    hypothesis_path: Str,
    options_json: Str,
    out: Option<&mut MaybeUninit<Option<Box<CorpusHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        // SAFETY: the header's rule on arrays.
        let files = unsafe { Files::new(reference_path, hypothesis_path, options_json) }?;
        let context = share(context)?;
        let corpus = Corpus::read(&context, files.reference, files.hypothesis, &files.options)?;
        CorpusHandle::new(corpus, context)
    })
}

/// Makes a corpus of a table that has both texts, as `werscore_corpus_read` does of such a file.
///
/// `cells` holds one column after another, each with its name first: `columns * (rows + 1)` in all.
/// `is_null` is NULL, or has as many bytes, of which any but 0 says that its cell has no value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_corpus_from_cells(
    context: Option<&ContextHandle>,
    cells: *const Str,
    is_null: *const u8,
    columns: usize,
    rows: usize,
    options_json: Str,
    out: Option<&mut MaybeUninit<Option<Box<CorpusHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        let (context, height) = (share(context)?, rows.saturating_add(1));
        let count = columns.saturating_mul(height);
        // SAFETY: the header's rule on arrays.
        let (cells, is_null, options) = unsafe {
            (
                array(cells, count, "cells")?,
                array(
                    is_null,
                    if is_null.is_null() { 0 } else { count },
                    "is_null",
                )?,
                ReadOptions::from_json(options_json.object("options_json")?)?,
            )
        };
        // SAFETY: the header's rule on arrays.
        let text = |at: usize| unsafe { cells[at].text("a cell") };
        let names = map(0..columns, |column| text(column * height))?;
        let cell = |row: usize, column: usize| {
            let at = column * height + 1 + row;
            let has_value = is_null.get(at).is_none_or(|&is_null| is_null == 0);
            has_value
                .then(|| text(at).map_err(|error| error.in_item(row)))
                .transpose()
        };
        let corpus = Corpus::from_cells(&context, &names, rows, &cell, &options)?;
        CorpusHandle::new(corpus, context)
    })
}

/// How many utterances a corpus has.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_length(corpus: Option<&CorpusHandle>) -> usize {
    match corpus {
        #[cfg(feature = "files")]
        Some(handle) => handle.corpus.len(),
        _ => 0,
    }
}

/// How the files were read, as a JSON object. Borrowed from `corpus`.
///
/// ```text
/// "format"       that of the reference
/// "description"  the layout of both sides, for people
/// "unpaired"     what became of the ids that only one side has: the counts "scored_as_empty",
///                "skipped_references" and "skipped_hypotheses"
/// "notes"        a list of what the user should be told, though it does not stop the scoring
/// ```
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_summary(corpus: Option<&CorpusHandle>) -> Str {
    match corpus {
        #[cfg(feature = "files")]
        Some(handle) => handle.summary.view(),
        _ => Str::EMPTY,
    }
}

/// Gives `count` rows from the index `start`, or as many as there are, as a JSON list. Each has an
/// "id", a "reference", a "hypothesis" that is null where it is missing, and an object of "fields".
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_rows(
    corpus: Option<&CorpusHandle>,
    start: usize,
    count: usize,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        let corpus = &required(corpus, "corpus")?.corpus;
        TextHandle::json(&RowsJson {
            corpus,
            start,
            count,
        })
    })
}

/// One side's text in the row at the index `row`; empty if there is none. Borrowed from `corpus`,
/// and not followed by a NUL. `side` is a `werscore_side`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_text(
    corpus: Option<&CorpusHandle>,
    row: usize,
    side: u32,
) -> Str {
    let text: Option<&str> = match corpus {
        #[cfg(feature = "files")]
        Some(handle) if row < handle.corpus.len() => match handle.corpus.row(row) {
            row if side == ErrorSide::Reference as u32 => Some(row.reference),
            row => row
                .hypothesis
                .filter(|_| side == ErrorSide::Hypothesis as u32),
        },
        _ => None,
    };
    text.map_or(Str::EMPTY, |text| Str {
        data: text.as_ptr().cast(),
        length: text.len(),
    })
}

/// Scores every row of a corpus, as `werscore_score_batch` does its pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_corpus_score(
    corpus: Option<&CorpusHandle>,
    job: Option<&JobHandle>,
    each: *mut Counts,
    total: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    #[cfg(feature = "files")]
    let score = || {
        let CorpusHandle {
            corpus, context, ..
        } = required(corpus, "corpus")?;
        let total = required(total, "total")?;
        // SAFETY: the header's rule on arrays.
        let each = unsafe { super::view::each(each, corpus.len()) }?;
        total.write(corpus.score(context, each, watch(job))?.counts);
        Ok(())
    };
    #[cfg(not(feature = "files"))]
    let score = refuse;
    guard(error, score)
}

/// Aligns the row at the index `row`. The spans are bytes of what `werscore_corpus_text` gives.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_align(
    corpus: Option<&CorpusHandle>,
    row: usize,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<AlignmentHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        let CorpusHandle {
            corpus, context, ..
        } = required(corpus, "corpus")?;
        if row >= corpus.len() {
            return Err(invalid(format_args!(
                "there is no row {row} among {}",
                corpus.len()
            )));
        }
        AlignmentHandle::new(corpus.align(context, row, watch(job))?)
    })
}

/// Gives how many errors each step of the normaliser forgave, as a JSON list from raw text on. Each
/// item has the "step", the errors "forgiven", and the "errors", "reference_length" and "rate" after it.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_explain(
    corpus: Option<&CorpusHandle>,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        let CorpusHandle {
            corpus, context, ..
        } = required(corpus, "corpus")?;
        TextHandle::json(&corpus.explain(context, watch(job))?)
    })
}

/// Adds every row of a corpus, with its metadata, or none. The evaluation must have the signature
/// of the context that read it. Gives the corpus's summary, whose notes then also cover the fields
/// that the analysis uses.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_evaluation_add_corpus(
    evaluation: Option<&EvaluationHandle>,
    corpus: Option<&CorpusHandle>,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        reports()?;
        let corpus = &required(corpus, "corpus")?.corpus;
        TextHandle::json(&corpus.add_to(evaluation::open(evaluation)?, watch(job))?)
    })
}

/// Releases a corpus.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_corpus_free(corpus: Option<Box<CorpusHandle>>) {
    release(corpus);
}
