//! A pair's alignment, kept small until the summaries have been written.

use werscore::{Counts, Op};

use super::markup;

/// A move through the two texts of tokens.
#[derive(Clone, Copy)]
pub enum Step {
    /// Hits that are the same bytes on both sides: this many, with the space after each.
    Same(u32),
    /// This many bytes of one side are markup or branches not taken.
    Skip(u8, u32),
    /// Any other edit, and which sides give it a token.
    Edit(Op, [bool; 2]),
}

#[derive(Default)]
pub struct Path {
    pub steps: Box<[Step]>,
    /// Hits, substitutions, deletions and insertions.
    pub scores: [u32; 4],
}

/// An edit, or a run of hits, with its words. A side that has none is empty.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub op: Op,
    pub words: [&'a [u8]; 2],
}

impl Path {
    pub fn counts(&self) -> Counts {
        let [hits, substitutions, deletions, insertions] = self.scores.map(u64::from);
        Counts {
            hits,
            substitutions,
            deletions,
            insertions,
            utterances: 1,
            wrong_utterances: u64::from(substitutions + deletions + insertions > 0),
        }
    }

    /// The columns of the pair of `texts` that this is the path of.
    pub fn columns<'a>(&'a self, texts: [&'a [u8]; 2]) -> impl Iterator<Item = Column<'a>> {
        let mut starts = [0; 2];
        self.steps.iter().filter_map(move |&step| match step {
            Step::Same(bytes) => {
                let run = &texts[0][starts[0]..][..bytes as usize - 1];
                starts = starts.map(|start| start + bytes as usize);
                Some(Column {
                    op: Op::Hit,
                    words: [run; 2],
                })
            }
            Step::Skip(side, bytes) => {
                starts[usize::from(side)] += bytes as usize;
                None
            }
            Step::Edit(op, takes) => {
                let mut words = [&[][..]; 2];
                for side in (0..2).filter(|&side| takes[side]) {
                    let rest = &texts[side][starts[side]..];
                    let length = rest.iter().take_while(|&&byte| byte != b' ').count();
                    starts[side] += length + 1;
                    words[side] = markup::word(&rest[..length]);
                }
                Some(Column { op, words })
            }
        })
    }
}
