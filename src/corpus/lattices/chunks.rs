//! An archive of lattices in pieces of whole lines. It may be gigabytes, so it is never held whole.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::Result;
use crate::corpus::fault;
use crate::corpus::file::{GZIP_SIGNATURE, unreadable};

/// Enough to outweigh taking a lock, and little enough to stay in the cache.
const CHUNK_BYTES: usize = 256 << 10;
/// An arc's alignment takes a few bytes a frame.
const MAX_LINE_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Chunk {
    pub bytes: Vec<u8>,
    /// The number of its first line, from 1.
    pub line: usize,
    /// Whether it ends where a lattice does, so that the next can be read without it.
    pub is_closed: bool,
}

impl Chunk {
    /// Each line with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', &self.bytes).map(move |end| {
            let line = &self.bytes[start..end];
            start = end + 1;
            line
        });
        (self.line..).zip(lines)
    }
}

pub(super) struct Chunks {
    /// What messages call the file.
    pub name: String,
    /// `None` once it has ended.
    input: Option<Box<dyn Read + Send>>,
    /// What was read past the end of the last chunk.
    rest: Vec<u8>,
    line: usize,
}

impl Chunks {
    /// Opens `path`, or standard input for `-`. Either may be gzip.
    pub fn open(path: &Path) -> Result<Self> {
        let name = match path == "-" {
            true => "standard input".to_owned(),
            false => path.display().to_string(),
        };
        let input = open_unpacked(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self {
            name,
            input: Some(input),
            rest: Vec::new(),
            line: 1,
        })
    }

    /// Reads up to the end of a lattice or, within a large one, of a line. False when all is read.
    pub fn next(&mut self, chunk: &mut Chunk) -> Result<bool> {
        let bytes = &mut chunk.bytes;
        bytes.clear();
        bytes.try_reserve(self.rest.len())?;
        bytes.append(&mut self.rest);
        chunk.line = self.line;
        chunk.is_closed = true;
        while let Some(input) = &mut self.input {
            let old = bytes.len();
            bytes.try_reserve(CHUNK_BYTES)?;
            let read = input.take(CHUNK_BYTES as u64).read_to_end(bytes);
            if read.map_err(|error| unreadable(&self.name, &error))? < CHUNK_BYTES {
                // The last line and the last lattice end here, whether the file says so or not.
                bytes.extend(b"\n\n");
                self.input = None;
            } else if memchr::memchr(b'\n', &bytes[old..]).is_some() {
                let closed = after_last_blank_line(bytes);
                chunk.is_closed = closed.is_some();
                let end = closed.or(memchr::memrchr(b'\n', bytes).map(|at| at + 1));
                self.rest.extend(bytes.drain(end.unwrap_or_default()..));
                break;
            } else if bytes.len() > MAX_LINE_BYTES {
                return Err(fault(format!(
                    "{}, line {}: longer than the limit of {} MiB",
                    self.name,
                    self.line,
                    MAX_LINE_BYTES >> 20
                )));
            }
        }
        self.line += memchr::memchr_iter(b'\n', bytes).count();
        Ok(!bytes.is_empty())
    }

    /// Makes the chunk that was just read a part of the next.
    pub fn put_back(&mut self, mut chunk: Chunk) {
        chunk.bytes.append(&mut self.rest);
        (self.rest, self.line) = (chunk.bytes, chunk.line);
    }
}

fn open_unpacked(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    let mut input: Box<dyn Read + Send> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    };
    let mut start = Vec::new();
    (input.by_ref().take(GZIP_SIGNATURE.len() as u64)).read_to_end(&mut start)?;
    let is_packed = start == GZIP_SIGNATURE;
    let whole = Cursor::new(start).chain(input);
    Ok(match is_packed {
        true => Box::new(MultiGzDecoder::new(whole)),
        false => Box::new(whole),
    })
}

/// `bytes` begin at the start of a line.
fn after_last_blank_line(bytes: &[u8]) -> Option<usize> {
    let mut breaks = memchr::memrchr_iter(b'\n', bytes).peekable();
    while let Some(end) = breaks.next() {
        let start = breaks.peek().map_or(0, |before| before + 1);
        if bytes[start..end].trim_ascii_start().is_empty() {
            return Some(end + 1);
        }
    }
    None
}
