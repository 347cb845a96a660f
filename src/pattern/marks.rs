//! The living cells beneath the marks of History, Super and Investigator.

use super::Pattern;
use crate::error::Result;
use crate::rule::{Marking, Rule};
use crate::store::Store;
use crate::tree::{SetOperation, Tree};

impl Pattern {
    /// The living cells of a History, Super or Investigator pattern, under the two-state rule beneath
    /// its marks. A pattern of any other rule comes back as it is, and so does one with a state that
    /// changes how cells evolve.
    ///
    /// ```
    /// let marked: hashlife::Pattern = "x = 5, y = 1, rule = LifeHistory\n3A2B!".parse()?;
    /// assert_eq!(marked.without_marks()?, "3o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn without_marks(&self) -> Result<Self> {
        let is_exact = |marking: Marking| {
            (self.population_by_state().into_keys()).all(|state| marking.is_inert(state.into()))
        };
        match self.rule.marking().is_some_and(is_exact) {
            true => self.select((1..self.rule.states() as u8).step_by(2)),
            false => Ok(self.unwatched()),
        }
    }

    /// The pattern for `what`, which has a meaning only for two states.
    pub(crate) fn with_two_states(&self, what: &str) -> Result<Self> {
        let living = self.without_marks()?;
        living.rule.expect_two_states(what).map(|()| living)
    }

    /// The pattern without its marks if `rule` has only two states.
    pub(super) fn suited_to(&self, rule: &Rule) -> Result<Self> {
        match rule.states() {
            2 => self.without_marks(),
            _ => Ok(self.unwatched()),
        }
    }

    /// The cells of both trees, with the state of `left` where both have one. But a mark on a dead
    /// cell gives way to a living cell.
    pub(super) fn overlay(&self, store: &mut Store, left: Tree, right: Tree) -> Result<Tree> {
        let both = left.union(store, right)?;
        if !matches!(self.rule.marking(), Some(Marking::History | Marking::Super)) {
            return Ok(both);
        }
        let [left, right] =
            [left, right].map(|tree| tree.recast(store, tree.layout, |state| state % 2 * state));
        left?.union(store, right?)?.union(store, both)
    }
}

impl Tree {
    /// The tree with its living cells changed from `before` to `after`, which have two states.
    /// Every other cell keeps its mark.
    pub(super) fn with_living(self, store: &mut Store, before: Self, after: Self) -> Result<Self> {
        if self == before {
            return Ok(after);
        }
        let mut only_in = |a: Self, b| {
            (a.combine(store, b, SetOperation::Difference)?).in_layout(store, self.layout)
        };
        let (born, gone) = (only_in(after, before)?, only_in(before, after)?);
        let kept = self.combine(store, gone, SetOperation::Difference)?;
        born.union(store, kept)
    }
}
