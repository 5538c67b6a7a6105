//! A caller's states: numbering them densely, and putting them in topological order.

use super::LatticeArc;
use crate::hash::HashMap;
use crate::memory::{Grow, collect};
use crate::{Error, ErrorKind, Result};

pub(super) struct States {
    /// The index of each state. Empty if the caller's numbers are small enough to be their own.
    sparse: HashMap<i32, u32>,
    /// The arcs into state `s` are from `entries[s]` up to `entries[s + 1]` of `arcs`.
    entries: Vec<u32>,
    arcs: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    New,
    OnPath,
    Placed,
}

/// A state on the search's path, and how many of its arcs have been followed back.
struct Visit {
    state: u32,
    followed: u32,
}

impl States {
    pub(super) fn new(arcs: &[LatticeArc], start: i32, finals: &[i32]) -> Result<Self> {
        let ends = arcs.iter().flat_map(|arc| [arc.source, arc.target]);
        let named = ends.chain([start]).chain(finals.iter().copied());
        // A negative number becomes a large one.
        let highest = named.clone().map(i32::cast_unsigned).fold(0, u32::max) as usize;
        let mut sparse = HashMap::default();
        let count = if highest <= 2 * arcs.len() {
            highest + 1
        } else {
            for state in named {
                sparse.try_reserve(1)?;
                let next = sparse.len() as u32;
                sparse.entry(state).or_insert(next);
            }
            sparse.len()
        };
        let mut states = Self {
            sparse,
            entries: Vec::new(),
            arcs: Vec::new(),
        };

        // A counting sort. Each entry starts at the end of its state's arcs, and falls to the first.
        states.entries.grow_to(count + 1, 0)?;
        states.arcs.grow_to(arcs.len(), 0)?;
        for arc in arcs {
            let target = states.index(arc.target) as usize;
            states.entries[target] += 1;
        }
        let mut sum = 0;
        for entry in &mut states.entries {
            sum += *entry;
            *entry = sum;
        }
        for (index, arc) in arcs.iter().enumerate().rev() {
            let target = states.index(arc.target) as usize;
            states.entries[target] -= 1;
            states.arcs[states.entries[target] as usize] = index as u32;
        }
        Ok(states)
    }

    pub(super) fn count(&self) -> usize {
        self.entries.len() - 1
    }

    /// The index of a state that the caller named.
    #[inline(always)]
    pub(super) fn index(&self, state: i32) -> u32 {
        if self.sparse.is_empty() {
            state.cast_unsigned()
        } else {
            self.sparse[&state]
        }
    }

    /// The indices of the arcs that enter `state`, in the caller's order.
    #[inline(always)]
    pub(super) fn arcs_into(&self, state: u32) -> &[u32] {
        let state = state as usize;
        &self.arcs[self.entries[state] as usize..self.entries[state + 1] as usize]
    }

    /// Every state, each after all that lead to it.
    pub(super) fn in_order(&self, arcs: &[LatticeArc]) -> Result<Vec<u32>> {
        let all = 0..self.count() as u32;
        // Decoders mostly write them so.
        if (arcs.iter()).all(|arc| self.index(arc.source) < self.index(arc.target)) {
            return collect(all);
        }
        // A depth-first search against the arcs. Its path is a list, since it may be millions deep.
        let (mut order, mut marks, mut path) = (Vec::new(), Vec::new(), Vec::new());
        order.try_reserve_exact(self.count())?;
        marks.grow_to(self.count(), Mark::New)?;
        for state in all {
            if marks[state as usize] == Mark::New {
                path.try_push(Visit { state, followed: 0 })?;
            }
            while let Some(visit) = path.last_mut() {
                let Some(&index) = self.arcs_into(visit.state).get(visit.followed as usize) else {
                    marks[visit.state as usize] = Mark::Placed;
                    order.push(visit.state);
                    path.pop();
                    continue;
                };
                marks[visit.state as usize] = Mark::OnPath;
                visit.followed += 1;
                let arc = arcs[index as usize];
                let state = self.index(arc.source);
                match marks[state as usize] {
                    Mark::New => path.try_push(Visit { state, followed: 0 })?,
                    Mark::OnPath => return Err(cycle(arc).in_item(index as usize)),
                    Mark::Placed => {}
                }
            }
        }
        Ok(order)
    }
}

#[cold]
fn cycle(LatticeArc { source, target, .. }: LatticeArc) -> Error {
    let cause = format!("the arc from state {source} to state {target} is on a cycle");
    Error::new(ErrorKind::InvalidArgument, cause)
}
