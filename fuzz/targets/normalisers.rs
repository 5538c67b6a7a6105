//! Every preset, language, step and unit on any text. The input is four bytes of config, the
//! reference, a tab and the hypothesis. Counts must equal the naive table's on the normalised text,
//! spans must lie on characters, and under `basic` a second pass must change nothing.

#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::json;
use unicode_segmentation::UnicodeSegmentation;
use werscore::{Context, Pair, Unit};
use werscore_fuzz::{accepted, context, naive_split, pick, score_and_align, split};

const PRESETS: [&str; 8] = [
    "raw",
    "basic",
    "basic",
    "spoken",
    "spoken",
    "spoken",
    "whisper-en",
    "whisper-basic",
];
const LANGUAGES: [&str; 15] = [
    "en", "en", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "uz", "zh", "tr", "ar", "he",
];
const UNITS: [&str; 8] = [
    "mixed",
    "word",
    "char",
    "grapheme",
    "segment",
    "morpheme",
    "punctuation",
    "case",
];
const OPTIONS: [&str; 15] = [
    r#"{"form": "keep"}"#,
    r#"{"form": "nfc"}"#,
    r#"{"case": "keep"}"#,
    r#"{"case": "fold"}"#,
    r#"{"diacritics": "remove"}"#,
    r#"{"tags": "keep"}"#,
    r#"{"punctuation": "split"}"#,
    r#"{"punctuation": "keep"}"#,
    r#"{"apostrophes": "remove"}"#,
    r#"{"apostrophes": "split"}"#,
    r#"{"hyphens": "join"}"#,
    r#"{"numbers": "keep"}"#,
    r#"{"count_spaces": false}"#,
    r#"{"replace": {"a b": "c", "a": "x y", "额": "é"}, "fillers": ["b b"]}"#,
    r#"{"script": "unify"}"#,
];

fn tokens<'a>(context: &Context, normal: &'a str) -> Option<Vec<&'a str>> {
    let words = normal.split_terminator(' ');
    let config = context.config();
    let cut: fn(&str) -> Vec<&str> = match config.unit.unwrap() {
        Unit::Punctuation | Unit::Case => return None,
        Unit::Char => |word| word.split_inclusive(|_| true).collect(),
        Unit::Grapheme => |word| word.graphemes(true).collect(),
        _ => return Some(words.collect()),
    };
    let between: &[&str] = if config.count_spaces { &[" "] } else { &[] };
    Some(words.map(cut).collect::<Vec<_>>().join(between))
}

fuzz_target!(|data: &[u8]| {
    let Some((&[preset, language, unit, option], texts)) = data.split_first_chunk() else {
        return;
    };
    let (preset, unit) = (pick(&PRESETS, preset), pick(&UNITS, unit));
    let option = OPTIONS.get(usize::from(option % 32));
    let mut config: serde_json::Value = serde_json::from_str(option.unwrap_or(&"{}")).unwrap();
    (config["preset"], config["unit"]) = (json!(preset), json!(unit));
    if !preset.starts_with("whisper") {
        config["lang"] = json!(pick(&LANGUAGES, language));
    }
    if unit == "morpheme" {
        config["morpheme_marker"] = json!("+");
    }
    let Some(context) = context(&config.to_string()) else {
        return;
    };
    let mut texts = texts.splitn(2, |&byte| byte == b'\t');
    let texts = [(); 2].map(|()| texts.next().unwrap_or_default());

    let alignment = score_and_align(&context, Pair::Text(texts[0], texts[1]));
    let normal = texts.map(|text| accepted(context.normalize(text)));
    let is_utf8 = texts.iter().all(|text| str::from_utf8(text).is_ok());
    assert_eq!(alignment.is_some(), is_utf8);
    let (Some(alignment), [Some(reference), Some(hypothesis)]) = (alignment, &normal) else {
        return;
    };
    for normal in [reference, hypothesis] {
        let words: Vec<_> = normal.split_whitespace().collect();
        assert_eq!(*normal, words.join(" "), "{config}");
        // Stacked marks of several scripts may change places in a second pass.
        let is_unstacked = normal
            .graphemes(true)
            .all(|cluster| cluster.chars().count() <= 2);
        if option.is_none() && unit == "mixed" && ["raw", "basic"].contains(&preset) && is_unstacked
        {
            assert_eq!(context.normalize(normal).unwrap(), *normal, "{config}");
        }
    }
    // Under `spoken` the pair's readings need not be the commonest.
    let scored = match preset {
        "spoken" => [&alignment.reference, &alignment.hypothesis],
        _ => [reference, hypothesis],
    };
    if let [Some(left), Some(right)] = scored.map(|text| tokens(&context, text)) {
        let expected = naive_split(context.config().convention, [&left, &right]);
        assert_eq!(split(alignment.counts), expected, "{config}");
    }
});
