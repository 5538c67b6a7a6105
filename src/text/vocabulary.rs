//! Numbers the distinct tokens of one pair. Equal numbers mean equal bytes, never equal hashes.

use std::hash::BuildHasher;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};
use foldhash::fast::RandomState;

use crate::memory::Grow;
use crate::simd::portable;
use crate::{Error, ErrorKind, Result, Span};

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
    spelling: Span,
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

    /// Sets `key` to sixteen bytes that stand for the token `bytes[..length]` and no other. It is quicker if `bytes`
    /// runs on past the token.
    #[inline(always)]
    pub(crate) fn key<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        length: usize,
        key: &mut [u32; 4],
    ) -> Result<()> {
        match spell(simd, bytes, length) {
            Some(spelled) => spelled.bitcast::<u32x4<S>>().store_array(key),
            None => *key = [self.long_id(&bytes[..length])?, 0, 0, u32::MAX],
        }
        Ok(())
    }

    /// The number of that token.
    #[inline(always)]
    pub(crate) fn id(&mut self, bytes: &[u8], length: usize) -> Result<u32> {
        let Some(key) = spell(portable(), bytes, length) else {
            return self.long_id(&bytes[..length]);
        };
        let key: [u64; 2] = bytemuck::cast(key.to_array());
        self.make_room()?;
        let (stamp, count, last) = (self.stamp, self.count, self.slots.len() - 1);
        let mut at = self.home(key);
        loop {
            let slot = &mut self.slots[at & last];
            // A new word and a known one take the same branch: which comes next is unpredictable.
            let taken = u64::from(slot.stamp == stamp).wrapping_neg();
            if ((slot.key[0] ^ key[0]) | (slot.key[1] ^ key[1])) & taken == 0 {
                let id = count ^ ((count ^ slot.id) & taken as u32);
                (slot.key, slot.stamp, slot.id) = (key, stamp, id);
                self.count = (count + 1).wrapping_add(taken as u32);
                return Ok(id);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<()> {
        if self.count as usize * 2 >= self.slots.len() {
            self.grow()
        } else {
            Ok(())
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
        self.make_room()?;
        let key = [self.hasher.hash_one(token), u64::MAX];
        let last = self.slots.len() - 1;
        let mut at = self.home(key);
        loop {
            let slot = &mut self.slots[at & last];
            if slot.stamp != self.stamp {
                let spelling = self.spelled.len()..self.spelled.len() + token.len();
                if spelling.end > u32::MAX as usize {
                    return Err(Error::new(
                        ErrorKind::LimitExceeded,
                        "the distinct tokens are past the limit of 4 GiB a pair",
                    ));
                }
                let spelling = Span::of(spelling);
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
            let spelling = self.spelled.get(slot.spelling.range());
            if slot.key == key && spelling == Some(token) {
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

/// A short token's bytes, then zeros, then its length.
#[inline(always)]
fn spell<S: Simd>(simd: S, bytes: &[u8], length: usize) -> Option<u8x16<S>> {
    /// For each length: the bytes to keep, and the bytes to set.
    const SHAPES: [[[u8; KEY_BYTES]; 2]; KEY_BYTES] = {
        let mut shapes = [[[0; KEY_BYTES]; 2]; KEY_BYTES];
        let mut length = 1;
        while length < KEY_BYTES {
            shapes[length][0] = shapes[length - 1][0];
            shapes[length][0][length - 1] = 0xff;
            shapes[length][1][KEY_BYTES - 1] = length as u8;
            length += 1;
        }
        shapes
    };
    let [keep, set] = SHAPES.get(length)?;
    let head = bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut head = [0; KEY_BYTES];
        head[..length].copy_from_slice(&bytes[..length]);
        head
    });
    Some(
        u8x16::simd_from(simd, head) & u8x16::simd_from(simd, *keep) | u8x16::simd_from(simd, *set),
    )
}
