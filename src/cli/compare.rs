//! `werscore compare`: systems on one test set, ranked, and each against the first.

use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use werscore::corpus::Corpus;
use werscore::render::{self, Page};
use werscore::{Difference, Evaluation, Standing};

use super::failure::Failure;
use super::input::{self, ReadArgs};
use super::outputs::Outputs;
use super::settings::Settings;
use super::summary::Summary;
use super::{analysis, progress, stored, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// What was said or, if every file is a table with both texts, the first system
    #[arg(value_name = "REF")]
    reference: PathBuf,
    /// What each system wrote; the others are compared with the first
    #[arg(value_name = "HYP", num_args = 1.., required_unless_present = "system")]
    hypotheses: Vec<PathBuf>,
    /// In place of HYP, a system's column in the table REF; give it for each system
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["hypotheses", "hyp_column"])]
    system: Vec<String>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    analysis: analysis::Options,
    #[command(flatten)]
    settings: Settings,
}

/// The library's comparison, with each system's name and how its file was read.
#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    kind: werscore::ReportKind,
    systems: &'a [Named<'a>],
    differences: &'a [Difference],
    ranking: &'a [Standing],
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    rank: usize,
    tier: Option<usize>,
    #[serde(flatten)]
    summary: Summary<'a>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let options = args.reading.options(&args.settings)?;
    let files = [&args.reference].into_iter().chain(&args.hypotheses);
    let files: Vec<&Path> = files.map(PathBuf::as_path).collect();
    let mut paths = files.clone();
    paths.extend(options.paths().map(PathBuf::as_path));
    paths.extend(args.analysis.paths().chain(args.settings.path()));
    let destinations = args.outputs.files(&paths, &None)?;
    let (config, repeated) = args.settings.load()?;
    let analysis = repeated.as_ref().map(|stored| stored.analysis.clone());
    let analysis = args
        .analysis
        .apply(analysis.unwrap_or_default(), args.reading.layout.encoding)?;
    let context = args.reading.context(config, &options, &analysis)?;

    let (corpora, names) = if args.system.is_empty() {
        let corpora = Corpus::read_systems(&context, &files, &options)?;
        let names = names(&files[files.len() - corpora.len()..]);
        (corpora, names)
    } else {
        let corpora = Corpus::read_columns(&context, &args.reference, &args.system, &options)?;
        (corpora, args.system.clone())
    };
    if corpora.len() < 2 {
        let message = "give two systems or more: a HYP for each, tables that each have both texts, or --system for two columns";
        return Err(Failure::Message(message.to_owned()));
    }
    let (mut evaluations, mut each) = (Vec::new(), Vec::new());
    for corpus in &corpora {
        input::tell(corpus.notes());
        let evaluation = Evaluation::new(Arc::clone(&context), analysis.clone())?;
        let mut counts = destinations.room_for_counts(corpus.len());
        input::evaluate(&evaluation, corpus, counts.as_deref_mut())?;
        evaluations.push(evaluation);
        each.extend(counts);
    }
    let all: Vec<&Evaluation> = evaluations.iter().collect();
    let rows = corpora.iter().map(|corpus| corpus.len()).sum();
    let comparison = progress::resample(&analysis, rows, |job| Evaluation::compare(&all, job))?;

    let mut standings = Vec::from_iter(&comparison.ranking);
    standings.sort_by_key(|standing| standing.system);
    let named = standings.iter().enumerate().map(|(at, standing)| Named {
        name: &names[at],
        rank: standing.rank,
        tier: standing.tier,
        summary: Summary::new(&comparison.systems[at], &corpora[at]),
    });
    let named: Vec<Named> = named.collect();
    named[0].summary.advise();
    if let Some(stored) = repeated {
        stored::warn_of_changes(&stored, &comparison.systems[0]);
    }
    let document = Document {
        schema: comparison.schema,
        kind: comparison.kind,
        systems: &named,
        differences: &comparison.differences,
        ranking: &comparison.ranking,
    };
    let systems = Vec::from_iter(named.iter().map(|it| it.summary.system(it.name)));
    let results = Page {
        systems: &systems,
        corpora: &Vec::from_iter(&corpora),
        comparison: Some(&comparison),
        title: args.outputs.title.as_deref(),
    };
    destinations.write(&document, &context, &results, &each, None)?;
    if args.outputs.json {
        terminal::write_json(out, &document)?;
    } else {
        let sheet = render::comparison(&systems, &comparison, args.analysis.top);
        terminal::write_text(out, &sheet)?;
    }
    Ok(())
}

/// The paths without the folders and dotted parts that all share: `a` and `b` for `out/hyp.a.txt`
/// and `out/hyp.b.txt`.
fn names(paths: &[&Path]) -> Vec<String> {
    const BREAKS: [char; 3] = ['/', MAIN_SEPARATOR, '.'];
    let whole: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let mut names: Vec<&str> = whole.iter().map(|path| &**path).collect();
    while let Some(rest) = names[0]
        .rfind(BREAKS)
        .and_then(|at| shorten(&names, |name| name.strip_suffix(&names[0][at..])))
    {
        names = rest;
    }
    while let Some(rest) = names[0]
        .find(BREAKS)
        .and_then(|at| shorten(&names, |name| name.strip_prefix(&names[0][..=at])))
    {
        names = rest;
    }
    let distinct = |(index, name): (usize, &&str)| {
        if names[..index].contains(name) {
            format!("{name} ({})", index + 1)
        } else {
            (*name).to_owned()
        }
    };
    names.iter().enumerate().map(distinct).collect()
}

/// What `strip` leaves of each name, if it leaves something of all.
fn shorten<'a>(
    names: &[&'a str],
    strip: impl Fn(&'a str) -> Option<&'a str>,
) -> Option<Vec<&'a str>> {
    let rest = |name: &&'a str| strip(name).filter(|rest| !rest.is_empty());
    names.iter().map(rest).collect()
}
