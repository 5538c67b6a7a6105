//! Scores the files of several systems on several test sets.

mod pattern;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use self::pattern::{SET, SYSTEM, find};
use super::{Corpus, ReadOptions, fault};
use crate::{Analysis, Context, Evaluation, Job, Leaderboard, Report, Result};

/// The name of the one set of a pattern that has no `{set}`.
const ONLY_SET: &str = "all";

/// The files of a leaderboard.
pub struct LeaderboardFiles {
    /// By set, then by system.
    results: BTreeMap<String, BTreeMap<String, PathBuf>>,
    /// By set. Empty if each result has its own references.
    references: BTreeMap<String, PathBuf>,
    notes: Vec<String>,
}

fn has(pattern: &Path, placeholder: &str) -> bool {
    pattern.to_string_lossy().contains(placeholder)
}

fn nothing_fits(pattern: &Path) -> crate::Error {
    fault(format!("no file fits the pattern {}", pattern.display()))
}

fn insert_once(known: &mut BTreeMap<String, PathBuf>, name: &str, path: PathBuf) -> Result<()> {
    match known.insert(name.to_owned(), path) {
        None => Ok(()),
        Some(other) => {
            let (first, second) = (other.display(), known[name].display());
            Err(fault(format!(
                "{first} and {second} both fit the pattern as \"{name}\""
            )))
        }
    }
}

impl LeaderboardFiles {
    /// Finds what `results` names: a path with `{system}` in it and, for several sets, `{set}`.
    /// `references` is a path with `{set}`. Without it, each result is a table with both texts.
    pub fn find(results: &Path, references: Option<&Path>) -> Result<Self> {
        if !has(results, SYSTEM) {
            let cause = format!("the pattern {} has no {SYSTEM}", results.display());
            return Err(fault(format!(
                "{cause}; write it as in 'results/{SYSTEM}/{SET}.jsonl'"
            )));
        }
        let mut files = Self {
            results: BTreeMap::new(),
            references: BTreeMap::new(),
            notes: Vec::new(),
        };
        if let Some(pattern) = references {
            if has(pattern, SYSTEM) || has(pattern, SET) != has(results, SET) {
                return Err(fault(format!(
                    "the pattern of the references takes no {SYSTEM}, and {SET} just where that of the results does"
                )));
            }
            files.find_references(pattern)?;
        }
        files.find_results(results)?;
        Ok(files)
    }

    fn find_references(&mut self, pattern: &Path) -> Result<()> {
        for found in find(pattern, &mut Vec::new())? {
            let set = found.readings[0][1].as_deref().unwrap_or(ONLY_SET);
            insert_once(&mut self.references, set, found.path.clone())?;
        }
        match self.references.is_empty() {
            true => Err(nothing_fits(pattern)),
            false => Ok(()),
        }
    }

    fn find_results(&mut self, pattern: &Path) -> Result<()> {
        // References often lie among the results.
        let references: Vec<_> = self
            .references
            .values()
            .flat_map(|path| path.canonicalize())
            .collect();
        for found in find(pattern, &mut self.notes)? {
            if found
                .path
                .canonicalize()
                .is_ok_and(|path| references.contains(&path))
            {
                continue;
            }
            let is_set = |set: Option<&str>| self.references.contains_key(set.unwrap_or(ONLY_SET));
            let [system, set] = found.reading(is_set)?.each_ref().map(Option::as_deref);
            if !(references.is_empty() || is_set(set)) {
                let (path, set) = (found.path.display(), set.unwrap_or(ONLY_SET));
                return Err(fault(format!(
                    "{path} is of the set \"{set}\", which has no references"
                )));
            }
            let systems = self
                .results
                .entry(set.unwrap_or(ONLY_SET).to_owned())
                .or_default();
            insert_once(systems, system.unwrap_or_default(), found.path.clone())?;
        }
        for set in self
            .references
            .keys()
            .filter(|&set| !self.results.contains_key(set))
        {
            self.notes.push(format!(
                "no system has the set \"{set}\", so it is left out"
            ));
        }
        match self.results.is_empty() {
            true => Err(nothing_fits(pattern)),
            false => Ok(()),
        }
    }

    /// All that will be read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let results = self.results.values().flat_map(BTreeMap::values);
        results
            .chain(self.references.values())
            .map(PathBuf::as_path)
    }

    /// Scores one file at a time. All the systems of a set must have the same references, in any
    /// order and under any ids.
    pub fn score(
        &self,
        context: Arc<Context>,
        options: &ReadOptions,
        job: Option<&Job>,
    ) -> Result<Leaderboard> {
        let sums_only = Analysis {
            draws: 0,
            top: 0,
            ..Analysis::default()
        };
        let context = options.adapt_context(context, &sums_only)?;
        let mut reports = BTreeMap::<String, BTreeMap<String, Report>>::new();
        let mut notes = self.notes.clone();
        for (set, systems) in &self.results {
            let mut first = None;
            for (system, path) in systems {
                let corpus = match self.references.get(set) {
                    Some(reference) => Corpus::read(&context, reference, Some(path), options)?,
                    None => Corpus::read(&context, path, None, options)?,
                };
                let own = References::of(&corpus, path);
                first.get_or_insert(own).check_same(own)?;
                let evaluation = Evaluation::standalone(Arc::clone(&context), sums_only.clone())?;
                let summary = corpus.add_to(&evaluation, job)?;
                for note in summary
                    .notes
                    .into_iter()
                    .chain(unpaired_note(&corpus, path))
                {
                    notes.extend((!notes.contains(&note)).then_some(note));
                }
                let own = reports.entry(system.clone()).or_default();
                own.insert(set.clone(), evaluation.report(job)?);
            }
        }
        let mut board = Leaderboard::new(&reports)?;
        board.notes = notes;
        Ok(board)
    }
}

fn unpaired_note(corpus: &Corpus, path: &Path) -> Option<String> {
    let unpaired = corpus.unpaired();
    let (empty, skipped) = (
        unpaired.scored_as_empty,
        unpaired.skipped_references + unpaired.skipped_hypotheses,
    );
    let note = || {
        format!(
            "{}: {empty} missing rows were scored as empty, and {skipped} were skipped",
            path.display()
        )
    };
    (empty + skipped > 0).then(note)
}

/// What one system was scored against.
#[derive(Clone, Copy)]
struct References<'a> {
    path: &'a Path,
    rows: usize,
    digest: u128,
}

impl<'a> References<'a> {
    fn of(corpus: &Corpus, path: &'a Path) -> Self {
        let digests = corpus.rows().map(|row| xxh3_128(row.reference.as_bytes()));
        Self {
            path,
            rows: corpus.len(),
            digest: digests.fold(0, u128::wrapping_add),
        }
    }

    fn check_same(self, other: Self) -> Result<()> {
        if self.digest == other.digest {
            return Ok(());
        }
        Err(fault(format!(
            "{} ({} utterances) and {} ({}) were not scored on the same references, so their rates do not \
             compare; give one pattern of references for all, with `missing=empty` if a system lacks rows",
            self.path.display(),
            self.rows,
            other.path.display(),
            other.rows
        )))
    }
}
