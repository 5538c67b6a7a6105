//! A comparison, for people.

use super::columns::visible;
use super::figures::{percent, rates, utterances};
use super::keywords::{add_compared_lists, add_emptied_keywords};
use super::ranking::{FEW, Ranking};
use super::slice_changes::{add_slice_rates, add_slices};
use super::{Sheet, System, Table};
use crate::{Comparison, Difference, Mover};

/// How many of the words and utterances that changed are listed, unless asked.
const MOVERS: usize = 3;

/// The ranking of `systems`, which are those of `comparison`, and how they differ. With `top`, it
/// shows so much of each list.
///
/// # Panics
/// If there are no systems, or `comparison` speaks of one that is not there.
pub fn comparison(systems: &[System<'_>], comparison: &Comparison, top: Option<usize>) -> Sheet {
    let (mut sheet, ranking) = (Sheet::default(), Ranking::new(systems, comparison));
    let (first, differences) = (&systems[0], &comparison.differences);
    let (report, are_few) = (first.report, systems.len() <= FEW);
    sheet.line(format!(
        "{} on {}; changes are in points against {}",
        report.metric,
        utterances(report.totals.utterances),
        first.name
    ));
    ranking.add_to(&mut sheet);
    sheet.explain_excess(systems.iter().flat_map(|system| rates(system.report)));
    if are_few {
        add_counts(&ranking, &mut sheet);
    } else {
        add_irregular_ranges(systems, &mut sheet);
    }
    for field in report.slices.keys() {
        match are_few {
            true => add_slices(field, systems, differences, &mut sheet),
            false => add_slice_rates(field, systems, &ranking.order, &mut sheet),
        }
    }
    add_compared_lists(&ranking, top, &mut sheet);
    add_emptied_keywords(report, &mut sheet);
    for difference in differences.iter().filter(|_| are_few || top.is_some()) {
        let name = systems[difference.system].name;
        add_movers(name, difference, top.unwrap_or(MOVERS), &mut sheet);
    }
    first.add_provenance(&mut sheet);
    sheet
}

fn add_counts(ranking: &Ranking<'_>, sheet: &mut Sheet) {
    let headings = [
        "System",
        "Reference",
        "Substitutions",
        "Deletions",
        "Insertions",
        "Utterances' mean",
        "Weighted rate",
        "Real-time factor",
    ];
    let mut table = Table::new(1, headings);
    let mut irregular = Table::new(2, ["System", "Also", "Count"]);
    for system in ranking.systems() {
        let length = system.report.totals.reference_length();
        let mean = percent(system.report.mean_utterance_rate);
        let cells = [system.name.to_owned(), length.to_string()].into_iter();
        table.push(
            (cells.chain(system.errors_by_kind()).chain([mean])).chain(system.further_rates()),
        );
        for (label, count) in system
            .irregular()
            .into_iter()
            .filter(|&(_, count)| count > 0)
        {
            irregular.push([system.name, label, &count.to_string()]);
        }
    }
    sheet.table(table);
    sheet.table(irregular);
}

/// One row for each kind of row or tag that was not scored as it stood, however many systems have it.
fn add_irregular_ranges(systems: &[System<'_>], sheet: &mut Sheet) {
    let mut table = Table::new(2, ["Also", "Most in", "Systems", "Least", "Most"]);
    for (kind, (label, _)) in systems[0].irregular().into_iter().enumerate() {
        let each = systems
            .iter()
            .map(|system| (system.irregular()[kind].1, system.name));
        let mut each: Vec<_> = each.filter(|&(count, _)| count > 0).collect();
        each.sort_unstable();
        if let Some(((least, _), (most, name))) = each.first().zip(each.last()) {
            let is_everywhere = least == most && each.len() == systems.len();
            let figures = [each.len() as u64, *least, *most].map(|count| count.to_string());
            let labels = [label, if is_everywhere { "" } else { name }];
            table.push(labels.into_iter().chain(figures.iter().map(String::as_str)));
        }
    }
    sheet.table(table);
}

fn add_movers(name: &str, difference: &Difference, listed: usize, sheet: &mut Sheet) {
    let mut table = Table::new(3, [name, "Count", "Most changed (errors before > after)"]);
    let (words, utterances) = (&difference.words, &difference.utterances);
    for (label, count, movers) in [
        ("Words better", words.better, &words.most_improved),
        ("Words worse", words.worse, &words.most_regressed),
        (
            "Utterances better",
            utterances.better,
            &utterances.most_improved,
        ),
        (
            "Utterances worse",
            utterances.worse,
            &utterances.most_regressed,
        ),
    ] {
        let show = |mover: &Mover| {
            let name = visible(&mover.name);
            format!("{name} ({} > {})", mover.before, mover.after)
        };
        let movers: Vec<String> = movers.iter().take(listed).map(show).collect();
        if count > 0 {
            table.push([label, &count.to_string(), &movers.join(", ")]);
        }
    }
    sheet.table(table);
}
