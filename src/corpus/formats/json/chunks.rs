//! The Open ASR Leaderboard's chunks: rows that share a `parent_id` and its whole reference, each
//! with the hypothesis for one part of the audio.

use foldhash::HashMap;

use crate::Result;
use crate::corpus::columns::{self, AUDIO_DURATION, HYPOTHESIS, ID, Names, PROCESSING_DURATION};
use crate::corpus::{ReadOptions, TextFile, fault, table::Table};

struct Chunk {
    index: u64,
    row: usize,
}

/// What becomes of the cells that a recording's chunks have in one column.
#[derive(Clone, Copy, PartialEq)]
enum Merge {
    Join,
    Sum,
    /// The value that all have, if they have one.
    Shared,
}

/// A table with one row for each parent, if `table` has such chunks.
pub fn merge(table: Table, options: &ReadOptions) -> Result<Table> {
    let (Some(parent), Some(index)) = (table.column("parent_id"), table.column("chunk_index"))
    else {
        return Ok(table);
    };
    let Some(recordings) = group(&table, parent, index)? else {
        return Ok(table);
    };
    let shared = |chunks: &[Chunk], column: usize| {
        let mut cells = chunks
            .iter()
            .filter_map(|chunk| table.cell(chunk.row, column));
        let first = cells.find(|cell| !cell.is_empty()).unwrap_or_default();
        cells
            .all(|cell| cell == first || cell.is_empty())
            .then_some(first)
    };

    let mut merged = Table::with_header(&TextFile::empty(&table.name), table.format);
    merged.notes.clone_from(&table.notes);
    let mut sources = Vec::new();
    for (column, name) in table.columns.iter().map(|column| &column.name).enumerate() {
        let key = columns::key(name);
        let is = |usual: &Names, named: &Option<String>| {
            usual.iter().any(|group| group.contains(&&*key))
                || named.as_deref().map(columns::key).as_ref() == Some(&key)
        };
        let merge = if is(&HYPOTHESIS[..1], &options.hyp_column) {
            Merge::Join
        } else if key == "time"
            || is(AUDIO_DURATION, &options.duration_column)
            || is(PROCESSING_DURATION, &options.processing_column)
        {
            Merge::Sum
        } else {
            Merge::Shared
        };
        let varies = || {
            recordings
                .iter()
                .any(|chunks| shared(chunks, column).is_none())
        };
        if merge == Merge::Shared && columns::is_text(&key, options) && varies() {
            // Chunks that have their own references are ordinary utterances.
            return Ok(table);
        }
        // A chunk's own id would pair the wrong rows, so every id is the parent's.
        let source = if is(ID, &options.id_column) {
            parent
        } else {
            column
        };
        if column != index {
            sources.push((source, merge));
            merged.add_column(name)?;
        }
    }
    if !ID
        .iter()
        .copied()
        .flatten()
        .any(|name| table.column(name).is_some())
    {
        sources.push((parent, Merge::Shared));
        merged.add_column("id")?;
    }

    let mut first_gap = None;
    for chunks in &recordings {
        first_gap = first_gap.or(check_indexes(&table, chunks)?);
        merged.add_row(table.origin_for_derived(chunks[0].row))?;
        for (column, &(source, merge)) in sources.iter().enumerate() {
            let cells = chunks.iter().map(|chunk| table.cell(chunk.row, source));
            let has_none = cells.clone().all(|cell| cell.is_none());
            let cell = match merge {
                _ if has_none => None,
                Merge::Join => Some(cells.flatten().collect::<Vec<_>>().join(" ")),
                Merge::Sum => (cells
                    .map(|cell| cell?.parse::<f64>().ok())
                    .sum::<Option<f64>>())
                .map(|sum| sum.to_string()),
                Merge::Shared => shared(chunks, source).map(str::to_owned),
            };
            merged.fill(column, cell.as_deref())?;
            if merge == Merge::Shared && cell.is_some() {
                let mut marks = chunks.iter().map(|chunk| table.marks(chunk.row, source));
                let marks = marks.find(|marks| !marks.is_empty()).unwrap_or_default();
                merged.mark(merged.len() - 1, column, marks)?;
            }
        }
    }
    merged.notes.extend(first_gap);
    Ok(merged)
}

/// Each parent's chunks in order, or `None` if no row has a parent.
fn group(table: &Table, parent: usize, index: usize) -> Result<Option<Vec<Vec<Chunk>>>> {
    if table
        .cells(parent)
        .all(|cell| cell.is_none_or(str::is_empty))
    {
        return Ok(None);
    }
    let mut by_parent = HashMap::default();
    let mut recordings: Vec<Vec<Chunk>> = Vec::new();
    for row in 0..table.len() {
        let parent = table.cell(row, parent).filter(|parent| !parent.is_empty());
        let index = table
            .cell(row, index)
            .and_then(|index| index.trim_end_matches(".0").parse().ok());
        let (Some(parent), Some(index)) = (parent, index) else {
            let place = table.place(row);
            return Err(fault(format!(
                "{place}: a chunk needs a parent_id, and a whole number as its chunk_index"
            )));
        };
        let recording = *by_parent.entry(parent).or_insert_with(|| {
            recordings.push(Vec::new());
            recordings.len() - 1
        });
        recordings[recording].push(Chunk { index, row });
    }
    for chunks in &mut recordings {
        chunks.sort_by_key(|chunk| chunk.index);
    }
    Ok(Some(recordings))
}

/// Refuses a repeated chunk, and gives a note on a missing one.
fn check_indexes(table: &Table, chunks: &[Chunk]) -> Result<Option<String>> {
    if let Some([_, again]) = chunks
        .windows(2)
        .find(|pair| pair[0].index == pair[1].index)
    {
        let place = table.place(again.row);
        return Err(fault(format!(
            "{place}: its parent has a chunk {} already",
            again.index
        )));
    }
    let gap = (0..)
        .zip(chunks)
        .find(|(index, chunk)| chunk.index != *index);
    Ok(gap.map(|(missing, after)| {
        let place = table.place(after.row);
        format!("{place}: its parent has no chunk {missing}; the words of missing chunks count as deletions")
    }))
}
