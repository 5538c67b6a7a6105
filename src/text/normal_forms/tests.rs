//! The oracle is `unicode-normalization`.

use rand::prelude::*;
use unicode_normalization::char as oracle;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick, is_nfkc_quick};

use super::Equivalence::{Canonical, Compatible};
use super::*;

fn check_forms(text: &str) {
    let mut sequence = Sequence::decomposed(text.chars(), Canonical);
    assert!(sequence.chars().eq(text.nfd()), "{text:?}");
    assert!(sequence.composed().eq(text.nfc()), "{text:?}");
    let mut sequence = Sequence::decomposed(text.chars(), Compatible);
    assert!(sequence.chars().eq(text.nfkd()), "{text:?}");
    assert!(sequence.composed().eq(text.nfkc()), "{text:?}");
}

#[test]
fn every_character_has_its_forms_and_properties() {
    for c in '\0'..=char::MAX {
        check_forms(c.encode_utf8(&mut [0; 4]));
        let (mut ours, mut expected) = (Vec::new(), Vec::new());
        decompose(c, Canonical, &mut |part| ours.push(part));
        decompose(c, Compatible, &mut |part| ours.push(part));
        oracle::decompose_canonical(c, |part| expected.push(part));
        oracle::decompose_compatible(c, |part| expected.push(part));
        assert_eq!(ours, expected, "{c:?}");
        let class = oracle::canonical_combining_class(c);
        assert_eq!(combining_class(c), class, "{c:?}");
        let (nfc, nfkc) = (
            is_nfc_quick([c].into_iter()),
            is_nfkc_quick([c].into_iter()),
        );
        assert_eq!(combines_backwards(c), nfc == IsNormalized::Maybe, "{c:?}");
        assert_eq!(
            is_always_composed(c, Canonical),
            nfc == IsNormalized::Yes,
            "{c:?}"
        );
        assert_eq!(
            is_always_composed(c, Compatible),
            nfkc == IsNormalized::Yes,
            "{c:?}"
        );
    }
}

#[test]
fn every_pair_has_its_composite() {
    // No character past the second plane is part of a pair.
    for second in ('\0'..'\u{20000}').filter(|&c| combines_backwards(c)) {
        for first in '\0'..'\u{20000}' {
            let expected = oracle::compose(first, second);
            assert_eq!(compose(first, second), expected, "{first:?} {second:?}");
        }
    }
}

#[test]
fn marks_are_ordered_blocked_and_composed_in_random_text() {
    let all = || '\0'..'\u{30000}';
    let kinds: [Vec<char>; 5] = [
        all().filter(|&c| combining_class(c) != 0).collect(),
        all().filter(|&c| combines_backwards(c)).collect(),
        all().filter(|&c| CANONICAL.get(c).is_some()).collect(),
        all().filter(|&c| COMPATIBLE.get(c).is_some()).collect(),
        "aeoαω가각\u{1100}\u{1161}\u{11a8}\u{300}\u{301}\u{302}\u{31b}\u{323}\u{345}"
            .chars()
            .collect(),
    ];
    let mut rng = StdRng::seed_from_u64(15);
    for _ in 0..100_000 {
        let length = rng.random_range(2..12);
        let text: String = (0..length)
            .map(|_| *kinds.choose(&mut rng).unwrap().choose(&mut rng).unwrap())
            .collect();
        check_forms(&text);
    }
}
