//! The tables of a report: languages, slices and error lists.

use super::columns::visible;
use super::figures::{interval, interval_heading, percent};
use super::{Sheet, Table};
use crate::{Counts, ErrorLists, RemovedTag, Report, Uncertainty};

/// What the slice of the utterances that lack a field is called.
pub(super) const NO_VALUE: &str = "(none)";

/// A slice or a language.
struct Part<'a> {
    name: Option<&'a str>,
    metric: &'a str,
    counts: Counts,
    rate: Option<f64>,
    uncertainty: &'a Uncertainty,
}

pub(super) fn add_languages(report: &Report, sheet: &mut Sheet) {
    let parts = report.languages.iter().map(|language| Part {
        name: language.lang.as_deref(),
        metric: &language.metric,
        counts: language.counts,
        rate: language.rate,
        uncertainty: &language.uncertainty,
    });
    add_parts(report, "Language", &parts.collect::<Vec<_>>(), sheet);
}

pub(super) fn add_slices(report: &Report, sheet: &mut Sheet) {
    for (field, slices) in &report.slices {
        let parts = slices.iter().map(|slice| Part {
            name: slice.value.as_deref(),
            metric: &slice.metric,
            counts: slice.counts,
            rate: slice.rate,
            uncertainty: &slice.uncertainty,
        });
        add_parts(report, field, &parts.collect::<Vec<_>>(), sheet);
    }
}

/// The rates are headed by the headline's name, unless some go by another.
fn add_parts(report: &Report, title: &str, parts: &[Part<'_>], sheet: &mut Sheet) {
    let differ = parts.iter().any(|part| part.metric != report.metric);
    let (metric, rate) = match differ {
        true => (Some("Metric"), "Rate"),
        false => (None, &*report.metric),
    };
    let heading = interval_heading(report.analysis.confidence);
    let headings = [title, "Utterances", "Reference", "Errors"].into_iter();
    let mut table = Table::new(1, headings.chain(metric).chain([rate, &*heading]));
    for part in parts {
        let mut row = vec![
            part.name.unwrap_or(NO_VALUE).to_owned(),
            part.counts.utterances.to_string(),
            part.counts.reference_length().to_string(),
            part.counts.errors().to_string(),
        ];
        row.extend(differ.then(|| part.metric.to_owned()));
        row.extend([percent(part.rate), interval(part.uncertainty)]);
        table.push(row);
    }
    sheet.table(table);
    add_methods(report, parts.iter().map(|part| part.uncertainty), sheet);
}

/// Counts with their labels, and under the last of them what went as a tag.
pub(super) fn figures<'a>(
    counts: impl Iterator<Item = (&'a str, u64)>,
    tags: &[RemovedTag],
) -> Table {
    let mut table = Table::of_figures();
    for (label, count) in counts {
        table.push([label, &count.to_string()]);
    }
    for RemovedTag { tag, count, .. } in tags {
        table.push([format!("  {tag}"), count.to_string()]);
    }
    table
}

/// Says, under a table of slices, what their intervals resampled and why some have none.
pub(super) fn add_methods<'a>(
    report: &Report,
    slices: impl Iterator<Item = &'a Uncertainty>,
    sheet: &mut Sheet,
) {
    let (with, without): (Vec<_>, Vec<_>) = slices.partition(|slice| slice.interval.is_some());
    let mut fields: Vec<&str> = with.iter().map(|slice| &*slice.by).collect();
    fields.sort_unstable();
    fields.dedup();
    if !fields.is_empty() {
        let fields = fields.join(" or ");
        sheet.line(format!("Intervals resampled by {fields}."));
    }
    let largest = without.iter().max_by_key(|slice| slice.blocks);
    if let Some(reason) = largest.and_then(|slice| slice.reason.as_deref())
        && report.analysis.draws > 0
    {
        let (count, all) = (without.len(), with.len() + without.len());
        sheet.line(format!(
            "No interval for {count} of {all}. For the largest, {reason}."
        ));
    }
}

pub(super) fn add_error_lists(lists: &ErrorLists, top: usize, sheet: &mut Sheet) {
    for (headings, confusions) in [
        (["Substituted", "By", "Times"], &lists.substitutions),
        (["Deleted", "", "Times"], &lists.deletions),
        (["", "Inserted", "Times"], &lists.insertions),
        (["Whole phrase", "Heard as", "Times"], &lists.phrases),
    ] {
        let mut table = Table::new(2, headings);
        for error in confusions.iter().take(top) {
            let count = error.count.to_string();
            table.push([
                visible(&error.reference),
                visible(&error.hypothesis),
                count.into(),
            ]);
        }
        sheet.table(table);
    }

    let mut worst = Table::new(1, ["Worst utterances", "Reference", "Errors"]);
    for utterance in lists.worst_utterances.iter().take(top) {
        worst.push([
            &utterance.id,
            &utterance.counts.reference_length().to_string(),
            &utterance.counts.errors().to_string(),
        ]);
    }
    sheet.table(worst);

    for (title, excerpts) in [
        ("Runs of insertions", &lists.insertion_runs),
        ("Runs of deletions", &lists.deletion_runs),
        ("Output on silent clips", &lists.silent_clips),
    ] {
        let title = format!("{title} ({})", excerpts.count);
        let mut table = Table::new(3, [&*title, "Tokens", "Text"]);
        for excerpt in excerpts.longest.iter().take(top) {
            table.push([&excerpt.id, &excerpt.tokens.to_string(), &excerpt.text]);
        }
        sheet.table(table);
    }
}
