//! sclite's tags, braces and `-c`, read into the words that it compares and the marks of their choices.

use werscore::corpus::nist::ctm::{Block, Word};
use werscore::corpus::nist::{Writing, is_space, untag_word};
use werscore::{Mark, MarkKind, Side};

use super::arguments::Arguments;
use super::columns::EMPTY_WORD;
use super::notes::Note;

#[derive(Default)]
pub struct MarkedWords {
    /// The words of every branch, each followed by a space.
    pub text: Vec<u8>,
    /// They lie between the words, and have no bytes.
    pub marks: Vec<Mark>,
    /// One for each word, if they come from a ctm or their tags will be shown.
    pub notes: Vec<Note>,
}

impl MarkedWords {
    fn is_empty(&self) -> bool {
        self.text.is_empty() && self.marks.is_empty()
    }

    fn append(&mut self, other: Self) {
        let start = self.text.len();
        self.marks.extend(other.marks.iter().map(|mark| {
            let at = start + mark.span.start as usize;
            Mark::new(mark.side, mark.kind, at..at)
        }));
        self.text.extend(other.text);
        self.notes.extend(other.notes);
    }
}

/// The words of a trn or stm text, or what is wrong with its braces. `None` if it needs no change.
pub fn of_text(
    text: &[u8],
    side: Side,
    args: &Arguments,
) -> Result<Option<MarkedWords>, &'static str> {
    if args.characters.is_none() && is_plain(text) {
        return Ok(None);
    }
    let mut writer = Writer::new(side, args);
    let mut rest = text;
    while let Some(&first) = rest.first() {
        let nested = !writer.open.is_empty();
        let mut length = 1;
        match first {
            b'{' => writer.begin(),
            b'/' if nested => writer.next(),
            b'}' if nested => writer.end()?,
            _ if is_space(first) => {}
            _ => {
                let ends = |c: &[u8]| is_space(c[0]) || nested && b"{/}".contains(&c[0]);
                let characters = args.encoding.characters(rest).take_while(|c| !ends(c));
                length = characters.map(<[u8]>::len).sum();
                writer.word(&rest[..length]);
            }
        }
        rest = &rest[length..];
    }
    if writer.open.is_empty() {
        Ok(Some(writer.branch.words))
    } else {
        Err("a { is not closed")
    }
}

/// The words of ctm rows.
pub fn of_rows<'r>(
    blocks: impl Iterator<Item = Block<'r, 'r>>,
    side: Side,
    args: &Arguments,
) -> MarkedWords {
    let mut writer = Writer::new(side, args);
    for block in blocks {
        if let Some(word) = block.word() {
            writer.row(word);
            continue;
        }
        writer.begin();
        for branch in block.branches() {
            branch.for_each(|word| writer.row(&word));
            // `-c DH` leaves nothing of a word of hyphens.
            if writer.branch.words.is_empty() {
                writer.word(b"@");
            }
            writer.next();
        }
        writer.end().expect("every branch has a word or a null");
    }
    writer.branch.words
}

/// Whether `text` is only words, one space apart. The folds have no early exit, so that they become vector code.
fn is_plain(text: &[u8]) -> bool {
    let special =
        |byte: u8| (byte < b' ') | matches!(byte, b'{' | b'}' | b'@' | b';' | b'\\' | b'*');
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    !text.iter().fold(false, |any, &byte| any | special(byte))
        && !pairs.fold(false, |any, (&a, &b)| any | ((a == b' ') & (b == b' ')))
}

#[derive(Default)]
struct Branch {
    words: MarkedWords,
    /// How many words and choices it was written with.
    length: usize,
    /// Whether `-c` changed the last word.
    ends_split: bool,
}

struct Writer<'a> {
    side: Side,
    args: &'a Arguments,
    /// That of the word in hand, if words have notes.
    note: Option<Note>,
    branch: Branch,
    /// For each open brace, what comes before it and its finished branches.
    open: Vec<(Branch, Vec<Branch>)>,
    word: Vec<u8>,
}

impl<'a> Writer<'a> {
    fn new(side: Side, args: &'a Arguments) -> Self {
        Self {
            side,
            args,
            note: args.shows_tags().then(Note::default),
            branch: Branch::default(),
            open: Vec::new(),
            word: Vec::new(),
        }
    }

    fn push(&mut self, parts: &[&[u8]]) {
        let MarkedWords { text, notes, .. } = &mut self.branch.words;
        for part in parts {
            text.extend_from_slice(part);
        }
        text.push(b' ');
        notes.extend(self.note.clone());
    }

