//! `werscore stream`: the error rate, stability and delays of a log of timed results.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use werscore::render::{Sheet, percent};
use werscore::{Context, Stream, StreamReport, StreamTimes};

use super::failure::Failure;
use super::layout::Layout;
use super::settings::Settings;
use super::{input, terminal};
use werscore::corpus::stream_log::{self, Facts};
use werscore::corpus::{Format, Missing, TextFile, Transcript};

#[derive(clap::Args)]
#[command(
    mut_arg("format", |arg| arg.help("The layout of REF [default: decided from it]")),
    mut_arg("ref_format", |arg| arg.help("The same")),
    mut_arg("hyp_format", |arg| arg.hide(true)),
    mut_arg("hyp_column", |arg| arg.help("A column of REF that holds a hypothesis")),
    mut_arg("id_column", |arg| arg.help("The column or JSON key of REF's ids")),
    mut_arg("id_pattern", |arg| arg.help("Take each id of REF from its name")),
    mut_arg("hyp_encoding", |arg| arg.help("The same, for LOG alone"))
)]
pub struct Args {
    /// JSON Lines with id, time, text and final; - for standard input
    #[arg(value_name = "LOG")]
    log: PathBuf,
    /// What was said, in any format of score that has ids [default: the references in LOG]
    #[arg(value_name = "REF")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    layout: Layout,
    /// What to do with an id that lacks results, or lacks a reference while others have one
    #[arg(long, default_value = "error")]
    missing: Missing,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    report: StreamReport,
    /// The ids with no result that `--missing skip` left out.
    skipped: Vec<String>,
}

/// What the files say of one utterance, apart from its results.
struct Known<'a> {
    facts: Facts,
    answered: bool,
    /// The last line that gave a fact, or else its first line.
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Log(&'a TextFile, &'a str),
    Reference(&'a Transcript, usize),
}

type Utterances<'a> = BTreeMap<String, Known<'a>>;

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let context = Arc::new(Context::with_threads(
        args.settings.config()?,
        args.threads,
    )?);
    let stream = Stream::new(Arc::clone(&context));
    if args.log == *"-" && args.reference.as_ref() == Some(&args.log) {
        let message = "only one of LOG and REF can be standard input";
        return Err(Failure::Message(message.to_owned()));
    }
    let options = args.layout.options();
    if options
        .hyp_format
        .is_some_and(|format| format != Format::Jsonl)
    {
        let message = "LOG is always JSON Lines; leave out --hyp-format";
        return Err(Failure::Message(message.to_owned()));
    }
    let read = |path: &PathBuf| Transcript::read_references(&context, path, &options);
    let log = stream_log::read(&args.log, &options)?;
    let references = args.reference.as_ref().map(read).transpose()?;
    let mut utterances = replay(&log, &stream)?;
    if let Some(references) = &references {
        input::tell(references.notes());
        for row in 0..references.len() {
            let facts = Facts {
                reference: Some(references.text(row).to_owned()),
                ..Facts::default()
            };
            note(
                &mut utterances,
                references.id(row),
                facts,
                Place::Reference(references, row),
            )?;
        }
    }
    let skipped = settle(utterances, args, &stream)?;
    let report = stream.report(None)?;
    let document = Document { report, skipped };
    if args.json {
        Ok(terminal::write_json(out, &document)?)
    } else {
        Ok(write_text(&document.report, &document.skipped, out)?)
    }
}

/// Pushes the results of the log, and gathers the rest.
fn replay<'a>(log: &'a TextFile, stream: &Stream) -> Result<Utterances<'a>, Failure> {
    let mut utterances = Utterances::new();
    for event in stream_log::events(log) {
        let event = event?;
        let place = Place::Log(log, event.line);
        let known = note(&mut utterances, &event.id, event.facts, place)?;
        if let Some(update) = event.update {
            known.answered = true;
            let pushed = stream.push(&event.id, &update.text, update.seconds, update.is_final);
            pushed.map_err(|error| fault(place, error.cause()))?;
        }
    }
    if !utterances.values().any(|known| known.answered) {
        return Err(Failure::Message(format!("{} has no results", log.name)));
    }
    Ok(utterances)
}

fn note<'a, 'u>(
    utterances: &'u mut Utterances<'a>,
    id: &str,
    facts: Facts,
    place: Place<'a>,
) -> Result<&'u mut Known<'a>, Failure> {
    let known = utterances.entry(id.to_owned()).or_insert(Known {
        facts: Facts::default(),
        answered: false,
        place,
    });
    if facts != Facts::default() {
        known.place = place;
        known.facts.merge(facts).map_err(|key| {
            let cause = format!("id \"{id}\": its {key} differs from the one given before");
            fault(place, &cause)
        })?;
    }
    Ok(known)
}

