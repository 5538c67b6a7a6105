//! `werscore compute-wer`: Kaldi's command, with its arguments, output and exit codes.

mod archive;
mod options;
mod totals;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use werscore::{Config, Context, Convention};

use self::archive::{Archive, Rspecifier};
use self::options::{Mode, Options, USAGE};
use self::totals::Totals;
use super::failure::Failure;
use super::terminal;

const WRONG_ARGUMENT_COUNT: u8 = 1;
const FATAL: u8 = 255;

/// `args` are those after the command's name.
pub fn run(args: Vec<OsString>) -> ExitCode {
    match try_run(&args) {
        Ok(code) => code,
        Err(failure) => {
            terminal::tell("ERROR (compute-wer)", &failure.to_string());
            ExitCode::from(FATAL)
        }
    }
}

fn try_run(args: &[OsString]) -> Result<ExitCode, Failure> {
    let usage = |code| {
        let _ = io::stderr().write_all(USAGE.as_bytes());
        Ok(code)
    };
    let Some(options) = Options::parse(args)? else {
        return usage(ExitCode::SUCCESS);
    };
    if options.print_args {
        let line = args.join(" ".as_ref());
        let line = format!(
            "compute-wer {}\n",
            terminal::escape(&line.to_string_lossy())
        );
        let _ = io::stderr().write_all(line.as_bytes());
    }
    let [reference, hypothesis] = options.positional[..] else {
        return usage(ExitCode::from(WRONG_ARGUMENT_COUNT));
    };
    let mode = Mode::parse(&options.mode)?;
    let context = Context::for_bytes(Config {
        convention: Convention::Kaldi,
        ..Config::default()
    })?;
    let [references, hypotheses] = read(
        &context,
        [
            Rspecifier::parse(reference)?,
            Rspecifier::parse(hypothesis)?,
        ],
    )?;
    let totals = Totals::of(&context, &references, &hypotheses, mode)?;

    // Recipes grep a log of both streams for "WER", so the note must not hold that word.
    let ignored = hypotheses.len() - (references.len() - totals.absent);
    if ignored > 0 {
        let note = format!(
            "ignored {ignored} of the {} hypotheses, whose ids are not in {}",
            hypotheses.len(),
            references.name
        );
        terminal::tell("note", &note);
    }
    io::stdout().write_all(report(totals).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn read(context: &Context, rspecifiers: [Rspecifier; 2]) -> Result<[Archive; 2], Failure> {
    if rspecifiers.iter().all(Rspecifier::is_standard_input) {
        let message = "only one of the archives can be standard input";
        return Err(Failure::Message(message.to_owned()));
    }
    let mut archives = context.map(&rspecifiers, Rspecifier::read)?;
    Ok([archives.remove(0)?, archives.remove(0)?])
}

fn report(Totals { counts, absent }: Totals) -> String {
    let (sentences, wrong_sentences) = (counts.utterances, counts.wrong_utterances);
    let (errors, words) = (counts.errors(), counts.reference_length());
    format!(
        "%WER {} [ {errors} / {words}, {} ins, {} del, {} sub ]{}\n\
         %SER {} [ {wrong_sentences} / {sentences} ]\n\
         Scored {sentences} sentences, {absent} not present in hyp.\n",
        percent(errors, words),
        counts.insertions,
        counts.deletions,
        counts.substitutions,
        if absent > 0 { " [PARTIAL]" } else { "" },
        percent(wrong_sentences, sentences),
    )
}

/// Kaldi keeps both terms and the result in 32 bits, which can decide the last digit.
fn percent(part: u64, whole: u64) -> String {
    let percent = (100.0 * f64::from(part as f32) / f64::from(whole as f32)) as f32;
    if percent.is_nan() {
        "-nan".to_owned()
    } else {
        format!("{percent:.2}")
    }
}
