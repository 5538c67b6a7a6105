//! The tables of keywords: each list's rates, and the terms that went wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::figures::{change_cells, interval, interval_heading, percent};
use super::ranking::{FEW, Ranking};
use super::{Sheet, Table};
use crate::{KeywordScores, KeywordTerm, Report, TextCount};

/// How many terms of a list are shown, unless asked.
const TERMS: usize = 10;
/// How many of the texts that a term was heard as.
const TEXTS: usize = 3;

fn headings(title: &str, report: &Report) -> Vec<String> {
    let rate = if report.metric == "CER" { "CER" } else { "WER" };
    let interval = interval_heading(report.analysis.confidence);
    let (biased, unbiased) = (format!("B-{rate}"), format!("U-{rate}"));
    let all = [
        title,
        "In reference",
        "Error rate",
        &interval,
        "Precision",
        "Recall",
        "F1",
        &biased,
        &unbiased,
    ];
    all.map(str::to_owned).into()
}

fn row(label: &str, scores: &KeywordScores) -> Vec<String> {
    let uncertainty = scores.uncertainty.as_ref();
    vec![
        label.to_owned(),
        scores.in_reference.to_string(),
        percent(scores.error_rate),
        uncertainty.map_or_else(String::new, |it| interval(&it.error_rate)),
        percent(scores.precision),
        percent(scores.recall),
        percent(scores.f1),
        percent(scores.biased.error_rate),
        percent(scores.unbiased.error_rate),
    ]
}

/// Such as `para set a mole (3), (nothing)`.
fn commonest<'a>(texts: impl Iterator<Item = &'a TextCount>) -> String {
    let mut counts = BTreeMap::<&str, u64>::new();
    for TextCount { text, count, .. } in texts {
        let sum = counts.entry(text).or_default();
        *sum = sum.saturating_add(*count);
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let shown = counts.into_iter().take(TEXTS).map(|(text, count)| {
        let text = if text.is_empty() { "(nothing)" } else { text };
        match count {
            1 => text.to_owned(),
            _ => format!("{text} ({count})"),
        }
    });
    shown.collect::<Vec<_>>().join(", ")
}

/// The lists of one system.
pub(super) fn add_lists(report: &Report, top: Option<usize>, sheet: &mut Sheet) {
    let mut rates = Table::new(1, headings("Keywords", report));
    for (name, scores) in &report.keywords {
        rates.push(row(name, scores));
    }
    sheet.table(rates);
    for (name, scores) in &report.keywords {
        let title = format!("Term of {name}");
        let mut table = Table::new(
            2,
            [&title, "Heard as", "In reference", "Misses", "False alarms"],
        );
        let wrong = scores
            .terms
            .iter()
            .filter(|term| term.misses > 0 || term.false_alarms > 0);
        for term in wrong.take(top.unwrap_or(TERMS)) {
            let labels = [term.term.clone(), commonest(term.heard_as.iter())];
            let counts = [term.in_reference, term.misses, term.false_alarms];
            table.push(
                labels
                    .into_iter()
                    .chain(counts.map(|count| count.to_string())),
            );
        }
        sheet.table(table);
    }
}

/// The lists of several systems, with the change in each one's error rate.
pub(super) fn add_compared_lists(ranking: &Ranking<'_>, top: Option<usize>, sheet: &mut Sheet) {
    let first = ranking.systems[0].report;
    for list in first.keywords.keys() {
        let mut headings = headings(&format!("Keywords: {list}"), first);
        headings.extend(["Change", "p", "Verdict"].map(str::to_owned));
        let mut table = Table::new(1, headings);
        for (system, &at) in ranking.systems().zip(&ranking.order) {
            let Some(scores) = system.report.keywords.get(list) else {
                continue;
            };
            let change = ranking.difference(at).and_then(|it| it.keywords.get(list));
            let change = change.map(|change| &change.error_rate);
            let [points, _, p, verdict] = change_cells(change, ranking.confidence());
            table.push(
                row(system.name, scores)
                    .into_iter()
                    .chain([points, p, verdict]),
            );
        }
        sheet.table(table);
        sheet.table(compared_terms(list, ranking, top.unwrap_or(TERMS)));
    }
}

/// The terms that all systems together missed most, with the misses of the best few.
fn compared_terms(list: &str, ranking: &Ranking<'_>, top: usize) -> Table {
    let mut terms = BTreeMap::<&str, Vec<(usize, &KeywordTerm)>>::new();
    for (place, system) in ranking.systems().enumerate() {
        let scores = system.report.keywords.get(list);
        for term in scores.iter().flat_map(|scores| &scores.terms) {
            terms.entry(&term.term).or_default().push((place, term));
        }
    }
    let misses = |each: &[(usize, &KeywordTerm)]| {
        each.iter().map(|it| u128::from(it.1.misses)).sum::<u128>()
    };
    let mut terms: Vec<_> = terms.into_iter().filter(|it| misses(&it.1) > 0).collect();
    terms.sort_by_cached_key(|it| Reverse(misses(&it.1)));

    let title = format!("Misses in {list}");
    let names = ranking.systems().take(FEW).map(|system| system.name);
    let headings = [&title, "Heard as", "In reference", "All systems"].into_iter();
    let mut table = Table::new(2, headings.chain(names.clone()));
    for (term, each) in terms.into_iter().take(top) {
        let heard = commonest(each.iter().flat_map(|it| &it.1.heard_as));
        let said = each.iter().map(|it| it.1.in_reference).max().unwrap_or(0);
        let own = |place| {
            each.iter()
                .find(|it| it.0 == place)
                .map_or(0, |it| it.1.misses)
        };
        let by_system = (0..names.clone().count()).map(|place| own(place).to_string());
        let cells = [
            term.to_owned(),
            heard,
            said.to_string(),
            misses(&each).to_string(),
        ];
        table.push(cells.into_iter().chain(by_system));
    }
    table
}

pub(super) fn add_emptied_keywords(report: &Report, sheet: &mut Sheet) {
    if !report.emptied_keywords.is_empty() {
        let keywords = report.emptied_keywords.join("  ");
        sheet.gap();
        sheet.line(format!(
            "Keywords that normalise to nothing, so never match: {keywords}"
        ));
    }
}
