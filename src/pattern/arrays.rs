//! Cells in bulk, to and from plain collections, with no large number made for each cell.

use std::collections::{HashSet, TryReserveError};

use num_traits::ToPrimitive;

use super::Pattern;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::integer::Coordinate;
use crate::leaf::Layout;
use crate::rule::Rule;
use crate::store::Store;
use crate::tree::{Leaves, Rect, Tree};

/// The most cells that are listed.
const MAX_CELLS: usize = 100_000_000;

impl Pattern {
    /// The live cells as a set, in the coordinate type of your choice.
    ///
    /// ```
    /// let domino: hashlife::Pattern = "2o!".parse()?;
    /// assert_eq!(domino.to_set::<i32>()?, [(0, 0), (1, 0)].into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a cell does not fit the type, if there are more than 100 million cells, or if the
    /// set does not fit in the engine's memory limit.
    pub fn to_set<C: Coordinate>(&self) -> Result<HashSet<(C, C)>> {
        self.list(2, HashSet::try_reserve)
    }

    /// The live cells in the order of [`cells`](Self::cells), in the coordinate type of your choice.
    ///
    /// ```
    /// let domino: hashlife::Pattern = "2o!".parse()?;
    /// assert_eq!(domino.to_vec::<i64>()?, [(0, 0), (1, 0)]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`to_set`](Self::to_set) does.
    pub fn to_vec<C: Coordinate>(&self) -> Result<Vec<(C, C)>> {
        self.list(1, Vec::try_reserve_exact)
    }

    /// Fills a collection that takes up to `overhead` times the size of its items.
    fn list<C: Coordinate, L: Default + Extend<(C, C)>>(
        &self,
        overhead: usize,
        reserve: fn(&mut L, usize) -> Result<(), TryReserveError>,
    ) -> Result<L> {
        let too_many = |why| {
            format!(
                "the result has too many cells to list ({why}); use `Pattern`, which holds any number"
            )
        };
        let count = self
            .population()
            .to_usize()
            .filter(|&count| count <= MAX_CELLS);
        let count = count.ok_or_else(|| Error::limit(too_many("over 100 million")))?;
        let digits = match size_of::<C>() {
            ..=16 => 0,
            _ => 32 + self.cells.level() as usize / 8,
        };
        let bytes = count.saturating_mul(overhead * 2 * (size_of::<C>() + digits));
        let mut cells = L::default();
        if !self.has_room_for(bytes) || reserve(&mut cells, count).is_err() {
            return Err(Error::out_of_memory(too_many("for the memory")));
        }
        let mut listed = 0;
        self.read(|store, tree| {
            Leaves::new(tree, None).visit(store, tree, usize::MAX, |left, top, leaf| {
                let place = |(x, y)| C::offset_from(left, x).zip(C::offset_from(top, y));
                cells.extend(
                    tree.layout
                        .cells(leaf)
                        .filter_map(place)
                        .inspect(|_| listed += 1),
                );
            });
        });
        if listed < count {
            let name = std::any::type_name::<C>();
            return Err(Error::limit(format!(
                "a cell does not fit in `{name}`; use a wider type, or `Pattern`"
            )));
        }
        Ok(cells)
    }

    /// Whether `bytes` fit in the memory limit beside the store, after a collection if need be.
    fn has_room_for(&self, bytes: usize) -> bool {
        let fits = |store: &Store, _| store.allowance().take(bytes);
        // Results are not forgotten for what could never fit.
        self.read(fits).is_ok()
            || bytes <= self.engine.memory_limit() && self.read_with_room(fits).is_ok()
    }

    /// The cells of `window` row by row, a byte each: its state, so 0 if it is dead.
    ///
    /// These are true states: where the [background is alive](Self::is_background_alive) under a
    /// two-state rule, the cells that the pattern lists are 0 and all others 1.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.to_dense(&Rect::new(0, 1, 3, 2))?, [0, 0, 1, 1, 1, 1]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the bytes do not fit in the engine's memory limit.
    pub fn to_dense(&self, window: &Rect) -> Result<Vec<u8>> {
        let mut bytes = self.bytes_for(window)?;
        self.read(|store, tree| tree.draw(store, window, &mut bytes));
        self.rule.add_background(self.generation.bit(0), &mut bytes);
        Ok(bytes)
    }

    /// A 0 for each cell of a window, if those fit in the memory limit.
    pub(crate) fn bytes_for(&self, window: &Rect) -> Result<Vec<u8>> {
        let area = (window.width() * window.height()).to_usize();
        (area.filter(|&area| self.has_room_for(area)))
            .and_then(|area| bytemuck::allocation::try_zeroed_vec(area).ok())
            .ok_or_else(|| Error::out_of_memory("the window has too many cells for a byte each"))
    }

    /// A Life pattern at generation 0, on an engine of its own, from the cells of `window` row by
    /// row. Any byte but 0 is alive.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let diagonal = Pattern::from_dense(&Rect::new(-1, 5, 2, 2), &[1, 0, 0, 255])?;
    /// assert_eq!(diagonal, Pattern::from_cells([(-1, 5), (0, 6)])?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if there is not one byte for each cell of the window, if a coordinate is beyond
    /// 2<sup>16384</sup>, or if the cells do not fit in memory.
    pub fn from_dense(window: &Rect, bytes: &[u8]) -> Result<Self> {
        Engine::new().pattern_of_bytes(window, bytes, Layout::Bits, |byte| byte.min(1))
    }

    /// A pattern at generation 0, on an engine of its own, from the states of `window` row by row.
    ///
    /// They are true states, as [`to_dense`](Self::to_dense) gives them, and all outside the window
    /// is background. On a bounded grid the pattern is placed as by [`with_rule`](Self::with_rule).
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let window = Rect::new(0, 0, 4, 1);
    /// let wire = Pattern::from_states(&window, &[2, 1, 3, 3], "WireWorld".parse()?)?;
    /// assert_eq!(wire.advance(1)?.to_dense(&window)?, [3, 2, 1, 3]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`from_dense`](Self::from_dense) does, and if the rule lacks a state or the pattern
    /// is larger than its grid.
    pub fn from_states(window: &Rect, states: &[u8], rule: Rule) -> Result<Self> {
        Engine::new().state_pattern(window, states, rule)
    }
}

impl Engine {
    pub(crate) fn state_pattern(
        &self,
        window: &Rect,
        states: &[u8],
        rule: Rule,
    ) -> Result<Pattern> {
        rule.check_state(states.iter().copied().max().unwrap_or(0).into())?;
        let layout = Layout::for_states(rule.states());
        let background = u8::from(rule.states() == 2 && rule.is_background_alive(false));
        (self.pattern_of_bytes(window, states, layout, |state| state ^ background)?).with_rule(rule)
    }

    fn pattern_of_bytes(
        &self,
        window: &Rect,
        bytes: &[u8],
        layout: Layout,
        state: impl Fn(u8) -> u8,
    ) -> Result<Pattern> {
        let (width, height, count) = (window.width(), window.height(), bytes.len());
        if width * height != count.into() {
            return Err(Error::invalid(format!(
                "{count} bytes are not one for each cell of a {width}×{height} window"
            )));
        }
        let cells =
            (self.machine).make(|store| Tree::of_states(store, layout, window, bytes, &state))?;
        Ok(Pattern::new(self.clone(), cells))
    }
}
