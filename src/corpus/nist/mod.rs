//! NIST's trn, stm and ctm files, read as bytes, since sclite takes any encoding.
//!
//! `score`, `meeting` and `sclite` all take their meaning from here: comments, tags, alternatives,
//! ignored segments, and which ids are the same.
//!
//! Every field is a slice of the file, cut at ASCII characters.

pub mod ctm;
mod cut;
pub(super) mod decoded;
pub(super) mod ids;
pub mod stm;
pub mod trn;
mod word_tags;

pub use self::cut::cut;
pub(super) use self::cut::cut_by_time;
pub use self::word_tags::{Writing, untag_word};
use super::fault;
use super::file::{line_at, line_break};
pub use crate::text::is_space;
use crate::{Error, Result};

/// What the lines start with that a format passes over.
pub type Comments = &'static [&'static [u8]];

/// Those of trn and stm.
pub(super) const COMMENTS: Comments = &[b";;", b"**"];

/// Whether `line` starts with one of `comments`.
pub(super) fn is_comment(line: &[u8], comments: Comments) -> bool {
    comments.iter().any(|mark| line.starts_with(mark))
}

/// A file's bytes, with the name that messages call it by.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

impl<'a> Text<'a> {
    /// The lines that are neither blank nor start with one of `comments`, trimmed.
    fn lines(self, comments: Comments) -> impl Iterator<Item = &'a [u8]> {
        let mut start = 0;
        memchr::memchr_iter(line_break(self.bytes), self.bytes)
            .chain([self.bytes.len()])
            .filter_map(move |end| {
                let line = &self.bytes[start..end];
                start = end + 1;
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                let comment = is_comment(line, comments);
                Some(line.trim_ascii()).filter(|line| !comment && !line.is_empty())
            })
    }

    /// The line, from 1, on which `part` starts. `part` must be a slice of these bytes.
    pub fn line_of(self, part: &[u8]) -> usize {
        line_at(
            self.bytes,
            part.as_ptr().addr() - self.bytes.as_ptr().addr(),
        )
    }

    /// An error at the line of `part`.
    pub fn error(self, part: &[u8], cause: impl std::fmt::Display) -> Error {
        fault(format!(
            "{}, line {}: {cause}",
            self.name,
            self.line_of(part)
        ))
    }

    /// An error in the fields of `line`, which a space that parts no fields may have caused.
    fn field_error(self, line: &[u8], cause: impl std::fmt::Display) -> Error {
        let is_odd = |c: &char| c.is_whitespace() && !c.is_ascii();
        let Some(space) = String::from_utf8_lossy(line).chars().find(is_odd) else {
            return self.error(line, cause);
        };
        let advice =
            "a no-break or other special space, which does not part fields; use plain spaces";
        self.error(
            line,
            format!("{cause}; the line has U+{:04X}, {advice}", u32::from(space)),
        )
    }

    fn seconds(self, line: &[u8], field: &[u8], what: &str) -> Result<f64> {
        number(field).ok_or_else(|| {
            let cause = format!(
                "the {what} {} is not a number of seconds, such as 1.5",
                quote(field)
            );
            self.field_error(line, cause)
        })
    }
}

/// Bytes in quotation marks, for a message.
pub fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", String::from_utf8_lossy(bytes))
}

/// Takes the first field off `rest`, with the white space after it.
fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let end = rest.iter().position(u8::is_ascii_whitespace);
    let (field, after) = rest.split_at(end.unwrap_or(rest.len()));
    *rest = after.trim_ascii_start();
    (!field.is_empty()).then_some(field)
}

fn number(field: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(field).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}
