//! CSV and TSV, as scripts and spreadsheets save them.

use csv::{ReaderBuilder, StringRecord};

use super::header::{self, Header};
use super::whisper_table;
use crate::Error;
use crate::corpus::fault;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::options::ReadOptions;
use crate::corpus::table::{Origin, Table};

/// `preferred` is the delimiter of a header that has one column.
pub(super) fn read(
    source: &TextFile,
    preferred: char,
    options: &ReadOptions,
) -> crate::Result<Table> {
    read_below(
        source,
        header::require(source, options, preferred)?,
        options,
    )
}

pub(super) fn read_below(
    source: &TextFile,
    header: Header<'_>,
    options: &ReadOptions,
) -> crate::Result<Table> {
    let quoted = DelimitedReader {
        source,
        header,
        quoting: header.line != whisper_table::HEADER,
    }
    .read();
    // Spreadsheets quote the cells of a TSV, but in corpora such as Common Voice a quote is text.
    match quoted {
        Err(Fault::Quote(_)) if header.delimiter == '\t' => DelimitedReader {
            source,
            header,
            quoting: false,
        }
        .read(),
        other => other,
    }
    .map_err(|(Fault::Quote(error) | Fault::Other(error))| error)
    .and_then(|table| whisper_table::into_recording(table, options))
}

enum Fault {
    Quote(Error),
    Other(Error),
}

struct DelimitedReader<'a> {
    source: &'a TextFile,
    header: Header<'a>,
    quoting: bool,
}

impl<'a> DelimitedReader<'a> {
    fn read(&self) -> Result<Table, Fault> {
        let Self {
            source,
            header,
            quoting,
        } = *self;
        let format = if header.delimiter == '\t' {
            Format::Tsv
        } else {
            Format::Csv
        };
        let mut table = Table::with_header(source, format);
        let text = source.rest_from(header.line);
        let mut reader = ReaderBuilder::new()
            .delimiter(header.delimiter as u8)
            .quoting(quoting)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let line_break = source.line_break();
        let breaks = |part: &str| memchr::memchr_iter(line_break, part.as_bytes()).count();
        let breaks_at_end = |few: &str| few.bytes().filter(|&byte| byte == line_break).count();
        let fault = |line, what: &str| fault(format!("{}, line {line}: {what}", source.name));

        let (mut record, mut names) = (StringRecord::new(), StringRecord::new());
        let (mut columns, mut in_file) = (Vec::new(), Vec::new());
        let mut width = None;
        let (mut start, mut next_line) = (0, source.line_of(header.line));
        // The line after the last one that held anything.
        let mut expected_line = next_line;
        while reader
            .read_record(&mut record)
            .map_err(|error| Fault::Other(fault(next_line, &error.to_string())))?
        {
            let end = reader.position().byte() as usize;
            let span = &text[std::mem::replace(&mut start, end)..end];
            let raw = span.trim_start_matches(['\r', '\n']);
            let line = next_line + breaks_at_end(&span[..span.len() - raw.len()]);
            let body = raw.trim_end();
            let last_line = line + breaks(body);
            next_line = last_line + breaks_at_end(&raw[body.len()..]);
            if !self.find_cells(raw, &record, &mut in_file) {
                let what = "a quoted cell is not closed where it ends; a quote inside one is written twice";
                return Err(Fault::Quote(fault(line, what)));
            }
            // In a table of one column, `""` is how a script writes an empty utterance.
            let is_explicit = names.len() == 1 && raw.starts_with('"');
            if !is_explicit && record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            if line > expected_line {
                table.gap.get_or_insert(expected_line);
            }
            expected_line = last_line + 1;
            if names.is_empty() {
                names = record.clone();
                table.header_line = Some(line);
                columns = add_columns(&mut table, &names, line).map_err(Fault::Other)?;
                continue;
            }
            // Joining tables with `cat` repeats their header.
            if names.len() > 1 && record.iter().map(name).eq(names.iter().map(name)) {
                continue;
            }
            // Some writers end the header, or every row, with a delimiter. Rows that differ among
            // themselves have lost a cell or have split one.
            let width = *width.get_or_insert(record.len());
            let overflows = record
                .iter()
                .skip(columns.len())
                .any(|cell| !cell.trim().is_empty());
            if record.len() != width || width < columns.len() || overflows {
                let (model, wanted) = if record.len() == columns.len() {
                    ("first row", width)
                } else {
                    ("header", columns.len())
                };
                let what = format!(
                    "the {model} has {wanted} cells, but this row has {}; a cell with {:?} in it \
                     needs quotes, and an empty one needs its delimiter",
                    record.len(),
                    header.delimiter
                );
                return Err(Fault::Other(fault(line, &what)));
            }
            table.add_row(Origin::Line(line)).map_err(Fault::Other)?;
            for ((column, cell), in_file) in columns.iter().zip(&record).zip(&in_file) {
                if let Some(column) = *column {
                    table
                        .fill(column, in_file.or(Some(cell)))
                        .map_err(Fault::Other)?;
                }
            }
        }
        Ok(table)
    }

