//! The options that name a pair of files, and running the library over their rows.

use std::path::{Path, PathBuf};
use std::thread;

use encoding_rs::Encoding;
use werscore::{Alignment, Context, Counts, Pair, Side, Summary};

use super::{Failure, progress};
use crate::formats::{self, Corpus, File, Format, Missing, Row};

#[derive(clap::Args)]
pub struct Input {
    /// What was said; - for standard input
    #[arg(value_name = "REF")]
    reference: PathBuf,
    /// What the recogniser wrote; - for standard input
    #[arg(value_name = "HYP")]
    hypothesis: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

/// How to read the files.
#[derive(Clone, clap::Args)]
pub struct Reading {
    /// The layout of both files [default: decided from them]
    #[arg(long)]
    format: Option<Format>,
    /// What to do with an id that only one file has
    #[arg(long, default_value = "error")]
    missing: Missing,
    /// The encoding of files that have no byte order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = encoding)]
    encoding: &'static Encoding,
    /// The same, for REF alone
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    ref_encoding: Option<&'static Encoding>,
    /// The same, for HYP alone
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    hyp_encoding: Option<&'static Encoding>,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub threads: usize,
}

/// What was read; a [`Corpus`] borrows from it.
pub type Files = [File; 2];

/// Parses the value of `--encoding`.
pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis")
}

impl Input {
    pub fn of(reference: &Path, hypothesis: &Path, reading: &Reading) -> Self {
        Self {
            reference: reference.into(),
            hypothesis: hypothesis.into(),
            reading: reading.clone(),
        }
    }

    /// Every file or folder that is read.
    pub fn paths(&self) -> Vec<&Path> {
        vec![&self.reference, &self.hypothesis]
    }

    /// Reads the reference and the hypothesis, side by side if threads allow.
    pub fn read(&self) -> Result<Files, Failure> {
        if self.reference.as_os_str() == "-" && self.hypothesis.as_os_str() == "-" {
            let message = "only one of REF and HYP can be standard input";
            return Err(Failure::Message(message.to_owned()));
        }
        let read = |path, own: Option<_>| File::read(path, own.unwrap_or(self.reading.encoding));
        let read_hypothesis = || read(&self.hypothesis, self.reading.hyp_encoding);
        thread::scope(|scope| {
            let spawn = || thread::Builder::new().spawn_scoped(scope, read_hypothesis);
            let reader = (self.reading.threads != 1).then(spawn).and_then(Result::ok);
            let reference = read(&self.reference, self.reading.ref_encoding)?;
            let hypothesis = match reader {
                Some(reader) => reader.join().expect("reading does not panic")?,
                None => read_hypothesis()?,
            };
            Ok([reference, hypothesis])
        })
    }

    pub fn pair<'a>(&self, [reference, hypothesis]: &'a Files) -> Result<Corpus<'a>, Failure> {
        let (reference, hypothesis) = (reference.source()?, hypothesis.source()?);
        Ok(formats::pair(
            reference,
            hypothesis,
            self.reading.format,
            self.reading.missing,
        )?)
    }
}

/// Scores every row. `each`, if given, receives the counts of each.
pub fn score(
    context: &Context,
    corpus: &Corpus<'_>,
    each: Option<&mut [Counts]>,
) -> Result<Summary, Failure> {
    let rows = &corpus.rows;
    let bytes = corpus.reference.text.len() + corpus.hypothesis.text.len();
    progress::show("Scoring", bytes, |job| {
        context.score_batch(rows.len(), |index| Ok(texts(&rows[index])), each, job)
    })
    .map_err(|error| match error.item() {
        Some(index) => locate(&error, corpus, &rows[index]),
        None => error.into(),
    })
}

pub fn align(context: &Context, corpus: &Corpus<'_>, row: &Row<'_>) -> Result<Alignment, Failure> {
    let bytes = row.reference.len() + row.hypothesis.map_or(0, str::len);
    progress::show("Aligning", bytes, |job| context.align_pair(texts(row), job))
        .map_err(|error| locate(&error, corpus, row))
}

fn texts<'a>(row: &Row<'a>) -> Pair<'a> {
    let hypothesis = row.hypothesis.unwrap_or_default();
    Pair::Text(row.reference.as_bytes(), hypothesis.as_bytes())
}

/// Restates an error about `row` with the file, line and id that the user knows it by.
fn locate(error: &werscore::Error, corpus: &Corpus<'_>, row: &Row<'_>) -> Failure {
    let place = match (error.side(), row.hypothesis) {
        (Some(Side::Hypothesis), Some(text)) => corpus.hypothesis.place_of(text),
        _ => corpus.reference.place_of(row.reference),
    };
    Failure::Message(match row.id {
        "" => format!("{place}: {}", error.cause()),
        id => format!("{place}, id \"{id}\": {}", error.cause()),
    })
}
