//! The banded table against whole tables over every path, on seeded pairs.

use rand::prelude::*;

use super::*;
use crate::Counts;
use crate::align::naive;

fn level() -> Level {
    Level::detect()
}

fn words(rng: &mut StdRng, most: usize, alphabet: u32) -> Vec<u32> {
    let length = rng.random_range(0..=most);
    (0..length).map(|_| rng.random_range(0..alphabet)).collect()
}

/// Adds random words and choices after `from`. Gives their end, and every path through them.
fn grow(rng: &mut StdRng, graph: &mut Graph, mut from: u32, items: usize) -> (u32, Vec<Vec<u32>>) {
    let mut paths = vec![vec![]];
    for _ in 0..rng.random_range(1..=items) {
        let mut endings = vec![vec![rng.random_range(0..3)]];
        if items > 1 && paths.len() < 8 && rng.random_bool(0.3) {
            let (first, mut all) = grow(rng, graph, from, items / 2);
            let (second, more) = match rng.random_bool(0.4) {
                true => (graph.null(from).unwrap(), vec![vec![]]),
                false => grow(rng, graph, from, items / 2),
            };
            all.extend(more);
            (from, endings) = (graph.join(first, second).unwrap(), all);
        } else {
            from = graph.word(Kind::Word, from, endings[0][0]).unwrap();
        }
        let longer = |path: &Vec<u32>| {
            endings
                .iter()
                .map(|end| [&path[..], end].concat())
                .collect::<Vec<_>>()
        };
        paths = paths.iter().flat_map(longer).collect();
    }
    (from, paths)
}

/// What `tie` minimises.
fn merit(tie: TieBreak, counts: Counts) -> [i64; 3] {
    let [errors, hits, length] =
        [counts.errors(), counts.hits, counts.reference_length()].map(|n| n as i64);
    match tie {
        TieBreak::Sclite => [3 * errors + counts.substitutions as i64, 0, 0],
        _ => [errors, -hits, -length],
    }
}

#[test]
fn lattices_get_the_best_of_their_paths() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(1), &mut Aligner::default());
    for _ in 0..1500 {
        let mut sides = <[Graph; 2]>::default();
        let [left, right] = sides.each_mut().map(|graph| {
            graph.clear().unwrap();
            grow(rng, graph, 0, 6).1
        });
        for tie in [TieBreak::MostHits, TieBreak::Sclite] {
            let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
            let merits =
                pairs.map(|(a, b)| merit(tie, Counts::of_pair(a.len(), naive::errors(tie, a, b))));
            aligner
                .align_graphs(
                    level(),
                    tie,
                    sides.each_mut(),
                    None,
                    &mut Watch::new(None, 0),
                )
                .unwrap();
            let engine = &aligner.graph;
            assert_eq!(Some(merit(tie, engine.counts().into())), merits.min());
            for (side, paths) in [&left, &right].into_iter().enumerate() {
                let nodes = engine.steps.iter().flat_map(|step| step.nodes(side));
                assert!(paths.contains(&nodes.map(|node| sides[side].ids[node]).collect()));
            }
        }
    }
}

