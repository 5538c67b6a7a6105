//! The report on meetings, for people.

use super::details::figures;
use super::figures::{interval, interval_heading, method};
use super::sheet::Part;
use super::{Sheet, Table, percent};
use crate::{Analysis, Counts, MeetingReport, Metric, MissingSessions, SpeakerPair};

/// The rate over all sessions, and each session's pairs of speakers.
pub fn meeting(report: &MeetingReport) -> Sheet {
    let (mut sheet, totals, speakers) = (Sheet::default(), &report.totals, &report.speakers);
    let collar = (report.options.collar).map(|collar| format!(" with a collar of {collar} s"));
    sheet.line(format!(
        "{} {}{}",
        report.metric,
        percent(report.rate),
        collar.unwrap_or_default()
    ));
    match &report.uncertainty {
        Some(it) if it.interval.is_some() => {
            let heading = interval_heading(Analysis::default().confidence);
            sheet.line(format!("{heading} {}, {}", interval(it), method(it)));
        }
        Some(it) => sheet.line(method(it)),
        None => {}
    }
    if report.speaker_error_share.is_some() {
        let share = percent(report.speaker_error_share);
        sheet.line(format!("{share} of the errors come from wrong speakers"));
    }
    sheet.gap();
    let without_hypothesis = match report.options.missing {
        MissingSessions::Skip => "Skipped, only in REF",
        _ => "Missing, scored as empty",
    };
    let regular = [
        ("Sessions", totals.utterances),
        ("Reference tokens", totals.reference_length()),
        ("Errors", totals.errors()),
        ("Substitutions", totals.substitutions),
        ("Deletions", totals.deletions),
        ("Insertions", totals.insertions),
        ("Reference speakers", speakers.scored),
    ];
    let unpaired = [
        ("Missed speakers", speakers.missed),
        ("False-alarm speakers", speakers.false_alarms),
    ];
    let unpaired = unpaired
        .into_iter()
        .filter(|_| !report.options.metric.has_streams());
    let irregular = [
        (without_hypothesis, report.without_hypothesis.len() as u64),
        (
            "Skipped, only in HYP",
            report.without_reference.len() as u64,
        ),
        ("Tags removed", report.tags_removed),
    ];
    let irregular = irregular.into_iter().filter(|&(_, count)| count > 0);
    sheet.table(figures(
        regular.into_iter().chain(unpaired).chain(irregular),
        &report.commonest_tags,
    ));
    sheet.table(pairing(report));
    let pairs = report.sessions.iter().flat_map(|session| &session.pairs);
    let sessions = report.sessions.iter().map(|session| session.counts);
    let shown = sessions.chain(pairs.map(|pair| pair.counts));
    let rates = shown.map(|counts| counts.rate(Metric::ErrorRate));
    sheet.explain_excess(rates.chain([report.rate]));
    sheet.gap();
    for session in &report.sessions {
        for pair in session.pairs.iter().filter(|it| !it.alignment.is_empty()) {
            let [reference, hypothesis] = names(report, pair);
            let id = &session.session_id;
            sheet.line(match reference {
                "" => format!("{id}: {hypothesis}"),
                _ => format!("{id}: {reference} as {hypothesis}"),
            });
            sheet.parts.push(Part::Alignment(pair.alignment.clone()));
            sheet.gap();
        }
    }
    sheet.line(format!("Signature: {}", report.signature));
    sheet
}

fn pairing(report: &MeetingReport) -> Table {
    let headings = [
        "Session",
        "Reference",
        "Hypothesis",
        "N",
        "S",
        "D",
        "I",
        "Rate",
    ];
    let mut table = Table::new(3, headings);
    let mut push = |labels: [&str; 3], c: Counts| {
        let counts = [
            c.reference_length(),
            c.substitutions,
            c.deletions,
            c.insertions,
        ];
        let rate = c.rate(Metric::ErrorRate).map(|rate| percent(Some(rate)));
        let cells = labels.map(str::to_owned).into_iter();
        let cells = cells.chain(counts.map(|count| count.to_string()));
        table.push(cells.chain([rate.unwrap_or_default()]));
    };
    for session in &report.sessions {
        push([&session.session_id, "", ""], session.counts);
        for pair in &session.pairs {
            let [reference, hypothesis] = names(report, pair);
            push(["", reference, hypothesis], pair.counts);
        }
    }
    table
}

/// A stream stands for no one speaker.
fn names<'a>(report: &MeetingReport, pair: &'a SpeakerPair) -> [&'a str; 2] {
    let nobody = if report.options.metric.has_streams() {
        ""
    } else {
        "(none)"
    };
    [
        pair.reference.as_deref().unwrap_or(nobody),
        pair.hypothesis.as_deref().unwrap_or("(none)"),
    ]
}
