//! `werscore score`: the totals for a pair of files.

use std::io::Write;

use serde::Serialize;
use werscore::Context;

use super::input::{self, Input};
use super::settings::Settings;
use super::summary::Report;
use super::{Failure, explain, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Show the raw error rate, and how many errors each step of the normaliser forgave
    #[arg(long)]
    explain: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Vec<explain::Row>>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let context = Context::with_threads(args.settings.config()?, args.input.reading.threads)?;
    let files = args.input.read()?;
    let corpus = args.input.pair(&files)?;
    let summary = input::score(&context, &corpus, None)?;
    let report = Report::new(&context, &corpus, &summary);
    let explain = args
        .explain
        .then(|| explain::rows(&context, &corpus, &summary))
        .transpose()?;
    report.advise();
    if args.json {
        terminal::write_json(out, &Document { report, explain })?;
    } else {
        if let Some(rows) = explain {
            explain::write_text(&rows, out)?;
        }
        report.write_text(out)?;
    }
    Ok(())
}
