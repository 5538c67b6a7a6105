//! One side of a pair: a table, and which of its columns hold the ids and the texts.

use std::sync::Arc;

use regex_lite::Regex;

use super::columns::{self, HYPOTHESIS, REFERENCE};
use super::fault;
use super::format::Format;
use super::options::{ReadOptions, prefix};
use super::table::{Shape, Table};
use crate::{Error, ErrorKind, Mark, Result, Side};

const TOTALS: [&str; 7] = [
    "total",
    "totals",
    "grandtotal",
    "sum",
    "average",
    "mean",
    "overall",
];

/// The utterances of one file or folder.
#[derive(Clone)]
pub struct Transcript {
    pub(super) table: Arc<Table>,
    pub(super) text: usize,
    pub(super) id: Option<usize>,
    /// What the option `id_pattern` made of the ids, in a table of their own.
    patterned: Option<Arc<Table>>,
    /// Whether its ids are made of names that have been through that pattern.
    pub(super) is_patterned: bool,
    /// Whether its one utterance is a whole file, whose name is its id only if it needs one.
    pub(super) is_lone: bool,
    /// What each utterance was joined from, if it is a recording.
    pub(super) parts: Option<Arc<Parts>>,
}

/// The segments that recordings were joined from.
pub(super) struct Parts {
    pub table: Arc<Table>,
    /// By recording: its segments' rows in `table`, each with where it ends in the joined text.
    pub segments: Vec<Vec<(u32, u32)>>,
}

impl Transcript {
    /// For a table of any shape but [`Shape::Headed`].
    pub(super) fn new(table: impl Into<Arc<Table>>) -> Self {
        let table = table.into();
        Self {
            id: (table.shape == Shape::Utterances).then_some(Table::ID),
            table,
            text: Table::TEXT,
            patterned: None,
            is_patterned: false,
            is_lone: false,
            parts: None,
        }
    }

    /// The texts of `side` in `table`. A table with a header has no ids yet.
    pub(super) fn of_side(table: &Arc<Table>, side: Side, options: &ReadOptions) -> Result<Self> {
        if table.shape != Shape::Headed {
            return Ok(Self::new(Arc::clone(table)));
        }
        Self::of_column(table, text_column(table, side, None, options)?)
    }

    /// Both sides of a table that has them.
    pub(super) fn of_both(table: &Arc<Table>, options: &ReadOptions) -> Result<[Self; 2]> {
        // "text" can be either side, but not the one that the user has given to the hypothesis.
        let taken = (options.hyp_column.as_deref()).and_then(|name| table.column(name));
        let reference = text_column(table, Side::Reference, taken, options)?;
        let hypothesis = text_column(table, Side::Hypothesis, Some(reference), options)?;
        let [first, second] = [reference, hypothesis].map(|column| &table.columns[column].name);
        let is_named = options.ref_column.is_some()
            || options.hyp_column.is_some()
            || REFERENCE[0].contains(&&*columns::key(first))
            || HYPOTHESIS[0].contains(&&*columns::key(second));
        if !is_named {
            return Err(fault(format!(
                "{}: the reference could be \"{first}\" or \"{second}\"; name it with `ref_column`",
                table.header_place()
            )));
        }
        Ok([
            Self::of_column(table, reference)?,
            Self::of_column(table, hypothesis)?,
        ])
    }

    /// Checks that every row has its text.
    fn of_column(table: &Arc<Table>, text: usize) -> Result<Self> {
        let transcript = Self {
            text,
            ..Self::new(Arc::clone(table))
        };
        // A number is refused too: it has lost its spelling, as 2.50 has become 2.5.
        let no_text = (0..table.len()).position(|row| table.cell_bytes(row, text).is_none());
        if let Some(row) = no_text.or(table.columns[text].first_unquoted) {
            let cause = "is missing, null or not a string; write \"\" for an empty utterance, \
                         and a reference's variants as JSON, such as [[\"ok\", \"okay\"], [\"then\"]]";
            return Err(transcript.cell_fault(row, text, cause));
        }
        // A spreadsheet's last row may be a sum, which would pass for an empty utterance.
        let last = table.len().saturating_sub(1);
        let is_total = |&label: &usize| {
            let name = columns::key(&table.columns[label].name);
            let says_total = |cell| TOTALS.contains(&&*columns::key(cell));
            (label == 0 || columns::is_id(&name))
                && !columns::is_text(&name, &ReadOptions::default())
                && table.cell(last, label).is_some_and(says_total)
        };
        if table.header_line.is_some()
            && table.cell(last, text) == Some("")
            && let Some(label) = (0..table.columns.len()).find(is_total)
        {
            let cause = "says that this row is a total, not an utterance; remove the row";
            return Err(transcript.cell_fault(last, label, cause));
        }
        Ok(transcript)
    }

