//! The segments of meetings, from SegLST, stm or ctm files.

use std::path::Path;

use werscore::Segment;

use super::nist::ctm;
use super::nist_text::{self, NistText};
use super::references::refuse_alternatives;
use super::timed::Timeline;
use super::{File, Format, InputError, Source};

/// One side of a set of meetings, which may lie in several files.
#[derive(Default)]
pub struct Segments<'a> {
    pub all: Vec<Segment<'a>>,
    /// Each file, with the index of its first segment.
    files: Vec<(Source<'a>, Format, usize)>,
}

fn format_of(source: Source<'_>) -> Format {
    let extension = Path::new(source.name).extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("ctm") {
        Format::Ctm
    } else if extension.eq_ignore_ascii_case("stm") {
        Format::Stm
    } else if extension.eq_ignore_ascii_case("json")
        || source.text.trim_start().starts_with(['[', '{'])
    {
        Format::Seglst
    } else {
        nist_text::format(source).unwrap_or(Format::Stm)
    }
}

impl<'a> Segments<'a> {
    pub fn read(files: &'a [File]) -> Result<Self, InputError> {
        let mut segments = Self::default();
        for file in files {
            let source = file.source()?;
            let format = format_of(source);
            segments.files.push((source, format, segments.all.len()));
            segments.all.extend(match format {
                Format::Seglst => from_seglst(source)?,
                Format::Ctm => from_ctm(source, files.len() > 1)?,
                _ => from_stm(source)?,
            });
        }
        Ok(segments)
    }

    /// Refuses a segment with `{ a / b }` in it, whose branches would all be scored as words.
    pub fn refuse_alternatives(&self) -> Result<(), InputError> {
        let mut segments = self.all.iter().enumerate();
        segments
            .try_for_each(|(at, segment)| refuse_alternatives(&segment.words, || self.place(at)))
    }

    /// Where the segment with this index is, for a message.
    pub fn place(&self, index: usize) -> String {
        let after = self.files.partition_point(|&(_, _, first)| first <= index);
        match self.files[after - 1] {
            (source, Format::Seglst, first) => {
                format!("{}, segment {}", source.name, index - first + 1)
            }
            (source, ..) => source.place_of(&self.all[index].session_id),
        }
    }
}

/// As in a table, the spaces around a name are no part of it.
pub(super) fn from_seglst(source: Source<'_>) -> Result<Vec<Segment<'_>>, InputError> {
    let mut segments = Segment::from_seglst(source.text).map_err(|error| match error.item() {
        Some(item) => InputError(format!(
            "{}, segment {}: {}",
            source.name,
            item + 1,
            error.cause()
        )),
        None => InputError(format!("{}: {error}", source.name)),
    })?;
    for segment in &mut segments {
        for name in segment.speaker.iter_mut().chain([&mut segment.session_id]) {
            if name.trim().len() < name.len() {
                *name = name.trim().to_owned().into();
            }
        }
    }
    Ok(segments)
}

fn from_stm(source: Source<'_>) -> Result<Vec<Segment<'_>>, InputError> {
    let timeline = Timeline::read(source, Format::Stm)?;
    let mut turns = timeline.turns(&timeline.recordings.iter().collect::<Vec<_>>())?;
    // Segments that start together count in the file's order, whatever their channels.
    turns.sort_by_key(|turn| turn.number);
    let mut segments = Vec::new();
    for turn in turns {
        if turn.is_ignored {
            let cause = "a meeting cannot leave a stretch of time unscored; remove this segment \
                         and the hypothesis words in it";
            return Err(InputError(format!(
                "{}: {cause}",
                source.place_of(&turn.file)
            )));
        }
        segments.push(Segment {
            session_id: turn.file,
            speaker: Some(turn.speaker),
            words: turn.words,
            start_time: Some(turn.times[0]),
            end_time: Some(turn.times[1]),
        });
    }
    Ok(segments)
}

/// ctm names no speakers, so each channel of each file is one.
fn from_ctm(source: Source<'_>, one_of_many: bool) -> Result<Vec<Segment<'_>>, InputError> {
    let text = NistText::new(source);
    let mut segments = Vec::new();
    for word in ctm::words(text.bytes())? {
        if word.marker.is_some() {
            return Err(text.bytes().error(
                word.text,
                "a meeting takes alternatives in stm or SegLST, not in ctm",
            ));
        }
        let [session, channel, words] =
            [word.file, word.channel, word.text].map(|field| text.str(field));
        let mut segment =
            Segment::new(session, channel, words).at(word.start, word.start + word.duration);
        if one_of_many {
            segment.speaker = Some(format!("{}:{channel}", source.name).into());
        }
        segments.push(segment);
    }
    Ok(segments)
}
