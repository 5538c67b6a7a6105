//! The lines of Kaldi's text lattices.
//!
//! ```text
//! compact                         not compact
//! utterance-1                     utterance-1             the id
//! 0 1 WORD 4.5,12.25,7_7_9        0 1 7 WORD 4.5,12.25    an arc; the first line's state is the start
//! 1 0.5,0,                        1 0.5,0                 a final state
//!                                                         a blank line ends the lattice
//! ```
//!
//! A weight may be left out. Its value plays no part, unless it is infinite: that is OpenFst's way
//! to write that there is no such arc, or that a state with no arcs is not final.

/// What is wrong with a line.
pub(super) type Cause = &'static str;

pub(super) enum Line<'a> {
    /// A blank line between lattices.
    Nothing,
    Id(&'a str),
    Arc {
        source: i32,
        target: i32,
        label: &'a [u8],
    },
    Final(i32),
    /// A line about this state whose weight is infinite.
    Impossible(i32),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Compact,
    TwoLabels,
}

/// Reads lines in their order, from the start of a lattice on.
#[derive(Default)]
pub(super) struct Parser {
    is_in_lattice: bool,
    /// That of the lattice's arcs so far.
    layout: Option<Layout>,
}

impl Parser {
    #[inline]
    pub fn read<'a>(&mut self, line: &'a [u8]) -> Result<Line<'a>, Cause> {
        // Joining files with `cat` leaves their byte order marks at the starts of lines.
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let mut fields = Fields(line.trim_ascii());
        let Some(first) = fields.next() else {
            let ended = std::mem::take(self).is_in_lattice;
            return Ok(if ended { Line::End } else { Line::Nothing });
        };
        if !self.is_in_lattice {
            self.is_in_lattice = true;
            return id(first, fields.0);
        }
        let source = number(first)
            .ok_or("expected the number of a state; a blank line must end each lattice")?;
        let second = fields.next();
        let Some(third) = fields.next() else {
            return Ok(match is_infinite(second)? {
                true => Line::Impossible(source),
                false => Line::Final(source),
            });
        };
        let target = (second.and_then(number))
            .ok_or("expected the number of the state that the arc enters")?;
        let (layout, label, weight) = match [fields.next(), fields.next(), fields.next()] {
            [None, ..] => (Layout::Compact, third, None),
            [Some(fourth), None, _] if is_compact_weight(fourth) => {
                (Layout::Compact, third, Some(fourth))
            }
            [Some(fourth), None, _] if is_weighted_word(third, fourth) => {
                return Err("a compact lattice's weight has two commas, as 4.5,12.25, has");
            }
            [Some(fourth), weight, None] => (Layout::TwoLabels, fourth, weight),
            _ => return Err("an arc has at most five fields"),
        };
        if *self.layout.get_or_insert(layout) != layout {
            return Err(
                "this lattice has arcs with one label and arcs with two, or a weight is cut short",
            );
        }
        Ok(match is_infinite(weight)? {
            true => Line::Impossible(source),
            false => Line::Arc {
                source,
                target,
                label,
            },
        })
    }
}

/// What is left of a line, with no white space at either end.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        /// Most fields are shorter. An alignment may be far longer, and is searched with vectors.
        const SHORT: usize = 8;
        let rest = self.0;
        if rest.is_empty() {
            return None;
        }
        let mut start = rest.iter().take(SHORT);
        let end = start.position(|&byte| byte == b' ' || byte == b'\t');
        let end = end.or_else(|| memchr::memchr2(b' ', b'\t', rest));
        let (field, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.0 = rest.trim_ascii_start();
        Some(field)
    }
}

fn id<'a>(field: &'a [u8], rest: &[u8]) -> Result<Line<'a>, Cause> {
    if !rest.is_empty() {
        return Err(
            "expected an utterance's id alone on its line, as `lattice-copy ark:IN ark,t:OUT` \
             writes it; a blank line ends a lattice",
        );
    }
    let id = str::from_utf8(field).map_err(|_| "the id is not UTF-8 text")?;
    Ok(Line::Id(id))
}

/// A state or an id: digits alone, within 31 bits.
#[inline(always)]
pub(super) fn number(field: &[u8]) -> Option<i32> {
    if field.is_empty() {
        return None;
    }
    field.iter().try_fold(0_i32, |sum, &byte| {
        let digit = byte.is_ascii_digit().then(|| i32::from(byte - b'0'))?;
        sum.checked_mul(10)?.checked_add(digit)
    })
}

#[inline(always)]
fn is_compact_weight(field: &[u8]) -> bool {
    memchr::memchr_iter(b',', field).nth(1).is_some()
}

/// Whether what would be two labels is plainly a word, and a weight that is not Kaldi's.
#[inline(always)]
fn is_weighted_word(first: &[u8], second: &[u8]) -> bool {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.,e".contains(byte);
    number(first).is_none()
        && first != second
        && second.iter().all(is_numeric)
        && second.iter().any(u8::is_ascii_digit)
}

/// Whether either cost of a weight is infinite. The first byte of each tells.
#[inline(always)]
fn is_infinite(weight: Option<&[u8]>) -> Result<bool, Cause> {
    let Some(weight) = weight else {
        return Ok(false);
    };
    let second = memchr::memchr(b',', weight).and_then(|comma| weight.get(comma + 1));
    let mut is_infinite = false;
    for first_byte in [weight.first(), second].into_iter().flatten() {
        match first_byte {
            b'0'..=b'9' | b'-' | b'+' | b'.' => {}
            b'I' | b'i' => is_infinite = true,
            _ => return Err("expected a weight, such as 4.5,12.25"),
        }
    }
    Ok(is_infinite)
}
