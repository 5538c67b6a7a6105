//! Several texts in a row as one graph, such as all that one speaker said.

use super::markup::Part;
use crate::align::Aligner;
use crate::align::graph::Graph;
use crate::job::Watch;
use crate::memory::collect;
use crate::score::{Detail, Scratch};
use crate::{Census, Context, Counts, Mark, Op, Result, Side};

/// One of the texts to join.
pub(crate) struct Passage<'a> {
    pub text: &'a str,
    pub marks: &'a [Mark],
    /// The item that an error in it names.
    pub item: usize,
}

impl Context {
    /// Whether `text` has any markup that the config reads, sound or broken.
    pub(crate) fn has_markup(&self, text: &str) -> bool {
        if !(cfg!(feature = "lattices") && self.choices.are_read) {
            return false;
        }
        let mut found = false;
        let read = self
            .choices
            .syntax
            .read_text(text, Side::Hypothesis, &mut |part| {
                found |= !matches!(part, Part::Words(_));
                Ok(())
            });
        found || read.is_err()
    }

    /// Reads each passage by itself, so markup cannot reach from one into the next. The tokens'
    /// numbers hold until the scratch's vocabulary is cleared.
    pub(crate) fn join_passages<'a>(
        &self,
        passages: impl Iterator<Item = Passage<'a>>,
        side: Side,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &Watch,
    ) -> Result<Graph> {
        let Scratch {
            sides: [prepared, _],
            work,
        } = scratch;
        let mut draft = self.begin_graph(side, Detail::Counts, prepared)?;
        for Passage { text, marks, item } in passages {
            watch.check()?;
            self.check_marks(marks)
                .and_then(|()| self.add_text(text.as_bytes(), marks, &mut draft, work, census))
                .and_then(|()| draft.builder.check_closed())
                .map_err(|error| error.on(side).in_item(item))?;
        }
        draft.builder.finish()?;
        Ok(std::mem::take(&mut prepared.graph.nodes))
    }

    /// The counts of the best path through a reference and a hypothesis that have no fragments.
    pub(crate) fn count_passages(
        &self,
        sides: [&Graph; 2],
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let mut sides = sides.map(Graph::clone);
        let aligner = &mut scratch.work.aligner;
        aligner
            .count_graphs(self.level, self.tie, sides.each_mut(), None, watch)
            .map(Counts::from)
    }

    /// The steps of that path, each with the number of either side's token.
    pub(crate) fn align_passages(
        &self,
        mut sides: [Graph; 2],
        aligner: &mut Aligner,
        watch: &mut Watch,
    ) -> Result<Vec<(Op, [Option<u32>; 2])>> {
        let steps = aligner.align_graphs(self.level, self.tie, sides.each_mut(), None, watch)?;
        collect(steps.iter().map(|step| {
            let id = |side: usize| step.nodes(side).next().map(|node| sides[side].ids[node]);
            (step.op, [id(0), id(1)])
        }))
    }
}
