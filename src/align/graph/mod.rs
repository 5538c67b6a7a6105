//! General costs: one table over two graphs of tokens.
//!
//! It serves sclite's costs, alternatives, optional words, fragments, compounds and times. Every
//! way to fill it gives the path that the whole table would, by the rule in [`recurrence`]:
//!
//! - A short pair is one [`window`], or a [`row_scan`] if only its standard counts are wanted.
//! - A long pair gets a ceiling, the cost of one path of each graph by the unit-cost kernels, and a
//!   [`bound`] on what is left from each cell. The two leave a narrow [`corridor`].
//! - Times, and pairs whose corridor is too wide to hold, take the band of [`banded`].

mod banded;
mod bound;
mod corridor;
mod costs;
mod gains;
pub(crate) mod lattice;
mod nodes;
mod positions;
mod recurrence;
mod row_scan;
mod size_limit;
#[cfg(test)]
mod tests;
mod times;
mod window;

use std::ops::Range;

use self::banded::{BandRows, BandSearch};
use self::bound::{Bound, Request, Scale};
use self::corridor::{Bounded, Corridor};
use self::costs::{Cost, Costs};
pub use self::nodes::MAX_LATTICE_TOKENS;
pub(crate) use self::nodes::{Graph, Kind};
use self::recurrence::Problem;
use self::size_limit::{MAX_LATTICE_CELLS, band, check_cells, fewest_errors};
use self::window::Window;
use super::{Aligner, Errors, Op, TieBreak};
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{Level, common_prefix, common_suffix, with_simd};
use crate::{Result, Side};

/// What pairs two tokens, beyond equal ids.
#[derive(Clone, Copy)]
enum Matching<'a> {
    Ids,
    /// Whether two nodes match, when either is a fragment.
    Fragments(&'a dyn Fn(usize, usize) -> bool),
    /// Only tokens that overlap in time pair. Each row has the columns in which that can happen.
    Times {
        times: [&'a [[f64; 2]]; 2],
        windows: &'a [Range<usize>],
    },
}

/// One step of a path. A hit may take no word of one side (an optional word) or several (a compound).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub op: Op,
    last: [u32; 2],
    words: [u32; 2],
}

impl Step {
    /// The nodes that it takes of `side`.
    pub(crate) fn nodes(&self, side: usize) -> Range<usize> {
        let end = self.last[side] as usize + 1;
        end - self.words[side] as usize..end
    }
}

/// What the best path adds up to. With choices, the path decides how long the reference is.
#[derive(Clone, Copy)]
pub(crate) struct PathErrors {
    pub reference_length: usize,
    pub errors: Errors,
}

/// How much of the table to fill.
#[derive(Clone, Copy)]
enum Region<'a> {
    Window(&'a Window),
    /// What a path no dearer than one with these errors can cross.
    Corridor(Level, Errors),
    /// All that the matching allows.
    Band,
}

/// The memory for one type of cell.
#[derive(Default)]
struct Tables<C> {
    corridor: Corridor<C>,
    band: BandRows<C>,
}

pub(crate) struct Engine {
    /// Plain sequences as graphs.
    chains: [Graph; 2],
    /// The path that was found.
    steps: Vec<Step>,
    /// Past this many cells, only some rows are kept and the rest are recomputed.
    budget: usize,
    /// Up to this many cells, filling them all is quicker than finding out which matter.
    small_area: usize,
    bound: Bound,
    whole: Tables<i64>,
    fractional: Tables<f32>,
    scanned: Vec<row_scan::Lanes>,
    paths: [Vec<u32>; 2],
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            chains: Default::default(),
            steps: Vec::new(),
            budget: 1 << 20,
            small_area: 1 << 13,
            bound: Bound::default(),
            whole: Tables::default(),
            fractional: Tables::default(),
            scanned: Vec::new(),
            paths: Default::default(),
        }
    }
}

impl Engine {
    /// What the path adds up to. Every reference word of a compound is a hit.
    fn counts(&self) -> PathErrors {
        let mut by_op = [0; 4];
        for step in &self.steps {
            by_op[step.op as usize] += step.words[0].max(1) as usize;
        }
        let [hits, substitutions, deletions, insertions] = by_op;
        let errors = Errors {
            substitutions,
            deletions,
            insertions,
        };
        PathErrors {
            reference_length: hits + substitutions + deletions,
            errors,
        }
    }