    /// Takes its ids from `column`, and checks that every row has one.
    pub(super) fn set_id_column(&mut self, column: usize) -> Result<()> {
        let is_empty = |row| {
            self.table
                .cell_bytes(row, column)
                .is_none_or(<[u8]>::is_empty)
        };
        if let Some(row) = (0..self.len()).position(is_empty) {
            let cause = "is the id, but has no value; name another column with `id_column`";
            return Err(self.cell_fault(row, column, cause));
        }
        self.id = Some(column);
        Ok(())
    }

    fn cell_fault(&self, row: usize, column: usize, cause: &str) -> Error {
        let (place, name) = (self.place(row), &self.table.columns[column].name);
        fault(format!("{place}: \"{name}\" {cause}"))
    }

    /// Replaces each id with what `pattern` finds in it.
    pub(super) fn apply(&mut self, pattern: &IdPattern) -> Result<()> {
        let mut ids = self.table.derive(Shape::Utterances, &[])?;
        for row in 0..self.len() {
            let id = pattern.find(self.id(row), || self.place(row))?;
            ids.add_text(super::table::Origin::Line(row), id, "", &[])?;
        }
        self.patterned = Some(Arc::new(ids));
        Ok(())
    }

    /// What messages call its file or folder.
    pub fn name(&self) -> &str {
        &self.table.name
    }

    /// What the user should be told about how it was read.
    pub fn notes(&self) -> &[String] {
        &self.table.notes
    }

    /// How many utterances it has.
    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn has_ids(&self) -> bool {
        self.id.is_some()
    }

    #[inline]
    fn id_cells(&self) -> Option<(&Table, usize)> {
        let patterned = self.patterned.as_deref().map(|ids| (ids, Table::ID));
        self.id.map(|id| patterned.unwrap_or((&self.table, id)))
    }

    /// Empty in a format without ids.
    #[inline]
    pub fn id(&self, row: usize) -> &str {
        let cells = self.id_cells();
        (cells.and_then(|(table, id)| table.cell(row, id))).unwrap_or_default()
    }

    #[inline]
    pub(super) fn id_bytes(&self, row: usize) -> &[u8] {
        let cells = self.id_cells();
        (cells.and_then(|(table, id)| table.cell_bytes(row, id))).unwrap_or_default()
    }

    /// The words of an utterance.
    #[inline]
    pub fn text(&self, row: usize) -> &str {
        self.table.cell(row, self.text).unwrap_or_default()
    }

    /// The choices that its file gave those words, as the marks of a reference.
    #[inline]
    pub fn marks(&self, row: usize) -> &[Mark] {
        self.table.marks(row, self.text)
    }

    /// The file and line of an utterance, for a message.
    pub fn place(&self, row: usize) -> String {
        self.table.place(row)
    }

    /// How it was read, for a summary.
    pub(super) fn description(&self) -> String {
        let (table, format) = (&self.table, self.table.format);
        let name = |column: usize| format!("{:?}", table.columns[column].name);
        let how = match format {
            Format::Kaldi => "the first word of each line is its id".to_owned(),
            Format::Lines => "no ids; paired by line number".to_owned(),
            _ if table.shape == Shape::Headed => {
                let ids = self.id.map(|id| format!("ids in {}", name(id)));
                let ids = ids.as_deref().unwrap_or("no ids");
                format!("text in {}, {ids}", name(self.text))
            }
            Format::Folder if self.parts.is_some() => "the name of each file is its id".to_owned(),
            _ => return format.to_string(),
        };
        format!("{format} ({how})")
    }
}

fn text_column(
    table: &Table,
    side: Side,
    taken: Option<usize>,
    options: &ReadOptions,
) -> Result<usize> {
    let usual = match side {
        Side::Reference => REFERENCE,
        Side::Hypothesis => HYPOTHESIS,
    };
    let option = format!("`{}_column`", prefix(side));
    table.required_column(options.text_column(side), usual, taken, &option)
}

/// The option `id_pattern`.
pub(super) struct IdPattern(Regex);

impl IdPattern {
    pub fn of(options: &ReadOptions) -> Result<Option<Self>> {
        let regex = options.id_pattern.as_deref().map(Regex::new).transpose();
        let regex = regex.map_err(|error| {
            let cause = format!("`id_pattern` is not a regular expression: {error}");
            Error::new(ErrorKind::InvalidConfig, cause)
        })?;
        Ok(regex.map(Self))
    }

    /// Its first group in `name` or, if it has none, its match.
    pub fn find<'a>(&self, name: &'a str, place: impl Fn() -> String) -> Result<&'a str> {
        self.try_find(name).ok_or_else(|| {
            let place = place();
            fault(format!("{place}: `id_pattern` finds no id in \"{name}\""))
        })
    }

    pub fn try_find<'a>(&self, name: &'a str) -> Option<&'a str> {
        let found = match self.0.captures_len() {
            1 => self.0.find(name),
            _ => self.0.captures(name)?.iter().skip(1).flatten().next(),
        };
        found.map(|id| id.as_str()).filter(|id| !id.is_empty())
    }
}
