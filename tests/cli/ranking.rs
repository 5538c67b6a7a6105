//! `compare` on many systems.

use std::fmt::Write;

use crate::run::{cells, files};

#[test]
fn many_systems_take_a_row_each_and_the_json_keeps_their_order() {
    let lines = |wrong: usize| -> String {
        let line = |at| {
            if at < wrong {
                "turn it of\n"
            } else {
                "turn it off\n"
            }
        };
        (0..100).map(line).collect()
    };
    let (mut folder, mut command) = (files(lines(0), ""), "compare ref.txt".to_owned());
    // s5 has no error, and the others from 30 to 71.
    for system in 0..43 {
        let wrong = if system == 5 { 0 } else { 72 - system.max(1) };
        folder = folder.with(&format!("s{system}.txt"), lines(wrong));
        write!(command, " s{system}.txt").unwrap();
    }
    let outcome = folder.run(&command);
    let text = outcome.text();
    assert!(text.lines().count() < 60, "{text}");
    assert_eq!(cells(text, "1")[..3], ["1", "s5", "0.00%"]);
    assert_eq!(cells(text, "2")[..3], ["2", "s42", "10.00%"]);
    assert!(text.contains("s5 is the best: it is better than s42 (corrected p <0.001)."));

    let json = folder.run(&format!("{command} --json")).json();
    assert_eq!(json["ranking"][0]["system"], 5);
    let sixth = &json["systems"][5];
    assert_eq!(
        (&sixth["name"], &sixth["rank"], &sixth["tier"]),
        (&"s5".into(), &1.into(), &1.into())
    );
    assert_eq!(
        (&json["systems"][0]["rank"], &json["systems"][1]["rank"]),
        (&42.into(), &42.into())
    );
}

#[test]
fn a_column_of_keywords_names_the_missed_terms() {
    let table = "text,hyp,terms\ntake cod oil,take code oil,\"[\"\"cod oil\"\"]\"\nor zinc,or sink,zinc or\n";
    let outcome = files("", "")
        .with("all.csv", table)
        .run("score all.csv --keyword-column terms");
    assert_eq!(
        cells(outcome.text(), "cod oil"),
        ["code oil", "1", "1", "0"]
    );
    assert_eq!(cells(outcome.text(), "zinc"), ["sink", "1", "1", "0"]);
}
