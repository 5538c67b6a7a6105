//! The tag of `word;tag`, which says something of the word and is no part of it.

use std::borrow::Cow;

/// What a text is taken for, which decides what is a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// Bare words, as sclite has it. Any semicolon starts a tag, and backslashes and one last `*`
    /// are marks too.
    Bare,
    /// The tags of a bare word. They are read as it is, but keep a last `*`.
    Tag,
    /// Text that may be punctuated. A semicolon at either end of a word is no tag, and no other
    /// mark is dropped.
    Punctuated,
}

/// Fills `word` with the `characters` that come before the tag, and gives the byte at which that starts.
/// `\;` is a plain semicolon. The caller cuts the characters, since the second byte of one may be
/// a backslash in its encoding.
#[inline]
pub fn untag_word<'a>(
    characters: impl Iterator<Item = &'a [u8]>,
    writing: Writing,
    word: &mut Vec<u8>,
) -> Option<usize> {
    let is_bare = writing != Writing::Punctuated;
    let mut characters = characters.peekable();
    let (mut is_escaped, mut read, mut tag) = (false, 0, None);
    word.clear();
    while let Some(character) = characters.next() {
        read += character.len();
        match character {
            b";" if !is_escaped && (is_bare || !word.is_empty() && characters.peek().is_some()) => {
                tag = Some(read);
                break;
            }
            b"\\" if is_bare || matches!(characters.peek(), Some(&b";")) => {}
            _ => word.extend_from_slice(character),
        }
        is_escaped = character == b"\\";
    }
    if writing == Writing::Bare
        && let [_, .., b'*'] = word[..]
    {
        word.pop();
    }
    tag
}

/// Punctuated `text` without the tag of each word, and how many there were.
pub(super) fn untag(text: &str) -> (Cow<'_, str>, usize) {
    if memchr::memchr(b';', text.as_bytes()).is_none() {
        return (text.into(), 0);
    }
    let has_braces = text.contains('{');
    let ends_word = |c: char| c.is_whitespace() || (has_braces && "{/}".contains(c));
    let (mut clean, mut word, mut tags) = (String::new(), Vec::new(), 0);
    for part in text.split_inclusive(ends_word) {
        let written = part.strip_suffix(ends_word).unwrap_or(part);
        // In UTF-8 no byte of a longer character looks like a mark, so bytes will do.
        let bytes = written.as_bytes().chunks(1);
        tags += usize::from(untag_word(bytes, Writing::Punctuated, &mut word).is_some());
        clean += &String::from_utf8_lossy(&word);
        clean += &part[written.len()..];
    }
    (clean.into(), tags)
}
