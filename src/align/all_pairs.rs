//! The edit distance between every two sequences of a list.
//!
//! What all of them start and end with is cut first. The rest runs on Myers' bit vectors (1999)
//! with one sequence to a lane, so a step reads one token against sixteen sequences:
//!
//! ```text
//!                 lane 0    lane 1    lane 2
//! sequence        a b c     a c       b b c
//! masks of `b`    0 1 0     0 0       1 1 0
//! masks of `c`    0 0 1     0 1       0 0 1
//! ```
//!
//! The masks of a panel of sequences are made once, and each sequence is read only against those
//! before it. Long sequences go pair by pair to the banded kernels, which skip most of the table.
//!
//! Each lane holds one column of its table, as the steps from each cell to the one below. Reading `b c`:
//!
//! ```text
//!               top cell     a  b  c      a  c  b      b  c
//! at first         0         +  +  +      +  +  +      +  +
//! after `b`        1         0  0  +      0  +  0      -  +
//! after `c`        2         0  0  -      0  -  +      -  -
//! distance                   2 - 1 = 1    2 + 0 = 2    2 - 2 = 0
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{Aligner, TieBreak};
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{Level, common_prefix, common_suffix, low_bits, with_simd};

const LANES: usize = 16;
/// Tokens in one word of a lane.
const WORD: usize = 32;
/// Vectors in a panel. It bounds the masks' memory, whatever the length of the list.
const PANEL: usize = 16;
/// The longest sequence that takes a lane.
const MAX_LENGTH: usize = 8 * WORD;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([u32; LANES]);

/// Where a word of a column rises and falls by one, going down.
#[derive(Clone, Copy)]
struct Deltas<S: Simd> {
    plus: u32x16<S>,
    minus: u32x16<S>,
}

impl Aligner {
    /// Fills the square `matrix`, row by row. It cuts the sequences of `list` as it goes.
    pub(crate) fn all_pairs(
        &mut self,
        level: Level,
        list: &mut [&[u32]],
        matrix: &mut [u32],
        watch: &mut Watch,
    ) -> Result<()> {
        with_simd!(level, simd => cut_shared_ends(simd, list));
        let count = list.len();
        let longest = list.iter().map(|ids| ids.len()).max().unwrap_or(0);
        if longest > MAX_LENGTH {
            self.pair_by_pair(level, list, matrix, watch)?;
        } else {
            let words = longest.div_ceil(WORD).max(1);
            let size = PANEL / words * LANES;
            for first in (0..count).step_by(size) {
                let panel = &mut self.panel;
                panel.load(&list[first..count.min(first + size)], words)?;
                for row in first + 1..count {
                    watch.check()?;
                    let cells = &mut matrix[row * count..][first..row.min(first + size)];
                    with_simd!(level, simd => panel.distances(simd, list[row], cells));
                }
                watch.reach(1.0 - (1.0 - first as f64 / count as f64).powi(2))?;
            }
        }
        for row in 0..count {
            matrix[row * count + row] = 0;
            for column in 0..row {
                matrix[column * count + row] = matrix[row * count + column];
            }
        }
        Ok(())
    }

    /// Fills the part of `matrix` under its diagonal.
    fn pair_by_pair(
        &mut self,
        level: Level,
        list: &[&[u32]],
        matrix: &mut [u32],
        watch: &mut Watch,
    ) -> Result<()> {
        let count = list.len();
        for row in 0..count {
            for column in 0..row {
                watch.check()?;
                let ids = [list[row], list[column]];
                let errors = self.count_ids(level, TieBreak::MostHits, ids, &mut watch.aside())?;
                matrix[row * count + column] =
                    (errors.substitutions + errors.deletions + errors.insertions) as u32;
            }
            watch.reach((row as f64 / count as f64).powi(2))?;
        }
        Ok(())
    }
}

