//! The alignment of two speakers, token by token.

use super::TokenEdit;
use super::grouping::Turn;
use super::speech::SpeechReader;
use crate::error::utf8;
use crate::job::Watch;
use crate::memory::{collect, map, own};
use crate::{Op, Result};

/// A side that has no speaker has no `turns`.
pub(super) fn align(
    mut reader: SpeechReader,
    turns: [&[Turn]; 2],
    watch: &mut Watch,
) -> Result<Vec<TokenEdit>> {
    let [said, heard] = reader.read_couple(turns, watch)?;
    let (context, work) = (reader.context, &mut reader.scratch.work);
    let steps = match (said.branches, heard.branches) {
        (Some(said), Some(heard)) => {
            context.align_passages([said.graph, heard.graph], &mut work.aligner, watch)?
        }
        _ => {
            let (ids, times) = ([&said.ids[..], &heard.ids], [&said.times[..], &heard.times]);
            let times = reader.collar.map(|_| times);
            let path = context.path_of_ids(ids, times, &mut work.aligner, watch)?;
            let mut ids = ids.map(|ids| ids.iter().copied());
            let mut take = |op: Op, side: usize| op.takes()[side].then(|| ids[side].next())?;
            collect(path.into_iter().map(|op| (op, [take(op, 0), take(op, 1)])))?
        }
    };
    let spell = |id: Option<u32>| own(utf8(id.map_or(b"", |id| work.vocabulary.spelling(id)))?);
    map(steps, |(op, [said, heard])| {
        Ok(TokenEdit {
            op,
            reference: spell(said)?,
            hypothesis: spell(heard)?,
        })
    })
}
