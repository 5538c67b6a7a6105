//! Rev's NLP files: a header, then a token a line, with cells between bars.

use crate::Result;
use crate::corpus::table::{Origin, Table};
use crate::corpus::{Format, ReadOptions, TextFile, fault};

/// The columns that are read. Only the first must be there.
const COLUMNS: [&str; 7] = [
    "token",
    "speaker",
    "ts",
    "endTs",
    "punctuation",
    "prepunctuation",
    "tags",
];

/// Tokens in a row that have one speaker and one class of entity.
struct Run<'a> {
    line: usize,
    /// Its part of the recording's text.
    text: std::ops::Range<usize>,
    speaker: &'a str,
    entity: &'a str,
    start: Option<f64>,
    end: Option<f64>,
}

pub fn is_signed(file: &TextFile) -> bool {
    let mut names = file.text().trim_start().splitn(3, '|').map(str::trim);
    (COLUMNS[..2].iter()).all(|usual| {
        names
            .next()
            .is_some_and(|name| name.eq_ignore_ascii_case(usual))
    })
}

pub fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut table = Table::of_segments(file, Format::Nlp, &["speaker", "entity"])?;
    table.begin_recording("", "")?;
    let mut lines = file
        .lines()
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    let Some((_, header)) = lines.next() else {
        return Ok(table);
    };
    let refuse = |line, what| fault(format!("{}: {what}", file.place_of(line)));
    let place = |name: &str| {
        COLUMNS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name.trim()))
    };
    let places: Vec<Option<usize>> = header.split('|').map(place).collect();
    if !places.contains(&Some(0)) {
        let what = "an NLP file starts with a header such as token|speaker|ts|endTs|punctuation";
        return Err(refuse(header, what));
    }

    let (mut runs, mut text) = (Vec::<Run<'_>>::new(), String::new());
    for (index, line) in lines {
        if line == header {
            let what =
                "a second header, but a file is one recording; give each its own file in a folder";
            return Err(refuse(line, what));
        }
        let Some([token, speaker, start, end, after, before, tags]) = cells(line, &places) else {
            return Err(refuse(
                line,
                "this row does not have the cells that the header names",
            ));
        };
        if token.is_empty() && speaker.is_empty() && after.is_empty() {
            continue;
        }
        let entity = entity_class(tags);
        let continued = runs.pop_if(|run| (run.speaker, run.entity) == (speaker, entity));
        let mut run = continued.unwrap_or(Run {
            line: index + 1,
            text: text.len()..text.len(),
            speaker,
            entity,
            start: None,
            end: None,
        });
        run.start = run.start.or_else(|| seconds(start));
        run.end = seconds(end).or(run.end);
        text.extend([before, token, after, " "]);
        run.text.end = text.len();
        runs.push(run);
    }

    // The file's order is the transcript's, even where speakers overlap or a token has no time.
    let is_timed = runs.iter().any(|run| run.start.is_some());
    let mut start = 0.0;
    for run in runs {
        start = run.start.map_or(start, |own| own.max(start));
        let times = is_timed.then(|| [start, run.end.map_or(start, |end| end.max(start))]);
        table.add_segment(
            Origin::Line(run.line),
            times,
            &text[run.text],
            &[run.speaker, run.entity],
        )?;
    }
    Ok(table)
}

/// The cells of `line` in the order of [`COLUMNS`]. Writers leave out the last ones, or add a list.
fn cells<'a>(line: &'a str, places: &[Option<usize>]) -> Option<[&'a str; COLUMNS.len()]> {
    let mut cells = [""; COLUMNS.len()];
    let (mut start, mut count) = (0, 0);
    // Cells are too short for a vectorised search to pay.
    for (end, _) in (line.bytes().chain([b'|']).enumerate()).filter(|&(_, byte)| byte == b'|') {
        let cell = line[start..end].trim_ascii();
        match places.get(count) {
            Some(&Some(place)) => cells[place] = cell,
            None if !cell.is_empty() && !cell.starts_with('[') => return None,
            _ => {}
        }
        (start, count) = (end + 1, count + 1);
    }
    (count > 1 || places.len() == 1).then_some(cells)
}

/// `YEAR` from `['0:YEAR']`.
fn entity_class(tags: &str) -> &str {
    let class = tags
        .bytes()
        .position(|byte| byte == b':')
        .map_or("", |at| &tags[at + 1..]);
    class
        .split(['\'', '"', ',', ']'])
        .next()
        .unwrap_or_default()
}

fn seconds(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|time: &f64| time.is_finite())
}
