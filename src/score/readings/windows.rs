//! Finds where another reading could matter, by aligning the commonest ones.
//!
//! Most of a pair agrees as it stands. A window is some errors beside a word with several readings,
//! and reaches on each side to a few hits in a row. Readings are picked in each window by itself.

use std::ops::Range;

use crate::memory::Grow;
use crate::text::{Flags, Transcript, Vocabulary, split_words};
use crate::{Op, Result, Span};

/// So many hits in a row end a window.
const ANCHOR_HITS: usize = 3;
/// Past this weight any hit ends a window, and past twice this any step. Time then stays linear.
const MAX_WEIGHT: usize = 150;
/// A step weighs 1, and a written number this much more.
const NUMBER_WEIGHT: usize = 8;
/// Each pair of written numbers, one a side, weighs this too: all of their readings meet.
const NUMBER_PAIR_WEIGHT: usize = 4;

/// The commonest reading of some words of a transcript.
#[derive(Default)]
pub(super) struct Commonest {
    pub ids: Vec<u32>,
    /// For each of those, the word, form or choice that it is said for.
    items: Vec<Item>,
    words: Range<usize>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq)]
struct Item {
    words: Span,
    flags: Flags,
}

pub(super) struct Window {
    pub words: [Range<usize>; 2],
    /// Those of the commonest readings.
    pub errors: usize,
}

impl Commonest {
    pub(super) fn load(
        &mut self,
        transcript: &Transcript,
        words: Range<usize>,
        vocabulary: &mut Vocabulary,
    ) -> Result<()> {
        self.ids.clear();
        self.items.clear();
        let mut at = words.start;
        while at < words.end {
            let (mut flags, reading) = (transcript.flags[at], transcript.readings[at]);
            let mut end = at + (reading.words as usize).max(1);
            if flags.any(Flags::OPEN) {
                // A choice stands as one word that hits nothing, so that a window holds it whole.
                end = end_of_choice(&transcript.flags, at);
                flags |= Flags::HAS_READINGS;
                let key = format!(" {:p} {at}", transcript);
                self.ids
                    .try_push(vocabulary.id(key.as_bytes(), key.len())?)?;
            } else if reading.words == 0 {
                let (bytes, length) = transcript.bytes_from(at);
                self.ids.try_push(vocabulary.id(bytes, length)?)?;
            } else {
                self.spans.clear();
                split_words(&transcript.said[reading.text.range()], &mut self.spans)?;
                let said = &transcript.said.as_bytes()[reading.text.start as usize..];
                for word in self.spans.iter().map(|word| word.range()) {
                    self.ids
                        .try_push(vocabulary.id(&said[word.start..], word.len())?)?;
                }
            }
            let words = Span::of(at..end);
            while self.items.len() < self.ids.len() {
                self.items.try_push(Item { words, flags })?;
            }
            at = end;
        }
        self.words = words;
        Ok(())
    }

    /// Keeps the first `length` tokens, and the rest of a form that they end in.
    pub(super) fn truncate(&mut self, length: usize) {
        if let Some(end) = (length..self.ids.len()).find(|&at| self.is_boundary(at)) {
            self.words.end = self.word_at(end);
            self.ids.truncate(end);
            self.items.truncate(end);
        }
    }

    /// Whether a window may begin or end before the token `at`.
    #[inline]
    fn is_boundary(&self, at: usize) -> bool {
        at == 0 || self.items.get(at) != Some(&self.items[at - 1])
    }

    /// The first word that comes after what is said before the token `at`.
    fn word_at(&self, at: usize) -> usize {
        at.checked_sub(1)
            .map_or(self.words.start, |last| self.items[last].words.end as usize)
    }

    fn has_readings_near(&self, at: usize, takes: bool) -> bool {
        let near = at.saturating_sub(1)..self.items.len().min(at + 1 + usize::from(takes));
        self.items[near]
            .iter()
            .any(|item| item.flags.any(Flags::HAS_READINGS))
    }
}

