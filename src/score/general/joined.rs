//! Several texts in a row as one lattice, such as all that one speaker said.

use super::builder::{Builder, Spellings};
use super::markup::Part;
use crate::align::graph::Graph;
use crate::job::Watch;
use crate::score::Scratch;
use crate::{Census, Context, Counts, Result, Side};

/// One of the texts to join.
pub(crate) struct Passage<'a> {
    pub text: &'a str,
    /// The item that an error in it names.
    pub item: usize,
}

impl Context {
    /// Whether `text` has any markup that the config reads, sound or broken.
    pub(crate) fn has_markup(&self, text: &str) -> bool {
        let Some(general) = self.general.as_ref().filter(|_| cfg!(feature = "lattices")) else {
            return false;
        };
        let mut found = false;
        let read = general.syntax.read_text(text, false, &mut |part| {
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
        let general = self.general.as_ref().expect("markup was found");
        let (mut lattice, mut spellings) = (Graph::default(), Spellings::default());
        let parts = (&mut lattice, &mut spellings);
        let mut builder = Builder::new(parts, self.counts_spaces(), general.syntax.sclite)?;
        for Passage { text, item } in passages {
            watch.check()?;
            let text = text.as_bytes();
            self.add_text(&general.syntax, text, side, &mut builder, scratch, census)
                .and_then(|()| builder.check_closed())
                .map_err(|error| error.on(side).in_item(item))?;
        }
        builder.finish()?;
        Ok(lattice)
    }

    /// The counts of the best path through a reference and a hypothesis that have no fragments.
    pub(crate) fn count_lattices(
        &self,
        sides: [&Graph; 2],
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let mut sides = sides.map(Graph::clone);
        let aligner = &mut scratch.aligner;
        aligner.count_graphs(self.level, self.tie, sides.each_mut(), None, watch)
    }
}
