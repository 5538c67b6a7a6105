//! Telling Kaldi text from plain lines and from a document, by how the lines begin.
//!
//! Either mistake changes the score: ids taken for words are free hits, and words taken for ids go
//! unscored. So evidence that points both ways is an error.

use foldhash::HashSet;

use super::fault;
use super::file::TextFile;
use super::format::Format;
use super::formats::kaldi;
use crate::Result;

/// How many lines are looked at. Pairing still checks every id.
const SAMPLE: usize = 1000;
/// From this many lines on, a pattern in their first words is not taken for chance.
const MANY: usize = 10;

/// The first lines of a file, split as if they had ids.
pub(super) struct Sample<'a> {
    file: &'a TextFile,
    lines: Vec<kaldi::Line<'a>>,
}

/// The format of two files that are both bare text.
pub(super) fn of_pair(reference: &Sample, hypothesis: &Sample) -> Result<Format> {
    let (sides, firsts) = ([reference, hypothesis], reference.ids());
    let unclear = |evidence: String| {
        Err(fault(format!(
            "cannot tell the format: {evidence}; pass `format=kaldi` if each line starts with an \
             id, or `format=lines` if it is all words"
        )))
    };
    if reference.file.text().is_empty() {
        return Err(fault(format!("{} has no utterances", reference.file.name)));
    }
    let word = sides.iter().find_map(|side| {
        let word = side.firsts().find(|first| !may_be_id(first))?;
        Some((side.file, word))
    });
    // The whole hypothesis file is searched, since it may be in another order.
    let shared = kaldi::lines(hypothesis.file).filter(|line| firsts.contains(line.id));
    let shared: HashSet<&str> = shared.map(|line| line.id).take(SAMPLE).collect();
    let are_tabbed = sides.iter().all(|side| kaldi::is_tabbed(side.file));
    let have_ids = sides.map(|side| side.has_ids() || side.lines.is_empty());
    let both_have_ids = have_ids[0] && have_ids[1];
    if are_tabbed && !shared.is_empty()
        || both_have_ids && word.is_none() && !reference.lines.is_empty()
    {
        return Ok(Format::Kaldi);
    }
    if let Some(side) = (sides.iter().zip(have_ids))
        .find_map(|(side, has_ids)| (has_ids && !side.lines.is_empty()).then_some(side))
    {
        let (name, id) = (&side.file.name, side.lines[0].id);
        return match word {
            None if !shared.is_empty() => Ok(Format::Kaldi),
            None => unclear(format!(
                "only the lines of {name} start with ids, such as \"{id}\""
            )),
            Some((file, word)) => Err(fault(format!(
                "cannot tell the format: lines of {name} start with ids, but {} starts with \
                 \"{word}\"; give it an id or remove it. If all ids are such words, pass \
                 `format=kaldi`; for one file with no ids, `ref_format` and `hyp_format`",
                file.place_of(word)
            ))),
        };
    }
    let count = reference.lines.len();
    let are_distinct = firsts.len() == count && reference.has_more_words();
    let is_reordered = shared.len() == count
        && hypothesis.lines.len() == count
        && !reference.firsts().eq(hypothesis.firsts());
    let pair_up =
        are_distinct && (is_reordered || count >= MANY && shared.len() * 100 >= count * 95);
    let all_may_be_ids = word.is_none() && !shared.is_empty() && reference.has_more_words();
    match (all_may_be_ids, pair_up) {
        (true, true) if is_reordered || !reference.most(|line| is_quantity(line.id)) => {
            Ok(Format::Kaldi)
        }
        (false, false) if !are_tabbed => Ok(Format::Lines),
        _ => unclear(format!(
            "first words such as \"{}\" could be ids or speech in {} and {}",
            reference.firsts().next().unwrap_or_default(),
            reference.file.name,
            hypothesis.file.name
        )),
    }
}

