//! `werscore oracle`. tests/oracles/test_lattices.py compares it with Kaldi.

use std::io::Write;

use flate2::write::GzEncoder;

use crate::run::{Folder, Outcome, files, value_of};

const WORDS: &str = "<eps> 0\ncall 1\nmum 2\ndad 3\nnow 4\ntall 5\n<unk> 6\n";
/// Its paths are `call` or `tall`, then `mum` or `dad`.
const COMPACT: &str =
    "u1 \n0\t1\t1\t2.5,40,3_3\n0\t1\t5\n1\t2\t2\t3,-5e+01,\n1\t2\t3\t0,0,7\n2\t3\t0\n3\t0.5,0,\n\n";
const SPELLED: &str = "u1\n0 1 call 1,2,3\n0 1 tall\n1 2 mum\n1 2 dad\n2 3 <eps>\n3\n";

fn folder(references: &str, lattices: impl AsRef<[u8]>) -> Folder {
    files(references, lattices).with("words.txt", WORDS)
}

fn oracle(references: &str, lattices: impl AsRef<[u8]>, options: &str) -> Outcome {
    folder(references, lattices).run(&format!("oracle ref.txt hyp.txt --json {options}"))
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_way_to_write_a_lattice_scores_the_same() {
    let two_labels = "u1\n7 1 9 1 2.5,4\n7 1 9 5\n2 0 0 0 1,1\n1 2 3 2\n1 2 2 3 0,1\n0 0,1\n\n";
    let (first, second) = COMPACT.as_bytes().split_at(9);
    let all = [
        COMPACT.into(),
        SPELLED.into(),
        two_labels.into(),
        format!("\u{feff}\n\n{COMPACT}\n")
            .replace('\n', "\r\n")
            .into(),
        format!("\u{feff}{}", COMPACT.trim_end()).into(),
        [packed(first), packed(second)].concat(),
    ];
    for lattices in all {
        for references in ["u1 call dad now\n", "u1 1 3 4\n"] {
            let outcome = oracle(references, &lattices, "--words words.txt");
            assert_eq!(outcome.sdin(), [0, 1, 0, 3]);
        }
    }
    assert_eq!(oracle("u1 1 3 4\n", COMPACT, "").sdin(), [0, 1, 0, 3]);
    assert_eq!(
        oracle("u1 call dad now\n", SPELLED, "").sdin(),
        [0, 1, 0, 3]
    );
    let piped = folder("u1 1 3 4\n", COMPACT).run("oracle ref.txt - --json");
    assert_eq!(piped.sdin(), [0, 1, 0, 3]);
}

#[test]
fn an_infinite_weight_is_no_arc_and_no_final_state() {
    let lattices = "u1\n0 1 1\n0 2 1 Infinity,Infinity,\n0 2 5\n1 Infinity,Infinity,\n2\n";
    assert_eq!(oracle("u1 1\n", lattices, "").sdin(), [1, 0, 0, 1]);
}

#[test]
fn a_word_that_the_table_lacks_is_an_error_and_ignored_words_leave_both_sides() {
    let outcome = oracle("u1 Call dad ann\n", COMPACT, "--words words.txt");
    assert_eq!(outcome.sdin(), [1, 1, 0, 3]);
    assert_eq!(outcome.json()["unlisted_words"], 2);
    let options = "--words words.txt --ignore tall --ignore ann";
    for lattices in [COMPACT, SPELLED] {
        assert_eq!(
            oracle("u1 dad ann\n", lattices, options).sdin(),
            [0, 0, 0, 1]
        );
    }
    assert_eq!(
        oracle("u1 0 3\n", COMPACT, "--ignore 5 --ignore 0").sdin(),
        [0, 0, 0, 1]
    );
    oracle("u1 3\n", COMPACT, "--ignore tall").refuses(&["tall", "--words"]);
}

#[test]
fn empty_and_missing_lattices_are_counted() {
    let (references, lattices) = ("u1 1 3\nu2 1 2\nu3 4\n", format!("u2 \n\n{COMPACT}"));
    oracle(references, &lattices, "").refuses(&["ref.txt, line 3", "u3", "--missing"]);
    assert_eq!(
        oracle(references, &lattices, "--missing skip").sdin(),
        [0, 2, 0, 4]
    );
    let outcome = folder(references, &lattices).run("oracle ref.txt hyp.txt --missing empty");
    assert_eq!(value_of(outcome.text(), "Oracle WER"), "60.00%");
    assert_eq!(value_of(outcome.text(), "Empty lattices"), "1");
    assert_eq!(value_of(outcome.text(), "Missing, scored as empty"), "1");
    oracle("u2 1\n", &lattices, "").refuses(&["hyp.txt, line 3", "u1"]);
    oracle("u1 1\n", COMPACT.repeat(2), "").refuses(&["line 1", "line 9"]);
    assert_eq!(oracle("u1 call\n", "u1\n\n", "").sdin(), [0, 1, 0, 1]);
}

#[test]
fn numbers_that_could_be_words_or_ids_are_not_guessed() {
    let digits = folder("u1 1 2\n", "u1\n0 1 2\n1 2 3\n2\n");
    let digits = digits.with("words.txt", "<eps> 0\n0 1\n1 2\n2 3\n");
    let run = |options: &str| digits.run(&format!("oracle ref.txt hyp.txt --json {options}"));
    run("--words words.txt").refuses(&["--ref-labels words"]);
    assert_eq!(
        run("--words words.txt --ref-labels words").sdin(),
        [0, 0, 0, 2]
    );
    assert_eq!(
        run("--words words.txt --ref-labels ids").sdin(),
        [0, 1, 1, 2]
    );

    let zero = "u1\n0 1 0\n1\n";
    oracle("u1 0\n", zero, "").refuses(&["ref.txt, line 1", "--labels words"]);
    assert_eq!(
        oracle("u1 0\n", zero, "--labels words --ref-labels words").sdin(),
        [0, 0, 0, 1]
    );
    let mixed = "u1\n0 1 call\n1 2 0\n2\n";
    oracle("u1 call\n", mixed, "").refuses(&["line 3", "--ignore 0"]);
    assert_eq!(
        oracle("u1 call\n", mixed, "--ignore 0").sdin(),
        [0, 0, 0, 1]
    );
    oracle("u1 call\n", COMPACT, "").refuses(&["has words", "have ids", "--words"]);
}

#[test]
fn faults_name_their_place() {
    let cases: [(&str, &[&str]); 8] = [
        (
            "u1\n0 1 1\n1 0 2\n1\n",
            &["line 1, lattice \"u1\"", "cycle"],
        ),
        ("u1\n0 1 1\n1 2 2\n", &["lattice \"u1\"", "ends at state 2"]),
        ("u1\n0 1 1\n1\nu2\n0\n", &["line 4", "blank line"]),
        ("u1 call dad\n", &["line 1", "alone on its line"]),
        ("u1\n0 1 99\n1\n", &["line 2", "\"99\" is not in words.txt"]),
        ("u1\n0 1 1 1,2,\n1 2 3 1,2\n2\n", &["line 3", "cut short"]),
        ("u1\n0 1 call 0.5\n1\n", &["line 2", "two commas"]),
        ("u1\n0 1 1\n1 call\n", &["line 3", "expected a weight"]),
    ];
    for (lattices, parts) in cases {
        oracle("u1 call\n", lattices, "--words words.txt").refuses(parts);
    }
    let binary = packed(b"u1 \xd6\xfd\xb2\x7e\x06\0\0\0vector");
    oracle("u1 1\n", binary, "").refuses(&["'hyp.txt' | lattice-copy ark:- ark,t:"]);
    oracle("u1 1\n", &packed(COMPACT.as_bytes())[..30], "").refuses(&["cannot read hyp.txt"]);
    oracle("u1 1\n", COMPACT, "--convention sclite").refuses(&["standard or kaldi"]);
}

#[test]
fn lattices_of_any_size_cross_chunks_on_any_number_of_threads() {
    let lengths = (0..3000).map(|at| if at % 1000 == 7 { 50_000 } else { 1 + at % 40 });
    let (mut references, mut lattices) = (String::new(), String::new());
    for (at, length) in lengths.clone().enumerate() {
        references += &format!("u{at} 1\n");
        lattices += &format!("u{at}\n");
        lattices.extend((0..length).map(|state| format!("{state} {} 1 1,2,3_4\n", state + 1)));
        lattices += &format!("{length}\n\n");
    }
    let inserted = lengths.sum::<u64>() - 3000;
    let line = format!("line {}:", lattices.lines().count() + 2);
    for threads in ["--threads 1", "--threads 4"] {
        assert_eq!(
            oracle(&references, &lattices, threads).sdin(),
            [0, 0, inserted, 3000]
        );
        let broken = format!("{lattices}x\n0 1 call\n\n{lattices}y\n?\n");
        oracle(&references, broken, threads).refuses(&[&line, "--labels words"]);
    }
}
