//! Running a table whose diagram would be too large, by trying 64 clauses at a time.

use super::Room;
use super::clause::{Clause, Clauses};
use crate::error::Result;

#[derive(PartialEq, Eq)]
pub(crate) struct Scan {
    clauses: Clauses,
    /// For each 64 clauses, each place and each state: those that allow the state there.
    allowing: Vec<u64>,
}

impl Scan {
    pub(super) fn new(clauses: Clauses, mut room: Room) -> Result<Self> {
        let (states, places) = (usize::from(clauses.states), clauses.places);
        let words = clauses.list.len().div_ceil(64) * places * states;
        room.take(8 * words)?;
        let mut allowing = vec![0; words];
        for (number, clause) in clauses.list.iter().enumerate() {
            let rows = allowing[number / 64 * places * states..].chunks_mut(states);
            for (place, row) in rows.take(places).enumerate() {
                let sets = match clause.is_permuted && place > 0 {
                    true => &clause.sets[1..places],
                    false => &clause.sets[place..=place],
                };
                for state in clauses.union(sets).iter() {
                    row[usize::from(state)] |= 1 << (number % 64);
                }
            }
        }
        Ok(Self { clauses, allowing })
    }

    pub fn next(&self, cells: &[u8]) -> u8 {
        let states = usize::from(self.clauses.states);
        let groups = self.allowing.chunks(cells.len() * states);
        for (allowing, clauses) in groups.zip(self.clauses.list.chunks(64)) {
            let rows = allowing.chunks(states).zip(cells);
            let mut possible = rows.fold(!0, |all, (row, &cell)| all & row[usize::from(cell)]);
            while possible != 0 {
                let clause = &clauses[possible.trailing_zeros() as usize];
                if !clause.is_permuted || self.can_pair(clause, &cells[1..]) {
                    return clause.next;
                }
                possible &= possible - 1;
            }
        }
        cells[0]
    }

    /// Whether each of the `neighbours` can have a set of the clause to itself.
    fn can_pair(&self, clause: &Clause, neighbours: &[u8]) -> bool {
        // For each choice of n sets, whether the first n neighbours can take those.
        let (mut can_take, all) = ([false; 256], (1_usize << neighbours.len()) - 1);
        can_take[0] = true;
        for taken in 0..all {
            if can_take[taken] {
                let cell = neighbours[taken.count_ones() as usize];
                for set in (0..neighbours.len()).filter(|set| taken >> set & 1 == 0) {
                    can_take[taken | 1 << set] |= self.clauses.has(clause.sets[1 + set], cell);
                }
            }
        }
        can_take[all]
    }
}
