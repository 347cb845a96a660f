//! A file that is still being written.
//!
//! Where the system allows, it has no name until it is whole, so a killed process leaves nothing.
//! The crate `atomic-write-file` does likewise, but it cannot write a name of nearly the greatest
//! length, and it leaves its draft behind when the renaming fails.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use crate::sys::unnamed;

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
        let mut name = match self.name {
            Some(name) => name,
            // A link cannot replace a file, and only a name can be renamed.
            None => {
                with_free_name(folder, |name| unnamed::link(&self.file, name))?.into_temp_path()
            }
        };
        // On Windows this replaces a file that a reader has open, which `TempPath::persist` cannot.
        std::fs::rename(&name, path)?;
        name.disable_cleanup(true);
        Ok(())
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
