//! Rules out most rules before they are tried, by which characters a text has and begins with.
//!
//! A set of characters is 64 bits. Many characters share a bit, so a set can only say "no".

pub(super) const DIGIT: u64 = 1;
pub(super) const LETTERS: u64 = ((1 << 26) - 1) << 1;

/// The digits share a bit, and each other ASCII character that the steps leave has its own. The
/// bytes of other characters share those of the letters.
const BITS: [u64; 256] = {
    let (mut bits, mut byte, mut next) = ([0; 256], 0, 27);
    while byte < 256 {
        bits[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b'a'..=b'z' | 0x80.. => 2 << (byte % 26),
            b'A'..=b'Z' => 1 << 27,
            b' '..=b'~' => {
                next += 1;
                1 << next
            }
            _ => 1 << 27,
        };
        byte += 1;
    }
    bits
};

pub(super) fn characters(text: &str) -> u64 {
    text.bytes()
        .fold(0, |set, byte| set | BITS[usize::from(byte)])
}

/// The first character of `text`. That of an empty text is a space.
#[inline(always)]
pub(super) fn first_character(text: &[u8]) -> u64 {
    // A script's characters differ in their later bytes.
    BITS[usize::from(match *text {
        [0xe0..=0xff, _, byte, ..] | [0x80..=0xff, byte, ..] | [byte, ..] => byte,
        [] => b' ',
    })]
}

/// What any text that a pattern matches must look like.
#[derive(Clone, Copy)]
pub(super) struct Prefilter {
    /// It begins with one of these.
    pub first: u64,
    /// It has all of these.
    pub needed: u64,
}

impl Default for Prefilter {
    fn default() -> Self {
        Self {
            first: u64::MAX,
            needed: 0,
        }
    }
}

/// A class's rules by the characters that they can begin with.
#[derive(Default)]
pub(super) struct RuleIndex {
    pub all: Prefilter,
    /// For each character in turn, in the order of the rules.
    pub candidates: Vec<Candidate>,
    /// Where each character's candidates begin, and where the last end.
    pub starts: Vec<u32>,
}

pub(super) struct Candidate {
    pub needed: u64,
    pub rule: u32,
    pub begins_with_literal: bool,
    pub is_extra: bool,
}

impl RuleIndex {
    /// Whether any rule could match a text that begins with `first`, and has only characters `present`.
    #[inline(always)]
    pub(super) fn admits(&self, first: u64, present: u64) -> bool {
        (self.all.first & first != 0) & (self.all.needed & !present == 0)
    }

    /// The rules that could.
    #[inline(always)]
    pub(super) fn candidates(&self, first: u64, present: u64) -> impl Iterator<Item = &Candidate> {
        let character = first.trailing_zeros() as usize;
        let candidates =
            &self.candidates[self.starts[character] as usize..self.starts[character + 1] as usize];
        candidates
            .iter()
            .filter(move |rule| rule.needed & !present == 0)
    }
}
