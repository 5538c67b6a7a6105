//! Rates from counts.

use std::mem::MaybeUninit;

use super::error::{ErrorHandle, Status, guard};
use super::view::{invalid, required};
use crate::{Counts, Metric};

/// Computes a rate as a fraction: 0.25 is 25%. `metric` is a `werscore_metric`.
/// An undefined rate, such as the error rate of an empty reference, is NaN and no failure.
/// For a corpus, add the counts field by field and take the rate of the sum.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_rate(
    counts: Option<&Counts>,
    metric: u32,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<ErrorHandle>>>>,
) -> Status {
    guard(error, || {
        let known = Metric::ALL.into_iter().find(|&m| m as u32 == metric);
        let known = known.ok_or_else(|| invalid(format_args!("unknown metric {metric}")))?;
        let counts = required(counts, "counts")?;
        // Their sums would overflow. No corpus is so large, but a negative number cast to unsigned is.
        let bits = counts.hits | counts.substitutions | counts.deletions | counts.insertions;
        if bits >> 62 != 0 {
            return Err(invalid(format_args!("a count is negative, or past 2^62")));
        }
        let rate = counts.rate(known);
        required(out, "out")?.write(rate.unwrap_or(f64::NAN));
        Ok(())
    })
}
