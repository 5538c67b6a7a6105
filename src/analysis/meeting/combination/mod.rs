//! ORC-WER (von Neumann et al., 2023) and tcORC-WER: the optimal reference combination.
//!
//! The hypothesis's speakers are only streams. Each reference segment goes whole to one of them,
//! in order of time, so that the errors are fewest. Once [`search`] has chosen, the segments of one
//! stream count as one speaker, and the session is scored like any other.

mod gain_table;
mod search;
mod sweep;

use self::search::Problem;
use super::grouping::{Group, Speakers, Turn};
use super::speech::{Speech, SpeechReader, has_alternatives, in_order};
use super::{SessionReport, SpeakerCounts};
use crate::job::Watch;
use crate::memory::{Grow, collect, map, own};
use crate::score::Scratch;
use crate::{Context, Convention, Error, ErrorKind, Result, Side};

/// The work of [`find`], which is worth a thread far sooner than its text alone.
pub(super) fn weight(group: &Group) -> usize {
    group
        .weight()
        .saturating_mul(16)
        .min(group.weight().max(1 << 16))
}

/// `group`, with each reference segment spoken by the stream that it goes to.
pub(super) fn find<'a>(
    context: &Context,
    group: &Group<'a>,
    collar: Option<f64>,
    scratch: &mut Scratch,
    watch: &mut Watch,
) -> Result<Group<'a>> {
    let id = group.id;
    let refuse = |cause| {
        Error::new(
            ErrorKind::InvalidArgument,
            format!("session {id:?} {cause}"),
        )
    };
    let turns = collect(group.sides[0].values().flatten().copied())?;
    if has_alternatives(context, group, false)? {
        return Err(refuse("has alternatives, which need the metric cp"));
    }
    if (turns.iter()).any(|turn| turn.times.is_some() != turns[0].times.is_some()) {
        return Err(refuse(
            "has times on only some reference segments, so their order is unknown",
        ));
    }
    let turns = in_order(&turns)?;

    scratch.work.vocabulary.clear();
    let branched = false;
    let mut reader = SpeechReader::new(context, collar, branched, scratch);
    let segments = map(&turns, |&&turn| {
        reader.read(&[turn], Side::Reference, watch)
    })?;
    let streams = map(group.sides[1].values(), |turns| {
        reader.read(turns, Side::Hypothesis, watch)
    })?;
    if segments.iter().any(Speech::counts_spaces) {
        return Err(refuse(
            "needs a unit that counts no spaces for this metric, such as word or mixed",
        ));
    }
    let problem = Problem {
        segments: &segments,
        streams: &streams,
        is_timed: collar.is_some(),
        has_sclite_costs: context.config().convention == Convention::Sclite,
        level: context.level(),
    };
    let chosen = problem.solve(watch).map_err(|error| match error.kind() {
        ErrorKind::LimitExceeded => {
            Error::new(error.kind(), format!("session {id:?} {}", error.cause()))
        }
        _ => error,
    })?;

    let names = Vec::from_iter(group.sides[1].keys().copied());
    let mut combined = Speakers::new();
    for (&&turn, stream) in turns.iter().zip(chosen) {
        let name = names.get(stream).copied().unwrap_or_default();
        combined.entry(name).or_default().try_push(turn)?;
    }
    let sides = [combined, group.copy_of(Side::Hypothesis)?];
    Ok(Group { id, sides })
}

/// Restates the report on what [`find`] made of `group`, which is `combined`, in terms of streams.
///
/// Its pairing may have swapped two streams' segments, where that costs no more errors.
pub(super) fn restate(report: &mut SessionReport, group: &Group, combined: &Group) -> Result<()> {
    let mut streams: Vec<(&Turn, Option<&str>)> = Vec::new();
    for pair in &report.pairs {
        let turns = (pair.reference.as_deref()).map_or(&[][..], |name| &combined.sides[0][name]);
        streams.try_extend(turns.iter().map(|turn| (turn, pair.hypothesis.as_deref())))?;
    }
    streams.sort_unstable_by_key(|(turn, _)| turn.item);
    report.assignment = map(streams.into_iter().filter_map(|(_, stream)| stream), own)?;
    for pair in &mut report.pairs {
        pair.reference = None;
    }
    (report.pairs).sort_unstable_by(|a, b| a.hypothesis.cmp(&b.hypothesis));
    report.speakers = SpeakerCounts {
        scored: group.sides[0].len() as u64,
        ..SpeakerCounts::default()
    };
    Ok(())
}
