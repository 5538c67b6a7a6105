use werscore::Metric;

use crate::context;

#[test]
fn rates_follow_their_definitions() {
    // H 5, S 1, D 2, I 2: N is 8, and so is the hypotheses' length.
    let counts = context("{}")
        .score_all(&["a b c d", "e f", "g h"], &["a x", "e f y z", "g h"])
        .unwrap();
    let wip = 5.0 / 8.0 * (5.0 / 8.0);
    let expected = [5.0 / 8.0, 3.0 / 8.0, 2.0 / 3.0, 5.0 / 10.0, 1.0 - wip, wip];
    assert_eq!(
        Metric::ALL.map(|metric| counts.rate(metric)),
        expected.map(Some)
    );
}

#[test]
fn rates_over_nothing_are_undefined() {
    let counts = context("{}").score("", "hello").unwrap();
    assert_eq!(
        Metric::ALL.map(|metric| counts.rate(metric)),
        [None, None, Some(1.0), Some(1.0), None, None]
    );
    assert!(serde_json::to_value(counts).unwrap()["error_rate"].is_null());
    assert_eq!(
        context("{}").score("hello", "").unwrap().rate(Metric::Wip),
        Some(0.0)
    );
}
