//! Splits a periodic pattern into the most objects that would each run the same alone.
//!
//! Cells that touch, or that make a cell together, are of one *island*, through all the phases.
//! Islands can then act on each other in one way only: by keeping dead a cell that some of them
//! alone would bring to life. So the blocks of a bi-block are two objects, and the quarters of a
//! pulsar are one.

use super::cycle::Cycle;
use super::disjoint_sets::DisjointSets;
use super::shape::Dot;
use super::sites::{Site, Sum};
use super::stepper::CellStepper;
use crate::analysis::budget::WorkAccount;
use crate::error::Result;

/// The search for the finest split settles for the best so far after looking at this many borders.
const MAX_LOOKS: usize = 1 << 22;

/// A cell between more islands than this is a border, without a look at each set of them.
const MAX_TRIED: usize = 8;

/// A cell that stays dead between two or more islands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Border {
    /// Each island, with what it adds to the cell's sum.
    islands: Vec<(usize, Sum)>,
    parity: u64,
}

/// The first phase of each object.
pub(crate) fn separate(
    cycle: &Cycle,
    stepper: &CellStepper,
    account: &mut WorkAccount,
) -> Result<Vec<Vec<Dot>>> {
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
        stepper.stencil.visit_sites(cells, account, |site| {
            let lives_next = stepper.next_state(site.sum, time) != 0;
            if lives_next || site.sum.own != 0 {
                let members = shares(site, stepper).map(|(index, _)| first + index);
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
        let island = Vec::from_iter((first..first + phase.len()).map(|cell| cells.find(cell)));
        stepper.stencil.visit_sites(phase, account, |site| {
            if (site.near.iter()).all(|&(_, index)| island[index] == island[site.near[0].1]) {
                return;
            }
            let islands = gather(shares(site, stepper).map(|(index, sum)| (island[index], sum)));
            let gives_birth = |subset: usize| {
                let chosen = (0..islands.len()).filter(|index| subset >> index & 1 == 1);
                let sum = chosen.fold(Sum::default(), |sum, index| sum + islands[index].1);
                stepper.next_state(sum, time) != 0
            };
            if islands.len() > MAX_TRIED || (1..(1 << islands.len()) - 1).any(gives_birth) {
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

/// The cells that make a difference to a site: each one's place in the list, and what it adds.
fn shares(site: &Site<'_>, stepper: &CellStepper) -> impl Iterator<Item = (usize, Sum)> {
    let shares = (site.near.iter()).map(|&(dot, index)| (index, stepper.stencil.share(site, dot)));
    shares.filter(|&(_, sum)| sum != Sum::default())
}

/// Adds up the sums that belong to the same part.
fn gather(sums: impl Iterator<Item = (usize, Sum)>) -> Vec<(usize, Sum)> {
    let mut parts: Vec<(usize, Sum)> = Vec::new();
    for (part, sum) in sums {
        match parts.iter_mut().find(|known| known.0 == part) {
            Some(known) => known.1 = known.1 + sum,
            None => parts.push((part, sum)),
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
        let mut parts = gather(islands.map(|&(island, sum)| (split.find(island), sum)));
        let gives_birth = |part: &(usize, Sum)| stepper.next_state(part.1, self.parity) != 0;
        let (needy, _) = parts.remove(parts.iter().position(gives_birth)?);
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
