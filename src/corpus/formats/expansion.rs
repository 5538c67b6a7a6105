//! The limit on what a Parquet or xlsx file may unpack to, which is that of gzip.

use crate::corpus::file::{MAX_EXPANSION, MAX_UNPACKED_BYTES};
use crate::{Error, ErrorKind, Result};

/// What even an empty cell takes in a table.
const CELL_BYTES: u64 = 8;

/// The bytes that a file has left to expand into.
#[derive(Clone, Copy)]
pub struct Expansion<'a> {
    name: &'a str,
    room: u64,
}

impl<'a> Expansion<'a> {
    pub fn of(name: &'a str, packed: &[u8]) -> Self {
        let room = MAX_UNPACKED_BYTES.max(packed.len().saturating_mul(MAX_EXPANSION)) as u64;
        Self { name, room }
    }

    pub fn add_cells(&mut self, count: u64) -> Result<()> {
        self.add_bytes(count.saturating_mul(CELL_BYTES))
    }

    pub fn add_bytes(&mut self, count: u64) -> Result<()> {
        self.room = self.room.checked_sub(count).ok_or_else(|| {
            let cause = format!(
                "{} expands past the limit of {} MiB or {MAX_EXPANSION} times its size, whichever \
                 is more; save it as CSV",
                self.name,
                MAX_UNPACKED_BYTES >> 20
            );
            Error::new(ErrorKind::LimitExceeded, cause)
        })?;
        Ok(())
    }
}
