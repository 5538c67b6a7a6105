//! JSON values as slices of their file, parsed only as deep as a reader looks.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::{self, Display};

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::corpus::table::Origin;
use crate::corpus::{fault, file::line_break};
use crate::{Error, Result};

/// A well-formed value, as it is written.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

impl<'de: 'a, 'a> Deserialize<'de> for Json<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

impl<'a> Json<'a> {
    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// Whether it is a list whose first item starts with `opening`.
    pub fn is_list_of(self, opening: char) -> bool {
        let inside = self.0.strip_prefix('[');
        inside.is_some_and(|inside| inside.trim_start().starts_with(opening))
    }

    pub fn number(self) -> Option<f64> {
        self.0
            .trim_matches('"')
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }
}

/// An object's entries in the file's order. A map would hide a repeated key.
#[derive(Default)]
pub struct Object<'a>(pub Vec<Entry<'a>>);

pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub value: Json<'a>,
}

impl<'a> Object<'a> {
    /// The value of `key`, in any case, unless it is null.
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        let entry = self
            .0
            .iter()
            .find(|entry| entry.key.eq_ignore_ascii_case(key));
        entry
            .map(|entry| entry.value)
            .filter(|value| !value.is_null())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn values(&self) -> impl Iterator<Item = Json<'a>> {
        self.0.iter().map(|entry| entry.value)
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Entries)
    }
}

struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Object<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut map: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        /// A bare `Cow` would be copied out of the file.
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut entries = Vec::with_capacity(8);
        while let Some((Key(key), value)) = map.next_entry()? {
            entries.try_reserve(1).map_err(de::Error::custom)?;
            entries.push(Entry { key, value });
        }
        Ok(Object(entries))
    }
}

/// Hands on a list's objects one at a time, so that no list of them all is held.
struct EachObject<'r, 'a> {
    take: &'r mut dyn FnMut(Object<'a>) -> Result<()>,
    refusal: &'r mut Option<Error>,
}

impl<'a> Visitor<'a> for EachObject<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        while let Some(object) = list.next_element()? {
            if let Err(error) = (self.take)(object) {
                *self.refusal = Some(error);
                return Err(de::Error::custom("refused"));
            }
        }
        Ok(())
    }
}

/// The text of a file of JSON. Every slice given to its methods is a part of that text.
pub struct Document<'a> {
    pub name: &'a str,
    pub text: &'a str,
    line_break: u8,
    /// Rows are asked about in order, so each count of lines goes on from the last.
    counted: Cell<Position>,
}

#[derive(Clone, Copy)]
struct Position {
    offset: usize,
    line: usize,
}

impl<'a> Document<'a> {
    /// Gives `read` the text and, if that fails, the text [made standard](standardised).
    pub fn read<T>(name: &str, text: &str, read: impl Fn(&Document<'_>) -> Result<T>) -> Result<T> {
        read(&Document::new(name, text)).or_else(|error| match standardised(text) {
            Cow::Borrowed(_) => Err(error),
            Cow::Owned(text) => read(&Document::new(name, &text)),
        })
    }

    fn new(name: &'a str, text: &'a str) -> Self {
        Self {
            name,
            text,
            line_break: line_break(text.as_bytes()),
            counted: Cell::new(Position { offset: 0, line: 1 }),
        }
    }

    fn line_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let last = self.counted.get();
        let between = &self.text.as_bytes()[offset.min(last.offset)..offset.max(last.offset)];
        let breaks = memchr::memchr_iter(self.line_break, between).count();
        let line = if offset < last.offset {
            last.line - breaks
        } else {
            last.line + breaks
        };
        self.counted.set(Position { offset, line });
        line
    }

    pub fn origin(&self, part: &str) -> Origin {
        Origin::Line(self.line_of(part))
    }

    pub fn fault(&self, part: &str, cause: impl Display) -> Error {
        fault(format!(
            "{}, line {}: {cause}",
            self.name,
            self.line_of(part)
        ))
    }

    /// What went wrong in parsing `part`, at its line in the file.
    fn malformed(&self, part: &str, error: &serde_json::Error) -> Error {
        let line = self.line_of(part) + error.line().saturating_sub(1);
        fault(format!("{}, line {line}: {}", self.name, cause_of(error)))
    }

    pub fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| self.malformed(part, &error))
    }

    pub fn each_object(
        &self,
        list: &'a str,
        take: &mut dyn FnMut(Object<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut refusal = None;
        let mut deserializer = serde_json::Deserializer::from_str(list);
        let visited = deserializer.deserialize_seq(EachObject {
            take,
            refusal: &mut refusal,
        });
        visited
            .and_then(|()| deserializer.end())
            .map_err(|error| refusal.unwrap_or_else(|| self.malformed(list, &error)))
    }

    /// The objects of JSON Lines, which may be indented too.
    pub fn objects(&self) -> impl Iterator<Item = Result<Object<'a>>> {
        let mut stream = serde_json::Deserializer::from_str(self.text).into_iter();
        std::iter::from_fn(move || {
            let start = stream.byte_offset();
            Some(stream.next()?.map_err(|error| {
                let object = self.text[start..].trim_start();
                if object.lines().next().is_some_and(|line| line.trim() == "{") {
                    return self.malformed(self.text, &error);
                }
                // A row that is cut short is noticed only on a later line.
                let cause = cause_of(&error);
                self.fault(
                    object,
                    format!("{cause}; JSON Lines has one whole object on each line"),
                )
            }))
        })
    }

    pub fn string(&self, value: Json<'a>) -> Result<Cow<'a, str>> {
        match value.0.as_bytes() {
            [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => {
                Ok(value.0[1..=inside.len()].into())
            }
            _ => self.parse::<String>(value.0).map(Cow::Owned),
        }
    }

    /// A string's text, or a number or boolean as it is written.
    pub fn scalar(&self, value: Json<'a>) -> Result<Option<Cow<'a, str>>> {
        Ok(match value.0.as_bytes()[0] {
            b'"' => Some(self.string(value)?),
            b'[' | b'{' | b'n' => None,
            _ => Some(value.0.into()),
        })
    }
}

/// The message without its position, which counts from the start of what was parsed.
fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    // The message quotes an unexpected string whole.
    cause[..cause.floor_char_boundary(200)].to_owned()
}

/// `text` without what JSON lacks but files have between strings: Python's `NaN` and `Infinity`,
/// as for the WER of an empty reference, and the byte order marks of files joined with `cat`.
pub fn standardised(text: &str) -> Cow<'_, str> {
    const STAND_INS: [(&str, &str); 4] = [
        ("NaN", "null"),
        ("Infinity", "null"),
        ("-Infinity", "null"),
        ("\u{feff}", " "),
    ];
    let bytes = text.as_bytes();
    let (mut standard, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        if byte == b'"' {
            while let Some(found) = bytes
                .get(at..)
                .and_then(|rest| memchr::memchr2(b'"', b'\\', rest))
            {
                at += found + 1;
                if bytes[at - 1] == b'"' {
                    break;
                }
                at += 1;
            }
        } else if let Some((word, stand_in)) =
            (STAND_INS.iter()).find(|(word, _)| bytes[at - 1..].starts_with(word.as_bytes()))
        {
            standard.extend([&text[copied..at - 1], stand_in]);
            at += word.len() - 1;
            copied = at;
        }
    }
    match copied {
        0 => text.into(),
        _ => (standard + &text[copied..]).into(),
    }
}
