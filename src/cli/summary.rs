//! One system's report, for people and as JSON.

use std::io::{self, Write};

use serde::Serialize;
use werscore::{Measure, Metric, Report};

use super::rates::{explain_excess, interval, interval_heading, method, percent, rates};
use super::table::Table;
use super::{details, terminal};
use werscore::corpus::{Corpus, Format, Unpaired};

/// The library's report, and how the files were read.
#[derive(Serialize)]
pub struct Summary<'a> {
    #[serde(flatten)]
    pub report: &'a Report,
    /// A saved state does not say.
    #[serde(flatten)]
    files: Option<Files>,
}

#[derive(Serialize)]
struct Files {
    format: Format,
    unpaired: Unpaired,
    #[serde(skip)]
    layout: String,
}

/// One system of a comparison.
#[derive(Serialize)]
pub struct Named<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub summary: Summary<'a>,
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

impl<'a> Summary<'a> {
    pub fn new(report: &'a Report, corpus: &Corpus) -> Self {
        let files = Some(Files {
            format: corpus.format(),
            unpaired: corpus.unpaired(),
            layout: corpus.description(),
        });
        Self { report, files }
    }

    pub fn of_states(report: &'a Report) -> Self {
        Self {
            report,
            files: None,
        }
    }

    /// Gives advice on standard error.
    pub fn advise(&self) {
        if self.report.looks_segmented {
            let advice = "text in a script without spaces was scored by character, but it looks \
                          already split into words; pass --unit word to score those";
            terminal::tell("note", advice);
        }
    }

    /// The rows and tags that were not scored as they stood, of the kinds that occur.
    pub fn irregular(&self) -> Vec<(&'static str, u64)> {
        let (rows, unpaired) = (
            self.report.rows,
            self.files.as_ref().map(|files| files.unpaired),
        );
        let skipped = if unpaired.is_none() { rows.skipped } else { 0 };
        let unpaired = unpaired.unwrap_or_default();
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
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .collect()
    }

    /// With `top`, it shows so much of each error list.
    pub fn write_text(&self, top: Option<usize>, out: &mut impl Write) -> io::Result<()> {
        let report = self.report;
        self.write_headline(out)?;
        self.write_counts(out)?;
        details::write_languages(report, out)?;
        details::write_slices(report, out)?;
        let mut keywords = Table::new(1, details::keyword_headings("Keywords", report));
        for (name, scores) in &report.keywords {
            keywords.push(details::keyword_row(name, scores));
        }
        keywords.write(out)?;
        details::write_emptied_keywords(report, out)?;
        if let Some((lists, top)) = report.errors.as_ref().zip(top.filter(|&top| top > 0)) {
            details::write_error_lists(lists, top, out)?;
        }
        self.write_provenance(out)
    }

    fn write_headline(&self, out: &mut impl Write) -> io::Result<()> {
        let report = self.report;
        writeln!(out, "{} {}", report.metric, percent(report.rate))?;
        let uncertainty = &report.uncertainty;
        if uncertainty.interval.is_some() {
            let (heading, range) = (interval_heading(report), interval(uncertainty));
            writeln!(out, "{heading} {range}, {}", method(uncertainty))?;
        } else if report.analysis.draws > 0 {
            writeln!(out, "{}", method(uncertainty))?;
        }
        if let Some(band) = &report.band {
            writeln!(out, "As a rough guide: {band}")?;
        }
        explain_excess(rates(report), out)?;
        writeln!(out)
    }

    fn write_counts(&self, out: &mut impl Write) -> io::Result<()> {
        let (report, counts) = (self.report, &self.report.totals);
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
        for (label, count) in always.into_iter().chain(self.irregular()) {
            writeln!(out, "{label:<24} {count:>10}")?;
        }

        details::write_tags(&report.commonest_tags, out)?;

        let others = [
            ("SER", Metric::Ser),
            ("WRR", Metric::Wrr),
            ("MER", Metric::Mer),
            ("WIL", Metric::Wil),
            ("WIP", Metric::Wip),
        ];
        let others = others.map(|(name, rate)| format!("{name} {}", percent(counts.rate(rate))));
        writeln!(out, "\n{}", others.join("  "))?;
        if !report.analysis.weights.is_empty() {
            let rate = percent(report.weighted_error_rate);
            writeln!(out, "Weighted error rate {rate}")?;
        }
        if let Some(timing) = report.timing
            && let Some(factor) = timing.real_time_factor
        {
            writeln!(
                out,
                "Real-time factor {factor:.3} ({:.1} s for {:.1} s of audio in {} utterances)",
                timing.processing_seconds, timing.audio_seconds, timing.utterances
            )?;
        }
        Ok(())
    }

    /// What a reader needs to repeat the run.
    pub fn write_provenance(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        for (key, value) in &self.report.analysis.notes {
            let note = format!("{key}: {value}");
            writeln!(out, "Note, {}", terminal::escape(&note))?;
        }
        if let Some(files) = &self.files {
            writeln!(out, "Format: {}", terminal::escape(&files.layout))?;
        }
        writeln!(out, "Test set: {}", self.report.test_set)?;
        writeln!(out, "Signature: {}", self.report.signature)
    }
}
