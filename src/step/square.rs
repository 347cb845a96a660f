//! The RESULT of one square as it stands, with no padding and no layers.

use std::sync::Arc;

use num_bigint::BigUint;

use super::kind::Plain;
use super::plan::Plan;
use super::stepper::Stepper;
use super::{Machine, Reporter};
use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::store::Root;

/// The middle half of `square`, 2^`log2` generations later. `level` is the kernel's or higher, and
/// high enough for so many.
pub(crate) fn result_of(
    machine: &Arc<Machine>,
    transition: &Transition,
    (square, level): (&Root, u32),
    log2: u32,
    reporter: &mut Reporter<'_>,
) -> Result<Root> {
    let mut plan = Plan::new(Geometry::of(transition), BigUint::from(1_u8) << log2);
    let step = plan.next().expect("a power of two is one step");
    let mut stepper = Stepper::new(machine, None);
    stepper.cancel = reporter.cancel().cloned();
    reporter.part(0.0..1.0, |reporter| {
        let mut pending = stepper.begin(step, level, |store| Ok(square.id(store)))?;
        loop {
            match stepper.slice::<Plain>(transition, &mut pending)? {
                Some(result) => return Ok(result),
                None => reporter.report(pending.done())?,
            }
        }
    })
}
