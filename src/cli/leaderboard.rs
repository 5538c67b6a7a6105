//! `werscore leaderboard`: systems by test sets.

use std::io::Write;
use std::path::{Path, PathBuf};

use werscore::Analysis;
use werscore::corpus::LeaderboardFiles;
use werscore::render::{self, Style};

use super::failure::Failure;
use super::input::{self, ReadArgs};
use super::settings::Settings;
use super::{destination, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The results, as in 'results/{system}/{set}.jsonl'
    #[arg(value_name = "PATTERN")]
    results: PathBuf,
    /// The references, as in 'refs/{set}.txt' [default: those in the results]
    #[arg(long = "ref", value_name = "PATTERN")]
    references: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// What to print the table as
    #[arg(long, default_value = "text", help_heading = "Output")]
    style: Style,
    /// Print JSON
    #[arg(long, conflicts_with = "style", help_heading = "Output")]
    json: bool,
    /// Store the JSON in a file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    report: Option<PathBuf>,
    /// Write the table as one self-contained page
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let options = args.reading.options(&args.settings)?;
    let files = LeaderboardFiles::find(&args.results, args.references.as_deref())?;
    let mut inputs: Vec<&Path> = files.paths().chain(args.settings.path()).collect();
    inputs.extend(options.paths().map(PathBuf::as_path));
    let [report, html] = destination::check([&args.report, &args.html], &inputs)?;
    let context =
        (args.reading).context(args.settings.load()?.0, &options, &Analysis::default())?;
    let board = files.score(context, &options, None)?;
    input::tell(&board.notes);

    let (sheet, mut drafts) = (render::leaderboard(&board), Vec::new());
    if let Some(file) = &report {
        drafts.push(file.draft_json(&board)?);
    }
    if let Some(file) = &html {
        drafts.push(file.draft_bytes(sheet.write(Style::Page)?)?);
    }
    destination::commit(drafts)?;
    match args.json {
        true => Ok(terminal::write_json(out, &board)?),
        false => Ok(out.write_all(sheet.write(args.style)?.as_bytes())?),
    }
}
