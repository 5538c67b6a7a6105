//! The oracle's twin for tests: every arc relaxed until nothing changes, in no order of states.

use std::collections::BTreeMap;

use super::LatticeArc;
use crate::align::Errors;

/// Lower is better.
pub(super) fn rank(errors: &Errors) -> [usize; 3] {
    let misses = errors.substitutions + errors.deletions;
    [misses + errors.insertions, misses, errors.deletions]
}

/// The errors of the best path, if there is a path. The word 0 is epsilon.
pub(super) fn errors(
    arcs: &[LatticeArc],
    start: i32,
    finals: &[i32],
    reference: &[i32],
) -> Option<Errors> {
    let deleted = |deletions| Errors {
        deletions,
        ..Errors::default()
    };
    let mut rows = BTreeMap::from([(start, Vec::from_iter((0..=reference.len()).map(deleted)))]);
    loop {
        let before = rows.clone();
        for arc in arcs {
            let Some(above) = rows.get(&arc.source) else {
                continue;
            };
            let mut row = match arc.word {
                0 => above.clone(),
                word => after(above, word, reference),
            };
            for (cell, known) in row
                .iter_mut()
                .zip(rows.get(&arc.target).into_iter().flatten())
            {
                *cell = std::cmp::min_by_key(*cell, *known, rank);
            }
            rows.insert(arc.target, row);
        }
        if rows == before {
            let ends = finals.iter().filter_map(|state| rows.get(state)?.last());
            return ends.copied().min_by_key(rank);
        }
    }
}

/// The row that follows `above` by one more word of hypothesis.
fn after(above: &[Errors], word: i32, reference: &[i32]) -> Vec<Errors> {
    let mut row = above.to_vec();
    row.iter_mut().for_each(|cell| cell.insertions += 1);
    for j in 1..row.len() {
        let (mut pairing, mut deleting) = (above[j - 1], row[j - 1]);
        pairing.substitutions += usize::from(reference[j - 1] != word);
        deleting.deletions += 1;
        row[j] = [row[j], pairing, deleting]
            .into_iter()
            .min_by_key(rank)
            .unwrap();
    }
    row
}
