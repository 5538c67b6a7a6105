//! The totals of a run, for people and as JSON.

use std::io::{self, Write};

use serde::Serialize;
use werscore::{Config, Context, Counts, Measure, Metric, Summary};

use super::terminal;
use crate::formats::{Corpus, Format, Unpaired};

/// The version of the JSON layout.
const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub struct Report<'a> {
    schema: u32,
    signature: &'a str,
    config: &'a Config,
    totals: Counts,
    metric: &'static str,
    /// The rate that `metric` names.
    rate: Option<f64>,
    format: Format,
    unpaired: Unpaired,
    tags_removed: u64,
    #[serde(skip)]
    tokens: &'static str,
    #[serde(skip)]
    looks_segmented: bool,
    #[serde(skip)]
    layout: String,
}

/// The rate that goes by the name of `measure`.
pub fn headline(measure: Measure, counts: &Counts) -> Option<f64> {
    counts.rate(match measure {
        Measure::Punctuation => Metric::Mer,
        _ => Metric::ErrorRate,
    })
}

pub fn percent(rate: Option<f64>) -> String {
    match rate {
        Some(rate) => format!("{:.2}%", rate * 100.0),
        None => "undefined".to_owned(),
    }
}

impl<'a> Report<'a> {
    pub fn new(context: &'a Context, corpus: &Corpus<'_>, summary: &Summary) -> Self {
        let measure = context.measure(&summary.census);
        let (metric, tokens) = match measure {
            Measure::Word => ("WER", "words"),
            Measure::Character => ("CER", "characters"),
            Measure::Mixed => ("Mixed error rate", "tokens"),
            Measure::Morpheme => ("Morpheme error rate", "morphemes"),
            Measure::Punctuation => ("Punctuation error rate", "marks"),
            Measure::Case => ("Case error rate", "words matched"),
        };
        Self {
            schema: SCHEMA,
            signature: context.signature(),
            config: context.config(),
            totals: summary.counts,
            metric,
            rate: headline(measure, &summary.counts),
            format: corpus.format,
            unpaired: corpus.unpaired,
            tags_removed: summary.census.tags,
            tokens,
            layout: corpus.description(),
            looks_segmented: summary.census.looks_segmented(),
        }
    }

    /// Gives advice on standard error.
    pub fn advise(&self) {
        if self.looks_segmented {
            let advice = "text in a script without spaces was scored by character, but it looks \
                          already split into words; pass --unit word to score those";
            terminal::tell("note", advice);
        }
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let counts = &self.totals;
        let rate = |metric| percent(counts.rate(metric));
        writeln!(out, "{} {}\n", self.metric, percent(self.rate))?;

        let reference = format!("Reference {}", self.tokens);
        let always = [
            (reference.as_str(), counts.reference_length()),
            ("Hits", counts.hits),
            ("Substitutions", counts.substitutions),
            ("Deletions", counts.deletions),
            ("Insertions", counts.insertions),
            ("Utterances", counts.utterances),
            ("Utterances with errors", counts.wrong_utterances),
        ];
        let unpaired = self.unpaired;
        let if_any = [
            ("Missing, scored as empty", unpaired.scored_as_empty as u64),
            ("Skipped, only in REF", unpaired.skipped_references as u64),
            ("Skipped, only in HYP", unpaired.skipped_hypotheses as u64),
            ("Tags removed", self.tags_removed),
        ];
        let present = if_any.into_iter().filter(|&(_, count)| count > 0);
        for (label, count) in always.into_iter().chain(present) {
            writeln!(out, "{label:<24} {count:>10}")?;
        }

        let others = [
            ("SER", Metric::Ser),
            ("WRR", Metric::Wrr),
            ("MER", Metric::Mer),
            ("WIL", Metric::Wil),
            ("WIP", Metric::Wip),
        ];
        let others = others.map(|(name, metric)| format!("{name} {}", rate(metric)));
        writeln!(out, "\n{}", others.join("  "))?;
        writeln!(out, "Format: {}", self.layout)?;
        writeln!(out, "Signature: {}", self.signature)
    }
}