#[inline(always)]
fn cut_shared_ends<S: Simd>(simd: S, list: &mut [&[u32]]) {
    let Some(&(mut shared)) = list.first() else {
        return;
    };
    let bytes = bytemuck::cast_slice::<u32, u8>;
    let mut start = shared;
    for ids in &list[1..] {
        start = &start[..common_prefix(simd, bytes(start), bytes(ids)) / size_of::<u32>()];
    }
    shared = &shared[start.len()..];
    for ids in &list[1..] {
        let rest = bytes(&ids[start.len()..]);
        let length = common_suffix(simd, bytes(shared), rest) / size_of::<u32>();
        shared = &shared[shared.len() - length..];
    }
    for ids in list {
        *ids = &ids[start.len()..ids.len() - shared.len()];
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    id: u32,
    /// Where the token's masks start. 0 marks a free slot, and leads to masks that match nothing.
    masks: u32,
}

/// Some sequences, ready to be read against. Each sixteen of them take `words` vectors.
#[derive(Default)]
pub(super) struct Panel {
    words: usize,
    /// An open-addressed table of the panel's tokens, at most half full.
    slots: Vec<Slot>,
    /// For each token, the places that hold it.
    masks: Vec<Lanes>,
    /// The places that hold any token.
    filled: Vec<Lanes>,
}

impl Panel {
    fn load(&mut self, list: &[&[u32]], words: usize) -> Result<()> {
        let vectors = list.len().div_ceil(LANES) * words;
        let tokens: usize = list.iter().map(|ids| ids.len()).sum();
        self.words = words;
        self.slots.clear();
        (self.slots).grow_to((2 * tokens + 1).next_power_of_two(), Slot::default())?;
        for lanes in [&mut self.masks, &mut self.filled] {
            lanes.clear();
            lanes.grow_to(vectors, Lanes::default())?;
        }
        for (index, ids) in list.iter().enumerate() {
            for (word, ids) in ids.chunks(WORD).enumerate() {
                let (vector, lane) = (index / LANES * words + word, index % LANES);
                self.filled[vector].0[lane] = low_bits(ids.len()) as u32;
                for (bit, &id) in ids.iter().enumerate() {
                    let at = self.slot_of(id);
                    let slot = &mut self.slots[at];
                    if slot.masks == 0 {
                        let masks = self.masks.len() as u32;
                        *slot = Slot { id, masks };
                        (self.masks).grow_to(masks as usize + vectors, Lanes::default())?;
                    }
                    self.masks[slot.masks as usize + vector].0[lane] |= 1 << bit;
                }
            }
        }
        Ok(())
    }

    /// The slot that holds `id`, or the free one that would.
    #[inline(always)]
    fn slot_of(&self, id: u32) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let last = self.slots.len() - 1;
        let mut at = (u64::from(id).wrapping_mul(GOLDEN_RATIO) >> 40) as usize & last;
        while self.slots[at].id != id && self.slots[at].masks != 0 {
            at = (at + 1) & last;
        }
        at
    }

    /// Starts with the places that hold `id`.
    #[inline(always)]
    fn masks_of(&self, id: u32) -> &[Lanes] {
        &self.masks[self.slots[self.slot_of(id)].masks as usize..]
    }

    /// Sets `cells` to the distances from `ids` to the panel's first sequences.
    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, ids: &[u32], cells: &mut [u32]) {
        let zero = u32x16::splat(simd, 0);
        let first = Deltas {
            plus: !zero,
            minus: zero,
        };
        // The table's top row rises by one a token.
        let top = Deltas {
            plus: zero + 1,
            minus: zero,
        };
        let vectors = cells.len().div_ceil(LANES) * self.words;
        if vectors == 1 {
            // One vector stays in registers, where a step waits far less for the one before.
            let mut deltas = first;
            for &id in ids {
                advance(&mut deltas, self.masks_of(id)[0].0.simd_into(simd), top);
            }
            return self.sum_columns(simd, &[deltas], ids.len(), cells);
        }
        let column = &mut [first; PANEL][..vectors];
        for &id in ids {
            let (mut carry, mut word) = (top, 0);
            for (deltas, matches) in column.iter_mut().zip(self.masks_of(id)) {
                carry = advance(deltas, matches.0.simd_into(simd), carry);
                word += 1;
                if word == self.words {
                    (carry, word) = (top, 0);
                }
            }
        }
        self.sum_columns(simd, column, ids.len(), cells);
    }

    /// Sets `cells` to the last cell of each lane's `column`, whose first cell is `top`.
    #[inline(always)]
    fn sum_columns<S: Simd>(&self, simd: S, column: &[Deltas<S>], top: usize, cells: &mut [u32]) {
        for (group, cells) in cells.chunks_mut(LANES).enumerate() {
            let mut distances = u32x16::splat(simd, top as u32);
            let vectors = column.iter().zip(&self.filled);
            for (deltas, filled) in vectors.skip(group * self.words).take(self.words) {
                let filled: u32x16<S> = filled.0.simd_into(simd);
                distances += (deltas.plus & filled).count_ones();
                distances -= (deltas.minus & filled).count_ones();
            }
            cells.copy_from_slice(&distances.to_array()[..cells.len()]);
        }
    }
}

