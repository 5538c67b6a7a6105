//! The systems of a comparison, best first.

use super::figures::{change_cells, interval, interval_heading, method, p_value, percent};
use super::{Sheet, System, Table};
use crate::{Comparison, Difference, Standing};

/// With more systems than this, each has one row in a table, and lists are shown only when asked for.
pub(super) const FEW: usize = 4;

pub(super) struct Ranking<'a> {
    pub systems: &'a [System<'a>],
    /// The indices of the systems. The first reports have no ranking, and keep their own order.
    pub order: Vec<usize>,
    comparison: &'a Comparison,
}

fn number(number: Option<usize>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

impl<'a> Ranking<'a> {
    pub(super) fn new(systems: &'a [System<'a>], comparison: &'a Comparison) -> Self {
        let order = match &comparison.ranking[..] {
            [] => (0..systems.len()).collect(),
            ranking => ranking.iter().map(|standing| standing.system).collect(),
        };
        Self {
            systems,
            order,
            comparison,
        }
    }

    pub(super) fn systems(&self) -> impl Iterator<Item = &'a System<'a>> + Clone {
        self.order.iter().map(|&at| &self.systems[at])
    }

    /// A system against the first.
    pub(super) fn difference(&self, system: usize) -> Option<&'a Difference> {
        self.comparison.differences.get(system.checked_sub(1)?)
    }

    pub(super) fn confidence(&self) -> f64 {
        self.systems[0].report.analysis.confidence
    }

    pub(super) fn add_to(&self, sheet: &mut Sheet) {
        sheet.table(self.table());
        if let Some(verdict) = self.verdict() {
            sheet.gap();
            sheet.line(verdict);
        }
        if self.systems.len() > 2 && self.standing(0).is_some_and(|best| best.tier.is_some()) {
            sheet.line("Each system is better than all in later tiers, by paired tests with Holm's correction.");
        }
        let first = self.systems[0].report;
        if first.uncertainty.interval.is_some() {
            sheet.line(format!("Intervals {}.", method(&first.uncertainty)));
        } else if first.analysis.draws > 0 {
            sheet.line(method(&first.uncertainty));
        }
    }

    fn standing(&self, place: usize) -> Option<&'a Standing> {
        self.comparison.ranking.get(place)
    }

    /// A few systems have their counts in a second table. Many have them here, in place of the
    /// details of their changes.
    fn table(&self) -> Table {
        let (metric, heading) = (
            &*self.systems[0].report.metric,
            &*interval_heading(self.confidence()),
        );
        let headings = ["Rank", "Tier", "System", metric, heading, "Could be"].into_iter();
        let are_few = self.systems.len() <= FEW;
        let more: &[&str] = match are_few {
            true => &["Change", heading, "p", "Verdict"],
            false => &["Change", "Verdict", "S", "D", "I", "Weighted", "RTF"],
        };
        let mut table = Table::new(3, headings.chain(more.iter().copied()));
        for (place, &at) in self.order.iter().enumerate() {
            let (system, standing) = (&self.systems[at], self.standing(place));
            let ranks = standing.and_then(|it| it.best_rank.zip(it.worst_rank));
            let mut row = vec![
                number(standing.map(|it| it.rank)),
                number(standing.and_then(|it| it.tier)),
                system.name.to_owned(),
                percent(system.report.rate),
                interval(&system.report.uncertainty),
                match ranks.filter(|(best, worst)| !are_few && best < worst) {
                    Some((best, worst)) => format!("{best} to {worst}"),
                    None => String::new(),
                },
            ];
            let change = self.difference(at).map(|difference| &difference.overall);
            let [points, range, p, verdict] = change_cells(change, self.confidence());
            if are_few {
                row.extend([points, range, p, verdict]);
            } else {
                row.extend([points, verdict].into_iter().chain(system.errors_by_kind()));
                row.extend(system.further_rates());
            }
            table.push(row);
        }
        table
    }

    /// The best against the runner-up.
    pub(super) fn verdict(&self) -> Option<String> {
        let (best, next) = (self.standing(0)?, self.standing(1)?);
        let (p, level) = (best.p_value?, 1.0 - self.confidence());
        let [name, other] = [best, next].map(|standing| self.systems[standing.system].name);
        let corrected = if self.systems.len() > 2 {
            "corrected "
        } else {
            ""
        };
        let test = format!("({corrected}p {})", p_value(p, level));
        Some(if best.tier < next.tier {
            format!("{name} is the best: it is better than {other} {test}.")
        } else if p <= level {
            format!(
                "{name} is better than {other} {test}, but cannot be told from another in its tier."
            )
        } else {
            format!("{name} cannot be told from {other} {test}.")
        })
    }
}
