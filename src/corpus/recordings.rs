//! Rows that are parts of recordings: naming the recordings, putting their rows in order, and
//! joining each into one text.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::columns::{self, AUDIO_DURATION, END, PROCESSING_DURATION, START};
use super::file::split_extension;
use super::format::Format;
use super::marks::MarkedText;
use super::nist::ids::Case;
use super::nist::stm::is_ignored;
use super::table::{Shape, Stretch, Table};
use super::transcript::{IdPattern, Parts, Transcript};
use super::{durations, fault};
use crate::Result;
use crate::memory::{Grow, collect};

pub(super) struct Recording {
    pub name: String,
    /// In the order of time.
    pub rows: Vec<u32>,
    /// The first in the order of the file.
    pub first_row: usize,
}

/// One of the segments that a recording's reference was joined from.
#[derive(Clone)]
pub struct ReferenceSegment<'a> {
    /// Its bytes in the joined text.
    pub range: Range<usize>,
    table: &'a Table,
    pub(super) row: usize,
}

impl<'a> ReferenceSegment<'a> {
    /// Its own id, if its file gives one.
    pub fn id(&self) -> Option<&'a str> {
        self.table.cell(self.row, Table::ID)
    }

    /// Its start and end in seconds. The end is NaN if the file has starts alone.
    pub fn times(&self) -> Option<[f64; 2]> {
        (self.table.times(self.row)).map(|times| [times.start, times.end])
    }
}

impl Parts {
    pub fn of(&self, recording: usize) -> impl Iterator<Item = ReferenceSegment<'_>> {
        self.segments[recording].iter().map(|&(row, end)| {
            let (table, row, end) = (&*self.table, row as usize, end as usize);
            let range = end - table.cell(row, Table::TEXT).map_or(0, str::len)..end;
            ReferenceSegment { range, table, row }
        })
    }
}

/// The rows of a table with a header, as segments of the recordings that `column` names.
pub(super) fn into_segments(transcript: &Transcript, column: usize) -> Result<Table> {
    let table = &transcript.table;
    let seconds = |usual| durations::read(table, (0..table.len()).map(Some), None, usual, "");
    let (starts, ends) = (seconds(START)?, seconds(END).unwrap_or_default());
    let id = table
        .usual_column(columns::ID, Some(column), "")
        .ok()
        .flatten();
    let is_field = |&at: &usize| at != transcript.text && Some(at) != id;
    let fields: Vec<usize> = (0..table.columns.len()).filter(is_field).collect();
    let names: Vec<&str> = fields.iter().map(|&at| &*table.columns[at].name).collect();
    let mut segments = table.derive(Shape::Segments, &names)?;
    for row in 0..table.len() {
        let name = table.cell(row, column).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| {
            let (place, column) = (table.place(row), &table.columns[column].name);
            fault(format!(
                "{place}: \"{column}\" names the recording, but has no value"
            ))
        })?;
        segments.begin_recording(name, "")?;
        let time = |times: &[Option<f64>]| times.get(row).copied().flatten();
        let times = time(&starts).map(|start| [start, time(&ends).unwrap_or(f64::NAN)]);
        segments.add_segment(
            table.origin_for_derived(row),
            times,
            transcript.text(row),
            &[],
        )?;
        segments.mark_text(transcript.marks(row))?;
        segments.fill(Table::ID, id.and_then(|id| table.cell(row, id)))?;
        for (own, &theirs) in (Table::FIRST_FIELD..).zip(&fields) {
            segments.fill(own, table.cell(row, theirs))?;
        }
    }
    Ok(segments)
}

/// One name for each recording, however the files spell it: that of its file, and of its channel
/// too if the file has several.
pub(super) struct Names<'a> {
    /// Where case is ignored, the first spelling is kept.
    case: Case,
    pattern: Option<&'a IdPattern>,
    /// By the key of a file: its name, and its channels.
    files: HashMap<String, (&'a str, Vec<&'a str>)>,
}

