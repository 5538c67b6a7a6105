//! A lower bound on the cost from a cell to the end, tight enough to leave a few cells of a row.
//!
//! Both graphs are relaxed to [`Positions`], whose table is filled from the end by [`super::gains`].
//! Only the band that a path within a known cost can cross is filled (Ukkonen, 1985), and only the
//! rows of *stops* are kept: nodes of the reference, about a block apart, that every path crosses.
//!
//! ```text
//!            stripe 0   stripe 1   stripe 2
//! the end    ########
//! stop 0     ========   ========                 # filled
//!            ########   ########                 = filled and kept
//! stop 1                ========   ========
//! the start                        ########
//! ```
//!
//! If 40 required positions of each side follow a cell, and it gains 74 at unit costs, every path
//! from it has at least 40 + 40 - 74 = 6 errors. That holds for the cells of the cheapest paths, which
//! never leave the band; any other may seem dearer than it is.

use std::ops::Range;

use super::gains::{BLOCK, Block, LANES, STRIPE, Stripe};
use super::nodes::Graph;
use super::positions::Positions;
use crate::Result;
use crate::job::Watch;
use crate::memory::Grow;
use crate::simd::{Level, low_bits, with_simd};

/// The share of a pair's progress that the bound stands for.
pub(super) const PROGRESS: f64 = 0.5;
/// The gain of a cell outside the band.
pub(super) const OUTSIDE: i64 = -(1 << 40);

/// How gains turn into costs.
#[derive(Clone, Copy, Default)]
pub(super) struct Scale {
    /// The cost of leaving out a required position.
    pub gap: i64,
    /// What a gain of one saves.
    pub gain: i64,
    /// The gain of a hit.
    levels: usize,
}

impl Scale {
    pub(super) const UNIT: Self = Self {
        gap: 1,
        gain: 1,
        levels: 2,
    };
    pub(super) const SCLITE: Self = Self {
        gap: 3,
        gain: 2,
        levels: 3,
    };

    /// The words of a kept row in one stripe: the gain at its edge, then each lane's planes.
    fn words(self) -> usize {
        1 + LANES * self.levels
    }
}

/// The rows that one stripe keeps.
struct Kept {
    stops: Range<usize>,
    /// Where the first is in `words`.
    offset: usize,
}

#[derive(Default)]
pub(super) struct Bound {
    pub scale: Scale,
    pub rows: Positions,
    pub columns: Positions,
    /// The nodes whose rows are kept, from the end of the reference to its start.
    pub stops: Vec<usize>,
    /// The bound for the whole pair.
    pub least: i64,
    blocks: Vec<Block>,
    stripe: Stripe,
    kept: Vec<Kept>,
    words: Vec<u64>,
}

/// What a bound is worked out for.
pub(super) struct Request<'a> {
    /// Surveyed, and each with a token.
    pub sides: [&'a Graph; 2],
    pub scale: Scale,
    /// A cost that the cheapest path does not pass.
    pub ceiling: i64,
    /// About how many words the kept rows may take.
    pub budget: usize,
}

impl Bound {
    pub(super) fn fill(&mut self, level: Level, request: Request, watch: &mut Watch) -> Result<()> {
        let Request {
            sides: [reference, hypothesis],
            scale,
            ceiling,
            budget,
        } = request;
        self.scale = scale;
        self.rows.relax(reference)?;
        self.columns.relax(hypothesis)?;
        let (height, width) = (self.rows.len(), self.columns.len());
        let free = |side: &Positions| side.len() - side.required_from(0) as usize;
        let band = (ceiling / scale.gap) as usize + free(&self.rows) + free(&self.columns);
        let row_words = (band.min(width) / STRIPE + 2) * scale.words();
        self.divide_rows(
            reference,
            (height / BLOCK).saturating_mul(row_words) / budget + 1,
        )?;
        self.kept.clear();
        // The blocks of the band, the gain above them, and the stops above them.
        let (mut band, mut gain, mut passed_stops, mut offset) = (0..0, 0, 0, 0);
        for start in (0..width).step_by(STRIPE) {
            watch.reach(PROGRESS * start as f64 / width as f64)?;
            let columns = start..width.min(start + STRIPE);
            while band.start < band.end {
                let block = &self.blocks[band.start];
                if self.least_through(block, gain + block.gain(), start) <= ceiling {
                    break;
                }
                gain += block.gain();
                passed_stops += usize::from(block.stop.is_some());
                band.start += 1;
            }
            let last_gain = gain
                + self.blocks[band.clone()]
                    .iter()
                    .map(Block::gain)
                    .sum::<i64>();
            let is_in_reach =
                |block: &&Block| self.least_beside(block, last_gain, &columns) <= ceiling;
            band.end += self.blocks[band.end..]
                .iter()
                .take_while(is_in_reach)
                .count();

            let (mut stops, mut edge) = (passed_stops..passed_stops, gain);
            for block in &self.blocks[band.clone()] {
                edge += block.gain();
                if block.stop.is_some() {
                    let at = offset + stops.len() * scale.words();
                    self.words.grow_to(at + scale.words(), 0)?;
                    self.words[at] = edge as u64;
                    stops.end += 1;
                }
            }
            self.stripe.load(&self.columns, columns)?;
            let kept = Kept { stops, offset };
            match scale.levels {
                2 => self.fill_stripe::<2>(level, band.clone(), &kept),
                _ => self.fill_stripe::<3>(level, band.clone(), &kept),
            }
            offset += kept.stops.len() * scale.words();
            self.kept.try_push(kept)?;
        }
        gain += self.blocks[band].iter().map(Block::gain).sum::<i64>();
        self.least = self.cost(height, width, gain);
        Ok(())
    }

