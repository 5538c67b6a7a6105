//! Where `sclite` differs from NIST's on purpose. tests/oracles compares the rest with it.

use crate::run::{Folder, Outcome, files};

const TRN: &str = "sclite -r ref.txt -h hyp.txt -i rm";
const STM: &str = "sclite -r ref.txt stm -h hyp.txt ctm";

/// Sentences, words, hits, substitutions, deletions and insertions.
#[track_caller]
fn totals(folder: &Folder, command: &str) -> Vec<u32> {
    let outcome = folder.run(&format!("{command} -o rsum stdout"));
    let row = outcome.text().lines().find(|line| line.contains("| Sum"));
    let cells = row.unwrap().split([' ', '|']);
    cells.filter_map(|cell| cell.parse().ok()).take(6).collect()
}

#[track_caller]
fn assert_stops(outcome: Outcome, cause: &str) {
    assert_eq!(
        (outcome.code, &*outcome.stdout),
        (Some(1), ""),
        "{outcome:?}"
    );
    assert!(outcome.stderr.contains(cause), "{outcome:?}");
}

#[test]
fn files_as_editors_save_them_score_like_clean_ones() {
    for reference in [
        "a b (s-1)\nc (s-2)",
        "a b (s-1)\r\nc (s-2)\r\n",
        "a b (s-1)\rc (s-2)\r",
        "\u{feff}a\tb  (s-1) \n\n;; note\n** note\nc(S-2)\n",
        "c (s-2)\na b (s-1)\nc (s-2)\n",
    ] {
        let folder = files(reference, "a x (s-1)\nc d (s-2)");
        assert_eq!(totals(&folder, TRN), [2, 3, 2, 1, 0, 1], "{reference:?}");
    }
}

#[test]
fn trn_text_is_never_lost_or_doubled() {
    let one = "a (s-1)\n";
    for (reference, hypothesis, cause) in [
        (
            "a (s-1)\nb (s-2)\n",
            one,
            "ref.txt, line 2: the id \"s-2\" is not in hyp.txt",
        ),
        (
            one,
            "a (s-1)\nb (s-2)\n",
            "hyp.txt, line 2: the id \"s-2\" is not in ref.txt",
        ),
        (
            one,
            "a (s-1)\na (s-1)\n",
            "hyp.txt, line 2: the id \"s-1\" is on line 1 too",
        ),
        (
            "a b (s-1)\na (s-1)\n",
            one,
            "ref.txt, line 2: the id \"s-1\" is on line 1 too",
        ),
        (
            "\n{ a / b (s-1)\n",
            one,
            "ref.txt, line 2: a { is not closed",
        ),
        (one, "a { } (s-1)\n", "hyp.txt, line 1: braces hold no word"),
        (
            "a (s-1) b\n",
            one,
            "ref.txt, line 1: a trn line must end with its id",
        ),
        ("a\0 (s-1)\n", one, "ref.txt, line 1: a NUL byte"),
        ("", "", "no utterance"),
    ] {
        assert_stops(
            files(reference, hypothesis).run(&format!("{TRN} -f 0")),
            cause,
        );
    }
}

#[test]
fn broken_stm_and_ctm_lines_are_named() {
    let (stm, ctm) = ("f 1 s 0 1 a\n", "f 1 0 1 a\n");
    for (reference, hypothesis, cause) in [
        ("f 1 s 0\n", ctm, "ref.txt, line 1: an stm line needs"),
        ("f 1 s 0 1,5 a\n", ctm, "the end \"1,5\" is not a number"),
        (stm, "f 1 0 1\n", "hyp.txt, line 1: a ctm line needs"),
        (stm, "f 1 0 1 new york\n", "\"york\" is not a number"),
        (stm, "f 1 * * <ALT_BEGIN>\nf 1 0 1 a\n", "has no <ALT_END>"),
        (stm, "f 1 * * <ALT>\n", "no <ALT_BEGIN>"),
        (
            stm,
            "f 1 0 1 a\nf 2 0 1 b\n",
            "line 2: the reference has no segment",
        ),
    ] {
        assert_stops(
            files(reference, hypothesis).run(&format!("{STM} -f 0")),
            cause,
        );
    }
}

