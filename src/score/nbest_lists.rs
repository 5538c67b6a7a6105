//! Many n-best lists in one call, held as k2 and PyTorch hold them: flat ids with row splits.

use crate::memory::{Grow, collect};
use crate::{Context, Counts, Error, ErrorKind, Job, Pair, Result};

/// A batch of references, each with its list of hypotheses.
///
/// Row `k` of some splits runs from `splits[k]` up to `splits[k + 1]`. Splits start at 0, never
/// decrease, and end at the length of what they cut.
#[derive(Clone, Copy, Debug)]
pub struct NbestLists<'a> {
    /// The ids of all references.
    pub references: &'a [i32],
    /// Cuts `references` into one row for each list.
    pub reference_splits: &'a [u64],
    /// The ids of all hypotheses.
    pub hypotheses: &'a [i32],
    /// Cuts `hypotheses` into one row for each hypothesis.
    pub hypothesis_splits: &'a [u64],
    /// Cuts those rows into lists.
    pub list_splits: &'a [u64],
}

impl Context {
    /// Scores every hypothesis against its list's reference, on the context's threads.
    ///
    /// `each` receives the counts of every hypothesis. The result has each list's oracle: the place
    /// in it of the first hypothesis with fewest errors, or `None` if the list is empty.
    pub fn score_nbest_lists(
        &self,
        lists: NbestLists,
        each: &mut [Counts],
        job: Option<&Job>,
    ) -> Result<Vec<Option<usize>>> {
        let references = count_rows(
            "reference_splits",
            lists.reference_splits,
            lists.references.len(),
        )?;
        let hypotheses = count_rows(
            "hypothesis_splits",
            lists.hypothesis_splits,
            lists.hypotheses.len(),
        )?;
        let count = count_rows("list_splits", lists.list_splits, hypotheses)?;
        if count != references {
            let cause = format!("{references} references but {count} lists");
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        let mut list_of = Vec::new();
        list_of.try_reserve_exact(hypotheses)?;
        for list in 0..count {
            list_of.grow_to(lists.list_splits[list + 1] as usize, list)?;
        }
        let pair = |item: usize| {
            Ok(Pair::Ids(
                row(lists.references, lists.reference_splits, list_of[item]),
                row(lists.hypotheses, lists.hypothesis_splits, item),
            ))
        };
        self.score_batch(hypotheses, pair, Some(each), job)?;
        collect((0..count).map(|list| {
            let counts = row(each, lists.list_splits, list);
            (0..counts.len()).min_by_key(|&place| counts[place].errors())
        }))
    }
}

#[inline]
fn row<'a, T>(values: &'a [T], splits: &[u64], row: usize) -> &'a [T] {
    &values[splits[row] as usize..splits[row + 1] as usize]
}

/// How many rows `splits` makes. They must cover all `length` values, so that none goes unscored.
fn count_rows(name: &str, splits: &[u64], length: usize) -> Result<usize> {
    let cause = if splits.first() != Some(&0) {
        format!("{name} must start with 0; it holds running totals, not lengths")
    } else if let Some(at) = splits.windows(2).position(|pair| pair[0] > pair[1]) {
        format!("{name} decreases after index {at}")
    } else if let Some(last) = splits.last().filter(|&&last| last != length as u64) {
        format!("{name} ends at {last}, but there are {length} items to cut")
    } else {
        return Ok(splits.len() - 1);
    };
    Err(Error::new(ErrorKind::InvalidArgument, cause))
}
