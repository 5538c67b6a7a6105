//! A new file that has no name while it is written, so that the system removes it however the
//! process ends. No signal handler could do that for a kill.

use std::fs::{File, Permissions};
use std::io::{self, Seek};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{Builder, TempPath};

/// The mode of a new file, before the umask takes its part.
#[cfg(unix)]
const NEW_FILE_MODE: u32 = 0o666;

/// An empty file in `folder`'s file system.
pub fn create(folder: &Path) -> io::Result<File> {
    linkable::create(folder).or_else(|_| tempfile::tempfile_in(folder))
}

/// Gives a finished file a temporary name in `folder`, from which it can be renamed at once.
///
/// It gets `permissions`, or else those of a new file. Where the system cannot name an open file,
/// the name is that of a copy. On Windows it has the access list that `folder` gives new files.
pub fn name(
    mut file: File,
    folder: &Path,
    permissions: Option<Permissions>,
) -> io::Result<TempPath> {
    let restrict = |file: &File| match &permissions {
        Some(permissions) => file.set_permissions(permissions.clone()),
        None => Ok(()),
    };
    restrict(&file)?;
    if let Ok(link) = Builder::new().make_in(folder, |path| linkable::link(&file, path)) {
        return Ok(link.into_temp_path());
    }
    let builder = &mut Builder::new();
    #[cfg(unix)]
    builder.permissions((permissions.clone()).unwrap_or(Permissions::from_mode(NEW_FILE_MODE)));
    let mut copy = builder.tempfile_in(folder)?;
    restrict(copy.as_file())?;
    file.rewind()?;
    io::copy(&mut file, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}

/// `O_TMPFILE`, which most of Linux's local file systems have.
#[cfg(target_os = "linux")]
mod linkable {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(open(folder, flags, Mode::from_raw_mode(super::NEW_FILE_MODE))?.into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod linkable {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let mut deleted = tempfile::NamedTempFile::new().unwrap().into_file();
        deleted.write_all(b"whole").unwrap();
        let path = name(deleted, folder.path(), Some(Permissions::from_mode(0o640))).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"whole");
        assert_eq!(
            fs::metadata(&path).unwrap().permissions().mode() & 0o777,
            0o640
        );
    }
}
