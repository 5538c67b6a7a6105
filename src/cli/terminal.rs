//! Writing users' text so that a terminal shows it and never obeys it.

use std::io::{self, Write};

use werscore::render::Sheet;
pub use werscore::render::for_terminal as escape;

/// Writes one line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(kind: &str, message: &str) {
    let message = &super::flags::spell(message);
    let _ = writeln!(io::stderr(), "{kind}: {}", escape(message));
}

pub fn write_text(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    out.write_all(sheet.text().as_bytes())
}

/// Writes `value` as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out, Escaping,
    ))?;
    writeln!(out)
}

/// serde_json itself escapes only the controls below U+0020.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        out.write_all(escape(text).as_bytes())
    }
}
