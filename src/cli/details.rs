//! The tables of a report: languages, slices, keywords and error lists.

use std::io::{self, Write};

use werscore::{Counts, ErrorLists, KeywordScores, RemovedTag, Report, Uncertainty};

use super::rates::{interval, interval_heading, percent};
use super::table::Table;
use super::terminal;

/// What the slice of the utterances that lack a field is called.
pub const NO_VALUE: &str = "(none)";

/// A slice or a language.
struct Part<'a> {
    name: Option<&'a str>,
    metric: &'a str,
    counts: Counts,
    rate: Option<f64>,
    uncertainty: &'a Uncertainty,
}

pub fn write_languages(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let parts = report.languages.iter().map(|language| Part {
        name: language.lang.as_deref(),
        metric: &language.metric,
        counts: language.counts,
        rate: language.rate,
        uncertainty: &language.uncertainty,
    });
    write_parts(report, "Language", &parts.collect::<Vec<_>>(), out)
}

pub fn write_slices(report: &Report, out: &mut impl Write) -> io::Result<()> {
    for (field, slices) in &report.slices {
        let parts = slices.iter().map(|slice| Part {
            name: slice.value.as_deref(),
            metric: &slice.metric,
            counts: slice.counts,
            rate: slice.rate,
            uncertainty: &slice.uncertainty,
        });
        write_parts(report, field, &parts.collect::<Vec<_>>(), out)?;
    }
    Ok(())
}

/// The rates are headed by the headline's name, unless some go by another.
fn write_parts(
    report: &Report,
    title: &str,
    parts: &[Part<'_>],
    out: &mut impl Write,
) -> io::Result<()> {
    let differ = parts.iter().any(|part| part.metric != report.metric);
    let (metric, rate) = match differ {
        true => (Some("Metric"), "Rate"),
        false => (None, &*report.metric),
    };
    let heading = interval_heading(report);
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
    table.write(out)?;
    write_methods(report, parts.iter().map(|part| part.uncertainty), out)
}

/// Shows what went as a tag, under the count of them.
pub fn write_tags(tags: &[RemovedTag], out: &mut impl Write) -> io::Result<()> {
    for RemovedTag { tag, count, .. } in tags {
        writeln!(out, "  {:<22} {count:>10}", terminal::escape(tag))?;
    }
    Ok(())
}

/// Says, under a table of slices, what their intervals resampled and why some have none.
pub fn write_methods<'a>(
    report: &Report,
    slices: impl Iterator<Item = &'a Uncertainty>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (with, without): (Vec<_>, Vec<_>) = slices.partition(|slice| slice.interval.is_some());
    let mut fields: Vec<&str> = with.iter().map(|slice| &*slice.by).collect();
    fields.sort_unstable();
    fields.dedup();
    if !fields.is_empty() {
        let fields = fields.join(" or ");
        writeln!(out, "Intervals resampled by {}.", terminal::escape(&fields))?;
    }
    let largest = without.iter().max_by_key(|slice| slice.blocks);
    if let Some(reason) = largest.and_then(|slice| slice.reason.as_deref())
        && report.analysis.draws > 0
    {
        let (count, all) = (without.len(), with.len() + without.len());
        let reason = terminal::escape(reason);
        writeln!(
            out,
            "No interval for {count} of {all}. For the largest, {reason}."
        )?;
    }
    Ok(())
}

pub fn keyword_headings(title: &str, report: &Report) -> [String; 8] {
    let rate = if report.metric == "CER" { "CER" } else { "WER" };
    [
        title,
        "In reference",
        "Error rate",
        "Precision",
        "Recall",
        "F1",
        &format!("B-{rate}"),
        &format!("U-{rate}"),
    ]
    .map(str::to_owned)
}

pub fn keyword_row(label: &str, scores: &KeywordScores) -> [String; 8] {
    [
        label.to_owned(),
        scores.in_reference.to_string(),
        percent(scores.error_rate),
        percent(scores.precision),
        percent(scores.recall),
        percent(scores.f1),
        percent(scores.biased.error_rate),
        percent(scores.unbiased.error_rate),
    ]
}

/// Makes a token visible even if it is a space.
pub fn token(text: &str) -> &str {
    if text == " " { "␣" } else { text }
}

pub fn write_error_lists(lists: &ErrorLists, top: usize, out: &mut impl Write) -> io::Result<()> {
    for (headings, confusions) in [
        (["Substituted", "By", "Times"], &lists.substitutions),
        (["Deleted", "", "Times"], &lists.deletions),
        (["", "Inserted", "Times"], &lists.insertions),
    ] {
        let mut table = Table::new(2, headings);
        for error in confusions.iter().take(top) {
            let count = error.count.to_string();
            table.push([token(&error.reference), token(&error.hypothesis), &count]);
        }
        table.write(out)?;
    }

    let mut worst = Table::new(1, ["Worst utterances", "Reference", "Errors"]);
    for utterance in lists.worst_utterances.iter().take(top) {
        worst.push([
            &utterance.id,
            &utterance.counts.reference_length().to_string(),
            &utterance.counts.errors().to_string(),
        ]);
    }
    worst.write(out)?;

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
        table.write(out)?;
    }
    Ok(())
}

pub fn write_emptied_keywords(report: &Report, out: &mut impl Write) -> io::Result<()> {
    if report.emptied_keywords.is_empty() {
        return Ok(());
    }
    let keywords = report.emptied_keywords.join("  ");
    let keywords = terminal::escape(&keywords);
    writeln!(
        out,
        "\nKeywords that normalise to nothing, so never match: {keywords}"
    )
}
