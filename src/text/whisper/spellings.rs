//! Whisper's pairs of British and American spellings.
//!
//! `build.rs` packs `spellings.txt` to a sixth of its size. Neighbouring words begin alike, so each
//! is stored as a capital letter that counts the bytes that it shares with the word before (`A` is
//! none), and then the rest: `colour color coloured` is `AcolourErEured`. That is then deflated.

use std::sync::LazyLock;

const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/spellings.packed"));

/// The words, each on a line of its own.
static WORDS: LazyLock<String> = LazyLock::new(|| {
    let packed = miniz_oxide::inflate::decompress_to_vec(PACKED).unwrap_or_default();
    let packed = str::from_utf8(&packed).expect("build.rs packs text");
    let is_count = |c: char| c.is_ascii_uppercase();
    let (mut words, mut previous) = (String::new(), 0);
    for (count, rest) in packed.matches(is_count).zip(packed.split(is_count).skip(1)) {
        let (start, shared) = (words.len(), usize::from(count.as_bytes()[0] - b'A'));
        words.extend_from_within(previous..previous + shared);
        words.push_str(rest);
        words.push('\n');
        previous = start;
    }
    words
});

/// British spellings, each with the American one.
pub(in crate::text) fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut words = WORDS.lines();
    std::iter::from_fn(move || words.next().zip(words.next()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_pairs_unpack_to_those_of_the_list() {
        let lines = include_str!("spellings.txt").lines();
        let pairs = lines.filter(|line| !line.starts_with('#'));
        assert!(super::spellings().eq(pairs.map(|pair| pair.split_once(' ').unwrap())));
    }
}
