//! Rows of named cells: the one model that every format is read into.

use std::ops::Range;
use std::sync::Arc;

use super::fault;
use super::file::{TextFile, trim};
use super::format::Format;
use super::index::MAX_ROWS;
use super::marks::RowMarks;
use super::spans::Spans;
use crate::memory::Grow;
use crate::{Mark, Result};

/// Every column has a cell in every row, so their number bounds the memory that a row takes.
pub(super) const MAX_COLUMNS: usize = 1000;

/// What a table's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The file names its own columns, and which of them hold ids and texts is yet to be decided.
    Headed,
    /// Utterances with a [`Table::TEXT`] and an [`Table::ID`].
    Utterances,
    /// The same with no ids.
    Lines,
    /// Parts of recordings, with a [`Table::TEXT`] and perhaps times.
    Segments,
    /// The same, but single words, which are put in order by their midpoints.
    Words,
}

#[derive(Debug)]
pub(super) struct Table {
    pub name: String,
    pub format: Format,
    /// The same, but in a folder that of its files, if they all have one.
    pub row_format: Format,
    pub shape: Shape,
    pub columns: Vec<Column>,
    pub header_line: Option<usize>,
    /// The line of the first empty row that has rows after it.
    pub gap: Option<usize>,
    /// What the user should be told about how it was read.
    pub notes: Vec<String>,
    /// A cell is a range of the file's text or, past its end, of the text that is not in it as it stands.
    file: Arc<String>,
    added: String,
    rows: usize,
    /// Where rows came from, but for each that is on the line after the row before it.
    origins: Vec<(usize, Origin)>,
    /// In a folder: each file's first row, and its name.
    files: Vec<(usize, String)>,
    runs: Vec<Run>,
    /// Each row's start and end, or a word's start and duration. NaN or absent where unknown.
    times: Vec<[f64; 2]>,
}

#[derive(Debug)]
pub(super) struct Column {
    pub name: String,
    /// The first row whose value is a number or a boolean, where the format tells those from text.
    pub first_unquoted: Option<usize>,
    /// May stop short of the last row.
    cells: Spans,
    /// The choices in those cells. Whatever copies a text copies them too.
    marks: RowMarks,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Line(usize),
    /// The whole of the place for a message, such as "a.json, segment 3".
    File(Box<str>),
    /// The nth of a list of such things, from 1.
    Item(&'static str, usize),
}

/// Rows in a row that are of one recording.
#[derive(Debug)]
struct Run {
    first: usize,
    name: Range<usize>,
    channel: Range<usize>,
}

/// The same, as it is read.
pub(super) struct Stretch<'a> {
    /// Empty if the file is the recording.
    pub name: &'a str,
    pub channel: &'a str,
    pub rows: Range<usize>,
}

/// When a row was said, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Times {
    pub start: f64,
    pub end: f64,
    pub middle: f64,
}

impl Table {
    /// The first columns of every shape but [`Shape::Headed`].
    pub const ID: usize = 0;
    pub const TEXT: usize = 1;
    pub const FIRST_FIELD: usize = 2;

    /// A table with no columns yet. Cells that are slices of `file` stay there.
    pub fn with_header(file: &TextFile, format: Format) -> Self {
        Self {
            name: file.name.clone(),
            format,
            row_format: format,
            shape: Shape::Headed,
            columns: Vec::new(),
            header_line: None,
            gap: None,
            notes: Vec::new(),
            file: Arc::clone(&file.text),
            added: String::new(),
            rows: 0,
            origins: Vec::new(),
            files: Vec::new(),
            runs: Vec::new(),
            times: Vec::new(),
        }
    }

    /// A table for [`Table::add_text`].
    pub fn of_texts(file: &TextFile, format: Format, fields: &[&str]) -> Result<Self> {
        Self::with_header(file, format).shaped(Shape::Utterances, fields)
    }

    /// A table for [`Table::add_segment`].
    pub fn of_segments(file: &TextFile, format: Format, fields: &[&str]) -> Result<Self> {
        Self::with_header(file, format).shaped(Shape::Segments, fields)
    }

    /// A table with no rows yet, for rows that are made of this one's.
    pub fn derive(&self, shape: Shape, fields: &[&str]) -> Result<Self> {
        let file = TextFile {
            name: self.name.clone(),
            text: Arc::clone(&self.file),
        };
        let mut table = Self::with_header(&file, self.format).shaped(shape, fields)?;
        table.notes.clone_from(&self.notes);
        table.row_format = self.row_format;
        Ok(table)
    }

    pub fn shaped(mut self, shape: Shape, fields: &[&str]) -> Result<Self> {
        self.shape = shape;
        for name in ["id", "text"].iter().chain(fields) {
            self.add_column(name)?;
        }
        Ok(self)
    }

    pub fn add_column(&mut self, name: &str) -> Result<usize> {
        if self.columns.len() == MAX_COLUMNS {
            let table = &self.name;
            return Err(fault(format!(
                "{table} has more than {MAX_COLUMNS} columns"
            )));
        }
        self.columns.push(Column {
            name: name.to_owned(),
            first_unquoted: None,
            cells: Spans::default(),
            marks: RowMarks::default(),
        });
        Ok(self.columns.len() - 1)
    }

