//! The search for a lattice's best path: its costs, the sweep over the strips, and the walk back.
//!
//! A cost is a number of three digits, in a base one above the reference's length: the errors, the
//! reference's words that are no hits, and the deletions. So the least cost has the fewest errors,
//! then the most hits, then the fewest deletions, and the counts can be read from it with no path.
//!
//! For a reference of two words the base is 3:
//!
//! ```text
//!                errors   no hits   deletions     cost
//! hit              0         0          0           0
//! insertion        1         0          0           9
//! substitution     1         1          0          12
//! deletion         1         1          1          13
//! ```
//!
//! Against `a c`, the path `a b` costs 12 and the path `c` costs 13. Each has one error, and `a b` wins.

use super::Lattice;
use super::strip::{Cell, Moves, StateCells, Strip};
use crate::align::Errors;
use crate::job::Watch;
use crate::memory::{Grow, copy};
use crate::simd::Level;
use crate::{Error, ErrorKind, Result, Side};

/// The most words in a lattice's reference. With the next limit, it keeps costs within 63 bits.
const MAX_REFERENCE_WORDS: usize = 1_000_000;
/// The most arcs times words of the reference.
const MAX_CELLS: u64 = 100_000_000_000;
/// What the columns that one sweep keeps for the walk back may take.
const CHECKPOINT_BYTES: usize = 16 << 20;
/// A sweep cuts its strips into at least this many parts, whatever that takes.
const FEWEST_PARTS: usize = 4;

/// A lattice and a reference to search it for.
#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a> {
    pub lattice: &'a Lattice,
    /// The lattice's words, perhaps with more of them made epsilon.
    pub words: &'a [i32],
    pub reference: &'a [i32],
    pub level: Level,
}

impl Oracle<'_> {
    /// The errors of the best path. `path`, if given, gets its arcs, as the lattice numbers them.
    pub(crate) fn solve(self, path: Option<&mut Vec<u32>>, watch: &mut Watch) -> Result<Errors> {
        self.check_size()?;
        // A path has fewer arcs than there are states, and a strip may run past the reference's end.
        let most_moves = self.lattice.states() + self.reference.len() + <i32 as Cell>::LANES;
        if most_moves as i64 * self.deletion() < i32::MAX.into() {
            Search::<i32>::new(self, CHECKPOINT_BYTES)?.run(path, watch)
        } else {
            Search::<i64>::new(self, CHECKPOINT_BYTES)?.run(path, watch)
        }
    }

    fn check_size(&self) -> Result<()> {
        let (arcs, words) = (self.words.len(), self.reference.len());
        if words > MAX_REFERENCE_WORDS {
            let cause = format!("more words than the limit of {MAX_REFERENCE_WORDS} for a lattice");
            return Err(Error::new(ErrorKind::LimitExceeded, cause).on(Side::Reference));
        }
        if arcs as u64 * words as u64 > MAX_CELLS {
            let cause = format!(
                "{arcs} arcs times {words} words of reference is past the limit of {MAX_CELLS}; \
                 prune the lattice"
            );
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        Ok(())
    }

    fn base(&self) -> i64 {
        self.reference.len() as i64 + 1
    }

    /// The cost of a deletion, which adds one to every digit.
    fn deletion(&self) -> i64 {
        (self.base() + 1) * self.base() + 1
    }

    /// The errors that the last cell of a final state stands for.
    fn errors(&self, cell: i64) -> Errors {
        let (base, cost) = (
            self.base(),
            cell + self.reference.len() as i64 * self.deletion(),
        );
        let (errors, misses, deletions) = (cost / base / base, cost / base % base, cost % base);
        Errors {
            substitutions: (misses - deletions) as usize,
            deletions: deletions as usize,
            insertions: (errors - misses) as usize,
        }
    }
}

/// A cell of the strip in hand.
#[derive(Clone, Copy)]
struct Place {
    state: usize,
    lane: usize,
}

/// The first column of a strip, from which it and those after it can be filled again.
struct Checkpoint<C> {
    strip: usize,
    column: Vec<C>,
}

pub(super) struct Search<'a, C: Cell> {
    oracle: Oracle<'a>,
    checkpoint_bytes: usize,
    strips: usize,
    rows: Vec<StateCells<C::Lanes>>,
}

impl<'a, C: Cell> Search<'a, C> {
    /// The words of the reference in one strip.
    const WIDTH: usize = C::LANES - 1;

    pub(super) fn new(oracle: Oracle<'a>, checkpoint_bytes: usize) -> Result<Self> {
        let mut rows = Vec::new();
        rows.grow_to(oracle.lattice.states(), StateCells::default())?;
        Ok(Self {
            oracle,
            checkpoint_bytes,
            strips: oracle.reference.len().div_ceil(Self::WIDTH).max(1),
            rows,
        })
    }

    pub(super) fn run(mut self, path: Option<&mut Vec<u32>>, watch: &mut Watch) -> Result<Errors> {
        let mut column = Vec::new();
        column.grow_to(self.rows.len(), C::NEVER)?;
        column[0] = C::of(0);
        if let Some(path) = path {
            return self.trace(column, path, watch);
        }
        for strip in 0..self.strips {
            watch.reach(strip as f64 / self.strips as f64)?;
            self.fill(strip, &mut column);
        }
        Ok(self.errors_at(self.best_end()))
    }

