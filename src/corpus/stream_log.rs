//! The log of a streaming recogniser: JSON Lines, each a result or facts about an utterance.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::fault;
use super::file::{RawFile, TextFile};
use super::formats::json::syntax;
use super::options::ReadOptions;
use crate::Side;

/// One line. Other keys are the recogniser's own business.
#[derive(Deserialize)]
struct Record {
    id: Value,
    text: Option<String>,
    time: Option<Seconds>,
    #[serde(rename = "final", alias = "is_final")]
    is_final: Option<bool>,
    reference: Option<String>,
    word_ends: Option<Vec<Seconds>>,
    audio_seconds: Option<Seconds>,
    processing_seconds: Option<Seconds>,
}

/// A number, which a logger may have put in quotes.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Seconds(f64);

impl TryFrom<Value> for Seconds {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value
            .as_f64()
            .or_else(|| value.as_str()?.trim().parse().ok());
        let finite = number.filter(|number| number.is_finite());
        finite.map(Self).ok_or_else(|| {
            let found = if value.is_null() {
                "null, NaN or Infinity".to_owned()
            } else {
                value.to_string()
            };
            format!("expected a number of seconds, such as 1.5, but found {found}")
        })
    }
}

/// What a line says of one utterance.
pub struct Event<'a> {
    /// The line itself, to find its place by.
    pub line: &'a str,
    pub id: String,
    pub update: Option<Update>,
    pub facts: Facts,
}

/// A partial or final result.
pub struct Update {
    pub text: String,
    pub seconds: f64,
    pub is_final: bool,
}

/// What may be said on any line of an utterance, and said again.
#[derive(Default, PartialEq)]
pub struct Facts {
    pub reference: Option<String>,
    pub word_ends: Option<Vec<f64>>,
    pub audio_seconds: Option<f64>,
    pub processing_seconds: Option<f64>,
}

impl Facts {
    /// Adds `more`, or names the key on which it disagrees.
    pub fn merge(&mut self, more: Self) -> Result<(), &'static str> {
        fn set<T: PartialEq>(known: &mut Option<T>, new: Option<T>) -> Result<(), ()> {
            match (&known, new) {
                (Some(known), Some(new)) if *known != new => return Err(()),
                (None, new) => *known = new,
                _ => {}
            }
            Ok(())
        }
        set(&mut self.reference, more.reference).or(Err("reference"))?;
        set(&mut self.word_ends, more.word_ends).or(Err("word_ends"))?;
        set(&mut self.audio_seconds, more.audio_seconds).or(Err("audio_seconds"))?;
        set(&mut self.processing_seconds, more.processing_seconds).or(Err("processing_seconds"))
    }
}

/// Reads a log, which to the options is the hypothesis.
pub fn read(path: &Path, options: &ReadOptions) -> crate::Result<TextFile> {
    RawFile::read(path)?.decode(options.encodings(Side::Hypothesis))
}

/// The lines that are not blank, in order.
pub fn events(source: &TextFile) -> impl Iterator<Item = crate::Result<Event<'_>>> {
    let lines = source.lines().filter(|line| !line.is_empty());
    lines.map(move |line| {
        event(line).map_err(|cause| fault(format!("{}: {cause}", source.place_of(line))))
    })
}

fn event(line: &str) -> Result<Event<'_>, String> {
    if !line.starts_with('{') || line == "{" {
        return Err("expected a whole JSON object on each line".to_owned());
    }
    let parsed =
        serde_json::from_str(line).or_else(|_| serde_json::from_str(&syntax::standardised(line)));
    // serde counts lines within this one alone.
    let record: Record = parsed.map_err(|error| {
        error
            .to_string()
            .replace(" at line 1 column ", " at column ")
    })?;
    let id = match record.id {
        Value::String(id) if !id.trim().is_empty() => id.trim().to_owned(),
        Value::Number(id) => id.to_string(),
        _ => return Err("\"id\" must be text or a number".to_owned()),
    };
    let facts = Facts {
        reference: record.reference,
        word_ends: record
            .word_ends
            .filter(|ends| !ends.is_empty())
            .map(|ends| ends.iter().map(|end| end.0).collect()),
        audio_seconds: record.audio_seconds.map(|seconds| seconds.0),
        processing_seconds: record.processing_seconds.map(|seconds| seconds.0),
    };
    let is_final = record.is_final.unwrap_or(false);
    let update = match (record.text, record.time) {
        (Some(text), Some(Seconds(seconds))) => Some(Update {
            text,
            seconds,
            is_final,
        }),
        (None, None) if !is_final && facts != Facts::default() => None,
        _ => {
            let cause =
                "a result needs both \"text\" and \"time\", the seconds since its audio began";
            return Err(cause.to_owned());
        }
    };
    Ok(Event {
        line,
        id,
        update,
        facts,
    })
}
