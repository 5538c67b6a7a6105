//! The JSON of Whisper and of OpenAI's API, which have a `text`, and of WhisperX, which has only
//! `segments`.

use super::recording::{Grain, Piece, Recording};
use super::syntax::{Document, Object};
use crate::Result;

const SEGMENTS: Grain = Grain {
    are_words: false,
    per_second: 1.0,
};

pub fn has_segments(object: &Object<'_>) -> bool {
    object
        .get("segments")
        .is_some_and(|segments| segments.is_list())
}

/// Whether `row` is one of Whisper's segments, whose `id` only counts them.
pub fn is_segment(row: &Object<'_>) -> bool {
    ["seek", "start", "end", "text"]
        .iter()
        .all(|key| row.has(key))
}

pub fn read<'a>(
    document: &Document<'a>,
    object: &Object<'a>,
    recording: &mut Recording<'_, 'a>,
) -> Result<()> {
    let segments = object.get("segments").filter(|segments| segments.is_list());
    let Some(text) = object.get("text").filter(|text| text.0 != "\"\"") else {
        return segments.map_or(Ok(()), |segments| {
            read_segments(document, segments.0, recording)
        });
    };
    let pieces: Vec<Piece> = segments.map_or(Ok(Vec::new()), |list| document.parse(list.0))?;
    recording.add(&document.string(text)?, text.0, &pieces, SEGMENTS, "")
}

/// WhisperX cuts only between words, and strips the space from most segments.
pub fn read_segments<'a>(
    document: &Document<'a>,
    list: &'a str,
    recording: &mut Recording<'_, 'a>,
) -> Result<()> {
    recording.add_joined(&document.parse::<Vec<Piece>>(list)?, " ", SEGMENTS)
}
