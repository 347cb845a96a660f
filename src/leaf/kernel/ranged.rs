//! Larger than Life and HROT.
//!
//! With running totals down each column, a column of equal weights costs two look-ups however long
//! it is. Where all weights are equal, the cells are first summed along the rows, by doubling, and
//! the whole neighbourhood costs two. Sums wrap round in the narrowest type that tells them apart.

use std::sync::Arc;

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::canvas::{ByteSet, CHUNK, Chunk, Cone, Painter, chunk, chunk_mut};
use crate::rule::{Range, Sums, decay};

pub(super) trait Sum:
    PrimInt + Pod + From<u8> + WrappingAdd + WrappingSub + WrappingMul + Send + Sync
{
}

impl Sum for u8 {}
impl Sum for u16 {}
impl Sum for u32 {}

/// The running totals that make a sum, as distances on the canvas, for each factor.
type Taps<T> = Vec<(T, Vec<isize>)>;

pub(super) struct Ranged<T> {
    rule: Arc<Range>,
    /// How many cells of a row are summed first.
    window: usize,
    taps: Taps<T>,
    /// On a triangular grid, the taps for the cells whose column and row on the canvas add up to an
    /// odd number.
    odd_taps: Option<Taps<T>>,
    /// For states 0 and 1, the sums at which they become 1: the least of each run, and how much
    /// more the greatest is.
    runs: [Vec<[T; 2]>; 2],
}

impl<T: Sum> Ranged<T>
where
    i64: AsPrimitive<T>,
{
    /// For a canvas of this `side`. `None` if there are too many sums for the type.
    pub fn new(rule: &Arc<Range>, flipped_parity: usize, side: usize) -> Option<Self> {
        let reach = i64::from(rule.reach);
        // The cell's own state is known, so its weight can be any that saves taps.
        let centre = rule.weight(0, 1);
        let weight = |x, y| {
            if (x, y) == (0, 0) {
                centre
            } else {
                rule.weight(x, y)
            }
        };
        let weights = || (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| weight(x, y)));
        let highest = (0..=u8::MAX).map(|state| rule.value(state)).max()?;
        let least = highest * weights().map(|weight| weight.min(0)).sum::<i64>();
        let most = highest * weights().map(|weight| weight.max(0)).sum::<i64>();
        <T as num_traits::NumCast>::from(most - least)?;

        let is_box = weights().all(|weight| weight == centre);
        let taps = |is_flipped: bool| {
            let weight = |x, y: i64| weight(x, if is_flipped { -y } else { y });
            let mut taps = std::collections::BTreeMap::<_, Vec<_>>::new();
            for y in -reach - 1..=reach {
                for x in -reach..=if is_box { -reach } else { reach } {
                    let distance = y as isize * side as isize + x as isize;
                    match weight(x, y) - weight(x, y + 1) {
                        0 => {}
                        factor => taps.entry(factor).or_default().push(distance),
                    }
                }
            }
            Vec::from_iter(taps.into_iter().map(|(factor, taps)| (factor.as_(), taps)))
        };
        let runs = |state: u8, sums: &Sums| {
            let shift = (centre - rule.weight(0, 0)) * rule.value(state);
            let ends = sums.iter().map(|run| {
                let [first, last] = [run.start(), run.end()].map(|end| end.saturating_add(shift));
                [first.max(least), last.min(most)]
            });
            let ends = ends.filter(|[first, last]| first <= last);
            ends.map(|[first, last]| [first.as_(), (last - first).as_()])
                .collect()
        };
        // The corner of every square has an odd x + y.
        Some(Self {
            rule: rule.clone(),
            window: if is_box { 2 * reach as usize + 1 } else { 1 },
            taps: taps(rule.is_triangular && flipped_parity == 1),
            odd_taps: rule.is_triangular.then(|| taps(flipped_parity == 0)),
            runs: [runs(0, &rule.birth), runs(1, &rule.survival)],
        })
    }
}

