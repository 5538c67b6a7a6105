//! What one speaker said at one time, and SegLST, the JSON that lists such segments.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::memory::{Grow, own};
use crate::{Error, ErrorKind, Mark, json};

/// One turn of one speaker. The fields have the names of SegLST's keys.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(expecting = "a segment: an object with session_id, speaker and words")]
pub struct Segment<'a> {
    /// The recording.
    #[serde(borrow, deserialize_with = "label")]
    pub session_id: Cow<'a, str>,
    /// Who spoke. A meeting needs it; the two sides need not use the same names.
    #[serde(borrow, default, deserialize_with = "optional_label")]
    pub speaker: Option<Cow<'a, str>>,
    /// What they said.
    #[serde(borrow, deserialize_with = "words")]
    pub words: Cow<'a, str>,
    /// The choices in those words that the caller knows already, as in [`Pair::Marked`](crate::Pair::Marked).
    /// SegLST has no such key.
    #[serde(skip)]
    pub marks: Vec<Mark>,
    /// In seconds.
    #[serde(default, deserialize_with = "seconds")]
    pub start_time: Option<f64>,
    /// In seconds.
    #[serde(default, deserialize_with = "seconds")]
    pub end_time: Option<f64>,
}

impl<'a> Segment<'a> {
    /// A segment without times.
    pub fn new(session_id: &'a str, speaker: &'a str, words: &'a str) -> Self {
        Self {
            session_id: session_id.into(),
            speaker: Some(speaker.into()),
            words: words.into(),
            marks: Vec::new(),
            start_time: None,
            end_time: None,
        }
    }

    /// The same segment, from `start` to `end` seconds.
    #[must_use]
    pub fn at(self, start: f64, end: f64) -> Self {
        Self {
            start_time: Some(start),
            end_time: Some(end),
            ..self
        }
    }

    /// Reads a JSON list of segments. Other keys are allowed, names may be integers and times may
    /// be strings, as meeteval and the CHiME challenges write them. An error's item is the
    /// index of the segment at fault.
    pub fn from_seglst(json: &'a str) -> crate::Result<Vec<Self>> {
        const KIND: ErrorKind = ErrorKind::InvalidArgument;
        if !json.trim_start().starts_with('[') {
            return Err(Error::new(KIND, "SegLST: expected a JSON list of segments"));
        }
        json::check(json, "SegLST", false)?;
        let failure = |error| json::failure(&error, KIND, "SegLST");
        let (mut reader, mut segments) = (serde_json::Deserializer::from_str(json), Vec::new());
        let read = reader.deserialize_seq(Segments(&mut segments));
        read.map_err(|error| failure(error).in_item(segments.len()))?;
        reader.end().map_err(failure)?;
        Ok(segments)
    }
}

/// Reads into the caller's list, whose length then tells where a fault lies.
struct Segments<'a, 'de>(&'a mut Vec<Segment<'de>>);

impl<'de> Visitor<'de> for Segments<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of segments")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(segment) = items.next_element()? {
            self.0.try_push(segment).map_err(json::exhausted)?;
        }
        Ok(())
    }
}

/// serde_json unescapes a string in a buffer that cannot fail, so it gets a long one in pieces.
fn words<'de, D: Deserializer<'de>>(json: D) -> Result<Cow<'de, str>, D::Error> {
    let raw = <&RawValue>::deserialize(json)?.get();
    let Some(mut rest) = raw.strip_prefix('"').and_then(|raw| raw.strip_suffix('"')) else {
        let start = &raw[..raw.floor_char_boundary(32)];
        return Err(de::Error::custom(format_args!(
            "words must be a string, not {start}"
        )));
    };
    if !rest.contains('\\') {
        return Ok(rest.into());
    }
    let mut words = String::new();
    words
        .try_reserve_exact(rest.len())
        .map_err(json::exhausted)?;
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(piece_length(rest));
        // The syntax is checked, which leaves one fault.
        let unpaired = |_| de::Error::custom("words has half of a surrogate pair");
        words += &serde_json::from_str::<String>(&format!("\"{piece}\"")).map_err(unpaired)?;
    }
    Ok(words.into())
}

/// The length of the first few kilobytes of `escaped`, with no escape or surrogate pair cut.
fn piece_length(escaped: &str) -> usize {
    const PIECE: usize = 4096;
    let mut at = 0;
    while at < PIECE.min(escaped.len()) {
        at += match escaped.as_bytes()[at..] {
            [
                b'\\',
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                _,
                _,
                b'\\',
                b'u',
                ..,
            ] => 12,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    escaped.ceil_char_boundary(at)
}

struct Label<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Label<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(LabelVisitor).map(Label)
    }
}

struct LabelVisitor;

impl<'de> Visitor<'de> for LabelVisitor {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or an integer")
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(name.into())
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        own(name).map(Cow::Owned).map_err(json::exhausted)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(number.to_string().into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(number.to_string().into())
    }
}

fn label<'de, D: Deserializer<'de>>(json: D) -> Result<Cow<'de, str>, D::Error> {
    Ok(Label::deserialize(json)?.0)
}

fn optional_label<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Cow<'de, str>>, D::Error> {
    Ok(Option::<Label>::deserialize(json)?.map(|label| label.0))
}

struct SecondsVisitor;

impl Visitor<'_> for SecondsVisitor {
    type Value = Option<f64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a time in seconds, such as 12.5")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_f64<E>(self, seconds: f64) -> Result<Self::Value, E> {
        Ok(Some(seconds))
    }

    fn visit_u64<E>(self, seconds: u64) -> Result<Self::Value, E> {
        Ok(Some(seconds as f64))
    }

    fn visit_i64<E>(self, seconds: i64) -> Result<Self::Value, E> {
        Ok(Some(seconds as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let invalid = |_| E::invalid_value(de::Unexpected::Str(text), &self);
        text.trim().parse().map(Some).map_err(invalid)
    }
}

fn seconds<'de, D: Deserializer<'de>>(json: D) -> Result<Option<f64>, D::Error> {
    json.deserialize_any(SecondsVisitor)
}
