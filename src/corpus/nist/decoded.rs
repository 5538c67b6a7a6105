//! NIST's files as decoded text: the way back from the fields that the parsers cut from its bytes.

use std::borrow::Cow;

use super::Text;
use super::word_tags::untag;
use crate::corpus::file::TextFile;
use crate::corpus::table::{Origin, Table};

/// So many bytes at the start of a line show whether it is timed, and a line may have megabytes.
const TELLING_BYTES: usize = 4096;

/// A file that is being read from its first line to its last.
pub(in crate::corpus) struct Decoded<'a> {
    file: &'a TextFile,
    line_break: u8,
    /// A place in the file, and its line.
    offset: usize,
    line: usize,
    has_semicolon: bool,
    tags: usize,
}

impl<'a> Decoded<'a> {
    pub fn new(file: &'a TextFile) -> Self {
        Self {
            file,
            line_break: file.line_break(),
            offset: 0,
            line: 1,
            has_semicolon: memchr::memchr(b';', file.text().as_bytes()).is_some(),
            tags: 0,
        }
    }

    pub fn bytes(&self) -> Text<'a> {
        let (name, bytes) = (&self.file.name, self.file.text().as_bytes());
        Text { name, bytes }
    }

    #[inline]
    pub fn str(&self, field: &[u8]) -> &'a str {
        &self.file.text()[self.offset_of(field)..][..field.len()]
    }

    /// Where `field` is, which must not come before the last one that was asked for.
    #[inline]
    pub fn origin(&mut self, field: &[u8]) -> Origin {
        let offset = self.offset_of(field);
        let passed = &self.file.text().as_bytes()[self.offset..offset];
        self.line += memchr::memchr_iter(self.line_break, passed).count();
        self.offset = offset;
        Origin::Line(self.line)
    }

    /// `words` as they are scored.
    #[inline]
    pub fn untag<'w>(&mut self, words: &'w str) -> Cow<'w, str> {
        if !self.has_semicolon {
            return words.into();
        }
        let (words, tags) = untag(words);
        self.tags += tags;
        words
    }

    /// `table`, with a note of the tags that were cut.
    pub fn finish(self, mut table: Table) -> Table {
        if self.tags > 0 {
            let (name, count) = (&self.file.name, self.tags);
            let note = format!("words of {name} that are scored without their ;tag: {count}");
            table.notes.push(note);
        }
        table
    }

    fn offset_of(&self, field: &[u8]) -> usize {
        field.as_ptr().addr() - self.file.text().as_ptr().addr()
    }
}

/// The start of a line, for a parser to try.
pub(in crate::corpus) fn line_start(line: &str) -> Text<'_> {
    let bytes = &line.as_bytes()[..line.floor_char_boundary(TELLING_BYTES)];
    Text { name: "", bytes }
}

/// Whole numbers alone are no sign of times: Kaldi text may hold word numbers.
pub(in crate::corpus) fn has_fraction(line: &str, mut fields: std::ops::Range<usize>) -> bool {
    let is_fraction = |field: &str| field.contains('.') && field.parse::<f64>().is_ok();
    fields.any(|at| line.split_whitespace().nth(at).is_some_and(is_fraction))
}
