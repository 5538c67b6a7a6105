//! `compute-wer`, against worked cases and against Kaldi's own program.

use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::real_data::data;
use crate::run::{Folder, Outcome, files};

const BOTH: &str = "ark:ref.txt ark:hyp.txt";

fn kaldi() -> Option<PathBuf> {
    Some(crate::skips::folder_from("KALDI_ROOT")?.join("bin/compute-wer"))
}

fn ours(folder: &Folder, arguments: &str) -> Outcome {
    folder.run(&format!("compute-wer {arguments}"))
}

fn run_program(program: &Path, folder: &Folder, arguments: &str) -> std::process::Output {
    let mut command = Command::new(program);
    command.current_dir(&folder.0);
    command.stdin(std::fs::File::open(folder.0.path().join("hyp.txt")).unwrap());
    command.args(arguments.split_whitespace()).output().unwrap()
}

#[track_caller]
fn assert_same(kaldi: &Path, folder: &Folder, arguments: &str) {
    let (theirs, ours) = (
        run_program(kaldi, folder, arguments),
        ours(folder, arguments),
    );
    assert_eq!(
        (ours.code, &*ours.stdout),
        (
            theirs.status.code(),
            str::from_utf8(&theirs.stdout).unwrap()
        ),
        "{arguments}: {}",
        ours.stderr
    );
}

#[track_caller]
fn assert_same_in_each_mode(kaldi: &Path, folder: &Folder) {
    for mode in ["strict", "present", "all"] {
        assert_same(kaldi, folder, &format!("--mode={mode} {BOTH}"));
    }
}

#[track_caller]
fn assert_fatal(outcome: Outcome, part: &str) {
    assert_eq!((outcome.code, &*outcome.stdout), (Some(255), ""));
    assert!(outcome.stderr.contains(part), "no {part:?} in {outcome:?}");
}

#[test]
fn modes_decide_what_becomes_of_a_reference_with_no_hypothesis() {
    let folder = files("a x y\nb z\nc p q\n", "c p q r\nd stray\na x w\n");
    assert_fatal(ours(&folder, BOTH), "ref.txt, line 2: id \"b\" is not in");
    let present = ours(&folder, "--text --mode=present ark:ref.txt ark,p:-");
    assert_eq!(
        present.text(),
        "%WER 50.00 [ 2 / 4, 1 ins, 0 del, 1 sub ] [PARTIAL]\n%SER 100.00 [ 2 / 2 ]\n\
         Scored 2 sentences, 1 not present in hyp.\n"
    );
    assert!(present.stderr.contains("ignored 1 of the 3 hypotheses"));
    assert!(!present.stderr.contains("WER"));
    assert_eq!(
        ours(&folder, &format!("--mode=all {BOTH}")).text(),
        "%WER 60.00 [ 3 / 5, 1 ins, 1 del, 1 sub ] [PARTIAL]\n%SER 100.00 [ 3 / 3 ]\n\
         Scored 3 sentences, 1 not present in hyp.\n"
    );
}

#[test]
fn what_kaldi_would_lose_is_scored() {
    let clean = ours(&files("a x\nb\n", "a x\nb y\n"), BOTH);
    assert!(clean.text().starts_with("%WER 100.00 [ 1 / 1, 1 ins"));
    for reference in ["a x\nb", "a x\r\nb\r\n", "\u{feff}a x\nb\n", "a\x0bx\nb\n"] {
        let folder = files(reference, "b y\na x\n");
        let outcome = ours(&folder, "--print-args=false ark:ref.txt ark,s,cs:hyp.txt");
        assert_eq!((outcome.text(), &*outcome.stderr), (clean.text(), ""));
    }
}

#[test]
fn what_cannot_be_scored_is_refused_with_its_cause() {
    let folder = files("a x\n", "a x\n")
        .with("twice", "a x\nb y\na z\n")
        .with("wide", b"\xff\xfea\0 \0x\0");
    for (arguments, cause) in [
        ("ark:twice ark:-", "line 3: id \"a\" is also in line 1"),
        ("ark:- ark:twice", "line 3: id \"a\" is also in line 1"),
        ("ark:wide ark:-", "UTF-16"),
        ("ark:ref.txt ark:true|", "commands are not run"),
        ("ark:ref.txt scp:hyp.txt", "script files"),
        ("ark:ref.txt ark:hyp.txt:2", "byte offset"),
        ("ref.txt hyp.txt", "write a file as ark:ref.txt"),
        ("ark:- ark:-", "only one"),
    ] {
        assert_fatal(ours(&folder, arguments), cause);
    }
}

