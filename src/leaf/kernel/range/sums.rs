//! What a cell of Larger than Life or HROT becomes, given the sum over its neighbourhood.
//!
//! Sums wrap round in the narrowest type that tells them apart.

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use crate::leaf::kernel::canvas::{CHUNK, Chunk};
use crate::rule::{Range, Sums, decay};

pub(super) trait Sum:
    PrimInt + Pod + From<u8> + WrappingAdd + WrappingSub + WrappingMul + Send + Sync + 'static
{
}

impl Sum for u8 {}
impl Sum for u16 {}
impl Sum for u32 {}

/// The cell's own state is known, so its weight can be any that saves taps.
pub(super) fn weight(rule: &Range, x: i64, y: i64) -> i64 {
    rule.weight(x, if (x, y) == (0, 0) { 1 } else { y })
}

#[inline(always)]
pub(super) fn add<T: Sum>(sums: &mut Chunk<T>, terms: &Chunk<T>) {
    for at in 0..CHUNK {
        sums[at] = sums[at].wrapping_add(&terms[at]);
    }
}

fn extreme_sums(rule: &Range) -> [i64; 2] {
    let highest = (0..=u8::MAX).fold(0, |highest, state| rule.value(state).max(highest));
    let ([negative, positive], own) = (rule.weights_around, weight(rule, 0, 0));
    [negative + own.min(0), positive + own.max(0)].map(|weights| highest * weights)
}

/// How many sums must be told apart, which is fewer than 2^32.
pub(super) fn sum_count(rule: &Range) -> i64 {
    let [least, most] = extreme_sums(rule);
    most - least + 1
}

pub(super) struct Verdict<T> {
    /// The runs of sums at which a state, 0 or 1, becomes 1. Most rules have two.
    first: [Run<T>; 2],
    more: Vec<Run<T>>,
    /// 0 stands for 256.
    states: u8,
}

/// The state, the least sum, and how much more the greatest is.
type Run<T> = (u8, [T; 2]);

/// All ones or all zeros.
#[inline(always)]
fn is_in<T: Sum>(cell: u8, sum: T, &(state, [least, more]): &Run<T>) -> u8 {
    u8::from((cell == state) & (sum.wrapping_sub(&least) <= more)).wrapping_neg()
}

impl<T: Sum> Verdict<T> {
    /// For a generation that `is_odd` or not, and for the one after it. The type must have as many
    /// values as the rule has sums.
    pub fn by_turns(rule: &Range, is_odd: bool) -> [Self; 2]
    where
        i64: AsPrimitive<T>,
    {
        [is_odd, !is_odd].map(|is_odd| Self::new(rule, &rule.stored_sums(is_odd)))
    }

    fn new(rule: &Range, [birth, survival]: &[Sums; 2]) -> Self
    where
        i64: AsPrimitive<T>,
    {
        let [least, most] = extreme_sums(rule);
        let runs = |state: u8, sums: &Sums| {
            let shift = (weight(rule, 0, 0) - rule.weight(0, 0)) * rule.value(state);
            let ends = sums.iter().map(|run| {
                let [first, last] = [run.start(), run.end()].map(|end| end.saturating_add(shift));
                [first.max(least), last.min(most)]
            });
            let ends = ends.filter(|[first, last]| first <= last);
            Vec::from_iter(ends.map(|[first, last]| (state, [first.as_(), (last - first).as_()])))
        };
        let mut more = [runs(0, birth), runs(1, survival)].concat();
        let first = more.pop().map(|last| [last, more.pop().unwrap_or(last)]);
        Self {
            // A rule under which nothing lives still asks about state 2, which never can.
            first: first.unwrap_or([(2, [T::zero(); 2]); 2]),
            more,
            states: rule.states as u8,
        }
    }

    /// Writes to `new` what the first cells of `old` become.
    #[inline(always)]
    pub fn apply<const LANES: usize>(&self, sums: &[T; LANES], old: &[u8], new: &mut [u8]) {
        let old: [u8; LANES] = old[..LANES].as_chunks().0[0];
        let (mut lives, mut next) = ([0; LANES], [0; LANES]);
        for (at, lives) in lives.iter_mut().enumerate() {
            *lives =
                is_in(old[at], sums[at], &self.first[0]) | is_in(old[at], sums[at], &self.first[1]);
        }
        for run in &self.more {
            for (at, lives) in lives.iter_mut().enumerate() {
                *lives |= is_in(old[at], sums[at], run);
            }
        }
        for at in 0..LANES {
            next[at] = decay(old[at], lives[at] != 0, self.states);
        }
        new[..LANES].copy_from_slice(&next);
    }
}
