//! The text handle: normalised text, or a report.

use std::mem::MaybeUninit;

use serde::Serialize;

use super::context::{ContextHandle, open};
use super::error::{ErrorHandle, Status, create};
use super::view::{Str, Terminated};
use crate::{Result, json};

/// UTF-8 text that the library made. Immutable. Release it with `werscore_text_free`.
pub struct TextHandle(Terminated);

impl TextHandle {
    pub(super) fn new(text: String) -> Result<Self> {
        Terminated::new(text).map(Self)
    }

    pub(super) fn json(report: &impl Serialize) -> Result<Self> {
        Self::new(json::text(report)?)
    }
}

/// Gives `text` as the context's preset leaves it for scoring.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_normalize(
    context: Option<&ContextHandle>,
    text: Str,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        // SAFETY: the header's rule on arrays.
        let text = unsafe { text.bytes("text") }?;
        TextHandle::new(open(context)?.normalize(text)?)
    })
}

/// Gives each way to say `text` under `spoken`: a line for each of its parts, with a tab after each
/// reading of that part. The commonest comes first, and one with no word is empty. Under another
/// preset the only reading is the normalised text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_readings(
    context: Option<&ContextHandle>,
    text: Str,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        // SAFETY: the header's rule on arrays.
        let text = unsafe { text.bytes("text") }?;
        crate::features::readings()?;
        let mut lines = String::new();
        for readings in open(context)?.readings(text)? {
            lines.try_reserve(
                readings
                    .iter()
                    .map(|reading| reading.len() + 1)
                    .sum::<usize>()
                    + 1,
            )?;
            lines.extend(
                readings
                    .iter()
                    .flat_map(|reading| [reading, "\t"])
                    .chain(["\n"]),
            );
        }
        TextHandle::new(lines)
    })
}

/// The bytes of a text. Borrowed from `text`.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_text_view(text: Option<&TextHandle>) -> Str {
    text.map_or(Str::EMPTY, |text| text.0.view())
}

/// Releases a text.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_text_free(text: Option<Box<TextHandle>>) {
    drop(text);
}
