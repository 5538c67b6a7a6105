//! `compare`.

use crate::analysis::speakers;
use crate::run::{cells, files, ranked};

#[test]
fn each_system_is_set_against_the_first() {
    let folder = speakers(40);
    let folder = folder
        .with_copy("hyp.txt", "same.txt")
        .with_copy("ref.txt", "perfect.txt");
    let command = "compare ref.txt hyp.txt perfect.txt same.txt --utt2spk utt2spk";
    let outcome = folder.run(command);
    let perfect = ranked(outcome.text(), "perfect");
    // With no error or change in 160 utterances, an end lies 1.96² / 160 away.
    assert_eq!(perfect[..3], ["0.00%", "0.00 to 2.40%", "-12.50"]);
    assert_eq!(perfect[5], "better");
    let same = ranked(outcome.text(), "same");
    assert_eq!(same[2..], ["+0.00", "-2.40 to +2.40", "1.000", "unclear"]);
    assert_eq!(cells(outcome.text(), "Words better"), ["1", "d (80 > 0)"]);
    assert!(outcome.text().contains("by speaker (40 blocks)"));

    let json = folder.run(&format!("{command} --json")).json();
    assert_eq!(json["differences"][0]["overall"]["difference"], -0.125);
    assert_eq!(json["differences"][0]["utterances"]["better"], 80);
    let mut first = json["systems"][0].clone();
    let own = ["name", "rank", "tier"].map(|key| first.as_object_mut().unwrap().remove(key));
    assert_eq!(own, [Some("hyp".into()), Some(2.into()), Some(2.into())]);
    assert_eq!(first, folder.score("--utt2spk utt2spk").json());
    let reversed = folder.run("compare ref.txt perfect.txt hyp.txt");
    assert_eq!(ranked(reversed.text(), "hyp")[5], "worse");
}

#[test]
fn many_systems_and_slices_fold_into_narrow_tables() {
    let names: Vec<_> = (10..16).map(|number| format!("system-{number}")).collect();
    let folder = names.iter().fold(speakers(40), |folder, name| {
        folder.with_copy("hyp.txt", name)
    });
    let all = names.join(" ");
    let outcome = folder.run(&format!(
        "compare ref.txt {all} --utt2spk utt2spk --slice speaker"
    ));
    let rows = || {
        outcome
            .text()
            .lines()
            .filter(|line| line.starts_with("system-12 "))
    };
    assert!(rows().all(|line| line.len() <= 120));
    assert_eq!(rows().flat_map(|line| line.matches("25.00%")).count(), 20);
}

#[test]
fn systems_must_cover_the_same_utterances() {
    let folder = files("u1 a\nu2 b\n", "u1 a\nu2 b\n").with("part.txt", "u1 a\n");
    let compare = |rest| folder.run(&format!("compare {rest}"));
    compare("ref.txt hyp.txt part.txt").refuses(&["u2", "part.txt"]);
    let common = compare("ref.txt hyp.txt part.txt --missing skip --json").json();
    for system in common["systems"].as_array().unwrap() {
        assert_eq!(system["rows"]["scored"], 1);
        assert_eq!(system["unpaired"]["skipped_references"], 1);
    }
    compare("ref.txt hyp.txt").refuses(&["HYP"]);
    assert!(compare("- hyp.txt ref.txt").text().contains("2 utterances"));
    let as_empty = compare("ref.txt - part.txt --missing empty");
    assert!(as_empty.text().contains("Missing, scored as empty"));
}

#[test]
fn each_system_has_its_own_processing_time() {
    let manifest =
        |seconds| format!("id,text,pred_text,duration,decode_time\nu1,a,a,8,{seconds}\n");
    let folder = files(manifest(2), manifest(4)).with("untimed.txt", "u1 a\n");
    let json = folder
        .run("compare ref.txt ref.txt hyp.txt untimed.txt --json")
        .json();
    let factors = [0, 1, 2].map(|at| json["systems"][at]["timing"]["real_time_factor"].as_f64());
    assert_eq!(factors, [Some(0.25), Some(0.5), None]);
}

