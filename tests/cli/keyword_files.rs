//! Keywords and weights as JSON.

use std::collections::HashMap;

use serde_json::json;

use crate::real_data::data;
use crate::run::{Outcome, files};

fn score(option: &str, list: &str) -> Outcome {
    let folder = files(
        "u1 he calmed new york\nu2 so new\n",
        "u1 he combed new york\nu2 so new\n",
    );
    folder
        .with("k.txt", list)
        .score(&format!("--{option} k.txt"))
}

#[track_caller]
fn assert_finds_one_of_two(outcome: Outcome) {
    let list = &outcome.json()["keywords"]["k"];
    assert_eq!([&list["correct"], &list["in_reference"]], [1, 2]);
}

#[test]
fn one_list_for_all_utterances() {
    for list in [
        r#"["calmed", "new york"]"#,
        "[\n  \"calmed\",\n  \"new york\"\n]\n",
        "[\"calmed\"]\n[\"new york\"]\n",
        r#"{"keywords": ["calmed", "new york"]}"#,
    ] {
        assert_finds_one_of_two(score("keywords", list));
    }
    score("keywords", "u1 [\"calmed\"]\n").refuses(&["--utterance-keywords"]);
    score("keywords", "['calmed']").refuses(&["k.txt, line 1"]);
    score("keywords", "[]").refuses(&["no keywords"]);
}

#[test]
fn a_list_for_each_utterance() {
    for list in [
        "u1 [\"calmed\", \"new york\"]\nu2 []\n",
        "u1\the calmed new york\t[\"calmed\", \"new york\"]\t[\"he\"]\nu2\tso new\t[]\t[\"so\"]\n",
        r#"{"u1": ["calmed", "new york"], "u2": []}"#,
        r#"[{"id": "u1", "rare": ["calmed", "new york"]}]"#,
        r#"{"id": "u1", "keywords": ["calmed", "new york"], "distractors": ["he"]}"#,
    ] {
        assert_finds_one_of_two(score("utterance-keywords", list));
    }
    score("utterance-keywords", "u2 []\nu1 ['calmed']\n").refuses(&["line 2", "double quotes"]);
}

#[test]
fn weights_may_be_an_object() {
    // One error of weight 5, among five words of weight 1 and itself.
    assert_eq!(
        score("weights", r#"{"calmed": 5}"#).json()["weighted_error_rate"],
        0.5
    );
}

#[test]
fn a_keyword_that_normalises_to_nothing_is_reported() {
    for (option, list) in [
        ("keywords", "calmed\n[noise]\n?\n"),
        ("utterance-keywords", "u1 calmed [noise] ?\nu2 ?\n"),
        ("weights", "[noise] 2\n? 2\n"),
    ] {
        assert_eq!(
            score(option, list).json()["emptied_keywords"],
            json!(["?", "[noise]"])
        );
    }
    let folder = files("u1 a", "u1 a").with("k.txt", "[noise]");
    let outcome = folder.run("score ref.txt hyp.txt --keywords k.txt");
    assert!(
        outcome
            .text()
            .contains("normalise to nothing, so never match: [noise]")
    );
}

#[test]
fn the_biasing_data_as_published_gives_the_published_rate() {
    let Some(data) = data() else { return };
    let read = |name| std::fs::read_to_string(data.join("biasing").join(name)).unwrap();
    let (reference, rare) = (read("ref.txt"), read("rare_words.txt"));
    let texts: HashMap<_, _> = reference
        .lines()
        .filter_map(|line| line.split_once(' '))
        .collect();
    let (mut short, mut published) = (String::new(), String::new());
    for line in rare.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, list) = (words[0], json!(words[1..]));
        short += &format!("{id} {list}\n");
        published += &format!("{id}\t{}\t{list}\t[\"the\"]\n", texts[id]);
    }
    let folder = files(&reference, read("hyp.b1.txt"))
        .with("short.txt", short)
        .with("published.tsv", published);
    let report = folder
        .score("--preset raw --utterance-keywords short.txt --utterance-keywords published.tsv")
        .json();
    let line = read("published.b1.txt").lines().last().unwrap().to_owned();
    let expected: f64 = line.split(['=', ',']).nth(1).unwrap().parse().unwrap();
    for list in ["short", "published"] {
        let rate = report["keywords"][list]["biased"]["error_rate"]
            .as_f64()
            .unwrap();
        assert!((rate * 100.0 - expected).abs() < 1e-9, "{list}: {rate}");
    }
}
