//! Whisper's TSV and whisper.cpp's CSV: a table of `start`, `end` and `text` is one recording.

use super::clock;
use crate::Result;
use crate::corpus::options::ReadOptions;
use crate::corpus::table::{Shape, Table};

/// Whisper quotes nothing under this header, so a quote there is text.
pub const HEADER: &str = "start\tend\ttext";

/// The segments of `table` if it is such a table, and otherwise `table`.
pub fn into_recording(table: Table, options: &ReadOptions) -> Result<Table> {
    let [start, end, text, speaker] =
        ["start", "end", "text", "speaker"].map(|name| table.column(name));
    let has_others = table.columns.len() > 3 + usize::from(speaker.is_some());
    let (Some(start), Some(end), Some(text), false, None) =
        (start, end, text, has_others, &options.id_column)
    else {
        return Ok(table);
    };
    let mut times = table.cells(start).chain(table.cells(end)).flatten();
    let is_whole = times.all(|time| time.bytes().all(|byte| byte.is_ascii_digit()));
    let per_second = if is_whole { 1000.0 } else { 1.0 };
    let seconds = |row, column| match clock::time(table.cell(row, column)?)? {
        (time, "") => Some(time / per_second),
        _ => None,
    };
    let mut segments = table.derive(Shape::Segments, &["speaker"])?;
    segments.begin_recording("", "")?;
    for row in 0..table.len() {
        let cell = |column| table.cell(row, column).unwrap_or_default();
        let Some((from, to)) = seconds(row, start).zip(seconds(row, end)) else {
            let place = table.place(row);
            return Err(crate::corpus::fault(format!(
                "{place}: start and end must be times, such as 1500, 1.5 or 00:01.500"
            )));
        };
        let (origin, speaker) = (table.origin_for_derived(row), speaker.map_or("", cell));
        segments.add_segment(origin, Some([from, to]), cell(text), &[speaker])?;
    }
    Ok(segments)
}
