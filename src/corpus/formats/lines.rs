//! Plain text: one utterance a line, or one in all.

use crate::Result;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::table::{Origin, Shape, Table};

/// A blank line is an empty utterance: a silent clip, or one that the recogniser left out.
pub(in crate::corpus) fn read(file: &TextFile) -> Result<Table> {
    let mut table = Table::with_header(file, Format::Lines).shaped(Shape::Lines, &[])?;
    for (number, line) in (1..).zip(file.lines()) {
        table.add_fields(Origin::Line(number), line, &[])?;
    }
    Ok(table)
}

/// The file is one recording, and its line breaks are white space.
pub(in crate::corpus) fn read_document(file: &TextFile) -> Result<Table> {
    let mut table = Table::of_segments(file, Format::Document, &[])?;
    let mut text = String::new();
    text.try_reserve(file.text().len() + 1)?;
    text.extend(file.lines().flat_map(|line| [line, " "]));
    table.begin_recording("", "")?;
    table.add_segment(Origin::File((*file.name).into()), None, &text, &[])?;
    Ok(table)
}
