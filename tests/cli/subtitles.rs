//! Subtitles and Whisper's console lines: only what was said is scored, and each word once.

use crate::run::{Folder, cells, files};

/// Asserts that `contents` say exactly `words`, under the name `name` and under one that tells nothing.
#[track_caller]
pub fn says(name: &str, contents: &str, words: &str) {
    let length = words.split(' ').count() as u64;
    for line_end in ["\n", "\r\n", "\r"] {
        let contents = contents.replace('\n', line_end);
        let folder = files(words, &contents).with(name, &contents);
        for file in [name, "hyp.txt"] {
            let outcome = folder.run(&format!("score ref.txt {file} --json --preset raw"));
            assert_eq!(outcome.sdin(), [0, 0, 0, length], "{file}: {contents:?}");
        }
    }
}

/// Each speaker's reference length, or that of each value of another field.
#[track_caller]
pub fn has_slices(folder: &Folder, field: &str, lengths: &[(&str, &str)]) {
    let outcome = folder.run(&format!("score ref.txt hyp.txt --slice {field}"));
    for (value, length) in lengths {
        assert!(
            cells(outcome.text(), value).contains(length),
            "{value}: {outcome:?}"
        );
    }
}

/// Cues of a second each, with no pause between them.
fn srt(texts: &[&str]) -> String {
    let cue = |(at, text)| {
        format!(
            "{0}\n00:00:{at:02},000 --> 00:00:{0:02},000\n{text}\n\n",
            at + 1
        )
    };
    texts.iter().enumerate().map(cue).collect()
}

#[test]
fn markup_is_not_speech() {
    let cues = [
        "{\\an8}<i>Tom &amp; <B>Ann</B></i>",
        "<font color=\"#ff0\">it&#39;s</font> caf&eacute;<br/>time\\Nnow",
        "3 < 4 <unk> &lt;i&gt; {x} AT&T",
    ];
    says(
        "h.srt",
        &srt(&cues),
        "Tom & Ann it's café time now 3 < 4 <unk> <i> {x} AT&T",
    );
}

#[test]
fn webvtt_blocks_ids_and_ruby_are_not_speech() {
    let vtt = "\u{feff}WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:a\n\n\
               NOTE two\nlines\n\nintro\n00:01.000 --> 00:02.000 align:start line:0\n\
               NOTE this<00:01.500><c.red> well</c>\n\nNOTE\nmore\n\n7\n01:00:02.000 --> 01:00:03.000\n\
               <v.loud Ann Lee><ruby>東京<rt>とうきょう</rt></ruby> <lang en>now</lang></v>\n";
    says("h.vtt", vtt, "NOTE this well 東京 now");
}

#[test]
fn a_number_is_speech_unless_it_numbers_a_cue() {
    let clean = srt(&["42", "room\n3", "4"]);
    for text in [
        &clean,
        &clean.replace("\n\n", "\n"),
        &clean.replace('\n', "\n\n"),
    ] {
        says("h.srt", text, "42 room 3 4");
    }
    let unnumbered = "WEBVTT\n\n00:01.000 --> 00:02.000\n1\n\n00:02.000 --> 00:03.000\n2\n00:03.000 --> 00:04.000\n3";
    says("h.vtt", unnumbered, "1 2 3");
    says("h.srt", &srt(&["one\n\ntwo", "", "three"]), "one two three");
}

#[test]
fn times_are_read_as_people_type_them() {
    let typed = "2\n0:0:3.5->0:0:4\nthree\n\n1\n00:00:01:000 –> 00:00:02:000 X1:4 X2:9\none two\n";
    says("h.srt", typed, "one two three");
    says(
        "h.sbv",
        "0:00:01.000,0:00:02.000\none\n\n0:00:02.000,0:00:03.000\n10:30,11:00\n",
        "one 10:30,11:00",
    );
}

#[test]
fn a_dialogue_dash_is_no_minus_sign() {
    let cues = ["- How many?\n-20.", "-5 degrees", "Really?\n-7.", "-Yes"];
    says(
        "h.srt",
        &srt(&cues),
        "How many? 20. -5 degrees Really? 7. Yes",
    );
}

#[test]
fn speakers_are_fields() {
    let vtt = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v ann>a b\nc</v> <v bob>d e f g\n";
    let whisperx = srt(&["[ann]: a b\nc", "[bob]: d e f g"]);
    let zoom = srt(&["ann: a b", "ann: c", "bob: d e", "bob: f g"]);
    for text in [vtt, &whisperx, &zoom] {
        says("h.vtt", text, "a b c d e f g");
        has_slices(
            &files(text, "a b c d e f g"),
            "speaker",
            &[("ann", "3"), ("bob", "4")],
        );
    }
    says(
        "h.srt",
        &srt(&["Note: one", "two", "three"]),
        "Note: one two three",
    );
}

#[test]
fn a_moving_highlight_counts_each_word_once() {
    let twice = [
        "<u>no</u> way",
        "no way",
        "no <u>way</u>",
        "<u>no</u> way",
        "no <u>way</u>",
    ];
    says("h.srt", &srt(&twice), "no way no way");
    says("h.srt", &srt(&["<u>no</u>", "<u>no</u>"]), "no no");
    let whisperx = ["[A]: go on", "[A]: <u>go</u> on", "[A]: go <u>on</u>"];
    says("h.srt", &srt(&[whisperx, whisperx].concat()), "go on go on");
}

