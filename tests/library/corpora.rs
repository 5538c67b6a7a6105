//! Real recogniser output against the counts that other tools gave for it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use werscore::Counts;

use crate::{context, sdin};

/// The folder of real data, or a note that the test is skipped.
pub fn data() -> Option<PathBuf> {
    crate::skips::folder_from("WERSCORE_DATA")
}

pub fn utterances(path: &Path) -> HashMap<String, String> {
    let split = |line: &str| {
        let (id, text) = line.split_once(' ').unwrap_or((line, ""));
        (id.to_owned(), text.to_owned())
    };
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(split)
        .collect()
}

#[test]
fn counts_and_alignments_equal_the_expected_table() {
    let Some(data) = data() else { return };
    let mut checked = 0;
    for row in std::fs::read_to_string(data.join("expected.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let cells: Vec<&str> = row.split('\t').collect();
        let [reference, hypothesis, preset, unit, convention] = cells[..5] else {
            unreachable!()
        };
        if convention == "sclite" {
            continue;
        }
        let context = context(&format!(
            r#"{{"preset":"{preset}","unit":"{unit}","convention":"{convention}"}}"#
        ));
        let (references, hypotheses) = (
            utterances(&data.join(reference)),
            utterances(&data.join(hypothesis)),
        );
        let (a, b): (Vec<_>, Vec<_>) = references
            .iter()
            .map(|(id, text)| (text, &hypotheses[id]))
            .unzip();
        let expected: Vec<u64> = cells[5..9]
            .iter()
            .map(|cell| cell.parse().unwrap())
            .collect();
        assert_eq!(
            sdin(context.score_all(&a, &b).unwrap()),
            expected[..],
            "{row}"
        );
        let aligned: Counts = a
            .iter()
            .zip(&b)
            .map(|(a, b)| context.align(a, b).unwrap().counts)
            .sum();
        assert_eq!(sdin(aligned), expected[..], "{row}");
        checked += 1;
    }
    assert!(checked > 20);
}
