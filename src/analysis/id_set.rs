//! A set of ids in one buffer, from which the latest can be taken back.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::row::END;
use crate::hash::RandomState;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct IdSet {
    /// Each id, followed by [`END`].
    ids: Vec<u8>,
    /// The hash of each, so that growing reads no id, and where it starts.
    starts: HashTable<(u64, usize)>,
    hasher: RandomState,
}

fn id_at(ids: &[u8], start: usize) -> &[u8] {
    let rest = &ids[start..];
    &rest[..memchr::memchr(END, rest).unwrap_or(rest.len())]
}

impl IdSet {
    /// Makes room for so many more ids, which have so many bytes in all.
    #[inline]
    pub(super) fn reserve(&mut self, count: usize, bytes: usize) -> Result<()> {
        self.ids.try_reserve(count + bytes)?;
        (self.starts.try_reserve(count, |entry| entry.0)).map_err(|_| Error::out_of_memory())
    }

    /// Whether `id` is new.
    #[inline]
    pub(super) fn insert(&mut self, id: &str) -> Result<bool> {
        let id = id.as_bytes();
        self.reserve(1, id.len())?;
        let (hash, ids) = (self.hasher.hash_one(id), &mut self.ids);
        let is_same = |&(known, start): &(u64, usize)| known == hash && id_at(ids, start) == id;
        let Entry::Vacant(place) = self.starts.entry(hash, is_same, |entry| entry.0) else {
            return Ok(false);
        };
        place.insert((hash, ids.len()));
        ids.extend_from_slice(id);
        ids.push(END);
        Ok(true)
    }

    /// Names the set as it is now, for [`Self::forget_since`].
    pub(super) fn mark(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        let mut start = mark;
        while start < self.ids.len() {
            let id = id_at(&self.ids, start);
            if let Ok(found) =
                (self.starts).find_entry(self.hasher.hash_one(id), |entry| entry.1 == start)
            {
                found.remove();
            }
            start += id.len() + 1;
        }
        self.ids.truncate(mark);
    }
}
