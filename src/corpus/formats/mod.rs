//! One file for each format, and how a file's format is known: by its extension or how it begins.

mod binary;
mod clock;
mod ctm;
mod delimited;
#[cfg(feature = "tables")]
mod expansion;
mod header;
pub(super) mod json;
pub(super) mod kaldi;
mod lines;
mod nlp;
#[cfg(feature = "tables")]
mod parquet;
mod recogs;
mod rttm;
mod stm;
mod subtitles;
mod trn;
mod unread;
mod whisper_console;
mod whisper_table;
#[cfg(feature = "tables")]
mod xlsx;

use super::fault;
use super::file::{Encodings, RawFile, TextFile, split_extension};
use super::format::Format;
use super::nist::{COMMENTS, is_comment};
use super::options::ReadOptions;
use super::table::{Shape, Table};
use crate::Result;

/// How many lines a signature is looked for in.
const SAMPLE: usize = 20;

struct FormatReader {
    format: Format,
    /// In lower case.
    extensions: &'static [&'static str],
    /// Whether a file under another name is in this format. The first reader that says so has it.
    is_signed: fn(&TextFile) -> bool,
    read: fn(&TextFile, &ReadOptions) -> Result<Table>,
}

/// In the order in which a folder prefers them, when it has several files for one recording.
const READERS: &[FormatReader] = &[
    FormatReader {
        format: Format::Document,
        extensions: &["txt", "lab"],
        is_signed: |_| false,
        read: |file, _| lines::read_document(file),
    },
    FormatReader {
        format: Format::Kaldi,
        extensions: &[],
        is_signed: |_| false,
        read: |file, _| kaldi::read(file),
    },
    FormatReader {
        format: Format::Lines,
        extensions: &[],
        is_signed: |_| false,
        read: |file, _| lines::read(file),
    },
    FormatReader {
        format: Format::Vtt,
        extensions: &["vtt"],
        is_signed: subtitles::is_vtt,
        read: subtitles::read,
    },
    FormatReader {
        format: Format::Srt,
        extensions: &["srt", "sbv"],
        is_signed: subtitles::is_srt,
        read: subtitles::read,
    },
    FormatReader {
        format: Format::Nlp,
        extensions: &["nlp"],
        is_signed: nlp::is_signed,
        read: nlp::read,
    },
    FormatReader {
        format: Format::Recogs,
        extensions: &[],
        is_signed: recogs::is_signed,
        read: recogs::read,
    },
    FormatReader {
        format: Format::Rttm,
        extensions: &["rttm"],
        is_signed: rttm::is_signed,
        read: rttm::read,
    },
    FormatReader {
        format: Format::Console,
        extensions: &[],
        is_signed: whisper_console::is_signed,
        read: whisper_console::read,
    },
    FormatReader {
        format: Format::Seglst,
        extensions: &["seglst"],
        is_signed: json::seglst::is_signed,
        read: json::seglst::read,
    },
    FormatReader {
        format: Format::Json,
        extensions: &["json"],
        is_signed: |_| false,
        read: json::read,
    },
    FormatReader {
        format: Format::Jsonl,
        extensions: &["jsonl", "ndjson"],
        is_signed: json::is_signed,
        read: json::read,
    },
    FormatReader {
        format: Format::Stm,
        extensions: &["stm"],
        is_signed: stm::is_signed,
        read: stm::read,
    },
    FormatReader {
        format: Format::Ctm,
        extensions: &["ctm"],
        is_signed: ctm::is_signed,
        read: ctm::read,
    },
    FormatReader {
        format: Format::Trn,
        extensions: &["trn"],
        is_signed: trn::is_signed,
        read: trn::read,
    },
    FormatReader {
        format: Format::Csv,
        extensions: &["csv"],
        is_signed: |_| false,
        read: |file, options| delimited::read(file, ',', options),
    },
    FormatReader {
        format: Format::Tsv,
        extensions: &["tsv"],
        is_signed: |_| false,
        read: |file, options| delimited::read(file, '\t', options),
    },
    FormatReader {
        format: Format::Parquet,
        extensions: &["parquet"],
        is_signed: |_| false,
        read: |file, _| Err(binary::misnamed(file, Format::Parquet)),
    },
    FormatReader {
        format: Format::Xlsx,
        extensions: &["xlsx"],
        is_signed: |_| false,
        read: |file, _| Err(binary::misnamed(file, Format::Xlsx)),
    },
    // A log's name does not say what is in it.
    FormatReader {
        format: Format::Document,
        extensions: &["log"],
        is_signed: |_| false,
        read: |file, _| lines::read_document(file),
    },
];

