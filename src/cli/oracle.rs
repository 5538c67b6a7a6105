//! `werscore oracle`: the error rate of the best path through each lattice.

use std::io::{self, Write};
use std::path::PathBuf;

use werscore::corpus::{
    Labels, LatticeOptions, Missing, OracleReport, ReadOptions, score_lattices,
};
use werscore::render::Sheet;
use werscore::{Convention, Metric};

use super::failure::Failure;
use super::layout::Layout;
use super::{flags, input, terminal};

#[derive(clap::Args)]
#[command(after_help = "Nothing is normalised: words match only if they are spelled alike.")]
#[command(mut_args(hide_if_for_transcripts))]
pub struct Args {
    /// What was said, as words or ids: a file, a folder, or - for standard input
    #[arg(value_name = "REF")]
    reference: PathBuf,
    /// Kaldi's text lattices, compact or not: a file, which may be gzip, or -
    #[arg(value_name = "LATTICES")]
    lattices: PathBuf,
    /// The symbol table, such as words.txt; needed if one file has words and the other ids
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Drop this word, or id, from both sides; may be repeated
    #[arg(long, value_name = "WORD", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// What the arcs have [default: decided from them]
    #[arg(long)]
    labels: Option<Labels>,
    /// The same for REF
    #[arg(long, value_name = "LABELS", hide_possible_values = true)]
    ref_labels: Option<Labels>,
    /// What to do with an id that only one file has
    #[arg(long, default_value = "error")]
    missing: Missing,
    /// How the best path's errors are split: standard or kaldi
    #[arg(long, default_value = "standard", hide_possible_values = true)]
    convention: Convention,
    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Reading REF")]
    layout: Layout,
}

/// Lattices have one layout, so the options for a hypothesis's have nothing to say.
fn hide_if_for_transcripts(argument: clap::Arg) -> clap::Arg {
    let is_idle = argument.get_id().as_str().starts_with("hyp_");
    argument.hide(is_idle)
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let options = LatticeOptions {
        words: args.words.clone(),
        labels: args.labels,
        ref_labels: args.ref_labels,
        ignore: args.ignore.clone(),
        convention: args.convention,
        threads: args.threads,
    };
    let reading = ReadOptions {
        missing: args.missing,
        ..args.layout.options()
    };
    let report = score_lattices(&args.reference, &args.lattices, &options, &reading)
        .map_err(|error| Failure::Message(flags::spell_keys_of(&options, &error.to_string())))?;
    input::tell(&report.notes);
    if args.json {
        Ok(terminal::write_json(out, &report)?)
    } else {
        Ok(write_text(&report, out)?)
    }
}

fn write_text(report: &OracleReport, out: &mut impl Write) -> io::Result<()> {
    let (counts, unpaired) = (&report.totals, report.unpaired);
    let rate = counts.rate(Metric::ErrorRate);
    terminal::write_text(out, &Sheet::of_rate("Oracle WER", rate))?;
    let always = [
        ("Reference words", counts.reference_length()),
        ("Hits", counts.hits),
        ("Substitutions", counts.substitutions),
        ("Deletions", counts.deletions),
        ("Insertions", counts.insertions),
        ("Utterances", counts.utterances),
        ("Utterances with errors", counts.wrong_utterances),
    ];
    let irregular = [
        ("Missing, scored as empty", unpaired.scored_as_empty as u64),
        ("Skipped, only in REF", unpaired.skipped_references as u64),
        ("Skipped lattices", unpaired.skipped_hypotheses as u64),
        ("Empty lattices", report.empty_lattices),
        ("Words not in the table", report.unlisted_words),
    ];
    let irregular = irregular.into_iter().filter(|&(_, count)| count > 0);
    for (label, count) in always.into_iter().chain(irregular) {
        writeln!(out, "{label:<24} {count:>10}")?;
    }
    let (references, lattices) = (report.ref_labels, report.labels);
    writeln!(
        out,
        "\nFormat: references of {references}, lattices of {lattices}; nothing is normalised"
    )?;
    writeln!(out, "Signature: {}", report.signature)
}
