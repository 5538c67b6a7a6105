//! Lists and weights whose phrases overlap, against each one's definition worked out alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::prelude::*;
use werscore::{Analysis, Evaluation, Metadata, Op};

use crate::context;

fn words(random: &mut StdRng, most: usize) -> String {
    let words =
        (0..random.random_range(1..=most)).map(|_| ["a", "b", "c"][random.random_range(0..3)]);
    Vec::from_iter(words).join(" ")
}

fn phrases(random: &mut StdRng) -> Vec<String> {
    (0..random.random_range(0..4))
        .map(|_| words(random, 3))
        .collect()
}

/// For each word: the start and the length of the phrase that it is in, longest from the left.
fn mark(text: &str, phrases: &[String]) -> Vec<Option<(usize, usize)>> {
    let (words, mut marks) = (Vec::from_iter(text.split(' ')), Vec::new());
    while marks.len() < words.len() {
        let at = marks.len();
        let is_listed = |end: &usize| phrases.contains(&words[at..*end].join(" "));
        match (at + 1..=words.len()).rfind(is_listed) {
            Some(end) => marks.resize(end, Some((at, end - at))),
            None => marks.push(None),
        }
    }
    marks
}

/// Each step, with the next word of each side.
fn steps(ops: &[Op]) -> Vec<(Op, usize, usize)> {
    let taken = |at: usize, gap: Op| ops[..at].iter().filter(|&&op| op != gap).count();
    let step = |at: usize| (ops[at], taken(at, Op::Insertion), taken(at, Op::Deletion));
    (0..ops.len()).map(step).collect()
}

/// S, D and I on listed words, then the phrases of each side, and those that are right.
fn figures(texts: [&str; 2], ops: &[Op], phrases: &[String]) -> [u64; 6] {
    let [left, right] = texts.map(|text| mark(text, phrases));
    let mut figures = [0; 6];
    for (at, (op, i, j)) in steps(ops).into_iter().enumerate() {
        let said = (op != Op::Insertion).then(|| left[i]).flatten();
        let heard = (op != Op::Deletion).then(|| right[j]).flatten();
        let is_right = said.is_some_and(|(start, length)| {
            start == i
                && heard == Some((j, length))
                && ops[at..at + length].iter().all(|&op| op == Op::Hit)
        });
        let counts = [
            op == Op::Substitution && said.is_some(),
            op == Op::Deletion && said.is_some(),
            op == Op::Insertion && heard.is_some(),
            said.is_some_and(|mark| mark.0 == i),
            heard.is_some_and(|mark| mark.0 == j),
            is_right,
        ];
        (0..6).for_each(|at| figures[at] += u64::from(counts[at]));
    }
    figures
}

fn weighted_rate(texts: [&str; 2], ops: &[Op], groups: &[(f64, Vec<String>)]) -> f64 {
    let weight = |side: usize, at: usize| {
        let holding = groups
            .iter()
            .filter(|group| mark(texts[side], &group.1)[at].is_some());
        holding.map(|group| group.0).reduce(f64::max).unwrap_or(1.0)
    };
    let (mut errors, mut length) = (0.0, 0.0);
    for (op, i, j) in steps(ops) {
        let said = if op == Op::Insertion {
            0.0
        } else {
            weight(0, i)
        };
        let heard = if op == Op::Deletion {
            0.0
        } else {
            weight(1, j)
        };
        length += said;
        errors += if op == Op::Hit { 0.0 } else { said.max(heard) };
    }
    errors / length
}

#[test]
fn overlapping_lists_and_weights_equal_their_definitions() {
    let (context, random) = (Arc::new(context("{}")), &mut StdRng::seed_from_u64(1));
    for _ in 0..1000 {
        let [first, second, joining, own] = [0; 4].map(|_| phrases(random));
        let weighted = phrases(random).into_iter().chain(phrases(random));
        let mut weights = BTreeMap::from_iter(weighted.zip([0.5, 2.0].into_iter().cycle()));
        let of_weight = |weight: f64| {
            let phrases = weights.keys().filter(|&phrase| weights[phrase] == weight);
            (weight, phrases.cloned().collect())
        };
        let joined = [&first[..], &joining].concat();
        let groups = [of_weight(0.5), of_weight(2.0), (1.5, joined.clone())];
        weights.insert("@first".into(), 1.5);
        let analysis = Analysis {
            keywords: [("first".into(), first), ("second".into(), second.clone())].into(),
            weights,
            ..Analysis::default()
        };
        let metadata = format!(r#"{{"keywords": {{"first": {joining:?}, "own": {own:?}}}}}"#);
        let texts = [0; 2].map(|_| words(random, 12));
        let texts = [&*texts[0], &*texts[1]];
        let evaluation = Evaluation::new(context.clone(), analysis).unwrap();
        evaluation
            .add(texts[0], texts[1], Metadata::from_json(&metadata).unwrap())
            .unwrap();
        let report = evaluation.report(None).unwrap();

        let edits = context.align(texts[0], texts[1]).unwrap().edits;
        let ops = Vec::from_iter(edits.iter().map(|edit| edit.op));
        for (name, phrases) in [("first", joined), ("second", second), ("own", own)] {
            let (list, errors) = (&report.keywords[name], report.keywords[name].biased);
            let found = [
                errors.substitutions,
                errors.deletions,
                errors.insertions,
                list.in_reference,
                list.in_hypothesis,
                list.correct,
            ];
            assert_eq!(
                found,
                figures(texts, &ops, &phrases),
                "{texts:?} {phrases:?}"
            );
        }
        assert_eq!(
            report.weighted_error_rate,
            Some(weighted_rate(texts, &ops, &groups))
        );
    }
}
