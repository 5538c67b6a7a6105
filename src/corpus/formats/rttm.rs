//! NIST's RTTM, whose words are its `LEXEME` rows: type, file, channel, start, duration, word,
//! subtype and speaker.

use super::first_lines;
use crate::Result;
use crate::corpus::table::{Origin, Table};
use crate::corpus::{Format, ReadOptions, TextFile, fault};

const TYPES: [&str; 14] = [
    "LEXEME",
    "SPEAKER",
    "SPKR-INFO",
    "SEGMENT",
    "NON-LEX",
    "NON-SPEECH",
    "NOSCORE",
    "NO_RT_METADATA",
    "FILLER",
    "EDIT",
    "IP",
    "SU",
    "CB",
    "A/P",
];
const ABSENT: &str = "<NA>";

pub fn is_signed(file: &TextFile) -> bool {
    first_lines(file).next().is_some_and(|row| {
        let cells: Vec<&str> = row.split_ascii_whitespace().take(9).collect();
        matches!(cells[..], [kind, _, _, start, duration, _, _, _, _, ..]
            if TYPES.contains(&kind)
                && [start, duration].iter().all(|&time| time == ABSENT || seconds(time).is_some()))
    })
}

pub fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut table = Table::of_segments(file, Format::Rttm, &["speaker"])?;
    let mut has_other_rows = false;
    for (index, line) in file.lines().enumerate().filter(|(_, line)| is_row(line)) {
        let mut cells = line.split_ascii_whitespace();
        let [kind, recording, channel, start, duration, word, _, speaker] =
            std::array::from_fn(|_| cells.next().unwrap_or_default());
        let is_word = kind.eq_ignore_ascii_case("LEXEME");
        if !is_word && TYPES.iter().any(|known| kind.eq_ignore_ascii_case(known)) {
            has_other_rows = true;
            continue;
        }
        let times = seconds(start).zip(seconds(duration));
        if !is_word || speaker.is_empty() || (times.is_none() && duration != ABSENT) {
            return Err(fault(format!(
                "{}: not a row of RTTM, such as LEXEME call 1 0.5 0.3 word lex ann <NA>",
                file.place_of(line)
            )));
        }
        let times = times.map(|(start, duration)| [start, start + duration]);
        let [word, speaker] = [word, speaker].map(|cell| if cell == ABSENT { "" } else { cell });
        table.begin_recording(recording, channel)?;
        table.add_segment(Origin::Line(index + 1), times, word, &[speaker])?;
    }
    if has_other_rows && table.len() == 0 {
        return Err(fault(format!(
            "{} is RTTM with no LEXEME row: it says who spoke when, but has no words to score",
            file.name
        )));
    }
    Ok(table)
}

fn is_row(line: &str) -> bool {
    !line.is_empty() && !line.starts_with(";;")
}

/// A star marks a time that was made up to keep the words in order.
fn seconds(cell: &str) -> Option<f64> {
    let time: f64 = cell.trim_end_matches('*').parse().ok()?;
    time.is_finite().then_some(time)
}
