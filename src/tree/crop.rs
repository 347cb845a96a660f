//! Cuts a rectangle out of a tree.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::{MAX_LEVEL, Rect, Tree, too_far, try_quad, with_stack, within_leaf};
use crate::error::Result;
use crate::leaf::{Layout, Leaf};
use crate::rule::Grid;
use crate::store::{Allowance, Id, Map, Store};

/// The first and last column and the first and last row of a rectangle, from a tree's corner.
#[derive(Clone, Debug, Default)]
pub(super) struct Bounds([BigUint; 4]);

/// Which of the four [`Bounds`] pass through a square, a bit for each.
pub(super) type Edges = u8;

impl Bounds {
    /// The part of `rect` that lies in the tree's square, and the edges that cut the square.
    pub fn new(tree: Tree, rect: &Rect) -> Option<(Self, Edges)> {
        let (left, top) = tree.corner();
        let end: BigInt = (BigInt::one() << tree.level) - 1;
        let (x, y) = (rect.x() - left, rect.y() - top);
        let (right, bottom): (BigInt, BigInt) = (&x + rect.width() - 1, &y + rect.height() - 1);
        if rect.is_empty() || x > end || y > end {
            return None;
        }
        let cuts = [
            x > BigInt::ZERO,
            right < end,
            y > BigInt::ZERO,
            bottom < end,
        ];
        let edges = (0..4).map(|edge| u8::from(cuts[edge]) << edge).sum();
        let first = |bound: BigInt| bound.try_into().unwrap_or_default();
        let last = |bound: BigInt| bound.min(end.clone()).try_into().ok();
        Some((
            Self([first(x), last(right)?, first(y), last(bottom)?]),
            edges,
        ))
    }

    /// The edges that pass through a quarter of a square of `level`, or `None` if it is outside.
    pub fn descend(&self, edges: Edges, level: u32, quarter: usize) -> Option<Edges> {
        let mut remaining = edges;
        for edge in (0..4).filter(|edge| edges >> edge & 1 == 1) {
            let in_far_half = quarter >> (edge / 2) & 1 == 1;
            if in_far_half != self.0[edge].bit((level - 1).into()) {
                let is_last = edge % 2 == 1;
                if in_far_half == is_last {
                    return None;
                }
                remaining &= !(1 << edge);
            }
        }
        Some(remaining)
    }

    /// The cells of a leaf that are inside.
    pub fn mask(&self, edges: Edges, layout: Layout, leaf: &Leaf) -> Leaf {
        let bound = |edge: usize| match edges >> edge & 1 {
            1 => within_leaf(layout, &self.0[edge]),
            _ => edge % 2 * (layout.side() - 1),
        };
        let (columns, rows) = (layout.run(bound(0)..bound(1) + 1), bound(2)..=bound(3));
        layout.masked(leaf, |y| if rows.contains(&y) { columns } else { 0 })
    }
}

impl Tree {
    /// The cells inside `rect`.
    pub fn crop(self, store: &mut Store, rect: &Rect) -> Result<Self> {
        let Some((bounds, edges)) = Bounds::new(self, rect) else {
            return Ok(Self::empty(self.layout));
        };
        let mut crop = Crop {
            allowance: store.allowance(),
            store,
            layout: self.layout,
            bounds,
            known: Map::default(),
        };
        let id = with_stack(crop.store.allowance(), self.level, || {
            crop.square(self.level, self.id, edges)
        })?;
        Self::new(store, self.layout, id, self.level)
    }

    /// The cells that are on `grid`.
    pub fn crop_to_grid(self, store: &mut Store, grid: &Grid) -> Result<Self> {
        let (left, top) = self.corner();
        let span = |side: Option<u64>, start: i64, corner: BigInt| match side {
            Some(side) => (start.into(), side.into()),
            None => (corner, BigInt::one() << self.level),
        };
        let ((x, width), (y, height)) = (
            span(grid.width(), grid.left(), left),
            span(grid.height(), grid.top(), top),
        );
        self.crop(store, &Rect::new(x, y, width, height))
    }

    /// Whether all the cells are on `grid`.
    pub fn is_on(self, store: &mut Store, grid: &Grid) -> Result<bool> {
        Ok(self.crop_to_grid(store, grid)? == self)
    }

    /// All the cells of `rect`.
    pub fn filled(store: &mut Store, layout: Layout, rect: &Rect) -> Result<Self> {
        let reaches = [
            rect.x() - 1,
            rect.y() - 1,
            rect.x() + rect.width(),
            rect.y() + rect.height(),
        ];
        let bits = reaches.iter().map(BigInt::bits).max().unwrap_or(0);
        if bits > u64::from(MAX_LEVEL) {
            return Err(too_far());
        }
        let level = (bits as u32).max(layout.level()) + 1;
        let full = store.make_leaf(&layout.full())?;
        let id = (layout.level()..level).try_fold(full, |id, _| store.join([id; 4]))?;
        Self { id, level, layout }.crop(store, rect)
    }
}

struct Crop<'a> {
    store: &'a mut Store,
    layout: Layout,
    bounds: Bounds,
    known: Map<(Id, Edges), Id>,
    allowance: Allowance,
}

impl Crop<'_> {
    fn square(&mut self, level: u32, id: Id, edges: Edges) -> Result<Id> {
        if edges == 0 || id.is_empty() {
            return Ok(id);
        }
        if level == self.layout.level() {
            let leaf = self.bounds.mask(edges, self.layout, self.store.leaf(id));
            return self.store.make_leaf(&leaf);
        }
        if let Some(&cropped) = self.known.get(&(id, edges)) {
            return Ok(cropped);
        }
        let children = self.store.children(id);
        let children = try_quad(|quarter| match self.bounds.descend(edges, level, quarter) {
            Some(edges) => self.square(level - 1, children[quarter], edges),
            None => Ok(Id::EMPTY),
        })?;
        let cropped = self.store.join(children)?;
        self.allowance
            .insert(&mut self.known, (id, edges), cropped)?;
        Ok(cropped)
    }
}
