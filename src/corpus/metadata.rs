//! What is known of each row besides its texts: fields, durations and keyword lists.
//!
//! Of two sources for one field, the first to be added wins.

use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::columns::{self, AUDIO_DURATION, ID, PROCESSING_DURATION, SPEAKER};
use super::file::{RawFile, TextFile};
use super::options::ReadOptions;
use super::paired::{Corpus, Field};
use super::pairing::Picks;
use super::table::{Origin, Shape, Table};
use super::{durations, fault, formats};
use crate::Result;
use crate::memory::{collect, map};

const SPEAKER_FIELD: &str = "speaker";

/// One of a corpus's lists of durations.
type Seconds = fn(&mut Corpus) -> &mut Vec<Option<f64>>;

/// The files of metadata that the options name.
pub(super) struct Sources {
    tables: Vec<Arc<Table>>,
    /// Kaldi's `utt2spk`: an id and its speaker on each line.
    speakers: Option<Arc<Table>>,
    /// By the name of a list: an id and its keywords on each line.
    keywords: Vec<(String, Arc<Table>)>,
}

impl Sources {
    pub fn read(options: &ReadOptions) -> Result<Self> {
        let by_id = |path: &Path| {
            formats::kaldi::read(&TextFile::read(path, options.encoding)?).map(Arc::new)
        };
        Ok(Self {
            tables: map(&options.metadata, |path| {
                formats::read_table(RawFile::read(path)?, options).map(Arc::new)
            })?,
            speakers: options.utt2spk.as_deref().map(by_id).transpose()?,
            keywords: map(&options.utterance_keywords, |(name, path)| {
                let file = TextFile::read(path, options.encoding)?;
                Ok((
                    name.clone(),
                    Arc::new(super::keywords::read_utterance_keywords(&file)?),
                ))
            })?,
        })
    }
}

impl Corpus {
    /// What an option gives wins over a file's own columns.
    pub(super) fn add_metadata(&mut self, sources: &Sources, options: &ReadOptions) -> Result<()> {
        if let Some(separator) = &options.speaker_from_id {
            self.add_speakers_from_ids(separator)?;
        }
        if let Some(table) = &sources.speakers {
            let speakers = self.texts_by_id(SPEAKER_FIELD, table)?;
            self.add_field(speakers);
        }
        self.add_tables(&sources.tables, options)?;
        self.add_own_columns(options)?;
        self.check_durations(options)?;
        for (name, table) in &sources.keywords {
            let list = self.texts_by_id(name, table)?;
            self.keywords.push(list);
        }
        for name in &options.keyword_columns {
            let found = columns::position(self.fields.iter().map(|field| &*field.name), name);
            let field = &self.fields[found.ok_or_else(|| self.unknown_field(name))?];
            self.keywords.push(Field {
                name: name.clone(),
                ..field.clone()
            });
        }
        Ok(())
    }

    /// The speaker is what comes before the first `separator` or, if that is empty, `-` or `_`.
    fn add_speakers_from_ids(&mut self, separator: &str) -> Result<()> {
        let reference = &self.sides[0];
        let mut speakers = reference.transcript.table.derive(Shape::Lines, &[])?;
        for row in 0..self.length {
            let id = self.row(row).id;
            let prefix = match separator {
                // An id may be the path of the audio.
                "" => id
                    .rsplit(['/', '\\'])
                    .next()
                    .and_then(|name| name.split_once(['-', '_'])),
                _ => id.split_once(separator),
            };
            let Some((speaker, _)) = prefix.filter(|(speaker, _)| !speaker.is_empty()) else {
                let mark = match separator {
                    "" => "- or _".to_owned(),
                    _ => format!("\"{separator}\""),
                };
                return Err(fault(format!(
                    "{}: `speaker_from_id` needs an id with the speaker before {mark}, but the id is \"{id}\"",
                    reference.place(row)
                )));
            };
            speakers.add_fields(Origin::Line(row), speaker, &[])?;
        }
        self.add_field(Field {
            name: SPEAKER_FIELD.to_owned(),
            table: Arc::new(speakers),
            column: Table::TEXT,
            picks: Picks::InStep,
        });
        Ok(())
    }

