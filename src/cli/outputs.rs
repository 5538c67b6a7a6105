//! The options that say where results go, and writing the files among them.

use std::path::{Path, PathBuf};

use serde::Serialize;
use werscore::render::Page;
use werscore::{Context, Counts, Evaluation};

use super::destination::{self, Destination};
use super::failure::Failure;
use super::progress;
use super::utterances::{self, TableFormat};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Outputs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Store the JSON report in a file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write each utterance's counts and texts to a .csv, .tsv or .jsonl file
    #[arg(long, value_name = "FILE")]
    utterances: Option<PathBuf>,
    /// Write one self-contained page, with charts and alignments
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The name of the test set on that page [default: that of REF]
    #[arg(long, value_name = "NAME", requires = "html")]
    pub title: Option<String>,
}

/// The files to write, checked before any work is done.
pub struct Files {
    report: Option<Destination>,
    utterances: Option<(Destination, TableFormat)>,
    html: Option<Destination>,
    state: Option<Destination>,
}

impl Outputs {
    /// Whether any output holds the error lists without being asked.
    pub fn are_full(&self) -> bool {
        self.json || self.report.is_some() || self.html.is_some()
    }

    /// Those of these options, and that of `--save-state` where a subcommand has it.
    pub fn files(&self, inputs: &[&Path], state: &Option<PathBuf>) -> Result<Files, Failure> {
        let names = [&self.report, &self.utterances, &self.html, state];
        let [report, utterances, html, state] = destination::check(names, inputs)?;
        let layout = self
            .utterances
            .as_deref()
            .map(TableFormat::of)
            .transpose()?;
        Ok(Files {
            report,
            utterances: utterances.zip(layout),
            html,
            state,
        })
    }
}

impl Files {
    /// Room for the counts of each of `rows`, if a file needs them.
    pub fn room_for_counts(&self, rows: usize) -> Option<Vec<Counts>> {
        let needed = self.utterances.is_some();
        needed.then(|| vec![Counts::default(); rows])
    }

    /// Writes every file before it replaces any. `each` holds the filled room of each system.
    pub fn write(
        &self,
        document: &impl Serialize,
        context: &Context,
        results: &Page<'_>,
        each: &[Vec<Counts>],
        evaluation: Option<&Evaluation>,
    ) -> Result<(), Failure> {
        let mut drafts = Vec::new();
        if let Some(file) = &self.report {
            drafts.push(file.draft_json(document)?);
        }
        if let Some((file, layout)) = &self.utterances {
            drafts.push(file.draft(|out| utterances::write(out, *layout, context, results, each))?);
        }
        if let Some(file) = &self.html {
            let bytes = results.corpora.iter().map(|corpus| corpus.size()).sum();
            let page = progress::show("Aligning", bytes, |job| results.html(context, job))?;
            drafts.push(file.draft_bytes(page)?);
        }
        if let Some((file, evaluation)) = self.state.as_ref().zip(evaluation) {
            drafts.push(file.draft_bytes(evaluation.save()?)?);
        }
        destination::commit(drafts)
    }
}
