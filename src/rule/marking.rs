//! The families of rules that add marks to a two-state rule, such as LifeHistory.

use std::fmt;

/// A suffix to a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    History,
    Super,
    Investigator,
}

impl Marking {
    /// The rule before the suffix, and the suffix, if `name` has one.
    pub(super) fn split(name: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super, Self::Investigator]
            .into_iter()
            .find_map(|marking| {
                let suffix = marking.to_string();
                let (rule, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
                end.eq_ignore_ascii_case(&suffix).then_some((rule, marking))
            })
    }

    /// With no state above this, the odd states evolve as the live cells of the rule beneath.
    pub fn last_plain_state(self) -> u64 {
        match self {
            Self::History | Self::Super => 5,
            Self::Investigator => 1,
        }
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
