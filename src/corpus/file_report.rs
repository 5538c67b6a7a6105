//! Files to a report in one call, with what the caller should know of how they were read.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::{Corpus, Format, ReadOptions, Unpaired};
use crate::{Analysis, Context, Evaluation, Job, Report, Result};

/// How a corpus was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CorpusSummary {
    /// The format of the reference.
    pub format: Format,
    /// The layout of both sides, for people.
    pub description: String,
    /// What became of the ids that only one side has.
    pub unpaired: Unpaired,
    /// What the user should be told, though it did not stop the scoring.
    pub notes: Vec<String>,
}

/// The report on some files. Its JSON has the keys of both parts side by side.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileReport {
    /// What was found.
    #[serde(flatten)]
    pub report: Report,
    /// How the files were read.
    #[serde(flatten)]
    pub summary: CorpusSummary,
}

impl Corpus {
    /// How it was read.
    pub fn summary(&self) -> CorpusSummary {
        CorpusSummary {
            format: self.format(),
            description: self.description(),
            unpaired: self.unpaired(),
            notes: self.notes().to_vec(),
        }
    }

    /// [Evaluates](Self::evaluate) every row, and gives the summary with the notes of that too.
    pub fn add_to(&self, evaluation: &mut Evaluation, job: Option<&Job>) -> Result<CorpusSummary> {
        let mut summary = self.summary();
        summary.notes.extend(self.evaluate(evaluation, None, job)?);
        Ok(summary)
    }
}

/// Reads two files or folders or, with no `hypothesis`, a table that has both texts, and reports on
/// them. Unlike [`Corpus::read`], it [adapts](ReadOptions::adapt) the context to the options itself.
pub fn score_files(
    mut context: Arc<Context>,
    reference: &Path,
    hypothesis: Option<&Path>,
    options: &ReadOptions,
    analysis: Analysis,
    job: Option<&Job>,
) -> Result<FileReport> {
    let config = options.adapt(context.config().clone());
    if config != *context.config() {
        context = Arc::new(Context::with_threads(config, context.threads())?);
    }
    let mut evaluation = Evaluation::standalone(context, analysis)?;
    let corpus = Corpus::read(evaluation.context(), reference, hypothesis, options)?;
    let summary = corpus.add_to(&mut evaluation, job)?;
    let report = evaluation.report(job)?;
    Ok(FileReport { report, summary })
}
