//! Unicode's normalisation forms (UAX #15).
//!
//! The data is that of `unicode-normalization`, whose hash tables take 125 kB. `pack.rs` lays it out
//! in under half of that, and the tests compare the two on every character.

#[cfg(test)]
mod tests;

use smallvec::SmallVec;

// `MARKS` are the characters with a combining class, and `CLASSES` has the class of each. `SECONDS`
// may combine with what is before them. `COMPOSITIONS` is sorted, and each is a first character, a
// second and their composite in 21 bits each.
include!(concat!(env!("OUT_DIR"), "/normal_forms.rs"));

/// A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant, and the
/// syllables are numbered in that order (The Unicode Standard, section 3.12).
const FIRST_SYLLABLE: u32 = 0xac00;
const FIRST_LEAD: u32 = 0x1100;
const FIRST_VOWEL: u32 = 0x1161;
const NO_TRAIL: u32 = 0x11a7;
const VOWELS: u32 = 21;
const TRAILS: u32 = 28;

/// Characters as a bitmap, without its empty blocks.
struct CharSet {
    /// For each 64 code points, their place in the other two. Place 0 is empty.
    blocks: &'static [u8],
    bits: &'static [u64],
    /// How many members the earlier blocks have.
    before: &'static [u16],
}

impl CharSet {
    /// How many members come before `c`, if it is one.
    #[inline]
    fn rank(&self, c: char) -> Option<usize> {
        let block = usize::from(*self.blocks.get(c as usize / 64)?);
        let (bits, bit) = (self.bits[block], 1 << (u32::from(c) % 64));
        (bits & bit != 0)
            .then(|| usize::from(self.before[block]) + (bits & (bit - 1)).count_ones() as usize)
    }
}

/// Full decompositions. `COMPATIBLE` has only those that differ from the canonical one.
struct Decompositions {
    members: CharSet,
    /// Where in `parts` those of each member begin, and then the end.
    starts: &'static [u16],
    parts: &'static str,
}

impl Decompositions {
    fn get(&self, c: char) -> Option<&'static str> {
        let at = self.members.rank(c)?;
        (self.parts).get(usize::from(self.starts[at])..usize::from(self.starts[at + 1]))
    }
}

/// Which decompositions apply: those of NFD and NFC, or of NFKD and NFKC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Equivalence {
    Canonical,
    Compatible,
}

#[inline(never)]
pub(super) fn combining_class(c: char) -> u8 {
    MARKS.rank(c).map_or(0, |at| CLASSES[at])
}

/// Whether `c` may combine with what is before it: its quick check for NFC is "maybe".
#[inline]
pub(super) fn combines_backwards(c: char) -> bool {
    SECONDS.rank(c).is_some()
}

/// Whether `c` stays in composed text wherever it stands: its quick check is "yes".
pub(super) fn is_always_composed(c: char, equivalence: Equivalence) -> bool {
    !combines_backwards(c) && Sequence::decomposed([c], equivalence).composed().eq([c])
}

/// Calls `each` with the parts of `c`, or with `c` if it has none.
#[inline(never)]
pub(super) fn decompose(c: char, equivalence: Equivalence, each: &mut dyn FnMut(char)) {
    if c.is_ascii() {
        return each(c);
    }
    if matches!(c, '가'..='힣') {
        let mut jamo = |code| each(char::from_u32(code).unwrap_or(c));
        let number = u32::from(c) - FIRST_SYLLABLE;
        jamo(FIRST_LEAD + number / TRAILS / VOWELS);
        jamo(FIRST_VOWEL + number / TRAILS % VOWELS);
        if !number.is_multiple_of(TRAILS) {
            jamo(NO_TRAIL + number % TRAILS);
        }
        return;
    }
    let parts = match equivalence {
        Equivalence::Canonical => None,
        Equivalence::Compatible => COMPATIBLE.get(c),
    };
    match parts.or_else(|| CANONICAL.get(c)) {
        Some(parts) => parts.chars().for_each(each),
        None => each(c),
    }
}

/// The one character that the two make, if any.
#[inline(never)]
pub(super) fn compose(first: char, second: char) -> Option<char> {
    if !combines_backwards(second) {
        return None;
    }
    let (a, b) = (u32::from(first), u32::from(second));
    char::from_u32(match (first, second) {
        ('\u{1100}'..='\u{1112}', '\u{1161}'..='\u{1175}') => {
            FIRST_SYLLABLE + ((a - FIRST_LEAD) * VOWELS + b - FIRST_VOWEL) * TRAILS
        }
        ('가'..='힣', '\u{11a8}'..='\u{11c2}') if (a - FIRST_SYLLABLE).is_multiple_of(TRAILS) => {
            a + b - NO_TRAIL
        }
        _ => {
            let pair = u64::from(a) << 21 | u64::from(b);
            let at = COMPOSITIONS.binary_search_by_key(&pair, |entry| entry >> 21);
            COMPOSITIONS[at.ok()?] as u32 & ((1 << 21) - 1)
        }
    })
}

/// Characters, each with its combining class.
type Classed = SmallVec<[(char, u8); 8]>;

/// A few characters in a normal form.
#[derive(Default)]
pub(super) struct Sequence(Classed);

impl Sequence {
    /// NFD or NFKD.
    #[inline]
    pub(super) fn decomposed(
        text: impl IntoIterator<Item = char>,
        equivalence: Equivalence,
    ) -> Self {
        let mut sequence = Self::default();
        for c in text {
            sequence.push(c, equivalence);
        }
        sequence.order_marks();
        sequence
    }

    #[inline(never)]
    fn push(&mut self, c: char, equivalence: Equivalence) {
        decompose(c, equivalence, &mut |part| {
            self.0.push((part, combining_class(part)));
        });
    }

    /// Sorts each run of marks by class, in a pass for each class that it has. There are only a few
    /// dozen classes, and the standard stable sort would add 6 kB.
    #[inline(never)]
    fn order_marks(&mut self) {
        for marks in self.0.split_mut(|&(_, class)| class == 0) {
            if marks.is_sorted_by_key(|&(_, class)| class) {
                continue;
            }
            let written = Classed::from_slice(marks);
            let classes = || written.iter().map(|&(_, class)| class);
            let (mut placed, mut last) = (0, 0);
            while let Some(next) = classes().filter(|&class| class > last).min() {
                for &mark in written.iter().filter(|&&(_, class)| class == next) {
                    marks[placed] = mark;
                    placed += 1;
                }
                last = next;
            }
        }
    }

    #[inline]
    pub(super) fn chars(&self) -> impl Iterator<Item = char> {
        self.0.iter().map(|&(c, _)| c)
    }

    /// The characters of NFC or NFKC.
    #[inline]
    pub(super) fn composed(&mut self) -> impl Iterator<Item = char> {
        self.compose();
        self.chars()
    }

    #[inline(never)]
    fn compose(&mut self) {
        let all = &mut self.0[..];
        let (mut kept, mut starter) = (0, None::<usize>);
        for at in 0..all.len() {
            let (c, class) = all[at];
            // A mark in between blocks `c` unless its class is lower.
            if let Some(starter) = starter
                && (starter + 1 == kept || all[kept - 1].1 < class)
                && let Some(composite) = compose(all[starter].0, c)
            {
                all[starter].0 = composite;
                continue;
            }
            if class == 0 {
                starter = Some(kept);
            }
            all[kept] = (c, class);
            kept += 1;
        }
        self.0.truncate(kept);
    }
}
