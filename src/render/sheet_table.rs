//! A table, and how each style writes it. Every cell is escaped, so it may hold users' text.

use std::iter::once;

use csv::{QuoteStyle, WriterBuilder};
use unicode_width::UnicodeWidthStr;

use super::escape::{for_latex, for_markdown, for_spreadsheet, for_terminal};
use crate::{Error, ErrorKind, Result};

const GAP: usize = 2;
/// The text of a table that [folds](Table::folding) keeps to this many columns.
const WIDTH: usize = 120;

/// Labels on the left, then figures. A column with nothing under its heading is left out.
pub struct Table {
    /// How many columns are labels.
    labels: usize,
    /// Empty for a list of figures.
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    folds: bool,
}

fn owned(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    (cells.into_iter())
        .map(|cell| cell.as_ref().to_owned())
        .collect()
}

impl Table {
    /// A table with no rows yet, whose first `labels` columns are labels.
    pub fn new(labels: usize, headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self {
            labels,
            headings: owned(headings),
            rows: Vec::new(),
            folds: false,
        }
    }

    /// A table with no headings, whose rows are a label and a figure.
    pub fn of_figures() -> Self {
        Self::new(1, [""; 0])
    }

    /// In its text, figures that do not fit go to further tables, which repeat the labels.
    pub fn folding(self) -> Self {
        Self {
            folds: true,
            ..self
        }
    }

    /// Adds a row, with one cell for each heading.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(owned(cells));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn is_label(&self, column: usize) -> bool {
        column < self.labels
    }

    /// The columns that have something in them.
    pub(super) fn columns(&self) -> Vec<usize> {
        let is_filled = |&column: &usize| self.rows.iter().any(|row| !row[column].is_empty());
        (0..self.rows.first().map_or(0, Vec::len))
            .filter(is_filled)
            .collect()
    }

    /// The headings, if it has any, then each row: of each, the cells in [`Self::columns`], escaped.
    fn cells(&self, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
        let columns = self.columns();
        let rows = once(&self.headings)
            .filter(|row| !row.is_empty())
            .chain(&self.rows);
        let cells = |row: &Vec<String>| columns.iter().map(|&at| escape(&row[at])).collect();
        rows.map(cells).collect()
    }

    /// For each of [`Self::columns`], `label` or `figure`.
    fn by_kind<T: Copy>(&self, label: T, figure: T) -> Vec<T> {
        let kind = |column| if self.is_label(column) { label } else { figure };
        self.columns().into_iter().map(kind).collect()
    }

    pub(super) fn text(&self) -> String {
        let rows = self.cells(|cell| for_terminal(cell).into_owned());
        if self.headings.is_empty() {
            let line = |row: &Vec<String>| format!("{:<24} {:>10}\n", row[0], row[1]);
            return rows.iter().map(line).collect();
        }
        let are_labels = self.by_kind(true, false);
        let width = |at: usize| rows.iter().map(|row| row[at].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..are_labels.len()).map(width).collect();
        let mut text = String::new();
        let mut write = |part: &[usize]| {
            text.push('\n');
            for row in &rows {
                let cells = part.iter().map(|&at| {
                    let (cell, padding) = (&row[at], " ".repeat(widths[at] - row[at].width()));
                    match are_labels[at] {
                        true => format!("{cell}{padding}"),
                        false => format!("{padding}{cell}"),
                    }
                });
                text += cells.collect::<Vec<_>>().join(&" ".repeat(GAP)).trim_end();
                text.push('\n');
            }
        };
        let labels = are_labels.partition_point(|&is_label| is_label);
        let mut part = Vec::new();
        for at in 0..widths.len() {
            let used: usize = part.iter().map(|&at| widths[at] + GAP).sum();
            if self.folds && part.len() > labels && used + widths[at] > WIDTH {
                write(&part);
                part.truncate(labels);
            }
            part.push(at);
        }
        write(&part);
        text
    }

    pub(super) fn markdown(&self) -> String {
        let line = |row: &Vec<String>| format!("| {} |\n", row.join(" | "));
        let mut lines: Vec<String> = self.cells(for_markdown).iter().map(line).collect();
        if self.headings.is_empty() {
            lines.insert(0, "| | |\n".to_owned());
        }
        lines.insert(1, format!("|{}\n", self.by_kind("---|", "--:|").concat()));
        lines.concat() + "\n"
    }

    /// It needs no package.
    pub(super) fn latex(&self) -> String {
        let line = |row: &Vec<String>| format!("{} \\\\\n", row.join(" & "));
        let mut lines: Vec<String> = self.cells(for_latex).iter().map(line).collect();
        if !self.headings.is_empty() {
            lines.insert(1, "\\hline\n".to_owned());
        }
        let (columns, rows) = (self.by_kind("l", "r").concat(), lines.concat());
        format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n{rows}\\hline\n\\end{{tabular}}\n")
    }

    pub(super) fn csv(&self) -> Result<String> {
        let bug = |cause: &dyn ToString| Error::new(ErrorKind::Internal, cause.to_string());
        // Some spreadsheets split at semicolons too, which would start a cell inside bare text.
        let mut writer =
            (WriterBuilder::new().quote_style(QuoteStyle::NonNumeric)).from_writer(Vec::new());
        for row in self.cells(|cell| for_spreadsheet(&for_terminal(cell)).into_owned()) {
            writer.write_record(row).map_err(|cause| bug(&cause))?;
        }
        let bytes = writer.into_inner().map_err(|cause| bug(&cause))?;
        String::from_utf8(bytes).map_err(|cause| bug(&cause))
    }
}
