//! What became of each term of a list: how often it was right, and what stood against it when not.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::analysis::counted::Counted;
use crate::analysis::error_lists::{beginning, keep_top};
use crate::analysis::state::{StateReader, StateWriter};
use crate::error::utf8;
use crate::memory::{Grow, collect, map, own};
use crate::score::Trace;
use crate::{KeywordScores, KeywordTerm, Op, Result, TextCount};

/// Parts a key's list, term, outcome and other text. UTF-8 never has this byte.
const BETWEEN: u8 = 0xff;
const CORRECT: &[u8] = b"=";
const MISSED: &[u8] = b"-";
const FALSE_ALARM: &[u8] = b"+";

/// A listed phrase on one side of an alignment.
pub(super) struct Occurrence {
    pub group: u32,
    /// 0 for the reference, 1 for the hypothesis.
    pub side: usize,
    /// The step of its first token, and the next token of each side at that step.
    pub step: usize,
    pub places: [usize; 2],
    pub length: usize,
    /// Whether the other side has the same phrase in its place.
    pub is_correct: bool,
}

impl Occurrence {
    /// The tokens of the other side that stand against it.
    ///
    /// One word is often heard as several, of which only one can be its substitution. So at each
    /// end that is an error, the other side's unpaired tokens belong to it too:
    ///
    /// ```text
    /// take  paracetamol  ***  *  ****  daily
    /// take  para         set  a  mole  daily
    ///       [------------------------]
    /// ```
    fn counterpart(&self, path: &[Op]) -> Range<usize> {
        let (side, other) = (self.side, 1 - self.side);
        let (mut end, mut taken, mut step) = (self.places[other], 0, self.step);
        while taken < self.length {
            let takes = path[step].takes();
            taken += usize::from(takes[side]);
            end += usize::from(takes[other]);
            step += 1;
        }
        let (before, own, after) = (&path[..self.step], &path[self.step..step], &path[step..]);
        // All hits, and still wrong: it is a part of a longer term on the other side.
        let is_part = own.iter().all(|&op| op == Op::Hit);
        let is_unpaired = |op: &&Op| !op.takes()[side];
        let mut start = self.places[other];
        if is_part || own.first() != Some(&Op::Hit) {
            start -= before.iter().rev().take_while(is_unpaired).count();
        }
        if is_part || own.last() != Some(&Op::Hit) {
            end += after.iter().take_while(is_unpaired).count();
        }
        start..end
    }
}

#[derive(Default)]
pub(super) struct Terms {
    counted: Counted,
    key: Vec<u8>,
}

/// The list, the term, the outcome and the other side's text.
fn parts(key: &[u8]) -> Option<[&[u8]; 4]> {
    let mut parts = key.splitn(4, |&byte| byte == BETWEEN);
    Some([parts.next()?, parts.next()?, parts.next()?, parts.next()?])
}

impl Terms {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.counted.clear();
    }

    pub(super) fn note(&mut self, list: &str, found: &Occurrence, trace: &Trace) -> Result<()> {
        let sides = [trace.reference, trace.hypothesis];
        let (outcome, other) = match (found.is_correct, found.side) {
            (true, 0) => (CORRECT, 0..0),
            (true, _) => return Ok(()),
            (false, 0) => (MISSED, found.counterpart(trace.path)),
            (false, _) => (FALSE_ALARM, found.counterpart(trace.path)),
        };
        let first = found.places[found.side];
        let term = sides[found.side].stretch(first..first + found.length);
        let other = beginning(sides[1 - found.side].stretch(other))?;
        self.key.clear();
        for part in [list.as_bytes(), term, outcome] {
            self.key.try_extend(part.iter().copied().chain([BETWEEN]))?;
        }
        self.key.try_extend(other.bytes())?;
        self.counted.add(&self.key, 1)
    }

    #[inline]
    pub(super) fn reserve(&mut self, other: &Self) -> Result<()> {
        self.counted.reserve(&other.counted)
    }

    #[inline]
    pub(super) fn merge(&mut self, other: &Self) {
        self.counted.merge(&other.counted);
    }

    pub(super) fn save(&self, state: &mut StateWriter) -> Result<()> {
        self.counted.save(state)
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        let is_sound =
            |key: &[u8]| parts(key).is_some_and(|all| all.iter().all(|it| utf8(it).is_ok()));
        Ok(Self {
            counted: Counted::load(state, is_sound)?,
            key: Vec::new(),
        })
    }

    /// Gives each list its terms, with the `top` commonest texts for each kind of error.
    pub(super) fn list(
        &self,
        lists: &mut BTreeMap<String, KeywordScores>,
        top: usize,
    ) -> Result<()> {
        let met = self.counted.met();
        let mut all = collect(met.filter_map(|(key, count)| Some((parts(key)?, count))))?;
        all.sort_unstable();
        for outcomes in all.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
            let of_kind = |kind| outcomes.iter().filter(move |it| it.0[2] == kind);
            let count = |kind| of_kind(kind).map(|it| it.1).sum::<u64>();
            let commonest = |kind| {
                let mut texts = collect(of_kind(kind).map(|it| (Reverse(it.1), it.0[3])))?;
                keep_top(&mut texts, top, Ord::cmp);
                map(texts, |(Reverse(count), text)| {
                    let text = own(utf8(text)?)?;
                    Ok(TextCount { text, count })
                })
            };
            let [list, term, ..] = outcomes[0].0;
            if let Some(scores) = lists.get_mut(utf8(list)?) {
                scores.terms.try_push(KeywordTerm {
                    term: own(utf8(term)?)?,
                    in_reference: count(CORRECT) + count(MISSED),
                    misses: count(MISSED),
                    false_alarms: count(FALSE_ALARM),
                    heard_as: commonest(MISSED)?,
                    in_place_of: commonest(FALSE_ALARM)?,
                })?;
            }
        }
        for scores in lists.values_mut() {
            keep_top(&mut scores.terms, usize::MAX, |a, b| {
                let harm =
                    |it: &KeywordTerm| Reverse((it.misses, it.false_alarms, it.in_reference));
                (harm(a), &a.term).cmp(&(harm(b), &b.term))
            });
        }
        Ok(())
    }
}
