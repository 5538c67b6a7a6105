//! Each quick route through the normaliser against the plain one, on seeded text.

use std::collections::HashMap;

use rand::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::simd::{Level, with_simd};

const PLAIN: &[&str] = &[
    "a",
    "B",
    "cd",
    "Ef'g",
    "7",
    " ",
    " ",
    "pneumonoultramicroscopic",
];
const PLAIN_WIDE: &[&str] = &[
    "ж", "е", "é", "A", "क", "ा", "्", "ก", "ุ", "้", "ذ", "무", " ", " ",
];
const HAN: &[&str] = &["天", "気", "の", "カ", "天", " "];
const MESSY: &[&str] = &[
    "a", "I", "cd", "7", "05", " ", " ", "'", "’", ".", ",", "-", "−", "$", "€", "%", "<", ">",
    "[", "]", "*", "/", "<unk>", "\t", "\0", "\u{85}", "\u{a0}", "\u{1680}", "\u{2003}",
    "\u{3000}", "\u{ad}", "\u{200d}", "é", "\u{301}", "\u{323}", "\u{307}", "\u{345}", "İ", "ß",
    "Σ", "ς", "Ж", "ﬁ", "Ａ", "²", "½", "™", "´", "…", "天", "ｶ", "ﾞ", "𠮷", "ก", "้", "ุ", "ำ", "ํ",
    "า", "क", "्", "़", "ᄆ", "ᅮ", "ᆯ", "무", "🙂", "ǰ", "ᾳ", "Ё", "е", "ذ", "\u{64e}", "\u{5b8}", "ന",
    "്", "ي", "ئ", "ș", "Ş", "s", "\u{326}", "\u{327}", "Ð", "٥", "œ", "［", "＞", "\"", "′", "ʻ",
];

fn random_text(rng: &mut StdRng, pieces: &[&str]) -> String {
    let longest = if rng.random_bool(0.2) { 90 } else { 10 };
    (0..rng.random_range(0..longest))
        .map(|_| *pieces.choose(rng).unwrap())
        .collect()
}

fn normalizers() -> impl Iterator<Item = Normalizer> {
    let turkish = Steps {
        spelling: Spelling::Turkic,
        ..Steps::BASIC
    };
    let steps = [
        Steps::RAW,
        Steps::BASIC,
        turkish,
        Steps {
            spelling: Spelling::Russian,
            ..Steps::BASIC
        },
        Steps {
            case: Case::Fold,
            ..Steps::RAW
        },
    ];
    steps.into_iter().flat_map(|steps| {
        [Unspaced::AsWritten, Unspaced::SpacedOut, Unspaced::ClosedUp]
            .map(|unspaced| Normalizer::new(steps, Reader::None, unspaced))
    })
}

fn normalize(normalizer: &Normalizer, text: &str, stages: &mut Stages) -> String {
    normalizer
        .run(text.as_bytes(), true, stages, &mut Census::default())
        .unwrap();
    stages.text().to_owned()
}

#[test]
fn folding_by_segments_equals_folding_the_whole() {
    let (rng, folder) = (&mut StdRng::seed_from_u64(1), &mut fold::Folder::default());
    let mut out = Rewrite::default();
    for _ in 0..20_000 {
        let text = random_text(rng, MESSY);
        let steps = Steps {
            case: *[Case::Keep, Case::Fold].choose(rng).unwrap(),
            form: *[Form::Nfc, Form::Nfkc].choose(rng).unwrap(),
            diacritics: *[Diacritics::Keep, Diacritics::Optional, Diacritics::Remove]
                .choose(rng)
                .unwrap(),
            spelling: Spelling::of(
                ["", "tr", "ru", "ar", "he", "fa", "ro", "vi"]
                    .choose(rng)
                    .unwrap(),
            ),
            tags: *[Tags::Keep, Tags::Remove].choose(rng).unwrap(),
            ..Steps::BASIC
        };
        out.begin(false);
        folder.rewrite(&text, &steps, &mut out);
        assert_eq!(out.text(), folder.fold(&text, &steps), "{text:?}");
    }
}

#[test]
fn one_scan_loads_what_the_stages_make() {
    let (rng, stages, line) = (
        &mut StdRng::seed_from_u64(2),
        &mut Stages::default(),
        &mut Line::default(),
    );
    let normalizers = Vec::from_iter(normalizers());
    for round in 0..6000 {
        let mut text = random_text(rng, [PLAIN, PLAIN, PLAIN_WIDE, HAN][round % 4])
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        for _ in 0..round % 3 {
            text.insert_str(
                text.floor_char_boundary(rng.random_range(0..=text.len())),
                MESSY.choose(rng).unwrap(),
            );
        }
        for normalizer in &normalizers {
            assert_loads_what_the_stages_make(normalizer, &text, stages, line);
        }
    }
}

