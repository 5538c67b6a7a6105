//! References with more than one right answer: further files, and alternatives in braces.

use super::fault;
use super::options::Missing;
use super::paired::{Corpus, Picked};
use super::pairing::{Pairing, Picks};
use super::transcript::Transcript;
use crate::memory::{Grow, map};
use crate::{Config, Error, ErrorKind, Result};

impl Corpus {
    /// Joins to each row's reference those that the `further` ones have for it. They may lack ids.
    pub(super) fn add_references(
        &mut self,
        further: Vec<Transcript>,
        config: &Config,
        missing: Missing,
    ) -> Result<()> {
        if further.is_empty() {
            return Ok(());
        }
        let separator = config.reference_separator.as_ref().ok_or_else(|| {
            let cause = "`also_ref` needs a config with a reference_separator";
            Error::new(ErrorKind::InvalidConfig, cause)
        })?;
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
        // The spaces keep the last word of one reference from the first of the next when shown.
        self.joint = format!(" {separator} ");
        self.joined = map(0..self.length, |row| {
            let texts: Vec<&str> = self.references(row).map(|(_, text)| text).collect();
            Ok(texts.join(&self.joint))
        })?;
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

    /// Refuses a text that was read from a list of variants, which would all be scored as words.
    pub(super) fn refuse_variants(&self) -> Result<()> {
        let mark = super::word_variants::MARKS.open;
        let files = self.sides.iter().chain(&self.further);
        for file in files.filter(|file| file.transcript.table.has_char(mark)) {
            let has_variants =
                |&row: &usize| file.text(row).is_some_and(|text| text.contains(mark));
            if let Some(row) = (0..self.length).find(has_variants) {
                return Err(fault(format!(
                    "{}: the text lists variants of its words; pass `alternatives` to score the best ones",
                    file.place(row)
                )));
            }
        }
        Ok(())
    }

    /// Refuses a text with `{ a / b }` in it, whose branches would all be scored as words.
    pub(super) fn refuse_alternatives(&self) -> Result<()> {
        let files = self.sides.iter().chain(&self.further);
        for file in files.filter(|file| file.transcript.table.has_char('{')) {
            for row in 0..self.length {
                refuse_alternatives(file.text(row).unwrap_or_default(), || file.place(row))?;
            }
        }
        Ok(())
    }
}

/// Refuses `text`, which is at `place`, if it has `{ a / b }` in it.
pub(super) fn refuse_alternatives(text: &str, place: impl Fn() -> String) -> Result<()> {
    let Some(markup) = alternatives(text) else {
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
