//! Excel's workbooks. A sheet is written out as TSV, a line for each row, so that titles, empty rows
//! and totals follow the rules of any other table.

use std::io::{Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};
use zip::ZipArchive;

use super::delimited;
use super::expansion::Expansion;
use super::header::{self, Header};
use crate::corpus::table::{MAX_COLUMNS, Table};
use crate::corpus::{Format, ReadOptions, TextFile, columns, fault};
use crate::{Error, Result};

/// The most that Excel itself has.
const MAX_ROWS: u32 = 1 << 20;

struct Workbook<'a> {
    name: &'a str,
    xlsx: Xlsx<Cursor<&'a [u8]>>,
    expansion: Expansion<'a>,
}

/// A cell that is not blank.
struct Cell {
    row: u32,
    column: u32,
    text: String,
    /// What it holds, if the spreadsheet has replaced what was typed.
    converted: Option<&'static str>,
}

pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Table> {
    check_size(name, bytes)?;
    let expansion = Expansion::of(name, bytes);
    let load = || {
        let xlsx = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
        choose_sheet(
            &mut Workbook {
                name,
                xlsx,
                expansion,
            },
            options.rows_key.as_deref(),
        )
    };
    let cells = catch_unwind(AssertUnwindSafe(load))
        .unwrap_or_else(|_| Err(damaged(name, "a sheet cannot be decoded")))?;
    let sheet = TextFile {
        name: name.to_owned(),
        text: tsv(&cells, expansion)?.into(),
    };
    let header = Header {
        delimiter: '\t',
        ..header::require(&sheet, options, '\t')?
    };
    refuse_converted_text(name, &cells, sheet.line_of(header.line), options)?;
    let mut table = delimited::read_below(&sheet, header, options)?;
    (table.format, table.row_format) = (Format::Xlsx, Format::Xlsx);
    Ok(table)
}

fn damaged(name: &str, why: impl ToString) -> Error {
    fault(format!(
        "{name} is not a whole xlsx file: {}",
        why.to_string()
    ))
}

/// Adds up the sizes that the parts declare, then holds each part to its word.
fn check_size(name: &str, bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut expansion = Expansion::of(name, bytes);
    for index in 0..archive.len() {
        let part = archive
            .by_index(index)
            .map_err(|error| damaged(name, error))?;
        let size = part.size();
        expansion.add_bytes(size)?;
        let unpacked = std::io::copy(&mut part.take(size + 1), &mut std::io::sink());
        if unpacked.map_err(|error| damaged(name, error))? != size {
            return Err(damaged(name, "a part is not of the size that it declares"));
        }
    }
    Ok(())
}

/// The cells of the sheet that is `named`, or of the only visible one that has any.
fn choose_sheet(book: &mut Workbook<'_>, named: Option<&str>) -> Result<Vec<Cell>> {
    let name = book.name;
    let mut sheets = book.xlsx.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(named) = named {
        let sheet = sheets
            .iter()
            .find(|sheet| sheet.name.eq_ignore_ascii_case(named));
        let Some(sheet) = sheet else {
            let names: Vec<&str> = sheets.iter().map(|sheet| &*sheet.name).collect();
            return Err(fault(format!(
                "{name} has no sheet {named:?}; it has {names:?}"
            )));
        };
        return cells(book, &sheet.name, usize::MAX);
    }
    let mut filled = Vec::new();
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible)
    {
        if !cells(book, &sheet.name, 1)?.is_empty() {
            filled.push(&*sheet.name);
        }
    }
    match filled[..] {
        [] => Ok(Vec::new()),
        [only] => cells(book, only, usize::MAX),
        _ => Err(fault(format!(
            "{name} has data in the sheets {filled:?}; name the one to score with `rows_key`"
        ))),
    }
}

