//! A decoder's lattice, and its path with the fewest errors against a reference.
//!
//! A [`Graph`](super::Graph) is nearly a chain, so a band of its table is enough. A lattice has no
//! such shape: any state may have thousands of arcs, from anywhere before it. So it keeps its arcs
//! by the state that they enter, and [`strip`] fills every cell.

#[cfg(test)]
mod naive;
mod oracle;
mod states;
mod strip;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use self::oracle::Oracle;
use self::states::States;
use crate::memory::{Grow, collect};
use crate::{Error, ErrorKind, Result};

/// The most arcs in a lattice, and the most final states.
pub const MAX_LATTICE_ARCS: usize = 10_000_000;

/// One arc of a lattice. States may have any numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct LatticeArc {
    /// The state that it leaves.
    pub source: i32,
    /// The state that it enters.
    pub target: i32,
    /// The id of its word, or the lattice's epsilon.
    pub word: i32,
}

/// An acyclic graph of word ids, checked and sorted. It never changes, so threads may share it.
///
/// Only the states that the start leads to are kept. They are numbered so that the start is 0 and
/// every arc leads to a later state.
#[derive(Clone, Debug)]
pub struct Lattice {
    /// State `s` is entered by the arcs from `entries[s]` up to `entries[s + 1]`.
    entries: Vec<u32>,
    sources: Vec<u32>,
    words: Vec<i32>,
    /// Where each arc stood in the caller's list.
    indices: Vec<u32>,
    finals: Vec<u32>,
    epsilon: i32,
    arc_count: usize,
}

impl Lattice {
    /// The paths along `arcs` from `start` to any of `finals`. An arc whose word is `epsilon`, which
    /// is 0 in Kaldi and OpenFst, has no word.
    ///
    /// A cycle anywhere is an error whose item is one of its arcs. So is having no path, with no item.
    pub fn new(arcs: &[LatticeArc], start: i32, finals: &[i32], epsilon: i32) -> Result<Self> {
        const UNREACHED: u32 = u32::MAX;
        crate::features::lattices()?;
        Self::check_size(arcs.len().max(finals.len()))?;
        let states = States::new(arcs, start, finals)?;
        let mut lattice = Self {
            entries: Vec::new(),
            sources: Vec::new(),
            words: Vec::new(),
            indices: Vec::new(),
            finals: Vec::new(),
            epsilon,
            arc_count: arcs.len(),
        };
        lattice.entries.try_reserve_exact(states.count() + 1)?;
        lattice.sources.try_reserve_exact(arcs.len())?;
        lattice.words.try_reserve_exact(arcs.len())?;
        lattice.indices.try_reserve_exact(arcs.len())?;
        lattice.entries.push(0);

        let (mut numbers, first) = (Vec::new(), states.index(start));
        numbers.grow_to(states.count(), UNREACHED)?;
        let mut last_reached = start;
        for state in states.in_order(arcs)? {
            let before = lattice.sources.len();
            for &index in states.arcs_into(state) {
                let arc = arcs[index as usize];
                let source = numbers[states.index(arc.source) as usize];
                if source != UNREACHED {
                    lattice.sources.push(source);
                    lattice.words.push(arc.word);
                    lattice.indices.push(index);
                    last_reached = arc.target;
                }
            }
            if state == first || lattice.sources.len() > before {
                numbers[state as usize] = lattice.states() as u32;
                lattice.entries.push(lattice.sources.len() as u32);
            }
        }
        let numbered = finals.iter().map(|&at| numbers[states.index(at) as usize]);
        lattice.finals = collect(numbered.filter(|&number| number != UNREACHED))?;
        if lattice.finals.is_empty() {
            let cause = format!(
                "no path leads from the start, state {start}, to a final state: one ends at state \
                 {last_reached}, which is not final and has no arcs"
            );
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        Ok(lattice)
    }

    /// How many arcs it was made from.
    pub fn arc_count(&self) -> usize {
        self.arc_count
    }

    /// Refuses more arcs or final states than a lattice may have.
    pub(crate) fn check_size(count: usize) -> Result<()> {
        if count <= MAX_LATTICE_ARCS {
            return Ok(());
        }
        let cause = format!(
            "more arcs or final states than the limit of {MAX_LATTICE_ARCS} a lattice; prune it"
        );
        Err(Error::new(ErrorKind::LimitExceeded, cause))
    }

    pub(crate) fn epsilon(&self) -> i32 {
        self.epsilon
    }

    /// The word of each arc that was kept.
    pub(crate) fn words(&self) -> &[i32] {
        &self.words
    }

    /// The caller's index of an arc that was kept.
    pub(crate) fn index_of(&self, arc: u32) -> u32 {
        self.indices[arc as usize]
    }

    fn states(&self) -> usize {
        self.entries.len() - 1
    }

    #[inline(always)]
    fn arcs_into(&self, state: usize) -> Range<usize> {
        self.entries[state] as usize..self.entries[state + 1] as usize
    }
}
