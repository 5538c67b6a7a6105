//! The marks that look like quotation marks, and what else they may be: an apostrophe, a letter, or
//! feet and inches.

use icu_casemap::CaseMapper;

use super::around::{Action, Around, skip_space};
use super::chars::{Class, class, ends_unspaced};
use super::steps::{Apostrophes, Punctuation, Spelling, Steps};

/// What English writes `'t` after.
const BEFORE_T: &str = "ain aren can couldn didn doesn don hadn hasn haven isn mightn mustn needn \
    shan shouldn wasn weren won wouldn";

/// What the `'s` of Dutch begins, as in `'s avonds`.
const AFTER_DUTCH_S: &str = "avonds gravenhage hertogenbosch lands maandags middags morgens nachts \
    ochtends werelds winters woensdags zaterdags zomers zondags";

/// The elided words of French, which are no words of English.
const ELIDED: &str = "aujourd c d j jusqu l lorsqu m n presqu puisqu qu quelqu quoiqu s t";

impl Around<'_> {
    /// What becomes of an apostrophe that is no quotation mark, and how many bytes go with it.
    pub(super) fn apostrophe(&self, c: char, steps: &Steps) -> Option<(Action, usize)> {
        let keeps_punctuation = steps.punctuation == Punctuation::Keep;
        if !keeps_punctuation && let Some(prime) = self.prime(c) {
            return Some(prime);
        }
        let follows_initials = self.next == Class::Letter
            && self.before.ends_with('.')
            && self.in_word
            && !keeps_punctuation;
        let in_word = |shape| match steps.apostrophes {
            Apostrophes::Keep => Action::Keep,
            Apostrophes::Unify => Action::Unify(shape),
            Apostrophes::Remove => Action::Join,
            Apostrophes::Split => Action::Boundary,
        };
        if self.is_inside(steps) || follows_initials || self.ends_letter(c, steps) {
            return Some((in_word("'"), 0));
        }
        if let Some(letter) = self.glottal_letter(c, steps) {
            return Some((in_word(letter), 0));
        }
        let shape = match steps.apostrophes {
            Apostrophes::Unify => "'",
            Apostrophes::Remove => "",
            Apostrophes::Keep | Apostrophes::Split => return None,
        };
        self.is_written_apart(steps.spelling).then(|| {
            (
                Action::Attach(shape),
                usize::from(self.next == Class::Space),
            )
        })
    }

    /// Feet or minutes after a number, or a derivative after one letter. Two are inches.
    fn prime(&self, c: char) -> Option<(Action, usize)> {
        // `80's`, `5'10` and the Swiss `1'000` are one word each.
        let is_prime = (!self.next.is_word() || self.next == Class::Unspaced)
            && match self.previous {
                Class::Digit => c == '′' || !self.quotes.single,
                Class::Letter => c == '′' && last_word(self.before).chars().count() == 1,
                previous => c == '′' && matches!(previous, Class::Space | Class::Unspaced),
            };
        if !is_prime {
            return None;
        }
        let inches = first_word(skip_space(self.after));
        let is_height = matches!(
            inches.as_bytes(),
            [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']
        ) && skip_space(self.after)[inches.len()..].starts_with(['"', '”', '″']);
        Some(match self.after.starts_with(c) {
            true => (Action::Token(Some("″")), c.len_utf8()),
            false if is_height && self.previous == Class::Digit => (Action::Unify("'"), 1),
            false => (Action::Token(Some("′")), 0),
        })
    }

    /// What becomes of a double quotation mark that is inches, or is inside a Hebrew word.
    pub(super) fn double_quote(&self, c: char) -> Option<(Action, usize)> {
        if !matches!(c, '"' | '”' | '“' | '″' | '״') {
            return None;
        }
        let may_be_inches = c != '“' && self.previous == Class::Digit && !self.quotes.double;
        let action = if may_be_inches || c == '″' && !self.next.is_word() {
            Action::Token(Some("″"))
        } else if ends_hebrew(self.before) && self.after.starts_with(is_hebrew) {
            // Gershayim stand near an acronym's end. Otherwise a quotation follows a prefix.
            let end = first_word(self.after);
            match end.chars().count() <= 3 && !self.after[end.len()..].starts_with(c) {
                true => Action::Unify("\""),
                false => Action::Join,
            }
        } else {
            return None;
        };
        Some((action, 0))
    }

    /// Whether the apostrophe finishes a letter: Uzbek's `oʻ` or `gʻ`, or Hebrew's with a geresh.
    fn ends_letter(&self, c: char, steps: &Steps) -> bool {
        steps.spelling == Spelling::Uzbek && self.before.ends_with(['o', 'g', 'O', 'G'])
            || ends_hebrew(self.before) && (c == '׳' || !self.quotes.single)
    }

    /// The okina that begins a word, or the glottal stop that ends one. Only their own characters
    /// tell them from quotation marks, except in the languages of Polynesia.
    fn glottal_letter(&self, c: char, steps: &Steps) -> Option<&'static str> {
        let is_letter = matches!(c, 'ʻ' | 'ʼ')
            && !matches!(steps.spelling, Spelling::English | Spelling::Uzbek);
        let is_okina = steps.spelling == Spelling::Polynesian && starts_vowel(self.after);
        if self.next == Class::Letter && !self.in_word && (is_letter || is_okina) {
            return Some("ʻ");
        }
        let follows_letter =
            || matches!(self.previous, Class::Letter | Class::Mark) && !ends_unspaced(self.before);
        (is_letter && follows_letter() && !self.quotes.single).then_some("ʼ")
    }

    /// Whether this is the apostrophe of `it 's` or `l' arbre`, with a space that a tokeniser left.
    fn is_written_apart(&self, spelling: Spelling) -> bool {
        let host = last_word(self.before.strip_suffix(' ').unwrap_or(self.before));
        let after = skip_space(self.after);
        let word = first_word(after);
        let rest = &after[word.len()..];
        // `the 's' sound` and `'yes' s` are quotations.
        let is_quotation = self.quotes.single && self.previous != Class::Space
            || rest.starts_with(|c| class(c) == Class::Apostrophe);
        if host.is_empty() || word.is_empty() || is_quotation {
            return false;
        }
        let is_clitic = is_among(word, "d ll re ve")
            || is_among(word, "m") && is_among(host, "i")
            || is_among(word, "t") && is_among(host, BEFORE_T)
            || is_among(word, "s") && !is_among(first_word(skip_space(rest)), AFTER_DUTCH_S);
        let may_elide = starts_vowel(word) || word.starts_with(['h', 'H']);
        match spelling {
            Spelling::English => is_clitic,
            Spelling::Unknown => is_clitic || may_elide && is_among(host, ELIDED),
            // A word that ends in a vowel is cut short, not elided: `un po' alto`.
            Spelling::Eliding => {
                let is_cut_short = host.char_indices().next_back().is_some_and(|(at, last)| {
                    class(last) != Class::Letter || starts_vowel(&host[at..])
                });
                may_elide && (is_among(host, ELIDED) || !is_cut_short && self.previous.is_word())
            }
            _ => false,
        }
    }
}

/// Longer words are none that a rule here asks for, and scanning them would not be linear.
const LONGEST_WORD: usize = 32;

fn first_word(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(LONGEST_WORD)];
    text.split(|c| !class(c).is_word()).next().unwrap_or(text)
}

fn last_word(text: &str) -> &str {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_WORD))..];
    text.rsplit(|c| !class(c).is_word()).next().unwrap_or(text)
}

fn is_among(word: &str, list: &str) -> bool {
    (list.split(' ')).any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn is_hebrew(c: char) -> bool {
    matches!(c, 'א'..='ת')
}

/// Whether `text` ends with a Hebrew letter and its points.
fn ends_hebrew(text: &str) -> bool {
    text.trim_end_matches(|c| class(c) == Class::Mark)
        .ends_with(is_hebrew)
}

fn starts_vowel(text: &str) -> bool {
    let first = text
        .chars()
        .next()
        .map(|c| CaseMapper::new().simple_lowercase(c));
    first.is_some_and(|c| "aeiouyàâäāèéêëēìíîïīòóôöōùúûüūœæ".contains(c))
}
