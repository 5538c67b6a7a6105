//! Where the Open ASR Leaderboard's English normaliser, at commit d1e99b2, departs from Whisper's.

use std::ops::Range;
use std::sync::LazyLock;

use super::edit::{Edit, char_at, runs, words};
use super::english::{clitics_where, ending_at, respell_by};
use super::python::{begins_word, ends_word, is_word};
use super::spellings::spellings;
use crate::text::word_table::WordTable;

/// Beside Whisper's six.
const FILLERS: &str = "ah aha ahh ahm eh ehehe em hm huh hum mhum uhm uhuh umm";

/// The only words after which `'s` is `is`.
const PRONOUNS: &str = "he here how it she that there this what when where who why";

/// Each first word with what follows it, and what the two become. No result or second word is a
/// first word, so their order cannot show.
const COMPOUNDS: [(&str, &str, &str); 16] = [
    ("a", " m", "am"),
    ("al", " right", "alright"),
    ("all", " right", "alright"),
    ("e", " book", "ebook"),
    ("e", " commerce", "ecommerce"),
    ("e", " mail", "email"),
    ("et", " cetera", "etc"),
    ("hi", " fi", "hifi"),
    ("how", " ever", "however"),
    ("lo", " fi", "lofi"),
    ("o", " k", "okay"),
    ("p", " m", "pm"),
    ("sci", " fi", "scifi"),
    ("t", " shirt", "tshirt"),
    ("wi", " fi", "wifi"),
    ("x", " ray", "xray"),
];

/// Spellings and names share a table, since no spelling becomes a name that is changed in turn.
static SPELLINGS: LazyLock<WordTable<&str>> = LazyLock::new(|| {
    let lines = include_str!("leaderboard.txt").lines();
    let pairs = lines.filter(|line| !line.starts_with('#'));
    let pairs = pairs.filter_map(|pair| pair.split_once(' '));
    // Of two entries for a word, the table finds the first.
    WordTable::new(pairs.chain(spellings()).collect())
});

fn letter_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, |byte| byte.is_ascii_lowercase())
}

pub(super) fn drop_fillers(edit: &mut Edit) {
    static TABLE: LazyLock<WordTable<()>> =
        LazyLock::new(|| WordTable::new(FILLERS.split(' ').map(|word| (word, ())).collect()));
    let (text, fillers) = (edit.text, &*TABLE);
    for letters in letter_runs(text) {
        if fillers.get(text, letters.clone()).is_some()
            && begins_word(text, letters.start)
            && ends_word(text, letters.end)
        {
            edit.replace(letters, "");
        }
    }
}

pub(super) fn clitics(edit: &mut Edit) {
    clitics_where(edit, |before| {
        let word = &before[before.trim_end_matches(is_word).len()..];
        PRONOUNS.split(' ').any(|pronoun| pronoun == word)
    });
}

pub(super) fn join_compounds(edit: &mut Edit) {
    let text = edit.text;
    for letters in letter_runs(text).filter(|letters| letters.len() <= "all".len()) {
        for (first, second, joined) in COMPOUNDS {
            if first == &text[letters.clone()]
                && let Some(second) = ending_at(text, letters.end, second)
                && begins_word(text, letters.start)
            {
                edit.replace(letters.start..second.end, joined);
            }
        }
    }
}

pub(super) fn respell(edit: &mut Edit) {
    respell_by(edit, &SPELLINGS);
}

/// Joins a run of single letters and digits: two or more, or three if `a` or `i` is among them.
pub(super) fn join_acronyms(edit: &mut Edit) {
    let text = edit.text;
    let is_single = |word: &Range<usize>| {
        let (c, range) = char_at(text, word.start);
        range == *word && is_word(c)
    };
    let mut words = words(text).peekable();
    while let Some(first) = words.find(is_single) {
        let (mut run, mut length) = (first, 1);
        while let Some(next) = words.next_if(is_single) {
            (run.end, length) = (next.end, length + 1);
        }
        if length > 2 || !text[run.clone()].contains(['a', 'i']) {
            for (at, _) in text[run.clone()].match_indices(' ') {
                edit.replace(run.start + at..run.start + at + 1, "");
            }
        }
    }
}
