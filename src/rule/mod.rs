//! What a cell becomes.

mod circuit;
mod counts;
mod grid;
mod hensel;
mod hexagonal;
mod map;
mod marking;
mod names;
mod neighbourhood;
mod parse;
mod suffix;
mod symmetry;
mod truth_table;
mod wolfram;

use std::fmt;

pub(crate) use circuit::{Circuit, Counts, Gate};
pub use grid::Grid;
pub(crate) use grid::{Sides, Topology};
pub(crate) use marking::Marking;
use neighbourhood::Neighbourhood;
pub(crate) use symmetry::Motion;
pub use symmetry::Symmetry;
pub(crate) use truth_table::TruthTable;

/// A two-state rule on a cell and its eight neighbours, with the grid that it runs on.
///
/// A rule is parsed from any of Golly's spellings and prints in the canonical one. Two rules are
/// equal when they print alike.
///
/// | Family | Examples |
/// |---|---|
/// | Life-like, B0 included | `B36/S23`, `b36s23`, `23/36` |
/// | Named | `Life`, `HighLife`, `Day & Night`, `tlife` |
/// | Hensel | `B2-a/S12` |
/// | Hexagonal, von Neumann | `B2/S34H`, `B2o/S2m34H`, `B13/S012V` |
/// | Any truth table | `MAP` and 86, 22 or 6 base64 characters |
/// | One-dimensional | `W110` |
/// | On a bounded [`Grid`] | `B3/S23:T100,80` |
///
/// ```
/// use hashlife::Rule;
///
/// let rule: Rule = "23/36:t100".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T100,100");
/// assert_eq!("life".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// Parsing fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if the text is malformed or
/// names a multi-state or long-range rule, and with [`Limit`](crate::ErrorKind::Limit) if a side
/// of the grid is longer than 2<sup>62</sup>.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: TruthTable,
    /// Always one that can express `table`.
    notation: Notation,
    grid: Option<Grid>,
}

/// How a rule is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Notation {
    Counts(Neighbourhood),
    Map(Neighbourhood),
    Wolfram(u8),
}

impl Rule {
    /// Conway's Life on the unbounded plane, which is also the default.
    ///
    /// ```
    /// assert_eq!(hashlife::Rule::LIFE.to_string(), "B3/S23");
    /// ```
    pub const LIFE: Self = Self::new(TruthTable::LIFE, Notation::Counts(Neighbourhood::Moore));

    const fn new(table: TruthTable, notation: Notation) -> Self {
        Self {
            table,
            notation,
            grid: None,
        }
    }

    /// Whether the middle cell of three rows, top row first, is alive one generation later.
    ///
    /// The cells are true states, also for a B0 rule, whose patterns hold the cells that differ
    /// from the background.
    ///
    /// ```
    /// let row_above = [[true; 3], [false; 3], [false; 3]];
    /// assert!(hashlife::Rule::LIFE.next_state(row_above));
    /// ```
    pub fn next_state(&self, neighbourhood: [[bool; 3]; 3]) -> bool {
        let cells = neighbourhood.as_flattened().iter();
        self.table
            .get(cells.fold(0, |bits, &alive| bits << 1 | usize::from(alive)))
    }

