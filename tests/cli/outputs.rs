//! The files that the command writes.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;

use crate::run::{Outcome, files};

#[test]
fn utterances_are_listed_in_each_layout() {
    let folder = files("u1 Yes, \"sir\"\nu2\n", "u1 yes\nu2 oh\n").with("s", "u1 ann\nu2 bob\n");
    let written = |name| {
        folder
            .score(&format!("--utt2spk s --utterances {name}"))
            .text();
        folder.read(name)
    };
    let csv = written("u.csv");
    let rows: Vec<_> = csv.lines().skip(1).collect();
    assert_eq!(
        rows,
        [
            r#""u1","ann",2,1,0,1,0,1,0.5,"Yes, ""sir""","yes""#,
            r#""u2","bob",0,0,0,0,1,1,"","","oh""#
        ]
    );
    let tsv = written("u.TSV");
    assert!(tsv.starts_with("id\tspeaker\treference_length\thits\tsubstitutions\tdeletions\t"));
    assert!(tsv.ends_with("u2\tbob\t0\t0\t0\t0\t1\t1\t\t\toh\n"));
    let first: Value = serde_json::from_str(written("u.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(first["fields"]["speaker"], "ann");
    assert_eq!(first["counts"]["deletions"], 1);
    assert_eq!(first["reference"], "Yes, \"sir\"");
    folder.score("--utterances u.xlsx").refuses(&[".csv"]);

    folder
        .run("compare ref.txt hyp.txt ref.txt --utterances both.tsv")
        .text();
    let both = folder.read("both.tsv");
    let keys: Vec<_> = both.lines().map(|line| &line[..6]).collect();
    assert_eq!(keys, ["system", "hyp\tu1", "hyp\tu2", "ref\tu1", "ref\tu2"]);
}

#[test]
fn formulas_stay_text() {
    let folder = files("@u1 =SUM(A1)\nu2 -4\n", "@u1 +1+2\nu2 -a\n");
    folder.score("--utterances u.csv").text();
    let csv = folder.read("u.csv");
    for cells in [r#""'@u1","#, r#","'=SUM(A1)","'+1+2""#, r#",-4,"'-a""#] {
        assert!(csv.contains(cells), "no {cells} in {csv}");
    }
}

#[test]
fn no_name_of_an_input_is_written_to() {
    let folder = files("a", "b").with("c.json", "{}").with("k.txt", "a");
    let path = |name| folder.0.path().join(name);
    symlink("ref.txt", path("soft")).unwrap();
    symlink(".", path("here")).unwrap();
    fs::hard_link(path("hyp.txt"), path("hard")).unwrap();
    for name in [
        "ref.txt",
        "./hyp.txt",
        "soft",
        "hard",
        "here/ref.txt",
        "c.json",
        "k.txt",
    ] {
        for option in ["--report", "--html", "--utterances"] {
            let options = format!("--config c.json --keywords k.txt {option} {name}");
            folder.score(&options).refuses(&[name, "the input"]);
        }
    }
    folder
        .run("score ref.txt - --report hyp.txt")
        .refuses(&["the input"]);
    folder
        .run("compare ref.txt hyp.txt k.txt --html k.txt")
        .refuses(&["the input"]);
    folder
        .run("score here here --report new.txt")
        .refuses(&["in the input"]);
    folder
        .score("--baseline c.json --report c.json")
        .refuses(&["the input"]);
    assert_eq!([folder.read("ref.txt"), folder.read("hyp.txt")], ["a", "b"]);
}

#[test]
fn a_transcript_linked_from_deep_in_a_folder_is_an_input() {
    let folder = files("a", "b");
    let deep = folder.0.path().join("set/day1");
    fs::create_dir_all(&deep).unwrap();
    symlink("../../ref.txt", deep.join("call.txt")).unwrap();
    folder
        .run("score set set --report ref.txt")
        .refuses(&["the input set"]);
    folder.run("score set set --report r.json").text();
}

#[test]
fn outputs_never_share_a_file() {
    let folder = files("a", "b");
    symlink("out", folder.0.path().join("dangling")).unwrap();
    for other in ["out", "./out", "dangling"] {
        folder
            .score(&format!("--report out --html {other}"))
            .refuses(&["same file"]);
    }
    let redirected = fs::File::create(folder.0.path().join("out")).unwrap();
    let mut command = folder.command("score ref.txt hyp.txt --report out");
    Outcome::of(command.stdout(redirected)).refuses(&["standard output"]);
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = files("a", "b").with("r.json", "old");
    let path = |name| folder.0.path().join(name);
    fs::set_permissions(path("r.json"), Permissions::from_mode(0o600)).unwrap();
    symlink("r.json", path("latest")).unwrap();
    folder
        .score("--report latest --html /dev/full")
        .refuses(&["/dev/full"]);
    folder
        .score("--report latest --html absent/p.html")
        .refuses(&["absent/p.html"]);
    assert_eq!(folder.read("r.json"), "old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);

    let reader = fs::File::open(path("r.json")).unwrap();
    let outcome = folder.score("--report latest");
    assert_eq!(folder.read("r.json"), outcome.text());
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert!(path("latest").is_symlink());
    assert_eq!(
        fs::metadata(path("r.json")).unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn a_signal_leaves_no_file_behind() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let lines = "a private transcript\n".repeat(20_000);
    let folder = files(&lines, &lines).with("r.json", "old");
    for signal in ["INT", "TERM", "HUP", "KILL"] {
        // The page is written last, and is more than a pipe holds. So the command waits here with
        // the other two outputs written.
        let outputs = "--report r.json --utterances u.csv --html /dev/stdout";
        let mut command =
            folder.command(&format!("score ref.txt hyp.txt --format lines {outputs}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut page = child.stdout.take().unwrap();
        page.read_exact(&mut [0]).unwrap();
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        // Ends the command even where it inherits an ignored signal, as under nohup.
        drop(page);
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3, "{signal}");
        assert_eq!(folder.read("r.json"), "old");
    }
}
