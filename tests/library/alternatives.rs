//! More than one right answer. Expected counts are worked out by hand.

use werscore::{ErrorKind, MAX_LATTICE_TOKENS, MAX_NESTING, Op, Pair, Side};

use super::{context, refusal, sdin};

const ALL: &str = r#""alternatives": true, "optional_words": true, "fragments": true"#;

/// S, D, I and N, which scoring and aligning must agree on.
fn counts(config: &str, reference: &str, hypothesis: &str) -> [u64; 4] {
    let context = context(&format!("{{{config}}}"));
    let counts = context.score(reference, hypothesis).unwrap();
    assert_eq!(context.align(reference, hypothesis).unwrap().counts, counts);
    sdin(counts)
}

/// Each edit's op with its original and normalised texts.
fn edits(config: &str, reference: &str, hypothesis: &str) -> Vec<String> {
    let alignment = context(&format!("{{{config}}}"))
        .align(reference, hypothesis)
        .unwrap();
    let spell = |edit: &werscore::Edit| {
        format!(
            "{:?} {}|{} {}|{}",
            edit.op,
            &reference[edit.reference.range()],
            &hypothesis[edit.hypothesis.range()],
            &alignment.reference[edit.reference_token.range()],
            &alignment.hypothesis[edit.hypothesis_token.range()],
        )
    };
    alignment.edits.iter().map(spell).collect()
}

#[test]
fn n_follows_the_path_chosen() {
    let reference = "it is { OK / all right / @ }, then";
    for (hypothesis, expected) in [
        ("it is ok then", [0, 0, 0, 4]),
        ("it is all right then", [0, 0, 0, 5]),
        ("it is then", [0, 0, 0, 3]),
        // One error either way; the substitution has the larger N.
        ("it is fine then", [1, 0, 0, 4]),
        // One error either way; `all` is a hit.
        ("it is all then", [0, 1, 0, 5]),
    ] {
        assert_eq!(counts(ALL, reference, hypothesis), expected, "{hypothesis}");
    }
    assert_eq!(counts(ALL, "a {b/{c d/e}f} g", "a c d f g"), [0, 0, 0, 5]);
    assert_eq!(counts(ALL, "a b", "a { x / b }"), [0, 0, 0, 2]);
}

#[test]
fn markup_is_text_unless_asked_for() {
    assert_eq!(counts("", "{ a / b } (c) d-", "a dog"), [1, 2, 0, 4]);
    assert_eq!(
        counts(ALL, "and/or me @ home 401(k)", "and or me @ home 401 k"),
        [0, 0, 0, 7]
    );
    assert_eq!(counts(ALL, "a [noise (far) {] b", "a b"), [0, 0, 0, 2]);
}

