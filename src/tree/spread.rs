//! Moves the cells of a tree apart, by multiplying their coordinates.

use num_bigint::BigInt;

use super::{Builder, Tree, with_stack};
use crate::error::Result;
use crate::leaf::Layout;
use crate::store::{Allowance, Id, Map, Store};

impl Tree {
    /// A cell at (`factor` × x, `factor` × y) for each live cell (x, y).
    pub fn spread(self, store: &mut Store, factor: u32) -> Result<Self> {
        let mut spread = Spread {
            allowance: store.allowance(),
            store,
            layout: self.layout,
            factor,
            known: Map::default(),
        };
        // The operations that it calls recurse on the same stack.
        let tree = with_stack(spread.store.allowance(), self.level, || {
            spread.square(self.level, self.id)
        })?;
        let (left, top) = self.corner();
        tree.translate(store, &(left * factor), &(top * factor))
    }
}

struct Spread<'a> {
    store: &'a mut Store,
    layout: Layout,
    factor: u32,
    known: Map<Id, Tree>,
    allowance: Allowance,
}

impl Spread<'_> {
    /// The spread cells of a square whose corner is (0, 0).
    fn square(&mut self, level: u32, id: Id) -> Result<Tree> {
        let mut tree = Tree::empty(self.layout);
        if id.is_empty() {
            return Ok(tree);
        }
        if let Some(&tree) = self.known.get(&id) {
            return Ok(tree);
        }
        if level == self.layout.level() {
            let (mut builder, factor) = (
                Builder::new(self.store, self.layout),
                i64::from(self.factor),
            );
            for (x, y) in self.layout.cells(self.store.leaf(id)) {
                builder.add_run(i64::from(x) * factor, i64::from(y) * factor, 1, 1)?;
            }
            tree = builder.finish(self.store)?;
        } else {
            let half = BigInt::from(self.factor) << (level - 1);
            for (quarter, child) in self.store.children(id).into_iter().enumerate() {
                let (x, y) = (&half * (quarter % 2), &half * (quarter / 2));
                let part = self
                    .square(level - 1, child)?
                    .translate(self.store, &x, &y)?;
                tree = tree.union(self.store, part)?;
            }
        }
        self.allowance.insert(&mut self.known, id, tree)?;
        Ok(tree)
    }
}
