//! Kaldi text: an id, white space and the words, on each line.

use crate::Result;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::table::{Origin, Table};

/// How many lines show whether tabs end the ids.
const SAMPLE: usize = 100;

pub(in crate::corpus) struct Line<'a> {
    pub number: usize,
    pub id: &'a str,
    pub text: &'a str,
}

pub(in crate::corpus) fn read(file: &TextFile) -> Result<Table> {
    let mut table = Table::of_texts(file, Format::Kaldi, &[])?;
    for Line { number, id, text } in lines(file) {
        table.add_text(Origin::Line(number), id, text, &[])?;
    }
    Ok(table)
}

/// An id alone is an empty utterance. A blank line has no id, so it is none.
pub(in crate::corpus) fn lines(file: &TextFile) -> impl Iterator<Item = Line<'_>> {
    let is_tabbed = is_tabbed(file);
    let lines = (1..).zip(file.whole_lines());
    lines.filter_map(move |(number, whole)| {
        let line = Some(whole.trim()).filter(|line| !line.is_empty())?;
        let tab = is_tabbed.then(|| whole.trim_start().find('\t')).flatten();
        let end = tab.map_or_else(|| first_word_length(line), |tab| tab.min(line.len()));
        let (id, text) = (line[..end].trim_end(), line[end..].trim_start());
        Some(Line { number, id, text })
    })
}

/// Whether most lines have one tab, after their id. An id may then have spaces in it.
pub(in crate::corpus) fn is_tabbed(file: &TextFile) -> bool {
    let lines = file.lines().filter(|line| !line.is_empty()).take(SAMPLE);
    let tabs = lines.map(|line| memchr::memchr_iter(b'\t', line.as_bytes()).take(2).count());
    let (tabbed, all) = tabs.fold((0, 0), |(tabbed, all), tabs| {
        (tabbed + usize::from(tabs == 1), all + 1)
    });
    tabbed * 2 > all
}

#[inline]
fn first_word_length(line: &str) -> usize {
    // Nearly every id is ASCII, which needs no decoding.
    let ascii = line.bytes().take_while(u8::is_ascii_graphic).count();
    let end = line[ascii..].find(char::is_whitespace);
    end.map_or(line.len(), |end| ascii + end)
}
