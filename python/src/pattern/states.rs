//! Cells of more than two states.

use std::collections::{BTreeMap, BTreeSet};

use pyo3::prelude::*;

use super::{Inner, Object, Pattern};
use crate::error::Raise;
use crate::values::{self, Int};

#[pymethods]
impl Pattern {
    /// The number of the rule's states, 0 included: from 2 to 256.
    #[getter]
    fn states(&self) -> u16 {
        self.0.rule().states()
    }

    /// The red, green and blue that the rule gives a state.
    fn colour(&self, state: Int) -> PyResult<(u8, u8, u8)> {
        Ok(self.0.rule().colour(values::state(state)?).into())
    }

    /// What the rule's table calls a state, or None.
    fn state_name(&self, state: Int) -> PyResult<Option<&str>> {
        Ok(self.0.rule().state_name(values::state(state)?))
    }

    /// The state of the cell at (x, y), which is 0 if it is dead.
    fn state(&self, py: Python<'_>, x: Int, y: Int) -> PyResult<u8> {
        self.glance(py, |own| own.state(x.big(), y.big()))
    }

    /// The pattern with one cell in another state.
    fn with_state(&self, py: Python<'_>, x: Int, y: Int, state: Int) -> PyResult<Self> {
        let state = values::state(state)?;
        let edit = move |own: &Inner| own.with_state(x.big(), y.big(), state);
        self.glance(py, edit)?.raise().map(Self)
    }

    /// How many cells are in each state, leaving out state 0 and those that no cell is in.
    ///
    /// >>> Pattern("BA2C!", rule="WireWorld").population_by_state()
    /// {1: 1, 2: 1, 3: 2}
    fn population_by_state(&self, py: Python<'_>) -> PyResult<BTreeMap<u8, Int>> {
        let counts = self.ask(py, Inner::population_by_state)?.into_iter();
        Ok(counts.map(|(state, count)| (state, count.into())).collect())
    }

    /// A two-state pattern of the cells that are in one of `states`.
    ///
    /// Its rule is the one beneath the marks of History, Super and Investigator, and for other
    /// rules with more states it is Life.
    ///
    /// >>> sorted(Pattern("BA2C!", rule="WireWorld").select([1, 2]))
    /// [(0, 0), (1, 0)]
    fn select(&self, states: &Object<'_>) -> PyResult<Self> {
        let chosen = states
            .try_iter()?
            .map(|state| values::state(state?.extract()?));
        let chosen: BTreeSet<u8> = chosen.collect::<PyResult<_>>()?;
        self.derive(states.py(), |own| own.select(chosen))
    }
}
