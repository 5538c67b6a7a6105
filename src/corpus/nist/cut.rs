//! Sharing a ctm file's words among an stm file's segments, by sclite's rule.

use std::collections::HashMap;
use std::ops::Range;

use super::ctm::{Word, blocks};
use super::stm::Segment;
use super::{Text, quote};
use crate::Result;

/// Groups `words`, read from `ctm`, by file and channel, and gives each segment's range of them.
pub fn cut(segments: &[Segment], words: &mut [Word], ctm: Text) -> Result<Vec<Range<usize>>> {
    let mut numbers = HashMap::new();
    let mut channels: Vec<Vec<usize>> = Vec::new();
    for (at, segment) in segments.iter().enumerate() {
        let entry = numbers.entry([segment.file, segment.channel]);
        let number = *entry.or_insert_with(|| {
            channels.push(Vec::new());
            channels.len() - 1
        });
        channels[number].push(at);
    }

    let mut grouped = vec![Vec::new(); channels.len()];
    for run in words.chunk_by(|a, b| (a.file, a.channel) == (b.file, b.channel)) {
        let Word { file, channel, .. } = run[0];
        let Some(&number) = numbers.get(&[file, channel]) else {
            let (name, channel) = (quote(file), quote(channel));
            let cause = format!("the reference has no segment in file {name}, channel {channel}");
            return Err(ctm.error(file, cause));
        };
        grouped[number].extend_from_slice(run);
    }

    let mut ranges = vec![0..0; segments.len()];
    let mut start = 0;
    for (channel, group) in channels.iter().zip(grouped) {
        words[start..][..group.len()].copy_from_slice(&group);
        let ends = channel.iter().map(|&at| segments[at].end);
        for (&at, range) in channel.iter().zip(cut_by_time(ends, &middles(&group))) {
            ranges[at] = start + range.start..start + range.end;
        }
        start += group.len();
    }
    Ok(ranges)
}

/// The range of one channel's rows for each of its segments, given by their `ends`.
///
/// Nothing is sorted by time. The segments, in their order, each take the rows up to the first
/// whose midpoint is not before the segment's end, and the last takes the rest.
pub(in crate::corpus) fn cut_by_time(
    ends: impl ExactSizeIterator<Item = f64>,
    middles: &[f64],
) -> impl Iterator<Item = Range<usize>> {
    let (count, mut start) = (ends.len(), 0);
    (1..).zip(ends).map(move |(number, end)| {
        // sclite keeps a segment's times, but not a word's, in 32 bits.
        let is_before = |&&middle: &&f64| number == count || middle < f64::from(end as f32);
        let stop = start + middles[start..].iter().take_while(is_before).count();
        std::mem::replace(&mut start, stop)..stop
    })
}

/// Each word's midpoint. The rows of a block of alternatives all have that of its latest word.
fn middles(words: &[Word]) -> Vec<f64> {
    let middles = blocks(words).flat_map(|block| {
        let latest = block.latest().map_or(f64::MIN, Word::middle);
        std::iter::repeat_n(latest, block.rows.len())
    });
    middles.collect()
}