impl<'a> Sample<'a> {
    /// Refuses text that is none of the bare formats.
    pub fn of(file: &'a TextFile) -> Result<Self> {
        let lines = kaldi::lines(file).take(SAMPLE).collect();
        let sample = Self { file, lines };
        let cause = if sample.has_ids_last() {
            "the ids stand after the texts; add a header line, such as \"text\", a tab and \"id\""
        } else if sample.has_spaced_ids() {
            "the ids seem to have spaces in them; put a tab after each id"
        } else if sample.has_headings() {
            "lines of times or speakers stand between those of speech, and would be scored as words; \
             remove them, or export subtitles. If they were said, pass `format=lines`"
        } else if sample.has_speaker_labels() {
            "the lines start with speakers' names, which would be scored as words; remove them or, \
             if they were said, pass `format=lines` or `format=document`"
        } else {
            return Ok(sample);
        };
        let place = file.place_of(sample.lines[0].id);
        Err(fault(format!("{place}: {cause}")))
    }

    pub fn firsts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.lines.iter().map(|line| line.id)
    }

    pub fn ids(&self) -> HashSet<&'a str> {
        self.firsts().collect()
    }

    fn most(&self, test: impl Fn(&kaldi::Line) -> bool) -> bool {
        self.lines.iter().filter(|line| test(line)).count() * 2 > self.lines.len()
    }

    /// False of word lists and of unspaced scripts, whose first "word" is the whole utterance.
    fn has_more_words(&self) -> bool {
        self.most(|line| !line.text.is_empty())
    }

    /// Whether the lines start with ids, whatever the other side has.
    pub fn has_ids(&self) -> bool {
        let count = self.lines.len();
        let plain = self.firsts().filter(|first| is_id(first)).count();
        if plain > 0 && plain * 2 >= count {
            return !self.is_number_list() && !self.starts_with_terms();
        }
        let is_long =
            count >= MANY && self.most(|line| may_be_id(line.id) && !is_quantity(line.id));
        self.has_more_words() && self.ids().len() == count && (is_long || self.is_numbered())
    }

    /// Whether the first words are 1, 2, 3 and so on, in any order and with few gaps.
    fn is_numbered(&self) -> bool {
        let numbers: Option<Vec<u32>> = self.firsts().map(|first| first.parse().ok()).collect();
        let numbers = numbers.unwrap_or_default();
        let ends = numbers.iter().min().zip(numbers.iter().max());
        ends.is_some_and(|(&least, &most)| {
            let is_dense = ((most - least) as usize) < 2 * numbers.len();
            is_dense && (numbers.len() >= MANY || numbers.len() > 2 && least <= 1)
        })
    }

    /// `Q3` and `B12` start sentences too. A few of them are ids only if they begin alike.
    fn starts_with_terms(&self) -> bool {
        let is_term = |first: &str| {
            matches!(
                first.as_bytes(),
                [b'A'..=b'Z', b'1'..=b'9'] | [b'A'..=b'Z', b'1'..=b'9', b'0'..=b'9']
            )
        };
        let initials: HashSet<_> = self.firsts().map(|first| first.bytes().next()).collect();
        self.lines.len() < MANY && self.firsts().all(is_term) && initials.len() == self.lines.len()
    }

    /// One number a line, as in a test of spoken digits. As ids they would leave nothing to score.
    fn is_number_list(&self) -> bool {
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        (self.lines.iter()).all(|line| line.text.is_empty() && is_number(line.id))
    }

    fn has_ids_last(&self) -> bool {
        let lasts: HashSet<&str> = self.lines.iter().map(|line| last_word(line.text)).collect();
        let is_tabbed = kaldi::is_tabbed(self.file);
        self.most(|line| match is_tabbed {
            true => !line.text.contains(' ') && may_be_id(line.text) && !may_be_id(line.id),
            false => !may_be_id(line.id) && is_id(last_word(line.text)),
        }) && (is_tabbed || lasts.len() == self.lines.len().max(2))
    }

    /// `clip 1.wav hello`, with no tab to show where the id ends.
    fn has_spaced_ids(&self) -> bool {
        !kaldi::is_tabbed(self.file)
            && self.most(|line| !is_audio(line.id) && line.text.split(' ').take(3).any(is_audio))
    }

    /// Lines such as `Speaker 1 (00:01):` or `0:05` between those of speech, as editors export them.
    fn has_headings(&self) -> bool {
        let is_heading = |line: &&kaldi::Line| {
            let last = last_word(if line.text.is_empty() {
                line.id
            } else {
                line.text
            });
            let time = last.trim_matches(['(', ')', ':']);
            let is_time = time.contains(':')
                && time
                    .bytes()
                    .all(|byte| byte.is_ascii_digit() || byte == b':');
            is_time && line.text.split_whitespace().count() <= 3
        };
        let count = self.lines.iter().filter(is_heading).count();
        count > 1
            && (self.lines.len() / 3..=self.lines.len().div_ceil(2)).contains(&count)
            && self.lines.first().is_some_and(|first| is_heading(&first))
            && !self.has_ids()
    }

    /// `Ann: hello` or `Speaker 1: hello`. Unlike the ids of `utt1: hello`, names repeat or are words.
    fn has_speaker_labels(&self) -> bool {
        let label = |line: &'a str| {
            let colon = memchr::memchr(b':', &line.as_bytes()[..line.len().min(64)])?;
            let label = line[colon..].starts_with(": ").then(|| &line[..colon])?;
            let is_capital = !label.starts_with(char::is_lowercase);
            let words = label.split(' ').count();
            (words == 1 || words <= 3 && is_capital && !is_id(label.split(' ').next()?))
                .then_some(label)
        };
        let lines = self.file.lines().filter(|line| !line.is_empty());
        let labels: Vec<&str> = lines.take(SAMPLE).filter_map(label).collect();
        let is_speaker = |label: &&str| label.to_ascii_lowercase().starts_with("speaker");
        labels.len() * 2 > self.lines.len()
            && (labels.iter().all(is_speaker)
                || labels.iter().collect::<HashSet<_>>().len() < labels.len()
                || labels.len() > 1 && !labels.iter().any(|label| may_be_id(label)))
    }
}

