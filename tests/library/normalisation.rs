use serde_json::Value;

use crate::{context, sdin};

/// Model-labelled pairs on which other tools go wrong or disagree.
#[test]
fn hard_cases() {
    let files = [
        include_str!("../data/text.jsonl"),
        include_str!("../data/basic.jsonl"),
        include_str!("../data/readings.jsonl"),
    ];
    for line in files.iter().flat_map(|file| file.lines()) {
        let mut case: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
        let [_, reference, hypothesis, counts, errors, same] =
            ["why", "ref", "hyp", "sdin", "errors", "same"].map(|key| case.remove(key));
        let context = context(&Value::Object(case).to_string());
        let scored = context
            .score(
                reference.unwrap().as_str().unwrap(),
                hypothesis.unwrap().as_str().unwrap(),
            )
            .unwrap();
        match (counts, errors) {
            (Some(counts), _) => assert_eq!(counts, serde_json::json!(sdin(scored)), "{line}"),
            (_, Some(errors)) => assert_eq!(errors, scored.errors(), "{line}"),
            _ => assert_eq!(same.unwrap(), scored.errors() == 0, "{line}"),
        }
    }
}

#[test]
fn basic_removes_what_cannot_be_heard_and_keeps_values() {
    let context = context("{}");
    for (text, expected) in [
        ("2^3 2 ^ 3 ~5 ~ 5 ~$5 ~ a ^_^", "2 ^ 3 2 ^ 3 ~ 5 ~ 5 ~ $5 a"),
        ("a,b well-known 10-15 and/or", "a b well known 10 15 and or"),
        (
            "'Tis the dogs' ‘bone’, isn´t it? rock'n'roll",
            "tis the dogs bone isn't it rock'n'roll",
        ),
        (
            "U.S.A. p.m. 5p.m. the U.S.'s e.g., end.Start don't.I",
            "usa pm 5pm the us's eg end start don't i",
        ),
        (
            "2.5 1,205 10:30 -4 $5 5% 10² 1½ 3/4.",
            "2.5 1,205 10:30 -4 $5 5% 10² 1½ 3/4",
        ),
        (
            ".5 (-.5) −4 –4 -$5 $-5 5€ 20°C 10⁻²",
            ".5 -.5 -4 -4 -$5 $-5 5€ 20° c 10⁻²",
        ),
        (
            "10%-15% 5€-6€ so--5 wait...5 covid-19 - 4",
            "10% 15% 5€ 6€ so 5 wait 5 covid 19 4",
        ),
        (
            "R&D a+b=c x < y press * 0 *sigh* #1",
            "r & d a + b = c x < y press * 0 sigh # 1",
        ),
        (
            "a<sil>b [door slams] <UNK> <not a tag>",
            "a b <unk> < not a tag >",
        ),
        (
            "[left open, these words stay [noise] end",
            "left open these words stay end",
        ),
        ("a \x1b[38;5;71mr\x1b[0med\x1b[0m b", "a red b"),
        ("温度是-4度，他说'你好'", "温 度 是 -4 度 他 说 你 好"),
        ("ΟΔΟΣ οδος Brand™ ♪ ｶﾞ", "οδοσ οδοσ brand ガ"),
        ("น\u{e4d}\u{e32} น\u{e33}", "น\u{e33} น\u{e33}"),
    ] {
        assert_eq!(context.normalize(text).unwrap(), expected);
    }
}
