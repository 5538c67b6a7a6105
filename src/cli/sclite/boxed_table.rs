//! The boxed table of sclite's summaries. Widths are in bytes.

use std::io::{self, Write};

const PAGE: usize = 80;

pub struct TableRow {
    /// The character of the rule above it.
    pub rule: Option<u8>,
    /// Whether the first cell is centred, as all the others are.
    pub centred: bool,
    pub cells: Vec<Vec<u8>>,
}

/// Whether a bar, not a space, follows the column: the speaker, the sizes and the rates.
fn ends_group(column: usize) -> bool {
    matches!(column, 0 | 2 | 8)
}

fn centre(text: &[u8], width: usize) -> Vec<u8> {
    let mut cell = vec![b' '; (width - text.len()) / 2];
    cell.extend_from_slice(text);
    cell.resize(width, b' ');
    cell
}

/// A title's lines. sclite breaks it at `//`, which paths often have.
fn title_lines(title: &[u8]) -> Vec<&[u8]> {
    let mut start = 0;
    let ends = memchr::memmem::find_iter(title, b"//").chain([title.len()]);
    ends.map(|end| &title[std::mem::replace(&mut start, end + 2)..end])
        .collect()
}

/// Writes `rows`, of which the first is the header, in the middle of the page.
pub fn write(
    heading: &str,
    title: &[u8],
    rows: &[TableRow],
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(&[b"\n\n\n", &centre(heading.as_bytes(), PAGE)[..], b"\n\n"].concat())?;
    let count = rows[0].cells.len();
    let widest = |column: usize| rows.iter().map(|row| row.cells[column].len()).max();
    let texts: Vec<usize> = (0..count).filter_map(widest).collect();
    let needed = texts.iter().sum::<usize>() + count - 1;
    let title = title_lines(title);
    let title_width = title.iter().map(|line| line.len()).max().unwrap_or(0);
    let inside = needed.max(title_width);
    // The room that a long title adds is shared among the columns before `column` like this.
    let spare = |column: usize| match inside - needed {
        all if column == count => all,
        all => (all as f64 / count as f64 * column as f64 + 0.5) as usize,
    };
    let widths: Vec<usize> = (0..count)
        .map(|at| texts[at] + spare(at + 1) - spare(at))
        .collect();

    let margin = vec![b' '; PAGE.saturating_sub(inside + 2) / 2];
    let mut line = |[left, right]: &[u8; 2], text: &[u8]| {
        out.write_all(&[&margin, &[*left][..], text, &[*right, b'\n']].concat())
    };
    let join = |cell: &dyn Fn(usize) -> Vec<u8>, [bar, gap]: [u8; 2]| {
        let mut text = Vec::new();
        for column in 0..count {
            text.extend(cell(column));
            text.push(if ends_group(column) { bar } else { gap });
        }
        text.pop();
        text
    };
    line(b",.", &vec![b'-'; inside])?;
    for text in title {
        line(b"||", &centre(&centre(text, title_width), inside))?;
    }
    for (number, row) in rows.iter().enumerate() {
        if let Some(rule) = row.rule {
            let crossing = if rule == b'-' && number > 0 {
                b'+'
            } else {
                rule
            };
            line(
                b"||",
                &join(&|column| vec![rule; widths[column]], [crossing, rule]),
            )?;
        }
        let cell = |column: usize| {
            let mut text = row.cells[column].clone();
            if column == 0 && !row.centred {
                text.resize(texts[0], b' ');
            }
            centre(&centre(&text, texts[column]), widths[column])
        };
        line(b"||", &join(&cell, *b"| "))?;
    }
    line(b"`'", &vec![b'-'; inside])
}
