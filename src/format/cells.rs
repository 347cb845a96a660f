//! Patterns from cells that a program has in memory.

use super::{Loaded, Loader};
use crate::{Integer, Rect, Result};

impl Loader {
    /// Like [`Pattern::from_cells`](crate::Pattern::from_cells), with this loader's engine and rule.
    ///
    /// ```
    /// let loader = hashlife::Loader::new().rule_named("B2/S");
    /// let seeds = loader.from_cells([(0, 0), (1, 0)])?.pattern;
    /// assert_eq!(seeds.advance(1)?.population(), 4_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As the short form, and as [`Pattern::with_rule`](crate::Pattern::with_rule).
    pub fn from_cells<C: Integer>(
        &self,
        cells: impl IntoIterator<Item = (C, C)>,
    ) -> Result<Loaded> {
        let cells = cells
            .into_iter()
            .take_while(|_| self.control.check().is_ok());
        self.make(|engine, rule| {
            let pattern = engine.pattern(cells)?;
            self.control.check().and_then(|()| pattern.with_rule(rule))
        })
    }

    /// Like [`Pattern::from_states`](crate::Pattern::from_states), with this loader's engine and rule.
    ///
    /// ```
    /// use hashlife::{Loader, Rect};
    ///
    /// let loader = Loader::new().rule_named("WireWorld");
    /// let wire = loader.from_states(&Rect::new(0, 0, 3, 1), &[2, 1, 3])?.pattern;
    /// assert_eq!(wire.advance(1)?.state(2, 0), 1);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As the short form.
    pub fn from_states(&self, window: &Rect, states: &[u8]) -> Result<Loaded> {
        self.make(|engine, rule| engine.state_pattern(window, states, rule))
    }
}
