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
    for id in [
        "utt1",
        "4320211",
        "spk_a",
        "u-1",
        "007",
        "intro.wav",
        "запись_1",
    ] {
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

#[test]
fn first_words_that_could_be_ids_or_speech_need_the_format() {
    for reference in [
        "5 mg a\n10 ml a\n",
        "911 what a\n",
        "Uh-huh a\n",
        "COVID-19 is a\n",
        "B12 is a\nD3 is a\n",
        &(1..13)
            .map(|dose| format!("{dose}0 mg a\n"))
            .collect::<String>(),
    ] {
        let folder = files(reference, reference.replace('a', "b"));
        folder
            .score("")
            .refuses(&["--format kaldi", "--format lines"]);
    }
    assert_format("1 a\n2 b\n3 c\n", "1 a\n2 b\n3 d\n", "kaldi");
    assert_format("17 a\n4 b\n", "4 b\n17 c\n", "kaldi");
}

#[test]
fn a_tab_ends_an_id_that_has_spaces() {
    let reference = "clip 1.wav\topen up\nclip 2.wav\tsit down\nclip 3.wav\tgo\n";
    let folder = files(
        reference,
        "clip 3.wav\t\nclip 2.wav\tsit up\nclip 1.wav\topen up\n",
    );
    for format in ["", "--format kaldi"] {
        assert_eq!(folder.score(format).sdin(), [1, 1, 0, 5]);
    }
    let last = "open up\tu1\nsit down\tu2\n";
    for last in [last, &last.replace('\t', " ")] {
        files(last, last).score("").refuses(&["after the texts"]);
    }
    let spaced = reference.replace('\t', " ");
    files(&spaced, &spaced).score("").refuses(&["put a tab"]);
}

#[test]
fn speakers_names_are_never_scored_unasked() {
    for text in [
        "Speaker 1: hi\n",
        "Ann: hi\nBob: bye\n",
        "SPK_0: hi\nSPK_0: bye\n",
    ] {
        files(text, text).score("").refuses(&["speakers' names"]);
    }
    for text in [
        "0:01\nhi\n0:05\nbye\n",
        "Ann (00:01):\nhi\n\nBob (00:05):\nbye\n",
    ] {
        files(text, text).score("").refuses(&["times or speakers"]);
    }
    assert_format("utt1: a\nutt2: b\n", "utt2: b\nutt1: c\n", "kaldi");
    assert_format("Note: it works\n", "note it works\n", "lines");
}
