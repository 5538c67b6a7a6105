//! A quick test for compounds: runs of words that are as long as a word of the other side, and end alike.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::Result;
use crate::memory::Grow;
use crate::simd::portable;
use crate::text::Line;

/// A set of lengths in characters. No longer word is tried as a compound.
type Lengths = u64;

/// Past this many words, a pair nearly always has some compound.
pub(super) const MOST_TO_SEARCH: usize = 256;

#[derive(Clone, Copy, Default)]
struct WordShape {
    /// Its length alone, or nothing if it is empty or too long.
    length: Lengths,
    /// Where it starts in its line.
    start: u32,
    /// A hash of the last two bytes up to its end, spaces aside.
    ending: u8,
}

/// What the test needs of one side's words.
pub(super) struct Outline {
    marks: Vec<WordShape>,
    count: usize,
    by_ending: [Lengths; 256],
}

impl Default for Outline {
    fn default() -> Self {
        Self {
            marks: Vec::new(),
            count: 0,
            by_ending: [0; 256],
        }
    }
}

/// Adds words to an outline.
pub(super) struct Outliner<'a> {
    marks: std::slice::IterMut<'a, WordShape>,
    by_ending: &'a mut [Lengths; 256],
    last_byte: u8,
}

impl Outliner<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, word: &[u8], start: usize, is_ascii: bool) {
        let byte = |back: usize| word.len().checked_sub(back).map_or(0, |at| word[at]);
        self.push_ending(word, [byte(2), byte(1)], start, is_ascii);
    }

    /// `end` is the word's last two bytes; the first is not read if it has only one.
    #[inline(always)]
    fn push_ending(&mut self, word: &[u8], end: [u8; 2], start: usize, is_ascii: bool) {
        let mut characters = word.len();
        if !is_ascii {
            characters -= word.iter().filter(|&&byte| byte & 0xc0 == 0x80).count();
        }
        let length = Lengths::unbounded_shl(1, characters.min(64) as u32) & !1;
        let before = select_unpredictable(word.len() > 1, end[0], self.last_byte);
        self.last_byte = end[1];
        let ending = before.wrapping_mul(29).wrapping_add(self.last_byte);
        self.by_ending[usize::from(ending)] |= length;
        if let Some(mark) = self.marks.next() {
            let start = start as u32;
            *mark = WordShape {
                length,
                start,
                ending,
            };
        }
    }
}

impl Outline {
    /// Starts afresh, to take exactly `count` words.
    #[inline(always)]
    pub(super) fn begin(&mut self, count: usize) -> Result<Outliner<'_>> {
        self.marks.grow_to(count, WordShape::default())?;
        (self.count, self.by_ending) = (count, [0; 256]);
        Ok(Outliner {
            marks: self.marks.iter_mut(),
            by_ending: &mut self.by_ending,
            last_byte: 0,
        })
    }

    fn load(&mut self, line: &Line) -> Result<()> {
        let (mut outliner, is_ascii) = (self.begin(line.words())?, line.is_ascii());
        line.each_word(
            portable(),
            line.all(),
            #[inline(always)]
            |bytes, word| {
                let end = line.two_bytes_before(word.end);
                outliner.push_ending(&bytes[..word.len()], end, word.start, is_ascii);
                Ok(())
            },
        )
    }

    /// Visits, in the order of their ends, the runs of two or more words that pass the test against
    /// `others`. Words count from 0, and no run holds an empty one.
    #[inline(always)]
    pub(super) fn sift(
        &self,
        others: &Self,
        mut visit: impl FnMut(Range<usize>) -> Result<()>,
    ) -> Result<()> {
        // The lengths of the runs that end with the word before.
        let mut runs: Lengths = 0;
        for (last, mark) in self.marks[..self.count].iter().enumerate() {
            let joined = runs.wrapping_mul(mark.length);
            runs = joined | mark.length;
            let mut found = joined & others.by_ending[usize::from(mark.ending)];
            while found != 0 {
                let words = (runs & (found ^ (found - 1))).count_ones() as usize;
                visit(last + 1 - words..last + 1)?;
                found &= found - 1;
            }
        }
        Ok(())
    }

    /// The bytes of `words` in `line`, spaces aside.
    fn spell<'a>(&self, line: &'a Line, words: Range<usize>) -> impl Iterator<Item = &'a u8> {
        let next = self.marks[..self.count].get(words.end);
        let end = next.map_or(line.bytes().len(), |next| next.start as usize);
        let bytes = &line.bytes()[self.marks[words.start].start as usize..end];
        bytes.iter().filter(|&&byte| byte != b' ')
    }
}

/// Whether a compound can change the counts of two lines that have `errors` without any.
///
/// A path reaches its first compound by plain moves, so that one starts within `errors` words of its word.
pub(super) fn may_matter(
    outlines: &mut [Outline; 2],
    lines: [&Line; 2],
    errors: usize,
) -> Result<bool> {
    if errors == 0 {
        return Ok(false);
    }
    outlines[0].load(lines[0])?;
    outlines[1].load(lines[1])?;
    let mut is_found = false;
    for (side, other) in [(0, 1), (1, 0)] {
        let (words, others) = (&outlines[side], &outlines[other]);
        words.sift(others, |run| {
            let near = run.start.saturating_sub(errors)..others.count.min(run.start + errors + 1);
            let ending = words.marks[run.end - 1].ending;
            is_found |= near
                .filter(|&at| others.marks[at].ending == ending)
                .any(|at| {
                    let word = others.spell(lines[other], at..at + 1);
                    word.eq(words.spell(lines[side], run.clone()))
                });
            Ok(())
        })?;
    }
    Ok(is_found)
}
