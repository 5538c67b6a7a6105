//! What a cue holds besides speech: tags, entities, speakers and dialogue dashes.

use std::borrow::Cow;

use super::{Cue, Line, speakers};
use crate::corpus::formats::clock;

/// Other words in angle brackets, such as `<unk>`, are left to the normaliser, as in any format.
const STYLES: [&str; 10] = [
    "i", "b", "c", "s", "em", "strong", "span", "lang", "rb", "p",
];
const DASHES: [char; 4] = ['-', '‐', '–', '—'];

/// Adds the speech in `raw`, the lines of `cue` as written, to `lines`.
pub fn read_cue<'a>(raw: &[&'a str], cue: &mut Cue, lines: &mut Vec<Line<'a>>) {
    let first = lines.len();
    let mut reader = CueReader {
        cue,
        lines,
        speaker: "",
        text: String::new(),
        length: 0,
        in_annotation: false,
    };
    for line in raw {
        reader.read_line(line);
    }
    let length = reader.length;
    // A colour on the whole cue is a style. Whisper underlines even a cue of one word.
    if cue.highlight == Some(0..length) && !raw.iter().any(|line| line.contains("<u>")) {
        cue.highlight = None;
    }
    if let Some(highlight) = cue.highlight.as_mut().filter(|part| part.end == length) {
        highlight.end = usize::MAX;
    }
    drop_dialogue_dashes(&mut lines[first..]);
    cue.lines = first..lines.len();
}

struct CueReader<'a, 'r> {
    cue: &'r mut Cue,
    lines: &'r mut Vec<Line<'a>>,
    speaker: &'a str,
    /// The line so far.
    text: String,
    /// The bytes of text in the cue so far.
    length: usize,
    /// Ruby text spells out the word before it, which is said once.
    in_annotation: bool,
}

impl<'a> CueReader<'a, '_> {
    fn read_line(&mut self, mut rest: &'a str) {
        if let Some((speaker, speech)) = speakers::label(rest) {
            (self.speaker, rest) = (speaker, speech);
        }
        let next_mark = |text: &str| memchr::memchr3(b'<', b'{', b'\\', text.as_bytes());
        if next_mark(rest).is_none() && !self.in_annotation {
            self.length += rest.len();
            return self.add_line(decode(rest));
        }
        while let Some(at) = next_mark(rest) {
            self.add_text(&rest[..at]);
            rest = &rest[at..];
            rest = self.read_mark(rest).unwrap_or_else(|| {
                self.add_text(&rest[..1]);
                &rest[1..]
            });
        }
        self.add_text(rest);
        self.end_line();
    }

    /// Obeys the markup that `text` starts with, and gives what follows. `None` if it is only text.
    fn read_mark(&mut self, text: &'a str) -> Option<&'a str> {
        if let Some(rest) = text.strip_prefix("\\N") {
            self.end_line();
            return Some(rest);
        }
        if let Some(rest) = text.strip_prefix("\\h") {
            self.add_text(" ");
            return Some(rest);
        }
        // Each search stops at the next opening mark, so a line of them takes linear time.
        if let Some(inside) = text.strip_prefix("{\\") {
            return inside[inside.find(['{', '}'])?..].strip_prefix('}');
        }
        let inside = text.strip_prefix('<')?;
        let (tag, rest) = inside.split_at(inside.find(['<', '>'])?);
        let rest = rest.strip_prefix('>')?;
        self.read_tag(tag).then_some(rest)
    }

    fn read_tag(&mut self, tag: &'a str) -> bool {
        let closes = tag.starts_with('/');
        let mut names = tag[usize::from(closes)..].split([' ', '\t', '.', '/']);
        let name = names.next().unwrap_or_default();
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("v") {
            self.end_line();
            let voice = tag.split_once([' ', '\t']);
            self.speaker = voice.map_or("", |(_, name)| name.trim());
        } else if is("u") || is("font") {
            let here = self.length;
            self.cue.highlight.get_or_insert(here..here).end = here;
        } else if is("rt") || is("rp") {
            self.in_annotation = !closes;
        } else if is("ruby") {
            self.in_annotation = false;
        } else if is("br") {
            self.end_line();
        } else if tag.contains(':') && clock::time(tag).is_some_and(|(_, rest)| rest.is_empty()) {
            self.cue.has_word_times = true;
        } else {
            return STYLES.into_iter().any(is);
        }
        true
    }

    fn add_text(&mut self, text: &str) {
        if !self.in_annotation {
            self.text.push_str(text);
            self.length += text.len();
        }
    }

    fn end_line(&mut self) {
        let text = decode(&self.text).trim().to_owned();
        self.text.clear();
        self.add_line(text.into());
    }

    fn add_line(&mut self, text: Cow<'a, str>) {
        if !text.trim_start().is_empty() {
            let speaker = self.speaker;
            self.lines.push(Line { speaker, text });
        }
    }
}

fn decode(text: &str) -> Cow<'_, str> {
    match memchr::memchr(b'&', text.as_bytes()) {
        Some(_) => html_escape::decode_html_entities(text),
        None => text.into(),
    }
}

/// A dash that opens a line marks a new speaker. Right before a digit it is a minus sign, unless
/// the cue is a dialogue: another line has a dash too, or the line above ends a sentence.
fn drop_dialogue_dashes(lines: &mut [Line<'_>]) {
    let dashed = lines.iter().filter(|line| line.text.starts_with(DASHES));
    let dashed = dashed.count();
    let mut after_sentence = false;
    for line in lines {
        if let Some(rest) = line.text.strip_prefix(DASHES) {
            let is_sign = rest.starts_with(|c: char| c.is_numeric() || "$€£.".contains(c));
            let is_dialogue = !is_sign || dashed > 1 || after_sentence;
            if is_dialogue && !rest.is_empty() && !rest.starts_with(DASHES) {
                line.text = rest.trim_start().to_owned().into();
            }
        }
        after_sentence = dashed > 0 && line.text.ends_with(['.', '?', '!', '…']);
    }
}
