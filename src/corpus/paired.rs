//! Paired utterances, with what is known of each.

use std::borrow::Cow;
use std::sync::Arc;

use super::columns;
use super::format::Format;
use super::marks::RowMarks;
use super::pairing::{Pairing, Picks};
use super::recordings::ReferenceSegment;
use super::table::Table;
use super::transcript::Transcript;
use crate::{Mark, Pair, Unpaired};

/// A reference with its hypothesis.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Empty in a format without ids.
    pub id: &'a str,
    /// With several references, all of them, and a separator between them.
    pub reference: &'a str,
    /// `None` when the hypothesis lacks the id.
    pub hypothesis: Option<&'a str>,
}

/// A transcript, and its utterance for each row of a corpus.
#[derive(Clone)]
pub(super) struct Picked {
    pub transcript: Transcript,
    pub picks: Picks,
}

impl Picked {
    #[inline]
    pub fn text(&self, row: usize) -> Option<&str> {
        Some(self.transcript.text(self.picks.get(row)?))
    }

    #[inline(always)]
    fn bytes(&self, row: usize) -> &[u8] {
        let Transcript { table, text, .. } = &self.transcript;
        let cell = self
            .picks
            .get(row)
            .and_then(|own| table.cell_bytes(own, *text));
        cell.unwrap_or_default()
    }

    pub fn marks(&self, row: usize) -> &[Mark] {
        (self.picks.get(row)).map_or(&[], |own| self.transcript.marks(own))
    }

    pub fn place(&self, row: usize) -> String {
        self.transcript
            .place(self.picks.get(row).unwrap_or(usize::MAX))
    }
}

/// A column of any table, and its cell for each row of a corpus.
#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    pub table: Arc<Table>,
    pub column: usize,
    pub picks: Picks,
}

impl Field {
    /// Empty where the row has none.
    #[inline]
    pub fn value(&self, row: usize) -> &str {
        let cell = self
            .picks
            .get(row)
            .and_then(|own| self.table.cell(own, self.column));
        cell.unwrap_or_default()
    }
}

/// The language of each row.
pub(super) struct Languages {
    /// The config's.
    pub default: String,
    /// Each as a config spells it. The first is empty, for the rows that name none.
    pub tags: Vec<String>,
    /// Each row's place in `tags`.
    pub rows: Vec<u16>,
}

/// Two sides, paired. There is at least one row, and rows are in the order of the references.
pub struct Corpus {
    /// The reference and the hypothesis.
    pub(super) sides: [Picked; 2],
    pub(super) length: usize,
    /// That of the context that it was read for, whose markup and separator its texts may hold.
    pub(super) signature: String,
    pub(super) unpaired: Unpaired,
    pub(super) notes: Vec<String>,
    pub(super) fields: Vec<Field>,
    /// Those that can change within a recording. Their picks go by the rows of the segments' table.
    pub(super) segment_fields: Vec<Field>,
    pub(super) languages: Option<Languages>,
    /// Each is a named list that has its own words for each row.
    pub(super) keywords: Vec<Field>,
    /// Each row's length of audio. Empty when no column gives it.
    pub(super) audio_seconds: Vec<Option<f64>>,
    /// The time that recognising each row took. Empty when no column gives it.
    pub(super) processing_seconds: Vec<Option<f64>>,
    /// The further references, what stands between a row's references, and each row's as one text.
    pub(super) further: Vec<Picked>,
    pub(super) joint: String,
    pub(super) joined: Vec<String>,
    /// Those of both sides of each row.
    pub(super) marks: RowMarks,
}

impl Corpus {
    pub(super) fn new([reference, hypothesis]: [Transcript; 2], pairing: Pairing) -> Self {
        let mut notes = reference.table.notes.clone();
        let more = hypothesis
            .table
            .notes
            .iter()
            .filter(|note| !notes.contains(note));
        notes.extend(more.cloned().collect::<Vec<_>>());
        // NIST's and meeteval's segments may overlap, unlike the turns of other formats.
        if matches!(reference.table.row_format, Format::Stm | Format::Seglst)
            && let Some(parts) = &reference.parts
            && parts.table.column("speaker").is_some()
            && reference.table.column("speaker").is_none()
        {
            notes.push(format!(
                "the hypothesis does not have the segments of {}, so each recording is one utterance, \
                 with all its speakers in the order of time (a meeting scores overlapping speakers apart)",
                reference.name()
            ));
        }
        let [first, second] = pairing.picks;
        let picked = |transcript, picks| Picked { transcript, picks };
        Self {
            sides: [picked(reference, first), picked(hypothesis, second)],
            length: pairing.length,
            signature: String::new(),
            unpaired: pairing.unpaired,
            notes,
            fields: Vec::new(),
            segment_fields: Vec::new(),
            languages: None,
            keywords: Vec::new(),
            audio_seconds: Vec::new(),
            processing_seconds: Vec::new(),
            further: Vec::new(),
            joint: String::new(),
            joined: Vec::new(),
            marks: RowMarks::default(),
        }
    }

