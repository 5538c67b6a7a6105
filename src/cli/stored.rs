//! The files that `--config` and `--baseline` name.

use std::path::Path;

use werscore::corpus::TextFile;
use werscore::{Report, Stored, StoredReport};

use super::failure::Failure;
use super::terminal;

pub fn read(path: &Path) -> Result<Stored, Failure> {
    let source = TextFile::read_unicode(path)?;
    let mut stored = Stored::from_json(source.text())
        .map_err(|cause| Failure::Message(format!("{}: {cause}", source.name)))?;
    if let Stored::Report(report) | Stored::Comparison(report) = &mut stored {
        report.name = Some(source.name);
    }
    Ok(stored)
}

/// Warns of whatever keeps `report` from being a repeat of the `stored` run.
pub fn warn_of_changes(stored: &StoredReport, report: &Report) {
    let name = stored.name.as_deref().unwrap_or_default();
    for change in stored.changes(&report.into()) {
        terminal::tell("warning", &format!("{name}: {change}"));
    }
}
