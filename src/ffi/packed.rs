//! Many sequences in one buffer, cut by offsets.

use super::view::{array, invalid};
use crate::{Error, Pair, Result};

pub(super) struct Packed<'a, T> {
    buffer: &'a [T],
    offsets: &'a [u64],
}

impl<'a, T> Packed<'a, T> {
    /// # Safety
    /// As for [`array`], with `sequences + 1` offsets.
    pub(super) unsafe fn new(
        buffer: &'a [T],
        offsets: *const u64,
        sequences: usize,
    ) -> Result<Self> {
        let length = match sequences {
            0 => 0,
            _ => sequences.saturating_add(1),
        };
        // SAFETY: the caller's promise.
        let offsets = unsafe { array(offsets, length, "offsets") }?;
        Ok(Self { buffer, offsets })
    }

    /// Offsets are checked as they are used, which spares a serial pass before a parallel batch.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Result<&'a [T]> {
        let (start, end) = (self.offsets[index], self.offsets[index + 1]);
        if start > end || end > self.buffer.len() as u64 {
            return Err(self.bad_offsets(index));
        }
        Ok(&self.buffer[start as usize..end as usize])
    }

    /// The pair at `index`, where each reference is followed by its hypothesis. `kind` is a variant of
    /// [`Pair`].
    #[inline]
    pub(super) fn pair(
        &self,
        index: usize,
        kind: impl FnOnce(&'a [T], &'a [T]) -> Pair<'a>,
    ) -> Result<Pair<'a>> {
        Ok(kind(self.get(2 * index)?, self.get(2 * index + 1)?))
    }

    #[cold]
    fn bad_offsets(&self, index: usize) -> Error {
        let next = index + 1;
        let (start, end, length) = (self.offsets[index], self.offsets[next], self.buffer.len());
        if start > end {
            invalid(format_args!(
                "offsets[{next}] is {end}, less than offsets[{index}], which is {start}"
            ))
        } else {
            invalid(format_args!(
                "offsets[{next}] is {end}, past the buffer's length of {length}"
            ))
        }
    }
}
