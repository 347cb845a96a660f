//! Walks two trees together: union, intersection and the two differences.

use super::{Tree, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::{Layout, Row};
use crate::store::{Allowance, Id, Map, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetOperation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
}

impl SetOperation {
    #[inline(always)]
    pub fn apply(self, a: Row, b: Row) -> Row {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::SymmetricDifference => a ^ b,
        }
    }

    /// The outcome for two squares, if they are equal or one is empty.
    #[inline(always)]
    pub fn at_a_glance(self, a: Id, b: Id) -> Option<Id> {
        let kept = self.apply((!a.is_empty()).into(), (!b.is_empty()).into()) == 1;
        (a == b || a.is_empty() || b.is_empty()).then_some(if kept { a.max(b) } else { Id::EMPTY })
    }
}

impl Tree {
    pub fn union(self, store: &mut Store, other: Self) -> Result<Self> {
        self.combine(store, other, SetOperation::Union)
    }

    pub fn combine(self, store: &mut Store, other: Self, operation: SetOperation) -> Result<Self> {
        debug_assert_eq!(self.layout, other.layout);
        let level = self.level.max(other.level);
        let (a, b) = (self.padded(store, level)?, other.padded(store, level)?);
        let mut zip = Zip {
            allowance: store.allowance(),
            store,
            layout: self.layout,
            operation,
            known: Map::default(),
        };
        let id = with_stack(zip.store.allowance(), level, || zip.squares(level, a, b))?;
        Self::new(store, self.layout, id, level)
    }
}

struct Zip<'a> {
    store: &'a mut Store,
    layout: Layout,
    operation: SetOperation,
    known: Map<(Id, Id), Id>,
    allowance: Allowance,
}

impl Zip<'_> {
    fn squares(&mut self, level: u32, a: Id, b: Id) -> Result<Id> {
        let apply = |a, b| self.operation.apply(a, b);
        if let Some(id) = self.operation.at_a_glance(a, b) {
            return Ok(id);
        }
        if level == self.layout.level() {
            let leaf = self
                .layout
                .combine(self.store.leaf(a), self.store.leaf(b), apply);
            return self.store.make_leaf(&leaf);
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
