//! From paths to a corpus: the steps, in their order.

mod settling;

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::columns::{self, HYPOTHESIS};
use super::file::{RawFile, TextFile};
use super::format::Format;
use super::formats::{self, Contents};
use super::metadata::Sources;
use super::options::{Missing, ReadOptions};
use super::paired::Corpus;
use super::pairing::Pairing;
use super::recordings::{self, Names};
use super::table::{Shape, Table};
use super::transcript::{IdPattern, Transcript};
use super::{cutting, fault, folder, id_columns};
use crate::memory::map;
use crate::{Context, Result, Side};

/// A file or folder that has been read.
#[derive(Clone)]
pub(super) enum Input {
    Table(Arc<Table>),
    /// Its format is decided beside the other side.
    Bare(TextFile),
}

/// The same once its text column is known.
enum Stage {
    Known(Transcript),
    Bare(TextFile),
}

impl Corpus {
    /// Reads and pairs two files or folders or, with no `hypothesis`, a table that has both texts.
    /// `-` is standard input. The `context` lends its threads.
    pub fn read(
        context: &Context,
        reference: &Path,
        hypothesis: Option<&Path>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let reader = CorpusReader::new(context, options)?;
        let (inputs, sources) = reader.load_all(reference, hypothesis.as_slice())?;
        let pair = reader.pair(&inputs[0], inputs.get(1), &sources)?;
        reader.finish(pair, &sources)
    }

    /// Reads a corpus for each system. If all the files are tables with both texts, the first is a
    /// system too; otherwise it is the reference. With [`Missing::Skip`], all have the same ids.
    pub fn read_systems(
        context: &Context,
        paths: &[&Path],
        options: &ReadOptions,
    ) -> Result<Vec<Self>> {
        let reader = CorpusReader::new(context, options)?;
        let (first, others) = paths
            .split_first()
            .ok_or_else(|| fault("no files".into()))?;
        let (inputs, sources) = reader.load_all(first, others)?;
        let has_both = |input: &Input| has_both_texts(input, options);
        let mut pairs = if inputs.iter().all(has_both) {
            map(&inputs, |table| reader.pair(table, None, &sources))?
        } else {
            map(&inputs[1..], |input| {
                reader.pair(&inputs[0], Some(input), &sources)
            })?
        };
        if options.missing == Missing::Skip {
            keep_common(&mut pairs)?;
        }
        let mut systems = map(pairs, |pair| reader.finish(pair, &sources))?;
        if let Some(system) = systems.first_mut().filter(|_| has_both(&inputs[0]))
            && !inputs.iter().all(has_both)
        {
            let name = first.display();
            let note = format!("{name} is only the reference; its own hypothesis is not compared");
            system.notes.push(note);
        }
        Ok(systems)
    }

    /// Pairs the two texts of a table that is already read.
    pub(super) fn of_table(context: &Context, table: Table, options: &ReadOptions) -> Result<Self> {
        let reader = CorpusReader::new(context, options)?;
        let shared = Shared {
            further: map(&options.also_ref, |path| reader.load(path, Side::Reference))?,
            metadata: Sources::read(options)?,
        };
        let input = Input::Table(Arc::new(formats::expand_cells(table, options)?));
        reader.finish(reader.pair(&input, None, &shared)?, &shared)
    }

    /// Reads a corpus for each of the `columns` of a table that has the references too.
    pub fn read_columns(
        context: &Context,
        table: &Path,
        columns: &[String],
        options: &ReadOptions,
    ) -> Result<Vec<Self>> {
        let named = |column: &String| ReadOptions {
            hyp_column: Some(column.clone()),
            ..options.clone()
        };
        // A header is known by its names, of which this may be the only one.
        let first = columns.first().map_or_else(|| options.clone(), named);
        let (inputs, sources) = CorpusReader::new(context, &first)?.load_all(table, &[])?;
        map(columns, |column| {
            let options = named(column);
            let reader = CorpusReader::new(context, &options)?;
            reader.finish(reader.pair(&inputs[0], None, &sources)?, &sources)
        })
    }
}

impl Transcript {
    /// Reads references alone, to be paired by id with something that is no transcript.
    pub fn read_references(context: &Context, path: &Path, options: &ReadOptions) -> Result<Self> {
        let reader = CorpusReader::new(context, options)?;
        let mut stages = [reader.stage(&reader.load(path, Side::Reference)?, Side::Reference)?];
        reader.arrange(&mut stages)?;
        let [stage] = stages;
        let mut transcript = match stage {
            Stage::Known(transcript) => transcript,
            Stage::Bare(file) => reader.read_bare(&file, Format::Kaldi)?,
        };
        id_columns::by_name(&mut transcript, None, options)?;
        if !transcript.has_ids() {
            return Err(fault(format!(
                "{} has no ids to pair its references by; a table needs an id column, or `id_column`",
                transcript.name()
            )));
        }
        reader.apply_pattern(&mut transcript)?;
        Ok(transcript)
    }

