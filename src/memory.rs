//! Growth of buffers whose size the input decides: failure is an error, never an abort.

use std::collections::BinaryHeap;

use crate::Result;

/// Fallible twins of `Vec`'s growing methods.
pub(crate) trait Grow<T> {
    fn try_push(&mut self, value: T) -> Result<()>;

    /// Appends `values`, with room for as many as their size hint allows.
    fn try_extend(&mut self, values: impl IntoIterator<Item = T>) -> Result<()>;

    /// Lengthens to at least `length`, keeping what is there.
    fn grow_to(&mut self, length: usize, fill: T) -> Result<()>
    where
        T: Clone;
}

impl<T> Grow<T> for Vec<T> {
    #[inline(always)]
    fn try_push(&mut self, value: T) -> Result<()> {
        // Out of line, or each caller would hold the code that grows a buffer.
        #[cold]
        #[inline(never)]
        fn grow_and_push<T>(buffer: &mut Vec<T>, value: T) -> Result<()> {
            buffer.try_reserve(1)?;
            buffer.push(value);
            Ok(())
        }
        if self.len() == self.capacity() {
            return grow_and_push(self, value);
        }
        self.push(value);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, values: impl IntoIterator<Item = T>) -> Result<()> {
        let mut values = values.into_iter();
        let Some(most) = values.size_hint().1 else {
            return values.try_for_each(|value| self.try_push(value));
        };
        reserve(self, most)?;
        self.extend(values);
        Ok(())
    }

    #[inline(always)]
    fn grow_to(&mut self, length: usize, fill: T) -> Result<()>
    where
        T: Clone,
    {
        #[cold]
        fn grow<T: Clone>(buffer: &mut Vec<T>, length: usize, fill: T) -> Result<()> {
            reserve(buffer, length - buffer.len())?;
            buffer.resize(length, fill);
            Ok(())
        }
        if self.len() < length {
            grow(self, length, fill)
        } else {
            Ok(())
        }
    }
}

/// `try_reserve`, with the growing out of line, where one copy serves every caller.
#[inline(always)]
fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn grow<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
        Ok(buffer.try_reserve(more)?)
    }
    if buffer.capacity() - buffer.len() < more {
        return grow(buffer, more);
    }
    Ok(())
}

/// Collects `values`, as [`Grow::try_extend`] does.
pub(crate) fn collect<T>(values: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_extend(values)?;
    Ok(all)
}

/// Sorts `values` and drops repeats. The slice sort is quicker, but adds 4 kB of code for each type.
pub(crate) fn sort_distinct<T: Ord>(values: &mut Vec<T>) {
    *values = BinaryHeap::from(std::mem::take(values)).into_sorted_vec();
    values.dedup();
}

/// An owned copy of `text`, with room for the NUL that the C ABI adds.
pub(crate) fn own(text: &str) -> Result<String> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len() + 1)?;
    copy.push_str(text);
    Ok(copy)
}

/// An owned copy of `values`.
pub(crate) fn copy<T: Copy>(values: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(values.len())?;
    copy.extend_from_slice(values);
    Ok(copy)
}

/// What `make` gives for each of `values`, or its first error.
pub(crate) fn map<T, U>(
    values: impl IntoIterator<Item = T>,
    mut make: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    let (mut all, values) = (Vec::new(), values.into_iter());
    all.try_reserve_exact(values.size_hint().0)?;
    for value in values {
        all.try_push(make(value)?)?;
    }
    Ok(all)
}

/// An owned copy of each text.
pub(crate) fn own_all(texts: &[String]) -> Result<Vec<String>> {
    map(texts, |text| own(text))
}
