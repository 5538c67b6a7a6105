//! Kaldi's text archives, as bytes in any encoding, and the rspecifiers that name them.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap_lex::OsStrExt;

use crate::cli::failure::Failure;
use werscore::corpus::index::{self, Index, MAX_ROWS};
use werscore::corpus::nist::is_space;
use werscore::corpus::read_bytes;
use werscore::corpus::spans::Spans;

/// Kaldi's hints on order, caching and tolerance. An archive that is read whole needs none of them.
const HINTS: [&str; 11] = ["b", "t", "o", "no", "p", "np", "s", "ns", "cs", "ncs", "bg"];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Rspecifier(PathBuf);

impl Rspecifier {
    pub fn parse(rspecifier: &OsStr) -> Result<Self, Failure> {
        let whole = rspecifier.to_string_lossy();
        let refuse =
            |cause: &str| Err(Failure::Message(format!("rspecifier \"{whole}\": {cause}")));
        let Some((kind, path)) = rspecifier.split_once(":") else {
            return refuse(&format!("write a file as ark:{whole}"));
        };
        let (kind, name) = (kind.to_string_lossy(), path.to_string_lossy());
        let kinds = kind.split([',', ' ']).filter(|word| !HINTS.contains(word));
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        match kinds.collect::<Vec<_>>()[..] {
            ["ark"] if name.trim_end().ends_with('|') => refuse(
                "commands are not run; pipe its output in and write ark:-, or in bash write \
                 ark:<(command)",
            ),
            ["ark"] if name.rsplit_once(':').is_some_and(|(_, end)| is_number(end)) => {
                refuse("a byte offset is not supported; name the whole file")
            }
            ["ark"] if name.is_empty() => Ok(Self("-".into())),
            ["ark"] => Ok(Self(path.into())),
            ["scp"] => refuse("script files are not supported; name a text archive as ark:FILE"),
            _ => refuse("expected ark:FILE, perhaps with Kaldi's options, as in ark,t:FILE"),
        }
    }

    pub fn is_standard_input(&self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub fn read(&self) -> Result<Archive, Failure> {
        let (name, bytes) = read_bytes(&self.0)?;
        Archive::new(name, bytes)
    }
}

/// Utterances with distinct ids, in the order of the file.
pub struct Archive {
    pub name: String,
    bytes: Vec<u8>,
    /// The ids again, end to end. Checking and pairing them then need not go through the whole file.
    id_bytes: Vec<u8>,
    ids: Spans,
    texts: Spans,
    /// Made when first needed: two sorted archives with the same ids never need it.
    index: OnceLock<Index>,
}

impl Archive {
    fn new(name: String, bytes: Vec<u8>) -> Result<Self, Failure> {
        let mut archive = Self {
            name,
            bytes,
            id_bytes: Vec::new(),
            ids: Spans::default(),
            texts: Spans::default(),
            index: OnceLock::new(),
        };
        archive.split()?;
        archive.refuse_repeats()?;
        Ok(archive)
    }

    fn split(&mut self) -> Result<(), Failure> {
        let bytes = &self.bytes;
        let mut next = bytes.len() - bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).len();
        for end in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]) {
            let start = next
                + bytes[next..end]
                    .iter()
                    .take_while(|&&byte| is_space(byte))
                    .count();
            next = end + 1;
            let line = &bytes[start..end];
            let length = line.iter().position(|&byte| byte <= b' ');
            if length.is_some_and(|length| !is_space(line[length])) {
                return Err(Failure::Message(format!(
                    "{}, line {}: a control character in the id; the file is binary or UTF-16, \
                     not a text archive",
                    self.name,
                    self.line_at(start)
                )));
            }
            if !line.is_empty() {
                let id_end = start + length.unwrap_or(line.len());
                let copy = self.id_bytes.len();
                self.id_bytes.extend_from_slice(&bytes[start..id_end]);
                self.ids
                    .set(self.ids.len(), Some(copy..self.id_bytes.len()))?;
                self.texts.set(self.texts.len(), Some(id_end..end))?;
            }
        }
        Ok(())
    }

    fn refuse_repeats(&mut self) -> Result<(), Failure> {
        if self.len() >= MAX_ROWS {
            return Err(Failure::Message(format!(
                "{} has too many utterances",
                self.name
            )));
        }
        if !index::ascend(self.len(), |position| self.id(position)) {
            let index = Index::new(self.len(), |position| self.id(position)).map_err(
                |[first, again]| {
                    let (place, first) = (self.place(again), self.line_of(first));
                    Failure::Message(format!("{place} is also in line {first}"))
                },
            )?;
            self.index = index.into();
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    fn id(&self, position: usize) -> &[u8] {
        &self.id_bytes[self.ids.get(position).unwrap_or_default()]
    }

    /// The words, with the white space around them.
    pub fn text(&self, position: usize) -> &[u8] {
        &self.bytes[self.texts.get(position).unwrap_or_default()]
    }

    /// The text here for each id in a block of `other`; `None` if they all have the same positions here.
    pub fn moved_texts(&self, other: &Self, block: Range<usize>) -> Option<Vec<Option<&[u8]>>> {
        let id = |position| self.id(position);
        let wanted = block.clone().map(|position| other.id(position));
        if block.end <= self.len() && wanted.clone().eq(block.clone().map(id)) {
            return None;
        }
        let index = self
            .index
            .get_or_init(|| Index::new(self.len(), id).expect("ascending ids are distinct"));
        let found = index.find_all(id, wanted).into_iter();
        Some(found.map(|position| Some(self.text(position?))).collect())
    }

    /// The file, line and id of an utterance, for a message.
    pub fn place(&self, position: usize) -> String {
        let line = self.line_of(position);
        let id = String::from_utf8_lossy(self.id(position));
        format!("{}, line {line}: id \"{id}\"", self.name)
    }

    fn line_of(&self, position: usize) -> usize {
        self.line_at(self.texts.get(position).unwrap_or_default().start)
    }

    fn line_at(&self, offset: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.bytes[..offset]).count() + 1
    }
}