    /// Takes a plain path as its own.
    fn set_steps(&mut self, path: &[Op]) -> Result<()> {
        let mut last = [0; 2];
        self.steps.clear();
        self.steps.try_extend(path.iter().map(|&op| {
            let words = op.takes().map(u32::from);
            last = [last[0] + words[0], last[1] + words[1]];
            Step { op, last, words }
        }))
    }

    /// Lends out `ids` as graphs, to be put back in `chains`.
    fn take_chains(&mut self, ids: [&[u32]; 2]) -> Result<[Graph; 2]> {
        let mut chains = std::mem::take(&mut self.chains);
        for ((chain, ids), side) in chains.iter_mut().zip(ids).zip(Side::BOTH) {
            chain.set_chain(ids).map_err(|error| error.on(side))?;
        }
        Ok(chains)
    }

    /// Finds the steps. The sides must be surveyed, unless the region is one window.
    fn solve(
        &mut self,
        sides: [&Graph; 2],
        tie: TieBreak,
        matching: Matching,
        region: Region,
        watch: &mut Watch,
    ) -> Result<()> {
        let nulls = sides[0].shape.nulls + sides[1].shape.nulls;
        self.steps.clear();
        let solver = Solver {
            region,
            scale: if tie == TieBreak::Sclite {
                Scale::SCLITE
            } else {
                Scale::UNIT
            },
            budget: self.budget,
            bound: &mut self.bound,
            steps: &mut self.steps,
        };
        if tie == TieBreak::Sclite && nulls > 0 {
            // Rounding can double what a null adds, and can lift a sum to the next whole number.
            let (costs, rounding) = (Costs::sclite(0.001), 2 + nulls as i64 / 256);
            let problem = Problem {
                sides,
                costs,
                matching,
            };
            solver.solve(&problem, rounding, &mut self.fractional, watch)?;
        } else {
            let costs = match tie {
                TieBreak::Sclite => Costs::sclite(0),
                TieBreak::Kaldi => Costs::kaldi(),
                _ => Costs::standard(),
            };
            let problem = Problem {
                sides,
                costs,
                matching,
            };
            solver.solve(&problem, 0, &mut self.whole, watch)?;
        }
        self.steps.reverse();
        Ok(())
    }

    /// The standard counts of graphs with choices alone, if little lies between their equal ends.
    fn count_short(
        &mut self,
        level: Level,
        sides: [&Graph; 2],
        watch: &mut Watch,
    ) -> Result<Option<PathErrors>> {
        let [reference, hypothesis] = sides;
        let bytes = bytemuck::cast_slice::<u32, u8>;
        let (prefix, suffix) = with_simd!(level, simd => (
            common_prefix(simd, bytes(reference.head()), bytes(hypothesis.head())) / size_of::<u32>(),
            common_suffix(simd, bytes(reference.tail()), bytes(hypothesis.tail())) / size_of::<u32>(),
        ));
        let suffix = suffix.min(reference.end().min(hypothesis.end()) - prefix);
        let window = Window {
            rows: prefix..reference.nodes.len() - suffix,
            columns: prefix..hypothesis.nodes.len() - suffix,
            has_origin: true,
        };
        let mut counts = if hypothesis.is_chain() && row_scan::fits(&window) {
            row_scan::count(level, sides, &window, &mut self.scanned)?
        } else if window.area() <= self.small_area {
            self.solve(
                sides,
                TieBreak::MostHits,
                Matching::Ids,
                Region::Window(&window),
                watch,
            )?;
            self.counts()
        } else {
            return Ok(None);
        };
        counts.reference_length += prefix + suffix;
        Ok(Some(counts))
    }
}

/// What an alignment needs whatever the type of its cells.
struct Solver<'a> {
    region: Region<'a>,
    scale: Scale,
    budget: usize,
    bound: &'a mut Bound,
    steps: &'a mut Vec<Step>,
}

