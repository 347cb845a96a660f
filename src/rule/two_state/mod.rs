//! Two-state rules on the eight nearest cells, alone or as the base of a rule with more states.

pub(super) mod amendment;
pub(super) mod background;
pub(super) mod circuit;
pub(super) mod neighbourhood;
pub(super) mod span;
pub(super) mod truth_table;

use std::fmt;

use super::TruthTable;
use super::notation::{counts, map};
use background::Background;
use neighbourhood::Neighbourhood;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Base {
    pub table: TruthTable,
    /// Always one that can express `table`.
    pub notation: Notation,
}

/// How a rule is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    Counts(Neighbourhood),
    Map(Neighbourhood),
    Wolfram(u8),
}

impl Base {
    pub const LIFE: Self = Self::new(TruthTable::LIFE, Notation::Counts(Neighbourhood::Moore));

    pub const fn new(table: TruthTable, notation: Notation) -> Self {
        Self { table, notation }
    }

    /// The table in the shortest B/S notation that reads back as the same, and otherwise as a MAP.
    pub fn plainest(table: TruthTable) -> Self {
        let spelt = Neighbourhood::ALL.map(|cells| Self::new(table, Notation::Counts(cells)));
        let is_exact = |base: &Self| counts::parse(&base.to_string().to_lowercase()) == Ok(*base);
        let exact = (spelt.into_iter().filter(is_exact)).min_by_key(|base| base.to_string().len());
        exact.unwrap_or(Self::new(table, Notation::Map(Neighbourhood::Moore)))
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::Counts(neighbourhood) | Notation::Map(neighbourhood) => neighbourhood,
            Notation::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    pub fn background(&self) -> Background {
        Background::new(self.table.get(0), self.table.get(TruthTable::FULL))
    }

    /// The tables that step the stored cells from an even generation and from an odd one.
    ///
    /// The stored cells are those that differ from the background, so both tables leave empty
    /// space empty.
    pub fn stored_tables(&self) -> [TruthTable; 2] {
        let table = self.table;
        match self.background() {
            Background::Dead => [table; 2],
            Background::Alive => [table.with_inverted_input().with_inverted_output(); 2],
            Background::Blinking => [table.with_inverted_output(), table.with_inverted_input()],
        }
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Counts(neighbourhood) => {
                let [birth, survival] = counts::spell(&self.table, neighbourhood);
                write!(f, "B{birth}/S{survival}{}", neighbourhood.suffix())
            }
            Notation::Map(neighbourhood) => f.write_str(&map::spell(&self.table, neighbourhood)),
            Notation::Wolfram(number) => write!(f, "W{number}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_tables_leave_the_background_out() {
        let base = |text| counts::parse(text).unwrap();
        for (text, even, odd) in [
            ("b36/s23", "b36/s23", "b36/s23"),
            ("b0123478/s01234678", "b3/s23", "b3/s23"),
            ("b03/s23", "b1245678/s0145678", "b56/s58"),
            ("b01/s4v", "b1234/s012v", "b1234/s012v"),
        ] {
            let expected = [base(even).table, base(odd).table];
            assert_eq!(base(text).stored_tables(), expected, "{text}");
        }
    }
}
