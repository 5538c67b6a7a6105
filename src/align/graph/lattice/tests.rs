//! Both widths of cell at every SIMD level against the naive twin, on seeded lattices.

use rand::prelude::*;

use super::oracle::Search;
use super::*;
use crate::align::{self, Errors, TieBreak};
use crate::job::Watch;
use crate::simd::Level;

struct Case {
    arcs: Vec<LatticeArc>,
    start: i32,
    finals: Vec<i32>,
    reference: Vec<i32>,
}

/// It has epsilons, parallel and long arcs, and states that are dead or never reached.
fn random_case(rng: &mut StdRng) -> Case {
    let (states, alphabet) = (rng.random_range(1..60), *[2, 5, 40].choose(rng).unwrap());
    let mut names = Vec::from_iter(0..states as i32);
    match rng.random_range(0..3) {
        0 => {}
        1 => names.shuffle(rng),
        _ => names
            .iter_mut()
            .for_each(|name| *name = name.wrapping_mul(-1_640_531_535)),
    }
    let (reach, mut arcs) = (*[1, 3, 60].choose(rng).unwrap(), Vec::new());
    for source in 0..states - 1 {
        for _ in 0..*[0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5].choose(rng).unwrap() {
            arcs.push(LatticeArc {
                source: names[source],
                target: names[(source + rng.random_range(1..=reach)).min(states - 1)],
                word: rng.random_range(-1..alphabet),
            });
        }
    }
    arcs.shuffle(rng);
    let longest = *[3, 17, 140].choose(rng).unwrap();
    let length = rng.random_range(0..longest);
    Case {
        arcs,
        start: names[rng.random_range(0..states.min(3))],
        finals: Vec::from_iter((0..4).map(|_| *names.choose(rng).unwrap())),
        reference: Vec::from_iter((0..length).map(|_| rng.random_range(1..alphabet))),
    }
}

impl Case {
    /// Follows the caller's arcs from the start to a final state, and scores their words as a pair.
    fn errors_along(&self, path: impl Iterator<Item = u32>) -> Errors {
        let (mut state, mut words) = (self.start, Vec::new());
        for arc in path.map(|index| self.arcs[index as usize]) {
            assert_eq!(arc.source, state);
            state = arc.target;
            words.extend((arc.word != 0).then_some(arc.word.cast_unsigned()));
        }
        assert!(self.finals.contains(&state));
        let reference = bytemuck::cast_slice(&self.reference);
        align::naive::errors(TieBreak::MostHits, reference, &words)
    }
}

#[test]
fn the_oracle_equals_its_twin_and_its_path_has_those_errors() {
    let (rng, watch) = (&mut StdRng::seed_from_u64(1), &mut Watch::new(None, 0));
    let mut pathless = 0;
    for round in 0..600 {
        let case = random_case(rng);
        let expected = naive::errors(&case.arcs, case.start, &case.finals, &case.reference);
        let made = Lattice::new(&case.arcs, case.start, &case.finals, 0);
        let Some(expected) = expected else {
            assert!(made.unwrap_err().cause().starts_with("no path"));
            pathless += 1;
            continue;
        };
        let (lattice, mut paths) = (&made.unwrap(), Vec::new());
        for (name, level) in Level::available() {
            let oracle = Oracle {
                lattice,
                words: lattice.words(),
                reference: &case.reference,
                level,
            };
            // With no room for checkpoints, they are laid in several rounds.
            for bytes in [0, 1 << 20] {
                let narrow = || Search::<i32>::new(oracle, bytes).unwrap();
                let wide = || Search::<i64>::new(oracle, bytes).unwrap();
                let (mut first, mut second) = (Vec::new(), Vec::new());
                let found = [
                    narrow().run(None, watch),
                    wide().run(None, watch),
                    narrow().run(Some(&mut first), watch),
                    wide().run(Some(&mut second), watch),
                ];
                assert_eq!(found.map(Result::unwrap), [expected; 4], "{name} {round}");
                paths.extend([first, second]);
            }
        }
        assert!(paths.iter().all(|path| *path == paths[0]), "{round}");
        let path = paths[0].iter().map(|&arc| lattice.index_of(arc));
        assert_eq!(case.errors_along(path), expected, "{round}");
    }
    assert!((1..300).contains(&pathless), "{pathless}");
}

#[test]
fn costs_fit_their_cells_on_both_sides_of_the_change_of_width() {
    for (length, words) in [
        (1000, 1),
        (1270, 1),
        (1290, 1),
        (100, 200_000),
        (100, 210_000),
    ] {
        // The chain's first word is a hit, and no other.
        let arcs = Vec::from_iter((0..words).map(|source| LatticeArc {
            source,
            target: source + 1,
            word: if source == 0 { 1 } else { 2 },
        }));
        let lattice = &Lattice::new(&arcs, 0, &[words], 0).unwrap();
        let oracle = Oracle {
            lattice,
            words: lattice.words(),
            reference: &vec![1; length],
            level: Level::detect(),
        };
        let words = words as usize;
        let expected = Errors {
            substitutions: length.min(words) - 1,
            deletions: length.saturating_sub(words),
            insertions: words.saturating_sub(length),
        };
        let found = oracle.solve(Some(&mut Vec::new()), &mut Watch::new(None, 0));
        assert_eq!(found.unwrap(), expected);
    }
}

#[test]
fn the_arc_that_an_error_names_is_on_a_cycle() {
    let rng = &mut StdRng::seed_from_u64(2);
    for _ in 0..300 {
        let mut case = random_case(rng);
        let Some(&arc) = case.arcs.choose(rng) else {
            continue;
        };
        case.arcs.push(LatticeArc {
            source: arc.target,
            target: *[arc.source, arc.target].choose(rng).unwrap(),
            word: 0,
        });
        let error = Lattice::new(&case.arcs, case.start, &case.finals, 0).unwrap_err();
        let named = case.arcs[error.item().unwrap()];
        assert!(naive::errors(&case.arcs, named.target, &[named.source], &[]).is_some());
    }
}
