//! Replacing a file so that a failure or a crash leaves the old one whole.

mod draft;
mod lock;

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};
use draft::Draft;
pub(crate) use lock::Lock;

/// Checks that a file can be saved at `path`, so that long work need not find out at its end.
///
/// It creates and removes a temporary file in the same folder, and leaves `path` alone.
///
/// # Errors
///
/// [`Io`](crate::ErrorKind::Io) if the folder is missing or unwritable, or if `path` is a folder,
/// a read-only file or the [`Checkpoint`](crate::Checkpoint) of a run that is under way.
///
/// ```
/// assert!(hashlife::format::check_writable(std::env::temp_dir().join("out.rle")).is_ok());
/// assert!(hashlife::format::check_writable("no/such/folder/out.rle").is_err());
/// ```
pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let check = || match Target::find(path)? {
        Target::Stream => Ok(()),
        Target::File { path, .. } => Draft::new(folder(&path)).map(drop),
    };
    (check().map_err(Error::from))
        .and_then(|()| Lock::check_free(path))
        .map_err(|error| cannot_write(error, path))
}

/// The one name of the file that saving at `path` would make or replace, with links followed. Two
/// outputs would overwrite each other exactly if they have the same destination. It is `None` for a
/// pipe or a device, and where the folder is missing.
///
/// ```
/// use hashlife::format::destination;
///
/// assert_eq!(destination("out.rle"), destination("patterns/../out.rle"));
/// ```
pub fn destination(path: impl AsRef<Path>) -> Option<PathBuf> {
    match Target::find(path.as_ref()).ok()? {
        Target::Stream => None,
        Target::File { path, .. } => {
            Some(folder(&path).canonicalize().ok()?.join(path.file_name()?))
        }
    }
}

/// Gives `fill` an unbuffered temporary file, and moves that to `path` once it is on the disk.
///
/// A symbolic link is followed, and a pipe or a device is written directly.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let write = || match Target::find(path)? {
        Target::Stream => fill(&mut OpenOptions::new().append(true).open(path)?),
        Target::File { path, permissions } => {
            let mut draft = Draft::new(folder(&path))?;
            if let Some(permissions) = permissions {
                // Some file systems have no permissions to set.
                let _ = draft.file.set_permissions(permissions);
            }
            fill(&mut draft.file)?;
            draft.file.sync_all()?;
            draft.persist(folder(&path), &path)?;
            // This makes the new name survive a power cut. Not every system can sync a folder.
            let _ = File::open(folder(&path)).and_then(|folder| folder.sync_all());
            Ok(())
        }
    };
    write().map_err(|error| cannot_write(error, path))
}

pub(crate) fn cannot_write(error: Error, path: &Path) -> Error {
    error.context(format_args!("cannot write {}", path.display()))
}

enum Target {
    /// Something that cannot be replaced, only written to.
    Stream,
    /// A regular file at the end of any links, with its permissions if it exists.
    File {
        path: PathBuf,
        permissions: Option<Permissions>,
    },
}

impl Target {
    fn find(path: &Path) -> io::Result<Self> {
        let names_folder = path
            .as_os_str()
            .to_string_lossy()
            .ends_with(std::path::is_separator);
        let permissions = match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(metadata) if !metadata.is_file() => return Ok(Self::Stream),
            Ok(metadata) => Some(metadata.permissions()),
            Err(error)
                if error.kind() != io::ErrorKind::NotFound
                    || names_folder
                    || path.file_name().is_none() =>
            {
                return Err(error);
            }
            Err(_) => None,
        };
        // A loop of links has already failed above.
        let mut path = path.to_owned();
        while let Ok(target) = fs::read_link(&path) {
            if has_open_files(folder(&path)) {
                break;
            }
            path = folder(&path).join(target);
        }
        if permissions.is_some() && has_open_files(folder(&path)) {
            return Ok(Self::Stream);
        }
        if permissions.is_some() {
            // Renaming would replace a read-only file without complaint.
            OpenOptions::new().write(true).open(&path)?;
        }
        Ok(Self::File { path, permissions })
    }
}

/// Whether the folder shows a process's open files, on Linux or on macOS. `/dev/stdout` leads through
/// there, also when the shell has redirected it to a file.
fn has_open_files(folder: &Path) -> bool {
    fs::canonicalize(folder)
        .is_ok_and(|real| real.starts_with("/proc") || real.starts_with("/dev/fd"))
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_files(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn the_longest_name_can_be_written_and_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a".repeat(255));
        for text in ["old", "new"] {
            write_atomically(&path, |file| Ok(file.write_all(text.as_bytes())?)).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert_eq!(count_files(folder.path()), 1);
    }

    #[test]
    fn a_failed_renaming_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.rle");
        assert!(write_atomically(&path, |_| Ok(fs::create_dir(&path)?)).is_err());
        assert_eq!(count_files(folder.path()), 1);
    }
}