#[test]
fn neither_the_band_nor_recomputing_changes_a_path() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(2), &mut Aligner::default());
    let watch = &mut Watch::new(None, 0);
    for round in 0..40 {
        let seed = rng.random();
        let mut sides = <[Graph; 2]>::default();
        for (side, graph) in sides.iter_mut().enumerate() {
            let shared = &mut StdRng::seed_from_u64(seed);
            let mut from = 0;
            graph.clear().unwrap();
            for _ in 0..if round == 0 { 400 } else { 40 } {
                let own = side == 1 && rng.random_bool(0.3);
                let mut piece = StdRng::seed_from_u64(shared.random());
                from = grow(if own { rng } else { &mut piece }, graph, from, 5).0;
            }
            for last in 2..graph.nodes.len() {
                let is_pair = (last - 1..=last).all(|node| {
                    graph.nodes[node].kind == Kind::Word
                        && graph.nodes[node].from as usize + 1 == node
                });
                if is_pair && round % 2 == 1 && rng.random_bool(0.2) {
                    graph.add_compound(last, 2, rng.random_range(0..3)).unwrap();
                }
            }
        }
        for tie in [TieBreak::MostHits, TieBreak::Kaldi, TieBreak::Sclite] {
            aligner.graph.budget = usize::MAX;
            sides.iter_mut().try_for_each(Graph::survey).unwrap();
            aligner
                .graph
                .solve(sides.each_ref(), tie, Matching::Ids, Region::Band, watch)
                .unwrap();
            let whole = aligner.graph.steps.clone();
            for budget in [usize::MAX, 50] {
                aligner.graph.budget = budget;
                aligner
                    .align_graphs(level(), tie, sides.each_mut(), None, watch)
                    .unwrap();
                assert_eq!(aligner.graph.steps, whole, "round {round}, {tie:?}");
            }
        }
    }
}

#[test]
fn trimming_keeps_sclites_counts_and_path() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(3), &mut Aligner::default());
    let watch = &mut Watch::new(None, 0);
    for round in 0..20_000 {
        let alphabet = rng.random_range(2..6);
        // The longer middles leave the short kernel's band.
        let most = if round % 20 == 0 { 70 } else { 7 };
        let [start, a, b, end] = [3, most, most, 3].map(|most| words(rng, most, alphabet));
        let [a, b] = [a, b].map(|middle| [&start[..], &middle, &end].concat());
        let (tie, ids) = (TieBreak::Sclite, [&a[..], &b[..]]);
        let counted = aligner.count_ids(level(), tie, ids, watch).unwrap();
        assert_eq!(counted, naive::errors(tie, &a, &b));
        let mut path = Vec::new();
        aligner.path(level(), tie, ids, &mut path, watch).unwrap();
        let mut sides = aligner.graph.take_chains(ids).unwrap();
        sides.iter_mut().try_for_each(Graph::survey).unwrap();
        aligner
            .graph
            .solve(sides.each_ref(), tie, Matching::Ids, Region::Band, watch)
            .unwrap();
        let whole: Vec<Op> = aligner.graph.steps.iter().map(|step| step.op).collect();
        assert_eq!(path, whole, "{a:?} {b:?}");
    }
}

#[test]
fn windows_keep_the_counts_of_the_whole_table() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(4), &mut Aligner::default());
    for round in 0..3000 {
        let ids = [(); 2].map(|()| words(rng, if round % 50 == 0 { 90 } else { 12 }, 3));
        let (jitter, width) = (rng.random_range(1..8), rng.random_range(1..6));
        let times = ids.each_ref().map(|ids| {
            let time = |at| f64::from(at + rng.random_range(0..jitter));
            let starts: Vec<f64> = (0..ids.len() as i32).map(time).collect();
            let time = |start: f64| [start, start + f64::from(rng.random_range(0..=width))];
            starts.into_iter().map(time).collect::<Vec<_>>()
        });
        let ([a, b], [left, right]) = (&ids, &times);
        aligner.graph.budget = [20, usize::MAX][round % 4 / 3];
        for tie in [TieBreak::MostHits, TieBreak::Kaldi, TieBreak::Sclite] {
            let overlap = |i: usize, j: usize| left[i][0] < right[j][1] && right[j][0] < left[i][1];
            let expected = Counts::of_pair(a.len(), naive::errors_where(tie, a, b, overlap));
            let counts = aligner.count_timed(tie, [a, b], [left, right], &mut Watch::new(None, 0));
            let counts = Counts::from(counts.unwrap());
            assert_eq!(merit(tie, counts), merit(tie, expected), "round {round}");
            // sclite has no times, so nothing says how its ties fall under them.
            assert!(
                tie == TieBreak::Sclite || counts == expected,
                "round {round}"
            );
        }
    }
}

