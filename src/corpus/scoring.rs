//! Running a context or an evaluation over a corpus, with errors that name the file and line.

use super::fault;
use super::field_spellings::FieldSpellings;
use super::paired::Corpus;
use crate::{
    Alignment, Analysis, Context, Counts, Error, Evaluation, Job, Metadata, ReferenceSegment,
    Result, Side, Summary,
};

/// Gives a row's or a segment's value of a field.
type ValueOf<'a> = Box<dyn Fn(usize) -> &'a str + Sync + 'a>;

impl Corpus {
    /// Scores every row, in its own language if it names one. `each`, if given, receives the counts of each.
    pub fn score(
        &self,
        context: &Context,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<Summary> {
        let pair = |row| Ok(self.pair(row));
        let summary = match self.has_languages() {
            true => {
                let own = |row| self.own_context(context, row);
                context.score_batch_by_language(self.len(), pair, own, each, job)
            }
            false => context.score_batch(self.len(), pair, each, job),
        };
        summary.map_err(|error| self.locate_item(error))
    }

    /// The alignment of one row.
    pub fn align(&self, context: &Context, row: usize, job: Option<&Job>) -> Result<Alignment> {
        let alignment = self.own_context(context, row).and_then(|own| {
            let context = own.as_deref().unwrap_or(context);
            context.align_pair(self.pair(row), job)
        });
        alignment.map_err(|error| self.locate(error, row))
    }

    /// Adds every row to `evaluation`, with its metadata. `each`, if given, receives the counts of
    /// each. Gives notes on the fields that the analysis uses.
    pub fn evaluate(
        &self,
        evaluation: &Evaluation,
        each: Option<&mut [Counts]>,
        job: Option<&Job>,
    ) -> Result<Vec<String>> {
        let (read_for, own) = (&self.signature, evaluation.context().signature());
        if read_for != own {
            let cause = format!(
                "the corpus was read for the signature {read_for}, and the evaluation has {own}; \
                 read it with the evaluation's config"
            );
            return Err(Error::new(crate::ErrorKind::InvalidArgument, cause));
        }
        let (names, mut notes) = (self.used_fields(evaluation.analysis()), Vec::new());
        if names.iter().any(|name| name == "length") && self.field_names().contains(&"length") {
            let note = "the slice length counts reference tokens; for the column, slice by Length";
            notes.push(note.to_owned());
        }
        let is_column = |name: &&String| *name != "length" && !self.slices_by_language(name);
        let (mut fields, mut segment_fields) = (Vec::new(), Vec::new());
        for name in names.iter().filter(is_column) {
            if let Some(field) = self.segment_field(name) {
                self.check_segment_field(name, evaluation.analysis())?;
                let value = |segment| field.value(segment);
                segment_fields.push((&**name, spelled(name, field.table.len(), value, &mut notes)));
            } else {
                let value = self.values(name).ok_or_else(|| self.unknown_field(name))?;
                fields.push((&**name, spelled(name, self.len(), value, &mut notes)));
            }
        }
        let metadata = |row: usize| {
            let mut metadata = Metadata {
                id: self.id(row),
                is_numbered: self.own_id(row).is_empty(),
                lang: self.lang(row).into(),
                audio_seconds: self.audio_seconds.get(row).copied().flatten(),
                processing_seconds: self.processing_seconds.get(row).copied().flatten(),
                ..Metadata::default()
            };
            for (name, value) in &fields {
                metadata.fields.insert((*name).into(), value(row).into());
            }
            if !segment_fields.is_empty() {
                // A recording with no segment has no value, but the field is known.
                let unset = segment_fields
                    .iter()
                    .map(|(name, _)| ((*name).into(), "".into()));
                metadata.fields.extend(unset);
                metadata.segments = crate::memory::collect(self.segments(row).map(|segment| {
                    let values = segment_fields.iter();
                    let values =
                        values.map(|(name, value)| ((*name).into(), value(segment.row).into()));
                    ReferenceSegment {
                        end: segment.range.end,
                        fields: values.collect(),
                    }
                }))?;
            }
            for list in &self.keywords {
                let words = metadata.keywords.entry((*list.name).into()).or_default();
                words.extend(super::keywords::phrases(list.value(row)));
            }
            Ok(metadata)
        };
        let added = evaluation.add_pairs(self.len(), |row| Ok(self.pair(row)), metadata, each, job);
        added.map_err(|error| self.locate_item(error))?;
        let unpaired = self.unpaired;
        evaluation.skip((unpaired.skipped_references + unpaired.skipped_hypotheses) as u64);
        Ok(notes)
    }

    /// The fields that `analysis` slices and resamples by.
    fn used_fields(&self, analysis: &Analysis) -> Vec<String> {
        let block = match analysis.block.as_deref() {
            Some(block) => Some(block).filter(|&block| block != "utterance"),
            None => Some("speaker").filter(|speaker| {
                let values = self.values(speaker);
                values.is_some_and(|value| (0..self.len()).any(|row| !value(row).is_empty()))
            }),
        };
        let sliced = analysis.slices.iter();
        let mut names = Vec::new();
        for name in sliced.flat_map(|name| self.slice_fields(name)).chain(block) {
            if !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        names
    }

    /// The fields that a slice goes by: those of `tenant+model`, unless a column has that very name.
    pub(super) fn slice_fields<'a>(&self, slice: &'a str) -> Vec<&'a str> {
        let mut columns = self.fields.iter().chain(&self.segment_fields);
        match columns.any(|field| field.name.eq_ignore_ascii_case(slice)) {
            true => vec![slice],
            false => crate::slice_fields(slice),
        }
    }

