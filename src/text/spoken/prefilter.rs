//! Rules out most rules before they are tried, by which characters a text has and begins with.
//!
//! A set of characters is 64 bits. Many characters share a bit, so a set can only say "no".

use super::grammar::{Class, Element, FORMS, Notation, RuleKind, Wanted};
use crate::Result;
use crate::memory::Grow;

const DIGIT: u64 = 1;
const LETTERS: u64 = ((1 << 26) - 1) << 1;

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
struct Prefilter {
    /// It begins with one of these.
    first: u64,
    /// It has all of these.
    needed: u64,
}

impl Default for Prefilter {
    fn default() -> Self {
        Self {
            first: u64::MAX,
            needed: 0,
        }
    }
}

impl Prefilter {
    fn of(pattern: &[Element], classes: &[Class]) -> Self {
        let mut after = Self::default();
        for element in pattern.iter().rev() {
            let (first, needed) = match element {
                Element::Literal(text, _) if text.is_empty() => continue,
                Element::Literal(text, _) => (first_character(text.as_bytes()), characters(text)),
                Element::Gap => (characters(" -") | after.first, 0),
                Element::Capture(_, wanted) => match *wanted {
                    Wanted::Class(class) | Wanted::Ahead(class, true) => (
                        classes[class].index.all.first,
                        classes[class].index.all.needed,
                    ),
                    Wanted::Has(ref text) => (after.first, characters(text)),
                    Wanted::Ahead(..) | Wanted::ClauseStart | Wanted::ClauseEnd => continue,
                    Wanted::Word | Wanted::Acronym | Wanted::Letter => (LETTERS, 0),
                    Wanted::Number(Notation::Roman | Notation::CapitalRoman, _) => {
                        (characters("ivxlcdm"), 0)
                    }
                    Wanted::Number(..) | Wanted::Amount(_) => (DIGIT, DIGIT),
                    Wanted::Point => (characters(".,"), 0),
                    Wanted::Symbol => (!DIGIT, 0),
                },
            };
            after = Self {
                first,
                needed: needed | after.needed,
            };
        }
        after
    }
}

/// A class's rules by the characters that they can begin with.
#[derive(Default)]
pub(super) struct RuleIndex {
    all: Prefilter,
    /// For each character in turn, in the order of the rules.
    candidates: Vec<Candidate>,
    /// Where each character's candidates begin, and where the last end.
    starts: Vec<u32>,
}

pub(super) struct Candidate {
    needed: u64,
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

/// Makes the index of every class.
#[inline(never)]
pub(super) fn work_out(classes: &mut [Class]) -> Result<()> {
    /// Each pass is sound, and sees one class deeper.
    const PASSES: usize = 6;
    let mut each = Vec::new();
    for pass in 1..=PASSES {
        for class in (0..classes.len()).filter(|&class| class != FORMS || pass == PASSES) {
            let mut all = Prefilter {
                first: 0,
                needed: u64::MAX,
            };
            each.clear();
            for rule in &classes[class].rules {
                let one = Prefilter::of(&rule.pattern, classes);
                (all.first, all.needed) = (all.first | one.first, all.needed & one.needed);
                each.try_push(one)?;
            }
            let Class { rules, index } = &mut classes[class];
            index.all = all;
            for character in (0..=u64::BITS).filter(|_| pass == PASSES) {
                index.starts.push(index.candidates.len() as u32);
                for (at, (one, rule)) in (0..).zip(each.iter().zip(&*rules)) {
                    if one.first.unbounded_shr(character) & 1 == 1 {
                        index.candidates.try_push(Candidate {
                            needed: one.needed,
                            rule: at,
                            begins_with_literal: matches!(
                                rule.pattern.first(),
                                Some(Element::Literal(..))
                            ),
                            is_extra: rule.kind == RuleKind::Extra,
                        })?;
                    }
                }
            }
        }
    }
    Ok(())
}