impl<'a> Names<'a> {
    pub fn new(tables: &[&'a Table], pattern: Option<&'a IdPattern>) -> Result<Self> {
        let mut names = Self {
            case: Case::between(tables.iter().map(|table| table.row_format)),
            pattern,
            files: HashMap::default(),
        };
        for table in tables {
            for stretch in table.stretches() {
                let file = names.file(table, &stretch)?;
                let (key, channel) = (names.case.key(file), stretch.channel);
                let is_known = |known: &&str| names.case.is_same(known, channel);
                let is_new =
                    (names.files.get(&key)).is_none_or(|known| !known.1.iter().any(is_known));
                let (_, channels) = names.files.entry(key).or_insert((file, Vec::new()));
                channels.extend(Some(channel).filter(|channel| is_new && !channel.is_empty()));
            }
        }
        Ok(names)
    }

    /// The name of the file that `stretch` is of, whatever its channel.
    pub fn of_file(&self, table: &'a Table, stretch: &Stretch<'a>) -> Result<&'a str> {
        Ok(self.files[&self.case.key(self.file(table, stretch)?)].0)
    }

    fn file(&self, table: &'a Table, stretch: &Stretch<'a>) -> Result<&'a str> {
        let own = table
            .name
            .rsplit(std::path::is_separator)
            .next()
            .unwrap_or_default();
        match (stretch.name, self.pattern) {
            ("", pattern) => {
                let found = pattern.and_then(|pattern| pattern.try_find(own));
                Ok(found.unwrap_or(split_extension(own).0))
            }
            // A folder has put its files' names through the pattern already.
            (name, Some(pattern)) if table.format != Format::Folder => {
                pattern.find(name, || table.place(stretch.rows.start))
            }
            (name, _) => Ok(name),
        }
    }

    /// The recordings of `table`, in the order of their first rows.
    pub fn recordings(&self, table: &'a Table) -> Result<Vec<Recording>> {
        let (mut recordings, mut known) = (Vec::<Recording>::new(), HashMap::default());
        for stretch in table.stretches() {
            let (file, channels) = &self.files[&self.case.key(self.file(table, &stretch)?)];
            let mut own = channels
                .iter()
                .filter(|known| self.case.is_same(known, stretch.channel));
            let name = match own.next() {
                Some(channel) if channels.len() > 1 => format!("{file}-{channel}"),
                _ => (*file).to_owned(),
            };
            let fresh = (recordings.len(), stretch.name);
            let (at, written) = *known.entry(name.clone()).or_insert(fresh);
            refuse_merged(table, [written, stretch.name], &name)?;
            if at == recordings.len() {
                let (rows, first_row) = (Vec::new(), stretch.rows.start);
                recordings.try_push(Recording {
                    name,
                    rows,
                    first_row,
                })?;
            }
            recordings[at]
                .rows
                .try_extend(stretch.rows.map(|row| row as u32))?;
        }
        for recording in &mut recordings {
            put_in_order(table, &mut recording.rows)?;
        }
        Ok(recordings)
    }
}

/// Refuses two recordings of `table`, as it names them, that have come to share an `id`.
pub(super) fn refuse_merged(table: &Table, [first, second]: [&str; 2], id: &str) -> Result<()> {
    match Case::Ignored.is_same(first, second) {
        true => Ok(()),
        false => Err(fault(format!(
            "{}: the recordings \"{first}\" and \"{second}\" both get the id \"{id}\"",
            table.name
        ))),
    }
}

