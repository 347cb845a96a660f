//! Splits a periodic pattern into the most objects that would each run the same alone.
//!
//! Cells that touch, or that make a cell together, are of one *island*, through all the phases.
//! Islands can then act on each other in one way only: by keeping dead a cell that some of them
//! alone would bring to life. So the blocks of a bi-block are two objects, and the quarters of a
//! pulsar are one.

use super::cycle::Cycle;
use super::disjoint_sets::DisjointSets;
use super::shape::{Cell, CellStepper, visit_sites};
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::rule::TruthTable;

/// The search for the finest split settles for the best so far after looking at this many borders.
const MAX_LOOKS: usize = 1 << 22;

/// A cell that stays dead between two or more islands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Border {
    /// Each island, with its bits of the cell's block.
    islands: Vec<(usize, usize)>,
    parity: u64,
}

/// The first phase of each object.
pub(crate) fn separate(
    cycle: &Cycle,
    stepper: &CellStepper,
    account: &mut WorkAccount,
) -> Result<Vec<Vec<Cell>>> {
    let mut cells = find_islands(cycle, stepper, account)?;
    if cells.parts() > 1 {
        let borders = find_borders(cycle, &mut cells, stepper, account)?;
        // Every island has a cell in the first phase, and is known by it.
        let count = cycle.phases[0].len();
        let mut objects = finest(DisjointSets::new(count), &borders, stepper, account)?;
        for island in 0..count {
            cells.join(island, objects.find(island));
        }
    }
    Ok(cells.group(&cycle.phases[0]))
}

/// Partitions the cells of all the phases, numbered in order.
fn find_islands(
    cycle: &Cycle,
    stepper: &CellStepper,
    account: &mut WorkAccount,
) -> Result<DisjointSets> {
    let total = cycle.weight();
    let (mut islands, mut first) = (DisjointSets::new(total), 0);
    for (time, cells) in (0..).zip(&cycle.phases) {
        let mut child = (first + cells.len()) % total;
        visit_sites(cells, account, |site| {
            let lives_next = stepper.table(time).get(site.block);
            if lives_next || site.block & TruthTable::CENTRE != 0 {
                let members = site.live(stepper.neighbourhood).map(|live| first + live.1);
                members
                    .chain(lives_next.then_some(child))
                    .reduce(|a, b| islands.join(a, b));
                child += usize::from(lives_next);
            }
        })?;
        first += cells.len();
    }
    Ok(islands)
}

/// The borders at which some of the islands alone would cause a birth.
fn find_borders(
    cycle: &Cycle,
    cells: &mut DisjointSets,
    stepper: &CellStepper,
    account: &mut WorkAccount,
) -> Result<Vec<Border>> {
    let (mut borders, mut first) = (Vec::new(), 0);
    for (time, phase) in (0..).zip(&cycle.phases) {
        visit_sites(phase, account, |site| {
            let live = site.live(stepper.neighbourhood);
            let islands = gather(live.map(|(bit, index)| (cells.find(first + index), bit)));
            let gives_birth = |subset: usize| {
                let chosen = (0..islands.len()).filter(|index| subset >> index & 1 == 1);
                let block = chosen.map(|index| islands[index].1).sum();
                stepper.table(time).get(block)
            };
            if (1..(1 << islands.len()) - 1).any(gives_birth) {
                let parity = time % 2;
                borders.push(Border { islands, parity });
            }
        })?;
        first += phase.len();
    }
    borders.sort_unstable();
    borders.dedup();
    Ok(borders)
}

/// Joins the bits that belong to the same part.
fn gather(bits: impl Iterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
    let mut parts: Vec<(usize, usize)> = Vec::new();
    for (part, bits) in bits {
        match parts.iter_mut().find(|known| known.0 == part) {
            Some(known) => known.1 |= bits,
            None => parts.push((part, bits)),
        }
    }
    parts
}

impl Border {
    /// A part that alone would cause a birth here, and the others, one of which it has to join.
    fn fault(
        &self,
        split: &mut DisjointSets,
        stepper: &CellStepper,
    ) -> Option<(usize, Vec<usize>)> {
        let islands = self.islands.iter();
        let mut parts = gather(islands.map(|&(island, bits)| (split.find(island), bits)));
        let table = stepper.table(self.parity);
        let (needy, _) = parts.remove(parts.iter().position(|part| table.get(part.1))?);
        Some((needy, parts.into_iter().map(|part| part.0).collect()))
    }
}

/// Joins as few islands as leave no border at fault, by branch and bound.
fn finest(
    islands: DisjointSets,
    borders: &[Border],
    stepper: &CellStepper,
    account: &mut WorkAccount,
) -> Result<DisjointSets> {
    // Joining all that share a border always works.
    let mut best = islands.clone();
    for border in borders {
        let members = border.islands.iter().map(|island| island.0);
        members.reduce(|a, b| best.join(a, b));
    }
    let (size, mut looks) = (islands.parts(), 0);
    let mut untried = vec![islands];
    while let Some(mut split) = untried.pop() {
        // Only once the forced joins are all made is there a choice worth trying both ways.
        let mut may_choose = false;
        while split.parts() > best.parts() {
            let (before, mut is_sound) = (split.parts(), true);
            for border in borders {
                account.tick(1)?;
                let Some((needy, others)) = border.fault(&mut split, stepper) else {
                    continue;
                };
                is_sound = false;
                if others.len() > 1 && looks < MAX_LOOKS {
                    if !std::mem::take(&mut may_choose) {
                        continue;
                    }
                    for &other in &others[1..] {
                        let mut alternative = split.clone();
                        alternative.join(needy, other);
                        untried.push(alternative);
                        looks += size;
                    }
                }
                split.join(needy, others[0]);
            }
            looks += borders.len();
            may_choose = split.parts() == before;
            if is_sound {
                best = split.clone();
            }
        }
        if looks >= MAX_LOOKS {
            break;
        }
    }
    Ok(best)
}
