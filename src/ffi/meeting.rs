//! Meetings: SegLST in, a report out.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, create};
use super::job::{JobHandle, watch};
use super::text::TextHandle;
use super::view::Str;
use crate::features::reports;
use crate::{MeetingOptions, Segment, Side};

/// Gives the cpWER, tcpWER, ORC-WER or tcORC-WER of meetings, with each session's pairs, as JSON.
///
/// Each side is SegLST: a JSON list of objects with "session_id", "speaker", "words" and, if known,
/// "start_time" and "end_time" in seconds. One side of a session may have 1,000 speakers and
/// 4,000,000 tokens. An error's item is the index of the segment at fault. A context with markup,
/// compounds, or the unit "case" or "punctuation" is refused. `options_json` is empty, or a JSON
/// object with the keys of MeetingOptions, at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_score_meetings(
    context: Option<&ContextHandle>,
    reference_json: Str,
    hypothesis_json: Str,
    options_json: Str,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        let context = open(context)?;
        // SAFETY: the header's rule on arrays.
        let options = MeetingOptions::from_json(unsafe { options_json.text("options_json") }?)?;
        let read = |json: Str, side| {
            // SAFETY: the header's rule on arrays.
            Segment::from_seglst(unsafe { json.side(side) }?).map_err(|error| error.on(side))
        };
        let reference = read(reference_json, Side::Reference)?;
        let hypothesis = read(hypothesis_json, Side::Hypothesis)?;
        TextHandle::json(&context.score_meetings(&reference, &hypothesis, &options, watch(job))?)
    })
}
