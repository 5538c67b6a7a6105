//! A [queue](super::lane_queue) whose tokens are the words of lines.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::lane_queue::{LaneQueue, MAX_BYTES, Middle, most_tokens};
use crate::Result;
use crate::memory::Grow;
use crate::simd::{Level, WINDOW, low_bits, with_simd};
use crate::text::{Line, Vocabulary, read_words};

#[derive(Default)]
pub(super) struct WordQueue {
    pub pairs: LaneQueue,
    /// As [`read_words`] wants them. Only the first `used` bytes are of these pairs.
    words: Vec<u8>,
    used: usize,
}

impl WordQueue {
    /// Takes in the pair of these `lines`, unless it is too long.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        simd: S,
        place: usize,
        lines @ [a, b]: [&Line; 2],
    ) -> Result<bool> {
        if a.words().max(b.words()) > most_tokens::<S>()
            || a.bytes().len().max(b.bytes().len()) > MAX_BYTES
        {
            return Ok(false);
        }
        let [left, right] = Line::middles(simd, lines, true);
        self.words
            .grow_to(self.used + 2 * (MAX_BYTES + 2 * WINDOW), b' ')?;
        let (first, second) = (self.used, self.used + left.len() + 1);
        let end = second + right.len() + 1;
        let middles = [
            Middle {
                start: first,
                length: copy_words(simd, a, left, &mut self.words[first..]),
            },
            Middle {
                start: second,
                length: copy_words(simd, b, right, &mut self.words[second..]),
            },
        ];
        let are_needed = self.pairs.push(place, a.words(), middles)?;
        self.used = select_unpredictable(are_needed, end, first);
        Ok(true)
    }

    #[inline(never)]
    pub(super) fn count(&mut self, level: Level, vocabulary: &mut Vocabulary) -> Result<()> {
        /// Where words have more bytes than this on average, too many are longer than four parts.
        const SHORT_WORD: usize = 8;
        let are_long = std::mem::take(&mut self.used) > 2 * SHORT_WORD * self.pairs.sort()?;
        vocabulary.clear();
        with_simd!(level, simd => match are_long {
            true => self.count_by_parts::<_, 8>(simd, vocabulary),
            false => self.count_by_parts::<_, 4>(simd, vocabulary),
        })
    }

    #[inline(always)]
    fn count_by_parts<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        self.pairs.count::<S, PARTS>(
            simd,
            #[inline(always)]
            |cursors, keys| {
                read_words::<S, PARTS>(simd, &self.words, &mut cursors.starts, keys, vocabulary)
            },
        )
    }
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
