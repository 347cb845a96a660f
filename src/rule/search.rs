//! Finding the file of a rule that is given by name.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::parse::{quote, split};
use super::table::{DEFAULT_ROOM, EXTENSIONS, File, Table, is_name};
use super::{Family, Rule};
use crate::error::Result;
use crate::sys::{HAS_FILES, golly_folders};

const VARIABLE: &str = "HASHLIFE_RULES";

/// Where to look, before the environment's folders, the built-in names and Golly's folder.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// The `@RULE` section of the pattern's own file.
    pub section: Option<File>,
    /// Files that are in no folder. The last comes first.
    pub given: Vec<File>,
    pub folders: Vec<PathBuf>,
    /// A rule that stands in if its name is found nowhere.
    pub spare: Option<Rule>,
    /// The bytes that compiling a table may take.
    pub room: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            section: None,
            given: Vec::new(),
            folders: Vec::new(),
            spare: None,
            room: DEFAULT_ROOM,
        }
    }
}

impl Search {
    /// Whether the pattern's own section defines the rule that `text` names.
    pub fn has_own(&self, text: &str) -> bool {
        let is_named = |file: &File| split(file.title()).0.eq_ignore_ascii_case(split(text).0);
        (self.section.as_ref()).is_some_and(|file| is_named(file) && file.has_transitions())
    }

    pub(super) fn own(&self, name: &str) -> Result<Option<Table>> {
        let file = self.section.as_ref().filter(|_| self.has_own(name));
        file.map(|file| file.compile(name, self.room)).transpose()
    }

    pub(super) fn users(&self, name: &str) -> Result<Option<Table>> {
        match self.given.iter().rfind(|file| file.is_for(name)) {
            Some(file) => file.compile(name, self.room).map(Some),
            None => self.among(&self.users_folders(), name),
        }
    }

    /// Looks in Golly's folder, and then everywhere for the name in another letter case.
    pub(super) fn last_resort(&self, name: &str) -> Result<Option<Arc<Table>>> {
        let folders = self.all_folders();
        let mut found = self.among(&golly_folders(), name)?;
        if found.is_none()
            && let Some(name) = folders.iter().find_map(|folder| respelt(folder, name))
        {
            found = self.among(&folders, &name)?;
        }
        let spare = self.spare.as_ref().and_then(|rule| match &rule.family {
            Family::Table(table) if table.name.eq_ignore_ascii_case(name) => Some(table.clone()),
            _ => None,
        });
        Ok(found.map(Arc::new).or(spare))
    }

    /// Why a name was not found.
    pub(super) fn failure(&self) -> String {
        let folders = self.all_folders();
        let folders = Vec::from_iter(folders.iter().map(|folder| folder.display().to_string()));
        let places = match &folders[..] {
            [] if !HAS_FILES => "no file for it was given".into(),
            [] => "no folder is searched for its file".into(),
            _ => format!(
                "no .rule, .table or .tree file in {} defines it",
                folders.join(", ")
            ),
        };
        let section = self.section.as_ref().map_or(String::new(), |file| {
            format!(
                "; the pattern's own @RULE section is for {}",
                quote(file.title())
            )
        });
        let advice = match HAS_FILES {
            true => format!("name its folder with --rules or {VARIABLE}"),
            false => "add its .rule, .table or .tree file".into(),
        };
        format!("it is not built in, and {places}{section}; {advice}")
    }

    fn users_folders(&self) -> Vec<PathBuf> {
        let mut folders = self.folders.clone();
        if let Some(list) = std::env::var_os(VARIABLE) {
            let named = std::env::split_paths(&list);
            folders.extend(named.filter(|folder| !folder.as_os_str().is_empty()));
        }
        folders
    }

    fn all_folders(&self) -> Vec<PathBuf> {
        [self.users_folders(), golly_folders()].concat()
    }

    /// The first table of this name in `folders`. A file of colours alone is passed over.
    fn among(&self, folders: &[PathBuf], name: &str) -> Result<Option<Table>> {
        let name = match name.eq_ignore_ascii_case("modJvN-32") {
            true => "Hutton32",
            false => name,
        };
        for path in files(folders, name, &EXTENSIONS) {
            let mut file = File::read(&path, self.room)?;
            if file.has_transitions() {
                // Rules named `Foo-x` may leave their colours and names to `Foo-shared`.
                if let Some((family, _)) = name.rsplit_once('-')
                    && let Some(shared) =
                        files(&self.all_folders(), &format!("{family}-shared"), &["rule"]).next()
                {
                    file.borrow_looks(File::read(&shared, self.room)?);
                }
                return file.compile(name, self.room).map(Some);
            }
        }
        Ok(None)
    }
}

/// The name as a part of a file's, which cannot lead to another folder.
fn stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

/// The regular files for `name`, in the order that they are tried in.
fn files(
    folders: &[PathBuf],
    name: &str,
    extensions: &[&str],
) -> impl Iterator<Item = PathBuf> + use<> {
    let names = Vec::from_iter(extensions.iter().map(|end| format!("{}.{end}", stem(name))));
    let paths = (folders.iter().filter(|_| is_name(name)))
        .flat_map(|folder| names.iter().map(|name| folder.join(name)));
    Vec::from_iter(paths)
        .into_iter()
        .filter(|path| path.is_file())
}

/// `name` as the rule files of `folder` spell it, if they agree.
fn respelt(folder: &Path, name: &str) -> Option<String> {
    let mut spellings = fs::read_dir(folder).ok()?.filter_map(|entry| {
        let file = entry.ok()?.file_name().into_string().ok()?;
        let (own, extension) = file.rsplit_once('.')?;
        (EXTENSIONS.contains(&extension) && own.eq_ignore_ascii_case(&stem(name)))
            .then(|| own.to_owned())
    });
    let first = spellings.next()?;
    spellings.all(|other| other == first).then_some(first)
}
