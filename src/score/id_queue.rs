//! A [queue](super::lane_queue) whose tokens are ids: the caller's own, or code points.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::lane_queue::{LaneQueue, Middle, most_tokens};
use crate::Result;
use crate::align::{TieBreak, trim};
use crate::memory::Grow;
use crate::simd::{Level, MOST_LANES, lanes_at, load_padded, with_simd};

#[derive(Default)]
pub(super) struct IdQueue {
    pub pairs: LaneQueue,
    /// Only the first `used` are of these pairs.
    ids: Vec<u32>,
    used: usize,
}

impl IdQueue {
    /// Takes in a pair, unless it is too long. Equal ends may have been cut from its `sides`, and
    /// with them the reference has `length` ids, which fit 16 bits.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        simd: S,
        place: usize,
        length: usize,
        [a, b]: [&[u32]; 2],
    ) -> Result<bool> {
        let (_, [a, b]) = trim(simd, TieBreak::MostHits, a, b);
        if a.len().max(b.len()) > most_tokens::<S>() {
            return Ok(false);
        }
        let (first, second) = (self.used, self.used + a.len());
        let end = second + b.len();
        self.ids.grow_to(end + MOST_LANES, 0)?;
        let middles = [
            Middle {
                start: first,
                length: copy_ids(simd, a, &mut self.ids[first..]),
            },
            Middle {
                start: second,
                length: copy_ids(simd, b, &mut self.ids[second..]),
            },
        ];
        let are_needed = self.pairs.push(place, length, middles)?;
        self.used = select_unpredictable(are_needed, end, first);
        Ok(true)
    }

    #[inline(never)]
    pub(super) fn count(&mut self, level: Level) -> Result<()> {
        self.used = 0;
        self.pairs.sort()?;
        with_simd!(level, simd => self.count_in_lanes(simd))
    }

    #[inline(always)]
    fn count_in_lanes<S: Simd>(&mut self, simd: S) -> Result<()> {
        let (ids, lanes) = (&self.ids[..], S::u32s::LEN);
        self.pairs.count::<S, 1>(
            simd,
            #[inline(always)]
            |cursors, tokens| {
                let next = S::u32s::from_fn(simd, |lane| ids[cursors.starts[lane] as usize]);
                // Past its end, a side stays where it is and reads as 0.
                let left = lanes_at(simd, &cursors.lengths, 0);
                let step = left.min(1);
                (next * step).store_slice(&mut tokens[..lanes]);
                (left - step).store_slice(&mut cursors.lengths[..lanes]);
                (lanes_at(simd, &cursors.starts, 0) + step)
                    .store_slice(&mut cursors.starts[..lanes]);
                Ok(())
            },
        )
    }
}

/// Copies `ids` to the start of `out` in whole windows, and counts them.
#[inline(always)]
fn copy_ids<S: Simd>(simd: S, ids: &[u32], out: &mut [u32]) -> u8 {
    let mut at = 0;
    loop {
        let window = load_padded(simd, bytemuck::cast_slice(&ids[at..]));
        window.store_slice(bytemuck::cast_slice_mut(&mut out[at..][..MOST_LANES]));
        at += MOST_LANES;
        if at >= ids.len() {
            return ids.len() as u8;
        }
    }
}
