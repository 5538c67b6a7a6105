//! Speakers' names that are written in the text of a cue.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{Cue, Line};

/// The longest name, in bytes.
const LONGEST: usize = 60;

/// The speaker and the speech, after WhisperX's `[SPEAKER_00]:` or whisper.cpp's `(speaker 0)`.
pub fn label(text: &str) -> Option<(&str, &str)> {
    let (speaker, speech) = match text.strip_prefix("(speaker ") {
        Some(rest) => rest.split_once(')').filter(|(name, _)| name.len() <= 2)?,
        None => {
            let (name, rest) = text.strip_prefix('[')?.split_once(']')?;
            (name, rest.strip_prefix(':')?)
        }
    };
    Some((speaker, speech.trim_start()))
}

/// Moves `Ann Lee:` from the text to the speaker, in a file where most cues start so, as Zoom's do.
/// Captions name a speaker only as the turn changes, and in capitals, so `ANN:` is moved in any file
/// whose speech is not all in capitals. Gives a note if it moved any.
pub(super) fn take_names(file: &str, cues: &[Cue], lines: &mut [Line<'_>]) -> Option<String> {
    let spoken = || cues.iter().filter(|cue| !cue.lines.is_empty());
    let mut uses: HashMap<&str, usize> = HashMap::default();
    for name in spoken().filter_map(|cue| name_of(&lines[cue.lines.start])) {
        *uses.entry(name).or_default() += 1;
    }
    let is_capitalised = |name: &str| {
        !name
            .split(' ')
            .any(|word| word.starts_with(char::is_lowercase))
    };
    uses.retain(|name, &mut count| count > 1 || is_capitalised(name));
    let named: usize = uses.values().sum();
    if named < 2 || named * 2 <= spoken().count() {
        // `MAN 2:` comes back, where a heading such as `STEP 2:` is said once.
        uses.retain(|name, &mut count| {
            let mut letters = name.chars().filter(|c| c.is_alphabetic());
            letters.all(char::is_uppercase) && (count > 1 || !name.contains(char::is_numeric))
        });
        let has_small = |line: &Line| line.text.contains(char::is_lowercase);
        if uses.is_empty() || !lines.iter().any(has_small) {
            return None;
        }
    }
    let named: usize = uses.values().sum();
    let mut example = None;
    for cue in spoken() {
        let first = &mut lines[cue.lines.start];
        if let Some(name) = name_of(first).filter(|name| uses.contains_key(name))
            && let Cow::Borrowed(text) = first.text
        {
            first.text = text[name.len() + 1..].into();
            (lines[cue.lines.clone()].iter_mut()).for_each(|line| line.speaker = name);
            example.get_or_insert(name);
        }
    }
    let start = if named == 1 {
        "cue starts"
    } else {
        "cues start"
    };
    example.map(|name| {
        format!(
            "{file}: {named} {start} with a name, such as \"{name}:\", which is read as the speaker"
        )
    })
}

fn name_of<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (Cow::Borrowed(text), "") = (&line.text, line.speaker) else {
        return None;
    };
    let colon = memchr::memchr(b':', &text.as_bytes()[..text.len().min(LONGEST)])?;
    let (name, rest) = text.split_at(colon);
    let is_name = name.contains(char::is_alphabetic) && name.split(' ').count() <= 5;
    (is_name && rest.starts_with(": ")).then_some(name)
}
