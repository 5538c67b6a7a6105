//! `werscore meeting`: cpWER, ORC-WER and their timed forms.

use std::io::Write;
use std::path::PathBuf;

use werscore::corpus::{MeetingFiles, ReadOptions};
use werscore::render::{self, Style};
use werscore::{Context, MeetingMetric, MeetingOptions, MissingSessions};

use super::failure::Failure;
use super::layout::Layout;
use super::settings::Settings;
use super::{destination, input, progress, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Who said what, and when: SegLST, stm, ctm or the like, a folder, or - for standard input
    #[arg(value_name = "REF")]
    reference: PathBuf,
    /// What the system wrote, in one file or several, such as one ctm file for each speaker
    #[arg(value_name = "HYP", required = true)]
    hypotheses: Vec<PathBuf>,
    /// What to compute [default: cp]
    #[arg(long)]
    metric: Option<MeetingMetric>,
    /// For tcp and tcorc, the seconds added to both ends of each hypothesis word [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    collar: Option<f64>,
    /// What to do with a session that only one side has [default: error]
    #[arg(long)]
    missing: Option<MissingSessions>,
    #[command(flatten)]
    layout: Layout,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write one self-contained page, with each speaker's alignment
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let inputs = [&args.reference].into_iter().chain(&args.hypotheses);
    let inputs = Vec::from_iter(inputs.map(PathBuf::as_path).chain(args.settings.path()));
    let [html] = destination::check([&args.html], &inputs)?;
    let (config, stored) = args.settings.for_meeting()?;
    let context = Context::with_threads(config, args.threads)?;
    let files = read(args, &context)?;
    let [reference, hypothesis] = files.segments()?;
    input::tell(&files.notes());
    if reference.is_empty() {
        let name = args.reference.display();
        return Err(Failure::Message(format!("{name} has no segments")));
    }
    let metric = args.metric.unwrap_or(stored.metric);
    let options = MeetingOptions {
        metric,
        collar: args
            .collar
            .or(stored.collar.filter(|_| metric == stored.metric)),
        missing: args.missing.unwrap_or(stored.missing),
        alignments: html.is_some(),
    };
    let bytes = reference.iter().map(|segment| segment.words.len()).sum();
    let mut report = progress::show("Scoring", bytes, |job| {
        context.score_meetings(&reference, &hypothesis, &options, job)
    })
    .map_err(|error| {
        let place = match error.side().zip(error.item()) {
            Some((side, index)) => files.place(side, index),
            // The library knows the option by its key.
            None => {
                return Failure::Message(
                    error
                        .to_string()
                        .replace("set the option missing to", "pass --missing"),
                );
            }
        };
        Failure::Message(format!("{place}: {}", error.cause()))
    })?;
    if report.sessions.is_empty() {
        let message = "REF and HYP have no session in common";
        return Err(Failure::Message(message.to_owned()));
    }
    if let Some(file) = &html {
        let page = render::meeting(&report).write(Style::Page)?;
        destination::commit(vec![file.draft_bytes(page)?])?;
        // What is printed is the same with the page and without it.
        report.options.alignments = false;
        let pairs = report.sessions.iter_mut().flat_map(|it| &mut it.pairs);
        pairs.for_each(|pair| pair.alignment.clear());
    }
    if args.json {
        Ok(terminal::write_json(out, &report)?)
    } else {
        Ok(terminal::write_text(out, &render::meeting(&report))?)
    }
}

fn read(args: &Args, context: &Context) -> Result<MeetingFiles, Failure> {
    for (at, path) in args.hypotheses.iter().enumerate() {
        if args.hypotheses[..at].contains(path) || *path == *"-" && args.reference == *path {
            let message = format!("{} is named twice", path.display());
            return Err(Failure::Message(message));
        }
    }
    let options = ReadOptions {
        plain_braces: args.settings.has_plain_braces(),
        ..args.layout.options()
    };
    let hypotheses: Vec<_> = args.hypotheses.iter().map(PathBuf::as_path).collect();
    Ok(MeetingFiles::read(
        context,
        &args.reference,
        &hypotheses,
        &options,
    )?)
}
