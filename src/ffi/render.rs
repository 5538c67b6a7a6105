//! Rendering: a result's JSON in, text or HTML out.

// Without the features each export is only its refusal, which uses no argument.
#![cfg_attr(not(all(feature = "render", feature = "files")), allow(unused))]

use std::mem::MaybeUninit;

use super::corpus::CorpusHandle;
use super::error::{ErrorHandle, Status, create};
use super::job::{JobHandle, watch};
use super::text::TextHandle;
use super::view::{Str, array, invalid, required};
use crate::memory::map;
#[cfg(feature = "render")]
use crate::render::{self, RenderOptions};

/// Gives a result as people read it: the summary of a report, the ranking of a comparison, the table
/// of a leaderboard, or an alignment in columns. `result_json` is what this or an earlier version
/// gave, or `werscore_alignment_json`. `options_json` is empty, or a JSON object with the keys of
/// RenderOptions, at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_render(
    result_json: Str,
    options_json: Str,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    #[cfg(feature = "render")]
    let make = || {
        // SAFETY: the header's rule on arrays.
        let (result, options) = unsafe {
            (
                result_json.text("result_json")?,
                options_json.object("options_json")?,
            )
        };
        TextHandle::new(render::from_json(
            result,
            &RenderOptions::from_json(options)?,
        )?)
    };
    #[cfg(not(feature = "render"))]
    let make = || Err(crate::features::no_render());
    create(out, error, make)
}

/// Gives one self-contained HTML page, with charts and every alignment. `report_json` is the report
/// of an evaluation or a comparison, and `corpora` has the corpus that each of its `count` systems
/// was scored on. Of the options, it uses "names" and "title".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_render_page(
    report_json: Str,
    corpora: *const Option<&CorpusHandle>,
    count: usize,
    options_json: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    #[cfg(all(feature = "render", feature = "files"))]
    let make = || {
        // SAFETY: the header's rule on arrays.
        let (report, handles, options) = unsafe {
            (
                report_json.text("report_json")?,
                array(corpora, count, "corpora")?,
                RenderOptions::from_json(options_json.object("options_json")?)?,
            )
        };
        let handles = map(handles, |&handle| required(handle, "a corpus"))?;
        let first = handles
            .first()
            .ok_or_else(|| invalid(format_args!("a page takes a corpus")))?;
        let corpora = map(&handles, |handle| Ok(&handle.corpus))?;
        TextHandle::new(render::page_from_json(
            report,
            &first.context,
            &corpora,
            &options,
            watch(job),
        )?)
    };
    #[cfg(not(feature = "files"))]
    let make = super::corpus::refuse;
    #[cfg(all(feature = "files", not(feature = "render")))]
    let make = || Err(crate::features::no_render());
    create(out, error, make)
}
