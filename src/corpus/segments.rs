//! The reference segments of recordings that are scored whole: their fields, and their scores.

use std::sync::Arc;

use foldhash::HashMap;

use super::columns;
use super::paired::{Corpus, Field};
use super::recordings::ReferenceSegment;
use super::table::Table;
use crate::memory::{collect, map};
use crate::{Context, Counts, Job, Result};

/// A reference segment, and what it is given of its recording's alignment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoredSegment<'a> {
    /// Its own, or one such as `call_2.5-4`. No other segment of the recording has it.
    pub id: String,
    /// The name and value of each of [`Corpus::segment_field_names`]; empty where it has none.
    pub fields: Vec<(&'a str, &'a str)>,
    /// Its counts.
    pub counts: Counts,
    /// Its text.
    pub reference: &'a str,
    /// Its stretch of the recording's hypothesis.
    pub hypothesis: &'a str,
}

impl Corpus {
    /// Whether any row's reference was joined from several segments.
    pub fn is_segmented(&self) -> bool {
        (0..self.length).any(|row| self.segments(row).nth(1).is_some())
    }

    /// The fields that can change within a recording. None is among [`Self::field_names`].
    pub fn segment_field_names(&self) -> Vec<&str> {
        let fields = self.segment_fields.iter();
        fields.map(|field| &*field.name).collect()
    }

    /// The values of a field that a row has: its own, or each of its segments'. Empty is none.
    pub fn slice_values(&self, name: &str, row: usize) -> Option<Vec<&str>> {
        if self.slices_by_language(name) {
            return Some(vec![self.scored_lang(row)]);
        }
        if self.slice_fields(name).len() > 1 {
            return None;
        }
        let Some(field) = self.segment_field(name) else {
            return Some(vec![self.values(name)?(row)]);
        };
        let segments = self.segments(row);
        let mut values: Vec<_> = segments.map(|segment| field.value(segment.row)).collect();
        if values.is_empty() {
            values.push("");
        }
        Some(values)
    }

    /// Aligns a row whole, and divides that among its [segments](Self::segments), if it has any.
    pub fn score_segments(
        &self,
        context: &Context,
        row: usize,
        job: Option<&Job>,
    ) -> Result<Vec<ScoredSegment<'_>>> {
        let (segments, texts) = (collect(self.segments(row))?, self.row(row));
        if segments.is_empty() {
            return Ok(Vec::new());
        }
        let ends = collect(segments.iter().map(|segment| segment.range.end))?;
        let alignment = self.align(context, row, job)?;
        let scores = alignment.by_segment(&ends, texts.hypothesis.unwrap_or_default())?;
        let ids = self.segment_ids(row, &segments)?;
        map(
            segments.iter().zip(ids).zip(scores),
            |((segment, id), score)| {
                let fields = self.segment_fields.iter();
                Ok(ScoredSegment {
                    id,
                    fields: collect(fields.map(|field| (&*field.name, field.value(segment.row))))?,
                    counts: score.counts,
                    reference: &texts.reference[segment.range.clone()],
                    hypothesis: score.hypothesis,
                })
            },
        )
    }

    /// Segments without times are numbered. Those with one id are told apart by their speakers or,
    /// failing that, by their numbers.
    fn segment_ids(&self, row: usize, segments: &[ReferenceSegment]) -> Result<Vec<String>> {
        let recording = self.id(row);
        let mut ids = map(segments.iter().zip(1..), |(segment, number)| {
            let own = segment.id().filter(|id| !id.is_empty());
            Ok(match (own, segment.times()) {
                (Some(id), _) => id.to_owned(),
                (_, Some([start, end])) if end.is_nan() => format!("{recording}_{start}"),
                (_, Some([start, end])) => format!("{recording}_{start}-{end}"),
                (_, None) => format!("{recording}_{number}"),
            })
        })?;
        if let Some(speakers) = self.segment_field("speaker") {
            extend_repeats(&mut ids, |at| speakers.value(segments[at].row).to_owned())?;
        }
        extend_repeats(&mut ids, |at| (at + 1).to_string())?;
        Ok(ids)
    }

    /// Names match in any case.
    pub(super) fn segment_field(&self, name: &str) -> Option<&Field> {
        if self.values(name).is_some() {
            return None;
        }
        let names = self.segment_fields.iter().map(|field| &*field.name);
        Some(&self.segment_fields[columns::position(names, name)?])
    }

    /// The table whose rows are the reference's segments.
    pub(super) fn segment_table(&self) -> Option<Arc<Table>> {
        let parts = self.sides[0].transcript.parts.as_ref()?;
        Some(Arc::clone(&parts.table))
    }
}

/// Adds its `suffix` to each id that is there more than once.
fn extend_repeats(ids: &mut [String], suffix: impl Fn(usize) -> String) -> Result<()> {
    let mut times = HashMap::<&str, usize>::default();
    times.try_reserve(ids.len())?;
    for id in &*ids {
        *times.entry(id).or_default() += 1;
    }
    for at in collect((0..ids.len()).filter(|&at| times[&*ids[at]] > 1))? {
        ids[at] = format!("{}_{}", ids[at], suffix(at));
    }
    Ok(())
}