#[test]
fn rolling_captions_count_each_word_once() {
    let youtube = "WEBVTT\n\n00:00.000 --> 00:01.990\n \nno<00:01.000><c> way</c>\n\n\
                   00:01.990 --> 00:02.000\nno way\n \n\n00:02.000 --> 00:02.990\nno way\nno<00:02.500><c> way</c>\n\n\
                   00:02.990 --> 00:03.000\nno way\n \n\n00:03.000 --> 00:04.000\nno way\nout\n\n\
                   00:04.000 --> 00:04.010\n \n \n\n00:04.010 --> 00:05.000\n \nout\n";
    says("h.vtt", youtube, "no way no way out out");
    says(
        "h.srt",
        &srt(&["a", "a\nb", "a\nb\nc", "b\nc\nd"]),
        "a b c d",
    );
}

#[test]
fn speech_that_repeats_stays() {
    says("h.srt", &srt(&["thanks"; 4]), "thanks thanks thanks thanks");
    says("h.srt", &srt(&["la\nla"; 3]), "la la la la la la");
    says("h.srt", &srt(&["a\nb", "b\nc", "d", "e"]), "a b b c d e");
    says("h.srt", &srt(&["no", "<font color=red>no</font>"]), "no no");
}

#[test]
fn console_lines_are_read_among_a_log() {
    let openai = "Detected language: English\n[00:00.000 --> 00:04.000]  a b\n[00:04.000 --> 01:00:06.000]  c\n";
    let cpp = "whisper_init: loading\n\n[00:00:00.000 --> 00:00:04.000]  (speaker 0) a \x1b[38;5;71mb\x1b[0m\n\
               [00:00:04.000 --> 00:00:06.000]   c [SPEAKER_TURN]\n\nwhisper_print_timings: 9 ms\n";
    let faster = "DEBUG kept segments: [00:00.000 -> 00:01.000], [00:02.000 -> 00:03.000]\n\
                  [0.00s -> 4.00s]  a\nINFO:root:[5.00s -> 6.00s] b\n[4.50s -> 7.00s] c\n";
    for text in [
        openai,
        cpp,
        faster,
        "\x1b[1m[0s\u{a0}->\u{a0}1s] a b c\x1b[0m",
    ] {
        says("h.log", text, "a b c");
    }
    let outcome = files("a b c", cpp).score("");
    assert!(
        outcome.stderr.contains("not scored: 2, from line 1"),
        "{outcome:?}"
    );
}

#[test]
fn whispers_table_is_one_recording() {
    says(
        "h.tsv",
        "start\tend\ttext\n0\t900\t\"a b\n900\t1000\t\n1000\t2000\tc\" 4\n",
        "\"a b c\" 4",
    );
    says(
        "h.csv",
        "start,end,text\n0,900,\" a, b\"\n900,2000,\" c\"\n",
        "a, b c",
    );
}

#[test]
fn broken_files_are_refused() {
    let refuses = |name: &str, text: &str, parts: &[&str]| {
        let folder = files("a", "").with(name, text);
        folder.run(&format!("score ref.txt {name}")).refuses(parts);
    };
    refuses(
        "h.srt",
        &srt(&["a", "b"]).replace("00:00:02,000", "soon"),
        &["line 6", "times"],
    );
    refuses("h.srt", "only words\n", &["no line of times"]);
    refuses(
        "h.srt",
        &srt(&["a", "b"]).repeat(2),
        &["line 10", "start again"],
    );
    refuses(
        "h.log",
        &"[0s -> 1s] a\n[1s -> 2s] b\n".repeat(2),
        &["line 3", "start again"],
    );
    refuses("h.log", "[0s -> 1s]\na\n", &["line 2", "same line"]);
}

#[test]
fn a_file_with_no_cue_says_nothing() {
    for (name, text) in [
        ("h.srt", ""),
        ("h.vtt", "WEBVTT\n\n"),
        ("h.tsv", "start\tend\ttext\n"),
    ] {
        let folder = files("a b", "").with(name, text);
        assert_eq!(
            folder.run(&format!("score ref.txt {name} --json")).sdin(),
            [0, 2, 0, 2]
        );
    }
}

#[test]
fn subtitles_that_name_no_speaker_draw_no_note() {
    let cue = "1\n00:00:01,000 --> 00:00:02,000\nGood morning\n";
    let outcome = files(cue, cue).score("");
    assert_eq!(outcome.sdin(), [0, 0, 0, 2]);
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_name_in_capitals_is_a_speaker_even_where_few_cues_have_one() {
    let captions = srt(&[
        "ANNA: Add the flour",
        "then stir",
        "Note: it burns",
        "DR. LEE: Why",
        "no",
        "yes",
    ]);
    let words = "Add the flour then stir Note: it burns Why no yes";
    says("h.srt", &captions, words);
    let outcome = files(words, &captions).score("");
    assert!(
        outcome.stderr.contains("2 cues start with a name"),
        "{outcome:?}"
    );

    let numbered = srt(&["MAN 2: go", "STEP 1: mix", "a", "b", "c", "MAN 2: on"]);
    says("h.srt", &numbered, "go STEP 1: mix a b c on");
    let shouted = srt(&["WARNING: IT BURNS", "SO STIR", "NOW"]);
    says("h.srt", &shouted, "WARNING: IT BURNS SO STIR NOW");
}
