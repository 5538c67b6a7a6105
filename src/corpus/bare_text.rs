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
    if are_tabbed && !shared.is_empty()
        || have_ids == [true; 2] && word.is_none() && !reference.lines.is_empty()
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
        (true, true) => Ok(Format::Kaldi),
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
        let numbers = self.firsts().map(|first| first.parse::<usize>().ok());
        let counts_up = numbers
            .clone()
            .zip(0..)
            .all(|(number, at)| number == Some(at))
            || numbers.zip(1..).all(|(number, at)| number == Some(at));
        let plain = self.firsts().filter(|first| is_id(first)).count();
        let is_long = self.lines.len() >= MANY && self.ids().len() == self.lines.len();
        plain > 0 && plain * 2 >= self.lines.len() && !self.is_number_list()
            || self.has_more_words()
                && (counts_up && self.lines.len() > 2
                    || is_long && self.most(|line| may_be_id(line.id)))
    }

    /// One number a line, as in a test of spoken digits. As ids they would leave nothing to score.
    fn is_number_list(&self) -> bool {
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        (self.lines.iter()).all(|line| line.text.is_empty() && is_number(line.id))
    }

    fn has_ids_last(&self) -> bool {
        kaldi::is_tabbed(self.file)
            && self.most(|line| {
                !line.text.contains(' ') && may_be_id(line.text) && !may_be_id(line.id)
            })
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

fn may_be_id(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || c == '_' || c == '-') || is_id(word)
}

/// `utt1`, `spk_a`, `84-121-0`, `u-1`, `007`, `4320211` and `intro.wav`, unlike `10`, `1st`, `COVID-19`
/// and `well-known`, which can start a sentence.
pub(super) fn is_id(word: &str) -> bool {
    const AUDIO: [&str; 7] = ["wav", "flac", "mp3", "m4a", "ogg", "opus", "sph"];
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
        || (word.rsplit_once('.'))
            .is_some_and(|(_, end)| AUDIO.iter().any(|audio| end.eq_ignore_ascii_case(audio)))
}
