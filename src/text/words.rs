//! Finds the words: what punctuation, symbols and tags do to the text around them.

use super::chars::{Class, class};
use super::rewrite::Rewrite;
use super::steps::{Apostrophes, Hyphens, Punctuation, Spelling, Steps, Tags};

/// Words that stand for a pause and for a hyphen beside a digit, for a later stage to read and
/// drop. They cannot come from the text, whose control characters go with its punctuation.
pub(super) const PAUSE: &str = "\u{1}";
pub(super) const HYPHEN: &str = "\u{2}";

/// A word that the recogniser missed, which is no tag.
const UNKNOWN_WORD: &str = "<unk>";

/// What becomes of a character that is not part of a word by itself.
enum Action {
    /// It stays in the word.
    Keep,
    /// It stays in the word, in its usual shape.
    Unify(&'static str),
    /// It begins a word, in this shape.
    Lead(Option<&'static str>),
    /// It ends the word.
    Trail,
    /// It is a word.
    Token,
    /// It goes, and the word goes on.
    Join,
    /// It goes, and the word ends.
    Boundary,
    /// The same, but this mark may take its place.
    Mark(&'static str),
}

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

/// Keeps what can be heard. Returns how many tags went. With `marks`, leaves [`PAUSE`] and [`HYPHEN`].
pub(super) fn rewrite(text: &str, steps: &Steps, marks: bool, out: &mut Rewrite) -> u64 {
    let keeps_punctuation = steps.punctuation == Punctuation::Keep;
    let (mut at, mut tags) = (0, 0);
    loop {
        let plain = plain_run(&text[at..], out.in_word());
        out.copy(text, at..at + plain);
        at += plain;
        let Some(c) = text[at..].chars().next() else {
            return tags;
        };
        if let Some(tag) =
            tag(&text[at..]).filter(|_| !keeps_punctuation || steps.tags == Tags::Remove)
        {
            if steps.tags == Tags::Keep || tag.eq_ignore_ascii_case(UNKNOWN_WORD) {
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
        let range = at..at + c.len_utf8();
        at = range.end;
        let around = Around {
            before: &text[..range.start],
            after: &text[at..],
            in_word: out.in_word(),
        };
        match around.action(c, steps) {
            Action::Keep => out.copy(text, range),
            Action::Unify(shape) => out.put(shape, range),
            Action::Lead(shape) => {
                // A sign and a currency may lead the same number.
                if out.text().ends_with(|c| class(c).is_word()) {
                    out.end_word();
                }
                out.put(shape.unwrap_or(&text[range.clone()]), range);
            }
            Action::Trail => {
                out.copy(text, range);
                out.end_word();
            }
            Action::Token => out.copy_word(text, range),
            Action::Join => {}
            Action::Mark(mark) if marks => {
                out.end_word();
                out.put(mark, range);
                out.end_word();
            }
            Action::Boundary | Action::Mark(_) => out.end_word(),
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
            Some(c) if !byte.is_ascii() && class(c).is_word() => {
                (at, last) = (at + c.len_utf8(), WORD)
            }
            _ => break,
        }
    }
    at
}

/// The tag at the start of `text`. A search stops at the next opening bracket, so that one left
/// open takes no words with it and the time stays linear.
fn tag(text: &str) -> Option<&str> {
    let (inside, close) = match text.as_bytes()[0] {
        b'[' => (text[1..].find(['[', ']'])?, "]"),
        b'<' => {
            let ends = |c: char| matches!(c, '<' | '>') || c.is_whitespace();
            (text[1..].find(ends).filter(|&length| length > 0)?, ">")
        }
        _ => return None,
    };
    text[1 + inside..]
        .starts_with(close)
        .then(|| &text[..inside + 2])
}

/// The length of the terminal colour code at the start of `text`, as recognisers that colour words
/// by confidence leave in saved output.
fn colour_code(text: &str) -> Option<usize> {
    let numbers = text.strip_prefix("\x1b[")?;
    let rest = numbers.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    rest.starts_with('m').then(|| text.len() - rest.len() + 1)
}

/// The text on both sides of a character, and whether the output has a word open.
struct Around<'a> {
    before: &'a str,
    after: &'a str,
    in_word: bool,
}

impl Around<'_> {
    fn action(&self, c: char, steps: &Steps) -> Action {
        let previous = self.before.chars().next_back().map_or(Class::Space, class);
        let next = self.after.chars().next().map_or(Class::Space, class);
        let between_digits = previous == Class::Digit && next == Class::Digit;
        // In unspaced text a number begins straight after a letter.
        let continues = previous.is_word() && !ends_unspaced(self.before)
            || previous == Class::Apostrophe && self.in_word && steps.spelling == Spelling::Uzbek;
        let inside = continues && matches!(next, Class::Letter | Class::Digit);
        match (c, class(c)) {
            (_, Class::Space) => Action::Boundary,
            (_, Class::Apostrophe)
                if inside
                    || self.ends_letter(steps)
                    || next == Class::Letter
                        && self.before.ends_with('.')
                        && self.in_word
                        && steps.punctuation != Punctuation::Keep =>
            {
                match steps.apostrophes {
                    Apostrophes::Keep => Action::Keep,
                    Apostrophes::Unify => Action::Unify("'"),
                    Apostrophes::Remove => Action::Join,
                    Apostrophes::Split => Action::Boundary,
                }
            }
            (_, Class::Hyphen) if inside => match steps.hyphens {
                Hyphens::Keep => Action::Keep,
                Hyphens::Join if !between_digits => Action::Join,
                _ if previous == Class::Digit || self.doubles_sound() => Action::Mark(HYPHEN),
                _ => Action::Boundary,
            },
            _ if steps.punctuation == Punctuation::Keep => Action::Keep,
            ('.' | ',' | ':' | '/' | '٫' | '٬', _) if between_digits => Action::Keep,
            ('⁄' | '∕', _) if between_digits => Action::Unify("/"),
            ('.', _) if next == Class::Digit && self.may_begin_fraction(previous) => {
                Action::Lead(None)
            }
            ('.', _) if self.is_inside_initials() => Action::Join,
            ('−' | '–', _) | (_, Class::Hyphen)
                if !continues && self.may_take_sign(previous) && starts_amount(self.after) =>
            {
                Action::Lead(Some("-"))
            }
            // These are read aloud beside a number; elsewhere they are emphasis or decoration.
            ('*' | '^' | '~', _) if next == Class::Digit => Action::Token,
            ('^' | '~', _) if previous == Class::Space && leads_to_amount(self.after) => {
                Action::Token
            }
            ('*', _) if previous == Class::Space && next == Class::Space => Action::Token,
            (_, Class::Currency) if previous == Class::Digit => Action::Trail,
            (_, Class::Currency)
                if starts_number(self.after.strip_prefix(['-', '−']).unwrap_or(self.after)) =>
            {
                Action::Lead(None)
            }
            (_, Class::Suffix) if previous == Class::Digit => Action::Trail,
            (_, Class::Currency | Class::Suffix | Class::Symbol) => Action::Token,
            _ if steps.punctuation == Punctuation::Split && !c.is_control() => Action::Token,
            ('–' | '-', _)
                if matches!(previous, Class::Digit | Class::Suffix)
                    && starts_amount(self.after) =>
            {
                Action::Mark(HYPHEN)
            }
            ('.', _) if previous == Class::Digit && is_ordinal_sign(self.after) => {
                Action::Mark(HYPHEN)
            }
            (',' | '.' | ';' | ':' | '?' | '!' | '—' | '。' | '、', _) => Action::Mark(PAUSE),
            _ => Action::Boundary,
        }
    }

    /// Whether this is the hyphen of an answer such as `uh-uh`, which a space would make a stutter.
    fn doubles_sound(&self) -> bool {
        let doubles = |sound| self.before.ends_with(sound) && self.after.starts_with(sound);
        self.before.ends_with('h') && ["uh", "äh", "ãh"].into_iter().any(doubles)
    }

    /// Whether an apostrophe here finishes Uzbek's `oʻ` or `gʻ`.
    fn ends_letter(&self, steps: &Steps) -> bool {
        steps.spelling == Spelling::Uzbek && self.before.ends_with(['o', 'g', 'O', 'G'])
    }

    /// `.5` is a half; the stops of `wait...5` and `no.5` are not decimal points.
    fn may_begin_fraction(&self, previous: Class) -> bool {
        !previous.is_word()
            && previous != Class::Suffix
            && !self.before.ends_with(['.', ')', ']', '>', '?', '!', '"'])
    }

    /// The dashes of `10%-15%`, `5€-6€` and `so--5` are not signs; that of `$-5` is.
    fn may_take_sign(&self, previous: Class) -> bool {
        match previous {
            Class::Hyphen | Class::Suffix => false,
            Class::Currency => self.in_word,
            _ => !self.before.ends_with([')', ']']),
        }
    }

    /// Whether this stop follows a single letter and comes before another, or before the `'s` of
    /// `U.S.'s`.
    fn is_inside_initials(&self) -> bool {
        let mut back = self
            .before
            .chars()
            .rev()
            .filter(|&c| class(c) != Class::Mark);
        let mut ahead = self
            .after
            .chars()
            .map(class)
            .filter(|&class| class != Class::Mark);
        if back.next().map(class) != Some(Class::Letter) {
            return false;
        }
        let earlier = back.next();
        // The `t` of `don't` is no initial.
        let in_word = match earlier.map(class) {
            Some(Class::Apostrophe) => back.next().is_some_and(|c| class(c).is_word()),
            earlier => earlier == Some(Class::Letter),
        };
        !in_word
            && match (ahead.next(), ahead.next()) {
                (Some(Class::Letter), then) => then != Some(Class::Letter),
                (Some(Class::Apostrophe), Some(Class::Letter)) => earlier == Some('.'),
                _ => false,
            }
    }
}

pub(super) fn ends_unspaced(text: &str) -> bool {
    text.chars()
        .rev()
        .map(class)
        .find(|&class| class != Class::Mark)
        == Some(Class::Unspaced)
}

/// Whether `text` begins with what folding leaves of the raised letters of `1.º`, `2.ª` or `3.ᵉʳ`.
fn is_ordinal_sign(text: &str) -> bool {
    let word = text.split(|c| !class(c).is_word()).next();
    matches!(word, Some("o" | "a" | "os" | "as" | "er"))
}

fn starts_number(text: &str) -> bool {
    text.strip_prefix('.')
        .unwrap_or(text)
        .starts_with(|c| class(c) == Class::Digit)
}

fn leads_to_amount(text: &str) -> bool {
    let text = text.trim_start();
    starts_amount(text.strip_prefix(['-', '−']).unwrap_or(text))
}

fn starts_amount(text: &str) -> bool {
    starts_number(
        text.strip_prefix(|c| class(c) == Class::Currency)
            .unwrap_or(text),
    )
}
