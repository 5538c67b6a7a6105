//! Finds the files that a pattern such as `results/{system}/{set}.jsonl` names.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::Result;
use crate::corpus::fault;
use crate::corpus::file::unreadable;

pub(super) const SYSTEM: &str = "{system}";
pub(super) const SET: &str = "{set}";
const PLACEHOLDERS: [&str; 2] = [SYSTEM, SET];

/// What stands for the system and for the set, where the pattern has them.
pub(super) type Values = [Option<String>; 2];

/// A file or folder that fits a pattern.
pub(super) struct Found {
    pub path: PathBuf,
    /// Each way in which it fits: `a_b_c` fits `{system}_{set}` in two.
    pub readings: Vec<Values>,
}

/// What fits `pattern`, in the order of the paths. A folder that fits its part, but holds nothing
/// that fits the rest, is named in `notes`.
pub(super) fn find(pattern: &Path, notes: &mut Vec<String>) -> Result<Vec<Found>> {
    let parts: Vec<Component> = pattern.components().collect();
    let start = Found {
        path: PathBuf::new(),
        readings: vec![Values::default()],
    };
    let mut found = Vec::new();
    descend(start, &parts, &mut found, notes)?;
    Ok(found)
}

fn descend(
    mut at: Found,
    parts: &[Component],
    found: &mut Vec<Found>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let Some((part, rest)) = parts.split_first() else {
        found.extend(at.path.exists().then_some(at));
        return Ok(());
    };
    let text = part.as_os_str().to_string_lossy();
    if !PLACEHOLDERS.iter().any(|name| text.contains(name)) {
        at.path.push(part);
        return descend(at, rest, found, notes);
    }
    for name in names_in(&at.path)? {
        let (path, mut readings) = (at.path.join(&name), Vec::new());
        for known in &at.readings {
            fit(&text, &name.to_string_lossy(), known, &mut readings);
        }
        if readings.is_empty() || !(rest.is_empty() || path.is_dir()) {
            continue;
        }
        let (before, note) = (
            found.len(),
            format!("{} has nothing that fits the pattern", path.display()),
        );
        descend(Found { path, readings }, rest, found, notes)?;
        notes.extend((found.len() == before).then_some(note));
    }
    Ok(())
}

/// What a folder holds, but for hidden files. Nothing if there is no such folder.
fn names_in(folder: &Path) -> Result<Vec<std::ffi::OsString>> {
    let folder = Path::new(".").join(folder);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let names = fs::read_dir(&folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<std::ffi::OsString> =
        names.map_err(|error| unreadable(&folder.to_string_lossy(), &error))?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names)
}

/// Adds each way in which `name` fits `pattern` and agrees with what is `known`. The letter case of
/// the pattern's own text does not count, so `{set}.csv` finds `DEV.CSV`.
fn fit(pattern: &str, name: &str, known: &Values, readings: &mut Vec<Values>) {
    let next = (0..2)
        .filter_map(|which| Some((pattern.find(PLACEHOLDERS[which])?, which)))
        .min();
    let Some((at, which)) = next else {
        readings.extend(name.eq_ignore_ascii_case(pattern).then(|| known.clone()));
        return;
    };
    let Some((_, name)) = name
        .split_at_checked(at)
        .filter(|it| it.0.eq_ignore_ascii_case(&pattern[..at]))
    else {
        return;
    };
    let pattern = &pattern[at + PLACEHOLDERS[which].len()..];
    for (value, rest) in (1..=name.len()).filter_map(|end| name.split_at_checked(end)) {
        if known[which].as_ref().is_none_or(|known| known == value) {
            let mut known = known.clone();
            known[which] = Some(value.to_owned());
            fit(pattern, rest, &known, readings);
        }
    }
}

impl Found {
    /// The one way in which it fits, of those whose set `is_set`, if any is.
    pub(super) fn reading(&self, is_set: impl Fn(Option<&str>) -> bool) -> Result<&Values> {
        let likely: Vec<&Values> = self
            .readings
            .iter()
            .filter(|it| is_set(it[1].as_deref()))
            .collect();
        let readings = if likely.is_empty() {
            self.readings.iter().collect()
        } else {
            likely
        };
        match readings[..] {
            [[first, _], [second, _], ..] => Err(fault(format!(
                "{} fits the pattern in two ways, as the system \"{}\" or \"{}\"; part the names by a mark \
                 that neither has, or name the sets by a pattern of references",
                self.path.display(),
                first.as_deref().unwrap_or_default(),
                second.as_deref().unwrap_or_default(),
            ))),
            _ => Ok(readings[0]),
        }
    }
}
