//! Words that matter: named lists, and a weight for each word.
//!
//! All phrases are found in one pass, so an utterance costs its tokens and its matches, however
//! many lists and weights there are.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use foldhash::fast::RandomState;

use super::classes::{Classified, Classifier};
use super::state::{StateReader, StateWriter, ensure};
use super::{Analysis, Class, KeywordScores, Metadata, WordErrors};
use crate::job::Watch;
use crate::memory::Grow;
use crate::score::{Scratch, Tokens, Trace};
use crate::text::{Phrases, check_phrases};
use crate::{Context, Counts, Error, ErrorKind, Op, Result};

/// Weights are summed in millionths, so that the order of utterances cannot change the sum.
const WEIGHT_ONE: f64 = 1e6;

/// Phrases that are matched together, the longest from the left: a list, or those of one weight.
#[derive(Default)]
struct Group {
    name: Option<String>,
    weight: Option<u64>,
}

/// How many emptied keywords a report lists.
const LISTED: usize = 10;

/// Keywords of which normalisation left nothing, so that they match nothing. The first few in
/// byte order are kept, which the order of utterances cannot change.
#[derive(Clone, Default)]
struct Emptied(Vec<String>);

impl Emptied {
    fn note(&mut self, phrase: &str) {
        let at = self.0.partition_point(|kept| **kept < *phrase);
        if at < LISTED && self.0.get(at).is_none_or(|kept| kept != phrase) {
            self.0.insert(at, phrase.to_owned());
            self.0.truncate(LISTED);
        }
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|phrase| self.note(phrase));
    }
}

/// Phrases, and the groups that each is in.
struct Index {
    /// A phrase's value is its first entry in `members`.
    phrases: Phrases,
    /// A group, and the phrase's next entry.
    members: Vec<(u32, Option<u32>)>,
    emptied: Emptied,
}

impl Index {
    fn new() -> Self {
        Self {
            phrases: Phrases::new(),
            members: Vec::new(),
            emptied: Emptied::default(),
        }
    }

    fn insert(
        &mut self,
        phrase: &str,
        group: u32,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<()> {
        // Such a context scores no text. Each row's own has the phrase in its language.
        if context.config().awaits_language() {
            return Ok(());
        }
        let tokens = &context.tokens(phrase, scratch)?;
        if tokens.is_empty() {
            self.emptied.note(phrase);
        }
        self.insert_tokens(tokens, group)?;
        for reading in context.other_readings(phrase)? {
            self.insert_tokens(&context.tokens(&reading, scratch)?, group)?;
        }
        Ok(())
    }

    fn insert_tokens(&mut self, tokens: &[Vec<u8>], group: u32) -> Result<()> {
        let members = &mut self.members;
        if let Some(first) = self.phrases.insert(tokens)?
            && first.is_none_or(|first| members[first as usize].0 != group)
        {
            members.try_push((group, first.replace(members.len() as u32)))?;
        }
        Ok(())
    }

    /// Puts the automaton's state at each token into `states`.
    fn read(&self, tokens: Tokens, states: &mut Vec<u32>) -> Result<()> {
        states.grow_to(tokens.len(), 0)?;
        let mut state = 0;
        for at in (0..tokens.len()).rev() {
            let token = self.phrases.token(tokens.get(at));
            state = token.map_or(0, |token| self.phrases.step(state, token));
            states[at] = state;
        }
        Ok(())
    }

    /// Appends the group and the length of each phrase that begins at a token in `state`.
    #[inline]
    fn gather(&self, state: u32, found: &mut Vec<(u32, usize)>) -> Result<()> {
        for (length, first) in self.phrases.found(state) {
            let mut next = Some(first);
            while let Some(entry) = next {
                let group;
                (group, next) = self.members[entry as usize];
                found.try_push((group, length))?;
            }
        }
        Ok(())
    }
}

/// An evaluation's lists and weights, normalised as its texts are.
pub(super) struct Lists {
    groups: Vec<Group>,
    by_name: BTreeMap<String, u32>,
    index: Index,
    /// The group of each ready-made list.
    classes: BTreeMap<Class, u32>,
    classifier: Option<Classifier>,
    weighs: bool,
}

/// The lists that one utterance brings.
pub(super) struct OwnLists<'a> {
    /// Those that the evaluation lacks. They are numbered after its groups.
    names: Vec<&'a str>,
    index: Index,
}

/// The counts of one list.
#[derive(Clone, Copy, Default)]
struct Listed {
    counts: Counts,
    in_reference: u64,
    in_hypothesis: u64,
    correct: u64,
}

/// How far one group has come through an utterance.
#[derive(Default)]
struct Progress {
    listed: Listed,
    /// The tokens of its last phrase on each side.
    last: [Range<usize>; 2],
}

