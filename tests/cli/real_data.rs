//! Real recogniser output against the counts that other tools give for it.

use std::path::{Path, PathBuf};

use crate::run::{Outcome, werscore};

pub fn data() -> Option<PathBuf> {
    crate::skips::folder_from("WERSCORE_DATA")
}

pub fn run_in(folder: &Path, arguments: &str) -> Outcome {
    Outcome::of(werscore().current_dir(folder).args(arguments.split(' ')))
}

#[test]
fn raw_counts_equal_those_of_the_oracles() {
    let Some(data) = data() else { return };
    let table = std::fs::read_to_string(data.join("expected.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [
            reference,
            hypothesis,
            "raw",
            unit,
            convention @ ("standard" | "kaldi" | "sclite"),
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

#[test]
fn biased_and_unbiased_rates_equal_the_published_ones() {
    let Some(data) = data() else { return };
    let folder = data.join("biasing");
    for system in ["b1", "s3", "s4", "s5"] {
        let options = "--preset raw --utterance-keywords rare=rare_words.txt --json";
        let report = run_in(
            &folder,
            &format!("score ref.txt hyp.{system}.txt {options}"),
        )
        .json();
        let rare = &report["keywords"]["rare"];
        let ours = [&report["totals"], &rare["unbiased"], &rare["biased"]];
        let published = folder.join(format!("published.{system}.txt"));
        let published = std::fs::read_to_string(published).unwrap();
        assert_eq!(published.lines().count(), ours.len());
        for (line, ours) in published.lines().zip(ours) {
            let rate: f64 = line.split(['=', ',']).nth(1).unwrap().parse().unwrap();
            let gap = ours["error_rate"].as_f64().unwrap() * 100.0 - rate;
            assert!(gap.abs() < 1e-9, "{system}: {line} against {ours}");
        }
    }
}

#[test]
fn biased_and_unbiased_counts_equal_the_published_ones_under_sclite() {
    let Some(data) = data() else { return };
    let folder = data.join("biasing");
    for system in ["b1", "s3", "s4", "s5"] {
        let options = "--preset raw --convention sclite --utterance-keywords rare=rare_words.txt";
        let command = format!("score ref.txt hyp.{system}.txt {options} --json");
        let report = run_in(&folder, &command).json();
        let rare = &report["keywords"]["rare"];
        let ours = [&report["totals"], &rare["unbiased"], &rare["biased"]].map(|counts| {
            let [words, subs, ins, dels] = [
                "reference_length",
                "substitutions",
                "insertions",
                "deletions",
            ]
            .map(|key| &counts[key]);
            format!("ref_words={words}, subs={subs}, ins={ins}, dels={dels}")
        });
        let published = folder.join(format!("published.{system}.txt"));
        let published = std::fs::read_to_string(published).unwrap();
        let published = published
            .lines()
            .map(|line| line.split_once(", ").unwrap().1);
        assert_eq!(published.collect::<Vec<_>>(), ours, "{system}");
    }
}

#[test]
fn seven_systems_are_compared_by_sector() {
    let Some(data) = data() else { return };
    let folder = data.join("earnings21");
    let systems = "google amazon microsoft speechmatics rev_kaldi rev_espnet kaldi_librispeech";
    let files: Vec<_> = systems
        .split(' ')
        .map(|name| format!("hyp.{name}.txt"))
        .collect();
    let command = format!(
        "compare ref.txt {} --metadata metadata.csv --slice sector",
        files.join(" ")
    );
    let json = run_in(&folder, &format!("{command} --json")).json();
    let text = run_in(&folder, &command);
    for (index, name) in systems.split(' ').enumerate() {
        let system = &json["systems"][index];
        assert_eq!(system["name"], name);
        let sectors = system["slices"]["sector"].as_array().unwrap();
        assert!(sectors.len() > 1 && sectors.iter().all(|slice| slice["value"].is_string()));
        let errors = sectors
            .iter()
            .map(|slice| slice["counts"]["errors"].as_u64().unwrap());
        assert_eq!(system["totals"]["errors"], errors.sum::<u64>());
        let rate = format!("{:.2}%", system["rate"].as_f64().unwrap() * 100.0);
        assert_eq!(crate::run::ranked(text.text(), name)[0], rate);
    }
    // Eleven calls are too few for an interval, but not for a verdict.
    let changes = json["differences"].as_array().unwrap().iter();
    let is_unanimous = |change: &&serde_json::Value| {
        change["utterances"]["better"] == 11 || change["utterances"]["worse"] == 11
    };
    let unanimous: Vec<_> = changes.filter(is_unanimous).collect();
    assert!(!unanimous.is_empty());
    for change in unanimous {
        assert_eq!(change["overall"]["p_value"], 2.0 / 2048.0);
        assert_ne!(change["overall"]["verdict"], "unclear");
    }
    assert!(text.text().contains("No interval:") && text.text().contains("Conglomerate"));
}

#[test]
fn four_systems_are_compared_by_speaker_with_intervals() {
    let Some(data) = data() else { return };
    let command = "compare ref.txt hyp.b1.txt hyp.s3.txt hyp.s4.txt hyp.s5.txt --preset raw \
                   --speaker-from-id --slice speaker --json";
    let json = run_in(&data.join("biasing"), command).json();
    for index in 0..3 {
        let difference = &json["differences"][index];
        let overall = &difference["overall"]["uncertainty"];
        // LibriSpeech test-clean has 40 speakers, and biasing helps in each published system.
        assert!(overall["by"] == "speaker" && overall["blocks"] == 40);
        assert!(overall["interval"]["high"].as_f64().unwrap() < 0.0);
        let speakers = difference["slices"]["speaker"].as_array().unwrap();
        assert_eq!(speakers.len(), 40);
        for speaker in speakers {
            assert!(speaker["change"]["uncertainty"]["interval"].is_object());
        }
    }
}
