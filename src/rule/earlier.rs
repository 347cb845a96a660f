//! What rules meant in the checkpoints and pickles of version 2 and before.

use super::grid::suffix;
use super::notation::map;
use super::parse::split;
use super::{Family, Grid, Rule, Topology, names, table};

impl Rule {
    /// The rule that its spelling stood for: a hexagonal `MAP` had the cell order of two states
    /// before a suffix too.
    pub(crate) fn as_read_earlier(&self) -> Self {
        let Family::Marked(base, marking) = self.family else {
            return self.clone();
        };
        Self {
            family: Family::Marked(map::other_order(base), marking),
            grid: self.grid.clone(),
        }
    }

    /// Whether a file in the `marked` rule was read in this one, without its marks.
    pub(crate) fn was_read_for(&self, marked: &Self) -> bool {
        matches!(marked.family, Family::Marked(..)) && marked.as_read_earlier().for_mask() == *self
    }

    /// Whether its patterns held true states at this generation, where they now hold the opposite.
    pub(crate) fn was_inverted(&self, is_odd: bool) -> bool {
        matches!(self.family, Family::Range(_)) && self.is_background_alive(is_odd)
    }

    /// What was done under the rule that is `written` so, if no rule does that now.
    pub(crate) fn earlier_fault(&self, written: &str) -> Option<&'static str> {
        let topology = self.grid.as_ref().map(Grid::topology);
        match &self.family {
            Family::Range(_)
                if self.grid.is_some() && suffix::parse(split(written).1).ok()? != self.grid =>
            {
                Some("ran this rule on a grid that is too small for its neighbourhood")
            }
            _ if self.was_inverted(true) && topology == Some(Topology::Plane) => {
                Some("kept the cells outside the plane dead, where under B0 they are background")
            }
            _ if self.file_text().is_some_and(table::overrules_symmetries) => {
                Some("did not apply the table's last symmetries line to all its transitions")
            }
            _ => None,
        }
    }

    /// Whether it is a table from a file, which outranks the `built_in` one of its name.
    pub(crate) fn takes_name_of(&self, built_in: &Self) -> bool {
        let name = self.to_string();
        (self.file_text().is_some() && built_in.file_text().is_none())
            && name == built_in.to_string()
            && table::built_in_last(&names::plain(split(&name).0)).is_some()
    }
}