    /// How many utterances there are; never 0.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.length
    }

    /// One of them.
    pub fn row(&self, row: usize) -> Row<'_> {
        let [reference, hypothesis] = &self.sides;
        let joined = self.joined.get(row).map(String::as_str);
        Row {
            id: self.own_id(row),
            reference: joined.or_else(|| reference.text(row)).unwrap_or_default(),
            hypothesis: hypothesis.text(row),
        }
    }

    /// All of them.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.length).map(|row| self.row(row))
    }

    /// A row's reference and hypothesis, as they are scored.
    #[inline]
    pub(super) fn pair(&self, row: usize) -> Pair<'_> {
        let [reference, hypothesis] = &self.sides;
        let joined = self.joined.get(row).map(String::as_bytes);
        let reference = joined.unwrap_or_else(|| reference.bytes(row));
        match self.marks.get(row) {
            [] => Pair::Text(reference, hypothesis.bytes(row)),
            marks => Pair::Marked(reference, hypothesis.bytes(row), marks),
        }
    }

    #[inline]
    pub(super) fn own_id(&self, row: usize) -> &str {
        let Picked { transcript, picks } = &self.sides[0];
        picks.get(row).map_or("", |own| transcript.id(own))
    }

    /// A row's id or, where it has none, its number from 1.
    pub fn id(&self, row: usize) -> Cow<'_, str> {
        match self.own_id(row) {
            "" => (row + 1).to_string().into(),
            id => id.into(),
        }
    }

    /// The segments that a row's reference was joined from, in order, if it is a whole recording.
    pub fn segments(&self, row: usize) -> impl Iterator<Item = ReferenceSegment<'_>> {
        let Picked { transcript, picks } = &self.sides[0];
        let parts = transcript
            .parts
            .as_deref()
            .filter(|_| self.joined.is_empty());
        let parts = parts.zip(picks.get(row)).into_iter();
        parts.flat_map(|(parts, own)| parts.of(own))
    }

    /// The fields that rows have.
    pub fn field_names(&self) -> Vec<&str> {
        self.fields.iter().map(|field| &*field.name).collect()
    }

    /// What gives a row's value of the field, empty where it has none. Names match in any case.
    pub fn values<'a>(&'a self, name: &str) -> Option<impl Fn(usize) -> &'a str + Copy + use<'a>> {
        let names = self.fields.iter().map(|field| &*field.name);
        let field = &self.fields[columns::position(names, name)?];
        Some(move |row| field.value(row))
    }

    /// The format of the reference.
    pub fn format(&self) -> Format {
        self.sides[0].transcript.table.format
    }

    /// That of the context that it was read for.
    pub fn signature(&self) -> &str {
        &self.signature
    }

    /// What messages call the reference's file or folder.
    pub fn reference_name(&self) -> &str {
        self.sides[0].transcript.name()
    }

    /// What messages call the hypothesis's file or folder.
    pub fn hypothesis_name(&self) -> &str {
        self.sides[1].transcript.name()
    }

    /// What became of the ids that only one side has.
    pub fn unpaired(&self) -> Unpaired {
        self.unpaired
    }

    /// What the user should be told, though it does not stop the scoring.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How many bytes were read, as a measure of the work.
    pub fn size(&self) -> usize {
        self.sides
            .iter()
            .map(|side| side.transcript.table.size())
            .sum()
    }

    /// How the files were read, for a summary.
    pub fn description(&self) -> String {
        let [reference, hypothesis] = self
            .sides
            .each_ref()
            .map(|side| side.transcript.description());
        if reference == hypothesis {
            reference
        } else {
            format!("{reference} against {hypothesis}")
        }
    }
}
