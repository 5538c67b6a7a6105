//! JSON objects as rows, whose keys are the columns: one to a line, or in a list.

use std::borrow::Cow;

use foldhash::HashMap;

use super::lhotse;
use super::syntax::{Document, Entry, Json, Object};
use crate::Result;
use crate::corpus::{Format, ReadOptions, TextFile, columns, table::Table, word_variants};

/// A table that gains a column for each new key.
pub struct Rows<'r, 'a> {
    document: &'r Document<'a>,
    options: &'r ReadOptions,
    table: Table,
    /// By each spelling of a key, and by the key in lower case.
    columns: HashMap<Cow<'a, str>, usize>,
    /// Where the last row is in the file.
    at: &'a str,
    /// The first row tells, which spares asking of each.
    has_cuts: Option<bool>,
}

impl<'r, 'a> Rows<'r, 'a> {
    pub fn new(
        file: &TextFile,
        document: &'r Document<'a>,
        options: &'r ReadOptions,
        format: Format,
    ) -> Self {
        Self {
            document,
            options,
            table: Table::with_header(file, format),
            columns: HashMap::default(),
            at: document.text,
            has_cuts: None,
        }
    }

    /// Adds an empty row, which the file has `at`.
    pub fn begin(&mut self, at: &'a str) -> Result<()> {
        self.at = at;
        self.table.add_row(self.document.origin(at))
    }

    pub fn add(&mut self, object: Object<'a>) -> Result<()> {
        self.begin(object.values().next().map_or(self.at, |value| value.0))?;
        if *self.has_cuts.get_or_insert_with(|| lhotse::is_cut(&object)) {
            let supervised = lhotse::read(self.document, &object)?;
            self.fill_text("text", &supervised.text)?;
            for (name, value) in supervised.fields {
                if let Some(value) = value {
                    self.fill(name.into(), value)?;
                }
            }
        }
        // NeMo gives the segments of a recording the same path, and tells them apart by their offset.
        let offset = object
            .get("offset")
            .filter(|offset| !offset.is_string() && self.options.join_by.is_none());
        let offset = offset
            .and_then(Json::number)
            .filter(|&offset| offset != 0.0);
        for Entry { key, value } in object.0 {
            match offset {
                Some(offset) if key.eq_ignore_ascii_case("audio_filepath") && value.is_string() => {
                    let path = self.document.string(value)?;
                    self.fill_text(key, &format!("{path}@{offset}"))?;
                }
                _ => self.fill(key, value)?,
            }
        }
        Ok(())
    }

    /// Fills a cell of the last row. In a text column a list stays as it is written, since it may
    /// be a reference's variants.
    pub fn fill(&mut self, key: Cow<'a, str>, value: Json<'a>) -> Result<()> {
        let column = self.column(key)?;
        let is_text = || {
            columns::is_text(
                &columns::key(&self.table.columns[column].name),
                self.options,
            )
        };
        let cell = match value.is_list() && word_variants::is_list(value.0) && is_text() {
            true => Some(value.0.into()),
            false => self.document.scalar(value)?,
        };
        if cell.is_some() && !value.is_string() && !value.is_list() {
            let row = self.table.len() - 1;
            self.table.columns[column].first_unquoted.get_or_insert(row);
        }
        self.set(column, cell.as_deref())
    }

    pub fn fill_text(&mut self, key: impl Into<Cow<'a, str>>, text: &str) -> Result<()> {
        let column = self.column(key.into())?;
        self.set(column, Some(text))
    }

    fn set(&mut self, column: usize, cell: Option<&str>) -> Result<()> {
        if self.table.fill(column, cell)? {
            return Ok(());
        }
        let key = &self.table.columns[column].name;
        Err(self
            .document
            .fault(self.at, format!("the key \"{key}\" is there twice")))
    }

    fn column(&mut self, key: Cow<'a, str>) -> Result<usize> {
        if let Some(&column) = self.columns.get(&*key) {
            return Ok(column);
        }
        let lowered = key.to_lowercase();
        let known = self.columns.get(&*lowered).copied();
        let column = known.map_or_else(|| self.table.add_column(&key), Ok)?;
        self.columns
            .extend([(lowered.into(), column), (key, column)]);
        Ok(column)
    }

    pub fn into_table(self) -> Table {
        self.table
    }
}
