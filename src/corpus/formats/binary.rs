//! Tables that are not text: how they are known, and their readers if this build has them.

use crate::Result;
use crate::corpus::file::{RawFile, split_extension};
use crate::corpus::table::Table;
use crate::corpus::{Format, ReadOptions, TextFile, fault};

pub fn format(file: &RawFile) -> Option<Format> {
    let (bytes, extension) = (&file.bytes, split_extension(&file.name).1);
    let is_workbook = || {
        ["xlsx", "xlsm"].contains(&&*extension)
            || memchr::memmem::rfind(bytes, b"xl/workbook.xml").is_some()
    };
    // A line of Kaldi text may start with PAR1, but not with a page's header after it.
    if bytes.starts_with(b"PAR1") && (bytes.get(4) == Some(&0x15) || bytes.ends_with(b"\0PAR1")) {
        Some(Format::Parquet)
    } else {
        (bytes.starts_with(b"PK\x03\x04") && is_workbook()).then_some(Format::Xlsx)
    }
}

/// For text that only its name, or an option, says is in `format`.
pub fn misnamed(file: &TextFile, format: Format) -> crate::Error {
    fault(format!(
        "{} is text, not {format}; rename it, or name its format with `format`",
        file.name
    ))
}

#[cfg(feature = "tables")]
pub fn read(file: RawFile, format: Format, options: &ReadOptions) -> Result<Table> {
    let table = match format {
        Format::Parquet => super::parquet::read(&file.name, file.bytes)?,
        _ => super::xlsx::read(&file.name, &file.bytes, options)?,
    };
    match table.len() {
        0 => Err(fault(format!("{} has no utterances", file.name))),
        _ => Ok(table),
    }
}

#[cfg(not(feature = "tables"))]
pub fn read(file: RawFile, format: Format, _: &ReadOptions) -> Result<Table> {
    Err(fault(format!(
        "{} is {format}, and this build of werscore lacks the feature \"tables\"; save it as CSV",
        file.name
    )))
}
