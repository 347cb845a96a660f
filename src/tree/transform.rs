//! Rotates and reflects a tree.

use super::{Tree, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::{LEAF_LEVEL, Leaf};
use crate::rule::Symmetry;
use crate::store::{Allowance, Id, Map, Store};

impl Tree {
    /// The image under a symmetry that fixes cell (0, 0).
    pub fn transform(self, store: &mut Store, symmetry: Symmetry) -> Result<Self> {
        let (swap, flip_x, flip_y) = symmetry.parts();
        let mut turn = Turn {
            allowance: store.allowance(),
            store,
            symmetry,
            known: Map::default(),
        };
        let id = with_stack(self.level, || turn.square(self.level, self.id))?;
        // That turned the square about its centre. Cell (0, 0), just north-east of the centre,
        // is still one of the four around it, and has to go back.
        let (east, south) = (swap == flip_x, swap != flip_y);
        Self { id, ..self }.translate(store, &i32::from(!east).into(), &(-i32::from(south)).into())
    }
}

impl Leaf {
    /// The image under a symmetry of the leaf's own square.
    pub fn transformed(mut self, symmetry: Symmetry) -> Self {
        let (swap, flip_x, flip_y) = symmetry.parts();
        if swap {
            self.transpose();
        }
        if flip_x {
            self.0 = self.0.map(u32::reverse_bits);
        }
        if flip_y {
            self.0.reverse();
        }
        self
    }
}

struct Turn<'a> {
    store: &'a mut Store,
    symmetry: Symmetry,
    known: Map<Id, Id>,
    allowance: Allowance,
}

impl Turn<'_> {
    fn square(&mut self, level: u32, id: Id) -> Result<Id> {
        if id.is_empty() {
            return Ok(id);
        }
        if let Some(&turned) = self.known.get(&id) {
            return Ok(turned);
        }
        let turned = if level == LEAF_LEVEL {
            let leaf = self.store.leaf(id).transformed(self.symmetry);
            self.store.make_leaf(&leaf)?
        } else {
            let (swap, flip_x, flip_y) = self.symmetry.parts();
            let children = self.store.children(id);
            let children = try_quad(|quarter| {
                let (x, y) = (
                    (quarter % 2) ^ usize::from(flip_x),
                    (quarter / 2) ^ usize::from(flip_y),
                );
                self.square(
                    level - 1,
                    children[if swap { 2 * x + y } else { 2 * y + x }],
                )
            })?;
            self.store.join(children)?
        };
        self.allowance.insert(&mut self.known, id, turned)?;
        Ok(turned)
    }
}
