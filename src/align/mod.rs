//! Edit distance on token ids: counts, or the path behind them. Nothing here knows strings.
//!
//! Equal ends are trimmed. What is left goes to the bands of [`short`] and [`medium`] while its errors
//! fit, and otherwise to the bit vectors of [`long`]. Any other costs go to [`graph`]. A batch counts
//! its short pairs together, in [`lanes`].

mod all_pairs;
pub(crate) mod graph;
pub(crate) mod lanes;
mod long;
mod medium;
#[cfg(test)]
pub(crate) mod naive;
pub(crate) mod pairing;
mod prefix;
pub(crate) mod ranked;
pub(crate) mod short;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;
use serde::Serialize;

use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{Level, common_prefix, common_suffix, with_simd};

/// One step of an alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[repr(u32)]
pub enum Op {
    /// The two tokens are equal.
    Hit = 0,
    /// The hypothesis has another token in the reference token's place.
    Substitution = 1,
    /// The hypothesis lacks a reference token.
    Deletion = 2,
    /// The hypothesis has a token that the reference lacks.
    Insertion = 3,
}

impl Op {
    /// Whether the step takes a reference token, and a hypothesis token.
    pub(crate) fn takes(self) -> [bool; 2] {
        [self != Op::Insertion, self != Op::Deletion]
    }

    fn diagonal(equal: bool) -> Op {
        if equal { Op::Hit } else { Op::Substitution }
    }
}

/// Which of the cheapest paths counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieBreak {
    /// The one with most hits.
    MostHits,
    /// Walking back from the end: an insertion, else a deletion, else the diagonal.
    Kaldi,
    /// Walking back from the end: the diagonal, else an insertion, else a deletion. It says which
    /// equal tokens pair, so no end may be trimmed, and only [`Aligner::nemo_path`] takes it.
    Nemo,
    /// The same order, but among the paths that are cheapest when a gap costs 3 and a substitution 4.
    Sclite,
}

impl TieBreak {
    /// Whether this rule must split errors as the path with most hits does, which has `errors`.
    #[inline(always)]
    pub(crate) fn agrees_with_most_hits(self, errors: Errors) -> bool {
        match self {
            TieBreak::MostHits => true,
            // Any other split would have fewer of both gaps.
            TieBreak::Kaldi | TieBreak::Nemo => errors.deletions.min(errors.insertions) == 0,
            // One more error pays only if it spares three substitutions.
            TieBreak::Sclite => errors.substitutions < 3,
        }
    }

    /// Kaldi's walk may leave an equal ending by a gap, so that ending must stay.
    pub(crate) fn may_trim_suffix(self) -> bool {
        matches!(self, TieBreak::MostHits | TieBreak::Sclite)
    }
}

/// The errors of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Errors {
    pub substitutions: usize,
    pub deletions: usize,
    pub insertions: usize,
}

impl Errors {
    pub(crate) fn along(path: &[Op]) -> Self {
        let mut counts = [0_u32; 3];
        for &op in path {
            counts[0] += u32::from(op == Op::Substitution);
            counts[1] += u32::from(op == Op::Deletion);
            counts[2] += u32::from(op == Op::Insertion);
        }
        let [substitutions, deletions, insertions] = counts.map(|count| count as usize);
        Self {
            substitutions,
            deletions,
            insertions,
        }
    }

    /// Deletions minus insertions is the difference in length, so two numbers fix all three.
    #[inline(always)]
    pub(crate) fn split(
        total: usize,
        substitutions: usize,
        reference: usize,
        hypothesis: usize,
    ) -> Self {
        let deletions = (total - substitutions + reference - hypothesis) / 2;
        Self {
            substitutions,
            deletions,
            insertions: total - substitutions - deletions,
        }
    }
}

/// The hits at the start and at the end of a path that are left out of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EqualEnds {
    pub leading: usize,
    pub trailing: usize,
}

/// A token id: a byte of ASCII text, a code point, a word's number or the caller's own.
pub(crate) trait Id: bytemuck::Pod + Into<u32> + Eq {}
impl Id for u8 {}
impl Id for u32 {}

/// The kernels with their reusable memory.
#[derive(Default)]
pub(crate) struct Aligner {
    trace: Vec<u32>,
    widened: [Vec<u32>; 2],
    path: Vec<Op>,
    medium: medium::Kernel,
    long: long::Engine,
    panel: all_pairs::Panel,
    graph: graph::Engine,
}

