//! `werscore sclite`: NIST's sclite, with its arguments, reports and exit codes.
//!
//! [`pairing`] makes a [`corpus`], with [`segments`] for stm and [`chunks`] for ctm references.
//! [`marked_words`] reads each text's words and choices, [`aligning`] has the library align them,
//! and [`reports`] has them written.

mod aligning;
mod alignment_rows;
mod arguments;
mod boxed_table;
mod chunks;
mod columns;
mod corpus;
mod details;
mod encoding;
mod feedback;
mod labels;
mod layout;
mod marked_words;
mod notes;
mod output;
mod pairing;
mod pralign;
mod reports;
mod segments;
mod sgml;
mod summary;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use werscore::{Config, Context, Convention};

use self::arguments::{Arguments, Formats};
use self::corpus::Corpus;
use self::encoding::Case;
use self::labels::Labels;
use self::output::Output;
use super::failure::Failure;
use super::terminal;
use werscore::corpus::nist::Text;

/// One system's alignments, with all else that its reports show.
struct Scored<'a> {
    context: &'a Context,
    args: &'a Arguments,
    corpus: &'a Corpus<'a>,
    labels: &'a Labels,
    title: &'a [u8],
    date: &'a str,
    /// The utterances of the systems before this one.
    earlier: usize,
}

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
    let mut earlier = 0;
    for system in &args.systems {
        let paths = [&args.reference, &system.path];
        let names = paths.map(|path| path.display().to_string());
        let mut read = context.map(&[0, 1], |&side| {
            let mut bytes = args.encoding.read(paths[side])?;
            let labels = (side == 0 && args.formats == Formats::Stm).then(|| Labels::read(&bytes));
            if !args.case_sensitive {
                args.encoding.convert(&mut bytes, 0, Case::Lower);
            }
            Ok::<_, Failure>((bytes, labels.unwrap_or_default()))
        })?;
        let [(reference, labels), (hypothesis, _)] = [read.remove(0)?, read.remove(0)?];
        let contents = [reference, hypothesis];
        let files = [0, 1].map(|side| Text {
            name: &names[side],
            bytes: &contents[side],
        });
        let mut corpus = pairing::pair(files, args)?;
        aligning::align(&context, &mut corpus, args)?;
        if args.feedback {
            feedback::write(&corpus, args, out)?;
        }
        let scored = Scored {
            context: &context,
            args,
            corpus: &corpus,
            labels: &labels,
            title: system.title.as_encoded_bytes(),
            date: &chrono::Utc::now().format("%a %b %e %T %Y").to_string(),
            earlier,
        };
        earlier += corpus.utterances.len();
        for &report in &args.reports {
            reports::deliver(report, &scored, system, out)?;
        }
        if args.pipe {
            sgml::write(&scored, out)?;
        }
    }
    if args.feedback {
        writeln!(out, "\nSuccessful Completion")?;
    }
    Ok(())
}
