//! `--utterances`: one record for each utterance or reference segment, for a spreadsheet or a script.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use csv::{QuoteStyle, WriterBuilder};
use serde::Serialize;
use werscore::corpus::Corpus;
use werscore::render::{Page, for_spreadsheet};
use werscore::{Context, Counts, Metric};

use super::failure::Failure;
use super::terminal;

#[derive(Clone, Copy)]
pub enum TableFormat {
    Csv,
    Tsv,
    JsonLines,
}

impl TableFormat {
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
    id: &'a str,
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

/// The field that names a segment's recording, unless the input has one of this name.
const RECORDING: &str = "recording";

/// Gives `write` each record of one system, whose rows have the counts `each`.
fn each_record(
    context: &Context,
    system: Option<&str>,
    corpus: &Corpus,
    each: &[Counts],
    write: &mut dyn FnMut(&Record<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let names = corpus.field_names().into_iter();
    let values: Vec<_> = names
        .filter_map(|name| Some((name, corpus.values(name)?)))
        .collect();
    let is_segmented = corpus.is_segmented();
    let has_value = |(_, value): &(&str, &str)| !value.is_empty();
    for (row, &counts) in each.iter().enumerate() {
        let (id, texts) = (corpus.id(row), corpus.row(row));
        let fields = values.iter().map(|&(name, value)| (name, value(row)));
        let mut whole = Record {
            system,
            id: &id,
            fields: fields.filter(has_value).collect(),
            counts,
            reference: texts.reference,
            hypothesis: texts.hypothesis.unwrap_or_default(),
        };
        let mut segments = Vec::new();
        if is_segmented {
            whole.fields.entry(RECORDING).or_insert(&id);
            segments = corpus.score_segments(context, row, None)?;
        }
        if segments.is_empty() {
            write(&whole)?;
        }
        for segment in segments {
            let mut fields = whole.fields.clone();
            fields.extend(segment.fields.into_iter().filter(has_value));
            write(&Record {
                system,
                id: &segment.id,
                fields,
                counts: segment.counts,
                reference: segment.reference,
                hypothesis: segment.hypothesis,
            })?;
        }
    }
    Ok(())
}

pub fn write(
    out: &mut impl Write,
    layout: TableFormat,
    context: &Context,
    Page {
        systems, corpora, ..
    }: &Page<'_>,
    each: &[Vec<Counts>],
) -> Result<(), Failure> {
    let mut fields = BTreeSet::new();
    for corpus in *corpora {
        fields.extend(corpus.field_names());
        if corpus.is_segmented() {
            fields.insert(RECORDING);
            fields.extend(corpus.segment_field_names());
        }
    }
    let several = systems.len() > 1;
    let write_all = |write: &mut dyn FnMut(&Record<'_>) -> Result<(), Failure>| {
        each.iter().enumerate().try_for_each(|(at, each)| {
            let name = several.then_some(systems[at].name);
            each_record(context, name, corpora[at], each, write)
        })
    };
    let (delimiter, quotes) = match layout {
        TableFormat::JsonLines => return write_all(&mut |row| Ok(terminal::write_json(out, row)?)),
        // Some spreadsheets split at semicolons too, which would start a cell inside bare text.
        TableFormat::Csv => (b',', QuoteStyle::NonNumeric),
        TableFormat::Tsv => (b'\t', QuoteStyle::Necessary),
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
    write_all(&mut |record| {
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
        let cells = (record.system.into_iter().chain([record.id]))
            .chain(fields.iter().map(value))
            .chain(figures.iter().map(String::as_str))
            .chain([&*rate, record.reference, record.hypothesis]);
        Ok(write_row(&mut table, cells)?)
    })?;
    Ok(table.flush()?)
}

fn write_row<'a>(
    table: &mut csv::Writer<impl Write>,
    cells: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    for cell in cells {
        table.write_field(for_spreadsheet(cell).as_bytes())?;
    }
    Ok(table.write_record(None::<&[u8]>)?)
}
