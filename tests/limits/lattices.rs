//! The memory that a lattice takes, whatever its shape.

use werscore::{Config, Context, Lattice, LatticeArc};

use crate::allocator::peak;

const ARCS: i32 = 1_000_000;
const WORDS: i32 = 1000;

/// The path 1 to [`WORDS`] from state 0, and then the arcs that `other` makes of each number.
fn check(other: impl Fn(i32) -> [i32; 2], end: i32) {
    let context = Context::new(Config::default()).unwrap();
    let bytes = peak(|| {
        let arcs = Vec::from_iter((0..ARCS).map(|at| {
            let [source, target] = if at < WORDS { [at, at + 1] } else { other(at) };
            let word = if at < WORDS { at + 1 } else { 0 };
            LatticeArc {
                source,
                target,
                word,
            }
        }));
        let lattice = Lattice::new(&arcs, 0, &[end], 0).unwrap();
        let best = context.oracle_path(&Vec::from_iter(1..=WORDS), &lattice, None);
        let counts = best.unwrap().counts;
        assert_eq!((counts.hits, counts.errors()), (WORDS as u64, 0));
    });
    assert!(bytes < 220_000_000, "{bytes}");
}

/// The walk back starts from the last state, so every checkpoint has a cell for each state.
#[test]
fn a_million_arcs_in_a_row_fit() {
    check(|at| [at, at + 1], ARCS);
}

#[test]
fn a_million_arcs_whose_states_are_all_needed_at_the_end_fit() {
    let fan = |at: i32| match at % 2 {
        0 => [WORDS, at + 1],
        _ => [at, i32::MAX],
    };
    check(fan, i32::MAX);
}
