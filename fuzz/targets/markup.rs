//! Alternatives, optional words, fragments, several references and compounds. The input is two
//! bytes of config, the reference, a tab and the hypothesis. Counts must agree with the alignment,
//! and with the naive table on the chosen words.

#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::json;
use werscore::{Convention, Pair};
use werscore_fuzz::{CONVENTIONS, context, naive_split, pick, score_and_align};

const OPTIONS: [&str; 4] = ["alternatives", "optional_words", "fragments", "compounds"];

fuzz_target!(|data: &[u8]| {
    let Some((&[options, rest], texts)) = data.split_first_chunk() else {
        return;
    };
    let mut config = json!({
        "convention": pick(&CONVENTIONS, rest),
        "preset": pick(&["raw", "basic", "spoken", "whisper-en"], rest / 3),
        "unit": pick(&["word", "word", "mixed", "char"], rest / 12),
    });
    for (bit, name) in OPTIONS.into_iter().enumerate() {
        config[name] = json!(options >> bit & 1 == 1);
    }
    if options & 16 != 0 {
        config["reference_separator"] = json!("#");
    }
    let Some(context) = context(&config.to_string()) else {
        return;
    };
    let mut texts = texts.splitn(2, |&byte| byte == b'\t');
    let texts = [(); 2].map(|()| texts.next().unwrap_or_default());
    let words = texts.map(|text| Vec::from_iter(text.split(|&byte| byte == b' ')));
    score_and_align(&context, Pair::Tokens(&words[0], &words[1]));
    let Some(alignment) = score_and_align(&context, Pair::Text(texts[0], texts[1])) else {
        return;
    };

    // No other alignment of the chosen words has fewer errors. Without fragments, one has as few.
    // A compound's word is cut into parts, which are no longer the words that were aligned.
    let options = context.config();
    if options.convention == Convention::Standard && !options.compounds {
        let sides = [0, 1].map(|side| {
            let spans = (alignment.edits.iter())
                .map(|edit| [edit.reference_token, edit.hypothesis_token][side].range())
                .filter(|span| !span.is_empty());
            let text = [&alignment.reference, &alignment.hypothesis][side];
            Vec::from_iter(spans.map(|span| &text[span]))
        });
        let plain = naive_split(Convention::Standard, [&sides[0], &sides[1]]);
        let (errors, plain) = (alignment.counts.errors(), plain.iter().sum());
        assert!(
            errors == plain || errors < plain && options.fragments,
            "{config}"
        );
    }
});
