//! The `sgml` report, which `-p` also pipes to `sc_stats`: every alignment, for programs.
//!
//! It is SGML only in name. sclite escapes nothing but a word's semicolons, and its readers expect that.

use std::io::{self, Write};

use werscore::corpus::nist::{Writing, untag_word};

use super::Scored;
use super::corpus::{Figure, Origin, Turn};
use super::layout::{put, put_decimal, put_number, write_in_order};
use super::notes::NotedWord;

pub fn write(scored: &Scored, out: &mut (impl Write + Send)) -> io::Result<()> {
    let corpus = scored.corpus;
    out.write_all(&header(scored))?;
    let lay_out = |turns: &[Turn], out: &mut Vec<u8>| {
        let (mut columns, mut steps) = (Vec::new(), Vec::new());
        for &turn in turns {
            let speaker = &corpus.speakers[turn.speaker];
            if turn.number == 0 {
                put(out, &[b"<SPEAKER id=\"", &speaker.name, b"\">\n"]);
            }
            columns.clear();
            steps.clear();
            corpus.add_columns(turn.utterance, &mut columns);
            corpus.add_steps(turn.utterance, &columns, &mut steps);
            open_path(scored, turn, steps.len(), out);
            for (at, step) in steps.iter().enumerate() {
                out.extend((at > 0).then_some(b':'));
                put_step(scored, step, out);
            }
            out.extend_from_slice(b"\n</PATH>\n");
            if turn.number + 1 == speaker.utterances.len() {
                out.extend_from_slice(b"</SPEAKER>\n");
            }
        }
    };
    write_in_order(scored.context, corpus.turns(), lay_out, out)?;
    out.write_all(b"</SYSTEM>\n")
}

fn attribute(out: &mut Vec<u8>, name: &str, value: &[u8]) {
    put(out, &[b" ", name.as_bytes(), b"=\"", value, b"\""]);
}

fn header(scored: &Scored) -> Vec<u8> {
    let truth = |is_set| if is_set { "TRUE" } else { "FALSE" };
    let mut out = b"<SYSTEM".to_vec();
    attribute(&mut out, "title", scored.title);
    for (name, value) in [
        ("ref_fname", scored.corpus.files[0].name),
        ("hyp_fname", scored.corpus.files[1].name),
        ("creation_date", scored.date),
        ("format", "2.4"),
        ("frag_corr", truth(scored.args.fragments)),
        ("opt_del", truth(scored.args.optional_words)),
        ("weight_ali", truth(false)),
        ("weight_filename", ""),
    ] {
        attribute(&mut out, name, value.as_bytes());
    }
    out.extend(b">\n");
    let (categories, labels) = (&scored.labels.categories, &scored.labels.labels);
    for (kind, all) in [("LABEL", labels), ("CATEGORY", categories)] {
        for values in all {
            put(&mut out, &[b"<", kind.as_bytes()]);
            for (name, value) in ["id", "title", "desc"].into_iter().zip(values) {
                attribute(&mut out, name, value);
            }
            put(&mut out, &[b">\n</", kind.as_bytes(), b">\n"]);
        }
    }
    out
}

fn open_path(scored: &Scored, turn: Turn, steps: usize, out: &mut Vec<u8>) {
    let Scored { corpus, args, .. } = scored;
    out.extend_from_slice(b"<PATH id=\"");
    corpus.put_id(turn, out);
    out.extend_from_slice(b"\" word_cnt=\"");
    put_number(out, steps as u64);
    out.push(b'"');
    let origin = &corpus.utterances[turn.utterance].origin;
    if let Some(labels) = origin.labels() {
        attribute(out, "labels", labels);
    }
    if let Some([file, channel]) = origin.channel() {
        attribute(out, "file", file);
        attribute(out, "channel", channel);
    }
    out.extend_from_slice(b" sequence=\"");
    put_number(out, (scored.earlier + turn.utterance) as u64);
    if let Origin::Segment(segment) = origin {
        for (name, time) in [("\" R_T1=\"", segment.start), ("\" R_T2=\"", segment.end)] {
            out.extend_from_slice(name.as_bytes());
            put_decimal(out, f64::from(time as f32), 3);
        }
    }
    out.push(b'"');
    if args.characters.is_some() {
        attribute(out, "char_align", b"1");
    }
    if args.case_sensitive {
        attribute(out, "case_sense", b"1");
    }
    if !corpus.figures.is_empty() {
        let names = corpus.figures.iter().map(|&figure| match figure {
            Figure::Times(side) => ["r_t1+t2", "h_t1+t2"][side],
            Figure::Confidence(side) => ["r_conf", "h_conf"][side],
        });
        attribute(out, "word_aux", Vec::from_iter(names).join(",").as_bytes());
    }
    out.extend_from_slice(b">\n");
}

fn put_step(scored: &Scored, step: &NotedWord, out: &mut Vec<u8>) {
    out.push(step.column.letter());
    for side in 0..2 {
        out.push(b',');
        if let Some(note) = step.note(side) {
            out.push(b'"');
            put_escaped(step.column.words[side], out);
            if let Some(tags) = &note.tags {
                put_tags(scored, tags, out);
            }
            out.push(b'"');
        }
    }
    for &figure in &scored.corpus.figures {
        out.push(b',');
        let (Figure::Times(side) | Figure::Confidence(side)) = figure;
        match (figure, step.note(side)) {
            (_, None) => {}
            (Figure::Confidence(_), Some(note)) => put_decimal(out, note.confidence, 6),
            (Figure::Times(_), Some(note)) => {
                put_decimal(out, note.times[0], 3);
                out.push(b'+');
                put_decimal(out, note.times[1], 3);
            }
        }
    }
}

fn put_escaped(word: &[u8], out: &mut Vec<u8>) {
    for &byte in word {
        if byte == b';' {
            out.push(b'\\');
        }
        out.push(byte);
    }
}

/// A tagged word has exactly two tags, either of which may be empty.
fn put_tags(scored: &Scored, mut written: &[u8], out: &mut Vec<u8>) {
    let mut tag = Vec::new();
    for _ in 0..2 {
        let characters = scored.args.encoding.characters(written);
        let next = untag_word(characters, Writing::Tag, &mut tag);
        out.push(b';');
        put_escaped(&tag, out);
        written = &written[next.unwrap_or(written.len())..];
    }
}
