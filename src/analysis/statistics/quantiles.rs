//! The normal and Student's distributions, and Hesterberg's expanded percentiles.
//!
//! Draws from n blocks spread too little, by sqrt((n - 1) / n), and that spread is itself only an
//! estimate. So the ends are read further out, where normal draws would give Student's interval.
//! Series stand in for `exp` and `erf`, whose last bits differ between platforms.

use std::f64::consts::TAU;

/// Past this many standard deviations a tail is lost in rounding.
const FAR: f64 = 8.0;

/// The share of the draws that lies beyond an end, for an interval that truly leaves out `tail`.
pub(super) fn of_draws(tail: f64, blocks: usize) -> f64 {
    normal_tail(widen(normal(tail), blocks))
}

/// Student's quantile for the normal one `z` (Fisher's series), in the draws' standard deviations.
pub(super) fn widen(z: f64, blocks: usize) -> f64 {
    let (freedom, square) = (blocks as f64 - 1.0, z * z);
    let first = (square + 1.0) / (4.0 * freedom);
    let second = ((5.0 * square + 16.0) * square + 3.0) / (96.0 * freedom * freedom);
    z * (1.0 + first + second) * (blocks as f64 / freedom).sqrt()
}

/// The chance that a standard normal value exceeds `z`, which must not be negative.
pub(super) fn normal_tail(z: f64) -> f64 {
    let z = z.min(FAR);
    // The sum of z^2k over the products of k factors that go up in twos from `factor`.
    let series = |mut factor: f64| {
        let (mut sum, mut term) = (0.0, 1.0);
        while sum + term > sum {
            sum += term;
            term *= z * z / factor;
            factor += 2.0;
        }
        sum
    };
    0.5 - z * series(3.0) / series(2.0) / TAU.sqrt()
}

/// The value that a standard normal one exceeds with the chance `tail`, by bisection.
pub(super) fn normal(tail: f64) -> f64 {
    let (mut z, mut step) = (0.0, FAR);
    for _ in 0..40 {
        step /= 2.0;
        if normal_tail(z + step) > tail {
            z += step;
        }
    }
    z
}

#[test]
fn expanded_tails_match_students_distribution() {
    // From SciPy: norm.sf(t.isf(tail, n - 1) * sqrt(n / (n - 1))).
    for (tail, blocks, share) in [
        (0.025, 20, 0.015881),
        (0.005, 20, 0.001666),
        (0.05, 33, 0.042702),
        (0.025, 1000, 0.024804),
    ] {
        let found = of_draws(tail, blocks);
        assert!((found / share - 1.0).abs() < 0.01, "{found}, not {share}");
    }
}
