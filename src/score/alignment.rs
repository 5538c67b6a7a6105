//! The alignment of one pair, with each token's place in the caller's input.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use serde::Serialize;

use super::pair::check_tokens;
use super::scratch::Scratch;
use crate::align::{Errors, pairing};
use crate::job::Watch;
use crate::memory::{Grow, own};
use crate::simd::{low_bits, portable, with_simd};
use crate::text::{Cut, Line};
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

/// Where one side's tokens are. Entry 0 of each list is an empty span before the first token.
#[derive(Default)]
pub(crate) struct Places {
    original: Vec<Span>,
    pub normalized: Vec<Span>,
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
        self.original.len() - 1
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

    fn set_indices(&mut self, indices: impl Iterator<Item = usize>) -> Result<()> {
        self.clear();
        self.original
            .try_extend(indices.map(|at| Span::of(at..at + 1)))?;
        self.normalized
            .grow_to(self.original.len(), Span::default())
    }

    /// Gives the spans of token number `last` if it is `taken`, and otherwise empty ones at its end.
    #[inline(always)]
    fn taker(&self) -> impl Fn(usize, bool) -> (Span, Span) {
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
            return self.align_ids([a, b], scratch, watch);
        }
        self.plot(pair, scratch, census, watch)?;
        spell_out(pair, scratch, self.pairs_by_likeness())
    }

    /// When no id is ignored, a token's place is its index, which needs no table.
    fn align_ids(
        &self,
        ids: [&[i32]; 2],
        Scratch { aligner, path, .. }: &mut Scratch,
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

    /// Leaves the tokens' places and the path through them in `scratch`.
    pub(super) fn plot(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<()> {
        if let Some(general) = self.general_for(pair) {
            return self.plot_general(general, pair, scratch, census, watch);
        }
        if let Pair::Text(a, b) = pair {
            self.locate(a, Side::Reference, scratch, census)?;
            self.locate(b, Side::Hypothesis, scratch, census)?;
            if let Some(aspect) = self.aspect {
                return self.aspect_path(aspect, scratch, watch);
            }
        }
        self.find_path(pair, scratch, watch)
    }

    /// Fills the scratch's path. Text must be located already.
    fn find_path(&self, pair: Pair, scratch: &mut Scratch, watch: &mut Watch) -> Result<()> {
        // The equal tokens before those that are numbered.
        let mut skipped = 0;
        match pair {
            Pair::Text(..) => {
                if self.plots_middles() {
                    let middles =
                        Line::middles(portable(), &scratch.lines, self.tie.may_trim_suffix());
                    let words = &scratch.places[0].normalized[1..];
                    skipped =
                        words.partition_point(|word| (word.start as usize) < middles[0].start);
                    scratch.vocabulary.clear();
                    self.number_words(middles, scratch)?;
                } else {
                    self.number_all(scratch)?;
                }
            }
            Pair::Tokens(a, b) => {
                scratch.number_tokens([a, b])?;
                scratch.places[0].set_indices(0..a.len())?;
                scratch.places[1].set_indices(0..b.len())?;
            }
            Pair::Ids(a, b) => {
                self.keep_ids([a, b], &mut scratch.ids)?;
                for (ids, places) in [a, b].into_iter().zip(&mut scratch.places) {
                    places.set_indices((0..ids.len()).filter(|&at| !self.ignores(ids[at])))?;
                }
            }
        }
        let Scratch {
            ids: [a, b],
            places: [left, _],
            aligner,
            path,
            ..
        } = scratch;
        let length = left.len();
        path.clear();
        path.grow_to(skipped, Op::Hit)?;
        aligner.path(self.level, self.tie, [a, b], path, watch)?;
        path.try_extend(std::iter::repeat_n(Op::Hit, length - skipped - a.len()))
    }

    /// Loads one side's line and finds where its tokens are.
    pub(super) fn locate(
        &self,
        text: &[u8],
        side: Side,
        scratch: &mut Scratch,
        census: &mut Census,
    ) -> Result<()> {
        let (line, places) = (
            &mut scratch.lines[side as usize],
            &mut scratch.places[side as usize],
        );
        let stages = &mut scratch.stages;
        let origin = with_simd!(self.level, simd => self.normalizer.load(simd, (text, true), line, stages, census));
        let origin = origin.map_err(|error| error.on(side))?;
        check_tokens(line.words(), side)?;
        places.clear();
        if self.cut == Cut::Words {
            census.tokens += line.words() as u64;
            places.normalized.try_reserve(line.words())?;
            line.each_word(portable(), line.all(), |_, word| {
                places.normalized.try_push(Span::of(word))
            })?;
        } else if let Cut::Chars { spaces } = self.cut {
            let (length, spans) = (line.chars(portable(), spaces), &mut places.normalized);
            check_tokens(length, side)?;
            spans.try_reserve(length)?;
            if length == line.bytes().len() {
                spans.extend((0..length).map(|at| Span::of(at..at + 1)));
            } else {
                line.each_char(
                    portable(),
                    0..line.bytes().len(),
                    spaces,
                    |[lead, ..], at| {
                        spans.push(Span::of(at..at + lead.leading_ones().max(1) as usize));
                    },
                );
            }
        } else {
            for token in self.cut.tokens(line.text()?) {
                check_tokens(places.normalized.len(), side)?;
                places.normalized.try_push(Span::of(token))?;
            }
        }
        places
            .original
            .try_extend(places.normalized[1..].iter().copied())?;
        stages.trace_back(origin, &mut places.original[1..]);
        Ok(())
    }
}

/// The alignment along the scratch's path. With `by_likeness`, similar tokens become its substitutions.
fn spell_out(pair: Pair, scratch: &mut Scratch, by_likeness: bool) -> Result<Alignment> {
    let Scratch {
        places: [left, right],
        lines,
        path,
        ..
    } = scratch;
    let mut texts = [String::new(), String::new()];
    if let Pair::Text(..) = pair {
        texts = [own(lines[0].text()?)?, own(lines[1].text()?)?];
    }
    let token =
        |side: usize, places: &Places, at: usize| &texts[side].as_bytes()[places.token(at + 1)];
    match pair {
        _ if !by_likeness => {}
        Pair::Text(..) => {
            pairing::pair_similar(path, |i, j| likeness(token(0, left, i), token(1, right, j)))
        }
        Pair::Tokens(a, b) => pairing::pair_similar(path, |i, j| {
            let index = |places: &Places, at: usize| places.original(at + 1).start as usize;
            likeness(a[index(left, i)], b[index(right, j)])
        }),
        Pair::Ids(..) => {}
    }
    along(path, [left.taker(), right.taker()], texts)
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

/// The share of two tokens' first 32 bytes that is common to both, in order, in thousandths.
pub(super) fn likeness(a: &[u8], b: &[u8]) -> u32 {
    let mut head = [0; 32];
    let (a, b) = (&a[..a.len().min(head.len())], &b[..b.len().min(head.len())]);
    head[..a.len()].copy_from_slice(a);
    let head = u8x32::simd_from(portable(), head);
    // Bit-parallel longest common subsequence: each zero bit is one common byte.
    let unmatched = b.iter().fold(u64::MAX, |row, &byte| {
        let equal = head.simd_eq(byte).to_bitmask() & low_bits(a.len());
        row.wrapping_add(row & equal) | (row & !equal)
    });
    2000 * unmatched.count_zeros() / (a.len() + b.len()).max(1) as u32
}
