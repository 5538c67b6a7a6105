//! A corpus from a table that a program holds, such as a data frame.

use super::table::{Origin, Table};
use super::{Corpus, Format, ReadOptions, TextFile, fault};
use crate::{Context, Result};

/// What messages call it.
const NAME: &str = "the table";

impl Corpus {
    /// Reads a table that has both texts, as [`Corpus::read`] does from a file. `cell` gives the
    /// value at a row and a column, or `None` where there is none.
    pub fn from_cells<'a>(
        context: &Context,
        columns: &[&str],
        rows: usize,
        cell: &dyn Fn(usize, usize) -> Result<Option<&'a str>>,
        options: &ReadOptions,
    ) -> Result<Self> {
        if rows == 0 || columns.is_empty() {
            return Err(fault(format!("{NAME} has no utterances")));
        }
        let mut table = Table::with_header(&TextFile::empty(NAME), Format::Memory);
        for name in columns {
            table.add_column(name)?;
        }
        for row in 0..rows {
            table.add_row(Origin::Item("row", row + 1))?;
            for column in 0..columns.len() {
                table.fill(column, cell(row, column)?)?;
            }
        }
        Self::of_table(context, table, options)
    }
}