    /// Joins the tables in order, but one that joins by speaker may wait for a later one to name them.
    fn add_tables(&mut self, tables: &[Arc<Table>], options: &ReadOptions) -> Result<()> {
        let mut waiting = Vec::new();
        for table in tables {
            let may_wait = speaker_column(table).is_some() && self.speakers().is_none();
            match self.add_table(table, options) {
                Err(_) if may_wait => waiting.push(table),
                joined => joined?,
            }
        }
        (waiting.into_iter()).try_for_each(|table| self.add_table(table, options))
    }

    /// Joins a table by the first of its id columns that has one of our ids, or else by speaker.
    fn add_table(&mut self, table: &Arc<Table>, options: &ReadOptions) -> Result<()> {
        let named = [&options.id_column, &options.join_by].into_iter().flatten();
        let names = named
            .map(String::as_str)
            .chain(ID.iter().copied().flatten().copied());
        let id_columns: Vec<usize> = names.filter_map(|name| table.column(name)).collect();
        let (speakers, speaker_column) = (self.speakers(), speaker_column(table));
        let by_speaker = speaker_column.zip(speakers.as_ref());
        let keys = id_columns.iter().map(|&column| (column, None));
        for (column, speakers) in keys.chain(by_speaker.map(|(column, own)| (column, Some(own)))) {
            if let Some(picks) = self.look_up(table, column, speakers)? {
                self.add_fields(table, &[], &picks);
                return self.add_durations(table, &picks, true, options);
            }
        }
        if let Some(column) = speaker_column
            && self.add_table_to_segments(table, column)?
        {
            return Ok(());
        }
        let column = id_columns.first().copied().or(speaker_column).unwrap_or(0);
        let example = table.cells(column).flatten().next().unwrap_or_default();
        let advice = match (id_columns.first(), speaker_column) {
            (Some(_), _) => "ids must be spelled alike",
            (None, Some(_)) if speakers.is_none() && self.segment_speakers().is_none() => {
                "to join by speaker, pass `utt2spk` or `speaker_from_id`"
            }
            (None, Some(_)) => "no utterance has any of its speakers",
            (None, None) => "name the column \"id\", or pass `id_column`",
        };
        Err(fault(format!(
            "{}: no id column has any id of {}, such as \"{}\" (the table starts with \"{example}\"); {advice}",
            table.header_place(),
            self.sides[0].transcript.name(),
            self.id(0)
        )))
    }

    /// Joins a table to the reference's segments, if its `column` has any of their speakers.
    fn add_table_to_segments(&mut self, table: &Arc<Table>, column: usize) -> Result<bool> {
        let Some(speakers) = self.segment_speakers() else {
            return Ok(false);
        };
        let keys = RowsByKey::of(table, column)?;
        let all = speakers.table.len();
        let found = collect((0..all).map(|segment| keys.find(speakers.value(segment))))?;
        let lacking = found.iter().filter(|row| row.is_none()).count();
        if lacking == all {
            return Ok(false);
        }
        keys.refuse_repeats()?;
        if let Some(segment) = found.iter().position(Option::is_none) {
            let (name, speaker) = (&table.name, speakers.value(segment));
            self.notes.push(format!(
                "{name} has nothing for {lacking} of the {all} segments, such as those of \"{speaker}\""
            ));
        }
        let picks = Picks::of(found.into_iter())?;
        for field in columns_as_fields(table, &[], &picks) {
            // The segments keep their own speakers, which the table may not all have.
            if field.column != column {
                self.add_segment_field(field);
            }
        }
        Ok(true)
    }

