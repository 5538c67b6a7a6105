//! The `pralign` report: every utterance's alignment, speaker by speaker.

use std::io::{self, Write};
use std::sync::Mutex;

use werscore::{Context, Counts, Op};

use super::arguments::Arguments;
use super::columns::Column;
use super::corpus::{Corpus, Origin, Utterance};
use super::encoding::Case;

/// The utterances that one task lays out, and the tasks whose text is held at once.
const SHARE: usize = 128;
const SHARES: usize = 16;

/// A speaker, and the number of one of that speaker's utterances.
#[derive(Clone, Copy)]
struct Turn {
    speaker: usize,
    turn: usize,
}

/// One thread writes what was laid out before, while the others lay out more.
enum Task<'a> {
    Write(&'a [Vec<u8>]),
    LayOut(&'a [Turn]),
}

pub fn write(
    context: &Context,
    corpus: &Corpus,
    title: &[u8],
    args: &Arguments,
    out: &mut (impl Write + Send),
) -> io::Result<()> {
    write!(
        out,
        "\n\n\t\tDUMP OF SYSTEM ALIGNMENT STRUCTURE\n\nSystem name:   "
    )?;
    out.write_all(title)?;
    writeln!(out, "\n\nSpeakers: ")?;
    for (number, speaker) in corpus.speakers.iter().enumerate() {
        write!(out, "   {number:2}:  ")?;
        out.write_all(&speaker.name)?;
        writeln!(out)?;
    }
    writeln!(out)?;

    let speakers = corpus.speakers.iter().enumerate();
    let mut turns = speakers.flat_map(|(speaker, own)| {
        (0..own.utterances.len()).map(move |turn| Turn { speaker, turn })
    });
    let (out, mut ready) = (Mutex::new(out), Vec::new());
    let out = || out.lock().expect("writing does not panic");
    loop {
        let batch: Vec<_> = turns.by_ref().take(SHARE * SHARES).collect();
        let shares = batch
            .chunks(batch.len().div_ceil(SHARES).max(1))
            .map(Task::LayOut);
        let tasks: Vec<_> = [Task::Write(&ready)].into_iter().chain(shares).collect();
        let texts = context.map(&tasks, |task| match task {
            Task::Write(texts) => texts
                .iter()
                .try_for_each(|text| out().write_all(text))
                .map(|()| Vec::new()),
            Task::LayOut(turns) => Ok(lay_out(corpus, turns, args)),
        });
        ready = texts
            .map_err(io::Error::other)?
            .into_iter()
            .collect::<io::Result<_>>()?;
        if batch.is_empty() {
            return writeln!(out());
        }
    }
}

fn put(out: &mut Vec<u8>, parts: &[&[u8]]) {
    for part in parts {
        out.extend_from_slice(part);
    }
}

/// Much quicker than `write!`, and there are four numbers to an utterance.
fn put_number(out: &mut Vec<u8>, number: u64) {
    if number >= 10 {
        put_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}

fn lay_out(corpus: &Corpus, turns: &[Turn], args: &Arguments) -> Vec<u8> {
    /// Room for a short utterance.
    const BYTES: usize = 512;
    let (mut text, mut columns) = (Vec::with_capacity(turns.len() * BYTES), Vec::new());
    let out = &mut text;
    for &Turn {
        speaker: index,
        turn,
    } in turns
    {
        let speaker = &corpus.speakers[index];
        if turn == 0 {
            let before = format!("Speaker sentences{index:4}:  ");
            let after = format!("   #utts: {}\n", speaker.utterances.len());
            put(out, &[before.as_bytes(), &speaker.name, after.as_bytes()]);
        }
        let at = speaker.utterances[turn];
        heading(
            &corpus.utterances[at],
            corpus.batch.each[at],
            turn,
            args,
            out,
        );
        columns.clear();
        corpus.add_columns(at, &mut columns);
        if LABEL + columns.iter().map(width).sum::<usize>() >= args.line_width {
            wrap(&columns, args, out);
        } else if !columns.is_empty() {
            rows(&columns, b"", args, out);
        }
        out.push(b'\n');
    }
    text
}

fn heading(
    utterance: &Utterance,
    counts: Counts,
    turn: usize,
    args: &Arguments,
    out: &mut Vec<u8>,
) {
    match &utterance.origin {
        Origin::Line(id) => put(out, &[b"id: (", id, b")\n"]),
        Origin::Segment(timed) => {
            let segment = &timed.segment;
            put(
                out,
                &[
                    b"id: (",
                    segment.speaker,
                    format!("-{turn:03})\n").as_bytes(),
                ],
            );
            if let Some(labels) = segment.labels {
                put(out, &[b"Labels: ", labels, b"\n"]);
            }
            put(
                out,
                &[
                    b"File: ",
                    segment.file,
                    b"\nChannel: ",
                    segment.channel,
                    b"\n",
                ],
            );
        }
    }
    out.extend_from_slice(b"Scores: (#C #S #D #I)");
    for score in [
        counts.hits,
        counts.substitutions,
        counts.deletions,
        counts.insertions,
    ] {
        out.push(b' ');
        put_number(out, score);
    }
    out.push(b'\n');
    if args.case_sensitive {
        // The spelling is sclite's.
        out.extend_from_slice(b"Attributes: Case_sensitve \n");
    }
}

const LABEL: usize = "REF:  ".len();

/// In bytes, with the space after it. A gap is at least one wide.
fn width(column: &Column) -> usize {
    let gap = usize::from(matches!(column.op, Op::Deletion | Op::Insertion));
    column.words[0].len().max(column.words[1].len()).max(gap) + 1
}

/// The column that reaches the line's width starts the next line, unless it is the very last.
fn wrap(runs: &[Column], args: &Arguments, out: &mut Vec<u8>) {
    let mut columns = Vec::new();
    for &run in runs {
        if run.words[0].contains(&b' ') {
            let words = run.words[0].split(|&byte| byte == b' ');
            columns.extend(words.map(|word| Column {
                words: [word; 2],
                ..run
            }));
        } else {
            columns.push(run);
        }
    }
    let (mut rest, mut prefix) = (&columns[..], &b""[..]);
    while !rest.is_empty() {
        let mut used = prefix.len() + LABEL;
        let reaching = rest[..rest.len() - 1].iter().position(|column| {
            used += width(column);
            used >= args.line_width
        });
        let (line, after) = rest.split_at(reaching.map_or(rest.len(), |at| at.max(1)));
        if !prefix.is_empty() {
            out.push(b'\n');
        }
        rows(line, prefix, args, out);
        (rest, prefix) = (after, b">> ");
    }
}

fn rows(columns: &[Column], prefix: &[u8], args: &Arguments, out: &mut Vec<u8>) {
    for (side, label, gap) in [(0, b"REF:  ", Op::Insertion), (1, b"HYP:  ", Op::Deletion)] {
        put(out, &[prefix, label]);
        for column in columns {
            let start = out.len();
            if column.op == gap {
                out.resize(start + column.words[1 - side].len(), b'*');
            } else {
                out.extend_from_slice(column.words[side]);
                if column.op != Op::Hit && !args.case_sensitive {
                    args.encoding.convert(out, start, Case::Upper);
                }
            }
            // A capital may have more bytes than its small letter.
            for _ in out.len()..(start + width(column)).max(out.len() + 1) {
                out.push(b' ');
            }
        }
        out.push(b'\n');
    }
    put(out, &[prefix, b"Eval: "]);
    let mut at = out.len();
    out.resize(at + columns.iter().map(width).sum::<usize>(), b' ');
    for column in columns {
        out[at] = match column.op {
            Op::Hit => b' ',
            Op::Substitution => b'S',
            Op::Deletion => b'D',
            Op::Insertion => b'I',
        };
        at += width(column);
    }
    out.push(b'\n');
}
