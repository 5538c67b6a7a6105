//! JSON Lines: an object on each line, whose keys are the columns.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::corpus::fault;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::options::ReadOptions;
use crate::corpus::table::{Origin, Table};

/// Whether `line` opens a JSON object or a list of them, unlike sclite's `{ a / b }` or a `[tag]`.
pub fn opens_object(line: &str) -> bool {
    let inside = line.trim_start_matches('[').trim_start().strip_prefix('{');
    inside
        .is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']) && inside.contains(':'))
}

pub(super) fn read(source: &TextFile, options: &ReadOptions) -> crate::Result<Table> {
    let mut table = Table::with_header(source, Format::Jsonl);
    let mut columns = HashMap::<String, usize>::default();
    for (line, text) in (1..)
        .zip(source.lines())
        .filter(|(_, text)| !text.is_empty())
    {
        let fault = |what: String| fault(format!("{}, line {line}: {what}", source.name));
        let mended;
        let parsed = match parse(text) {
            Err(_) => {
                mended = without_non_finite(text);
                parse(&mended)
            }
            parsed => parsed,
        };
        let mut entries = parsed.map_err(|error| {
            // serde_json's own position counts from the start of this line.
            let error = error.to_string();
            let cause = error.split(" at line ").next().unwrap_or_default();
            fault(format!(
                "{cause}; JSON Lines has one whole object on each line"
            ))
        })?;
        if options.join_by.is_none() {
            name_segment(&mut entries);
        }
        table.add_row(Origin::Line(line))?;
        for (key, value) in entries {
            // Each spelling of a key is lowered once.
            let column = match columns.get(&*key) {
                Some(&column) => column,
                None => {
                    let name = key.to_lowercase();
                    let known = columns.get(&name).copied();
                    let column = known.map_or_else(|| table.add_column(&key), Ok)?;
                    columns.extend([(name, column), (key.to_string(), column)]);
                    column
                }
            };
            let cell = match value {
                Cell::Text(text) => Some(text),
                Cell::Unquoted(value) => {
                    let row = table.len() - 1;
                    table.columns[column].first_unquoted.get_or_insert(row);
                    Some(value.to_string().into())
                }
                Cell::Other => None,
            };
            if !table.fill(column, cell.as_deref())? {
                return Err(fault(format!("the key \"{key}\" is there twice")));
            }
        }
    }
    Ok(table)
}

/// NeMo gives the segments of a recording the same path, and tells them apart by their offset.
fn name_segment(entries: &mut [Entry<'_>]) {
    let find = |name: &str| {
        entries
            .iter()
            .position(|(key, _)| key.eq_ignore_ascii_case(name))
    };
    let offset = find("offset").and_then(|index| match &entries[index].1 {
        Cell::Unquoted(value) => value.as_f64(),
        _ => None,
    });
    if let (Some(path), Some(offset)) = (find("audio_filepath"), offset)
        && let Cell::Text(path) = &mut entries[path].1
        && offset != 0.0
    {
        *path.to_mut() += &format!("@{offset}");
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks, as for the WER of an empty reference.
pub fn without_non_finite(line: &str) -> String {
    let mut clean = String::new();
    let mut in_string = false;
    for part in line.split_inclusive('"') {
        if in_string {
            clean += part;
            let backslashes = part
                .bytes()
                .rev()
                .skip(1)
                .take_while(|&byte| byte == b'\\')
                .count();
            in_string = backslashes % 2 == 1;
        } else {
            let words = ["-Infinity", "Infinity", "NaN"];
            clean += &words
                .iter()
                .fold(part.to_owned(), |part, word| part.replace(word, "null"));
            in_string = true;
        }
    }
    clean
}

fn parse(line: &str) -> serde_json::Result<Vec<Entry<'_>>> {
    let mut deserializer = serde_json::Deserializer::from_str(line);
    let entries = deserializer.deserialize_map(Entries)?;
    deserializer.end()?;
    Ok(entries)
}

/// Reads an object as a list, since a map would hide a repeated key.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<Entry<'de>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((Cell::Text(key), value)) = map.next_entry()? {
            entries.push((key, value));
        }
        Ok(entries)
    }
}

type Entry<'a> = (Cow<'a, str>, Cell<'a>);

/// A value, which unlike a [`Value`] leaves a string without escapes in the file.
enum Cell<'a> {
    Text(Cow<'a, str>),
    /// A number or a boolean.
    Unquoted(Value),
    Other,
}

impl<'de> Deserialize<'de> for Cell<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyCell)
    }
}

struct AnyCell;

impl<'de> Visitor<'de> for AnyCell {
    type Value = Cell<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Cell::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Cell::Text(text.to_owned().into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Cell::Unquoted(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Cell::Unquoted(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Cell::Unquoted(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Cell::Unquoted(value.into()))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Cell::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Cell::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_map(map).map(|_| Cell::Other)
    }
}