impl Solver<'_> {
    /// Appends the steps, last first. `rounding` is the most that the cells' type adds to a rank.
    fn solve<C: Cost>(
        self,
        problem: &Problem<C>,
        rounding: i64,
        tables: &mut Tables<C>,
        watch: &mut Watch,
    ) -> Result<()> {
        let Self {
            region,
            scale,
            budget,
            bound,
            steps,
        } = self;
        let (sides, [gap, substitution]) = (problem.sides, problem.costs.ranks);
        let ceiling = rounding
            + match region {
                Region::Window(window) => {
                    return tables.corridor.solve_window(problem, window, steps);
                }
                Region::Corridor(_, known) => {
                    (known.deletions + known.insertions) as i64 * gap
                        + known.substitutions as i64 * substitution
                }
                Region::Band => (sides[0].end() + sides[1].end()) as i64 * gap,
            };
        if let Region::Corridor(level, _) = region
            && sides.iter().all(|side| side.position(0) > 0)
        {
            let request = Request {
                sides,
                scale,
                ceiling,
                budget: budget.saturating_mul(2),
            };
            bound.fill(level, request, watch)?;
            let pair = Bounded {
                problem,
                bound,
                ceiling,
                budget,
            };
            if tables.corridor.solve(&pair, steps, watch)? {
                return Ok(());
            }
        }
        let table = &mut tables.band;
        BandSearch {
            problem,
            table,
            budget,
            watch,
        }
        .solve(ceiling, steps)
    }
}

impl Aligner {
    /// The counts of the best path. `fragments` tells whether two nodes match, where either is one.
    pub(crate) fn count_graphs(
        &mut self,
        level: Level,
        tie: TieBreak,
        sides: [&mut Graph; 2],
        fragments: Option<&dyn Fn(usize, usize) -> bool>,
        watch: &mut Watch,
    ) -> Result<PathErrors> {
        if sides.iter().all(|side| side.is_chain()) {
            let ids = sides.each_ref().map(|side| &side.ids[1..]);
            let errors = self.count_ids(level, tie, ids, watch)?;
            return Ok(PathErrors {
                reference_length: ids[0].len(),
                errors,
            });
        }
        if tie == TieBreak::MostHits
            && !sides.iter().any(|side| side.shape.has_lenient_words)
            && let Some(counts) = self.graph.count_short(level, [sides[0], sides[1]], watch)?
        {
            return Ok(counts);
        }
        self.search(level, tie, sides, fragments, watch)?;
        Ok(self.graph.counts())
    }

    /// The path behind [`Self::count_graphs`].
    pub(crate) fn align_graphs(
        &mut self,
        level: Level,
        tie: TieBreak,
        sides: [&mut Graph; 2],
        fragments: Option<&dyn Fn(usize, usize) -> bool>,
        watch: &mut Watch,
    ) -> Result<&[Step]> {
        if sides.iter().all(|side| side.is_chain()) {
            let ids = sides.each_ref().map(|side| &side.ids[1..]);
            let mut path = std::mem::take(&mut self.path);
            path.clear();
            self.path(level, tie, ids, &mut path, watch)?;
            self.graph.set_steps(&path)?;
            self.path = path;
        } else {
            self.search(level, tie, sides, fragments, watch)?;
        }
        Ok(&self.graph.steps)
    }

    fn search(
        &mut self,
        level: Level,
        tie: TieBreak,
        mut sides: [&mut Graph; 2],
        fragments: Option<&dyn Fn(usize, usize) -> bool>,
        watch: &mut Watch,
    ) -> Result<()> {
        let matching = fragments.map_or(Matching::Ids, Matching::Fragments);
        let whole = Window {
            rows: 0..sides[0].nodes.len(),
            columns: 0..sides[1].nodes.len(),
            has_origin: true,
        };
        if whole.area() <= self.graph.small_area {
            let sides = sides.map(|side| &*side);
            return self
                .graph
                .solve(sides, tie, matching, Region::Window(&whole), watch);
        }
        sides.iter_mut().try_for_each(|side| side.survey())?;
        let sides = sides.map(|side| &*side);
        let mut paths = std::mem::take(&mut self.graph.paths);
        for (side, path) in sides.iter().zip(&mut paths) {
            side.first_path(path)?;
        }
        let known = self.errors_of_some_path(level, sides, &paths, &mut watch.aside())?;
        self.graph.paths = paths;
        self.graph
            .solve(sides, tie, matching, Region::Corridor(level, known), watch)
    }

