//! NIST's stm: one speaker's segment of a recording on each line.

use std::borrow::Cow;

use foldhash::HashSet;

use super::most_lines;
use crate::Result;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::nist::decoded::{Decoded, has_fraction, line_start};
use crate::corpus::nist::stm;
use crate::corpus::options::ReadOptions;
use crate::corpus::table::Table;

pub(super) fn is_signed(file: &TextFile) -> bool {
    most_lines(file, |line| {
        let is_timed = |segment: stm::Segment| segment.labels.is_some() || has_fraction(line, 3..5);
        stm::segments(line_start(line)).flatten().any(is_timed) && !has_fraction(line, 2..3)
    })
}

pub(super) fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut text = Decoded::new(file);
    let mut table = Table::of_segments(file, Format::Stm, &["speaker", "labels"])?;
    let (declared, mut has_labels) = (declared_labels(file, &text), false);
    for segment in stm::segments(text.bytes()) {
        let segment = segment?;
        let sixth = segment.labels.map(|field| text.str(field));
        let labels = sixth.and_then(|sixth| labels(sixth, declared.as_ref()));
        let words: Cow<str> = match (sixth, labels) {
            (Some(word), None) => format!("{word} {}", text.str(segment.text)).into(),
            _ => text.str(segment.text).into(),
        };
        let fields = [text.str(segment.speaker), labels.unwrap_or_default()];
        has_labels |= !fields[1].is_empty();
        table.begin_recording(text.str(segment.file), text.str(segment.channel))?;
        let (origin, times) = (text.origin(segment.file), [segment.start, segment.end]);
        let fields = &fields[..1 + usize::from(has_labels)];
        table.add_segment(origin, Some(times), &text.untag(&words), fields)?;
    }
    if !has_labels {
        table.columns.pop();
    }
    Ok(text.finish(table))
}

/// The labels that the file declares, or `None` if every segment has a sixth field.
fn declared_labels<'a>(file: &'a TextFile, text: &Decoded) -> Option<HashSet<&'a str>> {
    let mut segments = stm::segments(text.bytes()).map_while(Result::ok);
    segments.any(|segment| segment.labels.is_none()).then(|| {
        let comments = file.lines().filter_map(|line| line.strip_prefix(";;"));
        let declarations = comments.filter_map(|line| line.trim_start().strip_prefix("LABEL"));
        declarations
            .filter_map(|line| line.split('"').nth(1))
            .collect()
    })
}

/// A sixth field such as `<noise>` is a word, unless the file shows that it has labels.
fn labels<'a>(sixth: &'a str, declared: Option<&HashSet<&str>>) -> Option<&'a str> {
    let labels = sixth.strip_prefix('<')?.strip_suffix('>')?;
    let is_known = declared.is_none_or(|known| labels.contains(',') || known.contains(labels));
    (is_known && !labels.eq_ignore_ascii_case("unk")).then_some(labels)
}
