//! What `spoken` must not drop as a filler. The pairs are model-labelled.

use crate::context;

fn normalize(lang: &str, options: &str, text: &str) -> String {
    let config = format!(r#"{{"preset":"spoken","lang":"{lang}"{options}}}"#);
    context(&config).normalize(text).unwrap()
}

#[test]
fn each_english_answer_has_one_form_of_its_own() {
    for spellings in [
        "mmhmm|Mm-hmm.|mm hmm|mhm|Mm-hm|m-hm|um-hum|mmm-hmm|uh, mm-hmm",
        "mmmm|Mm-mm.|mm mm|hmm-mm",
        "uhhuh|Uh-huh|uh huh|uh, huh",
        "uhuh|Uh-uh!|uh uh|nuh-uh|huh-uh|unh-unh",
        "|uh, uh|Um, hmm.|Mm. Mm.|uh um er",
    ] {
        let expected = spellings.split('|').next().unwrap();
        for text in spellings.split('|') {
            assert_eq!(normalize("en", "", text), expected, "{text}");
        }
    }
}

#[test]
fn a_doubled_filler_is_a_stutter_only_with_a_space_and_inside_a_clause() {
    for (text, expected) in [
        ("we had uh uh uh a good year", "we had a good year"),
        ("twenty uh uh five", "twenty five"),
        ("he said uh-uh and left", "he said uhuh and left"),
        ("did you take it uh uh", "did you take it uhuh"),
        ("uh uh not today", "uhuh not today"),
        ("Pain? Uh uh. Fever?", "pain uhuh fever"),
    ] {
        assert_eq!(normalize("en", "", text), expected, "{text}");
    }
}

#[test]
fn yes_and_no_differ_in_every_language() {
    for lang in "de en es fr it nl pl pt ru uz zh".split(' ') {
        let [yes, no] = ["Mm-hmm", "Mm-mm"].map(|text| normalize(lang, "", text));
        assert!(yes != no && !yes.is_empty() && !no.is_empty(), "{lang}");
        assert_eq!(normalize(lang, "", "mhm"), yes, "{lang}");
        assert_eq!(normalize(lang, "", "hm-hm"), "hmhm", "{lang}");
    }
}

#[test]
fn a_languages_own_answers_stay() {
    for (lang, text, expected) in [
        ("de", "Äh-äh", "ähäh"),
        ("de", "äh, äh, ja", "ja"),
        ("fr", "hum hum", "hmhm"),
        ("nl", "uh-huh", "uhhuh"),
        ("pl", "yhm", "mmhmm"),
        ("pt", "Hã?", "hã"),
        ("pt", "hum-hum", "uhum"),
        ("pt", "ã-hã", "aham"),
        ("ru", "мм-хм", "мгм"),
        ("zh-HK", "我唔去", "我 唔 去"),
        ("zh", "嗯嗯", "嗯 嗯"),
        ("zh", "嗯，我去", "我 去"),
    ] {
        assert_eq!(normalize(lang, "", text), expected, "{text}");
    }
}

#[test]
fn a_filler_is_not_cut_out_of_a_word() {
    for (lang, text, expected) in [
        ("zh", "呃，有呃逆", "有 呃 逆"),
        ("zh", "呃，逆光", "逆 光"),
        ("en", "a 10Ah cell", "a ten amp hours cell"),
        ("en", "ER2 and 5um", "er two and five um"),
        ("en", "12mm", "twelve millimeters"),
        ("ru", "до н. э.", "до нашей эры"),
    ] {
        assert_eq!(normalize(lang, "", text), expected, "{text}");
    }
}

#[test]
fn answers_stay_as_written_when_wording_does() {
    let keep = r#","wording":"keep""#;
    assert_eq!(normalize("en", keep, "Um, uh-uh, mhm"), "uh uh mhm");
    assert_eq!(normalize("ru", keep, "э, до н. э."), "до н э");
}

#[test]
fn a_prefix_does_not_swallow_a_split_clitic() {
    let split = r#","apostrophes":"split""#;
    assert_eq!(normalize("en", split, "we're tired"), "we re tired");
}
