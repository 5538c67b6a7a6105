//! The options that make an [`Analysis`].

use std::path::{Path, PathBuf};

use werscore::corpus::{Encoding, ReadOptions, TextFile, read_keywords, read_weights};
use werscore::{Analysis, Class, Repeats};

use super::failure::Failure;
use super::input::{named_file, refuse_repeats};

#[derive(clap::Args)]
#[group(id = "analysis")]
#[command(next_help_heading = "Analysis")]
pub struct Options {
    /// Give the rate for each value of a metadata field, of several as in tenant+model, or by length; may be repeated
    #[arg(long, value_name = "FIELD")]
    slice: Vec<String>,
    /// The field that intervals resample whole, or utterance [default: speaker, if known]
    #[arg(long, value_name = "FIELD")]
    block: Option<String>,
    /// Bootstrap draws; 0 for no intervals [default: 2000]
    #[arg(long, value_name = "N")]
    draws: Option<u32>,
    /// The bootstrap's seed [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What an interval covers, such as 0.99 or 99% [default: 95%]
    #[arg(long, value_name = "SHARE", value_parser = confidence)]
    confidence: Option<f64>,
    /// List the N commonest errors and worst utterances [default: 20 in JSON and HTML]
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
    /// So many insertions or deletions in a row are listed as a run [default: 5]
    #[arg(long, value_name = "N")]
    long_run: Option<usize>,
    /// Score a list of words and phrases, one to a line or as JSON; may be repeated
    #[arg(long, value_name = "[NAME=]FILE", value_parser = named_file)]
    keywords: Vec<(String, PathBuf)>,
    /// Score a ready-made list; may be repeated
    #[arg(long)]
    class: Vec<Class>,
    /// Weigh errors by a file of lines such as `mg 5` or `@numbers 10`
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// What to do with an id that two shards have, when their states are merged [default: error]
    #[arg(long)]
    repeats: Option<Repeats>,
    /// Keep a note in the report; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = note)]
    note: Vec<(String, String)>,
}

/// The fraction nearest to a number of percent, which dividing by 100 can miss.
pub fn from_percent(number: &str) -> Option<f64> {
    format!("{}e-2", number.trim()).parse().ok()
}

fn confidence(text: &str) -> Result<f64, &'static str> {
    let share = text
        .strip_suffix('%')
        .map_or(text.parse().ok(), from_percent);
    share
        .filter(|&share| share > 0.0 && share < 1.0)
        .ok_or("expected a share between 0 and 1, such as 0.95 or 95%")
}

fn note(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(key, _)| !key.is_empty());
    let (key, value) = parts.ok_or("expected KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl Options {
    /// The files that the options read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let lists = self.keywords.iter().map(|(_, path)| path.as_path());
        lists.chain(self.weights.as_deref())
    }

    /// `analysis`, with each option that was given in place of its own. Lists and notes join its.
    pub fn apply(
        &self,
        mut analysis: Analysis,
        encoding: Option<Encoding>,
    ) -> Result<Analysis, Failure> {
        join(&mut analysis.slices, &self.slice);
        join(&mut analysis.classes, &self.class);
        analysis.block = self.block.clone().or(analysis.block);
        analysis.draws = self.draws.unwrap_or(analysis.draws);
        analysis.seed = self.seed.unwrap_or(analysis.seed);
        analysis.confidence = self.confidence.unwrap_or(analysis.confidence);
        analysis.top = self.top.unwrap_or(analysis.top);
        analysis.long_run = self.long_run.unwrap_or(analysis.long_run);
        analysis.repeats = self.repeats.unwrap_or(analysis.repeats);
        refuse_repeats("--keywords", &self.keywords)?;
        for (name, path) in &self.keywords {
            let list = read_keywords(&TextFile::read(path, encoding)?)?;
            analysis.keywords.insert(name.clone(), list);
        }
        if let Some(path) = &self.weights {
            analysis.weights = read_weights(&TextFile::read(path, encoding)?)?;
        }
        refuse_repeats("--note", &self.note)?;
        analysis.notes.extend(self.note.iter().cloned());
        Ok(analysis)
    }
}

pub fn has_keywords(analysis: &Analysis, options: &ReadOptions) -> bool {
    let own = options.utterance_keywords.len() + options.keyword_columns.len();
    analysis.keywords.len() + analysis.classes.len() + own > 0
}

fn join<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}
