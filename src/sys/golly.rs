//! Where Golly is installed.

use std::path::PathBuf;

/// The folders of rule files that an installed Golly has.
pub(crate) fn golly_folders() -> Vec<PathBuf> {
    let known = [
        "/usr/share/golly/Rules",
        "/usr/local/share/golly/Rules",
        "/Applications/Golly/Rules",
        "C:\\Program Files\\Golly\\Rules",
    ];
    let known = known.into_iter().map(PathBuf::from);
    known
        .filter(|folder| folder.is_absolute() && folder.is_dir())
        .collect()
}