/// Returns whether the stages were spared.
fn assert_loads_what_the_stages_make(
    normalizer: &Normalizer,
    text: &str,
    stages: &mut Stages,
    line: &mut Line,
) -> bool {
    let (mut met, mut is_spared) = (Census::default(), false);
    let bytes = text.as_bytes();
    normalizer.run(bytes, false, stages, &mut met).unwrap();
    let expected = stages.text().to_owned();
    for (name, level) in Level::available() {
        let census = &mut Census::default();
        let origin =
            with_simd!(level, simd => normalizer.load(simd, bytes, false, line, stages, census));
        is_spared = matches!(origin.unwrap(), Origin::Offset(_));
        let context = || format!("{name}: {text:?} under {:?}", normalizer.steps);
        assert_eq!(line.text().unwrap(), expected, "{}", context());
        assert_eq!(*census, met, "{}", context());
        assert_eq!(line.words(), expected.split_whitespace().count());
    }
    is_spared
}

/// Every setting under which [`prose`] runs.
fn random_prose_normalizer(rng: &mut StdRng) -> Normalizer {
    let mut steps = Steps::BASIC;
    let languages = [
        "", "en", "ru", "ar", "he", "fa", "ro", "vi", "ja", "fr", "uz", "haw",
    ];
    steps.spelling = Spelling::of(languages.choose(rng).unwrap());
    match rng.random_range(0..16) {
        0 => steps.form = Form::Keep,
        1 => steps.form = Form::Nfc,
        2 => steps.punctuation = Punctuation::Keep,
        3 => steps.punctuation = Punctuation::Split,
        4 => steps.hyphens = Hyphens::Keep,
        5 => steps.hyphens = Hyphens::Join,
        6 => steps.apostrophes = Apostrophes::Keep,
        7 => steps.tags = Tags::Keep,
        8 => steps.diacritics = Diacritics::Remove,
        9 => {
            steps = Steps {
                case: Case::Fold,
                ..Steps::RAW
            }
        }
        _ => {}
    }
    let unspaced = [Unspaced::AsWritten, Unspaced::SpacedOut, Unspaced::ClosedUp];
    Normalizer::new(steps, Reader::None, *unspaced.choose(rng).unwrap())
}

#[test]
fn prose_is_normalised_as_the_stages_would() {
    const MARKS: &str = "   \t'’-.,:，：\"“”?!;()_¡«»¿،؛؟।॥—„…、。〈《「『【】・！（）；？aAy5";
    let (rng, marks) = (&mut StdRng::seed_from_u64(6), Vec::from_iter(MARKS.chars()));
    let (stages, line, mut spared) = (&mut Stages::default(), &mut Line::default(), 0);
    let scripts = [
        0x80, 0x100, 0x180, 0x300, 0x380, 0x400, 0x500, 0x580, 0x600, 0x900, 0x980, 0xa00, 0xa80,
        0xb00, 0xb80, 0xc00, 0xc80, 0xd00, 0xd80, 0xe00, 0xe80, 0xf00, 0x1000, 0x1100, 0x1780,
        0x1e80, 0x1f00, 0x2100, 0x3000, 0x3080, 0x4dc0, 0x9fc0, 0xabc0, 0xd740, 0xf900, 0xff00,
        0x10400, 0x11300, 0x1e900, 0x20000,
    ];
    for _ in 0..150 {
        let normalizer = random_prose_normalizer(rng);
        for _ in 0..1000 {
            // A few characters of one or two scripts, so that each pair of them comes up.
            let starts = [(); 2].map(|()| *scripts.choose(rng).unwrap());
            let alphabet = [0, 0, 0, usize::from(rng.random_bool(0.3))]
                .map(|script| char::from_u32(starts[script] + rng.random_range(0..128)).unwrap());
            let (density, longest) = (
                rng.random_range(0.0..0.6),
                [4, 8, 60][rng.random_range(0..3)],
            );
            let text = String::from_iter((0..rng.random_range(0..longest)).map(|_| {
                let among = if rng.random_bool(density) {
                    &marks[..]
                } else {
                    &alphabet
                };
                *among.choose(rng).unwrap()
            }));
            spared += usize::from(assert_loads_what_the_stages_make(
                &normalizer,
                &text,
                stages,
                line,
            ));
        }
    }
    assert!(spared > 30_000, "{spared}");
}