    /// The bounded grid, or `None` on the unbounded plane.
    ///
    /// ```
    /// use hashlife::Rule;
    ///
    /// assert!(Rule::LIFE.grid().is_none());
    /// assert!("B3/S23:P30,20".parse::<Rule>()?.grid().is_some());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    pub(crate) fn with_grid(&self, grid: Option<Grid>) -> Self {
        Self { grid, ..*self }
    }

    /// The tables that step the stored cells from an even generation and from an odd one.
    ///
    /// The stored cells are those that differ from the background, so both tables leave empty
    /// space empty.
    pub(crate) fn stored_tables(&self) -> [TruthTable; 2] {
        let table = self.table;
        match (table.get(0), table.get(TruthTable::FULL)) {
            // The background is always dead.
            (false, _) => [table; 2],
            // It is always alive.
            (true, true) => [table.with_inverted_input().with_inverted_output(); 2],
            // It is alive at odd generations.
            (true, false) => [table.with_inverted_output(), table.with_inverted_input()],
        }
    }

    /// Whether transforming cells commutes with stepping them. The grid plays no part.
    pub(crate) fn is_invariant(&self, symmetry: Symmetry) -> bool {
        self.is_unchanged_by(|cells| neighbourhood::transform(cells, symmetry))
    }

    /// Whether every neighbourhood has the same outcome as its image.
    fn is_unchanged_by(&self, image: impl Fn(usize) -> usize) -> bool {
        (0..=TruthTable::FULL).all(|cells| self.table.get(cells) == self.table.get(image(cells)))
    }

    /// The rotations and reflections that take an object to the same object: those that the rule
    /// has of the square grid's eight, or of the hexagonal grid's twelve if that gives more.
    pub(crate) fn motions(&self) -> Vec<Motion> {
        let square = Symmetry::ALL
            .into_iter()
            .filter(|&each| self.is_invariant(each));
        let square: Vec<_> = square.map(Motion::from).collect();
        if !matches!(
            self.notation,
            Notation::Counts(Neighbourhood::Hexagonal) | Notation::Map(_)
        ) {
            return square;
        }
        let hexagonal: Vec<_> = hexagonal::motions()
            .filter(|&motion| self.is_unchanged_by(|cells| hexagonal::transform(cells, motion)))
            .collect();
        if hexagonal.len() > square.len() {
            hexagonal
        } else {
            square
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = match self.notation {
            Notation::Counts(neighbourhood) => counts::spell(&self.table, neighbourhood),
            Notation::Map(neighbourhood) => map::spell(&self.table, neighbourhood),
            Notation::Wolfram(number) => format!("W{number}"),
        };
        if let Some(grid) = &self.grid {
            text = format!("{text}:{grid}");
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    #[test]
    fn stored_tables_leave_the_background_out() {
        for (text, even, odd) in [
            ("B36/S23", "B36/S23", "B36/S23"),
            ("B0123478/S01234678", "B3/S23", "B3/S23"),
            ("B03/S23", "B1245678/S0145678", "B56/S58"),
            ("B01/S4V", "B1234/S012V", "B1234/S012V"),
        ] {
            let expected = [rule(even).table, rule(odd).table];
            assert_eq!(rule(text).stored_tables(), expected, "{text}");
        }
    }

    #[test]
    fn invariance_follows_the_table() {
        use Symmetry::*;
        for (text, expected) in [
            ("B2-a/S12", &Symmetry::ALL[..]),
            ("B2/S34H", &[Identity, Rotate180, Transpose, AntiTranspose]),
            ("W90", &[Identity, FlipX]),
            ("W110", &[Identity]),
        ] {
            let mut symmetries = Symmetry::ALL.to_vec();
            symmetries.retain(|&symmetry| rule(text).is_invariant(symmetry));
            assert_eq!(symmetries, expected, "{text}");
        }
    }

    #[test]
    fn marked_rules_give_the_rule_beneath() {
        let beneath = |text| {
            let (marking, rule) = Rule::parse_marked(text);
            marking.map(|_| rule.ok())
        };
        assert_eq!(beneath("LifeHistory"), Some(Some(Rule::LIFE)));
        assert_eq!(beneath("LifeSuper"), Some(Some(Rule::LIFE)));
        assert_eq!(
            beneath(" b36/s23HISTORY :t9"),
            Some(Some(rule("B36/S23:T9")))
        );
        assert_eq!(beneath("B9History"), Some(None));
        for text in ["B3/S23", "", "\u{e9}\u{e9}\u{e9}\u{e9}"] {
            assert_eq!(beneath(text), None);
        }
    }
}
