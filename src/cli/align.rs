//! `werscore align`: each utterance's alignment, then the totals.

use std::borrow::Cow;
use std::io::{IsTerminal, Write};
use std::sync::Arc;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use werscore::corpus::Corpus;
use werscore::render::{self, RenderOptions};
use werscore::{Alignment, Analysis, Context, Counts, Evaluation, Op, Span};

use super::failure::Failure;
use super::input::{self, Input};
use super::settings::Settings;
use super::summary::Summary;
use super::{stored, terminal};

/// The width of output that does not go to a terminal.
const DEFAULT_WIDTH: u16 = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Show only this utterance, by id or, in plain lines, by line number; may be repeated
    #[arg(long)]
    id: Vec<String>,
    /// Show only utterances with errors
    #[arg(long)]
    errors_only: bool,
    /// Wrap at this many columns [default: the terminal's width, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(10..))]
    width: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let (config, repeated) = args.settings.load()?;
    let options = args.input.reading.options(&args.settings)?;
    let totals_only = Analysis {
        draws: 0,
        top: 0,
        ..Analysis::default()
    };
    let context = args.input.reading.context(config, &options, &totals_only)?;
    let evaluation = Evaluation::new(Arc::clone(&context), totals_only)?;
    let corpus = args.input.read(&context, &options)?;
    let mut shown = select(&corpus, &args.id)?;
    // Scoring first finds any bad row before there is output to leave half written.
    let mut each = vec![Counts::default(); corpus.len()];
    input::evaluate(&evaluation, &corpus, Some(&mut each))?;
    shown.retain(|&index| !args.errors_only || each[index].errors() > 0);

    let report = evaluation.report(None)?;
    let summary = Summary::new(&report, &corpus);
    summary.advise();
    if let Some(stored) = repeated {
        stored::warn_of_changes(&stored, &report);
    }
    let alignments = Alignments {
        context: &context,
        corpus: &corpus,
        shown,
    };
    if args.json {
        terminal::write_json(
            out,
            &Document {
                summary,
                alignments,
            },
        )?;
    } else {
        let terminal_width = || Some(console::Term::stdout().size_checked()?.1);
        let width = args.width.or_else(terminal_width).unwrap_or(DEFAULT_WIDTH);
        alignments.write_text(out, width.into())?;
        summary.write_text(None, out)?;
    }
    Ok(())
}

/// The rows that `ids` name, or all rows.
fn select(corpus: &Corpus, ids: &[String]) -> Result<Vec<usize>, Failure> {
    let all = 0..corpus.len();
    if ids.is_empty() {
        return Ok(all.collect());
    }
    let find = |id: &String| {
        let found = all.clone().find(|&index| corpus.id(index) == *id);
        found.ok_or_else(|| Failure::Message(format!("no scored utterance has the id \"{id}\"")))
    };
    ids.iter().map(find).collect()
}

/// The rows to show. Each is aligned as it is written, so only one alignment is in memory.
struct Alignments<'a> {
    context: &'a Context,
    corpus: &'a Corpus,
    shown: Vec<usize>,
}

impl Alignments<'_> {
    fn align(&self, index: usize) -> Result<Alignment, Failure> {
        input::align(self.context, self.corpus, index)
    }

    fn write_text(&self, out: &mut impl Write, width: usize) -> Result<(), Failure> {
        let may_draw = std::io::stderr().is_terminal();
        let options = RenderOptions {
            width,
            colour: console::colors_enabled(),
            ..RenderOptions::default()
        };
        for &index in &self.shown {
            let alignment = self.align(index)?;
            let counts = alignment.counts;
            writeln!(
                out,
                "{}  (H {}, S {}, D {}, I {})",
                console::style(terminal::escape(&self.corpus.id(index))).bold(),
                counts.hits,
                counts.substitutions,
                counts.deletions,
                counts.insertions
            )?;
            out.write_all(render::alignment(render::steps(&alignment), &options).as_bytes())?;
            // The next row may draw a progress bar, which must not land inside this one.
            if may_draw {
                out.flush()?;
            }
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    alignments: Alignments<'a>,
}

#[derive(Serialize)]
struct UtteranceJson<'a> {
    id: Cow<'a, str>,
    reference: &'a str,
    hypothesis: &'a str,
    counts: Counts,
    edits: Vec<EditJson<'a>>,
}

#[derive(Serialize)]
struct EditJson<'a> {
    op: Op,
    reference: Option<&'a str>,
    hypothesis: Option<&'a str>,
    reference_span: Span,
    hypothesis_span: Span,
}

impl Serialize for Alignments<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.shown.len()))?;
        for &index in &self.shown {
            let row = self.corpus.row(index);
            let alignment = self.align(index).map_err(S::Error::custom)?;
            let edits = alignment.edits.iter().zip(render::steps(&alignment));
            let edits = edits.map(|(edit, step)| EditJson {
                op: edit.op,
                reference: step.reference,
                hypothesis: step.hypothesis,
                reference_span: edit.reference,
                hypothesis_span: edit.hypothesis,
            });
            list.serialize_element(&UtteranceJson {
                id: self.corpus.id(index),
                reference: row.reference,
                hypothesis: row.hypothesis.unwrap_or_default(),
                counts: alignment.counts,
                edits: edits.collect(),
            })?;
        }
        list.end()
    }
}
