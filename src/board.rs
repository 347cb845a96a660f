//! Life on a rectangle of cells.

use std::fmt::{self, Write};
use std::str::FromStr;

use num_traits::ToPrimitive;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::pattern::Pattern;
use crate::rule::{Grid, Rule};

use crate::tree::Leaves;

/// Conway's Life on a rectangle of cells, with everything outside dead.
///
/// A board prints a line for each row, with `*` for a live cell and `-` for a dead one. It parses
/// from the same text, where `/` may also end a row. Two boards are equal when they have the same
/// size and the same cells.
///
/// ```
/// use hashlife::Board;
///
/// let mut board = Board::from_rows([[0, 1, 0], [0, 1, 0], [0, 1, 0]])?;
/// board.advance(1)?;
/// assert_eq!(board.to_string(), "---\n***\n---\n");
/// assert_eq!(board, "---/***/---".parse()?);
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// Parsing fails on any other character, and as [`from_rows`](Self::from_rows) does. Blanks around
/// a row, and blank lines before the first row and after the last, are ignored.
#[derive(Clone)]
pub struct Board {
    width: usize,
    height: usize,
    /// On a bounded plane of that size, unless there are no cells.
    pattern: Pattern,
    control: Control,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height, &self.pattern) == (other.width, other.height, &other.pattern)
    }
}

impl Eq for Board {}

