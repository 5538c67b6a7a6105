//! The baseline check: two reports in, a sentence out.

use std::mem::MaybeUninit;

use super::error::{ErrorHandle, Status, create};
use super::text::TextHandle;
use super::view::Str;
use crate::features::reports;
use crate::{Error, Report};

/// Checks the report of one system against a stored one, which an earlier version may have made.
/// Gives empty text if the headline rate did not rise, and otherwise a sentence with both rates.
/// A baseline with another signature, test set or languages gives
/// `WERSCORE_STATUS_INVALID_ARGUMENT`, and the message says what differs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn werscore_check_baseline(
    report_json: Str,
    baseline_json: Str,
    out: Option<&mut MaybeUninit<Option<Box<TextHandle>>>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    create(out, error, || {
        reports()?;
        let read = |json: Str, name: &str| {
            // SAFETY: the header's rule on arrays.
            let stored = unsafe { json.text(name) }.and_then(Report::from_json);
            stored.map_err(|error| Error::new(error.kind(), format!("{name}: {error}")))
        };
        let report = read(report_json, "the report")?;
        let rise = report.check_baseline(&read(baseline_json, "the baseline")?.into())?;
        TextHandle::new(rise.unwrap_or_default())
    })
}
