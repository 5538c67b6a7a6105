//! A comparison, for people.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::iter::once;

use werscore::{Change, Difference, Mover, Verdict};

use super::details::{self, NO_VALUE};
use super::rates::{explain_excess, interval, interval_heading, method, percent, rates};
use super::summary::Named;
use super::table::Table;
use super::terminal;

/// Writes the comparison, with `listed` words and utterances of each kind.
pub fn write_text(
    systems: &[Named<'_>],
    differences: &[Difference],
    listed: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let first = &systems[0];
    let report = first.summary.report;
    writeln!(
        out,
        "{} on {} utterances; changes are in points against {}",
        report.metric,
        report.totals.utterances,
        terminal::escape(first.name)
    )?;
    write_overall(systems, differences, out)?;
    let reports = systems.iter().map(|system| system.summary.report);
    explain_excess(reports.flat_map(rates), out)?;
    write_counts(systems, out)?;
    for field in report.slices.keys() {
        write_slices(field, systems, differences, out)?;
    }
    for list in report.keywords.keys() {
        let title = format!("Keywords: {list}");
        let mut table = Table::new(1, details::keyword_headings(&title, report));
        for system in systems {
            if let Some(scores) = system.summary.report.keywords.get(list) {
                table.push(details::keyword_row(system.name, scores));
            }
        }
        table.write(out)?;
    }
    details::write_emptied_keywords(report, out)?;
    for difference in differences {
        write_movers(systems[difference.system].name, difference, listed, out)?;
    }
    first.summary.write_provenance(out)
}

/// The interval of a change, or nothing.
fn change_interval(change: &Change) -> String {
    change
        .uncertainty
        .interval
        .map_or_else(String::new, |interval| {
            let (low, high) = (interval.low * 100.0, interval.high * 100.0);
            format!("{low:+.2} to {high:+.2}")
        })
}

/// A p-value, with enough decimals to show on which side of `level` it lies.
fn p_value(p: f64, level: f64) -> String {
    if p < level.min(0.001) {
        return "<0.001".to_owned();
    }
    let is_clear = |text: &String| {
        let shown = text.parse().unwrap_or(p);
        shown == p || shown > 0.0 && 2.0 * (shown - p).abs() < (p - level).abs()
    };
    let mut texts = (3..17).map(|decimals| format!("{p:.decimals$}"));
    texts.find(is_clear).unwrap_or_else(|| p.to_string())
}

fn write_overall(
    systems: &[Named<'_>],
    differences: &[Difference],
    out: &mut impl Write,
) -> io::Result<()> {
    let first = systems[0].summary.report;
    let heading = &*interval_heading(first);
    let headings = [
        "System",
        &first.metric,
        heading,
        "Change",
        heading,
        "p",
        "Verdict",
    ];
    let mut table = Table::new(1, headings);
    let changes = differences.iter().map(|difference| {
        let change = &difference.overall;
        [
            change.difference.map(|by| format!("{:+.2}", by * 100.0)),
            Some(change_interval(change)),
            change
                .p_value
                .map(|p| p_value(p, 1.0 - first.analysis.confidence)),
            change.verdict.map(|verdict| verdict.name().to_owned()),
        ]
    });
    for (system, change) in systems.iter().zip(once(Default::default()).chain(changes)) {
        let report = system.summary.report;
        let own = [
            system.name.to_owned(),
            percent(report.rate),
            interval(&report.uncertainty),
        ];
        table.push(own.into_iter().chain(change.map(Option::unwrap_or_default)));
    }
    table.write(out)?;
    if first.uncertainty.interval.is_some() {
        writeln!(out, "Intervals {}.", method(&first.uncertainty))?;
    } else if first.analysis.draws > 0 {
        writeln!(out, "{}", method(&first.uncertainty))?;
    }
    Ok(())
}

fn write_counts(systems: &[Named<'_>], out: &mut impl Write) -> io::Result<()> {
    let headings = [
        "Reference",
        "Substitutions",
        "Deletions",
        "Insertions",
        "Weighted rate",
        "Real-time factor",
    ];
    let mut table = Table::new(1, once("System").chain(headings));
    let mut irregular = Table::new(2, ["System", "Also", "Count"]);
    for Named { name, summary } in systems {
        let (report, counts) = (summary.report, summary.report.totals);
        let weighted = report.weighted_error_rate.map(|rate| percent(Some(rate)));
        let factor = report.timing.and_then(|timing| timing.real_time_factor);
        table.push([
            *name,
            &counts.reference_length().to_string(),
            &counts.substitutions.to_string(),
            &counts.deletions.to_string(),
            &counts.insertions.to_string(),
            &weighted.unwrap_or_default(),
            &factor.map_or_else(String::new, |factor| format!("{factor:.3}")),
        ]);
        for (label, count) in summary.irregular() {
            irregular.push([*name, label, &count.to_string()]);
        }
    }
    table.write(out)?;
    irregular.write(out)
}

fn has_verdict(change: &Change) -> bool {
    matches!(change.verdict, Some(Verdict::Better | Verdict::Worse))
}

/// One column for each system, and for each slice a row of rates with its intervals below it.
fn write_slices(
    field: &str,
    systems: &[Named<'_>],
    differences: &[Difference],
    out: &mut impl Write,
) -> io::Result<()> {
    let first = systems[0].summary.report;
    let names = systems.iter().map(|system| system.name);
    let mut table = Table::new(2, [field, "Utterances"].into_iter().chain(names));
    let mut push = |labels: [&str; 2], cells: Vec<Option<String>>| {
        let cells: Vec<String> = cells.into_iter().map(Option::unwrap_or_default).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            table.push(labels.into_iter().chain(cells.iter().map(String::as_str)));
        }
    };
    // A system's own file may give it other values than the first has.
    let (mut slices, mut slice_changes) = (HashMap::new(), HashMap::new());
    for (index, system) in systems.iter().enumerate() {
        let own = &system.summary.report.slices[field];
        slices.extend(own.iter().map(|slice| ((&slice.value, index), slice)));
    }
    for difference in differences {
        let own = difference.slices.get(field).into_iter().flatten();
        slice_changes.extend(own.map(|slice| ((&slice.value, difference.system), &slice.change)));
    }
    let all = (systems.iter()).flat_map(|system| &system.summary.report.slices[field]);
    let mut seen = HashSet::new();
    let mut distinct: Vec<_> = all
        .clone()
        .filter(|slice| seen.insert(&slice.value))
        .collect();
    if distinct.len() > first.slices[field].len() {
        distinct.sort_by_key(|slice| natural_order(slice.value.as_deref()));
    }
    for slice in distinct {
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
            [&format!("  {}", interval_heading(first)), ""],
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
    table.write_folded(out)?;
    let slices = first.slices[field].iter().map(|slice| &slice.uncertainty);
    if slice_changes.values().any(|change| has_verdict(change)) {
        writeln!(
            out,
            "* marks a change that the paired test calls better or worse."
        )?;
    }
    details::write_methods(first, slices, out)
}

/// By the number that a value starts with, so that `6-10` is before `11-20`. No value comes last.
fn natural_order(value: Option<&str>) -> impl Ord {
    let digits = value.and_then(|value| value.split(|c: char| !c.is_ascii_digit()).next());
    let number = digits.and_then(|digits| digits.parse().ok());
    (value.is_none(), number.unwrap_or(u64::MAX), value)
}

fn write_movers(
    name: &str,
    difference: &Difference,
    listed: usize,
    out: &mut impl Write,
) -> io::Result<()> {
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
            let name = details::token(&mover.name);
            format!("{name} ({} > {})", mover.before, mover.after)
        };
        let movers: Vec<String> = movers.iter().take(listed).map(show).collect();
        if count > 0 {
            table.push([label, &count.to_string(), &movers.join(", ")]);
        }
    }
    table.write(out)
}

#[test]
fn a_printed_p_value_stays_on_its_side_of_the_level() {
    for (p, level, text) in [
        (0.125, 0.05, "0.125"),
        (0.03125, 0.05, "0.031"),
        (0.0504, 0.05, "0.0504"),
        (0.0496, 0.05, "0.0496"),
        (0.0009, 0.001, "<0.001"),
        (0.0012, 0.001, "0.0012"),
        (0.0004, 0.0001, "0.0004"),
    ] {
        assert_eq!(p_value(p, level), text);
    }
}