    /// Errors that cost no less than some way to align the first `paths` of `sides`. Refuses a pair
    /// past the limit of cells.
    fn errors_of_some_path(
        &mut self,
        level: Level,
        sides: [&Graph; 2],
        paths: &[Vec<u32>; 2],
        watch: &mut Watch,
    ) -> Result<Errors> {
        if band(sides, MAX_LATTICE_TOKENS) > MAX_LATTICE_CELLS {
            // Counting the errors of a pair far past the limit would itself take seconds. Unrelated
            // words differ in short runs, and characters only in longer ones.
            for length in [2, 4, 6] {
                check_cells(band(sides, fewest_errors(paths, length)?))?;
            }
        } else if let Some(errors) = self.long.estimate(level, &paths[0], &paths[1], watch)? {
            // As substitutions, which are the dearest, but for the gaps that the lengths force.
            let (n, m) = (paths[0].len(), paths[1].len());
            return Ok(Errors::split(errors, errors - n.abs_diff(m), n, m));
        }
        let known = self.count_ids(level, TieBreak::Kaldi, [&paths[0], &paths[1]], watch)?;
        check_cells(band(
            sides,
            known.substitutions + known.deletions + known.insertions,
        ))?;
        Ok(known)
    }

    /// The counts when only tokens whose `times` overlap may pair.
    pub(crate) fn count_timed(
        &mut self,
        tie: TieBreak,
        ids: [&[u32]; 2],
        times: [&[[f64; 2]]; 2],
        watch: &mut Watch,
    ) -> Result<PathErrors> {
        let mut chains = self.graph.take_chains(ids)?;
        let windows = &times::windows(times)?;
        check_cells(windows.iter().map(|window| window.len() as u64).sum())?;
        chains.iter_mut().try_for_each(Graph::survey)?;
        let matching = Matching::Times { times, windows };
        self.graph
            .solve(chains.each_ref(), tie, matching, Region::Band, watch)?;
        self.graph.chains = chains;
        Ok(self.graph.counts())
    }

    /// The path behind [`Self::count_timed`].
    pub(crate) fn timed_path(
        &mut self,
        tie: TieBreak,
        ids: [&[u32]; 2],
        times: [&[[f64; 2]]; 2],
        watch: &mut Watch,
    ) -> Result<Vec<Op>> {
        self.count_timed(tie, ids, times, watch)?;
        crate::memory::collect(self.graph.steps.iter().map(|step| step.op))
    }

    /// Appends sclite's path between two plain sequences.
    pub(super) fn align_as_sclite(
        &mut self,
        level: Level,
        ids: [&[u32]; 2],
        path: &mut Vec<Op>,
        watch: &mut Watch,
    ) -> Result<()> {
        crate::features::lattices()?;
        let mut chains = self.graph.take_chains(ids)?;
        self.search(level, TieBreak::Sclite, chains.each_mut(), None, watch)?;
        self.graph.chains = chains;
        path.try_extend(self.graph.steps.iter().map(|step| step.op))
    }
}

/// Mends a path that starts with `prefix` trimmed hits. Where gaps follow those, sclite's walk back
/// takes each hit as soon as it can, so the gaps move towards the start.
pub(super) fn pair_late(path: &mut [Op], prefix: usize, [reference, hypothesis]: [&[u32]; 2]) {
    let (gap, longer, shorter) = match path.get(prefix) {
        Some(Op::Deletion) => (Op::Deletion, reference, hypothesis),
        Some(Op::Insertion) => (Op::Insertion, hypothesis, reference),
        _ => return,
    };
    let gaps = path[prefix..].iter().take_while(|&&op| op == gap).count();
    let mut left = prefix;
    for at in (0..prefix + gaps).rev() {
        let is_hit = left > 0 && longer[at] == shorter[left - 1];
        path[at] = if is_hit { Op::Hit } else { gap };
        left -= usize::from(is_hit);
    }
}
