//! A reference and a hypothesis file as pairs of texts, each with its speaker.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use werscore::{BatchAlignment, Counts, Mark, Pair};

use super::columns::{self, Column, PlacedColumn};
use super::layout::put;
use super::marked_words::MarkedWords;
use super::notes::{self, Note, NotedWord};
use werscore::Error;
use werscore::corpus::nist::stm::Segment;
use werscore::corpus::nist::{Text, ctm};

pub struct Corpus<'a> {
    pub files: [Text<'a>; 2],
    /// In the order of a trn hypothesis, or else of the reference.
    pub utterances: Vec<Utterance<'a>>,
    /// In order of appearance.
    pub speakers: Vec<Speaker<'a>>,
    /// Every stm segment, ignored ones too.
    pub segments: Vec<Share<'a>>,
    /// What the files say of each word, in the order that reports list it.
    pub figures: Vec<Figure>,
    /// Once scored, every utterance's counts; once aligned, the runs of those that are not `placed`.
    pub batch: BatchAlignment,
    numbers: HashMap<Cow<'a, [u8]>, usize>,
}

pub struct Utterance<'a> {
    pub origin: Origin<'a>,
    /// As written at first. Before they are scored, they become words with one space between them.
    pub texts: [Cow<'a, [u8]>; 2],
    /// The choices among those words.
    pub marks: Box<[Mark]>,
    /// Its alignment, if runs cannot give it.
    pub placed: Option<Box<[PlacedColumn]>>,
    pub extras: Option<Box<Extras>>,
}

/// What plain trn lines do without.
#[derive(Default)]
pub struct Extras {
    /// For each side, a note for each word, or none.
    pub notes: [Vec<Note>; 2],
    /// The log₂ of the probability that the confidences give to what was right and wrong.
    pub likelihood: Option<f64>,
}

/// Something that a side's ctm rows say of their words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Times(usize),
    Confidence(usize),
}

impl Figure {
    /// From the rows of each side that is a ctm file.
    pub fn all(rows: [Option<&[ctm::Word]>; 2]) -> Vec<Self> {
        let timed = (0..2).filter(|&side| rows[side].is_some());
        let judged = (0..2).filter(|&side| {
            let mut rows = rows[side].into_iter().flatten();
            rows.any(|row| row.confidence.is_some())
        });
        Vec::from_iter(timed.map(Self::Times).chain(judged.map(Self::Confidence)))
    }
}

/// An utterance, with its speaker and its number among that speaker's.
#[derive(Clone, Copy)]
pub struct Turn {
    pub utterance: usize,
    pub speaker: usize,
    pub number: usize,
}

impl Utterance<'_> {
    /// Puts the words of one side in place of its text as written.
    pub fn set_words(&mut self, side: usize, words: MarkedWords) {
        self.texts[side] = words.text.into();
        if !words.marks.is_empty() {
            self.marks = [&self.marks[..], &words.marks].concat().into();
        }
        if !words.notes.is_empty() {
            self.extras.get_or_insert_default().notes[side] = words.notes;
        }
    }

    pub fn texts(&self) -> [&[u8]; 2] {
        [&self.texts[0], &self.texts[1]]
    }

    pub fn pair(&self) -> Pair<'_> {
        Pair::Marked(&self.texts[0], &self.texts[1], &self.marks)
    }
}

pub enum Origin<'a> {
    /// A trn id.
    Line(&'a [u8]),
    Segment(Box<Segment<'a>>),
    /// The file and the channel of a ctm reference.
    Chunk(Box<[&'a [u8]; 2]>),
}

impl<'a> Origin<'a> {
    /// The file and the channel.
    pub fn channel(&self) -> Option<[&'a [u8]; 2]> {
        match self {
            Self::Line(_) => None,
            Self::Segment(segment) => Some([segment.file, segment.channel]),
            Self::Chunk(names) => Some(**names),
        }
    }

    pub fn labels(&self) -> Option<&'a [u8]> {
        match self {
            Self::Segment(segment) => segment.labels,
            _ => None,
        }
    }
}

/// What became of an stm segment.
pub struct Share<'a> {
    pub segment: Segment<'a>,
    /// The ctm rows that fell to it.
    pub rows: Range<usize>,
    /// Whether `-m ref` left it out.
    pub is_skipped: bool,
    /// The words of its whole channel that `-m hyp` left out.
    pub skipped_words: usize,
}

/// Whether two segments share a file and a channel.
pub fn same_channel(a: &Share, b: &Share) -> bool {
    (a.segment.file, a.segment.channel) == (b.segment.file, b.segment.channel)
}

pub struct Speaker<'a> {
    pub name: Cow<'a, [u8]>,
    pub utterances: Vec<usize>,
}

