//! Kaldi text: an id, white space and the words, on each line.

use crate::Result;
use crate::corpus::file::{TextFile, trim};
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
    lines.filter_map(
        #[inline(always)]
        move |(number, whole)| {
            let line = Some(trim(whole)).filter(|line| !line.is_empty())?;
            let tab = is_tabbed
                .then(|| memchr::memchr(b'\t', whole.trim_start().as_bytes()))
                .flatten();
            let end = tab.map_or_else(|| first_word_length(line), |tab| tab.min(line.len()));
            let (id, text) = line.split_at(end);
            let (id, text) = (trim(id), trim(text.get(1..).unwrap_or(text)));
            Some(Line { number, id, text })
        },
    )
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
    // Nearly every id is ASCII, which needs no decoding, and is searched eight bytes at a time.
    const EACH: u64 = u64::MAX / 255;
    let mut ascii = 0;
    for &bytes in line.as_bytes().as_chunks().0 {
        let word = u64::from_le_bytes(bytes);
        // The lowest of these bits is exact: a borrow only ever sets higher ones.
        let ends = (word | word.wrapping_sub(EACH * 0x21)) & (EACH * 0x80);
        ascii += ends.trailing_zeros() as usize / 8;
        if ends != 0 {
            break;
        }
    }
    if line.as_bytes().get(ascii) == Some(&b' ') {
        return ascii;
    }
    let end = line[ascii..].find(char::is_whitespace);
    end.map_or(line.len(), |end| ascii + end)
}