    /// Refuses what a field of segments cannot be used for.
    fn check_segment_field(&self, name: &str, analysis: &Analysis) -> Result<()> {
        let cause = if analysis.block.as_deref() == Some(name) {
            "recordings are resampled whole; leave out `block`, or name a field of whole recordings"
        } else if !self.further.is_empty() {
            "the references of `also_ref` do not share its segments"
        } else {
            return Ok(());
        };
        Err(fault(format!(
            "the field \"{name}\" changes within a recording, but {cause}"
        )))
    }

    pub(super) fn unknown_field(&self, name: &str) -> Error {
        let known = match [self.field_names(), self.segment_field_names()]
            .concat()
            .join(", ")
        {
            names if names.is_empty() => names,
            names => format!(", only {names}"),
        };
        fault(format!(
            "the input has no field \"{name}\"{known}; fields come from a table's columns, \
             `metadata`, `utt2spk` or `speaker_from_id`"
        ))
    }

    fn locate_item(&self, error: Error) -> Error {
        match error.item() {
            Some(row) => self.locate(error, row),
            None => error,
        }
    }

    /// Restates an error about a row with the file, line and id that the user knows it by.
    pub(super) fn locate(&self, error: Error, index: usize) -> Error {
        let (row, offset) = (self.row(index), error.offset().unwrap_or(0));
        let (mut place, offset) = match (error.side(), row.hypothesis) {
            (Some(Side::Hypothesis), Some(_)) => (self.sides[1].place(index), offset),
            _ => self.place_in_reference(index, offset),
        };
        if !row.id.is_empty() {
            place += &format!(", id \"{}\"", row.id);
        }
        if error.offset().is_some() {
            place += &format!(", byte {offset} of the text");
        }
        Error::new(error.kind(), format!("{place}: {}", error.cause()))
    }
}

/// The `count` values of the field `name`, each in one spelling.
fn spelled<'a>(
    name: &str,
    count: usize,
    value: impl Fn(usize) -> &'a str + Copy + Sync + 'a,
    notes: &mut Vec<String>,
) -> ValueOf<'a> {
    let values = (0..count).map(value);
    if values.clone().all(str::is_empty) {
        notes.push(format!(
            "no utterance has text or a number in the field \"{name}\""
        ));
    }
    let labels = FieldSpellings::of(values);
    if let Some([first, second]) = labels.lookalikes {
        notes.push(format!(
            "\"{first}\" and \"{second}\" count as two values of {name}"
        ));
    }
    Box::new(move |at| labels.spell(value(at)))
}
