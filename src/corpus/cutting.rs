//! Scoring by the reference's segments, where the hypothesis can be shared among them: it has the
//! same segments, or timed words that are cut at their ends.

use foldhash::HashMap;

use super::fault;
use super::format::Format;
use super::marks::MarkedText;
use super::nist::cut_by_time;
use super::recordings::{Names, Recording, is_unscored, join_rows};
use super::table::{Shape, Table};
use crate::Result;
use crate::memory::{collect, map};

/// The segments of one recording, each with its id.
struct Segments<'a> {
    table: &'a Table,
    recording: &'a Recording,
    ids: Vec<String>,
}

impl<'a> Segments<'a> {
    /// An id is such as `call1_0.5-2.25`. Segments with the same times are told apart by their speakers.
    fn new(table: &'a Table, recording: &'a Recording) -> Result<Self> {
        let (name, speaker) = (&recording.name, table.column("speaker"));
        let mut ids = Vec::new();
        ids.try_reserve(recording.rows.len())?;
        for run in (recording.rows).chunk_by(|&a, &b| span(table, a)[0] == span(table, b)[0]) {
            let mut ends = HashMap::<u64, usize>::default();
            for &row in run.iter().filter(|_| run.len() > 1) {
                *ends.entry(span(table, row)[1].to_bits()).or_default() += 1;
            }
            ids.extend(run.iter().map(|&row| {
                let [start, end] = span(table, row);
                let speaker = speaker.and_then(|speaker| table.cell(row as usize, speaker));
                match ends.get(&end.to_bits()) {
                    Some(2..) => format!("{name}_{start}-{end}_{}", speaker.unwrap_or_default()),
                    _ => format!("{name}_{start}-{end}"),
                }
            }));
        }
        Ok(Self {
            table,
            recording,
            ids,
        })
    }

    fn iter(&self) -> impl Iterator<Item = (u32, &str)> {
        let ids = self.ids.iter().map(String::as_str);
        self.recording.rows.iter().copied().zip(ids)
    }

    /// Adds those that are scored to a [`segment_table`].
    fn add_to(&self, utterances: &mut Table) -> Result<()> {
        let table = self.table;
        for (row, id) in self.iter().filter(|&(row, _)| !is_unscored(table, row)) {
            let (row, name) = (row as usize, &*self.recording.name);
            let text = table.cell(row, Table::TEXT).unwrap_or_default();
            utterances.add_text(table.origin_for_derived(row), id, text, &[name])?;
            utterances.mark_text(table.marks(row, Table::TEXT))?;
            for column in Table::FIRST_FIELD..table.columns.len() {
                utterances.fill(column + 1, table.cell(row, column))?;
            }
        }
        Ok(())
    }
}

/// A row's start and end. One with no end has no length.
fn span(table: &Table, row: u32) -> [f64; 2] {
    let times = table.times(row as usize);
    times.map_or([0.0; 2], |times| {
        [
            times.start,
            if times.end.is_nan() {
                times.start
            } else {
                times.end
            },
        ]
    })
}

/// Whether the segments of `table` were marked out by people, and not cut to fit a screen.
fn has_segments(table: &Table) -> bool {
    matches!(table.row_format, Format::Stm | Format::Seglst)
        && (0..table.len()).all(|row| table.times(row).is_some())
}

/// A table for the segments of `table` as utterances.
fn segment_table(table: &Table) -> Result<Table> {
    let fields = table.columns[Table::FIRST_FIELD..].iter();
    let fields = ["recording"]
        .into_iter()
        .chain(fields.map(|column| &*column.name));
    table.derive(Shape::Utterances, &collect(fields)?)
}

/// A further reference, with a row for each segment that is scored.
pub(super) fn segments<'a>(table: &'a Table, names: &Names<'a>) -> Result<Table> {
    if !has_segments(table) {
        return Err(fault(format!(
            "{} has no timed segments, so it cannot stand beside a reference that is scored by segment",
            table.name
        )));
    }
    let mut utterances = segment_table(table)?;
    for recording in &names.recordings(table)? {
        Segments::new(table, recording)?.add_to(&mut utterances)?;
    }
    Ok(utterances)
}

