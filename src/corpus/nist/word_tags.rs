//! The tag of `word;tag`, which says something of the word and is no part of it.

use std::borrow::Cow;

/// `text` without the tag of each `word;tag`, and how many there were. `\;` is a plain semicolon.
pub fn untag(text: &str) -> (Cow<'_, str>, usize) {
    if memchr::memchr(b';', text.as_bytes()).is_none() {
        return (text.into(), 0);
    }
    let has_braces = text.contains('{');
    let ends_word = |c: char| c.is_whitespace() || (has_braces && "{/}".contains(c));
    let (mut clean, mut tags) = (String::new(), 0);
    for part in text.split_inclusive(ends_word) {
        let word = part.strip_suffix(ends_word).unwrap_or(part);
        let mut semicolons = word.match_indices(';').map(|(at, _)| at);
        let tag = semicolons.find(|&at| !word[..at].ends_with('\\'));
        // A semicolon at either end of a word is punctuation.
        let tag = tag.filter(|&at| at > 0 && at + 1 < word.len());
        tags += usize::from(tag.is_some());
        clean += &word[..tag.unwrap_or(word.len())].replace("\\;", ";");
        clean += &part[word.len()..];
    }
    (clean.into(), tags)
}
