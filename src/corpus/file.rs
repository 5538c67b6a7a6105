//! A file's bytes, unpacked, and its text, decoded.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use encoding_rs::{DecoderResult, UTF_8};
use flate2::bufread::MultiGzDecoder;
use serde::{Deserialize, Serialize};

use super::fault;
use crate::{Error, ErrorKind, Result};

/// A packed file may always expand to this many bytes...
pub(super) const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// ...and beyond that to this many times its size. Transcripts pack to a tenth at best.
pub(super) const MAX_EXPANSION: usize = 100;

pub(super) const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A text encoding, by any of its names in the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(try_from = "String", into = "String")]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        (encoding.map(Self))
            .ok_or("expected a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis")
    }
}

impl TryFrom<String> for Encoding {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Encoding> for String {
    fn from(encoding: Encoding) -> Self {
        encoding.0.name().to_owned()
    }
}

/// The name that messages call `path` by, and its bytes as they are. `-` is standard input.
pub fn read_bytes(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = if path == "-" {
        let mut bytes = Vec::new();
        let read = std::io::stdin().read_to_end(&mut bytes);
        ("standard input".to_owned(), read.map(|_| bytes))
    } else {
        (path.display().to_string(), std::fs::read(path))
    };
    let bytes = bytes.map_err(|error| unreadable(&name, &error))?;
    Ok((name, bytes))
}

pub(super) fn unreadable(name: &str, error: &std::io::Error) -> Error {
    match error.kind() {
        std::io::ErrorKind::OutOfMemory => Error::out_of_memory(),
        _ => fault(format!("cannot read {name}: {error}")),
    }
}

/// A file that may not be text.
pub(super) struct RawFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The encodings that the user gave for a file.
#[derive(Clone, Copy, Default)]
pub(super) struct Encodings {
    /// For this file alone.
    pub own: Option<Encoding>,
    /// For all files.
    pub common: Option<Encoding>,
    pub option: EncodingOption,
}

/// The option that a message may advise for a file.
#[derive(Clone, Copy, Default)]
pub(super) enum EncodingOption {
    None,
    #[default]
    Common,
    /// Its own, whose key begins so.
    Own(&'static str),
}

impl RawFile {
    /// Reads `path`, and unpacks it if it is gzip.
    pub fn read(path: &Path) -> Result<Self> {
        let (name, mut bytes) = read_bytes(path)?;
        if bytes.starts_with(&GZIP_SIGNATURE) {
            bytes = unpack(&name, &bytes)?;
        }
        Ok(Self { name, bytes })
    }

    /// A byte order mark overrides the `encodings`.
    pub fn decode(self, encodings: Encodings) -> Result<TextFile> {
        let Self { name, bytes } = self;
        let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(marked, _)| marked);
        let named = encodings.own.or(encodings.common).map(|named| named.0);
        let encoding = marked.or(named).unwrap_or(UTF_8);
        let refuse = |text: &[u8], cause: &str| {
            let advice = match encodings.option {
                EncodingOption::None => "save it as UTF-8".to_owned(),
                EncodingOption::Common => {
                    "save it as UTF-8 or, if all files are so, pass `encoding`".to_owned()
                }
                EncodingOption::Own(side) => format!(
                    "name its encoding with `{side}_encoding`, such as windows-1252, gbk or \
                     utf-16le (`encoding` names that of every file)"
                ),
            };
            let line = line_at(text, text.len());
            fault(format!("{name}, line {line}: {cause}; {advice}"))
        };
        let mut text = if encoding == UTF_8 {
            if let Err(error) = simdutf8::compat::from_utf8(&bytes) {
                return Err(refuse(&bytes[..error.valid_up_to()], "not UTF-8 text"));
            }
            #[allow(unsafe_code)]
            // SAFETY: the bytes were checked just above, several times as fast as `from_utf8` does it.
            unsafe {
                String::from_utf8_unchecked(bytes)
            }
        } else {
            let is_for_another_file = marked.is_none() && encodings.own.is_none();
            if is_for_another_file
                && !bytes.is_ascii()
                && simdutf8::basic::from_utf8(&bytes).is_ok()
            {
                return Err(fault(format!(
                    "{name} is UTF-8, which `encoding` would garble; name the encoding of the \
                     other file alone, with `ref_encoding` or `hyp_encoding`"
                )));
            }
            let (mut decoder, mut text) = (encoding.new_decoder(), String::new());
            let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
            text.try_reserve_exact(room.unwrap_or(usize::MAX))?;
            let (result, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, true);
            if result != DecoderResult::InputEmpty {
                let cause = format!("not {} text", encoding.name());
                return Err(refuse(text.as_bytes(), &cause));
            }
            text
        };
        // NUL is valid UTF-8, but means a binary file or UTF-16 with no mark, never a transcript.
        if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
            let cause = "a NUL byte: the file is damaged, is not text, or is UTF-16 with no byte order mark";
            return Err(refuse(&text.as_bytes()[..offset], cause));
        }
        text.drain(..text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
        let text = Arc::new(text);
        Ok(TextFile { name, text })
    }
}

/// The limit is checked against the bytes read so far, so a file that is past it fails early.
fn unpack(name: &str, packed: &[u8]) -> Result<Vec<u8>> {
    const STEP: u64 = 16 << 20;
    let (mut decoder, mut bytes) = (MultiGzDecoder::new(packed), Vec::new());
    loop {
        let read = (&mut decoder).take(STEP).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(&format!("{name} as gzip"), &error))? == 0 {
            return Ok(bytes);
        }
        let used = packed.len() - decoder.get_ref().len();
        if bytes.len() > MAX_UNPACKED_BYTES.max(used.saturating_mul(MAX_EXPANSION)) {
            let cause = format!(
                "{name} expands past the limit of {} MiB or {MAX_EXPANSION} times its size, \
                 whichever is more; unpack it first",
                MAX_UNPACKED_BYTES >> 20
            );
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
    }
}

/// A file's text, which its clones and the tables read from it share.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// What messages call it.
    pub name: String,
    pub(super) text: Arc<String>,
}

