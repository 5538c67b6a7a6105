//! The stream handle: timed results in, stability and delay out.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, share};
use super::error::{ErrorHandle, Status, create, guard};
use super::job::{JobHandle, watch};
use super::shared::{Shared, release, reports};
use super::text::TextHandle;
use super::view::{Str, required};
use crate::{Result, Side, Stream, StreamTimes};

/// Gathers the timed results of a streaming recogniser. Threads may share it: calls that change
/// it take turns. Release it with `werscore_stream_free`.
pub struct StreamHandle(Shared<Stream>);

fn open(handle: Option<&StreamHandle>) -> Result<&Shared<Stream>> {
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
        Ok(StreamHandle(Shared::new(Stream::new(share(context)?))))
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
        open(stream)?.write()?.push(id, text, seconds, is_final)
    })
}

/// Gives the utterance `id` its reference. `times_json` is empty, or a JSON object with any of:
///
/// ```text
/// "word_ends"           a list of the seconds at which each word of the reference ends
/// "audio_seconds"       the length of the audio
/// "processing_seconds"  the time that recognising it took
/// ```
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
        open(stream)?.write()?.set_reference(id, text, times)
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
        let report = open(stream)?.read()?.report(watch(job))?;
        TextHandle::json(&report)
    })
}

/// Releases a stream.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_stream_free(stream: Option<Box<StreamHandle>>) {
    release(stream);
}
