//! What fills empty space under a two-state rule.
//!
//! A pattern stores the cells that differ from it, so that stored space always stays empty.

/// Under any rule but one with B0, it is dead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Background {
    Dead,
    Alive,
    /// Dead at even generations and alive at odd ones.
    Blinking,
}

impl Background {
    /// Given whether a cell is alive next where all cells are dead, and where all are alive.
    pub fn new(empty_lives: bool, full_lives: bool) -> Self {
        match (empty_lives, full_lives) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Blinking,
        }
    }

    /// Whether it is alive at an odd generation, or at an even one.
    pub fn is_alive(self, is_odd: bool) -> bool {
        self == Self::Alive || self == Self::Blinking && is_odd
    }
}
