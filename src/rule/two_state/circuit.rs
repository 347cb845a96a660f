//! A truth table compiled into what the kernel evaluates on whole rows of cells.

use hashbrown::HashMap;

use crate::rule::{Amendment, TruthTable};

/// The cheapest way to evaluate a rule with bitwise operations.
#[derive(Debug)]
pub(crate) enum Circuit {
    /// B3/S23, which has a hand-made circuit.
    Life,
    /// Life, but for these.
    Amended(Vec<Amendment>),
    Counting(Counts),
    /// Anything else: a binary decision diagram whose last gate is the answer.
    Diagram(Vec<Gate>),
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

/// Chooses between two earlier values by one cell of the neighbourhood.
///
/// Values 0 and 1 are dead and alive; value `n + 2` is the output of gate `n`. No diagram over
/// nine cells has more than 141 gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gate {
    /// The cell's bit in a neighbourhood of [`TruthTable`].
    pub cell: u8,
    pub if_dead: u8,
    pub if_alive: u8,
}

impl Circuit {
    /// Compiles two tables that take turns into circuits of one kind. `diagram_cost` is what the
    /// caller would spend on a diagram, as an [`Amendment::cost`].
    pub fn pair(tables: &[TruthTable; 2], diagram_cost: usize) -> [Self; 2] {
        if *tables == [TruthTable::LIFE; 2] {
            [Self::Life, Self::Life]
        } else if let [Some(first), Some(second)] = tables.each_ref().map(TruthTable::as_life_like)
        {
            [first, second].map(|(birth, survival)| Self::Counting(Counts { birth, survival }))
        } else if tables[0] == tables[1]
            && let Some(amendments) = Amendment::all(&tables[0])
            && amendments.iter().map(Amendment::cost).sum::<usize>() <= diagram_cost
        {
            [amendments.clone(), amendments].map(Self::Amended)
        } else {
            tables
                .each_ref()
                .map(|table| Self::Diagram(smallest_diagram(table)))
        }
    }
}

/// Moves one cell at a time to another place in the order, while that saves gates.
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
    let mut known = HashMap::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4));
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
