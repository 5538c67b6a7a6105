//! Files of keywords, for all utterances or for each, and of weights.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use super::columns::{self, ID};
use super::formats::json::syntax::{Document, Entry, Json, Object};
use super::table::Origin;
use super::{Format, TextFile, fault, table::Table};
use crate::Result;

/// One list for all utterances: a word or phrase on each line, or JSON lists of them.
pub fn read_keywords(file: &TextFile) -> Result<Vec<String>> {
    let (name, text) = (&file.name, file.text().trim());
    let lines = || file.lines().filter(|line| !line.is_empty());
    let phrases = if is_json(text) || lines().any(|line| list_in(line).is_some()) {
        read_json_keywords(file)?
    } else {
        let extension = Path::new(name)
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        if !text.is_empty() && (extension == "csv" || extension == "tsv" || lines().all(has_cells))
        {
            return Err(fault(format!(
                "{name} looks like a table, whose header and cells would be taken for phrases; \
                 `keywords` reads a text file with one word or phrase on each line, or a JSON list"
            )));
        }
        lines().map(str::to_owned).collect()
    };
    match phrases.is_empty() {
        true => Err(fault(format!("{name} has no keywords"))),
        false => Ok(phrases),
    }
}

fn read_json_keywords(file: &TextFile) -> Result<Vec<String>> {
    Document::read(&file.name, file.text(), |document| {
        let refusal = || {
            let cause = "expected a JSON list of words and phrases; a list for each id is read by `utterance_keywords`";
            document.fault(document.text.trim_start(), cause)
        };
        match document.text.trim_start().as_bytes() {
            [b'[', ..] if !Json(document.text.trim()).is_list_of('{') => {
                let lists =
                    serde_json::Deserializer::from_str(document.text).into_iter::<Vec<String>>();
                match lists.collect::<std::result::Result<Vec<_>, _>>() {
                    Ok(lists) => Ok(lists.concat()),
                    Err(_) => document.parse(document.text),
                }
            }
            [b'{', ..] => match &document.objects().collect::<Result<Vec<_>>>()?[..] {
                [Object(entries)] if entries.len() == 1 && entries[0].value.is_list() => {
                    document.parse(entries[0].value.0)
                }
                _ => Err(refusal()),
            },
            _ => Err(refusal()),
        }
    })
}

/// False of `[noise]` and `{breath}`, which can start a list of plain lines.
fn is_json(text: &str) -> bool {
    let inside = text.strip_prefix(['[', '{']);
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'', '{', ']', '}']))
}

/// In a phrase, a space follows a comma or semicolon, unless it is inside a number.
fn has_cells(line: &str) -> bool {
    line.as_bytes().windows(3).any(|around| match *around {
        [_, b'\t', _] => true,
        [before, b',' | b';', after] => {
            after != b' ' && !(before.is_ascii_digit() && after.is_ascii_digit())
        }
        _ => false,
    })
}

/// A table of ids, each with a cell that [`phrases`] reads.
pub fn read_utterance_keywords(file: &TextFile) -> Result<Table> {
    if is_json(file.text().trim_start()) {
        return Document::read(&file.name, file.text(), |document| {
            read_json_lists(file, document)
        });
    }
    let mut table = Table::of_texts(file, Format::Kaldi, &[])?;
    for (number, line) in (1..).zip(file.lines()).filter(|(_, line)| !line.is_empty()) {
        let (id, keywords) = match list_in(line) {
            // The biasing data has the text between the two, and after them a list with distractors.
            Some(at) => {
                let list = serde_json::Deserializer::from_str(&line[at..])
                    .into_iter::<Json>()
                    .next();
                let list = list
                    .and_then(|list| list.ok())
                    .filter(|list| strings(list.0).is_some());
                let list =
                    list.ok_or_else(|| fault(format!("{}: {NO_LIST}", file.place_of(line))))?;
                let before = line[..at].trim_end();
                let id = before.split_once('\t').or(before.split_once(' '));
                (id.map_or(before, |(id, _)| id), list.0)
            }
            None => line.split_once(char::is_whitespace).unwrap_or((line, "")),
        };
        table.add_text(Origin::Line(number), id, keywords, &[])?;
    }
    Ok(table)
}

