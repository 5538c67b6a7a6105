//! Which column of a table holds the ids, and whether its text column can be trusted.
//!
//! Rows that are paired by position but stand in another order give a believable, wrong rate. So a
//! table goes without ids only if none of its columns could pair it with the other side.

use foldhash::HashSet;

use super::columns::{self, HYPOTHESIS, ID};
use super::fault;
use super::options::ReadOptions;
use super::table::{Shape, Table};
use super::transcript::Transcript;
use crate::Result;
use crate::memory::collect;

const OPTION: &str = "`id_column`";
/// How many rows show whether two columns hold the same things.
const SAMPLE: usize = 1000;

/// Takes the column that the user has named, or one with a usual name. A kind of id that the
/// `other` table has too comes before a better kind that it lacks.
pub(super) fn by_name(
    transcript: &mut Transcript,
    other: Option<&Table>,
    options: &ReadOptions,
) -> Result<()> {
    let (table, named) = (&transcript.table, options.id_column.as_deref());
    if table.shape != Shape::Headed || columns::is_none(named) {
        return Ok(());
    }
    let other = other.filter(|other| other.shape == Shape::Headed);
    let other_has = |name: &str| other.is_some_and(|other| other.column(name).is_some());
    let column = match named {
        // The name need only be that of one of two tables.
        Some(name) if table.column(name).is_none() && other_has(name) => {
            Some(table.required_column(None, ID, None, OPTION)?)
        }
        Some(name) => Some(table.required_column(Some(name), ID, None, OPTION)?),
        None => {
            let shared = ID
                .iter()
                .filter(|group| group.iter().any(|name| other_has(name)));
            let groups: Vec<_> = shared.chain(ID).copied().collect();
            table.usual_column(&groups, None, OPTION)?
        }
    };
    column.map_or(Ok(()), |column| transcript.set_id_column(column))
}

/// The columns that could be the ids: the one that is, or each whose values all differ.
fn candidates(transcript: &Transcript, options: &ReadOptions) -> Vec<usize> {
    let table = &transcript.table;
    if transcript.has_ids() || table.shape != Shape::Headed {
        return transcript.id.into_iter().collect();
    }
    let could_be_id = |&column: &usize| {
        let mut seen = HashSet::default();
        let mut cells = table.cells(column).take(SAMPLE);
        column != transcript.text
            && !columns::is_text(&columns::key(&table.columns[column].name), options)
            && cells.all(|cell| cell.is_some_and(|cell| !cell.is_empty() && seen.insert(cell)))
    };
    (0..table.columns.len()).filter(could_be_id).collect()
}

/// The first of the table's possible id columns that has at least half of `ids`.
pub(super) fn holding(
    transcript: &Transcript,
    ids: &HashSet<&str>,
    options: &ReadOptions,
) -> Option<usize> {
    let mut columns = candidates(transcript, options).into_iter();
    columns.find(|&column| shares_half(&transcript.table, column, ids))
}

fn shares_half(table: &Table, column: usize, ids: &HashSet<&str>) -> bool {
    let enough = ids.len().min(table.len()).div_ceil(2).max(1);
    let cells = table.cells(column).flatten();
    cells
        .filter(|id| ids.contains(id))
        .nth(enough - 1)
        .is_some()
}

/// Finds the ids of a side that has none by name, from what its columns share with the other's.
pub(super) fn by_value(sides: [&mut Transcript; 2], options: &ReadOptions) -> Result<()> {
    let [first, second] = sides;
    if first.has_ids() && second.has_ids() || options.id_column.is_some() {
        return Ok(());
    }
    let (others, mut matches) = (candidates(second, options), Vec::new());
    for own in candidates(first, options) {
        let ids = first.table.cells(own).flatten().take(SAMPLE).collect();
        for &other in &others {
            if shares_half(&second.table, other, &ids) {
                matches.push([own, other]);
            }
        }
    }
    let is_in_step =
        |&[own, other]: &[usize; 2]| (first.table.cells(own)).eq(second.table.cells(other));
    let needs_ids = first.has_ids() || second.has_ids();
    let chosen = match matches[..] {
        _ if matches.iter().all(is_in_step) => matches.first().copied().filter(|_| needs_ids),
        [only] => Some(only),
        _ => {
            let names = matches
                .iter()
                .map(|&[own, _]| &*first.table.columns[own].name);
            return Err(fault(format!(
                "the rows of {} and {} are in another order, and their ids could be in any of {:?}; \
                 name the column with `id_column`",
                first.name(),
                second.name(),
                names.collect::<Vec<_>>()
            )));
        }
    };
    if let Some([own, other]) = chosen {
        first.set_id_column(own)?;
        return second.set_id_column(other);
    }
    match needs_ids {
        true => Ok(()),
        false => refuse_disorder([first, second], matches.is_empty(), options),
    }
}