    /// Finds each cell in `raw`, if it stands there unescaped. False if the row is badly quoted: the
    /// csv crate forgives a stray quote, and reads the rows after it into one cell.
    fn find_cells(
        &self,
        mut raw: &'a str,
        record: &StringRecord,
        in_file: &mut Vec<Option<&'a str>>,
    ) -> bool {
        let delimiter = self.header.delimiter;
        in_file.clear();
        for cell in record {
            let trimmed = cell.trim_end_matches(' ');
            let (start, rest) = match raw.strip_prefix('"').filter(|_| self.quoting) {
                // Two stray quotes in one column of a TSV would pass for a cell of several lines.
                Some(_)
                    if delimiter == '\t' && cell.contains('\t') && cell.contains(['\n', '\r']) =>
                {
                    return false;
                }
                Some(inside) => (
                    inside,
                    after_quoted(inside, cell).or_else(|| after_quoted(inside, trimmed)),
                ),
                None => (raw, raw.strip_prefix(cell)),
            };
            let Some(rest) = rest.map(|rest| rest.trim_start_matches(' ')) else {
                return false;
            };
            in_file.push(start.get(..trimmed.len()).filter(|&own| own == trimmed));
            raw = rest.strip_prefix(delimiter).unwrap_or(rest);
        }
        true
    }
}

/// What follows in `raw` after `cell`, with each of its quotes doubled, and a closing quote.
fn after_quoted<'a>(raw: &'a str, cell: &str) -> Option<&'a str> {
    let mut parts = cell.split('"');
    let first = raw.strip_prefix(parts.next()?)?;
    let last = parts.try_fold(first, |raw, part| {
        raw.strip_prefix("\"\"")?.strip_prefix(part)
    })?;
    last.strip_prefix('"')
}

fn name(cell: &str) -> &str {
    cell.trim_start_matches('\u{feff}').trim().trim_matches('"')
}

/// The table's column for each cell up to the last named one. Unnamed cells have none, but for the
/// first: that is the index that pandas writes, which may be the only id.
fn add_columns(
    table: &mut Table,
    names: &StringRecord,
    line: usize,
) -> crate::Result<Vec<Option<usize>>> {
    let mut columns = Vec::new();
    for name in names.iter().map(name) {
        if !name.is_empty()
            && (table.columns.iter()).any(|column| column.name.eq_ignore_ascii_case(name))
        {
            let table = &table.name;
            return Err(fault(format!(
                "{table}, line {line}: two columns are named \"{name}\""
            )));
        }
        columns.push(
            (!name.is_empty() || columns.is_empty())
                .then(|| table.add_column(name))
                .transpose()?,
        );
    }
    while columns.pop_if(|column| column.is_none()).is_some() {}
    Ok(columns)
}
