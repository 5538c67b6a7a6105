//! Users' text stays text: what each place would obey, and how it is spelled there.

use std::borrow::Cow;

/// Control characters, line separators, and the bidirectional embeddings, overrides and isolates.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells each character that a terminal would obey as `\u001b` does, which JSON reads too.
pub fn for_terminal(text: &str) -> Cow<'_, str> {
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

/// Puts an apostrophe before what a spreadsheet would run as a formula. A signed number is none.
pub fn for_spreadsheet(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// `text` on one line, with each character that `spell` has a spelling for so spelled.
fn respelled(text: &str, spell: impl Fn(char) -> Option<Cow<'static, str>>) -> String {
    let mut escaped = String::new();
    for c in for_terminal(text).chars() {
        match spell(c) {
            Some(spelling) => escaped += &spelling,
            None => escaped.push(c),
        }
    }
    escaped
}

/// For an element's content. A notebook would typeset what stands between two dollars, or after a
/// backslash, unless an element parts them from it.
pub(super) fn for_html(text: &str) -> String {
    respelled(text, |c| match c {
        '$' | '\\' => Some(format!("<span>{c}</span>").into()),
        _ => markup(c),
    })
}

/// For a title, which can hold no element.
pub(super) fn for_html_title(text: &str) -> String {
    respelled(text, markup)
}

fn markup(c: char) -> Option<Cow<'static, str>> {
    matches!(c, '&' | '<' | '>' | '"').then(|| format!("&#{};", u32::from(c)).into())
}

pub(super) fn for_markdown(text: &str) -> String {
    respelled(text, |c| {
        let is_special = r"\`*_[]<>|&$~#".contains(c);
        is_special.then(|| format!("\\{c}").into())
    })
}

pub(super) fn for_latex(text: &str) -> String {
    respelled(text, |c| {
        Some(match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}").into(),
            '\\' => r"\textbackslash{}".into(),
            '~' => r"\textasciitilde{}".into(),
            '^' => r"\textasciicircum{}".into(),
            '<' => r"\textless{}".into(),
            '>' => r"\textgreater{}".into(),
            '|' => r"\textbar{}".into(),
            // The end of the row before would take the first two as its argument. The rest make ligatures.
            '[' | '*' | '-' | '`' | '\'' => format!("{{{c}}}").into(),
            _ => return None,
        })
    })
}
