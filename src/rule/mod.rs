//! What a cell becomes.

mod earlier;
mod grid;
mod more_states;
mod names;
mod notation;
mod parse;
mod range;
mod search;
mod symmetry;
mod table;
mod transition;
mod two_state;

use std::fmt;
use std::hash::BuildHasherDefault;
use std::sync::Arc;

pub use grid::Grid;
pub(crate) use grid::{Sides, Topology};
use more_states::colours::{self, BACKGROUND, RED, YELLOW, gradient};
use more_states::generations;
pub(crate) use more_states::generations::decay;
pub(crate) use more_states::marking::{BOUNDARY, Marked, Marking, history};
use notation::{hexagonal, map};
pub(crate) use range::{Range, Sums};
pub(crate) use search::Search;
pub(crate) use symmetry::Motion;
pub use symmetry::Symmetry;
use table::Table;
pub(crate) use table::{DEFAULT_ROOM, Diagram, File as RuleFile, Lookup, Method, Place};
pub(crate) use transition::Transition;
pub(crate) use two_state::amendment::Amendment;
use two_state::background::Background;
pub(crate) use two_state::circuit::{Circuit, Counts};
use two_state::neighbourhood::{self, Neighbourhood};
pub(crate) use two_state::span::Blocks;
pub(crate) use two_state::truth_table::TruthTable;
use two_state::{Base, Notation};

use crate::error::{Error, Result};

/// The hash map for all side tables.
pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;

/// What a cell becomes, with up to 256 states, and the grid that it does so on.
///
/// A rule is parsed from any of Golly's spellings and prints in the canonical one. Two rules are
/// equal when they print alike and, if they are tables, have the same transitions.
///
/// | Family | Examples |
/// |---|---|
/// | Life-like, B0 included | `B36/S23`, `b36s23`, `23/36` |
/// | Named | `Life`, `HighLife`, `Day & Night`, `Star Wars`, `Bosco's Rule` |
/// | Hensel | `B2-a/S12` |
/// | Hexagonal, von Neumann | `B2/S34H`, `B2o/S2m34H`, `B13/S012V` |
/// | Any truth table | `MAP` and 86, 22 or 6 base64 characters |
/// | One-dimensional | `W110` |
/// | Generations | `345/2/4`, `B2/S345/C4`, `g4b2s345` |
/// | With marks | `LifeHistory`, `B36/S23Super`, `LifeInvestigator` |
/// | Larger than Life, HROT | `R5,C0,M1,S34..58,B34..45,NM`, `R2,C0,S2-3,5,B3,N+` |
/// | Built in | `WireWorld`, `BriansBrain`, `JvN29`, `Nobili32`, `Hutton32` |
/// | A table | The whole text of a `.rule` file, or the name of one |
/// | On a bounded [`Grid`] | `B3/S23:T100,80` |
///
/// A name is sought in the folders that `HASHLIFE_RULES` lists, among the best-known names, in an
/// installed Golly's folder, and among the other names. A [`Loader`](crate::Loader) can look in
/// more folders.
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
/// Parsing fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if the text or a table is
/// malformed, a name is not found, or empty space would come alive without end; with
/// [`Limit`](crate::ErrorKind::Limit) if a table is too large or a side of the grid is longer than
/// 2<sup>62</sup>; and with [`Io`](crate::ErrorKind::Io) if a rule's file cannot be read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Family,
    /// Bounded both ways if the transition is spontaneous.
    grid: Option<Grid>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Family {
    TwoStates(Base),
    /// With more than two states.
    Generations(Base, u16),
    Marked(Base, Marking),
    Table(Arc<Table>),
    Range(Arc<Range>),
}

/// Reads the number of a rule's states.
fn state_count(text: &str) -> Result<u16, String> {
    let count = text.parse().ok().filter(|count| (2..=256).contains(count));
    count.ok_or_else(|| "the number of states must be from 2 to 256".into())
}

impl Rule {
    /// Conway's Life on the unbounded plane, which is also the default.
    ///
    /// ```
    /// assert_eq!(hashlife::Rule::LIFE.to_string(), "B3/S23");
    /// ```
    pub const LIFE: Self = Self {
        family: Family::TwoStates(Base::LIFE),
        grid: None,
    };

