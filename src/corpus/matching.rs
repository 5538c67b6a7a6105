//! Finding each reference's hypothesis by its id, and the ids that are repeated or stand alone.

use foldhash::HashMap;

use super::index::{self, BLOCK, Index};
use crate::Result;
use crate::memory::{Grow, collect};

pub(super) const NO_ROW: u32 = u32::MAX;

/// The ids of one side's rows, of which there are fewer than [`NO_ROW`].
pub(super) trait Ids {
    fn count(&self) -> usize;
    fn id(&self, row: usize) -> &[u8];
}

pub(super) enum Matches {
    /// Both sides have the same ids in the same order, as most do.
    InStep,
    Listed {
        /// The row of each reference's hypothesis, or [`NO_ROW`].
        answers: Vec<u32>,
        /// The hypotheses whose ids the reference lacks, in their order.
        strays: Vec<usize>,
    },
    /// Two `rows` of one `side` have one id.
    Repeated { side: usize, rows: [usize; 2] },
}

impl Matches {
    /// Of a reference and a hypothesis.
    pub fn of<I: Ids + ?Sized>([reference, hypothesis]: [&I; 2]) -> Result<Self> {
        let (length, id) = (reference.count(), |row| reference.id(row));
        let is_in_step =
            hypothesis.count() == length && (0..length).all(|row| id(row) == hypothesis.id(row));
        // Kaldi keeps its files sorted, and two sorted files with the same ids need no hashing.
        if is_in_step && index::ascend(length, id) {
            return Ok(Self::InStep);
        }
        let index = match Index::new(length, id) {
            Err(rows) => return Ok(Self::Repeated { side: 0, rows }),
            Ok(_) if is_in_step => return Ok(Self::InStep),
            Ok(index) => index,
        };
        let (mut answers, mut strays) = (Vec::new(), HashMap::default());
        answers.grow_to(length, NO_ROW)?;
        for start in (0..hypothesis.count()).step_by(BLOCK) {
            let block = (start..hypothesis.count()).take(BLOCK);
            let ids = block.clone().map(|row| hypothesis.id(row));
            for (own, row) in block.zip(index.find_all(id, ids)) {
                let first = match row {
                    Some(row) => Some(std::mem::replace(&mut answers[row], own as u32))
                        .filter(|&first| first != NO_ROW)
                        .map(|first| first as usize),
                    None => strays.insert(hypothesis.id(own), own),
                };
                if let Some(first) = first {
                    let rows = [first, own];
                    return Ok(Self::Repeated { side: 1, rows });
                }
            }
        }
        let mut strays = collect(strays.into_values())?;
        strays.sort_unstable();
        Ok(Self::Listed { answers, strays })
    }
}
