//! `werscore sclite`: NIST's sclite, with its arguments, reports and exit codes.
//!
//! [`corpus`] pairs the files, [`markup`] turns each text into the library's tokens, [`aligning`]
//! aligns them, and [`summary`] and [`pralign`] write the reports.

mod aligning;
mod arguments;
mod corpus;
mod encoding;
mod ends;
mod feedback;
mod markup;
mod output;
mod path;
mod pralign;
mod summary;
mod table;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use rayon::{ThreadPool, ThreadPoolBuilder};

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
        Arguments::parse(args).and_then(|args| pool()?.install(|| score(&args, &mut out)))
    };
    match done.and(out.flush().map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            terminal::tell("error", &failure.to_string());
            ExitCode::FAILURE
        }
    }
}

/// Rayon's global pool would panic where no thread can start. This one is then the caller alone.
fn pool() -> Result<ThreadPool, Failure> {
    let alone = |_| {
        ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build()
    };
    let pool = ThreadPoolBuilder::new().build().or_else(alone);
    pool.map_err(|error| Failure::Message(format!("cannot start a thread: {error}")))
}

fn score(args: &Arguments, out: &mut Output) -> Result<(), Failure> {
    if args.feedback {
        writeln!(out, "sclite: 2.10 TK Version 1.3")?;
    }
    for system in &args.systems {
        let paths = [&args.reference, &system.path];
        let names = paths.map(|path| path.display().to_string());
        let read = |side: usize| args.encoding.read(paths[side], args.case_sensitive);
        let (reference, hypothesis) = rayon::join(|| read(0), || read(1));
        let contents = [reference?, hypothesis?];
        let files = [0, 1].map(|side| Text {
            name: &names[side],
            bytes: &contents[side],
        });
        let mut corpus = Corpus::read(files, args)?;
        aligning::align(&mut corpus, args)?;
        if args.feedback {
            feedback::write(&corpus, out)?;
        }
        for &report in &args.reports {
            deliver(report, &corpus, system, args, out)?;
        }
    }
    if args.feedback {
        writeln!(out, "\nSuccessful Completion")?;
    }
    Ok(())
}

/// Writes one report to standard output or to its file.
fn deliver(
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
        Report::Pralign => pralign::write(corpus, title, args, &mut to),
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
