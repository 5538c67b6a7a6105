//! Folders, documents, packed files, id patterns and joined rows.

use crate::cases::gzip;
use crate::run::files;

#[test]
fn gzip_is_unpacked_under_any_name_and_within_a_limit() {
    let folder = files(gzip(b"u1 a b\n"), "u1 a\n");
    assert_eq!(folder.score("").sdin(), [0, 1, 0, 2]);
    let joined = [gzip(b"id,text\n"), gzip(b"u1,a b\n")].concat();
    let folder = folder.with("r.CSV.gz", &joined);
    assert_eq!(
        folder.run("score r.CSV.gz hyp.txt --json").sdin(),
        [0, 1, 0, 2]
    );
    files(&joined[..joined.len() - 4], "")
        .score("")
        .refuses(&["ref.txt as gzip"]);
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(1000);
    files(bomb, "").score("").refuses(&["limit of 256 MiB"]);
}

#[test]
fn the_encoding_of_all_files_garbles_none() {
    let folder = files("u1 café\n", b"u1 caf\xe9\n");
    folder.score("").refuses(&["--hyp-encoding"]);
    folder
        .score("--encoding latin1")
        .refuses(&["ref.txt is UTF-8"]);
}

#[test]
fn a_document_is_one_utterance() {
    let folder = files("a b\nc\n", "a\nb x\n\nd\n");
    folder.score("").refuses(&["--format document"]);
    for format in ["--format document", "--ref-format document"] {
        assert_eq!(folder.score(format).sdin(), [1, 0, 1, 3]);
    }
}

#[test]
fn a_pattern_takes_the_id_from_a_name() {
    let folder = files("a/001.wav a b\na/002.wav c\n", "002 c\n001 a\n")
        .with("r/day1_ref.txt", "a b")
        .with("h/out_day1.txt", "a");
    folder.score("").refuses(&["--id-pattern"]);
    assert_eq!(folder.score("--id-pattern [0-9]+").sdin(), [0, 1, 0, 3]);
    folder
        .score("--id-pattern (0)0")
        .refuses(&["line 1 and line 2"]);
    folder
        .score("--id-pattern wav")
        .refuses(&["hyp.txt, line 1", "no id"]);
    folder
        .score("--id-pattern (")
        .refuses(&["regular expression"]);
    let by_name = r"score r h --json --id-pattern (day\d).*\.txt";
    assert_eq!(folder.run(by_name).sdin(), [0, 1, 0, 2]);
    let folder = folder.with("h/day1_again.txt", "");
    folder
        .run(by_name)
        .refuses(&["out_day1.txt", "day1_again.txt"]);
}

#[test]
fn rows_are_joined_in_the_order_of_their_starts() {
    let table = "id,call,start,lang,text\ns2,c1,10,en,c d\ns1,c1,9.5,en,a b\ns3,c2,0,de,e\n";
    let folder = files(table, "c2 e\nc1 a b c\n");
    let outcome = folder.score("--join-by call --slice lang");
    assert_eq!(outcome.sdin(), [0, 1, 0, 5]);
    assert_eq!(outcome.json()["totals"]["utterances"], 2);
    assert_eq!(outcome.json()["slices"]["lang"][1]["counts"]["errors"], 1);
    folder.score("").refuses(&["--join-by"]);
    folder.score("--join-by session").refuses(&["\"session\""]);
    let both = files("call,ref,hyp\nc1,a b,a\nc1,c,b c\n", "");
    assert_eq!(
        both.run("score ref.txt --json --join-by call").sdin(),
        [0, 0, 0, 3]
    );
}

#[test]
fn a_folder_holds_any_format_and_reads_each_recording_once() {
    let folder = files("", "a x y\nb z\n")
        .with("r/a.txt", "x y")
        .with("r/a.tsv", "id,text\na,not read\n")
        .with("r/b.txt.gz", gzip(b"w"))
        .with("r/speakers.csv", "id,speaker\n")
        .with("shards/0.csv", "id,text\nb,w\n")
        .with("shards/1.csv", "text,id\nx y,a\n")
        .with("words/1.ctm", "a 1 1.0 0.1 y\na 1 0.0 0.1 x\n")
        .with("words/2.ctm", "b 1 0.0 0.1 w\n");
    for reference in ["r", "shards", "words"] {
        let outcome = folder.run(&format!("score {reference} hyp.txt --json"));
        assert_eq!(outcome.sdin(), [1, 0, 0, 3]);
        assert_eq!(outcome.stderr.contains("speakers.csv"), reference == "r");
    }
    let folder = folder.with("named/1.txt", "1 x");
    folder.run("score named named").refuses(&["its own name"]);
    let folder = folder.with("shards/2.csv", "id,text\n\nb,again\n");
    (folder.run("score shards hyp.txt")).refuses(&["0.csv, line 2", "2.csv, line 3"]);
}
