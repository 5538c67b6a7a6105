//! An alignment as a short string, which assets/edits.js reads.
//!
//! An edit is its letter (`H`, `S`, `D` or `I`) and the place of its token in the original text:
//! the length, then `.` and the distance from the token before unless that is 1, in UTF-16 units.
//! If the edit has two tokens and their places differ, `,` and the hypothesis's place follow.
//! An error ends with `:R/H;`, the numbers of its normalised tokens, so that a search for an error
//! is a search for a substring. "the cat" against "the cart" is `H3.0S3,4:1/2;`.

use std::collections::HashMap;
use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use crate::render::steps;
use crate::{Alignment, Op, Span};

/// Numbers the tokens that are in some error, from 1. 0 is no token.
#[derive(Default)]
pub struct Tokens(HashMap<String, usize>);

impl Tokens {
    fn number(&mut self, token: Option<&str>) -> usize {
        let Some(token) = token else { return 0 };
        self.0.get(token).copied().unwrap_or_else(|| {
            let number = self.0.len() + 1;
            self.0.insert(token.to_owned(), number);
            number
        })
    }
}

impl Serialize for Tokens {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = vec![""; self.0.len() + 1];
        for (token, &number) in &self.0 {
            list[number] = token;
        }
        list.serialize(serializer)
    }
}

#[derive(PartialEq)]
struct Place {
    gap: usize,
    length: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gap {
            1 => write!(out, "{}", self.length),
            gap => write!(out, "{}.{gap}", self.length),
        }
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl Cursor<'_> {
    /// Text that gave several tokens, such as `$5`, goes to the first, and the others have none.
    fn take(&mut self, span: Span) -> Place {
        let gap = self.advance(span.range().start);
        let length = self.advance(span.range().end);
        Place { gap, length }
    }

    fn advance(&mut self, to: usize) -> usize {
        let passed = &self.text[self.at..to.max(self.at)];
        self.at += passed.len();
        passed.encode_utf16().count()
    }
}

/// `texts` are the reference and hypothesis that `alignment` was made from.
pub fn encode(alignment: &Alignment, texts: [&str; 2], tokens: &mut Tokens) -> String {
    let [mut reference, mut hypothesis] = texts.map(|text| Cursor { text, at: 0 });
    let mut path = String::new();
    let mut push = |text: fmt::Arguments<'_>| path.write_fmt(text).expect("a string grows");
    for (edit, step) in alignment.edits.iter().zip(steps(alignment)) {
        let letter = match edit.op {
            Op::Hit => 'H',
            Op::Substitution => 'S',
            Op::Deletion => 'D',
            Op::Insertion => 'I',
        };
        let pair = [step.reference, step.hypothesis];
        // The page expects two places for a hit, even if one side has no token.
        let said = (edit.op != Op::Insertion).then(|| reference.take(edit.reference));
        let written = (edit.op != Op::Deletion).then(|| hypothesis.take(edit.hypothesis));
        match (said, written) {
            (Some(said), Some(written)) if said != written => {
                push(format_args!("{letter}{said},{written}"));
            }
            (Some(place), _) | (_, Some(place)) => push(format_args!("{letter}{place}")),
            (None, None) => unreachable!("an edit has a token"),
        }
        if edit.op != Op::Hit {
            let [said, written] = pair.map(|token| tokens.number(token));
            push(format_args!(":{said}/{written};"));
        }
    }
    path
}
