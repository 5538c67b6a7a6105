//! Writing users' text so that a terminal shows it and never obeys it.

use std::borrow::Cow;
use std::io::{self, Write};

/// Control characters, line separators, and the bidirectional embeddings, overrides and isolates.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells each character that a terminal would obey as `\u001b` does, which JSON reads too.
pub fn escape(text: &str) -> Cow<'_, str> {
    // Without branches, so that it compiles to vector code. Every command has one of these bytes.
    let suspect = |byte: u8| (byte < b' ') | matches!(byte, 0x7f | 0xc2 | 0xe2);
    if !text.bytes().fold(false, |any, byte| any | suspect(byte)) || !text.contains(is_command) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_command(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

/// Writes one line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(kind: &str, message: &str) {
    let message = &super::flags::spell(message);
    let _ = writeln!(io::stderr(), "{kind}: {}", escape(message));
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
