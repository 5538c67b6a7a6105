//! Limits that fail a CI job.

use std::path::PathBuf;

use werscore::Report;

use super::analysis::from_percent;
use super::failure::Failure;
use super::stored::{self, Contents, Stored};

#[derive(clap::Args)]
#[command(next_help_heading = "Gates, which exit with 1 when they fail")]
pub struct Gates {
    /// Fail if the headline rate is above this, such as 12.5%
    #[arg(long, value_name = "PERCENT", value_parser = limit)]
    max_wer: Option<f64>,
    /// Fail if the headline rate is above that of this stored report
    #[arg(long, value_name = "REPORT")]
    pub baseline: Option<PathBuf>,
}

fn limit(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%');
    let limit = from_percent(number.unwrap_or(text))
        .filter(|&limit| limit >= 0.0 && limit.is_finite())
        .ok_or("expected a percentage, such as 12.5%")?;
    if number.is_none() && limit > 0.0 && limit <= 0.01 {
        let as_fraction = (limit * 1e12).round() / 1e8;
        return Err(format!(
            "this could be a fraction or a percentage; write {as_fraction}% or {text}%"
        ));
    }
    Ok(limit)
}

impl Gates {
    pub fn read_baseline(&self) -> Result<Option<Box<Stored>>, Failure> {
        let Some(path) = &self.baseline else {
            return Ok(None);
        };
        match stored::read(path)? {
            Contents::Report(stored) => Ok(Some(stored)),
            _ => Err(Failure::Message(format!(
                "{}: not the report of one system; make one with score --report",
                path.display()
            ))),
        }
    }

    /// Why each gate that fails does. A baseline that cannot be compared is an error.
    pub fn check(
        &self,
        report: &Report,
        baseline: Option<&Stored>,
    ) -> Result<Vec<String>, Failure> {
        let mut failed = Vec::new();
        let metric = report.metric;
        match (report.rate, self.max_wer) {
            (Some(rate), Some(limit)) if rate > limit => {
                let [rate, limit] = apart(rate, limit);
                failed.push(format!("{metric} {rate} is above --max-wer {limit}"));
            }
            (None, Some(_)) => {
                failed.push(format!("{metric} is undefined, so not within --max-wer"))
            }
            _ => {}
        }
        if let Some(baseline) = baseline {
            refuse_incomparable(baseline, report)?;
            let (name, errors) = (&baseline.name, report.totals.errors());
            let before = baseline.totals.errors;
            match report.rate.zip(baseline.rate) {
                Some((now, then)) if now > then => {
                    let [now, then] = apart(now, then);
                    failed.push(format!(
                        "{metric} {now} ({errors} errors) is above the {then} ({before}) of {name}"
                    ));
                }
                None if errors > before => {
                    failed.push(format!(
                        "{errors} errors are more than the {before} of {name}"
                    ));
                }
                _ => {}
            }
        }
        Ok(failed)
    }
}

fn refuse_incomparable(baseline: &Stored, report: &Report) -> Result<(), Failure> {
    let (name, then, now) = (&baseline.name, &baseline.signature, &report.signature);
    let signature = (then != now).then(|| {
        let advice = match baseline.changed_rules(report) {
            Some(rules) => format!("{rules}; score the baseline again"),
            None => format!("pass --config {name} to use its settings"),
        };
        format!("another signature, {then} against {now}; {advice}")
    });
    match signature.or_else(|| baseline.changed_test_set(report)) {
        Some(cause) => Err(Failure::Message(format!("the baseline {name} has {cause}"))),
        None => Ok(()),
    }
}

/// Two rates as percentages, with enough decimals to tell them apart.
fn apart(first: f64, second: f64) -> [String; 2] {
    let show = |digits: usize| [first, second].map(|rate| format!("{:.digits$}%", rate * 100.0));
    let distinct = (2..12).map(show).find(|[first, second]| first != second);
    distinct.unwrap_or_else(|| show(12))
}