/// How a random pair is made.
#[derive(Clone, Copy)]
struct Recipe {
    words: usize,
    alphabet: u32,
    /// The chance that a side strays from the shared words, at each of them.
    errors: f64,
    /// The chance of a choice there, for each side.
    choices: [f64; 2],
    /// The chance of an optional word, a fragment and a compound.
    lenient: f64,
}

impl Recipe {
    fn random(rng: &mut StdRng, words: usize) -> Self {
        let mut chance = |chances: &[f64]| *chances.choose(rng).unwrap();
        Self {
            errors: chance(&[0.0, 0.03, 0.15, 0.6]),
            choices: [chance(&[0.0, 0.02, 0.3]), chance(&[0.0, 0.0, 0.02, 0.3])],
            lenient: chance(&[0.0, 0.0, 0.03]),
            alphabet: *[3, 12, 500, u32::MAX].choose(rng).unwrap(),
            words: rng.random_range(0..=words),
        }
    }

    fn sides(self, rng: &mut StdRng) -> [Graph; 2] {
        let shared: Vec<u32> = (0..self.words)
            .map(|_| rng.random_range(0..self.alphabet))
            .collect();
        self.choices.map(|choices| {
            let mut graph = Graph::default();
            graph.clear().unwrap();
            self.add(rng, &mut graph, 0, &shared, choices);
            for last in 2..graph.nodes.len() {
                if graph.is_plain(last) && graph.is_plain(last - 1) && rng.random_bool(self.lenient)
                {
                    let near = shared[last
                        .min(shared.len() - 1)
                        .saturating_sub(rng.random_range(0..4))];
                    graph.add_compound(last, 2, near).unwrap();
                }
            }
            graph
        })
    }

    /// Adds a noisy copy of `shared` after `from`, and gives its end.
    fn add(
        self,
        rng: &mut StdRng,
        graph: &mut Graph,
        mut from: u32,
        mut shared: &[u32],
        choices: f64,
    ) -> u32 {
        while !shared.is_empty() {
            let most = if rng.random_bool(0.01) { 90 } else { 3 };
            let piece = shared
                .split_off(..rng.random_range(1..=most.min(shared.len())))
                .unwrap();
            if rng.random_bool(choices) {
                let [first, second] = [self.errors, 0.7].map(|errors| {
                    match (Self { errors, ..self }).add(rng, graph, from, piece, choices / 3.0) {
                        end if end == from => graph.null(from).unwrap(),
                        end => end,
                    }
                });
                from = graph.join(first, second).unwrap();
                continue;
            }
            let noise = words(rng, most, self.alphabet);
            let piece = if rng.random_bool(self.errors) {
                &noise
            } else {
                piece
            };
            let kind = if rng.random_bool(self.lenient) {
                Kind::Optional
            } else {
                Kind::Word
            };
            from = graph.words(kind, from, piece).unwrap();
            if !piece.is_empty() && rng.random_bool(self.lenient) {
                graph.mark_last_fragment();
            }
        }
        from
    }
}

/// The path through every cell of the table, each by the whole rule.
fn naive_steps<C: Cost>(problem: Problem<C>) -> Vec<Step> {
    let mut cell = problem.sides.map(Graph::end);
    let mut table = vec![vec![C::default(); cell[1] + 1]; cell[0] + 1];
    for i in 0..=cell[0] {
        for j in usize::from(i == 0)..=cell[1] {
            table[i][j] = problem.best(|[i, j]| table[i][j], [i, j]).cost;
        }
    }
    let mut steps = Vec::new();
    while cell != [0, 0] {
        let best = problem.best(|[i, j]| table[i][j], cell);
        steps.extend(best.op.map(|op| problem.step(op, best.from, cell)));
        cell = best.from;
    }
    steps.reverse();
    steps
}

