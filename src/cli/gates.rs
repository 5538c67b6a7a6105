//! Limits that fail a CI job.

use std::path::PathBuf;

use werscore::{Report, Stored, StoredReport, distinct_percentages};

use super::analysis::from_percent;
use super::failure::Failure;
use super::stored;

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

/// How a run ends whose gates `failed` so. A closed pipe must not turn a failure into a success.
pub fn outcome(failed: &[String], printed: std::io::Result<()>) -> Result<(), Failure> {
    match failed {
        [] => Ok(printed?),
        _ => Err(Failure::Gate(failed.join("; "))),
    }
}

impl Gates {
    pub fn are_set(&self) -> bool {
        self.max_wer.is_some() || self.baseline.is_some()
    }

    pub fn read_baseline(&self) -> Result<Option<Box<StoredReport>>, Failure> {
        let Some(path) = &self.baseline else {
            return Ok(None);
        };
        match stored::read(path)? {
            (Stored::Report(report), name) => Ok(Some(stored::named(*report, name))),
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
        baseline: Option<&StoredReport>,
    ) -> Result<Vec<String>, Failure> {
        let mut failed = Vec::new();
        let metric = &report.metric;
        match (report.rate, self.max_wer) {
            (Some(rate), Some(limit)) if rate > limit => {
                let [rate, limit] = distinct_percentages(rate, limit);
                failed.push(format!("{metric} {rate} is above --max-wer {limit}"));
            }
            (None, Some(_)) => {
                failed.push(format!("{metric} is undefined, so not within --max-wer"))
            }
            _ => {}
        }
        if let Some(baseline) = baseline {
            failed.extend(report.check_baseline(baseline)?);
        }
        Ok(failed)
    }
}
