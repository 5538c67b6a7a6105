//! Joining references to hypotheses, so that no utterance is lost or doubled unnoticed.

use std::sync::Arc;

use super::fault;
use super::matching::{Ids, Matches, NO_ROW};
use super::nist::ids::Case;
use super::options::Missing;
use super::table::Shape;
use super::transcript::Transcript;
use crate::Unpaired;
use crate::memory::collect;
use crate::{Error, Result};

/// For each pair, a row of one table. Most files are in step, which takes no memory.
#[derive(Clone)]
pub(super) enum Picks {
    InStep,
    Listed(Arc<Vec<u32>>),
}

impl Picks {
    pub fn of(rows: impl Iterator<Item = Option<usize>>) -> Result<Self> {
        // A table has fewer rows than that number.
        let rows = rows.map(|row| row.map_or(NO_ROW, |row| row as u32));
        Ok(Self::Listed(Arc::new(collect(rows)?)))
    }

    #[inline]
    pub fn get(&self, pair: usize) -> Option<usize> {
        match self {
            Self::InStep => Some(pair),
            Self::Listed(rows) => Some(rows[pair] as usize).filter(|&row| row != NO_ROW as usize),
        }
    }
}

/// The pairs of two transcripts, in the order of the references.
pub(super) struct Pairing {
    pub length: usize,
    /// Of the reference and of the hypothesis.
    pub picks: [Picks; 2],
    pub unpaired: Unpaired,
}

impl Pairing {
    pub fn new(sides: [&Transcript; 2], missing: Missing) -> Result<Self> {
        let [reference, hypothesis] = sides;
        if reference.is_empty() {
            return Err(fault(format!("{} has no utterances", reference.name())));
        }
        let is_one_each = sides.iter().all(|side| side.len() == 1);
        let (has, lacks) = match (reference.has_ids(), hypothesis.has_ids()) {
            _ if is_one_each && sides.iter().any(|side| side.is_lone) => return by_position(sides),
            (true, true) => return by_id(sides, missing),
            (true, false) => (reference, hypothesis),
            (false, true) => (hypothesis, reference),
            (false, false) => {
                sides.into_iter().try_for_each(refuse_gap)?;
                return by_position(sides);
            }
        };
        // Beside a file with ids, plain lines are only ever read at the user's word.
        if lacks.table.shape == Shape::Lines {
            return by_position(sides);
        }
        Err(fault(format!(
            "{} has ids, but {} has no id column; name it with `id_column` or, if the rows of two \
             tables are in the same order, pass `id_column=none`",
            has.name(),
            lacks.name()
        )))
    }

    fn in_step(length: usize) -> Self {
        Self {
            length,
            picks: [Picks::InStep, Picks::InStep],
            unpaired: Unpaired::default(),
        }
    }

    /// Skips the pairs that `keep` is false of.
    pub fn retain(&mut self, keep: impl Fn(&Self, usize) -> bool) -> Result<()> {
        let kept = collect((0..self.length).filter(|&pair| keep(self, pair)))?;
        if kept.len() < self.length {
            for picks in &mut self.picks {
                *picks = Picks::of(kept.iter().map(|&pair| picks.get(pair)))?;
            }
            self.unpaired.skipped_references += self.length - kept.len();
            self.length = kept.len();
        }
        Ok(())
    }
}

/// In a table of one column, an empty row is how a spreadsheet saves an empty utterance.
fn refuse_gap(side: &Transcript) -> Result<()> {
    match side.table.gap.filter(|_| side.table.columns.len() == 1) {
        Some(line) => Err(fault(format!(
            "{}, line {line}: this empty row could be an empty utterance or nothing, and rows \
             without ids are paired by position; add an id column, or remove the row",
            side.name()
        ))),
        None => Ok(()),
    }
}

