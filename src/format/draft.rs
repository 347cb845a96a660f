//! A file that is still being written.
//!
//! Where the system allows, it has no name until it is whole, so a killed process leaves nothing.
//! The crate `atomic-write-file` does likewise, but it cannot write a name of nearly the greatest
//! length, and it leaves its draft behind when the renaming fails.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

/// Dropping it removes the file.
pub(super) struct Draft {
    pub file: File,
    name: Option<TempPath>,
}

impl Draft {
    /// The file gets the permissions of any new file, not those of a secret.
    pub fn new(folder: &Path) -> io::Result<Self> {
        if let Some(file) = unnamed::create(folder) {
            return Ok(Self { file, name: None });
        }
        let (file, name) = with_free_name(folder, |name| File::create_new(name))?.into_parts();
        let name = Some(name);
        Ok(Self { file, name })
    }

    /// Replaces `path`, which is in `folder`, in one step.
    pub fn persist(self, folder: &Path, path: &Path) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            // A link cannot replace a file, and only a name can be renamed.
            None => {
                with_free_name(folder, |name| unnamed::link(&self.file, name))?.into_temp_path()
            }
        };
        name.persist(path).map_err(|failure| failure.error)
    }
}

fn with_free_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new()
        .prefix(".hashlife-")
        .suffix(".tmp")
        .make_in(folder, make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?;
        Some(file.into()).filter(|file| Path::new(&handle(file)).exists())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let follow = AtFlags::SYMLINK_FOLLOW;
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, follow)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
