//! Whether a report's rate is above that of a stored one.

use super::stored::{StoredReport, refusal};
use crate::{Report, Result};

impl Report {
    /// A sentence that says how the headline rate rose above that of `baseline`, by however little,
    /// or `None` if it did not. A baseline with another signature, test set or languages is an error.
    pub fn check_baseline(&self, baseline: &StoredReport) -> Result<Option<String>> {
        if let Some(cause) = baseline.why_incomparable(self) {
            let name = baseline.name.as_ref();
            let name = name.map_or_else(String::new, |name| format!(" {name}"));
            return Err(refusal(format!("the baseline{name} has {cause}")));
        }
        let name = baseline.name.as_deref().unwrap_or("the baseline");
        let (metric, errors, before) =
            (&self.metric, self.totals.errors(), baseline.totals.errors());
        Ok(match self.rate.zip(baseline.rate) {
            Some((now, then)) if now > then => {
                let [now, then] = distinct_percentages(now, then);
                Some(format!(
                    "{metric} {now} ({errors} errors) is above the {then} ({before}) of {name}"
                ))
            }
            // References with no token have no rate, but insertions still count.
            None if errors > before => Some(format!(
                "{errors} errors are more than the {before} of {name}"
            )),
            _ => None,
        })
    }
}

impl StoredReport {
    fn why_incomparable(&self, report: &Report) -> Option<String> {
        let (then, now) = (&self.signature, &report.signature);
        if then == now {
            return self.changed_test_set(report).or_else(|| {
                let change = self.changed_languages(report)?;
                Some(format!("{change}; score the baseline again"))
            });
        }
        let advice = match (self.changed_rules(report), &self.name) {
            (Some(rules), _) => format!("{rules}; score the baseline again"),
            (None, Some(name)) => format!("pass `config={name}` to use its settings"),
            (None, None) => "score with the `config` that it holds".to_owned(),
        };
        Some(format!("another signature, {then} against {now}; {advice}"))
    }
}

/// Two rates as percentages, with enough decimals to tell them apart.
#[doc(hidden)]
pub fn distinct_percentages(first: f64, second: f64) -> [String; 2] {
    let show = |digits: usize| [first, second].map(|rate| format!("{:.digits$}%", rate * 100.0));
    let distinct = (2..12).map(show).find(|[first, second]| first != second);
    distinct.unwrap_or_else(|| show(12))
}
