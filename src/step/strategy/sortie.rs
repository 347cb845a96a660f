//! Short runs of plain HashLife beside the real one, with the same memo.

use crate::error::Result;
use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::step::stepper::Stepper;
use crate::step::walk::{Surround, Walk};
use crate::tree::Held;

/// The misses that may go on finding how far a step has come.
const CATCHING_UP: usize = 4000;

const SHORTEST: u64 = 256;
const LONGEST: u64 = 1 << 62;

/// The cells so many `generations` on, unless that uses up the `budget` of misses.
pub(super) fn sortie(
    stepper: &mut Stepper,
    (start, transition): (&Held, &Transition),
    generations: u64,
    budget: &mut usize,
) -> Result<Option<Held>> {
    let (transition, geometry) = (transition.clone(), Geometry::of(transition));
    let mut walk = Walk::new(
        start.clone(),
        Surround::Nothing,
        transition,
        geometry,
        generations.into(),
    );
    while *budget > 0 && !stepper.is_cancelled() {
        (stepper.review_after, stepper.pause_after) = (usize::MAX, *budget);
        let outcome = walk.slice(stepper);
        *budget = budget.saturating_sub(std::mem::take(&mut stepper.work).misses.all);
        if let Some(later) = outcome? {
            return Ok(Some(later));
        }
    }
    Ok(None)
}

/// How far a step has come: the furthest power of two, of fewer generations than are `left`, that
/// the memo has nearly all the work for. It gives the cells there, and the generations.
pub(in crate::step) fn catch_up(
    stepper: &mut Stepper,
    start: (&Held, &Transition),
    left: f64,
) -> Result<(Held, u64)> {
    let mut budget = CATCHING_UP;
    let (mut latest, mut next) = ((start.0.clone(), 0), SHORTEST);
    while next <= LONGEST
        && (next as f64) < left
        && let Some(later) = sortie(stepper, start, next, &mut budget)?
    {
        (latest, next) = ((later, next), 2 * next);
    }
    Ok(latest)
}
