//! Numbers the distinct tokens of one pair. Equal numbers mean equal bytes, never equal hashes.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::fast::RandomState;

use crate::Result;
use crate::memory::Grow;

/// Small enough to stay in the first-level cache, large enough that a sentence seldom collides.
const FIRST_SIZE: usize = 512;
/// A token shorter than this is its own key, with its length in the last byte.
const KEY_BYTES: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    key: [u64; 2],
    /// The slot is empty unless this is the current pair's.
    stamp: u32,
    id: u32,
    /// Where a long token's bytes are in `spelled`.
    spelling: usize,
}

pub(crate) struct Vocabulary {
    slots: Vec<Slot>,
    stamp: u32,
    count: u32,
    spelled: Vec<u8>,
    /// Random, so that no text can be made to collide. The numbers do not depend on it.
    hasher: RandomState,
    seeds: [u64; 2],
}

impl Default for Vocabulary {
    fn default() -> Self {
        let hasher = RandomState::default();
        Self {
            slots: vec![Slot::default(); FIRST_SIZE],
            stamp: 0,
            count: 0,
            spelled: Vec::new(),
            seeds: [hasher.hash_one(0), hasher.hash_one(1)],
            hasher,
        }
    }
}

impl Vocabulary {
    /// Forgets every token.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        if self.stamp == u32::MAX {
            *self = Self::default();
        }
        self.slots.truncate(FIRST_SIZE);
        self.spelled.clear();
        (self.stamp, self.count) = (self.stamp + 1, 0);
    }

    /// The number of the token `bytes[..length]`. It is quicker if `bytes` runs on past the token.
    #[inline(always)]
    pub(crate) fn id(&mut self, bytes: &[u8], length: usize) -> Result<u32> {
        const MASKS: [u128; KEY_BYTES] = {
            let mut masks = [0; KEY_BYTES];
            let mut length = 1;
            while length < KEY_BYTES {
                masks[length] = masks[length - 1] << 8 | 0xff;
                length += 1;
            }
            masks
        };
        if self.count as usize * 2 >= self.slots.len() {
            self.grow()?;
        }
        let Some(mask) = MASKS.get(length) else {
            return self.long_id(&bytes[..length]);
        };
        let head = bytes.first_chunk().copied().unwrap_or_else(|| {
            let mut head = [0; KEY_BYTES];
            head[..length].copy_from_slice(&bytes[..length]);
            head
        });
        let head = u128::from_le_bytes(head) & mask;
        let key = [head as u64, (head >> 64) as u64 | (length as u64) << 56];
        let (stamp, last) = (self.stamp, self.slots.len() - 1);
        let mut at = self.home(key);
        loop {
            let slot = &mut self.slots[at & last];
            // A new word and a known one take the same branch: which comes next is unpredictable.
            let taken = slot.stamp == stamp;
            let differs = (slot.key[0] ^ key[0]) | (slot.key[1] ^ key[1]);
            if select_unpredictable(taken, differs, 0) == 0 {
                let id = select_unpredictable(taken, slot.id, self.count);
                (slot.key, slot.stamp, slot.id) = (key, stamp, id);
                self.count += u32::from(!taken);
                return Ok(id);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn home(&self, key: [u64; 2]) -> usize {
        let product = u128::from(key[0] ^ self.seeds[0]) * u128::from(key[1] ^ self.seeds[1]);
        (((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36)
            as usize
    }

    #[inline(never)]
    fn long_id(&mut self, token: &[u8]) -> Result<u32> {
        let key = [self.hasher.hash_one(token), token.len() as u64 | 0xff << 56];
        let last = self.slots.len() - 1;
        let mut at = self.home(key);
        loop {
            let slot = &mut self.slots[at & last];
            if slot.stamp != self.stamp {
                let spelling = self.spelled.len();
                self.spelled.try_reserve(token.len())?;
                self.spelled.extend_from_slice(token);
                *slot = Slot {
                    key,
                    stamp: self.stamp,
                    id: self.count,
                    spelling,
                };
                self.count += 1;
                return Ok(slot.id);
            }
            if slot.key == key && self.spelled[slot.spelling..].starts_with(token) {
                return Ok(slot.id);
            }
            at += 1;
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let factor = if self.slots.len() < 1 << 15 { 4 } else { 2 };
        let mut slots = Vec::new();
        slots.grow_to(self.slots.len() * factor, Slot::default())?;
        let last = slots.len() - 1;
        for slot in self.slots.iter().filter(|slot| slot.stamp == self.stamp) {
            let mut at = self.home(slot.key);
            while slots[at & last].stamp == self.stamp {
                at += 1;
            }
            slots[at & last] = *slot;
        }
        self.slots = slots;
        Ok(())
    }
}
