//! ctm: `file channel start duration word [confidence [type [speaker]]]` on each line.

use super::{Comments, Text, field, number, quote};
use crate::Result;
use crate::memory::Grow;

/// One row.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub file: &'a [u8],
    pub channel: &'a [u8],
    /// 0 for a marker, like the duration.
    pub start: f64,
    pub duration: f64,
    pub text: &'a [u8],
    /// `NA` is 0, as in sclite.
    pub confidence: Option<f64>,
    pub speaker: Option<&'a [u8]>,
    marker: Option<Marker>,
}

impl Word<'_> {
    pub fn end(&self) -> f64 {
        self.start + self.duration
    }

    /// The time that decides which segment it falls in.
    pub fn middle(&self) -> f64 {
        self.start + self.duration / 2.0
    }
}

/// The rows that keep together: one word, or alternatives with their markers.
#[derive(Clone, Copy, Debug)]
pub struct Block<'r, 'a> {
    pub rows: &'r [Word<'a>],
}

impl<'r, 'a> Block<'r, 'a> {
    /// Its word, unless it has alternatives.
    pub fn word(self) -> Option<&'r Word<'a>> {
        self.rows.first().filter(|row| row.marker.is_none())
    }

    /// The words of each alternative. One with no rows has the word `@`, which stands for none.
    pub fn branches(self) -> impl Iterator<Item = impl Iterator<Item = Word<'a>> + use<'r, 'a>> {
        let branches = self.rows[1..].split_inclusive(|row| row.marker.is_some());
        branches
            .filter_map(<[Word]>::split_last)
            .map(|(&end, words)| {
                let nothing = words.is_empty().then_some(Word { text: b"@", ..end });
                words.iter().copied().chain(nothing)
            })
    }

    /// The words of all its branches.
    pub fn words(self) -> impl Iterator<Item = &'r Word<'a>> {
        self.rows.iter().filter(|row| row.marker.is_none())
    }

    /// The word with the latest midpoint, which places the whole block.
    pub fn latest(self) -> Option<&'r Word<'a>> {
        self.words().reduce(|latest, word| {
            if word.middle() > latest.middle() {
                word
            } else {
                latest
            }
        })
    }
}

/// The blocks of `rows`, which must not cut one.
pub fn blocks<'r, 'a>(rows: &'r [Word<'a>]) -> impl Iterator<Item = Block<'r, 'a>> {
    let mut is_open = false;
    let blocks = rows.split_inclusive(move |row| {
        is_open = row.marker.map_or(is_open, |marker| marker != Marker::End);
        !is_open
    });
    blocks.map(|rows| Block { rows })
}

/// A row that is no word, but lays out alternatives. Blocks are closed, and do not nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marker {
    /// `<ALT_BEGIN>`
    Begin,
    /// `<ALT>`
    Next,
    /// `<ALT_END>`
    End,
}

const MARKERS: [(&[u8], Marker); 3] = [
    (b"<ALT_BEGIN>", Marker::Begin),
    (b"<ALT>", Marker::Next),
    (b"<ALT_END>", Marker::End),
];

const COMMENTS: Comments = &[b";"];

/// What NIST's evaluation plans and NeMo write for no value.
const NO_CONFIDENCE: [&[u8]; 2] = [b"NA", b"<NA>"];
const NO_SPEAKER: [&[u8]; 4] = [b"NA", b"<NA>", b"null", b"unknown"];

/// The rows, in the file's order.
pub fn words(text: Text<'_>) -> Result<Vec<Word<'_>>> {
    let mut words = Vec::new();
    each_block(text, |block| words.try_extend(block.rows.iter().copied()))?;
    Ok(words)
}

/// Gives `take` each block.
pub(in crate::corpus) fn each_block<'a>(
    text: Text<'a>,
    mut take: impl FnMut(Block<'_, 'a>) -> Result<()>,
) -> Result<()> {
    let unclosed = |begin: &Word| text.error(begin.text, "this <ALT_BEGIN> has no <ALT_END>");
    let mut open: Vec<Word> = Vec::new();
    for line in text.lines(COMMENTS) {
        let word = word(text, line)?;
        match (open.first(), word.marker) {
            (None, None) => take(Block { rows: &[word] })?,
            (None, Some(Marker::Next | Marker::End)) => {
                return Err(text.error(line, "no <ALT_BEGIN> is open here"));
            }
            (Some(begin), marker)
                if marker == Some(Marker::Begin)
                    || !begin.file.eq_ignore_ascii_case(word.file)
                    || !begin.channel.eq_ignore_ascii_case(word.channel) =>
            {
                return Err(unclosed(begin));
            }
            (_, Some(Marker::End)) => {
                open.try_push(word)?;
                take(Block { rows: &open })?;
                open.clear();
            }
            _ => open.try_push(word)?,
        }
    }
    open.first().map_or(Ok(()), |begin| Err(unclosed(begin)))
}

fn word<'a>(text: Text<'a>, line: &'a [u8]) -> Result<Word<'a>> {
    let mut rest = line;
    let [
        Some(file),
        Some(channel),
        Some(start),
        Some(duration),
        Some(word),
        confidence,
    ] = std::array::from_fn(|_| field(&mut rest))
    else {
        let cause = "a ctm line needs a file, channel, start, duration and word";
        return Err(text.field_error(line, cause));
    };
    let speaker = field(&mut rest).and_then(|_kind| field(&mut rest));
    let marker = MARKERS
        .iter()
        .find(|(name, _)| word.eq_ignore_ascii_case(name));
    let seconds = |field, what| marker.map_or_else(|| text.seconds(line, field, what), |_| Ok(0.0));
    let confidence = confidence.map(|field| {
        let absent = || is_among(field, &NO_CONFIDENCE).then_some(0.0);
        number(field).or_else(absent).ok_or_else(|| {
            let cause = "is not a number; a ctm line holds one word";
            text.field_error(line, format!("the confidence {} {cause}", quote(field)))
        })
    });
    Ok(Word {
        file,
        channel,
        start: seconds(start, "start")?,
        duration: seconds(duration, "duration")?,
        text: word,
        confidence: confidence.transpose()?,
        speaker: speaker.filter(|speaker| !is_among(speaker, &NO_SPEAKER)),
        marker: marker.map(|&(_, marker)| marker),
    })
}

fn is_among(field: &[u8], marks: &[&[u8]]) -> bool {
    marks.iter().any(|mark| field.eq_ignore_ascii_case(mark))
}
