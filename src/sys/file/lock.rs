//! Keeping a file for one writer, such as the run that a checkpoint belongs to.
//!
//! The file itself cannot carry the lock: it is missing at first, and each save replaces it. So an
//! empty file beside it does. The lock is the system's and ends with the process, so a file that a
//! killed process has left behind blocks nobody.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use sha2::{Digest, Sha256};

use super::destination;
use crate::{Error, Result};

/// A longer name would leave no room in the system's 255 bytes for the rest of the lock's.
const MAX_NAME_BYTES: usize = 200;

/// Dropping it removes the lock's file.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    /// Locks the file at `path`, by whichever name it is reached.
    ///
    /// Gives `None` where no lock can be had, as on a file system that has none. Work is then
    /// better done without one than not at all.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        match lock_path(path).map(Self::try_take) {
            Some(Err(TryLockError::WouldBlock)) => Err(Error::from(io::Error::new(
                io::ErrorKind::WouldBlock,
                "it is in use as the checkpoint of another run; stop that run or name another file",
            ))),
            outcome => Ok(outcome.and_then(std::result::Result::ok)),
        }
    }

    /// Fails if the file at `path` is locked. It makes no file.
    pub fn check_free(path: &Path) -> Result<()> {
        match lock_path(path) {
            Some(lock) if lock.exists() => Self::take(path).map(drop),
            _ => Ok(()),
        }
    }

    fn try_take(path: PathBuf) -> Result<Self, TryLockError> {
        loop {
            // Windows locks no file that is open only to append. Another user's file can still be
            // opened to read, which is enough on a local disk.
            let file = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(&path);
            let file = (file.or_else(|_| File::open(&path))).map_err(TryLockError::Error)?;
            match file.try_lock() {
                Err(TryLockError::Error(cause)) => {
                    let _ = fs::remove_file(&path);
                    return Err(TryLockError::Error(cause));
                }
                outcome => outcome?,
            }
            let handle = Handle::from_file(file).map_err(TryLockError::Error)?;
            // Its last holder may have removed the file after it was opened here.
            if is_at(&handle, &path).map_err(TryLockError::Error)? {
                return Ok(Self { path, handle });
            }
        }
    }

    /// Whether nobody has removed the lock's file, which would let another writer in.
    pub fn holds(&self) -> bool {
        is_at(&self.handle, &self.path).unwrap_or(false)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.holds() {
            let _ = fs::remove_file(&self.path);
        }
        // Closing is not enough if a child process has inherited the file.
        let _ = self.handle.as_file().unlock();
    }
}

fn is_at(handle: &Handle, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        found => Ok(found? == *handle),
    }
}

/// `.NAME.lock`, beside the file that `path` leads to.
fn lock_path(path: &Path) -> Option<PathBuf> {
    let file = destination(path)?;
    let name = file.file_name()?.to_string_lossy();
    Some(file.with_file_name(match name.len() {
        ..=MAX_NAME_BYTES => format!(".{name}.lock"),
        _ => format!(".{:x}.lock", Sha256::digest(&*name)),
    }))
}
