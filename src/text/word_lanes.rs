//! Reads the next word of several texts at once, one text to each lane of a vector.
//!
//! A word's *key* is its bytes, flipped so that a space would be 0, and then zeros. Equal keys mean
//! equal words. The key comes as parts of four bytes, a vector for each part:
//!
//! ```text
//! lane 0   `thought so  `      part 0: thou   part 1: ght.      moves on 8 bytes
//! lane 1   `so  `                      so..           ....      moves on 3, to the second space
//! lane 2   ` `                         ....           ....      stays, so all its words are empty
//! ```

use fearless_simd::prelude::*;

use super::Vocabulary;
use crate::Result;
use crate::simd::{MOST_LANES, lanes_at};

/// The bytes that one load brings, which make four parts.
const LOAD: usize = 16;
const EACH_BYTE: u32 = 0x0101_0101;

/// Fills `keys` with `PARTS` vectors, which are 4 or 8, for the word at each of `places`, and moves on.
///
/// In `words` a space follows each word, and a second one the last of a text. The buffer runs on for
/// two loads past that. A word that is too long for its parts gets its number in `vocabulary`, and
/// a last part that no other word has.
#[inline(always)]
pub(crate) fn read_words<S: Simd, const PARTS: usize>(
    simd: S,
    words: &[u8],
    places: &mut [u32; MOST_LANES],
    keys: &mut [u32],
    vocabulary: &mut Vocabulary,
) -> Result<()> {
    let lanes = S::u32s::LEN;
    let zero = S::u32s::splat(simd, 0);
    // All ones while a lane's word has not ended, and by byte, how many parts have that byte.
    let (mut is_open, mut counts) = (!zero, zero);
    let last_start = words.len() - PARTS * 4;
    for (load, keys) in keys[..PARTS * lanes]
        .chunks_exact_mut(4 * lanes)
        .enumerate()
    {
        let mut heads = [[0; 4]; MOST_LANES];
        for (head, &start) in heads.iter_mut().zip(&*places).take(lanes) {
            let bytes = &words[last_start.min(start as usize) + load * LOAD..][..LOAD];
            *head = bytemuck::pod_read_unaligned::<[u32; 4]>(bytes).map(u32::from_le);
        }
        for (part, key) in transpose(simd, heads.as_flattened())
            .into_iter()
            .zip(keys.chunks_exact_mut(lanes))
        {
            let flipped = part ^ (u32::from(b' ') * EACH_BYTE);
            // The lowest bit of this is the top one of the first byte that is 0.
            let ends = (flipped - EACH_BYTE) & !flipped & (0x80 * EACH_BYTE);
            let before_end = (ends - 1) & !ends & is_open;
            (flipped & before_end).store_slice(key);
            counts += before_end >> 7 & EACH_BYTE;
            is_open = ends.simd_eq(0).select(is_open, zero);
        }
    }
    let lengths = (counts * EACH_BYTE) >> 24;
    let starts = *places;
    (lanes_at(simd, &starts, 0) + lengths + lengths.min(1)).store_slice(&mut places[..lanes]);
    let mut long = is_open.simd_ne(0).to_bitmask();
    while long != 0 {
        let lane = long.trailing_zeros() as usize;
        let (length, id) = number_long_word(&words[starts[lane] as usize..], vocabulary)?;
        places[lane] = starts[lane] + length + 1;
        (0..PARTS).for_each(|part| keys[part * lanes + lane] = u32::MAX);
        keys[lane] = id;
        long &= long - 1;
    }
    Ok(())
}

/// The length and the number of the word that `text` begins with.
#[inline(never)]
fn number_long_word(text: &[u8], vocabulary: &mut Vocabulary) -> Result<(u32, u32)> {
    let length = memchr::memchr(b' ', text).unwrap_or(text.len());
    Ok((length as u32, vocabulary.long_id(&text[..length])?))
}

/// Turns four numbers for each lane into four vectors: the first of every lane, the second, and so on.
#[inline(always)]
fn transpose<S: Simd>(simd: S, numbers: &[u32]) -> [S::u32s; 4] {
    let front = lanes_at(simd, numbers, 0).deinterleave(lanes_at(simd, numbers, 1));
    let back = lanes_at(simd, numbers, 2).deinterleave(lanes_at(simd, numbers, 3));
    let (even, odd) = (front.0.deinterleave(back.0), front.1.deinterleave(back.1));
    [even.0, odd.0, even.1, odd.1]
}
