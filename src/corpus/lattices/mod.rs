//! The oracle error rate of an archive of Kaldi's text lattices.

mod archive;
mod chunks;
mod labels;
mod syntax;

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::Serialize;

use self::archive::{Entry, Scorer};
use self::chunks::{Chunk, Chunks};
use self::labels::{Sources, Vocabulary};
use self::syntax::{Line, Parser, number};
use super::pairing::Pairing;
use super::table::{Origin, Table};
use super::transcript::IdPattern;
use super::{Format, ReadOptions, TextFile, Transcript, Unpaired, fault};
use crate::choice::choice;
use crate::{Config, Context, Convention, Counts, Preset, ReportKind, Result};

choice! {
    /// What stands for a word in a file.
    Labels {
        /// The word itself
        Words,
        /// Its number in the symbol table
        Ids,
    }
}

/// How lattices are read and scored. Whatever is left out is decided from the files.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LatticeOptions {
    /// A symbol table, such as Kaldi's words.txt.
    pub words: Option<PathBuf>,
    /// What the arcs have.
    pub labels: Option<Labels>,
    /// What the references have.
    pub ref_labels: Option<Labels>,
    /// Words to drop from both sides, or ids if the references have ids.
    pub ignore: Vec<String>,
    /// How errors are split.
    pub convention: Convention,
    /// How many threads to use; 0 is one for each core.
    pub threads: usize,
}

/// What the best paths of an archive's lattices add up to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OracleReport {
    /// Always `oracle`.
    pub kind: ReportKind,
    /// The sum of their counts.
    pub totals: Counts,
    /// What became of the ids that only one file has.
    pub unpaired: Unpaired,
    /// The lattices with no states, each of which was scored as an empty hypothesis.
    pub empty_lattices: u64,
    /// The words of the references that the symbol table lacks. Each is an error.
    pub unlisted_words: u64,
    /// What the arcs were taken to have.
    pub labels: Labels,
    /// What the references were taken to have.
    pub ref_labels: Labels,
    /// That of the preset `raw`, with the convention and the ignored words.
    pub signature: String,
    /// What the user should be told about how the references were read.
    pub notes: Vec<String>,
}

/// Scores each lattice of a Kaldi text archive against the reference with its id. Nothing is
/// normalised. `reading` says how the references are read, and what to do about missing ids.
pub fn score_lattices(
    references: &Path,
    lattices: &Path,
    options: &LatticeOptions,
    reading: &ReadOptions,
) -> Result<OracleReport> {
    let paths = [references, lattices].into_iter();
    let paths = paths.chain(options.words.as_deref());
    if paths.filter(|&path| path == "-").count() > 1 {
        return Err(fault("only one of the files can be standard input".into()));
    }
    let config = Config {
        preset: Preset::Raw,
        convention: options.convention,
        ignore_words: options.ignore.clone(),
        ..Config::default()
    };
    let context = &Context::with_threads(config, options.threads)?;
    context.check_lattice_convention()?;

    let mut chunks = Chunks::open(lattices)?;
    let name = &chunks.name.clone();
    let first_labels = survey(&mut chunks, lattices)?;
    let references = &Transcript::read_references(context, references, reading)?;
    let table = (options.words.as_deref()).map(|path| TextFile::read(path, reading.encoding));
    let table = table.transpose()?;
    let vocabulary = &Vocabulary::new(&Sources {
        references,
        table: table.as_ref(),
        first_labels,
        options,
    })?;
    let mut rows = HashMap::default();
    rows.try_reserve(references.len())?;
    rows.extend((0..references.len()).map(|row| (references.id(row), row)));
    let scorer = Scorer {
        context,
        references,
        rows,
        vocabulary,
        pattern: IdPattern::of(reading)?,
        name,
    };
    let entries = scorer.score_all(chunks)?;

    let pairing = Pairing::new([references, &ids_of(name, &entries)?], reading.missing)?;
    let mut report = OracleReport {
        kind: ReportKind::Oracle,
        totals: Counts::default(),
        unpaired: pairing.unpaired,
        empty_lattices: 0,
        unlisted_words: 0,
        labels: vocabulary.lattices,
        ref_labels: vocabulary.references,
        signature: context.signature().to_owned(),
        notes: references.notes().to_vec(),
    };
    let [reference_rows, entry_rows] = &pairing.picks;
    for pair in 0..pairing.length {
        let entry = entry_rows.get(pair).map(|row| &entries[row]);
        let score = match entry.and_then(|entry| entry.score) {
            Some(score) => score,
            None => scorer.score_as_empty(reference_rows.get(pair).expect("it is a pair"))?,
        };
        report.totals += score.counts;
        report.unlisted_words += score.unlisted;
        report.empty_lattices += u64::from(entry.is_some_and(|entry| entry.is_empty));
    }
    Ok(report)
}

/// What the labels at the start of the archive are, if it has any. Refuses a binary archive.
fn survey(chunks: &mut Chunks, path: &Path) -> Result<Option<Labels>> {
    let mut chunk = Chunk::default();
    chunks.next(&mut chunk)?;
    if memchr::memchr(0, &chunk.bytes).is_some() {
        return Err(binary(&chunks.name, path));
    }
    let (mut parser, mut labels) = (Parser::default(), None);
    for (line, bytes) in chunk.lines() {
        let refuse = |cause| fault(format!("{}, line {line}: {cause}", chunks.name));
        if let Line::Arc { label, .. } = parser.read(bytes).map_err(refuse)? {
            if number(label).is_none() {
                labels = Some(Labels::Words);
                break;
            }
            labels = Some(Labels::Ids);
        }
    }
    chunks.put_back(chunk);
    Ok(labels)
}

#[cold]
fn binary(name: &str, path: &Path) -> crate::Error {
    // `gzip -dcf` passes on a file that is not packed. The quotes keep a shell from obeying the path.
    let source = match path == "-" {
        true => String::new(),
        false => format!("gzip -dcf < '{}' | ", name.replace('\'', r"'\''")),
    };
    fault(format!(
        "{name} is a binary archive, or is not UTF-8; write it as text with Kaldi: \
         {source}lattice-copy ark:- ark,t:lattices.txt"
    ))
}

/// The lattices as utterances with no text, so that they are paired as any others are.
fn ids_of(name: &str, entries: &[Entry]) -> Result<Transcript> {
    let mut table = Table::of_texts(&TextFile::empty(name), Format::Kaldi, &[])?;
    for entry in entries {
        table.add_text(Origin::Line(entry.line), &entry.id, "", &[])?;
    }
    Ok(Transcript::new(table))
}