    /// The two-state rule that a function of nine cells defines. It is given three rows, top row
    /// first, and tells whether the middle cell is alive one generation later.
    ///
    /// The function is called once for each of the 512 neighbourhoods, and the rule then runs as
    /// fast as any other. It prints in B/S notation if that can express it, and otherwise as a MAP.
    ///
    /// ```
    /// use hashlife::Rule;
    ///
    /// let life = Rule::from_fn(|cells| {
    ///     let total = cells.as_flattened().iter().filter(|&&alive| alive).count();
    ///     total == 3 || total == 4 && cells[1][1]
    /// });
    /// assert_eq!(life, Rule::LIFE);
    /// ```
    pub fn from_fn(next: impl FnMut([[bool; 3]; 3]) -> bool) -> Self {
        let table = TruthTable::of_rows(next);
        Self {
            family: Family::TwoStates(Base::plainest(table)),
            grid: None,
        }
    }

    /// Whether the middle cell of three rows, top row first, is alive one generation later.
    ///
    /// The cells are true states, also for a B0 rule, whose patterns hold the cells that differ
    /// from the background. With more states or a longer range, a live cell is one in state 1, and
    /// all others are 0.
    ///
    /// ```
    /// let row_above = [[true; 3], [false; 3], [false; 3]];
    /// assert!(hashlife::Rule::LIFE.next_state(row_above));
    /// ```
    pub fn next_state(&self, neighbourhood: [[bool; 3]; 3]) -> bool {
        let cells = neighbourhood.as_flattened().iter();
        let cells = cells.fold(0, |bits, &alive| bits << 1 | usize::from(alive));
        if let Family::TwoStates(base) | Family::Marked(base, _) = &self.family {
            return base.table.get(cells);
        }
        match self.transition() {
            Transition::TwoStates([table, _])
            | Transition::Generations(table, _)
            | Transition::Marked(Marked { table, .. }) => table.get(cells),
            Transition::Table(lookup) => {
                lookup.next(|x, y| neighbourhood[(y + 1) as usize][(x + 1) as usize].into()) == 1
            }
            Transition::Range { rule, .. } => rule.lives(neighbourhood),
        }
    }