#[cfg(unix)]
#[test]
fn a_link_named_compute_wer_is_that_command() {
    let folder = files("a x y\n", "a x\n");
    let link = folder.0.path().join("compute-wer");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_werscore"), &link).unwrap();
    let output = run_program(&link, &folder, BOTH);
    assert!(
        output
            .stdout
            .starts_with(b"%WER 50.00 [ 1 / 2, 0 ins, 1 del")
    );
}

#[test]
fn arguments_are_read_as_kaldi_reads_them() {
    let Some(kaldi) = kaldi() else { return };
    let folder = files("a x y\nb z\n", "a x\n")
        .with("good", "# scoring\n\n--mode=all  # or present\n--text\n")
        .with("bad", "mode=all\n");
    for options in [
        "--mode=bad",
        "--mode=bad --mode=all",
        "--mode",
        "--mode all",
        "--MODE=all --Print_Args=F --",
        "--mode=all --text=T --text=0 --verbose=2",
        "--mode=all --text=",
        "--mode=all --text=maybe",
        "--mode=all --verbose=x",
        "--mode=all --unknown",
        "--config=good",
        "--mode=present --config=good",
        "--config=bad",
        "--config=absent",
        "--help",
        "--help=false",
        "-h",
        "-- --mode=all",
    ] {
        assert_same(&kaldi, &folder, &format!("{options} {BOTH}"));
    }
    for rest in [
        "",
        "ark:ref.txt",
        "ark:ref.txt -- ark:hyp.txt",
        "ark:ref.txt ark:hyp.txt --text",
        "ark:ref.txt ark:hyp.txt --help",
        "t,ark:ref.txt ark,p,o,s,cs:-",
        "ark:ref.txt ark:",
        "ark:ref.txt ark,:hyp.txt",
        "ark:ref.txt ark,x:hyp.txt",
        "ark:ref.txt ark,p:absent",
        "ark:ref.txt hyp.txt",
    ] {
        assert_same(&kaldi, &folder, &format!("--mode=all {rest}"));
    }
}

#[test]
fn edge_cases_print_what_kaldi_prints() {
    let Some(kaldi) = kaldi() else { return };
    let cases: [[&[u8]; 2]; 7] = [
        [b"", b""],
        [b"a\n", b"a x\n"],
        [b"a\n", b"a\n"],
        [b"a x\n", b""],
        [b"a\tx\r\n\n b y", b"b  Y \n\na x"],
        [b"\xe9 \xff\n", b"\xe9 \xfe\n"],
        [b"a { x / y } (z) <unk>\n", b"a x z\n"],
    ];
    for [reference, hypothesis] in cases {
        assert_same_in_each_mode(&kaldi, &files(reference, hypothesis));
    }
    // Rates that lie on or beside a half of the last digit.
    for (errors, words) in [(1, 32), (3, 32), (1, 4000), (3, 4000), (7, 4000), (9, 4000)] {
        let line = |length| format!("a{}\n", " x".repeat(length));
        assert_same(&kaldi, &files(line(words), line(words - errors)), BOTH);
    }
}

#[test]
fn any_bytes_are_split_and_compared_as_kaldi_does() {
    let Some(kaldi) = kaldi() else { return };
    let mut random = StdRng::seed_from_u64(1);
    let ascii = (0..128)
        .filter(|&byte| byte != b'\n')
        .map(|byte| vec![byte]);
    let mut pieces: Vec<Vec<u8>> = ascii.collect();
    pieces.extend([" a ", " b ", " A "].repeat(60).into_iter().map(Vec::from));
    pieces.extend(["\u{a0}", "\u{85}", "\u{3000}", "\u{feff}", "é"].map(Vec::from));
    pieces.extend([vec![0x85], vec![0xa0], vec![0xff]]);
    let mut archive = || {
        let mut lines = Vec::new();
        for id in 0..8000 {
            let mut line = format!("u{id} ").into_bytes();
            for _ in 0..random.random_range(0..16) {
                line.extend(pieces.choose(&mut random).unwrap());
            }
            line.push(b'\n');
            lines.push(line);
        }
        lines.shuffle(&mut random);
        lines[100..].concat()
    };
    assert_same_in_each_mode(&kaldi, &files(archive(), archive()));
}

#[test]
fn librispeech_prints_what_kaldi_prints() {
    let (Some(kaldi), Some(data)) = (kaldi(), data()) else {
        return;
    };
    for set in ["dev_clean", "dev_other", "test_clean"] {
        let read = |name| std::fs::read_to_string(data.join("librispeech").join(set).join(name));
        let (reference, hypothesis) = (read("ref.txt").unwrap(), read("hyp.txt").unwrap());
        assert_same_in_each_mode(&kaldi, &files(&reference, &hypothesis));
        let some: String = hypothesis.split_inclusive('\n').rev().step_by(3).collect();
        assert_same_in_each_mode(&kaldi, &files(&reference, some));
    }
}
