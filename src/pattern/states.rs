//! Cells of more than two states.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Pattern;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::leaf::Layout;
use crate::rule::Rule;
use crate::tree::{Rect, Tree};

impl Pattern {
    /// The state of the cell at (`x`, `y`), which is 0 if it is dead.
    ///
    /// ```
    /// let wire: hashlife::Pattern = "x = 4, y = 1, rule = WireWorld\nBA2C!".parse()?;
    /// assert_eq!([0, 1, 2, 9].map(|x| wire.state(x, 0)), [2, 1, 3, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn state(&self, x: impl Integer, y: impl Integer) -> u8 {
        self.read(|store, tree| tree.state(store, &x.into_big(), &y.into_big()))
    }

    /// The pattern with one cell in another state.
    ///
    /// ```
    /// let wire: hashlife::Pattern = "x = 4, y = 1, rule = WireWorld\n4C!".parse()?;
    /// assert_eq!(wire.with_state(0, 0, 1)?.advance(3)?.state(3, 0), 1);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rule lacks the state, and as [`with_cell`](Self::with_cell) does.
    pub fn with_state(&self, x: impl Integer, y: impl Integer, state: u8) -> Result<Self> {
        self.rule.check_state(state.into())?;
        let place = Rect::new(x, y, 1, 1);
        if state == 0 {
            return self.with_rect(&place, false);
        }
        self.derive(|store, tree| {
            let cell = Tree::filled(store, tree.layout, &place)?;
            (self
                .wrapped(store, cell)?
                .recast(store, tree.layout, |_| state)?)
            .union(store, tree)
        })
    }

    /// How many cells are in each state, leaving out state 0 and those that no cell is in.
    ///
    /// ```
    /// let wire: hashlife::Pattern = "x = 4, y = 1, rule = WireWorld\nA3C!".parse()?;
    /// assert_eq!(wire.population_by_state(), [(1, 1_u8.into()), (3, 3_u8.into())].into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn population_by_state(&self) -> BTreeMap<u8, BigUint> {
        self.read(|store, tree| tree.population_by_state(store))
    }

    /// A two-state pattern of the cells that are in one of `states`.
    ///
    /// It keeps the generation, the notes and the grid. Its rule is this pattern's if that has two
    /// states, the one beneath for History, Super and Investigator, and otherwise Life.
    ///
    /// ```
    /// let wire: hashlife::Pattern = "x = 4, y = 1, rule = WireWorld\nBA2C!".parse()?;
    /// assert_eq!(wire.select([1, 2])?, "2o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a state is 0 or beyond the rule, or memory runs out.
    pub fn select(&self, states: impl IntoIterator<Item = u8>) -> Result<Self> {
        let mut is_chosen = [false; 256];
        for state in states {
            is_chosen[usize::from(self.rule.check_state(state.into())?)] = true;
        }
        if is_chosen[0] {
            return Err(Error::invalid(
                "state 0 is empty space, which cannot be selected; subtract the pattern from a \
                 filled rectangle",
            ));
        }
        let mask = Self {
            rule: self.rule.for_mask(),
            ..self.unwatched()
        };
        mask.derive(|store, tree| {
            tree.recast(store, Layout::Bits, |state| {
                is_chosen[usize::from(state)].into()
            })
        })
    }

    /// These cells in these states, with this pattern's rule and engine.
    pub(crate) fn of_states<C: Integer>(
        &self,
        cells: impl IntoIterator<Item = (C, C, u8)>,
    ) -> Result<Self> {
        (self.engine.pattern_in(self.cells.layout(), cells)?).with_rule(self.rule.clone())
    }

    /// The cells that `other`, which has the same rule, lacks or has in another state.
    pub(crate) fn unmatched_in(&self, other: &Self) -> Result<Self> {
        if self.rule.states() == 2 {
            return self - other;
        }
        let mut states = self.population_by_state().into_keys();
        states.try_fold(self.unwatched(), |rest, state| {
            rest - (self.select([state])? & other.select([state])?)?
        })
    }

    /// Fails if a cell has a state that `rule` lacks.
    pub(super) fn check_states(&self, rule: &Rule) -> Result<()> {
        if self.cells.layout() == Layout::Bits || (3..=rule.states()).contains(&self.rule.states())
        {
            return Ok(());
        }
        let highest = self.read(|store, tree| tree.highest_state(store));
        match rule.check_state(highest.into()) {
            Ok(_) => Ok(()),
            Err(error) => Err(Error::invalid(format!(
                "{error}; `select` makes a two-state pattern of the states that you choose"
            ))),
        }
    }
}
