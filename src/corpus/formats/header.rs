//! Finding the header of a delimited table, and with it the delimiter.

use crate::Result;
use crate::corpus::bare_text::is_id;
use crate::corpus::columns::{self, key};
use crate::corpus::fault;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::options::ReadOptions;

/// In order of preference, for a header of one column.
const DELIMITERS: [char; 4] = [',', '\t', ';', '|'];
/// How many lines that are not blank are searched.
const SEARCHED: usize = 20;
/// No header is longer, while a line of text may have megabytes.
const MAX_HEADER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub line: &'a str,
    pub delimiter: char,
    /// How many cells have anything in them.
    pub filled: usize,
    /// How many cells are names that are in common use, or that an option gives.
    pub known: usize,
    pub names_a_text: bool,
    /// Whether there is nothing above it.
    pub is_first: bool,
}

/// The line with the most known names or, failing any, the first.
///
/// Lines above the header are titles, and are dropped. Since a transcript can be the word "text",
/// one known name is not enough to drop a line that is as wide as the header.
fn find<'a>(source: &'a TextFile, options: &ReadOptions, preferred: char) -> Option<Header<'a>> {
    let mut best: Option<Header<'_>> = None;
    let mut widest = [0; DELIMITERS.len()];
    for line in source
        .lines()
        .filter(|line| !line.is_empty())
        .take(SEARCHED)
    {
        for (delimiter, widest) in DELIMITERS.into_iter().zip(&mut widest) {
            let start = &line[..line.floor_char_boundary(MAX_HEADER_BYTES)];
            let keys = start
                .split(delimiter)
                .map(key)
                .filter(|key| !key.is_empty());
            let keys: Vec<String> = keys.collect();
            // Alone, these are common words.
            let is_timed = ["start", "end", "text"]
                .iter()
                .all(|name| keys.iter().any(|key| key == name));
            let header = Header {
                line,
                delimiter,
                filled: keys.len(),
                known: keys
                    .iter()
                    .filter(|key| columns::is_known(key, options))
                    .count()
                    + usize::from(is_timed),
                names_a_text: keys.iter().any(|key| columns::is_text(key, options)),
                is_first: *widest == 0,
            };
            let rank = |header: &Header<'_>| {
                let width = if header.known > 0 { header.filled } else { 0 };
                (header.known, width)
            };
            let is_better = best.is_none_or(|best| {
                let same_line = best.line.as_ptr() == line.as_ptr();
                let split = |header: &Header<'_>| (header.filled, header.delimiter == preferred);
                rank(&header) > rank(&best)
                    || (rank(&header) == rank(&best) && same_line && split(&header) > split(&best))
            });
            if is_better && (header.known > 1 || header.filled > *widest) {
                best = Some(header);
            }
            *widest = header.filled.max(*widest);
        }
    }
    best
}

/// The header of a file that is known to be a table.
pub(super) fn require<'a>(
    file: &'a TextFile,
    options: &ReadOptions,
    preferred: char,
) -> Result<Header<'a>> {
    let header = find(file, options, preferred);
    let header = header.ok_or_else(|| fault(format!("{} has no utterances", file.name)))?;
    if header.known == 0 {
        return Err(fault(format!(
            "{}: expected a header with names such as id, reference and hypothesis, but found \
             \"{}\"; add one, or name its columns with `id_column`, `ref_column` and `hyp_column`. \
             For a transcript that is no table, pass `format=kaldi` or `format=lines`",
            file.place_of(header.line),
            &header.line[..header.line.floor_char_boundary(100)]
        )));
    }
    // A title has fewer cells than the header, or a space after each of its commas.
    let is_row = |line: &&str| {
        let cells = line.split(header.delimiter);
        let filled = cells.clone().filter(|cell| !cell.trim().is_empty()).count();
        let is_prose = header.delimiter != '\t' && cells.skip(1).all(|cell| cell.starts_with(' '));
        filled >= header.filled.max(2) && !is_prose
    };
    let mut above = file
        .lines()
        .take_while(|line| line.as_ptr() < header.line.as_ptr());
    match above.find(is_row) {
        Some(row) => Err(fault(format!(
            "{}: this looks like a row of the table, but the header is below it, on line {}; move \
             the header to the top or, if this is a title, remove it",
            file.place_of(row),
            file.line_of(header.line)
        ))),
        None => Ok(header),
    }
}

/// The format of a file under any name, if it is a table. One that only looks like a table is an error.
pub(super) fn format(file: &TextFile, options: &ReadOptions) -> Result<Option<Format>> {
    let lines = file.lines().filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(SEARCHED).collect();
    let most = |lines: &[&str], test: &dyn Fn(&str) -> bool| {
        lines.iter().filter(|line| test(line)).count() * 2 > lines.len()
    };
    let sign = match find(file, options, ',').filter(|header| header.known > 0) {
        Some(header) if header.known > 1 && header.names_a_text => {
            return Ok(Some(if header.delimiter == '\t' {
                Format::Tsv
            } else {
                Format::Csv
            }));
        }
        Some(header) if header.filled > 1 && (header.is_first || header.known > 1) => {
            let below = lines.partition_point(|line| line.as_ptr() <= header.line.as_ptr());
            most(&lines[below..], &|line| line.contains(header.delimiter)).then_some(header.line)
        }
        _ => None,
    };
    let has_cells = || most(&lines, &|line| starts_with_cell(line, lines.len() == 1));
    // Read as text, a third cell is scored as words, so that is never advised for one.
    let (line, or_else) = match sign {
        _ if most(&lines, &has_three_cells) => (sign.unwrap_or(lines[0]), ""),
        None if !has_cells() => return Ok(None),
        sign => (
            sign.unwrap_or(lines[0]),
            ". Only if it is no table, pass `format=kaldi` or `format=lines`",
        ),
    };
    Err(fault(format!(
        "{}: cannot tell the format: this looks like a table, but no header names both an id and \
         a text; add one or, if it has one, pass `format=csv` or `format=tsv`{or_else}",
        file.place_of(line)
    )))
}

/// `utt1,lights on`, which as Kaldi text would lose a word.
fn starts_with_cell(line: &str, is_alone: bool) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    let Some((id, rest)) = word.split_once([',', ';', '|']) else {
        return false;
    };
    // In a sentence a space follows the comma, unless it is in a number or an unspaced script.
    let is_number = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
    let is_unspaced = !rest.is_empty() && id.is_ascii() && !(is_number(id) && is_number(rest));
    match is_alone {
        true => is_id(id) && is_unspaced,
        false => is_id(id) || is_unspaced,
    }
}

/// An id and two more cells between tabs, which as Kaldi text would gain words.
fn has_three_cells(line: &str) -> bool {
    let mut cells = line.split('\t').filter(|cell| !cell.trim().is_empty());
    cells.nth(2).is_some() && line.contains(' ')
}
