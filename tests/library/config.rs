use std::collections::HashSet;

use werscore::{Config, ErrorKind};

use crate::context;

const DIFFERENT: &[&str] = &[
    "{}",
    r#"{"preset":"raw"}"#,
    r#"{"unit":"word"}"#,
    r#"{"unit":"char"}"#,
    r#"{"unit":"char","count_spaces":false}"#,
    r#"{"convention":"kaldi"}"#,
    r#"{"ignore_ids":[0]}"#,
    r#"{"lang":"tr"}"#,
    r#"{"replace":{"a":"b"}}"#,
    r#"{"replace":{"a":"c"}}"#,
    r#"{"replace_characters":{"a":"c"}}"#,
    r#"{"ignore_words":["a"]}"#,
    r#"{"fillers":["b"]}"#,
    r#"{"unit":"morpheme","morpheme_marker":"+"}"#,
    r#"{"unit":"morpheme","morpheme_marker":"@@"}"#,
    r#"{"unit":"punctuation"}"#,
    r#"{"unit":"punctuation","punctuation_marks":"!"}"#,
    r#"{"unit":"case"}"#,
    r#"{"case":"keep"}"#,
    r#"{"punctuation":"keep"}"#,
    r#"{"apostrophes":"keep"}"#,
    r#"{"hyphens":"keep"}"#,
    r#"{"tags":"keep"}"#,
    r#"{"form":"keep"}"#,
    r#"{"diacritics":"keep"}"#,
    r#"{"lang":"zh"}"#,
    r#"{"lang":"zh","script":"unify"}"#,
];

#[test]
fn each_option_changes_the_signature_and_survives_json() {
    let mut seen = HashSet::new();
    for json in DIFFERENT {
        let first = context(json);
        assert!(seen.insert(first.signature().to_owned()), "{json}");
        let again = context(&first.config().to_json());
        assert_eq!(
            (again.config(), again.signature()),
            (first.config(), first.signature())
        );
    }
}

#[test]
fn spellings_of_one_config_share_a_signature() {
    let spelled_out =
        r#"{"unit":"mixed","preset":"basic","count_spaces":false,"ignore_ids":[2,1,2]}"#;
    assert_eq!(
        context(spelled_out).signature(),
        context(r#"{"ignore_ids":[1,2]}"#).signature()
    );
}

#[test]
fn a_bad_config_names_its_fault() {
    for (json, named) in [
        (r#"{"prest":"raw"}"#, "prest"),
        (r#"{"unit":"letter"}"#, "grapheme"),
        ("[]", "object"),
    ] {
        let error = Config::from_json(json).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidConfig);
        assert!(error.cause().contains(named), "{error}");
    }
}
