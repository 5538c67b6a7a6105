//! AssemblyAI's transcript: a `text`, with its `words` and perhaps `utterances` in milliseconds.

use super::recording::{Grain, Piece, Recording};
use super::syntax::{Document, Object};
use crate::Result;

/// Its `id` names the job, so it must not be taken for a row.
pub fn is_transcript(object: &Object<'_>) -> bool {
    let has_parts = ["words", "utterances"]
        .iter()
        .any(|key| object.get(key).is_some_and(|list| list.is_list()));
    object.has("status") && (object.has("audio_url") || has_parts && object.has("text"))
}

pub fn read<'a>(
    document: &Document<'a>,
    object: &Object<'a>,
    recording: &mut Recording<'_, 'a>,
) -> Result<()> {
    let text = object
        .get("text")
        .ok_or_else(|| document.fault(document.text, "no transcript: the job has no text"))?;
    let utterances = object.get("utterances").filter(|list| list.is_list_of('{'));
    let parts = utterances.or(object.get("words"));
    let pieces: Vec<Piece> = parts.map_or(Ok(Vec::new()), |list| document.parse(list.0))?;
    let grain = Grain {
        are_words: utterances.is_none(),
        per_second: 1000.0,
    };
    recording.add(&document.string(text)?, text.0, &pieces, grain, "")
}