    #[inline]
    pub fn add_row(&mut self, origin: Origin) -> Result<()> {
        let follows = match (self.origins.last(), &origin) {
            (Some((row, Origin::Line(first))), Origin::Line(next))
            | (Some((row, Origin::Item(_, first))), Origin::Item(_, next)) => {
                first + self.rows - row == *next
            }
            _ => false,
        };
        if !follows {
            self.origins.try_push((self.rows, origin))?;
        }
        self.rows += 1;
        if self.rows == MAX_ROWS {
            let name = &self.name;
            return Err(fault(format!(
                "{name} has too many rows; the limit is under {MAX_ROWS}"
            )));
        }
        Ok(())
    }

    /// Fills a cell of the last row. `None` is a value that is not text, such as null.
    /// Gives false if the cell was filled already.
    #[inline(always)]
    pub fn fill(&mut self, column: usize, value: Option<&str>) -> Result<bool> {
        let span = value.map(|value| self.store(trim(value))).transpose()?;
        let cells = &mut self.columns[column].cells;
        let vacant = cells.len() < self.rows;
        cells.set(self.rows - 1, span)?;
        Ok(vacant)
    }

    /// Marks the choices in a cell, whose text must have had no white space around it.
    #[inline]
    pub fn mark(&mut self, row: usize, column: usize, marks: &[Mark]) -> Result<()> {
        self.columns[column].marks.set(row, marks)
    }

    /// The same for the text of the last row.
    #[inline]
    pub fn mark_text(&mut self, marks: &[Mark]) -> Result<()> {
        self.mark(self.rows - 1, Self::TEXT, marks)
    }

    #[inline]
    pub fn marks(&self, row: usize, column: usize) -> &[Mark] {
        self.columns[column].marks.get(row)
    }

    pub fn has_marks(&self, column: usize) -> bool {
        !self.columns[column].marks.is_empty()
    }

    /// Gives a cell of any row another value.
    pub fn replace(&mut self, row: usize, column: usize, value: Option<&str>) -> Result<()> {
        let span = value.map(|value| self.store(trim(value))).transpose()?;
        self.columns[column].cells.set(row, span)
    }

    #[inline(always)]
    fn store(&mut self, value: &str) -> Result<Range<usize>> {
        let mut start = (value.as_ptr().addr()).wrapping_sub(self.file.as_ptr().addr());
        if start >= self.file.len() {
            start = self.file.len() + self.added.len();
            self.added.try_reserve(value.len())?;
            self.added.push_str(value);
        }
        Ok(start..start + value.len())
    }

    #[inline]
    pub fn add_text(
        &mut self,
        origin: Origin,
        id: &str,
        text: &str,
        fields: &[&str],
    ) -> Result<()> {
        self.add_fields(origin, text, fields)?;
        self.fill(Self::ID, Some(id)).map(drop)
    }

    /// A row with no id.
    #[inline]
    pub fn add_fields(&mut self, origin: Origin, text: &str, fields: &[&str]) -> Result<()> {
        self.add_row(origin)?;
        self.fill(Self::TEXT, Some(text))?;
        for (column, field) in (Self::FIRST_FIELD..).zip(fields) {
            self.fill(column, Some(field))?;
        }
        Ok(())
    }

    /// The rows that follow are of this recording. With no `name`, the file is the recording.
    #[inline]
    pub fn begin_recording(&mut self, name: &str, channel: &str) -> Result<()> {
        let is_same = |run: &Run| {
            self.bytes(run.name.clone()) == name.as_bytes()
                && self.bytes(run.channel.clone()) == channel.as_bytes()
        };
        if self.runs.last().is_some_and(is_same) {
            return Ok(());
        }
        let (first, name, channel) = (self.rows, self.store(name)?, self.store(channel)?);
        self.runs.try_push(Run {
            first,
            name,
            channel,
        })
    }

    /// `times` are the start and the end or, in [`Shape::Words`], the start and the duration, from
    /// which the midpoint is worked out exactly as sclite does it.
    #[inline]
    pub fn add_segment(
        &mut self,
        origin: Origin,
        times: Option<[f64; 2]>,
        text: &str,
        fields: &[&str],
    ) -> Result<()> {
        self.add_fields(origin, text, fields)?;
        self.set_times(times)
    }

    #[inline]
    fn set_times(&mut self, times: Option<[f64; 2]>) -> Result<()> {
        if let Some(times) = times {
            self.times.grow_to(self.rows - 1, [f64::NAN; 2])?;
            self.times.try_push(times)?;
        }
        Ok(())
    }