/// The first `most` cells of a sheet. They are streamed, as a grid would be as large as the sheet's
/// farthest cell.
fn cells(book: &mut Workbook<'_>, sheet: &str, most: usize) -> Result<Vec<Cell>> {
    let (name, mut expansion) = (book.name, book.expansion);
    let damaged = |error: XlsxError| damaged(name, error);
    let mut reader = book.xlsx.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut cells, mut has_empty_cells) = (Vec::new(), false);
    while cells.len() < most
        && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)?
    {
        let (row, column) = cell.get_position();
        let formatted = is_formatted(reader.styles().get(style)).then_some("a formatted number");
        let (text, converted) = match cell.get_value() {
            DataRef::Empty => {
                has_empty_cells = true;
                continue;
            }
            DataRef::String(text) => (text.clone(), None),
            DataRef::SharedString(text) => (text.to_string(), None),
            DataRef::Bool(value) => (value.to_string().to_uppercase(), None),
            DataRef::Int(number) => (number.to_string(), formatted),
            DataRef::Float(number) => (number.to_string(), formatted),
            DataRef::DateTime(time) => (date_text(time), Some("a date or time")),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                (text.clone(), Some("a date or time"))
            }
            DataRef::Error(error) => (error.to_string(), Some("a formula's error")),
        };
        expansion.add_bytes(text.len() as u64)?;
        if !text.trim().is_empty() {
            cells.push(Cell {
                row,
                column,
                text,
                converted,
            });
        }
    }
    drop(reader);
    // Scripts write formulas with no result, which look empty. One reader cannot give both styles and formulas.
    if has_empty_cells {
        let mut reader = book.xlsx.worksheet_cells_reader(sheet).map_err(damaged)?;
        while cells.len() < most
            && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)?
        {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                let (row, column) = cell.pos;
                let converted = Some("a formula with no result");
                cells.push(Cell {
                    row,
                    column,
                    text: String::new(),
                    converted,
                });
            }
        }
    }
    if let Some(far) = cells
        .iter()
        .find(|cell| cell.column as usize >= MAX_COLUMNS || cell.row >= MAX_ROWS)
    {
        return Err(fault(format!(
            "{name}: cell {} is past the limit of {MAX_COLUMNS} columns and {MAX_ROWS} rows",
            address(far.row, far.column)
        )));
    }
    cells.sort_by_key(|cell| (cell.row, cell.column));
    Ok(cells)
}

/// Whether a number is shown otherwise than it is stored, as 0.05 is in `5%`.
fn is_formatted(style: Option<&Style>) -> bool {
    let format = style.and_then(|style| style.number_format.as_ref());
    format.is_some_and(|format| {
        !["general", "@", "0", ""].contains(&&*format.format_code.to_lowercase())
    })
}

/// A date as ISO 8601 has it, and a time with no date in seconds.
fn date_text(time: &ExcelDateTime) -> String {
    if time.is_duration() || time.as_f64() < 1.0 {
        return ((time.as_f64() * 86_400_000.0).round() / 1000.0).to_string();
    }
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

fn tsv(cells: &[Cell], mut expansion: Expansion<'_>) -> Result<String> {
    let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    let right = cells.iter().map(|cell| cell.column).max().unwrap_or(0);
    let rows = || cells.chunk_by(|a, b| a.row == b.row);
    expansion.add_cells(rows().count() as u64 * u64::from(right - left + 1))?;
    let (mut text, mut line) = (String::new(), 0);
    for row in rows() {
        text.extend((line..row[0].row).map(|_| '\n'));
        line = row[0].row;
        let mut column = left;
        for cell in row {
            text.extend((column..cell.column).map(|_| '\t'));
            column = cell.column;
            let flat = cell.text.replace(['\t', '\n', '\r', '\0'], " ");
            if flat.contains('"') {
                text.extend(["\"", &flat.replace('"', "\"\""), "\""]);
            } else {
                text.push_str(&flat);
            }
        }
        text.extend((column..right).map(|_| '\t'));
    }
    Ok(text)
}

/// A transcript of `3/4` or `5%` is stored as 45720 or 0.05, and its words cannot be had back.
fn refuse_converted_text(
    name: &str,
    cells: &[Cell],
    header_line: usize,
    options: &ReadOptions,
) -> Result<()> {
    let line = |cell: &Cell| cell.row as usize + 1;
    let header = cells.iter().filter(|cell| line(cell) == header_line);
    let texts = header.filter(|cell| columns::is_text(&columns::key(&cell.text), options));
    let texts: Vec<u32> = texts.map(|cell| cell.column).collect();
    for cell in cells.iter().filter(|cell| line(cell) > header_line) {
        if let Some(what) = cell.converted.filter(|_| texts.contains(&cell.column)) {
            return Err(fault(format!(
                "{name}: cell {} holds {what}, not words; format the column as text, and enter them again",
                address(cell.row, cell.column)
            )));
        }
    }
    Ok(())
}

/// `B7`, from the row and column counted from 0.
fn address(row: u32, column: u32) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places
        .map(|rest| char::from(b'A' + (rest % 26) as u8))
        .collect();
    format!(
        "{}{}",
        String::from_iter(letters.iter().rev()),
        u64::from(row) + 1
    )
}
