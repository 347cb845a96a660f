//! Moves and repeats cells on a torus. Axis 0 is x and axis 1 is y.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::error::Result;
use crate::store::Store;
use crate::tree::{Rect, Tree};

/// A rectangle whose opposite sides are joined.
#[derive(Clone, Copy, Debug)]
pub(super) struct Torus {
    /// The first column and the first row.
    pub start: [i64; 2],
    /// `None` is unbounded.
    pub sides: [Option<u64>; 2],
    /// How far a cell moves along the other axis when it leaves by the far end of this one. At
    /// most one is not 0.
    pub shifts: [i64; 2],
}

impl Torus {
    /// The two axes, first the one whose ends are joined with a shift.
    pub fn axes(&self) -> [usize; 2] {
        if self.shifts[0] == 0 { [1, 0] } else { [0, 1] }
    }

    /// The cell of the torus that is seen at `place`.
    pub fn wrap(&self, mut place: [i128; 2]) -> [i128; 2] {
        for axis in self.axes() {
            if let Some(side) = self.sides[axis].map(i128::from) {
                let turns = (place[axis] - i128::from(self.start[axis])).div_euclid(side);
                place[axis] -= turns * side;
                place[1 - axis] += turns * i128::from(self.shifts[axis]);
            }
        }
        place
    }

    /// Brings cells from anywhere on the plane to the torus.
    pub fn fold(&self, store: &mut Store, tree: Tree) -> Result<Tree> {
        (self.axes().into_iter()).try_fold(tree, |tree, axis| self.fold_along(store, tree, axis))
    }

    /// Lays the far half of the copies that have cells on the near half, until one is left.
    fn fold_along(&self, store: &mut Store, mut tree: Tree, axis: usize) -> Result<Tree> {
        let Some(side) = self.sides[axis].map(BigInt::from) else {
            return Ok(tree);
        };
        let back = |store: &mut Store, tree: Tree, copies: BigInt| {
            let shift = &copies * self.shifts[axis] % self.sides[1 - axis].unwrap_or(1);
            let tree = slide(store, tree, axis, &(-copies * &side))?;
            slide(store, tree, 1 - axis, &shift)
        };
        while let Some(rect) = tree.bounding_box(store) {
            let (low, length) = rect.span(axis);
            let high = low + length;
            let [first, last] =
                [low.clone(), &high - 1].map(|at| (at - self.start[axis]).div_floor(&side));
            if first == last {
                return back(store, tree, first);
            }
            let half: BigInt = (last - &first) / 2 + 1;
            let cut = (first + &half) * &side + self.start[axis];
            let far = band(store, tree, axis, cut.clone()..high)?;
            let near = band(store, tree, axis, low.clone()..cut)?;
            tree = back(store, far, half)?.union(store, near)?;
        }
        Ok(tree)
    }

    /// Moves the cells by any offset. What leaves at one side comes back at the other.
    pub fn translate(&self, store: &mut Store, tree: Tree, offset: &[BigInt; 2]) -> Result<Tree> {
        (0..2).try_fold(tree, |tree, axis| {
            self.roll(store, tree, axis, &offset[axis])
        })
    }

    /// Moves the cells along one axis.
    pub fn roll(&self, store: &mut Store, tree: Tree, axis: usize, by: &BigInt) -> Result<Tree> {
        let Some(side) = self.sides[axis].filter(|_| !by.is_zero()).map(BigInt::from) else {
            return slide(store, tree, axis, by);
        };
        let (turns, by) = by.div_mod_floor(&side);
        let start = BigInt::from(self.start[axis]);
        let (cut, end) = (&start + &side - &by, &start + &side);
        let mut whole = Tree::empty(tree.layout);
        for (range, by, turns) in [
            (start..cut.clone(), by.clone(), turns.clone()),
            (cut..end, by - side, turns + 1),
        ] {
            let part = band(store, tree, axis, range)?;
            let part = slide(store, part, axis, &by)?;
            let part = self.roll(store, part, 1 - axis, &(turns * self.shifts[axis]))?;
            whole = whole.union(store, part)?;
        }
        Ok(whole)
    }

    /// The copy of `tree` that the tiled plane has `count` sides further along a bounded axis.
    pub fn copy(&self, store: &mut Store, tree: Tree, axis: usize, count: &BigInt) -> Result<Tree> {
        let tree = self.roll(store, tree, 1 - axis, &(-count * self.shifts[axis]))?;
        slide(store, tree, axis, &(count * self.sides[axis].unwrap_or(0)))
    }
}

/// The cells whose coordinate on `axis` is in `range`.
pub(super) fn band(
    store: &mut Store,
    tree: Tree,
    axis: usize,
    range: Range<BigInt>,
) -> Result<Tree> {
    if tree.is_empty() {
        return Ok(tree);
    }
    let ((left, top), all) = (tree.corner(), BigInt::one() << tree.level);
    let length = range.end - &range.start;
    let rect = match axis {
        0 => Rect::new(range.start, top, length, all),
        _ => Rect::new(left, range.start, all, length),
    };
    tree.crop(store, &rect)
}

fn slide(store: &mut Store, tree: Tree, axis: usize, by: &BigInt) -> Result<Tree> {
    match axis {
        0 => tree.translate(store, by, &BigInt::ZERO),
        _ => tree.translate(store, &BigInt::ZERO, by),
    }
}