    /// Adds the other columns of the tables that the texts came from.
    fn add_own_columns(&mut self, options: &ReadOptions) -> Result<()> {
        let sides = self.sides.clone();
        for (index, side) in sides.iter().enumerate() {
            let table = &side.transcript.table;
            let transcripts = sides.iter().map(|side| &side.transcript);
            let own = transcripts.filter(|other| Arc::ptr_eq(table, &other.table));
            let used = own.flat_map(|own| [own.id, Some(own.text)]).flatten();
            let mut used: Vec<usize> = used.collect();
            used.extend((table.shape != Shape::Headed).then_some(Table::ID));
            // A recogniser's own idea of the speakers is not who spoke.
            if index == 0 || side.transcript.parts.is_none() {
                self.add_fields(table, &used, &side.picks);
            }
            if let Some(segments) = self.segment_table().filter(|_| index == 0) {
                let texts = [Table::ID, Table::TEXT];
                for field in columns_as_fields(&segments, &texts, &Picks::InStep) {
                    self.add_segment_field(field);
                }
            }
            // A reference may be another system's manifest, whose times are not this system's.
            self.add_durations(table, &side.picks, index == 1, options)?;
        }
        Ok(())
    }

    /// Refuses a duration column that the user has named and no table has.
    fn check_durations(&self, options: &ReadOptions) -> Result<()> {
        for (named, seconds, tables) in [
            (&options.duration_column, &self.audio_seconds, "table"),
            (
                &options.processing_column,
                &self.processing_seconds,
                "hypothesis or metadata table",
            ),
        ] {
            let named = named.as_deref();
            if let Some(name) = named.filter(|_| seconds.is_empty() && !columns::is_none(named)) {
                return Err(fault(format!("no {tables} has the column \"{name}\"")));
            }
        }
        Ok(())
    }

    /// Each row's speaker so far, if there are any.
    fn speakers(&self) -> Option<Field> {
        let known = self
            .fields
            .iter()
            .find(|field| field.name.eq_ignore_ascii_case(SPEAKER_FIELD));
        known.cloned().or_else(|| {
            self.sides.iter().find_map(|side| {
                let table = &side.transcript.table;
                Some(field(
                    SPEAKER_FIELD,
                    table,
                    speaker_column(table)?,
                    &side.picks,
                ))
            })
        })
    }

    /// The speaker of each of the reference's segments, if they name any.
    fn segment_speakers(&self) -> Option<Field> {
        let table = self.segment_table()?;
        let column = speaker_column(&table)?;
        Some(field(SPEAKER_FIELD, &table, column, &Picks::InStep))
    }

    fn has_field(&self, name: &str) -> bool {
        let mut known = self.fields.iter().chain(&self.segment_fields);
        known.any(|field| field.name.eq_ignore_ascii_case(name))
    }

    fn add_field(&mut self, new: Field) {
        if !self.has_field(&new.name) {
            self.fields.push(new);
        }
    }

    fn add_segment_field(&mut self, new: Field) {
        if !self.has_field(&new.name) {
            self.segment_fields.push(new);
        }
    }

    fn add_fields(&mut self, table: &Arc<Table>, skipped: &[usize], picks: &Picks) {
        for field in columns_as_fields(table, skipped, picks) {
            self.add_field(field);
        }
    }

    /// A fault in a column that the user did not name costs the column, not the run.
    fn add_durations(
        &mut self,
        table: &Table,
        picks: &Picks,
        with_processing: bool,
        options: &ReadOptions,
    ) -> Result<()> {
        let kinds: [(Seconds, _, _, _); 2] = [
            (
                |corpus| &mut corpus.audio_seconds,
                &options.duration_column,
                AUDIO_DURATION,
                "`duration_column`",
            ),
            (
                |corpus| &mut corpus.processing_seconds,
                &options.processing_column,
                PROCESSING_DURATION,
                "`processing_column`",
            ),
        ];
        for (seconds, named, usual, option) in
            kinds.into_iter().take(1 + usize::from(with_processing))
        {
            if !seconds(self).is_empty() {
                continue;
            }
            let rows = (0..self.length).map(|row| picks.get(row));
            match durations::read(table, rows, named.as_deref(), usual, option) {
                Ok(read) => *seconds(self) = read,
                Err(error) if named.is_some() => return Err(error),
                Err(error) => {
                    let note = format!("{error}; the column is not used for the real-time factor");
                    if !self.notes.contains(&note) {
                        self.notes.push(note);
                    }
                }
            }
        }
        Ok(())
    }

