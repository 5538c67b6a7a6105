//! The kernels at each SIMD level against the naive table, from ids, words and characters.
//! Each path must spell both sides, and a batch must count each pair as if it came alone.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use werscore::{Context, Counts, Op, Pair};
use werscore_fuzz::{CONVENTIONS, context, naive_split, pick, score_and_align, split};

/// Enough for four stripes of the long kernel.
const MOST_TOKENS: usize = 1600;

/// By convention, then level: a context for words and one for characters.
static CONTEXTS: LazyLock<[[[Context; 2]; 3]; 3]> = LazyLock::new(|| {
    CONVENTIONS.map(|convention| {
        ["portable", "avx2", "best"].map(|level| {
            // SAFETY: no other thread reads the environment.
            unsafe { std::env::set_var("WERSCORE_SIMD", level) };
            ["word", "char"].map(|unit| {
                let json = format!(
                    r#"{{"preset": "raw", "unit": "{unit}", "convention": "{convention}"}}"#
                );
                context(&json).unwrap()
            })
        })
    })
});

/// Each two bytes add a run of tokens to one side or both, so that a short input can make a long pair.
fn unfold(script: &[[u8; 2]], alphabet: u32, longest_run: u8) -> [Vec<u32>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for &[step, seed] in script {
        let mut state = u32::from(seed);
        for _ in 0..=(step >> 2) % longest_run {
            let token = state % alphabet;
            state = state.wrapping_mul(2_654_435_761).rotate_left(13) ^ 5;
            let added = match step & 3 {
                0 => [Some(token), Some(token)],
                1 => [Some(token), None],
                2 => [None, Some(token)],
                _ => [Some(token), Some(state % alphabet)],
            };
            sides[0].extend(added[0]);
            sides[1].extend(added[1]);
        }
    }
    sides.iter_mut().for_each(|side| side.truncate(MOST_TOKENS));
    sides
}

/// A batch of `pair` and its beginnings, which is large enough to be counted in lanes.
fn check_batch(context: &Context, pair: Pair) {
    const PAIRS: usize = 18;
    // Every other hypothesis is cut further than its reference.
    let kept = |item: usize, side: usize, length: usize| length >> ((item + side) / 2);
    let beginning = |item: usize| match pair {
        Pair::Ids(a, b) => Pair::Ids(&a[..kept(item, 0, a.len())], &b[..kept(item, 1, b.len())]),
        Pair::Text(a, b) => {
            let [a, b] = [(0, a), (1, b)].map(|(side, text)| {
                let end = kept(item, side, text.len());
                &text[..str::from_utf8(text).unwrap().floor_char_boundary(end)]
            });
            Pair::Text(a, b)
        }
        _ => unreachable!(),
    };
    let mut each = [Counts::default(); PAIRS];
    (context.score_batch(PAIRS, |item| Ok(beginning(item)), Some(&mut each), None)).unwrap();
    for (item, counts) in each.into_iter().enumerate() {
        assert_eq!(counts, context.score_pair(beginning(item), None).unwrap());
    }
}

fuzz_target!(|data: &[u8]| {
    let Some((&[convention, alphabet, runs, form], script)) = data.split_first_chunk() else {
        return;
    };
    let alphabet = pick(&[2, 3, 26, 200, 70_000, u32::MAX], alphabet);
    let sides = unfold(
        script.as_chunks().0,
        alphabet,
        pick(&[1, 1, 4, 4, 64], runs),
    );
    let levels = &CONTEXTS[usize::from(convention) % 3];
    let convention = levels[0][0].config().convention;
    let expected = naive_split(convention, [&sides[0], &sides[1]]);

    let ids = (sides.each_ref()).map(|side| Vec::from_iter(side.iter().map(|id| id.cast_signed())));
    let as_chars = alphabet <= 200 && form % 3 == 2;
    let first = if alphabet <= 26 { 0x61 } else { 0x10f };
    let first = pick(&[first, 0x7e0, 0xfff0], form / 3);
    let spell = |&token: &u32| match as_chars {
        true => char::from_u32(first + token).unwrap().to_string(),
        false => format!("{token:é>width$} ", width = token as usize % 11),
    };
    let texts = (sides.each_ref()).map(|side| side.iter().map(spell).collect::<String>());
    let pair = match form % 3 {
        0 => Pair::Ids(&ids[0], &ids[1]),
        _ => Pair::Text(texts[0].as_bytes(), texts[1].as_bytes()),
    };

    let found =
        (levels.each_ref()).map(|units| score_and_align(&units[usize::from(as_chars)], pair));
    assert!(found.iter().all(|other| *other == found[0]));
    for units in levels {
        check_batch(&units[usize::from(as_chars)], pair);
    }
    let alignment = found[0].as_ref().unwrap();
    assert_eq!(split(alignment.counts), expected);
    let (mut reference, mut hypothesis) = (sides[0].iter(), sides[1].iter());
    for edit in &alignment.edits {
        let left = (edit.op != Op::Insertion).then(|| reference.next().unwrap());
        let right = (edit.op != Op::Deletion).then(|| hypothesis.next().unwrap());
        assert_eq!(edit.op == Op::Hit, left == right);
    }
    assert_eq!(reference.len() + hypothesis.len(), 0);
});
