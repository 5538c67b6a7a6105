//! Checks segments and sorts them into sessions and speakers.

use std::collections::BTreeMap;

use super::word_times::MAX_SECONDS;
use super::{MAX_SPEAKERS, MeetingOptions, MissingSessions, Segment};
use crate::memory::{Grow, copy, own};
use crate::{Error, ErrorKind, Mark, Result, Side};

/// A segment that was checked.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    /// The segment's index on its side.
    pub item: usize,
    pub words: &'a str,
    pub marks: &'a [Mark],
    pub times: Option<[f64; 2]>,
    /// Whether, under a timed metric, each word takes its place among other turns by its own time.
    pub is_interleaved: bool,
}

/// Each speaker's turns in the order given. Going by name makes the order of speakers count for nothing.
pub(super) type Speakers<'a> = BTreeMap<&'a str, Vec<Turn<'a>>>;

/// Both sides of one session.
pub(super) struct Group<'a> {
    pub id: &'a str,
    pub sides: [Speakers<'a>; 2],
}

impl<'a> Group<'a> {
    pub(super) fn copy_of(&self, side: Side) -> Result<Speakers<'a>> {
        let speakers = self.sides[usize::from(side == Side::Hypothesis)].iter();
        speakers
            .map(|(&name, turns)| Ok((name, copy(turns)?)))
            .collect()
    }

    /// The pairs of a reference speaker and a hypothesis speaker.
    pub(super) fn couples(&self) -> usize {
        self.sides[0].len() * self.sides[1].len()
    }

    /// About one for each byte of text.
    pub(super) fn weight(&self) -> usize {
        let turns = self.sides.iter().flat_map(BTreeMap::values).flatten();
        turns.map(|turn| turn.words.len() + 1).sum()
    }
}

#[derive(Default)]
pub(super) struct Sessions<'a> {
    pub scored: Vec<Group<'a>>,
    pub without_hypothesis: Vec<String>,
    pub without_reference: Vec<String>,
}

fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause)
}

impl<'a> Sessions<'a> {
    pub(super) fn new(sides: [&'a [Segment]; 2], options: &MeetingOptions) -> Result<Self> {
        let mut all = BTreeMap::<&str, [Speakers; 2]>::new();
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            let mut items = 0..;
            for run in sides[at].chunk_by(|a, b| a.session_id == b.session_id) {
                let speakers = &mut all.entry(&run[0].session_id).or_default()[at];
                for (segment, item) in run.iter().zip(&mut items) {
                    add(speakers, segment, item, options.collar.is_some())
                        .map_err(|error| error.on(side).in_item(item))?;
                }
            }
        }
        let mut sessions = Self::default();
        for (id, sides) in all {
            sessions.admit(Group { id, sides }, options.missing)?;
        }
        Ok(sessions)
    }

    fn admit(&mut self, group: Group<'a>, missing: MissingSessions) -> Result<()> {
        let id = group.id;
        match (group.sides.each_ref().map(BTreeMap::is_empty), missing) {
            ([true, _], MissingSessions::Skip) => self.without_reference.try_push(own(id)?),
            ([_, true], MissingSessions::Skip) => self.without_hypothesis.try_push(own(id)?),
            ([true, _], _) => Err(invalid(format!(
                "session {id:?} has no reference; set the option missing to skip to leave such \
                 sessions out"
            ))),
            ([_, true], MissingSessions::Error) => Err(invalid(format!(
                "session {id:?} has no hypothesis; set the option missing to empty to count its \
                 words as deleted, or to skip to leave such sessions out"
            ))),
            ([_, lacks_hypothesis], _) => {
                if lacks_hypothesis {
                    self.without_hypothesis.try_push(own(id)?)?;
                }
                self.scored.try_push(group)
            }
        }
    }
}

fn add<'a>(
    speakers: &mut Speakers<'a>,
    segment: &'a Segment,
    item: usize,
    timed: bool,
) -> Result<()> {
    let speaker = segment.speaker.as_deref();
    let speaker = speaker.ok_or_else(|| invalid("the segment has no speaker"))?;
    let (words, times) = (&*segment.words, times(segment, timed)?);
    let turns = speakers.entry(speaker).or_default();
    if turns
        .first()
        .is_some_and(|first| first.times.is_some() != times.is_some())
    {
        return Err(invalid(format!(
            "only some segments of speaker {speaker:?} have times, so their order is unknown"
        )));
    }
    turns.try_push(Turn {
        item,
        words,
        marks: &segment.marks,
        times,
        is_interleaved: false,
    })?;
    if speakers.len() > MAX_SPEAKERS {
        let id = &segment.session_id;
        let cause = format!("session {id:?} has more speakers than the limit of {MAX_SPEAKERS}");
        return Err(Error::new(ErrorKind::LimitExceeded, cause));
    }
    Ok(())
}

fn times(segment: &Segment, needed: bool) -> Result<Option<[f64; 2]>> {
    match (segment.start_time, segment.end_time) {
        (None, None) if needed => Err(invalid("the metric needs a start_time and an end_time")),
        (None, None) => Ok(None),
        (Some(_), None) => Err(invalid("the segment has a start_time but no end_time")),
        (None, Some(_)) => Err(invalid("the segment has an end_time but no start_time")),
        (Some(start), Some(end)) if !(start.abs() <= MAX_SECONDS && end.abs() <= MAX_SECONDS) => {
            Err(invalid(format!(
                "the times {start:?} and {end:?} must be within {MAX_SECONDS} seconds of 0"
            )))
        }
        (Some(start), Some(end)) if end < start => Err(invalid(format!(
            "the segment ends at {end}, before its start at {start}"
        ))),
        (Some(start), Some(end)) => Ok(Some([start, end])),
    }
}
