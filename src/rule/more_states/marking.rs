//! The families of rules that add marks to a two-state rule, such as LifeHistory.

use std::fmt;

use crate::rule::TruthTable;
use crate::rule::two_state::{Base, Notation};

/// A suffix to a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marking {
    History,
    Super,
    Investigator,
}

impl Marking {
    /// The rule before the suffix, and the suffix, if `name` has one.
    pub(crate) fn split(name: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super, Self::Investigator]
            .into_iter()
            .find_map(|marking| {
                let suffix = marking.to_string();
                let (rule, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
                end.eq_ignore_ascii_case(&suffix).then_some((rule, marking))
            })
    }

    /// That of a rule's text, such as `LifeSuper` or `B36/S23History:T9,9`.
    pub fn of(text: &str) -> Option<Self> {
        Some(Self::split(crate::rule::parse::split(text).0)?.1)
    }

    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// Whether a state is only a mark. Among such states, the odd ones evolve as the live cells of
    /// the rule beneath.
    pub fn is_inert(self, state: u64) -> bool {
        match self {
            Self::History | Self::Super => {
                state != u64::from(BOUNDARY) && state < self.states().into()
            }
            Self::Investigator => state <= 1,
        }
    }

    /// Fails if `base` cannot take marks.
    pub(crate) fn check(self, base: &Base) -> Result<(), String> {
        let [even, odd] = base.stored_tables();
        match base.notation {
            Notation::Wolfram(_) => Err(format!("a W rule has no {self} form")),
            _ if even != odd => Err(format!("a {self} rule with B0 needs S8 too")),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A two-state rule and its marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Marked {
    pub marking: Marking,
    /// It leaves empty space empty.
    pub table: TruthTable,
    /// The bits of the table's index that are neighbours.
    pub neighbours: usize,
}

/// A set of states, with a bit for each.
type States = u32;

macro_rules! states {
    ($($state:literal),*) => { $((1 << $state))|* };
}

const ODD: States = 0xaaaa_aaaa;

/// The state of History and Super that kills its neighbours.
pub(crate) const BOUNDARY: u8 = 6;

/// What a History cell becomes. `lives` is what the rule beneath says of the odd states.
#[inline(always)]
pub(crate) fn history(state: u8, lives: bool, is_by_boundary: bool) -> u8 {
    let is_marked = state >= 3;
    let dead = if is_marked { 4 } else { 2 };
    let born = if is_marked { 3 } else { 1 };
    let if_alive = if lives & !is_by_boundary { state } else { dead };
    let if_dead = if lives & (state != BOUNDARY) {
        born
    } else {
        state
    };
    if state % 2 == 1 { if_alive } else { if_dead }
}

impl Marked {
    /// What the middle one of nine cells becomes. They are given row by row.
    #[inline(always)]
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let near = (0..9).fold(0, |near, at| {
            near | ((self.neighbours >> (8 - at) & 1) as States) << cells[at]
        });
        let lives = |alive: States| {
            let bit = |&cell: &u8| (alive >> cell & 1) as usize;
            (self.table).get(cells.iter().fold(0, |bits, cell| bits << 1 | bit(cell)))
        };
        match self.marking {
            Marking::History => history(cells[4], lives(ODD), near & 1 << BOUNDARY != 0),
            Marking::Super => next_super(cells[4], lives(ODD), near),
            Marking::Investigator => next_investigator(cells[4], lives, near),
        }
    }
}

#[inline(always)]
fn next_super(state: u8, lives: bool, near: States) -> u8 {
    let is_by = |states: States| near & states != 0;
    let is_by_boundary = is_by(1 << BOUNDARY);
    match state {
        7 | 8 | 13.. if is_by_boundary => 0,
        _ if state % 2 == 1 => match state {
            _ if lives && !is_by_boundary => state,
            5 => 4,
            ..=11 => state + 1,
            _ => 0,
        },
        BOUNDARY => state,
        4 if lives => 3,
        8 if lives => 7,
        _ if lives => inherited(near & ODD),
        14 => 0,
        16 if is_by(ODD | states![14]) => 14,
        24 if is_by(ODD | states![14, 18]) => 18,
        18 if is_by(states![22]) => 22,
        20 if is_by(states![18]) => 18,
        22 if is_by(states![20]) => 20,
        _ => state,
    }
}

/// The state in which a Super cell is born of these `parents`.
fn inherited(parents: States) -> u8 {
    let Some(highest) = parents.checked_ilog2() else {
        return 1;
    };
    match (highest, parents ^ 1 << highest) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest as u8,
        _ if parents & (states![1, 3, 5, 9, 11]) == 0 => 13,
        _ => 1,
    }
}

#[inline(always)]
fn next_investigator(state: u8, lives: impl Fn(States) -> bool, near: States) -> u8 {
    const ALIVE: States = states![1, 2, 4, 6, 8, 10, 12, 15, 16];
    let is_by = |states: States| near & states != 0;
    match state {
        0 if is_by(states![8, 9, 12, 13, 14]) => 1,
        0 if is_by(states![15, 16]) && !is_by(states![1]) => 0,
        0 => lives(ALIVE | states![17, 19]).into(),
        1 if is_by(states![2, 3, 6, 7, 14, 16]) => 0,
        1 => lives(ALIVE | states![18, 20]).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
