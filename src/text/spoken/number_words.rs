//! Which words are numbers, learnt by spelling some.

use super::Spoken;
use super::grammar::{CARDINAL, ORDINAL};
use super::graph::ReadingGraph;
use super::patterns::Matcher;
use super::speller::Speller;

/// A word is a number if it is made of pieces of numerals, and ends as one does.
pub(crate) struct NumberWords {
    pieces: Vec<(String, Roles)>,
}

#[derive(Clone, Copy, Default)]
struct Roles {
    begins_word: bool,
    ends_number: bool,
}

impl Spoken {
    pub(crate) fn number_words(&self) -> NumberWords {
        let round = (2..=12).flat_map(|power| (1..10).map(move |digit| digit * 10_u64.pow(power)));
        let (matcher, mut graph) = (Matcher::default(), ReadingGraph::default());
        let mut pieces: Vec<(String, Roles)> = Vec::new();
        for number in (0..=121).chain(round) {
            for set in [CARDINAL, ORDINAL] {
                graph.clear();
                let start = graph.add_node();
                graph.start_at(start, 0, true);
                if !Speller::new(&self.grammar, &matcher, &mut graph).say_number(number, set) {
                    continue;
                }
                // By node: whether only silence lies between it and a space before, or the end.
                let end = graph.node() as usize;
                let (mut after_space, mut at_end) = (vec![false; end + 1], vec![false; end + 1]);
                at_end[end] = true;
                for arc in graph
                    .arcs
                    .iter()
                    .rev()
                    .filter(|arc| arc.text.range().is_empty())
                {
                    at_end[arc.from as usize] |= at_end[arc.to as usize];
                }
                for arc in &graph.arcs {
                    let (text, begins_word) = (
                        graph.text_of(arc),
                        arc.space_before || after_space[arc.from as usize],
                    );
                    after_space[arc.to as usize] |=
                        arc.space_after || text.is_empty() && begins_word;
                    if text.is_empty() {
                        continue;
                    }
                    let known = pieces
                        .iter()
                        .position(|(piece, _)| piece == text)
                        .unwrap_or_else(|| {
                            pieces.push((text.to_owned(), Roles::default()));
                            pieces.len() - 1
                        });
                    pieces[known].1.begins_word |= begins_word;
                    pieces[known].1.ends_number |= at_end[arc.to as usize];
                }
            }
        }
        NumberWords { pieces }
    }
}

impl NumberWords {
    pub(crate) fn contains(&self, word: &str) -> bool {
        /// German's `siebenhundertsiebenundsiebzigtausend…` is among the longest.
        const MAX_BYTES: usize = 400;
        if word.len() > MAX_BYTES {
            return false;
        }
        // Whether pieces spell the word up to each byte.
        let mut is_spelled = vec![false; word.len() + 1];
        is_spelled[0] = true;
        for at in 0..word.len() {
            for (piece, roles) in self.pieces.iter().filter(|_| word.is_char_boundary(at)) {
                let end = at + piece.len();
                if is_spelled[at] && word[at..].starts_with(piece) && (at > 0 || roles.begins_word)
                {
                    is_spelled[end] |= end < word.len() || roles.ends_number;
                }
            }
        }
        !word.is_empty() && is_spelled[word.len()]
    }
}
