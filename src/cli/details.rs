//! The tables of a report: slices, keywords and error lists.

use std::io::{self, Write};

use werscore::{ErrorLists, KeywordScores, RemovedTag, Report, Uncertainty};

use super::rates::{interval, interval_heading, percent};
use super::table::Table;
use super::terminal;

/// What the slice of the utterances that lack a field is called.
pub const NO_VALUE: &str = "(none)";

pub fn write_slices(report: &Report, out: &mut impl Write) -> io::Result<()> {
    for (field, slices) in &report.slices {
        let heading = interval_heading(report);
        let headings = [field, "Utterances", "Reference", "Errors", &report.metric];
        let mut table = Table::new(1, headings.into_iter().chain([&*heading]));
        for slice in slices {
            table.push([
                slice.value.as_deref().unwrap_or(NO_VALUE),
                &slice.counts.utterances.to_string(),
                &slice.counts.reference_length().to_string(),
                &slice.counts.errors().to_string(),
                &percent(slice.rate),
                &interval(&slice.uncertainty),
            ]);
        }
        table.write(out)?;
        write_methods(report, slices.iter().map(|slice| &slice.uncertainty), out)?;
    }
    Ok(())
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

pub fn write_error_lists(lists: &ErrorLists, out: &mut impl Write) -> io::Result<()> {
    for (headings, confusions) in [
        (["Substituted", "By", "Times"], &lists.substitutions),
        (["Deleted", "", "Times"], &lists.deletions),
        (["", "Inserted", "Times"], &lists.insertions),
    ] {
        let mut table = Table::new(2, headings);
        for error in confusions {
            let count = error.count.to_string();
            table.push([token(&error.reference), token(&error.hypothesis), &count]);
        }
        table.write(out)?;
    }

    let mut worst = Table::new(1, ["Worst utterances", "Reference", "Errors"]);
    for utterance in &lists.worst_utterances {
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
        for excerpt in &excerpts.longest {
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
