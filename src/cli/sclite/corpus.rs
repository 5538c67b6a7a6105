//! A reference and a hypothesis file as pairs of texts, each with its speaker.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use werscore::Counts;

use super::arguments::{Arguments, Ids};
use super::markup;
use super::path::Path;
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
    numbers: HashMap<Cow<'a, [u8]>, usize>,
}

pub struct Utterance<'a> {
    pub origin: Origin<'a>,
    /// As written until the pair is aligned, and as tokens from then on.
    pub texts: [Cow<'a, [u8]>; 2],
    pub path: Path,
}

pub enum Origin<'a> {
    /// A trn id.
    Line(&'a [u8]),
    /// The hypothesis is tokens from the start.
    Segment(Box<Timed<'a>>),
}

pub struct Timed<'a> {
    pub segment: Segment<'a>,
    /// One for each token of the hypothesis.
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
        let each = speaker
            .utterances
            .iter()
            .map(|&at| self.utterances[at].path.counts());
        each.sum()
    }

    fn push(&mut self, speaker: Cow<'a, [u8]>, origin: Origin<'a>, texts: [Cow<'a, [u8]>; 2]) {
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
            path: Path::default(),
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
            let (tokens, confidences) = markup::of_rows(&rows[range], args);
            let origin = Origin::Segment(Box::new(Timed {
                segment,
                confidences,
                likelihood: None,
            }));
            self.push(
                segment.speaker.into(),
                origin,
                [segment.text.into(), tokens.into()],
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
