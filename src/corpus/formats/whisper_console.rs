//! What openai-whisper, whisper.cpp, faster-whisper and WhisperX print: `[00:01.000 --> 00:02.500] text`.

use std::borrow::Cow;

use super::clock;
use super::subtitles::{speakers, starts_again};
use crate::Result;
use crate::corpus::table::{Origin, Table};
use crate::corpus::{Format, ReadOptions, TextFile, fault};

/// What a logger, a progress bar or WhisperX's `Transcript:` leaves before the times.
const PREFIX_ENDS: [&str; 4] = [":", " -", "]", "INFO"];

/// whisper.cpp logs dozens of lines before the first segment.
const SEARCHED_LINES: usize = 300;

pub fn is_signed(file: &TextFile) -> bool {
    file.lines()
        .take(SEARCHED_LINES)
        .any(|line| segment(&without_colours(line)).is_some())
}

pub fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut table = Table::of_segments(file, Format::Console, &["speaker"])?;
    table.begin_recording("", "")?;
    let (mut logged, mut first_logged) = (0, None);
    let (mut first_start, mut latest_start) = (None, 0.0);
    let (mut segments, mut spoken) = (0, 0);
    for (index, line) in file
        .lines()
        .enumerate()
        .filter(|(_, line)| !line.is_empty())
    {
        let plain = without_colours(line);
        let Some(([start, end], text)) = segment(&plain) else {
            logged += 1;
            first_logged.get_or_insert(index + 1);
            continue;
        };
        if start <= *first_start.get_or_insert(start) && start < latest_start {
            return Err(starts_again(file, line));
        }
        // Lines are printed in the order of speech, even where a time slips back.
        latest_start = start.max(latest_start);
        let text = text.trim().trim_end_matches("[SPEAKER_TURN]");
        let (speaker, text) = speakers::label(text).unwrap_or(("", text));
        let times = [latest_start, end.max(latest_start)];
        table.add_segment(Origin::Line(index + 1), Some(times), text, &[speaker])?;
        segments += 1;
        spoken += usize::from(!text.is_empty());
    }
    if let Some(first) = first_logged {
        let name = &file.name;
        if spoken * 2 <= segments && (spoken == 0 || logged >= segments) {
            return Err(fault(format!(
                "{name}, line {first}: speech must follow its times on the same line, as in \
                 [00:01.000 --> 00:02.500] text"
            )));
        }
        table.notes.push(format!(
            "{name}: lines with no times are taken for a log and not scored: {logged}, from line {first}"
        ));
    }
    Ok(table)
}

fn segment(line: &str) -> Option<([f64; 2], &str)> {
    memchr::memchr_iter(b'[', line.as_bytes()).find_map(|at| {
        let (times, rest) = clock::span(line[at + 1..].trim_ascii_start())?;
        let text = rest.trim_ascii_start().strip_prefix(']')?;
        // faster-whisper logs the spans that hold a voice as `kept: [0 -> 1], [2 -> 3]`.
        let has_speech = text.starts_with(char::is_whitespace);
        let prefix = line[..at].trim_end_matches(' ');
        let is_logged = PREFIX_ENDS.iter().any(|end| prefix.ends_with(end))
            && has_speech
            && !prefix.starts_with(['{', '"']);
        (prefix.is_empty() || prefix.ends_with('\r') || is_logged).then_some((times, text))
    })
}

/// whisper.cpp's `--print-colors` wraps each token in `ESC [ … m`.
fn without_colours(text: &str) -> Cow<'_, str> {
    if !text.contains('\x1b') {
        return text.into();
    }
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let rest = parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text));
    first.into_iter().chain(rest).collect::<String>().into()
}
