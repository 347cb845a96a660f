//! Rules that are given as a table: `.rule`, `.table` and `.tree` files, and those built in.
//!
//! A [file](mod@file) is cut into sections. A `@TABLE` is read to [clauses](clause), which are
//! [compiled](compile) to a decision [diagram] or, where that would be too large, left for a
//! [scan]. A `@TREE` is a diagram already.

mod built_in;
mod clause;
mod compile;
mod diagram;
mod file;
mod hutton;
mod lines;
mod looks;
mod scan;
mod symmetries;
mod tree;
mod von_neumann;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) use built_in::{built_in, built_in_last};
pub(crate) use diagram::Diagram;
pub(crate) use file::File;
pub(super) use file::{EXTENSIONS, is_name};
pub(super) use lines::overrules_symmetries;
use looks::Looks;
use scan::Scan;

use super::{Symmetry, Transition, TruthTable};
use crate::error::{Error, Result};

/// The bytes that compiling a table may take, unless the engine's memory limit is tighter.
pub(crate) const DEFAULT_ROOM: usize = 128 << 20;

/// How far a cell is to the right of another, and how far below it.
pub(crate) type Place = (i8, i8);

/// A named rule. Two are equal if they have the same name and do the same in the same way.
pub(super) struct Table {
    pub name: String,
    pub states: u16,
    pub transition: Transition,
    /// Some that the rule is known to have.
    pub symmetries: Vec<Symmetry>,
    pub looks: Looks,
    /// A file that gives the same table, unless it is built in.
    pub text: Option<String>,
    /// The file and the line that bring empty space to life, if any does.
    birth: (Option<String>, Option<u64>),
}

impl Table {
    fn new(name: &str, lookup: Lookup, symmetries: Vec<Symmetry>) -> Self {
        let states = lookup.states;
        let transition = match states == 2 && lookup.next(|_, _| 0) == 0 {
            true => Transition::TwoStates([lookup.truth_table(); 2]),
            false => Transition::Table(Arc::new(lookup)),
        };
        Self::with_transition(name, states, transition, symmetries)
    }

    fn with_transition(
        name: &str,
        states: u16,
        transition: Transition,
        symmetries: Vec<Symmetry>,
    ) -> Self {
        Self {
            name: name.into(),
            states,
            transition,
            symmetries,
            looks: Looks::new(states),
            text: None,
            birth: (None, None),
        }
    }

    /// Adds to `error` where empty space is brought to life.
    pub fn blame_birth(&self, error: Error) -> Error {
        let (path, line) = &self.birth;
        let error = line.iter().copied().fold(error, Error::at_line);
        path.iter().fold(error, Error::context)
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        // One text may be compiled by either method, as memory allows.
        let has_same_text = self.text.is_some() && self.text == other.text;
        self.name == other.name && (has_same_text || self.transition == other.transition)
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// The next state for every neighbourhood.
#[derive(PartialEq, Eq)]
pub(crate) struct Lookup {
    pub states: u16,
    /// The cells that matter, in the order that the method takes them in.
    pub places: &'static [Place],
    pub method: Method,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Method {
    Diagram(Diagram),
    Scan(Scan),
}

impl Lookup {
    /// What a cell becomes, given the state at each offset from it.
    pub fn next(&self, state_at: impl Fn(i8, i8) -> u8) -> u8 {
        let mut cells = [0; 9];
        let cells = &mut cells[..self.places.len()];
        for (cell, &(x, y)) in cells.iter_mut().zip(self.places) {
            *cell = state_at(x, y);
        }
        match &self.method {
            Method::Diagram(diagram) => diagram.next(cells),
            Method::Scan(scan) => scan.next(cells),
        }
    }

    /// Whether a cell becomes 1, among cells that are 0 and 1.
    pub fn truth_table(&self) -> TruthTable {
        TruthTable::from_fn(|cells| self.next(|x, y| (cells >> (4 - 3 * y - x) & 1) as u8) == 1)
    }
}

/// What is left of the memory that compiling may take.
#[derive(Clone, Copy)]
struct Room(usize);

impl Room {
    fn take(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| {
            Error::limit(
                "the table is too large: it does not fit in the memory for compiling, once the \
                 variables that a line repeats and its symmetries are written out",
            )
        })?;
        Ok(())
    }
}
