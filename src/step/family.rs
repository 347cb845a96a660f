//! The families of rules, as the recursion knows them: a geometry and a kernel each.

use crate::leaf::{Geometry, Kernel};
use crate::rule::{Rule, TruthTable};

/// What becomes of cells from some generation on. Equal transitions share their results.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Transition {
    /// The rule of the next generation and that of the one after, and so on by turns.
    TwoStates([TruthTable; 2]),
    /// A rule of any range, for any layout and base level.
    #[cfg(test)]
    Counting(Geometry),
}

impl Transition {
    /// From an even generation on.
    pub fn of(rule: &Rule) -> Self {
        Self::TwoStates(rule.stored_tables())
    }

    pub fn geometry(&self) -> Geometry {
        match self {
            Self::TwoStates(_) => Kernel::TWO_STATES,
            #[cfg(test)]
            Self::Counting(geometry) => *geometry,
        }
    }

    pub fn compile(&self) -> Kernel {
        match self {
            Self::TwoStates(tables) => Kernel::two_states(tables),
            #[cfg(test)]
            Self::Counting(geometry) => super::tests::counting_kernel(*geometry),
        }
    }

    /// The transition an odd or an even number of generations later.
    ///
    /// Where that is another, the kernel's most generations must be even, since the recursion uses
    /// one kernel throughout a step.
    pub fn after(&self, odd: bool) -> Self {
        match self {
            &Self::TwoStates([first, second]) if odd => Self::TwoStates([second, first]),
            _ => self.clone(),
        }
    }

    /// Whether odd and even generations have different rules.
    pub fn alternates(&self) -> bool {
        self.after(true) != *self
    }
}
