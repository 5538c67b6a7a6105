//! Finds the words: one pass that asks what each mark and tag does to the text around it.

use super::around::{Action, Around, OpenQuotes};
use super::chars::{Traits, class};
use super::properties::narrow_bracket;
use super::rewrite::Rewrite;
use super::steps::{Form, Punctuation, Steps, Tags};
use super::tags::{is_unknown_word, tag_at};

/// Splits on white space and nothing else.
pub(super) fn split(text: &str, out: &mut Rewrite) {
    split_within(text, text, out);
}

fn split_within(text: &str, part: &str, out: &mut Rewrite) {
    for word in part.split_whitespace() {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        out.copy_word(text, start..start + word.len());
    }
}

/// Keeps what can be heard. Returns how many tags went.
pub(super) fn rewrite(text: &str, steps: &Steps, out: &mut Rewrite) -> u64 {
    let keeps_punctuation = steps.punctuation == Punctuation::Keep;
    let skips_stops = steps.punctuation == Punctuation::Remove;
    let (mut at, mut tags, mut quotes) = (0, 0, OpenQuotes::default());
    loop {
        let plain = plain_run(&text[at..], out.in_word());
        out.copy(text, at..at + plain);
        at += plain;
        // By far the commonest marks, and nothing around them changes what they do.
        if skips_stops && let [b',' | b'.' | b'?', b' ', ..] = text.as_bytes()[at..] {
            out.end_word();
            at += 2;
            continue;
        }
        let Some(c) = text[at..].chars().next() else {
            return tags;
        };
        if let Some(tag) =
            tag_at(&text[at..]).filter(|_| !keeps_punctuation || steps.tags == Tags::Remove)
        {
            if steps.tags == Tags::Keep || is_unknown_word(tag) {
                split_within(text, tag, out);
            } else {
                out.end_word();
                tags += 1;
            }
            at += tag.len();
            continue;
        }
        if let Some(length) = colour_code(&text[at..]).filter(|_| !keeps_punctuation) {
            at += length;
            continue;
        }
        let mut range = at..at + c.len_utf8();
        let narrow = narrow_bracket(c).filter(|_| steps.form == Form::Nfkc);
        let written = narrow.unwrap_or(&text[range.clone()]);
        let around = Around::new(text, range.clone(), out.in_word(), quotes);
        let (action, more) = around.action(c, steps);
        quotes.note(c, &around, &action);
        range.end += more;
        at = range.end;
        match action {
            Action::Keep if narrow.is_none() => out.copy(text, range),
            Action::Keep => out.put(written, range),
            Action::Unify(shape) => out.put(shape, range),
            Action::Attach(shape) => {
                out.resume_word();
                out.put(shape, range);
            }
            Action::Lead(shape) => {
                // A sign and a currency may lead the same number.
                if out.text().ends_with(|c| class(c).is_word()) {
                    out.end_word();
                }
                out.put(shape.unwrap_or(written), range);
            }
            Action::Trail => {
                out.copy(text, range);
                out.end_word();
            }
            Action::Token(shape) => out.put_word(shape.unwrap_or(written), range),
            Action::Join => {}
            Action::Boundary => out.end_word(),
        }
    }
}

/// The length of the leading words and single spaces, which need no change.
#[inline]
fn plain_run(text: &str, in_word: bool) -> usize {
    const WORD: u8 = 1;
    const SPACE: u8 = 2;
    const KINDS: [u8; 256] = {
        let mut kinds = [0; 256];
        let mut byte = 0u8;
        while byte < 128 {
            kinds[byte as usize] = if byte.is_ascii_alphanumeric() {
                WORD
            } else {
                0
            };
            byte += 1;
        }
        kinds[b' ' as usize] = SPACE;
        kinds
    };
    let bytes = text.as_bytes();
    let (mut at, mut last) = (0, if in_word { WORD } else { SPACE });
    while let Some(&byte) = bytes.get(at) {
        let kind = KINDS[usize::from(byte)];
        // One test for letters and spaces alike: a branch on each word's end would be mispredicted.
        if kind & !(last & SPACE) != 0 {
            (at, last) = (at + 1, kind);
            continue;
        }
        match text[at..].chars().next() {
            Some(c) if !byte.is_ascii() && Traits::of(c).class().is_word() => {
                (at, last) = (at + c.len_utf8(), WORD)
            }
            _ => break,
        }
    }
    at
}

/// The length of the terminal colour code at the start of `text`, as recognisers that colour words
/// by confidence leave in saved output.
fn colour_code(text: &str) -> Option<usize> {
    let numbers = text.strip_prefix("\x1b[")?;
    let rest = numbers.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    rest.starts_with('m').then(|| text.len() - rest.len() + 1)
}
