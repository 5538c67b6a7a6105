//! Finding rows by id. The ids stay in the rows, so this is a sixth the size of a map.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

/// Rows are numbered in 32 bits, and one number stands for none.
pub const MAX_ROWS: usize = u32::MAX as usize;
/// How many ids are worth looking up together.
///
/// In shuffled files every step of a look-up misses the cache. Taking a block of ids through one
/// step at a time lets those misses overlap.
pub const BLOCK: usize = 256;

/// Every call takes `id`, which gives the id of a row.
pub struct Index {
    rows: HashTable<u32>,
    hasher: RandomState,
}

/// Whether the ids strictly ascend, as Kaldi keeps them. They are then distinct, with no index made.
pub fn ascend<'a>(length: usize, id: impl Fn(usize) -> &'a [u8]) -> bool {
    (0..length).map(id).is_sorted_by(|a, b| a < b)
}

impl Index {
    /// Fails with the first two rows that have the same id. `length` must be under [`MAX_ROWS`].
    pub fn new<'a>(length: usize, id: impl Fn(usize) -> &'a [u8]) -> Result<Self, [usize; 2]> {
        let hasher = RandomState::default();
        let id = |&row: &u32| id(row as usize);
        let hash = |row: &u32| hasher.hash_one(id(row));
        let (mut rows, mut hashes) = (HashTable::with_capacity(length), Vec::new());
        for start in (0..length as u32).step_by(BLOCK) {
            let block = (start..length as u32).take(BLOCK);
            hashes.clear();
            hashes.extend(block.map(|row| (row, hash(&row))));
            for &(row, hashed) in &hashes {
                match rows.entry(hashed, |other| id(other) == id(&row), hash) {
                    Entry::Vacant(slot) => slot.insert(row),
                    Entry::Occupied(first) => return Err([*first.get() as usize, row as usize]),
                };
            }
        }
        Ok(Self { rows, hasher })
    }

    /// The row of each of a [`BLOCK`] or so of `wanted` ids.
    pub fn find_all<'a, 'w>(
        &self,
        id: impl Fn(usize) -> &'a [u8],
        wanted: impl Iterator<Item = &'w [u8]>,
    ) -> Vec<Option<usize>> {
        let wanted: Vec<_> = wanted.map(|id| (id, self.hasher.hash_one(id))).collect();
        let guess = |&(_, hash)| self.rows.find(hash, |_| true).map(|&row| row as usize);
        let guesses: Vec<_> = wanted.iter().map(guess).collect();
        let guesses: Vec<_> = guesses
            .into_iter()
            .map(|row| row.map(|row| (row, id(row))))
            .collect();
        let confirm = |((wanted, hash), guess): (_, Option<_>)| match guess? {
            (row, guessed) if guessed == wanted => Some(row),
            _ => self
                .rows
                .find(hash, |&row| id(row as usize) == wanted)
                .map(|&row| row as usize),
        };
        wanted.into_iter().zip(guesses).map(confirm).collect()
    }
}