pub(super) fn may_be_id(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || c == '_' || c == '-') || is_id(word)
}

/// `utt1`, `spk_a`, `84-121-0`, `u-1`, `007`, `4320211` and `intro.wav`, unlike `10`, `1st`, `COVID-19`
/// and `well-known`, which can start a sentence.
pub(super) fn is_id(word: &str) -> bool {
    let bytes = word.as_bytes();
    let is_number = bytes.iter().all(u8::is_ascii_digit);
    let is_numbered = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let is_hyphened = |three: &[u8]| matches!(three, [b'a'..=b'z', b'-', b'0'..=b'9']);
    bytes.contains(&b'_')
        || bytes.windows(2).any(is_numbered)
        || bytes.windows(3).any(is_hyphened) && !word.starts_with("covid")
        || bytes.iter().filter(|&&byte| byte == b'-').count() > 1
            && word.ends_with(|c: char| c.is_ascii_digit())
        || is_number
            && (word.len() > 1 && word.starts_with('0') || word.len() > 5 && !word.ends_with("000"))
        || is_audio(word)
}

fn is_audio(word: &str) -> bool {
    const AUDIO: [&str; 7] = ["wav", "flac", "mp3", "m4a", "ogg", "opus", "sph"];
    let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
    AUDIO
        .iter()
        .any(|audio| extension.eq_ignore_ascii_case(audio))
}

/// A number that a sentence may well start with, such as a dose, a year or that of a list's item.
fn is_quantity(word: &str) -> bool {
    let is_number = word
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b".,:".contains(&byte));
    let is_long = word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number
        && !word.starts_with('0')
        && (!is_long
            || word
                .parse()
                .is_ok_and(|year: u32| (1900..2100).contains(&year)))
}

fn last_word(text: &str) -> &str {
    text.rsplit(' ').next().unwrap_or(text)
}
