//! The arguments that say how a pattern is read: `rule` and `rules`.

use std::path::PathBuf;

use hashlife::{Loader, Rule};
use pyo3::prelude::*;

use crate::error::Raise;
use crate::work;

/// One path, or any iterable of paths.
#[derive(Clone)]
pub struct Folders(pub Vec<PathBuf>);

impl FromPyObject<'_, '_> for Folders {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let each = |_: PyErr| object.try_iter()?.map(|path| path?.extract()).collect();
        let paths = object.extract().map(|path| vec![path]).or_else(each);
        paths.map(Self)
    }
}

/// A loader, and the rule that it is to use in place of a file's.
pub struct Reading {
    loader: Loader,
    rule: Option<String>,
}

impl Reading {
    pub fn new(rule: Option<&str>, rules: Option<Folders>) -> Self {
        let folders = rules.into_iter().flat_map(|folders| folders.0);
        Self {
            loader: folders.fold(Loader::new(), Loader::rules),
            rule: rule.map(String::from),
        }
    }

    /// Lets the name of a pattern's own table stand for it where its file is not found.
    pub fn knowing(mut self, own: &Rule) -> Self {
        self.loader = self.loader.spare_rule(own.clone());
        self
    }

    pub fn saved_by_0_1(mut self) -> Self {
        self.loader = self.loader.saved_by_0_1();
        self
    }

    pub fn loader(self) -> Loader {
        (self.rule.iter()).fold(self.loader, |loader, rule| loader.rule_named(rule))
    }

    /// The rule, where there is no file to read.
    pub fn rule(self, py: Python<'_>) -> PyResult<Option<Rule>> {
        let Some(text) = self.rule else {
            return Ok(None);
        };
        // A table may take seconds to compile.
        let is_brief = Rule::is_built_in(&text);
        let find = move |_: &_| self.loader.find_rule(&text).map(Some);
        work::sized(py, || is_brief, find)?.raise()
    }
}