#[test]
fn every_pair_of_a_script_with_marks_is_normalised_as_the_stages_would() {
    let normalizer = Normalizer::new(Steps::BASIC, Reader::None, Unspaced::SpacedOut);
    let (stages, line) = (&mut Stages::default(), &mut Line::default());
    let chars = |start: u32| (start..start + 128).filter_map(char::from_u32);
    for start in (0x900..0xf00).step_by(128).chain([0x1780, 0x3040]) {
        for (first, second) in chars(start).flat_map(|it| chars(start).map(move |next| (it, next)))
        {
            // The second begins the next window.
            let text = format!("{:a<61}{first}{second}", "");
            assert_loads_what_the_stages_make(&normalizer, &text, stages, line);
        }
    }
    for c in ('\u{4d00}'..='\u{a0ff}').chain('\u{ab00}'..='\u{d7ff}') {
        assert_loads_what_the_stages_make(&normalizer, &format!("{c}{c}"), stages, line);
    }
}

#[test]
fn a_second_pass_changes_nothing() {
    let (rng, stages) = (&mut StdRng::seed_from_u64(3), &mut Stages::default());
    for _ in 0..20_000 {
        let text = random_text(rng, MESSY);
        for normalizer in normalizers() {
            let once = normalize(&normalizer, &text, stages);
            assert!(!once.contains("  ") && once.trim() == once, "{text:?}");
            // Spaces say what a mark such as `*` means. Closing up loses them, and spacing out can
            // part an apostrophe from a cluster of mixed scripts.
            if normalizer.unspaced == Unspaced::ClosedUp
                || normalizer.unspaced == Unspaced::SpacedOut
                    && (once.contains(" ʼ") || once.contains(" '"))
            {
                continue;
            }
            // Marks of two scripts on one letter, which no language writes, may change places.
            let twice = normalize(&normalizer, &once, stages);
            assert!(twice.nfd().eq(once.nfd()), "{text:?}");
        }
    }
}

#[test]
fn spans_run_forward_on_character_boundaries() {
    let (rng, stages) = (&mut StdRng::seed_from_u64(4), &mut Stages::default());
    for _ in 0..5000 {
        let text = random_text(rng, MESSY);
        for normalizer in normalizers() {
            let normalized = normalize(&normalizer, &text, stages);
            for cut in [
                Cut::Words,
                Cut::Chars { spaces: true },
                Cut::Graphemes { spaces: false },
            ] {
                let mut spans: Vec<Span> = cut.tokens(&normalized).map(Span::of).collect();
                stages.trace_back(Origin::Stages, &mut spans);
                assert!(spans.is_sorted_by_key(|span| span.start), "{text:?}");
                for (span, token) in spans.iter().zip(cut.tokens(&normalized)) {
                    let (original, token) = (&text[span.range()], &normalized[token]);
                    if token != " " {
                        assert!(!original.is_empty(), "{text:?}");
                        // A token may reach over a space that was closed up.
                        let is_same = match normalizer.unspaced {
                            Unspaced::ClosedUp => {
                                original.replace(char::is_whitespace, "") == token
                            }
                            _ => original == token,
                        };
                        assert!(normalizer.steps != Steps::RAW || is_same, "{text:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn graphemes_are_those_of_each_word() {
    use unicode_segmentation::UnicodeSegmentation;
    let rng = &mut StdRng::seed_from_u64(5);
    for _ in 0..10_000 {
        let text = random_text(rng, MESSY)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let ours: Vec<&str> = Cut::Graphemes { spaces: false }
            .tokens(&text)
            .map(|token| &text[token])
            .collect();
        assert_eq!(
            ours,
            text.split(' ')
                .flat_map(|word| word.graphemes(true))
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn equal_numbers_mean_equal_bytes() {
    let (rng, vocabulary) = (&mut StdRng::seed_from_u64(6), &mut Vocabulary::default());
    for tokens in [10, 30_000, 300] {
        vocabulary.clear();
        let mut numbers = HashMap::new();
        for _ in 0..tokens {
            // Mostly NUL, so that tokens differ in one byte or only in length.
            let bytes: Vec<u8> = (0..40).map(|_| u8::from(rng.random_bool(0.1))).collect();
            let length = rng.random_range(0..24);
            let next = numbers.len() as u32;
            let expected = *numbers.entry(bytes[..length].to_vec()).or_insert(next);
            let known = if rng.random() { length } else { 40 };
            assert_eq!(vocabulary.id(&bytes[..known], length).unwrap(), expected);
        }
    }
}

#[test]
fn the_crates_agree_on_the_unicode_version() {
    assert_eq!(
        u64::from(unicode_normalization::UNICODE_VERSION.0),
        unicode_segmentation::UNICODE_VERSION.0
    );
}
