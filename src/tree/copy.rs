//! Trees of two stores: copying from one to the other, and comparing.

use super::{Tree, try_quad, with_stack};
use crate::error::Result;
use crate::store::{Allowance, Id, Map, Store};

/// From so many levels above the leaves, no square is compared twice.
const REMEMBERED_HEIGHT: u32 = 4;

impl Tree {
    /// The same cells in another store.
    pub fn copy(self, from: &Store, to: &mut Store) -> Result<Self> {
        let mut copier = Copier {
            allowance: to.allowance(),
            from,
            to,
            known: Map::default(),
        };
        let id = with_stack(copier.to.allowance(), self.level, || copier.square(self.id))?;
        Ok(Self { id, ..self })
    }

    /// Whether `other`, of another store, has the same cells.
    pub fn equals(self, store: &Store, other: Self, other_store: &Store) -> bool {
        if (self.level, self.layout) != (other.level, other.layout) {
            return false;
        }
        // Small squares are remembered only while memory allows: they are quick to compare again.
        let (mut large, mut small) = (Map::default(), Map::default());
        let (mut allowance, mut has_room) = (store.allowance(), true);
        let mut pair = |level: u32, a, b| match level - self.layout.level() {
            REMEMBERED_HEIGHT.. => large.insert(a, b),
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
            } else if level == self.layout.level() {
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
    fn square(&mut self, id: Id) -> Result<Id> {
        if !id.is_node() {
            return self.to.make_leaf(self.from.leaf(id));
        }
        if let Some(&copy) = self.known.get(&id) {
            return Ok(copy);
        }
        let children = self.from.children(id);
        let children = try_quad(|quarter| self.square(children[quarter]))?;
        let copy = self.to.join(children)?;
        self.allowance.insert(&mut self.known, id, copy)?;
        Ok(copy)
    }
}
