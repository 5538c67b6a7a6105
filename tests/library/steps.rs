//! Each step set alone: turned on under `raw`, and turned off under `basic`.

use crate::context;

const TEXT: &str = "It’s a well-known Cafe\u{301}, [ah] ﬁne";

#[track_caller]
fn check(options: &str, text: &str, expected: &str) {
    let context = context(&format!("{{{options}}}"));
    assert_eq!(context.normalize(text).unwrap(), expected, "{options}");
    // Scoring may take a shorter route than `normalize`.
    assert_eq!(
        context.align(text, "").unwrap().reference,
        expected,
        "{options}"
    );
}

#[test]
fn one_step_on_changes_only_its_own_part() {
    for (step, choice, from, to) in [
        ("punctuation", "split", ",", " ,"),
        ("punctuation", "remove", ",", ""),
        ("apostrophes", "unify", "’", "'"),
        ("apostrophes", "remove", "’", ""),
        ("apostrophes", "split", "’", " "),
        ("hyphens", "split", "-", " "),
        ("hyphens", "join", "-", ""),
        ("tags", "remove", "[ah] ", ""),
        ("form", "nfc", "e\u{301}", "é"),
        ("form", "nfkc", "e\u{301}, [ah] ﬁ", "é, [ah] fi"),
        ("diacritics", "remove", "\u{301}", ""),
        ("diacritics", "optional", "", ""),
    ] {
        check(
            &format!(r#""preset":"raw","{step}":"{choice}""#),
            TEXT,
            &TEXT.replace(from, to),
        );
    }
    // Unicode's full case folding spells out the ligature.
    check(
        r#""preset":"raw","case":"fold""#,
        TEXT,
        "it’s a well-known cafe\u{301}, [ah] fine",
    );
}

#[test]
fn one_step_off_leaves_only_its_own_part() {
    for (step, expected) in [
        ("case", "It's a well known Café fine"),
        ("punctuation", "it's a well known café, fine"),
        ("apostrophes", "it’s a well known café fine"),
        ("hyphens", "it's a well-known café fine"),
        ("tags", "it's a well known café [ah] fine"),
        ("form", "it's a well known cafe\u{301} fine"),
        ("diacritics", "it's a well known café fine"),
    ] {
        check(&format!(r#""{step}":"keep""#), TEXT, expected);
    }
}

#[test]
fn steps_keep_values_and_letters() {
    check(
        r#""hyphens":"join""#,
        "10-15 covid-19 -4",
        "10 15 covid19 -4",
    );
    check(r#""punctuation":"split""#, "2.5, yes?!", "2.5 , yes ? !");
    check(
        r#""diacritics":"remove","unit":"word""#,
        "पानी น้ำ ≠ が",
        "पानी น้ำ ≠ が",
    );
    check(r#""apostrophes":"remove""#, "it's plain", "its plain");
}

#[test]
fn a_language_has_its_own_spelling() {
    for (lang, text, expected) in [
        ("tr", "ISPARTA İzmir", "ısparta izmir"),
        ("az-Latn", "QIZ", "qız"),
        ("en", "ISPARTA İzmir", "isparta izmir"),
        ("ru", "Всё моло\u{301}ко мой", "все молоко мой"),
        ("uz", "Oʻzbek bog‘ ta’lim", "o'zbek bog' ta'lim"),
        ("ar", "كَتَبَ كـتب أب", "كتب كتب أب"),
        ("he", "שָׁלוֹם", "שלום"),
    ] {
        check(&format!(r#""lang":"{lang}""#), text, expected);
    }
    check(r#""lang":"ru","diacritics":"keep""#, "Всё", "всё");
}
