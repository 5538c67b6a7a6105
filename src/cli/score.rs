//! `werscore score`: the totals for a pair of files.

use std::io::Write;

use werscore::Context;

use super::input::{self, Input};
use super::settings::Settings;
use super::summary::Report;
use super::{Failure, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let context = Context::with_threads(args.settings.config()?, args.input.threads)?;
    let files = args.input.read()?;
    let corpus = args.input.pair(&files)?;
    let summary = input::score(&context, &corpus, None)?;
    let report = Report::new(&context, &corpus, &summary);
    report.advise();
    if args.json {
        terminal::write_json(out, &report)?;
    } else {
        report.write_text(out)?;
    }
    Ok(())
}
