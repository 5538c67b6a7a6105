//! The files of Rev, icefall and RTTM, and those that are refused by name.

use crate::run::files;
use crate::subtitles::{has_slices, says};

const NLP: &str = "token|speaker|ts|endTs|punctuation|case|tags|wer_tags\nSee|ann|5.0|5.2||UC|[]|[]\n\
                   May|ann||||UC|['0:DATE']|['0']\n4th|ann||||LC|['0:DATE']|['0']\n\
                   2020|ann|||.|CA|['1:YEAR']|['0', '1']\n\nYes|bob|4.0|4.5|!|UC|[]|[]\n";

#[test]
fn nlp_tokens_keep_their_order_and_punctuation() {
    says("h.nlp", NLP, "See May 4th 2020. Yes!");
    let spanish = "token|speaker|ts|endTs|punctuation|prepunctuation\nya|1|2|3|?|¿\nno|2|1|2\n";
    says("h.nlp", spanish, "¿ya? no");
}

#[test]
fn nlp_speakers_and_entities_are_fields() {
    let folder = files(NLP, "see may 4th 2020 yes");
    has_slices(&folder, "speaker", &[("ann", "4"), ("bob", "1")]);
    has_slices(&folder, "entity", &[("DATE", "2"), ("YEAR", "1")]);
}

#[test]
fn broken_nlp_is_refused() {
    files(format!("{NLP}just words\n"), "a")
        .score("")
        .refuses(&["line 8", "cells"]);
    files(NLP.repeat(2), "a")
        .score("")
        .refuses(&["line 8", "second header"]);
}

#[test]
fn recogs_are_python_lists() {
    let recogs = "u-1:\tref=['A', \"IT'S\", 'B\\'\"', 'caf\\xe9', ',']\nu-1:\thyp=['A', 'ITS', 'café', ',']\n\
                  u-1:\ttimestamp_hyp=[(0.1, 0.2)]\nu:2:\thyp=[]\nu:2:\tref=['你', '好']\n\
                  u3:\tref=a b\nu3:\thyp=a b c\n";
    let outcome = files(recogs, "").run("score ref.txt --json --preset raw");
    assert_eq!(outcome.sdin(), [1, 3, 1, 9]);
    let spelled = "u1:\tref=['a', 't', ' ', 'b']\nu1:\thyp=['a', 't']\n";
    assert_eq!(
        files(spelled, "").run("score ref.txt --json").sdin(),
        [0, 1, 0, 2]
    );
}

#[test]
fn broken_recogs_are_refused() {
    let run = |text: &str| files(text, "").run("score ref.txt");
    run("u1:\tref=['A']\nu2:\tref=['B']\nu2:\thyp=[]\n").refuses(&["line 1", "\"u1\""]);
    run("u1:\tref=['A']\nu1:\thyp=['A', 'B\n").refuses(&["line 2", "Python list"]);
}

#[test]
fn rttm_words_are_its_lexemes() {
    let rttm = ";; a call\nSPEAKER c1 1 0.1 2 <NA> <NA> ann <NA> <NA>\nLEXEME c1 1 0.5 0.3 up lex ann <NA> <NA>\n\
                NON-LEX c1 1 1 1 <NA> laugh ann <NA> <NA>\nLEXEME c1 1 0.1* 0.3 open lex ann <NA> <NA>\n";
    assert_eq!(
        files(rttm, "c1 open it up\n").score("").sdin(),
        [0, 0, 1, 2]
    );
    let turns = "SPEAKER c1 1 0.1 2 <NA> <NA> ann <NA> <NA>\n";
    files(turns, turns).score("").refuses(&["RTTM", "no words"]);
}

#[test]
fn other_files_are_called_what_they_are() {
    let kinds: [(&str, &[u8], &str); 9] = [
        (
            "h.txt",
            b"\xef\xbb\xbf[Script Info]\nTitle: a\n",
            "ASS subtitles",
        ),
        ("h.ttml", b"<?xml version=\"1.0\"?><tt/>", "TTML"),
        ("h.txt", b"File type = \"ooTextFile\"\n", "TextGrid"),
        ("h.TextGrid", b"\xfe\xff\0F", "TextGrid"),
        ("h.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an xls"),
        ("h.docx", b"PK\x03\x04\x14\0", "word processor"),
        ("h.txt", b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        ("h", b"PK\x03\x04\x14\0", "an archive"),
        ("h.txt", b"RIFF\x24\0\0\0WAVEfmt ", "audio"),
    ];
    for (name, bytes, what) in kinds {
        let outcome = files("a", "")
            .with(name, bytes)
            .run(&format!("score ref.txt {name}"));
        outcome.refuses(&[what]);
        assert!(!outcome.stderr.contains("encoding"), "{outcome:?}");
    }
}
