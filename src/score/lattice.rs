//! A lattice's oracle: the counts of its best path against a reference of ids.

use crate::align::graph::lattice::Oracle;
use crate::job::Watch;
use crate::memory::collect;
use crate::{Context, Convention, Counts, Error, ErrorKind, Job, Lattice, Pair, Result, Side};

/// The path through a lattice that is nearest to a reference.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OraclePath {
    /// What scoring its words against the reference gives.
    pub counts: Counts,
    /// Its arcs from the start to a final state, epsilons too, as indices of the caller's list.
    pub arcs: Vec<u32>,
}

impl Context {
    /// The counts of the path with the fewest errors, then the most hits, then the fewest deletions.
    ///
    /// Ignored ids are dropped from the reference, and are epsilons in the lattice. The convention
    /// `kaldi` splits the errors of that same path in its own way, and `sclite` is refused.
    pub fn score_lattice(
        &self,
        reference: &[i32],
        lattice: &Lattice,
        job: Option<&Job>,
    ) -> Result<Counts> {
        let needs_path = self.config.convention != Convention::Standard;
        Ok(self
            .search_lattice(reference, lattice, needs_path, job)?
            .counts)
    }

    /// The same with the path, which takes up to four times as long.
    pub fn oracle_path(
        &self,
        reference: &[i32],
        lattice: &Lattice,
        job: Option<&Job>,
    ) -> Result<OraclePath> {
        self.search_lattice(reference, lattice, true, job)
    }

    /// Refuses a convention whose best path need not have the fewest errors.
    pub(crate) fn check_lattice_convention(&self) -> Result<()> {
        if self.config.convention != Convention::Sclite {
            return Ok(());
        }
        let cause = "a lattice's oracle is its path with the fewest errors, which sclite's costs \
                     do not seek; use the convention standard or kaldi";
        Err(Error::new(ErrorKind::InvalidConfig, cause))
    }

    fn search_lattice(
        &self,
        reference: &[i32],
        lattice: &Lattice,
        needs_path: bool,
        job: Option<&Job>,
    ) -> Result<OraclePath> {
        crate::features::lattices()?;
        self.check_lattice_convention()?;
        let (epsilon, ignored) = (lattice.epsilon(), &self.config.ignore_ids);
        let is_kept = |id: &i32| ignored.binary_search(id).is_err();
        let reference = collect(reference.iter().copied().filter(is_kept))?;
        if reference.contains(&epsilon) {
            let cause = format!(
                "the id {epsilon} is the lattice's epsilon; list it in `ignore_ids` to drop it or, \
                 if it is a word, make the lattice with another epsilon"
            );
            return Err(Error::new(ErrorKind::InvalidArgument, cause).on(Side::Reference));
        }
        let blanked;
        let words = if ignored.is_empty() {
            lattice.words()
        } else {
            let blank = |word: &i32| if is_kept(word) { *word } else { epsilon };
            blanked = collect(lattice.words().iter().map(blank))?;
            &blanked
        };
        let oracle = Oracle {
            lattice,
            words,
            reference: &reference,
            level: self.level,
        };
        let mut arcs = Vec::new();
        let path = needs_path.then_some(&mut arcs);
        let errors = Watch::whole(job, |watch| oracle.solve(path, watch))?;
        let mut counts = Counts::of_pair(reference.len(), errors);
        if self.config.convention == Convention::Kaldi {
            let along = arcs.iter().map(|&arc| words[arc as usize]);
            let hypothesis = collect(along.filter(|&word| word != epsilon))?;
            counts = self.score_pair(Pair::Ids(&reference, &hypothesis), None)?;
        }
        arcs.iter_mut()
            .for_each(|arc| *arc = lattice.index_of(*arc));
        Ok(OraclePath { counts, arcs })
    }
}
