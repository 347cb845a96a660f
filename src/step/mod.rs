//! Advancing a tree by any number of generations.

mod base;
mod control;
mod grid;
mod list;
mod machine;
mod plan;
mod result;
mod run;
mod slice;
mod squeeze;
mod walls;
mod worker;

use num_bigint::BigUint;

pub use control::{Cancel, Control, Progress};
pub(crate) use machine::Machine;
use run::Run;

use crate::error::Result;
use crate::rule::{Rule, TruthTable};
use crate::tree::Held;

/// The cells `generations` later under `rule`, starting from an odd generation or an even one.
pub(crate) fn advance(
    machine: &Machine,
    held: &Held,
    rule: &Rule,
    from_odd: bool,
    generations: &BigUint,
    control: &mut Control<'_>,
) -> Result<Held> {
    control.part(0.0..1.0, |control| match rule.grid() {
        Some(grid) => grid::advance(machine, held, (rule, grid), from_odd, generations, control),
        None => Run::new(machine, tables_from(rule, from_odd)).advance(held, generations, control),
    })
}

/// The rule of an odd generation or an even one, and that of the generation after.
fn tables_from(rule: &Rule, odd: bool) -> [TruthTable; 2] {
    let mut tables = rule.stored_tables();
    if odd {
        tables.reverse();
    }
    tables
}
