//! Rewrites a path through two graphs as a plain path through the tokens that it chose.
//!
//! Whatever reads an alignment then needs to know nothing of markup. A skipped optional word meets an
//! empty token, the reference words of a compound each meet their part of the word, and the
//! hypothesis words of one count as a single token.

use std::ops::Range;

use super::builder::Spellings;
use crate::align::graph::Step;
use crate::memory::Grow;
use crate::score::places::Places;
use crate::score::prepared::Prepared;
use crate::simd::portable;
use crate::{Op, Result, Span};

/// Fills the `path`, and the places and lines of the `sides`, from the engine's `steps`. Only text has
/// lines, and it brings the memory to write them in.
pub(super) fn take(
    steps: &[Step],
    sides: &mut [Prepared; 2],
    path: &mut Vec<Op>,
    mut text: Option<&mut Vec<u8>>,
) -> Result<()> {
    path.clear();
    for step in steps {
        path.try_extend(std::iter::repeat_n(step.op, step.nodes(0).len().max(1)))?;
    }
    let [left, right] = sides;
    let reference = &left.graph.spellings;
    let outputs = [
        (reference, &mut left.places, &mut left.line),
        (&right.graph.spellings, &mut right.places, &mut right.line),
    ];
    for (side, (spellings, places, line)) in outputs.into_iter().enumerate() {
        Writer {
            spellings,
            reference,
            text: text.as_deref_mut(),
            places,
        }
        .write(steps, side)?;
        if let Some(text) = &text {
            line.load::<_, false>(portable(), text)?;
        }
    }
    Ok(())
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
                        self.reference.texts.token(word).len() as u32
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
            text.try_extend(self.spellings.texts.token(node).iter().copied())?;
        }
        Ok((original, Span::of(start.unwrap_or(0)..text.len())))
    }
}
