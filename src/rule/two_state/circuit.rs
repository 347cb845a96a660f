//! A truth table compiled into what the kernel evaluates on whole rows of cells.

use crate::rule::{Amendment, TruthTable};

/// A cheap way to evaluate a rule with bitwise operations. Not every rule has one.
#[derive(Debug)]
pub(crate) enum Circuit {
    /// B3/S23, which has a hand-made circuit.
    Life,
    /// Life, but for these.
    Amended(Vec<Amendment>),
    Counting(Counts),
}

/// A rule that only counts neighbours: bit `n` answers for `n` of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    /// The most live cells in a 3×3 block whose middle is alive next, or 9 if under two can be enough.
    pub fn highest_total(self) -> u32 {
        match self.birth | self.survival << 1 {
            totals if totals & 0b11 != 0 => 9,
            totals => totals.max(1).ilog2(),
        }
    }
}

impl Circuit {
    /// Compiles two tables that take turns into circuits of one kind, unless their amendments would
    /// [cost](Amendment::cost) more than `most`.
    pub fn pair(tables: &[TruthTable; 2], most: usize) -> Option<[Self; 2]> {
        if *tables == [TruthTable::LIFE; 2] {
            Some([Self::Life, Self::Life])
        } else if let [Some(first), Some(second)] = tables.each_ref().map(TruthTable::as_life_like)
        {
            Some(
                [first, second].map(|(birth, survival)| Self::Counting(Counts { birth, survival })),
            )
        } else if tables[0] == tables[1]
            && let Some(amendments) = Amendment::all(&tables[0])
            && amendments.iter().map(Amendment::cost).sum::<usize>() <= most
        {
            Some([amendments.clone(), amendments].map(Self::Amended))
        } else {
            None
        }
    }
}
