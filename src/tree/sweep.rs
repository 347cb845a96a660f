//! Combines a tree with many shifted copies of another, which is how templates are found and
//! stamped.
//!
//! The copies are never made. The recursion halves the target and the set of shifts together, and
//! remembers each distinct meeting of the three, so even a template of 2^80 cells can be cheap.

use num_bigint::BigInt;

use super::{Rect, SetOperation, Tree, alone, block, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::{Layout, Leaf};
use crate::rule::Symmetry;
use crate::store::{Allowance, Id, Map, Quad, Store};

impl Tree {
    /// The offsets that put every cell of `template` on a live cell, and every cell of `halo` on a
    /// dead one. An empty template is found nowhere.
    pub fn find(self, store: &mut Store, template: Self, halo: Self) -> Result<Self> {
        let Some((x, y)) = template.first_cell(store) else {
            return Ok(Self::empty(self.layout));
        };
        let candidates = self.translate(store, &-x, &-y)?;
        let found = candidates.sweep(store, self, template, SetOperation::Intersection)?;
        if found.is_empty() {
            return Ok(found);
        }
        found.sweep(store, self, halo, SetOperation::Difference)
    }

    /// The dead cells that are within `margin` columns and rows of a live one.
    pub fn halo(self, store: &mut Store, margin: u32) -> Result<Self> {
        if margin == 0 {
            return Ok(Self::empty(self.layout));
        }
        let square = Self::filled(store, self.layout, &Rect::new(0, 0, 1, 1).widened(margin))?;
        (self.stamp(store, square)?).combine(store, self, SetOperation::Difference)
    }

    /// The union of a copy of `shape` at each live cell.
    pub fn stamp(self, store: &mut Store, shape: Self) -> Result<Self> {
        let shifts = shape.transform(store, Symmetry::Rotate180)?;
        Self::empty(self.layout).sweep(store, self, shifts, SetOperation::Union)
    }

    /// Applies `operation` with `source` moved by (−x, −y), for each cell (x, y) of `shifts`.
    fn sweep(
        self,
        store: &mut Store,
        source: Self,
        shifts: Self,
        operation: SetOperation,
    ) -> Result<Self> {
        let Some(bounds) = shifts.bounding_box(store) else {
            return Ok(self);
        };
        let source = source.translate(store, &-bounds.x(), &-bounds.y())?;
        let shifts = Shifts::new(store, shifts, &bounds)?;
        let level = self.level.max(source.level.max(shifts.level + 1) + 1);
        let target = self.padded(store, level)?;
        let source = alone(0, source.padded(store, level)?);
        let mut sweep = Sweep {
            allowance: store.allowance(),
            store,
            layout: self.layout,
            operation,
            settled: match operation {
                SetOperation::Union => self.layout.full(),
                _ => Leaf::EMPTY,
            },
            known: Map::default(),
        };
        let id = with_stack(sweep.store.allowance(), level, || {
            sweep.square(level, target, source, shifts)
        })?;
        Self::new(store, self.layout, id, level)
    }
}

/// A square whose live cells, counted from its corner, are offsets.
#[derive(Clone, Copy)]
struct Shifts {
    id: Id,
    level: u32,
}

impl Shifts {
    /// The smallest square that holds `tree` and has the corner of its `bounds`.
    fn new(store: &mut Store, tree: Tree, bounds: &Rect) -> Result<Self> {
        let moved = tree.translate(store, &-bounds.x(), &(BigInt::from(1) - bounds.y()))?;
        let (mut id, mut level) = (store.children(moved.id)[3], moved.level - 1);
        while level > tree.layout.level() && store.children(id)[1..] == [Id::EMPTY; 3] {
            (id, level) = (store.children(id)[0], level - 1);
        }
        Ok(Self { id, level })
    }
}

struct Sweep<'a> {
    store: &'a mut Store,
    layout: Layout,
    operation: SetOperation,
    /// The leaf that no further shift changes.
    settled: Leaf,
    known: Map<(Id, Quad, Id), Id>,
    allowance: Allowance,
}

impl Sweep<'_> {
    /// `source` is the square in the place of `target`, with those east and south of it.
    fn square(&mut self, level: u32, target: Id, source: Quad, shifts: Shifts) -> Result<Id> {
        if shifts.id.is_empty() || target.is_empty() && self.operation != SetOperation::Union {
            return Ok(target);
        }
        if source == [Id::EMPTY; 4] {
            return Ok(match self.operation {
                SetOperation::Intersection => Id::EMPTY,
                _ => target,
            });
        }
        let key = (target, source, shifts.id);
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        let id = if level == self.layout.level() {
            let leaf = self.leaf(target, source, shifts.id);
            self.store.make_leaf(&leaf)?
        } else {
            let parts = match shifts.level < level {
                true => alone(0, shifts.id),
                false => self.store.children(shifts.id),
            };
            let parts = parts.map(|id| Shifts {
                id,
                level: shifts.level.min(level - 1),
            });
            let targets = self.store.children(target);
            let sources = source.map(|id| self.store.children(id));
            let children = try_quad(|quarter| {
                let mut target = targets[quarter];
                for (at, part) in parts.into_iter().enumerate() {
                    let source = block(&sources, quarter % 2 + at % 2, quarter / 2 + at / 2);
                    target = self.square(level - 1, target, source, part)?;
                }
                Ok(target)
            })?;
            self.store.join(children)?
        };
        self.allowance.insert(&mut self.known, key, id)?;
        Ok(id)
    }

    fn leaf(&self, target: Id, source: Quad, shifts: Id) -> Leaf {
        let (mut leaf, source) = (*self.store.leaf(target), self.store.square(source));
        for (x, y) in self.layout.cells(self.store.leaf(shifts)) {
            if leaf == self.settled {
                break;
            }
            let moved = self.layout.window(source, x as usize, y as usize);
            leaf = self
                .layout
                .combine(&leaf, &moved, |a, b| self.operation.apply(a, b));
        }
        leaf
    }
}
