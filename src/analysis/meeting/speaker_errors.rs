//! How many of a session's errors come from wrong speakers rather than wrong words.
//!
//! They are those that go away when nobody is told apart, and each side is all its segments in
//! order of time. Overlapping speech may be ordered differently on the two sides, which adds
//! errors there, so the figure errs on the low side.

use super::SessionReport;
use super::grouping::{Group, Speakers, Turn};
use super::tasks::Tasks;
use crate::memory::{Grow, collect};
use crate::{Context, Result};

/// The most bytes of text in a session that gets the figure. Aligning it whole is quadratic.
const MAX_WEIGHT: usize = 1 << 20;
/// A longer segment, in seconds, most often has all that a speaker said, with others' turns in its
/// pauses. Kept whole, it would put those far from their times, and widen the table to match.
const LONGEST_TURN: f64 = 60.0;

impl Context {
    /// Sets `speaker_errors` in the report of each of `groups`.
    pub(super) fn count_speaker_errors(
        &self,
        groups: &[Group],
        reports: &mut [SessionReport],
        collar: Option<f64>,
        tasks: &mut Tasks,
    ) -> Result<()> {
        let (mut joined, mut owners) = (Vec::new(), Vec::new());
        for (group, report) in groups.iter().zip(reports) {
            let is_one_voice = group.sides.iter().all(|speakers| speakers.len() < 2);
            if is_one_voice || report.counts.errors() == 0 {
                report.speaker_errors = Some(0);
            } else if group.weight() <= MAX_WEIGHT {
                let one_voice = |side: usize| {
                    let turns = collect(group.sides[side].values().flatten().map(|&turn| {
                        Turn {
                            is_interleaved: turn
                                .times
                                .is_some_and(|[start, end]| end - start > LONGEST_TURN),
                            ..turn
                        }
                    }));
                    turns.map(|turns| Speakers::from([("", turns)]))
                };
                let (id, sides) = (group.id, [one_voice(0)?, one_voice(1)?]);
                joined.try_push(Group { id, sides })?;
                owners.try_push(report)?;
            }
        }
        for (session, owner) in self.settle(&joined, collar, tasks)?.iter().zip(owners) {
            let word_errors = session.report()?.counts.errors();
            owner.speaker_errors = Some(owner.counts.errors().saturating_sub(word_errors));
        }
        Ok(())
    }
}
