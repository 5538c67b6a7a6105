//! The leaderboard: patterns of paths in, a report out.

// Without the feature the export is only its refusal, which uses no argument.
#![cfg_attr(not(feature = "files"), allow(unused))]

use std::mem::MaybeUninit;

use super::context::{ContextHandle, share};
use super::corpus::with_files;
use super::error::{ErrorHandle, Status, create};
use super::job::{JobHandle, watch};
use super::text::TextHandle;
use super::view::Str;
#[cfg(feature = "files")]
use crate::corpus::{LeaderboardFiles, ReadOptions};
use crate::features::reports;

/// Scores several systems on several test sets, and gives the leaderboard as JSON.
///
/// `results` is a path such as "results/{system}/{set}.jsonl". `references` is one with "{set}",
/// or empty if each result is a table with both texts. The rest is as in `werscore_score_files`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_leaderboard(
    context: Option<&ContextHandle>,
    results: Str,
    references: Str,
    options_json: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    with_files!(out, error, {
        reports()?;
        // SAFETY: the header's rule on arrays.
        let (results, references, options) = unsafe {
            (
                results.path("results")?,
                Some(references.path("references")?).filter(|&path| path != ""),
                ReadOptions::from_json(options_json.object("options_json")?)?,
            )
        };
        let files = LeaderboardFiles::find(results, references)?;
        TextHandle::json(&files.score(share(context)?, &options, watch(job))?)
    })
}
