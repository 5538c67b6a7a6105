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
    format: Format,
    unpaired: Unpaired,
    tags_removed: u64,
    #[serde(skip)]
    tokens: &'static str,
    #[serde(skip)]
    looks_segmented: bool,
}

impl<'a> Report<'a> {
    pub fn new(context: &'a Context, corpus: &Corpus<'_>, summary: &Summary) -> Self {
        let (metric, tokens) = match context.measure(&summary.census) {
            Measure::Word => ("WER", "words"),
            Measure::Character => ("CER", "characters"),
            Measure::Mixed => ("Mixed error rate", "tokens"),
        };
        Self {
            schema: SCHEMA,
            signature: context.signature(),
            config: context.config(),
            totals: summary.counts,
            metric,
            format: corpus.format,
            unpaired: corpus.unpaired,
            tags_removed: summary.census.tags,
            tokens,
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
        let rate = |metric| match counts.rate(metric) {
            Some(rate) => format!("{:.2}%", rate * 100.0),
            None => "undefined".to_owned(),
        };
        writeln!(out, "{} {}\n", self.metric, rate(Metric::ErrorRate))?;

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
        let format = match self.format {
            Format::Kaldi => "kaldi (the first word of each line is its id)",
            Format::Lines => "lines (no ids; paired by line number)",
        };
        writeln!(out, "Format: {format}")?;
        writeln!(out, "Signature: {}", self.signature)
    }
}
