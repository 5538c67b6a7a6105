//! Times as subtitles and recognisers print them.

/// The time at the start of `text` in seconds, and what follows it: `1:02:03,5`, `02:03.500` or `3.5s`.
pub fn time(text: &str) -> Option<(f64, &str)> {
    let (mut whole, mut rest) = digits(text)?;
    for _ in 0..2 {
        let Some((part, after)) = rest.strip_prefix(':').and_then(digits) else {
            break;
        };
        (whole, rest) = (whole * 60.0 + part, after);
    }
    // Some SRT writers put a third colon before the milliseconds.
    if let Some((fraction, after)) = rest.strip_prefix(['.', ',', ':']).and_then(digits) {
        let places = rest.len() - after.len() - 1;
        whole += fraction / 10f64.powi(places as i32);
        rest = after;
    }
    Some((whole, rest.strip_prefix('s').unwrap_or(rest)))
}

/// The two times of `start --> end` at the start of `text`, and what follows them. Word processors
/// turn the arrow's hyphens into dashes.
pub fn span(text: &str) -> Option<([f64; 2], &str)> {
    let (start, rest) = time(text)?;
    let rest = match rest.strip_prefix(" --> ") {
        Some(rest) => rest,
        None => rest
            .trim_start_matches(|c: char| c.is_whitespace() || "-–—".contains(c))
            .strip_prefix(['>', '→'])?,
    };
    let (end, rest) = time(rest.trim_start())?;
    Some(([start, end], rest))
}

fn digits(text: &str) -> Option<(f64, &str)> {
    const MOST: usize = 18;
    let (mut value, mut length) = (0i64, 0);
    for digit in text.bytes().take(MOST).take_while(u8::is_ascii_digit) {
        value = value * 10 + i64::from(digit - b'0');
        length += 1;
    }
    (length > 0).then(|| (value as f64, &text[length..]))
}
