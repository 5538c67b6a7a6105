//! The segments of meetings, from any files or folders that have recordings.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::columns::AUDIO_DURATION;
use super::format::Format;
use super::marks::on_side;
use super::options::ReadOptions;
use super::reading::{CorpusReader, Input};
use super::recordings::{self, Names, is_unscored};
use super::references::refuse_alternatives;
use super::table::{Shape, Table};
use super::transcript::{IdPattern, Transcript};
use super::{durations, fault, formats};
use crate::memory::{Grow, collect, map};
use crate::{Context, Result, Segment, Side};

/// Both sides of a set of meetings.
pub struct MeetingFiles {
    /// The reference, then the hypotheses.
    tables: Vec<Arc<Table>>,
    pattern: Option<IdPattern>,
}

impl MeetingFiles {
    /// Reads a reference, and a hypothesis that may lie in several files or folders.
    pub fn read(
        context: &Context,
        reference: &Path,
        hypotheses: &[&Path],
        options: &ReadOptions,
    ) -> Result<Self> {
        let reader = CorpusReader::new(context, options)?;
        let hypotheses = hypotheses.iter().map(|&path| (path, Side::Hypothesis));
        let paths = collect([(reference, Side::Reference)].into_iter().chain(hypotheses))?;
        let tables = map(paths, |(path, side)| {
            let table = with_recordings(reader.load(path, side)?, side, options)?;
            let refuses_choices = !context.config().alternatives && !options.plain_braces;
            for row in 0..table.len() {
                refuse_unscored(&table, row)?;
                if refuses_choices {
                    let text = table.cell(row, Table::TEXT).unwrap_or_default();
                    refuse_alternatives(text, table.marks(row, Table::TEXT), || table.place(row))?;
                }
            }
            Ok(table)
        })?;
        let pattern = IdPattern::of(options)?;
        Ok(Self { tables, pattern })
    }

    /// The segments of the reference and of the hypothesis, in the order of the files.
    pub fn segments(&self) -> Result<[Vec<Segment<'_>>; 2]> {
        let tables = collect(self.tables.iter().map(|table| &**table))?;
        let names = Names::new(&tables, self.pattern.as_ref())?;
        let [mut reference, mut hypothesis] = [Vec::new(), Vec::new()];
        add_segments(tables[0], Side::Reference, &names, &mut reference)?;
        for table in &tables[1..] {
            add_segments(table, Side::Hypothesis, &names, &mut hypothesis)?;
        }
        // A file that is one recording needs no name to be paired with the other side's only one.
        if is_lone(&tables[1..]) {
            take_only_session(&mut hypothesis, &reference);
        } else if is_lone(&tables[..1]) {
            take_only_session(&mut reference, &hypothesis);
        }
        Ok([reference, hypothesis])
    }

    /// What the user should be told about how the files were read.
    pub fn notes(&self) -> Vec<String> {
        let notes = self.tables.iter().flat_map(|table| {
            let own = table.notes.iter().cloned();
            own.chain(note_on_channels(table))
        });
        notes.collect()
    }

    /// Where the segment of `side` with this index is, for a message.
    pub fn place(&self, side: Side, mut index: usize) -> String {
        for table in &self.tables[usize::from(side == Side::Hypothesis)..] {
            match index.checked_sub(table.len()) {
                Some(rest) => index = rest,
                None => return table.place(index),
            }
        }
        String::new()
    }
}

/// Text with no marks of a format is stm, and a table has recordings if `join_by` names them.
fn with_recordings(input: Input, side: Side, options: &ReadOptions) -> Result<Arc<Table>> {
    let table = match input {
        Input::Table(table) => table,
        Input::Bare(file) => Arc::new(formats::read_as(&file, Format::Stm, options)?),
    };
    let (name, format) = (&table.name, table.row_format);
    let sessions = (options.join_by.as_deref()).and_then(|column| table.column(column));
    match (table.shape, sessions) {
        (Shape::Segments | Shape::Words, _) => Ok(table),
        (Shape::Headed, Some(column)) => {
            let transcript = Transcript::of_side(&table, side, options)?;
            recordings::into_segments(&transcript, column).map(Arc::new)
        }
        (Shape::Headed, None) => Err(fault(format!(
            "{name} is a table; if its rows are speakers' segments, name the column of their \
             sessions with `join_by`"
        ))),
        _ => Err(fault(format!(
            "{name} is {format}, which has no speakers' segments; a meeting needs SegLST, stm, ctm \
             or the like"
        ))),
    }
}

