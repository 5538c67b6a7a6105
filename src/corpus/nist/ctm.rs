//! ctm: `file channel start duration word [confidence]` on each line.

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
    pub marker: Option<Marker>,
}

/// A row that is no word, but lays out alternatives. Blocks are closed, and do not nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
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

pub const COMMENTS: Comments = &[b";"];

/// The rows, in the file's order.
pub fn words(text: Text<'_>) -> Result<Vec<Word<'_>>> {
    let mut words = Vec::new();
    each_word(text, |word| words.try_push(word))?;
    Ok(words)
}

/// Gives `take` each row.
pub(in crate::corpus) fn each_word<'a>(
    text: Text<'a>,
    mut take: impl FnMut(Word<'a>) -> Result<()>,
) -> Result<()> {
    let unclosed = |begin: Word| text.error(begin.text, "this <ALT_BEGIN> has no <ALT_END>");
    let mut open: Option<Word> = None;
    for line in text.lines(COMMENTS) {
        let word = word(text, line)?;
        match (open, word.marker) {
            (Some(begin), marker)
                if marker == Some(Marker::Begin)
                    || !begin.file.eq_ignore_ascii_case(word.file)
                    || !begin.channel.eq_ignore_ascii_case(word.channel) =>
            {
                return Err(unclosed(begin));
            }
            (None, Some(Marker::Begin)) => open = Some(word),
            (None, Some(_)) => return Err(text.error(line, "no <ALT_BEGIN> is open here")),
            (_, Some(Marker::End)) => open = None,
            _ => {}
        }
        take(word)?;
    }
    open.map_or(Ok(()), |begin| Err(unclosed(begin)))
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
    let marker = MARKERS
        .iter()
        .find(|(name, _)| word.eq_ignore_ascii_case(name));
    let seconds = |field, what| marker.map_or_else(|| text.seconds(line, field, what), |_| Ok(0.0));
    let confidence = confidence.map(|field| {
        let absent = || field.eq_ignore_ascii_case(b"NA").then_some(0.0);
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
        marker: marker.map(|&(_, marker)| marker),
    })
}
