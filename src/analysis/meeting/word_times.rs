//! The times of words, from that of their segment: meeteval's default pseudo timings.
//!
//! Words that only touch must not overlap, and in binary floating point 0.1 + 0.2 is past 0.3. So
//! times are rounded to nanoseconds, and shared out as exact fractions. Only the result becomes a
//! float, in a way that keeps equal values equal.

use crate::Side;

/// The largest time or collar: more than a Unix time, while two still add up within an `i64`.
pub(super) const MAX_SECONDS: f64 = 4e9;

pub(super) fn nanoseconds(seconds: f64) -> i64 {
    (seconds * 1e9).round() as i64
}

/// Takes the words of a segment as the characters that they span, `[before, after]`, and puts
/// their times in place of those. A reference word gets its share of the segment; a hypothesis word
/// gets the middle of its share, widened by the collar.
pub(super) fn share_out(words: &mut [[f64; 2]], segment: [f64; 2], side: Side, collar: f64) {
    let Some(&[_, characters]) = words.last() else {
        return;
    };
    let ([start, end], collar) = (segment.map(nanoseconds), nanoseconds(collar));
    let halves = 2 * characters as i64;
    let (step, rest) = ((end - start) / halves, (end - start) % halves);
    // The whole nanoseconds and the fraction at `half` half characters from the start.
    let place = |half: f64| {
        let (half, over) = (half as i64, rest * half as i64);
        let fraction = (over % halves) as f64 / halves as f64;
        (start + step * half + over / halves, fraction)
    };
    let mut last = start as f64;
    for word in words {
        *word = match side {
            Side::Reference => {
                let (whole, fraction) = place(2.0 * word[1]);
                let end = whole as f64 + fraction;
                [std::mem::replace(&mut last, end), end]
            }
            Side::Hypothesis => {
                let (whole, fraction) = place(word[0] + word[1]);
                [whole - collar, whole + collar].map(|whole| whole as f64 + fraction)
            }
        };
    }
}
