//! Short pairs of a batch, put off so that their words can be compared [in lanes](crate::align::lanes).

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::Result;
use crate::align::Errors;
use crate::align::lanes::{LanePair, Lanes, MAX_LENGTH};
use crate::memory::Grow;
use crate::simd::{Level, MOST_LANES, WINDOW, low_bits, with_simd};
use crate::text::{Line, Vocabulary, WordLanes};

/// A line with more bytes than this seldom has few enough words.
pub(super) const MAX_BYTES: usize = 16 * MAX_LENGTH;
/// How many pairs are normalised before the first of them is taken in.
pub(super) const BLOCK: usize = 8;

#[derive(Clone, Copy, Default)]
struct Queued {
    /// The words between the equal ends.
    pair: LanePair,
    /// Where they are, the longer side first.
    starts: [u32; 2],
    /// Its number within a piece, which has a few thousand pairs at most.
    place: u16,
    /// The words of the whole reference and hypothesis.
    lengths: [u8; 2],
}

#[derive(Default)]
pub(super) struct WordQueue {
    /// Where the caller puts the reference and the hypothesis of the next pairs.
    pub lines: Vec<[Line; 2]>,
    pairs: Vec<Queued>,
    /// The words of the pairs that need a table, as [`WordLanes`] reads them, and their bytes.
    words: Vec<u8>,
    used: usize,
    /// The places of those pairs, the shortest first.
    order: Vec<u16>,
    lanes: Lanes,
}

impl WordQueue {
    /// Makes the `lines`, which a thread that scores no batch never needs.
    pub(super) fn open(&mut self) -> Result<()> {
        let missing = BLOCK - self.lines.len();
        self.lines
            .try_extend((0..missing).map(|_| Default::default()))
    }

    /// Takes in the pair of the lines `at`, unless it is too long.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, at: usize, place: usize) -> Result<bool> {
        let lines @ [a, b] = self.lines[at].each_ref();
        // The fewer the lanes, the sooner a pair is quicker alone.
        let most_words = MAX_LENGTH.min(16 * S::u32s::LEN);
        if a.words().max(b.words()) > most_words || a.bytes().len().max(b.bytes().len()) > MAX_BYTES
        {
            return Ok(false);
        }
        let [left, right] = Line::middles(simd, lines, true);
        self.words
            .grow_to(self.used + 2 * (MAX_BYTES + 2 * WINDOW), b' ')?;
        let starts = [self.used, self.used + left.len() + 1];
        let end = starts[1] + right.len() + 1;
        let n = copy_words(simd, a, left, &mut self.words[starts[0]..]);
        let m = copy_words(simd, b, right, &mut self.words[starts[1]..]);
        // These are the errors if no word is a hit, and most pairs are so: one word against one
        // other, or against none. A branch on that would be mispredicted.
        let pair = LanePair {
            longer: n.max(m),
            forced: n.abs_diff(m),
            errors: n.max(m),
            substitutions: n.min(m),
        };
        self.used = select_unpredictable(needs_table(pair), end, self.used);
        let [first, second] = starts.map(|start| start as u32);
        let starts = select_unpredictable(n >= m, [first, second], [second, first]);
        let lengths = lines.map(|line| line.words() as u8);
        self.pairs
            .try_push(Queued {
                pair,
                starts,
                place: place as u16,
                lengths,
            })
            .map(|()| true)
    }

    /// Empties the queue. Gives each place with the length of its reference, and the errors of its
    /// path with most hits.
    #[inline(always)]
    pub(super) fn drain(
        &mut self,
        level: Level,
        vocabulary: &mut Vocabulary,
    ) -> Result<impl Iterator<Item = (usize, usize, Errors)>> {
        self.count(level, vocabulary)?;
        Ok(self.pairs.drain(..).map(
            |Queued {
                 pair,
                 place,
                 lengths,
                 ..
             }| {
                let [n, m] = lengths.map(usize::from);
                (
                    place.into(),
                    n,
                    Errors::split(pair.errors.into(), pair.substitutions.into(), n, m),
                )
            },
        ))
    }

    #[inline(never)]
    fn count(&mut self, level: Level, vocabulary: &mut Vocabulary) -> Result<()> {
        let words = self.sort()?;
        // In a script of several bytes a letter, too many words are longer than sixteen bytes.
        let are_long = std::mem::take(&mut self.used) > 2 * 8 * words;
        vocabulary.clear();
        with_simd!(level, simd => match are_long {
            true => self.count_in_lanes::<_, 8>(simd, vocabulary),
            false => self.count_in_lanes::<_, 4>(simd, vocabulary),
        })
    }

    /// Finds the `order`, and returns the words on the longer sides of its pairs.
    fn sort(&mut self) -> Result<usize> {
        self.order.grow_to(2 * self.pairs.len(), 0)?;
        let (sorted, unsorted) = self.order.split_at_mut(self.pairs.len());
        let mut count = 0;
        for (at, queued) in self.pairs.iter().enumerate() {
            unsorted[count] = at as u16;
            count += usize::from(needs_table(queued.pair));
        }
        let longer = |at: u16| usize::from(self.pairs[usize::from(at)].pair.longer);
        let (mut places, mut words) = ([0_u16; MAX_LENGTH + 1], 0);
        for &at in &unsorted[..count] {
            places[longer(at)] += 1;
            words += longer(at);
        }
        let mut before = 0;
        for place in &mut places {
            before += std::mem::replace(place, before);
        }
        for &at in &unsorted[..count] {
            let place = &mut places[longer(at)];
            sorted[usize::from(*place)] = at;
            *place += 1;
        }
        self.order.truncate(count);
        Ok(words)
    }

    #[inline(always)]
    fn count_in_lanes<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        // The longest come first, so that it is the shortest that leave lanes empty.
        for group in self.order.rchunks(S::u32s::LEN) {
            let mut pairs = [LanePair::default(); MOST_LANES];
            // An empty lane reads the first pair's words.
            let mut sides = [WordLanes::default(); 2];
            for (lane, &at) in group.iter().enumerate() {
                let Queued { pair, starts, .. } = self.pairs[usize::from(at)];
                (pairs[lane], sides[0].0[lane], sides[1].0[lane]) = (pair, starts[0], starts[1]);
            }
            self.lanes.count::<S, PARTS>(
                simd,
                &mut pairs[..group.len()],
                #[inline(always)]
                |side, keys| sides[side].read::<S, PARTS>(simd, &self.words, keys, vocabulary),
            )?;
            for (&pair, &at) in pairs.iter().zip(group) {
                self.pairs[usize::from(at)].pair = pair;
            }
        }
        Ok(())
    }
}

/// Whether a word may be a hit. The first of each side differ, or they would have been cut.
#[inline(always)]
fn needs_table(pair: LanePair) -> bool {
    (pair.longer > 1) & (pair.longer > pair.forced)
}

/// Copies the words in `range` of `line` and one more space to the start of `out`, and counts them.
#[inline(always)]
fn copy_words<S: Simd>(simd: S, line: &Line, range: Range<usize>, out: &mut [u8]) -> u8 {
    let (text, length) = (&line.padded()[range.start..], range.len());
    let (mut at, mut words) = (0, 0);
    loop {
        let window = u8x64::from_slice(simd, &text[at..][..WINDOW]);
        window.store_slice(&mut out[at..][..WINDOW]);
        words += (window.simd_eq(b' ').to_bitmask() & low_bits(length - at)).count_ones();
        at += WINDOW;
        if at >= length {
            break;
        }
    }
    out[length] = b' ';
    words as u8
}
