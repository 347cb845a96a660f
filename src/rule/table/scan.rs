//! Running a table whose diagram would be too large or take too long, by trying 64 clauses at a time.
//! A pattern has few of the possible neighbourhoods, so the answers are remembered.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Room;
use super::clause::{Clause, Clauses};
use crate::error::Result;

/// One for each two bytes.
const ANSWERS: usize = 1 << 16;

pub(crate) struct Scan {
    clauses: Clauses,
    /// For each 64 clauses, each place and each state: those that allow the state there.
    allowing: Vec<u64>,
    /// Seven inverted cells and the next state, or 0. The place is their hash plus the two other
    /// cells, so it tells what those are. It is empty if there is no room.
    answers: Box<[AtomicU64]>,
}

impl PartialEq for Scan {
    fn eq(&self, other: &Self) -> bool {
        self.clauses == other.clauses
    }
}

impl Eq for Scan {}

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
        let count = room.take(8 * ANSWERS).map_or(0, |()| ANSWERS);
        Ok(Self {
            clauses,
            allowing,
            answers: bytemuck::zeroed_slice_box(count),
        })
    }

    #[inline(always)]
    pub fn next(&self, cells: &[u8]) -> u8 {
        let [first, rest @ ..]: [u8; 9] = std::array::from_fn(|at| *cells.get(at).unwrap_or(&0));
        let seven = !u64::from_le_bytes(rest) & !0xff;
        let hash = (seven.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16;
        let place = hash.wrapping_add(u16::from_le_bytes([first, rest[0]]));
        let Some(answer) = self.answers.get(usize::from(place)) else {
            return self.search(cells);
        };
        let known = answer.load(Relaxed);
        if known != 0 && known & !0xff == seven {
            return known as u8;
        }
        let next = self.search(cells);
        answer.store(seven | u64::from(next), Relaxed);
        next
    }

    fn search(&self, cells: &[u8]) -> u8 {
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
