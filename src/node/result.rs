//! RESULT, for one node.

use std::sync::Arc;

use super::{Cells, Node, World};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::leaf::Geometry;
use crate::step::result_of;

impl Node {
    /// RESULT: the middle half of the square, as far ahead as the square determines it.
    ///
    /// In Life nothing travels faster than a cell a generation. So whatever lies around a node of
    /// level n, its middle is known for 2<sup>n−2</sup> generations. A rule of range r divides
    /// that number by r, rounded up to a power of two. A node has no position, so the edges of a
    /// bounded grid play no part.
    ///
    /// The engine remembers the result, and those of all the smaller squares that it took.
    ///
    /// ```
    /// let glider = hashlife::Pattern::named("glider")?;
    /// let square = glider.root().padded()?.padded()?;
    /// let generations = 1 << (square.level() - 2);
    /// assert_eq!(square.result()?.to_pattern()?, glider.advance(generations)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the square is too small to determine one generation, as any below level 2 is; if
    /// empty space comes alive under the rule, so that it runs only on a bounded grid; or if the work
    /// does not fit in the engine's memory.
    pub fn result(&self) -> Result<Self> {
        let transition = self.rule().transition().after(self.world.is_odd);
        if transition.is_spontaneous() {
            return Err(Error::invalid(
                "empty space comes alive under this rule, so a square has no result apart from its grid",
            ));
        }
        let geometry = Geometry::of(&transition);
        let least = geometry.level_for(0);
        let log2 = self.level.checked_sub(least).ok_or_else(|| {
            Error::invalid(format!(
                "a node of level {} is too small to have a result; under this rule it takes level {least}",
                self.level
            ))
        })?;
        // The kernel takes no small square, so one runs in the middle of a larger.
        let mut square = self.clone();
        let root = loop {
            match &square.cells {
                Cells::Stored(root) if square.level >= geometry.base_level => break root,
                _ => square = square.padded()?,
            }
        };
        let reporter = &mut self.control.reporter();
        let result = result_of(
            self.machine(),
            &transition,
            (root, square.level),
            log2,
            reporter,
        )?;
        let cells = match square.level - 1 > self.layout().level() {
            true => Cells::Stored(result),
            false => {
                let store = self.machine().read();
                Cells::Small(Arc::new(*store.leaf(result.id(&store))))
            }
        };
        let mut result = self.relative(square.level - 1, cells);
        while result.level >= self.level {
            result = result.centre()?;
        }
        if log2 == 0 && transition.alternates() {
            result.world = Arc::new(World {
                is_odd: !self.world.is_odd,
                ..World::clone(&self.world)
            });
        }
        Ok(result)
    }

    /// The same node, whose [`result`](Self::result) is watched by `control`.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// assert!(hashlife::Pattern::named("acorn")?.root().with_control(&control).result().is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(&self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self.clone()
        }
    }
}
