//! A value for each distinct square.

use std::convert::Infallible;

use super::{Cells, Node};
use crate::pattern::Pattern;
use crate::tree::Squares;

impl Pattern {
    /// Works out a value for the [root](Self::root) from the values of its parts.
    ///
    /// `cell` gives the value of a single cell from its state. `join` gives that of a square from
    /// those of its north-west, north-east, south-west and south-east quarters. Each is called once
    /// for each distinct square, empty ones too, and a whole level comes before the one above it.
    /// So the cost follows the size of the tree, not the number of cells.
    ///
    /// They may use any pattern or node. The list of squares and the values of two levels are held
    /// outside the engine's memory limit.
    ///
    /// ```
    /// let stream = hashlife::Pattern::named("gosper-gun")?.advance(10_u128.pow(30))?;
    /// let population = stream.fold(u128::from, |quarters| quarters.iter().sum());
    /// assert_eq!(stream.population(), population.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn fold<T: Clone>(&self, cell: impl FnMut(u8) -> T, join: impl FnMut([T; 4]) -> T) -> T {
        self.root().fold(cell, join)
    }
}

impl Node {
    /// Works out a value for this square, as [`Pattern::fold`] does for a root.
    ///
    /// ```
    /// let root = hashlife::Pattern::named("glider")?.root();
    /// assert_eq!(root.fold(|_| 0, |[level, ..]| level + 1), root.level());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn fold<T: Clone>(
        &self,
        mut cell: impl FnMut(u8) -> T,
        mut join: impl FnMut([T; 4]) -> T,
    ) -> T {
        let Ok(value) =
            self.try_fold::<T, Infallible>(|state| Ok(cell(state)), |quarters| Ok(join(quarters)));
        value
    }

    /// Like [`fold`](Self::fold), for steps that can fail.
    ///
    /// ```
    /// use hashlife::{Node, Pattern};
    ///
    /// let root = Pattern::named("glider")?.root();
    /// let mirrored = root.try_fold(|state| root.cell(state), |[nw, ne, sw, se]| Node::join([ne, nw, se, sw]))?;
    /// assert_ne!(mirrored, root);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error of `cell` or `join` ends the work.
    pub fn try_fold<T: Clone, E>(
        &self,
        cell: impl FnMut(u8) -> Result<T, E>,
        mut join: impl FnMut([T; 4]) -> Result<T, E>,
    ) -> Result<T, E> {
        let squares = match &self.cells {
            Cells::Small(leaf) => Squares::within([&**leaf].into_iter(), self.layout(), self.level),
            Cells::Stored(root) => {
                let store = self.machine().read();
                Squares::of(&store, self.layout(), root.id(&store), self.level)
            }
        };
        let mut values: Vec<T> = squares
            .states
            .into_iter()
            .map(cell)
            .collect::<Result<_, E>>()?;
        for level in squares.levels {
            let value = |quarters: [u32; 4]| join(quarters.map(|at| values[at as usize].clone()));
            values = level.into_iter().map(value).collect::<Result<_, E>>()?;
        }
        Ok(values.swap_remove(0))
    }
}
