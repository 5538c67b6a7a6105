//! Text, through every unit at every SIMD level, against the naive table on plainly cut tokens.

use std::collections::HashMap;

use rand::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::*;
use crate::align::naive;

fn tokens(text: &str, unit: Unit, spaces: bool) -> Vec<String> {
    let cut = |word: &str| -> Vec<String> {
        match unit {
            Unit::Char => word.chars().map(String::from).collect(),
            Unit::Grapheme => word.graphemes(true).map(String::from).collect(),
            _ => vec![word.to_owned()],
        }
    };
    let between = if spaces && unit != Unit::Word {
        vec![" ".to_owned()]
    } else {
        vec![]
    };
    text.split_whitespace()
        .map(cut)
        .collect::<Vec<_>>()
        .join(&between[..])
}

#[test]
fn text_counts_and_alignments_equal_the_naive_table() {
    let long = "x".repeat(70);
    let ascii = [
        "a",
        "b",
        "ab",
        "ba",
        "aab",
        "abcdefghijklmno",
        "abcdefghijklmnop",
        "abcdefghijklmnoq",
        &long,
    ];
    let other = [
        "a",
        "д",
        "дд",
        "е",
        "ѵ",
        "e\u{301}",
        "e",
        "𠮷",
        "достопримечательность",
        "a\0",
        "\u{a0}",
    ];
    let rng = &mut StdRng::seed_from_u64(1);
    let units = [
        (Unit::Word, true),
        (Unit::Char, true),
        (Unit::Char, false),
        (Unit::Grapheme, true),
        (Unit::Grapheme, false),
    ];
    for ((unit, count_spaces), convention) in units.into_iter().flat_map(|u| {
        [Convention::Standard, Convention::Kaldi, Convention::Sclite].map(|rule| (u, rule))
    }) {
        let config = Config {
            preset: Preset::Raw,
            unit: Some(unit),
            convention,
            count_spaces,
            ..Config::default()
        };
        let mut context = Context::with_threads(config, 1).unwrap();
        for round in 0..if unit == Unit::Word { 3000 } else { 300 } {
            let words = if round % 2 == 0 {
                &ascii[..]
            } else {
                &other[..]
            };
            let words = &words[..rng.random_range(2..=words.len())];
            let a: Vec<&str> = (0..rng.random_range(0..25))
                .map(|_| *words.choose(rng).unwrap())
                .collect();
            let mut b = a.clone();
            for _ in 0..round % 5 {
                let start = rng.random_range(0..=b.len());
                let end = b.len().min(start + rng.random_range(0..3));
                b.splice(
                    start..end,
                    words.choose(rng).copied().filter(|_| rng.random()),
                );
            }
            let (a, b) = (a.join(" "), b.join(" "));
            let mut numbers = HashMap::new();
            let [left, right] = [&a, &b].map(|text| {
                let number = |token| {
                    let next = numbers.len() as u32;
                    *numbers.entry(token).or_insert(next)
                };
                tokens(text, unit, count_spaces)
                    .into_iter()
                    .map(number)
                    .collect::<Vec<u32>>()
            });
            let expected = Counts::of_pair(left.len(), naive::errors(context.tie, &left, &right));
            for (name, level) in Level::available() {
                context.level = level;
                let case = format!("{name}, {unit}, {convention}: {a:?} {b:?}");
                assert_eq!(context.score(&a, &b).unwrap(), expected, "{case}");
                assert_eq!(context.align(&a, &b).unwrap().counts, expected, "{case}");
            }
        }
    }
}

/// Each distinct token as a number.
fn numbered(texts: [&str; 2], unit: Unit) -> [Vec<u32>; 2] {
    let mut numbers = HashMap::new();
    texts.map(|text| {
        let number = |token| {
            let next = numbers.len() as u32;
            *numbers.entry(token).or_insert(next)
        };
        tokens(text, unit, true).into_iter().map(number).collect()
    })
}

/// Words that differ only at the edge of a key's part, or past a whole key.
fn words_of_up_to(bytes: usize) -> Vec<String> {
    let lengths = [1, 2, 3, 4, 5, 8, 15, 16, 17, 31, 32, 33, 70];
    let lengths = lengths.into_iter().filter(|&length| length <= bytes);
    let ends = |length| ["a", "!", "\0"].map(|end| "a".repeat(length - 1) + end);
    lengths.flat_map(ends).chain(["ÿ".into()]).collect()
}

