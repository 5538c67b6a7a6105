//! Each keyword's misses and what it was heard as, the intervals of a list, and whole phrases.

use std::sync::Arc;

use werscore::{Analysis, Evaluation, Metadata, Report, TextCount, Verdict};

use crate::context;

const DRUGS: &str =
    r#"{"keywords": {"drugs": ["Paracetamol", "cod liver oil", "aspirin", "unheard"]}}"#;

fn evaluate(analysis: &str, pairs: &[(&str, &str)]) -> Evaluation {
    let analysis = Analysis::from_json(analysis).unwrap();
    let evaluation = Evaluation::new(Arc::new(context("{}")), analysis).unwrap();
    for (reference, hypothesis) in pairs {
        evaluation
            .add(reference, hypothesis, Metadata::default())
            .unwrap();
    }
    evaluation
}

fn report(analysis: &str, pairs: &[(&str, &str)]) -> Report {
    evaluate(analysis, pairs).report(None).unwrap()
}

fn texts(all: &[TextCount]) -> Vec<(&str, u64)> {
    all.iter().map(|it| (&*it.text, it.count)).collect()
}

#[test]
fn each_term_has_its_misses_and_what_stood_against_it_whole() {
    let pairs = [
        ("take paracetamol daily", "take para set a mole daily"),
        ("Paracetamol helps", "para set a mole helps"),
        ("or paracetamol", "or"),
        ("paracetamol", "paracetamol"),
        ("some cod liver oil now", "some um cod river oil now"),
        ("an aspiring actor", "an aspirin actor"),
        ("just as per in writing", "just aspirin writing"),
    ];
    let whole = report(DRUGS, &pairs);
    let terms = &whole.keywords["drugs"].terms;
    let counts = terms
        .iter()
        .map(|it| (&*it.term, it.in_reference, it.misses, it.false_alarms));
    let expected = [
        ("paracetamol", 4, 3, 0),
        ("cod liver oil", 1, 1, 0),
        ("aspirin", 0, 0, 2),
    ];
    assert_eq!(Vec::from_iter(counts), expected);
    assert_eq!(texts(&terms[0].heard_as), [("para set a mole", 2), ("", 1)]);
    assert_eq!(texts(&terms[1].heard_as), [("cod river oil", 1)]);
    assert_eq!(
        texts(&terms[2].in_place_of),
        [("as per in", 1), ("aspiring", 1)]
    );

    let phrases = whole.errors.as_ref().unwrap().phrases.iter();
    let phrases = phrases.map(|it| (&*it.reference, &*it.hypothesis, it.count));
    let expected = [
        ("paracetamol", "para set a mole", 2),
        ("as per in", "aspirin", 1),
    ];
    assert_eq!(Vec::from_iter(phrases), expected);

    let merged = Evaluation::load(&evaluate(DRUGS, &pairs[..1]).save().unwrap(), 1).unwrap();
    merged.merge(&evaluate(DRUGS, &pairs[1..])).unwrap();
    assert_eq!(merged.report(None).unwrap(), whole);
}

#[test]
fn a_lists_interval_is_that_of_its_terms_scored_alone() {
    let heard =
        |at: usize, right: &'static str, wrong| if at.is_multiple_of(4) { wrong } else { right };
    let mut pairs: Vec<_> = (0..40)
        .map(|at| ("take aspirin", heard(at, "take aspirin", "take aspen")))
        .collect();
    pairs.extend([("good morning", "good mourning"); 25]);
    let alone: Vec<_> = (0..40)
        .map(|at| ("aspirin", heard(at, "aspirin", "aspen")))
        .collect();
    let uncertainty = report(DRUGS, &pairs).keywords["drugs"]
        .uncertainty
        .clone()
        .unwrap();
    assert_eq!(uncertainty.error_rate, report("{}", &alone).uncertainty);
    assert_eq!(uncertainty.biased, uncertainty.error_rate);

    let mut others = vec![("take", "take"); 40];
    others.extend(&pairs[40..]);
    assert_eq!(uncertainty.unbiased, report("{}", &others).uncertainty);
}

#[test]
fn a_list_is_tested_apart_from_the_other_words() {
    let old = evaluate(DRUGS, &[("take aspirin", "take aspen"); 7]);
    let new = evaluate(DRUGS, &[("take aspirin", "bake aspirin"); 7]);
    let comparison = Evaluation::compare(&[&old, &new], None).unwrap();
    let difference = &comparison.differences[0];
    let drugs = &difference.keywords["drugs"];
    let changes = [
        &difference.overall,
        &drugs.error_rate,
        &drugs.biased,
        &drugs.unbiased,
    ];
    let (better, worse) = (Some(Verdict::Better), Some(Verdict::Worse));
    assert_eq!(
        changes.map(|it| (it.difference.unwrap(), it.p_value.unwrap(), it.verdict)),
        [
            (0.0, 1.0, Some(Verdict::Unclear)),
            (-1.0, 1.0 / 64.0, better),
            (-1.0, 1.0 / 64.0, better),
            (1.0, 1.0 / 64.0, worse)
        ]
    );
}

#[test]
fn the_mean_of_the_utterances_leaves_out_empty_references() {
    for analysis in ["{}", r#"{"draws": 0, "top": 0}"#] {
        let report = report(analysis, &[("a", "b"), ("a b c d", "a b c"), ("", "x")]);
        assert_eq!(
            (report.rate, report.mean_utterance_rate),
            (Some(0.6), Some(0.625))
        );
    }
}
