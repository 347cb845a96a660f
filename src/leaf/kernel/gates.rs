//! Any rule at all as a binary decision diagram, for the portable form, which cannot shuffle bytes.

use super::forms::{AnyRule, Compiled, InstructionSet, Task};
use super::lanes::{Lanes, Portable};
use super::logic::{Logic, Vectorise};
use super::rows::Squares;
use super::strips::Strips;
use crate::rule::{Map, TruthTable};

pub(super) const ANY_RULE: AnyRule = AnyRule {
    lanes: Portable::COUNT,
    cost: [225.0; 2],
    squares: compile::<Squares>,
    strips: compile::<Strips>,
};

fn compile<T: Task>(tables: &[TruthTable; 2]) -> Compiled<T> {
    let [first, second] = tables.each_ref().map(smallest_diagram);
    Box::new(move |work| Portable::run::<T, _>(work, &*first, &*second))
}

/// Chooses between two earlier values by one cell of the neighbourhood.
///
/// Values 0 and 1 are dead and alive; value `n + 2` is the output of gate `n`. No diagram over
/// nine cells has more than 141 gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Gate {
    /// The cell's bit in a neighbourhood of [`TruthTable`].
    cell: u8,
    if_dead: u8,
    if_alive: u8,
}

/// Moves one cell at a time to another place in the order, while that saves gates. The last gate is
/// the answer.
fn smallest_diagram(table: &TruthTable) -> Vec<Gate> {
    let mut order: Vec<u8> = (0..9).collect();
    let mut best = diagram(table, &order);
    for cell in 0..9 {
        for place in 0..9 {
            let mut trial = order.clone();
            trial.retain(|&other| other != cell);
            trial.insert(place, cell);
            let gates = diagram(table, &trial);
            if gates.len() < best.len() {
                (order, best) = (trial, gates);
            }
        }
    }
    best
}

/// The reduced diagram whose first gates look at `order[0]`.
fn diagram(table: &TruthTable, order: &[u8]) -> Vec<Gate> {
    let neighbourhood = |index: usize| {
        let bits = order.iter().enumerate();
        bits.map(|(bit, cell)| (index >> bit & 1) << cell).sum()
    };
    let mut values: Vec<u8> = (0..512)
        .map(|index| table.get(neighbourhood(index)).into())
        .collect();
    let mut gates = Vec::new();
    let mut known = Map::default();
    for &cell in order {
        let choose = |pair: &[u8]| {
            let gate = Gate {
                cell,
                if_dead: pair[0],
                if_alive: pair[1],
            };
            if gate.if_dead == gate.if_alive {
                return gate.if_dead;
            }
            *known.entry(gate).or_insert_with(|| {
                gates.push(gate);
                gates.len() as u8 + 1
            })
        };
        values = values.chunks(2).map(choose).collect();
    }
    if gates.is_empty() {
        // A constant rule still needs a last gate.
        gates.push(Gate {
            cell: 0,
            if_dead: values[0],
            if_alive: values[0],
        });
    }
    gates
}

/// The rows that a [`Diagram`] evaluates at once, to share the cost of reading a gate.
const BLOCK: usize = 8;

/// Any rule at all, as a list of gates.
struct Diagram<'a, V> {
    gates: &'a [Gate],
    values: Vec<[V; BLOCK]>,
}

impl Vectorise for &[Gate] {
    #[inline(always)]
    fn vectorise<V: Lanes>(self) -> impl Logic<V> {
        let mut values = vec![[V::splat(0); BLOCK]; 2 + self.len()];
        values[1] = [V::splat(!0); BLOCK];
        Diagram {
            gates: self,
            values,
        }
    }
}

impl<V: Lanes> Logic<V> for Diagram<'_, V> {
    #[inline(always)]
    fn generation(&mut self, rows: &mut [V]) {
        let mut above = rows[0];
        for top in (0..rows.len() - 2).step_by(BLOCK) {
            let height = BLOCK.min(rows.len() - 2 - top);
            let mut columns = [[above; BLOCK + 2]; 3];
            for y in 0..BLOCK + 2 {
                let row = if y == 0 {
                    above
                } else {
                    rows[top + y.min(height + 1)]
                };
                (columns[0][y], columns[1][y], columns[2][y]) = (row.east(), row, row.west());
            }
            above = rows[top + height];
            for (index, gate) in self.gates.iter().enumerate() {
                let cells = &columns[usize::from(gate.cell % 3)][2 - usize::from(gate.cell / 3)..];
                let (earlier, later) = self.values.split_at_mut(index + 2);
                let (if_dead, if_alive) = (
                    &earlier[usize::from(gate.if_dead)],
                    &earlier[usize::from(gate.if_alive)],
                );
                for (y, cell) in cells[..BLOCK].iter().enumerate() {
                    later[0][y] = cell.select(if_dead[y], if_alive[y]);
                }
            }
            rows[top + 1..][..height].copy_from_slice(&self.values[self.gates.len() + 1][..height]);
        }
    }
}