    fn mark(&mut self, kind: MarkKind) {
        let MarkedWords { text, marks, .. } = &mut self.branch.words;
        marks.push(Mark::new(self.side, kind, text.len()..text.len()));
    }

    fn begin(&mut self) {
        self.open
            .push((std::mem::take(&mut self.branch), Vec::new()));
    }

    /// Ends a branch. One with no word, not even `@`, is no alternative.
    fn next(&mut self) {
        if let Some((_, branches)) = self.open.last_mut()
            && !self.branch.words.is_empty()
        {
            branches.push(std::mem::take(&mut self.branch));
        }
    }

    fn end(&mut self) -> Result<(), &'static str> {
        self.next();
        let (before, mut branches) = self.open.pop().unwrap_or_default();
        if branches.is_empty() {
            return Err("braces hold no word; write @ for none");
        }
        // The first branch wins a tie. sclite splits words after it has built its network, which
        // moves their branches last: those of one word in order, then longer ones in reverse.
        let mut order = 0..;
        branches.sort_by_cached_key(|branch| {
            match (branch.ends_split, branch.length, order.next()) {
                (false, ..) => (0, 0),
                (true, 1, _) => (1, 0),
                (true, _, at) => (2, -at.unwrap_or(0)),
            }
        });
        self.branch = before;
        for (at, branch) in branches.into_iter().enumerate() {
            self.mark(if at == 0 {
                MarkKind::Open
            } else {
                MarkKind::Or
            });
            self.branch.words.append(branch.words);
        }
        self.mark(MarkKind::Close);
        self.branch.length += 1;
        self.branch.ends_split = false;
        Ok(())
    }

    fn row(&mut self, row: &Word) {
        self.note = Some(Note {
            times: [row.start, row.end()],
            confidence: row.confidence.unwrap_or(0.0),
            tags: None,
        });
        self.word(row.text);
    }

    /// Adds a word. Half a GB character may have taken a space into it, where the library would part it.
    fn word(&mut self, written: &[u8]) {
        let words = written.split(|&byte| is_space(byte));
        words
            .filter(|word| !word.is_empty())
            .for_each(|word| self.untagged(word));
    }

    /// Adds a word, less its `;tag`, its backslashes and one last `*`.
    fn untagged(&mut self, written: &[u8]) {
        let mut word = std::mem::take(&mut self.word);
        let characters = self.args.encoding.characters(written);
        let tags = untag_word(characters, Writing::Bare, &mut word);
        let MarkedWords { text, notes, .. } = &self.branch.words;
        let (start, first) = (text.len(), notes.len());
        self.pieces(&word);
        let MarkedWords { text, notes, .. } = &mut self.branch.words;
        self.branch.length += 1;
        self.branch.ends_split = word.len() > 1 && text[start..].trim_ascii_end() != word;
        match &mut notes[first..] {
            [whole] if !self.branch.ends_split => whole.tags = tags.map(|at| written[at..].into()),
            pieces => share_time(pieces),
        }
        self.word = word;
    }

    /// Adds a word whole or, under `-c`, in characters.
    fn pieces(&mut self, word: &[u8]) {
        let Some(split) = self.args.characters.filter(|_| word.len() > 1) else {
            return self.piece(word, false);
        };
        let (word, optional) = match word {
            [b'(', inner @ .., b')'] if self.args.optional_words => (inner, true),
            _ => (word, false),
        };
        let mut run = Vec::new();
        for character in self.args.encoding.characters(word) {
            if split.delete_hyphens && character == b"-" {
                continue;
            }
            if split.keep_ascii && character.len() == 1 {
                run.extend_from_slice(character);
                continue;
            }
            if !run.is_empty() {
                self.piece(&std::mem::take(&mut run), optional);
            }
            self.piece(character, optional);
        }
        if !run.is_empty() {
            self.piece(&run, optional);
        }
    }

    fn piece(&mut self, piece: &[u8], optional: bool) {
        match piece {
            _ if optional => self.push(&[b"(", piece, b")"]),
            b"" => self.push(&[&[EMPTY_WORD]]),
            b"@" => self.mark(MarkKind::Null),
            _ => self.push(&[piece]),
        }
    }
}

/// Gives the pieces of one word equal parts of its time.
fn share_time(pieces: &mut [Note]) {
    let Some(&Note {
        times: [mut start, end],
        ..
    }) = pieces.first()
    else {
        return;
    };
    let each = (end - start) / pieces.len() as f64;
    for note in pieces {
        note.times = [start, start + each];
        start += each;
    }
}
