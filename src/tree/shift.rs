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
        let mut windows = Windows::new(store, self.layout, level, [-dx, -dy]);
        let id = with_stack(store.allowance(), level, || windows.cut(store, level, quad))?;
        Self::new(store, self.layout, id, level)
    }
}

/// Cuts squares out of blocks of four, at one offset taken modulo the side of the square.
struct Windows {
    layout: Layout,
    /// The offset within a leaf, and each of its bits.
    within_leaf: [usize; 2],
    bits: Vec<[u8; 2]>,
    /// Up to this level the offset is zero.
    aligned_level: u64,
    known: Map<Quad, Id>,
    allowance: Allowance,
}

impl Windows {
    fn new(store: &Store, layout: Layout, levels: u32, [x, y]: [BigInt; 2]) -> Self {
        let aligned_level = (&x | &y).trailing_zeros().unwrap_or(u64::MAX);
        let bits = (0..levels.into()).map(|bit| [x.bit(bit).into(), y.bit(bit).into()]);
        let bits: Vec<[u8; 2]> = bits.collect();
        let low_bits = |axis: usize| {
            let places = 0..layout.level() as usize;
            places
                .map(|place| usize::from(bits[place][axis]) << place)
                .sum()
        };
        Self {
            layout,
            within_leaf: [0, 1].map(low_bits),
            bits,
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
        // Cutting a leaf again is quicker than remembering it.
        if level == self.layout.level() {
            let [x, y] = self.within_leaf;
            return store.make_leaf(&self.layout.window(store.square(quad), x, y));
        }
        if let Some(&id) = self.known.get(&quad) {
            return Ok(id);
        }
        let grandchildren = quad.map(|id| store.fetch_children(id));
        let [x, y] = self.bits[level as usize - 1].map(usize::from);
        let children = try_quad(|quarter| {
            let four = block(&grandchildren, x + quarter % 2, y + quarter / 2);
            self.cut(store, level - 1, four)
        })?;
        let id = store.join(children)?;
        self.allowance.insert(&mut self.known, quad, id)?;
        Ok(id)
    }
}
