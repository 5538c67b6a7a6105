//! Many ranges of one text, in eight bytes each: with short utterances they outweigh the text.

use std::ops::Range;

use crate::Result;
use crate::memory::Grow;

const LENGTH_BITS: u32 = 16;
/// The length that marks a start as an index of [`Spans::long`].
const LONG: usize = (1 << LENGTH_BITS) - 1;
const NONE: u64 = u64::MAX;

#[derive(Debug, Default)]
pub struct Spans {
    packed: Vec<u64>,
    long: Vec<Range<usize>>,
}

impl Spans {
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.packed.len()
    }

    /// `None` past the end too.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Range<usize>> {
        let packed = *self.packed.get(index)?;
        match ((packed >> LENGTH_BITS) as usize, packed as usize & LONG) {
            (index, LONG) => self.long.get(index).cloned(),
            (start, length) => Some(start..start + length),
        }
    }

    /// Any places that this adds before `index` have no range.
    #[inline(always)]
    pub fn set(&mut self, index: usize, range: Option<Range<usize>>) -> Result<()> {
        match range {
            Some(range) if index == self.packed.len() && range.len() < LONG => {
                (self.packed).try_push((range.start as u64) << LENGTH_BITS | range.len() as u64)
            }
            range => self.set_any(index, range),
        }
    }

    fn set_any(&mut self, index: usize, range: Option<Range<usize>>) -> Result<()> {
        let packed = range.map_or(NONE, |range| {
            let (mut start, length) = (range.start, range.len().min(LONG));
            if length == LONG {
                start = self.long.len();
                self.long.push(range);
            }
            (start as u64) << LENGTH_BITS | length as u64
        });
        if let Some(place) = self.packed.get_mut(index) {
            *place = packed;
        } else {
            self.packed.grow_to(index, NONE)?;
            self.packed.try_push(packed)?;
        }
        Ok(())
    }
}
