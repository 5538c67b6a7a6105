//! NIST's ctm: one timed word on each line. A block of alternatives becomes one row.

use super::most_lines;
use crate::Result;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::nist::ctm::{self, Marker};
use crate::corpus::nist::decoded::{Decoded, has_fraction, line_start};
use crate::corpus::options::ReadOptions;
use crate::corpus::table::{Shape, Table};

pub(super) fn is_signed(file: &TextFile) -> bool {
    most_lines(file, |line| {
        let is_marker = |field: &str| field.starts_with("<ALT");
        line.split_whitespace().nth(4).is_some_and(is_marker)
            || has_fraction(line, 2..4) && ctm::words(line_start(line)).is_ok()
    })
}

pub(super) fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut text = Decoded::new(file);
    let mut table = Table::with_header(file, Format::Ctm).shaped(Shape::Words, &[])?;
    // A block has the time of its latest word. One with no word stays behind the row before it.
    let (mut block, mut latest, mut is_blank) = (String::new(), [0.0; 2], true);
    let middle = |[start, duration]: [f64; 2]| start + duration / 2.0;
    ctm::each_word(text.bytes(), |word| {
        let (spelling, times) = (text.str(word.text), [word.start, word.duration]);
        table.begin_recording(text.str(word.file), text.str(word.channel))?;
        if block.is_empty() && word.marker.is_none() {
            latest = times;
            let origin = text.origin(word.file);
            return table.add_segment(origin, Some(times), &text.untag(spelling), &[]);
        }
        if word.marker.is_some() && block.ends_with(['{', '/']) {
            block += " @";
        }
        block.try_reserve(spelling.len() + 4)?;
        match word.marker {
            Some(Marker::Begin) => (block, is_blank) = ("{".to_owned(), true),
            Some(Marker::Next) => block += " /",
            Some(Marker::End) => {
                let choice = std::mem::take(&mut block) + " }";
                table.add_segment(text.origin(word.file), Some(latest), &choice, &[])?;
            }
            None => {
                block.extend([" ", &text.untag(spelling)]);
                if std::mem::take(&mut is_blank) || middle(times) > middle(latest) {
                    latest = times;
                }
            }
        }
        Ok(())
    })?;
    Ok(text.finish(table))
}
