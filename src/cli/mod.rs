//! Arguments, exit codes and progress: one module for each subcommand, and the parts that they share.

mod align;
mod analysis;
mod compare;
mod completions;
mod compute_wer;
mod destination;
mod failure;
mod file_identity;
mod flags;
mod gates;
mod input;
mod layout;
mod leaderboard;
mod meeting;
mod memory;
mod merge;
mod normalize;
mod oracle;
mod outputs;
mod progress;
mod sclite;
mod score;
mod settings;
mod short_help;
mod stored;
mod stream;
mod summary;
mod terminal;
mod unnamed_file;
mod utterances;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::failure::{BAD_INPUT, Failure};

/// Scores speech recognition output against reference transcripts
#[derive(Parser)]
#[command(name = "werscore", version, max_term_width = 100)]
enum Command {
    /// Count the errors of a hypothesis file against a reference file
    Score(score::Args),
    /// Rank several systems, and tell by how much and where they differ
    Compare(compare::Args),
    /// Make a table of several systems on several test sets
    Leaderboard(leaderboard::Args),
    /// Report on the states that several runs saved, as if they were one run
    Merge(merge::Args),
    /// Show each utterance's errors, token by token
    Align(align::Args),
    /// Print each line as it is scored, after normalisation
    Normalize(normalize::Args),
    /// Measure errors, stability and delay in a log of timed partial and final results
    Stream(stream::Args),
    /// Score who said what: cpWER, tcpWER, ORC-WER or tcORC-WER
    Meeting(meeting::Args),
    /// Count the errors of the best path through each of Kaldi's lattices
    Oracle(oracle::Args),
    /// Stand in for Kaldi's compute-wer, with its arguments and output
    ComputeWer,
    /// Stand in for NIST's sclite, with its arguments and reports
    Sclite,
    /// Print the script with which a shell completes these commands and their options
    Completions(completions::Args),
}

const GATE_FAILED: u8 = 1;

/// The stand-in for another tool. It reads its arguments in that tool's way, so clap only lists it.
fn stand_in(name: &str) -> Option<fn(Vec<OsString>) -> ExitCode> {
    match name {
        "compute-wer" => Some(compute_wer::run),
        "sclite" => Some(sclite::run),
        _ => None,
    }
}

pub fn main(all_args: &[OsString]) -> ExitCode {
    // A tool is named by the link that the binary was run through, or else by the first argument.
    let mut args = all_args.iter().cloned();
    for name in args.by_ref().take(2) {
        let name = Path::new(&name).file_stem().unwrap_or_default();
        if let Some(run) = name.to_str().and_then(stand_in) {
            return run(args.collect());
        }
    }
    match run(&parse(all_args)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(Failure::Gate(reason)) => {
            terminal::tell("gate failed", &reason);
            ExitCode::from(GATE_FAILED)
        }
        Err(failure) => {
            terminal::tell("error", &failure.to_string());
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// Exits if the arguments are wrong, or ask for help.
fn parse(all_args: &[OsString]) -> Command {
    let parser = Command::command().mut_subcommands(short_help::shorten);
    Command::from_arg_matches(&parser.get_matches_from(all_args))
        .unwrap_or_else(|error| error.exit())
}

fn run(command: &Command) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match command {
        Command::Score(args) => score::run(args, &mut out),
        Command::Compare(args) => compare::run(args, &mut out),
        Command::Leaderboard(args) => leaderboard::run(args, &mut out),
        Command::Merge(args) => merge::run(args, &mut out),
        Command::Align(args) => align::run(args, &mut out),
        Command::Normalize(args) => normalize::run(args, &mut out),
        Command::Meeting(args) => meeting::run(args, &mut out),
        Command::Oracle(args) => oracle::run(args, &mut out),
        Command::Stream(args) => stream::run(args, &mut out),
        Command::Completions(args) => completions::run(args, Command::command(), &mut out),
        Command::ComputeWer | Command::Sclite => unreachable!("main runs the stand-ins"),
    }?;
    Ok(out.flush()?)
}
