//! The stream handle: timed results in, stability and delay out.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, release_reporter, share};
use super::error::{ErrorHandle, Status, create, guard};
use super::job::{JobHandle, watch};
use super::state::StateHandle;
use super::text::TextHandle;
use super::view::{Str, required};
use crate::features::reports;
use crate::{Counts, Result, Side, Stream, StreamTimes};

/// Gathers the timed results of a streaming recogniser. Threads may share it: no call waits
/// while another scores, reports or saves. Release it with `werscore_stream_free`.
pub struct StreamHandle(Stream);

fn open(handle: Option<&StreamHandle>) -> Result<&Stream> {
    Ok(&required(handle, "stream")?.0)
}

/// Makes an empty stream that scores with `context`, which may be freed first.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_new(
    context: Option<&ContextHandle>,
    out: Option<&mut MaybeUninit<Option<Box<StreamHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        Ok(StreamHandle(Stream::new(share(context)?)))
    })
}

/// Adds a result for the utterance `id`. `text` is the whole text so far, and `seconds` is when
/// it came, counted from the start of the utterance's audio.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_stream_push(
    stream: Option<&StreamHandle>,
    id: Str,
    text: Str,
    seconds: f64,
    is_final: bool,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        // SAFETY: the header's rule on arrays.
        let (id, text) = unsafe { (id.text("id")?, text.side(Side::Hypothesis)?) };
        open(stream)?.push(id, text, seconds, is_final)
    })
}

/// Gives the utterance `id` its reference. `times_json` is empty, or a JSON object with the keys
/// of StreamTimes, at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_stream_set_reference(
    stream: Option<&StreamHandle>,
    id: Str,
    text: Str,
    times_json: Str,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        reports()?;
        let (id, text) = (id.text("id")?, text.side(Side::Reference)?);
        let times = StreamTimes::from_json(times_json.text("times_json")?)?;
        open(stream)?.set_reference(id, text, times)
    })
}

/// Gives the final error rate, the stability and the delays, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_report(
    stream: Option<&StreamHandle>,
    job: Option<&JobHandle>,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        let report = open(stream)?.report(watch(job))?;
        TextHandle::json(&report)
    })
}

/// Adds the utterance `id`, as it stands, to the sums and frees its texts. No report changes. Any
/// later call with that id gives `WERSCORE_STATUS_REPEATED_ID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_stream_finish(
    stream: Option<&StreamHandle>,
    id: Str,
    job: Option<&JobHandle>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        // SAFETY: the header's rule on arrays.
        open(stream)?.finish(unsafe { id.text("id")? }, watch(job))
    })
}

/// Gives the `totals` of a report. Only the utterances that are not finished need scoring.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_totals(
    stream: Option<&StreamHandle>,
    out: Option<&mut MaybeUninit<Counts>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        required(out, "out")?.write(open(stream)?.totals()?);
        Ok(())
    })
}

/// Moves every utterance, finished or not, into a new stream, and starts afresh, in one step.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_take(
    stream: Option<&StreamHandle>,
    out: Option<&mut MaybeUninit<Option<Box<StreamHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        Ok(StreamHandle(open(stream)?.take()))
    })
}

/// Adds all that `from` holds to `into`, leaving `from` as it is. They must be two streams with the
/// same signature. An id that both have gives `WERSCORE_STATUS_REPEATED_ID`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_merge(
    into: Option<&StreamHandle>,
    from: Option<&StreamHandle>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        reports()?;
        required(into, "into")?.0.merge(&required(from, "from")?.0)
    })
}

/// Gives the stream and its config as bytes, which are the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_save(
    stream: Option<&StreamHandle>,
    out: Option<&mut MaybeUninit<Option<Box<StateHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        open(stream)?.save().map(StateHandle)
    })
}

/// Makes the stream that `werscore_stream_save` gave. `threads` is as for `werscore_context_new`.
/// A cut, altered or foreign state gives `WERSCORE_STATUS_INVALID_STATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_stream_load(
    bytes: Str,
    threads: usize,
    out: Option<&mut MaybeUninit<Option<Box<StreamHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        // SAFETY: the header's rule on arrays.
        let bytes = unsafe { bytes.bytes("bytes")? };
        Stream::load(bytes, threads).map(StreamHandle)
    })
}

/// Releases a stream.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_free(stream: Option<Box<StreamHandle>>) {
    release_reporter(stream);
}
