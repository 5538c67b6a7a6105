//! Pairing, and files as people save them.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::run::{files, value_of};

const REF: &str = "u1 the café is open\nu2 lights on\nu3 play some jazz\n";
const HYP: &str = "u1 the café was open\nu2 lights on now\nu3 play jazz\n";
const SDIN: [u64; 4] = [1, 1, 1, 9];

#[test]
fn ids_in_another_order_give_the_same_counts() {
    let reversed = |text: &str| text.lines().rev().collect::<Vec<_>>().join("\n");
    assert_eq!(files(REF, HYP).score("").sdin(), SDIN);
    assert_eq!(files(REF, reversed(HYP)).score("").sdin(), SDIN);
    assert_eq!(files(reversed(REF), HYP).score("").sdin(), SDIN);
    assert_eq!(files(reversed(REF), reversed(HYP)).score("").sdin(), SDIN);
}

#[test]
fn any_order_and_overlap_pairs_each_id_with_its_own_text() {
    let mut rng = StdRng::seed_from_u64(1);
    for shuffled in [[false, false], [false, true], [true, false], [true, true]] {
        let [references, hypotheses] = shuffled.map(|shuffle| {
            let mut ids: Vec<u32> = (0..3000).filter(|_| rng.random_bool(0.9)).collect();
            if shuffle {
                ids.shuffle(&mut rng);
            }
            ids
        });
        let text = |ids: &[u32]| {
            ids.iter()
                .map(|n| format!("u{n:04} w{n}\n"))
                .collect::<String>()
        };
        let both = references.iter().filter(|n| hypotheses.contains(n)).count();
        let outcome = files(text(&references), text(&hypotheses)).score("--missing skip");
        assert_eq!(outcome.sdin(), [0, 0, 0, both as u64]);
        let unpaired = &outcome.json()["unpaired"];
        assert_eq!(unpaired["skipped_references"], references.len() - both);
        assert_eq!(unpaired["skipped_hypotheses"], hypotheses.len() - both);
    }
}

#[test]
fn an_id_in_the_reference_only() {
    let folder = files(format!("{REF}u4 good night\n"), HYP);
    folder
        .score("")
        .refuses(&["\"u4\"", "ref.txt, line 4", "--missing"]);
    assert_eq!(folder.score("--missing empty").sdin(), [1, 3, 1, 11]);
    assert_eq!(folder.score("--missing skip").sdin(), SDIN);
    let skipped = folder.run("score ref.txt hyp.txt --missing skip");
    assert_eq!(value_of(skipped.text(), "Skipped, only in REF"), "1");
    let emptied = folder.run("score ref.txt hyp.txt --missing empty");
    assert_eq!(value_of(emptied.text(), "Missing, scored as empty"), "1");
}

#[test]
fn an_id_in_the_hypothesis_only() {
    let folder = files(REF, format!("u0 hello\n{HYP}u9 bye\n"));
    for option in ["", "--missing empty"] {
        folder
            .score(option)
            .refuses(&["\"u0\"", "hyp.txt, line 1", "first of 2"]);
    }
    assert_eq!(folder.score("--missing skip").sdin(), SDIN);
    let skipped = folder.run("score ref.txt hyp.txt --missing skip");
    assert_eq!(value_of(skipped.text(), "Skipped, only in HYP"), "2");
}

#[test]
fn an_id_spelled_two_ways_is_shown_both_ways() {
    let folder = files(REF, HYP.replace("u2", "U2"));
    folder.score("").refuses(&["\"u2\"", "\"U2\""]);
}

#[test]
fn an_id_twice_is_an_error_with_both_lines() {
    let again = |text: &str, line: &str| format!("{text}\n{line}\n");
    let lines = "line 2 and line 5";
    files(again(REF, "u2 x"), HYP)
        .score("")
        .refuses(&["ref.txt", "\"u2\"", lines]);
    files(REF, again(HYP, "u2"))
        .score("")
        .refuses(&["hyp.txt", "\"u2\"", lines]);
    let in_step = "u1 a\nu1 b\n";
    files(in_step, in_step)
        .score("")
        .refuses(&["line 1 and line 2"]);
    let stray = files(REF, format!("{HYP}u7 a\nu7 b\n"));
    stray
        .score("--missing skip")
        .refuses(&["\"u7\"", "line 4 and line 5"]);
}

#[test]
fn an_id_with_no_words_is_an_empty_utterance() {
    let outcome = files("u1 a b\nu2\nu3 \n", "u1\nu2 c\nu3\n").score("");
    assert_eq!(outcome.sdin(), [0, 2, 1, 2]);
    assert_eq!(outcome.json()["totals"]["utterances"], 3);
}

