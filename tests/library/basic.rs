//! What the default normaliser must neither hide nor count, a whole kind to a test.

use std::sync::Arc;

use werscore::{Analysis, Config, Context, Evaluation, MeetingOptions, Metadata, Segment};

use crate::{context, sdin};

/// Each text must come out as given, by every route, and a second pass must leave that alone.
#[track_caller]
fn check(lang: &str, cases: &[(&str, &str)]) {
    let config = match lang {
        "" => r#"{"unit":"word"}"#.to_owned(),
        _ => format!(r#"{{"unit":"word","lang":"{lang}"}}"#),
    };
    let context = context(&config);
    for &(text, expected) in cases {
        assert_eq!(context.normalize(text).unwrap(), expected, "{text}");
        assert_eq!(context.align(text, "").unwrap().reference, expected);
        assert_eq!(context.normalize(expected).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_short_label_is_a_tag() {
    let context = context("{}");
    for tag in [
        "[BLANK_AUDIO]",
        "[ Silence ]",
        "[upbeat music playing]",
        "[speaking in a foreign language]",
        "[laughs, coughs]",
        "[vocalized-noise]",
        "[Speaker 2]",
        "[SPEAKER_00]",
        "[inaudible 12:03]",
        "[00:00.000 --> 00:04.000]",
        "[музыка]",
        "[背景音乐]",
        "[聞き取り不能]",
        "[เสียงหัวเราะ]",
        "<|startoftranscript|>",
        "<|29.98|>",
        "<0.00>",
        "<sos/eos>",
        "<SPOKEN_NOISE>",
        "<i>",
        "</s>",
    ] {
        assert_eq!(context.normalize(format!("a {tag} b")).unwrap(), "a b");
    }
}

#[test]
fn all_else_in_brackets_is_speech() {
    check(
        "",
        &[
            ("[twice a day after meals]", "twice a day after meals"),
            ("[never_take_this_with_wine]", "never take this with wine"),
            ("[don't drive] [I agree]", "don't drive i agree"),
            ("[5 mg] [take 2] [at 10:30]", "5 mg take 2 at 10:30"),
            ("[Kowalski?] [\"calmed\"]", "kowalski calmed"),
            ("[example.org] <www.a.org>", "example org < www a org >"),
            ("a<b+c>d", "a < b + c > d"),
            ("[不要和酒一起服用] [吃2片]", "不要和酒一起服用 吃2片"),
            (
                "[五十] [他说不要] [明日は雨です]",
                "五十 他说不要 明日は雨です",
            ),
            ("［音楽］ ＜noise＞", "音楽 < noise >"),
            ("<<bonjour>>", "bonjour"),
        ],
    );
    let context = context(r#"{"alternatives":true}"#);
    let counts = context.score("[we saw { a / the } dog]", "we saw the dog");
    assert_eq!(sdin(counts.unwrap()), [0, 0, 0, 4]);
}

#[test]
fn a_report_lists_the_commonest_tags() {
    let context = Arc::new(context("{}"));
    let [first, second] =
        [(); 2].map(|()| Evaluation::new(context.clone(), Analysis::default()).unwrap());
    let row = Metadata::default;
    first.add("[cough] a <unk>", "<|0.00|> a", row()).unwrap();
    second.add("[b c d e f]", "<|1.50|> b", row()).unwrap();
    first.merge(&second).unwrap();
    let report = first.report(None).unwrap();
    let tags = report.commonest_tags.iter();
    let tags: Vec<_> = tags.map(|tag| (&*tag.tag, tag.count)).collect();
    assert_eq!(tags, [("<|#.##|>", 2), ("[cough]", 1)]);
    assert_eq!(report.tags_removed, 3);
}

#[test]
fn marks_that_are_read_aloud_stay() {
    check(
        "",
        &[
            ("-US$5 -R$ 5 -€ 5 -CHF 5", "− us $5 − r $ 5 − € 5 − chf 5"),
            ("-yes 5", "yes 5"),
            ("6 / 3, 6/ 3, 120/80, a / b", "6/3 6/3 120/80 a b"),
            ("6 - 3 = 3, 10 - 15, 2 · 3", "6 − 3 = 3 10 15 2 · 3"),
            ("a != b <= c >= d +/- e", "a ≠ b ≤ c ≥ d ± e"),
            ("5'10\" 5′ 10″ 5''", "5'10 ″ 5'10 ″ 5 ″"),
            ("\"route 66\" 'route 66' 80's", "route 66 route 66 80's"),
            ("1'000 f′(x)", "1'000 f ′ x"),
            ("B♭ B♮ B♯ B#", "b ♭ b ♮ b # b #"),
            ("▲5% ▼5% ▲ up", "▲ 5% ▼ 5% up"),
            ("nimm ,5 mg 1 ,2", "nimm ,5 mg 1 2"),
            ("二○二四 ○○さん ○はい", "二〇二四 〇〇さん はい"),
            ("ʻai Hawaiʻi ‘ai’ kʼ", "ʻai hawai'i ai kʼ"),
            ("בראנץ׳ בראנץ' 'עץ'", "בראנץ' בראנץ' עץ"),
        ],
    );
    check("ja", &[("▲5％ △3", "-5% -3")]);
    check("en", &[("apples ,5 pears dogsʼ", "apples 5 pears dogs")]);
    check("haw", &[("'ai ‘ōlelo", "ʻai ʻōlelo")]);
}

#[test]
fn one_letter_has_one_encoding() {
    check(
        "",
        &[
            ("അവന്\u{200d} അവള്\u{200d} അവന്", "അവൻ അവൾ അവന്"),
            ("അവന്\u{200d}റെ അവൻ്റെ", "അവന്റെ അവന്റെ"),
            ("অ\u{9be}ম अ\u{93e}\u{947}र", "আম ओर"),
            ("٢٥ ۲۵ २५ ২৫ ๒๕ ២៥ ３٫٥٪", "25 25 25 25 25 25 3.5%"),
            ("เเมว ท\u{e48}\u{e35} ท\u{e35}\u{e48}\u{e48}", "แมว ที่ ที่"),
            ("น\u{e33}\u{e49} น\u{e4d}\u{e49}\u{e32}", "น้ำ น้ำ"),
            ("Œuvre și şi", "oeuvre şi şi"),
            ("ինչո՞ւ coŀlegi col·legi", "ինչու col·legi col·legi"),
            ("ד״ר ד\"ר ה\"בית\"", "ד\"ר ד\"ר הבית"),
        ],
    );
    check("ro", &[("Şi ţară și", "și țară și")]);
    check("fa", &[("يك كتابى مسئله", "یک کتابی مسئله")]);
    check("ur", &[("يه كيا", "یہ کیا")]);
    check("ar", &[("کتابی على", "كتابي على")]);
    check("vi", &[("Hòa THỦY khỏe Ði hoàn", "hoà thuỷ khoẻ đi hoàn")]);
    check("es", &[("óe", "óe")]);
}

#[test]
fn a_word_written_apart_is_one_word() {
    let clitics = [
        ("it 's I 'm don 't we 'll", "it's i'm don't we'll"),
        ("it ' s it' s", "it's it's"),
        ("the 's' sound, the 'deal'", "the s sound the deal"),
        ("goin' on, dogs' ears", "goin on dogs ears"),
    ];
    check("en", &clitics);
    check("", &clitics);
    check("", &[("om 's avonds in 't", "om s avonds in t")]);
    check("", &[("qu' il l' homme", "qu'il l'homme")]);
    check("nl", &[("zij 's ziek", "zij s ziek")]);
    check("it", &[("dell' arte un po' alto", "dell'arte un po alto")]);
    check("fr", &[("'un mot' et l ' eau", "un mot et l'eau")]);
    let alignment = context("{}").align("it 's 6 / 3", "").unwrap();
    let spans = alignment.edits.iter().map(|edit| edit.reference.range());
    assert_eq!(spans.collect::<Vec<_>>(), [0..5, 6..11]);
}

#[test]
fn captions_speaker_marks_go() {
    check("", &[(">> Hi. >>> Yes, 5 >> 3", "hi yes 5 ≫ 3")]);
}

#[test]
fn no_space_counts_beside_an_unspaced_script() {
    for unit in ["char", "grapheme"] {
        let context = context(&format!(r#"{{"unit":"{unit}","alternatives":true}}"#));
        for (reference, hypothesis, length) in [
            ("今日は、晴れ。 明日", "今日は晴れ明日", 7),
            ("打开 a b 文件", "打开a b文件", 7),
            ("打开 { 这 / a } b { 好 / @ } c", "打开a b好c", 7),
            ("가 나", "가, 나", 3),
        ] {
            let counts = context.score(reference, hypothesis).unwrap();
            assert_eq!(sdin(counts), [0, 0, 0, length], "{reference}");
        }
    }
    let turns = ["今日は", "晴れ", "a", "b"].map(|words| Segment::new("m", "ann", words));
    let whole = [Segment::new("m", "1", "今日は晴れa b [noise]")];
    let options = MeetingOptions::default();
    let report = context(r#"{"unit":"char"}"#)
        .score_meetings(&turns, &whole, &options, None)
        .unwrap();
    assert_eq!(sdin(report.totals), [0, 0, 0, 8]);
    assert_eq!(report.commonest_tags[0].tag, "[noise]");
    let raw = context(r#"{"unit":"char","preset":"raw"}"#);
    assert_eq!(sdin(raw.score("今 日", "今日").unwrap()), [0, 1, 0, 3]);
}

#[test]
fn characters_are_replaced_inside_words() {
    let config = r#"{"replace_characters":{"أ":"ا","S":"z","sch":"sh","z":"s","_":""}}"#;
    let normal = context(config).normalize("أحمد Schnitzels a_b").unwrap();
    assert_eq!(normal, "احمد shnitselz ab");
    for (rules, cause) in [
        (r#"{"":"a"}"#, "can never match"),
        (r#"{"A":"b","a":"c"}"#, "another rule"),
        (r#"{"abcdefghi":"a"}"#, "more than 8 characters"),
    ] {
        let config = Config::from_json(&format!(r#"{{"replace_characters":{rules}}}"#));
        let error = Context::new(config.unwrap()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