#[test]
fn branches_are_normalised() {
    let spoken = format!(r#"{ALL}, "preset": "spoken", "lang": "en""#);
    assert_eq!(
        counts(&spoken, "{ um / twenty five } cats", "25 cats"),
        [0, 0, 0, 3]
    );
    assert_eq!(
        counts(&spoken, "{ um / twenty five } cats", "cats"),
        [0, 0, 0, 1]
    );
}

#[test]
fn a_skipped_optional_word_is_in_n_only_for_sclite() {
    assert_eq!(counts(ALL, "a (Uh), b", "a b"), [0, 0, 0, 2]);
    assert_eq!(counts(ALL, "a (you know) b", "a you know b"), [0, 0, 0, 4]);
    let sclite = format!(r#"{ALL}, "convention": "sclite""#);
    assert_eq!(counts(&sclite, "a (uh) b", "a b"), [0, 0, 0, 3]);
    assert_eq!(counts(&sclite, "a b", "a (uh) b"), [0, 0, 0, 3]);
    assert_eq!(
        edits(&sclite, "a (Uh)", "a"),
        ["Hit a|a a|a", "Hit Uh| uh|"]
    );
}

#[test]
fn fragments_match_by_their_stem() {
    assert_eq!(
        edits(ALL, "Th-, -ing", "the sing"),
        ["Hit Th-|the th-|the", "Hit -ing|sing -ing|sing"]
    );
    assert_eq!(counts(ALL, "th- the", "the"), [0, 1, 0, 2]);
    assert_eq!(counts(ALL, "th- well-known", "at well known"), [1, 0, 0, 3]);
    assert_eq!(counts(ALL, "-4 10-", "14 100"), [2, 0, 0, 2]);
}

#[test]
fn characters_get_one_space_between_the_words_chosen() {
    let chars = r#""alternatives": true, "optional_words": true, "unit": "char""#;
    assert_eq!(
        counts(chars, "(uh) { ab / c } (um) d (er)", "ab d"),
        [0, 0, 0, 4]
    );
    assert_eq!(counts(chars, "(uh) { ab / c } d", "uh cd"), [0, 1, 0, 6]);
    let unspaced = format!(r#"{chars}, "count_spaces": false"#);
    assert_eq!(
        counts(&unspaced, "(uh) { ab / c } d", "uh cd"),
        [0, 0, 0, 4]
    );
    assert_eq!(counts(ALL, "我{们/门}好", "我门好"), [0, 0, 0, 3]);
}

#[test]
fn the_best_of_several_references_counts() {
    let several = r#""reference_separator": "||", "alternatives": true"#;
    assert_eq!(
        counts(several, "a b c||a { x / y }||", "a y z"),
        [0, 0, 1, 2]
    );
    assert_eq!(counts(several, "a b c||", ""), [0, 0, 0, 0]);
    assert_eq!(edits(several, "a b||C", "c"), ["Hit C|c c|c"]);
}

#[test]
fn compounds_keep_n_and_never_join_digits() {
    let compounds = r#""compounds": true"#;
    assert_eq!(
        edits(compounds, "Note book", "Notebook"),
        ["Hit Note|Notebook note|note", "Hit book|Notebook book|book"]
    );
    assert_eq!(
        edits(compounds, "notebook", "note-book"),
        ["Hit notebook|note-book notebook|note book"]
    );
    assert_eq!(counts(compounds, "a bc", "ab c"), [2, 0, 0, 2]);
    assert_eq!(counts(compounds, "a b c d", "a abcd"), [0, 0, 1, 4]);
    assert_eq!(counts(compounds, "1 2", "12"), [1, 1, 0, 2]);
    assert_eq!(counts(compounds, "١ ٢", "١٢"), [1, 1, 0, 2]);
    assert_eq!(counts(compounds, "covid 19", "covid19"), [0, 0, 0, 2]);
    let both = format!("{ALL}, {compounds}");
    assert_eq!(
        counts(&both, "{ note book / pad }", "notebook"),
        [0, 0, 0, 2]
    );
}

#[test]
fn tokens_keep_their_indices() {
    let tokens = |text: &'static str| text.split(' ').map(str::as_bytes).collect::<Vec<_>>();
    let (reference, hypothesis) = (
        tokens("{ a / b } (c) d- / note book"),
        tokens("b dog / notebook"),
    );
    let context = context(&format!(r#"{{{ALL}, "compounds": true}}"#));
    let alignment = context
        .align_pair(Pair::Tokens(&reference, &hypothesis), None)
        .unwrap();
    let places = alignment
        .edits
        .iter()
        .map(|edit| (edit.op, edit.reference.start, edit.hypothesis.start));
    let expected = [(3, 0), (6, 1), (7, 2), (8, 3), (9, 3)].map(|(i, j)| (Op::Hit, i, j));
    assert_eq!(places.collect::<Vec<_>>(), expected);
    let error = context
        .score_pair(Pair::Tokens(&tokens("a { b"), &[]), None)
        .unwrap_err();
    assert_eq!(error.to_string(), "reference: token 1: `{` is never closed");
}

#[test]
fn broken_markup_names_its_byte() {
    let context = context(&format!(r#"{{{ALL}, "reference_separator": "|"}}"#));
    for (text, byte, cause) in [
        ("é { a / b", 3, "never closed"),
        ("a { b | c }", 2, "never closed"),
        ("a } b", 2, "closes nothing"),
        ("{ a / }", 6, "write `@`"),
        ("{}", 1, "write `@`"),
        ("a (uh b", 2, "never closed"),
        ("a uh) b", 4, "closes nothing"),
        ("(a (b))", 3, "inside optional"),
        ("(a { b / c })", 3, "cannot hold"),
    ] {
        let error = context.score(text, "a").unwrap_err();
        let place = (error.kind(), error.side(), error.offset());
        assert_eq!(
            place,
            (ErrorKind::InvalidMarkup, Some(Side::Reference), Some(byte)),
            "{text}"
        );
        assert!(error.cause().contains(cause), "{text}: {error}");
    }
}

#[test]
fn limits_are_named() {
    let context = context(&format!("{{{ALL}}}"));
    let nested = |depth: usize| format!("{}a{}", "{ b / ".repeat(depth), " }".repeat(depth));
    assert_eq!(
        sdin(context.score(&nested(MAX_NESTING), "a").unwrap()),
        [0, 0, 0, 1]
    );
    let long = format!("(a){}", " a".repeat(MAX_LATTICE_TOKENS));
    for (text, limit) in [
        (nested(MAX_NESTING + 1), MAX_NESTING),
        (long, MAX_LATTICE_TOKENS),
    ] {
        let error = context.score(&text, "a").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
        assert!(
            error.cause().contains(&format!("limit of {limit}")),
            "{error}"
        );
    }
}

#[test]
fn contradictions_are_refused() {
    assert!(
        refusal(r#"{"convention": "kaldi", "alternatives": true}"#)
            .contains("kaldi has no alternatives")
    );
    assert!(refusal(r#"{"unit": "char", "compounds": true}"#).contains("char has no compounds"));
    assert!(refusal(r#"{"reference_separator": ""}"#).contains("empty"));
}
