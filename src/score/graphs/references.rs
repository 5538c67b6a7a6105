//! Whole references that have no markup in them. The hypothesis is prepared once, and each is scored
//! against it by the plain kernels.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use crate::align::TieBreak;
use crate::job::Watch;
use crate::score::pair::MarkKind;
use crate::score::scratch::Scratch;
use crate::text::check_length;
use crate::{Census, Context, Counts, Pair, Result, Side};

/// With more than this many, most are short and a graph is quicker: it reads the hypothesis once.
const MOST_REFERENCES: usize = 16;

/// One reference or more, as ranges of `text`.
pub(super) struct References<'a> {
    pub text: &'a [u8],
    pub ranges: SmallVec<[Range<usize>; 4]>,
    pub hypothesis: &'a [u8],
}

pub(super) struct Best {
    pub range: Range<usize>,
    pub counts: Counts,
}

impl Context {
    /// The references of `pair`, if it is of text whose only markup is what parts them.
    pub(super) fn plain_references<'a>(&self, pair: Pair<'a>) -> Result<Option<References<'a>>> {
        let (syntax, Some([text, hypothesis])) = (&self.choices.syntax, pair.texts()) else {
            return Ok(None);
        };
        if syntax.may_have_choice(text) || syntax.may_have_choice(hypothesis) {
            return Ok(None);
        }
        check_length(text).map_err(|error| error.on(Side::Reference))?;
        let mut separators = SmallVec::<[Range<usize>; 4]>::new();
        if let Pair::Marked(_, _, marks @ [_, ..]) = pair {
            let parts = |mark: &crate::Mark| {
                (mark.side, mark.kind) == (Side::Reference, MarkKind::NextReference)
            };
            if !marks.iter().all(parts) {
                return Ok(None);
            }
            separators.extend(
                marks
                    .iter()
                    .map(|mark| mark.span.range())
                    .take(MOST_REFERENCES),
            );
        } else if let Some(separator) = &syntax.separator {
            let found = memchr::memmem::find_iter(text, separator).take(MOST_REFERENCES);
            separators.extend(found.map(|at| at..at + separator.len()));
        }
        let starts = [0]
            .into_iter()
            .chain(separators.iter().map(|separator| separator.end));
        let ends = separators
            .iter()
            .map(|separator| separator.start)
            .chain([text.len()]);
        let ranges: SmallVec<[Range<usize>; 4]> =
            starts.zip(ends).map(|(start, end)| start..end).collect();
        // Marks that are out of order are left to the graph's reader, which refuses them.
        let is_sound = ranges.iter().all(|range| text.get(range.clone()).is_some());
        // So is a separator that was typed beside them.
        if let (Pair::Marked(_, _, [_, ..]), Some(separator)) = (pair, &syntax.separator)
            && is_sound
            && ranges.iter().any(|range| {
                memchr::memchr(separator.as_bytes()[0], &text[range.clone()]).is_some()
            })
        {
            return Ok(None);
        }
        Ok(
            (is_sound && ranges.len() <= MOST_REFERENCES).then_some(References {
                text,
                ranges,
                hypothesis,
            }),
        )
    }

    /// The first reference that the convention would choose in a graph of them all.
    pub(super) fn best_reference(
        &self,
        references: &References,
        Scratch { sides, work }: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Best> {
        let cost = |counts: &Counts| match self.tie {
            // To sclite an empty reference is a null, which costs a little.
            TieBreak::Sclite => {
                let cost = 3 * counts.errors() + counts.substitutions;
                (cost, Reverse(0), u64::from(counts.reference_length() == 0))
            }
            _ => (counts.errors(), Reverse(counts.hits), counts.insertions),
        };
        let mut best: Option<Best> = None;
        for (at, range) in references.ranges.iter().cloned().enumerate() {
            let texts = [&references.text[range.clone()], references.hypothesis];
            let texts = &texts[..if at == 0 { 2 } else { 1 }];
            let prepared =
                self.prepare_lines(texts, Side::Reference, sides, &mut work.stages, census);
            prepared.map_err(|error| match (error.side(), error.offset()) {
                (Some(Side::Reference), Some(offset)) => error.at_byte(range.start + offset),
                _ => error,
            })?;
            // Only the last reports its progress, which would otherwise go back.
            let counts = match at + 1 == references.ranges.len() {
                true => self.count_unmarked(sides, work, watch)?,
                false => self.count_unmarked(sides, work, &mut watch.aside())?,
            };
            if best
                .as_ref()
                .is_none_or(|best| cost(&counts) < cost(&best.counts))
            {
                best = Some(Best { range, counts });
            }
        }
        Ok(best.expect("there is a reference"))
    }
}
