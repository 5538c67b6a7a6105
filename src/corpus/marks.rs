//! Choices that a file's own structure gives, such as a ctm block. They are shown as `{ a / b }`, and
//! scored by marks on those characters, so no word can be taken for markup.

use std::ops::Range;

use super::spans::Spans;
use crate::memory::Grow;
use crate::{Mark, MarkKind, Result, Side};

/// The marks of each row of texts. Rows with none take no memory, unless a later row has some.
#[derive(Debug, Default)]
pub(super) struct RowMarks {
    rows: Spans,
    marks: Vec<Mark>,
}

impl RowMarks {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    #[inline]
    pub fn get(&self, row: usize) -> &[Mark] {
        self.rows.get(row).map_or(&[], |range| &self.marks[range])
    }

    #[inline]
    pub fn set(&mut self, row: usize, marks: &[Mark]) -> Result<()> {
        if marks.is_empty() {
            return Ok(());
        }
        crate::features::lattices()?;
        let start = self.marks.len();
        self.marks.try_extend(marks.iter().copied())?;
        self.rows.set(row, Some(start..self.marks.len()))
    }
}

/// A text while it is put together. Its marks are the reference's until [`on_side`] says otherwise.
#[derive(Default)]
pub(super) struct MarkedText {
    pub text: String,
    pub marks: Vec<Mark>,
}

impl MarkedText {
    pub fn clear(&mut self) {
        self.text.clear();
        self.marks.clear();
    }

    /// Adds `words` and their `marks`, after a space if both texts have words.
    #[inline]
    pub fn push(&mut self, words: &str, marks: &[Mark]) -> Result<()> {
        self.text.try_reserve(words.len() + 1)?;
        if !self.text.is_empty() && !words.is_empty() {
            self.text.push(' ');
        }
        self.push_unspaced(words, marks)
    }

    /// The same with no space.
    #[inline]
    pub fn push_unspaced(&mut self, words: &str, marks: &[Mark]) -> Result<()> {
        let start = self.text.len();
        self.text.try_reserve(words.len())?;
        self.text.push_str(words);
        marks.iter().try_for_each(|mark| {
            let Range { start: from, end } = mark.span.range();
            (self.marks).try_push(Mark::new(mark.side, mark.kind, start + from..start + end))
        })
    }

    /// Begins the branch with this `index` of a choice.
    pub fn begin_branch(&mut self, index: usize) -> Result<()> {
        match index {
            0 => self.push_mark(MarkKind::Open, "{"),
            _ => self.push_mark(MarkKind::Or, "/"),
        }
    }

    /// Says that the branch has no word.
    pub fn push_null(&mut self) -> Result<()> {
        self.push_mark(MarkKind::Null, "@")
    }

    pub fn close_choice(&mut self) -> Result<()> {
        self.push_mark(MarkKind::Close, "}")
    }

    fn push_mark(&mut self, kind: MarkKind, shown: &str) -> Result<()> {
        self.push(shown, &[Mark::new(Side::Reference, kind, 0..shown.len())])
    }
}

/// The same `marks`, for a text that is scored as `side`.
pub(super) fn on_side(marks: &[Mark], side: Side) -> impl Iterator<Item = Mark> {
    marks.iter().map(move |&mark| Mark { side, ..mark })
}

/// The stretches of `text` that are in none of its marked choices, which do not nest.
pub(super) fn outside_choices<'a>(text: &'a str, marks: &[Mark]) -> impl Iterator<Item = &'a str> {
    let spans = |kind| {
        marks
            .iter()
            .filter(move |mark| mark.kind == kind)
            .map(|mark| mark.span.range())
    };
    let starts = [0]
        .into_iter()
        .chain(spans(MarkKind::Close).map(|span| span.end));
    let ends = spans(MarkKind::Open)
        .map(|span| span.start)
        .chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end])
}
