//! A leaderboard, for people.

use super::{Sheet, Table};
use crate::{Leaderboard, LeaderboardSystem};

/// Systems by test sets. Rates are in percent with no sign, so that a spreadsheet reads numbers.
pub fn leaderboard(board: &Leaderboard) -> Sheet {
    let mut sheet = Sheet::default();
    let first = board.sets.first().map(|set| &*set.metric);
    let metric = first.filter(|&first| board.sets.iter().all(|set| set.metric == first));
    let names: Vec<&str> = board.sets.iter().map(|set| &*set.name).collect();
    sheet.line(format!(
        "{} in percent on {}",
        metric.unwrap_or("Error rates"),
        names.join(", ")
    ));

    let sets = board.sets.iter().map(|set| match metric {
        Some(_) => set.name.clone(),
        None => format!("{} ({})", set.name, set.metric),
    });
    let headings = ["Rank", "System", "Average", "Real-time factor"].map(str::to_owned);
    let mut table = Table::new(2, headings.into_iter().chain(sets)).folding();
    for system in &board.systems {
        let own = [
            system
                .rank
                .map_or_else(String::new, |rank| rank.to_string()),
            system.name.clone(),
            system.average.map_or_else(|| "none".to_owned(), in_percent),
            (system.real_time_factor).map_or_else(String::new, three_digits),
        ];
        table.push(
            own.into_iter()
                .chain(names.iter().map(|set| cell(system, set))),
        );
    }
    sheet.table(table);
    sheet.gap();
    sheet.line("The average weighs each set the same.");
    if board.systems.iter().any(|system| system.average.is_none()) {
        sheet.line("A system that lacks a rate for any set has no average and no rank.");
    }
    sheet.explain_excess(
        board
            .systems
            .iter()
            .flat_map(|system| system.rates.values().copied()),
    );
    sheet.line(format!("Signature: {}", board.signature));
    sheet
}

fn in_percent(rate: f64) -> String {
    format!("{:.2}", rate * 100.0)
}

/// Recognisers differ in speed by thousands of times, so fixed decimals would not do.
fn three_digits(factor: f64) -> String {
    let decimals = (0..9).find(|&decimals| factor * 10_f64.powi(decimals) >= 100.0);
    format!("{factor:.*}", decimals.unwrap_or(9) as usize)
}

fn cell(system: &LeaderboardSystem, set: &str) -> String {
    match system.rates.get(set) {
        Some(&Some(rate)) => in_percent(rate),
        _ if system.totals.contains_key(set) => "undefined".to_owned(),
        _ => "missing".to_owned(),
    }
}