    /// The number of states, 0 included: from 2 to 256.
    ///
    /// ```
    /// assert_eq!("WireWorld".parse::<hashlife::Rule>()?.states(), 4);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::TwoStates(_) => 2,
            Family::Generations(_, states) => *states,
            Family::Marked(_, marking) => marking.states(),
            Family::Table(table) => table.states,
            Family::Range(rule) => rule.states,
        }
    }

    /// The red, green and blue of a state: a table's own, or those customary for the family. A
    /// state beyond the rule has the colour of state 0.
    ///
    /// ```
    /// assert_eq!("LifeHistory".parse::<hashlife::Rule>()?.colour(1), [0, 255, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn colour(&self, state: u8) -> [u8; 3] {
        let states = self.states();
        let state = if u16::from(state) < states { state } else { 0 };
        match &self.family {
            Family::TwoStates(_) => [BACKGROUND, [0xff; 3]][usize::from(state)],
            Family::Generations(..) => gradient([RED, YELLOW], state, states),
            Family::Marked(_, marking) => {
                colours::from_hex(colours::of_marking(*marking)[usize::from(state)])
            }
            Family::Table(table) => table.looks.colours[usize::from(state)],
            Family::Range(_) => gradient([YELLOW, RED], state, states),
        }
    }

    /// What a table calls a state, if it names it.
    ///
    /// ```
    /// let rule: hashlife::Rule = "WireWorld".parse()?;
    /// assert_eq!(rule.state_name(1), Some("electron head"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.table()?
            .looks
            .names
            .get(usize::from(state))?
            .as_deref()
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

    /// The rule on another grid, which must be bounded if the rule needs that.
    pub(crate) fn with_grid(&self, grid: Option<Grid>) -> Self {
        let family = self.family.clone();
        Self { family, grid }
    }

    /// The rule without its grid, or if it needs one, a rule with as many states.
    pub(crate) fn unbounded(&self) -> Self {
        let family = match (self.transition().is_spontaneous(), self.states()) {
            (false, _) => self.family.clone(),
            (true, 2) => return Self::LIFE,
            (true, states) => Family::Generations(Base::LIFE, states),
        };
        Self { family, grid: None }
    }

    /// The marks that it adds to a two-state rule, if it is such a rule.
    pub(crate) fn marking(&self) -> Option<Marking> {
        match self.family {
            Family::Marked(_, marking) => Some(marking),
            _ => None,
        }
    }

    /// What states 0 and 1 become under a two-state or Generations rule of range 1, in any notation.
    fn base(&self) -> Option<Base> {
        match &self.family {
            Family::TwoStates(base) | Family::Generations(base, _) => Some(*base),
            Family::Range(rule) => rule.table.map(Base::plainest),
            Family::Marked(..) | Family::Table(_) => None,
        }
    }

    /// Whether its states above 1 are those of a cell that is dying.
    pub(crate) fn decays(&self) -> bool {
        matches!(self.family, Family::Generations(..) | Family::Range(_)) && self.states() > 2
    }

    fn table(&self) -> Option<&Table> {
        match &self.family {
            Family::Table(table) => Some(table),
            _ => None,
        }
    }

    /// Whether it is known by a name, as a table is.
    pub(crate) fn is_table(&self) -> bool {
        self.table().is_some()
    }

    /// The text of a file that defines the rule, unless it needs none.
    pub(crate) fn file_text(&self) -> Option<&str> {
        self.table()?.text.as_deref()
    }

    /// Whether it is a two-state rule of range 1 that needs no name.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.family, Family::TwoStates(_))
    }

    /// Whether the rule has [colours](Self::colour) of its own, as one with more than two states
    /// has. A picture of any other is drawn in the usual two.
    ///
    /// ```
    /// assert!("WireWorld".parse::<hashlife::Rule>()?.has_colours());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn has_colours(&self) -> bool {
        self.states() > 2 || self.table().is_some_and(|table| table.looks.is_coloured)
    }

    /// The rule of a mask of its cells: itself if it has two states, the rule beneath any marks,
    /// and otherwise Life on its grid.
    pub(crate) fn for_mask(&self) -> Self {
        let family = match self.family {
            _ if self.states() == 2 => return self.clone(),
            Family::Marked(base, _) => Family::TwoStates(base),
            _ => Family::TwoStates(Base::LIFE),
        };
        let grid = self.grid.clone();
        Self { family, grid }
    }

    /// `state`, if the rule has it.
    pub(crate) fn check_state(&self, state: u64) -> Result<u8> {
        match self.states() {
            states if state < u64::from(states) => Ok(state as u8),
            2 => Err(Error::invalid(format!("state {state} in a two-state rule"))),
            states => Err(Error::invalid(format!(
                "state {state} is beyond the {states} states of {self:.120}, which count from 0"
            ))),
        }
    }

    /// Fails if the rule has more than two states, which `what` has no meaning for.
    pub(crate) fn expect_two_states(&self, what: &str) -> Result<()> {
        match self.states() {
            2 => Ok(()),
            states => Err(Error::invalid(format!(
                "{what} is for two states, and {self:.120} has {states}; `select` makes a \
                 two-state pattern of the states that you choose{}",
                match self.marking() {
                    Some(Marking::History | Marking::Super) => ", and the odd ones are alive",
                    _ => "",
                }
            ))),
        }
    }

    /// Whether the background is alive at an odd generation, or at an even one. Where it is, the
    /// stored cells are the dead ones; beneath marks, the odd states are.
    pub(crate) fn is_background_alive(&self, is_odd: bool) -> bool {
        match &self.family {
            Family::TwoStates(base) | Family::Marked(base, _) => base.background().is_alive(is_odd),
            Family::Range(rule) => rule.background.is_alive(is_odd),
            Family::Generations(..) | Family::Table(_) => false,
        }
    }

    /// Turns stored states into true ones, at an odd generation or an even one.
    pub(crate) fn add_background(&self, is_odd: bool, states: &mut [u8]) {
        if self.states() == 2 && self.is_background_alive(is_odd) {
            states.iter_mut().for_each(|state| *state ^= 1);
        }
    }

    /// What becomes of the stored cells from an even generation on.
    pub(crate) fn transition(&self) -> Transition {
        match &self.family {
            Family::TwoStates(base) => Transition::TwoStates(base.stored_tables()),
            Family::Generations(base, states) => Transition::Generations(base.table, *states),
            &Family::Marked(base, marking) => Transition::Marked(Marked {
                marking,
                table: base.stored_tables()[0],
                neighbours: base.neighbourhood().mask(),
            }),
            Family::Table(table) => table.transition.clone(),
            Family::Range(rule) => match (rule.table, rule.states) {
                (Some(table), 2) => Transition::TwoStates([table; 2]),
                (Some(table), states) => Transition::Generations(table, states),
                (None, _) => {
                    let grid = self.grid.as_ref().filter(|_| rule.is_triangular);
                    let [left, top] = grid.map_or([0, 0], Grid::start);
                    Transition::Range {
                        rule: rule.clone(),
                        flipped_parity: ((left ^ top ^ 1) & 1) as usize,
                        is_odd: false,
                    }
                }
            },
        }
    }

    /// What becomes of true states, with no background left out. Under B0 it is spontaneous.
    pub(crate) fn true_transition(&self) -> Transition {
        match (&self.family, self.transition()) {
            (Family::TwoStates(base), _) => Transition::TwoStates([base.table; 2]),
            (
                _,
                Transition::Range {
                    mut rule,
                    flipped_parity,
                    is_odd,
                },
            ) if rule.background != Background::Dead => {
                Arc::make_mut(&mut rule).background = Background::Dead;
                Transition::Range {
                    rule,
                    flipped_parity,
                    is_odd,
                }
            }
            (_, stored) => stored,
        }
    }

    /// Whether transforming cells is known to commute with stepping them. The grid plays no part.
    pub(crate) fn is_invariant(&self, symmetry: Symmetry) -> bool {
        let image = |cells| neighbourhood::transform(cells, symmetry);
        match self.transition() {
            Transition::TwoStates([table, _]) | Transition::Generations(table, _) => {
                table.is_unchanged_by(image)
            }
            Transition::Marked(Marked {
                table, neighbours, ..
            }) => table.is_unchanged_by(image) && image(neighbours) == neighbours,
            Transition::Table(_) => {
                (self.table()).is_some_and(|it| it.symmetries.contains(&symmetry))
            }
            Transition::Range { rule, .. } => !rule.is_triangular && rule.is_invariant(symmetry),
        }
    }

    /// The rotations and reflections that take an object to the same object: those that the rule
    /// has of the square grid's eight, or of the hexagonal grid's twelve if that gives more.
    pub(crate) fn motions(&self) -> Vec<Motion> {
        let square = Symmetry::ALL
            .into_iter()
            .filter(|&each| self.is_invariant(each));
        let square: Vec<_> = square.map(Motion::from).collect();
        let Some(Base {
            table,
            notation: Notation::Counts(Neighbourhood::Hexagonal) | Notation::Map(_),
        }) = self.base()
        else {
            return square;
        };
        let hexagonal: Vec<_> = hexagonal::motions()
            .filter(|&motion| table.is_unchanged_by(|cells| hexagonal::transform(cells, motion)))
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
        let mut text = match &self.family {
            Family::TwoStates(base) => base.to_string(),
            Family::Generations(base, states) => generations::spell(base, *states),
            Family::Marked(Base::LIFE, marking) => format!("Life{marking}"),
            Family::Marked(base, marking) => format!("{}{marking}", map::other_order(*base)),
            Family::Table(table) => table.name.clone(),
            Family::Range(rule) => rule.spelling.clone(),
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
    fn invariance_follows_the_table() {
        use Symmetry::*;
        for (text, expected) in [
            ("B2-a/S12", &Symmetry::ALL[..]),
            ("B2/S34H", &[Identity, Rotate180, Transpose, AntiTranspose]),
            ("W90", &[Identity, FlipX]),
            ("W110", &[Identity]),
            (
                "B/SHHistory",
                &[Identity, Rotate180, Transpose, AntiTranspose],
            ),
            ("R2,C0,S2,B3,N3", &[Identity, Transpose]),
            (
                "@RULE A\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:rotate8\n0120000001",
                &[Identity, Rotate90, Rotate180, Rotate270],
            ),
        ] {
            let mut symmetries = Symmetry::ALL.to_vec();
            symmetries.retain(|&symmetry| rule(text).is_invariant(symmetry));
            assert_eq!(symmetries, expected, "{text}");
        }
    }
}
