//! Room for a recursion over a deep tree.

use crate::error::{Error, Result};
use crate::store::Allowance;
use crate::sys::on_large_stack;

/// A recursion over this many levels fits on any thread's stack, and is not charged for.
pub(crate) const SHALLOW: u32 = 128;

/// About what a level of a recursion really fills, in an optimised build.
const LEVEL_BYTES: usize = 768;

/// The stack to set aside for `depth` levels, which is enough even when not optimised. Only the
/// part that is filled takes memory.
pub(crate) fn stack_bytes(depth: u32) -> usize {
    (1 << 20) + depth as usize * (4 << 10)
}

/// Charges for a recursion over `depth` levels.
pub(crate) fn charge_stack(allowance: &mut Allowance, depth: u32) -> Result<()> {
    match depth.saturating_sub(SHALLOW) {
        0 => Ok(()),
        levels => allowance.take(levels as usize * LEVEL_BYTES),
    }
}

/// As [`on_stack`], within the memory limit.
pub(crate) fn with_stack<T: Send>(
    mut allowance: Allowance,
    depth: u32,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    charge_stack(&mut allowance, depth)?;
    on_stack(depth, work)
}

/// Runs `work`, which recurses over `depth` levels, on a stack of its own if that is deep.
pub(crate) fn on_stack<T: Send>(depth: u32, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    if depth <= SHALLOW {
        return work();
    }
    on_large_stack(stack_bytes(depth), work).map_err(|cause| {
        Error::out_of_memory(format_args!(
            "the generation or the pattern is too large: {cause}"
        ))
    })?
}