    /// Adds the rows of a folder's file. A recording that the file does not name is called `name`.
    pub fn append(&mut self, file: &Table, name: &str) -> Result<()> {
        let columns = crate::memory::map(&file.columns, |column| {
            let mut own = self.columns.iter();
            let known = own.position(|own| own.name.eq_ignore_ascii_case(&column.name));
            let own = known.map_or_else(|| self.add_column(&column.name), Ok)?;
            let unquoted = column.first_unquoted.map(|row| self.rows + row);
            let first = &mut self.columns[own].first_unquoted;
            *first = first.or(unquoted);
            Ok(own)
        })?;
        self.files.try_push((self.rows, file.name.clone()))?;
        self.notes.extend_from_slice(&file.notes);
        let (mut stretches, is_words) = (file.stretches().peekable(), self.shape == Shape::Words);
        for row in 0..=file.rows {
            while let Some(stretch) = stretches.next_if(|stretch| stretch.rows.start == row) {
                let own = Some(stretch.name).filter(|own| !own.is_empty());
                self.begin_recording(own.unwrap_or(name), stretch.channel)?;
            }
            if row == file.rows {
                break;
            }
            self.add_row(file.origin(row))?;
            for (theirs, &own) in columns.iter().enumerate() {
                self.fill(own, file.cell(row, theirs))?;
                self.mark(self.rows - 1, own, file.marks(row, theirs))?;
            }
            self.set_times(match is_words {
                true => file.times.get(row).copied(),
                false => file.times(row).map(|times| [times.start, times.end]),
            })?;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    /// How many bytes of text it holds, as a measure of the work.
    pub fn size(&self) -> usize {
        self.file.len() + self.added.len()
    }

    /// Whether any of that text is `mark`.
    pub fn has_char(&self, mark: char) -> bool {
        let mark = mark.to_string();
        [&*self.file, &self.added]
            .iter()
            .any(|text| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some())
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Option<&str> {
        Some(self.text(self.columns[column].cells.get(row)?))
    }

    /// The same without reading the text, as cutting a `str` does, which in a shuffled file is slow.
    #[inline]
    pub fn cell_bytes(&self, row: usize, column: usize) -> Option<&[u8]> {
        Some(self.bytes(self.columns[column].cells.get(row)?))
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = Option<&str>> + Clone {
        (0..self.len()).map(move |row| self.cell(row, column))
    }

    #[inline]
    fn holder(&self, span: Range<usize>) -> (&str, Range<usize>) {
        match span.start.checked_sub(self.file.len()) {
            Some(start) => (&self.added, start..start + span.len()),
            None => (&self.file, span),
        }
    }

    #[inline]
    fn text(&self, span: Range<usize>) -> &str {
        let (text, span) = self.holder(span);
        &text[span]
    }

    #[inline]
    fn bytes(&self, span: Range<usize>) -> &[u8] {
        let (text, span) = self.holder(span);
        &text.as_bytes()[span]
    }

    pub fn has_recordings(&self) -> bool {
        matches!(self.shape, Shape::Segments | Shape::Words)
    }

    /// The runs of rows that are of one recording, in the order of the file.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> + Clone {
        let ends = self.runs.iter().skip(1).map(|run| run.first);
        let runs = self.runs.iter().zip(ends.chain([self.rows]));
        runs.map(|(run, end)| Stretch {
            name: self.text(run.name.clone()),
            channel: self.text(run.channel.clone()),
            rows: run.first..end,
        })
    }

    #[inline]
    pub fn times(&self, row: usize) -> Option<Times> {
        let &[start, second] = self.times.get(row).filter(|times| !times[0].is_nan())?;
        let (end, middle) = match self.shape {
            Shape::Words => (start + second, start + second / 2.0),
            _ => (second, start.midpoint(second)),
        };
        Some(Times { start, end, middle })
    }

    fn origin(&self, row: usize) -> Origin {
        let after = self.origins.partition_point(|&(first, _)| first <= row);
        match &self.origins[after - 1] {
            (first, Origin::Line(line)) => Origin::Line(line + row - first),
            (first, Origin::Item(what, item)) => Origin::Item(what, item + row - first),
            (_, file) => file.clone(),
        }
    }

    /// The origin of a row of another table that is made from `row`. Past the last row, it is the file.
    pub fn origin_for_derived(&self, row: usize) -> Origin {
        match row < self.rows && self.files.is_empty() {
            true => self.origin(row),
            false => Origin::File(self.place(row).into()),
        }
    }

    /// The name of the file that `row` is in.
    pub fn file_of(&self, row: usize) -> &str {
        let after = self.files.partition_point(|&(first, _)| first <= row);
        (after.checked_sub(1)).map_or(&self.name, |at| &self.files[at].1)
    }

    /// The file and line of `row`, for a message.
    pub fn place(&self, row: usize) -> String {
        let name = self.file_of(row);
        match (row < self.rows).then(|| self.origin(row)) {
            Some(Origin::Line(line)) => format!("{name}, line {line}"),
            Some(Origin::Item(what, item)) => format!("{name}, {what} {item}"),
            Some(Origin::File(place)) => place.into(),
            None => name.to_owned(),
        }
    }

    /// The same without the table's own name.
    pub fn spot(&self, row: usize) -> String {
        let place = self.place(row);
        let spot = place.strip_prefix(&format!("{}, ", self.name));
        spot.unwrap_or(&place).to_owned()
    }

    pub fn header_place(&self) -> String {
        match self.header_line {
            Some(line) => format!("{}, line {line}", self.name),
            None => self.name.clone(),
        }
    }
}
