//! Patterns as sets of cells: combining, comparing, moving and editing.
//!
//! Each result has the rule, generation, notes and engine of the pattern on the left. On a bounded
//! grid, cells wrap round joined edges.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::Pattern;
use crate::error::Result;
use crate::integer::Integer;
use crate::rule::Symmetry;
use crate::step::Machine;
use crate::tree::{Rect, SetOperation, Tree};

impl Pattern {
    /// The pattern moved `dx` to the right and `dy` down, and round the joined edges of any grid.
    ///
    /// ```
    /// let cell: hashlife::Pattern = "o!".parse()?;
    /// assert!(cell.translate(5, -10_i128.pow(30))?.contains(5, -10_i128.pow(30)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a cell would leave the grid or land on another, a coordinate would be beyond
    /// 2<sup>16384</sup>, or memory runs out.
    pub fn translate(&self, dx: impl Integer, dy: impl Integer) -> Result<Self> {
        let (dx, dy) = (dx.into_big(), dy.into_big());
        self.derive(|store, tree| {
            let moved = tree.translate(store, &dx, &dy)?;
            self.wrapped_whole(store, moved)
        })
    }

    /// The pattern rotated or reflected about cell (0, 0). The rule stays as it is.
    ///
    /// ```
    /// use hashlife::{Pattern, Symmetry};
    ///
    /// let row: Pattern = "3o!".parse()?;
    /// assert_eq!(row.transform(Symmetry::Rotate90)?, "o$o$o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`translate`](Self::translate) does.
    pub fn transform(&self, symmetry: Symmetry) -> Result<Self> {
        self.derive(|store, tree| {
            let turned = tree.transform(store, symmetry)?;
            self.wrapped_whole(store, turned)
        })
    }

    /// The cells inside `rect`.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let row: Pattern = "9o!".parse()?;
    /// assert_eq!(row.crop(&Rect::new(0, 0, 3, 3))?, "3o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn crop(&self, rect: &Rect) -> Result<Self> {
        self.derive(|store, tree| tree.crop(store, rect))
    }

    /// The pattern with one cell made alive or dead. For many cells, `|` and `-` are quicker.
    ///
    /// ```
    /// let domino: hashlife::Pattern = "2o!".parse()?;
    /// assert_eq!(domino.with_cell(2, 0, true)?, "3o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`with_rect`](Self::with_rect) does.
    pub fn with_cell(&self, x: impl Integer, y: impl Integer, alive: bool) -> Result<Self> {
        self.with_rect(&Rect::new(x, y, 1, 1), alive)
    }

    /// The pattern with all the cells of `rect` made alive or dead. Live cells that stay alive
    /// keep their states. The rectangle wraps round the joined edges of any grid.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let row: Pattern = "5o!".parse()?;
    /// assert_eq!(row.with_rect(&Rect::new(1, 0, 3, 1), false)?, "o3bo!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a live cell would be outside the grid, a coordinate is beyond 2<sup>16384</sup>, or
    /// memory runs out.
    pub fn with_rect(&self, rect: &Rect, alive: bool) -> Result<Self> {
        self.derive(|store, tree| {
            let filled = Tree::filled(store, tree.layout, rect)?;
            if alive {
                let filled = self.wrapped(store, filled)?;
                return self.overlay(store, tree, filled);
            }
            let filled = self.folded(store, filled)?;
            tree.combine(store, filled, SetOperation::Difference)
        })
    }

    /// Whether every live cell is alive in `other` too.
    ///
    /// ```
    /// let domino: hashlife::Pattern = "2o!".parse()?;
    /// assert!(domino.is_subset(&"3o!".parse()?)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn is_subset(&self, other: &Self) -> Result<bool> {
        Ok((self - other)?.is_empty())
    }

    fn combine(&self, other: &Self, operation: SetOperation) -> Result<Self> {
        let other = other.suited_to(&self.rule)?;
        let adds_cells = operation.apply(0, 1) == 1;
        if adds_cells {
            other.check_states(&self.rule)?;
        }
        let other = other.with_engine(&self.engine)?;
        self.derive(|store, tree| {
            let other = other.tree(store).in_layout(store, tree.layout)?;
            let other = match adds_cells {
                true => self.wrapped_whole(store, other)?,
                false => self.folded(store, other)?,
            };
            match operation {
                SetOperation::Union => self.overlay(store, tree, other),
                _ => tree.combine(store, other, operation),
            }
        })
    }
}

macro_rules! operator {
    (
        $trait:ident, $method:ident, $operation:ident,
        $what:literal, $symbol:literal, $outcome:literal
    ) => {
        #[doc = concat!($what, " It fails if memory runs out, or the result would have a cell")]
        /// that its rule or its grid cannot hold.
        ///
        /// The result has the rule, generation, notes and engine of the pattern on the left. A cell
        /// that is alive in both has its state on the left. The cells on the right wrap round the
        /// joined edges of any grid.
        ///
        /// ```
        /// let [a, b]: [hashlife::Pattern; 2] = ["2o!".parse()?, "b2o!".parse()?];
        #[doc = concat!("assert_eq!((&a ", $symbol, " &b)?, \"", $outcome, "\".parse()?);")]
        /// # Ok::<(), hashlife::Error>(())
        /// ```
        impl $trait<&Pattern> for &Pattern {
            type Output = Result<Pattern>;

            fn $method(self, other: &Pattern) -> Result<Pattern> {
                self.combine(other, SetOperation::$operation)
            }
        }
        operator!(@ $trait, $method, $operation, Pattern, Pattern);
        operator!(@ $trait, $method, $operation, Pattern, &Pattern);
        operator!(@ $trait, $method, $operation, &Pattern, Pattern);
    };
    (@ $trait:ident, $method:ident, $operation:ident, $left:ty, $right:ty) => {
        impl $trait<$right> for $left {
            type Output = Result<Pattern>;

            fn $method(self, other: $right) -> Result<Pattern> {
                self.combine(&other, SetOperation::$operation)
            }
        }
    };
}

operator!(
    BitOr,
    bitor,
    Union,
    "The cells alive in either pattern.",
    "|",
    "3o!"
);
operator!(
    BitAnd,
    bitand,
    Intersection,
    "The cells alive in both patterns.",
    "&",
    "bo!"
);
operator!(
    BitXor,
    bitxor,
    SymmetricDifference,
    "The cells alive in just one pattern.",
    "^",
    "obo!"
);
operator!(
    Sub,
    sub,
    Difference,
    "The cells alive in the first pattern only.",
    "-",
    "o!"
);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if self.rule != other.rule {
            false
        } else if self.engine.is(&other.engine) {
            self.read(|store, tree| tree == other.tree(store))
        } else {
            let (ours, theirs) =
                self.engine
                    .machine
                    .lock_both(&other.engine.machine, Machine::read, Machine::read);
            self.tree(&ours).equals(&ours, other.tree(&theirs), &theirs)
        }
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal patterns have the same square, so this needs none of the rest of the digest.
        let sum =
            self.read(|store, tree| (tree.level, tree.square_checksum(store, Symmetry::Identity)));
        (&self.rule, sum).hash(state);
    }
}
