//! sclite's words and braces, rewritten as the library's tokens with one space between them.

use std::borrow::Cow;

use super::arguments::Arguments;
use werscore::corpus::nist::ctm::{self, Word};
use werscore::corpus::nist::{Writing, is_space, untag_word};

/// Starts a token that is a word, though it is empty or looks like markup. sclite drops every
/// backslash from a word, so none has one of its own.
pub const LITERAL: u8 = b'\\';

/// The word that a token stands for.
pub fn word(token: &[u8]) -> &[u8] {
    token.strip_prefix(&[LITERAL]).unwrap_or(token)
}

/// Fills `tokens` with those of a rewritten text.
pub fn split<'a>(text: &'a [u8], tokens: &mut Vec<&'a [u8]>) {
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    tokens.clear();
    let mut start = 0;
    // Words are too short for a search each, so the spaces of 64 bytes are found at once.
    for (block, bytes) in text.chunks(64).enumerate() {
        let mut padded = [0; 64];
        padded[..bytes.len()].copy_from_slice(bytes);
        let mut spaces = padded.as_chunks().0.iter().rfold(0, |spaces: u64, &eight| {
            let rest = u64::from_le_bytes(eight) ^ u64::from_ne_bytes([b' '; 8]);
            let zero = !(((rest & LOW) + LOW) | rest | LOW);
            spaces << 8 | (zero >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
        });
        while spaces != 0 {
            let end = block * 64 + spaces.trailing_zeros() as usize;
            tokens.push(&text[start..end]);
            start = end + 1;
            spaces &= spaces - 1;
        }
    }
    if !text.is_empty() {
        tokens.push(&text[start..]);
    }
}

/// The tokens of a trn or stm text, or what is wrong with its braces.
pub fn of_text<'a>(text: &'a [u8], args: &Arguments) -> Result<Cow<'a, [u8]>, &'static str> {
    if args.characters.is_none() && is_plain(text) {
        return Ok(text.into());
    }
    let mut writer = Writer::new(args);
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
        Ok(writer.finish().0.into())
    } else {
        Err("a { is not closed")
    }
}

/// The tokens of ctm rows, and the confidence of each token.
pub fn of_rows(rows: &[Word], args: &Arguments) -> (Vec<u8>, Vec<f64>) {
    let mut writer = Writer::new(args);
    for block in ctm::blocks(rows) {
        if let Some(word) = block.word() {
            writer.row(word);
            continue;
        }
        writer.confidence = Some(0.0);
        writer.begin();
        for branch in block.branches() {
            branch.for_each(|word| writer.row(&word));
            // `-c DH` leaves nothing of a word of hyphens.
            if writer.branch.text.is_empty() {
                writer.word(b"@");
            }
            writer.next();
        }
        writer.end().expect("every branch has a token");
    }
    writer.finish()
}

/// Whether `text` is its own tokens. The folds have no early exit, so that they become vector code.
fn is_plain(text: &[u8]) -> bool {
    let special = |byte: u8| (byte < b' ') | matches!(byte, b'{' | b'}' | b';' | b'\\' | b'*');
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    !text.iter().fold(false, |any, &byte| any | special(byte))
        && !pairs.fold(false, |any, (&a, &b)| any | ((a == b' ') & (b == b' ')))
}

/// Tokens, each followed by a space.
#[derive(Default)]
struct Branch {
    text: Vec<u8>,
    confidences: Vec<f64>,
    words: usize,
    /// Whether `-c` changed the last word.
    ends_split: bool,
}

struct Writer<'a> {
    args: &'a Arguments,
    confidence: Option<f64>,
    branch: Branch,
    /// For each open brace, what comes before it and its finished branches.
    open: Vec<(Branch, Vec<Branch>)>,
    word: Vec<u8>,
}

impl<'a> Writer<'a> {
    fn new(args: &'a Arguments) -> Self {
        Self {
            args,
            confidence: None,
            branch: Branch::default(),
            open: Vec::new(),
            word: Vec::new(),
        }
    }

    fn finish(mut self) -> (Vec<u8>, Vec<f64>) {
        self.branch.text.pop();
        (self.branch.text, self.branch.confidences)
    }

    fn token(&mut self, parts: &[&[u8]]) {
        for part in parts {
            self.branch.text.extend_from_slice(part);
        }
        self.branch.text.push(b' ');
        self.branch.confidences.extend(self.confidence);
    }

    fn begin(&mut self) {
        self.open
            .push((std::mem::take(&mut self.branch), Vec::new()));
    }

    /// Ends a branch. One with no token, not even `@`, is no alternative.
    fn next(&mut self) {
        if let Some((_, branches)) = self.open.last_mut()
            && !self.branch.text.is_empty()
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
            match (branch.ends_split, branch.words, order.next()) {
                (false, ..) => (0, 0),
                (true, 1, _) => (1, 0),
                (true, _, at) => (2, -at.unwrap_or(0)),
            }
        });
        self.branch = before;
        for (at, branch) in branches.into_iter().enumerate() {
            self.token(&[if at == 0 { b"{" } else { b"/" }]);
            self.branch.text.extend(branch.text);
            self.branch.confidences.extend(branch.confidences);
        }
        self.token(&[b"}"]);
        self.branch.words += 1;
        self.branch.ends_split = false;
        Ok(())
    }

    fn row(&mut self, row: &Word) {
        self.confidence = Some(row.confidence.unwrap_or(0.0));
        self.word(row.text);
    }

    /// Adds a word, less its `;tag`, its backslashes and one last `*`.
    fn word(&mut self, written: &[u8]) {
        let mut word = std::mem::take(&mut self.word);
        untag_word(
            self.args.encoding.characters(written),
            Writing::Bare,
            &mut word,
        );
        let start = self.branch.text.len();
        self.pieces(&word);
        self.branch.words += 1;
        self.branch.ends_split =
            word.len() > 1 && self.branch.text[start..].trim_ascii_end() != word;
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
            _ if optional => self.token(&[b"(", piece, b")"]),
            b"" | b"{" | b"}" => self.token(&[&[LITERAL], piece]),
            b"/" if !self.open.is_empty() => self.token(&[&[LITERAL], piece]),
            _ => self.token(&[piece]),
        }
    }
}
