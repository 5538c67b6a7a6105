//! The lock inside the handles that change, which lets threads share them.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub(super) use crate::features::reports;
use crate::{Error, ErrorKind, Result};

/// A call that holds several of these takes them in the order of their addresses, each once.
/// No two calls can then wait for each other.
pub(super) struct Shared<T>(RwLock<T>);

impl<T> Shared<T> {
    pub(super) fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    pub(super) fn read(&self) -> Result<RwLockReadGuard<'_, T>> {
        self.0.read().map_err(half_changed)
    }

    pub(super) fn write(&self) -> Result<RwLockWriteGuard<'_, T>> {
        let guard = self.0.write().map_err(half_changed)?;
        #[cfg(test)]
        super::panics::trap_lock();
        Ok(guard)
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Changes this value while reading another, which may not be the same one.
    pub(super) fn write_from(
        &self,
        other: &Self,
        body: impl FnOnce(&mut T, &T) -> Result<()>,
    ) -> Result<()> {
        assert_ne!(self.address(), other.address());
        if self.address() < other.address() {
            let mut this = self.write()?;
            body(&mut this, &*other.read()?)
        } else {
            let other = other.read()?;
            body(&mut *self.write()?, &other)
        }
    }

    /// Reads all the values at once, in the order given. One may be given twice.
    pub(super) fn read_all<R>(all: &[&Self], body: impl FnOnce(&[&T]) -> Result<R>) -> Result<R> {
        let mut distinct = all.to_vec();
        distinct.sort_unstable_by_key(|shared| shared.address());
        distinct.dedup_by_key(|shared| shared.address());
        let guards = distinct.iter().map(|shared| shared.read());
        let guards = guards.collect::<Result<Vec<_>>>()?;
        let place = |shared: &Self| distinct.partition_point(|d| d.address() < shared.address());
        let values: Vec<&T> = all.iter().map(|shared| &*guards[place(shared)]).collect();
        body(&values)
    }
}

/// Releases an evaluation or a stream. A build without reports makes none, and so can leave out
/// the code that drops them.
pub(super) fn release<T>(handle: Option<Box<T>>) {
    if cfg!(feature = "reports") {
        super::context::release(handle);
    } else {
        std::mem::forget(handle);
    }
}

/// A panic may have left a part of its rows behind, and a report of those would be wrong.
#[cold]
fn half_changed<T>(_: PoisonError<T>) -> Error {
    Error::new(
        ErrorKind::Internal,
        "an earlier call on this handle met a bug in werscore",
    )
}