/// Pairs the nth reference with the nth hypothesis. The longer file may end in blank lines.
fn by_position(sides: [&Transcript; 2]) -> Result<Pairing> {
    let [reference, hypothesis] = sides;
    let length = reference.len().min(hypothesis.len());
    let has_only_surplus = |side: &&Transcript| {
        (length..side.len())
            .all(|row| side.table.shape == Shape::Lines && side.text(row).is_empty())
    };
    if !sides.iter().all(has_only_surplus) {
        return Err(fault(format!(
            "utterances without ids are paired by position, but their counts differ: {} in {}, \
             {} in {}; in plain lines, give an empty utterance a blank line, or if each file is \
             one text, pass `format=document`",
            reference.len(),
            reference.name(),
            hypothesis.len(),
            hypothesis.name(),
        )));
    }
    Ok(Pairing::in_step(length))
}

/// Pairs utterances that have the same id.
fn by_id(sides: [&Transcript; 2], missing: Missing) -> Result<Pairing> {
    let [reference, hypothesis] = sides;
    let mut pairing = Pairing::in_step(reference.len());
    let case = Case::between(sides.iter().map(|side| side.table.row_format));
    let (answers, strays) = match case.pair(sides)? {
        Matches::InStep => return Ok(pairing),
        Matches::Repeated { side, rows } => return Err(repeated(sides[side], rows)),
        Matches::Listed { answers, strays } => (answers, strays),
    };
    let unanswered = answers.iter().filter(|&&row| row == NO_ROW).count();
    let first = answers.iter().position(|&row| row == NO_ROW);
    let first = first.filter(|_| missing == Missing::Error);
    let stray = strays.first().copied().filter(|_| missing != Missing::Skip);
    if first.is_some() || stray.is_some() {
        return Err(unpaired(sides, [first, stray], [unanswered, strays.len()]));
    }
    pairing.picks[1] = Picks::Listed(Arc::new(answers));
    pairing.unpaired.skipped_hypotheses = strays.len();
    match missing {
        Missing::Skip => pairing.retain(|pairing, pair| pairing.picks[1].get(pair).is_some())?,
        _ => pairing.unpaired.scored_as_empty = unanswered,
    }
    if pairing.length == 0 {
        return Err(fault(format!(
            "no utterances to score: {} and {} have no id in common",
            reference.name(),
            hypothesis.name()
        )));
    }
    Ok(pairing)
}

impl Ids for Transcript {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn id(&self, row: usize) -> &[u8] {
        self.id_bytes(row)
    }
}

/// Two `rows` have one id.
fn repeated(transcript: &Transcript, [first, again]: [usize; 2]) -> Error {
    let table = &transcript.table;
    let advice = match table.shape {
        Shape::Headed => {
            "; name another column with `id_column` or, if rows with one id are parts of a \
             recording, name this one with `join_by`"
        }
        _ => "",
    };
    fault(format!(
        "{}: id \"{}\" is in both {} and {}{advice}",
        table.name,
        transcript.id(first),
        table.spot(first),
        table.spot(again)
    ))
}

/// For each side, `firsts` has the first of the `counts` ids that the other lacks, if that is a fault.
fn unpaired(sides: [&Transcript; 2], firsts: [Option<usize>; 2], counts: [usize; 2]) -> Error {
    let absent = |at: usize| {
        let (has, lacks, row) = (sides[at], sides[1 - at], firsts[at]?);
        let others = match counts[at] {
            1 => String::new(),
            count => format!(" (the first of {count} such ids)"),
        };
        let (place, id) = (has.place(row), has.id(row));
        Some(format!(
            "{place}: id \"{id}\" is not in {}{others}",
            lacks.name()
        ))
    };
    let faults: Vec<String> = (0..2).filter_map(absent).collect();
    // With no id in common, leaving some out is no remedy.
    let advice = if counts[0] == sides[0].len() && counts[1] > 0 {
        "if the ids differ in an extension or a folder, pass as `id_pattern` a regular expression for \
         what they share, such as '^[^.]+' for all before a dot; if one side has parts of recordings, \
         pass `join_by`; if they are no ids, name the `format`"
    } else if counts[1] == 0 {
        "pass `missing=skip` to leave such utterances out, or `missing=empty` to count their words \
         as deleted"
    } else {
        "spell the ids alike, or pass `missing=skip` to leave such utterances out"
    };
    fault(format!("{}; {advice}", faults.join("; ")))
}
