//! History, Super and Investigator: a two-state rule with more states laid over it.

use fastrand::Rng;

use super::automaton::offsets;
use super::rule::{HEXAGONAL, MOORE, VON_NEUMANN};
use super::{NaiveAutomaton, NaiveRule};

/// A cell's state, its neighbours' states, and the base rule.
struct Cell<'a> {
    state: u8,
    /// A bit for each state that a neighbour has.
    neighbours: u32,
    /// Whether the base rule makes the cell alive, given the set of states that count as alive.
    lives: &'a dyn Fn(u32) -> bool,
}

const ODD: u32 = 0xaaaa_aaaa;

fn set(states: &[u8]) -> u32 {
    states.iter().fold(0, |set, state| set | 1 << state)
}

impl Cell<'_> {
    fn is_beside(&self, states: &[u8]) -> bool {
        self.neighbours & set(states) != 0
    }

    fn history(&self) -> u8 {
        let is_killed = self.state % 2 == 1 && self.is_beside(&[6]);
        match (self.state, (self.lives)(ODD) && !is_killed) {
            (1, false) => 2,
            (3 | 5, false) => 4,
            (0 | 2, true) => 1,
            (4, true) => 3,
            (state, _) => state,
        }
    }

    fn with_super(&self) -> u8 {
        if self.is_beside(&[6]) {
            match self.state {
                1 | 9 | 11 => return self.state + 1,
                3 | 5 => return 4,
                7 | 8 | 13.. => return 0,
                _ => {}
            }
        }
        let is_beside_odd = self.neighbours & ODD != 0;
        match (self.state, self.state % 2 == 1, (self.lives)(ODD)) {
            (state, true, true) => state,
            (5, true, false) => 4,
            (state @ ..=11, true, false) => state + 1,
            (_, true, false) => 0,
            (4, _, true) => 3,
            (8, _, true) => 7,
            (6, _, true) => 6,
            (_, _, true) => self.inherited(),
            (14, ..) => 0,
            (16, ..) if is_beside_odd || self.is_beside(&[14]) => 14,
            (24, ..) if is_beside_odd || self.is_beside(&[14, 18]) => 18,
            (18, ..) if self.is_beside(&[22]) => 22,
            (20, ..) if self.is_beside(&[18]) => 18,
            (22, ..) if self.is_beside(&[20]) => 20,
            (state, ..) => state,
        }
    }

    /// The state that a Super cell is born in.
    fn inherited(&self) -> u8 {
        let parents: Vec<u8> = (1..26)
            .step_by(2)
            .filter(|&state| self.is_beside(&[state]))
            .collect();
        match parents[..] {
            [state @ (9..)] | [3, state @ (13..)] | [7, state @ (9 | 11)] => state,
            [_, ..] if !self.is_beside(&[1, 3, 5, 9, 11]) => 13,
            _ => 1,
        }
    }

    fn investigator(&self) -> u8 {
        let lives = |more| (self.lives)(set(&[1, 2, 4, 6, 8, 10, 12, 15, 16]) | set(more));
        match self.state {
            1 if self.is_beside(&[2, 3, 6, 7, 14, 16]) => 0,
            1 => lives(&[18, 20]).into(),
            0 if self.is_beside(&[8, 9, 12, 13, 14]) => 1,
            0 if self.is_beside(&[15, 16]) && !self.is_beside(&[1]) => 0,
            0 => lives(&[17, 19]).into(),
            6 | 10 | 12 | 19 => self.state + 1,
            7 | 11 | 13 | 20 => self.state - 1,
            state => state,
        }
    }
}

impl NaiveAutomaton {
    /// `base` with the suffix `History`, `Super` or `Investigator`. With B0 it must have S8.
    pub fn marked(base: NaiveRule, suffix: &str) -> Self {
        let (states, next): (_, fn(&Cell<'_>) -> u8) = match suffix {
            "History" => (7, |cell| cell.history()),
            "Super" => (26, |cell| cell.with_super()),
            _ => (21, |cell| cell.investigator()),
        };
        let places = offsets(match base.text.strip_prefix("MAP").map(str::len) {
            Some(22) => HEXAGONAL,
            Some(6) => VON_NEUMANN,
            None if base.text.ends_with('H') => HEXAGONAL,
            None if base.text.ends_with('V') => VON_NEUMANN,
            _ => MOORE,
        });
        let is_complemented = base.background(0);
        Self::new(format!("{}{suffix}", base.text), states, 1, move |around| {
            next(&Cell {
                state: around.centre(),
                neighbours: (places.iter()).fold(0, |set, &place| set | 1 << around.at(place)),
                lives: &|alive| {
                    let rows = around.alive(|state| (alive >> state & 1 == 1) != is_complemented);
                    base.next_with_more_states(rows) != is_complemented
                },
            })
        })
    }

    pub fn random_marked(rng: &mut Rng) -> Self {
        loop {
            let base = match rng.u8(..4) {
                0 => NaiveRule::life(),
                _ => NaiveRule::random_any(rng),
            };
            if !base.text.starts_with('W') && base.background(0) == base.background(1) {
                return Self::marked(base, ["History", "Super", "Investigator"][rng.usize(..3)]);
            }
        }
    }
}