impl<'a> Corpus<'a> {
    /// With no utterances yet.
    pub fn new(files: [Text<'a>; 2]) -> Self {
        Self {
            files,
            utterances: Vec::new(),
            speakers: Vec::new(),
            segments: Vec::new(),
            figures: Vec::new(),
            batch: BatchAlignment::default(),
            numbers: HashMap::new(),
        }
    }

    pub fn has_confidences(&self) -> bool {
        self.figures.contains(&Figure::Confidence(1))
    }

    /// Speaker by speaker.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.speakers.iter().enumerate().flat_map(|(speaker, own)| {
            let own = own.utterances.iter().enumerate();
            own.map(move |(number, &utterance)| Turn {
                utterance,
                speaker,
                number,
            })
        })
    }

    pub fn turns_as_read(&self) -> Vec<Turn> {
        let mut turns = Vec::from_iter(self.turns());
        turns.sort_by_key(|turn| turn.utterance);
        turns
    }

    /// Adds an utterance's id, in parentheses.
    pub fn put_id(&self, turn: Turn, out: &mut Vec<u8>) {
        let digits = match self.utterances[turn.utterance].origin {
            Origin::Line(id) => return put(out, &[b"(", id, b")"]),
            Origin::Segment(_) => 3,
            Origin::Chunk(_) => 4,
        };
        let end = format!("-{:0digits$})", turn.number);
        put(
            out,
            &[b"(", &self.speakers[turn.speaker].name, end.as_bytes()],
        );
    }

    /// A speaker's totals.
    pub fn counts(&self, speaker: &Speaker) -> Counts {
        let each = speaker.utterances.iter().map(|&at| self.batch.each[at]);
        each.sum()
    }

    /// Adds the columns of an utterance that has been aligned.
    pub fn add_columns<'c>(&'c self, at: usize, all: &mut Vec<Column<'c>>) {
        let utterance = &self.utterances[at];
        match &utterance.placed {
            Some(placed) => all.extend(
                placed
                    .iter()
                    .map(|column| column.words_in(utterance.texts())),
            ),
            None => columns::add_runs(self.batch.runs_of(at), utterance.texts(), all),
        }
    }

    /// Adds a step for each word of an utterance's `columns`.
    pub fn add_steps<'c>(
        &'c self,
        at: usize,
        columns: &[Column<'c>],
        all: &mut Vec<NotedWord<'c>>,
    ) {
        let utterance = &self.utterances[at];
        let extras = utterance.extras.as_ref();
        let notes = extras.map_or([&[][..]; 2], |it| it.notes.each_ref().map(Vec::as_slice));
        notes::add_steps(columns, utterance.texts(), notes, all);
    }

    /// Restates an error about an utterance with its file and line.
    pub fn locate(&self, error: &Error, at: usize) -> Error {
        match &self.utterances[at].origin {
            Origin::Line(id) => self.files[1].error(id, error.cause()),
            Origin::Segment(segment) => self.files[0].error(segment.file, error.cause()),
            Origin::Chunk(names) => self.files[0].error(names[0], error.cause()),
        }
    }

    /// The same for an error of a batch.
    pub fn locate_item(&self, error: Error) -> Error {
        error
            .item()
            .map(|at| self.locate(&error, at))
            .unwrap_or(error)
    }

    pub fn push(
        &mut self,
        speaker: Cow<'a, [u8]>,
        origin: Origin<'a>,
        texts: [&'a [u8]; 2],
    ) -> &mut Utterance<'a> {
        let number = *self.numbers.entry(speaker).or_insert_with_key(|name| {
            self.speakers.push(Speaker {
                name: name.clone(),
                utterances: Vec::new(),
            });
            self.speakers.len() - 1
        });
        self.speakers[number].utterances.push(self.utterances.len());
        self.utterances.push(Utterance {
            origin,
            texts: texts.map(Cow::from),
            marks: Box::default(),
            placed: None,
            extras: None,
        });
        self.utterances.last_mut().expect("it was just added")
    }
}
