//! The counts of one piece of a batch. Its short pairs of words wait in a [queue](super::word_queue)
//! and are counted together at the end. Any other pair is counted alone, in its turn.
//!
//! Pairs go through each step a *block* at a time. A text is thus on its way from memory before it is
//! read, and a line is written well before it is compared, which the CPU would have to wait for.

use std::ops::Range;

use fearless_simd::Simd;

use super::batch::{Piece, blame};
use super::pair::check_tokens;
use super::scratch::{Scratch, Workspace};
use super::word_queue::{BLOCK, MAX_BYTES};
use crate::align::{Errors, TieBreak};
use crate::job::Watch;
use crate::simd::{is_copy, prefetch, with_simd};
use crate::text::Cut;
use crate::{Census, Context, Counts, Pair, Result, Side};

/// Fewer pairs than this fill too few lanes to gain by them.
const FEWEST_QUEUED: usize = 16;

/// The texts of some items in a row, where they are short.
type Block<'a> = [Option<[&'a [u8]; 2]>; BLOCK];

/// The pairs of a batch. These are not generic, so that one copy of the code serves every kind of input.
#[derive(Clone, Copy)]
pub(super) struct Source<'a, 'b> {
    pub pair: &'b dyn Fn(usize) -> Result<Pair<'a>>,
    /// [`fetch`], with `pair` inlined.
    pub block: &'b dyn Fn(Range<usize>, &mut Block<'a>),
}

/// Fills `block` from the first of `items`.
#[inline(always)]
pub(super) fn fetch<'a>(
    mut items: Range<usize>,
    pair: impl Fn(usize) -> Result<Pair<'a>>,
    block: &mut Block<'a>,
) {
    for slot in block {
        *slot = match items.next().map(&pair) {
            Some(Ok(Pair::Text(a, b))) if a.len().max(b.len()) <= MAX_BYTES => {
                prefetch(a);
                prefetch(b);
                Some([a, b])
            }
            _ => None,
        };
    }
}

/// A piece as it is being counted. A pair's *place* is its number within the piece.
struct Counting<'a> {
    context: &'a Context,
    scratch: &'a mut Scratch,
    census: &'a mut Census,
    total: Counts,
    each: Option<&'a mut [Counts]>,
}

impl Context {
    #[inline(never)]
    pub(super) fn count_piece(
        &self,
        piece: Piece,
        source: Source,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let Piece {
            items,
            weight,
            each,
        } = piece;
        Scratch::with(weight, |scratch| {
            let mut counting = Counting {
                context: self,
                scratch,
                census,
                total: Counts::default(),
                each,
            };
            counting.run(items, source, watch)?;
            Ok(counting.total)
        })
    }
}

