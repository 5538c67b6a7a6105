//! Tables for the terminal. Every cell is escaped, so it may hold users' text.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::terminal;

const GAP: usize = 2;
/// [`Table::write_folded`] keeps to this many columns.
const WIDTH: usize = 120;

/// Labels on the left, then figures. A column with nothing under its heading is left out.
pub struct Table {
    /// How many columns are labels.
    labels: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(labels: usize, headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let rows = Vec::new();
        let mut table = Self { labels, rows };
        table.push(headings);
        table
    }

    /// Adds a row, with one cell for each heading.
    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells = cells.into_iter();
        let escaped = cells.map(|cell| terminal::escape(cell.as_ref()).into_owned());
        self.rows.push(escaped.collect());
    }

    /// Writes a blank line and the table, or nothing if it has no rows.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_columns(&self.columns(), out)
    }

    /// The same, but figures that do not fit go to further tables, which repeat the labels.
    pub fn write_folded(&self, out: &mut impl Write) -> io::Result<()> {
        let columns = self.columns();
        let labels = columns.partition_point(|&(index, _)| index < self.labels);
        let mut part = Vec::new();
        for column in columns {
            let used: usize = part.iter().map(|(_, width)| width + GAP).sum();
            if part.len() > labels && used + column.1 > WIDTH {
                self.write_columns(&part, out)?;
                part.truncate(labels);
            }
            part.push(column);
        }
        self.write_columns(&part, out)
    }

    /// The index and width of each column that has something in it.
    fn columns(&self) -> Vec<(usize, usize)> {
        let filled = |&index: &usize| self.rows[1..].iter().any(|row| !row[index].is_empty());
        let width = |index: usize| self.rows.iter().map(|row| row[index].width()).max();
        (0..self.rows[0].len())
            .filter(filled)
            .map(|index| (index, width(index).unwrap_or(0)))
            .collect()
    }

    fn write_columns(&self, columns: &[(usize, usize)], out: &mut impl Write) -> io::Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        for row in &self.rows {
            let cells = columns.iter().map(|&(index, width)| {
                let (cell, padding) = (&row[index], " ".repeat(width - row[index].width()));
                if index < self.labels {
                    format!("{cell}{padding}")
                } else {
                    format!("{padding}{cell}")
                }
            });
            let line = cells.collect::<Vec<_>>().join(&" ".repeat(GAP));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
