//! Drawing the cells of a file, row by row or by coordinates.

use crate::leaf::Layout;
use crate::store::Store;
use crate::tree::{Builder, Int, Tree};
use crate::{Error, Result};

/// The longest run of live cells that one count may give.
pub(crate) const MAX_RUN: i64 = 100_000_000;
/// The most live cells in a file that spells them out, as all formats but macrocell do.
pub(crate) const MAX_CELLS: u64 = 1 << 32;

/// A position that moves like a typewriter's, and the cells drawn so far.
pub(crate) struct Pen {
    builder: Builder,
    /// Where each row begins.
    left: Int,
    top: Int,
    x: Int,
    y: Int,
    /// The furthest that a finished row has gone.
    right: Int,
    cells: u64,
}

impl Pen {
    pub fn new(store: &Store) -> Self {
        let builder = Builder::new(store, Layout::Bits);
        Self {
            builder,
            left: Int::ZERO,
            top: Int::ZERO,
            x: Int::ZERO,
            y: Int::ZERO,
            right: Int::ZERO,
            cells: 0,
        }
    }

    /// Sets the layout, before anything is drawn.
    pub fn use_layout(&mut self, layout: Layout) {
        debug_assert_eq!(self.cells, 0);
        self.builder.layout = layout;
    }

    /// Starts a block of rows with its top-left cell here.
    pub fn move_to(&mut self, (x, y): (Int, Int)) {
        (self.left, self.right, self.top) = (x.clone(), x.clone(), y.clone());
        (self.x, self.y) = (x, y);
    }

    /// How many cells the row has so far.
    pub fn column(&self) -> Int {
        &self.x - &self.left
    }

    /// How many columns and rows the block has so far, dead cells included.
    pub fn reach(&self) -> [Int; 2] {
        let open_row = Int::Small((self.x != self.left).into());
        let right = (&self.right).max(&self.x);
        [right - &self.left, &(&self.y - &self.top) + &open_row]
    }

    /// Whether any live cell has been drawn.
    pub fn has_drawn(&self) -> bool {
        self.cells > 0
    }

    /// Passes over dead cells.
    #[inline]
    pub fn skip(&mut self, count: &Int) {
        self.x = &self.x + count;
    }

    /// Goes to the start of a later row.
    pub fn down(&mut self, count: &Int) {
        let end = std::mem::replace(&mut self.x, self.left.clone());
        if end > self.right {
            self.right = end;
        }
        self.y = &self.y + count;
    }

    /// Draws or passes over a run of cells.
    #[inline]
    pub fn run(&mut self, state: u8, count: &Int) -> Result<()> {
        if state != 0 {
            let &Int::Small(length @ ..=MAX_RUN) = count else {
                return Err(Error::limit(format!(
                    "the run count of live cells is too large: the limit is {MAX_RUN}"
                )));
            };
            self.draw(length, state)?;
        }
        self.skip(count);
        Ok(())
    }

    /// Draws or passes over so many cells of state 0 or 1, which have a bit each, the first lowest.
    #[inline]
    pub fn row(&mut self, cells: u64, width: u32) -> Result<()> {
        match (&self.x, &self.y) {
            (&Int::Small(x), &Int::Small(y)) if x < i64::MAX - 64 => {
                self.count(cells.count_ones().into())?;
                self.x = Int::Small(x + i64::from(width));
                self.builder.add_row(x, y, cells)
            }
            _ => (0..width).try_for_each(|at| self.cell((cells >> at & 1) as u8)),
        }
    }

    /// Draws or passes over one cell.
    pub fn cell(&mut self, state: u8) -> Result<()> {
        self.run(state, &Int::Small(1))
    }

    /// Draws one cell anywhere.
    pub fn dot(&mut self, position: (Int, Int), state: u8) -> Result<()> {
        self.move_to(position);
        self.draw(1, state)
    }

    #[inline]
    fn count(&mut self, cells: u64) -> Result<()> {
        self.cells += cells;
        if self.cells > MAX_CELLS {
            return Err(Error::limit(format!(
                "too many live cells: the limit is {MAX_CELLS} in any format but macrocell"
            )));
        }
        Ok(())
    }

    #[inline]
    fn draw(&mut self, length: i64, state: u8) -> Result<()> {
        self.count(length as u64)?;
        match (&self.x, &self.y) {
            (&Int::Small(x), &Int::Small(y)) => self.builder.add_run(x, y, length as u64, state),
            _ => self.draw_far(length, state),
        }
    }

    #[cold]
    fn draw_far(&mut self, length: i64, state: u8) -> Result<()> {
        let (x, y) = (self.x.to_big(), self.y.to_big());
        (0..length).try_for_each(|dx| self.builder.add_cell(&(&x + dx), &y, state))
    }

    pub fn finish(mut self, store: &mut Store) -> Result<Tree> {
        self.builder.finish(store)
    }
}
