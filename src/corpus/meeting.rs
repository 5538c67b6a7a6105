//! The segments of meetings, from any files that have recordings.

use std::path::Path;
use std::sync::Arc;

use super::file::split_extension;
use super::format::Format;
use super::options::ReadOptions;
use super::reading::{Input, Reader};
use super::recordings::is_unscored;
use super::references::refuse_alternatives;
use super::table::{Shape, Table};
use super::{fault, formats};
use crate::memory::{Grow, map};
use crate::{Context, Result, Segment, Side};

/// One side of a set of meetings, which may lie in several files.
pub struct MeetingFiles {
    tables: Vec<Arc<Table>>,
}

impl MeetingFiles {
    /// Reads the files of one side.
    pub fn read(
        context: &Context,
        paths: &[&Path],
        side: Side,
        options: &ReadOptions,
    ) -> Result<Self> {
        let reader = Reader::new(context, options)?;
        let tables = map(paths, |path| {
            let table = match reader.load(path, side)? {
                Input::Table(table) => table,
                Input::Bare(file) => Arc::new(formats::read_as(&file, Format::Stm, options)?),
            };
            if !table.has_recordings() {
                return Err(fault(format!(
                    "{} is {}, which has no speakers' segments; a meeting needs SegLST, stm, ctm or the like",
                    table.name, table.format
                )));
            }
            for row in 0..table.len() {
                if is_unscored(&table, row as u32) {
                    return Err(fault(format!(
                        "{}: a meeting cannot leave a stretch of time unscored; remove this segment \
                         and the hypothesis words in it",
                        table.place(row)
                    )));
                }
                if !context.config().alternatives && !options.plain_braces {
                    let text = table.cell(row, Table::TEXT).unwrap_or_default();
                    refuse_alternatives(text, || table.place(row))?;
                }
            }
            Ok(table)
        })?;
        Ok(Self { tables })
    }

    /// All segments, in the order of the files.
    pub fn segments(&self) -> Result<Vec<Segment<'_>>> {
        let mut segments = Vec::new();
        for table in &self.tables {
            let speakers = table.column("speaker");
            let own = table
                .name
                .rsplit(std::path::is_separator)
                .next()
                .unwrap_or_default();
            for stretch in table.stretches() {
                let session = Some(stretch.name).filter(|name| !name.is_empty());
                for row in stretch.rows {
                    let speaker = speakers.and_then(|column| table.cell(row, column));
                    let times = table.times(row);
                    segments.try_push(Segment {
                        session_id: session.unwrap_or(split_extension(own).0).into(),
                        // ctm names no speakers, so each channel of each file is one.
                        speaker: match (speaker, table.shape) {
                            (None, Shape::Words) if self.tables.len() > 1 => {
                                Some(format!("{}:{}", table.name, stretch.channel).into())
                            }
                            (None, Shape::Words) => Some(stretch.channel.into()),
                            _ => speaker.map(Into::into),
                        },
                        words: table.cell(row, Table::TEXT).unwrap_or_default().into(),
                        start_time: times.map(|times| times.start),
                        end_time: times.map(|times| times.end).filter(|end| !end.is_nan()),
                    })?;
                }
            }
        }
        Ok(segments)
    }

    /// Where the segment with this index is, for a message.
    pub fn place(&self, mut index: usize) -> String {
        for table in &self.tables {
            match index.checked_sub(table.len()) {
                Some(rest) => index = rest,
                None => return table.place(index),
            }
        }
        String::new()
    }
}