const NO_LIST: &str = "expected a JSON list of words and phrases, each in double quotes";

/// Where the first field of `line` starts that opens a list of strings.
fn list_in(line: &str) -> Option<usize> {
    let mut brackets = line.match_indices('[').map(|(at, _)| at);
    brackets.find(|&at| line[..at].ends_with(char::is_whitespace) && is_json(&line[at..]))
}

/// `{"u1": ["calmed"]}`, or rows that have an id and one list.
fn read_json_lists<'a>(file: &TextFile, document: &Document<'a>) -> Result<Table> {
    let mut table = Table::of_texts(file, Format::Json, &[])?;
    let mut add = |id: &str, list: Json<'a>| match strings(list.0) {
        Some(_) => table.add_text(document.origin(list.0), id, list.0, &[]),
        None => Err(document.fault(list.0, NO_LIST)),
    };
    let mut add_object = |object: Object<'a>| {
        let named = |names: &[&str]| {
            object
                .0
                .iter()
                .find(|entry| names.contains(&&*columns::key(&entry.key)))
        };
        let Some(id) = ID.iter().find_map(|names| named(names)) else {
            return object
                .0
                .iter()
                .try_for_each(|Entry { key, value }| add(key, *value));
        };
        let lists: Vec<_> = object
            .0
            .iter()
            .filter(|entry| entry.value.is_list())
            .collect();
        match (document.scalar(id.value)?, named(&["keywords"]), &lists[..]) {
            (Some(id), Some(list), _) | (Some(id), None, &[list]) => add(&id, list.value),
            _ => Err(document.fault(
                id.value.0,
                "expected an id and one list, or a list called \"keywords\"",
            )),
        }
    };
    match document.text.trim_start().starts_with('[') {
        true => document.each_object(document.text, &mut add_object)?,
        false => document
            .objects()
            .try_for_each(|object| add_object(object?))?,
    }
    Ok(table)
}

fn strings(list: &str) -> Option<Vec<Cow<'_, str>>> {
    list.starts_with('[')
        .then(|| serde_json::from_str(list).ok())?
}

/// The keywords of one utterance: the items of a JSON list, or else each word.
pub fn phrases(cell: &str) -> Vec<Cow<'_, str>> {
    strings(cell).unwrap_or_else(|| cell.split_whitespace().map(Cow::Borrowed).collect())
}

/// A word and its weight on each line, or a JSON object of them.
pub fn read_weights(file: &TextFile) -> Result<BTreeMap<String, f64>> {
    const REPEATED: &str = "this word has a weight already";
    let mut weights = BTreeMap::new();
    if is_json(file.text().trim_start()) {
        weights = Document::read(&file.name, file.text(), |document| {
            let mut weights = BTreeMap::new();
            for Entry { key, value } in document.parse::<Object>(document.text)?.0 {
                if weights
                    .insert(key.into_owned(), document.parse(value.0)?)
                    .is_some()
                {
                    return Err(document.fault(value.0, REPEATED));
                }
            }
            Ok(weights)
        })?;
    } else {
        for line in file.lines().filter(|line| !line.is_empty()) {
            let refusal = |cause| fault(format!("{}: {cause}", file.place_of(line)));
            let (word, weight) = line
                .rsplit_once(char::is_whitespace)
                .and_then(|(word, weight)| Some((word.trim_end(), weight.parse().ok()?)))
                .ok_or_else(|| {
                    refusal("expected a word, a space and a weight, such as \"mg 2.5\"")
                })?;
            if weights.insert(word.to_owned(), weight).is_some() {
                return Err(refusal(REPEATED));
            }
        }
    }
    match weights.is_empty() {
        true => Err(fault(format!("{} has no weights", file.name))),
        false => Ok(weights),
    }
}
