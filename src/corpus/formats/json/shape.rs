//! What a JSON object is, by its keys, and where in it the rows are.

use super::syntax::{Document, Entry, Json, Object};
use super::{assemblyai, deepgram, lhotse, whisper, whisper_cpp};
use crate::Result;
use crate::corpus::ReadOptions;
use crate::corpus::columns;
use crate::corpus::table::MAX_COLUMNS;

/// How deep rows are looked for, and how many places a message lists.
const DEEPEST: usize = 3;
const LISTED: usize = 10;

pub enum ObjectShape<'a> {
    Whisper,
    WhisperCpp(Json<'a>),
    Deepgram(Json<'a>),
    AssemblyAi,
    /// JSON Lines of one line.
    Row,
    TextsById,
    RowsById,
    Columns,
}

impl<'a> ObjectShape<'a> {
    pub fn of(document: &Document<'a>, object: &Object<'a>, options: &ReadOptions) -> Result<Self> {
        // So many keys are ids, and spelling each as a column's name would take longer than scoring.
        if object.0.len() > MAX_COLUMNS {
            return Ok(match object.0[0].value.is_object() {
                true => Self::RowsById,
                false => Self::TextsById,
            });
        }
        if let Some(results) = deepgram::results(object) {
            return Ok(Self::Deepgram(results));
        }
        if let Some(segments) = whisper_cpp::segments(object) {
            return Ok(Self::WhisperCpp(segments));
        }
        if assemblyai::is_transcript(object) {
            return Ok(Self::AssemblyAi);
        }
        let names_text = |entry: &&Entry| columns::is_text(&columns::key(&entry.key), options);
        let texts: Vec<_> = object.0.iter().filter(names_text).collect();
        let is_known = |entry: &Entry| columns::is_known(&columns::key(&entry.key), options);
        // Of the keys that a row is known by, a recording has only these.
        let is_of_row = |entry: &Entry| {
            is_known(entry)
                && !["text", "duration"]
                    .iter()
                    .any(|key| entry.key.eq_ignore_ascii_case(key))
        };
        let has_text = object.get("text").is_some_and(Json::is_string);
        if has_text && !object.0.iter().any(is_of_row)
            || texts.is_empty() && whisper::has_segments(object) && has_timed_texts(object)
        {
            return Ok(Self::Whisper);
        }
        let all = |test: fn(Json<'a>) -> bool| !object.0.is_empty() && object.values().all(test);
        if !texts.is_empty() {
            let are_lists =
                all(Json::is_list) && texts.iter().all(|text| !text.value.is_list_of('{'));
            if all(Json::is_object) || are_lists {
                return Ok(Self::Columns);
            }
            if texts
                .iter()
                .any(|text| !text.value.is_object() && !text.value.is_list_of('{'))
            {
                return Ok(Self::Row);
            }
        }
        if lhotse::is_cut(object) {
            return Ok(Self::Row);
        }
        if object.has("columns") && object.get("data").is_some_and(|data| data.is_list_of('[')) {
            return Err(document.fault(document.text, UNNAMED_CELLS));
        }
        if all(Json::is_object) {
            let first: Object = document.parse(object.0[0].value.0)?;
            if first.0.iter().any(is_known) {
                return Ok(Self::RowsById);
            }
            if first
                .0
                .first()
                .is_some_and(|cell| cell.key == "0" && !cell.value.is_object())
            {
                return Ok(Self::Columns);
            }
        }
        let is_text = |value: Json| value.is_string() || value.is_null() || value.is_list_of('[');
        if object.values().all(is_text) && !object.0.iter().any(is_known) {
            return Ok(Self::TextsById);
        }
        let mut places = Vec::new();
        find_rows(document, object, "", &mut places)?;
        match &places[..] {
            [] if all(Json::is_object) => Ok(Self::RowsById),
            [] if object.0.iter().any(is_known) => Ok(Self::Row),
            [] => Ok(Self::TextsById),
            _ => Err(document.fault(
                document.text,
                format!(
                    "the rows seem to be nested; name their key with `rows_key`, such as: {}",
                    places.join(", ")
                ),
            )),
        }
    }
}

pub const UNNAMED_CELLS: &str = "the rows are lists, as in pandas' orientations \"split\" and \"values\"; \
     write each as an object, as to_json(orient=\"records\") does";

/// `segments` alone may be any rows that are nested so, such as those with two texts.
fn has_timed_texts(object: &Object<'_>) -> bool {
    let first = object
        .get("segments")
        .and_then(|list| super::first_object(list.0));
    first.is_none_or(|first| {
        first.has("text")
            && first.has("start")
            && first.0.iter().all(|entry| {
                let name = columns::key(&entry.key);
                !columns::REFERENCE[0].contains(&&*name)
                    && !columns::HYPOTHESIS[0].contains(&&*name)
            })
    })
}

/// Lists the paths in `object` of lists of objects, and of objects that hold only rows or texts.
fn find_rows<'a>(
    document: &Document<'a>,
    object: &Object<'a>,
    above: &str,
    places: &mut Vec<String>,
) -> Result<()> {
    for Entry { key, value } in &object.0 {
        if places.len() == LISTED {
            break;
        }
        let path = format!("{above}{key}");
        if value.is_list_of('{') {
            places.push(path);
        } else if value.is_object() {
            let inner: Object = document.parse(value.0)?;
            let is_table =
                inner.values().all(Json::is_object) || inner.values().all(Json::is_string);
            if is_table && !inner.0.is_empty() {
                places.push(path);
            } else if path.matches('.').count() < DEEPEST {
                find_rows(document, &inner, &format!("{path}."), places)?;
            }
        }
    }
    Ok(())
}

/// The value at `path`, whose keys are parted by dots. A key may have dots of its own.
pub fn nested<'a>(
    document: &Document<'a>,
    object: &Object<'a>,
    path: &str,
) -> Result<Option<Json<'a>>> {
    if let Some(value) = object.get(path) {
        return Ok(Some(value));
    }
    for (dot, _) in path.match_indices('.').take(100) {
        if let Some(inner) = object.get(&path[..dot]).filter(|inner| inner.is_object()) {
            return nested(document, &document.parse(inner.0)?, &path[dot + 1..]);
        }
    }
    Ok(None)
}
