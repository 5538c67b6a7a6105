//! Files that are replaced whole or not at all, and that never take the place of an input.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use serde::Serialize;

use super::failure::Failure;
use super::file_identity::Identity;
use super::{terminal, unnamed_file};

/// Where an output goes.
pub struct Destination {
    /// As the user wrote it.
    name: PathBuf,
    /// The file to replace, past all links. `None` for a device or pipe, which is only written to.
    target: Option<PathBuf>,
}

/// The whole new contents of a destination. Nothing is left of them unless they are committed.
pub struct Draft<'a> {
    destination: &'a Destination,
    file: fs::File,
}

/// The absolute path, past all links, of a file that may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::ErrorKind::IsADirectory.into());
    };
    match fs::read_link(&path) {
        Ok(link) => resolve(&folder.join(link)),
        Err(_) => Ok(folder.canonicalize()?.join(name)),
    }
}

/// Such as `NUL` or a named pipe. Windows has no metadata for these, or that of a file.
fn is_windows_device(path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else {
        return false;
    };
    let is_drive = |name: &OsStr| name.as_encoded_bytes().ends_with(b":");
    matches!(path.components().next(), Some(Component::Prefix(prefix))
        if matches!(prefix.kind(), Prefix::DeviceNS(name) if !is_drive(name)))
}

/// For files that may not exist yet. The usual file systems of Windows and macOS ignore case.
fn is_same_name(one: &Path, other: &Path) -> bool {
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    one == other || cfg!(any(windows, target_os = "macos")) && folded(one) == folded(other)
}

fn cannot_write(name: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Message(format!("cannot write {}: {cause}", name.display()))
}

/// The destination of each of `names` that was given. None may lead to an input, or to another.
pub fn check<const N: usize>(
    names: [&Option<PathBuf>; N],
    inputs: &[&Path],
) -> Result<[Option<Destination>; N], Failure> {
    let mut all = [const { None }; N];
    for (index, name) in names.into_iter().enumerate() {
        let Some(name) = name else { continue };
        let destination = Destination::new(name, inputs)?;
        for earlier in all.iter().flatten() {
            destination.refuse_sharing(earlier)?;
        }
        all[index] = Some(destination);
    }
    Ok(all)
}

impl Destination {
    /// Refuses a path that leads to one of `inputs`, or into one that is a folder.
    fn new(name: &Path, inputs: &[&Path]) -> Result<Self, Failure> {
        let target = match fs::metadata(name) {
            _ if name == "-" && cfg!(windows) => Err(io::Error::other("name a file")),
            _ if name == "-" => Err(io::Error::other("name a file, or /dev/stdout")),
            _ if is_windows_device(name) => Ok(None),
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Ok(None),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
            // A loop of links is one such error, so `resolve` ends.
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => resolve(name).map(Some),
        };
        let destination = Self {
            name: name.to_owned(),
            target: target.map_err(|error| cannot_write(name, error))?,
        };
        if let Some(input) = inputs
            .iter()
            .find(|input| destination.harms(input, &mut HashSet::new()))
        {
            let relation = if input.is_dir() { "is in" } else { "is" };
            let cause = format!("it {relation} the input {}", input.display());
            return Err(cannot_write(name, cause));
        }
        if destination.is(Identity::of_stream(&io::stdout())) {
            return Err(cannot_write(name, "standard output goes there too"));
        }
        Ok(destination)
    }

    fn is(&self, file: Option<Identity>) -> bool {
        file.is_some() && file == self.target.as_deref().and_then(Identity::of)
    }

    /// Follows the links inside a folder as its reader does. `seen` ends any loop of them.
    fn harms(&self, input: &Path, seen: &mut HashSet<Identity>) -> bool {
        if input == "-" {
            return self.is(Identity::of_stream(&io::stdin()));
        }
        let Ok(entries) = fs::read_dir(input) else {
            return self.is(Identity::of(input));
        };
        if !Identity::of(input).is_some_and(|folder| seen.insert(folder)) {
            return false;
        }
        let mut folders = self.target.iter().flat_map(|path| path.ancestors().skip(1));
        folders.any(|folder| Identity::of(folder) == Identity::of(input))
            || entries
                .flatten()
                .any(|entry| self.harms(&entry.path(), seen))
    }

    fn refuse_sharing(&self, other: &Self) -> Result<(), Failure> {
        let (Some(own), Some(others)) = (&self.target, &other.target) else {
            return Ok(());
        };
        if is_same_name(own, others) || self.is(Identity::of(others)) {
            let cause = format!("the output {} is the same file", other.name.display());
            return Err(cannot_write(&self.name, cause));
        }
        Ok(())
    }

    /// A [draft](Self::draft) of `value` as one line of JSON.
    pub fn draft_json(&self, value: &impl Serialize) -> Result<Draft<'_>, Failure> {
        self.draft(|out| Ok(terminal::write_json(out, value)?))
    }

    /// A [draft](Self::draft) of `bytes`.
    pub fn draft_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Draft<'_>, Failure> {
        self.draft(|out| Ok(out.write_all(bytes.as_ref())?))
    }

    /// Writes the new contents, and leaves the old ones in place.
    pub fn draft(
        &self,
        write: impl FnOnce(&mut BufWriter<fs::File>) -> Result<(), Failure>,
    ) -> Result<Draft<'_>, Failure> {
        let attempt = || {
            let mut out = BufWriter::new(match &self.target {
                Some(target) => unnamed_file::create(&target.with_file_name(""))?,
                None => fs::File::options().write(true).open(&self.name)?,
            });
            write(&mut out)?;
            let file = out.into_inner().map_err(io::Error::from)?;
            if self.target.is_some() {
                file.sync_all()?;
            }
            Ok(file)
        };
        match attempt() {
            Ok(file) => Ok(Draft {
                destination: self,
                file,
            }),
            Err(Failure::Output(error)) => Err(cannot_write(&self.name, error)),
            Err(other) => Err(other),
        }
    }
}

/// Puts each new file in its old one's place. All get a name first, which takes room and may fail.
pub fn commit(drafts: Vec<Draft<'_>>) -> Result<(), Failure> {
    let mut named = Vec::new();
    for Draft { destination, file } in drafts {
        let Destination { name, target } = destination;
        let Some(target) = target else { continue };
        // Transcripts may be private: a file keeps its mode, and a new one gets the umask's.
        let old = fs::metadata(target).ok().map(|found| found.permissions());
        let path = unnamed_file::name(file, &target.with_file_name(""), old);
        named.push((
            path.map_err(|error| cannot_write(name, error))?,
            name,
            target,
        ));
    }
    for (path, name, target) in named {
        path.persist(target)
            .map_err(|error| cannot_write(name, error.error))?;
    }
    Ok(())
}