    /// What a `table` of Kaldi text has for each row.
    fn texts_by_id(&mut self, name: &str, table: &Arc<Table>) -> Result<Field> {
        let picks = self.look_up(table, Table::ID, None)?.ok_or_else(|| {
            fault(format!(
                "no line of {} starts with an id of {}, such as \"{}\"",
                table.name,
                self.sides[0].transcript.name(),
                self.id(0)
            ))
        })?;
        Ok(field(name, table, Table::TEXT, &picks))
    }

    /// The row of `table` whose `column` has each row's id, or its speaker if `speakers` are given.
    /// `None` if not one has a row.
    fn look_up(
        &mut self,
        table: &Table,
        column: usize,
        speakers: Option<&Field>,
    ) -> Result<Option<Picks>> {
        let keys = RowsByKey::of(table, column)?;
        let found = collect((0..self.length).map(|row| match speakers {
            Some(speakers) => keys.find(speakers.value(row)),
            None => keys.find(&self.id(row)),
        }))?;
        let (name, lacking) = (
            &table.name,
            found.iter().filter(|row| row.is_none()).count(),
        );
        if lacking == self.length {
            return Ok(None);
        }
        keys.refuse_repeats()?;
        if let Some(row) = found.iter().position(Option::is_none) {
            let (all, id) = (self.length, self.id(row));
            let note = format!(
                "{name} has nothing for {lacking} of the {all} utterances, such as \"{id}\""
            );
            self.notes.push(note);
        }
        Picks::of(found.into_iter()).map(Some)
    }
}

/// The rows of a table by their cells in one column.
struct RowsByKey<'a> {
    table: &'a Table,
    rows: HashMap<&'a str, usize>,
    /// The first key that comes again, and the row where it does.
    repeat: Option<(&'a str, usize)>,
}

impl<'a> RowsByKey<'a> {
    fn of(table: &'a Table, column: usize) -> Result<Self> {
        let (mut rows, mut repeat) = (HashMap::default(), None);
        rows.try_reserve(table.len())?;
        for (row, key) in table.cells(column).enumerate() {
            match key.filter(|key| !key.is_empty()).map(|key| rows.entry(key)) {
                Some(Entry::Vacant(slot)) => _ = slot.insert(row),
                Some(Entry::Occupied(first)) => _ = repeat.get_or_insert((*first.key(), row)),
                None => {}
            }
        }
        Ok(Self {
            table,
            rows,
            repeat,
        })
    }

    fn find(&self, key: &str) -> Option<usize> {
        self.rows.get(key).copied()
    }

    fn refuse_repeats(&self) -> Result<()> {
        let Some((id, again)) = self.repeat else {
            return Ok(());
        };
        let (table, name) = (self.table, &self.table.name);
        let (first, again) = (table.spot(self.rows[id]), table.spot(again));
        Err(fault(format!(
            "{name}: id \"{id}\" is in both {first} and {again}"
        )))
    }
}

/// The named columns but for those `skipped`. That of the speakers is `speaker` too, by any name.
fn columns_as_fields(table: &Arc<Table>, skipped: &[usize], picks: &Picks) -> Vec<Field> {
    let speakers = speaker_column(table).map(|column| (column, SPEAKER_FIELD));
    let names = table.columns.iter().map(|column| &*column.name).enumerate();
    let names = names.filter(|(column, name)| !skipped.contains(column) && !name.is_empty());
    let all = speakers.into_iter().chain(names);
    all.map(|(column, name)| field(name, table, column, picks))
        .collect()
}

fn field(name: &str, table: &Arc<Table>, column: usize, picks: &Picks) -> Field {
    Field {
        name: name.to_owned(),
        table: Arc::clone(table),
        column,
        picks: picks.clone(),
    }
}

fn speaker_column(table: &Table) -> Option<usize> {
    let mut names = SPEAKER.iter().copied().flatten();
    names.find_map(|name| table.column(name))
}
