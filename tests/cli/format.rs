//! Telling Kaldi text from plain lines.

use crate::run::{files, value_of};

#[track_caller]
fn assert_format(reference: &str, hypothesis: &str, format: &str) {
    let folder = files(reference, hypothesis);
    assert_eq!(folder.score("").json()["format"], format);
    let summary = folder.run("score ref.txt hyp.txt");
    assert!(value_of(summary.text(), "Format:").starts_with(format));
}

fn each_letter(line: impl Fn(char) -> String) -> String {
    ('a'..='z').map(|letter| line(letter) + "\n").collect()
}

#[test]
fn ids_look_like_ids_and_pair_up() {
    for id in ["utt1", "4320211", "spk_a", "call-one", "запись_1"] {
        assert_format(&format!("{id} a b"), &format!("{id} a c"), "kaldi");
    }
}

#[test]
fn words_are_not_ids() {
    assert_format("open the door", "open a door", "lines");
    assert_format(
        "сегодня будет\nзавтра нет",
        "сегодня будет\nзавтра да",
        "lines",
    );
    assert_format("10 green bottles", "12 green bottles", "lines");
    assert_format("5 mg\n10 mg", "five mg\nten mg", "lines");
    assert_format("well-known fact\nit is", "well-known fact\nit was", "lines");
    let word_list = each_letter(|letter| format!("{letter}ing"));
    assert_format(&word_list, &word_list, "lines");
    let same_start = each_letter(|letter| format!("press {letter}"));
    assert_format(&same_start, &same_start, "lines");
}

#[test]
fn distinct_words_that_pair_up_need_the_format() {
    let reference = each_letter(|letter| format!("speaker{letter} good day"));
    let folder = files(&reference, reference.replace("day", "night"));
    folder.score("").refuses(&["--format"]);
    assert_eq!(folder.score("--format kaldi").sdin(), [26, 0, 0, 52]);
    assert_eq!(folder.score("--format lines").sdin(), [26, 0, 0, 78]);
    files("ann hi\nbob bye", "bob bye\nann hi")
        .score("")
        .refuses(&["--format"]);
}

#[test]
fn ids_that_cannot_be_paired_are_never_scored_as_words() {
    let reference = "utt1 lights on\nutt2 play jazz\n";
    let no_ids = files(reference, "lights on\nplay jazz\n");
    no_ids.score("").refuses(&["--format", "hyp.txt, line 1"]);
    let other_ids = files(reference, "utt1.wav lights on\nutt2.wav play jazz\n");
    other_ids.score("").refuses(&["--format", "\"utt1\""]);
    let titled = format!("id text\n{reference}");
    files(&titled, &titled)
        .score("")
        .refuses(&["--format", "ref.txt, line 1"]);
}

#[test]
fn numbers_taken_for_ids_point_to_the_format() {
    let folder = files("1 2 3\n4 5 6\n", "1 2 3\n7 5 6\n");
    folder.score("").refuses(&["--format lines"]);
    assert_eq!(folder.score("--format lines").sdin(), [1, 0, 0, 6]);
}
