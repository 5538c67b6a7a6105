//! Part of `build.rs`: joins each language's table to its rules from CLDR, and compresses them.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use miniz_oxide::deflate::compress_to_vec;
use sha2::{Digest, Sha256};

const FOLDER: &str = "src/text/spoken/languages";
/// The languages of a build without the feature `languages`.
const ALWAYS: [&str; 11] = [
    "de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "uz", "zh",
];
/// The tables that are of no one language.
const SHARED: [&str; 3] = ["cldr", "common", "generic"];

pub fn pack(output: &Path) -> Result<(), Box<dyn Error>> {
    let read = |name: &str| fs::read_to_string(format!("{FOLDER}/{name}.txt"));
    let (cldr, common, generic) = (
        read("cldr")?,
        rules(&read("common")?),
        rules(&read("generic")?),
    );
    // Each language's own table, and its part of CLDR.
    let mut languages = BTreeMap::<String, (Option<String>, String)>::new();
    for section in cldr.split("\n## ").skip(1) {
        let (code, body) = section.split_once('\n').unwrap_or((section, ""));
        let (code, parts) = match code.split_once(" = ") {
            Some((code, other)) => (code, languages[other].clone()),
            None => (code, (None, rules(body))),
        };
        languages.insert(code.to_owned(), parts);
    }
    for entry in fs::read_dir(FOLDER)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if let Some(code) = name
            .strip_suffix(".txt")
            .filter(|code| !SHARED.contains(code))
        {
            languages.entry(code.to_owned()).or_default().0 = Some(rules(&read(code)?));
        }
    }
    let has_all = env::var_os("CARGO_FEATURE_LANGUAGES").is_some();
    let tables = (languages.iter())
        .filter(|(code, _)| has_all || ALWAYS.contains(&code.as_str()))
        .map(|(code, (own, cldr))| {
            let table = match own {
                Some(own) => [
                    own.as_str(),
                    &used_sets(cldr, &[own, &not_replaced(&common, own)]),
                ]
                .concat(),
                None => [cldr.as_str(), &generic].concat(),
            };
            (code.as_str(), table)
        });
    let (mut index, mut packed) = (String::new(), Vec::new());
    for (code, table) in [("common", common.clone())].into_iter().chain(tables) {
        packed.extend(compress_to_vec(table.as_bytes(), 10));
        let digest = Sha256::new()
            .chain_update(&table)
            .chain_update(&common)
            .finalize();
        writeln!(
            index,
            "{code} {digest:.8x} {} {}",
            table.len(),
            packed.len()
        )?;
    }
    fs::write(output.join("languages.index"), index)?;
    Ok(fs::write(output.join("languages.packed"), packed)?)
}

/// A table without its comments and blank lines, which so change no signature.
fn rules(table: &str) -> String {
    let lines = table.lines().map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("# ") && *line != "#");
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The lines of `common`, less the words that a language's `own` table replaces.
fn not_replaced(common: &str, own: &str) -> String {
    let is_replaced =
        |name| own.contains(&format!("\n{name} = ")) || own.contains(&format!("[numbers {name}]"));
    let lines = common.split_inclusive('\n');
    lines
        .filter(|line| {
            !line
                .split_once(" = ")
                .is_some_and(|(name, _)| is_replaced(name))
        })
        .collect()
}

/// A language's part of CLDR, less the number sets that the `tables` never come to.
fn used_sets(cldr: &str, tables: &[&str]) -> String {
    let mut sections = cldr.split("[numbers ");
    let mut kept = sections.next().unwrap_or_default().to_owned();
    let sets: Vec<(&str, &str)> = sections
        .filter_map(|section| section.split_once("]\n"))
        .collect();
    let (mut is_used, mut unread) = (vec![false; sets.len()], [tables, &[&kept]].concat());
    while let Some(text) = unread.pop() {
        for name in text
            .split([':', '/'])
            .filter_map(|rest| rest.split(['>', ' ']).next())
        {
            let is_named = |set: &str| {
                name.strip_suffix('*').map_or(set == name, |prefix| {
                    !prefix.is_empty() && set.starts_with(prefix)
                })
            };
            for (at, (_, rules)) in sets
                .iter()
                .enumerate()
                .filter(|(_, (set, _))| is_named(set))
            {
                unread.extend((!std::mem::replace(&mut is_used[at], true)).then_some(rules));
            }
        }
    }
    for ((name, rules), _) in sets.iter().zip(is_used).filter(|(_, is_used)| *is_used) {
        kept += &format!("[numbers {name}]\n{rules}");
    }
    kept
}
