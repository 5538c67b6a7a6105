//! The search for each segment's stream.
//!
//! If nothing were paired, every token would be an error. A hit saves two errors and a substitution
//! one, so the fewest errors are the greatest *gain*. After each segment, a [`GainTable`] holds the
//! greatest gain for each way to have got so far in every stream. Values never fall along an axis.
//!
//! The whole table has the product of the streams' lengths. Two true bounds keep it to a box:
//!
//! - **Time.** No position past the last word that a segment so far could pair with gains more, and
//!   none before the first word that a later one could pair with is needed.
//! - **Cost.** Without times, a narrow first pass finds some combination. A position is dropped if
//!   its errors so far, and the gaps that the remaining lengths force, are more than that one's.
//!
//! For the segments `a` and then `b`, and the streams `b` (down) and `a` (across):
//!
//! ```text
//!      at first      after `a`     after `b`
//!         a             a             a
//!      0  0          0  2          0  2
//! b    0  0          1  2          2  4
//! ```
//!
//! The four tokens less the last gain of 4 leave no error: `a` goes to the second stream, `b` to the first.

use super::gain_table::{Bounds, GainTable, extent};
use super::sweep::sweep;
use crate::analysis::meeting::speech::Speech;
use crate::job::Watch;
use crate::memory::{Grow, collect, copy, map};
use crate::simd::Level;
use crate::{Error, ErrorKind, Result};

/// The most cells in all tables, and the most times that one is updated, before any bound of cost.
const MAX_CELLS: f64 = 1e9;
const MAX_UPDATES: f64 = 2e11;
/// The errors beyond the fewest that the first pass keeps. Tests keep it small, so that it misses.
const BEAM: i32 = if cfg!(test) { 1 } else { 12 };

pub(super) struct Problem<'a> {
    /// The reference's, in order.
    pub segments: &'a [Speech],
    pub streams: &'a [Speech],
    pub is_timed: bool,
    /// A gap then costs 3 and a substitution 4, where otherwise each costs 1.
    pub has_sclite_costs: bool,
    pub level: Level,
}

/// Which positions a pass keeps, by their cost.
#[derive(Clone, Copy)]
enum Keep {
    All,
    NearTheBest,
    /// Those that may end at this cost or less.
    Within(i32),
}