/// Moves one word of a column on by a token. `above` is the step along the row over the word, and
/// the result is the step along its last row.
#[inline(always)]
fn advance<S: Simd>(word: &mut Deltas<S>, matches: u32x16<S>, above: Deltas<S>) -> Deltas<S> {
    let Deltas {
        plus: pv,
        minus: mv,
    } = *word;
    let (xv, matches) = (matches | mv, matches | above.minus);
    let xh = (((matches & pv) + pv) ^ pv) | matches;
    let (ph, mh) = (mv | !(xh | pv), pv & xh);
    let (ph_below, mh_below) = (ph << 1 | above.plus, mh << 1 | above.minus);
    word.plus = mh_below | !(xv | ph_below);
    word.minus = ph_below & xv;
    Deltas {
        plus: ph >> 31,
        minus: mh >> 31,
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::super::naive;
    use super::super::tests::{garble, random};
    use super::*;

    #[test]
    fn every_cell_is_the_naive_distance() {
        let (rng, mut aligner) = (&mut StdRng::seed_from_u64(14), Aligner::default());
        // One lane to many panels, and one word to more than a lane holds.
        for (most, longest, cases) in [
            (20, 40, 200),
            (300, 8, 3),
            (140, 42, 2),
            (22, 240, 1),
            (4, 600, 12),
        ] {
            for _ in 0..cases {
                let alphabet = *[2, 6, 500, u32::MAX].choose(rng).unwrap();
                let count = rng.random_range(if most > 20 { most - 6 } else { 0 }..=most);
                let length = rng.random_range(if most > 20 { longest - 8 } else { 0 }..=longest);
                let (best, edits) = (random(rng, length, alphabet), rng.random_range(0..6));
                let list: Vec<_> = (0..count)
                    .map(|_| garble(rng, &best, alphabet, edits, 2))
                    .collect();
                let mut expected = Vec::new();
                for a in &list {
                    expected.extend(list.iter().map(|b| {
                        let errors = naive::errors(TieBreak::Kaldi, a, b);
                        (errors.substitutions + errors.deletions + errors.insertions) as u32
                    }));
                }
                for (name, level) in Level::available() {
                    let mut views: Vec<_> = list.iter().map(Vec::as_slice).collect();
                    let (mut matrix, watch) = (vec![9; count * count], &mut Watch::new(None, 0));
                    aligner
                        .all_pairs(level, &mut views, &mut matrix, watch)
                        .unwrap();
                    assert_eq!(matrix, expected, "{name} {list:?}");
                }
            }
        }
    }
}
