//! Meetings: cpWER (Watanabe et al., 2020) and tcpWER (von Neumann et al., 2023), and ORC-WER
//! and tcORC-WER, as meeteval defines them.
//!
//! Segments are grouped by session and speaker ([`grouping`]) and become tokens with times
//! ([`speech`], [`word_times`]). Each [`session`] then looks for its cheapest [`assignment`],
//! by the convention's [`preference`]. For the last two metrics, [`combination`] first gives the
//! reference's segments new speakers.

mod alignment;
mod assignment;
mod combination;
mod grouping;
mod options;
mod preference;
mod report;
mod segment;
mod session;
mod speaker_errors;
mod speech;
mod tasks;
mod word_times;

use self::grouping::{Group, Sessions};
pub use self::options::{MeetingMetric, MeetingOptions, MissingSessions};
pub use self::report::{MeetingReport, SessionReport, SpeakerCounts, SpeakerPair, TokenEdit};
pub use self::segment::Segment;
use self::session::Session;
use self::tasks::Tasks;
use super::removed_tags::TagTally;
use super::statistics::{Block, BlockBuilder};
use crate::memory::{Grow, collect, map};
use crate::{Analysis, Census, Context, Job, Result, SCHEMA};

/// The most speakers on one side of one session.
pub const MAX_SPEAKERS: usize = 1000;

/// After this many rounds of aligning only the pairs that look best, all the rest are aligned, so
/// that the assignment is solved a bounded number of times.
const THRIFTY_ROUNDS: usize = 8;
/// Sessions are scored together until they have this many couples of speakers, whose costs would
/// otherwise take far more memory than their text.
const WAVE_COUPLES: usize = 1 << 20;

impl Context {
    /// Scores every session under the pairing of speakers that has the fewest errors.
    ///
    /// An error that lies in one segment gives its side, and its index as the item.
    pub fn score_meetings(
        &self,
        reference: &[Segment],
        hypothesis: &[Segment],
        options: &MeetingOptions,
        job: Option<&Job>,
    ) -> Result<MeetingReport> {
        let options = options.resolve(self.config())?;
        let sessions = Sessions::new([reference, hypothesis], &options)?;
        let mut tasks = Tasks::new(self, job);
        let (mut census, mut reports) = (Census::default(), Vec::new());
        let mut rest = &sessions.scored[..];
        while !rest.is_empty() {
            let mut couples = 0;
            let last = rest.iter().position(|group| {
                couples += group.couples();
                couples >= WAVE_COUPLES
            });
            let wave;
            (wave, rest) = rest.split_at(last.map_or(rest.len(), |last| last + 1));
            reports.try_extend(self.score_wave(wave, &options, &mut census, &mut tasks)?)?;
        }
        tasks.finish()?;
        let mut tags = TagTally::default();
        for segment in reference
            .iter()
            .chain(hypothesis)
            .filter(|_| census.tags > 0)
        {
            tags.note(&segment.words)?;
        }
        let report = self.meeting_report(reports, census, sessions, options, job)?;
        Ok(MeetingReport {
            commonest_tags: tags.commonest()?,
            ..report
        })
    }

    fn score_wave(
        &self,
        groups: &[Group],
        options: &MeetingOptions,
        census: &mut Census,
        tasks: &mut Tasks,
    ) -> Result<Vec<SessionReport>> {
        if !options.metric.has_streams() {
            let mut reports = self.pair_speakers(groups, options, census, tasks)?;
            self.count_speaker_errors(groups, &mut reports, options.collar, tasks)?;
            return Ok(reports);
        }
        let combined = tasks.run(groups, combination::weight, |group, scratch, watch| {
            combination::find(self, group, options.collar, scratch, watch)
        })?;
        let mut reports = self.pair_speakers(&combined, options, census, tasks)?;
        for ((report, group), combined) in reports.iter_mut().zip(groups).zip(&combined) {
            combination::restate(report, group, combined)?;
        }
        Ok(reports)
    }

