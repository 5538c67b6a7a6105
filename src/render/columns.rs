//! Laying an alignment out in columns: the reference, the hypothesis, and a mark under each error.

use std::borrow::Cow;
use std::iter::repeat_n;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::RenderOptions;
use super::escape::for_terminal;
use crate::{Alignment, Op, TokenEdit};

const LABELS: [&str; 3] = ["REF:", "HYP:", "    "];
/// The columns that a label takes, with the space after it.
const MARGIN: usize = LABELS[0].len() + 1;

/// An edit, with the normalised token of each side that has one.
///
/// Under `sclite`, an optional word that is left out is a hit with one token.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// What happened.
    pub op: Op,
    /// What was said.
    pub reference: Option<&'a str>,
    /// What was written.
    pub hypothesis: Option<&'a str>,
}

impl<'a> Step<'a> {
    /// An empty token is none.
    pub(super) fn new(op: Op, tokens: [&'a str; 2]) -> Self {
        let [reference, hypothesis] = tokens.map(|token| Some(token).filter(|it| !it.is_empty()));
        Self {
            op,
            reference,
            hypothesis,
        }
    }
}

impl<'a> From<&'a TokenEdit> for Step<'a> {
    fn from(edit: &'a TokenEdit) -> Self {
        Self::new(edit.op, [&edit.reference, &edit.hypothesis])
    }
}

/// The step of each edit in the alignment of two texts.
pub fn steps(alignment: &Alignment) -> impl Iterator<Item = Step<'_>> {
    alignment.edits.iter().map(|edit| {
        let reference = &alignment.reference[edit.reference_token.range()];
        Step::new(
            edit.op,
            [
                reference,
                &alignment.hypothesis[edit.hypothesis_token.range()],
            ],
        )
    })
}

/// Blocks of lines within the options' `width`, each followed by a blank line.
pub fn alignment<'a>(steps: impl Iterator<Item = Step<'a>>, options: &RenderOptions) -> String {
    let room = options.width.saturating_sub(MARGIN);
    let (mut block, mut text) = (Block::default(), String::new());
    for step in steps {
        let spaced = [step.reference, step.hypothesis].map(|token| token.map(with_spaces_shown));
        let texts = spaced.each_ref().map(|token| token.as_deref().map(visible));
        let mut rests = texts
            .each_ref()
            .map(|text| text.as_deref().unwrap_or_default());
        while rests != [""; 2] {
            let pair = rests.each_mut().map(|rest| take_cell(rest, room));
            let column = pair.iter().flatten().map(|cell| cell.width).max();
            let column = column.unwrap_or_default();
            if block.width > 0 && block.width + column > room {
                block.write(&mut text);
            }
            block.push(step.op, pair, column, options.colour);
        }
    }
    block.write(&mut text);
    text
}

/// Between columns, a space inside a token would look like two tokens.
fn with_spaces_shown(token: &str) -> Cow<'_, str> {
    match token.contains(' ') {
        true => token.replace(' ', "␣").into(),
        false => token.into(),
    }
}

/// A token or a phrase as it is shown: escaped, with no unseen space at an end, and with no mark
/// that leans on the column before it.
pub(super) fn visible(token: &str) -> Cow<'_, str> {
    if token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return token.into();
    }
    let text = match token.trim() == token {
        true => for_terminal(token).into_owned(),
        false => for_terminal(&with_spaces_shown(token)).into_owned(),
    };
    let first = &text[..text.ceil_char_boundary(1)];
    let base = if first.width() == 0 { "◌" } else { "" };
    format!("{base}{text}").into()
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    width: usize,
}

/// Takes all that is left of a visible token or, if that is wider than `room`, the graphemes that fit.
fn take_cell<'a>(rest: &mut &'a str, room: usize) -> Option<Cell<'a>> {
    let (mut end, mut width) = (0, 0);
    if rest.is_ascii() {
        end = rest.len().min(room.max(1));
        width = end;
    } else {
        // Measured by grapheme, because terminals do not join letters into narrower ligatures.
        for grapheme in rest.graphemes(true) {
            let more = grapheme.width();
            if width > 0 && width + more > room {
                break;
            }
            (end, width) = (end + grapheme.len(), width + more);
        }
    }
    let text;
    (text, *rest) = rest.split_at(end);
    (end > 0).then_some(Cell { text, width })
}

/// The three lines being filled. Each column is preceded by a space.
#[derive(Default)]
struct Block {
    lines: [String; 3],
    width: usize,
}

impl Block {
    fn push(
        &mut self,
        op: Op,
        [reference, hypothesis]: [Option<Cell<'_>>; 2],
        column: usize,
        is_coloured: bool,
    ) {
        // Yellow, red and green.
        let (mark, colour) = match op {
            Op::Hit => (" ", ""),
            Op::Substitution => ("S", "\x1b[33m"),
            Op::Deletion => ("D", "\x1b[31m"),
            Op::Insertion => ("I", "\x1b[32m"),
        };
        let gap = "*".repeat(
            if op == Op::Substitution || reference.and(hypothesis).is_some() {
                0
            } else {
                column
            },
        );
        let [reference, hypothesis] = [reference, hypothesis]
            .map(|cell| cell.map_or((&*gap, gap.len()), |cell| (cell.text, cell.width)));
        for (line, (text, width)) in self
            .lines
            .iter_mut()
            .zip([reference, hypothesis, (mark, 1)])
        {
            line.push(' ');
            match is_coloured && op != Op::Hit {
                true => line.extend([colour, text, "\x1b[0m"]),
                false => line.push_str(text),
            }
            line.extend(repeat_n(' ', column.saturating_sub(width)));
        }
        self.width += column + 1;
    }

    /// Leaves the block empty.
    fn write(&mut self, text: &mut String) {
        for (label, line) in LABELS.iter().zip(&mut self.lines) {
            if !(label.trim_end().is_empty() && line.trim_end().is_empty()) {
                text.extend([label, line.trim_end(), "\n"]);
            }
            line.clear();
        }
        self.width = 0;
        text.push('\n');
    }
}