    /// Reads a file of Kaldi text or plain lines, or a document, as it stands.
    pub fn read_bare(file: &TextFile, format: Format) -> Result<Self> {
        formats::read_as(file, format, &ReadOptions::default()).map(Self::new)
    }
}

/// A system's transcripts, paired.
struct PairedSystem {
    sides: [Transcript; 2],
    further: Vec<Transcript>,
    pairing: Pairing,
}

pub(super) struct CorpusReader<'a> {
    context: &'a Context,
    options: &'a ReadOptions,
    pattern: Option<IdPattern>,
}

/// What is read once, and serves every system.
struct Shared {
    further: Vec<Input>,
    metadata: Sources,
}

impl<'a> CorpusReader<'a> {
    pub fn new(context: &'a Context, options: &'a ReadOptions) -> Result<Self> {
        let pattern = IdPattern::of(options)?;
        Ok(Self {
            context,
            options,
            pattern,
        })
    }

    pub fn load(&self, path: &Path, side: Side) -> Result<Input> {
        let options = self.options;
        let encodings = options.encodings(side);
        let own = options.own_format(side);
        if is_folder(path) {
            // Beside a folder of documents, these say what the other side is.
            let is_for_files = |format: &Format| !matches!(format, Format::Kaldi | Format::Lines);
            let reading = folder::FolderReader {
                context: self.context,
                given: own.or(options.format.filter(is_for_files)),
                encodings,
                pattern: self.pattern.as_ref(),
                options,
            };
            return Ok(Input::Table(Arc::new(reading.read(path)?)));
        }
        let file = RawFile::read(path)?;
        Ok(
            match formats::read(file, own.or(options.format), encodings, options)? {
                Contents::Table(table) => Input::Table(Arc::new(table)),
                Contents::Bare(file) => Input::Bare(file),
            },
        )
    }

    /// The reference and then the hypotheses, and the rest of the files.
    fn load_all(&self, reference: &Path, hypotheses: &[&Path]) -> Result<(Vec<Input>, Shared)> {
        let options = self.options;
        let mut paths = vec![(reference, Side::Reference)];
        paths.extend(hypotheses.iter().map(|&path| (path, Side::Hypothesis)));
        let all = paths
            .iter()
            .map(|path| path.0)
            .chain(options.paths().map(|path| &**path));
        if all.filter(|&path| path == "-").count() > 1 {
            return Err(fault("only one of the files can be standard input".into()));
        }
        paths.extend(
            options
                .also_ref
                .iter()
                .map(|path| (&**path, Side::Reference)),
        );
        let load = |&(path, side): &(&Path, Side)| self.load(path, side);
        // A folder shares its own files among the threads.
        let mut inputs = match paths.iter().any(|path| is_folder(path.0)) {
            true => map(&paths, load)?,
            false => self.context.pool.map(&paths, load)?,
        };
        let further = inputs.split_off(1 + hypotheses.len());
        let metadata = Sources::read(options)?;
        Ok((inputs, Shared { further, metadata }))
    }

    fn stage(&self, input: &Input, side: Side) -> Result<Stage> {
        Ok(match input {
            Input::Table(table) => Stage::Known(Transcript::of_side(table, side, self.options)?),
            Input::Bare(file) => Stage::Bare(file.clone()),
        })
    }

    fn pair(
        &self,
        reference: &Input,
        hypothesis: Option<&Input>,
        shared: &Shared,
    ) -> Result<PairedSystem> {
        let options = self.options;
        let mut stages = match (reference, hypothesis) {
            (_, Some(hypothesis)) => vec![
                self.stage(reference, Side::Reference)?,
                self.stage(hypothesis, Side::Hypothesis)?,
            ],
            (Input::Table(table), None) if table.shape == Shape::Headed => {
                Transcript::of_both(table, options)?
                    .map(Stage::Known)
                    .into()
            }
            (Input::Table(table), None) => return Err(no_hypothesis(&table.name)),
            (Input::Bare(file), None) => return Err(no_hypothesis(&file.name)),
        };
        for input in &shared.further {
            stages.push(self.stage(input, Side::Reference)?);
        }
        self.arrange(&mut stages)?;
        let mut stages = stages.into_iter();
        let (Some(first), Some(second)) = (stages.next(), stages.next()) else {
            unreachable!("both sides were staged");
        };
        let mut sides = self.settle(first, second)?;
        let further = map(stages, |stage| self.settle_further(&sides[0], stage))?;
        if sides.iter().all(|side| side.is_lone) {
            sides.iter_mut().for_each(|side| side.id = None);
        }
        let pairing = Pairing::new(sides.each_ref(), options.missing)?;
        if hypothesis.is_some() && options.hyp_column.is_none() {
            let text = |at: usize, pair| Some(sides[at].text(pairing.picks[at].get(pair)?));
            let texts =
                (0..pairing.length).filter_map(|pair| Some([text(0, pair)?, text(1, pair)?]));
            id_columns::refuse_copied_reference(sides.each_ref(), texts)?;
        }
        Ok(PairedSystem {
            sides,
            further,
            pairing,
        })
    }

