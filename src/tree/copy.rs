//! Trees of two stores: copying from one to the other, and comparing.

use super::{Tree, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::LEAF_LEVEL;
use crate::store::{Allowance, Id, Map, Store};

/// From this level up, no square is compared twice.
const REMEMBERED_LEVEL: u32 = LEAF_LEVEL + 4;

impl Tree {
    /// The same cells in another store.
    pub fn copy(self, from: &Store, to: &mut Store) -> Result<Self> {
        let mut copier = Copier {
            allowance: to.allowance(),
            from,
            to,
            known: Map::default(),
        };
        let id = with_stack(copier.to.allowance(), self.level, || {
            copier.square(self.level, self.id)
        })?;
        Ok(Self { id, ..self })
    }

    /// Whether `other`, of another store, has the same cells.
    pub fn equals(self, store: &Store, other: Self, other_store: &Store) -> bool {
        if self.level != other.level {
            return false;
        }
        // Small squares are remembered only while memory allows: they are quick to compare again.
        let (mut large, mut small) = (Map::default(), Map::default());
        let (mut allowance, mut has_room) = (store.allowance(), true);
        let mut pair = |level, a, b| match level {
            REMEMBERED_LEVEL.. => large.insert(a, b),
            _ if small.len() < small.capacity() => small.insert(a, b),
            _ => small.get(&a).copied().or_else(|| {
                has_room = has_room && allowance.insert(&mut small, a, b).is_ok();
                None
            }),
        };
        let mut pending = vec![(self.level, self.id, other.id)];
        while let Some((level, a, b)) = pending.pop() {
            let alike = if a.is_empty() || b.is_empty() {
                a == b
            } else if level == LEAF_LEVEL {
                store.leaf(a) == other_store.leaf(b)
            } else if let Some(partner) = pair(level, a, b) {
                partner == b
            } else {
                let pairs = store.children(a).into_iter().zip(other_store.children(b));
                pending.extend(pairs.map(|(a, b)| (level - 1, a, b)));
                true
            };
            if !alike {
                return false;
            }
        }
        true
    }
}

struct Copier<'a> {
    from: &'a Store,
    to: &'a mut Store,
    known: Map<Id, Id>,
    allowance: Allowance,
}

impl Copier<'_> {
    fn square(&mut self, level: u32, id: Id) -> Result<Id> {
        if level == LEAF_LEVEL || id.is_empty() {
            return self.to.make_leaf(self.from.leaf(id));
        }
        if let Some(&copy) = self.known.get(&id) {
            return Ok(copy);
        }
        let children = self.from.children(id);
        let children = try_quad(|quarter| self.square(level - 1, children[quarter]))?;
        let copy = self.to.join(children)?;
        self.allowance.insert(&mut self.known, id, copy)?;
        Ok(copy)
    }
}
