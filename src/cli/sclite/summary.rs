//! The `sum` and `rsum` reports: each speaker, the total, and statistics over speakers.

use std::io::{self, Write};

use werscore::Counts;

use super::arguments::Arguments;
use super::boxed_table::{self, TableRow};
use super::corpus::Corpus;

const HEADING: &str = "SYSTEM SUMMARY PERCENTAGES by SPEAKER";
const NOTES: &str = "
* No Reference words for this/these speaker(s).  Word counts supplied
  rather than percents.
# No Reference words for this/these speaker(s).  NCE not computable.
+ Speaker(s) with no reference data is ignored
";

/// The places of the figures that count words, in a [`Figures`].
const WORD_FIGURES: std::ops::Range<usize> = 2..7;
const SENTENCE_ERRORS: usize = 7;
const NCE: usize = 8;

/// Sentences, words, hits, substitutions, deletions, insertions, errors, wrong sentences and NCE.
type Figures = [f64; 9];

/// Writes `sum`, or `rsum` if `raw`.
pub fn write(
    corpus: &Corpus,
    title: &[u8],
    raw: bool,
    args: &Arguments,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut rows = Vec::new();
    let mut add = |rule, centred, name: &[u8], cells: [String; 9]| {
        let cells = cells
            .into_iter()
            .take(NCE + usize::from(corpus.has_confidences()));
        let cells = [name.to_vec()]
            .into_iter()
            .chain(cells.map(String::into_bytes))
            .collect();
        rows.push(TableRow {
            rule,
            centred,
            cells,
        });
    };
    let unit = if args.characters.is_some() {
        "# Chr"
    } else {
        "# Wrd"
    };
    let header = [
        " # Snt", unit, "Corr", " Sub", " Del", " Ins", " Err", "S.Err", "NCE",
    ];
    add(Some(b'-'), false, b" SPKR", header.map(String::from));

    let (mut each, mut wordless) = (Vec::new(), Vec::new());
    let (mut total, mut total_likelihood) = (Counts::default(), 0.0);
    for (number, speaker) in corpus.speakers.iter().enumerate() {
        let counts = corpus.counts(speaker);
        let terms = speaker
            .utterances
            .iter()
            .filter_map(|&at| corpus.utterances[at].extras.as_ref()?.likelihood);
        let likelihood = terms.reduce(|sum, term| sum + term);
        let no_words = counts.reference_length() == 0;
        let figures = figures(counts, likelihood, raw || no_words, raw);
        let mut cells = cells(figures, raw);
        if no_words {
            cells[NCE] = "# ".into();
        }
        if no_words && !raw {
            wordless.push(number);
            WORD_FIGURES.for_each(|at| cells[at] = decimal(figures[at], 0, '*'));
        }
        add(
            Some(b'-'),
            false,
            &[b" ", &speaker.name[..], b" "].concat(),
            cells,
        );
        each.push(figures);
        total += counts;
        total_likelihood += likelihood.unwrap_or(0.0);
    }
    let name = if raw { " Sum" } else { " Sum/Avg" };
    let totals = figures(total, Some(total_likelihood), raw, raw);
    add(Some(b'='), false, name.as_bytes(), cells(totals, raw));

    let columns: [[String; 3]; 9] = std::array::from_fn(|at| {
        let mut values: Vec<f64> = each.iter().map(|figures| figures[at]).collect();
        let mark = match at {
            _ if wordless.is_empty() => ' ',
            NCE => '#',
            _ if WORD_FIGURES.contains(&at) => {
                leave_out(&mut values, &wordless);
                '+'
            }
            _ => ' ',
        };
        statistics(values).map(|value| decimal(value, if at == NCE { 3 } else { 1 }, mark))
    });
    for (at, name) in [b" Mean ", b" S.D. ", b"Median"].into_iter().enumerate() {
        let cells = columns.each_ref().map(|column| column[at].clone());
        add((at == 0).then_some(b'='), true, name, cells);
    }
    boxed_table::write(HEADING, title, &rows, out)?;
    if !wordless.is_empty() {
        out.write_all(NOTES.as_bytes())?;
    }
    Ok(())
}

