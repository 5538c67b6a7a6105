//! Reports that an earlier run stored, perhaps with another version of werscore.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::provenance::changed_rules;
use super::{Comparison, Leaderboard, MeetingReport, Report, ReportKind, SCHEMA, StreamReport};
use crate::{Config, Context, Error, ErrorKind, Result, json};

/// What a stored JSON text turned out to hold.
#[derive(Debug)]
#[non_exhaustive]
pub enum Stored {
    /// A config.
    Config(Box<Config>),
    /// The report of one system.
    Report(Box<Report>),
    /// A comparison. It has a system at least, and all have the same settings.
    Comparison(Box<Comparison>),
    /// The report of a stream.
    Stream(Box<StreamReport>),
    /// The report on meetings.
    Meeting(Box<MeetingReport>),
    /// Systems by test sets.
    Leaderboard(Box<Leaderboard>),
}

/// A report that a later run is held against.
#[derive(Clone, Debug)]
pub struct StoredReport {
    /// Its file, if it has one, for messages.
    pub name: Option<String>,
    /// The report.
    pub report: Report,
}

/// The keys that tell the kinds of JSON text apart.
#[derive(Default, Deserialize)]
struct Signs {
    schema: Option<u32>,
    kind: Option<String>,
    systems: Option<IgnoredAny>,
    sessions: Option<IgnoredAny>,
    stability: Option<IgnoredAny>,
}

impl Signs {
    /// The first reports did not say their kind, but each kind has a key of its own.
    fn kind(&self) -> Result<ReportKind> {
        Ok(match &self.kind {
            Some(kind) => parse(&json::text(kind)?).map_err(|_| {
                refusal(format!("a report of kind {kind:?} needs a newer werscore"))
            })?,
            None if self.systems.is_some() => ReportKind::Comparison,
            None if self.sessions.is_some() => ReportKind::Meeting,
            None if self.stability.is_some() => ReportKind::Stream,
            None => ReportKind::Evaluation,
        })
    }
}

#[cold]
pub(super) fn refusal(cause: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause.to_string())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| match json::is_exhausted(&error) {
        true => Error::out_of_memory(),
        false => refusal(error),
    })
}

/// The JSON of `text`, and its kind if it is a report.
fn identify(text: &str) -> Result<(&str, Option<ReportKind>)> {
    let text = text.trim_start_matches('\u{feff}');
    json::check(text, "report", false)?;
    let signs: Signs = parse(text).unwrap_or_default();
    match signs.schema {
        None => Ok((text, None)),
        Some(..=SCHEMA) => Ok((text, Some(signs.kind()?))),
        Some(schema) => Err(refusal(format!(
            "a report of schema {schema} needs a newer werscore"
        ))),
    }
}

impl Stored {
    /// Reads a config, or a report of any schema up to [`SCHEMA`]. Keys that a later version added to
    /// a report are passed over, but not in its config or analysis, where they could change a score.
    pub fn from_json(text: &str) -> Result<Self> {
        let (text, kind) = identify(text)?;
        Ok(match kind {
            // An oracle's report holds no config, so it fails here as other JSON does.
            None | Some(ReportKind::Oracle) => Self::Config(Config::from_json(text)?.into()),
            Some(ReportKind::Evaluation) => Self::Report(parse(text)?),
            Some(ReportKind::Stream) => Self::Stream(parse(text)?),
            Some(ReportKind::Meeting) => Self::Meeting(parse(text)?),
            Some(ReportKind::Leaderboard) => Self::Leaderboard(parse(text)?),
            Some(ReportKind::Comparison) => match parse::<Box<Comparison>>(text)? {
                comparison if comparison.systems.is_empty() => return Err(refusal("no systems")),
                comparison => Self::Comparison(comparison),
            },
        })
    }

    /// How its text was scored.
    pub fn config(&self) -> &Config {
        match self {
            Self::Config(config) => config,
            Self::Report(report) => &report.config,
            Self::Comparison(comparison) => &comparison.systems[0].config,
            Self::Stream(report) => &report.config,
            Self::Meeting(report) => &report.config,
            Self::Leaderboard(board) => &board.config,
        }
    }
}

impl Report {
    /// Reads the report of one system, as [`Stored::from_json`] does, and refuses any other JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        match identify(text)? {
            (text, Some(ReportKind::Evaluation)) => parse(text),
            _ => Err(refusal("not the JSON report of one system")),
        }
    }

    /// The signature of each language. Rows that name none have the config's.
    fn language_signatures(&self) -> BTreeMap<Option<&str>, &str> {
        let own = (self.languages.iter()).map(|score| (score.lang.as_deref(), &*score.signature));
        let common = (self.config.lang.as_deref(), &*self.signature);
        own.chain(self.languages.is_empty().then_some(common))
            .collect()
    }
}

impl From<Report> for StoredReport {
    fn from(report: Report) -> Self {
        Self { name: None, report }
    }
}

impl Deref for StoredReport {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.report
    }
}

impl StoredReport {
    /// Whatever keeps `report` from being a repeat of this run.
    pub fn changes(&self, report: &Report) -> Vec<String> {
        let (then, now) = (&self.signature, &report.signature);
        let settings = self.changed_rules(report).or_else(|| match then == now {
            true => self.changed_languages(report),
            false => Some(format!("the signature was {then}, and is now {now}")),
        });
        let lost = (self.keywords.keys()).filter(|&list| !report.keywords.contains_key(list));
        let lost = lost
            .map(|list| format!("it scored the list \"{list}\"; pass `utterance_keywords` again"));
        let changes = settings.into_iter().chain(self.changed_test_set(report));
        changes.chain(lost).collect()
    }

    /// The rules whose versions differ in `report`, if the config is the same and there are any.
    pub(super) fn changed_rules(&self, report: &Report) -> Option<String> {
        // An earlier version may have spelled the same config otherwise, such as `arb` for `ar`.
        if *Context::new(self.config.try_clone().ok()?).ok()?.config() != report.config {
            return None;
        }
        let (changes, version) = (changed_rules(&self.rules, &report.rules)?, &self.version);
        Some(format!("rules changed since werscore {version}: {changes}"))
    }

    /// How the languages of `report`, which has the same signature, differ. That signature covers
    /// the rules of the config's own language alone.
    pub(super) fn changed_languages(&self, report: &Report) -> Option<String> {
        let (then, now) = (self.language_signatures(), report.language_signatures());
        then.keys().chain(now.keys()).find_map(|lang| {
            let name = lang.unwrap_or("(none)");
            match (then.get(lang), now.get(lang)) {
                (then, now) if then == now => None,
                (Some(then), Some(now)) => Some(format!(
                    "another signature for the language {name}, {then} against {now}"
                )),
                (Some(_), None) => Some(format!(
                    "other languages: {name} was scored then, and not now"
                )),
                (None, _) => Some(format!(
                    "other languages: {name} is scored now, and was not then"
                )),
            }
        })
    }

    /// How the test set of `report` differs, if it does.
    pub(super) fn changed_test_set(&self, report: &Report) -> Option<String> {
        (self.test_set != report.test_set).then(|| {
            let (then, now) = (self.totals.utterances, report.totals.utterances);
            format!(
                "another test set: the ids or references differ ({then} utterances then, {now} now)"
            )
        })
    }
}
