//! `--utterances`: one record for each utterance, for a spreadsheet or a script.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use csv::{QuoteStyle, WriterBuilder};
use serde::Serialize;
use werscore::{Counts, Metric};

use super::failure::Failure;
use super::html::System;
use super::terminal;

#[derive(Clone, Copy)]
pub enum Layout {
    Csv,
    Tsv,
    JsonLines,
}

impl Layout {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("tsv") => Ok(Self::Tsv),
            Some("jsonl") => Ok(Self::JsonLines),
            _ => Err(Failure::Message(format!(
                "--utterances {}: the name must end in .csv, .tsv or .jsonl",
                path.display()
            ))),
        }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    /// Only in a comparison.
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<&'a str>,
    id: Cow<'a, str>,
    fields: BTreeMap<&'a str, &'a str>,
    counts: Counts,
    reference: &'a str,
    hypothesis: &'a str,
}

/// The columns after the id and the fields.
const COLUMNS: [&str; 9] = [
    "reference_length",
    "hits",
    "substitutions",
    "deletions",
    "insertions",
    "errors",
    "error_rate",
    "reference",
    "hypothesis",
];

pub fn write(
    out: &mut impl Write,
    layout: Layout,
    systems: &[System<'_>],
    each: &[Vec<Counts>],
) -> io::Result<()> {
    let fields = systems
        .iter()
        .flat_map(|system| system.corpus.field_names());
    let fields: &BTreeSet<&str> = &fields.collect();
    let several = systems.len() > 1;
    let mut records = systems.iter().zip(each).flat_map(|(system, each)| {
        let corpus = system.corpus;
        let values = fields
            .iter()
            .filter_map(|&name| Some((name, corpus.values(name)?)));
        let values: Vec<_> = values.collect();
        each.iter().enumerate().map(move |(row, &counts)| Record {
            system: several.then_some(system.name),
            id: corpus.id(row),
            fields: values
                .iter()
                .map(|&(name, value)| (name, value(row)))
                .filter(|(_, value)| !value.is_empty())
                .collect(),
            counts,
            reference: corpus.row(row).reference,
            hypothesis: corpus.row(row).hypothesis.unwrap_or_default(),
        })
    });
    let (delimiter, quotes) = match layout {
        Layout::JsonLines => return records.try_for_each(|row| terminal::write_json(out, &row)),
        // Some spreadsheets split at semicolons too, which would start a cell inside bare text.
        Layout::Csv => (b',', QuoteStyle::NonNumeric),
        Layout::Tsv => (b'\t', QuoteStyle::Necessary),
    };
    let mut table = WriterBuilder::new()
        .delimiter(delimiter)
        .quote_style(quotes)
        .from_writer(out);
    let leading = if several {
        &["system", "id"][..]
    } else {
        &["id"]
    };
    let mut headings: Vec<String> = leading.iter().map(|&name| name.to_owned()).collect();
    headings.extend(fields.iter().map(|name| {
        let taken = leading.contains(name) || COLUMNS.contains(name);
        format!("{}{name}", if taken { "field:" } else { "" })
    }));
    headings.extend(COLUMNS.map(str::to_owned));
    write_row(&mut table, headings.iter().map(String::as_str))?;
    for record in records {
        let counts = record.counts;
        let figures = [
            counts.reference_length(),
            counts.hits,
            counts.substitutions,
            counts.deletions,
            counts.insertions,
            counts.errors(),
        ]
        .map(|count| count.to_string());
        let rate = counts.rate(Metric::ErrorRate);
        let rate = rate.map_or_else(String::new, |rate| rate.to_string());
        let value = |name| record.fields.get(name).copied().unwrap_or_default();
        let cells = (record.system.into_iter().chain([&*record.id]))
            .chain(fields.iter().map(value))
            .chain(figures.iter().map(String::as_str))
            .chain([&*rate, record.reference, record.hypothesis]);
        write_row(&mut table, cells)?;
    }
    table.flush()
}

fn write_row<'a>(
    table: &mut csv::Writer<impl Write>,
    cells: impl Iterator<Item = &'a str>,
) -> csv::Result<()> {
    for cell in cells {
        table.write_field(inert(cell).as_bytes())?;
    }
    table.write_record(None::<&[u8]>)
}

/// Puts an apostrophe before what a spreadsheet would run as a formula. A signed number is none.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