    /// Walks back through the strips from the last to the first, filling each again from a
    /// checkpoint. Where those are too far apart, a sweep from one lays closer ones.
    fn trace(&mut self, column: Vec<C>, path: &mut Vec<u32>, watch: &mut Watch) -> Result<Errors> {
        let mut checkpoints = vec![Checkpoint { strip: 0, column }];
        let (mut errors, mut reached) = (Errors::default(), None);
        path.clear();
        // The walk has yet to cross the strips before this one.
        let mut end = self.strips;
        while let Some(mut last) = checkpoints.pop() {
            // The walk never moves to a later state.
            let states = reached.map_or(self.rows.len(), |state| state + 1);
            last.column.truncate(states);
            let span = end - last.strip;
            if span > 1 {
                let parts = self.checkpoint_bytes / (states * size_of::<C>());
                let next = last.strip + span.div_ceil(parts.max(FEWEST_PARTS));
                self.sweep(last, next, end, &mut checkpoints, watch)?;
                continue;
            }
            end = last.strip;
            watch.reach(1.0 - 0.5 * (end + 1) as f64 / self.strips as f64)?;
            self.fill(end, &mut last.column);
            let lane = Self::WIDTH;
            let entry = reached.map_or_else(|| self.best_end(), |state| Place { state, lane });
            if reached.is_none() {
                errors = self.errors_at(entry);
            }
            reached = Some(self.walk(end, entry, path)?);
        }
        path.reverse();
        Ok(errors)
    }

    /// Keeps `first`, and lays checkpoints at the strip `second` and as evenly on, before `end`.
    fn sweep(
        &mut self,
        first: Checkpoint<C>,
        second: usize,
        end: usize,
        checkpoints: &mut Vec<Checkpoint<C>>,
        watch: &mut Watch,
    ) -> Result<()> {
        let (stride, mut last) = (second - first.strip, first);
        for strip in (second..end).step_by(stride) {
            let mut column = copy(&last.column)?;
            for passed in last.strip..strip {
                // The way to the last strip counts as half of the work.
                watch.reach(0.5 * passed as f64 / self.strips as f64)?;
                self.fill(passed, &mut column);
            }
            checkpoints.try_push(last)?;
            last = Checkpoint { strip, column };
        }
        checkpoints.try_push(last)
    }

    fn strip(&self, strip: usize) -> Strip<'a, C> {
        let oracle = self.oracle;
        // Lanes with no word of their own keep 0. A hit in them changes no cell that is read.
        let mut reference = C::Lanes::default();
        let words = &oracle.reference[strip * Self::WIDTH..];
        for (lane, &word) in reference.as_mut()[1..].iter_mut().zip(words) {
            *lane = C::of(word.into());
        }
        // A move that uses a word of the reference is charged what it costs, less a deletion.
        let moves = Moves {
            hit: C::of(-oracle.deletion()),
            substitution: C::of(-1),
            insertion: C::of(oracle.base() * oracle.base()),
        };
        Strip {
            lattice: oracle.lattice,
            words: oracle.words,
            reference,
            moves,
        }
    }

    fn fill(&mut self, strip: usize, column: &mut [C]) {
        (self.strip(strip)).fill(self.oracle.level, column, &mut self.rows);
    }

    fn cell(&self, state: usize, lane: usize) -> C {
        self.rows[state].0.as_ref()[lane]
    }

    /// With the last strip filled: the first of the final states that cost least.
    fn best_end(&self) -> Place {
        let lane = self.oracle.reference.len() - (self.strips - 1) * Self::WIDTH;
        let finals = self.oracle.lattice.finals.iter().map(|&at| at as usize);
        let best = finals.min_by_key(|&state| self.cell(state, lane));
        let state = best.expect("a lattice has a final state");
        Place { state, lane }
    }

    fn errors_at(&self, end: Place) -> Errors {
        self.oracle.errors(self.cell(end.state, end.lane).into())
    }

    /// Appends the arcs by which the best path crosses a filled strip to `place`, last first.
    /// Gives the state at which it comes in.
    fn walk(&self, strip: usize, mut place: Place, path: &mut Vec<u32>) -> Result<usize> {
        let filled = self.strip(strip);
        // A first column is the strip before's to explain, if there is one.
        while place.state > 0 && (place.lane > 0 || strip == 0) {
            let mut arcs = filled.lattice.arcs_into(place.state);
            match arcs.find_map(|arc| Some((arc, self.origin(&filled, arc, place)?))) {
                Some((arc, origin)) => {
                    path.try_push(arc as u32)?;
                    place = origin;
                }
                // A deletion.
                None => place.lane -= 1,
            }
        }
        Ok(place.state)
    }

    /// The cell from which a move along `arc` gives the cost of `place`, if there is one.
    fn origin(&self, strip: &Strip<C>, arc: usize, place: Place) -> Option<Place> {
        let (state, word) = (strip.lattice.sources[arc] as usize, strip.words[arc]);
        let from = |lane: usize, added: C| {
            let is_origin = self.cell(state, lane) + added == self.cell(place.state, place.lane);
            is_origin.then_some(Place { state, lane })
        };
        if word == strip.lattice.epsilon {
            return from(place.lane, C::of(0));
        }
        let pairing = match strip.reference.as_ref()[place.lane] == C::of(word.into()) {
            true => strip.moves.hit,
            false => strip.moves.substitution,
        };
        let paired = (place.lane.checked_sub(1)).and_then(|lane| from(lane, pairing));
        paired.or_else(|| from(place.lane, strip.moves.insertion))
    }
}
