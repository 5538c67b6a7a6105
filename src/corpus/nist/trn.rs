//! trn: `words (id)` on each line.

use super::Text;
use crate::Result;

/// One line.
#[derive(Clone, Copy, Debug)]
pub struct Utterance<'a> {
    /// Without its parentheses.
    pub id: &'a [u8],
    pub text: &'a [u8],
}

/// The utterances, in the file's order.
pub fn utterances(file: Text<'_>) -> impl Iterator<Item = Result<Utterance<'_>>> {
    file.lines(&[b";;", b"**"]).map(move |line| {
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

/// What comes before the id's first `-` or, if it has none, its first `_`.
pub fn speaker(id: &[u8]) -> Option<&[u8]> {
    let before = |mark| id.iter().position(|&byte| byte == mark);
    before(b'-').or_else(|| before(b'_')).map(|end| &id[..end])
}
