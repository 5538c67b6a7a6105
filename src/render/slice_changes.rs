//! The slices of a comparison.

use std::collections::{HashMap, HashSet};

use super::details::{self, NO_VALUE};
use super::figures::{change_interval, interval, interval_heading, percent};
use super::{Sheet, System, Table};
use crate::{Change, Difference, Slice, Verdict};

fn has_verdict(change: &Change) -> bool {
    matches!(change.verdict, Some(Verdict::Better | Verdict::Worse))
}

/// One column for each system, and for each slice a row of rates with its intervals below it.
pub(super) fn add_slices(
    field: &str,
    systems: &[System<'_>],
    differences: &[Difference],
    sheet: &mut Sheet,
) {
    let first = systems[0].report;
    let names = systems.iter().map(|system| system.name);
    let mut table = Table::new(2, [field, "Utterances"].into_iter().chain(names)).folding();
    let mut push = |labels: [&str; 2], cells: Vec<Option<String>>| {
        let cells: Vec<String> = cells.into_iter().map(Option::unwrap_or_default).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            table.push(labels.into_iter().chain(cells.iter().map(String::as_str)));
        }
    };
    // A system's own file may give it other values than the first has.
    let (mut slices, mut slice_changes) = (HashMap::new(), HashMap::new());
    for (index, system) in systems.iter().enumerate() {
        let own = system.slices(field);
        slices.extend(own.iter().map(|slice| ((&slice.value, index), slice)));
    }
    for difference in differences {
        let own = difference.slices.get(field).into_iter().flatten();
        slice_changes.extend(own.map(|slice| ((&slice.value, difference.system), &slice.change)));
    }
    for slice in distinct(field, systems) {
        let keys = (0..systems.len()).map(|index| (&slice.value, index));
        let own = keys.clone().map(|key| slices.get(&key));
        let changes = keys.map(|key| slice_changes.get(&key));
        let label = slice.value.as_deref().unwrap_or(NO_VALUE);
        let rates = own.clone().map(|own| Some(percent(own?.rate)));
        let sizes = own
            .clone()
            .map(|own| own.map_or(0, |own| own.counts.utterances));
        if sizes.clone().all(|size| size == slice.counts.utterances) {
            push(
                [label, &slice.counts.utterances.to_string()],
                rates.collect(),
            );
        } else {
            push([label, ""], rates.collect());
            let sizes = sizes.map(|size| Some(size.to_string()));
            push(["  utterances", ""], sizes.collect());
        }
        let intervals = own.map(|own| Some(interval(&own?.uncertainty)));
        push(
            [
                &format!("  {}", interval_heading(first.analysis.confidence)),
                "",
            ],
            intervals.collect(),
        );
        let changes = changes.map(|change| {
            let change = change?;
            let text = change_interval(change);
            if !has_verdict(change) {
                Some(text)
            } else if text.is_empty() {
                Some(format!("* {:+.2}", change.difference? * 100.0))
            } else {
                Some(format!("* {text}"))
            }
        });
        push(["  change", ""], changes.collect());
    }
    sheet.table(table);
    let slices = systems[0]
        .slices(field)
        .iter()
        .map(|slice| &slice.uncertainty);
    if slice_changes.values().any(|change| has_verdict(change)) {
        sheet.line("* marks a change that the paired test calls better or worse.");
    }
    details::add_methods(first, slices, sheet);
}

/// One row for each system, in this `order`, with its rate in each slice.
pub(super) fn add_slice_rates(
    field: &str,
    systems: &[System<'_>],
    order: &[usize],
    sheet: &mut Sheet,
) {
    let slices = distinct(field, systems);
    let labels = slices
        .iter()
        .map(|slice| slice.value.as_deref().unwrap_or(NO_VALUE));
    let mut table = Table::new(1, [field].into_iter().chain(labels)).folding();
    for system in order.iter().map(|&at| &systems[at]) {
        let own = system.slices(field).iter();
        let rates: HashMap<_, _> = own
            .map(|slice| (&slice.value, percent(slice.rate)))
            .collect();
        let cells = slices
            .iter()
            .map(|slice| rates.get(&slice.value).map_or("", |rate| rate));
        table.push([system.name].into_iter().chain(cells));
    }
    sheet.table(table);
}

/// A slice of each value that any system has, in order.
fn distinct<'a>(field: &str, systems: &[System<'a>]) -> Vec<&'a Slice> {
    let all = systems.iter().flat_map(|system| system.slices(field));
    let mut seen = HashSet::new();
    let mut distinct: Vec<_> = all.filter(|slice| seen.insert(&slice.value)).collect();
    if distinct.len() > systems[0].slices(field).len() {
        distinct.sort_by_key(|slice| natural_order(slice.value.as_deref()));
    }
    distinct
}

/// By the number that a value starts with, so that `6-10` is before `11-20`. No value comes last.
fn natural_order(value: Option<&str>) -> impl Ord {
    let digits = value.and_then(|value| value.split(|c: char| !c.is_ascii_digit()).next());
    let number = digits.and_then(|digits| digits.parse().ok());
    (value.is_none(), number.unwrap_or(u64::MAX), value)
}
