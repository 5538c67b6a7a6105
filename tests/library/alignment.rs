use serde_json::{Value, json};
use werscore::{ErrorKind, Op, Pair, Side};

use crate::{context, sdin};

/// Each edit as its op's initial and the original text of both sides.
fn edits(config: &str, reference: &str, hypothesis: &str) -> Vec<String> {
    let alignment = context(config).align(reference, hypothesis).unwrap();
    let show = |edit: &werscore::Edit| {
        let op = &format!("{:?}", edit.op)[..1];
        format!(
            "{op} {}|{}",
            &reference[edit.reference.range()],
            &hypothesis[edit.hypothesis.range()]
        )
    };
    alignment.edits.iter().map(show).collect()
}

#[test]
fn similar_words_are_paired() {
    assert_eq!(
        edits("{}", "model tez", "modul juda tez"),
        ["S model|modul", "I |juda", "H tez|tez"]
    );
    assert_eq!(
        edits("{}", "model tez", "juda modul tez"),
        ["I |juda", "S model|modul", "H tez|tez"]
    );
    assert_eq!(
        edits("{}", "x очень хорошая y", "x хороший y"),
        ["H x|x", "D очень|", "S хорошая|хороший", "H y|y"]
    );
}

#[test]
fn spans_point_into_the_original_text() {
    assert_eq!(
        edits(
            "{}",
            "  “STRAßE,” [cough] U.S. ﬁne 天气",
            "strasse us\tfine 天 空"
        ),
        [
            "H STRAßE|strasse",
            "H U.S|us",
            "H ﬁne|fine",
            "H 天|天",
            "S 气|空"
        ]
    );
    let by_char = edits(r#"{"unit":"char"}"#, "E\u{301}, ß", "é ss");
    assert_eq!(by_char, ["H E\u{301}|é", "H , | ", "H ß|s", "H ß|s"]);
}

#[test]
fn token_spans_point_into_the_normalised_text() {
    let alignment = context("{}").align("Well-known!", "well gnome").unwrap();
    let edit = alignment.edits[1];
    assert_eq!(&alignment.reference[edit.reference_token.range()], "known");
    assert_eq!(
        &alignment.hypothesis[edit.hypothesis_token.range()],
        "gnome"
    );
}

#[test]
fn ids_keep_their_indices_when_some_are_ignored() {
    let context = context(r#"{"ignore_ids":[0,-1]}"#);
    let pair = Pair::Ids(&[0, 5, -1, 6, 7], &[5, 0, 0, 7]);
    let alignment = context.align_pair(pair, None).unwrap();
    let steps: Vec<_> = alignment
        .edits
        .iter()
        .map(|e| (e.op, e.reference.range(), e.hypothesis.range()))
        .collect();
    assert_eq!(
        steps,
        [
            (Op::Hit, 1..2, 0..1),
            (Op::Deletion, 3..4, 1..1),
            (Op::Hit, 4..5, 3..4)
        ]
    );
    assert_eq!(sdin(context.score_pair(pair, None).unwrap()), [0, 1, 0, 3]);
}

#[test]
fn own_tokens_are_compared_as_bytes() {
    let pair = Pair::Tokens(
        &[b"New York", b"\xff", b"A", b""],
        &[b"New York", b"\xff", b"a", b""],
    );
    assert_eq!(
        sdin(context("{}").score_pair(pair, None).unwrap()),
        [1, 0, 0, 4]
    );
    assert_eq!(
        context("{}").align_pair(pair, None).unwrap().edits[2].op,
        Op::Substitution
    );
}

#[test]
fn the_json_is_that_of_every_language() {
    let expected: Value = serde_json::from_str(include_str!("../data/alignment.json")).unwrap();
    let [said, heard] =
        ["reference_text", "hypothesis_text"].map(|key| expected[key].as_str().unwrap());
    let alignment = context("{}").align(said, heard).unwrap();
    assert_eq!(json!(alignment.json(said, heard).unwrap()), expected);
    let error = alignment.json(said, "él").unwrap_err();
    assert_eq!(
        (error.kind(), error.side()),
        (ErrorKind::InvalidArgument, Some(Side::Hypothesis))
    );
}

#[test]
fn the_json_of_ids_has_indices_and_no_texts() {
    let alignment = context("{}")
        .align_pair(Pair::Ids(&[7, 8], &[8]), None)
        .unwrap();
    let json = json!(alignment.json("", "").unwrap());
    let hit = json!({"op": "hit", "reference": {"start": 1, "end": 2}, "hypothesis": {"start": 0, "end": 1},
                     "reference_token": "", "hypothesis_token": ""});
    assert_eq!(
        (&json["edits"][1], &json["reference_text"]),
        (&hit, &json!(""))
    );
}

#[test]
fn the_json_takes_the_texts_of_any_unit_and_preset() {
    let (said, heard) = (
        "İki ﬁne 㐀好, $5 { a / b } note book!",
        "iki fine 好。 five dollars b notebook",
    );
    for config in [
        r#"{"unit": "char"}"#,
        r#"{"unit": "punctuation"}"#,
        r#"{"unit": "case"}"#,
        r#"{"preset": "spoken", "lang": "en"}"#,
        r#"{"preset": "whisper-en", "unit": "char"}"#,
        r#"{"preset": "raw"}"#,
        r#"{"alternatives": true, "compounds": true}"#,
    ] {
        let alignment = context(config).align(said, heard).unwrap();
        let json = json!(alignment.json(said, heard).expect(config));
        assert_eq!(
            json["edits"].as_array().unwrap().len(),
            alignment.edits.len()
        );
    }
}
