//! The errors between every two hypotheses of a list.

use std::mem::MaybeUninit;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, guard};
use super::job::{JobHandle, watch};
use super::packed::Packed;
use super::view::{Str, array, output};
use crate::features::partials_and_all_pairs;
use crate::memory::map;
use crate::{Hypotheses, Result, Side};

/// # Safety
/// As for [`output`], with `count * count` numbers.
unsafe fn all_pairs(
    context: Option<&ContextHandle>,
    list: Hypotheses,
    count: usize,
    job: Option<&JobHandle>,
    errors: *mut u32,
) -> Result<()> {
    let context = open(context)?;
    // SAFETY: the caller's promise.
    let errors = unsafe { output(errors, count.saturating_mul(count), "errors") }?;
    context.all_pairs(list, errors, watch(job))
}

/// # Safety
/// As for [`array`], for the array and for each view in it.
unsafe fn borrow_all<'a>(views: *const Str, count: usize, name: &str) -> Result<Vec<&'a [u8]>> {
    // SAFETY: the caller's promise.
    unsafe {
        map(
            array(views, count, name)?.iter().enumerate(),
            |(item, view)| {
                view.of(Side::Hypothesis)
                    .map_err(|error| error.in_item(item))
            },
        )
    }
}

/// Counts the errors between every two of `count` hypotheses, on the calling thread. `errors` has
/// room for `count * count` numbers, and gets those of i and j at `i * count + j`. It is symmetric.
/// Markup, compounds, the convention "sclite" and the units "punctuation" and "case" give
/// WERSCORE_STATUS_INVALID_CONFIG.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_all_pairs(
    context: Option<&ContextHandle>,
    hypotheses: *const Str,
    count: usize,
    job: Option<&JobHandle>,
    errors: *mut u32,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        partials_and_all_pairs()?;
        let list = borrow_all(hypotheses, count, "hypotheses")?;
        all_pairs(context, Hypotheses::Text(&list), count, job, errors)
    })
}

/// As `werscore_all_pairs`, for the caller's own tokens. Hypothesis k is `tokens` from `offsets[k]`
/// up to `offsets[k + 1]`, so there are `count + 1` offsets. They may not decrease or pass `length`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_all_pairs_tokens(
    context: Option<&ContextHandle>,
    tokens: *const Str,
    length: usize,
    offsets: *const u64,
    count: usize,
    job: Option<&JobHandle>,
    errors: *mut u32,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        partials_and_all_pairs()?;
        let tokens = borrow_all(tokens, length, "tokens")?;
        let packed = Packed::new(&tokens, offsets, count)?;
        let list = map(0..count, |item| packed.get(item))?;
        all_pairs(context, Hypotheses::Tokens(&list), count, job, errors)
    })
}

/// As `werscore_all_pairs_tokens`, for ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_all_pairs_ids(
    context: Option<&ContextHandle>,
    ids: *const i32,
    length: usize,
    offsets: *const u64,
    count: usize,
    job: Option<&JobHandle>,
    errors: *mut u32,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    // SAFETY: the header's rule on arrays.
    guard(error, || unsafe {
        partials_and_all_pairs()?;
        let packed = Packed::new(array(ids, length, "ids")?, offsets, count)?;
        let list = map(0..count, |item| packed.get(item))?;
        all_pairs(context, Hypotheses::Ids(&list), count, job, errors)
    })
}
