//! A ctm reference with a ctm hypothesis. Neither has utterances, so each channel is cut into
//! chunks, at pauses that both files have.

use foldhash::HashMap;
use werscore::corpus::nist::ctm::{self, Block, Word};
use werscore::corpus::nist::quote;
use werscore::{Error, Side};

use super::arguments::Arguments;
use super::corpus::{Corpus, Figure, Origin};
use super::marked_words;

/// A chunk ends at the last common pause within this many words, or twice as many, and so on.
const WORDS: usize = 50;

pub fn pair(corpus: &mut Corpus, args: &Arguments) -> Result<(), Error> {
    let rows = [ctm::words(corpus.files[0])?, ctm::words(corpus.files[1])?];
    corpus.figures = Figure::all([Some(&rows[0]), Some(&rows[1])]);
    let mut numbers = HashMap::default();
    let mut channels: Vec<[Vec<Block>; 2]> = Vec::new();
    for (side, rows) in rows.iter().enumerate() {
        for block in ctm::blocks(rows) {
            let Word { file, channel, .. } = block.rows[0];
            let number = *numbers.entry([file, channel]).or_insert(channels.len());
            if number == channels.len() {
                channels.push(Default::default());
            }
            channels[number][side].push(block);
        }
    }
    for sides in &channels {
        let first = sides.iter().flatten().next().expect("a row made it");
        let Word { file, channel, .. } = first.rows[0];
        if let Some(side) = sides.iter().position(Vec::is_empty) {
            let (other, name, channel) = (corpus.files[side].name, quote(file), quote(channel));
            let cause = format!("{other} has no word in file {name}, channel {channel}");
            return Err(corpus.files[1 - side].error(file, cause));
        }
        let mut rest = sides.each_ref().map(Vec::as_slice);
        while rest.iter().any(|blocks| !blocks.is_empty()) {
            let lengths = first_chunk(rest);
            let speaker = [file, b"-", channel].concat().into();
            let origin = Origin::Chunk(Box::new([file, channel]));
            let utterance = corpus.push(speaker, origin, [b""; 2]);
            for (at, side) in [Side::Reference, Side::Hypothesis].into_iter().enumerate() {
                let chunk;
                (chunk, rest[at]) = rest[at].split_at(lengths[at]);
                let words = marked_words::of_rows(chunk.iter().copied(), side, args);
                utterance.set_words(at, words);
            }
        }
    }
    Ok(())
}

/// How many blocks of each side the next chunk has.
fn first_chunk(sides: [&[Block]; 2]) -> [usize; 2] {
    let mut most = WORDS;
    while sides.iter().any(|blocks| blocks.len() > most) {
        if let Some(lengths) = last_common_pause(sides, most) {
            return lengths;
        }
        most *= 2;
    }
    sides.map(<[Block]>::len)
}

/// Walks back through both sides, the one whose last word starts later first.
fn last_common_pause(sides: [&[Block]; 2], most: usize) -> Option<[usize; 2]> {
    let last_word = |side: usize, lengths: [usize; 2]| span(&sides[side][lengths[side] - 1]);
    // Drops the words of one side that lie wholly after the other's last.
    let catch_up = |side: usize, lengths: &mut [usize; 2]| {
        while lengths[side] > 1 && last_word(side, *lengths)[0] > last_word(1 - side, *lengths)[1] {
            lengths[side] -= 1;
        }
    };
    let later = |lengths| usize::from(last_word(0, lengths)[0] <= last_word(1, lengths)[0]);
    let mut lengths = sides.map(|blocks| blocks.len().min(most + 1));
    if lengths.contains(&0) {
        return None;
    }
    catch_up(later(lengths), &mut lengths);
    while lengths.iter().all(|&length| length > 1) {
        let ends = [0, 1].map(|side| last_word(side, lengths)[1]);
        let starts = [0, 1].map(|side| {
            let next = sides[side].get(lengths[side]);
            next.map_or(f64::INFINITY, |block| span(block)[0])
        });
        if ends[0].max(ends[1]) <= starts[0].min(starts[1]) {
            return Some(lengths);
        }
        let side = later(lengths);
        lengths[side] -= 1;
        catch_up(1 - side, &mut lengths);
    }
    None
}

/// The first start and the last end of its words.
fn span(block: &Block) -> [f64; 2] {
    let starts = block.words().map(|word| word.start);
    [
        starts.fold(f64::INFINITY, f64::min),
        (block.words().map(Word::end)).fold(f64::NEG_INFINITY, f64::max),
    ]
}
