//! What only the other side can tell of a file: the format of bare text, and where the ids are.

use std::sync::Arc;

use foldhash::HashSet;

use super::{CorpusReader, Stage};
use crate::corpus::bare_text::{self, Sample};
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::options::{ReadOptions, prefix};
use crate::corpus::transcript::Transcript;
use crate::corpus::{columns, fault, id_columns};
use crate::{Result, Side};

impl CorpusReader<'_> {
    /// Decides what bare text is, and where the ids of both sides are.
    pub(super) fn settle(&self, reference: Stage, hypothesis: Stage) -> Result<[Transcript; 2]> {
        let options = self.options;
        let mut sides = match (reference, hypothesis) {
            (Stage::Bare(reference), Stage::Bare(hypothesis)) => {
                self.settle_bare([reference, hypothesis])?
            }
            (Stage::Known(mut reference), Stage::Known(mut hypothesis)) => {
                id_columns::by_name(&mut reference, Some(&hypothesis.table), options)?;
                id_columns::by_name(&mut hypothesis, Some(&reference.table), options)?;
                if !Arc::ptr_eq(&reference.table, &hypothesis.table) {
                    id_columns::by_value([&mut reference, &mut hypothesis], options)?;
                }
                [reference, hypothesis]
            }
            (Stage::Known(mut known), Stage::Bare(file)) => {
                let hypothesis = self.beside(&file, Side::Hypothesis, &mut known)?;
                [known, hypothesis]
            }
            (Stage::Bare(file), Stage::Known(mut known)) => {
                [self.beside(&file, Side::Reference, &mut known)?, known]
            }
        };
        let is_named = options.ref_column.is_some() || options.hyp_column.is_some();
        let is_bare = |side: &Transcript| side.table.format.is_bare();
        if is_named && sides.iter().all(is_bare) {
            return Err(fault(format!(
                "a column is named, but {} and {} are not read as tables; pass `format=csv`, tsv or jsonl",
                sides[0].name(),
                sides[1].name()
            )));
        }
        let is_blank = |side: &Transcript| {
            is_bare(side) && (0..side.len()).all(|row| side.text(row).is_empty())
        };
        if sides
            .iter()
            .all(|side| is_blank(side) && side.table.format != Format::Kaldi)
        {
            return Err(fault(format!("{} has no utterances", sides[0].name())));
        }
        sides
            .iter_mut()
            .try_for_each(|side| self.apply_pattern(side))?;
        Ok(sides)
    }

    pub(super) fn apply_pattern(&self, transcript: &mut Transcript) -> Result<()> {
        match &self.pattern {
            Some(pattern) if transcript.has_ids() && !transcript.is_patterned => {
                transcript.apply(pattern)
            }
            _ => Ok(()),
        }
    }

    fn settle_bare(&self, files: [TextFile; 2]) -> Result<[Transcript; 2]> {
        let format = match self.pattern {
            Some(_) => Format::Kaldi,
            None => bare_text::of_pair(&Sample::of(&files[0])?, &Sample::of(&files[1])?)?,
        };
        let sides = self
            .context
            .pool
            .map(&files, |file| self.read_bare(file, format))?;
        Ok([sides[0].clone(), sides[1].clone()])
    }

    /// Reads the bare text of `side`, whose other side is `known`.
    fn beside(&self, file: &TextFile, side: Side, known: &mut Transcript) -> Result<Transcript> {
        let options = self.options;
        // A format that the user gave for one text file is that of the other too.
        if known.table.format.is_bare() {
            return self.read_bare(file, known.table.format);
        }
        id_columns::by_name(known, None, options)?;
        let sample = Sample::of(file)?;
        let firsts: HashSet<&str> = sample.ids();
        let holder = id_columns::holding(known, &firsts, options)
            .filter(|_| !columns::is_none(options.id_column.as_deref()))
            // `talk.srt` says nothing of a text that begins with "talk".
            .filter(|_| !known.is_lone || sample.has_ids());
        if let Some(column) = holder {
            known.set_id_column(column)?;
        }
        let is_one_text = known.parts.is_some() && known.len() == 1;
        let (name, option) = (known.name(), prefix(side));
        let format = match (known.has_ids(), holder.is_some() || sample.has_ids()) {
            (true, true) => Format::Kaldi,
            (true, false) if is_one_text => Format::Document,
            (true, false) if firsts.is_empty() || self.pattern.is_some() => Format::Kaldi,
            (false, false) => Format::Lines,
            (has_ids, _) => {
                let evidence = match has_ids {
                    true => format!(
                        "{name} has ids such as \"{}\", but its lines do not start with them; if they \
                         are in the order of the rows, pass `{option}_format=lines`",
                        known.id(0)
                    ),
                    false => format!(
                        "its lines start with ids, but {name} has no column of them; name it with \
                         `id_column` or, if they are words, pass `{option}_format=lines`"
                    ),
                };
                return Err(fault(format!(
                    "cannot tell the format of {}: {evidence}",
                    file.name
                )));
            }
        };
        self.read_bare(file, format)
    }

    pub(super) fn read_bare(&self, file: &TextFile, format: Format) -> Result<Transcript> {
        let mut stages = [Stage::Known(Transcript::read_bare(file, format)?)];
        if format == Format::Document {
            CorpusReader::new(self.context, &ReadOptions::default())?.arrange(&mut stages)?;
        }
        match stages {
            [Stage::Known(transcript)] => Ok(transcript),
            _ => unreachable!("it was read"),
        }
    }

    /// A further reference is paired with the first as if it were the hypothesis.
    pub(super) fn settle_further(&self, first: &Transcript, stage: Stage) -> Result<Transcript> {
        let mut further = match stage {
            Stage::Known(mut further) => {
                id_columns::by_name(&mut further, Some(&first.table), self.options)?;
                further
            }
            Stage::Bare(file) => {
                // Ids in only one of the two would be scored as words.
                let sample = Sample::of(&file)?;
                let shares_ids = id_columns::holding(first, &sample.ids(), self.options).is_some();
                let has_ids = shares_ids || sample.has_ids();
                if matches!(first.table.format, Format::Kaldi | Format::Lines)
                    && has_ids != first.has_ids()
                    && !file.is_blank()
                {
                    let (first, name) = (first.name(), &file.name);
                    return Err(fault(format!(
                        "{first} and {name} must have one format: both ids, or neither"
                    )));
                }
                self.beside(&file, Side::Reference, &mut first.clone())?
            }
        };
        self.apply_pattern(&mut further)?;
        Ok(further)
    }
}