impl Counting<'_> {
    fn run(&mut self, items: Range<usize>, source: Source, watch: &mut Watch) -> Result<()> {
        let context = self.context;
        let are_words =
            context.cut == Cut::Words && context.aspect.is_none() && !context.has_readings();
        // The smallest build has no room for the queue.
        let queues = cfg!(feature = "reports") && are_words && items.len() >= FEWEST_QUEUED;
        if queues {
            self.scratch.work.queue.open()?;
        }
        let mut blocks = [[None; BLOCK]; 2];
        (source.block)(items.clone(), &mut blocks[0]);
        for (number, first) in (0..items.len()).step_by(BLOCK).enumerate() {
            (source.block)(
                items.start + first + BLOCK..items.end,
                &mut blocks[(number + 1) % 2],
            );
            let mut alone = (1_u32 << BLOCK.min(items.len() - first)) - 1;
            if queues {
                alone &= !self.take_block(&blocks[number % 2], first, watch)?;
            }
            while alone != 0 {
                let place = first + alone.trailing_zeros() as usize;
                self.count_alone(source, items.start + place, place, watch)?;
                alone &= alone - 1;
            }
        }
        if queues {
            let (unsettled, census) = (self.drain(items.len())?, *self.census);
            for place in unsettled {
                self.count_alone(source, items.start + place, place, watch)?;
            }
            // What those pairs hold was met as they were queued.
            *self.census = census;
        }
        Ok(())
    }

    #[inline(never)]
    fn count_alone(
        &mut self,
        source: Source,
        item: usize,
        place: usize,
        watch: &mut Watch,
    ) -> Result<()> {
        let counts = (source.pair)(item)
            .and_then(|pair| self.context.count(pair, self.scratch, self.census, watch));
        record(
            &mut self.total,
            &mut self.each,
            place,
            counts.map_err(|error| blame(error, item))?,
        );
        Ok(())
    }

    /// Queues or counts the plain pairs of `block`, and returns a bit for each. One that is at
    /// fault is left, to fail in its turn.
    #[inline(never)]
    fn take_block(&mut self, block: &Block, first: usize, watch: &mut Watch) -> Result<u32> {
        let context = self.context;
        with_simd!(context.level, simd => {
            let (mut taken, mut differing) = (0, 0_u32);
            for (at, texts) in block.iter().enumerate() {
                if let Some(texts @ [a, b]) = texts
                    && context.is_plain(Pair::Text(a, b))
                    && let Ok(differ) = self.load(simd, texts, at, first + at)
                {
                    taken |= 1 << at;
                    differing |= u32::from(differ) << at;
                }
            }
            while differing != 0 {
                let at = differing.trailing_zeros() as usize;
                if !self.scratch.work.queue.push(simd, at, first + at)? {
                    self.count_long_lines(at, first + at, watch)?;
                }
                differing &= differing - 1;
            }
            Ok(taken)
        })
    }

    /// Normalises `texts` into the queue's lines `at`, and returns whether they differ. A copy is
    /// normalised only once, and counted.
    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        texts: &[&[u8]; 2],
        at: usize,
        place: usize,
    ) -> Result<bool> {
        let Workspace { queue, stages, .. } = &mut self.scratch.work;
        let (differ, mut met) = (!is_copy(simd, texts[0], texts[1]), Census::default());
        for (side, line) in queue.lines[at].iter_mut().enumerate() {
            (self.context.normalizer).load(simd, texts[side], false, line, stages, &mut met)?;
            check_tokens(line.words(), Side::Reference)?;
            met.tokens += line.words() as u64;
            if !differ {
                met += met;
                record(
                    &mut self.total,
                    &mut self.each,
                    place,
                    Counts::of_pair(line.words(), Errors::default()),
                );
                break;
            }
        }
        *self.census += met;
        Ok(differ)
    }

    /// Counts the lines `at`, which the queue has refused.
    #[inline(never)]
    fn count_long_lines(&mut self, at: usize, place: usize, watch: &mut Watch) -> Result<()> {
        let Scratch { sides, work } = &mut *self.scratch;
        for (side, line) in sides.iter_mut().zip(&mut work.queue.lines[at]) {
            std::mem::swap(&mut side.line, line);
        }
        let counts = self.context.count_lines(sides, work, watch)?;
        record(&mut self.total, &mut self.each, place, counts);
        Ok(())
    }

    /// Counts the queue, which has `most` pairs at most. It finds the path with most hits, so this
    /// returns the places of the pairs whose errors the convention may split otherwise.
    #[inline(never)]
    fn drain(&mut self, most: usize) -> Result<Vec<usize>> {
        let (tie, mut unsettled, mut total) = (self.context.tie, Vec::new(), self.total);
        if tie != TieBreak::MostHits {
            unsettled.try_reserve(most)?;
        }
        let Workspace {
            queue, vocabulary, ..
        } = &mut self.scratch.work;
        for (place, length, errors) in queue.drain(self.context.level, vocabulary)? {
            match tie.agrees_with_most_hits(errors) {
                true => record(
                    &mut total,
                    &mut self.each,
                    place,
                    Counts::of_pair(length, errors),
                ),
                false => unsettled.push(place),
            }
        }
        self.total = total;
        Ok(unsettled)
    }
}

#[inline(always)]
fn record(total: &mut Counts, each: &mut Option<&mut [Counts]>, place: usize, counts: Counts) {
    *total += counts;
    if let Some(each) = each {
        each[place] = counts;
    }
}
