//! `score --explain`, and the names of the other error rates.

use crate::run::{Folder, files, value_of};

/// The steps that forgave anything. The rows must add up, and end at the totals.
fn forgiven(folder: &Folder, options: &str) -> String {
    let json = folder
        .score(&format!("--format lines --explain {options}"))
        .json();
    let rows = json["explain"].as_array().unwrap();
    let mut errors = rows[0]["errors"].as_i64().unwrap();
    let mut found = format!("raw {errors}");
    for row in rows[1..].iter().filter(|row| row["forgiven"] != 0) {
        errors -= row["forgiven"].as_i64().unwrap();
        found += &format!(", {} {}", row["step"].as_str().unwrap(), row["forgiven"]);
    }
    assert_eq!(json["totals"]["errors"], errors);
    assert_eq!(json["rate"], rows[rows.len() - 1]["rate"]);
    found
}

#[test]
fn each_step_gets_the_errors_that_it_forgave() {
    let folder = files(
        "Ａ\nYes\nno [ah]\nso,\nit’s\nx-ray\nok\nwell a\ncat\n",
        "A\nyes\nno\nso\nit's\nx ray\nokay\na\ndog\n",
    )
    .with(
        "rules.json",
        r#"{"replace":{"ok":"okay"},"ignore_words":["well"]}"#,
    );
    assert_eq!(
        forgiven(&folder, "--config rules.json"),
        "raw 10, form 1, case 1, tags 1, punctuation 1, apostrophes 1, hyphens 2, replace 1, ignore_words 1"
    );
    assert_eq!(forgiven(&folder, "--preset raw"), "raw 10");
}

#[test]
fn readers_are_steps_too() {
    let folder = files("uh a\ncolour\nten\nLike, b\n", "a\ncolor\n10\nb\n")
        .with("like.json", r#"{"ignore_words":["like"]}"#);
    assert_eq!(
        forgiven(&folder, "--preset spoken --lang en"),
        "raw 4, fillers 1, wording 1, numbers 1"
    );
    assert_eq!(
        forgiven(&folder, "--preset spoken --lang en --wording keep"),
        "raw 4, fillers 1, numbers 1"
    );
    assert_eq!(
        forgiven(&folder, "--preset whisper-en --config like.json"),
        "raw 4, whisper 3, ignore_words 1"
    );
}

#[test]
fn a_step_may_show_more_errors() {
    assert_eq!(forgiven(&files("a-b-c\n", "x\n"), ""), "raw 1, hyphens -2");
}

#[test]
fn the_headline_names_what_was_counted() {
    let folder = files("Ev+ler, yes.\n", "So? ev+de, yes.\n");
    for (options, name, rate) in [
        (
            "morpheme --morpheme-marker +",
            "Morpheme error rate",
            "66.67%",
        ),
        // One of three marks is inserted; over the reference's two it would be a half.
        ("punctuation", "Punctuation error rate", "33.33%"),
        // `Ev`, `+` and `yes` match.
        ("case", "Case error rate", "33.33%"),
    ] {
        let outcome = folder.run(&format!(
            "score ref.txt hyp.txt --format lines --unit {options}"
        ));
        assert_eq!(value_of(outcome.text(), name), rate);
    }
}
