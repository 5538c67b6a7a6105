//! An alignment as rows of columns, `REF:` over `HYP:` over `Eval:`, wrapped at the line's width.

use werscore::Op;

use super::arguments::Arguments;
use super::columns::Column;
use super::corpus::{Corpus, Figure};
use super::encoding::Case;
use super::layout::{put, put_decimal};
use super::notes::{Note, NotedWord};

const LABEL: usize = "REF:  ".len();
/// The least width of a column that has figures under it.
const FIGURE: usize = "-0.5000".len();

/// Room that is kept from one utterance to the next.
#[derive(Default)]
pub struct Rows<'c> {
    columns: Vec<Column<'c>>,
    /// One for each column, if there are figures.
    steps: Vec<NotedWord<'c>>,
}

impl<'c> Rows<'c> {
    /// Adds the rows of one utterance, with a row for each of `figures`.
    pub fn add(
        &mut self,
        corpus: &'c Corpus,
        at: usize,
        figures: &[Figure],
        args: &Arguments,
        out: &mut Vec<u8>,
    ) {
        let Self { columns, steps } = self;
        columns.clear();
        steps.clear();
        corpus.add_columns(at, columns);
        let style = Style { figures, args };
        let widths = columns.iter().map(|column| style.width(column));
        // Runs of hits stay whole, which is quicker, unless a line may end inside one.
        if !figures.is_empty() || LABEL + widths.sum::<usize>() >= args.line_width {
            corpus.add_steps(at, columns, steps);
            columns.clear();
            columns.extend(steps.iter().map(|step| step.column));
        }

        // The column that reaches the line's width starts the next line, unless it is the very last.
        let (mut start, mut prefix) = (0, &b""[..]);
        while start < columns.len() {
            let mut used = prefix.len() + LABEL;
            let reaching = columns[start..columns.len() - 1].iter().position(|column| {
                used += style.width(column);
                used >= args.line_width
            });
            let end = reaching.map_or(columns.len(), |count| start + count.max(1));
            if start > 0 {
                out.push(b'\n');
            }
            let steps = steps.get(start..end).unwrap_or_default();
            style.line(&columns[start..end], steps, prefix, out);
            (start, prefix) = (end, b">> ");
        }
    }
}

struct Style<'a> {
    figures: &'a [Figure],
    args: &'a Arguments,
}

impl Style<'_> {
    /// In bytes, with the space after it. A gap is at least one wide.
    fn width(&self, column: &Column) -> usize {
        let least = match self.figures {
            [] => usize::from(matches!(column.op, Op::Deletion | Op::Insertion)),
            _ => FIGURE,
        };
        column.words[0].len().max(column.words[1].len()).max(least) + 1
    }

    /// Ends the cell that began at `start`. A capital or a figure may be wider than its column.
    fn pad(&self, column: &Column, start: usize, out: &mut Vec<u8>) {
        out.resize((start + self.width(column)).max(out.len() + 1), b' ');
    }

    fn line(&self, columns: &[Column], steps: &[NotedWord], prefix: &[u8], out: &mut Vec<u8>) {
        for (side, label, gap) in [(0, b"REF:  ", Op::Insertion), (1, b"HYP:  ", Op::Deletion)] {
            put(out, &[prefix, label]);
            for column in columns {
                let start = out.len();
                if column.op == gap {
                    out.resize(start + column.words[1 - side].len(), b'*');
                } else {
                    out.extend_from_slice(column.words[side]);
                    if column.op != Op::Hit && !self.args.case_sensitive {
                        self.args.encoding.convert(out, start, Case::Upper);
                    }
                }
                self.pad(column, start, out);
            }
            out.push(b'\n');
            self.figures_of(side, steps, prefix, out);
        }
        put(out, &[prefix, b"Eval: "]);
        for column in columns {
            let start = out.len();
            out.resize(start + self.width(column), b' ');
            if column.op != Op::Hit {
                out[start] = column.letter();
            }
        }
        out.push(b'\n');
    }

    fn figures_of(&self, side: usize, steps: &[NotedWord], prefix: &[u8], out: &mut Vec<u8>) {
        let mut row = |label: &str, places, value: &dyn Fn(&Note) -> f64| {
            put(out, &[prefix, label.as_bytes(), b": "]);
            for step in steps {
                let start = out.len();
                if let Some(note) = step.note(side) {
                    put_decimal(out, value(note), places);
                }
                self.pad(&step.column, start, out);
            }
            out.push(b'\n');
        };
        if self.figures.contains(&Figure::Times(side)) {
            row(["R_T1", "H_T1"][side], 2, &|note| note.times[0]);
            row(["R_T2", "H_T2"][side], 2, &|note| note.times[1]);
        }
        if self.figures.contains(&Figure::Confidence(side)) {
            row(["RCNF", "CONF"][side], 4, &|note| note.confidence);
        }
    }
}
