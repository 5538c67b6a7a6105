//! References with more than one right answer: further files, marked choices, and typed braces.

use super::fault;
use super::marks::{MarkedText, on_side, outside_choices};
use super::options::{Missing, REFERENCE_SEPARATOR};
use super::paired::{Corpus, Picked};
use super::pairing::{Pairing, Picks};
use super::transcript::Transcript;
use crate::memory::{Grow, own};
use crate::{Config, Mark, MarkKind, Result, Side};

impl Corpus {
    /// Pairs each row with what the `further` references have for it. They may lack ids.
    pub(super) fn add_references(
        &mut self,
        further: Vec<Transcript>,
        missing: Missing,
    ) -> Result<()> {
        let missing = match missing {
            Missing::Skip => Missing::Skip,
            _ => Missing::Empty,
        };
        let first = self.sides[0].clone();
        for transcript in further {
            let pairing = Pairing::new([&first.transcript, &transcript], missing)?;
            let mut by_reference = Vec::new();
            by_reference.grow_to(first.transcript.len(), None)?;
            for pair in 0..pairing.length {
                if let Some(row) = pairing.picks[0].get(pair) {
                    by_reference[row] = pairing.picks[1].get(pair);
                }
            }
            let rows = (0..self.length).map(|row| by_reference[first.picks.get(row)?]);
            let (name, all) = (transcript.name(), self.length);
            let lacking = rows.clone().filter(Option::is_none).count();
            if lacking > 0 {
                let note = format!("{name} has nothing for {lacking} of the {all} utterances");
                self.notes.push(note);
            }
            if let skipped @ 1.. = pairing.unpaired.skipped_hypotheses {
                let first = first.transcript.name();
                (self.notes).push(format!(
                    "left out ids of {name} that {first} lacks: {skipped}"
                ));
            }
            self.notes.extend_from_slice(&transcript.table.notes);
            let picks = Picks::of(rows)?;
            self.further.push(Picked { transcript, picks });
        }
        Ok(())
    }

    /// Joins each row's references, if it has several, and gathers the marks of both its sides.
    pub(super) fn mark_choices(&mut self, config: &Config) -> Result<()> {
        let has_marks = |side: &Picked| side.transcript.table.has_marks(side.transcript.text);
        if self.further.is_empty() && !self.sides.iter().any(has_marks) {
            return Ok(());
        }
        // The spaces keep the last word of one reference from the first of the next when shown.
        let separator = config
            .reference_separator
            .as_deref()
            .unwrap_or(REFERENCE_SEPARATOR);
        self.joint = format!(" {separator} ");
        let next = Mark::new(
            Side::Reference,
            MarkKind::NextReference,
            0..self.joint.len(),
        );
        let mut all = MarkedText::default();
        for row in 0..self.length {
            all.clear();
            for (index, (file, text)) in self.references(row).enumerate() {
                if index > 0 {
                    all.push_unspaced(&self.joint, &[next])?;
                }
                all.push_unspaced(text, file.marks(row))?;
            }
            if !self.further.is_empty() {
                self.joined.try_push(own(&all.text)?)?;
            }
            all.marks
                .try_extend(on_side(self.sides[1].marks(row), Side::Hypothesis))?;
            self.marks.set(row, &all.marks)?;
        }
        Ok(())
    }

    /// A row's references, each with its file.
    fn references(&self, row: usize) -> impl Iterator<Item = (&Picked, &str)> {
        let files = self.sides[..1].iter().chain(&self.further);
        files.filter_map(move |file| Some((file, file.text(row)?)))
    }

    /// The file and line of byte `offset` of a row's reference, and the offset in that line's text.
    pub(super) fn place_in_reference(&self, row: usize, mut offset: usize) -> (String, usize) {
        let mut references = self.references(row).peekable();
        while let Some((file, text)) = references.next() {
            match offset.checked_sub(text.len() + self.joint.len()) {
                Some(rest) if references.peek().is_some() => offset = rest,
                _ => return (file.place(row), offset),
            }
        }
        (self.sides[0].place(row), offset)
    }

    /// Refuses a text with `{ a / b }` in it, whose branches would all be scored as words.
    pub(super) fn refuse_alternatives(&self) -> Result<()> {
        let files = self.sides.iter().chain(&self.further);
        for file in files.filter(|file| file.transcript.table.has_char('{')) {
            for row in 0..self.length {
                let text = file.text(row).unwrap_or_default();
                refuse_alternatives(text, file.marks(row), || file.place(row))?;
            }
        }
        Ok(())
    }
}

/// Refuses `text`, which is at `place`, if it has a `{ a / b }` that is not among its `marks`.
pub(super) fn refuse_alternatives(
    text: &str,
    marks: &[Mark],
    place: impl Fn() -> String,
) -> Result<()> {
    let Some(markup) = outside_choices(text, marks).find_map(alternatives) else {
        return Ok(());
    };
    Err(fault(format!(
        "{}: \"{}\" looks like a choice of words; pass `alternatives` to score the best one, or \
         `plain_braces` to score it all as text",
        place(),
        &markup[..markup.floor_char_boundary(60)]
    )))
}

/// The first braces with a slash between them. `{breath}` has none. A brace that is left open counts
/// only before a slash that stands alone, unlike that of `7/10`.
fn alternatives(text: &str) -> Option<&str> {
    memchr::memchr(b'{', text.as_bytes())?;
    // Each open brace, and whether a slash has followed it.
    let mut opened = Vec::new();
    for (at, mark) in text.match_indices(['{', '/', '}']) {
        let stands_alone = text[..at].ends_with(' ') && text[at + 1..].starts_with(' ');
        match (mark, opened.last_mut()) {
            ("{", _) => opened.push((at, false)),
            ("/", Some(&mut (start, _))) if stands_alone => {
                return text[start..].split_inclusive('}').next();
            }
            ("/", Some((_, has_slash))) => *has_slash = true,
            ("}", Some(&mut (start, true))) => return Some(&text[start..=at]),
            ("}", _) => _ = opened.pop(),
            _ => {}
        }
    }
    None
}
