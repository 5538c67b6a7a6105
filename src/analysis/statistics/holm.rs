//! Holm's correction for many tests (Holm, 1979).

use crate::Result;
use crate::memory::collect;

/// Raises each p-value so that, of all the tests together, any one is wrongly under a level at
/// most that share of the time. The smallest of n is multiplied by n, the next by n - 1, and so
/// on, and none ends below one that was smaller: 0.01, 0.03 and 0.04 become 0.03, 0.06 and 0.06.
pub(in crate::analysis) fn holm(p_values: &mut [f64]) -> Result<()> {
    let mut order = collect(0..p_values.len())?;
    order.sort_unstable_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut floor = 0.0_f64;
    for (done, &at) in order.iter().enumerate() {
        floor = floor.max(p_values[at] * (order.len() - done) as f64);
        p_values[at] = floor.min(1.0);
    }
    Ok(())
}

#[test]
fn each_p_value_is_scaled_by_the_tests_that_are_left() {
    let mut p_values = [0.25, 1.0 / 64.0, 0.75, 3.0 / 16.0];
    holm(&mut p_values).unwrap();
    assert_eq!(p_values, [9.0 / 16.0, 1.0 / 16.0, 0.75, 9.0 / 16.0]);
}
