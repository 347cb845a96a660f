//! Moves a tree by any offset.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{MAX_LEVEL, Tree, alone, block, too_far, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::Layout;
use crate::store::{Allowance, Id, Map, Quad, Store};

impl Tree {
    pub fn translate(self, store: &mut Store, dx: &BigInt, dy: &BigInt) -> Result<Self> {
        if self.is_empty() || dx.is_zero() && dy.is_zero() {
            return Ok(self);
        }
        let bits = dx.bits().max(dy.bits());
        if bits > u64::from(MAX_LEVEL) {
            return Err(too_far());
        }
        // Moving the cells one way is moving a window the other way, over the padded tree and
        // the empty squares beside it.
        let level = (self.level + 1).max(bits as u32 + 2);
        let quarter = 2 * usize::from(dy.is_positive()) + usize::from(dx.is_positive());
        let quad = alone(quarter, self.padded(store, level)?);
        let mut windows = Windows::new(store, self.layout, -dx, -dy);
        let id = with_stack(store.allowance(), level, || windows.cut(store, level, quad))?;
        Self::new(store, self.layout, id, level)
    }
}

/// Cuts squares out of blocks of four, at one offset taken modulo the side of the square.
struct Windows {
    layout: Layout,
    x: BigInt,
    y: BigInt,
    /// Up to this level the offset is zero.
    aligned_level: u64,
    known: Map<Quad, Id>,
    allowance: Allowance,
}

impl Windows {
    fn new(store: &Store, layout: Layout, x: BigInt, y: BigInt) -> Self {
        let aligned_level = (&x | &y).trailing_zeros().unwrap_or(u64::MAX);
        Self {
            layout,
            x,
            y,
            aligned_level,
            known: Map::default(),
            allowance: store.allowance(),
        }
    }

    /// The square of `level` at the offset within four squares of that level.
    fn cut(&mut self, store: &mut Store, level: u32, quad: Quad) -> Result<Id> {
        if quad == [Id::EMPTY; 4] || u64::from(level) <= self.aligned_level {
            return Ok(quad[0]);
        }
        if let Some(&id) = self.known.get(&quad) {
            return Ok(id);
        }
        let bit = |offset: &BigInt, bit: u32| usize::from(offset.bit(bit.into()));
        let id = if level == self.layout.level() {
            let low_bits = |offset| (0..level).map(|place| bit(offset, place) << place).sum();
            let leaf = self
                .layout
                .window(store.square(quad), low_bits(&self.x), low_bits(&self.y));
            store.make_leaf(&leaf)?
        } else {
            let grandchildren = quad.map(|id| store.children(id));
            let (x, y) = (bit(&self.x, level - 1), bit(&self.y, level - 1));
            let children = try_quad(|quarter| {
                self.cut(
                    store,
                    level - 1,
                    block(&grandchildren, x + quarter % 2, y + quarter / 2),
                )
            })?;
            store.join(children)?
        };
        self.allowance.insert(&mut self.known, quad, id)?;
        Ok(id)
    }
}