fn refuse_unscored(table: &Table, row: usize) -> Result<()> {
    match is_unscored(table, row as u32) {
        true => Err(fault(format!(
            "{}: a meeting cannot leave a stretch of time unscored; remove this segment and the \
             hypothesis words in it",
            table.place(row)
        ))),
        false => Ok(()),
    }
}

fn add_segments<'a>(
    table: &'a Table,
    side: Side,
    names: &Names<'a>,
    segments: &mut Vec<Segment<'a>>,
) -> Result<()> {
    let (speakers, mut spellings) = (table.column("speaker"), HashMap::default());
    // lhotse and NeMo give a segment's start and duration.
    let lacks_end = |row| table.times(row).is_some_and(|times| times.end.is_nan());
    let lengths = match (0..table.len()).any(lacks_end) {
        true => durations::read(table, (0..table.len()).map(Some), None, AUDIO_DURATION, "")?,
        false => Vec::new(),
    };
    for stretch in table.stretches() {
        let session = names.of_file(table, &stretch)?;
        let first = spellings.entry(session).or_insert(stretch.name);
        recordings::refuse_merged(table, [first, stretch.name], session)?;
        for row in stretch.rows {
            // Other formats leave the cell empty where they name nobody.
            let is_name = |name: &&str| !name.is_empty() || table.row_format == Format::Seglst;
            let speaker = speakers.and_then(|column| table.cell(row, column));
            // As in meeteval, a file of words that names no speakers is one, whatever its channels.
            let file = || (table.shape == Shape::Words).then(|| table.file_of(row));
            let times = table.times(row);
            segments.try_push(Segment {
                session_id: session.into(),
                speaker: speaker.filter(is_name).or_else(file).map(Into::into),
                words: table.cell(row, Table::TEXT).unwrap_or_default().into(),
                marks: collect(on_side(table.marks(row, Table::TEXT), side))?,
                start_time: times.map(|times| times.start),
                end_time: times.and_then(|times| match times.end.is_nan() {
                    true => Some(times.start + (*lengths.get(row)?)?),
                    false => Some(times.end),
                }),
            })?;
        }
    }
    Ok(())
}

/// Whether a side is one file that is one recording.
fn is_lone(tables: &[&Table]) -> bool {
    matches!(tables, [table] if table.stretches().all(|stretch| stretch.name.is_empty()))
}

fn take_only_session<'a>(segments: &mut [Segment<'a>], others: &[Segment<'a>]) {
    if let [first, rest @ ..] = others
        && (rest.iter()).all(|other| other.session_id == first.session_id)
    {
        for segment in segments {
            segment.session_id.clone_from(&first.session_id);
        }
    }
}

/// A telephone call has a speaker on each channel, so its user may expect them to be told apart.
fn note_on_channels(table: &Table) -> Option<String> {
    if table.shape != Shape::Words || table.column("speaker").is_some() {
        return None;
    }
    let (mut recordings, mut channels) = (HashSet::default(), HashSet::default());
    table.stretches().find_map(|stretch| {
        let (file, session) = (table.file_of(stretch.rows.start), stretch.name);
        let is_first = recordings.insert([file, session]);
        (channels.insert([file, session, stretch.channel]) && !is_first).then(|| {
            format!(
                "{file} is one speaker, as in meeteval, though \"{session}\" has several channels; \
                 to part them, name the speakers in the eighth column, or give each a file"
            )
        })
    })
}
