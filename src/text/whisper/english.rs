//! Fillers, contractions, titles and spellings.

use std::ops::Range;
use std::sync::LazyLock;

use super::edit::{Edit, places, runs, words};
use super::python::{begins_word, ends_word, is_space};
use super::spellings::spellings;
use crate::text::word_table::WordTable;

/// Short forms and what they become. A title gains a space, which keeps it apart from a stop or an
/// apostrophe after it.
const SHORT_FORMS: &str = "\
ain't=aint|can't=can not|i'ma=i am going to|let's=let us|ma'am=madam|won't=will not|y'all=you all|\
coulda=could have|gonna=going to|gotta=got to|imma=i am going to|shoulda=should have|\
wanna=want to|woulda=would have|\
ald=alderman |assoc=associate |asst=assistant |capt=captain |col=colonel |dr=doctor |esq=esquire |\
gen=general |gov=governor |hon=honorable |jr=junior |lt=lieutenant |mr=mister |mrs=missus |\
pres=president |prof=professor |rep=representative |rev=reverend |sen=senator |sr=senior |st=saint ";

static EXPANSIONS: LazyLock<WordTable<(&str, &str)>> = LazyLock::new(|| {
    let pairs = SHORT_FORMS
        .split('|')
        .filter_map(|pair| pair.split_once('='));
    let entries = pairs.map(|(short, long)| {
        let (letters, ending) = short.split_at(short.find('\'').unwrap_or(short.len()));
        (letters, (ending, long))
    });
    WordTable::new(entries.collect())
});

static SPELLINGS: LazyLock<WordTable<&str>> =
    LazyLock::new(|| WordTable::new(spellings().collect()));

/// The range of `wanted`, if it stands at `at` and a word ends with it.
pub(super) fn ending_at(text: &str, at: usize, wanted: &str) -> Option<Range<usize>> {
    let end = at + wanted.len();
    (text.as_bytes()[at..].starts_with(wanted.as_bytes()) && ends_word(text, end))
        .then_some(at..end)
}

pub(super) fn drop_fillers(edit: &mut Edit) {
    let text = edit.text;
    // Each filler begins with two of these letters, as few other words do.
    let hums = |byte| (byte == b'h') | (byte == b'm') | (byte == b'u');
    for second in places(text, |previous, byte| hums(previous) & hums(byte)) {
        let fillers = ["hmm", "mhm", "mm", "mmm", "uh", "um"];
        if begins_word(text, second - 1)
            && let Some(filler) =
                (fillers.iter()).find_map(|word| ending_at(text, second - 1, word))
        {
            edit.replace(filler, "");
        }
    }
}

fn apostrophes(text: &str) -> impl Iterator<Item = usize> {
    places(text, |_, byte| byte == b'\'')
}

/// Drops the white space before each apostrophe, even one that opens a quotation.
pub(super) fn attach_apostrophes(edit: &mut Edit) {
    let text = edit.text;
    for at in apostrophes(text) {
        let start = text[..at].trim_end_matches(is_space).len();
        if start < at {
            edit.replace(start..at, "");
        }
    }
}

pub(super) fn expand_words(edit: &mut Edit) {
    let (text, expansions) = (edit.text, &*EXPANSIONS);
    for letters in runs(text, |byte| byte.is_ascii_lowercase()) {
        if let Some((ending, long)) = expansions.get(text, letters.clone())
            && let Some(ending) = ending_at(text, letters.end, ending)
            && begins_word(text, letters.start)
            && !edit.has_passed(letters.start)
        {
            edit.replace(letters.start..ending.end, long);
        }
    }
}

pub(super) fn perfects(edit: &mut Edit) {
    let text = edit.text;
    for at in apostrophes(text) {
        let (verb, participles) = match text.as_bytes()[at..] {
            [_, b'd', b' ', ..] => (" had", ["been", "done", "gone"]),
            [_, b's', b' ', ..] => (" has", ["been", "gone", "got"]),
            _ => continue,
        };
        if (participles.iter()).any(|word| ending_at(text, at + 3, word).is_some()) {
            edit.replace(at..at + 2, verb);
        }
    }
}

pub(super) fn negations(edit: &mut Edit) {
    let text = edit.text;
    for at in apostrophes(text) {
        if let Some(range) = ending_at(text, at.saturating_sub(1), "n't") {
            edit.replace(range, " not");
        }
    }
}

/// Possessives become `is` too.
pub(super) fn clitics(edit: &mut Edit) {
    clitics_where(edit, |_| true);
}

/// `takes_is` says, from the text before an `'s`, whether that becomes `is`.
pub(super) fn clitics_where(edit: &mut Edit, takes_is: fn(&str) -> bool) {
    let text = edit.text;
    for at in apostrophes(text) {
        let (length, word) = match text.as_bytes()[at + 1..] {
            [b'd', ..] => (2, " would"),
            [b'm', ..] => (2, " am"),
            [b's', ..] if takes_is(&text[..at]) => (2, " is"),
            [b't', ..] => (2, " not"),
            [b'l', b'l', ..] => (3, " will"),
            [b'r', b'e', ..] => (3, " are"),
            [b'v', b'e', ..] => (3, " have"),
            _ => continue,
        };
        if ends_word(text, at + length) {
            edit.replace(at..at + length, word);
        }
    }
}

pub(super) fn respell(edit: &mut Edit) {
    respell_by(edit, &SPELLINGS);
}

pub(super) fn respell_by(edit: &mut Edit, spellings: &WordTable<&str>) {
    let text = edit.text;
    for word in words(text) {
        if let Some(american) = spellings.get(text, word.clone()) {
            edit.replace(word, american);
        }
    }
}
