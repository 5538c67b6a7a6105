//! The options that name the input and say how to read it, and the library's calls on it, with a
//! progress bar and its notes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use werscore::corpus::{Corpus, Missing, ReadOptions};
use werscore::{Alignment, Analysis, Config, Context, Counts, Evaluation};

use super::failure::Failure;
use super::layout::Layout;
use super::settings::Settings;
use super::{progress, terminal};

#[derive(clap::Args)]
pub struct Input {
    /// What was said: a file, a folder, or - for standard input
    #[arg(value_name = "REF")]
    reference: PathBuf,
    /// What the recogniser wrote; leave it out if REF is a table with both texts
    #[arg(value_name = "HYP")]
    hypothesis: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

/// How to read the files.
#[derive(clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    pub layout: Layout,
    /// A further reference; for each utterance the one that fits best counts; may be repeated
    #[arg(long, value_name = "FILE")]
    also_ref: Vec<PathBuf>,
    /// What to do with an id that only one file has
    #[arg(long, default_value = "error")]
    missing: Missing,
    /// The column or JSON key of the audio's length in seconds, or none [default: duration or its like]
    #[arg(long, value_name = "NAME")]
    duration_column: Option<String>,
    /// The same for the recogniser's time, or none [default: processing_time or its like]
    #[arg(long, value_name = "NAME")]
    processing_column: Option<String>,
    /// The column, in the files or in --metadata, with each row's language; an empty cell is --lang
    #[arg(long, value_name = "NAME")]
    lang_column: Option<String>,
    /// A table of fields, with a row for each id or each speaker; may be repeated
    #[arg(long, value_name = "TABLE")]
    metadata: Vec<PathBuf>,
    /// A file with an id and its speaker on each line
    #[arg(long, value_name = "FILE")]
    utt2spk: Option<PathBuf>,
    /// The speaker is the id up to its first - or _, or up to SEPARATOR
    #[arg(
        long,
        value_name = "SEPARATOR",
        require_equals = true,
        conflicts_with = "utt2spk"
    )]
    speaker_from_id: Option<Option<String>>,
    /// A file with an id and its keywords on each line; may be repeated
    #[arg(long, value_name = "[NAME=]FILE", value_parser = named_file)]
    utterance_keywords: Vec<(String, PathBuf)>,
    /// A column with each row's keywords, as a JSON list or with spaces between; may be repeated
    #[arg(long, value_name = "NAME")]
    keyword_column: Vec<String>,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub threads: usize,
}

/// Parses `[NAME=]FILE`. The name defaults to that of the file, without its extension.
pub fn named_file(value: &str) -> Result<(String, PathBuf), &'static str> {
    let path = Path::new(value);
    let (name, path) = match value.split_once('=') {
        Some((name, file)) if !path.exists() => (name.into(), Path::new(file)),
        _ => (path.file_stem().unwrap_or_default().to_string_lossy(), path),
    };
    if name.is_empty() {
        return Err("expected FILE or NAME=FILE");
    }
    Ok((name.into_owned(), path.to_owned()))
}

/// Refuses a name that `option` was given twice.
pub fn refuse_repeats<T>(option: &str, named: &[(String, T)]) -> Result<(), Failure> {
    for (index, (name, _)) in named.iter().enumerate() {
        if named[..index].iter().any(|(earlier, _)| earlier == name) {
            let message = format!("{option} is given the name \"{name}\" twice");
            return Err(Failure::Message(message));
        }
    }
    Ok(())
}

impl ReadArgs {
    pub fn options(&self, settings: &Settings) -> Result<ReadOptions, Failure> {
        refuse_repeats("--utterance-keywords", &self.utterance_keywords)?;
        Ok(ReadOptions {
            duration_column: self.duration_column.clone(),
            processing_column: self.processing_column.clone(),
            lang_column: self.lang_column.clone(),
            missing: self.missing,
            also_ref: self.also_ref.clone(),
            metadata: self.metadata.clone(),
            utt2spk: self.utt2spk.clone(),
            speaker_from_id: self.speaker_from_id.clone().map(Option::unwrap_or_default),
            utterance_keywords: self.utterance_keywords.iter().cloned().collect(),
            keyword_columns: self.keyword_column.clone(),
            plain_braces: settings.has_plain_braces(),
            ..self.layout.options()
        })
    }

    /// A context for `config` that can score what `options` read, for `analysis`.
    pub fn context(
        &self,
        config: Config,
        options: &ReadOptions,
        analysis: &Analysis,
    ) -> Result<Arc<Context>, Failure> {
        Ok(Arc::new(Context::with_threads(
            options.adapt_for(config, analysis),
            self.threads,
        )?))
    }
}

impl Input {
    /// The reference and the hypothesis.
    pub fn paths(&self) -> Vec<&Path> {
        let paths = [&self.reference].into_iter().chain(&self.hypothesis);
        paths.map(PathBuf::as_path).collect()
    }

    pub fn read(&self, context: &Context, options: &ReadOptions) -> Result<Corpus, Failure> {
        let corpus = Corpus::read(
            context,
            &self.reference,
            self.hypothesis.as_deref(),
            options,
        )?;
        tell(corpus.notes());
        Ok(corpus)
    }
}

pub fn tell(notes: &[String]) {
    notes.iter().for_each(|note| terminal::tell("note", note));
}

/// Adds every row to `evaluation`. `each`, if given, receives the counts of each.
pub fn evaluate(
    evaluation: &Evaluation,
    corpus: &Corpus,
    each: Option<&mut [Counts]>,
) -> Result<(), Failure> {
    tell(&progress::show("Scoring", corpus.size(), |job| {
        corpus.evaluate(evaluation, each, job)
    })?);
    Ok(())
}

pub fn align(context: &Context, corpus: &Corpus, index: usize) -> Result<Alignment, Failure> {
    let row = corpus.row(index);
    let bytes = row.reference.len() + row.hypothesis.map_or(0, str::len);
    Ok(progress::show("Aligning", bytes, |job| {
        corpus.align(context, index, job)
    })?)
}
