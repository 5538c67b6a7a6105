//! `werscore score`: the report on one system.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use werscore::Evaluation;
use werscore::corpus::Forgiven;
use werscore::render::{self, Page};

use super::analysis::has_keywords;
use super::failure::Failure;
use super::gates::{self, Gates};
use super::input::{self, Input};
use super::outputs::Outputs;
use super::settings::Settings;
use super::summary::Summary;
use super::{analysis, progress, stored, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Show the raw error rate, and how many errors each step of the normaliser forgave
    #[arg(long, help_heading = "Output")]
    explain: bool,
    /// Save the evaluation, for werscore merge to join with those of other shards
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    save_state: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    analysis: analysis::Options,
    #[command(flatten)]
    gates: Gates,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Vec<Forgiven>>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let options = args.input.reading.options(&args.settings)?;
    let mut inputs = args.input.paths();
    inputs.extend(options.paths().map(|path| &**path));
    inputs.extend(args.analysis.paths().chain(args.settings.path()));
    inputs.extend(args.gates.baseline.as_deref());
    let destinations = args.outputs.files(&inputs, &args.save_state)?;
    let baseline = args.gates.read_baseline()?;
    let (config, repeated) = args.settings.load()?;
    let analysis = repeated.as_ref().map(|stored| stored.analysis.clone());
    let mut analysis = args.analysis.apply(
        analysis.unwrap_or_default(),
        args.input.reading.layout.encoding,
    )?;
    // Error lists take time, so the summary has none unless asked. It does name the missed keywords.
    if !args.outputs.are_full() && args.save_state.is_none() && !has_keywords(&analysis, &options) {
        analysis.top = args.analysis.top.unwrap_or(0);
    }
    let context = args.input.reading.context(config, &options, &analysis)?;
    let evaluation = match args.save_state {
        Some(_) => Evaluation::new(Arc::clone(&context), analysis.clone())?,
        None => Evaluation::standalone(Arc::clone(&context), analysis.clone())?,
    };

    let corpus = args.input.read(&context, &options)?;
    let mut each = destinations.room_for_counts(corpus.len());
    input::evaluate(&evaluation, &corpus, each.as_deref_mut())?;
    let report = progress::resample(&analysis, corpus.len(), |job| evaluation.report(job))?;
    let failed = args.gates.check(&report, baseline.as_deref())?;
    let explain = (args.explain).then(|| {
        progress::show("Scoring", corpus.size(), |job| {
            corpus.explain(&context, job)
        })
    });
    let document = Document {
        summary: Summary::new(&report, &corpus),
        explain: explain.transpose()?,
    };
    document.summary.advise();
    if let Some(stored) = repeated {
        stored::warn_of_changes(&stored, &report);
    }

    let results = Page {
        systems: &[document.summary.system(corpus.hypothesis_name())],
        corpora: &[&corpus],
        comparison: None,
        title: args.outputs.title.as_deref(),
    };
    destinations.write(
        &document,
        &context,
        &results,
        each.as_slice(),
        Some(&evaluation),
    )?;
    gates::outcome(&failed, print(args, &document, out))
}

fn print(args: &Args, document: &Document<'_>, out: &mut impl Write) -> std::io::Result<()> {
    if args.outputs.json {
        terminal::write_json(out, document)?;
    } else {
        if let Some(rows) = &document.explain {
            terminal::write_text(out, &render::explanation(rows))?;
        }
        document.summary.write_text(args.analysis.top, out)?;
    }
    out.flush()
}
