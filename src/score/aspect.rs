//! Punctuation and case error rates: the whole texts are aligned, and only some tokens are counted.

use super::prepared::Prepared;
use super::scratch::Workspace;
use crate::error::utf8;
use crate::job::Watch;
use crate::memory::Grow;
use crate::text::{Cut, is_word_character};
use crate::{Context, Op, Result};

/// What is counted of an alignment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    /// The marks, which all match each other while the texts are aligned.
    Punctuation,
    /// The words that match once their case is folded.
    Case,
}

/// The one token that stands for every mark. No word can equal it.
const ANY_MARK: &str = ".";

fn is_mark(token: &[u8]) -> Result<bool> {
    Ok(!utf8(token)?.starts_with(is_word_character))
}

impl Context {
    /// Finds the path through the located lines, then keeps only the steps and places that count.
    pub(super) fn aspect_path(
        &self,
        aspect: Aspect,
        sides: &mut [Prepared; 2],
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<()> {
        let Workspace {
            stages,
            vocabulary,
            path,
            aligner,
            ..
        } = work;
        vocabulary.clear();
        for Prepared { line, ids, .. } in &mut *sides {
            let text = utf8(line.bytes())?;
            ids.clear();
            for token in Cut::Words.tokens(text).map(|token| &text[token]) {
                let key = match aspect {
                    Aspect::Case => self.normalizer.fold_case(token, stages)?,
                    Aspect::Punctuation if is_mark(token.as_bytes())? => ANY_MARK,
                    Aspect::Punctuation => token,
                };
                ids.try_push(vocabulary.id(key.as_bytes(), key.len())?)?;
            }
        }
        let ids = [&sides[0].ids[..], &sides[1].ids[..]];
        path.clear();
        match aspect {
            Aspect::Punctuation => aligner.nemo_path(self.level, ids, path, watch)?,
            Aspect::Case => aligner.path(self.level, self.tie, ids, path, watch)?,
        }
        narrow(aspect, sides, path)
    }
}

fn narrow(aspect: Aspect, [left, right]: &mut [Prepared; 2], path: &mut Vec<Op>) -> Result<()> {
    let (lines, places) = (
        [&left.line, &right.line],
        [&mut left.places, &mut right.places],
    );
    let (mut read, mut kept, mut length) = ([0; 2], [0; 2], 0);
    for at in 0..path.len() {
        let op = path[at];
        let mut counted = [None; 2];
        for side in (0..2).filter(|&side| op.takes()[side]) {
            read[side] += 1;
            let token = &lines[side].bytes()[places[side].token(read[side])];
            let counts = match aspect {
                Aspect::Punctuation => is_mark(token)?,
                Aspect::Case => op == Op::Hit,
            };
            if counts {
                kept[side] += 1;
                places[side].shift(read[side], kept[side]);
                counted[side] = Some(token);
            }
        }
        path[length] = match counted {
            [Some(reference), Some(hypothesis)] if reference == hypothesis => Op::Hit,
            [Some(_), Some(_)] => Op::Substitution,
            [Some(_), None] => Op::Deletion,
            [None, Some(_)] => Op::Insertion,
            [None, None] => continue,
        };
        length += 1;
    }
    path.truncate(length);
    places[0].truncate(kept[0]);
    places[1].truncate(kept[1]);
    Ok(())
}
