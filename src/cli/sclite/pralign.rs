//! Every utterance's alignment: speaker by speaker in `pralign`, and in `prf` in the order of the
//! files, with times and confidences.

use std::io::{self, Write};

use super::Scored;
use super::alignment_rows::Rows;
use super::corpus::{Origin, Turn};
use super::layout::{put, put_decimal, put_number, write_in_order};

pub fn write(scored: &Scored, out: &mut (impl Write + Send)) -> io::Result<()> {
    let Scored { corpus, args, .. } = scored;
    let mut text = Vec::new();
    title(scored, &mut text);
    text.push(b'\n');
    speakers(scored, &mut text);
    out.write_all(&text)?;

    let lay_out = |turns: &[Turn], out: &mut Vec<u8>| {
        let mut rows = Rows::default();
        for &turn in turns {
            if turn.number == 0 {
                let count = speaker(scored, turn, out);
                put(out, &[format!("   #utts: {count}\n").as_bytes()]);
            }
            heading(scored, turn, out);
            if args.case_sensitive {
                // The spelling is sclite's.
                out.extend_from_slice(b"Attributes: Case_sensitve \n");
            }
            rows.add(corpus, turn.utterance, &[], args, out);
            out.push(b'\n');
        }
    };
    write_in_order(scored.context, corpus.turns(), lay_out, out)?;
    writeln!(out)
}

/// Writes `prf`.
pub fn write_full(scored: &Scored, out: &mut (impl Write + Send)) -> io::Result<()> {
    let Scored { corpus, args, .. } = scored;
    out.write_all(&full_header(scored))?;
    let lay_out = |turns: &[Turn], out: &mut Vec<u8>| {
        let mut rows = Rows::default();
        for &turn in turns {
            let count = speaker(scored, turn, out);
            out.extend_from_slice(b"   utt# ");
            put_number(out, turn.number as u64);
            out.extend_from_slice(b" of ");
            put_number(out, count as u64);
            out.push(b'\n');
            heading(scored, turn, out);
            if args.characters.is_some() || args.case_sensitive {
                let characters = args.characters.map_or("", |_| "Character_align ");
                let case = if args.case_sensitive {
                    "Case_sensitve "
                } else {
                    ""
                };
                put(
                    out,
                    &[format!("Attributes: {characters}{case}\n").as_bytes()],
                );
            }
            if let Origin::Segment(segment) = &corpus.utterances[turn.utterance].origin {
                for (label, time) in [("Ref times: t1= ", segment.start), (" t2= ", segment.end)] {
                    out.extend_from_slice(label.as_bytes());
                    put_decimal(out, f64::from(time as f32), 2);
                }
                out.push(b'\n');
            }
            rows.add(corpus, turn.utterance, &corpus.figures, args, out);
            out.push(b'\n');
        }
    };
    let turns = corpus.turns_as_read().into_iter();
    write_in_order(scored.context, turns, lay_out, out)?;
    writeln!(out)
}

fn full_header(scored: &Scored) -> Vec<u8> {
    let Scored { corpus, args, .. } = scored;
    let mut text = b"NIST_TEXT_ALIGNMENT\nVERSION 0.1\n".to_vec();
    title(scored, &mut text);
    let ([reference, hypothesis], date) = (corpus.files.map(|file| file.name), scored.date);
    let mut facts = format!("Ref file:      {reference}\nHyp file:      {hypothesis}\n");
    facts += &format!("Creation date: \"{date}\"\n");
    if args.fragments {
        facts += "Fragment Correct Flag Set\n";
    }
    if args.optional_words {
        facts += "Optionally Deletable Flag Set\n";
    }
    facts += &format!("\nSpeaker Count: {}\n", corpus.speakers.len());
    text.extend(facts.bytes());
    speakers(scored, &mut text);

    let (categories, labels) = (&scored.labels.categories, &scored.labels.labels);
    if !(categories.is_empty() && labels.is_empty()) {
        text.extend(b"Utterance Label definitions:\n");
    }
    for (kind, all) in [("Category", categories), ("Label", labels)] {
        for [id, title, description] in all {
            put(&mut text, &[b"    ", kind.as_bytes(), b": id: \"", id]);
            put(&mut text, &[b"\" title: \"", title]);
            put(&mut text, &[b"\" description: \"", description, b"\"\n"]);
        }
    }
    text.push(b'\n');
    text
}

fn title(scored: &Scored, out: &mut Vec<u8>) {
    let start = b"\n\n\t\tDUMP OF SYSTEM ALIGNMENT STRUCTURE\n\nSystem name:   ";
    put(out, &[start, scored.title, b"\n"]);
}

fn speakers(scored: &Scored, out: &mut Vec<u8>) {
    out.extend_from_slice(b"Speakers: \n");
    for (number, speaker) in scored.corpus.speakers.iter().enumerate() {
        let before = format!("   {number:2}:  ");
        put(out, &[before.as_bytes(), &speaker.name, b"\n"]);
    }
    out.push(b'\n');
}

/// Names the speaker of `turn`, and gives the number of their utterances.
fn speaker(scored: &Scored, turn: Turn, out: &mut Vec<u8>) -> usize {
    let speaker = &scored.corpus.speakers[turn.speaker];
    let before = format!("Speaker sentences{:4}:  ", turn.speaker);
    put(out, &[before.as_bytes(), &speaker.name]);
    speaker.utterances.len()
}

fn heading(scored: &Scored, turn: Turn, out: &mut Vec<u8>) {
    let corpus = scored.corpus;
    out.extend_from_slice(b"id: ");
    corpus.put_id(turn, out);
    out.push(b'\n');
    let origin = &corpus.utterances[turn.utterance].origin;
    if let Some(labels) = origin.labels() {
        put(out, &[b"Labels: ", labels, b"\n"]);
    }
    if let Some([file, channel]) = origin.channel() {
        put(out, &[b"File: ", file, b"\nChannel: ", channel, b"\n"]);
    }
    out.extend_from_slice(b"Scores: (#C #S #D #I)");
    let counts = corpus.batch.each[turn.utterance];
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
}
