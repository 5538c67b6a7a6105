//! A fixed table of words, quick to say that a word is not in it.

use std::ops::Range;

/// Slots for each word: so many that most misses end at an empty one.
const SPARSENESS: usize = 16;

pub(super) struct WordTable<T> {
    entries: Vec<(&'static str, T)>,
    /// One more than an index into `entries`, or zero.
    slots: Vec<u16>,
}

impl<T: Copy> WordTable<T> {
    pub(super) fn new(entries: Vec<(&'static str, T)>) -> Self {
        let mut slots = vec![0; (entries.len() * SPARSENESS).next_power_of_two().max(4096)];
        let mask = slots.len() - 1;
        for (number, (word, _)) in (1..).zip(&entries) {
            let mut at = hash(word, 0..word.len());
            while slots[at & mask] != 0 {
                at += 1;
            }
            slots[at & mask] = number;
        }
        Self { entries, slots }
    }

    /// The entry for `text[word]`, which is not empty.
    #[inline(always)]
    pub(super) fn get(&self, text: &str, word: Range<usize>) -> Option<T> {
        let mut at = hash(text, word.clone());
        loop {
            let index = self.slots[at & (self.slots.len() - 1)].checked_sub(1)?;
            let (known, value) = self.entries[usize::from(index)];
            if known.as_bytes() == &text.as_bytes()[word.clone()] {
                return Some(value);
            }
            at += 1;
        }
    }
}

/// Of the length, the last byte and the first eight bytes, read in one load that may run past the word.
#[inline(always)]
fn hash(text: &str, word: Range<usize>) -> usize {
    let (rest, length) = (&text.as_bytes()[word.start..], word.end - word.start);
    let head = match rest.first_chunk() {
        Some(head) => u64::from_le_bytes(*head),
        None => (rest.iter().rev()).fold(0, |head, &byte| head << 8 | u64::from(byte)),
    };
    // Inflected forms differ only at the end.
    let last = u64::from(rest[length - 1]) << 13 | (length as u64) << 5;
    let key = (head & u64::MAX >> (64 - 8 * length.min(8)))
        .rotate_left(17)
        .wrapping_add(last);
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
}
