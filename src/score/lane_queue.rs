//! Short pairs of a batch, put off so that those of like length can be counted [in lanes](crate::align::lanes).
//!
//! The queue knows lengths and order. Its owner keeps the tokens that lie between each pair's equal ends.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use crate::Result;
use crate::align::Errors;
use crate::align::lanes::{LanePair, Lanes, MAX_LENGTH};
use crate::memory::Grow;
use crate::simd::MOST_LANES;

/// A side with more bytes than this seldom has few enough tokens.
pub(super) const MAX_BYTES: usize = 16 * MAX_LENGTH;

/// The most tokens on a side that are worth queueing. The fewer the lanes, the sooner a pair is quicker alone.
#[inline(always)]
pub(super) fn most_tokens<S: Simd>() -> usize {
    MAX_LENGTH.min(16 * S::u32s::LEN)
}

/// The tokens of one side that lie between the equal ends.
#[derive(Clone, Copy)]
pub(super) struct Middle {
    /// Where the owner keeps them.
    pub start: usize,
    pub length: u8,
}

/// One side of the pair in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursors {
    pub starts: [u32; MOST_LANES],
    pub lengths: [u32; MOST_LANES],
}

#[derive(Clone, Copy)]
struct Queued {
    pair: LanePair,
    /// The longer side's first.
    starts: [u32; 2],
    /// Its number within a piece, which has a few thousand pairs at most.
    place: u16,
    /// The tokens of the reference between the ends, and those of both ends.
    middle: u8,
    ends: u16,
}

#[derive(Default)]
pub(super) struct LaneQueue {
    pairs: Vec<Queued>,
    /// The indices of those that need a table, the shortest first.
    order: Vec<u16>,
    lanes: Lanes,
}

impl LaneQueue {
    /// Takes in the pair at `place`, whose reference has `length` tokens in all. Returns whether
    /// its tokens will be asked for.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        place: usize,
        length: usize,
        [a, b]: [Middle; 2],
    ) -> Result<bool> {
        let (n, m) = (a.length, b.length);
        // These are the errors if no token is a hit, and most pairs are so: one token against one
        // other, or against none. A branch on that would be mispredicted.
        let pair = LanePair {
            longer: n.max(m),
            forced: n.abs_diff(m),
            errors: n.max(m),
            substitutions: n.min(m),
        };
        let (first, second) = (a.start as u32, b.start as u32);
        self.pairs.try_push(Queued {
            pair,
            starts: select_unpredictable(n >= m, [first, second], [second, first]),
            place: place as u16,
            middle: n,
            ends: (length - usize::from(n)) as u16,
        })?;
        Ok(needs_table(pair))
    }

    /// Puts the pairs in order for [`Self::count`]. Returns the tokens on the longer sides of those
    /// that it will ask for.
    pub(super) fn sort(&mut self) -> Result<usize> {
        self.order.grow_to(2 * self.pairs.len(), 0)?;
        let (sorted, unsorted) = self.order.split_at_mut(self.pairs.len());
        let mut count = 0;
        for (at, queued) in self.pairs.iter().enumerate() {
            unsorted[count] = at as u16;
            count += usize::from(needs_table(queued.pair));
        }
        let longer = |at: u16| usize::from(self.pairs[usize::from(at)].pair.longer);
        let (mut places, mut tokens) = ([0_u16; MAX_LENGTH + 1], 0);
        for &at in &unsorted[..count] {
            places[longer(at)] += 1;
            tokens += longer(at);
        }
        let mut before = 0;
        for place in places.iter_mut().take(tokens + 1) {
            before += std::mem::replace(place, before);
        }
        for &at in &unsorted[..count] {
            let place = &mut places[longer(at)];
            sorted[usize::from(*place)] = at;
            *place += 1;
        }
        self.order.truncate(count);
        Ok(tokens)
    }

    /// `read` gives the token at each cursor, as [`Lanes::count`] wants them, and moves on. An
    /// empty lane starts at 0.
    #[inline(always)]
    pub(super) fn count<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        mut read: impl FnMut(&mut Cursors, &mut [u32]) -> Result<()>,
    ) -> Result<()> {
        // The longest come first, so that it is the shortest that leave lanes empty.
        for group in self.order.rchunks(S::u32s::LEN) {
            let mut pairs = [LanePair::default(); MOST_LANES];
            let mut sides = [Cursors::default(); 2];
            for (lane, &at) in group.iter().enumerate() {
                let Queued { pair, starts, .. } = self.pairs[usize::from(at)];
                pairs[lane] = pair;
                (sides[0].starts[lane], sides[1].starts[lane]) = starts.into();
                sides[0].lengths[lane] = pair.longer.into();
                sides[1].lengths[lane] = (pair.longer - pair.forced).into();
            }
            self.lanes.count::<S, PARTS>(
                simd,
                &mut pairs[..group.len()],
                #[inline(always)]
                |side, tokens| read(&mut sides[side], tokens),
            )?;
            for (&pair, &at) in pairs.iter().zip(group) {
                self.pairs[usize::from(at)].pair = pair;
            }
        }
        Ok(())
    }

    /// Empties the queue once it is counted. Gives each place with the length of its reference, and
    /// the errors of its path with most hits.
    #[inline(always)]
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (usize, usize, Errors)> {
        self.pairs.drain(..).map(|queued| {
            let LanePair {
                longer,
                forced,
                errors,
                substitutions,
            } = queued.pair;
            let n = usize::from(queued.middle);
            let m = 2 * usize::from(longer) - usize::from(forced) - n;
            let errors = Errors::split(errors.into(), substitutions.into(), n, m);
            (queued.place.into(), usize::from(queued.ends) + n, errors)
        })
    }
}

/// Whether a token may be a hit. The first of each side differ, or they would have been cut.
#[inline(always)]
fn needs_table(pair: LanePair) -> bool {
    (pair.longer > 1) & (pair.longer > pair.forced)
}
