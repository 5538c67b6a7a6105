//! The prefix of a reference that suits a partial hypothesis best: the one with fewest errors, then
//! most hits, then the longest.
//!
//! Each prefix is a cell in the last row of the table. For `call dad`, as errors/hits:
//!
//! ```text
//!              call   mum   and   then   call   dad
//!        2/0   1/1    1/1   2/1   3/1    4/1    4/2
//!                     ^ the longer of the two best
//! ```
//!
//! A small table is filled cell by cell. In a large one, bit vectors find the prefixes with fewest
//! errors, and the ordinary kernels count their hits.

use super::{Aligner, TieBreak};
use crate::Result;
use crate::job::Watch;
use crate::memory::{Grow, copy};
use crate::simd::Level;

/// Up to this many tokens in the hypothesis, a plain table is quicker than one stripe of bit vectors.
const SMALL: usize = 40;

impl Aligner {
    /// The length of the best prefix of `reference`.
    pub(crate) fn best_prefix(
        &mut self,
        level: Level,
        reference: &[u32],
        hypothesis: &[u32],
        watch: &Watch,
    ) -> Result<usize> {
        let pairs = reference.iter().zip(hypothesis);
        let equal = pairs.take_while(|(said, heard)| said == heard).count();
        let (reference, hypothesis) = (&reference[equal..], &hypothesis[equal..]);
        // A prefix of more than twice the hypothesis has more errors than the empty one.
        let reference = &reference[..reference.len().min(2 * hypothesis.len())];
        if reference.is_empty() || hypothesis.len() <= SMALL {
            return Ok(equal + best_in_small_table(reference, hypothesis));
        }
        let nearest = (self.long).nearest_prefixes(level, reference, hypothesis, watch)?;
        Ok(equal + self.longest_with_most_hits(level, reference, hypothesis, &nearest, watch)?)
    }

    /// Chooses among the prefixes of these `lengths`, which are all those with fewest errors.
    ///
    /// There may be thousands, so they are not counted one by one. Give the hypothesis `k` more
    /// tokens that match nothing, and score it against the longest prefix. Whichever of the last
    /// `k + 1` places the real tokens end at, the rest costs `k` errors and has no hit; an earlier
    /// end costs more. So one count gives the most hits of all those prefixes.
    fn longest_with_most_hits(
        &mut self,
        level: Level,
        reference: &[u32],
        hypothesis: &[u32],
        lengths: &[usize],
        watch: &Watch,
    ) -> Result<usize> {
        let longest = lengths[lengths.len() - 1];
        if lengths.len() == 1 {
            return Ok(longest);
        }
        let reference = &reference[..longest];
        let mut padded = copy(hypothesis)?;
        padded.grow_to(hypothesis.len() + longest - lengths[0], absent(reference)?)?;
        let mut most_hits_from = |shortest: usize| -> Result<usize> {
            let ids = [reference, &padded[..hypothesis.len() + longest - shortest]];
            let errors = self.count_ids(level, TieBreak::MostHits, ids, &mut watch.aside())?;
            Ok(longest - errors.substitutions - errors.deletions)
        };
        let most = most_hits_from(lengths[0])?;
        // The answer is in `low..=high`. It is usually the longest, so that is tried first.
        let (mut low, mut high) = (0, lengths.len() - 1);
        let mut probe = high;
        while low < high {
            if most_hits_from(lengths[probe])? == most {
                low = probe;
            } else {
                high = probe - 1;
            }
            probe = (low + high).div_ceil(2);
        }
        Ok(lengths[low])
    }
}

/// An id that is not among `ids`.
fn absent(ids: &[u32]) -> Result<u32> {
    let mut is_taken = Vec::new();
    is_taken.grow_to(ids.len(), false)?;
    for &id in ids {
        if let Some(is_taken) = is_taken.get_mut(id as usize) {
            *is_taken = true;
        }
    }
    Ok(is_taken.iter().take_while(|&&is_taken| is_taken).count() as u32)
}

/// The best prefix of a reference of at most `2 * SMALL` tokens. A cell is `errors * ERROR - hits`.
fn best_in_small_table(reference: &[u32], hypothesis: &[u32]) -> usize {
    const ERROR: i32 = 2 * SMALL as i32;
    if reference.is_empty() {
        return 0;
    }
    let mut row: [i32; 2 * SMALL + 1] = std::array::from_fn(|length| length as i32 * ERROR);
    let row = &mut row[..=reference.len()];
    for heard in hypothesis {
        let mut diagonal = row[0];
        row[0] += ERROR;
        let mut left = row[0];
        for (cell, said) in row[1..].iter_mut().zip(reference) {
            let paired = diagonal + if said == heard { -1 } else { ERROR };
            diagonal = *cell;
            left = paired.min(diagonal + ERROR).min(left + ERROR);
            *cell = left;
        }
    }
    let longest_first = (0..row.len()).rev();
    longest_first.min_by_key(|&length| row[length]).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use rand::prelude::*;

    use super::super::tests::{garble, random};
    use super::*;

    /// The whole table of errors and hits, and the rule as it is stated.
    fn naive(reference: &[u32], hypothesis: &[u32]) -> usize {
        let mut row: Vec<_> = (0..=reference.len()).map(|j| (j, Reverse(0))).collect();
        for heard in hypothesis {
            let above = row.clone();
            let wrong = |(errors, hits): (usize, Reverse<usize>)| (errors + 1, hits);
            row[0] = wrong(above[0]);
            for j in 1..row.len() {
                let paired = match above[j - 1] {
                    (errors, hits) if reference[j - 1] == *heard => (errors, Reverse(hits.0 + 1)),
                    cell => wrong(cell),
                };
                row[j] = paired.min(wrong(above[j])).min(wrong(row[j - 1]));
            }
        }
        (0..row.len())
            .min_by_key(|&j| (row[j], Reverse(j)))
            .unwrap()
    }

    #[test]
    fn the_best_prefix_is_that_of_the_naive_table() {
        let (rng, mut aligner) = (&mut StdRng::seed_from_u64(14), Aligner::default());
        for (longest, cases) in [(12, 2000), (200, 1500), (2500, 20)] {
            for _ in 0..cases {
                let alphabet = *[2, 3, 8, 500, u32::MAX].choose(rng).unwrap();
                let length = rng.random_range(0..=longest);
                let mut reference = random(rng, length, alphabet);
                let spoken = &reference[..rng.random_range(0..=length)];
                let edits = rng.random_range(0..=1 + spoken.len() / 2);
                let burst = *[1, 2, 2, 9].choose(rng).unwrap();
                let mut hypothesis = garble(rng, spoken, alphabet, edits, burst);
                match rng.random_range(0..6) {
                    // An ending that matches little makes many prefixes tie.
                    0 | 1 => hypothesis.extend(random(rng, length / 4, alphabet.max(30))),
                    2 => reference.truncate(rng.random_range(0..=length)),
                    3 => drop(hypothesis.drain(..hypothesis.len() / 3)),
                    _ => {}
                }
                let expected = naive(&reference, &hypothesis);
                for (name, level) in Level::available() {
                    let watch = Watch::new(None, 0);
                    let found = aligner.best_prefix(level, &reference, &hypothesis, &watch);
                    assert_eq!(
                        found.unwrap(),
                        expected,
                        "{name} {reference:?} {hypothesis:?}"
                    );
                }
            }
        }
    }
}