impl Board {
    /// A board with these rows, top row first. A cell is a `bool`, or 0 or 1.
    ///
    /// ```
    /// use hashlife::Board;
    ///
    /// assert_eq!(Board::from_rows([[true, false]])?, Board::from_rows(vec![vec![1, 0]])?);
    /// assert!(Board::from_rows([vec![1, 0], vec![1]]).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rows differ in length, if a cell is another number, or if the board does not
    /// fit in memory.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl CellState>>,
    ) -> Result<Self> {
        let rows = rows.into_iter();
        Self::read(rows.map(|row| row.into_iter().map(|cell| cell.state().ok_or("0 or 1"))))
    }

    /// Reads rows of cells. A bad cell gives what it should have been.
    fn read(
        rows: impl Iterator<Item = impl Iterator<Item = Result<bool, &'static str>>>,
    ) -> Result<Self> {
        let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
        for row in rows {
            let start = cells.len();
            height += 1;
            for (x, cell) in row.enumerate() {
                cells.push(cell.map_err(|expected| {
                    Error::invalid(format!("cell {} of row {height} is not {expected}", x + 1))
                })?);
            }
            let length = cells.len() - start;
            if height == 1 {
                width = length;
            } else if length != width {
                return Err(Error::invalid(format!(
                    "the rows differ in length: row 1 has {width} and row {height} has {length}"
                )));
            }
        }
        let grid = Grid::plane(width as u64, height as u64);
        let [left, top] = grid.start();
        let live = (0..cells.len())
            .filter(|&at| cells[at])
            .map(|at| (left + (at % width) as i64, top + (at / width) as i64));
        let rule = Rule::LIFE.with_grid((width > 0).then_some(grid));
        let pattern = Pattern::from_cells(live)?.with_rule(rule)?;
        Ok(Self {
            width,
            height,
            pattern,
            control: Control::new(),
        })
    }

    /// Moves the board on by `generations`.
    ///
    /// ```
    /// let mut board: hashlife::Board = "**/*-".parse()?;
    /// board.advance(10_u64.pow(18))?;
    /// assert_eq!(board.to_string(), "**\n**\n");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::advance`] does, and then leaves the board as it was.
    pub fn advance(&mut self, generations: impl Integer) -> Result<()> {
        self.pattern = (self.pattern.with_control(&self.control)).advance(generations)?;
        Ok(())
    }

    /// The same board, whose [`advance`](Self::advance) is watched by `control`.
    ///
    /// ```
    /// let control = hashlife::Control::new().on_progress(|progress| eprintln!("{progress:?}"));
    /// let mut board = "-*-/-*-/-*-".parse::<hashlife::Board>()?.with_control(&control);
    /// board.advance(1001)?;
    /// assert_eq!(board.get(0, 1), Some(true));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!("-*-/-*-".parse::<hashlife::Board>()?.width(), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!("-*-/-*-".parse::<hashlife::Board>()?.height(), 2);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell in column `x` of row `y`, both from 0, is alive. `None` is off the board.
    ///
    /// ```
    /// let board: hashlife::Board = "-*".parse()?;
    /// assert_eq!([0, 1, 2].map(|x| board.get(x, 0)), [Some(false), Some(true), None]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn get(&self, x: usize, y: usize) -> Option<bool> {
        let [left, top] = self.start();
        (x < self.width && y < self.height)
            .then(|| self.pattern.contains(left + x as i64, top + y as i64))
    }

    /// All the cells, top row first.
    ///
    /// ```
    /// let board: hashlife::Board = "-*/*-".parse()?;
    /// assert_eq!(board.to_rows(), [[false, true], [true, false]]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn to_rows(&self) -> Vec<Vec<bool>> {
        let mut rows = vec![vec![false; self.width]; self.height];
        let [left, top] = self.start();
        self.pattern.read(|store, tree| {
            Leaves::new(tree, None).visit(store, tree, usize::MAX, |x, y, leaf| {
                let corner = x.to_i64().zip(y.to_i64()).unwrap_or_default();
                for (x, y) in tree.layout.cells(leaf) {
                    let (x, y) = (corner.0 + i64::from(x), corner.1 + i64::from(y));
                    rows[(y - top) as usize][(x - left) as usize] = true;
                }
            });
        });
        rows
    }

    /// The board as a pattern on a bounded plane, to count, save or draw. As on any [`Grid`], the
    /// origin is in the middle.
    ///
    /// ```
    /// let board: hashlife::Board = "-*-/-*-".parse()?;
    /// assert_eq!(board.as_pattern().population(), 2_u32.into());
    /// assert_eq!(board.as_pattern().rule().to_string(), "B3/S23:P3,2");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn as_pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Where the pattern has the top-left cell.
    fn start(&self) -> [i64; 2] {
        self.pattern.rule().grid().map_or([0, 0], Grid::start)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cell = |symbol| match symbol {
            '*' => Ok(true),
            '-' => Ok(false),
            _ => Err("`*` or `-`"),
        };
        // A board without columns prints as blank lines, which are then its rows.
        let text = Some(text.trim())
            .filter(|text| !text.is_empty())
            .unwrap_or(text);
        let rows = text.lines().flat_map(|line| {
            let line = line.trim();
            line.strip_suffix('/').unwrap_or(line).split('/')
        });
        Self::read(rows.map(|row| row.trim().chars().map(cell)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.to_rows() {
            for is_alive in row {
                f.write_char(if is_alive { '*' } else { '-' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.to_string();
        write!(f, "Board({})", text.trim_end().replace('\n', "/"))
    }
}

/// A cell of a [`Board`]: a `bool`, any Rust integer that is 0 or 1, or a reference to either.
///
/// The trait is sealed.
///
/// ```
/// let rows = vec![vec![1_u8, 0], vec![0, 1]];
/// assert_eq!(hashlife::Board::from_rows(&rows)?.to_string(), "*-\n-*\n");
/// # Ok::<(), hashlife::Error>(())
/// ```
pub trait CellState: sealed::CellState {}

mod sealed {
    pub trait CellState {
        /// Whether the cell is alive, if it is a cell at all.
        fn state(&self) -> Option<bool>;
    }
}

macro_rules! cell_states {
    ($($type:ty),*) => {$(
        impl CellState for $type {}

        impl sealed::CellState for $type {
            fn state(&self) -> Option<bool> {
                [false, true].into_iter().find(|&state| *self == state as $type)
            }
        }
    )*};
}

cell_states!(
    bool, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);

impl<T: CellState> CellState for &T {}

impl<T: CellState> sealed::CellState for &T {
    fn state(&self) -> Option<bool> {
        T::state(self)
    }
}