/// What a file turned out to hold.
#[allow(clippy::large_enum_variant)] // One is made for a whole file.
pub(super) enum Contents {
    Table(Table),
    /// Text with no marks of a format. What it is, is decided beside the other side.
    Bare(TextFile),
}

/// Reads `file` in the `given` format, or else in the one that it shows.
pub(super) fn read(
    file: RawFile,
    given: Option<Format>,
    encodings: Encodings,
    options: &ReadOptions,
) -> Result<Contents> {
    if let Some(format) = binary::format(&file) {
        let table = binary::read(file, format, options)?;
        return expand_cells(table, options).map(Contents::Table);
    }
    unread::refuse(&file, given)?;
    let file = file.decode(encodings)?;
    let named = by_extension(&split_extension(&file.name).1).filter(|format| !format.is_bare());
    let format = match given.or(named) {
        None => by_content(&file, options)?,
        known => known,
    };
    Ok(match format {
        Some(format) => Contents::Table(read_as(&file, format, options)?),
        None => Contents::Bare(file),
    })
}

pub(super) fn read_as(file: &TextFile, format: Format, options: &ReadOptions) -> Result<Table> {
    let reader = READERS.iter().find(|reader| reader.format == format);
    let reader = reader.ok_or_else(|| fault(format!("{} is not a {format}", file.name)))?;
    let table = (reader.read)(file, options)?;
    if table.shape == Shape::Headed && table.len() == 0 {
        return Err(fault(format!("{} has no utterances", file.name)));
    }
    expand_cells(table, options)
}

/// Applies what means the same in a table of any format: lists of variants, and chunks.
pub(super) fn expand_cells(mut table: Table, options: &ReadOptions) -> Result<Table> {
    if table.shape != Shape::Headed {
        return Ok(table);
    }
    super::word_variants::rewrite(&mut table, options)?;
    json::chunks::merge(table, options)
}

/// Reads a file that can only be a table with a header.
pub(super) fn read_table(file: RawFile, options: &ReadOptions) -> Result<Table> {
    let encodings = Encodings {
        common: options.encoding,
        ..Encodings::default()
    };
    let is_named = by_extension(&split_extension(&file.name).1).is_some_and(|it| !it.is_bare());
    let file = match is_named {
        false => file.decode(encodings)?,
        true => match read(file, None, encodings, options)? {
            Contents::Table(table) => return Ok(table),
            Contents::Bare(file) => file,
        },
    };
    let format = match json::is_signed(&file) {
        true => Format::Jsonl,
        false => Format::Csv,
    };
    read_as(&file, format, options)
}

/// The format that `extension` names.
pub(super) fn by_extension(extension: &str) -> Option<Format> {
    preference(extension).map(|at| READERS[at].format)
}

/// Lower for an extension that a folder prefers. `None` if it names no format.
pub(super) fn preference(extension: &str) -> Option<usize> {
    (READERS.iter()).position(|reader| reader.extensions.contains(&extension))
}

/// `None` for bare text. What could be that or a table is an error: read as text, a table's ids and
/// column names would be scored as words.
fn by_content(file: &TextFile, options: &ReadOptions) -> Result<Option<Format>> {
    let signed = || READERS.iter().find(|reader| (reader.is_signed)(file));
    match (signed(), header::format(file, options)) {
        (Some(reader), Ok(Some(_))) if reader.format != Format::Trn => Ok(Some(reader.format)),
        (_, Ok(Some(table))) => Ok(Some(table)),
        (Some(reader), _) => Ok(Some(reader.format)),
        (None, unknown) => unknown,
    }
}

/// Whether `test` is true of most of the first lines that are neither blank nor NIST's comments.
/// A line that is not in the format is then an error.
fn most_lines(file: &TextFile, test: impl Fn(&str) -> bool) -> bool {
    let lines: Vec<&str> = first_lines(file).collect();
    lines.iter().filter(|line| test(line)).count() * 2 > lines.len()
}

fn first_lines(file: &TextFile) -> impl Iterator<Item = &str> {
    let is_row = |line: &&str| !(line.is_empty() || is_comment(line.as_bytes(), COMMENTS));
    file.lines().filter(is_row).take(SAMPLE)
}
