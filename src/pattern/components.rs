//! Splitting a pattern into connected parts, lazily.

use std::iter::FusedIterator;

use num_bigint::BigInt;

use super::Pattern;
use crate::error::Result;
use crate::integer::Integer;
use crate::step::Tiling;
use crate::store::Store;
use crate::tree::{Held, Rect, SetOperation, Tree};

/// The connected parts of a pattern, found as they are asked for. See [`Pattern::components`].
///
/// The order is the same for equal patterns, and otherwise unspecified. An error is the last item.
///
/// ```
/// let blinker_and_dot: hashlife::Pattern = "3o5bo!".parse()?;
/// let parts = blinker_and_dot.components(1).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(parts.len(), 2);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Components {
    pattern: Pattern,
    reach: u32,
    tiling: Option<Tiling>,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Fresh,
    /// The cells yet to be given, each widened to a square whose side is the reach. Two such
    /// squares touch exactly when their cells are within reach.
    Remaining(Held),
    Finished,
}

impl Pattern {
    /// The connected parts, each in its place and with this pattern's rule and generation.
    ///
    /// Two cells are connected when at most `reach` columns and `reach` rows apart. So 1 joins
    /// cells that touch, 2 also joins those that share a neighbour, and 0 joins none. Cells are
    /// connected across the joined edges of a grid too.
    ///
    /// ```
    /// let two_blocks: hashlife::Pattern = "2ob2o$2ob2o!".parse()?;
    /// let blocks = two_blocks.components(1).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(blocks, ["2o$2o!".parse()?, "3b2o$3b2o!".parse()?]);
    /// assert_eq!(two_blocks.components(2).count(), 1);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An item is an error if the pattern's control is cancelled, memory runs out, or a cell is within `reach` of 2<sup>16384</sup>.
    pub fn components(&self, reach: u32) -> Components {
        Components {
            pattern: self.with_control(&self.control().silent()),
            reach,
            tiling: Tiling::of(&self.rule),
            state: State::Fresh,
        }
    }

    /// The one of the [`components`](Self::components) that has the cell at (`x`, `y`). It is empty
    /// if that cell is dead.
    ///
    /// It looks only near that part, so a small one is quickly found in a huge pattern.
    ///
    /// ```
    /// let two_blocks: hashlife::Pattern = "2ob2o$2ob2o!".parse()?;
    /// assert_eq!(two_blocks.component(4, 1, 1)?, "3b2o$3b2o!".parse()?);
    /// assert_eq!(two_blocks.component(4, 1, 2)?, two_blocks);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as an item of `components` does.
    pub fn component(&self, x: impl Integer, y: impl Integer, reach: u32) -> Result<Self> {
        let cell = Rect::new(x, y, 1, 1);
        let seed = self.crop(&cell)?;
        if seed.is_empty() {
            return Ok(seed);
        }
        let mut radius = BigInt::from(64) + reach;
        loop {
            // A joined edge may lead anywhere.
            let window = self.rule.grid().is_none().then(|| cell.widened(&radius));
            let near = window
                .as_ref()
                .map_or(Ok(self.clone()), |it| self.crop(it))?;
            let parts = near.with_control(self.control()).components(reach);
            let remaining = parts.widened()?;
            let part =
                self.derive_reporting(&mut self.control().silent().reporter(), |store, _| {
                    let remaining = remaining.tree(store);
                    let seed = remaining.crop(store, &cell)?;
                    Ok(parts.connected(store, remaining, seed)?[0])
                })?;
            let inner = cell.widened(&radius - reach);
            if window.is_none() || part.crop(&inner)? == part {
                return Ok(part);
            }
            radius *= radius.clone();
        }
    }
}

impl Components {
    fn widened(&self) -> Result<Held> {
        let (machine, cancel) = (
            &self.pattern.engine.machine,
            self.pattern.control().cancel.as_ref(),
        );
        machine.make(|store| {
            store.watching(cancel, |store| {
                self.pattern.tree(store).widened(store, self.reach)
            })
        })
    }

    /// The cells within reach of `part` by way of a joined edge, and not in it.
    fn across_edges(&self, store: &mut Store, tiling: &Tiling, part: Tree) -> Result<Tree> {
        let near = part.halo(store, self.reach)?;
        let inside = near.crop_to_grid(store, &tiling.grid)?;
        let beyond = near.combine(store, inside, SetOperation::Difference)?;
        let beyond = tiling.fold(store, beyond)?;
        (self.pattern.tree(store))
            .combine(store, beyond, SetOperation::Intersection)?
            .combine(store, part, SetOperation::Difference)
    }

    /// The cells that are connected to `seed`, as they are and as `remaining` has them widened.
    fn connected(&self, store: &mut Store, remaining: Tree, seed: Tree) -> Result<[Tree; 2]> {
        if self.reach == 0 {
            return Ok([seed; 2]);
        }
        let mut wide = seed;
        loop {
            wide = remaining.flood(store, wide)?;
            let part = match self.reach {
                1 => wide,
                _ => (self.pattern.tree(store)).combine(store, wide, SetOperation::Intersection)?,
            };
            let more = match &self.tiling {
                Some(tiling) => self.across_edges(store, tiling, part)?,
                None => Tree::empty(part.layout),
            };
            if more.is_empty() {
                return Ok([part, wide]);
            }
            let more = remaining.combine(store, more, SetOperation::Intersection)?;
            wide = wide.union(store, more)?;
        }
    }

    fn take_one(&mut self) -> Result<Option<Pattern>> {
        let remaining = match std::mem::replace(&mut self.state, State::Finished) {
            State::Fresh => self.widened()?,
            State::Remaining(cells) => cells,
            State::Finished => return Ok(None),
        };
        let control = self.pattern.control();
        control.check()?;
        let split = |store: &mut Store| {
            let remaining = remaining.tree(store);
            let Some((x, y)) = remaining.first_cell(store) else {
                return Ok(None);
            };
            let seed = remaining.crop(store, &Rect::new(x, y, 1, 1))?;
            let [part, wide] = self.connected(store, remaining, seed)?;
            let rest = remaining.combine(store, wide, SetOperation::Difference)?;
            Ok(Some((part.hold(store), rest.hold(store))))
        };
        let machine = &self.pattern.engine.machine;
        let split = machine.write(|store| store.watching(control.cancel.as_ref(), split))?;
        Ok(split.map(|(cells, rest)| {
            self.state = State::Remaining(rest);
            Pattern {
                cells,
                ..self.pattern.unwatched()
            }
        }))
    }
}

impl Iterator for Components {
    type Item = Result<Pattern>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_one().transpose()
    }
}

impl FusedIterator for Components {}
