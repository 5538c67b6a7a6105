//! Rewrites a path through two lattices as a plain path through the tokens that it chose.
//!
//! Whatever reads an alignment then needs to know nothing of markup. A skipped optional word meets an
//! empty token, the reference words of a compound each meet their part of the word, and the
//! hypothesis words of one count as a single token.

use std::ops::Range;

use super::builder::Spellings;
use crate::align::graph::Step;
use crate::memory::Grow;
use crate::score::alignment::Places;
use crate::score::scratch::Scratch;
use crate::simd::portable;
use crate::{Result, Span};

impl Scratch {
    /// Fills the lines, places and path from the engine's steps. Only text has lines.
    pub(super) fn take_chosen_path(&mut self, is_text: bool) -> Result<()> {
        let steps = &self.general.steps;
        self.path.clear();
        for step in steps {
            self.path
                .try_extend(std::iter::repeat_n(step.op, step.nodes(0).len().max(1)))?;
        }
        for side in 0..2 {
            let mut writer = Writer {
                spellings: &self.general.spellings[side],
                reference: &self.general.spellings[0],
                text: is_text.then_some(&mut self.general.text),
                places: &mut self.places[side],
            };
            writer.write(steps, side)?;
            if is_text {
                self.lines[side].load::<_, false>(portable(), &self.general.text)?;
            }
        }
        Ok(())
    }
}

struct Writer<'a> {
    spellings: &'a Spellings,
    reference: &'a Spellings,
    text: Option<&'a mut Vec<u8>>,
    places: &'a mut Places,
}

impl Writer<'_> {
    fn write(&mut self, steps: &[Step], side: usize) -> Result<()> {
        self.places.clear();
        self.text.iter_mut().for_each(|text| text.clear());
        for step in steps.iter().filter(|step| step.op.takes()[side]) {
            let nodes = step.nodes(side);
            if nodes.is_empty() {
                self.places.push_empty()?;
            } else if side == 0 {
                for node in nodes {
                    let (original, token) = self.append(node..node + 1)?;
                    self.places.push(original, token)?;
                }
            } else {
                let (original, mut token) = self.append(nodes)?;
                let words = step.nodes(0);
                for word in words.start..words.end.saturating_sub(1) {
                    let length = if self.text.is_some() {
                        self.reference.words.token(word).len() as u32
                    } else {
                        0
                    };
                    let end = token.start + length;
                    self.places.push(original, Span { end, ..token })?;
                    token.start = end;
                }
                self.places.push(original, token)?;
            }
        }
        Ok(())
    }

    /// Adds the tokens of `nodes` to the text. Gives their place in the input, and there.
    fn append(&mut self, nodes: Range<usize>) -> Result<(Span, Span)> {
        let spelled = &self.spellings.nodes[nodes.clone()];
        let original = Span {
            start: spelled[0].original.start,
            end: spelled[spelled.len() - 1].original.end,
        };
        let Some(text) = &mut self.text else {
            return Ok((original, Span::default()));
        };
        let mut start = None;
        for node in nodes {
            if self.spellings.nodes[node].starts_word && !text.is_empty() {
                text.try_push(b' ')?;
            }
            start.get_or_insert(text.len());
            text.try_extend(self.spellings.words.token(node).iter().copied())?;
        }
        Ok((original, Span::of(start.unwrap_or(0)..text.len())))
    }
}
