//! Real recogniser output against the counts that other tools give for it.

use std::path::PathBuf;

use crate::run::{Outcome, werscore};

#[test]
fn raw_counts_equal_those_of_the_oracles() {
    let Some(data) = std::env::var_os("WERSCORE_DATA").map(PathBuf::from) else {
        eprintln!("skipped: WERSCORE_DATA is not set");
        return;
    };
    let table = std::fs::read_to_string(data.join("expected.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [
            reference,
            hypothesis,
            "raw",
            unit,
            convention @ ("standard" | "kaldi"),
        ] = fields[..5]
        else {
            continue;
        };
        let mut command = werscore();
        command
            .current_dir(&data)
            .args(["score", reference, hypothesis, "--json"]);
        command.args([
            "--preset",
            "raw",
            "--unit",
            unit,
            "--convention",
            convention,
        ]);
        let expected: Vec<u64> = fields[5..9]
            .iter()
            .map(|count| count.parse().unwrap())
            .collect();
        assert_eq!(Outcome::of(&mut command).sdin()[..], expected, "{row}");
        checked += 1;
    }
    assert!(checked > 0, "expected.tsv has no raw rows");
}