impl Aligner {
    /// The errors of the best path.
    #[inline(always)]
    pub(crate) fn count<S: Simd, T: Id>(
        &mut self,
        level: Level,
        simd: S,
        tie: TieBreak,
        [reference, hypothesis]: [&[T]; 2],
        watch: &mut Watch,
    ) -> Result<Errors> {
        /// Up to this many ids in all, making them narrow takes longer than it saves.
        const FEW: usize = 32;
        let (_, sides @ [reference, hypothesis]) = trim(simd, tie, reference, hypothesis);
        let (n, m) = (reference.len(), hypothesis.len());
        if n.min(m) == 0 {
            return Ok(Errors::split(n + m, 0, n, m));
        }
        if tie == TieBreak::MostHits && (size_of::<T>() == 1 || n + m > FEW) {
            match self.medium.count(level, simd, sides)? {
                Ok(errors) => return Ok(errors),
                Err(guess) => self.long.expected_errors = guess,
            }
        }
        self.with_wide(sides, |this, ids| this.count_wide(level, tie, ids, watch))
    }

    /// The same, for callers that have not chosen a SIMD level.
    pub(crate) fn count_ids(
        &mut self,
        level: Level,
        tie: TieBreak,
        ids: [&[u32]; 2],
        watch: &mut Watch,
    ) -> Result<Errors> {
        with_simd!(level, simd => self.count(level, simd, tie, ids, watch))
    }

    /// Lends `work` the ids in 32 bits. Only [`medium`] takes bytes.
    #[inline(always)]
    fn with_wide<T: Id, R>(
        &mut self,
        sides: [&[T]; 2],
        work: impl FnOnce(&mut Self, [&[u32]; 2]) -> Result<R>,
    ) -> Result<R> {
        if size_of::<T>() == size_of::<u32>() {
            return work(self, sides.map(bytemuck::cast_slice));
        }
        let ids = self.widen(sides)?;
        let result = work(self, [&ids[0], &ids[1]]);
        self.widened = ids;
        result
    }

    #[inline(never)]
    fn widen<T: Id>(&mut self, sides: [&[T]; 2]) -> Result<[Vec<u32>; 2]> {
        let mut ids = std::mem::take(&mut self.widened);
        for (ids, side) in ids.iter_mut().zip(sides) {
            ids.clear();
            ids.try_extend(side.iter().map(|&id| id.into()))?;
        }
        Ok(ids)
    }

    /// The errors of a trimmed pair that is not for [`medium`]. Neither side is empty.
    #[inline(never)]
    fn count_wide(
        &mut self,
        level: Level,
        tie: TieBreak,
        sides @ [reference, hypothesis]: [&[u32]; 2],
        watch: &mut Watch,
    ) -> Result<Errors> {
        let is_sclite = tie == TieBreak::Sclite;
        let first = if is_sclite { TieBreak::MostHits } else { tie };
        if let Some(errors) =
            with_simd!(level, simd => short::count(simd, first, reference, hypothesis))
            && (!is_sclite || tie.agrees_with_most_hits(errors))
        {
            return Ok(errors);
        }
        if !is_sclite {
            return self
                .long
                .align(level, tie, reference, hypothesis, None, watch);
        }
        // Its cells hold no counts.
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        self.path(level, tie, sides, &mut path, watch)?;
        let errors = Errors::along(&path);
        self.path = path;
        Ok(errors)
    }

    /// Appends the best path, whose errors are those of [`Self::count`].
    pub(crate) fn path(
        &mut self,
        level: Level,
        tie: TieBreak,
        [reference, hypothesis]: [&[u32]; 2],
        path: &mut Vec<Op>,
        watch: &mut Watch,
    ) -> Result<()> {
        let (prefix, [left, right]) =
            with_simd!(level, simd => trim(simd, tie, reference, hypothesis));
        let suffix = reference.len() - prefix - left.len();
        path.try_reserve(reference.len() + right.len())?;
        let start = path.len();
        path.resize(start + prefix, Op::Hit);
        self.trimmed_path(level, tie, [left, right], path, watch)?;
        if tie == TieBreak::Sclite {
            graph::pair_late(&mut path[start..], prefix, [reference, hypothesis]);
        }
        path.try_extend(std::iter::repeat_n(Op::Hit, suffix))
    }

