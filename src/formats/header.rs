//! Finding the header of a delimited table, and with it the delimiter.

use super::Source;
use super::columns::{Columns, key};

/// In order of preference, for a header of one column.
const DELIMITERS: [char; 4] = [',', '\t', ';', '|'];
/// How many lines that are not blank are searched.
const SEARCHED: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub line: &'a str,
    pub delimiter: char,
    /// How many cells have anything in them.
    pub filled: usize,
    /// How many cells are names that [`Columns`] knows.
    pub known: usize,
    pub names_a_text: bool,
    /// Whether there is nothing above it.
    pub is_first: bool,
}

/// The line with the most known names or, failing any, the first.
///
/// Lines above the header are titles, and are dropped. Since a transcript can be the word "text",
/// one known name is not enough to drop a line that is as wide as the header.
pub fn find<'a>(source: Source<'a>, columns: &Columns, preferred: char) -> Option<Header<'a>> {
    let mut best: Option<Header<'_>> = None;
    let mut widest = [0; DELIMITERS.len()];
    for line in source
        .lines()
        .filter(|line| !line.is_empty())
        .take(SEARCHED)
    {
        for (delimiter, widest) in DELIMITERS.into_iter().zip(&mut widest) {
            let keys = line.split(delimiter).map(key).filter(|key| !key.is_empty());
            let keys: Vec<String> = keys.collect();
            let header = Header {
                line,
                delimiter,
                filled: keys.len(),
                known: keys.iter().filter(|key| columns.is_known(key)).count(),
                names_a_text: keys.iter().any(|key| columns.is_text(key)),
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
