//! Larger than Life and HROT, on a canvas of any width that is a multiple of a chunk.

mod boxed;
mod shaped;
mod sums;
mod wide;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use num_traits::AsPrimitive;

use super::canvas::{ByteSet, CHUNK, Cone, Painter};
use crate::rule::Range;
use boxed::Boxed;
use shaped::Shaped;
use sums::{Sum, Verdict, sum_count};
use wide::Wide;

/// One generation of a rule. It may spoil the first and the last row of a cone that has no margin.
#[derive(Clone)]
pub(crate) struct RangeKernel(Arc<Generation>);

type Generation = dyn Fn(&mut Totals, &Cone, &[u8], &mut [u8]) + Send + Sync;

/// Space for a kernel's sums. It takes up to 4.5 bytes for each cell of the canvas.
#[derive(Default)]
pub(crate) struct Totals(Vec<Line>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; CHUNK]);

impl Totals {
    /// At least so many, with any values.
    #[inline(always)]
    fn take<T: Pod>(&mut self, count: usize) -> &mut [T] {
        let lines = (count * size_of::<T>()).div_ceil(CHUNK);
        if self.0.len() < lines {
            self.0 = Vec::new();
            self.0.resize(lines + lines / 8, Line::zeroed());
        }
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// A way to add up neighbourhoods.
trait Adder<T: Sum>: Send + Sync + 'static {
    /// As [`Painter::generation`].
    fn generation(
        &self,
        totals: &mut Totals,
        verdict: &Verdict<T>,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    );
}

impl RangeKernel {
    /// The other arguments are those of a [`Transition`](crate::rule::Transition).
    pub(super) fn new<I: ByteSet>(rule: &Arc<Range>, flipped_parity: usize, is_odd: bool) -> Self {
        let is_boxed = rule.is_box && rule.reach <= boxed::MAX_REACH;
        let (turns, reach) = ((&**rule, is_odd), rule.reach as usize);
        let shaped = (rule, flipped_parity);
        match sum_count(rule) {
            ..=0x100 if is_boxed => Self::by::<I, u8>(Boxed::<64> { reach }, turns),
            _ if is_boxed => Self::by::<I, u16>(Boxed::<32> { reach }, turns),
            ..=0x1_0000 if rule.is_box => Self::by::<I, u16>(Wide { reach }, turns),
            _ if rule.is_box => Self::by::<I, u32>(Wide { reach }, turns),
            ..=0x100 => Self::by::<I, u8>(Shaped::new(shaped), turns),
            0x101..=0x1_0000 => Self::by::<I, u16>(Shaped::new(shaped), turns),
            _ => Self::by::<I, u32>(Shaped::new(shaped), turns),
        }
    }

    fn by<I: ByteSet, T: Sum>(adder: impl Adder<T>, (rule, is_odd): (&Range, bool)) -> Self
    where
        i64: AsPrimitive<T>,
    {
        let verdicts = Verdict::by_turns(rule, is_odd);
        Self(Arc::new(move |totals, cone, old, new| {
            I::enter(
                &verdicts[cone.generation % 2],
                #[inline(always)]
                |verdict| adder.generation(totals, verdict, cone, old, new),
            );
        }))
    }

    /// Both canvases have [room](super::canvas::room_around) around their rows.
    pub fn advance(&self, totals: &mut Totals, cone: &Cone, old: &[u8], new: &mut [u8]) {
        if !cone.rows.is_empty() {
            (self.0)(totals, cone, old, new);
        }
    }
}

impl Painter for RangeKernel {
    type Scratch = Totals;

    fn scratch(&self) -> Totals {
        Totals::default()
    }

    #[inline(always)]
    fn generation<I: ByteSet>(&self, totals: &mut Totals, cone: &Cone, old: &[u8], new: &mut [u8]) {
        self.advance(totals, cone, old, new);
    }
}
