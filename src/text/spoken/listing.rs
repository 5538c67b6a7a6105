//! Lists a text's readings, for people to read and for lists of keywords.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flags::Flags;
use super::graph::{FormKind, ReadingGraph};
use super::{Readings, Spoken, append_word};
use crate::Result;
use crate::memory::{Grow, own};
use crate::text::{Normalizer, Stages};

/// A phone number can be grouped in thousands of ways.
pub const MAX_LISTED_READINGS: usize = 500;
/// Forms are looked for in so many words at a time.
const WORDS_AT_ONCE: usize = 64;

impl Normalizer {
    /// The parts of `text` in order, each with its readings, the commonest first.
    pub(crate) fn list_readings(
        &self,
        spoken: &Spoken,
        text: &str,
        stages: &mut Stages,
    ) -> Result<Vec<Vec<String>>> {
        let Readings {
            finder,
            alone: transcript,
            ..
        } = &mut Readings::default();
        self.transcribe(spoken, text, transcript, finder, stages)?;
        let (mut parts, mut graph, mut at) = (Vec::new(), ReadingGraph::default(), 0);
        while at < transcript.len() {
            let step = |at: usize| at + (transcript.readings[at].words as usize).max(1);
            let mut end = step(at);
            // A part grows until no form reaches past its end.
            let mut seen = at;
            while seen < end && end < at + WORDS_AT_ONCE {
                if transcript.flags[seen].any(Flags::HAS_READINGS) {
                    let reach = spoken.longest_form(transcript, seen, finder)?;
                    while end < reach {
                        end = step(end);
                    }
                }
                seen += 1;
            }
            spoken.all_readings(transcript, at..end, &[], finder, &mut graph)?;
            parts.try_push(paths(&graph)?)?;
            at = end;
        }
        Ok(parts)
    }
}

/// The distinct texts along the paths of `graph`, by rising rank.
fn paths(graph: &ReadingGraph) -> Result<Vec<String>> {
    const NO_ROUTE: u32 = u32::MAX / 2;
    let end = graph.nodes as usize - 1;
    let (mut arcs_from, mut least) = (Vec::new(), Vec::new());
    arcs_from.grow_to(end + 1, Vec::new())?;
    least.grow_to(end + 1, NO_ROUTE)?;
    least[end] = 0;
    for arc in graph.arcs.iter().rev() {
        if graph.forms[arc.form as usize].kind != FormKind::Unread
            && least[arc.to as usize] < NO_ROUTE
        {
            arcs_from[arc.from as usize].push(arc);
            least[arc.from as usize] =
                least[arc.from as usize].min(least[arc.to as usize] + arc.rank);
        }
    }
    // The least rank that a path can come to, then the furthest first, so that each is finished.
    let mut open = BinaryHeap::from([(Reverse(least[0]), 0, String::new(), false)]);
    let (mut texts, mut finished) = (Vec::new(), 0);
    while let Some((Reverse(rank), node, text, space)) = open.pop() {
        if node == end {
            finished += 1;
            if !texts.contains(&text) {
                texts.try_push(text)?;
            }
            // Many paths may say the same.
            if texts.len() == MAX_LISTED_READINGS || finished == 20 * MAX_LISTED_READINGS {
                break;
            }
            continue;
        }
        open.try_reserve(arcs_from[node].len())?;
        for arc in &arcs_from[node] {
            let (mut text, mut space) = (own(&text)?, space | arc.space_before);
            if !arc.text.range().is_empty() {
                text.try_reserve(arc.text.range().len() + 1)?;
                append_word(&mut text, 0, std::mem::take(&mut space), graph.text_of(arc));
            }
            let to = arc.to as usize;
            open.push((
                Reverse(rank - least[node] + arc.rank + least[to]),
                to,
                text,
                space | arc.space_after,
            ));
        }
    }
    Ok(texts)
}
