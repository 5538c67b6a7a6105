//! One pass in place of the stages, for ordinary prose in any script.
//!
//! Vector code [sorts the bytes](super::stops) of a line. Most are quiet, and the commonest marks are
//! gaps. What is left are *stops*, and at each [a rule](super::stop_rules) does what the stages would
//! do, if that depends on the two neighbours alone. Then each run of gaps is squeezed to one space:
//!
//! ```text
//! Привет, кто-то!      the line
//!       __      _      its gaps
//! ^          ^         its stops: a capital, and a hyphen that becomes a gap
//! привет кто то
//! ```
//!
//! Anything else, such as `3.5`, `$` or `[`, sends the whole text to the stages. They define the
//! result, and tests hold this pass to them.

use fearless_simd::Simd;

use super::chars::{Class, Traits};
use super::line::Line;
use super::stop_rules::{Change, change_at_stop};
use super::stops::Stops;
use super::units::{self, Census, Unspaced};
use super::{Normalizer, Stages};
use crate::Result;
use crate::memory::Grow;
use crate::simd::has_byte_shuffle;

#[derive(Default)]
pub(super) struct Buffers {
    stops: Stops,
    /// It changes places with the line's own.
    squeezed: Vec<u8>,
    spaced: Vec<u8>,
}

impl Normalizer {
    /// Normalises `line`, whose ASCII is in lower case. Returns false, and spoils the line, if that
    /// needs the stages, or needs a change where none `may_change`.
    #[inline(never)]
    pub(super) fn normalize_prose<S: Simd>(
        &self,
        simd: S,
        line: &mut Line,
        may_change: bool,
        stages: &mut Stages,
        census: &mut Census,
    ) -> Result<bool> {
        // With no shuffle to look characters up by, the stages are quicker.
        if !line.is_ascii() && (!has_byte_shuffle(simd) || line.text().is_err()) {
            return Ok(false);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let Buffers {
                    stops, squeezed, ..
                } = &mut stages.prose;
                stops.find(simd, line, &self.pages, &self.steps, self.closes_up())?;
                if stops.has_stops && !self.follow_stops(line, stops)
                    || stops.changes && !may_change
                {
                    return Ok(false);
                }
                if stops.changes {
                    line.squeeze(simd, stops.removals(), squeezed)?;
                }
                let is_closed_up = self.closes_up() && line.words() <= 1;
                if !stops.scripts.has_unspaced
                    || self.unspaced == Unspaced::AsWritten
                    || is_closed_up
                {
                    return Ok(true);
                }
                if may_change {
                    let respaced = self.respace(line, stages, census)?;
                    line.load::<S, false>(simd, respaced)?;
                }
                Ok(may_change)
            },
        )
    }

    /// Applies the rule at each stop. Returns false if one needs the stages.
    #[inline(never)]
    fn follow_stops(&self, line: &mut Line, stops: &mut Stops) -> bool {
        // The last character that was overwritten, and its end.
        let mut overwritten = (' ', 0);
        let mut from = 0;
        while let Some(at) = stops.next(&mut from) {
            let (c, end) = line.char_at(at);
            let change = match self.pages.lower_case(c, &self.steps) {
                Some(lower) => Some(Change::Into(lower)),
                None => {
                    let before = if at == overwritten.1 {
                        overwritten.0
                    } else {
                        line.char_before(at)
                    };
                    change_at_stop(before, c, line.char_at(end).0, &self.steps)
                }
            };
            match change {
                None => return false,
                Some(Change::None) => stops.scripts.note(c),
                Some(Change::Into(other)) => {
                    stops.scripts.note(other);
                    stops.drop_bytes(at + line.overwrite(at, other)..end);
                    overwritten = (c, end);
                }
                Some(Change::Boundary)
                    if self.closes_up()
                        && Traits::of(line.char_at(end).0).class() == Class::Unspaced =>
                {
                    stops.drop_bytes(at..end);
                }
                Some(Change::Boundary) => stops.make_gap(at..end),
            }
        }
        true
    }

    /// The line under the unit's rule for unspaced scripts.
    #[inline(never)]
    fn respace<'a>(
        &self,
        line: &Line,
        stages: &'a mut Stages,
        census: &mut Census,
    ) -> Result<&'a [u8]> {
        if !self.closes_up() && !stages.prose.stops.scripts.has_others {
            let length = space_out_triples(line.bytes(), &mut stages.prose.spaced, census)?;
            return Ok(&stages.prose.spaced[..length]);
        }
        (stages.done, stages.tracking) = (0, false);
        stages.run(line.text()?, |text, out, _| {
            units::respace(self.unspaced, text, out, census)
        })?;
        Ok(stages.text().as_bytes())
    }
}

/// Spaces out text of nothing but single spaces and graphemes of three bytes.
fn space_out_triples(text: &[u8], spaced: &mut Vec<u8>, census: &mut Census) -> Result<usize> {
    spaced.grow_to(text.len() / 3 * 4, 0)?;
    let (mut rest, mut count) = (text, 0);
    for slot in spaced.as_chunks_mut().0 {
        let [a, b, c, more @ ..] = rest else { break };
        *slot = [*a, *b, *c, b' '];
        rest = more.strip_prefix(b" ").unwrap_or(more);
        count += 1;
    }
    census.unspaced += count as u64;
    census.gaps += (text.len() - 3 * count) as u64;
    Ok(4 * count - 1)
}
