//! The `dtl` report, and each speaker's in `spk`: rates, then every wrong word by how often it came.

use std::cmp::Reverse;

use foldhash::HashMap;
use werscore::{Counts, Op};

use super::Scored;
use super::corpus::Speaker;
use super::layout::{put, put_number};
use super::summary::decimal;

const SUBSTITUTED: &str = "\
* NOTE: The 'Substitution' words are those reference words
        for which the recognizer supplied an incorrect word.
";
const FALSELY_RECOGNISED: &str = "\
* NOTE: The 'Falsely Recognized' words are those hypothesis words
        which the recognizer incorrectly substituted for a reference word.
";

pub fn overall(scored: &Scored) -> Vec<u8> {
    let mut out = Vec::new();
    let start = b"DETAILED OVERALL REPORT FOR THE SYSTEM: ";
    put(&mut out, &[start, scored.title, b"\n"]);
    body(scored, 0..scored.corpus.utterances.len(), &mut out);
    out
}

pub fn of_speaker(scored: &Scored, speaker: &Speaker, out: &mut Vec<u8>) {
    put(out, &[b"SCORING FOR SPEAKER: ", &speaker.name]);
    put(out, &[b"\n     of ", scored.title, b"\n"]);
    body(scored, speaker.utterances.iter().copied(), out);
}

fn body(
    scored: &Scored,
    utterances: impl ExactSizeIterator<Item = usize> + Clone,
    out: &mut Vec<u8>,
) {
    let corpus = scored.corpus;
    let each = utterances.clone().map(|at| corpus.batch.each[at]);
    out.extend(sentence_rates(each.clone()).bytes());
    out.extend(word_rates(each.sum()).bytes());

    let (mut pairs, mut inserted, mut deleted) = <(Tally<2>, Tally<1>, Tally<1>)>::default();
    let mut columns = Vec::new();
    for at in utterances.filter(|&at| corpus.batch.each[at].errors() > 0) {
        columns.clear();
        corpus.add_columns(at, &mut columns);
        for column in &columns {
            match column.op {
                Op::Hit => {}
                Op::Substitution => *pairs.entry(column.words).or_default() += 1,
                Op::Deletion => *deleted.entry([column.words[0]]).or_default() += 1,
                Op::Insertion => *inserted.entry([column.words[1]]).or_default() += 1,
            }
        }
    }
    let [said, heard] = [0, 1].map(|side| {
        let mut words = Tally::default();
        for (pair, count) in &pairs {
            *words.entry([pair[side]]).or_default() += count;
        }
        words
    });
    list("CONFUSION PAIRS", pairs, "", out);
    list("INSERTIONS", inserted, "", out);
    list("DELETIONS", deleted, "", out);
    list("SUBSTITUTIONS", said, SUBSTITUTED, out);
    out.extend(b"\n\n");
    list("FALSELY RECOGNIZED", heard, FALSELY_RECOGNISED, out);
    out.push(b'\n');
}

fn percent(count: f64, of: u64) -> String {
    match of {
        0 => " UNDEF%".to_owned(),
        _ => format!(" {}", decimal(count / of as f64 * 100.0, 1, '%')),
    }
}

fn sentence_rates(each: impl ExactSizeIterator<Item = Counts> + Clone) -> String {
    let all = each.len() as u64;
    let with = |label: &str, errors: fn(&Counts) -> u64| {
        let count = each.clone().filter(|counts| errors(counts) > 0).count();
        format!("{label:39}{}   ({count:4})\n", percent(count as f64, all))
    };
    [
        format!(
            "\nSENTENCE RECOGNITION PERFORMANCE\n\n{:50}{all:4}\n",
            " sentences"
        ),
        with(" with errors", Counts::errors),
        "\n".to_owned(),
        // The spelling is sclite's.
        with("   with substitions", |counts| counts.substitutions),
        with("   with deletions", |counts| counts.deletions),
        with("   with insertions", |counts| counts.insertions),
    ]
    .concat()
}

fn word_rates(counts: Counts) -> String {
    let length = counts.reference_length();
    let rate = |label: &str, count: u64| {
        let share = percent(count as f64, length);
        format!("Percent {label:18}= {share}   ({count:4})\n")
    };
    let words = |label: &str, count: u64| format!("{label:26}={:11}({count:4})\n", "");
    let accuracy = percent(length as f64 - counts.errors() as f64, length);
    let aligned = length + counts.insertions;
    [
        "\n\nWORD RECOGNITION PERFORMANCE\n\n".to_owned(),
        rate("Total Error", counts.errors()) + "\n",
        rate("Correct", counts.hits) + "\n",
        rate("Substitution", counts.substitutions),
        rate("Deletions", counts.deletions),
        rate("Insertions", counts.insertions),
        format!("Percent Word Accuracy     = {accuracy}\n\n\n"),
        words("Ref. words", length),
        words("Hyp. words", aligned - counts.deletions),
        words("Aligned words", aligned) + "\n",
    ]
    .concat()
}

/// How often each word, or pair of words, came.
type Tally<'a, const N: usize> = HashMap<[&'a [u8]; N], u64>;

fn list<const N: usize>(title: &str, tally: Tally<N>, note: &str, out: &mut Vec<u8>) {
    let kinds = tally.len();
    let heading = format!(
        "{title:33}Total                 ({kinds})\n{:33}With >=  1 occurrences ({kinds})\n\n",
        ""
    );
    out.extend(heading.bytes());
    let mut entries = Vec::from_iter(tally.into_iter().map(|(words, n)| (Reverse(n), words)));
    entries.sort_unstable();
    let mut total = 0;
    for (rank, (Reverse(count), words)) in (1..).zip(entries) {
        for (number, after) in [(rank, ": "), (count, "  ->  ")] {
            let digits = number.ilog10() as usize + 1;
            out.resize(out.len() + 4usize.saturating_sub(digits), b' ');
            put_number(out, number);
            out.extend_from_slice(after.as_bytes());
        }
        for (at, word) in words.into_iter().enumerate() {
            put(out, &[if at > 0 { b" ==> " } else { b"" }, word]);
        }
        out.push(b'\n');
        total += count;
    }
    let end = if note.is_empty() { "\n" } else { note };
    out.extend(format!("     -------\n     {total:5}\n\n\n{end}").bytes());
}
