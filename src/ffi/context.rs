//! The context handle and the library's version.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use super::error::{ErrorHandle, Status, create, guard};
use super::view::{Str, Terminated, required};
use crate::{Config, Context, Result};

/// A configuration ready to score with, and its threads. Immutable: make one and share it.
/// Release it with `werscore_context_free`.
pub struct ContextHandle {
    context: Arc<Context>,
    config: Terminated,
    signature: Terminated,
}

/// The context behind an export's `context` argument.
#[inline]
pub(super) fn open(handle: Option<&ContextHandle>) -> Result<&Context> {
    Ok(&required(handle, "context")?.context)
}

/// The same, for a handle that may outlive the context's own.
pub(super) fn share(handle: Option<&ContextHandle>) -> Result<Arc<Context>> {
    Ok(Arc::clone(&required(handle, "context")?.context))
}

/// Frees a handle that may be the last to hold a context. Joining threads is more than freeing
/// memory, so it gets the guard.
pub(super) fn release<T>(handle: Option<Box<T>>) {
    guard(None, || {
        drop(handle);
        Ok(())
    });
}

/// Releases an evaluation or a stream. A build without reports makes none, and so can leave out
/// the code that drops them.
pub(super) fn release_reporter<T>(handle: Option<Box<T>>) {
    if cfg!(feature = "reports") {
        release(handle);
    } else {
        std::mem::forget(handle);
    }
}

/// The version of the library in use, such as "1.2.3", in static memory.
/// `WERSCORE_VERSION` is that of the header.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The optional parts that the library in use has, in static memory: those of "files",
/// "languages", "lattices", "render", "reports", "segment", "tables" and "threads", with a space
/// between.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_features() -> *const c_char {
    concat!(env!("WERSCORE_FEATURES"), "\0").as_ptr().cast()
}

/// Makes a context from a JSON object, such as {"preset": "spoken", "lang": "en"}. Its keys are
/// those of Config, at the end of this header. Empty text gives the defaults.
///
/// `threads` is the most that a batch uses: 0 for one per available core, 1 to do all work on the
/// calling thread. They start on first need. Counts do not depend on them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_context_new(
    config_json: Str,
    threads: usize,
    out: Option<&mut MaybeUninit<Option<Box<ContextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        // SAFETY: the header's rule on arrays.
        let config = Config::from_json(unsafe { config_json.object("config_json") }?)?;
        let context = Context::with_threads(config, threads)?;
        Ok(ContextHandle {
            config: Terminated::new(crate::json::text(context.config())?)?,
            signature: Terminated::new(context.signature().to_owned())?,
            context: Arc::new(context),
        })
    })
}

/// The configuration as JSON that `werscore_context_new` accepts. Borrowed from `context`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_context_config(context: Option<&ContextHandle>) -> Str {
    context.map_or(Str::EMPTY, |context| context.config.view())
}

/// A short text that covers all that can change a score. Scores of the same pairs are comparable
/// when their signatures are equal. Borrowed from `context`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_context_signature(context: Option<&ContextHandle>) -> Str {
    context.map_or(Str::EMPTY, |context| context.signature.view())
}

/// Releases a context. What it made, such as alignments, stays valid. Its threads are joined now,
/// or when the last evaluation or stream that it made is freed.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_context_free(context: Option<Box<ContextHandle>>) {
    release(context);
}
