//! The counts of one piece of a batch. Its short pairs wait in [queues](super::lane_queue) and are
//! counted together at the end. Any other pair is counted alone, in its turn.
//!
//! Pairs go through each step a *block* at a time. A text is thus on its way from memory before it is
//! read, and a line is written well before it is compared, which the CPU would have to wait for.

use std::ops::Range;

use fearless_simd::Simd;

use super::batch::{Piece, blame};
use super::lane_queue::MAX_BYTES;
use super::pair::check_tokens;
use super::prepared::Prepared;
use super::scratch::{Scratch, Workspace};
use crate::align::{Errors, TieBreak};
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{is_copy, prefetch, with_simd};
use crate::text::Cut;
use crate::{Census, Context, Counts, Pair, Result, Side};

/// Fewer pairs than this fill too few lanes to gain by them.
const FEWEST_QUEUED: usize = 16;
/// The pairs of a block. Their lines together stay in the fastest cache.
const BLOCK: usize = 8;
/// The characters of a longer line are quicker alone.
const MAX_CHAR_BYTES: usize = 400;

/// A pair that may be short enough to queue.
#[derive(Clone, Copy)]
pub(super) enum Short<'a> {
    Texts([&'a [u8]; 2]),
    Ids([&'a [u32]; 2]),
}

type Block<'a> = [Option<Short<'a>>; BLOCK];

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
        let (short, [a, b]) = match items.next().map(&pair) {
            Some(Ok(Pair::Text(a, b))) => (Some(Short::Texts([a, b])), [a, b]),
            Some(Ok(Pair::Ids(a, b))) => {
                let ids = [bytemuck::cast_slice(a), bytemuck::cast_slice(b)];
                (
                    Some(Short::Ids(ids)),
                    [bytemuck::cast_slice(a), bytemuck::cast_slice(b)],
                )
            }
            _ => {
                *slot = None;
                continue;
            }
        };
        prefetch(a);
        prefetch(b);
        *slot = short.filter(|_| a.len().max(b.len()) <= MAX_BYTES);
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
        let is_edit_distance = context.aspect.is_none() && !context.has_readings();
        // The smallest build has no room for the queues.
        if !(cfg!(feature = "reports") && is_edit_distance && items.len() >= FEWEST_QUEUED) {
            return items
                .enumerate()
                .try_for_each(|(place, item)| self.count_alone(source, item, place, watch));
        }
        let mut sides = std::mem::take(&mut self.scratch.work.block);
        sides.try_extend((sides.len()..BLOCK).map(|_| Default::default()))?;
        let mut blocks = [[None; BLOCK]; 2];
        (source.block)(items.clone(), &mut blocks[0]);
        for (number, first) in (0..items.len()).step_by(BLOCK).enumerate() {
            let next = items.start + first + BLOCK..items.end;
            (source.block)(next, &mut blocks[(number + 1) % 2]);
            let taken = self.take_block(&blocks[number % 2], first, &mut sides, watch)?;
            let mut alone = !taken & ((1 << BLOCK.min(items.len() - first)) - 1);
            while alone != 0 {
                let place = first + alone.trailing_zeros() as usize;
                self.count_alone(source, items.start + place, place, watch)?;
                alone &= alone - 1;
            }
        }
        self.scratch.work.block = sides;
        let (unsettled, census) = (self.drain(items.len())?, *self.census);
        for place in unsettled {
            self.count_alone(source, items.start + place, place, watch)?;
        }
        // What those pairs hold was met as they were queued.
        *self.census = census;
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
    fn take_block(
        &mut self,
        block: &Block,
        first: usize,
        sides: &mut [[Prepared; 2]],
        watch: &mut Watch,
    ) -> Result<u32> {
        let context = self.context;
        let takes_texts = !matches!(context.cut, Cut::Graphemes { .. });
        with_simd!(context.level, simd => {
            let (mut taken, mut differing) = (0, 0_u32);
            for (at, (short, sides)) in block.iter().zip(&mut *sides).enumerate() {
                match short {
                    Some(Short::Texts(texts @ [a, b])) if takes_texts && context.is_plain(Pair::Text(a, b)) => {
                        if let Ok(differ) = self.load(simd, texts, sides, first + at) {
                            taken |= 1 << at;
                            differing |= u32::from(differ) << at;
                        }
                    }
                    Some(Short::Ids(ids)) if context.config.ignore_ids.is_empty() => {
                        let queue = &mut self.scratch.work.id_queue;
                        taken |= u32::from(queue.push(simd, first + at, ids[0].len(), *ids)?) << at;
                    }
                    _ => {}
                }
            }
            while differing != 0 {
                let at = differing.trailing_zeros() as usize;
                if !self.queue_lines(simd, &mut sides[at], first + at)? {
                    let counts = context.count_lines(&mut sides[at], &mut self.scratch.work, watch)?;
                    record(&mut self.total, &mut self.each, first + at, counts);
                }
                differing &= differing - 1;
            }
            Ok(taken)
        })
    }

    /// Normalises `texts` into the lines of `sides`, and returns whether they differ. A copy is
    /// normalised only once, and counted.
    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        texts: &[&[u8]; 2],
        sides: &mut [Prepared; 2],
        place: usize,
    ) -> Result<bool> {
        let (context, stages) = (self.context, &mut self.scratch.work.stages);
        let (differ, mut met) = (!is_copy(simd, texts[0], texts[1]), Census::default());
        for (side, Prepared { line, .. }) in sides.iter_mut().enumerate() {
            context
                .normalizer
                .load(simd, texts[side], false, line, stages, &mut met)?;
            // A line has no more tokens than bytes. Only the user's rules can make it so long.
            check_tokens(line.bytes().len(), Side::Reference)?;
            met.tokens += if context.cut == Cut::Words {
                line.words() as u64
            } else {
                0
            };
            if !differ {
                met += met;
                let counts = Counts::of_pair(context.length_of(simd, line), Errors::default());
                record(&mut self.total, &mut self.each, place, counts);
                break;
            }
        }
        *self.census += met;
        Ok(differ)
    }

    /// Queues the pair of two sides' lines, unless it is quicker alone.
    #[inline(always)]
    fn queue_lines<S: Simd>(
        &mut self,
        simd: S,
        sides: &mut [Prepared; 2],
        place: usize,
    ) -> Result<bool> {
        let Workspace {
            word_queue,
            id_queue,
            ..
        } = &mut self.scratch.work;
        let lines @ [a, b] = [&sides[0].line, &sides[1].line];
        let Cut::Chars { spaces } = self.context.cut else {
            return word_queue.push(simd, place, lines);
        };
        // ASCII is compared as it stands, many bytes at a time.
        if a.is_ascii() && b.is_ascii() || a.bytes().len().max(b.bytes().len()) > MAX_CHAR_BYTES {
            return Ok(false);
        }
        let length = self.context.decode_middles(simd, spaces, sides)?;
        id_queue.push(simd, place, length, [&sides[0].ids, &sides[1].ids])
    }

    /// Counts the queues, which have `most` pairs at most. They find the path with most hits, so this
    /// returns the places of the pairs whose errors the convention may split otherwise.
    #[inline(never)]
    fn drain(&mut self, most: usize) -> Result<Vec<usize>> {
        let (tie, mut unsettled, mut total) = (self.context.tie, Vec::new(), self.total);
        if tie != TieBreak::MostHits {
            unsettled.try_reserve(most)?;
        }
        let Workspace {
            word_queue,
            id_queue,
            vocabulary,
            ..
        } = &mut self.scratch.work;
        word_queue.count(self.context.level, vocabulary)?;
        id_queue.count(self.context.level)?;
        for queue in [&mut word_queue.pairs, &mut id_queue.pairs] {
            for (place, length, errors) in queue.drain() {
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
