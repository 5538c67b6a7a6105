//! A set of ids in one buffer, from which the latest can be taken back.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::row::END;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct IdSet {
    /// Each id, followed by [`END`].
    ids: Vec<u8>,
    /// Where each starts.
    starts: HashTable<usize>,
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
        let hash = |&start: &usize| self.hasher.hash_one(id_at(&self.ids, start));
        (self.starts.try_reserve(count, hash)).map_err(|_| Error::out_of_memory())
    }

    /// Whether `id` is new.
    #[inline]
    pub(super) fn insert(&mut self, id: &str) -> Result<bool> {
        let id = id.as_bytes();
        self.reserve(1, id.len())?;
        let Self {
            ids,
            starts,
            hasher,
        } = self;
        let Entry::Vacant(place) = starts.entry(
            hasher.hash_one(id),
            |&start| id_at(ids, start) == id,
            |&start| hasher.hash_one(id_at(ids, start)),
        ) else {
            return Ok(false);
        };
        place.insert(ids.len());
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
            if let Ok(found) = (self.starts).find_entry(self.hasher.hash_one(id), |&at| at == start)
            {
                found.remove();
            }
            start += id.len() + 1;
        }
        self.ids.truncate(mark);
    }
}
