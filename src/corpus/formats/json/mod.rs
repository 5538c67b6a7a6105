//! JSON, which is known by its keys, whatever its extension or indentation.
//!
//! A file is a table ([`rows`], [`keyed`]) or what a recogniser made of one [`recording`].
//! [`shape`] tells which.

mod assemblyai;
pub mod chunks;
mod deepgram;
mod keyed;
mod lhotse;
mod recording;
mod rows;
pub mod seglst;
mod shape;
pub mod syntax;
mod whisper;
mod whisper_cpp;

use self::recording::Recording;
use self::rows::Rows;
use self::shape::ObjectShape;
use self::syntax::{Document, Json, Object};
use crate::Result;
use crate::corpus::{Format, ReadOptions, TextFile, columns, table::Table};

pub fn is_signed(file: &TextFile) -> bool {
    let mut first = file.lines().filter(|line| !line.is_empty()).take(5);
    first.any(|line| opens_object(line) || line == "{")
}

/// Whether `line` opens a JSON object or a list of them, unlike sclite's `{ a / b }` or a `[tag]`.
fn opens_object(line: &str) -> bool {
    let inside = line.trim_start_matches('[').trim_start().strip_prefix('{');
    inside
        .is_some_and(|inside| inside.trim_start().starts_with(['"', '\'']) && inside.contains(':'))
}

pub fn read(file: &TextFile, options: &ReadOptions) -> Result<Table> {
    // Ordinary rows may have a `session_id` too, but they have a text in place of `words`.
    let is_ordinary = |row: Object| {
        !row.get("words").is_some_and(Json::is_string) && count_texts(&row, options) > 0
    };
    if seglst::is_signed(file) && !first_object(file.text().trim_start()).is_some_and(is_ordinary) {
        return seglst::read(file, options);
    }
    Document::read(&file.name, file.text(), |document| {
        JsonReader {
            file,
            document,
            options,
        }
        .read()
    })
}

struct JsonReader<'r, 'a> {
    file: &'r TextFile,
    document: &'r Document<'a>,
    options: &'r ReadOptions,
}

impl<'a> JsonReader<'_, 'a> {
    fn read(&self) -> Result<Table> {
        let document = self.document;
        if document.text.trim_start().starts_with('[') {
            return self.list(document.text.trim_start());
        }
        let mut objects = document.objects();
        let (first, second) = (objects.next().transpose()?, objects.next());
        match (first, second) {
            (Some(object), None) => self.only_object(object),
            (first, second) => self.rows(Format::Jsonl, |rows| {
                let mut objects = first.map(Ok).into_iter().chain(second).chain(objects);
                objects.try_for_each(|object| rows.add(object?))
            }),
        }
    }

    fn only_object(&self, object: Object<'a>) -> Result<Table> {
        // The key may be meant for the other file alone, so a file without it is read as usual.
        let path = self.options.rows_key.as_deref();
        match path
            .map(|path| shape::nested(self.document, &object, path))
            .transpose()?
            .flatten()
        {
            Some(rows) if rows.is_list() => self.list(rows.0),
            Some(rows) if rows.is_object() => self.object(self.document.parse(rows.0)?),
            Some(other) => Err(self
                .document
                .fault(other.0, "`rows_key` names neither a list nor an object")),
            None => self.object(object),
        }
    }

    fn object(&self, object: Object<'a>) -> Result<Table> {
        let document = self.document;
        let shape = ObjectShape::of(document, &object, self.options);
        // A table may have a row or a column called "error", but a failure has no text beside it.
        let is_table = match shape {
            Ok(ObjectShape::Row) => count_texts(&object, self.options) > 1,
            Ok(ObjectShape::TextsById | ObjectShape::RowsById) => object.0.len() > 4,
            Ok(ObjectShape::Columns) => true,
            _ => false,
        };
        if !is_table {
            recording::refuse_failure(document, &object)?;
        }
        match shape? {
            ObjectShape::Whisper => self.recording(|into| whisper::read(document, &object, into)),
            ObjectShape::WhisperCpp(segments) => {
                self.recording(|into| whisper_cpp::read(document, segments, into))
            }
            ObjectShape::Deepgram(results) => {
                self.recording(|into| deepgram::read(document, results, into))
            }
            ObjectShape::AssemblyAi => {
                self.recording(|into| assemblyai::read(document, &object, into))
            }
            ObjectShape::Row => self.rows(Format::Jsonl, |rows| rows.add(object)),
            ObjectShape::TextsById => {
                self.rows(Format::Json, |rows| keyed::read_texts(object, rows))
            }
            ObjectShape::RowsById => self.rows(Format::Json, |rows| {
                keyed::read_rows(document, object, rows)
            }),
            ObjectShape::Columns => self.rows(Format::Json, |rows| {
                keyed::read_columns(document, object, rows)
            }),
        }
    }

    fn list(&self, list: &'a str) -> Result<Table> {
        let document = self.document;
        if Json(list).is_list_of('[') {
            return Err(document.fault(list, shape::UNNAMED_CELLS));
        }
        if Json(list).is_list_of('"') {
            return self.rows(Format::Json, |rows| {
                document
                    .parse::<Vec<Json>>(list)?
                    .into_iter()
                    .try_for_each(|text| {
                        rows.begin(text.0)?;
                        rows.fill("text".into(), text)
                    })
            });
        }
        if first_object(list).is_some_and(|first| whisper::is_segment(&first)) {
            return self.recording(|into| whisper::read_segments(document, list, into));
        }
        self.rows(Format::Json, |rows| {
            document.each_object(list, &mut |row| rows.add(row))
        })
    }

    fn rows(
        &self,
        format: Format,
        fill: impl FnOnce(&mut Rows<'_, 'a>) -> Result<()>,
    ) -> Result<Table> {
        let mut rows = Rows::new(self.file, self.document, self.options, format);
        fill(&mut rows)?;
        Ok(rows.into_table())
    }

    fn recording(&self, fill: impl FnOnce(&mut Recording<'_, 'a>) -> Result<()>) -> Result<Table> {
        let mut recording = Recording::new(self.file, self.document)?;
        fill(&mut recording)?;
        Ok(recording.into_table())
    }
}

fn count_texts(row: &Object<'_>, options: &ReadOptions) -> usize {
    let keys = row.0.iter().map(|entry| columns::key(&entry.key));
    keys.filter(|key| columns::is_text(key, options)).count()
}

/// The first item of `list`, if it is a well-formed object.
fn first_object(list: &str) -> Option<Object<'_>> {
    serde_json::Deserializer::from_str(list.strip_prefix('[')?)
        .into_iter()
        .next()?
        .ok()
}