/// Both sides with a row for each segment of the reference, if the hypothesis can be shared so.
pub(super) fn share<'a>(
    reference: &'a Table,
    hypothesis: &'a Table,
    names: &Names<'a>,
) -> Result<Option<[Table; 2]>> {
    let is_cut = reference.row_format == Format::Stm && hypothesis.shape == Shape::Words;
    let are_segmented = || {
        [reference, hypothesis]
            .iter()
            .all(|side| has_segments(side))
    };
    if !(is_cut || are_segmented()) {
        return Ok(None);
    }
    let mut references = segment_table(reference)?;
    let mut shares = hypothesis.derive(Shape::Utterances, &[])?;
    let heard = names.recordings(hypothesis)?;
    let mut unclaimed: HashMap<_, _> = heard.iter().map(|own| (&*own.name, own)).collect();
    let (mut ignored, mut ignored_words, mut overlaps) = (0, 0, 0);
    for recording in &names.recordings(reference)? {
        let (segments, rows) = (Segments::new(reference, recording)?, &recording.rows);
        segments.add_to(&mut references)?;
        ignored += rows
            .iter()
            .filter(|&&row| is_unscored(reference, row))
            .count();
        let overlap = |pair: &&[u32]| span(reference, pair[1])[0] < span(reference, pair[0])[1];
        overlaps += rows.windows(2).filter(overlap).count();
        ignored_words += match unclaimed.remove(&*recording.name) {
            None => 0,
            Some(own) if is_cut => cut(hypothesis, own, &segments, &mut shares)?,
            Some(own) => match follow(&Segments::new(hypothesis, own)?, &segments, &mut shares)? {
                Some(words) => words,
                None => return Ok(None),
            },
        };
    }
    // What the reference lacks is kept, to be found unpaired.
    for own in heard
        .iter()
        .filter(|own| unclaimed.contains_key(&*own.name))
    {
        if is_cut {
            let mut whole = MarkedText::default();
            join_rows(hypothesis, &own.rows, &mut whole, |_, _| Ok(()))?;
            shares.add_text(
                hypothesis.origin_for_derived(own.first_row),
                &own.name,
                &whole.text,
                &[],
            )?;
            shares.mark_text(&whole.marks)?;
        } else {
            let own = Segments::new(hypothesis, own)?;
            follow(&own, &own, &mut shares)?;
        }
    }
    let name = &reference.name;
    if ignored > 0 {
        shares.notes.push(format!(
            "left out the segments that {name} marks IGNORE_TIME_SEGMENT_IN_SCORING: {ignored}, with \
             {ignored_words} words of the hypothesis"
        ));
    }
    if is_cut && overlaps > 0 {
        shares.notes.push(format!(
            "segments of {name} that overlap the one before: {overlaps}; words in an overlap go to the \
             earlier segment (werscore meeting scores overlapping speakers)"
        ));
    }
    Ok(Some([references, shares]))
}

/// Adds the hypothesis's `own` segments, if the reference has them all. Gives the words ignored.
fn follow(own: &Segments, segments: &Segments, shares: &mut Table) -> Result<Option<usize>> {
    let by_id =
        std::cell::LazyCell::new(|| segments.ids.iter().zip(0..).collect::<HashMap<_, usize>>());
    let mut ignored_words = 0;
    for (at, (&row, id)) in own.recording.rows.iter().zip(&own.ids).enumerate() {
        let in_step = Some(at).filter(|&at| segments.ids.get(at) == Some(id));
        let Some(at) = in_step.or_else(|| by_id.get(id).copied()) else {
            return Ok(None);
        };
        let text = own
            .table
            .cell(row as usize, Table::TEXT)
            .unwrap_or_default();
        if is_unscored(own.table, row) {
            continue;
        } else if is_unscored(segments.table, segments.recording.rows[at]) {
            ignored_words += text.split_whitespace().count();
        } else {
            shares.add_text(own.table.origin_for_derived(row as usize), id, text, &[])?;
            shares.mark_text(own.table.marks(row as usize, Table::TEXT))?;
        }
    }
    Ok(Some(ignored_words))
}

/// Adds the timed `words` of a recording, cut into `segments`. Gives the words ignored.
fn cut(table: &Table, words: &Recording, segments: &Segments, shares: &mut Table) -> Result<usize> {
    let middles = map(&words.rows, |&row| {
        Ok(table.times(row as usize).map_or(0.0, |times| times.middle))
    })?;
    let ends = segments
        .recording
        .rows
        .iter()
        .map(|&row| span(segments.table, row)[1]);
    let (mut ignored_words, mut share) = (0, MarkedText::default());
    for ((segment, id), range) in segments.iter().zip(cut_by_time(ends, &middles)) {
        let rows = &words.rows[range];
        if is_unscored(segments.table, segment) {
            ignored_words += rows.len();
            continue;
        }
        join_rows(table, rows, &mut share, |_, _| Ok(()))?;
        let first = rows.first().map_or(words.first_row, |&row| row as usize);
        shares.add_text(table.origin_for_derived(first), id, &share.text, &[])?;
        shares.mark_text(&share.marks)?;
    }
    Ok(ignored_words)
}
