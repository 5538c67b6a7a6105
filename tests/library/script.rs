//! The `script` step: two scripts of one language match.

use crate::{context, refusal};

#[track_caller]
fn check(lang: &str, options: &str, pairs: &[(&str, &str)]) {
    let context = context(&format!(r#"{{"lang":"{lang}","script":"unify"{options}}}"#));
    for &(text, expected) in pairs {
        assert_eq!(context.normalize(text).unwrap(), expected);
        // Scoring may take a shorter route than `normalize`.
        assert_eq!(context.score(text, expected).unwrap().errors(), 0, "{text}");
    }
}

#[test]
fn traditional_and_simplified_chinese_match() {
    let traditional = "我們學習漢語 乾淨 幹部 乾隆 看著 著名 以後 皇后 頭髮 發現 這裡 這裏 因為 因爲 \
        什麼 甚麽 瞭解 答覆 計畫 説話 衞生 臺灣 麵條 \u{f902}";
    let simplified = "我们学习汉语 干净 干部 乾隆 看着 著名 以后 皇后 头发 发现 这里 这里 因为 因为 \
        什么 甚么 了解 答复 计划 说话 卫生 台湾 面条 车";
    for lang in ["zh", "zh-TW", "zh-Hant-HK", "yue", "cmn"] {
        let context = context(&format!(r#"{{"lang":"{lang}","script":"unify"}}"#));
        assert_eq!(context.score(traditional, simplified).unwrap().errors(), 0);
        assert_eq!(context.score("幺沈坏买", "么沉坯賣").unwrap().errors(), 4);
    }
    check("zh", "", &[("漢語 OK 𠮷", "汉 语 ok 𠮷")]);
}

#[test]
fn a_simplified_character_stays() {
    let context = context(r#"{"lang":"zh","script":"unify","unit":"word"}"#);
    let all: String = ('\u{3400}'..='\u{4dbf}').chain('一'..='\u{9fff}').collect();
    let once = context.normalize(&all).unwrap();
    assert_eq!(once.chars().count(), all.chars().count());
    assert_ne!(once, all);
    assert_eq!(context.normalize(&once).unwrap(), once);
}

#[test]
fn uzbek_cyrillic_becomes_latin() {
    let pairs = [
        ("Ўн етти китоб", "o'n yetti kitob"),
        (
            "тоғ қишлоқ ҳаво хабар жўжа",
            "tog' qishloq havo xabar jo'ja",
        ),
        (
            "ер, «Европа» поезд кел эшик",
            "yer yevropa poyezd kel eshik",
        ),
        ("цирк лицей концерт шприц", "sirk litsey konsert shprits"),
        ("маъно мўъжиза объект", "ma'no mo'jiza obyekt"),
        ("фильм премьера батальон", "film premyera batalyon"),
        ("ёз юрак яхши чой Исҳоқ", "yoz yurak yaxshi choy is'hoq"),
        ("е\u{308}з у\u{306}н к\u{ad}ел", "yoz o'n kel"),
        ("Oʻn yetti", "o'n yetti"),
    ];
    check("uz", "", &pairs);
    check("uz-Cyrl", r#","diacritics":"remove""#, &pairs);
}

#[test]
fn serbian_cyrillic_becomes_latin() {
    let cyrillic = "абвгдђежзијклљмнњопрстћуфхцчџш ѝ ѐ";
    let latin = "abvgdđežzijklljmnnjoprstćufhcčdžš ì è";
    check("sr", "", &[(cyrillic, latin)]);
    let capitals = (&*cyrillic.to_uppercase(), &*latin.to_uppercase());
    check("sr", r#","preset":"raw""#, &[capitals]);
}

#[test]
fn kept_case_carries_over() {
    let keep = r#","case":"keep""#;
    check("uz", keep, &[("Шаҳар АҚШ ЁЗ Я", "Shahar AQSH YOZ Ya")]);
    check("sr", keep, &[("Љубав ЊЕГОШ Џеп", "Ljubav NJEGOŠ Džep")]);
}

#[test]
fn spans_lead_back_to_the_text_as_written() {
    let text = "ёш, ўн ok фильм";
    let context = context(r#"{"lang":"uz","script":"unify"}"#);
    let edits = context.align(text, "").unwrap().edits;
    let sources = edits.iter().map(|edit| &text[edit.reference.range()]);
    assert_eq!(sources.collect::<Vec<_>>(), ["ёш", "ўн", "ok", "фильм"]);
}

#[test]
fn rules_may_be_in_either_script() {
    let rules = r#","ignore_words":["хўш"],"replace":{"ha":"ҳа-ҳа"}"#;
    check("uz", rules, &[("xo'sh хўш бор", "bor")]);
    let rules = r#","replace_characters":{"妳們":"你們"}"#;
    check("zh", rules, &[("妳们", "你 们")]);
}

#[test]
fn it_is_on_under_spoken_alone() {
    for (config, errors) in [
        (r#"{"lang":"zh"}"#, 1),
        (r#"{"lang":"zh","preset":"spoken"}"#, 0),
        (r#"{"lang":"zh","preset":"spoken","script":"keep"}"#, 1),
        (r#"{"lang":"ja","script":"unify"}"#, 1),
    ] {
        let context = context(config);
        assert_eq!(context.score("漢", "汉").unwrap().errors(), errors);
        let has_rung = context.ladder().iter().any(|rung| rung.0 == "script");
        assert_eq!(has_rung, errors == 0, "{config}");
    }
    check("ru", "", &[("да", "да")]);
    assert_eq!(
        context(r#"{"lang":"zh","script":"keep"}"#).signature(),
        context(r#"{"lang":"zh"}"#).signature()
    );
}

#[test]
fn it_needs_a_language() {
    assert!(refusal(r#"{"script":"unify"}"#).contains("needs lang"));
    assert!(refusal(r#"{"script":"unify","lang":"und"}"#).contains("needs lang"));
    assert!(refusal(r#"{"script":"unify","preset":"raw","lang":"cn"}"#).contains("\"zh\""));
}
