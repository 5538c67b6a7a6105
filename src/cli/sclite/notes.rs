//! What a file says of a word besides its spelling, and an alignment word by word with those notes.

use werscore::Op;

use super::columns::{Column, spaces};

/// One for each word of a text, in every branch.
#[derive(Clone, Default)]
pub struct Note {
    /// The start and the end. Like the confidence, they are 0 unless a ctm row gave them.
    pub times: [f64; 2],
    pub confidence: f64,
    /// What followed the word's semicolon, as written.
    pub tags: Option<Box<[u8]>>,
}

/// One word of either side, or of both.
#[derive(Clone, Copy)]
pub struct NotedWord<'a> {
    pub column: Column<'a>,
    /// `None` where a side has no word, or no notes.
    pub notes: [Option<&'a Note>; 2],
}

impl<'a> NotedWord<'a> {
    /// The note of a side, unless the step passes that side by. An optional word that was left out
    /// stands against a word of no bytes, at no time.
    pub fn note(&self, side: usize) -> Option<&'a Note> {
        static BLANK: Note = Note {
            times: [0.0; 2],
            confidence: 0.0,
            tags: None,
        };
        let gap = [Op::Insertion, Op::Deletion][side];
        (self.column.op != gap).then(|| self.notes[side].unwrap_or(&BLANK))
    }
}

/// Adds a step for each word of `columns`, whose words are slices of `texts`.
pub fn add_steps<'a>(
    columns: &[Column<'a>],
    texts: [&'a [u8]; 2],
    notes: [&'a [Note]; 2],
    steps: &mut Vec<NotedWord<'a>>,
) {
    // For each side, a place in the text and the number of the word that starts there.
    let mut reached = [(0, 0); 2];
    for column in columns.iter().flat_map(|run| run.each_word()) {
        let notes = [0, 1].map(|side| {
            let (word, (offset, number)) = (column.words[side], &mut reached[side]);
            if notes[side].is_empty() || !column.takes[side] {
                return None;
            }
            let start = word.as_ptr().addr() - texts[side].as_ptr().addr();
            (*offset, *number) = (start, *number + spaces(&texts[side][*offset..start]));
            notes[side].get(*number)
        });
        steps.push(NotedWord { column, notes });
    }
}
