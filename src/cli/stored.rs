//! Reports that an earlier run stored, perhaps with another version of werscore.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use werscore::{Analysis, Config, Context, MeetingOptions, Report, SCHEMA};

use super::failure::Failure;
use super::terminal;
use werscore::corpus::TextFile;

/// The keys that repeating a run and gating on it need. All others are passed over.
#[derive(Deserialize)]
pub struct Stored {
    /// The file, for messages.
    #[serde(skip)]
    pub name: String,
    pub signature: String,
    pub config: Config,
    pub analysis: Analysis,
    pub test_set: String,
    pub rate: Option<f64>,
    pub totals: Totals,
    #[serde(default)]
    keywords: BTreeMap<String, IgnoredAny>,
    version: String,
    rules: BTreeMap<String, String>,
}

#[derive(Deserialize)]
pub struct Totals {
    pub utterances: u64,
    pub errors: u64,
}

/// The keys that tell the kinds of JSON file apart.
#[derive(Default, Deserialize)]
struct Kind {
    schema: Option<u32>,
    systems: Option<IgnoredAny>,
    sessions: Option<IgnoredAny>,
    stability: Option<IgnoredAny>,
}

/// What repeats a run of `meeting` or `stream`.
#[derive(Deserialize)]
struct Run {
    config: Config,
    options: Option<MeetingOptions>,
}

#[derive(Deserialize)]
struct Comparison {
    systems: Vec<Stored>,
}

/// What a JSON file turned out to hold.
pub enum Contents {
    /// A config, or that of a stream's report, or that of a meeting's with its options.
    Config(Box<Config>, Option<MeetingOptions>),
    Report(Box<Stored>),
    /// The first system of a comparison. All have the same settings.
    Comparison(Box<Stored>),
}

pub fn read(path: &Path) -> Result<Contents, Failure> {
    let source = TextFile::read_unicode(path)?;
    parse(&source.name, source.text())
        .map_err(|cause| Failure::Message(format!("{}: {cause}", source.name)))
}

fn parse(name: &str, text: &str) -> Result<Contents, Box<dyn std::error::Error>> {
    let kind: Kind = serde_json::from_str(text).unwrap_or_default();
    let named = |stored| {
        let name = name.to_owned();
        Box::new(Stored { name, ..stored })
    };
    Ok(match (kind.schema, kind.systems) {
        (None, _) => Contents::Config(Config::from_json(text)?.into(), None),
        (Some(schema), _) if schema > SCHEMA => Err(format!(
            "a report of schema {schema} needs a newer werscore"
        ))?,
        (_, None) if kind.sessions.or(kind.stability).is_some() => {
            let Run { config, options } = serde_json::from_str(text)?;
            Contents::Config(config.into(), options)
        }
        (_, None) => Contents::Report(named(serde_json::from_str(text)?)),
        (_, Some(_)) => {
            let Comparison { systems } = serde_json::from_str(text)?;
            Contents::Comparison(named(systems.into_iter().next().ok_or("no systems")?))
        }
    })
}

impl Stored {
    /// The rules whose versions differ in `report`, if the config is the same and there are any.
    pub fn changed_rules(&self, report: &Report) -> Option<String> {
        // An earlier version may have spelled the same config otherwise, such as `arb` for `ar`.
        if *Context::new(self.config.clone()).ok()?.config() != report.config {
            return None;
        }
        let names = self.rules.keys().map(String::as_str);
        let names: BTreeSet<&str> = names.chain(report.rules.keys().copied()).collect();
        let changes = names.into_iter().filter_map(|name| {
            let [then, now] = [self.rules.get(name), report.rules.get(name)]
                .map(|version| version.map_or("none", String::as_str));
            (then != now).then(|| format!("{name} from {then} to {now}"))
        });
        let (changes, version) = (changes.collect::<Vec<_>>().join(", "), &self.version);
        (!changes.is_empty()).then(|| format!("rules changed since werscore {version}: {changes}"))
    }

    /// How the test set of `report` differs, if it does.
    pub fn changed_test_set(&self, report: &Report) -> Option<String> {
        (self.test_set != report.test_set).then(|| {
            let (then, now) = (self.totals.utterances, report.totals.utterances);
            format!(
                "another test set: the ids or references differ ({then} utterances then, {now} now)"
            )
        })
    }

    /// Warns of whatever keeps `report` from being a repeat of this run.
    pub fn warn_of_changes(&self, report: &Report) {
        let settings = self.changed_rules(report).or_else(|| {
            let (then, now) = (&self.signature, &report.signature);
            (then != now).then(|| format!("the signature was {then}, and is now {now}"))
        });
        let lost = (self.keywords.keys()).filter(|&list| !report.keywords.contains_key(list));
        let lost = lost
            .map(|list| format!("it scored the list \"{list}\"; pass --utterance-keywords again"));
        for change in settings
            .into_iter()
            .chain(self.changed_test_set(report))
            .chain(lost)
        {
            terminal::tell("warning", &format!("{}: {change}", self.name));
        }
    }
}