fn end_of_choice(flags: &[Flags], open: usize) -> usize {
    let mut depth = 0;
    let closes = |flags: &Flags| {
        depth += i32::from(flags.any(Flags::OPEN)) - i32::from(flags.any(Flags::CLOSE));
        depth == 0
    };
    (flags[open..].iter().position(closes)).map_or(flags.len(), |last| open + last + 1)
}

/// Whether two written forms surely hold the same numbers, as `$60 million` and `60` do.
fn have_same_digits(a: &str, b: &str) -> bool {
    let runs = |text| str::split(text, |c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    a == b || runs(a).next().is_some() && runs(a).eq(runs(b))
}

/// Appends the windows along the `path` through both sides' commonest readings.
pub(super) fn find(
    path: &[Op],
    sides: &[Commonest; 2],
    transcripts: &[Transcript; 2],
    windows: &mut Vec<Window>,
) -> Result<()> {
    let is_boundary = |at: [usize; 2]| sides[0].is_boundary(at[0]) && sides[1].is_boundary(at[1]);
    let says_number = |side: usize, at: usize| sides[side].items[at].flags.any(Flags::SAYS_NUMBER);
    let written = |side: usize, at: usize| {
        transcripts[side].written(sides[side].items[at].words.start as usize)
    };
    // The next token of each side, and where the last window ended.
    let (mut at, mut floor) = ([0, 0], [0, 0]);
    let (mut start, mut numbers) = (None, [0, 0]);
    let (mut hits, mut errors, mut weight, mut matters) = (0, 0, 0, false);
    for (step, &op) in path.iter().enumerate() {
        // `20 5` and `25` are read alike, so their hits need a look too.
        let is_clean = op == Op::Hit
            && !(says_number(0, at[0])
                && says_number(1, at[1])
                && !have_same_digits(written(0, at[0]), written(1, at[1])));
        if is_clean && start.is_none() {
            at = at.map(|at| at + 1);
            continue;
        }
        start.get_or_insert_with(|| {
            (hits, errors, weight, matters, numbers) = (0, 0, 0, false, [0, 0]);
            let back = |hits: usize| at.map(|at| at - hits);
            let all = at[0] - floor[0];
            back(
                (ANCHOR_HITS..all)
                    .find(|&hits| is_boundary(back(hits)))
                    .unwrap_or(all)
                    .min(at[1] - floor[1]),
            )
        });
        // Against words, a number is no anchor: another reading may have its words in another order.
        let is_anchor = is_clean && says_number(0, at[0]) == says_number(1, at[1]);
        hits = if is_anchor { hits + 1 } else { 0 };
        errors += usize::from(op != Op::Hit);
        weight += 1;
        for (side, takes) in op.takes().into_iter().enumerate() {
            matters |= !is_clean && sides[side].has_readings_near(at[side], takes);
            if takes && says_number(side, at[side]) && sides[side].is_boundary(at[side]) {
                weight += NUMBER_WEIGHT + NUMBER_PAIR_WEIGHT * numbers[1 - side];
                numbers[side] += 1;
            }
            at[side] += usize::from(takes);
        }
        let is_last = step + 1 == path.len();
        let is_full = weight > MAX_WEIGHT * if is_clean { 1 } else { 2 };
        if (is_last || hits >= ANCHOR_HITS || is_full)
            && is_boundary(at)
            && let Some(start) = start.take()
        {
            let words = [0, 1].map(|side| {
                let end = if is_last {
                    sides[side].words.end
                } else {
                    sides[side].word_at(at[side])
                };
                sides[side].word_at(start[side])..end
            });
            // A window that is not used leaves its last hits to the next.
            if matters {
                windows.try_push(Window { words, errors })?;
                floor = at;
            } else {
                let back = |hits: usize| at.map(|at| at - hits);
                floor = back(
                    (0..=hits)
                        .rev()
                        .find(|&hits| is_boundary(back(hits)))
                        .unwrap_or(0),
                );
            }
        }
    }
    Ok(())
}