/// Hands over references and durations, and returns the ids that were left out.
fn settle(
    utterances: Utterances<'_>,
    args: &Args,
    stream: &Stream,
) -> Result<Vec<String>, Failure> {
    let referenced = |known: &Known| known.facts.reference.is_some();
    let scored = args.reference.is_some() || utterances.values().any(referenced);
    let mut skipped = Vec::new();
    for (id, known) in utterances {
        let Known { facts, place, .. } = known;
        let refuse = |cause: &str| fault(place, &format!("id \"{id}\" {cause}"));
        let (audio_seconds, processing_seconds) = (facts.audio_seconds, facts.processing_seconds);
        match (facts.reference, args.missing) {
            (_, Missing::Skip) if !known.answered => {
                skipped.push(id);
                continue;
            }
            (_, Missing::Error) if !known.answered => {
                return Err(refuse(
                    "has no results; pass --missing skip to leave such utterances out, or \
                     --missing empty to count their words as deleted",
                ));
            }
            (None, missing) if scored && missing != Missing::Skip => {
                return Err(refuse(
                    "has no reference; pass --missing skip to leave such utterances out of the \
                     error rate",
                ));
            }
            (None, _) if facts.word_ends.is_some() => {
                return Err(refuse("has word_ends but no reference"));
            }
            (None, _) => stream.set_durations(&id, audio_seconds, processing_seconds),
            (Some(text), _) => {
                let times = StreamTimes {
                    word_ends: facts.word_ends.unwrap_or_default(),
                    audio_seconds,
                    processing_seconds,
                };
                let marks = match place {
                    Place::Reference(references, row) => references.marks(row),
                    Place::Log(..) => &[],
                };
                stream.set_marked_reference(&id, &text, marks.to_vec(), times)
            }
        }
        .map_err(|error| fault(place, error.cause()))?;
    }
    Ok(skipped)
}

fn fault(place: Place<'_>, cause: &str) -> Failure {
    let place = match place {
        Place::Log(log, line) => log.place_of(line),
        Place::Reference(references, row) => references.place(row),
    };
    Failure::Message(format!("{place}: {cause}"))
}

pub fn write_text(
    report: &StreamReport,
    skipped: &[String],
    out: &mut impl Write,
) -> io::Result<()> {
    let (totals, stability, delays) = (&report.totals, &report.stability, &report.delays);
    let decimal = |value: Option<f64>| value.map_or("undefined".to_owned(), |v| format!("{v:.3}"));
    terminal::write_text(out, &Sheet::of_rate(&report.metric, report.rate))?;
    let mut rows = vec![
        ("Utterances scored", totals.utterances.to_string()),
        ("Reference tokens", totals.reference_length().to_string()),
        ("Errors", totals.errors().to_string()),
        ("Updates", stability.updates.to_string()),
        (
            "Partial results scored",
            report.partials.totals.utterances.to_string(),
        ),
        ("Their error rate", percent(report.partials.rate)),
        ("Tokens withdrawn", stability.withdrawn_words.to_string()),
        ("Withdrawn over final", percent(stability.withdrawn_rate)),
        (
            "Revisions per utterance",
            decimal(stability.revisions_per_utterance),
        ),
    ];
    if let Some(timing) = report.timing {
        rows.push(("Real-time factor", decimal(timing.real_time_factor)));
    }
    if report.partials.unscored > 0 {
        rows.push((
            "Partial results not scored",
            report.partials.unscored.to_string(),
        ));
    }
    let gaps = [
        ("No final, last one used", &report.without_final[..]),
        ("No result, scored as empty", &report.without_results[..]),
        ("No result, skipped", skipped),
        ("No reference, not scored", &report.without_reference[..]),
    ];
    let gaps = gaps.into_iter().filter(|(_, ids)| !ids.is_empty());
    rows.extend(gaps.map(|(label, ids)| (label, ids.len().to_string())));
    for (label, value) in rows {
        writeln!(out, "{label:<26} {value:>9}")?;
    }

    writeln!(
        out,
        "\nDelay in seconds               count     mean      p50      p90"
    )?;
    for (label, delay) in [
        ("First word, from start", delays.first_word),
        ("Final result, from start", delays.final_result),
        ("Final result, after audio", delays.final_after_audio),
        ("Final result, after speech", delays.final_after_speech),
        ("Each correct word", delays.word),
    ] {
        if let Some(delay) = delay {
            let (count, mean, p50, p90) = (delay.count, delay.mean, delay.p50, delay.p90);
            writeln!(
                out,
                "{label:<26} {count:>9} {mean:>8.3} {p50:>8.3} {p90:>8.3}"
            )?;
        }
    }
    writeln!(out, "\nSignature: {}", report.signature)
}
