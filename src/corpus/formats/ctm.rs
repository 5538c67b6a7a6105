//! NIST's ctm: one timed word on each line. A block of alternatives becomes one row.

use super::most_lines;
use crate::Result;
use crate::corpus::file::TextFile;
use crate::corpus::format::Format;
use crate::corpus::marks::MarkedText;
use crate::corpus::nist::ctm::{self, Block, Word};
use crate::corpus::nist::decoded::{Decoded, has_fraction, line_start};
use crate::corpus::options::ReadOptions;
use crate::corpus::table::{Shape, Table};

pub(super) fn is_signed(file: &TextFile) -> bool {
    most_lines(file, |line| {
        let is_marker = |field: &str| field.starts_with("<ALT");
        line.split_whitespace().nth(4).is_some_and(is_marker)
            || has_fraction(line, 2..4) && ctm::words(line_start(line)).is_ok()
    })
}

pub(super) fn read(file: &TextFile, _: &ReadOptions) -> Result<Table> {
    let mut text = Decoded::new(file);
    let mut table = Table::with_header(file, Format::Ctm).shaped(Shape::Words, &[])?;
    // A block with no word stays behind the row before it.
    let mut latest: Option<Word> = None;
    let mut choice = MarkedText::default();
    ctm::each_block(text.bytes(), |block| {
        let first = &block.rows[0];
        latest = block.latest().copied().or(latest);
        let Word {
            start,
            duration,
            speaker,
            ..
        } = latest.unwrap_or(*first);
        let speaker = speaker.map(|speaker| text.str(speaker));
        if speaker.is_some() && table.columns.len() == Table::FIRST_FIELD {
            table.add_column("speaker")?;
        }
        choice.clear();
        let words = match block.word() {
            Some(word) => text.untag(text.str(word.text)),
            None => {
                add_choice(block, &mut text, &mut choice)?;
                choice.text.as_str().into()
            }
        };
        table.begin_recording(text.str(first.file), text.str(first.channel))?;
        let origin = text.origin(first.file);
        table.add_segment(origin, Some([start, duration]), &words, speaker.as_slice())?;
        table.mark_text(&choice.marks)
    })?;
    Ok(text.finish(table))
}

/// Adds the alternatives of `block` to `choice`.
fn add_choice(block: Block, text: &mut Decoded, choice: &mut MarkedText) -> Result<()> {
    for (index, branch) in block.branches().enumerate() {
        choice.begin_branch(index)?;
        for word in branch {
            match &*text.untag(&String::from_utf8_lossy(word.text)) {
                "@" => choice.push_null()?,
                word => choice.push(word, &[])?,
            }
        }
    }
    choice.close_choice()
}
