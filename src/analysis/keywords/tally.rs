//! The sums of each list, and the scores that follow from them.

use std::collections::BTreeMap;

use super::emptied::Emptied;
use super::lists::Lists;
use super::terms::Terms;
use crate::analysis::state::{StateReader, StateWriter, ensure};
use crate::{Counts, KeywordScores, Result, WordErrors};

/// The counts of one list.
#[derive(Clone, Copy, Default)]
pub(super) struct Listed {
    pub(super) counts: Counts,
    pub(super) in_reference: u64,
    pub(super) in_hypothesis: u64,
    pub(super) correct: u64,
}

#[derive(Default)]
pub(in crate::analysis) struct KeywordTally {
    /// Only the lists that an utterance brought or matched.
    pub(super) listed: BTreeMap<String, Listed>,
    pub(super) terms: Terms,
    pub(super) emptied: Emptied,
    pub(super) weighted_errors: u128,
    pub(super) weighted_length: u128,
}

impl KeywordTally {
    #[inline]
    pub(in crate::analysis) fn clear(&mut self) {
        self.listed.clear();
        self.terms.clear();
        self.emptied.0.clear();
        (self.weighted_errors, self.weighted_length) = (0, 0);
    }

    pub(super) fn add(&mut self, name: &str, listed: &Listed) {
        match self.listed.get_mut(name) {
            Some(known) => known.add(listed),
            None => drop(self.listed.insert(name.to_owned(), *listed)),
        }
    }

    pub(in crate::analysis) fn save(&self, state: &mut StateWriter) -> Result<()> {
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
        self.terms.save(state)
    }

    /// `totals` are the counts of all words, listed or not.
    pub(in crate::analysis) fn load(state: &mut StateReader, totals: &Counts) -> Result<Self> {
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
        tally.terms = Terms::load(state)?;
        ensure((tally.weighted_errors | tally.weighted_length) >> 100 == 0).map(|()| tally)
    }

    /// Makes a place for each of `other`'s terms, so that [`Self::merge`] cannot fail.
    #[inline]
    pub(in crate::analysis) fn reserve(&mut self, other: &KeywordTally) -> Result<()> {
        self.terms.reserve(&other.terms)
    }

    #[inline]
    pub(in crate::analysis) fn merge(&mut self, other: &KeywordTally) {
        self.terms.merge(&other.terms);
        for (name, listed) in &other.listed {
            self.add(name, listed);
        }
        self.emptied.merge(&other.emptied);
        self.weighted_errors += other.weighted_errors;
        self.weighted_length += other.weighted_length;
    }

    pub(in crate::analysis) fn emptied(&self, lists: &Lists) -> Vec<String> {
        let mut emptied = self.emptied.clone();
        emptied.merge(&lists.index.emptied);
        emptied.0
    }

    pub(in crate::analysis) fn weighted_error_rate(&self) -> Option<f64> {
        (self.weighted_length > 0)
            .then(|| self.weighted_errors as f64 / self.weighted_length as f64)
    }

    /// Each list's scores, but for their intervals.
    pub(in crate::analysis) fn scores(
        &self,
        lists: &Lists,
        totals: &Counts,
        top: usize,
    ) -> Result<BTreeMap<String, KeywordScores>> {
        let mut scores = BTreeMap::new();
        for name in lists.by_name.keys().filter(|_| totals.utterances > 0) {
            scores.insert(name.clone(), Listed::default().scores(totals));
        }
        for (name, listed) in &self.listed {
            scores.insert(name.clone(), listed.scores(totals));
        }
        self.terms.list(&mut scores, top)?;
        Ok(scores)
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
            uncertainty: None,
            terms: Vec::new(),
        }
    }
}
