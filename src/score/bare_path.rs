//! The path of a [`Trace`] without its tokens. For ids and characters, finding where every token is
//! takes longer than finding the path.

use super::detail::Detail;
use super::pair::check_tokens;
use super::scratch::{Scratch, Workspace};
use super::trace::{Trace, likeness};
use crate::align::{EqualEnds, TieBreak, pairing};
use crate::job::Watch;
use crate::text::Cut;
use crate::{Census, Context, Op, Pair, Result, Side};

pub(super) struct BarePath<'a> {
    pub steps: &'a [Op],
    /// The hits that `steps` leaves out.
    pub ends: EqualEnds,
}

impl<'a> BarePath<'a> {
    pub(super) fn of(trace: &Trace<'a>) -> Self {
        let all = (trace.counts.reference_length() + trace.counts.insertions) as usize;
        let leading = trace.leading_hits;
        let trailing = all - leading - trace.path.len();
        Self {
            steps: trace.path,
            ends: EqualEnds { leading, trailing },
        }
    }
}

impl Context {
    /// The path that [`Self::trace`] gives.
    #[inline]
    pub(super) fn bare_path<'a>(
        &self,
        pair: Pair,
        scratch: &'a mut Scratch,
        watch: &mut Watch,
    ) -> Result<BarePath<'a>> {
        let census = &mut Census::default();
        let is_plain = !self.may_have_choices(pair) && self.aspect.is_none();
        let ends = match (pair, self.cut) {
            (Pair::Ids(a, b), _) if is_plain && self.config.ignore_ids.is_empty() => {
                check_tokens(a.len(), Side::Reference)?;
                check_tokens(b.len(), Side::Hypothesis)?;
                let Workspace { aligner, path, .. } = &mut scratch.work;
                let ids: [&[u32]; 2] = [a, b].map(bytemuck::cast_slice);
                aligner.inner_path(self.level, self.tie, ids, path, watch)?
            }
            (Pair::Text(a, b), Cut::Chars { spaces }) if is_plain && !self.has_readings() => {
                let Scratch { sides, work } = scratch;
                self.prepare_lines(&[a, b], Side::Reference, sides, &mut work.stages, census)?;
                self.character_path(spaces, scratch, watch)?
            }
            _ => {
                let trace = self.trace(pair, Detail::Errors, scratch, census, watch)?;
                return Ok(BarePath::of(&trace));
            }
        };
        Ok(BarePath {
            steps: &scratch.work.path,
            ends,
        })
    }

    /// Leaves the path through the characters of both lines in the workspace.
    fn character_path(
        &self,
        spaces: bool,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<EqualEnds> {
        let Scratch { sides, work } = scratch;
        let Workspace {
            aligner,
            path,
            vocabulary,
            ..
        } = work;
        if spaces && sides.iter().all(|side| side.line.is_ascii()) {
            let bytes = sides.each_ref().map(|side| side.line.bytes());
            check_tokens(bytes[0].len(), Side::Reference)?;
            check_tokens(bytes[1].len(), Side::Hypothesis)?;
            // Two bytes that differ are never alike, so each run of errors would keep its
            // substitutions first, where the kernels put them.
            return aligner.inner_path(self.level, self.tie, bytes, path, watch);
        }
        self.number_all(sides, vocabulary)?;
        let points = sides.each_ref().map(|side| &side.ids[..]);
        let ends = aligner.inner_path(self.level, self.tie, points, path, watch)?;
        if self.tie == TieBreak::MostHits {
            let [a, b] = points.map(|points| &points[ends.leading..]);
            pairing::pair_similar(path, &|i, j| {
                likeness(utf8(a[i], &mut [0; 4]), utf8(b[j], &mut [0; 4]))
            });
        }
        Ok(ends)
    }
}

fn utf8(point: u32, buffer: &mut [u8; 4]) -> &[u8] {
    let character = char::from_u32(point).unwrap_or_default();
    character.encode_utf8(buffer).as_bytes()
}
