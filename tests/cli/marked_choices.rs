//! Choices that a file's structure gives keep their meaning on every way from the file to the score.

use serde_json::json;

use crate::run::files;

/// `so`, then `7/10` or `seven` or nothing, then `now`.
const CTM: &str = "c A 0.1 0.2 so\nc A * * <ALT_BEGIN>\nc A 1.1 0.2 7/10\nc A * * <ALT>\n\
                   c A 1.1 0.2 seven\nc A * * <ALT>\nc A * * <ALT_END>\nc A 1.5 0.2 now\n";

#[test]
fn a_ctm_block_is_a_choice_when_cut_joined_or_in_a_folder() {
    for (word, expected) in [
        ("7/10", [0, 0, 0, 3]),
        ("", [0, 0, 0, 2]),
        ("7 10", [1, 1, 0, 4]),
    ] {
        let folder = files(format!("c so {word} now\n"), CTM)
            .with(
                "ref.stm",
                format!("c A s 0.0 1.0 so\nc A s 1.0 2.0 {word} now\n"),
            )
            .with("heard/c.ctm", CTM);
        for paths in [
            "ref.txt hyp.txt",
            "ref.stm hyp.txt",
            "ref.txt heard",
            "ref.stm heard",
        ] {
            let outcome = folder.run(&format!("score {paths} --preset raw --json"));
            assert_eq!(outcome.sdin(), expected, "{word} in {paths}");
        }
    }
}

#[test]
fn typed_braces_beside_a_block_still_need_the_option() {
    let folder = files("c so seven now\n", format!("{CTM}c A 1.8 0.1 {{a/@}}\n"));
    folder.score("").refuses(&["\"{a/@}\"", "--alternatives"]);
    assert_eq!(folder.score("--alternatives").sdin(), [0, 0, 0, 3]);
}

#[test]
fn variants_are_choices_when_joined_merged_or_in_a_further_reference() {
    let variants = json!([["7/10", "seven"], ["now"]]);
    let row = |said| json!({"call": "c", "text": variants, "pred_text": said});
    let chunk = |index, said| json!({"parent_id": "c", "chunk_index": index, "text": variants, "pred_text": said});
    let folder = files("c_1 other words\n", "c_1 7/10 now\n")
        .with(
            "rows.jsonl",
            format!("{}\n{}\n", row("7/10 now"), row("seven now")),
        )
        .with(
            "chunks.jsonl",
            format!("{}\n{}\n", chunk(0, "7/10"), chunk(1, "now")),
        )
        .with(
            "also.jsonl",
            json!({"id": "c_1", "text": variants}).to_string(),
        )
        .with(
            "log.jsonl",
            json!({"id": "c_1", "time": 1, "text": "7/10 now", "final": true}).to_string(),
        );
    for (arguments, words) in [
        ("score rows.jsonl --join-by call", 4),
        ("score chunks.jsonl", 2),
        ("score ref.txt hyp.txt --also-ref also.jsonl", 2),
        ("stream log.jsonl also.jsonl", 2),
    ] {
        let outcome = folder.run(&format!("{arguments} --preset raw --json"));
        assert_eq!(outcome.sdin(), [0, 0, 0, words], "{arguments}");
    }
}

#[test]
fn a_typed_separator_parts_references_beside_a_further_file() {
    let folder = files("u_1 a b | c\n", "u_1 c\n")
        .with("also.txt", "u_1 d e f\n")
        .with("config.json", r#"{"reference_separator": "|"}"#);
    let outcome = folder.score("--also-ref also.txt --config config.json");
    assert_eq!(outcome.sdin(), [0, 0, 0, 1]);
}
