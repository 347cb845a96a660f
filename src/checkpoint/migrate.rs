//! Reading version 2 of checkpoints and pickles, in which some rules meant something else.

use crate::tree::{SetOperation, Tree};
use crate::{Pattern, Rect, Result};

/// What a warning has before and after the fault that it tells of.
const WARNING: [&str; 2] = [
    "this was saved by an earlier hashlife, which ",
    "; its cells are kept, and go on as in Golly",
];

impl Pattern {
    /// What a pattern that was saved in version 2 stands for, and any warning about it. `written`
    /// is its rule as it was saved, unless another has taken the place of that.
    pub(crate) fn migrated(&self, written: Option<&str>) -> Result<(Self, Option<String>)> {
        let pattern = true_states(self)?.unwrap_or_else(|| self.unwatched());
        let Some(written) = written else {
            return Ok((pattern, None));
        };
        let fault = self.rule().earlier_fault(written);
        let pattern = pattern.with_rule(self.rule().as_read_earlier())?;
        Ok((pattern, fault.map(|fault| WARNING.join(fault))))
    }
}

/// The fault that migrating has warned of, if any.
pub(super) fn fault_among(warnings: &[String]) -> Option<&str> {
    (warnings.iter()).find_map(|line| line.strip_prefix(WARNING[0])?.strip_suffix(WARNING[1]))
}

/// Converts either way between the cells that differ from the background and the true states that
/// version 2 has at a long range, unless they are the same. It has them on bounded grids only.
pub(super) fn true_states(pattern: &Pattern) -> Result<Option<Pattern>> {
    let rule = pattern.rule();
    let Some(grid) = (rule.grid()).filter(|_| rule.was_inverted(pattern.generation().bit(0)))
    else {
        return Ok(None);
    };
    let ([x, y], [width, height]) = (grid.start(), grid.sides().map(|side| side.unwrap_or(0)));
    let inverted = pattern.derive(|store, tree| {
        let all = Tree::filled(store, tree.layout, &Rect::new(x, y, width, height))?;
        all.combine(store, tree, SetOperation::Difference)
    });
    inverted.map(Some)
}
