//! NIST's trn: the words, then the id in parentheses.

use foldhash::HashSet;

use super::{first_lines, most_lines};
use crate::Result;
use crate::corpus::bare_text::is_id;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::nist::decoded::Decoded;
use crate::corpus::nist::{Text, trn};
use crate::corpus::options::ReadOptions;
use crate::corpus::table::Table;

pub(super) fn is_signed(file: &TextFile) -> bool {
    // Ids that are plain words count only if they end every line and never repeat.
    let ids: HashSet<_> = first_lines(file).filter_map(id).collect();
    let ends_with_id = |line: &str| {
        id(line).is_some_and(|id| id.iter().any(|&byte| byte.is_ascii_digit() || byte == b'_'))
    };
    let starts_with_id = |line: &str| line.split_whitespace().next().is_some_and(is_id);
    (most_lines(file, ends_with_id) || ids.len() > 2 && ids.len() == first_lines(file).count())
        && !most_lines(file, starts_with_id)
}

fn id(line: &str) -> Option<&[u8]> {
    // Explaining why a line is not trn reads all of it.
    line.strip_suffix(')')?;
    let (name, bytes) = ("", line.as_bytes());
    Some(trn::utterances(Text { name, bytes }).next()?.ok()?.id)
}

/// The speaker is the start of the id, as under `sclite -i rm`, if that tells any two apart.
pub(super) fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut text = Decoded::new(file);
    let mut table = Table::of_texts(file, Format::Trn, &["speaker"])?;
    let (mut first, mut all_named, mut several) = (None, true, false);
    for utterance in trn::utterances(text.bytes()) {
        let trn::Utterance { id, text: words } = utterance?;
        if text.str(id).trim().is_empty() {
            return Err(text.bytes().error(id, "the id in parentheses is empty"));
        }
        let speaker = trn::speaker(id);
        all_named &= speaker.is_some();
        several |= *first.get_or_insert(speaker) != speaker;
        let (words, speaker) = (text.untag(text.str(words)), speaker.unwrap_or(id));
        table.add_text(text.origin(id), text.str(id), &words, &[text.str(speaker)])?;
    }
    if !(all_named && several) {
        table.columns.truncate(Table::FIRST_FIELD);
    }
    Ok(text.finish(table))
}
