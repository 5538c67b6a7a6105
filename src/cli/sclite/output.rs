//! Standard output, which passes every byte to a file or pipe and no command to a terminal.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use crate::cli::terminal;

pub struct Output {
    out: BufWriter<Stdout>,
    terminal: bool,
}

impl Output {
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(io::stdout()),
            terminal: io::stdout().is_terminal(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.terminal {
            return self.out.write(bytes);
        }
        const LAYOUT: [char; 3] = ['\n', '\r', '\t'];
        for chunk in bytes.utf8_chunks() {
            for part in chunk.valid().split_inclusive(LAYOUT) {
                let text = part.trim_end_matches(LAYOUT);
                write!(
                    self.out,
                    "{}{}",
                    terminal::escape(text),
                    &part[text.len()..]
                )?;
            }
            match chunk.invalid() {
                // Windows' console takes nothing but Unicode.
                [_, ..] if cfg!(windows) => write!(self.out, "{}", char::REPLACEMENT_CHARACTER)?,
                bytes => self.out.write_all(bytes)?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
