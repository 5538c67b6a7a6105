//! One self-contained HTML page: a fixed skeleton, style and script, and the results as JSON.
//!
//! Users' text reaches the page only inside that JSON, and the script shows it only as text nodes.

mod path;
mod utterances;

use std::path::is_separator;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

use self::utterances::Utterances;
use super::System;
use super::escape::for_html_title;
use super::ranking::Ranking;
use crate::corpus::Corpus;
use crate::{
    Comparison, Context, Difference, Error, ErrorKind, Job, Report, Result, Standing, json,
};

const SKELETON: &str = include_str!("assets/page.html");
const STYLE: &str = include_str!("assets/page.css");
/// Each comes after those that it imports.
const MODULES: [&str; 14] = [
    include_str!("assets/address.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/ranking.js"),
    include_str!("assets/overview.js"),
    include_str!("assets/slices.js"),
    include_str!("assets/errors.js"),
    include_str!("assets/keywords.js"),
    include_str!("assets/edits.js"),
    include_str!("assets/words.js"),
    include_str!("assets/alignment.js"),
    include_str!("assets/search.js"),
    include_str!("assets/utterances.js"),
    include_str!("assets/main.js"),
];

/// `Data` in assets/data.d.ts.
#[derive(Serialize)]
struct Data<'a> {
    title: &'a str,
    systems: Vec<NamedReport<'a>>,
    differences: &'a [Difference],
    ranking: &'a [Standing],
    /// The best against the runner-up, as a sentence.
    verdict: Option<String>,
    utterances: Utterances<'a>,
    /// As text, because a number in JavaScript has only 53 bits.
    seed: String,
}

#[derive(Serialize)]
struct NamedReport<'a> {
    name: &'a str,
    report: &'a Report,
}

/// What a page shows.
pub struct Page<'a> {
    /// One system, or those of `comparison`.
    pub systems: &'a [System<'a>],
    /// What each was scored on.
    pub corpora: &'a [&'a Corpus],
    /// Their ranking and their differences, if there are several.
    pub comparison: Option<&'a Comparison>,
    /// The name of the test set. By default, that of the reference's file.
    pub title: Option<&'a str>,
}

/// The last part of a path. Its folders are no business of the page's readers.
fn file_name(path: &str) -> &str {
    let mut parts = path.rsplit(is_separator);
    parts.find(|part| !part.is_empty()).unwrap_or(path)
}

impl Page<'_> {
    /// The page, with every utterance aligned under `context`, which the corpora were read for.
    pub fn html(&self, context: &Context, job: Option<&Job>) -> Result<String> {
        self.check()?;
        let first = self.systems[0].report;
        let name = |name| {
            if self.systems.len() == 1 {
                file_name(name)
            } else {
                name
            }
        };
        let systems = self.systems.iter().map(|system| NamedReport {
            name: name(system.name),
            report: system.report,
        });
        let data = Data {
            title: (self.title).unwrap_or_else(|| file_name(self.corpora[0].reference_name())),
            systems: systems.collect(),
            differences: self.comparison.map_or(&[], |it| &it.differences),
            ranking: self.comparison.map_or(&[], |it| &it.ranking),
            verdict: (self.comparison).and_then(|it| Ranking::new(self.systems, it).verdict()),
            utterances: Utterances::align(context, first, self.corpora, job)?,
            seed: first.analysis.seed.to_string(),
        };
        let json = json::text(&data)?;
        let page = page();
        let (before, after) = page.split_once("\"DATA\"").expect("page.html has a slot");
        let mut html = before.replacen("TITLE", &for_html_title(data.title), 1);
        // Only a `<` can end or disturb a script element. JSON has that character in strings alone,
        // where its escape means the same.
        let brackets = memchr::memchr_iter(b'<', json.as_bytes()).count();
        html.try_reserve(json.len() + 5 * brackets + after.len() + 1)?;
        for (at, piece) in json.split('<').enumerate() {
            html.extend([if at > 0 { r"\u003c" } else { "" }, piece]);
        }
        Ok(html + after)
    }

    fn check(&self) -> Result<()> {
        let rows = self.corpora.first().map(|corpus| corpus.len());
        let fits = |(system, corpus): (&System, &&Corpus)| {
            let report = system.report;
            (rows, &*report.signature) == (Some(corpus.len()), corpus.signature())
                && report.totals.utterances == corpus.len() as u64
        };
        if rows.is_some()
            && self.systems.len() == self.corpora.len()
            && self.systems.iter().zip(self.corpora).all(fits)
        {
            return Ok(());
        }
        let cause = "a page takes, for each system, the one corpus that it was scored on";
        Err(Error::new(ErrorKind::InvalidArgument, cause))
    }
}

/// The page but for its data, under a policy that allows its own style and script and nothing else.
fn page() -> String {
    // Joined into one module, the files share a scope and have nothing to import.
    let lines = MODULES.iter().flat_map(|file| file.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    SKELETON
        .replacen("STYLE_HASH", &hash(STYLE), 1)
        .replacen("SCRIPT_HASH", &hash(&script), 1)
        .replacen("<!-- STYLE -->", &format!("<style>{STYLE}</style>"), 1)
        .replacen(
            "<!-- SCRIPT -->",
            &format!("<script type=\"module\">{script}</script>"),
            1,
        )
}
