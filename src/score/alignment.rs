//! The alignment of one pair, with each token's place in the caller's input.

use super::detail::Detail;
use super::pair::check_tokens;
use super::scratch::{Scratch, Workspace};
use super::trace::Trace;
use crate::align::Errors;
use crate::error::utf8;
use crate::job::Watch;
use crate::memory::own;
use crate::{Census, Context, Counts, Op, Pair, Result, Side, Span};

/// One step of an alignment. A side that has no token in it has empty spans, at the end of that
/// side's token before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Edit {
    /// What happened.
    pub op: Op,
    /// The bytes of the original reference text; for the caller's tokens or ids, their indices.
    pub reference: Span,
    /// The same for the hypothesis.
    pub hypothesis: Span,
    /// The bytes of the token in the normalised reference; empty for the caller's tokens or ids.
    pub reference_token: Span,
    /// The same for the hypothesis.
    pub hypothesis_token: Span,
}

/// A path through a pair, which always agrees with the pair's counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alignment {
    /// The steps, in order.
    pub edits: Vec<Edit>,
    /// What the steps add up to.
    pub counts: Counts,
    /// The normalised reference; empty for the caller's tokens or ids.
    pub reference: String,
    /// The normalised hypothesis, likewise.
    pub hypothesis: String,
}

impl Alignment {
    /// The alignment of no pair.
    pub(crate) fn empty() -> Self {
        Self {
            edits: Vec::new(),
            counts: Counts::default(),
            reference: String::new(),
            hypothesis: String::new(),
        }
    }
}

impl Context {
    pub(super) fn alignment(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Alignment> {
        if let Pair::Ids(a, b) = pair
            && self.config.ignore_ids.is_empty()
        {
            return self.align_ids([a, b], &mut scratch.work, watch);
        }
        self.alignment_along(&self.trace(pair, Detail::Spans, scratch, census, watch)?)
    }

    /// `trace` has [`Detail::Spans`].
    #[inline]
    pub(crate) fn alignment_along(&self, trace: &Trace) -> Result<Alignment> {
        let texts = match self.normalizer.takes_bytes() {
            true => Default::default(),
            false => [
                own(utf8(trace.reference.text)?)?,
                own(utf8(trace.hypothesis.text)?)?,
            ],
        };
        along(trace.path, trace.places.map(|places| places.taker()), texts)
    }

    /// When no id is ignored, a token's place is its index, which needs no table.
    fn align_ids(
        &self,
        ids: [&[i32]; 2],
        Workspace { aligner, path, .. }: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<Alignment> {
        check_tokens(ids[0].len(), Side::Reference)?;
        check_tokens(ids[1].len(), Side::Hypothesis)?;
        path.clear();
        aligner.path(
            self.level,
            self.tie,
            ids.map(bytemuck::cast_slice),
            path,
            watch,
        )?;
        let take =
            |last: usize, taken: bool| (Span::of(last - usize::from(taken)..last), Span::default());
        along(path, [take; 2], Default::default())
    }
}

/// The edits of `path`. `take` gives a side's spans from the number of its last token so far, and
/// whether this step took it.
#[inline(always)]
fn along(
    path: &[Op],
    take: [impl Fn(usize, bool) -> (Span, Span); 2],
    [reference, hypothesis]: [String; 2],
) -> Result<Alignment> {
    let (mut edits, mut i, mut j) = (Vec::new(), 0, 0);
    edits.try_reserve_exact(path.len())?;
    edits.extend(path.iter().map(move |&op| {
        let [down, across] = op.takes();
        (i, j) = (i + usize::from(down), j + usize::from(across));
        let (reference, reference_token) = take[0](i, down);
        let (hypothesis, hypothesis_token) = take[1](j, across);
        Edit {
            op,
            reference,
            hypothesis,
            reference_token,
            hypothesis_token,
        }
    }));
    let errors = Errors::along(path);
    Ok(Alignment {
        edits,
        counts: Counts::of_pair(path.len() - errors.insertions, errors),
        reference,
        hypothesis,
    })
}
