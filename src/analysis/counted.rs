//! How often each of many short keys was met.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::state::{MAX_COUNT, StateReader, StateWriter, ensure};
use crate::Result;
use crate::hash::RandomState;
use crate::memory::{collect, copy};

/// Most keys are a word or two. Kept in the table itself, they cost no allocation and no cache miss.
type Key = SmallVec<[u8; 24]>;

/// A call that failed may have left counts of 0, which nothing shows.
#[derive(Default)]
pub(super) struct Counted(HashMap<Key, u64, RandomState>);

impl Counted {
    #[inline]
    pub(super) fn add(&mut self, key: &[u8], count: u64) -> Result<()> {
        if let Some(known) = self.0.get_mut(key) {
            *known += count;
            return Ok(());
        }
        let key = match key.len() <= Key::new().inline_size() {
            true => Key::from_slice(key),
            false => Key::from_vec(copy(key)?),
        };
        self.0.try_reserve(1)?;
        self.0.insert(key, count);
        Ok(())
    }

    /// Undoes the adding of 1.
    pub(super) fn take_back(&mut self, key: &[u8]) {
        self.0
            .get_mut(key)
            .into_iter()
            .for_each(|count| *count -= 1);
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn met(&self) -> impl Iterator<Item = (&[u8], u64)> {
        let all = self.0.iter().map(|(key, &count)| (&key[..], count));
        all.filter(|&(_, count)| count > 0)
    }

    /// Makes a place for each of `other`'s keys, so that [`Self::merge`] cannot fail.
    #[inline]
    pub(super) fn reserve(&mut self, other: &Self) -> Result<()> {
        other.0.keys().try_for_each(|key| self.add(key, 0))
    }

    #[inline]
    pub(super) fn merge(&mut self, other: &Self) {
        for (key, more) in &other.0 {
            self.0
                .get_mut(key)
                .into_iter()
                .for_each(|count| *count += more);
        }
    }

    pub(super) fn save(&self, state: &mut StateWriter) -> Result<()> {
        let mut met = collect(self.met())?;
        met.sort_unstable();
        state.length(met.len());
        for (key, count) in met {
            state.bytes(key);
            state.number(count);
        }
        Ok(())
    }

    pub(super) fn load(state: &mut StateReader, is_sound: fn(&[u8]) -> bool) -> Result<Self> {
        let (mut counted, mut sum) = (Self::default(), 0);
        let keys = state.length_of(2)?;
        counted.0.try_reserve(keys)?;
        for _ in 0..keys {
            let (key, count) = (state.bytes()?, state.number()?);
            sum += count;
            ensure(is_sound(key) && sum <= MAX_COUNT)?;
            counted.add(key, count)?;
        }
        Ok(counted)
    }
}