fn figures(counts: Counts, likelihood: Option<f64>, raw_words: bool, raw: bool) -> Figures {
    let share = |count: u64, of: u64, raw| match (raw, of) {
        (true, _) => count as f64,
        (false, 0) => 0.0,
        (false, _) => count as f64 / of as f64 * 100.0,
    };
    let words = |count| share(count, counts.reference_length(), raw_words);
    let [right, wrong] = [counts.hits, counts.substitutions + counts.insertions].map(|n| n as f64);
    let accuracy = right / (right + wrong);
    let entropy = -(right * accuracy.log2() + wrong * (1.0 - accuracy).log2());
    [
        counts.utterances as f64,
        counts.reference_length() as f64,
        words(counts.hits),
        words(counts.substitutions),
        words(counts.deletions),
        words(counts.insertions),
        words(counts.errors()),
        share(counts.wrong_utterances, counts.utterances, raw),
        likelihood.map_or(0.0, |likelihood| (entropy + likelihood) / entropy),
    ]
}

fn cells(figures: Figures, raw: bool) -> [String; 9] {
    std::array::from_fn(|at| match at {
        NCE => decimal(figures[at], 3, ' '),
        _ if at == SENTENCE_ERRORS || WORD_FIGURES.contains(&at) => {
            decimal(figures[at], u8::from(!raw), ' ')
        }
        _ => format!("{:5}", figures[at]),
    })
}

/// Rounds halves away from zero. sclite does so through a 32-bit integer, which on x86-64 is at
/// its lowest for a value that is not a number.
pub fn decimal(value: f64, places: u8, mark: char) -> String {
    let scale = f64::from(10u32.pow(places.into()));
    let scaled = value * scale + if value > 0.0 { 0.5 } else { -0.5 };
    let units = if scaled.is_finite() {
        scaled as i32
    } else {
        i32::MIN
    };
    let (width, places) = (if places == 3 { 7 } else { 5 }, usize::from(places));
    format!("{:width$.places$}{mark}", f64::from(units) / scale)
}

/// Removes the speakers at `places` as sclite does: it forgets that each removal moves the later
/// ones up, so from the second on it may remove a neighbour instead.
fn leave_out(values: &mut Vec<f64>, places: &[usize]) {
    let kept = values.len() - places.len();
    for &place in places {
        if place < values.len() {
            values.remove(place);
        }
    }
    values.truncate(kept);
}

/// The mean, the sample standard deviation and the median.
fn statistics(values: Vec<f64>) -> [f64; 3] {
    let count = values.len();
    if count == 0 {
        return [0.0; 3];
    }
    let mean = values.iter().sum::<f64>() / count as f64;
    let squares: f64 = values
        .iter()
        .map(|value| (value - mean) * (value - mean))
        .sum();
    let deviation = if squares == 0.0 {
        0.0
    } else {
        (squares / (count - 1) as f64).sqrt()
    };
    let values = sorted(&values);
    [
        mean,
        deviation,
        (values[(count - 1) / 2] + values[count / 2]) / 2.0,
    ]
}

/// An undefined NCE ties with every value, so its place depends on the method: glibc's merge sort.
fn sorted(values: &[f64]) -> Vec<f64> {
    if values.len() < 2 {
        return values.to_vec();
    }
    let halves: [&[f64]; 2] = values.split_at(values.len() / 2).into();
    let [mut left, mut right] = halves.map(|half| sorted(half).into_iter().peekable());
    let merged = std::iter::from_fn(|| match (left.peek(), right.peek()) {
        (Some(a), Some(b)) if a > b => right.next(),
        _ => left.next().or_else(|| right.next()),
    });
    merged.collect()
}
