//! The alignment of one pair, with each token's place in the caller's input.

use serde::Serialize;

use super::pair::check_tokens;
use super::scratch::Scratch;
use crate::align::{Errors, TieBreak, pairing};
use crate::job::Watch;
use crate::memory::{Grow, collect, own};
use crate::{Census, Context, Counts, Op, Pair, Result, Side, Span};

/// One step of an alignment. A side that has no token in it has empty spans, at the end of that
/// side's token before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

/// Where one side's tokens are.
#[derive(Default)]
struct Places {
    original: Vec<Span>,
    /// Empty unless the side is text.
    normalized: Vec<Span>,
    text: String,
}

impl Places {
    fn at_indices(indices: impl Iterator<Item = usize>) -> Result<Self> {
        Ok(Self {
            original: collect(indices.map(|at| Span::of(at..at + 1)))?,
            ..Self::default()
        })
    }

    fn token(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.normalized[index].range()]
    }

    /// The spans of the token at `*next` if `taken`, which moves `next` on; else empty ones.
    fn take(&self, next: &mut usize, taken: bool) -> [Span; 2] {
        *next += usize::from(taken);
        [&self.original, &self.normalized].map(|spans| {
            let last = spans.get(next.wrapping_sub(1)).copied().unwrap_or_default();
            if taken {
                last
            } else {
                Span {
                    start: last.end,
                    end: last.end,
                }
            }
        })
    }
}

impl Context {
    pub(super) fn alignment(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Alignment> {
        let [left, right] = match pair {
            Pair::Text(a, b) => {
                scratch.vocabulary.clear();
                [
                    self.tokenize(a, Side::Reference, scratch)?,
                    self.tokenize(b, Side::Hypothesis, scratch)?,
                ]
            }
            Pair::Tokens(a, b) => {
                scratch.number_tokens([a, b])?;
                [
                    Places::at_indices(0..a.len())?,
                    Places::at_indices(0..b.len())?,
                ]
            }
            Pair::Ids(a, b) => {
                self.keep_ids([a, b], &mut scratch.ids)?;
                let kept = |ids: &[i32]| {
                    Places::at_indices((0..ids.len()).filter(|&at| !self.ignores(ids[at])))
                };
                [kept(a)?, kept(b)?]
            }
        };
        let [a, b] = &scratch.ids;
        let mut path = scratch.aligner.path(self.level, self.tie, [a, b], watch)?;
        match pair {
            _ if self.tie != TieBreak::MostHits => {}
            Pair::Text(..) => {
                pairing::pair_similar(&mut path, |i, j| likeness(left.token(i), right.token(j)))
            }
            Pair::Tokens(a, b) => pairing::pair_similar(&mut path, |i, j| likeness(a[i], b[j])),
            Pair::Ids(..) => {}
        }
        let (mut i, mut j, mut tally) = (0, 0, [0; 4]);
        let edits = collect(path.into_iter().map(|op| {
            tally[op as usize] += 1;
            let [reference, reference_token] = left.take(&mut i, op.takes()[0]);
            let [hypothesis, hypothesis_token] = right.take(&mut j, op.takes()[1]);
            Edit {
                op,
                reference,
                hypothesis,
                reference_token,
                hypothesis_token,
            }
        }))?;
        let [_, substitutions, deletions, insertions] = tally;
        let counts = Counts::of_pair(
            a.len(),
            Errors {
                substitutions,
                deletions,
                insertions,
            },
        );
        Ok(Alignment {
            edits,
            counts,
            reference: left.text,
            hypothesis: right.text,
        })
    }

    /// Numbers the tokens of one side into `scratch`, and says where they are.
    fn tokenize(&self, text: &[u8], side: Side, scratch: &mut Scratch) -> Result<Places> {
        let Scratch {
            stages,
            vocabulary,
            ids,
            ..
        } = scratch;
        self.normalizer
            .run(text, true, stages, &mut Census::default())
            .map_err(|error| error.on(side))?;
        let (text, ids) = (stages.text(), &mut ids[side as usize]);
        let mut normalized = Vec::new();
        normalized.try_reserve(text.len() / 4)?;
        ids.clear();
        for token in self.cut.tokens(text) {
            ids.try_push(vocabulary.id(&text.as_bytes()[token.start..], token.len())?)?;
            check_tokens(ids.len(), side)?;
            normalized.try_push(Span::of(token))?;
        }
        let mut original = collect(normalized.iter().copied())?;
        stages.trace_back(&mut original);
        Ok(Places {
            original,
            normalized,
            text: own(text)?,
        })
    }
}

/// The share of two tokens' first 64 bytes that is common to both, in order, in thousandths.
fn likeness(a: &[u8], b: &[u8]) -> u32 {
    let (a, b) = (&a[..a.len().min(64)], &b[..b.len().min(64)]);
    // Bit-parallel longest common subsequence: each zero bit is one common byte.
    let unmatched = b.iter().fold(u64::MAX, |row, byte| {
        let equal = a
            .iter()
            .rev()
            .fold(0, |mask, other| mask << 1 | u64::from(other == byte));
        row.wrapping_add(row & equal) | (row & !equal)
    });
    2000 * unmatched.count_zeros() / (a.len() + b.len()).max(1) as u32
}
