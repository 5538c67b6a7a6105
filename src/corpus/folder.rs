//! A folder of transcripts, as one table. A file that is one recording is named by its path.

use std::fs;
use std::path::{Path, PathBuf};

use super::bare_text::{Sample, is_id, may_be_id};
use super::fault;
use super::file::{Encodings, RawFile, TextFile, split_extension, unreadable};
use super::format::Format;
use super::formats::{self, Contents};
use super::options::ReadOptions;
use super::table::{Shape, Table};
use super::transcript::IdPattern;
use crate::{Context, Result};

/// These may hold anything, so beside other transcripts they are taken for something else.
const GENERAL_EXTENSIONS: [&str; 8] = [
    "json", "jsonl", "ndjson", "csv", "tsv", "parquet", "xlsx", "log",
];

struct Entry {
    /// Its path inside the folder, with `/` between the parts.
    name: String,
    path: PathBuf,
    extension: String,
}

impl Entry {
    fn stem(&self) -> &str {
        split_extension(&self.name).0
    }
}

/// How the files of a folder are read.
pub(super) struct FolderReader<'a> {
    pub context: &'a Context,
    pub given: Option<Format>,
    pub encodings: Encodings,
    pub pattern: Option<&'a IdPattern>,
    pub options: &'a ReadOptions,
}

impl FolderReader<'_> {
    pub fn read(&self, folder: &Path) -> Result<Table> {
        let name = folder.display().to_string();
        let mut table = Table::with_header(&TextFile::empty(&name), Format::Folder);
        let mut entries = Vec::new();
        list(folder, "", &mut entries)?;
        table.notes.extend(choose(&name, &mut entries, self.given));
        let files = self
            .context
            .pool
            .map(&entries, |entry| self.read_file(entry))?;
        let Some(first) = files.first() else {
            return Err(fault(format!(
                "{name} has no transcripts, such as .txt, .lab, .srt or .json files"
            )));
        };
        (table.shape, table.row_format) = (first.shape, first.format);
        for file in &files {
            if file.format != first.format {
                table.row_format = Format::Folder;
            }
            if file.has_recordings() && first.has_recordings() && file.shape != first.shape {
                table.shape = Shape::Segments;
            } else if file.shape != first.shape {
                return Err(fault(format!(
                    "{} is {} and {} is {}, which cannot be one transcript; move one of them, or \
                     pass `format`",
                    first.name, first.format, file.name, file.format
                )));
            }
        }
        let mut ids = foldhash::HashMap::default();
        for (entry, file) in entries.iter().zip(files) {
            let is_recording = file.stretches().any(|stretch| stretch.name.is_empty());
            let id = match self.pattern.filter(|_| is_recording) {
                None => entry.stem(),
                Some(pattern) => match pattern.try_find(entry.stem()) {
                    Some(id) => id,
                    None => pattern.find(&entry.name, || file.name.clone())?,
                },
            };
            if is_recording && let Some(other) = ids.insert(id, &entry.path) {
                let (other, file) = (other.display(), &file.name);
                return Err(fault(format!(
                    "{name}: id \"{id}\" is in both {other} and {file}"
                )));
            }
            table.append(&file, id)?;
        }
        Ok(table)
    }

    fn read_file(&self, entry: &Entry) -> Result<Table> {
        let file = RawFile::read(&entry.path)?;
        let file = match formats::read(file, self.given, self.encodings, self.options)? {
            Contents::Table(table) => return Ok(table),
            Contents::Bare(file) => file,
        };
        // LibriSpeech's `19-198.trans.txt` has the lines of `19-198-0000` and the like.
        let sample = Sample::of(&file)?;
        let own = entry
            .name
            .rsplit('/')
            .next()
            .and_then(|name| name.split('.').next());
        let is_own = |first: &str| own.is_some_and(|own| first.starts_with(own));
        let ids = sample.ids();
        let has_ids =
            sample.firsts().all(is_id) && (ids.len() > 1 || ids.iter().any(|id| is_own(id)));
        if !has_ids
            && sample
                .firsts()
                .next()
                .is_some_and(|first| Some(first) == own && may_be_id(first))
        {
            return Err(fault(format!(
                "{} starts with its own name, which could be its id or speech; pass `format=document` \
                 if it was said, or else `ref_format=kaldi` or `hyp_format=kaldi`",
                file.name
            )));
        }
        let format = if has_ids {
            Format::Kaldi
        } else {
            Format::Document
        };
        formats::read_as(&file, format, self.options)
    }
}

/// Leaves the `entries` that are transcripts, and one format for each recording. Gives a note if
/// that leaves out a file that might have been one.
fn choose(folder: &str, entries: &mut Vec<Entry>, given: Option<Format>) -> Option<String> {
    let format = |entry: &Entry| formats::by_extension(&entry.extension);
    let is_wanted = |entry: &Entry| match given {
        Some(given) if given.is_bare() => format(entry).is_some_and(Format::is_bare),
        _ => format(entry) == given,
    };
    if given.is_some() && entries.iter().any(is_wanted) {
        entries.retain(is_wanted);
    }
    let rank = |entry: &Entry| formats::preference(&entry.extension);
    entries.retain(|entry| rank(entry).is_some());
    entries.sort_by_cached_key(|entry| (entry.stem().to_owned(), rank(entry), entry.name.clone()));
    // Whisper writes each recording in five formats.
    entries.dedup_by(|next, kept| next.stem() == kept.stem() && rank(next) != rank(kept));

    let count = |wanted| entries.iter().filter(|entry| rank(entry) == wanted).count();
    let mut ranks: Vec<_> = entries.iter().map(rank).collect();
    crate::memory::sort_distinct(&mut ranks);
    let commonest = ranks.into_iter().rev().max_by_key(|&rank| count(rank))?;
    let is_other =
        |entry: &Entry| rank(entry) != commonest && GENERAL_EXTENSIONS.contains(&&*entry.extension);
    let others: Vec<Entry> = entries.extract_if(.., |entry| is_other(entry)).collect();
    let (first, count) = (&others.first()?.name, others.len());
    Some(format!(
        "files of {folder} that were not read as transcripts, such as {first}: {count}"
    ))
}

/// Adds each file below `folder`, whose own part of their names is `prefix`.
fn list(folder: &Path, prefix: &str, entries: &mut Vec<Entry>) -> Result<()> {
    let unreadable = |error| unreadable(&folder.display().to_string(), &error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        // Hidden files include the `._name.txt` that macOS leaves beside each file.
        if name.starts_with('.') {
            continue;
        }
        let (name, kind) = (
            format!("{prefix}{name}"),
            entry.file_type().map_err(unreadable)?,
        );
        if kind.is_dir() || kind.is_symlink() && path.is_dir() {
            if kind.is_symlink() && leads_back(&path) {
                let link = path.display();
                return Err(fault(format!("{link} links to a folder that holds it")));
            }
            list(&path, &format!("{name}/"), entries)?;
        } else {
            let extension = split_extension(&name).1;
            entries.push(Entry {
                name,
                path,
                extension,
            });
        }
    }
    Ok(())
}

fn leads_back(link: &Path) -> bool {
    let target = link.canonicalize().ok();
    link.ancestors()
        .skip(1)
        .any(|above| above.canonicalize().ok() == target)
}
