//! Every kernel at every SIMD level against the naive table, on seeded pairs.

use rand::prelude::*;

use super::*;

const TIES: [TieBreak; 2] = [TieBreak::MostHits, TieBreak::Kaldi];

pub(super) fn random(rng: &mut StdRng, length: usize, alphabet: u32) -> Vec<u32> {
    (0..length).map(|_| rng.random_range(0..alphabet)).collect()
}

/// `reference` with `edits` random edits of up to `burst` tokens each.
pub(super) fn garble(
    rng: &mut StdRng,
    reference: &[u32],
    alphabet: u32,
    edits: usize,
    burst: usize,
) -> Vec<u32> {
    let mut text = reference.to_vec();
    for _ in 0..edits {
        let start = rng.random_range(0..=text.len());
        let end = text.len().min(start + rng.random_range(0..=burst));
        let length = rng.random_range(0..=burst);
        text.splice(start..end, random(rng, length, alphabet));
    }
    text
}

/// The errors of `path`, which must spell out both sides.
fn errors_of(path: &[Op], reference: &[u32], hypothesis: &[u32]) -> Errors {
    let (mut left, mut right) = (reference.iter(), hypothesis.iter());
    for &op in path {
        let [a, b] = op.takes();
        let (a, b) = (
            a.then(|| left.next().unwrap()),
            b.then(|| right.next().unwrap()),
        );
        assert_eq!(op == Op::Hit, a == b);
    }
    assert_eq!((left.len(), right.len()), (0, 0));
    let count = |op| path.iter().filter(|&&other| other == op).count();
    Errors {
        substitutions: count(Op::Substitution),
        deletions: count(Op::Deletion),
        insertions: count(Op::Insertion),
    }
}

fn as_bytes(ids: &[u32]) -> Option<Vec<u8>> {
    ids.iter().map(|&id| id.try_into().ok()).collect()
}

/// Checks the pair as callers reach it, and on the long engine alone.
fn check(aligner: &mut Aligner, a: &[u32], b: &[u32]) {
    let watch = &mut Watch::new(None, 0);
    for tie in TIES {
        let expected = naive::errors(tie, a, b);
        let mut paths = Vec::new();
        for (name, level) in Level::available() {
            let case = format!("{name}, {tie:?}, {} by {}", a.len(), b.len());
            let counted = with_simd!(level, simd => aligner.count(level, simd, tie, [a, b], watch));
            assert_eq!(counted.unwrap(), expected, "{case}");
            if let [Some(a), Some(b)] = [a, b].map(as_bytes) {
                let counted =
                    with_simd!(level, simd => aligner.count(level, simd, tie, [&a, &b], watch));
                assert_eq!(counted.unwrap(), expected, "{case}, as bytes");
            }
            let mut path = Vec::new();
            aligner.path(level, tie, [a, b], &mut path, watch).unwrap();
            assert_eq!(errors_of(&path, a, b), expected, "{case}");
            let gap_first = |ops: &[Op]| ops[0].takes() != [true; 2] && ops[1] == Op::Substitution;
            assert!(
                tie != TieBreak::MostHits || !path.windows(2).any(gap_first),
                "{case}"
            );
            if let [Some(a), Some(b)] = [a, b].map(as_bytes) {
                let mut inner = Vec::new();
                let ends = aligner
                    .inner_path(level, tie, [&a, &b], &mut inner, watch)
                    .unwrap();
                assert_eq!(
                    inner,
                    path[ends.leading..path.len() - ends.trailing],
                    "{case}, as bytes"
                );
            }
            // Ids of over 16 bits go to other kernels, which must break ties the same way.
            let [left, right] = [a, b].map(|ids| ids.iter().map(|id| !id).collect::<Vec<_>>());
            let mut wide = Vec::new();
            aligner
                .path(level, tie, [&left, &right], &mut wide, watch)
                .unwrap();
            assert_eq!(wide, path, "{case}, as wide ids");
            pairing::pair_similar(&mut path, &|i, j| (a[i] ^ b[j]) % 7);
            assert_eq!(errors_of(&path, a, b), expected, "{case}");
            paths.push(path);
            if !a.is_empty() && !b.is_empty() {
                let mut path = Vec::new();
                let counted = aligner.long.align(level, tie, a, b, Some(&mut path), watch);
                assert_eq!(counted.unwrap(), expected, "{case}");
                assert_eq!(errors_of(&path, a, b), expected, "{case}");
            }
        }
        assert!(paths.iter().all(|path| *path == paths[0]));
    }
}

