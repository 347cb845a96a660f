//! Compiling clauses to a decision diagram.
//!
//! Once some cells have been seen, what is left of a clause is the sets that the others must be in:
//! its *tail*. A node of the diagram is the list of tails that can still decide, each with its next
//! state. Equal lists are one node. A `permute` clause is never written out in its 40,320 orders:
//! its tail is a bag of sets, from which a cell may take any one.

use super::Room;
use super::clause::{ANY, Clause, Clauses, SetId};
use super::diagram::{Diagram, Nodes};
use crate::rule::Map;

/// After trying so many tails against a state, which takes about 25 ms, a scan will do. It learns
/// the neighbourhoods that a pattern has while that already runs.
const MAX_WORK: usize = 2_500_000;

/// What making a tail or a node adds to that.
const ENTRY_WORK: usize = 30;

/// What a tail takes, with its entry in the index.
const TAIL_BYTES: usize = 160;

/// The diagram, unless it takes too much time or memory.
pub(super) fn diagram(clauses: &Clauses, room: Room) -> Option<Diagram> {
    let mut compiler = Compiler {
        clauses,
        tails: Vec::new(),
        tail_ids: Map::default(),
        known: Map::default(),
        nodes: Nodes::default(),
        round: 0,
        work: 0,
        room,
    };
    let unchanged = (0..clauses.states).map(|state| Clause {
        sets: std::array::from_fn(|at| if at == 0 { state } else { ANY }),
        is_permuted: false,
        next: state as u8,
    });
    let candidate = |mut clause: Clause| {
        let sets = &mut clause.sets[..clauses.places];
        if clause.is_permuted {
            sets[1..].sort_unstable();
        }
        let ordered = if clause.is_permuted { 1 } else { sets.len() };
        Some((compiler.tail(sets, ordered)?, clause.next))
    };
    let all = clauses.list.iter().copied().chain(unchanged);
    let candidates = all.map(candidate).collect::<Option<Vec<_>>>()?;
    let root = compiler.node(&candidates)?;
    Some(compiler.nodes.finish(root))
}

type TailId = u32;

/// A tail, and the next state if it matches.
type Candidate = (TailId, u8);

struct Tail {
    /// The sets that the next cell may be in, each with what is then left. The last tail has none.
    choices: Vec<(SetId, TailId)>,
    /// Whether any cells match it.
    is_certain: bool,
    /// The last round in which it was listed.
    round: usize,
}

struct Compiler<'a> {
    clauses: &'a Clauses,
    tails: Vec<Tail>,
    /// By the sets, their number, and how many of the first must come in order.
    tail_ids: Map<([SetId; 9], u8, u8), TailId>,
    known: Map<Box<[Candidate]>, u32>,
    nodes: Nodes,
    round: usize,
    work: usize,
    room: Room,
}

impl Compiler<'_> {
    /// Books an entry of so many bytes, unless time or memory has run out.
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.work += ENTRY_WORK;
        self.room.take(bytes).ok()?;
        (self.work <= MAX_WORK && self.nodes.bytes() <= self.room.0).then_some(())
    }

    /// The tail whose first `ordered` sets come in order. The others are sorted, and are a bag.
    fn tail(&mut self, sets: &[SetId], mut ordered: usize) -> Option<TailId> {
        if sets
            .iter()
            .skip(ordered)
            .all(|set| Some(set) == sets.last())
        {
            ordered = sets.len();
        }
        let mut key = ([ANY; 9], sets.len() as u8, ordered as u8);
        key.0[..sets.len()].copy_from_slice(sets);
        if let Some(&id) = self.tail_ids.get(&key) {
            return Some(id);
        }
        self.spend(TAIL_BYTES)?;
        let mut choices = Vec::new();
        for at in 0..if ordered > 0 { 1 } else { sets.len() } {
            if at == 0 || sets[at] != sets[at - 1] {
                let rest = [&sets[..at], &sets[at + 1..]].concat();
                choices.push((sets[at], self.tail(&rest, ordered.saturating_sub(1))?));
            }
        }
        let id = self.tails.len() as TailId;
        self.tail_ids.insert(key, id);
        self.tails.push(Tail {
            choices,
            is_certain: sets.iter().all(|&set| set == ANY),
            round: 0,
        });
        Some(id)
    }

    /// The entry that leads to these candidates, of which the last is certain.
    fn node(&mut self, candidates: &[Candidate]) -> Option<u32> {
        let (first, next) = candidates[0];
        if self.tails[first as usize].choices.is_empty() {
            return Some(next.into());
        }
        if let Some(&node) = self.known.get(candidates) {
            return Some(node);
        }
        let (mut entries, mut left, mut previous) = (Vec::new(), Vec::new(), Vec::new());
        for state in 0..self.clauses.states {
            self.narrow(candidates, state as u8, &mut left);
            entries.push(match entries.last() {
                Some(&entry) if left == previous => entry,
                _ => self.node(&left)?,
            });
            std::mem::swap(&mut left, &mut previous);
        }
        self.spend(size_of_val(candidates) + 96)?;
        let node = self.nodes.add(&entries);
        self.known.insert(candidates.into(), node);
        Some(node)
    }

    /// Lists what is `left` of the candidates once the next cell is seen to have `state`, in one
    /// form for as many equivalent lists as is cheap.
    fn narrow(&mut self, candidates: &[Candidate], state: u8, left: &mut Vec<Candidate>) {
        left.clear();
        self.round += 1;
        self.work += 4;
        for &(tail, next) in candidates {
            for choice in 0..self.tails[tail as usize].choices.len() {
                self.work += 1;
                let (set, rest) = self.tails[tail as usize].choices[choice];
                if !self.clauses.has(set, state) {
                    continue;
                }
                let tail = &mut self.tails[rest as usize];
                if tail.is_certain {
                    // Whether those just before it match makes no difference.
                    while left.pop_if(|last| last.1 == next).is_some() {}
                    for alike in left.chunk_by_mut(|a, b| a.1 == b.1) {
                        alike.sort_unstable();
                    }
                    self.work += 2 * left.len();
                    return left.push((rest, next));
                }
                if std::mem::replace(&mut tail.round, self.round) != self.round {
                    left.push((rest, next));
                }
            }
        }
    }
}
