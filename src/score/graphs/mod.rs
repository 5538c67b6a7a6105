//! Pairs with more than one right answer. Markup, marks and compounds all make a side a graph of
//! tokens; several whole references need none.

mod builder;
mod choices;
mod chosen_path;
mod compound_prefilter;
mod compounds;
mod for_readings;
mod markup;
mod normalize_marked;
mod passages;
mod preparing;
mod references;
mod token_texts;

pub use self::builder::MAX_NESTING;
pub(super) use self::builder::TokenGraph;
pub(super) use self::choices::Choices;
pub(super) use self::compounds::CompoundFinder;
use self::markup::fragment_matches;
pub(crate) use self::passages::Passage;
use super::detail::Detail;
use super::prepared::Prepared;
use super::scratch::{Scratch, Workspace};
use crate::align::TieBreak;
use crate::align::graph::PathErrors;
use crate::job::Watch;
use crate::{Census, Context, Counts, Error, ErrorKind, Mark, Pair, Result, Side};

impl From<PathErrors> for Counts {
    #[inline]
    fn from(path: PathErrors) -> Self {
        Self::of_pair(path.reference_length, path.errors)
    }
}

impl Context {
    /// Whether `pair` may have more than one right answer.
    #[inline(always)]
    pub(super) fn may_have_choices(&self, pair: Pair) -> bool {
        cfg!(feature = "lattices")
            && (self.choices.are_read || matches!(pair, Pair::Marked(..)))
            && self.choices.apply_to(pair)
    }

    /// The counts of such a pair.
    #[inline(never)]
    pub(super) fn count_choices(
        &self,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        if let Some(references) = self.plain_references(pair)? {
            return Ok(self
                .best_reference(&references, scratch, census, watch)?
                .counts);
        }
        let Scratch { sides, work } = scratch;
        self.prepare_graphs(pair, Detail::Counts, sides, work, census)?;
        self.count_graphs(sides, work, watch)
    }

    /// The counts of two sides' lines, with compounds if the config has them.
    fn count_unmarked(
        &self,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<Counts> {
        if !self.choices.compounds {
            return self.count_lines(sides, work, watch);
        }
        // Most short pairs have no compound, and their plain counts take a tenth of the time.
        if sides
            .iter()
            .all(|side| side.line.words() <= compound_prefilter::MOST_TO_SEARCH)
        {
            let plain = self.count_lines(sides, work, &mut watch.aside())?;
            // A compound can tie with sclite's path while it has more errors.
            let most = plain.errors() as usize * if self.tie == TieBreak::Sclite { 2 } else { 1 };
            let lines = [&sides[0].line, &sides[1].line];
            if !compound_prefilter::may_matter(&mut work.compounds.outlines, lines, most)? {
                return Ok(plain);
            }
        }
        work.vocabulary.clear();
        for (prepared, side) in sides.iter_mut().zip(Side::BOTH) {
            self.chain_line(side, prepared, &mut work.vocabulary)?;
        }
        work.compounds
            .add_compounds(sides, &mut work.vocabulary, &self.choices)?;
        self.count_graphs(sides, work, watch)
    }

    /// Leaves the path through such a pair in the workspace, and in its sides only the tokens chosen.
    pub(super) fn find_chosen_path(
        &self,
        mut pair: Pair,
        detail: Detail,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<()> {
        let (mut offset, mut census, counted) = (0, census, &mut Census::default());
        if let Some(references) = self
            .plain_references(pair)?
            .filter(|all| all.ranges.len() > 1)
        {
            let best = self.best_reference(&references, scratch, census, &mut watch.aside())?;
            (offset, census) = (best.range.start as u32, counted);
            pair = Pair::Text(&references.text[best.range], references.hypothesis);
        }
        if self.may_have_choices(pair) {
            let Scratch { sides, work } = &mut *scratch;
            self.prepare_graphs(pair, detail, sides, work, census)?;
            self.trace_graphs(pair.texts().is_some(), sides, work, watch)?;
        } else {
            self.find_plain_path(pair, detail.max(Detail::Tokens), scratch, census, watch)?;
        }
        for span in scratch.sides[0]
            .places
            .original
            .iter_mut()
            .filter(|_| offset > 0)
        {
            (span.start, span.end) = (span.start + offset, span.end + offset);
        }
        Ok(())
    }

    /// Refuses `marks` that cannot be scored. Such a config with choices of its own has been refused already.
    fn check_marks(&self, marks: &[Mark]) -> Result<()> {
        if !marks.is_empty() && (self.tie == TieBreak::Kaldi || self.aspect.is_some()) {
            let cause = "the text has a choice of words, which the convention kaldi and the units \
                         punctuation and case cannot score";
            return Err(Error::new(ErrorKind::InvalidConfig, cause));
        }
        Ok(())
    }

    fn prepare_graphs(
        &self,
        pair: Pair,
        detail: Detail,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        census: &mut Census,
    ) -> Result<()> {
        if let Pair::Marked(_, _, marks) = pair {
            self.check_marks(marks)?;
        }
        work.vocabulary.clear();
        for ((input, side), prepared) in pair.inputs().into_iter().zip(Side::BOTH).zip(&mut *sides)
        {
            self.prepare_graph(input, side, detail, prepared, work, census)?;
        }
        if self.choices.compounds {
            work.compounds
                .add_compounds(sides, &mut work.vocabulary, &self.choices)?;
        }
        Ok(())
    }

    fn count_graphs(
        &self,
        [a, b]: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let (a, b) = (&mut a.graph, &mut b.graph);
        let matches =
            |i, j| fragment_matches(a.spellings.texts.token(i), b.spellings.texts.token(j));
        let fragments = self.choices.syntax.fragments.then_some(&matches as _);
        (work.aligner)
            .count_graphs(
                self.level,
                self.tie,
                [&mut a.nodes, &mut b.nodes],
                fragments,
                watch,
            )
            .map(Counts::from)
    }

    fn trace_graphs(
        &self,
        is_text: bool,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<()> {
        let [Prepared { graph: a, .. }, Prepared { graph: b, .. }] = &mut *sides;
        let matches =
            |i, j| fragment_matches(a.spellings.texts.token(i), b.spellings.texts.token(j));
        let fragments = self.choices.syntax.fragments.then_some(&matches as _);
        let Workspace {
            aligner,
            path,
            text,
            ..
        } = work;
        let steps = aligner.align_graphs(
            self.level,
            self.tie,
            [&mut a.nodes, &mut b.nodes],
            fragments,
            watch,
        )?;
        chosen_path::take(steps, sides, path, is_text.then_some(text))
    }
}