    /// The report of each of `groups` under its best pairing.
    fn pair_speakers(
        &self,
        groups: &[Group],
        options: &MeetingOptions,
        census: &mut Census,
        tasks: &mut Tasks,
    ) -> Result<Vec<SessionReport>> {
        let sessions = self.settle(groups, options.collar, tasks)?;
        sessions
            .iter()
            .for_each(|session| *census += session.census);
        let mut reports = map(&sessions, Session::report)?;
        if options.alignments {
            let each = sessions.iter().zip(&reports);
            let pairs = collect(
                each.flat_map(|(session, it)| it.pairs.iter().map(move |pair| (session, pair))),
            )?;
            let alignments = tasks.run(
                &pairs,
                |(_, pair)| 1 + (pair.counts.hits + pair.counts.errors()) as usize * session::TOKEN,
                |(session, pair), scratch, watch| {
                    session.align(self, pair, options.collar, scratch, watch)
                },
            )?;
            let pairs = reports.iter_mut().flat_map(|report| &mut report.pairs);
            pairs
                .zip(alignments)
                .for_each(|(pair, alignment)| pair.alignment = alignment);
        }
        Ok(reports)
    }

    /// Finds the best pairing of each of `groups`.
    fn settle<'a>(
        &self,
        groups: &'a [Group<'a>],
        collar: Option<f64>,
        tasks: &mut Tasks,
    ) -> Result<Vec<Session<'a>>> {
        let mut scored = tasks.run(groups, Group::weight, |group, scratch, watch| {
            Session::new(self, group, collar, scratch, watch)
        })?;
        for round in 0.. {
            let thrifty = round < THRIFTY_ROUNDS;
            let wanted = tasks.run(&scored, Session::weight, |session, _, watch| {
                session.advance(thrifty, watch)
            })?;
            let mut pairs = Vec::new();
            for (at, (session, step)) in scored.iter_mut().zip(wanted).enumerate() {
                let wanted = session.follow(step);
                pairs.try_reserve(wanted.len())?;
                pairs.extend(wanted.into_iter().map(|pair| (at, pair)));
            }
            if pairs.is_empty() {
                break;
            }
            let counts = tasks.run(
                &pairs,
                |&(at, pair)| scored[at].pair_weight(pair),
                |&(at, pair), scratch, watch| scored[at].count(self, pair, scratch, watch),
            )?;
            for ((at, pair), counts) in pairs.into_iter().zip(counts) {
                scored[at].learn(pair, counts)?;
            }
        }
        if self.has_readings() {
            let sessions = scored.iter().enumerate();
            let pairs =
                collect(sessions.flat_map(|(at, session)| {
                    session.couples().iter().map(move |&pair| (at, pair))
                }))?;
            let counts = tasks.run(
                &pairs,
                |&(at, pair)| scored[at].pair_weight(pair),
                |&(at, pair), scratch, watch| {
                    scored[at].count_with_readings(self, pair, collar, scratch, watch)
                },
            )?;
            for ((at, pair), counts) in pairs.into_iter().zip(counts) {
                scored[at].learn(pair, counts)?;
            }
        }
        Ok(scored)
    }

    fn meeting_report(
        &self,
        sessions: Vec<SessionReport>,
        census: Census,
        groups: Sessions,
        options: MeetingOptions,
        job: Option<&Job>,
    ) -> Result<MeetingReport> {
        let mut speakers = SpeakerCounts::default();
        sessions
            .iter()
            .for_each(|session| speakers += session.speakers);
        let totals: crate::Counts = sessions.iter().map(|session| session.counts).sum();
        let measure = self.measure(&census);
        let mut blocks = BlockBuilder::new(false);
        for session in &sessions {
            blocks.add(Block::new(measure.terms(&session.counts), [0; 2]), 1, None)?;
        }
        let resampling = Analysis::default().resampling();
        let uncertainty = blocks
            .finish()
            .uncertainty("session", &resampling, self, job)?;
        let speaker_errors: Option<u64> = sessions.iter().map(|it| it.speaker_errors).sum();
        Ok(MeetingReport {
            schema: SCHEMA,
            kind: crate::ReportKind::Meeting,
            signature: format!("{}/{}", self.signature(), options.label()),
            config: self.config().try_clone()?,
            metric: options.metric.name(measure),
            options,
            rate: measure.rate(&totals),
            uncertainty: Some(uncertainty),
            speaker_error_share: speaker_errors
                .filter(|_| totals.errors() > 0)
                .map(|count| count as f64 / totals.errors() as f64),
            totals,
            speakers,
            version: env!("CARGO_PKG_VERSION").into(),
            tags_removed: census.tags,
            commonest_tags: Vec::new(),
            without_hypothesis: groups.without_hypothesis,
            without_reference: groups.without_reference,
            sessions,
        })
    }
}
