//! One self-contained HTML page: a fixed skeleton, style and script, and the results as JSON.
//!
//! Users' text reaches the page only inside that JSON, and the script shows it only as text nodes.

mod path;
mod utterances;

use std::io::{self, BufWriter, Write};
use std::path::is_separator;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};
use werscore::{Context, Difference};

use self::utterances::Utterances;
use super::failure::Failure;
use super::system::System;

const SKELETON: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each comes after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("page/dom.js"),
    include_str!("page/chart.js"),
    include_str!("page/overview.js"),
    include_str!("page/slices.js"),
    include_str!("page/errors.js"),
    include_str!("page/alignment.js"),
    include_str!("page/search.js"),
    include_str!("page/utterances.js"),
    include_str!("page/main.js"),
];

/// `Data` in page/data.d.ts.
#[derive(Serialize)]
struct Data<'a> {
    systems: &'a [System<'a>],
    differences: &'a [Difference],
    utterances: Utterances<'a>,
    /// As text, because a number in JavaScript has only 53 bits.
    seed: String,
}

/// Writes the page of one system, or of several and their `differences` from the first.
pub fn write(
    out: &mut dyn Write,
    context: &Context,
    systems: &[System<'_>],
    differences: &[Difference],
) -> Result<(), Failure> {
    let mut named = systems.to_vec();
    // A lone system goes by its path, whose folders are no business of the page's readers.
    if let [System { name, .. }] = &mut named[..] {
        *name = name
            .rsplit(is_separator)
            .find(|part| !part.is_empty())
            .unwrap_or(name);
    }
    let data = Data {
        systems: &named,
        differences,
        utterances: Utterances::align(context, systems)?,
        seed: systems[0].report.analysis.seed.to_string(),
    };
    let page = page();
    let (before, after) = page.split_once("\"DATA\"").expect("page.html has a slot");
    out.write_all(before.as_bytes())?;
    let mut json = BufWriter::new(ScriptData(&mut *out));
    serde_json::to_writer(&mut json, &data).map_err(io::Error::from)?;
    json.flush()?;
    drop(json);
    Ok(out.write_all(after.as_bytes())?)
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

/// Makes JSON fit for a script element, which only a `<` can end or disturb. JSON has that
/// character in strings alone, where its escape means the same.
struct ScriptData<'a>(&'a mut dyn Write);

impl Write for ScriptData<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        let mut start = 0;
        for at in memchr::memchr_iter(b'<', json) {
            self.0.write_all(&json[start..at])?;
            self.0.write_all(br"\u003c")?;
            start = at + 1;
        }
        self.0.write_all(&json[start..])?;
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
