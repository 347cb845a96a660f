//! Advancing a tree by any number of generations.

mod base;
mod control;
mod machine;
mod plan;
mod result;
mod run;
mod slice;
mod walls;

use num_bigint::BigUint;

pub use control::{Cancel, Control, Progress};
pub(crate) use machine::Machine;
use run::Run;

use crate::error::Result;
use crate::rule::Rule;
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
    let mut tables = rule.stored_tables();
    if from_odd {
        tables.reverse();
    }
    let mut run = Run::new(machine, tables);
    control.part(0.0..1.0, |control| run.advance(held, generations, control))
}
