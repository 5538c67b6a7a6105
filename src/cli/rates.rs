//! Rates and their intervals, in words.

use std::io::{self, Write};

use werscore::{Report, Uncertainty};

use super::terminal;

pub fn percent(rate: Option<f64>) -> String {
    match rate {
        Some(rate) => format!("{:.2}%", rate * 100.0),
        None => "undefined".to_owned(),
    }
}

/// Says how a rate can pass 100%, if one of `rates` does.
pub fn explain_excess(
    rates: impl IntoIterator<Item = Option<f64>>,
    out: &mut impl Write,
) -> io::Result<()> {
    if rates.into_iter().flatten().any(|rate| rate > 1.0) {
        writeln!(
            out,
            "A rate is above 100% when errors outnumber the reference's tokens, as insertions can."
        )?;
    }
    Ok(())
}

/// The report's own rate, and those of its slices.
pub fn rates(report: &Report) -> impl Iterator<Item = Option<f64>> {
    let slices = report.slices.values().flatten();
    slices.map(|slice| slice.rate).chain([report.rate])
}

/// The interval of a rate, or nothing.
pub fn interval(uncertainty: &Uncertainty) -> String {
    uncertainty.interval.map_or_else(String::new, |interval| {
        let (low, high) = (interval.low * 100.0, interval.high * 100.0);
        format!("{low:.2} to {high:.2}%")
    })
}

/// Such as `95% interval`.
pub fn interval_heading(report: &Report) -> String {
    // Rounding drops the binary noise of a product such as 0.57 * 100.
    let level = (report.analysis.confidence * 1e8).round() / 1e6;
    format!("{level}% interval")
}

/// What was resampled, or why nothing was.
pub fn method(uncertainty: &Uncertainty) -> String {
    let Uncertainty { by, blocks, .. } = uncertainty;
    let text = match &uncertainty.reason {
        Some(reason) => format!("No interval: {reason}"),
        None => format!("resampled by {by} ({blocks} blocks)"),
    };
    terminal::escape(&text).into_owned()
}
