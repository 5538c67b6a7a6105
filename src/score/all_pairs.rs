//! The errors between every two hypotheses of a list, for minimum Bayes risk selection.

use super::pair::Input;
use super::scratch::Scratch;
use crate::job::Watch;
use crate::memory::{Grow, collect};
use crate::{Census, Context, Convention, Error, ErrorKind, Job, Pair, Result, Side, features};

/// The hypotheses of one utterance, in any of the forms that a [`Pair`](crate::Pair) takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Hypotheses<'a> {
    /// UTF-8 texts, which are checked and normalised.
    Text(&'a [&'a [u8]]),
    /// The caller's own tokens, compared as bytes.
    Tokens(&'a [&'a [&'a [u8]]]),
    /// The caller's own ids, less those in [`Config::ignore_ids`](crate::Config::ignore_ids).
    Ids(&'a [&'a [i32]]),
}

impl<'a> Hypotheses<'a> {
    fn inputs(self) -> impl ExactSizeIterator<Item = Input<'a>> {
        let count = match self {
            Self::Text(list) => list.len(),
            Self::Tokens(list) => list.len(),
            Self::Ids(list) => list.len(),
        };
        (0..count).map(move |item| match self {
            Self::Text(list) => Input::Text(list[item], &[]),
            Self::Tokens(list) => Input::Tokens(list[item]),
            Self::Ids(list) => Input::Ids(list[item]),
        })
    }
}

impl Context {
    /// Sets `errors[i * n + j]` to the errors between hypotheses `i` and `j` of a list of `n`.
    pub fn all_pairs(&self, list: Hypotheses, errors: &mut [u32], job: Option<&Job>) -> Result<()> {
        features::partials_and_all_pairs()?;
        let count = list.inputs().len();
        if count.checked_mul(count) != Some(errors.len()) {
            let cause = "`errors` must have one place for each ordered pair";
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        if self.config.convention == Convention::Sclite {
            let cause = "under the convention sclite, errors depend on which side is the \
                         reference; use standard or kaldi for all pairs";
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        let weight = list.inputs().map(|one| one.alone().weight()).sum();
        Watch::whole(job, |watch| {
            Scratch::with(weight, |scratch| {
                let mut numbers = Vec::new();
                let mut numbered = self.number_list(list, scratch, &mut numbers, watch)?;
                match list {
                    Hypotheses::Text(texts) if self.has_readings() => {
                        self.count_each_pair(texts, errors, scratch, watch)
                    }
                    _ => (scratch.work.aligner).all_pairs(self.level, &mut numbered, errors, watch),
                }
            })
        })
    }

    /// Readings are picked for each pair, so no text has one set of numbers.
    fn count_each_pair(
        &self,
        texts: &[&[u8]],
        errors: &mut [u32],
        scratch: &mut Scratch,
        watch: &Watch,
    ) -> Result<()> {
        errors.fill(0);
        for (row, first) in texts.iter().enumerate() {
            for (column, second) in texts.iter().enumerate().skip(row + 1) {
                watch.check()?;
                let pair = Pair::Text(first, second);
                let counts =
                    self.count(pair, scratch, &mut Census::default(), &mut watch.aside())?;
                errors[row * texts.len() + column] = counts.errors() as u32;
                errors[column * texts.len() + row] = counts.errors() as u32;
            }
        }
        Ok(())
    }

    /// Each hypothesis as numbers: the caller's own, or a part of `numbers`.
    fn number_list<'a>(
        &self,
        list: Hypotheses<'a>,
        scratch: &mut Scratch,
        numbers: &'a mut Vec<u32>,
        watch: &Watch,
    ) -> Result<Vec<&'a [u32]>> {
        let borrowed = collect(list.inputs().map_while(|one| self.borrow_numbers(one)))?;
        if borrowed.len() == list.inputs().len() {
            return Ok(borrowed);
        }
        scratch.work.vocabulary.clear();
        let mut ranges = Vec::new();
        for (item, input) in list.inputs().enumerate() {
            watch.check()?;
            let start = numbers.len();
            self.append_numbers(input, Side::Hypothesis, scratch, numbers)
                .map_err(|error| error.in_item(item))?;
            ranges.try_push(start..numbers.len())?;
        }
        collect(ranges.into_iter().map(|range| &numbers[range]))
    }
}
