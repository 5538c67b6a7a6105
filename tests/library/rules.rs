//! Users' own replacements, ignored words and fillers.

use std::collections::BTreeMap;

use rand::prelude::*;
use werscore::{Config, Context, ErrorKind, MAX_PHRASE_BYTES, MAX_RULES};

use crate::{context, refusal};

fn normalize(config: &str, text: &str) -> String {
    context(config).normalize(text).unwrap()
}

#[test]
fn the_longest_phrase_of_whole_tokens_wins_once() {
    let config = r#"{"replace":{"a":"b","b":"c","a b":"x","a b c d":"y"}}"#;
    assert_eq!(normalize(config, "a ab a b c a b c d a"), "b ab x c y b");
}

#[test]
fn dropped_words_leave_single_spaces() {
    let config = r#"{"preset":"raw","ignore_words":["uh"]}"#;
    assert_eq!(normalize(config, "uh uh a uh uh Uh uhm uh"), "a Uh uhm");
    assert_eq!(normalize(config, "uh"), "");
    assert_eq!(
        context(config)
            .align("uh", "uh a")
            .unwrap()
            .counts
            .insertions,
        1
    );
}

#[test]
fn rules_match_inside_unspaced_text_and_fuse_no_words() {
    let config = r#"{"unit":"char","fillers":["那个","น"],"replace":{"爱":"love"}}"#;
    assert_eq!(normalize(config, "我那个要 a那 个b"), "我要a b");
    assert_eq!(normalize(config, "i爱you"), "i love you");
    // With its vowel, the letter is another grapheme.
    assert_eq!(normalize(config, "นี"), "นี");
}

#[test]
fn rules_see_words_before_spoken_reads_them() {
    let config = r#"{"preset":"spoken","lang":"en","replace":{"twenty four seven":"always","dozen":"twelve"},"fillers":["like"]}"#;
    assert_eq!(
        normalize(config, "Twenty-four, seven, uh, like, dozen"),
        "always uh twelve"
    );
}

#[test]
fn case_and_punctuation_hide_no_word_from_a_rule_under_whisper() {
    let config =
        r#"{"preset":"whisper-en","replace":{"Big Apple":"New York"},"ignore_words":["like"]}"#;
    assert_eq!(
        normalize(config, "\"Like, the big  APPLE!\" Unlike"),
        "the new york unlike"
    );
}

#[test]
fn a_rule_that_cannot_work_is_refused() {
    assert!(refusal(r#"{"replace":{"...":"dots"}}"#).contains("never match"));
    assert!(
        refusal(r#"{"replace":{"OK":"okay"},"ignore_words":["ok."]}"#).contains("another rule")
    );
    assert_eq!(
        normalize(r#"{"ignore_words":["[noise]"]}"#, "a [noise] noise"),
        "a noise"
    );
}

#[test]
fn limits_hold() {
    let ignoring = |ignore_words| {
        let context = Context::new(Config {
            ignore_words,
            ..Config::default()
        });
        context.err().map(|error| error.kind())
    };
    let numbered = |count: usize| (0..count).map(|number| format!("w{number}")).collect();
    let refused = Some(ErrorKind::LimitExceeded);
    assert_eq!(ignoring(numbered(MAX_RULES)), None);
    assert_eq!(ignoring(numbered(MAX_RULES + 1)), refused);
    assert_eq!(ignoring(vec!["a".repeat(MAX_PHRASE_BYTES)]), None);
    assert_eq!(ignoring(vec!["a".repeat(MAX_PHRASE_BYTES + 1)]), refused);
}

/// From the left, the longest phrase at each word, by trying them all.
fn by_search(rules: &BTreeMap<String, String>, mut words: &[&str]) -> String {
    let mut out = Vec::new();
    while !words.is_empty() {
        let rule = |length: usize| Some((length, &**rules.get(&words.get(..length)?.join(" "))?));
        let (length, new) = (1..=6).rev().find_map(rule).unwrap_or((1, words[0]));
        out.push(new);
        words = &words[length..];
    }
    out.join(" ")
}

#[test]
fn overlapping_phrases_equal_a_search() {
    let mut random = StdRng::seed_from_u64(1);
    for round in 0..200 {
        let mut replace = BTreeMap::new();
        for rule in 0..random.random_range(1..12) {
            let words =
                (0..random.random_range(1..=6)).map(|_| ["a", "b"][random.random_range(0..2)]);
            replace.insert(Vec::from_iter(words).join(" "), format!("r{rule}"));
        }
        // Half of the texts have no word that ends a run of known ones.
        let kinds = 2 + round % 2;
        let words =
            Vec::from_iter((0..2500).map(|_| ["a", "b", "c"][random.random_range(0..kinds)]));
        let expected = by_search(&replace, &words);
        let context = Context::new(Config {
            replace,
            ..Config::default()
        })
        .unwrap();
        assert_eq!(context.normalize(words.join(" ")).unwrap(), expected);
    }
}
