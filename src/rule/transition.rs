//! What a rule does, apart from how it is written.

use std::sync::Arc;

use super::two_state::background::Background;
use super::{Lookup, Marked, Range, TruthTable};

/// What becomes of cells from some generation on. Equal transitions share their results.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Transition {
    /// The rule of the next generation and that of the one after, and so on by turns. Those of
    /// stored cells leave empty space empty.
    TwoStates([TruthTable; 2]),
    /// The rule for states 0 and 1, and the number of states.
    Generations(TruthTable, u16),
    Marked(Marked),
    Table(Arc<Lookup>),
    Range {
        rule: Arc<Range>,
        /// On a triangular grid, the cells whose x + y has this parity are upside down.
        flipped_parity: usize,
        /// Whether the background blinks and is alive now.
        is_odd: bool,
    },
}

impl Transition {
    /// The transition an odd or an even number of generations later.
    ///
    /// Where that is another, the kernel's most generations must be even, since the recursion uses
    /// one kernel throughout a step.
    pub fn after(&self, odd: bool) -> Self {
        match *self {
            Self::TwoStates([first, second]) if odd => Self::TwoStates([second, first]),
            Self::Range {
                ref rule,
                flipped_parity,
                is_odd,
            } if odd && self.alternates() => Self::Range {
                rule: rule.clone(),
                flipped_parity,
                is_odd: !is_odd,
            },
            _ => self.clone(),
        }
    }

    /// Whether odd and even generations have different rules.
    pub fn alternates(&self) -> bool {
        match self {
            Self::TwoStates([first, second]) => first != second,
            Self::Range { rule, .. } => rule.background == Background::Blinking,
            _ => false,
        }
    }

    /// Whether empty space comes alive. Such a rule runs only on a bounded grid.
    pub fn is_spontaneous(&self) -> bool {
        match self {
            Self::TwoStates([table, _]) => table.get(0),
            Self::Table(lookup) => lookup.next(|_, _| 0) != 0,
            Self::Range { rule, .. } => rule.is_spontaneous(),
            _ => false,
        }
    }

    /// Whether cells point up and down by turns, so that a move by an odd distance changes what
    /// becomes of them.
    pub fn is_triangular(&self) -> bool {
        matches!(self, Self::Range { rule, .. } if rule.is_triangular)
    }

    /// How far a cell can act in one generation, along either axis.
    pub fn reach(&self) -> u32 {
        match self {
            Self::Range { rule, .. } => rule.reach,
            _ => 1,
        }
    }
}