/// Segments go by their starts. Words go by their midpoints, which keep the recogniser's order where
/// a long word overlaps a short one. Rows with no times, or the same, keep the file's order.
fn put_in_order(table: &Table, rows: &mut [u32]) -> Result<()> {
    let time = |&row: &u32| {
        let times = table.times(row as usize)?;
        // Adding 0 turns -0 into 0.
        Some(
            0.0 + if table.shape == Shape::Words {
                times.middle
            } else {
                times.start
            },
        )
    };
    let first = |is_timed| rows.iter().find(|row| time(row).is_some() == is_timed);
    match (first(true), first(false)) {
        (Some(&timed), Some(&untimed)) => Err(fault(format!(
            "{} has a start and {} has none, so their order is unknown",
            table.place(timed as usize),
            table.spot(untimed as usize)
        ))),
        (Some(_), None) if !rows.is_sorted_by_key(time) => {
            rows.sort_by(|a, b| time(a).unwrap_or(0.0).total_cmp(&time(b).unwrap_or(0.0)));
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Sets `joined` to the texts of `rows`, with a space between them, and tells `ended` each one's end.
pub(super) fn join_rows(
    table: &Table,
    rows: &[u32],
    joined: &mut MarkedText,
    mut ended: impl FnMut(u32, usize) -> Result<()>,
) -> Result<()> {
    joined.clear();
    for &row in rows {
        let words = table.cell(row as usize, Table::TEXT).unwrap_or_default();
        joined.push(words, table.marks(row as usize, Table::TEXT))?;
        ended(row, joined.text.len())?;
    }
    Ok(())
}

/// An utterance for each of `recordings`, with the fields that have one value in each of them.
pub(super) fn join(table: &Arc<Table>, recordings: &[Recording]) -> Result<Transcript> {
    let value = |recording: &Recording, column| {
        let mut cells = recording
            .rows
            .iter()
            .map(|&row| table.cell(row as usize, column));
        let first = cells.next().flatten();
        cells
            .all(|cell| cell == first)
            .then(|| first.unwrap_or_default())
    };
    let is_of_recordings = |&column: &usize| {
        // Equal durations of several segments are not that of their recording.
        let key = columns::key(&table.columns[column].name);
        let is_duration = columns::is_among(&key, &[AUDIO_DURATION, PROCESSING_DURATION]);
        (recordings.iter()).all(|recording| {
            value(recording, column).is_some() && !(is_duration && recording.rows.len() > 1)
        })
    };
    let fields = collect((Table::FIRST_FIELD..table.columns.len()).filter(is_of_recordings))?;
    let names: Vec<&str> = fields.iter().map(|&at| &*table.columns[at].name).collect();
    let mut joined = table.derive(Shape::Utterances, &names)?;
    let (mut whole, mut segments) = (MarkedText::default(), Vec::new());
    for recording in recordings {
        refuse_ignored(table, recording)?;
        let mut ends = Vec::new();
        join_rows(table, &recording.rows, &mut whole, |row, end| {
            match table.shape {
                Shape::Segments => ends.try_push((row, u32::try_from(end).unwrap_or(u32::MAX))),
                _ => Ok(()),
            }
        })?;
        segments.try_push(ends)?;
        let values = fields
            .iter()
            .map(|&column| value(recording, column).unwrap_or_default());
        let origin = table.origin_for_derived(recording.first_row);
        joined.add_text(origin, &recording.name, &whole.text, &collect(values)?)?;
        joined.mark_text(&whole.marks)?;
    }
    let is_lone = matches!(table.stretches().next(), Some(Stretch { name: "", .. }));
    let table = Arc::clone(table);
    let mut transcript = Transcript::new(joined);
    transcript.is_lone = is_lone && recordings.len() == 1;
    transcript.parts = Some(Arc::new(Parts { table, segments }));
    Ok(transcript)
}

/// Whether NIST's mark asks that neither `row` nor the words recognised in its time be scored.
pub(super) fn is_unscored(table: &Table, row: u32) -> bool {
    table.row_format == Format::Stm
        && table
            .cell_bytes(row as usize, Table::TEXT)
            .is_some_and(is_ignored)
}

fn refuse_ignored(table: &Table, recording: &Recording) -> Result<()> {
    match recording.rows.iter().find(|&&row| is_unscored(table, row)) {
        Some(&row) => Err(fault(format!(
            "{}: the words in the time of this ignored segment cannot be found in the other file; \
             score an stm reference against a ctm file, or against the same segments",
            table.place(row as usize)
        ))),
        None => Ok(()),
    }
}