#[test]
fn a_batch_in_lanes_equals_the_naive_table() {
    let rng = &mut StdRng::seed_from_u64(2);
    let conventions = [Convention::Standard, Convention::Kaldi, Convention::Sclite];
    for round in 0..120 {
        let unit = if round < 90 { Unit::Word } else { Unit::Char };
        let config = Config {
            preset: Preset::Raw,
            unit: Some(unit),
            convention: conventions[round % 3],
            ..Config::default()
        };
        let mut context = Context::with_threads(config, 1).unwrap();
        let mut words = match unit {
            Unit::Word => words_of_up_to([2, 8, 17, 33, 70][round % 5]),
            // These share their first bytes, or their last.
            _ => ["д", "е", "ѵ", "天", "夫", "𠮷"].map(String::from).into(),
        };
        // Short words, with a long one now and then, take the narrow keys.
        words.extend(vec!["b".to_owned(); round % 2 * 100]);
        let pair = |_| {
            let longest = *[2, 4, 8, 8, 20, 20, 40, 70, 300].choose(rng).unwrap();
            let error_rate = *[0.0, 0.05, 0.3, 1.0].choose(rng).unwrap();
            let (mut said, mut heard) = (Vec::new(), Vec::new());
            for _ in 0..rng.random_range(0..longest) {
                let word = &words.choose(rng).unwrap()[..];
                said.push(word);
                match rng.random_bool(error_rate) {
                    true => heard.extend(
                        (0..rng.random_range(0..3)).map(|_| &words.choose(rng).unwrap()[..]),
                    ),
                    false => heard.push(word),
                }
            }
            // A run of deletions takes the path far from the main diagonal.
            if rng.random_bool(0.1) {
                heard.drain(..heard.len() / 2);
            }
            [said.join(" "), heard.join(" ")]
        };
        let pairs = Vec::from_iter((0..16 + round % 90).map(pair));
        let ids = Vec::from_iter(pairs.iter().map(|[a, b]| numbered([a, b], unit)));
        let expected = Vec::from_iter(ids.iter().map(|[left, right]| {
            Counts::of_pair(left.len(), naive::errors(context.tie, left, right))
        }));
        let total: Counts = expected.iter().copied().sum();
        for (name, level) in Level::available() {
            context.level = level;
            let pair = |at: usize| Ok(Pair::Text(pairs[at][0].as_bytes(), pairs[at][1].as_bytes()));
            let mut each = vec![Counts::default(); pairs.len()];
            let summary = context
                .score_batch(pairs.len(), pair, Some(&mut each), None)
                .unwrap();
            for ((counts, expected), pair) in each.iter().zip(&expected).zip(&pairs) {
                assert_eq!(counts, expected, "{name}, round {round}: {pair:?}");
            }
            assert_eq!(summary.counts, total);
            let words = total.reference_length() + total.hypothesis_length();
            assert_eq!(
                summary.census.tokens,
                if unit == Unit::Word { words } else { 0 }
            );

            // One batch may hold both kinds.
            let mixed = |at: usize| match ids[at].each_ref().map(|ids| bytemuck::cast_slice(ids)) {
                [a, b] if !at.is_multiple_of(4) => Ok(Pair::Ids(a, b)),
                _ => pair(at),
            };
            context
                .score_batch(pairs.len(), mixed, Some(&mut each), None)
                .unwrap();
            assert_eq!(each, expected, "{name}, round {round}");
        }
    }
}

#[test]
fn a_batch_in_lanes_fails_at_its_first_fault_and_leaves_nothing_queued() {
    let context = Context::with_threads(Config::default(), 1).unwrap();
    let sound = Pair::Text(b"a b c d", b"b c e d f");
    for (bad_text, missing) in [(3, 5), (5, 3), (7, 8), (8, 7), (39, 40), (40, 39)] {
        let pair = |item| match item {
            _ if item == bad_text => Ok(Pair::Text(b"a", b"\xff")),
            _ if item == missing => Err(Error::new(ErrorKind::InvalidArgument, "missing")),
            _ => Ok(sound),
        };
        let error = context.score_batch(40, pair, None, None).unwrap_err();
        assert_eq!(error.item(), Some(bad_text.min(missing)));
        let counts = context
            .score_batch(40, |_| Ok(sound), None, None)
            .unwrap()
            .counts;
        assert_eq!(
            (counts.deletions, counts.insertions, counts.utterances),
            (40, 80, 40)
        );
    }
}
