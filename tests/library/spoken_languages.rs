//! The tables of `spoken`: each language's own pairs, and public ones.

use std::collections::BTreeMap;
use std::fs;

use rand::prelude::*;

use crate::skips::folder_from;
use crate::spoken::spoken;

#[test]
fn each_languages_pairs() {
    let (mut wrong, mut languages) = (Vec::new(), 0);
    for entry in fs::read_dir("tests/data/spoken").unwrap() {
        let path = entry.unwrap().path();
        let context = spoken(path.file_stem().unwrap().to_str().unwrap());
        let errors = |a, b| {
            [context.score(a, b), context.score(b, a)].map(|counts| counts.unwrap().errors())
        };
        let table = fs::read_to_string(&path).unwrap();
        for line in table
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let holds = match [" == ", " != ", " => "].map(|sign| line.split_once(sign)) {
                [Some((a, b)), ..] => errors(a, b) == [0, 0],
                [_, Some((a, b)), _] => !errors(a, b).contains(&0),
                [.., Some((text, said))] => context.normalize(text).unwrap() == said,
                _ => false,
            };
            wrong.extend((!holds).then(|| format!("{}: {line}", path.display())));
        }
        languages += 1;
    }
    assert!(languages >= 15 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_language_without_rules_is_an_error_that_lists_those_with() {
    for json in [
        r#"{"preset":"spoken"}"#,
        r#"{"preset":"spoken","lang":"haw"}"#,
    ] {
        let cause = crate::refusal(json);
        let known: Vec<&str> = cause
            .rsplit("rules for ")
            .next()
            .unwrap()
            .split(", ")
            .collect();
        assert!(known.len() > 70 && known.contains(&"uz"), "{cause}");
        for lang in known {
            let said = spoken(lang).normalize("23").unwrap();
            assert!(
                !said.is_empty() && !said.contains(['2', '3']),
                "{lang}: {said}"
            );
        }
    }
}

/// The written and the spoken texts of the public pairs, by language.
fn public_pairs() -> Option<BTreeMap<String, Vec<[String; 2]>>> {
    let table =
        fs::read_to_string(folder_from("WERSCORE_DATA")?.join("readings/pairs.tsv")).unwrap();
    let mut pairs = BTreeMap::<_, Vec<_>>::new();
    for line in table.lines().skip(1) {
        let cells: Vec<String> = line.split('\t').map(String::from).collect();
        pairs
            .entry(cells[0].clone())
            .or_default()
            .push([cells[2].clone(), cells[3].clone()]);
    }
    Some(pairs)
}

#[test]
fn most_public_pairs_match() {
    let Some(pairs) = public_pairs() else { return };
    for (langs, percent) in [
        ("en", 96),
        ("es zh", 90),
        ("ru de fr pt", 85),
        ("ja ko vi hi", 80),
    ] {
        for lang in langs.split(' ') {
            let (context, pairs) = (spoken(lang), &pairs[lang]);
            let matching = pairs
                .iter()
                .filter(|[a, b]| context.score(a, b).unwrap().errors() == 0)
                .count();
            assert!(
                100 * matching >= percent * pairs.len(),
                "{lang}: {matching} of {}",
                pairs.len()
            );
        }
    }
}

#[test]
fn no_public_pair_matches_with_a_digit_sign_unit_currency_or_scale_changed() {
    let Some(pairs) = public_pairs() else { return };
    let (rng, mut hidden, mut tried) = (&mut StdRng::seed_from_u64(1), Vec::new(), 0);
    let swaps = [
        ("$", "€"),
        ("€", "£"),
        ("£", "$"),
        ("%", ""),
        ("km", "kg"),
        ("kg", "km"),
        ("²", "³"),
        ("million", "billion"),
        ("万", "亿"),
    ];
    for (lang, pairs) in &pairs {
        let context = spoken(lang);
        for [written, said] in pairs
            .iter()
            .filter(|[a, b]| context.score(a, b).unwrap().errors() == 0)
        {
            let mut changed: Vec<String> = swaps
                .iter()
                .map(|(from, to)| written.replace(from, to))
                .collect();
            let digits = written.match_indices(|c: char| c.is_ascii_digit());
            if let Some((at, digit)) = digits.choose(rng) {
                let other = (digit.parse::<u8>().unwrap() + rng.random_range(1..10)) % 10;
                changed.push(format!("{}{other}{}", &written[..at], &written[at + 1..]));
            }
            match written.as_bytes() {
                [b'-', b'0'..=b'9', ..] => changed.push(written[1..].into()),
                [b'0'..=b'9', ..] => changed.push(format!("-{written}")),
                _ => {}
            }
            for changed in changed.iter().filter(|&changed| changed != written) {
                tried += 1;
                if context.score(changed, said).unwrap().errors() == 0 {
                    hidden.push(format!("{lang}: {changed} | {said}"));
                }
            }
        }
    }
    assert!(tried > 10_000 && hidden.is_empty(), "{}", hidden.join("\n"));
}
