//! Counts of the memo's work.

/// Counts of RESULT misses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Misses {
    pub all: usize,
    /// Those that the kernel computed.
    pub base: usize,
    /// The squares that were cut for a lattice or from one, which are no RESULTs.
    pub retiled: usize,
    /// The leaves that were new to the store.
    pub leaves: usize,
}

impl Misses {
    /// Whether hardly a square of the base is found in the memo. In chaos that fills an area, each
    /// level has an eighth of the misses of the one below. Where things repeat, the base has few.
    #[inline]
    pub fn show_chaos(self) -> bool {
        5 * self.base > 4 * self.all
    }

    /// Whether they may come from chaos on a small grid, whose edges add misses above the base.
    pub fn hint_at_chaos(self) -> bool {
        3 * self.base > 2 * self.all
    }

    pub fn add(&mut self, more: Self) {
        self.all = self.all.saturating_add(more.all).min(usize::MAX / 8);
        self.base = self.base.saturating_add(more.base).min(self.all);
        self.leaves = self.leaves.saturating_add(more.leaves).min(self.base);
        self.retiled = self
            .retiled
            .saturating_add(more.retiled)
            .min(usize::MAX / 8);
    }

    #[inline]
    pub fn work(self) -> usize {
        self.all + self.retiled
    }
}

/// What a slice by the memo has done.
#[derive(Clone, Copy, Default)]
pub(super) struct MemoWork {
    pub misses: Misses,
    /// The generations of the step that it finished, or else of the one that it worked on.
    pub landed: f64,
    pub in_hand: f64,
    /// An estimate of the part of that one's generations that are done, or 0.
    pub done: f64,
}
