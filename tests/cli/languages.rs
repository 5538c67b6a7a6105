//! `--lang-column`: each row under the rules of its own language.

use serde_json::{Value, json};

use crate::run::{Folder, cells, files};

/// Under its own language each row has one error. Under any other, `2` or `氣` is one more.
const TABLE: &str = "id,lang,tenant,reference,hypothesis\n\
                     a,EN,x,room 2 now,room two cow\n\
                     b, de ,x,zimmer 2 frei,zimmer zwei drei\n\
                     c,zh,y,天氣很好,天气很早\n\
                     d,en,y,2 cats,two hats\n";
const SPOKEN: &str = "t.csv --preset spoken --lang-column lang";

fn table(text: &str) -> Folder {
    files("", "").with("t.csv", text)
}

fn each(list: &Value, pointer: &str) -> Value {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item.pointer(pointer).cloned()).collect()
}

#[test]
fn each_language_has_its_rules_and_its_metric() {
    let folder = table(TABLE);
    let outcome = folder.run(&format!(
        "score {SPOKEN} --json --slice lang --class numbers"
    ));
    assert_eq!(outcome.sdin(), [4, 0, 0, 12]);
    let report = outcome.json();
    let (languages, tags) = (&report["languages"], json!(["de", "en", "zh"]));
    assert_eq!(each(languages, "/lang"), tags);
    assert_eq!(each(languages, "/metric"), json!(["WER", "WER", "CER"]));
    assert_eq!(each(&report["slices"]["lang"], "/value"), tags);
    assert_eq!(report["keywords"]["numbers"]["in_reference"], 3);

    let summary = folder.run(&format!("score {SPOKEN} --slice tenant"));
    assert_eq!(
        cells(summary.text(), "en"),
        ["2", "5", "2", "WER", "40.00%"]
    );
    assert_eq!(
        cells(summary.text(), "zh"),
        ["1", "4", "1", "CER", "25.00%"]
    );
    assert_eq!(cells(summary.text(), "x"), ["2", "6", "2", "WER", "33.33%"]);
}

#[test]
fn every_output_agrees() {
    let folder = table(TABLE);
    let outputs = "--json --explain --utterances u.jsonl --html p.html";
    let report = folder.run(&format!("score {SPOKEN} {outputs}")).json();
    let steps = report["explain"].as_array().unwrap();
    let step = |name| steps.iter().find(|row| row["step"] == name).unwrap();
    assert_eq!(step("script")["forgiven"], 1);
    assert_eq!(step("numbers")["forgiven"], 3);
    assert_eq!(steps.last().unwrap()["errors"], 4);

    let records = folder.read("u.jsonl");
    let records = records.lines().map(|line| line.parse::<Value>().unwrap());
    let one_each = json!([1, 1, 1, 1]);
    assert_eq!(each(&records.collect(), "/counts/errors"), one_each);
    let aligned = folder.run(&format!("align {SPOKEN} --json")).json();
    assert_eq!(each(&aligned["alignments"], "/counts/errors"), one_each);
    // The page has each row's N, S, D and I.
    assert_eq!(folder.read("p.html").matches("\",3,1,0,0]").count(), 2);

    let compared = folder.run(&format!("compare t.csv {SPOKEN} --json")).json();
    assert_eq!(each(&compared["systems"], "/totals/errors"), json!([4, 4]));
}

#[test]
fn rules_that_need_a_language_take_the_rows() {
    let folder = table(TABLE);
    let score = |options| folder.run(&format!("score t.csv --lang-column lang --json {options}"));
    assert_eq!(score("").sdin(), [8, 0, 0, 12]);
    assert_eq!(score("--script unify").sdin(), [7, 0, 0, 12]);
    let folder = folder.with("k.txt", "2\n").with("w.txt", "cats 2\n");
    for options in ["--class numbers", "--preset spoken"] {
        let lists = "--keywords k.txt --weights w.txt";
        let outcome = folder.run(&format!(
            "score t.csv --lang-column lang --json {lists} {options}"
        ));
        assert_eq!(outcome.json()["keywords"]["k"]["in_reference"], 3);
    }
}

#[test]
fn languages_may_come_from_metadata_and_an_empty_one_is_the_configs() {
    let folder =
        files("u1 2\nu2 2\n", "u1 zwei\nu2 two\n").with("m.csv", "id,Locale\nu1,de_AT\nu2,\n");
    let options = "--format kaldi --preset spoken --metadata m.csv --lang-column locale";
    let outcome = folder.score(&format!("{options} --lang en"));
    assert_eq!(outcome.sdin(), [0, 0, 0, 2]);
    let tags = each(&outcome.json()["languages"], "/lang");
    assert_eq!(tags, json!(["de-at", "en"]));
    let outcome = folder.score(options);
    outcome.refuses(&["ref.txt, line 2", "id \"u2\"", "no lang"]);
    let direct = folder.run("normalize --preset spoken --lang mul");
    direct.refuses(&["no lang"]);
}

#[test]
fn a_bad_tag_or_column_is_named() {
    let folder = table(&TABLE.replace("c,zh", "c,chinese"));
    let outcome = folder.run(&format!("score {SPOKEN}"));
    outcome.refuses(&["t.csv, line 4", "id \"c\"", "\"chinese\""]);
    let outcome = folder.run("score t.csv --lang-column tongue");
    outcome.refuses(&["no field \"tongue\"", "lang, tenant"]);
}
