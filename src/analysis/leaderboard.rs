//! Systems by test sets, ranked by their average.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ranking::ranks;
use super::{Report, ReportKind, SCHEMA};
use crate::memory::{collect, map};
use crate::{Config, Counts, Error, ErrorKind, Result, json};

/// Several systems on several test sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Leaderboard {
    /// The version of the JSON layout.
    pub schema: u32,
    /// Always `leaderboard`.
    pub kind: ReportKind,
    /// Names the config and the versions of its rules.
    pub signature: String,
    /// How text was scored.
    pub config: Config,
    /// The version of werscore.
    pub version: String,
    /// In the order of their names.
    #[serde(deserialize_with = "json::list")]
    pub sets: Vec<LeaderboardSet>,
    /// Best first. Those that have no average come last.
    #[serde(deserialize_with = "json::list")]
    pub systems: Vec<LeaderboardSystem>,
    /// What the user should be told, though it did not stop the scoring.
    #[serde(deserialize_with = "json::list")]
    pub notes: Vec<String>,
}

/// One column of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LeaderboardSet {
    /// Its name.
    pub name: String,
    /// The name of its rate, such as `WER`.
    pub metric: String,
}

/// One row of a leaderboard. Its maps go by test set, and have null for one that it lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LeaderboardSystem {
    /// Its name.
    pub name: String,
    /// From 1, by the average. Equal averages share a rank, and without one there is no rank.
    pub rank: Option<usize>,
    /// The mean of its rates, each set weighing the same. There is none unless it has a rate for every set.
    pub average: Option<f64>,
    /// Processing time over audio time, if all its utterances in every set have both.
    pub real_time_factor: Option<f64>,
    /// The headline rate.
    pub rates: BTreeMap<String, Option<f64>>,
    /// The mean of the utterances' own rates.
    pub mean_utterance_rates: BTreeMap<String, Option<f64>>,
    /// The pooled counts, for the sets that it has.
    pub totals: BTreeMap<String, Counts>,
}

impl Leaderboard {
    /// Ranks `reports`, which go by system and then by test set, and must all have one signature.
    pub fn new(reports: &BTreeMap<String, BTreeMap<String, Report>>) -> Result<Self> {
        let refusal = |cause| Err(Error::new(ErrorKind::InvalidArgument, cause));
        let all = reports.values().flatten();
        let Some((_, first)) = all.clone().next() else {
            return refusal("a leaderboard takes one report or more");
        };
        let mut metrics = BTreeMap::new();
        for (set, report) in all {
            if report.signature != first.signature {
                return refusal("the reports of a leaderboard must have one signature");
            }
            metrics.entry(set).or_insert(&report.metric);
        }
        let sets = collect(metrics.into_iter().map(|(name, metric)| LeaderboardSet {
            name: name.clone(),
            metric: metric.clone(),
        }))?;
        let rows = collect(
            reports
                .iter()
                .map(|(name, own)| LeaderboardSystem::new(name, own, &sets)),
        )?;
        let averages = collect(rows.iter().map(|row| row.average))?;
        let systems = map(ranks(&averages)?, |(at, rank)| {
            Ok(LeaderboardSystem {
                rank: averages[at].and(Some(rank)),
                ..rows[at].clone()
            })
        })?;
        Ok(Self {
            schema: SCHEMA,
            kind: ReportKind::Leaderboard,
            signature: first.signature.clone(),
            config: first.config.try_clone()?,
            version: first.version.clone(),
            sets,
            systems,
            notes: Vec::new(),
        })
    }
}

impl LeaderboardSystem {
    fn new(name: &str, reports: &BTreeMap<String, Report>, sets: &[LeaderboardSet]) -> Self {
        let by_set = |figure: fn(&Report) -> Option<f64>| -> BTreeMap<_, _> {
            let cell =
                |set: &LeaderboardSet| (set.name.clone(), reports.get(&set.name).and_then(figure));
            sets.iter().map(cell).collect()
        };
        // A sum is `None` if any cell is, so a missing one is never averaged away.
        let sum = |figure| by_set(figure).into_values().sum::<Option<f64>>();
        let audio = sum(|report| Some(whole_timing(report)?.audio_seconds));
        let processing = sum(|report| Some(whole_timing(report)?.processing_seconds));
        let totals = reports
            .iter()
            .map(|(set, report)| (set.clone(), report.totals));
        Self {
            name: name.to_owned(),
            rank: None,
            average: sum(|report| report.rate).map(|sum| sum / sets.len() as f64),
            real_time_factor: (processing.zip(audio))
                .and_then(|(processing, audio)| (audio > 0.0).then(|| processing / audio)),
            rates: by_set(|report| report.rate),
            mean_utterance_rates: by_set(|report| report.mean_utterance_rate),
            totals: totals.collect(),
        }
    }
}

/// The report's timing, if it covers every utterance.
fn whole_timing(report: &Report) -> Option<super::Timing> {
    (report.timing).filter(|timing| timing.utterances == report.totals.utterances)
}
