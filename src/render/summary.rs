//! One system's report, for people.

use super::figures::{interval, interval_heading, method, percent, rates, utterances};
use super::{Sheet, details, keywords};
use crate::{Measure, Metric, Report, Slice, Unpaired};

/// A recogniser's report, with what is known of where it came from.
#[derive(Clone, Copy)]
pub struct System<'a> {
    /// Shown only beside other systems, and on a page.
    pub name: &'a str,
    /// What was found.
    pub report: &'a Report,
    /// If it was read from files, what became of the ids that only one side has.
    pub unpaired: Option<Unpaired>,
    /// If it was read from files, their layout.
    pub layout: Option<&'a str>,
}

impl<'a> From<&'a Report> for System<'a> {
    fn from(report: &'a Report) -> Self {
        Self {
            name: "",
            report,
            unpaired: None,
            layout: None,
        }
    }
}

/// What the report's tokens are called.
fn tokens(report: &Report) -> &'static str {
    let names = [
        (Measure::Word, "words"),
        (Measure::Character, "characters"),
        (Measure::Morpheme, "morphemes"),
        (Measure::Punctuation, "marks"),
        (Measure::Case, "words matched"),
    ];
    let mut names = names.into_iter();
    let found = names.find(|(measure, _)| measure.name() == report.metric);
    found.map_or("tokens", |(_, name)| name)
}

/// The headline, the counts, the slices and the keywords. With `top`, also so much of each error list.
pub fn summary(system: &System<'_>, top: Option<usize>) -> Sheet {
    let (mut sheet, report) = (Sheet::default(), system.report);
    add_headline(report, &mut sheet);
    add_counts(system, &mut sheet);
    add_further_rates(report, &mut sheet);
    details::add_languages(report, &mut sheet);
    details::add_slices(report, &mut sheet);
    keywords::add_lists(report, top, &mut sheet);
    keywords::add_emptied_keywords(report, &mut sheet);
    if let Some((lists, top)) = report.errors.as_ref().zip(top.filter(|&top| top > 0)) {
        details::add_error_lists(lists, top, &mut sheet);
    }
    system.add_provenance(&mut sheet);
    sheet
}

fn add_headline(report: &Report, sheet: &mut Sheet) {
    sheet.line(format!("{} {}", report.metric, percent(report.rate)));
    let uncertainty = &report.uncertainty;
    if uncertainty.interval.is_some() {
        let (heading, range) = (
            interval_heading(report.analysis.confidence),
            interval(uncertainty),
        );
        sheet.line(format!("{heading} {range}, {}", method(uncertainty)));
    } else if report.analysis.draws > 0 {
        sheet.line(method(uncertainty));
    }
    if let Some(band) = &report.band {
        sheet.line(format!("As a rough guide: {band}"));
    }
    sheet.explain_excess(rates(report));
    sheet.gap();
}

fn add_counts(system: &System<'_>, sheet: &mut Sheet) {
    let (report, counts) = (system.report, &system.report.totals);
    let reference = format!("Reference {}", tokens(report));
    let always = [
        (reference.as_str(), counts.reference_length()),
        ("Hits", counts.hits),
        ("Substitutions", counts.substitutions),
        ("Deletions", counts.deletions),
        ("Insertions", counts.insertions),
        ("Utterances", counts.utterances),
        ("Utterances with errors", counts.wrong_utterances),
    ];
    let irregular = system
        .irregular()
        .into_iter()
        .filter(|&(_, count)| count > 0);
    let all = always.into_iter().chain(irregular);
    sheet.table(details::figures(all, &report.commonest_tags));
}

