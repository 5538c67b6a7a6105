//! How `spoken` picks readings and counts their errors. The pairs are model-labelled.

use std::collections::BTreeMap;
use std::fs;

use rand::prelude::*;
use werscore::{Context, Counts};

use crate::skips::folder_from;
use crate::{context, sdin};

pub fn spoken(lang: &str) -> Context {
    context(&format!(r#"{{"preset":"spoken","lang":"{lang}"}}"#))
}

#[test]
fn errors_and_length_are_those_of_the_reading_picked() {
    for (lang, reference, hypothesis, expected) in [
        ("en", "260", "260", [0, 0, 0, 3]),
        ("en", "260", "two sixty", [0, 0, 0, 2]),
        ("en", "260", "two hundred and sixty", [0, 0, 0, 4]),
        ("en", "260", "two sixteen", [1, 0, 0, 2]),
        // Either reading has one error, so the commonest is taken.
        ("en", "260", "270", [1, 0, 0, 3]),
        // `forty three twenty five` is the shortest.
        ("en", "it was 4,325", "it was", [0, 4, 0, 6]),
        ("en", "it's", "it's", [0, 0, 0, 1]),
        ("en", "it's", "it was", [1, 0, 0, 2]),
        // Digits that differ but are read alike stay digits.
        ("en", "take 2 50 mg", "take 250 mg", [1, 1, 0, 4]),
        ("de", "250", "zweihundertfünfzig", [0, 0, 0, 1]),
        ("de", "250", "zwei hundert fünfzig", [0, 0, 0, 3]),
        ("de", "250", "260", [1, 0, 0, 1]),
        ("de", "250", "katze", [1, 0, 0, 1]),
        ("zh", "25个", "二十六个", [1, 0, 0, 4]),
    ] {
        let counts = spoken(lang).score(reference, hypothesis).unwrap();
        assert_eq!(sdin(counts), expected, "{reference} | {hypothesis}");
    }
}

#[test]
fn each_word_of_a_reading_has_the_span_of_its_written_form() {
    let reference = "Um, $25 don't";
    let alignment = spoken("en")
        .align(reference, "twenty five dollars do not")
        .unwrap();
    let spans: Vec<&str> = (alignment.edits.iter())
        .map(|edit| &reference[edit.reference.range()])
        .collect();
    assert_eq!(spans, ["$25", "$25", "$25", "don't", "don't"]);
    assert_eq!(alignment.reference, "twenty five dollars do not");
}

#[test]
fn capitals_are_evidence_only_in_cased_text() {
    let context = spoken("en");
    for (text, said) in [
        ("Go to the ER, Dr Lee", "go to the er doctor lee"),
        ("ER GO TO DR LEE", "go to doctor lee"),
        ("er go to dr lee", "go to doctor lee"),
    ] {
        assert_eq!(context.normalize(text).unwrap(), said);
    }
}

#[test]
fn readings_are_listed_by_part_with_the_commonest_first() {
    let context = spoken("en");
    let parts = context.readings("buy 260 now").unwrap();
    assert_eq!(
        (&parts[0], &parts[2]),
        (&vec!["buy".to_owned()], &vec!["now".to_owned()])
    );
    assert_eq!(parts[1][0], "two hundred sixty");
    assert!(parts[1].contains(&"two sixty".to_owned()));
    let phone = context.readings("020-555-0147-0000-1111").unwrap();
    assert_eq!(phone[0].len(), werscore::MAX_LISTED_READINGS);
    assert_eq!(crate::context("{}").readings("A 5").unwrap(), [["a 5"]]);
}

fn jumble(rng: &mut StdRng, pieces: &str, most: usize, spacing: f64) -> String {
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut text = String::new();
    for _ in 0..rng.random_range(1..=most) {
        text += pieces.choose(rng).unwrap();
        text += if rng.random_bool(spacing) { " " } else { "" };
    }
    text
}

const ENGLISH: &str = "one|five|twenty|hundred|million|oh|point|a|the|of|may|APR|ER|Dr|IV|dollars|mm|uh|huh|hmm|u|s|st|it's|\
    word|pre|cash|flow|com|0|5|12|05|100|2020|3.5|1,000|10:30|½|$|%|-|,|.|/|@|é|中|²|'|[x]|99999999999999999999999999999";

#[test]
fn texts_that_match_under_basic_match_and_spans_stay_in_the_text() {
    let chinese = "一|二|五|零|十|百|万|点|年|月|元|嗯|呃|逆|天|公里|0|5|12|3.5|%|，|a|:|~";
    let russian = "в|г|руб|тыс|э|й|го|XIX|пять|млн|км|0|5|12|2020|3,5|000|%|-|,|.|:|/";
    let rng = &mut StdRng::seed_from_u64(1);
    for (lang, pieces, spacing) in [
        ("en", ENGLISH, 0.8),
        ("zh", chinese, 0.1),
        ("ru", russian, 0.7),
    ] {
        let (basic, context) = (context(&format!(r#"{{"lang":"{lang}"}}"#)), spoken(lang));
        for _ in 0..2000 {
            let text = jumble(rng, pieces, 9, spacing);
            for other in [basic.normalize(&text).unwrap(), text.to_uppercase()] {
                if basic.score(&text, &other).unwrap().errors() == 0 {
                    assert_eq!(
                        context.score(&text, &other).unwrap().errors(),
                        0,
                        "{text:?} | {other:?}"
                    );
                }
            }
            let other = jumble(rng, pieces, 9, spacing);
            let alignment = context.align(&text, &other).unwrap();
            assert_eq!(alignment.counts, context.score(&text, &other).unwrap());
            for edit in alignment
                .edits
                .iter()
                .filter(|edit| edit.op != werscore::Op::Insertion)
            {
                assert!(!text[edit.reference.range()].is_empty(), "{text:?}");
            }
        }
    }
}

/// The naive twin of picking: every listed reading, scored as plain words.
#[test]
fn the_readings_picked_have_as_few_errors_as_any() {
    let (rng, context, raw) = (
        &mut StdRng::seed_from_u64(2),
        spoken("en"),
        context(r#"{"preset":"raw"}"#),
    );
    let said = "two|sixty|hundred|and|five|dollars|it|is|has|saint|street|cat|dog|twelve|one";
    for _ in 0..400 {
        let reference = jumble(rng, "260,|$5,|it's|St.|cat|dog|12,", 3, 1.0);
        let hypothesis = jumble(rng, said, 6, 1.0);
        let mut texts = vec![String::new()];
        for part in context.readings(&reference).unwrap() {
            texts = texts
                .iter()
                .flat_map(|start| part.iter().map(move |end| format!("{start} {end}")))
                .collect();
        }
        let fewest = texts
            .iter()
            .map(|text| raw.score(text, &hypothesis).unwrap().errors())
            .min();
        let errors = context.score(&reference, &hypothesis).unwrap().errors();
        assert_eq!(Some(errors), fewest, "{reference} | {hypothesis}");
    }
}

#[test]
fn a_long_list_of_numbers_matches_any_of_their_readings() {
    let (rng, context) = (&mut StdRng::seed_from_u64(3), spoken("en"));
    let (mut written, mut said) = (String::new(), String::new());
    for _ in 0..300 {
        let number = rng.random_range(100..10_000).to_string();
        said += context.readings(&number).unwrap()[0].choose(rng).unwrap();
        (written, said) = (written + &number + ", then ", said + " then ");
    }
    assert_eq!(context.score(&written, &said).unwrap().errors(), 0);
}

#[test]
fn real_systems_score_no_worse_than_under_whisper_with_nearly_one_length() {
    let Some(data) = folder_from("WERSCORE_DATA") else {
        return;
    };
    let contexts = [spoken("en"), context(r#"{"preset":"whisper-en"}"#)];
    for set in ["earnings21", "primock57"] {
        let read = |name: &str| -> BTreeMap<String, String> {
            let text = fs::read_to_string(data.join(set).join(name)).unwrap();
            let rows = text
                .lines()
                .map(|line| line.split_once(' ').unwrap_or((line, "")));
            rows.map(|(id, text)| (id.into(), text.into())).collect()
        };
        let (references, mut lengths) = (read("ref.txt"), Vec::new());
        for entry in fs::read_dir(data.join(set)).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if !(name.starts_with("hyp.") && name.ends_with(".txt")) {
                continue;
            }
            let hypotheses = read(&name);
            let [ours, whispers]: [Counts; 2] = contexts.each_ref().map(|context| {
                references
                    .iter()
                    .map(|(id, text)| context.score(text, &hypotheses[id]).unwrap())
                    .sum()
            });
            assert!(
                ours.errors() * whispers.reference_length()
                    <= whispers.errors() * ours.reference_length(),
                "{name}"
            );
            lengths.push(ours.reference_length());
        }
        lengths.sort_unstable();
        assert!(
            lengths.len() >= 3 && lengths[lengths.len() - 1] * 100 < lengths[0] * 101,
            "{lengths:?}"
        );
    }
}
