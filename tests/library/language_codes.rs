//! Which rules a `lang` selects, and which signatures it is part of.

use werscore::{Config, Context, ErrorKind};

use crate::context;

fn with_lang(preset: &str, lang: &str) -> werscore::Result<Context> {
    let json = format!(r#"{{"preset":"{preset}","lang":"{lang}"}}"#);
    Context::new(Config::from_json(&json)?)
}

#[test]
fn each_code_of_a_language_gives_one_signature() {
    for codes in [
        "ar ara arb ARB",
        "fa fas per pes",
        "az-latn azj_Latn aze-Latn",
        "uz uzb uzn",
        "de deu ger",
        "fr fra fre",
        "nl nld dut",
        "zh zho chi cmn",
        "he heb iw",
        "vi vie",
        "ja jpn",
    ] {
        let signature = |code| with_lang("basic", code).unwrap().signature().to_owned();
        let signatures: Vec<String> = codes.split(' ').map(signature).collect();
        assert!(signatures.iter().all(|s| *s == signatures[0]), "{codes}");
    }
}

#[test]
fn a_variety_has_the_rules_of_its_macrolanguage_and_keeps_its_code() {
    for (preset, code, text, expected) in [
        ("basic", "arz", "كَتَبَ", "كتب"),
        ("basic", "ary", "كَتَبَ", "كتب"),
        ("basic", "prs", "دَر", "در"),
        ("basic", "azb", "QIZ", "qız"),
        ("spoken", "yue", "20", "二 十"),
    ] {
        let context = with_lang(preset, code).unwrap();
        assert_eq!(context.normalize(text).unwrap(), expected, "{code}");
        assert_eq!(context.config().lang.as_deref(), Some(code));
    }
}

#[test]
fn a_code_that_is_no_language_is_refused_with_a_fix() {
    for (code, fix) in [
        ("xx", "ISO 639"),
        ("zzz-Latn", "ISO 639"),
        ("qzz", "ISO 639"),
        ("jp", "\"ja\""),
        ("english", "\"en\""),
    ] {
        let error = with_lang("basic", code).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::InvalidConfig);
        assert!(error.cause().contains(fix), "{error}");
    }
    for code in "und mul zxx qaa qtz aaa zzj aa zu jw haw sla".split(' ') {
        assert!(with_lang("basic", code).is_ok(), "{code}");
    }
}

/// The digests are the first 12 digits of the SHA-256 of what version 0.1.0 hashed: the config's
/// JSON, then the name and version of each rule.
#[test]
fn signatures_of_raw_and_whisper_are_those_of_the_first_release() {
    for (json, signature) in [
        (r#"{"preset":"raw"}"#, "raw/word/standard/de02a537ea91"),
        (
            r#"{"preset":"raw","lang":"ara"}"#,
            "raw/word/standard/adfdfe5ecf5a",
        ),
        (
            r#"{"preset":"raw","lang":"azj_Latn"}"#,
            "raw/word/standard/a871b4fae346",
        ),
        (
            r#"{"preset":"raw","lang":"xx"}"#,
            "raw/word/standard/64ca9ba0bf66",
        ),
        (
            r#"{"preset":"raw","lang":"tr","case":"fold"}"#,
            "raw/word/standard/59a1b040eb57",
        ),
        (
            r#"{"preset":"raw","lang":"ger","case":"fold"}"#,
            "raw/word/standard/f99b46fbc233",
        ),
        (
            r#"{"preset":"whisper-en","lang":"eng"}"#,
            "whisper-en/word/standard/e47afaba7949",
        ),
        (
            r#"{"preset":"whisper-basic","lang":"pes"}"#,
            "whisper-basic/word/standard/0061e39f5da1",
        ),
    ] {
        assert_eq!(context(json).signature(), signature, "{json}");
    }
}
