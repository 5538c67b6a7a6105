//! A partial hypothesis against the best prefix of its reference.

use super::readings::Extent;
use super::scratch::Scratch;
use crate::job::Watch;
use crate::{Context, Counts, Job, Pair, Result, Side, features};

impl Context {
    /// The counts of a partial hypothesis against the prefix of the reference with fewest errors,
    /// then most hits, then the longest. [`Counts::reference_length`] is the tokens that it covers.
    pub fn score_partial(&self, pair: Pair, job: Option<&Job>) -> Result<Counts> {
        features::partials_and_all_pairs()?;
        let [reference, hypothesis] = pair.inputs();
        Watch::whole(job, |watch| {
            if let Some(reference) = self.borrow_numbers(reference)
                && let Some(hypothesis) = self.borrow_numbers(hypothesis)
            {
                return self.count_partial(reference, hypothesis, watch);
            }
            let (mut said, mut heard) = (Vec::new(), Vec::new());
            Scratch::with(pair.weight(), |scratch| {
                self.with_readings(pair, Extent::Prefix, scratch, watch, |scratch, _| {
                    scratch.work.vocabulary.clear();
                    self.append_numbers(reference, Side::Reference, scratch, &mut said)?;
                    self.append_numbers(hypothesis, Side::Hypothesis, scratch, &mut heard)
                })
            })?;
            self.count_partial(&said, &heard, watch)
        })
    }

    /// The same for tokens that have their numbers.
    pub(crate) fn count_partial(
        &self,
        reference: &[u32],
        hypothesis: &[u32],
        watch: &mut Watch,
    ) -> Result<Counts> {
        // No more of the reference is read than twice the hypothesis.
        Scratch::with(3 * size_of_val(hypothesis), |scratch| {
            let aligner = &mut scratch.work.aligner;
            let covered = aligner.best_prefix(self.level, reference, hypothesis, watch)?;
            let ids = [&reference[..covered], hypothesis];
            let errors = aligner.count_ids(self.level, self.tie, ids, watch)?;
            Ok(Counts::of_pair(covered, errors))
        })
    }
}