    /// Makes utterances of the transcripts that have parts of recordings. An utterance is a segment
    /// of the reference if the hypothesis can be shared among those, and otherwise a whole recording.
    fn arrange(&self, stages: &mut [Stage]) -> Result<()> {
        let join_by = self.options.join_by.as_deref();
        let tables = map(&*stages, |stage| {
            let Stage::Known(transcript) = stage else {
                return Ok(None);
            };
            let table = &transcript.table;
            match join_by.and_then(|name| table.column(name)) {
                Some(column) if table.shape == Shape::Headed => {
                    recordings::into_segments(transcript, column).map(|table| Some(Arc::new(table)))
                }
                _ => Ok(table.has_recordings().then(|| Arc::clone(table))),
            }
        })?;
        let timed: Vec<&Table> = tables.iter().flatten().map(|table| &**table).collect();
        if let Some(name) = join_by
            && !timed.iter().any(|table| table.column(name).is_some())
            && (timed.is_empty()
                || !["recording", "file", "sessionid"].contains(&&*columns::key(name)))
        {
            return Err(fault(format!(
                "no table has the column \"{name}\" of `join_by`"
            )));
        }
        let names = Names::new(&timed, self.pattern.as_ref())?;
        let shared = match &tables[..] {
            [Some(first), Some(second), ..] if join_by.is_none() => {
                cutting::share(first, second, &names)?
            }
            _ => None,
        };
        let by_segment = shared.is_some();
        let mut shared = shared.into_iter().flatten();
        for (stage, table) in stages.iter_mut().zip(&tables) {
            let Some(table) = table else { continue };
            let mut transcript = match shared.next() {
                Some(utterances) => Transcript::new(utterances),
                None if by_segment => Transcript::new(cutting::segments(table, &names)?),
                None => recordings::join(table, &names.recordings(table)?)?,
            };
            transcript.is_patterned = true;
            *stage = Stage::Known(transcript);
        }
        Ok(())
    }

    /// Adds the metadata and the further references.
    fn finish(&self, pair: PairedSystem, shared: &Shared) -> Result<Corpus> {
        let mut corpus = Corpus::new(pair.sides, pair.pairing);
        corpus.signature = self.context.signature().to_owned();
        corpus.add_metadata(&shared.metadata, self.options)?;
        if let Some(column) = &self.options.lang_column {
            corpus.languages = Some(corpus.read_languages(self.context, column)?);
        }
        corpus.add_references(pair.further, self.options.missing)?;
        corpus.mark_choices(self.context.config())?;
        if !self.context.config().alternatives && !self.options.plain_braces {
            corpus.refuse_alternatives()?;
        }
        Ok(corpus)
    }
}

fn is_folder(path: &Path) -> bool {
    path != "-" && path.is_dir()
}

fn no_hypothesis(name: &str) -> crate::Error {
    fault(format!(
        "the hypothesis is missing: {name} is not a table with a reference and a hypothesis column"
    ))
}

/// Whether `input` is a table with a column that can only be a hypothesis, beside a reference.
fn has_both_texts(input: &Input, options: &ReadOptions) -> bool {
    let Input::Table(table) = input else {
        return false;
    };
    let hypothesis = match options.hyp_column.as_deref() {
        Some(name) => table.column(name),
        None => table.usual_column(HYPOTHESIS, None, "").ok().flatten(),
    };
    table.shape == Shape::Headed
        && hypothesis.is_some()
        && Transcript::of_both(table, options).is_ok()
}

/// Leaves each system the ids that all have.
fn keep_common(pairs: &mut [PairedSystem]) -> Result<()> {
    fn id(reference: &Transcript, pairing: &Pairing, pair: usize) -> Option<String> {
        Some(reference.id(pairing.picks[0].get(pair)?).to_owned())
    }
    if !pairs.iter().all(|pair| pair.sides[0].has_ids()) {
        return Ok(());
    }
    let ids = |PairedSystem { sides, pairing, .. }: &PairedSystem| -> HashSet<_> {
        (0..pairing.length)
            .map(|pair| id(&sides[0], pairing, pair))
            .collect()
    };
    let common = pairs
        .iter()
        .map(ids)
        .reduce(|all, own| &all & &own)
        .unwrap_or_default();
    if common.is_empty() {
        return Err(fault(
            "no utterances to score: the systems have no id in common".into(),
        ));
    }
    pairs
        .iter_mut()
        .try_for_each(|PairedSystem { sides, pairing, .. }| {
            pairing.retain(|pairing, pair| common.contains(&id(&sides[0], pairing, pair)))
        })
}
