//! The progress lines of `-f 1`. Scoring is over before they are written.

use std::io::{self, Write};

use super::arguments::{Arguments, Formats};
use super::corpus::{Corpus, same_channel};

pub fn write(corpus: &Corpus, args: &Arguments, out: &mut impl Write) -> io::Result<()> {
    let [reference, hypothesis] = corpus.files.map(|file| file.name);
    writeln!(
        out,
        "Begin alignment of Ref File: '{reference}' and Hyp File: '{hypothesis}'"
    )?;
    match args.formats {
        Formats::Trn(_) => lines(corpus, out),
        Formats::Stm => segments(corpus, args, out),
        Formats::Ctm => recordings(corpus, out),
    }
}

fn lines(corpus: &Corpus, out: &mut impl Write) -> io::Result<()> {
    let mut last = 0;
    for turn in corpus.turns_as_read() {
        let (speaker, count) = (turn.speaker, turn.number + 1);
        if std::mem::replace(&mut last, speaker) != speaker {
            writeln!(out)?;
        }
        write!(out, "\r    Alignment# {count} for speaker ")?;
        out.write_all(&corpus.speakers[speaker].name)?;
        write!(out, "          ")?;
    }
    writeln!(out, "\n")
}

fn recordings(corpus: &Corpus, out: &mut impl Write) -> io::Result<()> {
    let channels = corpus
        .utterances
        .iter()
        .filter_map(|it| it.origin.channel());
    let mut files = Vec::from_iter(channels.map(|[file, _]| file));
    files.dedup();
    files.into_iter().try_for_each(|file| {
        out.write_all(&[b"    Performing Word alignments for file '", file, b"'.\n"].concat())
    })
}

fn segments(corpus: &Corpus, args: &Arguments, out: &mut impl Write) -> io::Result<()> {
    for channel in corpus.segments.chunk_by(same_channel) {
        let file = channel[0].segment.file;
        out.write_all(&[b"    Performing alignments for file '", file, b"'.\n"].concat())?;
        let (mut skipped, mut ignored, mut words) = (0, 0, 0);
        for (count, share) in (1..).zip(channel) {
            write!(out, "\r        {count} of {} Segments ", channel.len())?;
            skipped += usize::from(share.is_skipped);
            let left_out = [
                args.reduces_reference
                    .then(|| format!("{skipped} skipped segs")),
                args.reduces_hypothesis
                    .then(|| format!("{} skipped words", share.skipped_words)),
            ];
            match Vec::from_iter(left_out.into_iter().flatten()).join(", ") {
                none if none.is_empty() => {
                    out.write_all(&[b"For Channel ", share.segment.channel, b". "].concat())?;
                }
                // sclite numbers every channel 1 here.
                left_out => write!(out, "({left_out}) For Channel 1. ")?,
            }
            if share.segment.is_ignored() && !share.is_skipped {
                ignored += 1;
                words += share.rows.len();
            }
            if ignored > 0 {
                write!(
                    out,
                    " ({ignored} Ignored Segments, {words} Ignored Hyp Words.)"
                )?;
            }
            if ignored > 0 || !share.is_skipped {
                write!(out, "    ")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
