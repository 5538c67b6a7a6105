//! Deepgram's response to recorded audio: for each channel, alternatives with the best first.

use serde::Deserialize;

use super::recording::{Grain, Piece, Recording};
use super::syntax::{Document, Json, Object};
use crate::Result;

#[derive(Deserialize)]
struct Results<'a> {
    #[serde(borrow)]
    channels: Vec<Channel<'a>>,
}

#[derive(Deserialize)]
struct Channel<'a> {
    #[serde(borrow)]
    alternatives: Vec<Alternative<'a>>,
}

#[derive(Deserialize)]
struct Alternative<'a> {
    #[serde(borrow)]
    transcript: Json<'a>,
    words: Option<Vec<Word<'a>>>,
}

#[derive(Deserialize)]
struct Word<'a> {
    #[serde(borrow)]
    word: Json<'a>,
    punctuated_word: Option<Json<'a>>,
    start: Option<Json<'a>>,
    end: Option<Json<'a>>,
    speaker: Option<Json<'a>>,
}

/// The results, if this is Deepgram's.
pub fn results<'a>(object: &Object<'a>) -> Option<Json<'a>> {
    let has_channels = |results: &Json| results.is_object() && results.0.contains("\"channels\"");
    object.get("results").filter(has_channels)
}

pub fn read<'a>(
    document: &Document<'a>,
    results: Json<'a>,
    recording: &mut Recording<'_, 'a>,
) -> Result<()> {
    let Results { channels } = document.parse(results.0)?;
    if channels.is_empty() {
        return Err(document.fault(results.0, "no transcript: the results have no channel"));
    }
    for (index, channel) in channels.into_iter().enumerate() {
        let Some(Alternative { transcript, words }) = channel.alternatives.into_iter().next()
        else {
            return Err(document.fault(results.0, format!("no transcript of channel {index}")));
        };
        let piece = |word: Word<'a>| Piece {
            text: word.punctuated_word.unwrap_or(word.word),
            start: word.start,
            end: word.end,
            speaker: word.speaker,
        };
        let pieces: Vec<_> = words.into_iter().flatten().map(piece).collect();
        let grain = Grain {
            are_words: true,
            per_second: 1.0,
        };
        recording.add(
            &document.string(transcript)?,
            transcript.0,
            &pieces,
            grain,
            &index.to_string(),
        )?;
    }
    Ok(())
}