fn add_further_rates(report: &Report, sheet: &mut Sheet) {
    let others = [
        ("SER", Metric::Ser),
        ("WRR", Metric::Wrr),
        ("MER", Metric::Mer),
        ("WIL", Metric::Wil),
        ("WIP", Metric::Wip),
    ];
    let others = others.map(|(name, rate)| format!("{name} {}", percent(report.totals.rate(rate))));
    sheet.gap();
    sheet.line(others.join("  "));
    if let Some(mean) = report.mean_utterance_rate {
        sheet.line(format!(
            "Mean of the utterances' rates {}",
            percent(Some(mean))
        ));
    }
    if !report.analysis.weights.is_empty() {
        sheet.line(format!(
            "Weighted error rate {}",
            percent(report.weighted_error_rate)
        ));
    }
    if let Some(timing) = report.timing
        && let Some(factor) = timing.real_time_factor
    {
        sheet.line(format!(
            "Real-time factor {factor:.3} ({:.1} s for {:.1} s of audio in {})",
            timing.processing_seconds,
            timing.audio_seconds,
            utterances(timing.utterances)
        ));
    }
}

impl<'a> System<'a> {
    pub(super) fn slices(&self, field: &str) -> &'a [Slice] {
        self.report.slices.get(field).map_or(&[], |slices| slices)
    }

    /// The rows and tags that were not scored as they stood, by kind.
    pub(super) fn irregular(&self) -> [(&'static str, u64); 10] {
        let rows = self.report.rows;
        let skipped = if self.unpaired.is_none() {
            rows.skipped
        } else {
            0
        };
        let unpaired = self.unpaired.unwrap_or_default();
        [
            ("Missing, scored as empty", unpaired.scored_as_empty as u64),
            ("Skipped, only in REF", unpaired.skipped_references as u64),
            ("Skipped, only in HYP", unpaired.skipped_hypotheses as u64),
            ("Skipped", skipped),
            ("Repeats left out", rows.repeated),
            ("Empty references", rows.empty_references),
            ("Empty hypotheses", rows.empty_hypotheses),
            ("References emptied", rows.emptied_references),
            ("Hypotheses emptied", rows.emptied_hypotheses),
            ("Tags removed", self.report.tags_removed),
        ]
    }

    /// S, D and I.
    pub(super) fn errors_by_kind(&self) -> [String; 3] {
        let counts = self.report.totals;
        [counts.substitutions, counts.deletions, counts.insertions].map(|count| count.to_string())
    }

    /// The weighted rate and the real-time factor, each empty if there is none.
    pub(super) fn further_rates(&self) -> [String; 2] {
        let weighted = self
            .report
            .weighted_error_rate
            .map(|rate| percent(Some(rate)));
        let factor = self
            .report
            .timing
            .and_then(|timing| timing.real_time_factor);
        [weighted, factor.map(|factor| format!("{factor:.3}"))].map(Option::unwrap_or_default)
    }

    /// What a reader needs to repeat the run.
    pub(super) fn add_provenance(&self, sheet: &mut Sheet) {
        sheet.gap();
        for (key, value) in &self.report.analysis.notes {
            sheet.line(format!("Note, {key}: {value}"));
        }
        if let Some(layout) = self.layout {
            sheet.line(format!("Format: {layout}"));
        }
        sheet.line(format!("Test set: {}", self.report.test_set));
        sheet.line(format!("Signature: {}", self.report.signature));
    }
}

/// How many errors each step of the normaliser forgave.
#[cfg(feature = "files")]
pub fn explanation(steps: &[crate::corpus::Forgiven]) -> Sheet {
    let mut sheet = Sheet::default();
    let mut line = |[step, forgiven, errors, length, rate]: [&str; 5]| {
        sheet.line(format!(
            "{step:<12} {forgiven:>10} {errors:>10} {length:>10} {rate:>10}"
        ));
    };
    line(["Step", "Forgiven", "Errors", "Reference", "Rate"]);
    for step in steps {
        line([
            &step.step,
            &(step.forgiven).map_or_else(String::new, |count| count.to_string()),
            &step.errors.to_string(),
            &step.reference_length.to_string(),
            &percent(step.rate),
        ]);
    }
    sheet.gap();
    sheet
}
