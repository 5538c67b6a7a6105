//! The files that `--config` and `--baseline` name.

use std::path::Path;

use werscore::corpus::TextFile;
use werscore::{Report, Stored, StoredReport};

use super::failure::Failure;
use super::terminal;

/// What the file holds, and the name that messages call it by.
pub fn read(path: &Path) -> Result<(Stored, String), Failure> {
    let source = TextFile::read_unicode(path)?;
    let stored = Stored::from_json(source.text())
        .map_err(|cause| Failure::Message(format!("{}: {cause}", source.name)))?;
    Ok((stored, source.name))
}

pub fn named(report: Report, name: String) -> Box<StoredReport> {
    let name = Some(name);
    Box::new(StoredReport { name, report })
}

/// Warns of whatever keeps `report` from being a repeat of the `stored` run.
pub fn warn_of_changes(stored: &StoredReport, report: &Report) {
    let name = stored.name.as_deref().unwrap_or_default();
    for change in stored.changes(report) {
        terminal::tell("warning", &format!("{name}: {change}"));
    }
}
