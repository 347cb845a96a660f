//! Rotates and reflects a tree.

use super::{Tree, with_stack};
use crate::error::Result;
use crate::leaf::Layout;
use crate::rule::Symmetry;
use crate::store::{Allowance, Id, Map, Store};

impl Tree {
    /// The image under a symmetry that fixes cell (0, 0).
    pub fn transform(self, store: &mut Store, symmetry: Symmetry) -> Result<Self> {
        let (swap, flip_x, flip_y) = symmetry.parts();
        let mut turn = Turn {
            allowance: store.allowance(),
            store,
            layout: self.layout,
            symmetry,
            known: Map::default(),
        };
        let id = with_stack(turn.store.allowance(), self.level, || {
            turn.square(self.level, self.id)
        })?;
        // That turned the square about its centre. Cell (0, 0), just north-east of the centre,
        // is still one of the four around it, and has to go back.
        let (east, south) = (swap == flip_x, swap != flip_y);
        Self { id, ..self }.translate(store, &i32::from(!east).into(), &(-i32::from(south)).into())
    }
}

impl Symmetry {
    /// Where a quarter of a square goes.
    pub(super) fn move_quarter(self, quarter: usize) -> usize {
        let (swap, flip_x, flip_y) = self.parts();
        let swapped = if swap { [0, 2, 1, 3][quarter] } else { quarter };
        swapped ^ usize::from(flip_x) ^ (2 * usize::from(flip_y))
    }
}

struct Turn<'a> {
    store: &'a mut Store,
    layout: Layout,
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
        let turned = if level == self.layout.level() {
            let leaf = self.layout.transformed(self.store.leaf(id), self.symmetry);
            self.store.make_leaf(&leaf)?
        } else {
            let mut children = [Id::EMPTY; 4];
            for (quarter, child) in self.store.children(id).into_iter().enumerate() {
                children[self.symmetry.move_quarter(quarter)] = self.square(level - 1, child)?;
            }
            self.store.join(children)?
        };
        self.allowance.insert(&mut self.known, id, turned)?;
        Ok(turned)
    }
}
