//! Advancing on a bounded grid.
//!
//! The grid goes ahead in leaps, each an ordinary step of the unbounded plane: inside a wall for a
//! bounded [plane], and among copies of itself for a [tiling]. Between leaps a [cycle] may show,
//! and then all its whole turns are skipped.

mod cycle;
mod drift;
mod plane;
mod surface;
mod tiling;
mod torus;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::{Control, Machine, Run, tables_from};
use crate::error::{ErrorKind, Result};
use crate::integer::ratio;
use crate::rule::{Grid, Rule};
use crate::tree::Held;
use cycle::Watch;
use surface::Surface;

/// The cells `generations` later on `grid`, which is that of `rule` and holds them all.
pub(super) fn advance(
    machine: &Machine,
    held: &Held,
    (rule, grid): (&Rule, &Grid),
    from_odd: bool,
    generations: &BigUint,
    control: &mut Control<'_>,
) -> Result<Held> {
    let tables = tables_from(rule, from_odd);
    let mut run = Run::new(machine, tables);
    let mut surface = Surface::new(grid, rule, generations);
    let mut watch = Watch::new(grid, held, tables[0] != tables[1]);
    let (mut held, mut left) = (held.clone(), generations.clone());
    while !left.is_zero() {
        let leap = {
            let store = machine.read();
            let tree = held.tree(&store);
            if tree.is_empty() {
                break;
            }
            surface.plan(
                &store,
                tree,
                watch.next_leap(surface.stride()).min(left.clone()),
            )
        };
        let rest = &left - &leap.generations;
        let part = 1.0 - ratio(&left, generations)..1.0 - ratio(&rest, generations);
        held = match control.part(part, |control| {
            surface.take(&leap, &mut run, &held, control)
        }) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory && surface.shorten(&leap) => {
                let is_odd = from_odd ^ (generations - &left).is_odd();
                run = Run::new(machine, tables_from(rule, is_odd));
                continue;
            }
            later => later?,
        };
        left = rest;
        if left < leap.generations {
            // Too little is left for a cycle to help, or to be found after this.
            watch.restart(&held);
        } else if let Some(repeat) =
            watch.observe(machine, surface.smooth(), &held, &leap.generations)?
        {
            let turns;
            (turns, left) = left.div_rem(&repeat.period);
            if let (Some(tiling), Some(offset)) = (surface.smooth(), repeat.offset) {
                let offset = offset.map(|once| once * BigInt::from(turns.clone()));
                held = machine.make(|store| tiling.translate(store, held.tree(store), &offset))?;
                watch.restart(&held);
            }
        }
    }
    Ok(held)
}
