//! Finds the words in a row that spell one word of the other side.

use std::ops::Range;

use super::Choices;
use super::compound_prefilter::Outline;
use super::token_texts::TokenTexts;
use crate::Result;
use crate::align::graph::{Graph, Kind};
use crate::memory::Grow;
use crate::score::prepared::Prepared;
use crate::text::Vocabulary;

#[derive(Default)]
pub(in crate::score) struct CompoundFinder {
    pub(super) outlines: [Outline; 2],
    has_id: Vec<bool>,
}

impl CompoundFinder {
    /// Adds to each graph its compounds.
    pub(super) fn add_compounds(
        &mut self,
        [left, right]: &mut [Prepared; 2],
        vocabulary: &mut Vocabulary,
        choices: &Choices,
    ) -> Result<()> {
        let Self { outlines, has_id } = self;
        let sides = [&left.graph.spellings.texts, &right.graph.spellings.texts];
        let graphs = [&mut left.graph.nodes, &mut right.graph.nodes];
        for ((outline, words), graph) in outlines.iter_mut().zip(sides).zip(&graphs) {
            let nodes = 1..graph.nodes.len();
            let is_ascii = words.joined(nodes.clone()).is_ascii();
            let mut outliner = outline.begin(nodes.len())?;
            nodes.for_each(|node| outliner.push(words.token(node), 0, is_ascii));
        }
        for side in 0..2 {
            let others = &graphs[1 - side];
            has_id.clear();
            has_id.grow_to(vocabulary.len(), false)?;
            for node in (1..others.nodes.len()).filter(|&node| is_whole_word(others, node)) {
                has_id[others.ids[node] as usize] = true;
            }
            let (graph, words) = (&mut *graphs[side], sides[side]);
            outlines[side].sift(&outlines[1 - side], |run| {
                let nodes = run.start + 1..run.end + 1;
                let word = words.joined(nodes.clone());
                let id = vocabulary.id(word, word.len())?;
                if has_id.get(id as usize) == Some(&true)
                    && are_in_a_row(graph, nodes.clone())
                    && (choices.joins_numbers || !has_two_numbers(words, nodes))
                {
                    graph.add_compound(run.end, run.len(), id)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

fn is_whole_word(graph: &Graph, node: usize) -> bool {
    let node = &graph.nodes[node];
    matches!(node.kind, Kind::Word | Kind::Optional) && !node.fragment
}

fn are_in_a_row(graph: &Graph, nodes: Range<usize>) -> bool {
    let follows = |node: usize| node == nodes.start || graph.nodes[node].from as usize + 1 == node;
    (nodes.clone()).all(|node| is_whole_word(graph, node) && follows(node))
}

/// To join such words would hide an error: `1 2` is not `12`, nor `2. 5` `2.5`.
fn has_two_numbers(words: &TokenTexts, nodes: Range<usize>) -> bool {
    let has_digit = |&node: &usize| {
        let mut chunks = words.token(node).utf8_chunks();
        chunks.any(|chunk| chunk.valid().chars().any(char::is_numeric))
    };
    nodes.filter(has_digit).count() >= 2
}
