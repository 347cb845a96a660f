//! Sets of cells as quadtrees: build, count, bound, iterate, shift, transform and combine them.
//!
//! Every operation visits each distinct square once, so its cost follows the size of the tree and
//! not the number of cells.

mod build;
mod checksum;
mod combine;
mod copy;
mod crop;
mod dense;
mod fingerprint;
mod flood;
mod int;
mod leaves;
mod measure;
mod recast;
mod rect;
mod rows;
mod sample;
mod shift;
mod spread;
mod squares;
mod stack;
mod sweep;
mod transform;
mod weigh;

use num_bigint::{BigInt, BigUint};
use num_traits::One;

pub(crate) use build::Builder;
pub(crate) use combine::SetOperation;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use int::Int;
pub(crate) use leaves::Leaves;
pub use rect::Rect;
pub(crate) use shift::Translation;
pub(crate) use squares::Squares;
pub(crate) use stack::{SHALLOW, charge_stack, on_stack, stack_bytes, with_stack};

use crate::error::{Error, Result};
use crate::leaf::{Layout, Leaf};
use crate::store::{Id, Quad, Root, Store};

/// Generations and coordinates are below 2 to this power in magnitude.
pub(crate) const MAX_BITS: u32 = 16_384;

/// The level of the largest tree.
pub(crate) const MAX_LEVEL: u32 = MAX_BITS + 1;

/// A square of side 2^`level` around the origin, outside which all is dead.
///
/// Its south-east quarter starts at (0, 1), as that of a macrocell file does, so such a file
/// loads without a shift. The level is the lowest above a leaf's that holds the cells; two trees of
/// one store and one layout therefore have the same cells exactly when they are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tree {
    pub id: Id,
    pub level: u32,
    /// That of its leaves. Trees that meet in an operation have the same.
    pub layout: Layout,
}

/// A tree that outlives collections.
#[derive(Clone, Debug)]
pub(crate) struct Held {
    root: Root,
    level: u32,
    layout: Layout,
}

impl Held {
    /// A square that `root` holds already.
    pub fn new(root: Root, level: u32, layout: Layout) -> Self {
        Self {
            root,
            level,
            layout,
        }
    }

    pub fn root(&self) -> &Root {
        &self.root
    }

    pub fn tree(&self, store: &Store) -> Tree {
        Tree {
            id: self.root.id(store),
            level: self.level,
            layout: self.layout,
        }
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }
}

impl Tree {
    pub fn empty(layout: Layout) -> Self {
        Self {
            id: Id::EMPTY,
            level: layout.level() + 1,
            layout,
        }
    }

    /// The cells of any square, a leaf included, placed around the origin.
    pub fn new(store: &mut Store, layout: Layout, id: Id, level: u32) -> Result<Self> {
        let least = Self::empty(layout);
        if id.is_empty() {
            return Ok(least);
        }
        if level == layout.level() {
            let leaf = *store.leaf(id);
            let children = try_quad(|quarter| {
                let mut square = [&Leaf::EMPTY; 4];
                square[3 - quarter] = &leaf;
                store.make_leaf(&layout.centre(square))
            })?;
            return Ok(Self {
                id: store.join(children)?,
                ..least
            });
        }
        let mut tree = Self { id, level, layout };
        while tree.level > least.level {
            let children = store.children(tree.id);
            let middle = store.middle(children);
            if (0..4).any(|quarter| {
                store.children(children[quarter]) != alone(3 - quarter, middle[quarter])
            }) {
                break;
            }
            tree = Self {
                id: store.join(middle)?,
                level: tree.level - 1,
                layout,
            };
        }
        if tree.level > MAX_LEVEL {
            Err(too_far())
        } else {
            Ok(tree)
        }
    }

    pub fn hold(self, store: &mut Store) -> Held {
        Held::new(store.root(&[self.id]), self.level, self.layout)
    }

    pub fn is_empty(self) -> bool {
        self.id.is_empty()
    }

    /// The square of `level`, at least the tree's own, that has the tree in its middle.
    pub fn padded(self, store: &mut Store, level: u32) -> Result<Id> {
        let mut children = store.children(self.id);
        for _ in self.level..level {
            children = try_quad(|quarter| store.join(alone(3 - quarter, children[quarter])))?;
        }
        store.join(children)
    }

    /// The coordinates of the square's north-west cell.
    pub fn corner(self) -> (BigInt, BigInt) {
        let x = -(BigInt::one() << (self.level - 1));
        let y = &x + 1;
        (x, y)
    }

    /// The first live cell in the order of [`Leaves`].
    pub fn first_cell(self, store: &Store) -> Option<(BigInt, BigInt)> {
        let (mut id, mut x, mut y) = (self.id, BigUint::ZERO, BigUint::ZERO);
        for bit in (self.layout.level()..self.level).rev() {
            let children = store.children(id);
            let quarter = children.iter().position(|child| !child.is_empty())?;
            x.set_bit(bit.into(), quarter % 2 == 1);
            y.set_bit(bit.into(), quarter >= 2);
            id = children[quarter];
        }
        let ((left, top), (column, row)) =
            (self.corner(), self.layout.cells(store.leaf(id)).next()?);
        Some((left + BigInt::from(x + column), top + BigInt::from(y + row)))
    }

    pub fn state(self, store: &Store, x: &BigInt, y: &BigInt) -> u8 {
        let (left, top) = self.corner();
        let (Ok(x), Ok(y)) = (BigUint::try_from(x - left), BigUint::try_from(y - top)) else {
            return 0;
        };
        if x.bits().max(y.bits()) > self.level.into() {
            return 0;
        }
        let quarter =
            |bit: u32| 2 * usize::from(y.bit(bit.into())) + usize::from(x.bit(bit.into()));
        let leaf = (self.layout.level()..self.level)
            .rev()
            .fold(self.id, |id, bit| store.children(id)[quarter(bit)]);
        let [x, y] = [&x, &y].map(|offset| within_leaf(self.layout, offset));
        self.layout.state(store.leaf(leaf), x, y)
    }
}

/// The row or column of a leaf that an offset from a square's corner falls in.
fn within_leaf(layout: Layout, offset: &BigUint) -> usize {
    offset.iter_u32_digits().next().unwrap_or(0) as usize % layout.side()
}

/// A quad that is empty but for one quarter.
pub(crate) fn alone(quarter: usize, id: Id) -> Quad {
    let mut quad = [Id::EMPTY; 4];
    quad[quarter] = id;
    quad
}

/// Makes a quad, one quarter at a time.
#[inline]
pub(crate) fn try_quad(mut quarter: impl FnMut(usize) -> Result<Id>) -> Result<Quad> {
    Ok([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
}

/// The 2×2 block, at column `x` and row `y`, of the 4×4 grandchildren of a square.
#[inline(always)]
pub(crate) fn block(grandchildren: &[Quad; 4], x: usize, y: usize) -> Quad {
    let at = |x: usize, y: usize| grandchildren[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
    [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
}

pub(crate) fn too_far() -> Error {
    Error::limit(format!("a coordinate is beyond the limit of 2^{MAX_BITS}"))
}
