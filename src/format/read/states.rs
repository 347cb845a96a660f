//! What the states in a file mean.

use crate::leaf::Layout;
use crate::rule::Marking;
use crate::{Error, Result, Rule};

#[derive(Clone, PartialEq)]
pub(crate) enum States {
    Two,
    /// LifeHistory or a relative, read under a two-state rule: the odd ones are alive.
    Marked(Marking),
    /// They are those of this rule, which has more than two.
    All(Rule),
}

impl States {
    pub fn of(rule: &Rule) -> Self {
        match rule.states() {
            2 => Self::Two,
            _ => Self::All(rule.clone()),
        }
    }

    /// The number of states that cells are drawn in.
    pub fn count(&self) -> u16 {
        match self {
            Self::All(rule) => rule.states(),
            _ => 2,
        }
    }

    pub fn layout(&self) -> Layout {
        Layout::for_states(self.count())
    }

    /// The state of a cell that the file gives as `state`.
    #[inline]
    pub fn get(&self, state: u64) -> Result<u8> {
        match (self, state) {
            (_, 0 | 1) => Ok(state as u8),
            (Self::All(rule), _) => rule.check_state(state),
            (Self::Two, _) => Rule::LIFE.check_state(state),
            (Self::Marked(family), _) if family.is_inert(state) => Ok(state as u8 % 2),
            (Self::Marked(family @ (Marking::History | Marking::Super)), 6) => {
                Err(Error::invalid(format!(
                    "this {family} pattern has boundary cells (state 6), which no two-state rule \
                     can imitate; read it in its own rule, and `select` the odd states"
                )))
            }
            (Self::Marked(family), _) => Err(Error::invalid(format!(
                "this {family} pattern has state {state}, which no two-state rule can imitate"
            ))),
        }
    }
}
