//! The JSON of whisper.cpp: a `transcription` in segments, with offsets in milliseconds.

use serde::Deserialize;

use super::recording::{Grain, Piece, Recording};
use super::syntax::{Document, Json, Object};
use crate::Result;

#[derive(Deserialize)]
struct Segment<'a> {
    #[serde(borrow)]
    text: Json<'a>,
    #[serde(default)]
    offsets: Offsets<'a>,
    speaker: Option<Json<'a>>,
}

#[derive(Default, Deserialize)]
struct Offsets<'a> {
    #[serde(borrow)]
    from: Option<Json<'a>>,
    to: Option<Json<'a>>,
}

/// The segments, if this is whisper.cpp's.
pub fn segments<'a>(object: &Object<'a>) -> Option<Json<'a>> {
    let is_segments = |list: &Json| list.is_list_of('{') || list.is_list_of(']');
    object.get("transcription").filter(is_segments)
}

pub fn read<'a>(
    document: &Document<'a>,
    segments: Json<'a>,
    recording: &mut Recording<'_, 'a>,
) -> Result<()> {
    let piece = |Segment {
                     text,
                     offsets,
                     speaker,
                 }| Piece {
        text,
        start: offsets.from,
        end: offsets.to,
        speaker,
    };
    let pieces: Vec<_> = document
        .parse::<Vec<_>>(segments.0)?
        .into_iter()
        .map(piece)
        .collect();
    // With `--max-len` a segment may end inside a word, and only a leading space starts a new one.
    // Versions that strip those spaces cut between words.
    let keeps_spaces = pieces.iter().any(|piece| piece.text.0.starts_with("\" "));
    let grain = Grain {
        are_words: false,
        per_second: 1000.0,
    };
    recording.add_joined(&pieces, if keeps_spaces { "" } else { " " }, grain)
}
