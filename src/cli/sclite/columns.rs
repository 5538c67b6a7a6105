//! An alignment as the columns of words that the reports show.

use werscore::{Edit, Op, Run, Span};

/// Stands for a word of no bytes, such as `;tag` leaves. sclite drops every backslash from a word,
/// so none has one of its own.
pub const EMPTY_WORD: u8 = b'\\';

/// An edit, or a run of hits that are the same bytes, with its words. A side that has none is empty.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub op: Op,
    pub words: [&'a [u8]; 2],
    /// Whether each side has a word, even one of no bytes.
    pub takes: [bool; 2],
}

impl<'a> Column<'a> {
    pub fn letter(&self) -> u8 {
        match self.op {
            Op::Hit => b'C',
            Op::Substitution => b'S',
            Op::Deletion => b'D',
            Op::Insertion => b'I',
        }
    }

    /// A column for each word of a run.
    pub fn each_word(self) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let run = rest.take()?;
            let Some(space) = run.words[0].iter().position(|&byte| byte == b' ') else {
                return Some(run);
            };
            let words = run.words.map(|words| &words[space + 1..]);
            rest = Some(Self { words, ..run });
            let words = run.words.map(|words| &words[..space]);
            Some(Self { words, ..run })
        })
    }
}

/// The same by its place in the two texts.
pub struct PlacedColumn {
    op: Op,
    spans: [Span; 2],
}

impl PlacedColumn {
    /// The columns of the `edits` of two `texts`.
    pub fn all_of(edits: &[Edit], texts: [&[u8]; 2]) -> Box<[Self]> {
        let (mut columns, mut is_in_run) = (Vec::<Self>::new(), false);
        for edit in edits {
            let (op, spans) = (edit.op, [edit.reference, edit.hypothesis]);
            let column = Self { op, spans };
            let [said, heard] = column.words_in(texts).words;
            let is_same = op == Op::Hit && said == heard && !said.is_empty();
            let follows =
                |last: &Self| (0..2).all(|side| last.spans[side].end + 1 == spans[side].start);
            match columns.last_mut() {
                Some(last) if is_in_run && is_same && follows(last) => {
                    [last.spans[0].end, last.spans[1].end] = spans.map(|span| span.end);
                }
                _ => columns.push(column),
            }
            is_in_run = is_same;
        }
        columns.into()
    }

    pub fn words_in<'a>(&self, texts: [&'a [u8]; 2]) -> Column<'a> {
        let words = [0, 1].map(|side| match &texts[side][self.spans[side].range()] {
            word @ [EMPTY_WORD] => &word[..0],
            words => words,
        });
        let takes = self.spans.map(|span| span.start < span.end);
        Column {
            op: self.op,
            words,
            takes,
        }
    }
}

/// Adds the columns of the `runs` of two `texts` that have plain words alone, one space apart.
pub fn add_runs<'a>(runs: &[Run], mut texts: [&'a [u8]; 2], columns: &mut Vec<Column<'a>>) {
    let mut take = |op, lengths: &dyn Fn([&[u8]; 2]) -> [usize; 2]| {
        let lengths = lengths(texts);
        let words = [0, 1].map(|side| &texts[side][..lengths[side]]);
        for side in (0..2).filter(|&side| lengths[side] > 0) {
            texts[side] = texts[side].get(lengths[side] + 1..).unwrap_or_default();
        }
        let takes = lengths.map(|length| length > 0);
        columns.push(Column { op, words, takes });
    };
    for &Run { op, length, .. } in runs {
        if op == Op::Hit {
            take(op, &|[said, _]| [bytes_of_words(said, length as usize); 2]);
            continue;
        }
        for _ in 0..length {
            take(op, &|[said, heard]| match op {
                Op::Deletion => [bytes_of_words(said, 1), 0],
                Op::Insertion => [0, bytes_of_words(heard, 1)],
                _ => [bytes_of_words(said, 1), bytes_of_words(heard, 1)],
            });
        }
    }
}

pub fn spaces(text: &[u8]) -> usize {
    memchr::memchr_iter(b' ', text).count()
}

/// The length of the first `count` words of `text`, which is at least one.
fn bytes_of_words(text: &[u8], mut count: usize) -> usize {
    // Whole blocks are counted by vector code.
    let mut start = 0;
    for block in text.as_chunks::<16>().0 {
        let spaces = usize::from(block.iter().map(|&byte| u8::from(byte == b' ')).sum::<u8>());
        if spaces >= count {
            break;
        }
        (start, count) = (start + block.len(), count - spaces);
    }
    let end = text[start..].iter().position(|&byte| {
        count -= usize::from(byte == b' ');
        count == 0
    });
    end.map_or(text.len(), |end| start + end)
}