#[test]
fn short_pairs_on_both_sides_of_each_band_edge() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(1), &mut Aligner::default());
    let (mut inside, mut outside) = (0, 0);
    for round in 0..3000 {
        let alphabet = [2, 3, 8, 1000, u32::MAX][round % 5];
        let length = rng.random_range(0..if round % 4 == 0 { 200 } else { 40 });
        let a = random(rng, length, alphabet);
        let b = garble(rng, &a, alphabet, round % 23, [1, 2, 9, 18][round / 5 % 4]);
        match short::count(crate::simd::portable(), TieBreak::MostHits, &a, &b) {
            Some(_) => inside += 1,
            None => outside += 1,
        }
        check(aligner, &a, &b);
    }
    assert!(
        inside > 500 && outside > 500,
        "{inside} inside the band, {outside} outside"
    );
}

#[test]
fn medium_pairs_on_both_sides_of_each_band_edge() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(5), &mut Aligner::default());
    let (mut inside, mut outside) = (0, 0);
    let mut check = |a: &[u32], b: &[u32]| {
        let expected = naive::errors(TieBreak::MostHits, a, b);
        for (name, level) in Level::available() {
            let counted = with_simd!(level, simd => aligner.medium.count(level, simd, [a, b]));
            let counted = counted.unwrap().ok();
            assert!(
                counted.is_none_or(|errors| errors == expected),
                "{name}: {a:?} {b:?}"
            );
            *if counted.is_some() {
                &mut inside
            } else {
                &mut outside
            } += 1;
        }
    };
    for round in 0..300 {
        let (alphabet, length) = ([2, 30, 1000, 70_000][round % 4], rng.random_range(1..500));
        let a = random(rng, length, alphabet);
        check(&a, &garble(rng, &a, alphabet, round, [1, 2, 9][round % 3]));
    }
    let text: Vec<u32> = (0..400).collect();
    for (length, edge) in [(30, 15), (60, 31), (120, 63), (250, 127), (400, 255)] {
        for shift in [0, 1, 2, 3, edge / 4, edge / 2, edge - 6] {
            for cut in edge - shift - 6..edge - shift + 2 {
                check(&text[shift..length], &text[..length - cut]);
                check(&text[..length - cut], &text[shift..length]);
            }
        }
    }
    assert!(
        inside > 400 && outside > 200,
        "{inside} inside the band, {outside} outside"
    );
}

#[test]
fn a_shift_by_each_distance_around_the_band() {
    let aligner = &mut Aligner::default();
    let text: Vec<u32> = (0..120).collect();
    for shift in 0..20 {
        for cut in 0..20 {
            check(aligner, &text[shift..70], &text[..70 - cut]);
            check(aligner, &text[..70 - cut], &text[shift..70]);
        }
    }
}

#[test]
fn lengths_at_lane_chunk_and_stripe_edges() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(2), &mut Aligner::default());
    let edges = [1, 63, 64, 65, 128, 511, 512, 513, 1024, 1025];
    for n in edges {
        for m in edges {
            let alphabet = *[2, 5, 300].choose(rng).unwrap();
            let (a, b) = (random(rng, n, alphabet), random(rng, m, alphabet));
            check(aligner, &a, &b);
        }
    }
}

#[test]
fn long_pairs_that_widen_the_band_with_all_or_few_checkpoints() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(3), &mut Aligner::default());
    for round in 0..24 {
        aligner.long.checkpoint_bytes = [1 << 20, 500, 1][round % 3];
        let alphabet = [2, 30, 5000, u32::MAX][round % 4];
        let length = rng.random_range(1500..3500);
        let a = random(rng, length, alphabet);
        let (edits, burst) =
            [(20, 1), (400, 1), (300, 4), (4, 700), (2500, 2), (30, 60)][round / 4];
        let b = garble(rng, &a, alphabet, edits, burst);
        check(aligner, &a, &b);
    }
}

#[test]
fn wide_ties() {
    let (rng, aligner) = (&mut StdRng::seed_from_u64(4), &mut Aligner::default());
    let text = random(rng, 1700, 40);
    let foreign: Vec<u32> = text[..1100].iter().map(|id| id + 100).collect();
    let looping = [&text[..300], &text[297..300].repeat(700)].concat();
    let both_ways = [&foreign[..400], &text[100..1200], &foreign[..90]].concat();
    for memory in [1 << 20, 1] {
        aligner.long.checkpoint_bytes = memory;
        for other in [
            &foreign,
            &vec![7; 1200],
            &vec![7; 2300],
            &looping,
            &both_ways,
        ] {
            check(aligner, &text, other);
            check(aligner, other, &text);
        }
    }
}
