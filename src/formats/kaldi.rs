//! Kaldi text: an id, white space and the words, on each line.

use super::{Source, Utterance};

/// An id alone is an empty utterance. A blank line has no id, so it is none.
pub fn utterances(source: Source<'_>) -> impl Iterator<Item = Utterance<'_>> {
    source.lines().filter(|line| !line.is_empty()).map(split)
}

fn split(line: &str) -> Utterance<'_> {
    // Nearly every id is ASCII, which needs no decoding.
    let ascii = line.bytes().take_while(u8::is_ascii_graphic).count();
    let end = line[ascii..].find(char::is_whitespace);
    let (id, text) = line.split_at(end.map_or(line.len(), |end| ascii + end));
    let text = text.trim_start();
    Utterance { id, text }
}
