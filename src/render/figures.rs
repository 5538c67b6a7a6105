//! Rates, intervals and p-values, in words.

use super::Sheet;
use crate::{Change, Report, Uncertainty};

/// How a rate can pass 100%.
const EXCESS: &str =
    "A rate is above 100% when errors outnumber the reference's tokens, as insertions can.";

/// Such as `12.90%`, or `undefined`.
pub fn percent(rate: Option<f64>) -> String {
    match rate {
        Some(rate) => format!("{:.2}%", rate * 100.0),
        None => "undefined".to_owned(),
    }
}

impl Sheet {
    /// A paragraph with one rate, by its `name`.
    pub fn of_rate(name: &str, rate: Option<f64>) -> Self {
        let mut sheet = Self::default();
        sheet.line(format!("{name} {}", percent(rate)));
        sheet.explain_excess([rate]);
        sheet.gap();
        sheet
    }

    /// Says how a rate can pass 100%, if one of `rates` does.
    pub(super) fn explain_excess(&mut self, rates: impl IntoIterator<Item = Option<f64>>) {
        if rates.into_iter().flatten().any(|rate| rate > 1.0) {
            self.line(EXCESS);
        }
    }
}

/// The report's own rate, and those of its slices.
pub(super) fn rates(report: &Report) -> impl Iterator<Item = Option<f64>> {
    let slices = report.slices.values().flatten();
    slices.map(|slice| slice.rate).chain([report.rate])
}

/// The interval of a rate, or nothing.
pub(super) fn interval(uncertainty: &Uncertainty) -> String {
    uncertainty.interval.map_or_else(String::new, |interval| {
        let (low, high) = (interval.low * 100.0, interval.high * 100.0);
        format!("{low:.2} to {high:.2}%")
    })
}

/// Such as `95% interval`.
pub(super) fn interval_heading(confidence: f64) -> String {
    // Rounding drops the binary noise of a product such as 0.57 * 100.
    format!("{}% interval", (confidence * 1e8).round() / 1e6)
}

/// What was resampled, or why nothing was.
pub(super) fn method(uncertainty: &Uncertainty) -> String {
    let Uncertainty { by, blocks, .. } = uncertainty;
    match &uncertainty.reason {
        Some(reason) => format!("No interval: {reason}"),
        None => format!("resampled by {by} ({blocks} blocks)"),
    }
}

/// The interval of a change in points, or nothing.
pub(super) fn change_interval(change: &Change) -> String {
    let interval = change.uncertainty.interval;
    interval.map_or_else(String::new, |interval| {
        let (low, high) = (interval.low * 100.0, interval.high * 100.0);
        format!("{low:+.2} to {high:+.2}")
    })
}

/// A change's points, interval, p-value and verdict. Each is empty if it is not known.
pub(super) fn change_cells(change: Option<&Change>, confidence: f64) -> [String; 4] {
    let cells = change.map(|change| {
        [
            change.difference.map(|by| format!("{:+.2}", by * 100.0)),
            Some(change_interval(change)),
            change.p_value.map(|p| p_value(p, 1.0 - confidence)),
            change.verdict.map(|verdict| verdict.name().to_owned()),
        ]
    });
    cells.unwrap_or_default().map(Option::unwrap_or_default)
}

/// A p-value, with enough decimals to show on which side of `level` it lies.
pub(super) fn p_value(p: f64, level: f64) -> String {
    if p < level.min(0.001) {
        return "<0.001".to_owned();
    }
    let is_clear = |text: &String| {
        let shown = text.parse().unwrap_or(p);
        shown == p || shown > 0.0 && 2.0 * (shown - p).abs() < (p - level).abs()
    };
    let mut texts = (3..17).map(|decimals| format!("{p:.decimals$}"));
    texts.find(is_clear).unwrap_or_else(|| p.to_string())
}

#[test]
fn a_printed_p_value_stays_on_its_side_of_the_level() {
    for (p, level, text) in [
        (0.125, 0.05, "0.125"),
        (0.03125, 0.05, "0.031"),
        (0.0504, 0.05, "0.0504"),
        (0.0496, 0.05, "0.0496"),
        (0.0009, 0.001, "<0.001"),
        (0.0012, 0.001, "0.0012"),
        (0.0004, 0.0001, "0.0004"),
    ] {
        assert_eq!(p_value(p, level), text);
    }
}

/// Such as `1 utterance` or `20 utterances`.
pub(super) fn utterances(count: u64) -> String {
    format!("{count} utterance{}", if count == 1 { "" } else { "s" })
}
