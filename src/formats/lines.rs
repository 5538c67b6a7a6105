//! Plain lines: one utterance a line, with no ids.

use super::{Source, Utterance};

/// A blank line is an empty utterance: a silent clip, or one that the recogniser left out.
pub fn utterances(source: Source<'_>) -> impl Iterator<Item = Utterance<'_>> {
    source.lines().map(|text| Utterance { id: "", text })
}
