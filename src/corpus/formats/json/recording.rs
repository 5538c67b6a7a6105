//! What the outputs of recognisers share: one recording, as a whole text and in timed pieces.
//!
//! The whole text is what is scored. Its pieces only say where to cut it, so no word counts twice,
//! and a word that two pieces share stays whole.

use std::borrow::Cow;

use serde::Deserialize;

use super::syntax::{Document, Json, Object};
use crate::Result;
use crate::corpus::{Format, TextFile, table::Table};

/// Words of one speaker are one segment until a sentence ends or they pause for so many seconds.
const PAUSE: f64 = 0.8;

/// A segment or a word, with the keys that most recognisers give it.
#[derive(Deserialize)]
pub struct Piece<'a> {
    #[serde(borrow)]
    pub text: Json<'a>,
    pub start: Option<Json<'a>>,
    pub end: Option<Json<'a>>,
    pub speaker: Option<Json<'a>>,
}

/// What a recogniser's pieces are.
#[derive(Clone, Copy)]
pub struct Grain {
    pub are_words: bool,
    /// How many of their units of time make a second.
    pub per_second: f64,
}

struct Segment<'a> {
    /// Where the file has it.
    at: &'a str,
    /// Where it starts in the whole text.
    offset: usize,
    times: Option<[f64; 2]>,
    speaker: Cow<'a, str>,
}

pub struct Recording<'r, 'a> {
    document: &'r Document<'a>,
    table: Table,
}

impl<'r, 'a> Recording<'r, 'a> {
    pub fn new(file: &TextFile, document: &'r Document<'a>) -> Result<Self> {
        let mut table = Table::of_segments(file, Format::Json, &[])?;
        table.begin_recording("", "")?;
        Ok(Self { document, table })
    }

    /// Adds `whole`, which the file has `at`, cut where its `pieces` meet at white space.
    pub fn add(
        &mut self,
        whole: &str,
        at: &'a str,
        pieces: &[Piece<'a>],
        grain: Grain,
        channel: &str,
    ) -> Result<()> {
        let mut segments = self.cut(whole, pieces, grain)?;
        if segments.is_empty() {
            if whole.trim().is_empty() {
                return Ok(());
            }
            if !pieces.is_empty() {
                let name = self.document.name;
                self.table.notes.push(format!(
                    "{name}: the whole text is scored, without speakers, since its timed parts have other words"
                ));
            }
            let start = pieces.first().and_then(|piece| times(piece, grain));
            let end = pieces.last().and_then(|piece| times(piece, grain));
            let times = start
                .zip(end)
                .map(|([start, _], [_, end])| [start, end.max(start)]);
            segments.push(Segment {
                at,
                offset: 0,
                times,
                speaker: "".into(),
            });
        }
        // Rows are sorted by time, which must not change the order of the text.
        let mut latest = [0.0_f64; 2];
        for (index, segment) in segments.iter().enumerate() {
            let end = segments
                .get(index + 1)
                .map_or(whole.len(), |next| next.offset);
            let times = segment.times.map(|[start, end]| {
                latest = [start.max(latest[0]), end.max(start).max(latest[1])];
                latest
            });
            let origin = self.document.origin(segment.at);
            let text = &whole[segment.offset..end];
            self.table.add_segment(origin, times, text, &[])?;
            self.fill("speaker", &segment.speaker)?;
            self.fill("channel", channel)?;
        }
        Ok(())
    }

    /// A field exists only once a segment has a value for it.
    fn fill(&mut self, field: &str, value: &str) -> Result<()> {
        if !value.is_empty() {
            let known = self
                .table
                .columns
                .iter()
                .position(|column| column.name == field);
            let column = known.map_or_else(|| self.table.add_column(field), Ok)?;
            self.table.fill(column, Some(value))?;
        }
        Ok(())
    }

    /// Adds pieces that have no whole text, with `joint` between them.
    pub fn add_joined(&mut self, pieces: &[Piece<'a>], joint: &str, grain: Grain) -> Result<()> {
        let mut whole = String::new();
        for piece in pieces {
            whole.extend([&self.document.string(piece.text)?, joint]);
        }
        self.add(&whole, self.document.text, pieces, grain, "")
    }

    /// Empty unless the pieces spell `whole`.
    fn cut(&self, whole: &str, pieces: &[Piece<'a>], grain: Grain) -> Result<Vec<Segment<'a>>> {
        let mut segments: Vec<Segment<'a>> = Vec::new();
        let mut offset = 0;
        for piece in pieces {
            let text = self.document.string(piece.text)?;
            let (before, rest) = whole.split_at(offset);
            let Some(after) = rest.trim_start().strip_prefix(text.trim()) else {
                return Ok(Vec::new());
            };
            if text.trim().is_empty() {
                continue;
            }
            let times = times(piece, grain);
            let speaker = piece.speaker.map(|speaker| self.document.scalar(speaker));
            let speaker = speaker.transpose()?.flatten().unwrap_or_default();
            let goes_on = |last: &&mut Segment| {
                let pauses = last
                    .times
                    .zip(times)
                    .is_some_and(|([_, end], [start, _])| start - end >= PAUSE);
                !rest.starts_with(char::is_whitespace)
                    || grain.are_words
                        && last.speaker == speaker
                        && !pauses
                        && !before.ends_with(['.', '?', '!'])
            };
            match segments.last_mut().filter(goes_on) {
                Some(last) => {
                    if let (Some([_, end]), Some([_, later])) = (&mut last.times, times) {
                        *end = later;
                    }
                }
                None => segments.push(Segment {
                    at: piece.text.0,
                    offset,
                    times,
                    speaker,
                }),
            }
            offset = whole.len() - after.len();
        }
        if !whole[offset..].trim().is_empty() {
            segments.clear();
        }
        Ok(segments)
    }

    pub fn into_table(self) -> Table {
        self.table
    }
}

fn times(piece: &Piece<'_>, grain: Grain) -> Option<[f64; 2]> {
    Some([piece.start?.number()?, piece.end?.number()?].map(|time| time / grain.per_second))
}

/// Refuses what a service sends in place of a transcript, which would score as all deletions.
pub fn refuse_failure<'a>(document: &Document<'a>, object: &Object<'a>) -> Result<()> {
    const UNFINISHED: [&str; 8] = [
        "queued",
        "pending",
        "processing",
        "in_progress",
        "running",
        "error",
        "failed",
        "cancelled",
    ];
    let is_unfinished = |status: &Json| {
        (UNFINISHED.iter()).any(|word| status.0.trim_matches('"').eq_ignore_ascii_case(word))
    };
    let mut errors = ["error", "err_msg", "err_code"]
        .into_iter()
        .filter_map(|key| object.get(key));
    // These are all that a refusal, or a promise to call back, may have.
    let alone = ["detail", "request_id"]
        .into_iter()
        .filter(|_| object.0.len() == 1);
    let sign = errors
        .find(|error| error.is_object() || error.is_string() && error.0 != "\"\"")
        .or_else(|| object.get("status").filter(is_unfinished))
        .or_else(|| alone.filter_map(|key| object.get(key)).next());
    sign.map_or(Ok(()), |sign| {
        let words: Vec<_> = sign.0[..sign.0.floor_char_boundary(200)]
            .split_whitespace()
            .collect();
        let cause = format!(
            "no transcript: the job failed or has not finished ({})",
            words.join(" ")
        );
        Err(document.fault(sign.0, cause))
    })
}
