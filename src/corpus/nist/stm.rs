//! stm: `file channel speaker start end [<labels>] words` on each line.

use super::{COMMENTS, Text, field};
use crate::Result;

/// One speaker's stretch of a recording.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    pub file: &'a [u8],
    pub channel: &'a [u8],
    pub speaker: &'a [u8],
    pub start: f64,
    pub end: f64,
    /// With its angle brackets. Any sixth field that starts with `<` is this one.
    pub labels: Option<&'a [u8]>,
    pub text: &'a [u8],
}

impl Segment<'_> {
    /// Whether the text asks that neither it nor the words recognised in its time be scored.
    pub fn is_ignored(&self) -> bool {
        is_ignored(self.text)
    }
}

/// The same for a segment's `text`.
pub(in crate::corpus) fn is_ignored(text: &[u8]) -> bool {
    let marks = [
        "ignore_time_segment_in_scoring",
        "ignoretimesegmentinscoring",
    ];
    // Their second letter is rarer than their first.
    memchr::memchr2_iter(b'g', b'G', text).any(|at| {
        let rest = &text[at.saturating_sub(1)..];
        let starts = |mark: &str| {
            rest.get(..mark.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
        };
        marks.into_iter().any(starts)
    })
}

/// The segments, in the file's order.
pub fn segments(text: Text<'_>) -> impl Iterator<Item = Result<Segment<'_>>> {
    let lines = text.lines(COMMENTS);
    lines.map(move |line| segment(text, line))
}

fn segment<'a>(text: Text<'a>, line: &'a [u8]) -> Result<Segment<'a>> {
    let mut rest = line;
    let [
        Some(file),
        Some(channel),
        Some(speaker),
        Some(start),
        Some(end),
    ] = std::array::from_fn(|_| field(&mut rest))
    else {
        let cause = "an stm line needs a file, channel, speaker, start and end before its words";
        return Err(text.field_error(line, cause));
    };
    let labels = rest.starts_with(b"<").then(|| field(&mut rest)).flatten();
    Ok(Segment {
        file,
        channel,
        speaker,
        start: text.seconds(line, start, "start")?,
        end: text.seconds(line, end, "end")?,
        labels,
        text: rest,
    })
}
