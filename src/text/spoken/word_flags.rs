//! What a grammar says of each word, looked up without a branch on whether it knows the word.

use super::flags::Flags;
use crate::Result;
use crate::memory::Grow;

/// So many that nearly every search ends at its first slot.
const SLOTS: usize = 1 << 15;

/// Words are told apart by their first eight bytes, last byte and length. Two that agree in those
/// share their flags, which only makes patterns be tried where they then do not match.
#[derive(Default)]
pub(super) struct WordFlags {
    /// Indices into `entries`, by open addressing. The first entry is that of every unknown word.
    slots: Vec<u16>,
    entries: Vec<(u64, Flags)>,
}

impl WordFlags {
    pub(super) fn with_room_for(count: usize) -> Result<Self> {
        let mut words = Self::default();
        words.slots.grow_to(SLOTS, 0)?;
        words.entries.try_reserve(count)?;
        words.entries.push((0, Flags::default()));
        Ok(words)
    }

    pub(super) fn add(&mut self, word: &str, flags: Flags) {
        if word.is_empty() {
            return;
        }
        let key = key(&[word.as_bytes(), &[0; 8]].concat(), word.len());
        let slot = self.slot(key);
        if self.slots[slot] == 0 {
            assert!(self.entries.len() < SLOTS / 2, "a table has too many words");
            self.slots[slot] = self.entries.len() as u16;
            self.entries.push((key, flags));
        }
        self.entries[usize::from(self.slots[slot])].1 |= flags;
    }

    /// For the word of `length` that `text` begins with. Eight bytes must be there to read.
    #[inline(always)]
    pub(super) fn get(&self, text: &[u8], length: usize) -> Flags {
        self.entries[usize::from(self.slots[self.slot(key(text, length))])].1
    }

    /// The slot with `key`, or else an empty one.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        let mut at = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize;
        loop {
            let other = self.entries[usize::from(self.slots[at])].0;
            // 0 just if the slot is empty or has the key: one test, which is nearly always true.
            if other.min(other ^ key) == 0 {
                return at;
            }
            at = (at + 1) % SLOTS;
        }
    }
}

#[inline(always)]
fn key(text: &[u8], length: usize) -> u64 {
    let head = text
        .first_chunk()
        .map_or(0, |&head| u64::from_le_bytes(head));
    let head = head & u64::MAX >> (64 - 8 * length.min(8));
    let tail = u64::from(text[length - 1]) << 8 | length as u64;
    head.wrapping_mul(0x1_0003)
        .wrapping_add(tail.rotate_right(20))
        | 1 << 43
}
