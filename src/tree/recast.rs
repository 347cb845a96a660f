//! Changes the states of a tree's cells, and the layout of its leaves.

use super::{Tree, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::{Layout, MAX_SIDE, quarter_start};
use crate::store::{Allowance, Id, Map, Store};

impl Tree {
    /// The tree in `layout`, with each state but 0 replaced by what `change` makes of it, which
    /// the layout must have.
    pub fn recast(
        self,
        store: &mut Store,
        layout: Layout,
        change: impl Fn(u8) -> u8,
    ) -> Result<Self> {
        let level = self.level.max(layout.level() + 1);
        let id = self.padded(store, level)?;
        let mut recast = Recast {
            allowance: store.allowance(),
            store,
            from: self.layout,
            to: layout,
            states: std::array::from_fn(|state| if state > 0 { change(state as u8) } else { 0 }),
            known: Map::default(),
        };
        let id = with_stack(recast.store.allowance(), level, || recast.square(level, id))?;
        Self::new(store, layout, id, level)
    }

    /// The same cells in `layout`. If that has only two states, all that are alive get state 1.
    pub fn in_layout(self, store: &mut Store, layout: Layout) -> Result<Self> {
        match layout == self.layout {
            true => Ok(self),
            // One of the two layouts has no higher state.
            false => self.recast(store, layout, |_| 1),
        }
    }
}

struct Recast<'a> {
    store: &'a mut Store,
    from: Layout,
    to: Layout,
    states: [u8; 256],
    known: Map<Id, Id>,
    allowance: Allowance,
}

impl Recast<'_> {
    fn square(&mut self, level: u32, id: Id) -> Result<Id> {
        if id.is_empty() {
            return Ok(id);
        }
        if let Some(&recast) = self.known.get(&id) {
            return Ok(recast);
        }
        let recast = if level == self.from.level().max(self.to.level()) {
            self.leaf(level, id)?
        } else {
            let children = self.store.children(id);
            let children = try_quad(|quarter| self.square(level - 1, children[quarter]))?;
            self.store.join(children)?
        };
        self.allowance.insert(&mut self.known, id, recast)?;
        Ok(recast)
    }

    /// A square that is a leaf in one layout at least. The recursion has no stack to spare for it.
    #[inline(never)]
    fn leaf(&mut self, level: u32, id: Id) -> Result<Id> {
        let mut cells = [0; MAX_SIDE * MAX_SIDE];
        self.unpack(level, id, &mut cells);
        for cell in &mut cells[..MAX_SIDE << level] {
            *cell = self.states[usize::from(*cell)];
        }
        self.pack(level, &cells)
    }

    fn unpack(&self, level: u32, id: Id, cells: &mut [u8]) {
        if id.is_node() {
            for (quarter, child) in self.store.children(id).into_iter().enumerate() {
                self.unpack(
                    level - 1,
                    child,
                    &mut cells[quarter_start(level, quarter)..],
                );
            }
        } else if !id.is_empty() {
            self.from.unpack(self.store.leaf(id), cells, MAX_SIDE);
        }
    }

    fn pack(&mut self, level: u32, cells: &[u8]) -> Result<Id> {
        if level == self.to.level() {
            return self.store.make_leaf(&self.to.pack(cells, MAX_SIDE));
        }
        let children =
            try_quad(|quarter| self.pack(level - 1, &cells[quarter_start(level, quarter)..]))?;
        self.store.join(children)
    }
}
