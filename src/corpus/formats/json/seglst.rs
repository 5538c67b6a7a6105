//! SegLST: a JSON list of segments, as meeteval reads and writes it.

use crate::corpus::fault;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::options::ReadOptions;
use crate::corpus::table::{Origin, Table};
use crate::{Result, Segment};

const HEAD_BYTES: usize = 8192;

pub(in crate::corpus) fn is_signed(file: &TextFile) -> bool {
    let head = &file.text()[..file.text().floor_char_boundary(HEAD_BYTES)];
    head.trim_start().strip_prefix('[').is_some_and(|inside| {
        inside.trim_start().starts_with('{') && inside.contains("\"session_id\"")
    })
}

pub(in crate::corpus) fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let name = &file.name;
    let segments = Segment::from_seglst(file.text()).map_err(|error| match error.item() {
        Some(item) => fault(format!("{name}, segment {}: {}", item + 1, error.cause())),
        None => fault(format!("{name}: {error}")),
    })?;
    let has_speakers = segments.iter().any(|segment| segment.speaker.is_some());
    let fields = &["speaker"][..usize::from(has_speakers)];
    let mut table = Table::of_segments(file, Format::Seglst, fields)?;
    for (number, segment) in (1..).zip(&segments) {
        // As in a table, the spaces around a name are no part of it.
        table.begin_recording(segment.session_id.trim(), "")?;
        let times = (segment.start_time).map(|start| [start, segment.end_time.unwrap_or(f64::NAN)]);
        let speaker = segment.speaker.as_deref();
        let origin = Origin::Item("segment", number);
        table.add_segment(origin, times, &segment.words, speaker.as_slice())?;
    }
    Ok(table)
}