impl<T: Sum> Ranged<T> {
    #[inline(always)]
    fn values(&self, cells: &Chunk<u8>) -> Chunk<T> {
        let mut values = [T::zero(); CHUNK];
        if let Some(table) = &self.rule.values {
            for at in 0..CHUNK {
                values[at] = table[usize::from(cells[at])].into();
            }
        } else {
            for at in 0..CHUNK {
                values[at] = u8::from(cells[at] == 1).into();
            }
        }
        values
    }

    /// Fills `span` with the totals, down to each cell, of the windows that start in its column.
    #[inline(always)]
    fn add_up(&self, totals: &mut [T], span: std::ops::Range<usize>, side: usize, cells: &[u8]) {
        for start in span.clone().step_by(CHUNK) {
            *chunk_mut(totals, start) = self.values(chunk(cells, start));
        }
        for bit in (0..self.window.ilog2()).rev() {
            let (half, is_odd) = (self.window >> (bit + 1), self.window >> bit & 1 == 1);
            for start in span.clone().step_by(CHUNK) {
                let mut more = *chunk(totals, start + half);
                if is_odd {
                    add(&mut more, &self.values(chunk(cells, start + 2 * half)));
                }
                add(chunk_mut(totals, start), &more);
            }
        }
        for start in span.step_by(CHUNK) {
            let above = *chunk(totals, start - side);
            add(chunk_mut(totals, start), &above);
        }
    }
}

#[inline(always)]
fn add<T: Sum>(sums: &mut Chunk<T>, terms: &Chunk<T>) {
    for at in 0..CHUNK {
        sums[at] = sums[at].wrapping_add(&terms[at]);
    }
}

#[inline(always)]
fn sums<T: Sum>(taps: &Taps<T>, totals: &[T], start: usize) -> Chunk<T> {
    let mut sums = [T::zero(); CHUNK];
    for (factor, distances) in taps {
        let mut terms = [T::zero(); CHUNK];
        for &distance in distances {
            add(
                &mut terms,
                chunk(totals, start.wrapping_add_signed(distance)),
            );
        }
        for at in 0..CHUNK {
            sums[at] = sums[at].wrapping_add(&terms[at].wrapping_mul(factor));
        }
    }
    sums
}

/// For each lane, 0 unless the sum is in one of the runs.
#[inline(always)]
fn among<T: Sum>(runs: &[[T; 2]], sums: &Chunk<T>) -> Chunk<u8> {
    let mut found = [0; CHUNK];
    for [least, more] in runs {
        for at in 0..CHUNK {
            found[at] |= u8::from(sums[at].wrapping_sub(least) <= *more).wrapping_neg();
        }
    }
    found
}

impl<T: Sum> Painter for Ranged<T> {
    type Scratch = Vec<T>;

    fn scratch(&self, canvas_length: usize) -> Vec<T> {
        bytemuck::zeroed_vec(canvas_length + CHUNK)
    }

    #[inline(always)]
    fn generation<I: ByteSet>(&self, totals: &mut Vec<T>, cone: &Cone, old: &[u8], new: &mut [u8]) {
        let aligned = totals.as_ptr().align_offset(CHUNK).min(CHUNK);
        let (totals, span) = (&mut totals[aligned..], &cone.span);
        let (border, states) = (self.rule.reach as usize * cone.side, self.rule.states as u8);
        if span.is_empty() {
            return;
        }
        self.add_up(
            totals,
            span.start - border..span.end + border,
            cone.side,
            old,
        );
        for start in span.clone().step_by(CHUNK) {
            let mut own = sums(&self.taps, totals, start);
            if let Some(taps) = &self.odd_taps {
                let (odd, row) = (sums(taps, totals, start), (start - cone.corner) / cone.side);
                for at in 0..CHUNK {
                    own[at] = if (at + row) % 2 == 1 {
                        odd[at]
                    } else {
                        own[at]
                    };
                }
            }
            let (born, survives) = (among(&self.runs[0], &own), among(&self.runs[1], &own));
            let (old, new) = (chunk(old, start), chunk_mut(new, start));
            for at in 0..CHUNK {
                let lives = if old[at] == 0 { born[at] } else { survives[at] };
                new[at] = decay(old[at], lives != 0, states);
            }
        }
    }
}
