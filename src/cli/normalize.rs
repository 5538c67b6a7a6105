//! `werscore normalize`: each line as the scorer sees it.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use werscore::Context;
use werscore::corpus::Encoding;

use super::failure::Failure;
use super::settings::Settings;
use super::terminal;
use werscore::corpus::{Format, TextFile, Transcript};

#[derive(clap::Args)]
pub struct Args {
    /// The text; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The layout of the text; ids are printed unchanged
    #[arg(long, default_value = "lines", value_parser = ["kaldi", "lines"])]
    format: String,
    /// The encoding of text that has no byte order mark [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Under spoken, print every reading as { a / b }, the commonest first
    #[arg(long)]
    readings: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let context = Context::new(args.settings.config()?)?;
    let format = if args.format == "kaldi" {
        Format::Kaldi
    } else {
        Format::Lines
    };
    let transcript = Transcript::read_bare(&TextFile::read(&args.file, args.encoding)?, format)?;
    // In a file or a pipe this output is data: escaping it would change its ids and its score.
    let on_terminal = io::stdout().is_terminal();
    for row in 0..transcript.len() {
        let text = match args.readings {
            true => context.readings(transcript.text(row)).map(as_choices),
            false => context.normalize_marked(transcript.text(row)),
        };
        let text = text.map_err(|error| {
            let place = transcript.place(row);
            Failure::Message(format!("{place}: {}", error.cause()))
        })?;
        let line = format!("{} {text}", transcript.id(row));
        let line = line.trim_matches(' ');
        if on_terminal {
            writeln!(out, "{}", terminal::escape(line))?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

/// The parts of a text in the markup of `--alternatives`.
fn as_choices(parts: Vec<Vec<String>>) -> String {
    let show = |readings: Vec<String>| match &readings[..] {
        [only] => only.clone(),
        _ => {
            let branches = readings
                .iter()
                .map(|reading| if reading.is_empty() { "@" } else { reading });
            format!("{{ {} }}", Vec::from_iter(branches).join(" / "))
        }
    };
    Vec::from_iter(parts.into_iter().map(show)).join(" ")
}