    fn fill_stripe<const LEVELS: usize>(&mut self, level: Level, band: Range<usize>, kept: &Kept) {
        let (blocks, words) = (&mut self.blocks[band], &mut self.words[kept.offset..]);
        let (stripe, rows, row_words) = (&self.stripe, &self.rows, self.scale.words());
        with_simd!(level, simd => stripe.fill::<_, LEVELS>(
            simd,
            rows,
            blocks,
            #[inline(always)]
            |stop, lane, planes| {
                let at = (stop - kept.stops.start) * row_words + 1 + lane * LEVELS;
                for (level, plane) in planes.iter().enumerate() {
                    words[at + level] = plane[lane];
                }
            },
        ));
    }

    /// Cuts the rows into blocks that end, where they can, at a node that every path crosses. Those
    /// nodes become stops, at least `spacing` blocks apart.
    fn divide_rows(&mut self, reference: &Graph, spacing: usize) -> Result<()> {
        let Self {
            rows,
            blocks,
            stops,
            ..
        } = self;
        blocks.clear();
        stops.clear();
        let mut next_stop = spacing;
        let mut add_block = |range: Range<usize>, node: Option<usize>| {
            let mut stop = None;
            if let Some(node) = node.filter(|_| blocks.len() + 1 >= next_stop) {
                (stop, next_stop) = (Some(stops.len()), blocks.len() + 1 + spacing);
                stops.try_push(node)?;
            }
            blocks.try_push(Block {
                required: rows.required_bits(range.clone()),
                rows: range,
                rises: Default::default(),
                stop,
            })
        };
        let (mut start, mut previous) = (0, reference.end());
        for node in (0..reference.end())
            .rev()
            .filter(|&node| reference.is_on_every_path(node))
        {
            while reference.position(node) > start + BLOCK {
                let crossing = Some(previous).filter(|&node| reference.position(node) > start);
                let end = crossing.map_or(start + BLOCK, |node| reference.position(node));
                add_block(start..end, crossing)?;
                start = end;
            }
            previous = node;
        }
        add_block(start..reference.position(0), None)
    }

    /// The cost of the cell of two positions that has `gain`.
    #[inline(always)]
    pub(super) fn cost(&self, row: usize, column: usize, gain: i64) -> i64 {
        let required = self.rows.required_below(row) + self.columns.required_below(column);
        self.scale.gap * required - self.scale.gain * gain
    }

    /// The gaps from a row of `block` and `column` to the far corner, for want of rows.
    fn missing_rows(&self, block: &Block, column: usize) -> i64 {
        (self.columns.required_from(column) - (self.rows.len() - block.rows.start) as i64).max(0)
    }

    /// The least cost of a path that meets `column` in `block`, where it has gained at most `gain`.
    fn least_through(&self, block: &Block, gain: i64, column: usize) -> i64 {
        let missing_columns =
            self.rows.required_from(block.rows.end) - (self.columns.len() - column) as i64;
        let gaps = self.missing_rows(block, column).max(missing_columns);
        self.cost(block.rows.start, column, gain) + self.scale.gap * gaps
    }

    /// The least cost of a path that enters `columns` above `block` with at most `gain`, and reaches
    /// the block within them. Each column can spare it one gap.
    fn least_beside(&self, block: &Block, gain: i64, columns: &Range<usize>) -> i64 {
        let gaps = self.missing_rows(block, columns.end) - columns.len() as i64;
        self.cost(block.rows.start, columns.start, gain) + self.scale.gap * gaps
    }

    /// Lists the gains in the row of `stop`, from column `first` down, while they are at least `needed`.
    pub(super) fn read(
        &self,
        stop: usize,
        first: usize,
        needed: i64,
        gains: &mut Vec<i64>,
    ) -> Result<()> {
        gains.clear();
        let levels = self.scale.levels;
        let mut column = first;
        while column > 0 {
            let (kept, start) = (
                &self.kept[(column - 1) / STRIPE],
                (column - 1) / STRIPE * STRIPE,
            );
            if stop >= kept.stops.end {
                return Ok(());
            }
            if stop < kept.stops.start {
                gains.try_extend((start..column).map(|_| OUTSIDE))?;
                column = start;
                continue;
            }
            let row = &self.words[kept.offset + (stop - kept.stops.start) * self.scale.words()..];
            let (lane, bits) = ((column - 1 - start) / 64, (column - 1) % 64 + 1);
            let (before, planes) = row[1..][..(lane + 1) * levels].split_at(lane * levels);
            let ones = |planes: &[u64], mask: u64| -> i64 {
                planes
                    .iter()
                    .map(|plane| i64::from((plane & mask).count_ones()))
                    .sum()
            };
            let mut gain = row[0] as i64 + ones(before, !0) + ones(planes, low_bits(bits));
            let planes = [planes[0], planes[1], planes.get(2).copied().unwrap_or(0)];
            gains.try_reserve(bits)?;
            for bit in (0..bits).rev() {
                if gain < needed {
                    return Ok(());
                }
                gains.push(gain);
                gain -= planes.iter().map(|plane| plane >> bit & 1).sum::<u64>() as i64;
            }
            column -= bits;
        }
        gains.try_extend((needed <= 0).then_some(0))
    }
}
