//! `werscore merge`: one report from the saved states of several runs.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use sha2::{Digest, Sha256};
use werscore::corpus::read_bytes;
use werscore::{Evaluation, Repeats, Stream};

use super::destination::{self, Destination};
use super::failure::Failure;
use super::gates::{self, Gates};
use super::summary::Summary;
use super::{progress, stream, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// What score --save-state, or a program, saved: all evaluations or all streams
    #[arg(value_name = "STATE", required = true)]
    states: Vec<PathBuf>,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// Print JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Store the JSON report in a file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    report: Option<PathBuf>,
    /// Save the merged state, to merge it again
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    save_state: Option<PathBuf>,
    /// Show the N commonest errors and worst utterances in the summary
    #[arg(long, value_name = "N", help_heading = "Output")]
    top: Option<usize>,
    #[command(flatten)]
    gates: Gates,
}

/// The files of `--report` and `--save-state`.
type Files = [Option<Destination>; 2];

struct StateFile {
    name: String,
    bytes: Vec<u8>,
}

impl StateFile {
    fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = read_bytes(path)?;
        Ok(Self { name, bytes })
    }

    fn fault(&self, cause: impl Display) -> Failure {
        Failure::Message(format!("{}: {cause}", self.name))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let mut inputs: Vec<&Path> = args.states.iter().map(PathBuf::as_path).collect();
    inputs.extend(args.gates.baseline.as_deref());
    let files = destination::check([&args.report, &args.save_state], &inputs)?;
    let first = StateFile::read(&args.states[0])?;
    match Stream::load(&first.bytes, args.threads) {
        Ok(stream) => report_streams(args, &stream, &files, out),
        // A damaged state is refused alike, whatever it is read as.
        Err(_) => report_evaluations(args, first, &files, out),
    }
}

fn report_evaluations(
    args: &Args,
    first: StateFile,
    files: &Files,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let baseline = args.gates.read_baseline()?;
    let merged = merge_evaluations(args, first)?;
    let (analysis, rows) = (merged.analysis(), merged.totals()?.utterances as usize);
    let report = progress::resample(analysis, rows, |job| merged.report(job))?;
    let failed = args.gates.check(&report, baseline.as_deref())?;
    let summary = Summary::of_states(&report);
    summary.advise();
    if args.top.is_some_and(|top| top > analysis.top) {
        let note = format!("the states were saved with --top {}", analysis.top);
        terminal::tell("note", &note);
    }
    write_files(files, &summary, || merged.save())?;
    let printed = match args.json {
        true => terminal::write_json(out, &summary),
        false => summary.write_text(args.top, out),
    };
    gates::outcome(&failed, printed.and_then(|()| out.flush()))
}

fn merge_evaluations(args: &Args, first: StateFile) -> Result<Evaluation, Failure> {
    let load = |file: &StateFile| {
        Evaluation::load(&file.bytes, args.threads).map_err(|error| file.fault(error))
    };
    let merged = load(&first)?;
    // A shard without ids has nothing else to show that it is given twice.
    let mut seen = HashMap::from([(Sha256::digest(first.bytes), first.name)]);
    for path in &args.states[1..] {
        let file = StateFile::read(path)?;
        let shard = load(&file)?;
        let twin = seen.insert(Sha256::digest(&file.bytes), file.name.clone());
        match (twin, merged.analysis().repeats) {
            (Some(_), Repeats::First) => continue,
            (Some(twin), Repeats::Error) if shard.totals()?.utterances > 0 => {
                return Err(file.fault(format_args!(
                    "it has the same bytes as {twin}, so a shard is given twice; if both are to \
                     count, save them with --repeats both"
                )));
            }
            _ => merged.merge(&shard).map_err(|error| file.fault(error))?,
        }
    }
    Ok(merged)
}

fn report_streams(
    args: &Args,
    merged: &Stream,
    files: &Files,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if args.top.is_some() || args.gates.are_set() {
        let message = "these states are of streams, which take neither --top nor the gates";
        return Err(Failure::Message(message.to_owned()));
    }
    for path in &args.states[1..] {
        let file = StateFile::read(path)?;
        let added = Stream::load(&file.bytes, 1).and_then(|shard| merged.merge(&shard));
        added.map_err(|error| file.fault(error))?;
    }
    let report = merged.report(None)?;
    write_files(files, &report, || merged.save())?;
    match args.json {
        true => Ok(terminal::write_json(out, &report)?),
        false => Ok(stream::write_text(&report, &[], out)?),
    }
}

fn write_files(
    [report, state]: &Files,
    document: &impl Serialize,
    save: impl FnOnce() -> werscore::Result<Vec<u8>>,
) -> Result<(), Failure> {
    let mut drafts = Vec::new();
    if let Some(file) = report {
        drafts.push(file.draft_json(document)?);
    }
    if let Some(file) = state {
        drafts.push(file.draft_bytes(save()?)?);
    }
    destination::commit(drafts)
}
