//! A copy of one pattern for each cell of another.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Pattern;
use super::grid::too_large;
use crate::error::{Error, Result};

use crate::tree::{Rect, SetOperation, Tree};

impl Pattern {
    /// The union of a copy of `other` for each live cell (x, y), moved by (x, y).
    ///
    /// The copies are never listed, so both patterns may be of any size if they are regular. The
    /// result has this pattern's rule, generation and notes, and the copies wrap round the joined
    /// edges of any grid. Only the living cells of a History, Super or Investigator pattern count,
    /// and the result has the rule beneath its marks.
    ///
    /// ```
    /// let [places, block]: [hashlife::Pattern; 2] = ["o3bo!".parse()?, "2o$2o!".parse()?];
    /// assert_eq!(places.convolve(&block)?, "2o2b2o$2o2b2o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a rule has more than two states, a cell would be outside the grid, a coordinate
    /// would be beyond 2<sup>16384</sup>, or memory runs out.
    pub fn convolve(&self, other: &Self) -> Result<Self> {
        let reporter = &mut self.control().reporter();
        let places = self.with_two_states("`convolve`")?;
        let other = (other.with_two_states("`convolve`")?).with_engine(&self.engine)?;
        places.derive_reporting(reporter, |store, tree| {
            let copies = tree.stamp(store, other.tree(store))?;
            self.wrapped(store, copies)
        })
    }

    /// A tile in place of each cell: `on` for a live one, and `off` for a dead one that is in the
    /// bounding box or within `margin` cells of it.
    ///
    /// The tile for (x, y) is moved by (`pitch` × x, `pitch` × y). Tiles may overlap, as those of
    /// the OTCA metapixel do at its pitch of 2048. The result has the rule and generation of `on`,
    /// and this pattern's engine and notes.
    ///
    /// ```
    /// use hashlife::Pattern;
    ///
    /// let [off, on]: [Pattern; 2] = ["o!".parse()?, "2o$2o!".parse()?];
    /// let large = "obo!".parse::<Pattern>()?.metafy(&off, &on, 3, 0)?;
    /// assert_eq!(large, "2obo2b2o$2o4b2o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `pitch` is 0, the tiles have different rules or their grid is too small for so many,
    /// and as [`convolve`](Self::convolve) does.
    pub fn metafy(&self, off: &Self, on: &Self, pitch: u32, margin: u32) -> Result<Self> {
        let reporter = &mut self.control().reporter();
        let [cells, off, on] = [self, off, on].map(|pattern| pattern.with_two_states("`metafy`"));
        let (cells, off, on) = (cells?, off?, on?);
        if pitch == 0 {
            return Err(Error::invalid("the pitch of the tiles must be at least 1"));
        }
        if off.rule != on.rule {
            return Err(Error::invalid(format!(
                "the tiles have different rules: {:.120} and {:.120}",
                off.rule, on.rule
            )));
        }
        let region = cells
            .bounding_box()
            .map_or(Rect::new(0, 0, 0, 0), |bounds| bounds.widened(margin));
        let size = |tiles: &BigInt| tiles * pitch;
        // The last tile may be narrower than the pitch, but it must not start where the first does.
        let least = |tiles| (size(tiles) - pitch + 1_u32).to_u64().unwrap_or(u64::MAX);
        if let Some(grid) = on.rule.grid()
            && !region.is_empty()
            && !grid.holds(least(region.width()), least(region.height()))
        {
            let whole = Rect::new(0, 0, size(region.width()), size(region.height()));
            return Err(too_large(&whole, grid));
        }
        let off = off.with_engine(&self.engine)?;
        let on = on.with_engine(&self.engine)?.with_notes_of(self);
        on.derive_reporting(reporter, |store, tile| {
            let live = cells.tree(store);
            let dead = Tree::filled(store, live.layout, &region)?.combine(
                store,
                live,
                SetOperation::Difference,
            )?;
            let lit = live.spread(store, pitch)?.stamp(store, tile)?;
            let unlit = dead.spread(store, pitch)?.stamp(store, off.tree(store))?;
            let tiles = lit.union(store, unlit)?;
            on.wrapped(store, tiles)
        })
    }
}
