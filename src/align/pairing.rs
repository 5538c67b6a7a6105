//! Chooses which tokens of a run of errors are the substitutions, so that similar ones meet.

use super::Op;

/// A run with more choices than this keeps its order, which holds the pass to linear time.
const MAX_CHOICES: usize = 256;

/// Reorders each run of errors in a path with fewest errors. The counts stay as they are.
///
/// `similarity` takes the index of a reference token and of a hypothesis token. It is `dyn` to
/// spare the library a copy of this for each kind of token.
pub(crate) fn pair_similar(path: &mut [Op], similarity: &dyn Fn(usize, usize) -> u32) {
    let is_gap = |op: &Op| matches!(op, Op::Deletion | Op::Insertion);
    // The steps looked at so far, and the insertions and deletions among them.
    let (mut end, mut inserted, mut deleted) = (0, 0, 0);
    while let Some(found) = path[end..].iter().position(is_gap) {
        // Such a run never holds both a deletion and an insertion: one substitution would do.
        let (first_gap, gap) = (end + found, path[end + found]);
        let is_error = |op: &&Op| **op != Op::Hit;
        let start = first_gap - path[..first_gap].iter().rev().take_while(is_error).count();
        end = first_gap + path[first_gap..].iter().take_while(is_error).count();
        let run = &mut path[start..end];
        let gaps = run.iter().filter(|op| is_gap(op)).count();
        let pairs = run.len() - gaps;
        let (i, j) = (start - inserted, start - deleted);
        let [down, across] = gap.takes().map(usize::from);
        if pairs > 0 && (pairs + 1).saturating_mul(gaps + 1) <= MAX_CHOICES {
            reorder(run, pairs, gap, |pair, skipped| {
                similarity(i + pair + down * skipped, j + pair + across * skipped)
            });
        }
        (inserted, deleted) = (inserted + across * gaps, deleted + down * gaps);
    }
}

/// Orders `pairs` substitutions among gaps for the most similarity; on a tie, substitutions first.
fn reorder(run: &mut [Op], pairs: usize, gap: Op, similarity: impl Fn(usize, usize) -> u32) {
    let width = run.len() - pairs + 1;
    // At `pair * width + skipped`: the most to be had once so many pairs and gaps are placed.
    let mut best = [0; MAX_CHOICES];
    let mut pairs_now = [false; MAX_CHOICES];
    for at in (0..pairs * width).rev() {
        let (pair, skipped) = (at / width, at % width);
        let by_pairing = similarity(pair, skipped) + best[at + width];
        pairs_now[at] = skipped + 1 == width || by_pairing >= best[at + 1];
        best[at] = if pairs_now[at] {
            by_pairing
        } else {
            best[at + 1]
        };
    }
    let mut at = 0;
    for op in run {
        (*op, at) = if pairs_now[at] {
            (Op::Substitution, at + width)
        } else {
            (gap, at + 1)
        };
    }
}