impl TextFile {
    /// Reads `path`, or standard input for `-`. By default it is UTF-8, or has a byte order mark.
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        RawFile::read(path)?.decode(Encodings {
            common: encoding,
            ..Encodings::default()
        })
    }

    /// Reads a file that no option gives another encoding, such as a config.
    pub fn read_unicode(path: &Path) -> Result<Self> {
        RawFile::read(path)?.decode(Encodings {
            option: EncodingOption::None,
            ..Encodings::default()
        })
    }

    /// For a table whose cells come from no text file.
    pub(super) fn empty(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: Arc::default(),
        }
    }

    /// All of it, but for a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Every line, blank ones too, without the white space around it.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.whole_lines().map(trim)
    }

    /// The same with their white space, a CR included.
    pub(super) fn whole_lines(&self) -> impl Iterator<Item = &str> {
        let (text, line_break) = (self.text(), self.line_break());
        let unterminated = text.bytes().last().is_some_and(|last| last != line_break);
        let mut start = 0;
        memchr::memchr_iter(line_break, text.as_bytes())
            .chain(unterminated.then_some(text.len()))
            .map(move |end| {
                let line = &text[start..end];
                start = end + 1;
                // Joining files with `cat` leaves their marks at the starts of lines.
                line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)
            })
    }

    /// The line, from 1, on which `part` starts. `part` must be a slice of this text.
    pub(super) fn line_of(&self, part: &str) -> usize {
        line_at(self.text.as_bytes(), self.offset_of(part))
    }

    /// The file and line of `part`, which must be a slice of this text, for a message.
    pub fn place_of(&self, part: &str) -> String {
        format!("{}, line {}", self.name, self.line_of(part))
    }

    pub(super) fn line_break(&self) -> u8 {
        line_break(self.text.as_bytes())
    }

    /// The text from the start of the line that holds `part`.
    pub(super) fn rest_from(&self, part: &str) -> &str {
        let before = &self.text.as_bytes()[..self.offset_of(part)];
        let start = memchr::memrchr(self.line_break(), before).map_or(0, |at| at + 1);
        self.text[start..].trim_start_matches(BYTE_ORDER_MARK)
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// A file's name or path without its extension, and that extension in lower case. `.gz` is neither.
pub(super) fn split_extension(name: &str) -> (&str, String) {
    let split = |name| {
        let (stem, extension) = str::rsplit_once(name, '.')?;
        (!extension.contains(['/', '\\'])).then(|| (stem, extension.to_ascii_lowercase()))
    };
    match split(name) {
        Some((packed, extension)) if extension == "gz" => {
            split(packed).unwrap_or((packed, String::new()))
        }
        other => other.unwrap_or((name, String::new())),
    }
}

/// Lines end in LF, and CR is white space, unless CR alone separates the lines of the file.
pub(super) fn line_break(bytes: &[u8]) -> u8 {
    let body = bytes.trim_ascii_end();
    if memchr::memchr(b'\n', body).is_none() && memchr::memchr(b'\r', body).is_some() {
        b'\r'
    } else {
        b'\n'
    }
}

pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(line_break(bytes), &bytes[..offset]).count() + 1
}

/// Most lines and cells begin and end with a visible ASCII character, which needs no decoding.
#[inline(always)]
pub(super) fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim(),
    }
}
