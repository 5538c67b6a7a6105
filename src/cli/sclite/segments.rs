//! An stm reference with a ctm hypothesis: each segment gets the words of its time.

use werscore::corpus::nist::ctm::{self, Word};
use werscore::corpus::nist::stm::{self, Segment};
use werscore::corpus::nist::{cut, quote};
use werscore::{Error, Side};

use super::arguments::Arguments;
use super::corpus::{Corpus, Figure, Origin, Share, same_channel};
use super::marked_words;
use crate::cli::terminal;

pub fn pair(corpus: &mut Corpus, args: &Arguments) -> Result<(), Error> {
    let [reference, hypothesis] = corpus.files;
    let mut segments = stm::segments(reference).collect::<Result<Vec<_>, _>>()?;
    let mut rows = ctm::words(hypothesis)?;
    corpus.figures = Figure::all([None, Some(&rows)]);
    // Without -s both files are in lower case already.
    let ranges = cut(&segments, &mut rows, hypothesis)?;
    let shares = segments.iter().zip(ranges).map(|(&segment, rows)| Share {
        segment,
        rows,
        is_skipped: false,
        skipped_words: 0,
    });
    let mut shares: Vec<Share> = shares.collect();
    for channel in shares.chunk_by(same_channel) {
        if channel.iter().all(|share| share.rows.is_empty()) {
            let Segment { file, channel, .. } = channel[0].segment;
            let (name, channel) = (quote(file), quote(channel));
            let cause = format!(
                "{} has no word in file {name}, channel {channel}",
                hypothesis.name
            );
            terminal::tell("warning", &reference.error(file, cause).to_string());
        }
    }
    if args.reduces_reference && skip_segments(&mut shares, &rows) {
        // A skipped segment leaves its words to the next.
        for (segment, share) in segments.iter_mut().zip(&shares) {
            if share.is_skipped {
                segment.end = f64::NEG_INFINITY;
            }
        }
        for (share, range) in shares
            .iter_mut()
            .zip(cut(&segments, &mut rows, hypothesis)?)
        {
            share.rows = range;
        }
    }

    let mut scored_rows = 0;
    for channel in shares.chunk_by_mut(same_channel) {
        let span = args.reduces_hypothesis.then(|| span_of(channel));
        let is_kept = |block: &ctm::Block| span.is_none_or(|span| touches(block, span));
        let mut skipped_words = 0;
        for share in &*channel {
            let blocks = || ctm::blocks(&rows[share.rows.clone()]);
            let skipped = blocks().filter(|block| !is_kept(block));
            skipped_words += skipped.flat_map(ctm::Block::words).count();
            if !share.is_skipped {
                scored_rows += blocks().filter(is_kept).flat_map(|it| it.rows).count();
                add(corpus, share.segment, blocks().filter(is_kept), args);
            }
        }
        (channel.iter_mut()).for_each(|share| share.skipped_words = skipped_words);
    }
    let segments = shares.iter().filter(|share| share.is_skipped).count();
    let (rows, [stm, ctm]) = (rows.len() - scored_rows, corpus.files.map(|it| it.name));
    if segments + rows > 0 {
        let note = format!("-m leaves out {segments} segments of {stm} and {rows} rows of {ctm}");
        terminal::tell("note", &note);
    }
    corpus.segments = shares;
    Ok(())
}

fn add<'a, 'r>(
    corpus: &mut Corpus<'a>,
    segment: Segment<'a>,
    blocks: impl Iterator<Item = ctm::Block<'r, 'r>>,
    args: &Arguments,
) {
    if segment.is_ignored() {
        return;
    }
    if (segment.labels).is_some_and(|labels| labels.eq_ignore_ascii_case(b"<unk>")) {
        let cause = "<unk> is read as the segment's labels; put <o> before it to score it";
        terminal::tell(
            "warning",
            &corpus.files[0].error(segment.file, cause).to_string(),
        );
    }
    let origin = Origin::Segment(Box::new(segment));
    let heard = marked_words::of_rows(blocks, Side::Hypothesis, args);
    let utterance = corpus.push(segment.speaker.into(), origin, [segment.text, b""]);
    utterance.set_words(1, heard);
}

/// The start and the end of a segment as sclite keeps them, in 32 bits.
fn times(segment: &Segment) -> [f64; 2] {
    [segment.start, segment.end].map(|time| f64::from(time as f32))
}

/// Skips the segments that lie before a channel's first word or after its last. Tells if any do.
fn skip_segments(shares: &mut [Share], rows: &[Word]) -> bool {
    for channel in shares.chunk_by_mut(same_channel) {
        let own = &rows[channel[0].rows.start..channel[channel.len() - 1].rows.end];
        let words = || ctm::blocks(own).flat_map(ctm::Block::words);
        let Some((first, last)) = words().next().zip(words().last()) else {
            continue;
        };
        for share in channel {
            let [start, end] = times(&share.segment);
            share.is_skipped = end <= first.start || last.end() <= start;
        }
    }
    shares.iter().any(|share| share.is_skipped)
}

/// From the first start to the last end of the segments that are not skipped.
fn span_of(channel: &[Share]) -> [f64; 2] {
    let kept = channel.iter().filter(|share| !share.is_skipped);
    kept.map(|share| times(&share.segment)).fold(
        [f64::INFINITY, f64::NEG_INFINITY],
        |[first, last], [start, end]| [first.min(start), last.max(end)],
    )
}

fn touches(block: &ctm::Block, [start, end]: [f64; 2]) -> bool {
    (block.words()).any(|word| word.start <= end && start <= word.end())
}