#[derive(Default)]
pub(super) struct KeywordTally {
    /// Only the lists that an utterance brought or matched.
    listed: BTreeMap<String, Listed>,
    emptied: Emptied,
    weighted_errors: u128,
    weighted_length: u128,
}

/// The buffers with which an utterance's keywords are found.
#[derive(Default)]
pub(super) struct KeywordFinder {
    classified: Classified,
    /// For each side: the states of the evaluation's index, and of the utterance's own.
    states: [[Vec<u32>; 2]; 2],
    /// For each token of each side: its step, and its weight if it has one.
    tokens: [Vec<(Op, Option<u64>)>; 2],
    found: Vec<(u32, usize)>,
    progress: HashMap<u32, Progress, RandomState>,
}

impl Lists {
    pub(super) fn new(analysis: &Analysis, context: &Context) -> Result<Self> {
        let listed = analysis.keywords.values().flatten();
        let weighted = analysis
            .weights
            .keys()
            .filter(|word| !word.starts_with('@'));
        let phrases = &mut listed.chain(weighted).map(String::as_str);
        check_phrases("analysis: the keyword", phrases)?;
        let mut this = Self {
            groups: Vec::new(),
            by_name: BTreeMap::new(),
            index: Index::new(),
            classes: BTreeMap::new(),
            classifier: None,
            weighs: !analysis.weights.is_empty(),
        };
        for &class in &analysis.classes {
            let group = this.list(&class.to_string())?;
            this.classes.insert(class, group);
        }
        if !analysis.classes.is_empty() {
            this.classifier = Some(Classifier::new(context.config())?);
        }
        Scratch::with(0, |scratch| {
            for (name, phrases) in &analysis.keywords {
                let group = this.list(name)?;
                for phrase in phrases {
                    this.index.insert(phrase, group, context, scratch)?;
                }
            }
            this.add_weights(analysis, context, scratch)
        })?;
        this.index.phrases.link();
        Ok(this)
    }

    /// The group of the list `name`, which is made if it is new.
    fn list(&mut self, name: &str) -> Result<u32> {
        let fresh = self.groups.len() as u32;
        let group = *self.by_name.entry(name.to_owned()).or_insert(fresh);
        if group == fresh {
            let name = Some(name.to_owned());
            self.groups.try_push(Group { name, weight: None })?;
        }
        Ok(group)
    }

