//! Finds the listed phrases on both sides of an alignment, and what became of each.

use std::ops::Range;

use super::WEIGHT_ONE;
use super::lists::{Lists, OwnLists};
use super::tally::{KeywordTally, Listed};
use super::terms::Occurrence;
use crate::analysis::classes::Classified;
use crate::hash::HashMap;
use crate::job::Watch;
use crate::memory::Grow;
use crate::score::Trace;
use crate::{Op, Result};

/// How far one group has come through an utterance.
#[derive(Default)]
struct Progress {
    listed: Listed,
    /// The tokens of its last phrase on each side.
    last: [Range<usize>; 2],
    /// The place among the occurrences of its last phrase in the hypothesis.
    last_written: usize,
}

/// The buffers with which an utterance's keywords are found.
#[derive(Default)]
pub(in crate::analysis) struct KeywordFinder {
    classified: Classified,
    /// For each side: the states of the evaluation's index, and of the utterance's own.
    states: [[Vec<u32>; 2]; 2],
    /// For each token of each side: its step, and its weight if it has one.
    tokens: [Vec<(Op, Option<u64>)>; 2],
    found: Vec<(u32, usize)>,
    progress: HashMap<u32, Progress>,
    /// The phrases that were counted, in order.
    occurrences: Vec<Occurrence>,
}

impl KeywordFinder {
    /// Adds what it finds to `tally`. `trace` is whole.
    pub(in crate::analysis) fn find(
        &mut self,
        trace: &Trace,
        lists: &Lists,
        own: Option<&OwnLists>,
        tally: &mut KeywordTally,
        watch: &Watch,
    ) -> Result<()> {
        let sides = [trace.reference, trace.hypothesis];
        self.occurrences.clear();
        let indexes = [Some(&lists.index), own.map(|own| &own.index)];
        for (side, tokens) in self.tokens.iter_mut().enumerate() {
            let steps = trace.path.iter().filter(|op| op.takes()[side]);
            tokens.clear();
            tokens.try_extend(steps.map(|&op| (op, None)))?;
            for (index, states) in indexes.iter().flatten().zip(&mut self.states[side]) {
                index.read(sides[side], states)?;
            }
        }
        for (step, (op, i, j)) in trace.steps().enumerate() {
            // The hypothesis comes first, so that a reference's phrase knows what stands against it.
            for (side, at) in [(1, j), (0, i)] {
                if !op.takes()[side] {
                    continue;
                }
                for (index, states) in indexes.iter().flatten().zip(&self.states[side]) {
                    index.gather(states[at], &mut self.found)?;
                }
                if let Some(classifier) = &lists.classifier {
                    for (&class, &group) in &lists.classes {
                        if classifier.holds(class, sides[side].get(at), &mut self.classified)? {
                            self.found.try_push((group, 1))?;
                        }
                    }
                }
                if !self.found.is_empty() {
                    watch.check()?;
                    self.take_found(side, [i, j], trace.path, step, lists)?;
                }
            }
        }
        self.close(lists, own, tally);
        for index in indexes.into_iter().flatten() {
            tally.emptied.merge(&index.emptied);
        }
        if lists.weighs {
            self.sum_weights(trace, tally);
        }
        Ok(())
    }

    /// Adds to `tally` what became of each term that [`Self::find`] has just counted.
    pub(in crate::analysis) fn note_terms(
        &self,
        trace: &Trace,
        lists: &Lists,
        own: Option<&OwnLists>,
        tally: &mut KeywordTally,
    ) -> Result<()> {
        for occurrence in &self.occurrences {
            if let Some(list) = lists.name(occurrence.group, own) {
                tally.terms.note(list, occurrence, trace)?;
            }
        }
        Ok(())
    }

    /// Counts each group's longest phrase among those found at one token, unless its last phrase
    /// covers that token. The token is in this `step` of `path`, where the sides are at `places`.
    fn take_found(
        &mut self,
        side: usize,
        places: [usize; 2],
        path: &[Op],
        step: usize,
        lists: &Lists,
    ) -> Result<()> {
        let at = places[side];
        self.found.sort_unstable();
        while let Some((group, length)) = self.found.pop() {
            self.progress.try_reserve(1)?;
            let Progress {
                listed,
                last,
                last_written,
            } = self.progress.entry(group).or_default();
            if at < last[side].end {
                continue;
            }
            last[side] = at..at + length;
            let weight = lists.groups.get(group as usize).and_then(|it| it.weight);
            for (op, known) in &mut self.tokens[side][at..at + length] {
                // A token that several weights apply to takes the largest.
                *known = weight.max(*known);
                let counts = &mut listed.counts;
                match op {
                    Op::Insertion => counts.insertions += 1,
                    _ if side == 1 => {}
                    Op::Hit => counts.hits += 1,
                    Op::Substitution => counts.substitutions += 1,
                    Op::Deletion => counts.deletions += 1,
                }
            }
            let mut occurrence = Occurrence {
                group,
                side,
                step,
                places,
                length,
                is_correct: false,
            };
            if side == 1 {
                listed.in_hypothesis += 1;
                *last_written = self.occurrences.len();
            } else {
                listed.in_reference += 1;
                if last[1] == (places[1]..places[1] + length)
                    && path[step..][..length].iter().all(|&op| op == Op::Hit)
                {
                    listed.correct += 1;
                    occurrence.is_correct = true;
                    self.occurrences[*last_written].is_correct = true;
                }
            }
            self.occurrences.try_push(occurrence)?;
        }
        Ok(())
    }

    /// Adds an utterance's counts to the lists', those that it alone brought among them.
    fn close(&mut self, lists: &Lists, own: Option<&OwnLists>, tally: &mut KeywordTally) {
        for name in own.iter().flat_map(|own| &own.names) {
            tally.add(name, &Listed::default());
        }
        for (group, Progress { listed, .. }) in self.progress.drain() {
            if let Some(name) = lists.name(group, own) {
                tally.add(name, &listed);
            }
        }
    }

    fn sum_weights(&self, trace: &Trace, tally: &mut KeywordTally) {
        for (op, i, j) in trace.steps() {
            let weight = |side: usize, at: usize| match op.takes()[side] {
                true => u128::from(self.tokens[side][at].1.unwrap_or(WEIGHT_ONE as u64)),
                false => 0,
            };
            let (said, written) = (weight(0, i), weight(1, j));
            tally.weighted_length += said;
            tally.weighted_errors += if op == Op::Hit { 0 } else { said.max(written) };
        }
    }
}