impl Problem<'_> {
    /// The index of each segment's stream.
    pub(super) fn solve(&self, watch: &Watch) -> Result<Vec<usize>> {
        if self.streams.len() < 2 {
            return collect(self.segments.iter().map(|_| 0));
        }
        let boxes = self.boxes()?;
        let keep = if self.is_timed {
            Keep::All
        } else {
            let tables = self.fill(&boxes, Keep::NearTheBest, watch)?;
            let gain = tables.last().and_then(|table| table.values.last());
            let all = tokens(self.segments) + tokens(self.streams);
            Keep::Within(self.gap() * all - gain.expect("there is a first table"))
        };
        self.trace_back(&self.fill(&boxes, keep, watch)?, watch)
    }

    fn gap(&self) -> i32 {
        if self.has_sclite_costs { 3 } else { 1 }
    }

    /// What pairing a token of `segment` with a word of `stream` saves.
    fn gains<'s>(
        &self,
        segment: &'s Speech,
        stream: &'s Speech,
    ) -> impl Fn(usize, usize) -> i32 + 's {
        let (hit, substitution) = if self.has_sclite_costs {
            (6, 2)
        } else {
            (2, 1)
        };
        let is_timed = self.is_timed;
        move |token, word| {
            if is_timed && !overlap(segment.times[token], stream.times[word]) {
                0
            } else if segment.ids[token] == stream.ids[word] {
                hit
            } else {
                substitution
            }
        }
    }

    /// The box that time leaves after each segment. Refuses a session past the limits.
    fn boxes(&self) -> Result<Vec<Vec<Bounds>>> {
        // The boxes' own bounds count as cells, so that these are limited too.
        let mut cells = self.segments.len() as f64 * self.streams.len() as f64 * 8.0;
        self.check(cells, 0.0)?;
        let mut boxes = map(self.segments, |_| {
            collect(self.streams.iter().map(|_| [0; 2]))
        })?;
        for (axis, stream) in self.streams.iter().enumerate() {
            let windows = self.windows(stream)?;
            let (mut high, mut low) = (0, usize::MAX);
            for (bounds, window) in boxes.iter_mut().zip(&windows) {
                high = window.map_or(high, |[_, end]| high.max(end));
                bounds[axis][1] = high;
            }
            for (bounds, window) in boxes.iter_mut().zip(&windows).rev() {
                bounds[axis][0] = low.min(bounds[axis][1]);
                low = window.map_or(low, |[start, _]| low.min(start));
            }
        }
        let (mut updates, mut lows) = (0.0, collect(self.streams.iter().map(|_| 0))?);
        for (bounds, segment) in boxes.iter().zip(self.segments) {
            let extents = bounds
                .iter()
                .zip(&mut lows)
                .map(|(&[next, high], low)| extent([std::mem::replace(low, next), high]) as f64);
            let size: f64 = extents.product();
            cells += size;
            updates += size * (segment.ids.len() * self.streams.len()) as f64;
        }
        self.check(cells, updates).map(|()| boxes)
    }

    fn check(&self, cells: f64, updates: f64) -> Result<()> {
        let (what, needed, limit) = match (cells > MAX_CELLS, updates > MAX_UPDATES) {
            (false, false) => return Ok(()),
            (true, _) => ("cells", cells, MAX_CELLS),
            _ => ("updates of cells", updates, MAX_UPDATES),
        };
        let advice = if self.is_timed {
            "use a shorter collar, or the metric tcp"
        } else {
            "use the metric tcorc, in which times rule most of them out"
        };
        let streams = self.streams.len();
        let cause = format!(
            "with its {streams} streams needs {needed:.1e} {what}, more than the limit of {limit:e}; {advice}"
        );
        Err(Error::new(ErrorKind::LimitExceeded, cause))
    }

    /// For each segment, a range of `stream` with every word that it could pair with, if any.
    fn windows(&self, stream: &Speech) -> Result<Vec<Option<Bounds>>> {
        // A stream's own segments may overlap, so its words need not be in order of time.
        let running = |pick: fn(f64, f64) -> f64| {
            move |so_far: &mut f64, time| {
                *so_far = pick(*so_far, time);
                Some(*so_far)
            }
        };
        let times = || stream.times.iter();
        let ends = collect(times().map(|it| it[1]).scan(f64::MIN, running(f64::max)))?;
        let mut starts = collect(
            times()
                .rev()
                .map(|it| it[0])
                .scan(f64::MAX, running(f64::min)),
        )?;
        starts.reverse();
        collect(self.segments.iter().map(|segment| {
            let window = if self.is_timed {
                let (first, last) = (segment.times.first()?, segment.times.last()?);
                [
                    ends.partition_point(|&end| end <= first[0]),
                    starts.partition_point(|&start| start < last[1]),
                ]
            } else {
                [0, stream.ids.len()]
            };
            (window[0] < window[1]).then_some(window)
        }))
    }

    /// The table before the first segment, and that after each.
    fn fill(&self, boxes: &[Vec<Bounds>], keep: Keep, watch: &Watch) -> Result<Vec<GainTable>> {
        let mut tables = vec![GainTable::zeros(collect(
            self.streams.iter().map(|_| [0; 2]),
        )?)?];
        // The reference's tokens so far, and the least cost in the last table.
        let (mut done, mut least) = (0, 0);
        let all = [tokens(self.segments), tokens(self.streams)];
        for (segment, allowed) in self.segments.iter().zip(boxes) {
            let (last, length) = (&tables[tables.len() - 1], segment.ids.len());
            // Each word that a stream passes over is an insertion.
            let insertions = match keep {
                Keep::All => i32::MAX / 2,
                Keep::NearTheBest => BEAM,
                Keep::Within(cost) => (cost - least) / self.gap(),
            };
            let bounds = last.bounds.iter().zip(allowed).map(|(own, allowed)| {
                let high = allowed[1].min(own[1] + length + insertions as usize);
                [own[0].max(allowed[0]).min(high), high]
            });
            let mut next = GainTable::zeros(collect(bounds)?)?;
            for (axis, stream) in self.streams.iter().enumerate() {
                let (high, gains) = (next.bounds[axis][1], self.gains(segment, stream));
                next.raise_to(&sweep(last, axis, high, length, gains, self.level, watch)?)?;
            }
            done += length as i32;
            if !matches!(keep, Keep::All) {
                (next, least) = self.prune(next, keep, done, all)?;
            }
            tables.try_push(next)?;
        }
        Ok(tables)
    }

    /// The smallest box of `table` with all that is to be kept, and the least cost in it.
    /// `all` has the tokens of the reference, of which `done` are past, and those of the streams.
    fn prune(
        &self,
        mut table: GainTable,
        keep: Keep,
        done: i32,
        all: [i32; 2],
    ) -> Result<(GainTable, i32)> {
        let gap = self.gap();
        let heard = |position: &[usize]| position.iter().sum::<usize>() as i32;
        let cost = |heard: i32, gain: i32| gap * (done + heard) - gain;
        let mut least = i32::MAX;
        table.each_row(|first, row| {
            let costs = (heard(first)..)
                .zip(&*row)
                .map(|(heard, &gain)| cost(heard, gain));
            least = costs.fold(least, i32::min);
        })?;
        let is_kept = |heard: i32, gain: i32| match keep {
            Keep::Within(most) => {
                cost(heard, gain) + gap * (all[0] - done - (all[1] - heard)).abs() <= most
            }
            _ => cost(heard, gain) <= least + gap * BEAM,
        };
        let mut bounds = collect(table.bounds.iter().map(|_| [usize::MAX, 0]))?;
        table.each_row(|first, row| {
            let start = heard(first);
            let mut kept = (0..row.len()).filter(|&at| is_kept(start + at as i32, row[at]));
            let Some(from) = kept.next() else { return };
            let to = kept.next_back().unwrap_or(from);
            for (axis, (bounds, &at)) in bounds.iter_mut().zip(first).enumerate() {
                let [from, to] = if axis + 1 == first.len() {
                    [at + from, at + to]
                } else {
                    [at; 2]
                };
                *bounds = [bounds[0].min(from), bounds[1].max(to)];
            }
        })?;
        let mut pruned = GainTable::zeros(bounds)?;
        pruned.raise_to(&table)?;
        Ok((pruned, least))
    }

    /// Finds, from the last segment to the first, a stream and a start in it that explain the gain.
    fn trace_back(&self, tables: &[GainTable], watch: &Watch) -> Result<Vec<usize>> {
        let mut position = collect(tables[tables.len() - 1].bounds.iter().map(|it| it[1]))?;
        let (mut chosen, mut line) = (Vec::new(), Vec::new());
        for (segment, before) in self.segments.iter().zip(tables).rev() {
            let (mut best, mut tried) = ((-1, 0, 0), copy(&position)?);
            for (axis, stream) in self.streams.iter().enumerate() {
                let (low, end) = (before.bounds[axis][0], position[axis]);
                // The segment's gain on the last words before `end`, by how many it may take.
                let gains = self.gains(segment, stream);
                line.clear();
                line.grow_to(extent([low, end]), 0)?;
                for token in (0..segment.ids.len()).rev() {
                    watch.check()?;
                    let mut diagonal = 0;
                    for taken in 1..line.len() {
                        let paired = diagonal + gains(token, end - taken);
                        diagonal = line[taken];
                        line[taken] = paired.max(diagonal).max(line[taken - 1]);
                    }
                }
                for (taken, gain) in line.iter().enumerate() {
                    tried[axis] = end - taken;
                    let total = before.at(&tried) + gain;
                    if total > best.0 {
                        best = (total, axis, tried[axis]);
                    }
                }
                tried[axis] = end;
            }
            let (_, axis, start) = best;
            position[axis] = start;
            for (at, bounds) in position.iter_mut().zip(&before.bounds) {
                *at = bounds[1].min(*at);
            }
            chosen.try_push(axis)?;
        }
        chosen.reverse();
        Ok(chosen)
    }
}

fn tokens(speeches: &[Speech]) -> i32 {
    speeches.iter().map(|it| it.ids.len() as i32).sum()
}

fn overlap(a: [f64; 2], b: [f64; 2]) -> bool {
    a[0] < b[1] && b[0] < a[1]
}

#[cfg(test)]
mod tests;
