//! `werscore sclite`: NIST's sclite, with its arguments, reports and exit codes.
//!
//! [`corpus`] pairs the files, [`marked_words`] reads each text's words and choices, [`aligning`]
//! has the library align them, and [`summary`] and [`pralign`] write the reports.

mod aligning;
mod arguments;
mod boxed_table;
mod columns;
mod corpus;
mod encoding;
mod feedback;
mod marked_words;
mod output;
mod pralign;
mod summary;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use werscore::{Config, Context, Convention};

use self::arguments::{Arguments, Report, System};
use self::corpus::Corpus;
use self::output::Output;
use super::failure::Failure;
use super::terminal;
use werscore::corpus::nist::Text;

/// Runs with the arguments after the command's name. As in sclite, every failure exits with 1.
pub fn run(args: Vec<OsString>) -> ExitCode {
    let mut out = Output::new();
    let done = if args.iter().any(|argument| argument == "--help") {
        out.write_all(arguments::HELP.as_bytes())
            .map_err(Failure::from)
    } else {
        Arguments::parse(args).and_then(|args| score(&args, &mut out))
    };
    match done.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::tell("error", &failure.to_string());
            ExitCode::FAILURE
        }
    }
}

fn score(args: &Arguments, out: &mut Output) -> Result<(), Failure> {
    let context = Context::for_bytes(Config {
        convention: Convention::Sclite,
        optional_words: args.optional_words,
        fragments: args.fragments,
        ..Config::default()
    })?;
    if args.feedback {
        writeln!(out, "sclite: 2.10 TK Version 1.3")?;
    }
    for system in &args.systems {
        let paths = [&args.reference, &system.path];
        let names = paths.map(|path| path.display().to_string());
        let mut read = context.map(&paths, |path| args.encoding.read(path, args.case_sensitive))?;
        let contents = [read.remove(0)?, read.remove(0)?];
        let files = [0, 1].map(|side| Text {
            name: &names[side],
            bytes: &contents[side],
        });
        let mut corpus = Corpus::read(files, args)?;
        aligning::align(&context, &mut corpus, args)?;
        if args.feedback {
            feedback::write(&corpus, out)?;
        }
        for &report in &args.reports {
            deliver(&context, report, &corpus, system, args, out)?;
        }
    }
    if args.feedback {
        writeln!(out, "\nSuccessful Completion")?;
    }
    Ok(())
}

/// Writes one report to standard output or to its file.
fn deliver(
    context: &Context,
    report: Report,
    corpus: &Corpus,
    system: &System,
    args: &Arguments,
    out: &mut Output,
) -> Result<(), Failure> {
    let title = system.title.as_encoded_bytes();
    let write = |mut to: &mut (dyn Write + Send)| match report {
        Report::Sum | Report::Rsum => {
            summary::write(corpus, title, report == Report::Rsum, args, &mut to)
        }
        Report::Pralign => pralign::write(context, corpus, title, args, &mut to),
    };
    let (extension, what) = match report {
        Report::Sum => ("sys", "scoring report"),
        Report::Rsum => ("raw", "raw scoring report"),
        Report::Pralign => ("pra", "string alignments"),
    };
    if args.stdout {
        if args.feedback && report == Report::Pralign {
            writeln!(out, "    Writing {what} to 'stdout'")?;
        }
        return Ok(write(out)?);
    }
    let path = args.report_path(system, extension);
    if args.feedback {
        writeln!(out, "    Writing {what} to '{}'", path.display())?;
    }
    let saved = std::fs::File::create(&path).and_then(|file| {
        let mut file = io::BufWriter::new(file);
        write(&mut file)?;
        file.flush()
    });
    saved.map_err(|error| Failure::Message(format!("cannot write {}: {error}", path.display())))
}
