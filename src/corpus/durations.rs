//! Columns that hold a length of time.

use std::borrow::Cow;

use super::columns::{self, Names};
use super::fault;
use super::table::Table;
use crate::Result;

/// The seconds in each of `rows`, or an empty list if the table has no such column.
pub fn read(
    table: &Table,
    rows: impl Iterator<Item = Option<usize>>,
    named: Option<&str>,
    usual: &Names,
    option: &str,
) -> Result<Vec<Option<f64>>> {
    let column = match named {
        _ if columns::is_none(named) => None,
        Some(name) => table.column(name),
        None => table
            .usual_column(usual, None, option)?
            .or_else(|| leaderboard_time(table, usual)),
    };
    let Some(column) = column else {
        return Ok(Vec::new());
    };
    let name = &table.columns[column].name;
    let mut parts = name
        .rsplit(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty());
    let in_milliseconds = parts
        .next()
        .is_some_and(|unit| unit.eq_ignore_ascii_case("ms"))
        || name.ends_with("Ms");
    let per_second = if in_milliseconds { 1000.0 } else { 1.0 };
    let decimal_comma = table.cells(column).flatten().any(has_decimal_comma);
    let duration = |row: usize| {
        let cell = table.cell(row, column).unwrap_or_default();
        if ["", "-", "na", "n/a", "#n/a", "nan", "null", "none"]
            .iter()
            .any(|blank| cell.eq_ignore_ascii_case(blank))
        {
            return Ok(None);
        }
        let number = ungrouped(cell, decimal_comma).and_then(|cell| seconds(&cell));
        number
            .map(|number| Some(number / per_second))
            .ok_or_else(|| {
                fault(format!(
                    "{}: \"{name}\" is \"{cell}\", not a duration such as 1234.5 or 0:20:34.5",
                    table.place(row)
                ))
            })
    };
    rows.map(|row| row.map_or(Ok(None), duration)).collect()
}

/// Only in the Open ASR Leaderboard's manifests is `time` known to be the recogniser's.
fn leaderboard_time(table: &Table, usual: &Names) -> Option<usize> {
    let is_manifest = ["pred_text", "duration"]
        .iter()
        .all(|name| table.column(name).is_some());
    table
        .column("time")
        .filter(|_| is_manifest && usual == columns::PROCESSING_DURATION)
}

/// True of `2,5` and `1.204,250`. Not of `1,234`, which may be a thousand.
fn has_decimal_comma(cell: &str) -> bool {
    cell.split_once(',').is_some_and(|(whole, rest)| {
        !rest.contains([',', '.']) && (whole == "0" || whole.len() > 3 || rest.len() != 3)
    })
}

/// `cell` with a decimal point and no marks between thousands, or `None` if a mark could be either.
fn ungrouped(cell: &str, decimal_comma: bool) -> Option<Cow<'_, str>> {
    let (point, group) = if decimal_comma {
        (',', '.')
    } else {
        ('.', ',')
    };
    if cell
        .bytes()
        .all(|byte| byte.is_ascii_digit() || (byte == b'.' && !decimal_comma))
    {
        return Some(cell.into());
    }
    if cell.contains(group) && !cell.contains(point) {
        return None;
    }
    let digits = cell.chars().filter(|&c| c != group && !c.is_whitespace());
    Some(digits.map(|c| if c == point { '.' } else { c }).collect())
}

/// Seconds, or hours, minutes and seconds. `1:30` is refused: it could be minutes or hours.
fn seconds(text: &str) -> Option<f64> {
    let number = |part: &str| {
        part.parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && *number >= 0.0)
    };
    let mut parts = text.split(':');
    match [(); 4].map(|()| parts.next()) {
        [Some(seconds), None, ..] => number(seconds),
        [Some(hours), Some(minutes), Some(seconds), None] => {
            Some((number(hours)? * 60.0 + number(minutes)?) * 60.0 + number(seconds)?)
        }
        _ => None,
    }
}
