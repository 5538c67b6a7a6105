//! JSON Lines: an object on each line, whose keys are the columns.

use std::fmt;

use foldhash::HashMap;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::Value;

use super::table::Origin;
use super::{Format, InputError, Source, Table};

/// Whether `line` opens a JSON object or a list of them, unlike sclite's `{ a / b }` or a `[tag]`.
pub fn opens_object(line: &str) -> bool {
    let inside = line.trim_start_matches('[').trim_start().strip_prefix('{');
    inside
        .is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']) && inside.contains(':'))
}

pub fn read(source: Source<'_>) -> Result<Table, InputError> {
    let mut table = Table::new(source.name, Format::Jsonl);
    let mut columns = HashMap::<String, usize>::default();
    for (line, text) in (1..)
        .zip(source.lines())
        .filter(|(_, text)| !text.is_empty())
    {
        let fault = |what: String| InputError(format!("{}, line {line}: {what}", source.name));
        let parsed = parse(text).or_else(|_| parse(&without_non_finite(text)));
        let mut entries = parsed.map_err(|error| {
            // serde_json's own position counts from the start of this line.
            let error = error.to_string();
            let cause = error.split(" at line ").next().unwrap_or_default();
            fault(format!(
                "{cause}; JSON Lines has one whole object on each line"
            ))
        })?;
        name_segment(&mut entries);
        table.add_row(Origin::Line(line));
        for (key, value) in entries {
            let name = key.to_lowercase();
            let column = match columns.get(&name) {
                Some(&column) => column,
                None => *columns.entry(name).or_insert(table.add_column(&key)?),
            };
            let cell = match value {
                Value::String(text) => Some(text),
                Value::Number(_) | Value::Bool(_) => {
                    let row = table.len() - 1;
                    table.columns[column].first_unquoted.get_or_insert(row);
                    Some(value.to_string())
                }
                Value::Null | Value::Array(_) | Value::Object(_) => None,
            };
            if !table.fill(column, cell.as_deref()) {
                return Err(fault(format!("the key \"{key}\" is there twice")));
            }
        }
    }
    Ok(table)
}

/// NeMo gives the segments of a recording the same path, and tells them apart by their offset.
fn name_segment(entries: &mut [(String, Value)]) {
    let find = |name: &str| {
        entries
            .iter()
            .position(|(key, _)| key.eq_ignore_ascii_case(name))
    };
    let offset = find("offset").and_then(|index| entries[index].1.as_f64());
    if let (Some(path), Some(offset)) = (find("audio_filepath"), offset)
        && let Value::String(path) = &mut entries[path].1
        && offset != 0.0
    {
        *path += &format!("@{offset}");
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks, as for the WER of an empty reference.
fn without_non_finite(line: &str) -> String {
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

fn parse(line: &str) -> serde_json::Result<Vec<(String, Value)>> {
    let mut deserializer = serde_json::Deserializer::from_str(line);
    let entries = deserializer.deserialize_map(Entries)?;
    deserializer.end()?;
    Ok(entries)
}

/// Reads an object as a list, since a map would hide a repeated key.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, Value)>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
