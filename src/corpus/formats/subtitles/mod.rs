//! SRT, WebVTT and SBV. They differ so little, and are so often misnamed, that one reader takes all.
//!
//! Only the lines of times are relied on, since real files lack blank lines and have extra ones.

mod markup;
mod repeats;
pub mod speakers;

use std::borrow::Cow;
use std::ops::Range;

use super::{clock, first_lines};
use crate::Result;
use crate::corpus::table::{Origin, Table};
use crate::corpus::{Format, ReadOptions, TextFile, fault};

struct Cue {
    /// The line of its times.
    number: usize,
    times: [f64; 2],
    /// Its part of the file's lines of speech.
    lines: Range<usize>,
    /// The bytes of its text that are marked as being spoken now. The end of the text is `usize::MAX`.
    highlight: Option<Range<usize>>,
    has_word_times: bool,
}

/// A line of speech without its markup. It is never empty.
struct Line<'a> {
    speaker: &'a str,
    text: Cow<'a, str>,
}

pub fn is_vtt(file: &TextFile) -> bool {
    starts_with_word(file.text().trim_start(), "WEBVTT")
}

/// Whether a line of times alone is among the first, which leaves room for a title and a number.
pub fn is_srt(file: &TextFile) -> bool {
    first_lines(file).take(5).any(|line| timing(line).is_some())
}

pub fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let is_vtt = is_vtt(file);
    let format = if is_vtt { Format::Vtt } else { Format::Srt };
    let mut table = Table::of_segments(file, format, &["speaker"])?;
    table.begin_recording("", "")?;
    let (mut cues, mut lines) = parse(file, is_vtt, &mut table.notes)?;
    repeats::drop_highlighted(&mut cues, &lines);
    repeats::drop_rolled(&mut cues, &lines);
    table
        .notes
        .extend(speakers::take_names(&file.name, &cues, &mut lines));

    let mut joined = String::new();
    for cue in &cues {
        for turn in lines[cue.lines.clone()].chunk_by(|a, b| a.speaker == b.speaker) {
            let text: &str = if let [only] = turn {
                &only.text
            } else {
                joined.clear();
                joined.extend(turn.iter().flat_map(|line| [&*line.text, " "]));
                &joined
            };
            let origin = Origin::Line(cue.number);
            table.add_segment(origin, Some(cue.times), text, &[turn[0].speaker])?;
        }
    }
    Ok(table)
}

fn parse<'a>(
    file: &'a TextFile,
    is_vtt: bool,
    notes: &mut Vec<String>,
) -> Result<(Vec<Cue>, Vec<Line<'a>>)> {
    let (mut cues, mut lines) = (Vec::<Cue>::new(), Vec::new());
    // What has been read since the last line of times. Its last line may be the next cue's id.
    let mut pending: Vec<&str> = Vec::new();
    let (mut after_blank, mut last_began_block) = (true, true);
    let (mut in_comment, mut numbered) = (false, true);
    let mut has_had_first = false;
    for (index, line) in file.lines().enumerate() {
        if line.is_empty() {
            (after_blank, in_comment) = (true, false);
            continue;
        }
        if let Some((times, words)) = timing(line) {
            let id = pending.pop_if(|last| match (is_number(last), numbered) {
                (true, true) => last_began_block || !after_blank,
                (true, false) => last_began_block && !after_blank,
                (false, _) => is_vtt && last_began_block && !after_blank,
            });
            numbered = id.is_some_and(is_number);
            if let Some(cue) = cues.last_mut() {
                if id == Some("1") && has_had_first && times[0] < cue.times[0] {
                    return Err(starts_again(file, line));
                }
                markup::read_cue(&pending, cue, &mut lines);
            } else if let Some(title) = pending.first() {
                let place = file.place_of(title);
                notes.push(format!("{place}: text above the first cue is not scored"));
            }
            has_had_first |= id == Some("1");
            pending.clear();
            pending.extend(words);
            cues.push(Cue {
                number: index + 1,
                times,
                lines: 0..0,
                highlight: None,
                has_word_times: false,
            });
            (in_comment, last_began_block) = (false, false);
        } else if in_comment || (is_vtt && after_blank && begins_comment(line)) {
            in_comment = true;
        } else if is_damaged_timing(line) {
            return Err(fault(format!(
                "{}: a cue's times must be a line such as 00:00:01,000 --> 00:00:02,500",
                file.place_of(line)
            )));
        } else {
            pending.push(line);
            last_began_block = after_blank;
        }
        after_blank = false;
    }
    if let Some(cue) = cues.last_mut() {
        markup::read_cue(&pending, cue, &mut lines);
    } else if let Some(line) = pending.first() {
        return Err(fault(format!(
            "{}: text in a subtitle file that has no line of times; if the file is only what was \
             said, use `format=document`",
            file.place_of(line)
        )));
    }
    Ok((cues, lines))
}

/// Sorting the cues of two recordings by time would shuffle their words.
pub fn starts_again(file: &TextFile, line: &str) -> crate::Error {
    fault(format!(
        "{}: the times start again, but a file is one recording; give each its own file in a folder",
        file.place_of(line)
    ))
}

/// The times on `line`, and any speech after them.
fn timing(line: &str) -> Option<([f64; 2], Option<&str>)> {
    let first_colon = line.bytes().take(5).find(|byte| !byte.is_ascii_digit());
    if first_colon != Some(b':') {
        return None;
    }
    let sbv = || {
        let (start, end) = line.split_once(',').filter(|_| line.contains('.'))?;
        match (clock::time(start)?, clock::time(end)?) {
            ((start, ""), (end, "")) => Some(([start, end], "")),
            _ => None,
        }
    };
    let (times, rest) = clock::span(line).or_else(sbv)?;
    let is_settings = rest.split_ascii_whitespace().all(|word| word.contains(':'));
    let is_apart = rest.is_empty() || rest.starts_with([' ', '\t']);
    is_apart.then(|| (times, (!is_settings).then(|| rest.trim_start())))
}

fn is_damaged_timing(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && (line.split_once("-->")).is_some_and(|(before, _)| before.contains([':', '.', ',']))
}

fn begins_comment(line: &str) -> bool {
    ["WEBVTT", "NOTE"]
        .iter()
        .any(|word| starts_with_word(line, word))
        || ["STYLE", "REGION"].contains(&line)
}

fn starts_with_word(text: &str, word: &str) -> bool {
    (text.strip_prefix(word)).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn is_number(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit())
}
