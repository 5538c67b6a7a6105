//! Segments, morphemes, punctuation marks and case.

use rand::prelude::*;

use crate::{context, refusal, sdin};

#[cfg(feature = "segment")]
#[test]
fn segments_are_dictionary_words_however_the_text_was_spaced() {
    let context = context(r#"{"unit":"segment"}"#);
    for (text, words) in [
        ("我们喜欢音乐", "我们 喜欢 音乐"),
        ("我 们喜 欢音乐。", "我们 喜欢 音乐"),
        ("打开PDF文件 -2.5% it's", "打开 pdf 文件 -2.5% it's"),
        ("こんにちは世界", "こんにちは 世界"),
        ("ฉันกินข้าว", "ฉัน กิน ข้าว"),
    ] {
        assert_eq!(context.normalize(text).unwrap(), words);
    }
    let reference = "我们，喜 欢音乐";
    let edit = context.align(reference, "我们音乐").unwrap().edits[1];
    assert_eq!(&reference[edit.reference.range()], "喜 欢");
}

#[cfg(not(feature = "segment"))]
#[test]
fn segments_need_their_feature() {
    assert!(refusal(r#"{"unit":"segment"}"#).contains("feature"));
}

#[test]
fn any_marker_parts_morphemes() {
    for marker in ["+", "@@", "-", "▁", "'", "\u{200b}", "X"] {
        let context = context(&format!(
            r#"{{"unit":"morpheme","morpheme_marker":"{marker}"}}"#
        ));
        let text = "Ev|ler| im |de.".replace('|', marker);
        assert_eq!(context.normalize(text).unwrap(), "ev ler im de", "{marker}");
    }
}

/// NeMo's definition on a full table: substituted, deleted and inserted marks, and the reference's.
fn punctuation_errors(reference: &[&str], hypothesis: &[&str]) -> [u64; 4] {
    let is_mark = |token: &str| ".,?".contains(token);
    let both_marks = |i: usize, j: usize| is_mark(reference[i - 1]) && is_mark(hypothesis[j - 1]);
    let cost = |i: usize, j: usize| {
        usize::from(reference[i - 1] != hypothesis[j - 1] && !both_marks(i, j))
    };
    let (mut i, mut j) = (reference.len(), hypothesis.len());
    let mut table: Vec<Vec<usize>> = (0..=i).map(|i| (i..=i + j).collect()).collect();
    for i in 1..=i {
        for j in 1..=j {
            let gap = table[i - 1][j].min(table[i][j - 1]) + 1;
            table[i][j] = gap.min(table[i - 1][j - 1] + cost(i, j));
        }
    }
    let (mut paired, mut substituted) = (0, 0);
    while i > 0 && j > 0 {
        if table[i][j] == table[i - 1][j - 1] + cost(i, j) {
            paired += u64::from(both_marks(i, j));
            substituted += u64::from(both_marks(i, j) && reference[i - 1] != hypothesis[j - 1]);
            (i, j) = (i - 1, j - 1);
        } else if table[i][j] == table[i][j - 1] + 1 {
            j -= 1;
        } else {
            i -= 1;
        }
    }
    let marks = |tokens: &[&str]| tokens.iter().filter(|token| is_mark(token)).count() as u64;
    [
        substituted,
        marks(reference) - paired,
        marks(hypothesis) - paired,
        marks(reference),
    ]
}

#[test]
fn punctuation_counts_equal_a_full_table() {
    const TOKENS: [&str; 7] = ["a", "A", "b", "it's", ".", ",", "?"];
    let context = context(r#"{"preset":"raw","unit":"punctuation"}"#);
    let mut rng = StdRng::seed_from_u64(1);
    for round in 0..3000 {
        let longest = if round % 100 == 0 { 2500 } else { 12 };
        let [reference, hypothesis]: [Vec<&str>; 2] = [(); 2].map(|()| {
            (0..rng.random_range(0..longest))
                .map(|_| *TOKENS.choose(&mut rng).unwrap())
                .collect()
        });
        let counts = context
            .score(&reference.join(" "), &hypothesis.join(" "))
            .unwrap();
        assert_eq!(
            sdin(counts),
            punctuation_errors(&reference, &hypothesis),
            "{reference:?} {hypothesis:?}"
        );
    }
}

#[test]
fn a_long_pair_needs_no_full_table() {
    let reference = "one, two three. ".repeat(60_000);
    let hypothesis = reference
        .replacen("three.", "three?", 100)
        .replacen(',', "", 7);
    let counts = context(r#"{"unit":"punctuation"}"#)
        .score(&reference, &hypothesis)
        .unwrap();
    assert_eq!(sdin(counts), [100, 7, 0, 120_000]);
}

#[test]
fn marks_are_normalised_as_text_is() {
    let context = context(r#"{"unit":"punctuation","punctuation_marks":"，。"}"#);
    assert_eq!(
        sdin(context.score("好，走。", "好,走").unwrap()),
        [0, 1, 0, 2]
    );
}

#[test]
fn case_is_judged_only_where_the_word_is_right() {
    let counts = context(r#"{"unit":"case"}"#)
        .score("The Straße of NASA, Ann", "the STRASSE off NASA")
        .unwrap();
    assert_eq!(sdin(counts), [2, 0, 0, 3]);
    let turkish = context(r#"{"unit":"case","lang":"tr"}"#);
    assert_eq!(
        sdin(turkish.score("Işık Il", "ışık il").unwrap()),
        [1, 0, 0, 1]
    );
}

#[test]
fn a_unit_with_nothing_to_count_is_refused() {
    for (json, named) in [
        (r#"{"unit":"morpheme"}"#, "morpheme_marker"),
        (
            r#"{"unit":"morpheme","morpheme_marker":""}"#,
            "morpheme_marker",
        ),
        (r#"{"morpheme_marker":"+"}"#, "unit morpheme"),
        (r#"{"unit":"case","case":"fold"}"#, "keep"),
        (r#"{"unit":"case","preset":"whisper-en"}"#, "removes case"),
        (r#"{"unit":"punctuation","punctuation":"remove"}"#, "keep"),
        (r#"{"unit":"punctuation","punctuation_marks":"a."}"#, "'a'"),
        (
            r#"{"unit":"punctuation","punctuation_marks":" "}"#,
            "no mark",
        ),
        (r#"{"numbers":"unify"}"#, "spoken"),
    ] {
        assert!(refusal(json).contains(named), "{json}");
    }
}