    /// Makes `path` that of [`Self::path`], less the equal ends that it returns.
    #[inline]
    pub(crate) fn inner_path<T: Id>(
        &mut self,
        level: Level,
        tie: TieBreak,
        sides @ [reference, hypothesis]: [&[T]; 2],
        path: &mut Vec<Op>,
        watch: &mut Watch,
    ) -> Result<EqualEnds> {
        path.clear();
        // sclite's gaps can move into an equal start.
        if tie == TieBreak::Sclite {
            self.with_wide(sides, |this, ids| this.path(level, tie, ids, path, watch))?;
            return Ok(EqualEnds::default());
        }
        let (leading, middles) = with_simd!(level, simd => trim(simd, tie, reference, hypothesis));
        path.try_reserve(middles[0].len() + middles[1].len())?;
        self.trimmed_path(level, tie, middles, path, watch)?;
        let trailing = reference.len() - leading - middles[0].len();
        Ok(EqualEnds { leading, trailing })
    }

    /// Appends the path through a trimmed pair. `path` has room for a step for each token.
    fn trimmed_path<T: Id>(
        &mut self,
        level: Level,
        tie: TieBreak,
        sides @ [left, right]: [&[T]; 2],
        path: &mut Vec<Op>,
        watch: &mut Watch,
    ) -> Result<()> {
        /// Up to this many ids in all, making them narrow takes longer than it saves.
        const FEW: usize = 8;
        if left.is_empty() || right.is_empty() {
            path.extend(left.iter().map(|_| Op::Deletion));
            path.extend(right.iter().map(|_| Op::Insertion));
            return Ok(());
        }
        if let ([a], [b]) = (left, right) {
            path.push(Op::diagonal(a == b));
            return Ok(());
        }
        let suits_medium = size_of::<T>() == 1 || left.len() + right.len() > FEW;
        if tie == TieBreak::MostHits && suits_medium && self.medium.path(level, sides, path)? {
            return Ok(());
        }
        self.with_wide(sides, |this, [left, right]| {
            if short::path(level, tie, left, right, &mut this.trace, path)? {
                Ok(())
            } else if tie == TieBreak::Sclite {
                this.align_as_sclite(level, [left, right], path, watch)
            } else {
                this.long
                    .align(level, tie, left, right, Some(path), watch)
                    .map(drop)
            }
        })
    }

    /// Appends the path that NeMo's punctuation error rate takes.
    pub(crate) fn nemo_path(
        &mut self,
        level: Level,
        [reference, hypothesis]: [&[u32]; 2],
        path: &mut Vec<Op>,
        watch: &mut Watch,
    ) -> Result<()> {
        if reference == hypothesis {
            return path.try_extend(reference.iter().map(|_| Op::Hit));
        }
        if reference.is_empty() || hypothesis.is_empty() {
            path.try_extend(reference.iter().map(|_| Op::Deletion))?;
            return path.try_extend(hypothesis.iter().map(|_| Op::Insertion));
        }
        self.long
            .align(
                level,
                TieBreak::Nemo,
                reference,
                hypothesis,
                Some(path),
                watch,
            )
            .map(drop)
    }
}

/// Cuts the equal ends that `tie` allows. Returns the prefix's length and what is left.
#[inline(always)]
pub(crate) fn trim<'a, S: Simd, T: Id>(
    simd: S,
    tie: TieBreak,
    a: &'a [T],
    b: &'a [T],
) -> (usize, [&'a [T]; 2]) {
    let bytes = bytemuck::cast_slice::<T, u8>;
    let mut prefix = common_prefix(simd, bytes(a), bytes(b)) / size_of::<T>();
    let mut suffix = 0;
    if tie.may_trim_suffix() {
        // Measured on the whole, so that it need not wait for the prefix.
        suffix = common_suffix(simd, bytes(a), bytes(b)) / size_of::<T>();
        let shorter = a.len().min(b.len());
        // Where the two overlap, sclite's walk from the end takes the suffix.
        if tie == TieBreak::Sclite {
            prefix = prefix.min(shorter - suffix);
        }
        suffix = suffix.min(shorter - prefix);
    }
    (
        prefix,
        [&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]],
    )
}
