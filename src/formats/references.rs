//! References with more than one right answer: further files, and alternatives in braces.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::corpus::Row;
use super::{Columns, Corpus, InputError, Missing, Source, Transcript, layout};

/// A file of references, and its text for each row.
pub type Parts<'a> = (Source<'a>, Vec<Option<&'a str>>);

impl<'a> Corpus<'a> {
    /// Joins to each row's reference those that `others` have for it. `joined` holds the new texts.
    ///
    /// This comes last: a joined reference is no longer a slice of its file.
    pub fn add_references(
        &mut self,
        others: &'a [Transcript],
        (separator, joined): (&str, &'a OnceCell<Vec<String>>),
        columns: &Columns,
        missing: Missing,
    ) -> Result<(), InputError> {
        let firsts = self.rows().map(|row| Some(row.reference));
        self.references.push((self.reference, firsts.collect()));
        for other in others {
            let paired = layout::pair_references(self.sides[0], other, columns, missing)?;
            let place = |row: Row<'a>| (row.reference.as_ptr(), row.hypothesis);
            let by_place: HashMap<_, _> = paired.rows().map(place).collect();
            let text = |row: Row<'a>| by_place.get(&row.reference.as_ptr()).copied().flatten();
            let texts: Vec<_> = self.rows().map(text).collect();
            let lacking = texts.iter().filter(|text| text.is_none()).count();
            let (name, skipped) = (paired.hypothesis.name, paired.unpaired.skipped_hypotheses);
            if lacking > 0 {
                let all = texts.len();
                (self.notes).push(format!(
                    "{name} has nothing for {lacking} of the {all} utterances"
                ));
            }
            if skipped > 0 {
                let first = self.reference.name;
                (self.notes).push(format!(
                    "left out ids of {name} that {first} lacks: {skipped}"
                ));
            }
            self.notes.extend(paired.sides[1].notes());
            self.references.push((paired.hypothesis, texts));
        }
        // The spaces keep the last word of one reference from the first of the next when shown.
        self.joint = format!(" {separator} ");
        let join = |row| {
            let texts: Vec<&str> = self.parts(row).map(|(_, text)| text).collect();
            texts.join(&self.joint)
        };
        self.joined = joined.get_or_init(|| (0..self.len()).map(join).collect());
        Ok(())
    }

    /// A row's references, each with its file.
    fn parts(&self, row: usize) -> impl Iterator<Item = (Source<'a>, &'a str)> {
        let only = (self.references.is_empty()).then(|| (self.reference, self.row(row).reference));
        let several = (self.references.iter())
            .filter_map(move |(source, texts)| Some((*source, texts[row]?)));
        only.into_iter().chain(several)
    }

    /// The file and line of byte `offset` of a row's reference, and the offset in that line's text.
    pub fn place_in_reference(&self, row: usize, mut offset: usize) -> (String, usize) {
        let mut parts = self.parts(row).peekable();
        loop {
            let (source, text) = parts.next().expect("a row has a reference");
            match offset.checked_sub(text.len() + self.joint.len()) {
                Some(rest) if parts.peek().is_some() => offset = rest,
                _ => return (source.place_of(text), offset),
            }
        }
    }

    /// Refuses a text with `{ a / b }` in it, whose branches would all be scored as words.
    pub fn refuse_alternatives(&self) -> Result<(), InputError> {
        let sources = self.references.iter().map(|&(source, _)| source);
        let mut sources = sources.chain([self.reference, self.hypothesis]);
        if !sources.any(|source| memchr::memchr(b'{', source.text.as_bytes()).is_some()) {
            return Ok(());
        }
        for (index, row) in self.rows().enumerate() {
            let hypothesis = row.hypothesis.map(|text| (self.hypothesis, text));
            for (source, text) in self.parts(index).chain(hypothesis) {
                refuse_alternatives(text, || source.place_of(text))?;
            }
        }
        Ok(())
    }
}

/// Refuses `text`, which is at `place`, if it has `{ a / b }` in it.
pub fn refuse_alternatives(text: &str, place: impl Fn() -> String) -> Result<(), InputError> {
    let Some(markup) = alternatives(text) else {
        return Ok(());
    };
    Err(InputError(format!(
        "{}: \"{}\" looks like a choice of words; pass --alternatives to score the best one, or \
         --alternatives=false to score it all as text",
        place(),
        &markup[..markup.floor_char_boundary(60)]
    )))
}

/// The first braces with a slash between them. `{breath}` has none, and one left open counts too.
fn alternatives(text: &str) -> Option<&str> {
    memchr::memchr(b'{', text.as_bytes())?;
    let mut opened = Vec::new();
    for (at, mark) in text.match_indices(['{', '/', '}']) {
        match (mark, opened.last()) {
            ("{", _) => opened.push(at),
            ("/", Some(&start)) => return text[start..].split_inclusive('}').next(),
            ("}", _) => _ = opened.pop(),
            _ => {}
        }
    }
    None
}