/// Refuses to pair two tables by position if a column that both have speaks against it: it has the
/// same values in another order or, if the order `is_unconfirmed`, it names rows otherwise.
fn refuse_disorder(
    [first, second]: [&Transcript; 2],
    is_unconfirmed: bool,
    options: &ReadOptions,
) -> Result<()> {
    let distinct = candidates(first, options);
    for (own, column) in first.table.columns.iter().enumerate() {
        let key = columns::key(&column.name);
        let other = second
            .table
            .column(&column.name)
            .filter(|_| !columns::is_text(&key, options));
        let Some(other) =
            other.filter(|&other| !first.table.cells(own).eq(second.table.cells(other)))
        else {
            continue;
        };
        let (mut ours, mut theirs) = (
            collect(first.table.cells(own))?,
            collect(second.table.cells(other))?,
        );
        // Scores and durations differ from row to row too.
        let is_name = key.ends_with("id")
            || ours
                .iter()
                .flatten()
                .any(|cell| cell.parse::<f64>().is_err());
        let example = ours.iter().zip(&theirs).find(|(a, b)| a != b);
        let (a, b) = example.map_or(("", ""), |(a, b)| {
            (a.unwrap_or_default(), b.unwrap_or_default())
        });
        ours.sort_unstable();
        theirs.sort_unstable();
        if ours == theirs || is_unconfirmed && is_name && distinct.contains(&own) {
            return Err(fault(format!(
                "{} and {} have no id column, and their rows differ in \"{}\", as \"{a}\" and \"{b}\" do; \
                 name the ids with `id_column` or, if the rows are in the same order, pass `id_column=none`",
                first.name(),
                second.name(),
                column.name
            )));
        }
    }
    Ok(())
}

/// A recogniser's manifest often keeps the reference in "text", beside its own output under a name
/// that is not a usual one. Scoring "text" would then give a result that is perfect, or nearly so.
///
/// `texts` are those of each pair.
pub(super) fn refuse_copied_reference<'a>(
    [reference, hypothesis]: [&Transcript; 2],
    texts: impl Iterator<Item = [&'a str; 2]> + Clone,
) -> Result<()> {
    let table = &hypothesis.table;
    let name = &table.columns[hypothesis.text].name;
    if table.shape != Shape::Headed || HYPOTHESIS[0].contains(&&*columns::key(name)) {
        return Ok(());
    }
    let mut rivals = table.columns.iter().enumerate().filter(|&(index, column)| {
        index != hypothesis.text
            && Some(index) != hypothesis.id
            && column.first_unquoted.is_none()
            && !column.name.is_empty()
            && !columns::is_known(&columns::key(&column.name), &ReadOptions::default())
            && reference.table.column(&column.name).is_none()
    });
    let sample = texts.clone().take(SAMPLE);
    let copies = || {
        sample
            .clone()
            .filter(|[a, b]| columns::key(a) == columns::key(b))
    };
    let is_mostly_copied =
        std::cell::LazyCell::new(|| 2 * copies().count() >= sample.clone().count());
    let is_all_copied = std::cell::LazyCell::new(|| texts.clone().all(|[a, b]| a == b));
    let rival = rivals.find(|&(column, _)| {
        *is_all_copied || *is_mostly_copied && holds_speech(table, column, hypothesis.text)
    });
    rival.map_or(Ok(()), |(_, rival)| {
        Err(fault(format!(
            "{}: \"{name}\" repeats the reference, so the hypothesis may be another column, such \
             as \"{}\"; name it with `hyp_column`",
            table.header_place(),
            rival.name
        )))
    })
}

/// Whether `column` looks like the `text` column, unlike a model's name, a path or a date.
fn holds_speech(table: &Table, column: usize, text: usize) -> bool {
    let cells = |column| table.cells(column).flatten().take(SAMPLE);
    let [own, texts] = [column, text].map(|column| cells(column).map(str::len).sum::<usize>());
    let is_words = |cell: &&str| {
        cell.contains(char::is_alphabetic) && (cell.contains(' ') || !cell.is_ascii())
    };
    let (rows, distinct) = (cells(column).count(), cells(column).collect::<HashSet<_>>());
    (texts / 2..=texts * 2).contains(&own)
        && 2 * distinct.len() >= rows
        && (2 * cells(column).filter(is_words).count() >= cells(text).filter(is_words).count())
}
