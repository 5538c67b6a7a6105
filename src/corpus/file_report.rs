//! Files to a report in one call, with what the caller should know of how they were read.

use std::path::Path;
use std::sync::Arc;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Corpus, Format, ReadOptions, Unpaired};
use crate::{Analysis, Context, Evaluation, Job, Report, Result};

/// How a corpus was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CorpusSummary {
    /// The format of the reference, or `folder`, or `memory`.
    #[serde(deserialize_with = "found_format")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub format: Format,
    /// The layout of both sides, for people. The command's reports lack it.
    #[serde(default)]
    pub description: String,
    /// What became of the ids that only one side has.
    pub unpaired: Unpaired,
    /// What the user should be told, though it did not stop the scoring. The command prints these.
    #[serde(default)]
    pub notes: Vec<String>,
}

/// Two formats can be found, but not asked for.
fn found_format<'de, D: Deserializer<'de>>(json: D) -> std::result::Result<Format, D::Error> {
    match String::deserialize(json)? {
        name if name == Format::Folder.to_string() => Ok(Format::Folder),
        name if name == Format::Memory.to_string() => Ok(Format::Memory),
        name => Deserialize::deserialize(name.into_deserializer()),
    }
}

/// The report on some files. Its JSON has the keys of both parts side by side.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    pub fn add_to(&self, evaluation: &Evaluation, job: Option<&Job>) -> Result<CorpusSummary> {
        let mut summary = self.summary();
        summary.notes.extend(self.evaluate(evaluation, None, job)?);
        Ok(summary)
    }
}

/// Reads two files or folders or, with no `hypothesis`, a table that has both texts, and reports on
/// them. Unlike [`Corpus::read`], it [adapts](ReadOptions::adapt) the context to the options itself.
pub fn score_files(
    context: Arc<Context>,
    reference: &Path,
    hypothesis: Option<&Path>,
    options: &ReadOptions,
    analysis: Analysis,
    job: Option<&Job>,
) -> Result<FileReport> {
    let context = options.adapt_context(context, &analysis)?;
    let evaluation = Evaluation::standalone(context, analysis)?;
    let corpus = Corpus::read(evaluation.context(), reference, hypothesis, options)?;
    let summary = corpus.add_to(&evaluation, job)?;
    let report = evaluation.report(job)?;
    Ok(FileReport { report, summary })
}
