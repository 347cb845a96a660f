//! A walk over the leaves of a tree that can be put down and taken up again.

use num_bigint::BigInt;
use num_traits::One;

use super::crop::{Bounds, Edges};
use super::{Rect, Tree};
use crate::leaf::Leaf;
use crate::store::{Set, Store};

/// Visits the leaves that have live cells, in Z order. It holds no id, so collections may come
/// between its calls.
#[derive(Clone, Debug)]
pub(crate) struct Leaves {
    bounds: Bounds,
    /// For each square from the root down, the edges through it and its next quarter to visit.
    path: Vec<(Edges, u8)>,
    /// The corner of the last square on the path.
    x: BigInt,
    y: BigInt,
}

impl Leaves {
    /// How many to fetch each time that an engine is locked.
    pub const AT_ONCE: usize = 1024;

    /// A walk over the whole tree, or over the part in `rect`.
    pub fn new(tree: Tree, rect: Option<&Rect>) -> Self {
        let (x, y) = tree.corner();
        let (bounds, path) = match rect.map(|rect| Bounds::new(tree, rect)) {
            None => (Bounds::default(), vec![(0, 0)]),
            Some(None) => (Bounds::default(), Vec::new()),
            Some(Some((bounds, edges))) => (bounds, vec![(edges, 0)]),
        };
        Self { bounds, path, x, y }
    }

    /// Calls `visit` with the corner and the cells of each of the next `count` leaves.
    pub fn visit(
        &mut self,
        store: &Store,
        tree: Tree,
        mut count: usize,
        mut visit: impl FnMut(&BigInt, &BigInt, &Leaf),
    ) {
        let mut squares = vec![tree.id];
        for &(_, next) in &self.path[..self.path.len().saturating_sub(1)] {
            squares.push(store.children(squares[squares.len() - 1])[usize::from(next - 1)]);
        }
        // Without this, a rectangle that just misses a regular pattern would be walked along
        // its whole edge.
        let (mut barren, mut fruitful) = (Set::default(), self.path.len());
        while let (Some(&(edges, next)), Some(&id), 1..) = (self.path.last(), squares.last(), count)
        {
            let level = tree.level + 1 - self.path.len() as u32;
            if level > tree.layout.level() && next < 4 {
                self.path[squares.len() - 1].1 += 1;
                let child = store.children(id)[usize::from(next)];
                let inside = self.bounds.descend(edges, level, next.into());
                if let Some(edges) =
                    inside.filter(|&edges| !child.is_empty() && !barren.contains(&(child, edges)))
                {
                    self.shift(next, BigInt::one() << (level - 1));
                    self.path.push((edges, 0));
                    squares.push(child);
                }
                continue;
            }
            if level == tree.layout.level() {
                let leaf = self.bounds.mask(edges, tree.layout, store.leaf(id));
                if leaf != Leaf::EMPTY {
                    visit(&self.x, &self.y, &leaf);
                    (count, fruitful) = (count - 1, self.path.len());
                }
            }
            if fruitful < self.path.len() {
                barren.insert((id, edges));
            }
            self.path.pop();
            squares.pop();
            fruitful = fruitful.min(self.path.len());
            if let Some(&(_, next)) = self.path.last() {
                self.shift(next - 1, -(BigInt::one() << level));
            }
        }
    }

    /// Moves the corner between a square's and that of one of its quarters.
    fn shift(&mut self, quarter: u8, distance: BigInt) {
        if quarter % 2 == 1 {
            self.x += &distance;
        }
        if quarter >= 2 {
            self.y += distance;
        }
    }
}
