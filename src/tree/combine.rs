//! Walks two trees together: union, intersection and the two differences.

use super::{Tree, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::LEAF_LEVEL;
use crate::store::{Allowance, Id, Map, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetOperation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
}

impl SetOperation {
    pub(super) fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::SymmetricDifference => a ^ b,
        }
    }
}

impl Tree {
    pub fn union(self, store: &mut Store, other: Self) -> Result<Self> {
        self.combine(store, other, SetOperation::Union)
    }

    pub fn combine(self, store: &mut Store, other: Self, operation: SetOperation) -> Result<Self> {
        self.zip(store, other, |store, level, a, b| {
            if a == b || a.is_empty() || b.is_empty() {
                let kept = operation.apply((!a.is_empty()).into(), (!b.is_empty()).into()) == 1;
                Ok(Some(if kept { a.max(b) } else { Id::EMPTY }))
            } else if level == LEAF_LEVEL {
                let leaf = store
                    .leaf(a)
                    .zip(store.leaf(b), |a, b| operation.apply(a, b));
                store.make_leaf(&leaf).map(Some)
            } else {
                Ok(None)
            }
        })
    }

    /// Makes a tree from the squares that this and `other` have in the same place.
    ///
    /// `settle` gets a level and two squares, and gives their outcome, or `None` to have their
    /// quarters looked at. It must settle leaves.
    pub fn zip(
        self,
        store: &mut Store,
        other: Self,
        settle: impl FnMut(&mut Store, u32, Id, Id) -> Result<Option<Id>> + Send,
    ) -> Result<Self> {
        let level = self.level.max(other.level);
        let (a, b) = (self.padded(store, level)?, other.padded(store, level)?);
        let mut zip = Zip {
            allowance: store.allowance(),
            store,
            settle,
            known: Map::default(),
        };
        let id = with_stack(zip.store.allowance(), level, || zip.squares(level, a, b))?;
        Self::new(store, id, level)
    }
}

struct Zip<'a, F> {
    store: &'a mut Store,
    settle: F,
    known: Map<(Id, Id), Id>,
    allowance: Allowance,
}

impl<F: FnMut(&mut Store, u32, Id, Id) -> Result<Option<Id>>> Zip<'_, F> {
    fn squares(&mut self, level: u32, a: Id, b: Id) -> Result<Id> {
        if let Some(id) = (self.settle)(self.store, level, a, b)? {
            return Ok(id);
        }
        if let Some(&id) = self.known.get(&(a, b)) {
            return Ok(id);
        }
        let (firsts, seconds) = (self.store.children(a), self.store.children(b));
        let children =
            try_quad(|quarter| self.squares(level - 1, firsts[quarter], seconds[quarter]))?;
        let id = self.store.join(children)?;
        self.allowance.insert(&mut self.known, (a, b), id)?;
        Ok(id)
    }
}