#[test]
fn slice_values_that_only_a_later_system_has_are_shown() {
    let folder = files(
        "u1 a\nu2 b\n",
        "id,hyp,detected\nu1,a,english\nu2,b,english\n",
    )
    .with("new.csv", "id,hyp,detected\nu1,a,english\nu2,x,welsh\n");
    let outcome = folder.run("compare ref.txt hyp.txt new.csv --slice detected");
    assert_eq!(cells(outcome.text(), "welsh"), ["100.00%"]);
    assert_eq!(cells(outcome.text(), "  utterances"), ["2", "1"]);
}

#[test]
fn systems_may_be_columns_of_one_table() {
    let table = "id,reference,old,new\nu1,a b c,a x,a b\nu2,d,d,d\n";
    let folder = files("", "").with("all.csv", table);
    let json = folder
        .run("compare all.csv --system old --system new --json")
        .json();
    for (index, (name, errors)) in [("old", 2), ("new", 1)].into_iter().enumerate() {
        assert_eq!(json["systems"][index]["name"], name);
        assert_eq!(json["systems"][index]["totals"]["errors"], errors);
    }
    folder
        .run("compare all.csv --system old")
        .refuses(&["two columns"]);
    folder
        .run("compare all.csv --system old --system absent")
        .refuses(&["no column \"absent\""]);
}

#[test]
fn a_few_blocks_get_a_verdict_without_an_interval() {
    // Every other speaker improves, so p is 2 over 2 to the power of half the speakers.
    for (count, options, p, verdict) in [
        (8, "", "0.125", "unclear"),
        (12, "", "0.031", "better"),
        (12, "--confidence 99%", "0.031", "unclear"),
    ] {
        let folder = speakers(count).with_copy("ref.txt", "perfect.txt");
        let command = format!("compare ref.txt hyp.txt perfect.txt --utt2spk utt2spk {options}");
        let outcome = folder.run(&command);
        assert_eq!(
            ranked(outcome.text(), "perfect"),
            ["0.00%", "-12.50", p, verdict]
        );
    }
}

#[test]
fn slices_that_differ_between_systems_go_by_their_values() {
    let folder = files("u1 { a / a b c } \n", "u1 a b c\n").with("short.txt", "u1 a\n");
    let outcome = folder.run("compare ref.txt hyp.txt short.txt --alternatives --slice length");
    let rows = outcome
        .text()
        .lines()
        .filter(|line| line.get(1..2) == Some("-"));
    let rows: Vec<_> = rows.map(|row| (&row[..3], row.len())).collect();
    // The second system's rate stands further right.
    assert!(
        matches!(rows[..], [("1-2", second), ("3-5", first)] if second > first),
        "{outcome:?}"
    );
}

#[test]
fn tables_that_each_have_both_texts_are_all_systems() {
    let folder = files("", "")
        .with("a.csv", "id,reference,hypothesis\nu1,a b,a b\nu2,c,c\n")
        .with("b.csv", "id,reference,hypothesis\nu2,c,x\nu1,a b,a b\n")
        .with("c.csv", "id,text,pred_text\nu1,a b,\nu2,c,c\n")
        .with("d.csv", "id,text\nu1,a\nu2,\n");
    let errors = |files: &str| {
        let report = folder.run(&format!("compare {files} --json")).json();
        let systems = report["systems"].as_array().unwrap().iter();
        let each =
            systems.map(|system| format!("{}{}", system["name"], system["totals"]["errors"]));
        each.collect::<String>().replace('"', "")
    };
    assert_eq!(errors("a.csv b.csv c.csv"), "a0b1c2");
    assert_eq!(errors("a.csv b.csv"), "a0b1");
    assert_eq!(errors("a.csv b.csv d.csv"), "b1d2");
    let mixed = folder.run("compare a.csv b.csv d.csv");
    assert!(mixed.stderr.contains("a.csv is only the reference"));
}
