//! `spoken` for English and Chinese. The pairs are model-labelled.

use rand::prelude::*;

use crate::context;

fn spoken(lang: &str) -> werscore::Context {
    context(&format!(r#"{{"preset":"spoken","lang":"{lang}"}}"#))
}

/// Each line is what all its other cells must come to.
fn check(lang: &str, table: &str) {
    let context = spoken(lang);
    let mut wrong = Vec::new();
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let expected = line.split(" | ").next().unwrap();
        for text in line.split(" | ") {
            let normalized = context.normalize(text).unwrap();
            if normalized != expected {
                wrong.push(format!("{text:?} gives {normalized:?}, not {expected:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn english_numbers() {
    check(
        "en",
        "
        1205 | 1,205 | one thousand, two hundred and five | twelve hundred five | twelve oh five
        100 | a hundred | one hundred
        $5 $10 | $5 dollars $10 | five dollars ten dollars
        $5 $ $ $ | five $ $ $ $
        100000 | 1,00,000 | a hundred thousand | 100 000
        between 200 and 300 | between two hundred and three hundred
        1000 2000 | one thousand two thousand
        20 5 | twenty, five | 20, 5
        60 70 | sixty seventy | 60, 70
        2 3 days | two three days
        0.5 | .5 | point five | zero point five
        3.14 | three point one four | three point fourteen
        2.05 | two point oh five | two point zero five
        1500000 | 1.5 million | one and a half million | one point five million
        500000 | half a million
        2.5 | 2½ | two and a half
        -4 | minus four | negative 4
        12% | 12 % | twelve percent | twelve per cent
        $5000000 | $5m | $5MM | five million dollars
        2 thirds | 2/3 | two-thirds
        the 1900s | the nineteen hundreds
        6.4% | 6.40%
        3.10 | three point one zero
        $3500000 | $3.5 million | 3.5 million dollars | $3.5 million dollars | $3,500,000
        $1.5 | $1.50 | a dollar fifty | one dollar and fifty cents
        $0.05 | five cents | 5¢
        -$5 | $-5 | minus five dollars
        $5 $6 | five dollars six dollars
        €20 | 20€ | twenty euros
        21st | twenty-first
        112th | one hundred and twelfth
        1 2nd | one second
        10 to 15 | 10-15 | ten to fifteen
        5 to 10% | 5-10% | five to ten percent
        12 mm | 12mm | twelve millimetres | twelve mm
        q 3 | Q3 | Q three
        510 | 5'10 | five ten
        -25² | −25²
    ",
    );
}

#[test]
fn english_years_times_dates_and_digit_strings() {
    check(
        "en",
        "
        1984 | nineteen eighty-four
        2005 2006 | twenty oh five twenty oh six | two thousand and five, two thousand six
        the 1990s | the nineteen nineties | the 1990's
        q 1 2020 | Q1 2020 | Q one twenty twenty
        1030 am | 10:30 a.m. | ten thirty A M
        905 | 9:05 | 09:05 | nine oh five
        9 pm | 9:00 PM | nine p m | 9pm
        at 9 | at nine o'clock | at 9:00
        march 12 2020 | March 12th, 2020 | March the twelfth twenty twenty
        on 4 july | on the fourth of July | on 4th July
        the 1st may be | the first may be
        007 | oh oh seven | double oh seven | zero zero seven
        0205550147 | 020-555-0147 | 020 555 0147 | oh two oh five five five oh one four seven
        5551234 | 555-1234 | five five five one two three four
        oh no | Oh, no!
        oh 1 more | Oh, one more
    ",
    );
}

#[test]
fn english_wording() {
    check(
        "en",
        "
        i can not | I can't | I cannot | Um, I, uh, can not
        it is here and it has been | it's here and it's been
        nora's bike | Nora’s bike
        doctor lee | Dr. Lee
        the color center | the colour centre
        the bbc | the B B C | the B.B.C.
        preclinical cash flow | pre-clinical cashflow | pre, uh, clinical cash-flow
        phase 3 | Phase III | phase three
        r and d | R&D
        we are going to | we're gonna
        25 mmhmm | 25. Mm-hmm.
        25 | 25. Mm, hmm.
    ",
    );
}

#[test]
fn chinese_numbers() {
    check(
        "zh",
        "
        105 | 一百零五
        150 | 一百五 | 一百五十
        15 | 十五
        35000 | 三万五千 | 3.5万 | 3万5千 | 三点五万
        120000000 | 一亿两千万
        2024 年 | 二〇二四年 | 二零二四年 | 2024年
        8.5% | 百分之八点五
        -3° | 零下三度
        ¥20 | 二十元 | 20元
        第 3 名 | 第三名
    ",
    );
    let by_char = context(r#"{"preset":"spoken","lang":"zh","unit":"char"}"#);
    assert_eq!(
        by_char.normalize("今天点了三个菜").unwrap(),
        "今天点了3个菜"
    );
}

#[test]
fn a_number_spans_all_its_words() {
    let reference = "Um, Twenty five dollars don't";
    let alignment = spoken("en").align(reference, "$25 do not").unwrap();
    let spans: Vec<&str> = alignment
        .edits
        .iter()
        .map(|edit| &reference[edit.reference.range()])
        .collect();
    assert_eq!(spans, ["Twenty five dollars", "don't", "don't"]);
}

#[test]
fn a_language_without_rules_is_an_error_that_lists_those_with() {
    for json in [
        r#"{"preset":"spoken"}"#,
        r#"{"preset":"spoken","lang":"sw"}"#,
    ] {
        let error = werscore::Context::new(werscore::Config::from_json(json).unwrap())
            .err()
            .unwrap();
        assert!(
            error.cause().contains("en, ") && error.cause().contains("zh"),
            "{error}"
        );
    }
}

#[test]
fn a_second_pass_changes_nothing_and_spans_stay_in_the_text() {
    let english = "one|five|ten|twenty|nineteen|hundred|million|first|nineties|oh|double|point|minus|and|a|half|the|of|may|\
        dollars|cents|percent|mm|uh|huh|hmm|um|u|m|s|st|it's|been|o'clock|word|pre|line|on|0|5|12|05|100|2020|3.5|1,000|10:30|½|$|%|-|,|.|é|中|²|'|\
        99999999999999999999999999999";
    let chinese = "一|二|五|零|十|百|千|万|亿|点|负|百分之|元|嗯|呃|逆|天|公里|0|5|12|3.5|%|，|a";
    let rng = &mut StdRng::seed_from_u64(1);
    for (lang, pieces, spacing) in [("en", english, 0.85), ("zh", chinese, 0.1)] {
        let (context, pieces) = (spoken(lang), pieces.split('|').collect::<Vec<_>>());
        for _ in 0..20_000 {
            let mut text = String::new();
            for _ in 0..rng.random_range(1..9) {
                text += pieces.choose(rng).unwrap();
                text += if rng.random_bool(spacing) { " " } else { "" };
            }
            let once = context.normalize(&text).unwrap();
            assert_eq!(context.normalize(&once).unwrap(), once, "{text:?}");
            for edit in context.align(&text, "").unwrap().edits {
                assert!(!text[edit.reference.range()].is_empty(), "{text:?}");
            }
        }
    }
}
