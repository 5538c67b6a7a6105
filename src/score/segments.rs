//! Gives each step of a recording's alignment to the reference segment that it belongs to.

use super::Trace;
use crate::memory::{collect, map};
use crate::{Alignment, Counts, Error, ErrorKind, Op, Result, Span};

/// What one reference segment is given of its recording's alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SegmentScore<'a> {
    /// Its counts, as those of one utterance.
    pub counts: Counts,
    /// Its stretch of the original hypothesis, without white space at either end.
    pub hypothesis: &'a str,
}

impl Alignment {
    /// Divides an alignment of texts among the segments of the reference, which end at the byte
    /// offsets `ends`. `hypothesis` is the text that was aligned.
    ///
    /// A hit, substitution or deletion goes to the segment in which its reference token starts, and
    /// an insertion to that of the reference token before it, or else to the first. The stretches
    /// follow each other and leave out nothing but white space.
    pub fn by_segment<'a>(
        &self,
        ends: &[usize],
        hypothesis: &'a str,
    ) -> Result<Vec<SegmentScore<'a>>> {
        let mut attribution = Attribution::new(ends)?;
        let mut stretches = collect(ends.iter().map(|_| ""))?;
        // The segment that the last hypothesis token went to, and where its stretch starts.
        let (mut open, mut start) = (None, 0);
        let mut token_end = 0;
        for edit in &self.edits {
            let segment = attribution.add(edit.op, edit.reference)?;
            let token = edit.hypothesis.range();
            if hypothesis.get(token.clone()).is_none() {
                return Err(invalid("the hypothesis is not the text that was aligned"));
            }
            if token.is_empty() {
                continue;
            }
            if let Some(before) = open.replace(segment).filter(|&before| before != segment) {
                // Marks stay with the word that they touch. A word that was normalised into tokens
                // of two segments leaves no gap, and stays with the first.
                let gap = &hypothesis[token_end..token.start.max(token_end)];
                let cut = token_end + gap.rfind(char::is_whitespace).unwrap_or(gap.len());
                stretches[before] = &hypothesis[start..cut];
                start = cut;
            }
            token_end = token_end.max(token.end);
        }
        stretches[open.unwrap_or(0)] = &hypothesis[start..];
        map(
            attribution.counts.into_iter().zip(stretches),
            |(counts, stretch)| {
                let hypothesis = stretch.trim();
                Ok(SegmentScore { counts, hypothesis })
            },
        )
    }
}

impl Trace<'_> {
    /// The counts that [`Alignment::by_segment`] gives. The trace must have its spans.
    pub(crate) fn counts_by_segment(&self, ends: &[usize]) -> Result<Vec<Counts>> {
        let mut attribution = Attribution::new(ends)?;
        for (op, next, _) in self.steps() {
            let token = self.places[0].originals().get(next).copied();
            attribution.add(op, token.unwrap_or_default())?;
        }
        Ok(attribution.counts)
    }
}

/// Follows a path through the segments, and counts.
struct Attribution<'a> {
    ends: &'a [usize],
    /// The segment of the last reference token.
    segment: usize,
    counts: Vec<Counts>,
}

impl<'a> Attribution<'a> {
    fn new(ends: &'a [usize]) -> Result<Self> {
        if ends.is_empty() || !ends.is_sorted() {
            return Err(invalid("the segments need one end or more, in order"));
        }
        let nothing = Counts {
            utterances: 1,
            ..Counts::default()
        };
        Ok(Self {
            ends,
            segment: 0,
            counts: collect(ends.iter().map(|_| nothing))?,
        })
    }

    /// Counts the next step, whose reference token came from `origin`, and gives its segment.
    fn add(&mut self, op: Op, origin: Span) -> Result<usize> {
        // What meets an optional word of the hypothesis has no text, so it stays, as insertions do.
        if op != Op::Insertion && origin.start < origin.end {
            let ahead = &self.ends[self.segment..];
            self.segment += (ahead.iter().position(|&end| end > origin.start as usize))
                .ok_or_else(|| invalid("the reference goes on after its last segment"))?;
        }
        let counts = &mut self.counts[self.segment];
        match op {
            Op::Hit => counts.hits += 1,
            Op::Substitution => counts.substitutions += 1,
            Op::Deletion => counts.deletions += 1,
            Op::Insertion => counts.insertions += 1,
        }
        counts.wrong_utterances |= u64::from(op != Op::Hit);
        Ok(self.segment)
    }
}

fn invalid(cause: &'static str) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause)
}
