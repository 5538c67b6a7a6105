//! What a mark does, which the text around it decides: it is part of a value, is read aloud, or goes.

use super::around::{Action, Around, skip_space};
use super::chars::{Class, class, ends_unspaced};
use super::steps::{Hyphens, Punctuation, Spelling, Steps};

/// Signs typed as several characters.
const TYPED_SIGNS: [(&str, &str); 4] = [("!=", "≠"), ("<=", "≤"), (">=", "≥"), ("+/-", "±")];

/// Currencies that are written in letters before an amount, which a sign may come before.
const CURRENCY_CODES: &str = "aed aud brl cad chf cny czk dkk eur gbp hkd inr jpy kr krw mxn nok \
    nzd pln rm rmb rp rs rub sek sgd usd zar";

const HAN_NUMERALS: &str = "〇○◯零一二三四五六七八九十";

impl Around<'_> {
    /// What becomes of `c`, and how many bytes after it go with it.
    pub(super) fn action(&self, c: char, steps: &Steps) -> (Action, usize) {
        let keeps_punctuation = steps.punctuation == Punctuation::Keep;
        let decided = match class(c) {
            Class::Space => Some((Action::Boundary, 0)),
            Class::Apostrophe => self.apostrophe(c, steps),
            Class::Hyphen if self.is_inside(steps) => Some((self.hyphen(steps), 0)),
            _ if keeps_punctuation => None,
            _ => self.double_quote(c).or_else(|| self.several_marks(c)),
        };
        match decided {
            Some(decided) => decided,
            None if keeps_punctuation => (Action::Keep, 0),
            None => (self.single_mark(c, steps), 0),
        }
    }

    fn is_between_digits(&self) -> bool {
        self.previous == Class::Digit && self.next == Class::Digit
    }

    /// Whether there is a number on both sides, with or without a space between.
    fn is_between_numbers(&self) -> bool {
        self.follows_number() && starts_number(skip_space(self.after))
    }

    fn hyphen(&self, steps: &Steps) -> Action {
        match steps.hyphens {
            Hyphens::Keep => Action::Keep,
            Hyphens::Join if !self.is_between_digits() => Action::Join,
            _ => Action::Boundary,
        }
    }

    /// A mark that takes more characters with it.
    fn several_marks(&self, c: char) -> Option<(Action, usize)> {
        match c {
            // `6 / 3` is `6/3`.
            '/' | '⁄' | '∕' if self.is_between_numbers() && self.is_digit_next() => {
                Some((Action::Attach("/"), usize::from(self.next == Class::Space)))
            }
            // Captions mark a new speaker with `>>`, and `<<` and `>>` are typed quotation marks.
            '<' | '>' if self.after.starts_with(c) => {
                let rest = self.after.trim_start_matches(c);
                let action = match self.follows_number() && starts_number(skip_space(rest)) {
                    true if c == '<' => Action::Token(Some("≪")),
                    true => Action::Token(Some("≫")),
                    false => Action::Boundary,
                };
                Some((action, self.after.len() - rest.len()))
            }
            '!' | '<' | '>' | '+' => {
                let mut signs = TYPED_SIGNS.iter();
                let (typed, sign) = signs.find(|(typed, _)| self.rest.starts_with(typed))?;
                Some((Action::Token(Some(sign)), typed.len() - 1))
            }
            _ => None,
        }
    }

    fn is_digit_next(&self) -> bool {
        skip_space(self.after).starts_with(|c| class(c) == Class::Digit)
    }

    fn single_mark(&self, c: char, steps: &Steps) -> Action {
        let (previous, next) = (self.previous, self.next);
        let is_between =
            |letters: &[char]| self.before.ends_with(letters) && self.after.starts_with(letters);
        match (c, class(c)) {
            ('.' | ',' | ':' | '·' | '٫' | '٬', _) if self.is_between_digits() => Action::Keep,
            ('.', _) if next == Class::Digit && self.may_begin_fraction() => Action::Lead(None),
            (',', _) if next == Class::Digit && self.is_decimal_comma(steps) => Action::Lead(None),
            ('.', _) if self.is_inside_initials() => Action::Join,
            // Catalan's `l·l`, and Armenian's marks, which stand on a word's stressed vowel.
            ('·' | '•' | '‧' | '∙', _) if is_between(&['l', 'L']) => Action::Unify("·"),
            ('՛' | '՜' | '՞' | '՟', _) if self.is_inside(steps) => Action::Join,
            ('○' | '◯', _) if self.is_han_zero() => Action::Unify("〇"),
            ('−' | '–', _) | (_, Class::Hyphen)
                if !self.continues(steps) && self.may_take_sign() && starts_amount(self.after) =>
            {
                Action::Lead(Some("-"))
            }
            ('–', _) | (_, Class::Hyphen)
                if !self.continues(steps)
                    && self.may_take_sign()
                    && starts_worded_amount(self.after) =>
            {
                Action::Token(Some("−"))
            }
            ('▲' | '△', _) if steps.spelling == Spelling::Japanese && starts_amount(self.after) => {
                Action::Lead(Some("-"))
            }
            // These are read aloud beside a number; elsewhere they are emphasis or decoration.
            ('▲' | '△' | '▼' | '▽', _) if starts_amount(skip_space(self.after)) => {
                Action::Token(None)
            }
            ('*' | '^' | '~', _) if next == Class::Digit => Action::Token(None),
            ('*' | '·', _) if self.is_between_numbers() => Action::Token(None),
            ('-' | '–', _) if self.is_subtraction() => Action::Token(Some("−")),
            ('^' | '~', _) if previous == Class::Space && leads_to_amount(self.after) => {
                Action::Token(None)
            }
            ('*', _) if previous == Class::Space && next == Class::Space => Action::Token(None),
            (_, Class::Currency) if previous == Class::Digit => Action::Trail,
            (_, Class::Currency)
                if starts_number(self.after.strip_prefix(['-', '−']).unwrap_or(self.after)) =>
            {
                Action::Lead(None)
            }
            (_, Class::Suffix) if previous == Class::Digit => Action::Trail,
            (_, Class::Currency | Class::Suffix | Class::Symbol) => Action::Token(None),
            _ if steps.punctuation == Punctuation::Split && !c.is_control() => Action::Token(None),
            _ => Action::Boundary,
        }
    }

    /// `.5` is a half; the stops of `wait...5` and `no.5` are not decimal points.
    fn may_begin_fraction(&self) -> bool {
        !self.previous.is_word()
            && self.previous != Class::Suffix
            && !self.before.ends_with(['.', ')', ']', '>', '?', '!', '"'])
    }

    /// `,5` is a half too, but not in English, in the list `1 ,2` or after Chinese.
    fn is_decimal_comma(&self, steps: &Steps) -> bool {
        let begins_word = self.previous == Class::Space || self.before.ends_with(['(', '-', '−']);
        begins_word
            && steps.spelling != Spelling::English
            && !self.follows_number()
            && !ends_unspaced(self.before.trim_end())
    }

    /// The dashes of `10%-15%`, `5€-6€` and `so--5` are not signs; that of `$-5` is.
    fn may_take_sign(&self) -> bool {
        match self.previous {
            Class::Hyphen | Class::Suffix => false,
            Class::Currency => self.in_word,
            _ => !self.before.ends_with([')', ']']),
        }
    }

    /// A dash between numbers is a range, except in a sum such as `6 - 3 = 3`.
    fn is_subtraction(&self) -> bool {
        let is_number = |c| class(c) == Class::Digit || c == '.' || c == ',';
        self.is_between_numbers()
            && skip_space(skip_space(self.after).trim_start_matches(is_number)).starts_with('=')
    }

    /// A circle among Han numerals or other circles is read; one before a line's text is a bullet.
    fn is_han_zero(&self) -> bool {
        let is_numeral = |c| HAN_NUMERALS.contains(c);
        self.before.ends_with(is_numeral)
            || self.after.starts_with(['○', '◯'])
            || self
                .after
                .chars()
                .take(2)
                .filter(|&c| is_numeral(c))
                .count()
                == 2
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

fn starts_number(text: &str) -> bool {
    text.strip_prefix(['.', ','])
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

/// Whether `text` begins with a currency that is a word of its own, and a number: `US$5`, `R$ 5`,
/// `€ 5` or `CHF 5`.
fn starts_worded_amount(text: &str) -> bool {
    let letters = text.bytes().take(3).take_while(u8::is_ascii_alphabetic);
    let (code, rest) = text.split_at(letters.count());
    let is_code = || (CURRENCY_CODES.split(' ')).any(|known| known.eq_ignore_ascii_case(code));
    match rest.strip_prefix(|c| class(c) == Class::Currency) {
        Some(number) => starts_number(skip_space(number)),
        None => starts_number(skip_space(rest)) && is_code(),
    }
}
