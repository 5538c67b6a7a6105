//! Words that matter: named lists, and a weight for each word.

use std::collections::{BTreeMap, HashMap};

use foldhash::fast::RandomState;

use super::classes::{Classified, Classifier};
use super::{Analysis, Class, KeywordScores, Metadata, WordErrors};
use crate::memory::Grow;
use crate::score::{Scratch, Tokens, Trace};
use crate::{Context, Counts, Error, ErrorKind, MAX_PHRASE_BYTES, Op, Result};

/// Weights are summed in millionths, so that the order of utterances cannot change the sum.
const WEIGHT_ONE: f64 = 1e6;

/// Phrases as a tree of their tokens.
#[derive(Default)]
pub(super) struct Phrases {
    next: HashMap<Vec<u8>, Phrases, RandomState>,
    ends: bool,
}

impl Phrases {
    fn insert(&mut self, phrase: &str, context: &Context, scratch: &mut Scratch) -> Result<()> {
        if phrase.len() > MAX_PHRASE_BYTES {
            let cause = format!(
                "a keyword of {} bytes is past the limit of {MAX_PHRASE_BYTES}",
                phrase.len()
            );
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        let mut node = self;
        // What normalises to nothing marks the root, which matches nothing.
        for token in context.tokens(phrase, scratch)? {
            node = node.next.entry(token).or_default();
        }
        node.ends = true;
        Ok(())
    }

    /// The length of the longest phrase at token `at`.
    fn longest(&self, tokens: Tokens, at: usize) -> usize {
        let nodes = (at..tokens.len()).scan(self, |node, at| {
            *node = node.next.get(tokens.get(at))?;
            Some(node.ends)
        });
        (1..)
            .zip(nodes)
            .filter(|&(_, ends)| ends)
            .last()
            .map_or(0, |(length, _)| length)
    }
}

#[derive(Default)]
struct List {
    phrases: Phrases,
    class: Option<Class>,
}

/// An evaluation's lists and weights, normalised as its texts are.
#[derive(Default)]
pub(super) struct Lists {
    lists: BTreeMap<String, List>,
    classifier: Option<Classifier>,
    /// One list for each distinct weight of words, heaviest first.
    word_weights: Vec<(u64, Phrases)>,
    list_weights: BTreeMap<String, u64>,
}

/// The lists that one utterance brings.
pub(super) type OwnLists = BTreeMap<String, Phrases>;

/// The counts of one list.
#[derive(Clone, Copy, Default)]
struct Listed {
    counts: Counts,
    in_reference: u64,
    in_hypothesis: u64,
    correct: u64,
}

#[derive(Default)]
pub(super) struct KeywordTally {
    listed: BTreeMap<String, Listed>,
    weighted_errors: u128,
    weighted_length: u128,
    classified: Classified,
    /// For each token of each side: 0 if it is not listed, else its phrase's length at the phrase's
    /// first token and `INSIDE` at the others.
    marks: [Vec<u32>; 2],
    /// For each token of each side, its weight if it has one.
    weights: [Vec<Option<u64>>; 2],
}

const INSIDE: u32 = u32::MAX;

impl Lists {
    pub(super) fn new(analysis: &Analysis, context: &Context) -> Result<Self> {
        let mut this = Self::default();
        Scratch::with(0, |scratch| {
            for (name, phrases) in &analysis.keywords {
                let list = this.lists.entry(name.clone()).or_default();
                phrases
                    .iter()
                    .try_for_each(|phrase| list.phrases.insert(phrase, context, scratch))?;
            }
            let mut by_weight = BTreeMap::<u64, Phrases>::new();
            for (word, weight) in &analysis.weights {
                let weight = (weight * WEIGHT_ONE).round() as u64;
                match word.strip_prefix('@') {
                    Some(name) => drop(this.list_weights.insert(name.to_owned(), weight)),
                    None => by_weight
                        .entry(weight)
                        .or_default()
                        .insert(word, context, scratch)?,
                }
            }
            this.word_weights = by_weight.into_iter().rev().collect();
            Ok(())
        })?;
        for &class in &analysis.classes {
            this.lists.entry(class.to_string()).or_default().class = Some(class);
        }
        if !analysis.classes.is_empty() {
            this.classifier = Some(Classifier::new(context.config())?);
        }
        if let Some(name) = this
            .list_weights
            .keys()
            .find(|&name| !this.lists.contains_key(name))
        {
            let cause =
                format!("analysis: there is a weight for {name:?}, but no such list or class");
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        Ok(this)
    }

    pub(super) fn own(
        metadata: &Metadata,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<OwnLists> {
        let mut own = OwnLists::new();
        for (name, phrases) in &metadata.keywords {
            let list = own.entry(name.to_string()).or_default();
            phrases
                .iter()
                .try_for_each(|phrase| list.insert(phrase, context, scratch))?;
        }
        Ok(own)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lists.is_empty() && !self.weighs()
    }

    fn weighs(&self) -> bool {
        !self.word_weights.is_empty() || !self.list_weights.is_empty()
    }
}

impl KeywordTally {
    /// `trace` is whole.
    pub(super) fn note(&mut self, trace: &Trace, lists: &Lists, own: &OwnLists) -> Result<()> {
        let sides = [trace.reference, trace.hypothesis];
        for (weights, tokens) in self.weights.iter_mut().zip(sides) {
            weights.clear();
            weights.grow_to(tokens.len(), None)?;
        }
        let only_own = own.keys().filter(|&name| !lists.lists.contains_key(name));
        for name in lists.lists.keys().chain(only_own) {
            let list = lists.lists.get(name);
            let phrases = [list.map(|list| &list.phrases), own.get(name)];
            self.mark(
                sides,
                phrases,
                lists
                    .classifier
                    .as_ref()
                    .zip(list.and_then(|list| list.class)),
            )?;
            let listed = self.count(trace);
            match self.listed.get_mut(name) {
                Some(known) => known.add(&listed),
                None => drop(self.listed.insert(name.clone(), listed)),
            }
            if let Some(&weight) = lists.list_weights.get(name) {
                self.weigh_marked(weight);
            }
        }
        for (weight, phrases) in &lists.word_weights {
            self.mark(sides, [Some(phrases), None], None)?;
            self.weigh_marked(*weight);
        }
        if lists.weighs() {
            self.sum_weights(trace);
        }
        Ok(())
    }

    /// Marks the listed tokens of both sides, taking the longest phrase from the left.
    fn mark(
        &mut self,
        sides: [Tokens; 2],
        phrases: [Option<&Phrases>; 2],
        class: Option<(&Classifier, Class)>,
    ) -> Result<()> {
        for (marks, tokens) in self.marks.iter_mut().zip(sides) {
            marks.clear();
            marks.try_reserve(tokens.len())?;
            while marks.len() < tokens.len() {
                let at = marks.len();
                let mut length = phrases
                    .iter()
                    .flatten()
                    .map(|phrases| phrases.longest(tokens, at))
                    .max()
                    .unwrap_or(0);
                if let (0, Some((classifier, class))) = (length, class) {
                    length = usize::from(classifier.holds(
                        class,
                        tokens.get(at),
                        &mut self.classified,
                    )?);
                }
                marks.push(length as u32);
                marks.resize(at + length.max(1), INSIDE);
            }
        }
        Ok(())
    }

    fn count(&self, trace: &Trace) -> Listed {
        let [left, right] = &self.marks;
        let phrases = |marks: &[u32]| {
            marks
                .iter()
                .filter(|&&mark| mark != 0 && mark != INSIDE)
                .count() as u64
        };
        let mut listed = Listed {
            in_reference: phrases(left),
            in_hypothesis: phrases(right),
            ..Listed::default()
        };
        for (at, (op, i, j)) in trace.steps().enumerate() {
            let mark = if op == Op::Insertion {
                right[j]
            } else {
                left[i]
            };
            if mark == 0 {
                continue;
            }
            *match op {
                Op::Hit => &mut listed.counts.hits,
                Op::Substitution => &mut listed.counts.substitutions,
                Op::Deletion => &mut listed.counts.deletions,
                Op::Insertion => &mut listed.counts.insertions,
            } += 1;
            if op == Op::Hit && mark != INSIDE && right[j] == mark {
                listed.correct += u64::from(
                    trace.path[at..][..mark as usize]
                        .iter()
                        .all(|&op| op == Op::Hit),
                );
            }
        }
        listed
    }

    /// A token that several weights apply to takes the largest.
    fn weigh_marked(&mut self, weight: u64) {
        for (weights, marks) in self.weights.iter_mut().zip(&self.marks) {
            for (known, _) in weights
                .iter_mut()
                .zip(marks)
                .filter(|(_, mark)| **mark != 0)
            {
                *known = (*known).max(Some(weight));
            }
        }
    }

    fn sum_weights(&mut self, trace: &Trace) {
        for (op, i, j) in trace.steps() {
            let weight = |side: usize, at: usize| match op.takes()[side] {
                true => u128::from(self.weights[side][at].unwrap_or(WEIGHT_ONE as u64)),
                false => 0,
            };
            let (said, written) = (weight(0, i), weight(1, j));
            self.weighted_length += said;
            self.weighted_errors += if op == Op::Hit { 0 } else { said.max(written) };
        }
    }

    pub(super) fn merge(&mut self, other: &KeywordTally) {
        for (name, listed) in &other.listed {
            self.listed.entry(name.clone()).or_default().add(listed);
        }
        self.weighted_errors += other.weighted_errors;
        self.weighted_length += other.weighted_length;
    }

    pub(super) fn weighted_error_rate(&self) -> Option<f64> {
        (self.weighted_length > 0)
            .then(|| self.weighted_errors as f64 / self.weighted_length as f64)
    }

    pub(super) fn scores(&self, totals: &Counts) -> BTreeMap<String, KeywordScores> {
        let mut scores = BTreeMap::new();
        for (name, listed) in &self.listed {
            scores.insert(name.clone(), listed.scores(totals));
        }
        scores
    }
}

impl Listed {
    fn add(&mut self, other: &Listed) {
        self.counts += other.counts;
        self.in_reference += other.in_reference;
        self.in_hypothesis += other.in_hypothesis;
        self.correct += other.correct;
    }

    fn scores(&self, totals: &Counts) -> KeywordScores {
        let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let parts = |counts: &Counts| {
            [
                counts.reference_length(),
                counts.substitutions,
                counts.deletions,
                counts.insertions,
            ]
        };
        let errors =
            |[reference_length, substitutions, deletions, insertions]: [u64; 4]| WordErrors {
                reference_length,
                substitutions,
                deletions,
                insertions,
                error_rate: ratio(substitutions + deletions + insertions, reference_length),
            };
        let (all, listed) = (parts(totals), parts(&self.counts));
        let Self {
            in_reference,
            in_hypothesis,
            correct,
            ..
        } = *self;
        KeywordScores {
            biased: errors(listed),
            unbiased: errors(std::array::from_fn(|at| all[at] - listed[at])),
            in_reference,
            in_hypothesis,
            correct,
            error_rate: ratio(in_reference - correct, in_reference),
            precision: ratio(correct, in_hypothesis),
            recall: ratio(correct, in_reference),
            f1: ratio(2 * correct, in_reference + in_hypothesis),
        }
    }
}
