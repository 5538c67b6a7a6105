//! The output of `normalize`.

use crate::run::files;

#[test]
fn each_line_in_gives_one_line_out() {
    let folder = files("", "Hello,  World!\r\n\n[noise]\nThe U.S.");
    assert_eq!(folder.run("normalize").text(), "hello world\n\n\nthe us\n");
    let raw = folder.run("normalize --preset raw");
    assert_eq!(raw.text(), "Hello, World!\n\n[noise]\nThe U.S.\n");
}

#[test]
fn ids_are_left_alone() {
    let folder = files("Spk-1\tGood DAY.\nSpk-2 [noise]\n", "");
    let outcome = folder.run("normalize ref.txt --format kaldi");
    assert_eq!(outcome.text(), "Spk-1 good day\nSpk-2\n");
}

#[test]
fn other_encodings_are_refused_until_named() {
    let folder = files("", b"tea\nCAF\xc9\n");
    folder
        .run("normalize")
        .refuses(&["standard input, line 2", "--encoding"]);
    assert_eq!(
        folder.run("normalize --encoding latin1").text(),
        "tea\ncafé\n"
    );
}

#[test]
fn markup_is_kept_and_the_words_in_it_are_normalised() {
    let folder = files("", "Well, {OK/ Okay, / [noise]} (Uh Huh) TH- Thanks.\n");
    let marked = folder.run("normalize --alternatives --optional-words --fragments");
    assert_eq!(
        marked.text(),
        "well { ok / okay / @ } (uh huh) th- thanks\n"
    );
    assert_eq!(
        folder.run("normalize").text(),
        "well ok okay uh huh th thanks\n"
    );
}

#[test]
fn readings_are_printed_as_choices_on_request() {
    let folder = files("", "Um, we're here\n");
    let spoken = "normalize --preset spoken --lang en";
    assert_eq!(folder.run(spoken).text(), "we're here\n");
    let all = folder.run(&format!("{spoken} --readings"));
    assert_eq!(all.text(), "{ @ / um } { we're / we are } here\n");
}