    fn add_weights(
        &mut self,
        analysis: &Analysis,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<()> {
        let mut by_weight = BTreeMap::new();
        for (word, weight) in &analysis.weights {
            let weight = Some((weight * WEIGHT_ONE).round() as u64);
            if let Some(name) = word.strip_prefix('@') {
                let group = self.by_name.get(name).ok_or_else(|| {
                    let cause = format!(
                        "analysis: there is a weight for {name:?}, but no such list or class"
                    );
                    Error::new(ErrorKind::InvalidConfig, cause)
                })?;
                self.groups[*group as usize].weight = weight;
                continue;
            }
            let fresh = self.groups.len() as u32;
            let group = *by_weight.entry(weight).or_insert(fresh);
            if group == fresh {
                self.groups.try_push(Group { name: None, weight })?;
            }
            self.index.insert(word, group, context, scratch)?;
        }
        Ok(())
    }

    /// The lists of `metadata`, if it has any.
    pub(super) fn own<'a>(
        &self,
        metadata: &'a Metadata,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Result<Option<OwnLists<'a>>> {
        if metadata.keywords.is_empty() {
            return Ok(None);
        }
        let phrases = metadata.keywords.values().flatten();
        check_phrases("metadata: the keyword", &mut phrases.map(|text| &**text))?;
        let (mut names, mut index) = (Vec::new(), Index::new());
        for (name, phrases) in &metadata.keywords {
            let group = match self.by_name.get(&**name) {
                Some(&group) => group,
                None => {
                    names.try_push(&**name)?;
                    (self.groups.len() + names.len() - 1) as u32
                }
            };
            for phrase in phrases {
                index.insert(phrase, group, context, scratch)?;
            }
        }
        index.phrases.link();
        Ok(Some(OwnLists { names, index }))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}

impl KeywordFinder {
    /// Adds what it finds to `tally`. `trace` is whole.
    pub(super) fn find(
        &mut self,
        trace: &Trace,
        (lists, own): (&Lists, Option<&OwnLists>),
        tally: &mut KeywordTally,
        watch: &Watch,
    ) -> Result<()> {
        let sides = [trace.reference, trace.hypothesis];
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
                    self.take_found(side, [i, j], &trace.path[step..], lists)?;
                }
            }
        }
        self.close(lists, own.map_or(&[], |own| &own.names), tally);
        for index in indexes.into_iter().flatten() {
            tally.emptied.merge(&index.emptied);
        }
        if lists.weighs {
            self.sum_weights(trace, tally);
        }
        Ok(())
    }

    /// Counts each group's longest phrase among those found at one token, unless its last phrase
    /// covers that token. `path` begins with the token's step, where the sides are at `places`.
    fn take_found(
        &mut self,
        side: usize,
        places: [usize; 2],
        path: &[Op],
        lists: &Lists,
    ) -> Result<()> {
        let at = places[side];
        self.found.sort_unstable();
        while let Some((group, length)) = self.found.pop() {
            self.progress.try_reserve(1)?;
            let Progress { listed, last } = self.progress.entry(group).or_default();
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
            if side == 1 {
                listed.in_hypothesis += 1;
                continue;
            }
            listed.in_reference += 1;
            listed.correct += u64::from(
                last[1] == (places[1]..places[1] + length)
                    && path[..length].iter().all(|&op| op == Op::Hit),
            );
        }
        Ok(())
    }

    /// Adds an utterance's counts to the lists'. `own` names those that it alone brought.
    fn close(&mut self, lists: &Lists, own: &[&str], tally: &mut KeywordTally) {
        let mut add = |name: &str, listed: Listed| tally.add(name, &listed);
        own.iter().for_each(|name| add(name, Listed::default()));
        for (group, Progress { listed, .. }) in self.progress.drain() {
            match lists.groups.get(group as usize) {
                Some(group) => group.name.iter().for_each(|name| add(name, listed)),
                None => add(own[group as usize - lists.groups.len()], listed),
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

impl KeywordTally {
    #[inline]
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    fn add(&mut self, name: &str, listed: &Listed) {
        match self.listed.get_mut(name) {
            Some(known) => known.add(listed),
            None => drop(self.listed.insert(name.to_owned(), *listed)),
        }
    }

    pub(super) fn save(&self, state: &mut StateWriter) {
        state.length(self.listed.len());
        for (name, listed) in &self.listed {
            state.text(name);
            state.counts(&listed.counts);
            for count in [listed.in_reference, listed.in_hypothesis, listed.correct] {
                state.number(count);
            }
        }
        state.length(self.emptied.0.len());
        self.emptied.0.iter().for_each(|phrase| state.text(phrase));
        state.wide(self.weighted_errors);
        state.wide(self.weighted_length);
    }

    /// `totals` are the counts of all words, listed or not.
    pub(super) fn load(state: &mut StateReader, totals: &Counts) -> Result<Self> {
        let mut tally = Self::default();
        for _ in 0..state.length()? {
            let (name, counts) = (state.string()?, state.counts()?);
            let listed = Listed {
                counts,
                in_reference: state.number()?,
                in_hypothesis: state.number()?,
                correct: state.number()?,
            };
            let mut parts = parts(&counts).into_iter().zip(parts(totals));
            ensure(listed.correct <= listed.in_reference && parts.all(|(part, all)| part <= all))?;
            tally.listed.insert(name, listed);
        }
        for _ in 0..state.length()? {
            tally.emptied.note(state.text()?);
        }
        (tally.weighted_errors, tally.weighted_length) = (state.wide()?, state.wide()?);
        ensure((tally.weighted_errors | tally.weighted_length) >> 100 == 0).map(|()| tally)
    }

    #[inline]
    pub(super) fn merge(&mut self, other: &KeywordTally) {
        for (name, listed) in &other.listed {
            self.add(name, listed);
        }
        self.emptied.merge(&other.emptied);
        self.weighted_errors += other.weighted_errors;
        self.weighted_length += other.weighted_length;
    }

    pub(super) fn emptied(&self, lists: &Lists) -> Vec<String> {
        let mut emptied = self.emptied.clone();
        emptied.merge(&lists.index.emptied);
        emptied.0
    }

    pub(super) fn weighted_error_rate(&self) -> Option<f64> {
        (self.weighted_length > 0)
            .then(|| self.weighted_errors as f64 / self.weighted_length as f64)
    }

    pub(super) fn scores(&self, lists: &Lists, totals: &Counts) -> BTreeMap<String, KeywordScores> {
        let mut scores = BTreeMap::new();
        for name in lists.by_name.keys().filter(|_| totals.utterances > 0) {
            scores.insert(name.clone(), Listed::default().scores(totals));
        }
        for (name, listed) in &self.listed {
            scores.insert(name.clone(), listed.scores(totals));
        }
        scores
    }
}

/// N, S, D and I.
fn parts(counts: &Counts) -> [u64; 4] {
    [
        counts.reference_length(),
        counts.substitutions,
        counts.deletions,
        counts.insertions,
    ]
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
