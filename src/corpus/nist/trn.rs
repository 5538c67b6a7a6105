//! trn: `words (id)` on each line.

use foldhash::HashSet;

use super::ids::Case;
use super::{COMMENTS, Text, quote};
use crate::Result;
use crate::corpus::matching::{Ids, Matches, NO_ROW};
use crate::memory::{collect, map};

/// One line.
#[derive(Clone, Copy, Debug)]
pub struct Utterance<'a> {
    /// Without its parentheses.
    pub id: &'a [u8],
    pub text: &'a [u8],
}

/// The utterances, in the file's order.
pub fn utterances(file: Text<'_>) -> impl Iterator<Item = Result<Utterance<'_>>> {
    file.lines(COMMENTS).map(move |line| {
        let utterance = line.strip_suffix(b")").and_then(|line| {
            let open = line.iter().rposition(|&byte| byte == b'(')?;
            Some(Utterance {
                id: &line[open + 1..],
                text: line[..open].trim_ascii_end(),
            })
        });
        let cause = "a trn line must end with its id in parentheses, as in \"some words (spk-1)\"";
        utterance.ok_or_else(|| file.field_error(line, cause))
    })
}

impl Ids for [Utterance<'_>] {
    fn count(&self) -> usize {
        self.len()
    }

    fn id(&self, row: usize) -> &[u8] {
        self[row].id
    }
}

/// Each line of the hypothesis, in its order, after its reference. Every id must be in both files.
///
/// As in sclite, a reference line that is repeated whole counts once. Ids are compared as they
/// stand: which letters have two cases depends on the encoding, so the caller folds them.
pub fn pairs<'a>(
    files: [Text<'a>; 2],
) -> Result<impl ExactSizeIterator<Item = [Utterance<'a>; 2]>> {
    let read = |file| map(utterances(file), |line| line);
    let (hypothesis, mut reference) = (read(files[1])?, read(files[0])?);
    let mut matches = Case::Counts.pair([&reference[..], &hypothesis])?;
    if let Matches::Repeated { side: 0, .. } = matches {
        let mut seen = HashSet::default();
        reference.retain(|line| seen.insert([line.id, line.text]));
        matches = Case::Counts.pair([&reference[..], &hypothesis])?;
    }
    let id = |side: usize, row: usize| [&reference, &hypothesis][side][row].id;
    let refuse = |side: usize, row, cause: String| {
        let id = id(side, row);
        Err(files[side].error(id, format!("the id {} {cause}", quote(id))))
    };
    let alone = |side: usize, row| refuse(side, row, format!("is not in {}", files[1 - side].name));
    match matches {
        Matches::InStep => {}
        Matches::Repeated { side, rows } => {
            let line = files[side].line_of(id(side, rows[0]));
            return refuse(side, rows[1], format!("is on line {line} too"));
        }
        Matches::Listed { answers, strays } => {
            if let Some(row) = answers.iter().position(|&answer| answer == NO_ROW) {
                return alone(0, row);
            }
            if let Some(&row) = strays.first() {
                return alone(1, row);
            }
            let mut ordered = collect(reference.iter().copied())?;
            for (&line, answer) in reference.iter().zip(answers) {
                ordered[answer as usize] = line;
            }
            reference = ordered;
        }
    }
    Ok(reference.into_iter().zip(hypothesis).map(Into::into))
}

/// What comes before the id's first `-` or, if it has none, its first `_`.
pub fn speaker(id: &[u8]) -> Option<&[u8]> {
    let before = |mark| id.iter().position(|&byte| byte == mark);
    before(b'-').or_else(|| before(b'_')).map(|end| &id[..end])
}
