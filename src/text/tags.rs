//! Tells a tag, such as `[door closes]` or `<sil>`, from speech that stands in brackets.
//!
//! A tag is a short label. Whatever else is in brackets was said, and removing it would let a
//! hypothesis say anything there for free.

use super::chars::{Class, class};

/// A word that the recogniser missed. It looks like a tag, but is never removed.
const UNKNOWN_WORD: &str = "<unk>";

/// No tag is longer, so the search for a closing bracket takes constant time.
const MAX_BYTES: usize = 80;

/// A label's length is counted so that three words, five Han characters or ten kana are the most.
const MAX_LENGTH: usize = 20;
const WORD: usize = 6;
const IDEOGRAPH: usize = 4;
const UNSPACED_LETTER: usize = 2;

/// Captions' longer labels end in one of these, as `[speaking in a foreign language]` does.
const LONG_LABEL_ENDS: [&str; 3] = ["language", "music", "playing"];
const MAX_LONG_LENGTH: usize = 5 * WORD;

/// Words that make a clause of even two words, as in `[don't drive]`.
const CLAUSE_WORDS: [&str; 12] = [
    "i", "you", "we", "me", "my", "your", "it", "do", "don", "is", "are", "was",
];

/// The same for Chinese and Japanese: pronouns, particles and the polite endings of verbs.
const UNSPACED_CLAUSE_WORDS: [&str; 9] = ["我", "你", "他", "她", "吗", "は", "を", "です", "ます"];
const HAN_NUMERALS: &str = "〇零一二三四五六七八九十百千万亿两点";

/// The words that a number may follow in a label, as in `[speaker 2]`.
const NUMBERED: [&str; 3] = ["speaker", "spk", "channel"];

/// The tag that `text` begins with, brackets included.
pub(crate) fn tag_at(text: &str) -> Option<&str> {
    let (open, close) = match text.as_bytes().first()? {
        b'[' => (b'[', b']'),
        b'<' => (b'<', b'>'),
        _ => return None,
    };
    let mut bytes = text.bytes().take(MAX_BYTES).skip(1);
    let end = 1 + bytes.position(|byte| byte == open || byte == close)?;
    let inside = &text[1..end];
    let is_tag = match text.as_bytes()[end] {
        b']' => is_label(inside),
        // With a space inside, these are more likely the signs of `a <b and c> d`.
        b'>' if !inside.is_empty() && !inside.contains(char::is_whitespace) => {
            is_model_token(inside) || is_label(inside)
        }
        _ => false,
    };
    is_tag.then(|| &text[..=end])
}

pub(super) fn is_unknown_word(tag: &str) -> bool {
    tag.eq_ignore_ascii_case(UNKNOWN_WORD)
}

/// The tags in `text` that the tags step removes, as they are written.
pub(crate) fn removed_tags(text: &str) -> impl Iterator<Item = &str> {
    memchr::memchr2_iter(b'[', b'<', text.as_bytes())
        .filter(|&at| !text[..at].ends_with('<'))
        .filter_map(|at| tag_at(&text[at..]))
        .filter(|tag| !is_unknown_word(tag))
}

/// A recogniser's own token: Whisper's `<|en|>` and `<|0.00|>`, or ESPnet's time `<0.00>`.
fn is_model_token(inside: &str) -> bool {
    match inside.as_bytes() {
        [b'|', .., b'|'] => inside.is_ascii(),
        [seconds @ .., b'.', tenths, hundredths] => {
            (seconds.iter().chain([tenths, hundredths])).all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

fn is_label(inside: &str) -> bool {
    let (mut length, mut last) = (0, "");
    let pieces = inside.trim_end().trim_end_matches('.').split_whitespace();
    for piece in pieces {
        // A short word before a time is more likely `at` or `by`.
        if piece == "-->" || is_timestamp(piece, length == WORD && last.len() > 4) {
            continue;
        }
        // Stops and `@` make an address or a sentence, quotation marks a quotation, and
        // `[word?]` is a word that the transcriber doubts.
        let is_speech = |c| match class(c) {
            Class::Currency | Class::Suffix => true,
            Class::Symbol => !matches!(c, '&' | '#'),
            _ => matches!(c, '.' | '?' | '!' | ';' | '"' | '“' | '”' | '。'),
        };
        if piece != "?" && piece.contains(is_speech) {
            return false;
        }
        let words = piece.split(|c| !class(c).is_word());
        for (at, word) in words.filter(|word| !word.is_empty()).enumerate() {
            if word.starts_with(|c| class(c) == Class::Digit) {
                // `SPEAKER_00` is one name.
                if at == 0 && !is_among(last, &NUMBERED) {
                    return false;
                }
                continue;
            }
            if is_among(last, &CLAUSE_WORDS) {
                return false;
            }
            let Some(more) = word_length(word) else {
                return false;
            };
            (length, last) = (length + more, word);
        }
    }
    if is_among(last, &LONG_LABEL_ENDS) {
        return length <= MAX_LONG_LENGTH;
    }
    // Alone, `<i>` and `<it>` are markup and a language.
    length <= WORD || length <= MAX_LENGTH && !is_among(last, &CLAUSE_WORDS)
}

// Inlined, it is unrolled over each list.
#[inline(never)]
fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// What `word` adds to a label's length. Unspaced text that is a clause or has a number is no label.
fn word_length(word: &str) -> Option<usize> {
    let unspaced = word.chars().filter(|&c| class(c) == Class::Unspaced);
    let weight = |c| match c {
        '\u{3400}'..='\u{9fff}' | '\u{20000}'.. => IDEOGRAPH,
        _ => UNSPACED_LETTER,
    };
    match unspaced.map(weight).sum() {
        0 => Some(WORD),
        _ if word.contains(|c| class(c) == Class::Digit) => None,
        _ if word.chars().all(|c| HAN_NUMERALS.contains(c)) => None,
        _ if !word.starts_with("其他")
            && UNSPACED_CLAUSE_WORDS
                .iter()
                .any(|known| word.contains(known)) =>
        {
            None
        }
        length => Some(length),
    }
}

/// A place in a recording, such as `00:12:03`, `00:42` or `12:03.5`. `10:30` is a time of day,
/// unless it `follows_label`, as in `[inaudible 10:30]`.
fn is_timestamp(piece: &str, follows_label: bool) -> bool {
    let is_part = |byte: u8| byte.is_ascii_digit() || matches!(byte, b':' | b'.' | b',' | b'-');
    let colons = piece.matches(':').count();
    let is_no_time_of_day = follows_label || piece.starts_with('0') || piece.contains('.');
    piece.bytes().all(is_part) && (colons > 1 || colons == 1 && is_no_time_of_day)
}
