//! A reference and a hypothesis file as pairs of texts, each with its speaker.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use werscore::{BatchAlignment, Counts, Mark, Pair};

use super::arguments::{Arguments, Ids};
use super::columns::{self, Column, PlacedColumn};
use super::marked_words;
use crate::cli::terminal;
use werscore::Error;
use werscore::corpus::nist::stm::{self, Segment};
use werscore::corpus::nist::{Text, ctm, cut, quote, trn};

pub struct Corpus<'a> {
    pub files: [Text<'a>; 2],
    /// In the order of a trn hypothesis or an stm reference.
    pub utterances: Vec<Utterance<'a>>,
    /// In order of appearance.
    pub speakers: Vec<Speaker<'a>>,
    /// Every stm segment, ignored ones too, and how many ctm rows fell to it.
    pub segments: Vec<(Segment<'a>, usize)>,
    pub has_confidences: bool,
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
}

impl Utterance<'_> {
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
    /// The hypothesis is words and marks from the start.
    Segment(Box<Timed<'a>>),
}

pub struct Timed<'a> {
    pub segment: Segment<'a>,
    /// One for each word of the hypothesis.
    pub confidences: Vec<f64>,
    /// The log₂ of the probability that they give to what was right and wrong, once aligned.
    pub likelihood: Option<f64>,
}

pub struct Speaker<'a> {
    pub name: Cow<'a, [u8]>,
    pub utterances: Vec<usize>,
}

impl<'a> Corpus<'a> {
    pub fn read(files: [Text<'a>; 2], args: &Arguments) -> Result<Self, Error> {
        let mut corpus = Self {
            files,
            utterances: Vec::new(),
            speakers: Vec::new(),
            segments: Vec::new(),
            has_confidences: false,
            batch: BatchAlignment::default(),
            numbers: HashMap::new(),
        };
        match args.ids {
            Some(ids) => corpus.pair_lines(ids)?,
            None => corpus.pair_segments(args)?,
        }
        if corpus.utterances.is_empty() {
            return Err(files[0].error(files[0].bytes, "there is no utterance to score"));
        }
        Ok(corpus)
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

    /// Restates an error about an utterance with its file and line.
    pub fn locate(&self, error: &Error, at: usize) -> Error {
        match &self.utterances[at].origin {
            Origin::Line(id) => self.files[1].error(id, error.cause()),
            Origin::Segment(timed) => self.files[0].error(timed.segment.file, error.cause()),
        }
    }

    /// The same for an error of a batch.
    pub fn locate_item(&self, error: Error) -> Error {
        error
            .item()
            .map(|at| self.locate(&error, at))
            .unwrap_or(error)
    }

    fn push(
        &mut self,
        speaker: Cow<'a, [u8]>,
        origin: Origin<'a>,
        texts: [Cow<'a, [u8]>; 2],
        marks: Box<[Mark]>,
    ) {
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
            texts,
            marks,
            placed: None,
        });
    }

    fn pair_lines(&mut self, ids: Ids) -> Result<(), Error> {
        let pairs = trn::pairs(self.files)?;
        self.utterances.reserve(pairs.len());
        let (mut speaker, mut unnamed) = (Cow::from(&b""[..]), Vec::new());
        for lines in pairs {
            let id = lines[1].id;
            match speaker_of(id, ids) {
                Some(name) => speaker = name,
                None => unnamed.push(id),
            }
            self.push(
                speaker.clone(),
                Origin::Line(id),
                lines.map(|line| line.text.into()),
                Box::default(),
            );
        }

        if let Some(id) = unnamed.first() {
            let cause = format!(
                "the id {} has no - or _ after a speaker; such utterances ({} in all) go to the \
                 speaker before them",
                quote(id),
                unnamed.len()
            );
            terminal::tell("warning", &self.files[1].error(id, cause).to_string());
        }
        Ok(())
    }

    fn pair_segments(&mut self, args: &Arguments) -> Result<(), Error> {
        let [reference, hypothesis] = self.files;
        let segments = stm::segments(reference).collect::<Result<Vec<_>, _>>()?;
        let mut rows = ctm::words(hypothesis)?;
        self.has_confidences = rows.iter().any(|row| row.confidence.is_some());
        // Without -s both files are in lower case already.
        let ranges = cut(&segments, &mut rows, hypothesis)?;
        for (segment, range) in segments.into_iter().zip(ranges) {
            self.segments.push((segment, range.len()));
            if segment.is_ignored() {
                continue;
            }
            if segment
                .labels
                .is_some_and(|labels| labels.eq_ignore_ascii_case(b"<unk>"))
            {
                let cause = "<unk> is read as the segment's labels; put <o> before it to score it";
                terminal::tell("warning", &reference.error(segment.file, cause).to_string());
            }
            let heard = marked_words::of_rows(&rows[range], args);
            let origin = Origin::Segment(Box::new(Timed {
                segment,
                confidences: heard.confidences,
                likelihood: None,
            }));
            self.push(
                segment.speaker.into(),
                origin,
                [segment.text.into(), heard.text.into()],
                heard.marks.into(),
            );
        }
        for channel in self.channels() {
            if channel.iter().all(|&(_, rows)| rows == 0) {
                let Segment { file, channel, .. } = channel[0].0;
                let (name, channel) = (quote(file), quote(channel));
                let cause = format!(
                    "{} has no word in file {name}, channel {channel}",
                    hypothesis.name
                );
                terminal::tell("warning", &reference.error(file, cause).to_string());
            }
        }
        Ok(())
    }

    /// The runs of segments that share a file and a channel.
    pub fn channels(&self) -> impl Iterator<Item = &[(Segment<'a>, usize)]> {
        self.segments
            .chunk_by(|(a, _), (b, _)| (a.file, a.channel) == (b.file, b.channel))
    }
}

fn speaker_of(id: &[u8], ids: Ids) -> Option<Cow<'_, [u8]>> {
    Some(match ids {
        Ids::BeforeSeparator => trn::speaker(id)?.into(),
        Ids::FirstThree => id
            .get(..3)
            .map_or_else(|| [id, b")"].concat().into(), Cow::from),
        Ids::Whole => [b"(", id, b")"].concat().into(),
    })
}