#[test]
fn recordings_may_come_in_any_order() {
    let folder = files("f 1 s 0 1 a\ng 1 s 0 1 b\n", "g 1 0 1 b\nf 1 0 1 a");
    assert_eq!(totals(&folder, STM), [2, 2, 2, 0, 0, 0]);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let folder = files("a (s-1)\n", "a (s-1)\n");
    for (options, name) in [
        ("-o sum lur", "report lur"),
        ("-C det", "argument -C"),
        ("-m hyp", "-m needs an stm"),
        ("-p -o stdout", "-p and -o stdout"),
        ("-f 2", "-f 2"),
        ("-e utf-8 babel_kazakh", "babel_kazakh"),
        ("-r ref.txt ctm", "trn against ctm"),
        ("-s extra", "-s extra"),
        ("-o sum -O absent -f 0", "cannot write absent/hyp.txt.sys"),
    ] {
        assert_stops(folder.run(&format!("{TRN} {options}")), name);
    }
    assert_stops(folder.run("sclite -r ref.txt -h hyp.txt"), "-i rm");
}

#[test]
fn every_channel_of_a_ctm_reference_is_scored_or_named() {
    const CTM: &str = "sclite -r ref.txt ctm -h hyp.txt ctm";
    let reference = "f 1 0 1 a\nf 1 1 1 b\nf 2 0 1 c\n";
    let folder = files(reference, "f 2 0 1 x\nf 1 0 1 a\nf 1 1 1 b\n");
    assert_eq!(totals(&folder, CTM), [2, 3, 2, 1, 0, 0]);
    assert_stops(folder.run(&format!("{CTM} -c")), "-c needs");
    let outcome = files(reference, "f 1 0 1 a\n").run(&format!("{CTM} -f 0"));
    assert_stops(
        outcome,
        "ref.txt, line 3: hyp.txt has no word in file \"f\", channel \"2\"",
    );
}

#[test]
fn reducing_says_what_it_leaves_out() {
    let folder = files("f 1 s 1 2 a\nf 1 s 8 9 b\n", "f 1 0 0.5 x\nf 1 1 0.5 a\n");
    let command = format!("{STM} -m ref hyp");
    assert_eq!(totals(&folder, &command), [1, 1, 1, 0, 0, 0]);
    let note = "-m leaves out 1 segments of ref.txt and 1 rows of hyp.txt";
    assert!(folder.run(&command).stderr.contains(note));
}

#[test]
fn a_speaker_leads_to_no_other_folder() {
    let folder = files("f 1 /../s 0 1 a\n", "f 1 0 1 a\n");
    assert_stops(
        folder.run(&format!("{STM} -f 0 -o spk")),
        "cannot be part of a file's name",
    );
}

#[test]
fn a_gap_is_as_wide_as_any_word() {
    let folder = files(format!("{} (s-1)\n", "a".repeat(60)), "(s-1)\n");
    let outcome = folder.run(&format!("{TRN} -o pra stdout -l 20"));
    assert!(
        outcome
            .text()
            .contains(&format!("HYP:  {} \n", "*".repeat(60)))
    );
}

#[test]
fn one_name_keeps_several_systems_apart() {
    let folder = files("a (s-1)\n", "a (s-1)\n").with("other", "b (s-1)\n");
    folder.run(&format!("{TRN} -h other -o pra -n all")).text();
    assert!(folder.read("all.hyp.txt.pra").contains("#I) 1 0 0 0"));
    assert!(folder.read("all.other.pra").contains("#I) 0 1 0 0"));
}

#[test]
#[cfg(unix)]
fn a_link_named_sclite_is_the_command() {
    let folder = files("a b (s-1)\n", "a (s-1)\n");
    let link = folder.0.path().join("sclite");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_werscore"), &link).unwrap();
    let mut command = std::process::Command::new(link);
    command.current_dir(&folder.0).args(TRN.split(' ').skip(1));
    assert_eq!(Outcome::of(&mut command).text(), folder.run(TRN).text());
}