#[test]
fn a_blank_plain_line_is_an_utterance() {
    let folder = files("lights on\n\nplay jazz\n", "lights on\nthank you\n\n");
    assert_eq!(folder.score("").sdin(), [0, 2, 2, 4]);
}

#[test]
fn plain_lines_of_one_character_are_scored() {
    for (reference, hypothesis) in [
        ("a\nb\nc", "a\nx\nc"),
        ("1\n2\n3", "1\n7\n3"),
        ("是\n不\n好", "是\n吧\n好"),
    ] {
        assert_eq!(files(reference, hypothesis).score("").sdin(), [1, 0, 0, 3]);
    }
}

#[test]
fn a_short_plain_file_is_never_padded() {
    let (three, two) = ("a\nb\nc\n", "a\nb\n");
    files(three, two)
        .score("--missing empty")
        .refuses(&["3 in ref.txt", "2 in hyp.txt"]);
    files(two, three)
        .score("--missing skip")
        .refuses(&["2 in ref.txt", "3 in hyp.txt"]);
    files(two, "a\nb\n\nc\n")
        .score("")
        .refuses(&["2 in ref.txt", "4 in hyp.txt"]);
}

#[test]
fn surplus_blank_lines_at_the_end_are_dropped() {
    for folder in [
        files("a\nb\n\n \n", "a\nx\n"),
        files("a\nb", "a\nx\n\r\n\n"),
    ] {
        let outcome = folder.score("");
        assert_eq!(outcome.sdin(), [1, 0, 0, 2]);
        assert_eq!(outcome.json()["totals"]["utterances"], 2);
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_way_a_file_was_saved_does_not_change_the_counts() {
    let plain = |text: &str| {
        text.lines()
            .map(|line| format!("{}\n", &line[3..]))
            .collect()
    };
    for (reference, hypothesis) in [(REF.to_owned(), HYP.to_owned()), (plain(REF), plain(HYP))] {
        let marked = format!("\u{feff}{reference}");
        let saved = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
            reference.replace('\n', "\r\n").into(),
            reference.replace('\n', "\r").into(),
            reference.replace('\n', "\n\u{feff}").into(),
            reference.replace('\n', " \n  ").into(),
            reference.trim_end().into(),
            reference.replace(' ', "\t").into(),
            reference.replace(' ', "\u{a0}").into(),
        ];
        for bytes in saved {
            assert_eq!(
                files(&bytes, &hypothesis).score("--preset raw").sdin(),
                SDIN,
                "{bytes:?}"
            );
            assert_eq!(
                files(&hypothesis, &bytes).score("--preset raw").sdin(),
                SDIN,
                "{bytes:?}"
            );
        }
    }
}

#[test]
fn other_encodings_are_refused_until_named() {
    let latin = b"u1 tea\nu2 caf\xe9\n";
    let folder = files("u1 tea\nu2 café\n", latin);
    folder.score("").refuses(&["hyp.txt, line 2", "--encoding"]);
    assert_eq!(folder.score("--hyp-encoding latin1").sdin(), [0, 0, 0, 2]);
    folder.score("--encoding klingon").refuses(&["klingon"]);
    folder
        .score("--hyp-encoding shift_jis")
        .refuses(&["hyp.txt, line 2", "Shift_JIS"]);

    let marked = files(latin, "\u{feff}u1 tea\nu2 café\n");
    assert_eq!(marked.score("--encoding latin1").sdin(), [0, 0, 0, 2]);

    let unmarked = files(utf16("a b\n", u16::to_le_bytes), "a b\n");
    unmarked
        .score("")
        .refuses(&["ref.txt, line 1", "NUL", "--encoding"]);
    assert_eq!(
        unmarked.score("--ref-encoding utf-16le").sdin(),
        [0, 0, 0, 2]
    );
}

#[test]
fn no_utterances_is_an_error() {
    for text in ["", "\n \n", "\u{feff}"] {
        for format in ["", "--format kaldi", "--format lines"] {
            files(text, text).score(format).refuses(&["no utterances"]);
        }
    }
    let disjoint = files("u1 a\n", "u2 a\n");
    disjoint
        .score("--format kaldi --missing skip")
        .refuses(&["no utterances"]);
}

#[test]
fn an_empty_hypothesis_file_is_all_deletions_only_on_request() {
    files(REF, "").score("").refuses(&["\"u1\"", "--missing"]);
    assert_eq!(files(REF, "").score("--missing empty").sdin(), [0, 9, 0, 9]);
}

#[test]
fn a_dash_is_standard_input() {
    let folder = files(REF, HYP);
    assert_eq!(folder.run("score ref.txt - --json").sdin(), SDIN);
    folder.run("score - -").refuses(&["standard input"]);
    folder
        .run("score ref.txt absent.txt")
        .refuses(&["cannot read absent.txt"]);
}
