//! Statuses, error handles, and the guard that keeps panics out of C.

use std::any::Any;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::view::{Str, Terminated, required};
use crate::{Error, ErrorKind, Result, Side};

/// How a call ended. Later versions may add failures: treat any value but 0 as one.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Status {
    /// The call succeeded.
    Ok = 0,
    /// A NULL pointer, an unknown enum value, bad offsets or metadata, or an empty n-best list.
    InvalidArgument = 1,
    /// Text is not UTF-8.
    InvalidUtf8 = 2,
    /// A configuration, an analysis or options are not JSON, or have an unknown key or value.
    /// Also, this build of the library leaves out what the call needs.
    InvalidConfig = 3,
    /// The input is past a stated limit.
    LimitExceeded = 4,
    /// A buffer could not be allocated.
    OutOfMemory = 5,
    /// The job was cancelled.
    Cancelled = 6,
    /// A bug in werscore. An evaluation or a stream that it may have left half changed gives this
    /// from then on.
    Internal = 7,
    /// Alternatives or optional words are not closed, or not opened.
    InvalidMarkup = 8,
    /// A file cannot be read, or its rows cannot be paired.
    InvalidFile = 9,
    /// A saved state is cut, altered or foreign.
    InvalidState = 10,
    /// An utterance with this id was already added.
    RepeatedId = 11,
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::InvalidArgument => Self::InvalidArgument,
            ErrorKind::InvalidFile => Self::InvalidFile,
            ErrorKind::InvalidState => Self::InvalidState,
            ErrorKind::RepeatedId => Self::RepeatedId,
            ErrorKind::InvalidUtf8 => Self::InvalidUtf8,
            ErrorKind::InvalidConfig => Self::InvalidConfig,
            ErrorKind::LimitExceeded => Self::LimitExceeded,
            ErrorKind::OutOfMemory => Self::OutOfMemory,
            ErrorKind::InvalidMarkup => Self::InvalidMarkup,
            ErrorKind::Cancelled => Self::Cancelled,
            ErrorKind::Internal => Self::Internal,
        }
    }
}

/// The side of a pair that an error is on.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum ErrorSide {
    /// The error is not about one side.
    None = 0,
    /// What was said.
    Reference = 1,
    /// What the recogniser wrote.
    Hypothesis = 2,
}

/// Why a call failed. Immutable. Release it with `werscore_error_free`.
pub struct ErrorHandle {
    /// `None` when there was no memory left even for the message.
    message: Option<Terminated>,
    detail: Option<Terminated>,
    item: Option<usize>,
    side: Option<Side>,
    offset: Option<usize>,
}

#[cold]
#[inline(never)]
fn fail_after_panic(
    payload: Box<dyn Any + Send>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    let cause = (payload.downcast_ref::<&str>().copied())
        .or(payload.downcast_ref::<String>().map(String::as_str))
        .unwrap_or("unknown cause");
    let message = format!("a bug in werscore: {cause}");
    fail(Error::new(ErrorKind::Internal, message), error)
}

#[cold]
#[inline(never)]
fn fail(cause: Error, error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>) -> Status {
    let status = cause.kind().into();
    if let Some(error) = error {
        error.write(Some(Box::new(ErrorHandle {
            message: Terminated::new(cause.to_string()).ok(),
            item: cause.item(),
            side: cause.side(),
            offset: cause.offset(),
            detail: Terminated::new(cause.alone().to_string()).ok(),
        })));
    }
    status
}

/// Runs the body of a fallible export. Success costs a branch and a store.
#[inline(always)]
pub(super) fn guard(
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
    body: impl FnOnce() -> Result<()>,
) -> Status {
    // Unwind safety: a handle is immutable or behind a lock that a panic poisons, and outputs
    // mean nothing after a failure.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => {
            if let Some(error) = error {
                error.write(None);
            }
            Status::Ok
        }
        Ok(Err(cause)) => fail(cause, error),
        Err(payload) => fail_after_panic(payload, error),
    }
}

/// Runs an export that makes a handle. `*out` is NULL after a failure.
pub(super) fn create<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
    make: impl FnOnce() -> Result<T>,
) -> Status {
    guard(error, || {
        let out = required(out, "out")?.write(None);
        *out = Some(Box::new(make()?));
        Ok(())
    })
}

/// One sentence that names the cause and where it lies. It is for people: its wording may change.
/// Borrowed from `error`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_error_message(error: Option<&ErrorHandle>) -> Str {
    let message = error.and_then(|error| error.message.as_ref());
    message.map_or(Str::EMPTY, Terminated::view)
}

/// The message without the index of its item, for a caller that numbers or names items in its own
/// way. Borrowed from `error`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_error_detail(error: Option<&ErrorHandle>) -> Str {
    let detail = error.and_then(|error| error.detail.as_ref());
    detail.map_or(Str::EMPTY, Terminated::view)
}

/// The index of the pair, row, n-best hypothesis, token or segment at fault, or -1 for none.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_error_item(error: Option<&ErrorHandle>) -> i64 {
    error.and_then(|e| e.item).map_or(-1, |item| item as i64)
}

/// The side at fault.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_error_side(error: Option<&ErrorHandle>) -> ErrorSide {
    match error.and_then(|e| e.side) {
        None => ErrorSide::None,
        Some(Side::Reference) => ErrorSide::Reference,
        Some(Side::Hypothesis) => ErrorSide::Hypothesis,
    }
}

/// The offset of the byte at fault, from the start of its own text, or -1 for none.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_error_offset(error: Option<&ErrorHandle>) -> i64 {
    error.and_then(|e| e.offset).map_or(-1, |byte| byte as i64)
}

/// Releases an error.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_error_free(error: Option<Box<ErrorHandle>>) {
    drop(error);
}
