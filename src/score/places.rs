//! Where one side's tokens are: in the normalised text, and in the caller's input.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::memory::Grow;
use crate::{Result, Span};

/// Entry 0 of each list is an empty span before the first token. `original` has no other entry
/// unless the side was prepared with [`Detail::Spans`](super::Detail::Spans).
#[derive(Default)]
pub(crate) struct Places {
    pub(super) original: Vec<Span>,
    pub(super) normalized: Vec<Span>,
}

impl Places {
    pub(super) fn clear(&mut self) {
        for spans in [&mut self.original, &mut self.normalized] {
            spans.clear();
            spans.push(Span::default());
        }
    }

    /// Where token `number`, counted from 1, is in the normalised text.
    pub(super) fn token(&self, number: usize) -> Range<usize> {
        self.normalized[number].range()
    }

    /// Where it is in the caller's input.
    pub(super) fn original(&self, number: usize) -> Span {
        self.original[number]
    }

    /// The same for every token.
    pub(super) fn originals(&self) -> &[Span] {
        &self.original[1..]
    }

    pub(super) fn len(&self) -> usize {
        self.normalized.len() - 1
    }

    pub(super) fn push(&mut self, original: Span, normalized: Span) -> Result<()> {
        self.original.try_push(original)?;
        self.normalized.try_push(normalized)
    }

    /// Adds a token with no text, at the end of the last.
    pub(super) fn push_empty(&mut self) -> Result<()> {
        let (original, normalized) = self.taker()(self.len(), false);
        self.push(original, normalized)
    }

    /// Gives token `from` the earlier number `to`.
    pub(super) fn shift(&mut self, from: usize, to: usize) {
        (self.original[to], self.normalized[to]) = (self.original[from], self.normalized[from]);
    }

    pub(super) fn truncate(&mut self, tokens: usize) {
        self.original.truncate(tokens + 1);
        self.normalized.truncate(tokens + 1);
    }

    pub(super) fn set_indices(&mut self, indices: impl Iterator<Item = usize>) -> Result<()> {
        self.clear();
        self.original
            .try_extend(indices.map(|at| Span::of(at..at + 1)))?;
        self.normalized
            .grow_to(self.original.len(), Span::default())
    }

    /// Gives the spans of token number `last` if it is `taken`, and otherwise empty ones at its end.
    #[inline(always)]
    pub(super) fn taker(&self) -> impl Fn(usize, bool) -> (Span, Span) {
        let original = &self.original[..];
        let normalized = &self.normalized[..original.len()];
        move |last, taken| {
            let or_empty = |span: Span| Span {
                start: select_unpredictable(taken, span.start, span.end),
                end: span.end,
            };
            (or_empty(original[last]), or_empty(normalized[last]))
        }
    }
}
