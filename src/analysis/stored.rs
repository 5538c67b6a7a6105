//! Reports that an earlier run stored, perhaps with another version of werscore.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Analysis, MeetingOptions, Report, SCHEMA};
use crate::{Config, Context, Error, ErrorKind, Result, json};

/// What a stored JSON text turned out to hold.
#[derive(Debug)]
pub enum Stored {
    /// A config, or that of a stream's report, or that of a meeting's with its options.
    Config(Box<Config>, Option<MeetingOptions>),
    /// The report of one system.
    Report(Box<StoredReport>),
    /// The first system of a comparison. All have the same settings.
    Comparison(Box<StoredReport>),
}

/// The keys of a [`Report`] that repeating a run and gating on it need. Others are passed over.
#[derive(Clone, Debug, Deserialize)]
pub struct StoredReport {
    /// Its file, if it has one, for messages.
    #[serde(skip)]
    pub name: Option<String>,
    /// How text was scored.
    pub config: Config,
    /// What was asked for.
    pub analysis: Analysis,
    pub(super) signature: String,
    pub(super) metric: String,
    pub(super) rate: Option<f64>,
    pub(super) totals: Totals,
    test_set: String,
    #[serde(default)]
    keywords: BTreeMap<String, IgnoredAny>,
    version: String,
    rules: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Totals {
    utterances: u64,
    pub errors: u64,
}

/// The keys that tell the kinds of JSON text apart.
#[derive(Default, Deserialize)]
struct Kind {
    schema: Option<u32>,
    systems: Option<IgnoredAny>,
    sessions: Option<IgnoredAny>,
    stability: Option<IgnoredAny>,
}

/// What repeats the scoring of meetings or of a stream.
#[derive(Deserialize)]
struct Run {
    config: Config,
    options: Option<MeetingOptions>,
}

#[derive(Deserialize)]
struct Comparison {
    systems: Vec<StoredReport>,
}

#[cold]
pub(super) fn refusal(cause: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause.to_string())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(refusal)
}

impl Stored {
    /// Reads a config, or a report of any kind and of any schema up to [`SCHEMA`].
    pub fn from_json(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        json::check(text, "report", false)?;
        let kind: Kind = parse(text).unwrap_or_default();
        Ok(match (kind.schema, kind.systems) {
            (None, _) => Self::Config(Config::from_json(text)?.into(), None),
            (Some(schema), _) if schema > SCHEMA => {
                let cause = format!("a report of schema {schema} needs a newer werscore");
                return Err(refusal(cause));
            }
            (_, None) if kind.sessions.or(kind.stability).is_some() => {
                let Run { config, options } = parse(text)?;
                Self::Config(config.into(), options)
            }
            (_, None) => Self::Report(parse(text)?),
            (_, Some(_)) => {
                let first = parse::<Comparison>(text)?.systems.into_iter().next();
                Self::Comparison(first.ok_or_else(|| refusal("no systems"))?.into())
            }
        })
    }
}

impl From<&Report> for StoredReport {
    fn from(report: &Report) -> Self {
        let lists = report.keywords.keys();
        Self {
            name: None,
            config: report.config.clone(),
            analysis: report.analysis.clone(),
            signature: report.signature.clone(),
            metric: report.metric.to_owned(),
            rate: report.rate,
            totals: Totals {
                utterances: report.totals.utterances,
                errors: report.totals.errors(),
            },
            test_set: report.test_set.clone(),
            keywords: lists.map(|list| (list.clone(), IgnoredAny)).collect(),
            version: report.version.to_owned(),
            rules: report.rules.clone(),
        }
    }
}

impl StoredReport {
    /// Reads the report of one system, and refuses any other JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        match Stored::from_json(text) {
            Ok(Stored::Report(report)) => Ok(*report),
            // A text with no schema fails as a config, which is not what the caller asked for.
            Err(error) if error.kind() != ErrorKind::InvalidConfig => Err(error),
            _ => Err(refusal("not the JSON report of one system")),
        }
    }

    /// Whatever keeps `report` from being a repeat of this run.
    pub fn changes(&self, report: &Self) -> Vec<String> {
        let settings = self.changed_rules(report).or_else(|| {
            let (then, now) = (&self.signature, &report.signature);
            (then != now).then(|| format!("the signature was {then}, and is now {now}"))
        });
        let lost = (self.keywords.keys()).filter(|&list| !report.keywords.contains_key(list));
        let lost = lost
            .map(|list| format!("it scored the list \"{list}\"; pass `utterance_keywords` again"));
        let changes = settings.into_iter().chain(self.changed_test_set(report));
        changes.chain(lost).collect()
    }

    /// The rules whose versions differ in `report`, if the config is the same and there are any.
    pub(super) fn changed_rules(&self, report: &Self) -> Option<String> {
        // An earlier version may have spelled the same config otherwise, such as `arb` for `ar`.
        if *Context::new(self.config.clone()).ok()?.config() != report.config {
            return None;
        }
        let names: BTreeSet<&String> = self.rules.keys().chain(report.rules.keys()).collect();
        let changes = names.into_iter().filter_map(|name| {
            let [then, now] = [self.rules.get(name), report.rules.get(name)]
                .map(|version| version.map_or("none", String::as_str));
            (then != now).then(|| format!("{name} from {then} to {now}"))
        });
        let (changes, version) = (changes.collect::<Vec<_>>().join(", "), &self.version);
        (!changes.is_empty()).then(|| format!("rules changed since werscore {version}: {changes}"))
    }

    /// How the test set of `report` differs, if it does.
    pub(super) fn changed_test_set(&self, report: &Self) -> Option<String> {
        (self.test_set != report.test_set).then(|| {
            let (then, now) = (self.totals.utterances, report.totals.utterances);
            format!(
                "another test set: the ids or references differ ({then} utterances then, {now} now)"
            )
        })
    }
}