#[test]
fn every_kernel_agrees_with_the_whole_table() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(5), &mut Aligner::default());
    let (watch, usual) = (&mut Watch::new(None, 0), Engine::default());
    for round in 0..1200 {
        // The longest span several stripes.
        let words = if round % 40 == 0 {
            1800
        } else {
            [8, 30, 120][round % 3]
        };
        let mut graphs = Recipe::random(rng, words).sides(rng);
        let ids = graphs.each_ref().map(|graph| graph.ids.clone());
        let fragments = |i: usize, j: usize| ids[0][i] == ids[1][j] || (i + j).is_multiple_of(3);
        for tie in [TieBreak::MostHits, TieBreak::Kaldi, TieBreak::Sclite] {
            let (sides, matching) = (graphs.each_ref(), Matching::Fragments(&fragments));
            let whole = |costs| {
                naive_steps(Problem {
                    sides,
                    costs,
                    matching,
                })
            };
            let expected = match tie {
                TieBreak::MostHits => whole(Costs::standard()),
                TieBreak::Kaldi => whole(Costs::kaldi()),
                _ => naive_steps(Problem {
                    sides,
                    costs: Costs::sclite(0.001),
                    matching,
                }),
            };
            aligner.graph.steps.clone_from(&expected);
            let counts = Counts::from(aligner.graph.counts());
            for (name, level) in Level::available() {
                for (small_area, budget) in [
                    (usual.small_area, usual.budget),
                    (0, usual.budget),
                    (0, 600),
                ] {
                    (aligner.graph.small_area, aligner.graph.budget) = (small_area, budget);
                    let case = format!("round {round}, {tie:?}, {name}, {small_area}, {budget}");
                    aligner
                        .search(level, tie, graphs.each_mut(), Some(&fragments), watch)
                        .unwrap();
                    assert!(aligner.graph.steps == expected, "{case}");
                    let counted = aligner.count_graphs(
                        level,
                        tie,
                        graphs.each_mut(),
                        Some(&fragments),
                        watch,
                    );
                    assert_eq!(Counts::from(counted.unwrap()), counts, "{case}");
                }
            }
        }
    }
}

/// A loose or broken bound would only send pairs to the slow band, which no result shows.
#[test]
fn the_bound_of_plain_words_is_their_cost_and_leaves_a_corridor() {
    let (rng, watch) = (&mut StdRng::seed_from_u64(6), &mut Watch::new(None, 0));
    let (bound, corridor) = (&mut Bound::default(), &mut Corridor::default());
    for errors in [0.0, 0.02, 0.1, 0.3] {
        let recipe = Recipe {
            words: 2000,
            alphabet: 300,
            errors,
            choices: [0.0; 2],
            lenient: 0.0,
        };
        let mut graphs = recipe.sides(rng);
        graphs.iter_mut().try_for_each(Graph::survey).unwrap();
        let sides = graphs.each_ref();
        for (tie, scale, costs) in [
            (TieBreak::MostHits, Scale::UNIT, Costs::standard()),
            (TieBreak::Sclite, Scale::SCLITE, Costs::sclite(0)),
        ] {
            let errors = naive::errors(tie, &sides[0].ids[1..], &sides[1].ids[1..]);
            let cost = merit(tie, Counts::of_pair(sides[0].end(), errors))[0];
            let (ceiling, budget, matching) = (cost, 1 << 16, Matching::Ids);
            let problem = &Problem {
                sides,
                costs,
                matching,
            };
            for (name, level) in Level::available() {
                bound
                    .fill(
                        level,
                        Request {
                            sides,
                            scale,
                            ceiling,
                            budget,
                        },
                        watch,
                    )
                    .unwrap();
                assert_eq!(bound.least, cost, "{tie:?}, {name}");
                let pair = Bounded {
                    problem,
                    bound,
                    ceiling,
                    budget: 2000,
                };
                assert!(corridor.solve(&pair, &mut Vec::new(), watch).unwrap());
            }
        }
    }
}
