//! Telling whether two names, or a name and a standard stream, lead to one file.

use std::path::Path;

/// What all names of one file or folder share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity {
    volume: u64,
    file: u64,
}

#[cfg(unix)]
impl Identity {
    /// It opens nothing, since opening a pipe would wait for its other end.
    pub fn of(path: &Path) -> Option<Self> {
        Some(Self::from_metadata(&path.metadata().ok()?))
    }

    pub fn of_stream(stream: &impl std::os::fd::AsFd) -> Option<Self> {
        let file = std::fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        Some(Self::from_metadata(&file.metadata().ok()?))
    }

    fn from_metadata(metadata: &std::fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;

        Self {
            volume: metadata.dev(),
            file: metadata.ino(),
        }
    }
}

#[cfg(windows)]
impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_handle(winapi_util::Handle::from_path_any(path).ok()?)
    }

    pub fn of_stream(stream: &impl std::os::windows::io::AsHandle) -> Option<Self> {
        let handle = stream.as_handle().try_clone_to_owned().ok()?;
        Self::from_handle(std::fs::File::from(handle))
    }

    fn from_handle(handle: impl winapi_util::AsHandleRef) -> Option<Self> {
        let information = winapi_util::file::information(handle).ok()?;
        Some(Self {
            volume: information.volume_serial_number(),
            file: information.file_index(),
        })
    }
}
