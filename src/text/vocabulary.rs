//! Numbers the distinct tokens of one pair. Equal numbers mean equal bytes, never equal hashes.

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};

use crate::Result;
use crate::hash::RandomState;
use crate::memory::Grow;
use crate::simd::portable;

/// A token shorter than this is its own key, with its length in the last byte.
const KEY_BYTES: usize = 16;
/// The second half of a long token's key, which no short token has.
const LONG: u64 = u64::MAX;
/// Slots for each token. A collision is a mispredicted branch, so the table is kept nearly empty.
const SPARSENESS: usize = 8;
const FEWEST_SLOTS: usize = 4096;

type Key = [u64; 2];

pub(crate) struct Vocabulary {
    /// An open-addressed table of `base + id`. Smaller values are left from earlier pairs, so
    /// nothing needs clearing. Only the first `size` slots are in use.
    slots: Vec<u32>,
    size: usize,
    base: u32,
    count: usize,
    /// By id, with room for one more.
    keys: Vec<Key>,
    /// The long tokens' bytes and, by id, their places there. Those of other ids mean nothing.
    spelled: Vec<u8>,
    places: Vec<Range<usize>>,
    /// Random, so that no text can be made to collide. The numbers do not depend on it.
    hasher: RandomState,
    seeds: [u64; 2],
}

impl Default for Vocabulary {
    fn default() -> Self {
        let hasher = RandomState::default();
        Self {
            slots: vec![0; FEWEST_SLOTS],
            size: FEWEST_SLOTS,
            base: 1,
            count: 0,
            keys: vec![[0; 2]; FEWEST_SLOTS / SPARSENESS + 1],
            spelled: Vec::new(),
            places: Vec::new(),
            seeds: [hasher.hash_one(0), hasher.hash_one(1)],
            hasher,
        }
    }
}

impl Vocabulary {
    /// Forgets every token.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.base += self.count as u32;
        if self.base > u32::MAX / 2 {
            self.slots.fill(0);
            self.base = 1;
        }
        (self.size, self.count) = (FEWEST_SLOTS, 0);
        self.spelled.clear();
    }

    /// How many tokens have a number.
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    /// The token that has this number.
    pub(crate) fn spelling(&self, id: u32) -> &[u8] {
        match &self.keys[id as usize] {
            [_, LONG] => &self.spelled[self.places[id as usize].clone()],
            key => {
                let key: &[u8] = bytemuck::bytes_of(key);
                &key[..usize::from(key[KEY_BYTES - 1])]
            }
        }
    }

    /// Sets `key` to sixteen bytes that stand for the token `bytes[..length]` and no other. It is
    /// quicker if `bytes` runs on past the token.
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
        match spell(portable(), bytes, length) {
            Some(key) => self.find(bytemuck::cast(key.to_array()), |_, _| true),
            None => self.long_id(&bytes[..length]),
        }
    }

    /// The same for a token that has a number; otherwise some number that none has so far.
    #[inline(always)]
    pub(crate) fn known_id(&mut self, bytes: &[u8], length: usize) -> Result<u32> {
        let Some(key) = spell(portable(), bytes, length) else {
            return self.long_id(&bytes[..length]);
        };
        let key: Key = bytemuck::cast(key.to_array());
        let (count, mut at) = (self.count as u32, self.home(key));
        loop {
            at &= self.size - 1;
            let id = self.slots[at].wrapping_sub(self.base).min(count);
            let known = self.keys[id as usize];
            let differs = (known[0] ^ key[0]) | (known[1] ^ key[1]);
            if std::hint::select_unpredictable(id == count, 0, differs) == 0 {
                return Ok(id);
            }
            at += 1;
        }
    }

    /// The number of a token that is too long to be its own key.
    #[inline(never)]
    pub(super) fn long_id(&mut self, token: &[u8]) -> Result<u32> {
        let fresh = self.count;
        self.places.grow_to(fresh + 1, 0..0)?;
        self.spelled.try_reserve(token.len())?;
        let id = self.find([self.hasher.hash_one(token), LONG], |this, id| {
            id as usize == fresh || this.spelled[this.places[id as usize].clone()] == *token
        })?;
        if id as usize == fresh {
            self.places[fresh] = self.spelled.len()..self.spelled.len() + token.len();
            self.spelled.extend_from_slice(token);
        }
        Ok(id)
    }

    /// The id with this key that `confirms`, or else the next free one, which it must also confirm.
    #[inline(always)]
    fn find(&mut self, key: Key, confirms: impl Fn(&Self, u32) -> bool) -> Result<u32> {
        if self.count * SPARSENESS >= self.size {
            self.grow()?;
        }
        // An empty slot leads to this copy, so a new word and a known one take the same branch.
        let (count, mut at) = (self.count, self.home(key));
        self.keys[count] = key;
        loop {
            at &= self.size - 1;
            let id = self.slots[at].wrapping_sub(self.base).min(count as u32);
            let known = self.keys[id as usize];
            if (known[0] ^ key[0]) | (known[1] ^ key[1]) == 0 && confirms(self, id) {
                self.slots[at] = self.base + id;
                self.count = count.max(id as usize + 1);
                return Ok(id);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn home(&self, key: Key) -> usize {
        let [a, b] = [key[0] ^ self.seeds[0], key[1] ^ self.seeds[1]];
        let mixed = if cfg!(target_pointer_width = "64") {
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        } else {
            // There a product of 128 bits is a call.
            let halves = |word: u64| (word >> 32) * (word & u64::from(u32::MAX));
            halves(a).wrapping_add(halves(b))
        };
        (mixed ^ mixed >> 32) as usize
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let size = self.size * if self.size < 1 << 18 { 4 } else { 2 };
        self.slots.grow_to(size, 0)?;
        self.keys.grow_to(size / SPARSENESS + 1, [0; 2])?;
        (self.size, self.base) = (size, self.base + self.count as u32);
        for id in 0..self.count {
            let mut at = self.home(self.keys[id]);
            while self.slots[at & (size - 1)] >= self.base {
                at += 1;
            }
            self.slots[at & (size - 1)] = self.base + id as u32;
        }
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
