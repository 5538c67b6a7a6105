//! What the comparison with openai-whisper in tests/oracles cannot see.

use crate::context;

#[test]
fn the_manuals_examples_hold() {
    let mut checked = 0;
    for row in include_str!("../../docs/guides/normalisation.md").lines() {
        if let ["| ", preset, " | ", text, " | ", normal, " |"] =
            row.split('`').collect::<Vec<_>>()[..]
        {
            let context = context(&format!(r#"{{"preset":"{preset}"}}"#));
            assert_eq!(context.normalize(text).unwrap(), normal);
            checked += 1;
        }
    }
    assert!(checked > 10);
}

fn sources<'a>(preset: &str, text: &'a str) -> Vec<&'a str> {
    let context = context(&format!(r#"{{"preset":"{preset}"}}"#));
    let edits = context.align(text, "").unwrap().edits;
    let spans = edits.iter().map(|edit| edit.reference);
    spans.map(|span| &text[span.range()]).collect()
}

#[test]
fn spans_cover_the_words_behind_each_token() {
    let text = "[noise] Um, Dr. Æsop won't\npay minus twenty-five per cent, $2 and seven cents, 3 rd colour";
    let expected =
        "Dr|Æsop|won't|won't|pay|minus twenty-five per cent|$2 and seven cents|3 rd|colour";
    assert_eq!(sources("whisper-en", text).join("|"), expected);
    assert_eq!(
        sources("whisper-basic", "(Ah) ÇA, cafe\u{301} ﬁn"),
        ["ÇA", "cafe\u{301}", "ﬁn"]
    );
}

#[test]
fn spans_stay_in_order_and_on_characters() {
    use rand::prelude::*;
    let parts: Vec<&str> =
        "one|twenty|hundred|and a half|point|minus|double|dollars|cents|and|per|um|n't|'s|mr|\
        1|0|٣|½|$|%|.|,|(|)|[|]|İ|ß|ﷺ|\u{301}|\n| | | | | | | | | | | "
            .split('|')
            .collect();
    let mut random = StdRng::seed_from_u64(0);
    for preset in ["whisper-en", "whisper-basic", "open-asr-en"] {
        for _ in 0..5_000 {
            let text: String = (0..12)
                .map(|_| *parts.choose(&mut random).unwrap())
                .collect();
            let sources = sources(preset, &text);
            assert!(sources.iter().all(|it| !it.is_empty()), "{text:?}");
            assert!(sources.is_sorted_by_key(|it| it.as_ptr()), "{text:?}");
        }
    }
}
